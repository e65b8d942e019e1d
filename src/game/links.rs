//! The links between OSBDs and SNDDs, and what to make of one that leads nowhere.

use super::{Game, Playing, Space};
use crate::formats::osbd::{Kind, Record};
use crate::formats::{Field, Name};
use crate::input::{Layer, Osbd, Place};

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

    /// The links that the game follows from a record.
    pub fn all_of(owner: &'a Osbd, record: &'a Record) -> impl Iterator<Item = Self> {
        let link = move |field, name, space, chance| Self { owner, field, name, space, chance };
        let tracks =
            record.tracks().map(move |it| link(it.key, it.group, Space::Osbd(Kind::Group), None));
        let alternate = record
            .live_alternate()
            .map(|it| link("alternate", it, Space::Osbd(Kind::Impulse), None));
        let sounds = record.as_group().into_iter().flat_map(move |group| {
            let total = group.total_weight() as f64;
            group.permutations.value.iter().enumerate().map(move |(index, it)| {
                let chance = if total > 0.0 {
                    f64::from(it.weight.value) / total
                } else {
                    f64::from(index == 0)
                };
                link("sound", &it.sound, Space::Sound, Some(chance))
            })
        });
        tracks.chain(alternate).chain(sounds)
    }
}

/// What is known of a name that was not found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dangling {
    /// The game will not find it either.
    Missing,
    /// It may be in the game that the mod is for.
    Outside,
    /// It may be in a file that could not be read.
    Unchecked,
}

impl<'a> Game<'a> {
    pub fn dangling_links(&self) -> &[(Link<'a>, Dangling)] {
        self.dangling_links.get_or_init(|| {
            let links =
                self.osbds.records.iter().flat_map(|&(owner, record)| Link::all_of(owner, record));
            links.filter_map(|link| Some((link, self.judge_link(&link)?))).collect()
        })
    }

    /// `None` if the link leads somewhere.
    pub fn judge_link(&self, link: &Link<'_>) -> Option<Dangling> {
        let name = link.name.value.cut();
        let is_found = match link.space {
            Space::Sound => self.sounds.by_exact_name(name).is_some(),
            Space::Osbd(kind) => {
                self.osbds.get(kind, name).is_some_and(|it| satisfies(it, link.owner.origin.layer))
            }
        };
        (name.is_empty() || !is_found).then(|| self.judge_name(link.space, name))
    }

    /// `None` if the name leads somewhere, or is not meant to.
    pub fn judge_playing(&self, playing: &Playing<'_>) -> Option<Dangling> {
        let is_found = playing.target.is_some_and(|(osbd, _)| satisfies(osbd, playing.layer));
        let play = playing.play;
        (!is_found && !play.optional)
            .then(|| self.judge_name(Space::Osbd(play.kind), &play.name.value))
    }

    fn judge_name(&self, space: Space, name: &[u8]) -> Dangling {
        let (is_possible, may_be_in_gap) = match space {
            Space::Sound => (!name.is_empty(), !self.gaps.is_empty()),
            // No key holds a dot or a space.
            Space::Osbd(_) => (!name.iter().any(|it| b". ".contains(it)), self.gaps.contains(0)),
        };
        if is_possible && may_be_in_gap {
            Dangling::Unchecked
        } else if is_possible && !self.is_closed && self.near_miss(space, name).is_none() {
            Dangling::Outside
        } else {
            Dangling::Missing
        }
    }
}

/// An OSBD outside level 0 has a finding of its own, which stands for the links to it. The
/// base's findings are not shown, so there it satisfies no link of the mod's.
fn satisfies(target: &Osbd, asker: Layer) -> bool {
    target.origin.level == 0 || target.origin.layer != Layer::Base || asker == Layer::Base
}
