//! Generates a mod on a game that has faults of its own.

use super::answer::{Case, Planted};
use super::dice::Dice;
use super::encoding::Encoding;
use super::{plant, valid};
use crate::harness::fixture::{Ambient, Body, Edition, Group, Record, Resource};

/// Only the faults that the mod brings may be reported, though it copies some of the game's.
pub fn mod_on_faulty_game(dice: &mut Dice<'_>) -> Case {
    let mut game = valid::world(dice);
    plant(&mut game, dice.roll(0..=4), dice);
    // The game has always lacked this SNDD, and says so without the mod.
    let lost = game.new_key(dice);
    game.add_claimed(0, Resource::osbd(&format!("{lost}.grp"), Group::of([&lost])));
    game.add_claimed(0, Resource::osbd(&format!("{lost}.amb"), Ambient::of(&lost)));
    let stock_only = [format!("OSBD{lost}.grp"), format!("OSBD{lost}.amb")];
    let mut modded = game.clone();
    // A link to such an OSBD would be a new fault in a copy that the mod puts in another level.
    if game.has_osbd_outside_level0() {
        modded.claim_all();
    }
    let mut planted = plant(&mut modded, dice.roll(0..=4), dice);
    if dice.one_in(3) {
        let field = modded.add_script("sound_music_start(", &format!("\"{lost}\""), ");");
        planted.push(Planted::error("silent-stock-sound", field));
    }

    let mut changes = modded.changes_since(&game);
    for stored in &modded.resources {
        let is_copied = game.resources.contains(stored)
            && game.is_claimed(&stored.resource.name)
            && !stock_only.contains(&stored.resource.name)
            && dice.one_in(2);
        if !is_copied || !can_be_copied(&stored.resource.body, &stored.resource.name) {
            continue;
        }
        let mut copy = stored.clone();
        if let Body::Osbd(Record::Group(group), _) = &mut copy.resource.body {
            // A fault that moves down the list is still the game's. The first place is special.
            if let Some(rest) = group.permutations.get_mut(1..) {
                rest.reverse();
            }
        }
        changes.resources.push(copy);
    }
    // There is always a script, and so something to lint.
    changes.scripts.extend(game.scripts.iter().cloned());

    let encoding = dice.pick(&[Encoding::Singles, Encoding::Sources]);
    let edition = dice.pick(&[Edition::Windows, Edition::Mac]);
    // With nothing but copies, the game would seem to hold the mod already.
    let tree = encoding.write(&changes).with_file("IGMD/global/own.bsl", "");
    Case::new(tree, &planted).on(Encoding::Packed(edition).write(&game))
}

/// A copy of the first of two OSBDs with one key would change which of them wins.
fn can_be_copied(body: &Body, name: &str) -> bool {
    !matches!(body, Body::Sound(_)) && !name.ends_with(".one.imp")
}
