//! The links between OSBDs and SNDDs, and what to make of one that leads nowhere.

use super::{Game, Playing, Space, draw};
use crate::formats::osbd::{self, Kind, Record, Track};
use crate::formats::{Field, Name};
use crate::input::{Origin, Osbd, Place};

/// A field of an OSBD that names another OSBD or a SNDD.
#[derive(Clone, Copy, Debug)]
pub struct Link<'a> {
    pub owner: &'a Osbd,
    pub field: &'static str,
    pub name: &'a Field<Name>,
    pub space: Space,
    /// For a permutation, the chance that it is drawn.
    pub chance: Option<f64>,
}

impl<'a> Link<'a> {
    pub fn place(&self) -> Place {
        self.owner.at(self.name.span)
    }

    /// The name as the game uses it.
    pub fn key(&self) -> &'a [u8] {
        self.name.value.cut()
    }

    pub(super) fn to_group(owner: &'a Osbd, track: Track<'a>) -> Self {
        let space = Space::Osbd(Kind::Group);
        Self { owner, field: track.key, name: track.group, space, chance: None }
    }

    /// The links that the game follows from a record.
    pub fn all_of(owner: &'a Osbd, record: &'a Record) -> impl Iterator<Item = Self> {
        let tracks = record.tracks().map(move |track| Self::to_group(owner, track));
        let alternate = record.live_alternate().map(|name| Self {
            owner,
            field: "alternate",
            name,
            space: Space::Osbd(Kind::Impulse),
            chance: None,
        });
        let permutations = (record.as_group().into_iter())
            .flat_map(|group| group.permutations.value.iter().zip(draw::chances(group)));
        let sounds = permutations.map(move |(permutation, chance)| {
            let name = &permutation.sound;
            Self { owner, field: "sound", name, space: Space::Sound, chance: Some(chance) }
        });
        tracks.chain(alternate).chain(sounds)
    }
}

/// What is known of a name that was not found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dangling {
    /// The game will not find it either.
    Missing,
    /// It may be in the game that the mod is for, or in a package that the mod depends on.
    Outside,
    /// It may be in a file that could not be read.
    Unchecked,
}

impl<'a> Game<'a> {
    pub fn dangling_links(&self) -> &[(Link<'a>, Dangling)] {
        self.dangling_links.get_or_init(|| {
            let links =
                self.records.iter().flat_map(|&(owner, record)| Link::all_of(owner, record));
            links.filter_map(|link| Some((link, self.judge_link(&link)?))).collect()
        })
    }

    /// `None` if the link leads somewhere.
    pub fn judge_link(&self, link: &Link<'_>) -> Option<Dangling> {
        let key = link.key();
        let asker = link.owner.origin;
        let is_found = match link.space {
            Space::Sound => self.build.sounds.get(key).is_some(),
            Space::Osbd(kind) => self.osbd(kind, key).is_some_and(satisfies),
        };
        (key.is_empty() || !is_found).then(|| self.judge_name(link.space, key, asker))
    }

    /// `None` if the name leads somewhere, or is not meant to.
    pub fn judge_playing(&self, playing: &Playing<'_>) -> Option<Dangling> {
        let play = playing.play;
        let is_found = playing.target.is_some_and(|target| satisfies(target.osbd));
        (!is_found && !play.optional)
            .then(|| self.judge_name(Space::Osbd(play.kind), &play.name.value, playing.origin))
    }

    /// Judges a name that was not found.
    pub(super) fn judge_name(&self, space: Space, name: &[u8], asker: Origin) -> Dangling {
        let (could_exist, may_be_in_gap) = match space {
            Space::Sound => (!name.is_empty(), !self.gaps.is_empty()),
            Space::Osbd(_) => (osbd::could_be_key(name), self.gaps.contains(0)),
        };
        if could_exist && may_be_in_gap {
            Dangling::Unchecked
        } else if could_exist && !self.is_closed_for(asker) && self.near_miss(space, name).is_none()
        {
            Dangling::Outside
        } else {
            Dangling::Missing
        }
    }

    /// How many of the links and plays outside the base may lead into what could not be read.
    pub fn unchecked_link_count(&self) -> usize {
        if self.gaps.is_empty() {
            return 0;
        }
        let links =
            self.dangling_links().iter().map(|(link, state)| (link.owner.origin, Some(*state)));
        let plays = self.plays.iter().map(|playing| (playing.origin, self.judge_playing(playing)));
        let all = links.chain(plays);
        all.filter(|&(origin, state)| !origin.is_base && state == Some(Dangling::Unchecked)).count()
    }
}

/// Whether a link that finds this OSBD needs no finding.
///
/// A mod's OSBD outside level 0 has its own, which stands for the links to it. That of the base's
/// is never shown, so there each link gets one. Even the base's own links do, so that a mod's copy
/// of such a link is known to inherit the fault.
fn satisfies(target: &Osbd) -> bool {
    target.origin.level == 0 || !target.origin.is_base
}
