//! Faults in the files of one encoding.

use super::answer::{Case, Expected};
use super::dice::Dice;
use super::encoding::Encoding;
use super::world::World;
use crate::harness::fixture::{Edition, Level, Mark, Record, Referrer, Resource, Sound, Tree};

/// `world` is what the case was written from.
pub fn inflict(case: &mut Case, mut world: World, encoding: Encoding, dice: &mut Dice<'_>) {
    for round in 0..dice.roll(0..=2) {
        let spare = 100 + round;
        let adds_a_file = dice.one_in(2);
        match encoding {
            Encoding::Packed(edition) if adds_a_file => add_level(case, spare, edition, dice),
            Encoding::Sources if adds_a_file => add_audio_source(case, spare, dice),
            Encoding::Package if adds_a_file && dice.one_in(4) => add_cut_zip(case, spare),
            Encoding::Package if adds_a_file => add_common_sound(case, spare, dice),
            Encoding::Sources => damage_xml(case, &mut world, dice),
            _ => damage_record(case, &mut world, encoding, dice),
        }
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

fn spare_sound(number: u8) -> Resource {
    Resource::sound(&format!("spare{number}"), Sound::MONO)
}

/// Adds a level of its own, and damages that.
fn add_level(case: &mut Case, number: u8, edition: Edition, dice: &mut Dice<'_>) {
    let stem = format!("level{number}_Final");
    let sound = spare_sound(number);
    let collection = Resource::referrer("Neutral", Referrer::Placed(vec![String::new()]));
    let level = Level::new(number, [sound.clone(), collection]);
    if dice.one_in(7) {
        let other = if edition == Edition::Mac { Edition::Windows } else { Edition::Mac };
        level.on(other).pack(&mut case.tree);
        return case.expect_error("mixed-platforms", &format!("{stem} checksum"));
    }

    level.on(edition).pack(&mut case.tree);
    match dice.roll(0..=5) {
        0 => {
            case.tree.files.remove(&format!("{stem}.raw"));
            // On Windows the collection needs the file too, but sounds are read first.
            case.expect_error("missing-companion", &format!("{} offset", sound.name));
        }
        1 => {
            let first = case.tree.get_number(&format!("{stem} entry0"));
            let second = case.tree.get_number(&format!("{stem} entry1"));
            case.tree.patch_number(&format!("{stem} entry0"), second);
            case.break_field("unsorted-names", &format!("{stem} entry1"), first);
        }
        2 => case.break_field("bad-audio-format", &format!("{} size", sound.name), 0),
        3 => case.break_field("bad-referrer", "BINACJBONeutral length1", 1 << 20),
        4 => case.break_field("bad-instance-id", &format!("{} lev_id", sound.name), 1),
        _ => {
            // The unreadable level might hold any SNDD.
            case.expected.retain(|expected| expected.rule != "missing-sound");
            let field = dice.pick(&["file_version", "instance_count", "names_size"]);
            case.break_field("bad-container", &format!("{stem} {field}"), 1 << 24);
        }
    }
}

fn add_audio_source(case: &mut Case, number: u8, dice: &mut Dice<'_>) {
    let sound = spare_sound(number);
    case.tree.add_source("", &sound, Edition::Windows);
    let field = format!("{} {}", sound.name, dice.pick(&["format", "channels", "rate"]));
    case.break_field("bad-audio-file", &field, dice.roll(3..=255));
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

/// The zip might hold anything, so it leaves the links that it could satisfy unchecked.
fn add_cut_zip(case: &mut Case, number: u8) {
    case.expected.retain(|expected| match expected.rule {
        "missing-group" => no_key_can_be(&case.tree, &expected.mark),
        "missing-sound" | "missing-alternate" | "unknown-sound" | "sound-not-in-level" => false,
        _ => true,
    });
    let file = format!("{number}00Other.zip");
    case.tree.add(&file, "PK");
    case.expected.push(Expected::error("unreadable-input", Mark { file, offset: 0, length: 0 }));
}

/// Whether the name in a field has a dot or a blank.
fn no_key_can_be(tree: &Tree, mark: &Mark) -> bool {
    let field = &tree.files[&mark.file][mark.offset..][..mark.length];
    field.iter().take_while(|&&byte| byte != 0).any(|byte| b". ".contains(byte))
}

/// Either form of SNDD is wrong for one of the platforms that `common` serves.
fn add_common_sound(case: &mut Case, number: u8, dice: &mut Dice<'_>) {
    let sound = spare_sound(number);
    let edition = dice.pick(&[Edition::Windows, Edition::Mac]);
    case.tree.add_oni("80100Mod/oni/common/level0_Final/", &sound, edition);
    let instance = Mark { length: 24, ..case.tree.mark(&format!("{} res_id", sound.name)) };
    case.expected.push(Expected::error("wrong-platform", instance));
}
