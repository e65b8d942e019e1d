//! Says what goes silent because a link leads nowhere, and who would have played it.

use std::borrow::Cow;
use std::fmt;

use super::wording::{Few, LISTED};
use crate::formats::Name;
use crate::formats::osbd::{Kind, Record, Track};
use crate::game::{Game, Implicit, Link, LinkField, Node};
use crate::input::Osbd;
use crate::prose::percent;

/// This many steps up the graph are enough to find the few players that a sentence names.
const STEPS: usize = 8 * LISTED;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Player {
    Place { name: Name, field: Cow<'static, str> },
    Engine,
}

/// Names the first few things that play an OSBD.
#[derive(Debug)]
pub struct PlayedBy(Few<Player>);

impl PlayedBy {
    pub fn of<'a>(game: &Game<'a>, osbd: &'a Osbd) -> Self {
        let audience = game.audience(Node::Osbd(osbd), STEPS);
        let places = audience.sites.iter().map(|site| Player::Place {
            name: site.player.clone(),
            field: site.play.field.to_string().into(),
        });
        let engine = audience.implicit.contains(&Implicit::Engine).then_some(Player::Engine);
        Self(engine.into_iter().chain(places).collect())
    }
}

/// Writes a sentence after a space, or nothing if nothing plays them.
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
pub struct Consequence {
    extent: Extent,
    played_by: PlayedBy,
}

#[derive(Debug)]
enum Extent {
    NeverDrawn,
    /// One draw of a group is silent, in the ambients and impulses that use the group.
    Permutation {
        chance: f64,
        users: Few<Name>,
    },
    Alternate {
        threshold: u32,
    },
    /// One of an ambient's several tracks is silent.
    Track(Track),
    Whole(Option<Kind>),
}

impl Consequence {
    pub fn of<'a>(game: &Game<'a>, link: &Link<'a>) -> Self {
        let owner = link.owner;
        let extent = match (link.field, owner.record.as_deref()) {
            (LinkField::Permutation(_), _) if link.chance == 0.0 => {
                return Self {
                    extent: Extent::NeverDrawn,
                    played_by: PlayedBy(Few::from_iter([])),
                };
            }
            (LinkField::Permutation(_), _) => Extent::Permutation {
                chance: link.chance,
                users: game.users(Node::Osbd(owner)).map(|user| user.name.clone()).collect(),
            },
            (LinkField::Alternate, Some(Record::Impulse(impulse))) => {
                Extent::Alternate { threshold: impulse.alternate_threshold.value }
            }
            (LinkField::Track(track), Some(record)) if record.tracks().count() > 1 => {
                Extent::Track(track)
            }
            _ => Extent::Whole(owner.kind()),
        };
        Self { extent, played_by: PlayedBy::of(game, owner) }
    }
}

impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.extent {
            Extent::NeverDrawn => write!(f, "With its weight, the permutation is never drawn.")?,
            Extent::Permutation { chance, users } => {
                write!(f, "The group is silent")?;
                if *chance < 1.0 {
                    write!(f, " {} of the time", percent(*chance))?;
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
            Extent::Track(track) => write!(f, "The ambient plays without its {}.", track.key())?,
            Extent::Whole(kind) => {
                write!(f, "The {} is silent.", kind.map_or("sound", Kind::noun))?
            }
        }
        self.played_by.fmt(f)
    }
}
