//! Decides who wins among resources of one name, and records who lost.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashMapExt};

use crate::input::{LayerKind, Named};

/// Represents a resource, and the level that holds it once it is installed.
#[derive(Debug)]
pub struct Placed<'a, T> {
    pub item: &'a T,
    pub level: u8,
}

impl<T> Clone for Placed<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Placed<'_, T> {}

/// Represents a resource or script that the game does not use because of another.
#[derive(Clone, Copy)]
pub struct Loss<'a> {
    pub loser: &'a (dyn Named + Sync),
    pub winner: &'a (dyn Named + Sync),
    pub cause: LossCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LossCause {
    /// The winner is in a higher layer.
    Replaced,
    /// Both are in a game's level files, and the order in which it loads them decides.
    LoadOrder,
    /// The winner's package replaces the whole script folder.
    ShutOut,
    /// The two have one rank, so the file system decides. Either may end up in the game.
    Undecided,
}

impl<'a> Loss<'a> {
    pub(super) fn new<T: Named + Sync>(loser: &'a T, winner: &'a T, cause: LossCause) -> Self {
        Self { loser, winner, cause }
    }
}

/// Says what happens between two of one name, level and rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    FirstWins,
    LastWins,
    Undecided,
    /// They are no rivals here.
    BothStay,
}

/// Keeps, of each name and level, those of the highest rank. `candidates` keep their order.
pub fn by_name<'a, T: Named + Sync, R: Ord>(
    candidates: Vec<Placed<'a, T>>,
    rank: impl Fn(&T) -> R,
    tie: impl Fn(&T, &T) -> Tie,
) -> (Vec<Placed<'a, T>>, Vec<Loss<'a>>) {
    let key = |placed: &Placed<'a, T>| (placed.item.name(), placed.level);
    let mut best: HashMap<_, &'a T> = HashMap::with_capacity(candidates.len());
    for placed in &candidates {
        match best.entry(key(placed)) {
            Entry::Vacant(slot) => _ = slot.insert(placed.item),
            Entry::Occupied(mut slot) => {
                let order = rank(placed.item).cmp(&rank(slot.get()));
                if order.is_gt() || order.is_eq() && tie(slot.get(), placed.item) == Tie::LastWins {
                    slot.insert(placed.item);
                }
            }
        }
    }
    if best.len() == candidates.len() {
        return (candidates, Vec::new());
    }

    let mut winners = Vec::with_capacity(best.len());
    let mut losses = Vec::new();
    for placed in candidates {
        let winner = best[&key(&placed)];
        let cause = if winner.id() == placed.item.id() {
            None
        } else if rank(winner) > rank(placed.item) {
            Some(LossCause::Replaced)
        } else {
            match tie(winner, placed.item) {
                Tie::FirstWins | Tie::LastWins => Some(LossCause::LoadOrder),
                Tie::Undecided => Some(LossCause::Undecided),
                Tie::BothStay => None,
            }
        };
        losses.extend(cause.map(|cause| Loss::new(placed.item, winner, cause)));
        if cause.is_none_or(|cause| cause == LossCause::Undecided) {
            winners.push(placed);
        }
    }
    (winners, losses)
}

/// Tells whether the game's own load order decides between this resource and others of its layer.
pub fn is_in_load_order(resource: &impl Named) -> bool {
    matches!(resource.origin().kind, LayerKind::Game | LayerKind::LevelFiles | LayerKind::Map)
}
