//! What goes silent because a link leads nowhere, and who would have played it.

use std::borrow::Cow;
use std::fmt;

use super::wording::{Few, LISTED};
use crate::formats::Name;
use crate::formats::osbd::{Kind, Record};
use crate::game::{Game, Implicit, Link};
use crate::input::Osbd;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Player {
    Place { name: Name, field: Cow<'static, str> },
    Engine,
}

/// What plays some ambients and impulses.
#[derive(Debug)]
pub struct PlayedBy(Few<Player>);

impl PlayedBy {
    pub fn of<'a>(game: &Game<'a>, osbds: impl IntoIterator<Item = &'a Osbd>) -> Self {
        let players = osbds.into_iter().flat_map(|osbd| {
            let by_engine = game.usage().implicit(osbd) == Some(Implicit::Engine);
            let places = game
                .players(osbd)
                .take(4 * LISTED)
                .filter(|playing| playing.play.dormant.is_none());
            let places = places.map(|playing| Player::Place {
                name: playing.player.clone(),
                field: playing.play.field.to_string().into(),
            });
            by_engine.then_some(Player::Engine).into_iter().chain(places)
        });
        Self(players.collect())
    }
}

/// A sentence after a space, or nothing if nothing plays them.
impl fmt::Display for PlayedBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(players) = self;
        let players = players.prose(|player| match player {
            Player::Place { name, field } => format!("`{name}` ({field})"),
            Player::Engine => "the game itself".into(),
        });
        players.map_or(Ok(()), |players| write!(f, " It is played by {players}."))
    }
}

#[derive(Debug)]
pub struct Silence {
    extent: Extent,
    played_by: PlayedBy,
}

#[derive(Debug)]
enum Extent {
    NeverDrawn,
    /// A group, with the ambients and impulses that use it.
    Permutation {
        chance: f64,
        users: Few<Name>,
    },
    Alternate {
        threshold: u32,
    },
    /// One of an ambient's several tracks.
    Track(&'static str),
    Whole(Option<Kind>),
}

impl Silence {
    pub fn of<'a>(game: &Game<'a>, link: &Link<'a>) -> Self {
        let owner = link.owner;
        if let Some(chance) = link.chance {
            let users = || game.usage().links_to_osbd(owner).iter().map(|user| user.owner);
            if chance == 0.0 {
                return Self { extent: Extent::NeverDrawn, played_by: PlayedBy::of(game, []) };
            }
            let extent = Extent::Permutation {
                chance,
                users: users().map(|user| user.name.clone()).collect(),
            };
            return Self { extent, played_by: PlayedBy::of(game, users().take(LISTED)) };
        }
        let extent = match owner.record.as_deref() {
            Some(Record::Impulse(impulse)) if link.field == "alternate" => {
                Extent::Alternate { threshold: impulse.alternate_threshold.value }
            }
            Some(record) if record.tracks().count() > 1 => Extent::Track(link.field),
            _ => Extent::Whole(owner.kind()),
        };
        Self { extent, played_by: PlayedBy::of(game, [owner]) }
    }
}

impl fmt::Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.extent {
            Extent::NeverDrawn => write!(f, "With its weight, the permutation is never drawn.")?,
            Extent::Permutation { chance, users } => {
                write!(f, "The group is silent")?;
                if *chance < 1.0 {
                    write!(f, " {:.0}% of the time", (chance * 100.0).clamp(1.0, 99.0))?;
                }
                if let Some(users) = users.prose(|user| format!("`{user}`")) {
                    write!(f, ", and with it {users}")?;
                }
                write!(f, ".")?;
            }
            Extent::Alternate { threshold } => write!(
                f,
                "With {threshold} or more copies of the impulse playing, the next has nothing to \
                 turn to."
            )?,
            Extent::Track(field) => write!(f, "The ambient plays without its {field}.")?,
            Extent::Whole(kind) => {
                write!(f, "The {} is silent.", kind.map_or("sound", Kind::noun))?
            }
        }
        self.played_by.fmt(f)
    }
}
