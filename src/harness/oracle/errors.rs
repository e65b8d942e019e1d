//! Plants errors in a game's content, which every encoding of it has.

use super::answer::Planted;
use super::dice::Dice;
use super::world::{FIRST_LEVEL, LAST_LEVEL, World, osbd_with_key};
use crate::harness::fixture::{Ambient, Group, Impulse, Record, Referrer, Resource, Sound};

/// Plants one fault, unless the world has no room left for it.
pub type Planter = fn(&mut World, &mut Dice<'_>) -> Option<Planted>;

/// The first has the most ways to go wrong, so it is there twice.
pub const PLANTERS: &[Planter] = &[
    break_record,
    break_record,
    outside_level0,
    alternate_cycle,
    channel_mismatch,
    unknown_sound,
    sound_not_in_level,
    bad_script,
];

/// Returns a name like `valid` that the exact match does not find.
fn misspelt(valid: &[u8], dice: &mut Dice<'_>) -> Vec<u8> {
    let short = &valid[..valid.len().min(4)];
    match dice.roll(0..=3) {
        0 if !valid.is_empty() => valid.to_ascii_uppercase(),
        1 => [short, b".grp"].concat(),
        2 if !valid.is_empty() => [short, b" "].concat(),
        _ => b"absent".into(),
    }
}

/// Breaks a link or a value in one of the OSBDs that the game already has.
fn break_record(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let osbd = world.claim_osbd(dice)?;
    *osbd.version = 6;
    Some(match osbd.record {
        Record::Ambient(ambient) => break_ambient(osbd.name, ambient, dice),
        Record::Impulse(impulse) => break_impulse(osbd.name, impulse, dice),
        Record::Group(group) => break_group(osbd.name, group, dice),
    })
}

fn break_ambient(name: &str, ambient: &mut Ambient, dice: &mut Dice<'_>) -> Planted {
    match dice.roll(0..=3) {
        0 => {
            ambient.tracks = Default::default();
            Planted::error("no-group", format!("{name} base_track1"))
        }
        1 | 2 => {
            let track = dice.index(ambient.tracks.len());
            ambient.tracks[track] = misspelt(&ambient.tracks[track], dice);
            let (field, _) = Ambient::TRACKS[track];
            Planted::error("missing-group", format!("{name} {field}"))
        }
        _ => {
            ambient.distance[1] = dice.pick(&[-1.0, f32::NAN, f32::NEG_INFINITY]);
            Planted::error("invalid-value", format!("{name} distance.max"))
        }
    }
}

fn break_impulse(name: &str, impulse: &mut Impulse, dice: &mut Dice<'_>) -> Planted {
    match dice.roll(0..=3) {
        0 => {
            impulse.group.clear();
            Planted::error("no-group", format!("{name} group"))
        }
        1 => {
            impulse.group = misspelt(&impulse.group, dice);
            Planted::error("missing-group", format!("{name} group"))
        }
        2 => {
            impulse.alternate_threshold = 1;
            impulse.alternate = "absent".into();
            Planted::error("missing-alternate", format!("{name} alternate"))
        }
        _ => {
            impulse.distance[1] = dice.pick(&[-1.0, f32::NAN]);
            Planted::error("invalid-value", format!("{name} distance.max"))
        }
    }
}

fn break_group(name: &str, group: &mut Group, dice: &mut Dice<'_>) -> Planted {
    match dice.roll(0..=3) {
        0 | 1 => {
            let index = dice.index(group.permutations.len());
            group.permutations[index].sound = misspelt(&group.permutations[index].sound, dice);
            Planted::error("missing-sound", format!("{name} {}.sound", index + 1))
        }
        2 => {
            group.channels = dice.pick(&[0, 3]);
            Planted::error("invalid-value", format!("{name} channels"))
        }
        _ => {
            group.permutations[0].pitch[0] = dice.pick(&[0.0, -1.0, f32::NAN, f32::INFINITY]);
            Planted::error("invalid-value", format!("{name} 1.pitch.min"))
        }
    }
}

fn outside_level0(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let osbd = world.claim_osbd(dice)?;
    *osbd.level = dice.pick(&[FIRST_LEVEL, LAST_LEVEL]);
    Some(Planted::error("outside-level0", format!("{} name", osbd.name)))
}

fn alternate_cycle(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let group = world.add_chain(Sound::MONO, 0, dice);
    let keys: Vec<_> = (0..dice.roll(1..=8)).map(|_| world.new_key(dice)).collect();
    let mut names = Vec::new();
    for (key, next) in keys.iter().zip(keys.iter().cycle().skip(1)) {
        let impulse = Impulse::of(&group).with_alternate(2, next);
        names.push(world.add_claimed(0, osbd_with_key(key, impulse, dice)));
    }
    // The member that comes first by name is blamed.
    Some(Planted::error("alternate-cycle", format!("{} alternate", names[0])))
}

fn channel_mismatch(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let key = world.add_chain(Sound::STEREO, dice.pick(&[0, FIRST_LEVEL]), dice);
    Some(Planted::error("channel-mismatch", format!("OSBD{key}.grp channels")))
}

fn unknown_sound(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let referrer = match dice.roll(0..=3) {
        0 => Referrer::Door(["absent".into(), String::new()]),
        1 => Referrer::Animation(vec![("absent".into(), 9)]),
        2 => Referrer::Particle(String::new(), vec!["absent".into()]),
        _ => {
            let field = world.add_script("chr_talk 0 ", "absent", " 0 0");
            return Some(Planted::error("unknown-sound", field));
        }
    };
    let resource = Resource::referrer(&world.new_key(dice), referrer);
    let name = world.add_claimed(dice.pick(&[0, LAST_LEVEL]), resource);
    Some(Planted::error("unknown-sound", format!("{name} sound1")))
}

fn sound_not_in_level(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let key = world.add_chain(Sound::MONO, LAST_LEVEL, dice);
    let field = world.add_script("sound_ambient_start(", &format!("\"{key}\""), ");");
    Some(Planted::error("sound-not-in-level", field))
}

fn bad_script(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let stray = dice.pick(&["/", "*", "'", "é", "\\"]);
    let field = world.add_script("func void broken(void)\r\n{ ", stray, " }");
    Some(Planted::error("bad-script", field))
}
