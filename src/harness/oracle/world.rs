//! Describes a game's content, whichever files it is written to.

use std::collections::BTreeSet;

use super::dice::Dice;
use crate::harness::fixture::{Ambient, Blob, Body, Group, Record, Resource, Sound};

/// Level 0 and these two are always there. Higher numbers are free for damage.
pub const FIRST_LEVEL: u8 = 3;
pub const LAST_LEVEL: u8 = 19;

#[derive(Clone, Default)]
pub struct World {
    pub resources: Vec<Stored>,
    pub scripts: Vec<Script>,
    /// Holds the resources that a fault lies in or relies on, and which no other fault may touch.
    claimed: BTreeSet<String>,
    names_made: usize,
}

#[derive(Clone, PartialEq)]
pub struct Stored {
    pub level: u8,
    pub resource: Resource,
}

#[derive(Clone)]
pub struct Script {
    pub level: u8,
    pub stem: String,
    pub text: Blob,
}

/// Represents an OSBD that no other fault touches.
pub struct ClaimedOsbd<'a> {
    pub name: &'a str,
    pub level: &'a mut u8,
    pub record: &'a mut Record,
    pub version: &'a mut u32,
}

impl World {
    /// Returns a number that no name has yet.
    pub fn new_number(&mut self) -> usize {
        self.names_made += 1;
        self.names_made
    }

    /// Returns a key that no other name equals, even loosely.
    pub fn new_key(&mut self, dice: &mut Dice<'_>) -> String {
        let tail =
            dice.pick(&["", "_a", "_Loop", "-x", "_b_c", "&", "_a_name_of_exactly_31_bytes"]);
        format!("n{:03}{tail}", self.new_number())
    }

    pub fn add(&mut self, level: u8, resource: Resource) {
        self.resources.push(Stored { level, resource });
    }

    /// Adds a resource that is part of a fault. Returns its name.
    pub fn add_claimed(&mut self, level: u8, resource: Resource) -> String {
        let name = resource.name.clone();
        self.claimed.insert(name.clone());
        self.add(level, resource);
        name
    }

    /// Adds a claimed ambient, a one-channel group and a SNDD of `level`. Returns the key that
    /// they share: the group is `OSBD<key>.grp`.
    pub fn add_chain(&mut self, sound: Sound, level: u8, dice: &mut Dice<'_>) -> String {
        let key = self.new_key(dice);
        self.add_claimed(level, Resource::sound(&key, sound));
        self.add_claimed(0, Resource::osbd(&format!("{key}.grp"), Group::of([&key])));
        self.add_claimed(0, Resource::osbd(&format!("{key}.amb"), Ambient::of(&key)));
        key
    }

    /// Adds a script to the first level. Returns the name of the mark of `marked`.
    pub fn add_script(&mut self, before: &str, marked: &str, after: &str) -> String {
        let stem = format!("more{}", self.scripts.len());
        let mut text = Blob::default();
        text.put("", before.as_bytes()).put("fault", marked.as_bytes()).line(after);
        let field = format!("{stem} fault");
        self.scripts.push(Script { level: FIRST_LEVEL, stem, text });
        field
    }

    pub fn is_claimed(&self, name: &str) -> bool {
        self.claimed.contains(name)
    }

    /// Leaves later faults only the resources that they add.
    pub fn claim_all(&mut self) {
        self.claimed.extend(self.resources.iter().map(|stored| stored.resource.name.clone()));
    }

    pub fn has_osbd_outside_level0(&self) -> bool {
        let mut outside = self.resources.iter().filter(|stored| stored.level != 0);
        outside.any(|stored| matches!(stored.resource.body, Body::Osbd(..)))
    }

    /// Claims an OSBD for one fault, unless every one is claimed.
    pub fn claim_osbd(&mut self, dice: &mut Dice<'_>) -> Option<ClaimedOsbd<'_>> {
        let mut free = Vec::new();
        for Stored { level, resource: Resource { name, body } } in &mut self.resources {
            if let Body::Osbd(record, version) = body
                && !self.claimed.contains(name)
            {
                free.push(ClaimedOsbd { name, level, record, version });
            }
        }
        if free.is_empty() {
            return None;
        }
        let chosen = free.swap_remove(dice.index(free.len()));
        self.claimed.insert(chosen.name.into());
        Some(chosen)
    }

    /// Returns what was added or changed since this world was `earlier`.
    pub fn changes_since(&self, earlier: &Self) -> Self {
        let mut changes = self.clone();
        changes.resources.retain(|stored| !earlier.resources.contains(stored));
        changes.scripts.drain(..earlier.scripts.len());
        changes
    }
}

/// An OSBD's name may have spaces for its key's `_`, and any suffix but a wrong one.
pub fn osbd_with_key(key: &str, record: impl Into<Record>, dice: &mut Dice<'_>) -> Resource {
    let record = record.into();
    let stem = if dice.one_in(4) { key.replace('_', " ") } else { key.into() };
    let suffix = match record {
        _ if dice.one_in(3) => "v2.x",
        Record::Ambient(_) => "amb",
        Record::Impulse(_) => "imp",
        Record::Group(_) => "grp",
    };
    Resource::osbd(&format!("{stem}.{suffix}"), record)
}
