//! Holds one pair of builds, and what is found between them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Change, FieldChange, Uncertainty, Uncompared, Verb};
use crate::formats::Name;
use crate::game::{Game, Levels};
use crate::input::{FileId, Named, Role};
use crate::install::Placed;

pub struct Comparison<'g, 'a> {
    pub old: &'g Game<'a>,
    pub new: &'g Game<'a>,
    shares_base: bool,
    pub changes: Vec<Change>,
    pub uncompared: Vec<Uncompared>,
}

/// Says what each side has under one name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Both<T> {
    pub old: T,
    pub new: T,
}

/// Joins the two sides' items by their keys.
pub fn by_key<K: Ord, T>(
    old: impl IntoIterator<Item = (K, T)>,
    new: impl IntoIterator<Item = (K, T)>,
) -> BTreeMap<K, Both<Vec<T>>> {
    let mut joined: BTreeMap<K, Both<Vec<T>>> = BTreeMap::new();
    for (key, item) in old {
        joined.entry(key).or_default().old.push(item);
    }
    for (key, item) in new {
        joined.entry(key).or_default().new.push(item);
    }
    joined
}

/// Returns the items that only one side has. Each item cancels one equal item of the other side.
pub fn unmatched<K: Ord, T>(both: Both<Vec<T>>, key: impl Fn(&T) -> K) -> Both<Vec<T>> {
    let keyed = |items: Vec<T>| items.into_iter().map(|item| (key(&item), item));
    let mut rest = Both::<Vec<T>>::default();
    for Both { old, new } in by_key(keyed(both.old), keyed(both.new)).into_values() {
        let shared = old.len().min(new.len());
        rest.old.extend(old.into_iter().skip(shared));
        rest.new.extend(new.into_iter().skip(shared));
    }
    rest
}

/// Says what differs in one resource, with the levels in which it differs in the same way.
#[derive(Default)]
pub struct ByLevel {
    pub groups: Vec<LevelGroup>,
}

pub struct LevelGroup {
    pub levels: Levels,
    pub verb: Verb,
    pub fields: Vec<FieldChange>,
}

impl ByLevel {
    pub fn add(&mut self, level: u8, verb: Verb, fields: Vec<FieldChange>) {
        match self.groups.iter_mut().find(|group| group.verb == verb && group.fields == fields) {
            Some(group) => group.levels = group.levels.with(level),
            None if fields.is_empty() && verb == Verb::Changed => {}
            None => self.groups.push(LevelGroup { levels: Levels::NONE.with(level), verb, fields }),
        }
    }
}

impl<'g, 'a> Comparison<'g, 'a> {
    pub fn of(old: &'g Game<'a>, new: &'g Game<'a>, shares_base: bool) -> Self {
        let mut comparison =
            Self { old, new, shares_base, changes: Vec::new(), uncompared: Vec::new() };
        comparison.compare_osbds();
        comparison.compare_sounds();
        comparison.compare_referrers();
        comparison.compare_scripts();
        comparison
    }

    /// Tells whether both sides have a resource from the base that they share, and from nowhere
    /// else.
    pub fn is_untouched<'r, T: Named + 'r>(
        &self,
        old: impl IntoIterator<Item = &'r T>,
        new: impl IntoIterator<Item = &'r T>,
    ) -> bool {
        fn is_from_base<'r, T: Named + 'r>(copies: impl IntoIterator<Item = &'r T>) -> bool {
            let mut copies = copies.into_iter().peekable();
            copies.peek().is_some() && copies.all(|copy| copy.origin().is_base)
        }
        self.shares_base && is_from_base(old) && is_from_base(new)
    }

    /// Tells whether a resource with these files is only in the rest of a package, around the file
    /// that was asked about.
    pub fn is_out_of_scope(
        &self,
        old: impl IntoIterator<Item = FileId>,
        new: impl IntoIterator<Item = FileId>,
    ) -> bool {
        let role = |game: &Game<'_>, file| game.build.inventory.files[file].role;
        let old = old.into_iter().map(|file| role(self.old, file));
        let roles: Vec<Role> =
            old.chain(new.into_iter().map(|file| role(self.new, file))).collect();
        roles.contains(&Role::Context) && !roles.contains(&Role::Linted)
    }

    /// Tells whether a resource with these copies is [untouched](Self::is_untouched) or [out of
    /// scope](Self::is_out_of_scope).
    pub fn passes_over<T: Named>(&self, copies: &Both<Vec<Placed<'_, T>>>) -> bool {
        let [old, new] = [&copies.old, &copies.new].map(|side| side.iter().map(|copy| copy.item));
        let file = |resource: &T| resource.id().file;
        self.is_untouched(old.clone(), new.clone())
            || self.is_out_of_scope(old.map(file), new.map(file))
    }

    /// Returns the levels in which what a side seems to lack may be in a file that could not be
    /// read.
    pub fn gaps_of_lacking_side(&self, verb: Verb) -> Levels {
        match verb {
            Verb::Added => self.old.gaps,
            Verb::Removed => self.new.gaps,
            Verb::Changed => Levels::NONE,
        }
    }

    /// Returns the build in which to look for those who hear a change.
    pub fn game_with(&self, verb: Verb) -> &'g Game<'a> {
        if verb == Verb::Removed { self.old } else { self.new }
    }

    pub fn doubt(&mut self, resource: &Name, doubt: Uncertainty) {
        self.uncompared.push(Uncompared { doubt, resource: resource.clone() });
    }
}

/// Returns the levels of both sides' copies, in rising order.
pub fn levels_of<T>(copies: &Both<Vec<T>>, level: impl Fn(&T) -> u8) -> BTreeSet<u8> {
    copies.old.iter().chain(&copies.new).map(level).collect()
}
