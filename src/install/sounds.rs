//! Says which SNDD the game finds under each name, in each level.

use foldhash::{HashMap, HashMapExt};

use super::contest::{self, Loss, LossCause, Placed};
use super::members::Members;
use crate::input::{Reach, Sound};

/// Holds the SNDDs of one name: for each level that has one, the one that wins there. It is never
/// empty.
pub struct Copies<'a>(Vec<Placed<'a, Sound>>);

impl<'a> Copies<'a> {
    /// Returns the copies in the order of their levels.
    pub fn all(&self) -> &[Placed<'a, Sound>] {
        &self.0
    }

    /// Returns the one of the lowest level.
    pub fn first(&self) -> &'a Sound {
        self.0[0].item
    }

    /// Returns those that can be heard. The game searches level 0 first, so one there hides the
    /// others.
    pub fn audible(&self) -> &[Placed<'a, Sound>] {
        if self.0[0].level == 0 { &self.0[..1] } else { &self.0 }
    }

    fn add(&mut self, newer: Placed<'a, Sound>, members: &Members<'a>) -> Option<Loss<'a>> {
        let position = match self.0.binary_search_by_key(&newer.level, |placed| placed.level) {
            Ok(position) => position,
            Err(position) => {
                self.0.insert(position, newer);
                return None;
            }
        };
        let held = &mut self.0[position];
        let older = held.item;
        let order = members.rank(newer.item.origin).cmp(&members.rank(older.origin));
        // Sources for both platforms may stand in from one folder. Each platform takes its own.
        let is_own_source = newer.item.origin.reach != Reach::Installed
            && newer.item.platform == members.recipe.platform;
        if order.is_gt() || order.is_eq() && is_own_source {
            *held = newer;
            return order.is_gt().then(|| Loss::new(older, newer.item, LossCause::Replaced));
        }
        let cause = if order.is_lt() {
            LossCause::Replaced
        } else if members.is_moved_to_level0(older) {
            return None;
        } else if contest::is_in_load_order(older) {
            LossCause::LoadOrder
        } else {
            LossCause::Undecided
        };
        Some(Loss::new(newer.item, older, cause))
    }
}

pub struct Sounds<'a> {
    /// Holds positions in `copies`, by the name without its tag.
    by_name: HashMap<&'a [u8], usize>,
    copies: Vec<Copies<'a>>,
}

impl<'a> Sounds<'a> {
    pub(super) fn install(members: &Members<'a>) -> (Self, Vec<Loss<'a>>) {
        let candidates = members.resources(|layer| &layer.sounds);
        let mut sounds =
            Self { by_name: HashMap::with_capacity(candidates.len() / 3), copies: Vec::new() };
        let mut losses = Vec::new();
        for mut placed in candidates {
            if members.is_moved_to_level0(placed.item) {
                placed.level = 0;
            }
            let name = placed.item.name.untagged();
            let position = *sounds.by_name.entry(name).or_insert(sounds.copies.len());
            match sounds.copies.get_mut(position) {
                Some(copies) => losses.extend(copies.add(placed, members)),
                None => sounds.copies.push(Copies(vec![placed])),
            }
        }
        (sounds, losses)
    }

    /// Finds the copies of `name`, which has no tag and is compared byte for byte.
    pub fn get(&self, name: &[u8]) -> Option<&Copies<'a>> {
        self.by_name.get(name).map(|&position| &self.copies[position])
    }

    /// Returns the winner of each name in each level, even one that level 0's hides.
    pub fn of_every_level(&self) -> impl Iterator<Item = &'a Sound> {
        self.iter().flat_map(Copies::all).map(|placed| placed.item)
    }

    /// Returns the copies of each name, in load order.
    pub fn iter(&self) -> impl Iterator<Item = &Copies<'a>> {
        self.copies.iter()
    }
}
