//! Generates a whole game, valid by construction.
//!
//! A field that a record's version lacks is given its default, so that the record decodes to
//! what was generated.

use super::dice::Dice;
use super::world::{FIRST_LEVEL, LAST_LEVEL, Script, World, osbd_with_key};
use crate::harness::fixture::{Ambient, Blob, Body, Group, Impulse, Referrer, Resource, Sound};

/// Holds what the users of a group must know of it.
struct Playable {
    key: String,
    channels: u16,
    /// Says whether its SNDDs are there in every level.
    is_global: bool,
}

pub fn world(dice: &mut Dice<'_>) -> World {
    let mut world = World::default();
    let groups: Vec<_> = (0..dice.roll(2..=5)).map(|_| add_group(&mut world, dice)).collect();
    let mut impulses: Vec<String> = Vec::new();
    let mut global_ambients = Vec::new();
    for _ in 0..dice.roll(2..=4) {
        impulses.push(add_impulse(&mut world, &groups, impulses.last(), dice));
        global_ambients.extend(add_ambient(&mut world, &groups, dice));
    }

    let door = Referrer::Door([dice.pick(&impulses), String::new()]);
    world.add(0, Resource::referrer("gate", door));
    world.add(0, Resource { name: "TXMPwall".into(), body: Body::Filler(40) });
    for level in [FIRST_LEVEL, LAST_LEVEL] {
        let animation = Referrer::Animation(vec![(dice.pick(&impulses), dice.roll(0..=9))]);
        world.add(level, Resource::referrer("walk", animation));
        let master = Referrer::Level(format!("Dir{level}"));
        world.add(level, Resource::referrer(&format!("world{level}"), master));
        let text = script_that_plays(&global_ambients);
        world.scripts.push(Script { level, stem: "main".into(), text });
    }
    world.add(FIRST_LEVEL, Resource::referrer("Sound", Referrer::Placed(global_ambients)));
    world
}

fn script_that_plays(ambients: &[String]) -> Blob {
    let mut text = Blob::default();
    text.line("func void main(void)\n{\n\tsound_dialog_play_block pause");
    for key in ambients {
        text.line(&format!("\tsound_music_start(\"{key}\", 0.5);"));
    }
    text.line("}");
    text
}

/// The latest comes first, as it has the most fields.
fn version(dice: &mut Dice<'_>) -> u32 {
    dice.pick(&[6, 5, 4, 3, 2, 1])
}

fn add_group(world: &mut World, dice: &mut Dice<'_>) -> Playable {
    let channels = dice.roll(1..=2);
    let is_global = !dice.one_in(3);
    let mut sounds = Vec::new();
    for _ in 0..dice.roll(1..=5) {
        let name = format!("s{}{}", world.new_number(), dice.pick(&[".aif", " b.aif", ".1.aif"]));
        let sound = Sound { channels, duration: 1, size: dice.roll(68..=168), ..Sound::MONO };
        let levels: &[u8] = if is_global {
            dice.pick(&[&[0][..], &[FIRST_LEVEL, LAST_LEVEL]])
        } else {
            &[LAST_LEVEL]
        };
        for &level in levels {
            world.add(level, Resource::sound(&name, sound));
        }
        sounds.push(name);
    }

    let version = version(dice);
    let mut group = Group {
        volume: if version >= 2 { dice.float(0.25, 1.0) } else { 1.0 },
        pitch: if version >= 3 { dice.float(0.05, 2.0) } else { 1.0 },
        prevent_repeats: if version >= 6 { dice.one_in(2) } else { sounds.len() >= 4 },
        channels: channels.into(),
        ..Group::of(&sounds)
    };
    for permutation in &mut group.permutations {
        // A last weight of 1 is never drawn, and five weights must add up to 16 bits.
        permutation.weight = dice.roll(2..=13_107);
        permutation.volume = dice.range(0.25, 1.0);
        permutation.pitch = dice.range(0.05, 2.0);
    }
    let key = world.new_key(dice);
    world.add(0, osbd_with_key(&key, group, dice).at_version(version));
    Playable { key, channels, is_global }
}

/// Adds a valid impulse, and returns its key.
fn add_impulse(
    world: &mut World,
    groups: &[Playable],
    earlier: Option<&String>,
    dice: &mut Dice<'_>,
) -> String {
    let version = version(dice);
    let mut impulse = Impulse {
        priority: dice.roll(0..=3),
        distance: dice.range(0.0, 25.0),
        angle: dice.range(-5.0, 20.0),
        impact_velocity: if version >= 5 { dice.float(-5.0, 10.0) } else { 0.0 },
        min_occlusion: if version >= 6 { dice.float(0.0, 12.0) } else { 0.0 },
        ..Impulse::of(&groups[dice.index(groups.len())].key)
    };
    if version >= 4 {
        impulse = match earlier {
            Some(alternate) if !dice.one_in(4) => {
                impulse.with_alternate(dice.roll(1..=9), alternate)
            }
            // With a threshold of 0 the alternate is never looked at.
            _ => impulse.with_alternate(0, "nowhere"),
        };
    }
    let key = world.new_key(dice);
    world.add(0, osbd_with_key(&key, impulse, dice).at_version(version));
    key
}

/// Adds a valid ambient. Returns its key, if every level may play it.
fn add_ambient(world: &mut World, groups: &[Playable], dice: &mut Dice<'_>) -> Option<String> {
    let lead = &groups[dice.index(groups.len())];
    let alike: Vec<_> = groups.iter().filter(|group| group.channels == lead.channels).collect();
    let mut tracks = [None; 5];
    for track in &mut tracks {
        if dice.one_in(3) {
            *track = Some(dice.pick(&alike));
        }
    }
    tracks[dice.index(tracks.len())] = Some(lead);

    let version = version(dice);
    let ambient = Ambient {
        priority: dice.roll(0..=3),
        flags: dice.roll(0..=7),
        detail_radius: dice.float(0.0, 12.0),
        detail_time: dice.range(0.0, 25.0),
        distance: dice.range(0.0, 25.0),
        threshold: if version >= 5 { dice.roll(1..=9) } else { 3 },
        min_occlusion: if version >= 6 { dice.float(0.0, 12.0) } else { 0.0 },
        ..Ambient::of_tracks(tracks.map(|track| track.map_or("", |group| &group.key)))
    };
    let key = world.new_key(dice);
    world.add(0, osbd_with_key(&key, ambient, dice).at_version(version));
    tracks.iter().flatten().all(|group| group.is_global).then_some(key)
}
