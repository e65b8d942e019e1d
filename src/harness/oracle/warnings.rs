//! Plants warnings in a game's content, which every encoding of it has.

use super::answer::Planted;
use super::dice::Dice;
use super::errors::Planter;
use super::world::World;
use crate::harness::fixture::{Ambient, Group, Impulse, Record, Referrer, Resource, Sound};

pub const PLANTERS: &[Planter] = &[
    inverted_range,
    never_audible,
    unreachable_permutation,
    empty_group,
    duplicate_name,
    name_truncated,
    mixed_channels,
    case_mismatch,
    unknown_sound_that_never_plays,
    bad_sound_call,
];

fn inverted_range(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let osbd = world.claim_osbd(dice)?;
    let (field, range) = match osbd.record {
        Record::Ambient(ambient) => ("distance", &mut ambient.distance),
        Record::Impulse(impulse) => ("distance", &mut impulse.distance),
        Record::Group(group) => ("1.pitch", &mut group.permutations[0].pitch),
    };
    *range = [range[1] + 0.5, range[0]];
    Some(Planted::warning("inverted-range", format!("{} {field}", osbd.name)))
}

fn never_audible(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let group = world.add_chain(Sound::MONO, 0, dice);
    let key = world.new_key(dice);
    let (resource, field) = if dice.one_in(2) {
        let never_starts = Ambient { threshold: 0, ..Ambient::of(&group) };
        (Resource::osbd(&format!("{key}.amb"), never_starts), "threshold")
    } else {
        let quiet = Group { volume: dice.float(0.0, 0.05), ..Group::of([group]) };
        (Resource::osbd(&format!("{key}.grp"), quiet), "volume")
    };
    let name = world.add_claimed(0, resource);
    Some(Planted::warning("never-audible", format!("{name} {field}")))
}

fn unreachable_permutation(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let sound = world.add_chain(Sound::MONO, 0, dice);
    let mut group = Group::of(vec![sound; dice.roll(2..=4)]);
    let index = dice.roll(1..=group.permutations.len() - 1);
    group.permutations[index].weight = 0;
    let resource = Resource::osbd(&format!("{}.grp", world.new_key(dice)), group);
    let name = world.add_claimed(0, resource);
    Some(Planted::warning("unreachable-permutation", format!("{name} {}.weight", index + 1)))
}

fn empty_group(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let resource = Resource::osbd(&format!("{}.grp", world.new_key(dice)), Group::of([""; 0]));
    let name = world.add_claimed(0, resource);
    Some(Planted::warning("empty-group", format!("{name} count")))
}

/// The second by name is loaded last, and is blamed.
fn duplicate_name(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let key = world.add_chain(Sound::MONO, 0, dice);
    world.add_claimed(0, Resource::osbd(&format!("{key}.one.imp"), Impulse::of(&key)));
    let name = world.add_claimed(0, Resource::osbd(&format!("{key}.two.imp"), Impulse::of(&key)));
    Some(Planted::warning("duplicate-name", format!("{name} name")))
}

fn name_truncated(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let group = world.add_chain(Sound::MONO, 0, dice);
    let stem = format!("{:x<1$}", world.new_key(dice), dice.roll(32..=40));
    let name = world.add_claimed(0, Resource::osbd(&format!("{stem}.imp"), Impulse::of(&group)));
    Some(Planted::warning("name-truncated", format!("{name} name")))
}

/// Beside a base track, the out sound plays on a mono channel whatever its group declares.
fn mixed_channels(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let mono = world.add_chain(Sound::MONO, 0, dice);
    let key = world.new_key(dice);
    let stereo = Group { channels: 2, ..Group::of([&mono]) };
    world.add_claimed(0, Resource::osbd(&format!("{key}.grp"), stereo));
    let ambient = Ambient::of_tracks(["", &mono, "", "", &key]);
    let name = world.add_claimed(0, Resource::osbd(&format!("{key}.amb"), ambient));
    Some(Planted::warning("mixed-channels", format!("{name} out_sound")))
}

/// The loose match ignores the case of the first letter.
fn case_mismatch(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let key = world.add_chain(Sound::MONO, 0, dice);
    let name = format!("\"N{}\"", &key[1..]);
    let field = world.add_script("sound_ambient_start(", &name, ");");
    Some(Planted::warning("case-mismatch", field))
}

/// The animation has 10 frames.
fn unknown_sound_that_never_plays(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let animation = Referrer::Animation(vec![("absent".into(), dice.roll(10..=99))]);
    let resource = Resource::referrer(&world.new_key(dice), animation);
    let name = world.add_claimed(0, resource);
    Some(Planted::warning("unknown-sound", format!("{name} sound1")))
}

fn bad_sound_call(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let field = world.add_script("sound_ambient_start ", dice.pick(&["12", "f1"]), "");
    Some(Planted::warning("bad-sound-call", field))
}
