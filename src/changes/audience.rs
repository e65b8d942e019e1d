//! Who plays a sound, through any chain of groups, ambients and impulses.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::Subject;
use crate::formats::Name;
use crate::game::{Game, Implicit, Levels, Playing, Space};
use crate::input::Osbd;
use crate::limits;

#[derive(Debug, Default)]
pub struct Audience {
    pub hearers: Vec<Hearers>,
    /// Whether the engine plays it by name, or a script may through a variable.
    pub implicit: Vec<Implicit>,
    /// Whether there were too many to follow.
    pub is_partial: bool,
}

/// The resources of one kind, or the scripts, that play a sound.
#[derive(Debug)]
pub struct Hearers {
    pub subject: Subject,
    pub count: usize,
    /// The first few.
    pub names: Vec<Name>,
    pub levels: Levels,
}

#[derive(Default)]
struct Found<'a> {
    names: BTreeSet<&'a Name>,
    levels: BTreeSet<u8>,
}

impl Audience {
    /// Those who hear the OSBD or SNDD with this key, in one of `levels`.
    pub(super) fn of<'a>(game: &Game<'a>, space: Space, key: &[u8], levels: Levels) -> Self {
        let usage = game.usage();
        let mut steps_left = limits::DIFF_STEPS;
        let mut waiting: Vec<&Osbd> = match space {
            Space::Osbd(kind) => Vec::from_iter(game.osbd(kind, key)),
            Space::Sound => {
                let links = usage.links_to(space, key).iter().take(limits::DIFF_STEPS);
                links.map(|link| link.owner).collect()
            }
        };
        let is_heard = |playing: &&Playing<'_>| {
            let is_in_level = playing.levels.is_empty()
                || playing.levels.iter().any(|level| level == 0 || levels.reaches(level));
            playing.play.dormant.is_none() && !playing.is_unloaded && is_in_level
        };
        let mut audience = Self::default();
        let mut seen = HashSet::default();
        let mut found: BTreeMap<Subject, Found<'a>> = BTreeMap::new();
        while let Some(osbd) = waiting.pop().filter(|_| steps_left > 0) {
            steps_left -= 1;
            if !seen.insert(osbd.id) {
                continue;
            }
            let implicit = usage.implicit(osbd).filter(|how| !audience.implicit.contains(how));
            audience.implicit.extend(implicit);
            let places: Vec<_> = game.players(osbd).take(steps_left).collect();
            steps_left -= places.len();
            for playing in places.into_iter().filter(is_heard) {
                let of_kind = found.entry(subject_of(playing)).or_default();
                of_kind.names.insert(playing.player);
                of_kind.levels.extend(playing.levels.iter());
            }
            let links = usage.links_to_osbd(osbd).iter();
            let room = steps_left.saturating_sub(waiting.len());
            waiting.extend(links.take(room).map(|link| link.owner));
        }
        let hearers = found.into_iter().map(|(subject, Found { names, levels })| Hearers {
            subject,
            count: names.len(),
            names: names.into_iter().take(limits::DIFF_NAMES).cloned().collect(),
            levels: levels.into_iter().collect(),
        });
        Self { hearers: hearers.collect(), is_partial: steps_left == 0, ..audience }
    }

    pub(super) fn size(&self) -> usize {
        self.hearers.iter().map(|hearers| hearers.count).sum::<usize>() + self.implicit.len()
    }
}

fn subject_of(playing: &Playing<'_>) -> Subject {
    if playing.is_script { Subject::Script } else { Subject::of_referrer(playing.player) }
}
