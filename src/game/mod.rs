//! The sounds as the game would see them: keys, levels, who wins, and who plays what.

mod causes;
mod levels;
mod links;
mod osbds;
mod plays;
mod sounds;
mod spelling;
mod usage;

use std::sync::OnceLock;

use foldhash::HashSet;

use crate::formats::osbd::Kind;
use crate::input::{Flaw, Gap, Platform, Unit};
pub use causes::{Cause, Slip};
pub use levels::Levels;
pub use links::{Dangling, Link};
pub use osbds::Osbds;
pub use plays::{LiveScript, Playing, Plays};
pub use sounds::{Copies, Sounds};
pub use spelling::nearest;
pub use usage::{Implicit, Usage};

/// The game keeps the names of each of these apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Space {
    Osbd(Kind),
    Sound,
}

impl Space {
    pub const ALL: [Self; 4] = [
        Self::Osbd(Kind::Ambient),
        Self::Osbd(Kind::Group),
        Self::Osbd(Kind::Impulse),
        Self::Sound,
    ];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Osbd(kind) => kind.noun(),
            Self::Sound => "SNDD",
        }
    }

    fn index(self) -> usize {
        match self {
            Self::Osbd(kind) => kind as usize,
            Self::Sound => 3,
        }
    }
}

/// One build: the resources that would be installed together.
pub struct Game<'a> {
    pub units: Vec<&'a Unit>,
    pub platform: Option<Platform>,
    /// Whether nothing lies outside the units. A mod without a base is open.
    pub is_closed: bool,
    /// The levels in which some resources could not be read, even by name.
    pub gaps: Levels,
    /// The names of the SNDDs that only the other platform's build holds.
    pub other_builds_sounds: HashSet<&'a [u8]>,
    pub osbds: Osbds<'a>,
    pub sounds: Sounds<'a>,
    pub plays: Plays<'a>,
    // A clean game needs none of these, so they are built on first use.
    dangling_links: OnceLock<Vec<(Link<'a>, Dangling)>>,
    usage: OnceLock<Usage<'a>>,
    candidates: [OnceLock<causes::Candidates<'a>>; 4],
}

impl<'a> Game<'a> {
    /// `units` are ordered by layer, then as the game loads them.
    pub fn new(units: Vec<&'a Unit>, platform: Option<Platform>, is_closed: bool) -> Self {
        let gaps = units.iter().fold(Levels::NONE, |gaps, unit| match unit.gap {
            None => gaps,
            Some(Gap::OwnLevel) => gaps.with(unit.origin.level),
            Some(Gap::AnyLevel) => Levels::ALL,
        });
        let osbds_and_plays = || {
            let osbds = Osbds::new(&units);
            let plays = Plays::new(&units, &osbds, platform, is_closed);
            (osbds, plays)
        };
        let ((osbds, plays), sounds) =
            rayon::join(osbds_and_plays, || Sounds::new(&units, platform));
        Self {
            units,
            platform,
            is_closed,
            gaps,
            other_builds_sounds: HashSet::default(),
            osbds,
            sounds,
            plays,
            dangling_links: OnceLock::new(),
            usage: OnceLock::new(),
            candidates: Default::default(),
        }
    }

    pub fn flaws(&self) -> impl Iterator<Item = &'a Flaw> {
        self.units.iter().flat_map(|unit| &unit.flaws)
    }

    pub fn usage(&self) -> &Usage<'a> {
        self.usage.get_or_init(|| Usage::new(self))
    }
}
