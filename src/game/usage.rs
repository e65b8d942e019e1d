//! The links read backwards: what leads to each sound.

use foldhash::HashMap;

use super::{Game, Link, Playing, Space};
use crate::formats::Name;
use crate::formats::osbd::{self, Kind};
use crate::formats::play::Matching;
use crate::input::{Hides, Osbd};

/// The sounds that the engine plays by name.
const FIXED_NAMES: [(Kind, &str, Matching); 8] = [
    (Kind::Ambient, "main_menu_win", Matching::Loose),
    (Kind::Ambient, "loss_screen_music", Matching::Loose),
    (Kind::Impulse, "button_click", Matching::Exact),
    (Kind::Impulse, "pause_screen_open", Matching::Loose),
    (Kind::Impulse, "pause_screen_close", Matching::Loose),
    (Kind::Impulse, "console_activate", Matching::Exact),
    (Kind::Impulse, "console_locked", Matching::Exact),
    (Kind::Impulse, "console_already_used", Matching::Exact),
];

/// A way to be played that has no place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implicit {
    Engine,
    ScriptVariable,
}

#[derive(Default)]
pub struct Usage<'a> {
    /// For each name space, by the name that they ask for.
    links: [HashMap<&'a [u8], Vec<Link<'a>>>; 4],
    /// Positions in the game's plays, by the instance name of what they find.
    plays: HashMap<&'a Name, Vec<usize>>,
    implicit: HashMap<&'a Name, Implicit>,
}

impl<'a> Usage<'a> {
    pub(super) fn new(game: &Game<'a>) -> Self {
        let mut usage = Self::default();
        // A shared group's permutations are listed once. The other records are small.
        let records = game.osbds().filter_map(|osbd| Some((osbd, osbd.record.as_deref()?)));
        let others = records.filter(|(_, record)| record.as_group().is_none());
        let groups = game.records.iter().copied().filter(|(_, record)| record.as_group().is_some());
        for link in others.chain(groups).flat_map(|(owner, record)| Link::all_of(owner, record)) {
            usage.links[link.space.position()].entry(link.key()).or_default().push(link);
        }
        for (position, playing) in game.plays.iter().enumerate() {
            if let Some(target) = playing.target {
                usage.plays.entry(&target.osbd.name).or_default().push(position);
            }
        }

        let mut add_implicit = |kind, name: &Name, matching, how| {
            let target = game.find(kind, name, matching);
            usage.implicit.extend(target.map(|target| (&target.osbd.name, how)));
        };
        for name in game.scripts.possible_names() {
            for kind in [Kind::Ambient, Kind::Impulse] {
                add_implicit(kind, name, Matching::Loose, Implicit::ScriptVariable);
            }
        }
        for (kind, name, matching) in FIXED_NAMES {
            add_implicit(kind, &name.into(), matching, Implicit::Engine);
        }
        usage
    }

    /// The links that ask for this key or SNDD name, whether or not it exists.
    pub fn links_to(&self, space: Space, key: &[u8]) -> &[Link<'a>] {
        self.links[space.position()].get(key).map_or(&[], Vec::as_slice)
    }

    pub fn links_to_osbd(&self, osbd: &Osbd) -> &[Link<'a>] {
        osbd.kind().map_or(&[], |kind| self.links_to(Space::Osbd(kind), &osbd::key_of(&osbd.name)))
    }

    pub fn implicit(&self, osbd: &Osbd) -> Option<Implicit> {
        self.implicit.get(&osbd.name).copied()
    }
}

impl<'a> Game<'a> {
    /// The places in resources and scripts that name this ambient or impulse.
    pub fn players<'g>(
        &'g self,
        osbd: &Osbd,
    ) -> impl Iterator<Item = &'g Playing<'a>> + use<'a, 'g> {
        let positions = self.usage().plays.get(&osbd.name).into_iter().flatten();
        positions.map(|&position| &self.plays[position])
    }

    /// Whether a permutation of some group names this SNDD. `name` has no tag.
    pub fn is_in_a_group(&self, name: &[u8]) -> bool {
        !self.usage().links_to(Space::Sound, name).is_empty()
    }

    /// Whether a resource, a script or the engine can start this ambient or impulse.
    pub fn is_played(&self, osbd: &Osbd) -> bool {
        self.usage().implicit(osbd).is_some()
            || self.players(osbd).any(|playing| playing.play.dormant.is_none())
    }

    /// Whether something that may use a sound could not be read. An OSBD of the base that cannot
    /// be decoded does not count, or no mod for that game could be judged.
    pub fn has_unread_uses(&self) -> bool {
        self.build.unchecked().any(|unchecked| {
            let least = if unchecked.origin.is_base { Hides::Plays } else { Hides::Links };
            unchecked.hides >= least
        })
    }
}
