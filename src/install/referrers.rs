//! Decides which of the doors, characters and other referrers of one name the game uses.

use super::contest::{self, Loss, Placed, Tie};
use super::members::Members;
use super::patched::PatchedReferrer;
use crate::input::Referrer;

/// Lays the referrers over each other, and those that patches made on top.
pub fn install<'a>(
    members: &Members<'a>,
    patched: &'a [PatchedReferrer],
) -> (Vec<Placed<'a, Referrer>>, Vec<Loss<'a>>) {
    let mut candidates = members.resources(|layer| &layer.referrers);
    for placed in &mut candidates {
        if members.is_moved_to_level0(placed.item) {
            placed.level = 0;
        }
    }
    candidates.extend(
        patched.iter().map(|patched| Placed { item: &patched.referrer, level: patched.level }),
    );
    let rank = |referrer: &Referrer| (referrer.trace.is_some(), members.rank(referrer.origin));
    contest::by_name(candidates, rank, tie)
}

fn tie(first: &Referrer, second: &Referrer) -> Tie {
    if !contest::is_in_load_order(first) {
        Tie::Undecided
    } else if !first.has_name()
        || first.id.file == second.id.file && first.origin.level == second.origin.level
    {
        // An index is one file, and lists only those that won in the game that it describes.
        Tie::BothStay
    } else if first.is_collection() {
        Tie::LastWins
    } else {
        Tie::FirstWins
    }
}
