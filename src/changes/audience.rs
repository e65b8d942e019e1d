//! Says who plays a sound, through any chain of groups, ambients and impulses.

use std::collections::{BTreeMap, BTreeSet};

use super::Subject;
use crate::formats::Name;
use crate::game::{Game, Implicit, Levels, Node, Site};

use crate::limits;

#[derive(Debug, Default)]
pub struct Audience {
    pub hearers: Vec<Hearers>,
    /// Tells whether the engine plays it by name, or a script may through a variable.
    pub implicit: Vec<Implicit>,
    /// Tells whether there were too many to follow.
    pub is_partial: bool,
}

/// Holds the resources of one kind, or the scripts, that play a sound.
#[derive(Debug)]
pub struct Hearers {
    pub subject: Subject,
    pub count: usize,
    /// Holds the first few.
    pub names: Vec<Name>,
    pub levels: Levels,
}

#[derive(Default)]
struct Found<'a> {
    names: BTreeSet<&'a Name>,
    levels: BTreeSet<u8>,
}

impl Audience {
    /// Gathers those who hear a node in one of `levels`.
    pub(super) fn of<'a>(game: &Game<'a>, node: Node<'a>, levels: Levels) -> Self {
        let audience = game.audience(node, limits::DIFF_STEPS);
        let is_in_level = |site: &&Site<'_>| {
            site.levels.is_empty()
                || site.levels.iter().any(|level| level == 0 || levels.reaches(level))
        };
        let mut found: BTreeMap<Subject, Found<'a>> = BTreeMap::new();
        for site in audience.sites.into_iter().filter(is_in_level) {
            let of_kind = found.entry(subject_of(site)).or_default();
            of_kind.names.insert(site.player);
            of_kind.levels.extend(site.levels.iter());
        }
        let hearers = found.into_iter().map(|(subject, Found { names, levels })| Hearers {
            subject,
            count: names.len(),
            names: names.into_iter().take(limits::DIFF_NAMES).cloned().collect(),
            levels: levels.into_iter().collect(),
        });
        Self {
            hearers: hearers.collect(),
            is_partial: audience.is_partial,
            implicit: audience.implicit,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.hearers.iter().map(|hearers| hearers.count).sum::<usize>() + self.implicit.len()
    }
}

fn subject_of(site: &Site<'_>) -> Subject {
    if site.is_script { Subject::Script } else { Subject::of_referrer(site.player) }
}
