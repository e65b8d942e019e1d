//! Plants faults in the bytes or XML of the game's own OSBDs.

use super::answer::{Case, Expected};
use super::dice::Dice;
use super::encoding::Encoding;
use super::world::World;
use crate::harness::fixture::{Mark, Record};

/// Damages one OSBD that no other fault touches. `world` is what the case was written from.
pub fn inflict(case: &mut Case, world: &mut World, encoding: Encoding, dice: &mut Dice<'_>) {
    match encoding {
        Encoding::Sources => damage_xml(case, world, dice),
        _ if dice.one_in(4) => make_record_odd(case, world, dice),
        _ => damage_record(case, world, encoding, dice),
    }
}

/// Makes one of the game's own OSBDs undecodable. The links to it must stay quiet.
fn damage_record(case: &mut Case, world: &mut World, encoding: Encoding, dice: &mut Dice<'_>) {
    let Some(osbd) = world.claim_osbd(dice) else { return };
    let is_group = matches!(osbd.record, Record::Group(_));
    let old = |field: &str| case.tree.get_number(&format!("{} {field}", osbd.name));
    let bit = 1 << dice.roll(0..=31);
    let (rule, field, value) = match dice.roll(0..=5) {
        0 => ("invalid-tag", "tag", old("tag").swap_bytes()),
        1 => ("size-mismatch", "chunk_size", old("chunk_size") ^ bit),
        2 if is_group => ("truncated-data", "count", old("count") + bit),
        2 if *osbd.version < 6 => ("truncated-data", "version", 6),
        3 => ("bad-container", "data_offset", 1 << 30),
        4 if matches!(encoding, Encoding::Packed(_)) => {
            ("bad-instance-id", "res_id", old("res_id") + 256)
        }
        _ => ("out-of-bounds", dice.pick(&["offset", "size"]), u32::MAX - dice.roll(0..=255)),
    };
    case.break_field(rule, &format!("{} {field}", osbd.name), value);
}

/// Makes one of the game's own OSBDs odd, in a way that the game puts up with.
fn make_record_odd(case: &mut Case, world: &mut World, dice: &mut Dice<'_>) {
    let Some(osbd) = world.claim_osbd(dice) else { return };
    let version = match osbd.version {
        1 => 0,
        6 => dice.roll(7..=u32::MAX),
        _ => return,
    };
    let field = format!("{} version", osbd.name);
    case.tree.patch_number(&field, version);
    case.expect_warning("unknown-version", &field);
}

/// Spoils a range's minimum, or swaps the names of its two elements.
fn damage_xml(case: &mut Case, world: &mut World, dice: &mut Dice<'_>) {
    let Some(osbd) = world.claim_osbd(dice) else { return };
    let range = if matches!(osbd.record, Record::Group(_)) { "1.pitch" } else { "distance" };
    let min = case.tree.mark(&format!("{} {range}.min", osbd.name));
    let max = case.tree.mark(&format!("{} {range}.max", osbd.name));
    let text = case.tree.file(&min.file);
    if dice.one_in(2) {
        text[min.offset] = b',';
        text[min.offset + min.length - 1] = b',';
        return case.expected.push(Expected::error("bad-xml", min));
    }
    for (value, element) in [(&min, b"Max"), (&max, b"Min")] {
        text[value.offset - "Min>".len()..][..3].copy_from_slice(element);
        text[value.offset + value.length + "</".len()..][..3].copy_from_slice(element);
    }
    let start_tag = Mark { offset: min.offset - "<Min>".len(), length: "<Min".len(), ..min };
    case.expected.push(Expected::error("misplaced-element", start_tag));
}
