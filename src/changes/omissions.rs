//! Finds the files that a comparison leaves out.

use super::Side;
use super::pairing::Builds;
use crate::game::Game;
use crate::input::{FileId, Hides, Noted, Reach, Reason};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Omitted {
    pub why: OmitReason,
    pub file: String,
    pub side: Side,
    pub may_hide_changes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OmitReason {
    Unchecked(Reason),
    /// It is in a package, whose installer does not take it.
    NotInstalled,
    /// It holds a SNDD that level 0's of the same name hides.
    Hidden,
}

pub(super) fn of(
    side: Side,
    builds: &Builds<'_>,
    games: &[Game<'_>],
    shares_base: bool,
) -> Vec<Omitted> {
    let files = &builds.inventory.files;
    let mut omitted = Vec::new();
    let mut omit = |why, file: FileId, may_hide_changes| {
        omitted.push(Omitted { why, file: files[file].shown_path(), side, may_hide_changes });
    };
    for (game, recipe) in games.iter().zip(&builds.recipes) {
        for unchecked in game.build.unchecked() {
            // Where a base's record or audio matters, the resource itself is named.
            let is_harmless = unchecked.origin.is_base && unchecked.hides < Hides::Plays
                || unchecked.reason == Reason::Noted(Noted::StrayAudio);
            if !is_harmless {
                let why = OmitReason::Unchecked(unchecked.reason);
                let is_shared = shares_base && unchecked.origin.is_base;
                omit(why, unchecked.place.file, unchecked.hides != Hides::Nothing && !is_shared);
            }
        }
        for package in game.build.packages().filter(|package| !package.is_base) {
            let leftovers = &recipe.leftovers[&package.id];
            for stranded in &package.stranded {
                if stranded.origin.reach == Reach::Stranded && leftovers.stands_in(stranded.file) {
                    omit(OmitReason::NotInstalled, stranded.file, false);
                }
            }
        }
        for copies in game.build.sounds.iter().filter(|copies| copies.first().origin.is_base) {
            let hidden = copies.all().iter().skip(copies.audible().len());
            for placed in hidden.filter(|placed| !placed.item.origin.is_base) {
                omit(OmitReason::Hidden, placed.item.id.file, false);
            }
        }
    }
    omitted
}
