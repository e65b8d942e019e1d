//! Holds the sound graph of a build's winners, what is heard through it, and all matching of names.

mod causes;
mod dangling;
mod decibels;
mod decoded;
pub mod draw;
mod graph;
mod heard;
mod joins;
mod levels;
mod lookup;
mod named;
mod neighbours;
mod scripts;
mod silence;
mod sites;
mod spelling;
pub mod voice;
mod walks;

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet, HashSetExt};

use crate::formats::Name;
use crate::formats::osbd::{Kind, Record};
use crate::input::{Hides, Origin, Osbd, Platform, ResourceId};
use crate::install::Build;
pub use causes::{Difference, NearMiss, has_tag, plain_name};
pub use dangling::Dangling;
pub use decibels::Decibels;
pub use decoded::Decoded;
pub use graph::{Link, LinkField, Node};
pub use heard::{Heard, HeardTrack};
pub use joins::Joined;
pub use levels::Levels;
pub use named::Forms;
pub use neighbours::Neighbours;
pub use scripts::{GLOBAL_FOLDER, LiveScript, Scripts};
pub use silence::{Silence, SilenceReason};
pub use sites::{Implicit, Site};
pub use spelling::{Spellings, nearest, slips};
pub use voice::Voice;
pub use walks::Reached;

/// Names a kind of resource that a link can ask for. The game keeps the names of each apart.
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

    pub fn with_article(self) -> &'static str {
        match self {
            Self::Osbd(kind) => kind.with_article(),
            Self::Sound => "a SNDD",
        }
    }

    /// Returns the usual instance name of the resource that a link finds by this key.
    pub fn instance_name(self, key: &[u8]) -> Name {
        let parts = match self {
            Self::Sound => [b"SNDD", key, b""],
            Self::Osbd(kind) => [b"OSBD", key, kind.suffix().as_bytes()],
        };
        parts.concat().as_slice().into()
    }

    /// Returns its position in [`Space::ALL`].
    fn position(self) -> usize {
        match self {
            Self::Osbd(kind) => kind as usize,
            Self::Sound => 3,
        }
    }
}

/// Represents one build, as the game would run it.
pub struct Game<'a> {
    pub build: Build<'a>,
    pub platform: Option<Platform>,
    /// Holds the levels in which some resources could not be read, even by name.
    pub gaps: Levels,
    /// Holds the decoded records of the live OSBDs. One that several share is here once.
    pub records: Vec<(&'a Osbd, &'a Record)>,
    pub scripts: Scripts<'a>,
    /// Holds every place in a resource or script that plays a sound.
    pub plays: Vec<Site<'a>>,
    graph: graph::Graph<'a>,
    // A clean game needs none of these, so they are built on first use.
    loose_keys: [OnceLock<lookup::LooseKeys<'a>>; 3],
    implicit: OnceLock<HashMap<ResourceId, Implicit>>,
    known_draws: heard::KnownDraws<'a>,
    decoded: OnceLock<Vec<Decoded<'a>>>,
    candidates: [OnceLock<causes::Candidates>; 4],
    other_platforms_sounds: OnceLock<HashSet<&'a [u8]>>,
}

impl<'a> Game<'a> {
    pub fn new(build: Build<'a>) -> Self {
        let gaps = build.unchecked().fold(Levels::NONE, |gaps, unchecked| match unchecked.hides {
            Hides::Level => gaps.with(unchecked.origin.level),
            Hides::Anything => Levels::ALL,
            _ => gaps,
        });
        let mut seen = HashSet::with_capacity(build.osbds.live.len());
        let records = build.osbds.live.iter().filter_map(|&osbd| {
            let record = osbd.record.as_deref()?;
            seen.insert(osbd.record_id).then_some((osbd, record))
        });
        let mut game = Self {
            platform: build.platform(),
            gaps,
            records: records.collect(),
            scripts: Scripts::new(&build),
            plays: Vec::new(),
            graph: graph::Graph::default(),
            build,
            loose_keys: Default::default(),
            implicit: OnceLock::new(),
            known_draws: Default::default(),
            decoded: OnceLock::new(),
            candidates: Default::default(),
            other_platforms_sounds: OnceLock::new(),
        };
        game.plays = sites::resolve(&game);
        game.graph = graph::Graph::resolve(&game);
        game
    }

    /// Tells whether all that a file of this origin may link to is known.
    pub fn is_closed_for(&self, origin: Origin) -> bool {
        let recipe = self.build.recipe;
        recipe.is_closed && !recipe.awaiting.contains(&origin.layer)
    }

    /// Returns the mod's own sounds that were decoded.
    pub fn decoded(&self) -> &[Decoded<'a>] {
        self.decoded.get_or_init(|| decoded::all(self))
    }

    /// Tells whether the other platform's build of the same files has a SNDD of this name.
    pub fn other_platform_has(&self, sound_name: &[u8]) -> bool {
        let names = self.other_platforms_sounds.get_or_init(|| {
            let sounds = self.build.layers().flat_map(|layer| &layer.sounds);
            let others = sounds.filter(|sound| !sound.origin.is_for(self.build.recipe.platform));
            others.map(|sound| sound.name.untagged()).collect()
        });
        names.contains(sound_name)
    }
}
