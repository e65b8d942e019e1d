//! Says which OSBD the game finds under each key.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashMapExt, HashSet};

use super::contest::{self, Loss, LossCause, Placed, Tie};
use super::members::Members;
use crate::formats::osbd::{self, Kind};
use crate::input::Osbd;

/// Holds the OSBDs of one kind and key.
pub struct Slot<'a> {
    pub winner: &'a Osbd,
    /// Holds one of another name that lost the key to the winner.
    pub rival: Option<&'a Osbd>,
}

pub struct Osbds<'a> {
    by_key: [HashMap<Cow<'a, [u8]>, Slot<'a>>; 3],
    /// Holds those that may end up in the game, in load order.
    pub live: Vec<&'a Osbd>,
}

impl<'a> Osbds<'a> {
    /// The installer replaces by name, and then the game by key.
    pub(super) fn install(members: &Members<'a>) -> (Self, Vec<Loss<'a>>) {
        let mut candidates = members.resources(|layer| &layer.osbds);
        let patched = members.patching().results.iter().map(|patched| &patched.osbd);
        candidates.extend(patched.map(|item| Placed { item, level: item.origin.level }));
        // A patched record beats every package.
        let rank = |osbd: &Osbd| (osbd.trace.is_some(), members.rank(osbd.origin));
        let tie = |osbd: &Osbd, _: &Osbd| {
            if contest::is_in_load_order(osbd) { Tie::BothStay } else { Tie::Undecided }
        };
        let (installed, mut losses) = contest::by_name(candidates, rank, tie);
        let mut osbds = Self {
            by_key: Kind::ALL.map(|_| HashMap::with_capacity(installed.len() / 2)),
            live: installed.into_iter().map(|placed| placed.item).collect(),
        };
        losses.extend(osbds.load());
        (osbds, losses)
    }

    /// Gives each key to the last that is loaded, and drops those that the game then never plays.
    fn load(&mut self) -> Vec<Loss<'a>> {
        let mut losses = Vec::new();
        for &osbd in &self.live {
            // One of unknown kind may be what any link asks for.
            let may_be = |&kind: &Kind| osbd.kind().is_none_or(|own| own == kind);
            for kind in Kind::ALL.into_iter().filter(may_be) {
                match self.by_key[kind as usize].entry(osbd::key_of(&osbd.name)) {
                    Entry::Vacant(slot) => _ = slot.insert(Slot { winner: osbd, rival: None }),
                    Entry::Occupied(mut slot) => {
                        // Nothing orders other files, so either may be the last, and both stay.
                        if let Some(loser) = slot.get_mut().challenge(osbd)
                            && contest::is_in_load_order(loser)
                        {
                            losses.push(Loss::new(loser, osbd, LossCause::LoadOrder));
                        }
                    }
                }
            }
        }
        let lost: HashSet<_> = losses.iter().map(|loss| loss.loser.id()).collect();
        self.live.retain(|osbd| !lost.contains(&osbd.id));
        losses
    }

    /// Returns the exact match, as links between OSBDs use it. The OSBD may be outside level 0.
    pub fn get(&self, kind: Kind, key: &[u8]) -> Option<&'a Osbd> {
        self.by_key[kind as usize].get(key).map(|slot| slot.winner)
    }

    /// Returns each key of a kind with its OSBDs, in no particular order.
    pub fn slots(&self, kind: Kind) -> impl Iterator<Item = (&[u8], &Slot<'a>)> {
        self.by_key[kind as usize].iter().map(|(key, slot)| (&**key, slot))
    }
}

impl<'a> Slot<'a> {
    /// Returns the OSBD that `newer` takes the key from. One that is outside level 0 or of unknown
    /// kind is a fault of its own, and only stands in where there is no other.
    fn challenge(&mut self, newer: &'a Osbd) -> Option<&'a Osbd> {
        let can_play = |osbd: &Osbd| osbd.origin.level == 0 && osbd.kind().is_some();
        if !can_play(newer) {
            return None;
        }
        let older = std::mem::replace(&mut self.winner, newer);
        if !can_play(older) {
            return None;
        }
        if older.name != newer.name {
            self.rival = Some(older);
        }
        Some(older)
    }
}
