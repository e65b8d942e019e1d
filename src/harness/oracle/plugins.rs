//! Spreads a game over plugins that also hold copies which must lose.

use std::cmp::Ordering;

use super::dice::Dice;
use super::encoding::add_scripts;
use super::world::{FIRST_LEVEL, LAST_LEVEL, Stored, World};
use crate::harness::fixture::{
    Ambient, Body, Edition, Group, Impulse, Level, Record, Referrer, Resource, Sound, Tree,
};

/// Lists a level's files, in the order in which the game loads them.
const SUFFIXES: [&str; 4] = ["A", "Early", "Final", "late"];

/// Every copy that must lose has a fault, which must not be reported.
pub fn spread(world: &World, edition: Edition, dice: &mut Dice<'_>) -> Tree {
    let mut tree = Tree::default();
    for number in [0, FIRST_LEVEL, LAST_LEVEL] {
        let mut files = SUFFIXES.map(|suffix| Level::new(number, []).plugin(suffix).on(edition));
        // Some faults rest on the order of their resources, so these all stay in one file.
        let file_of_faults = dice.index(files.len());
        for Stored { resource, .. } in
            world.resources.iter().filter(|stored| stored.level == number)
        {
            if world.is_claimed(&resource.name) {
                files[file_of_faults].resources.push(resource.clone());
                continue;
            }
            let winner = dice.index(files.len());
            files[winner].resources.push(resource.clone());
            let other = dice.index(files.len());
            if let Some(body) = loser(&resource.body, other.cmp(&winner)) {
                files[other].resources.push(Resource { name: resource.name.clone(), body });
            }
        }
        for file in files {
            file.pack(&mut tree);
        }
    }
    add_scripts(&mut tree, "IGMD", world);
    tree
}

/// Returns a faulty stand-in for `winner`, if one that loads in this order to it loses. The last
/// OSBD or collection wins, and the first of anything else.
fn loser(winner: &Body, order: Ordering) -> Option<Body> {
    let absent = String::from("absent");
    Some(match winner {
        Body::Osbd(record, _) if order.is_lt() => {
            let dangling: Record = match record {
                Record::Ambient(_) => Ambient::of(&absent).into(),
                Record::Impulse(_) => Impulse::of(&absent).into(),
                Record::Group(_) => Group::of([absent]).into(),
            };
            Body::Osbd(dangling, 6)
        }
        Body::Referrer(Referrer::Placed(_)) if order.is_lt() => {
            Body::Referrer(Referrer::Placed(vec![absent]))
        }
        Body::Referrer(Referrer::Door(_)) if order.is_gt() => {
            Body::Referrer(Referrer::Door([absent, String::new()]))
        }
        Body::Sound(sound) if order.is_gt() => {
            Body::Sound(if sound.channels == 1 { Sound::STEREO } else { Sound::MONO })
        }
        _ => return None,
    })
}
