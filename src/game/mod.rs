//! The winners of a build as the game sees them: keys, links, levels, and who plays what.

mod causes;
mod channels;
pub mod draw;
mod heard;
mod levels;
mod links;
mod lookup;
mod named;
mod neighbours;
mod playback;
mod plays;
mod scripts;
mod spelling;
mod usage;

use std::sync::OnceLock;

use foldhash::{HashSet, HashSetExt};

use crate::formats::osbd::{Kind, Record};
use crate::input::{Hides, Origin, Osbd, Platform};
use crate::install::Build;
pub use causes::{Cause, Slip, has_tag, plain_name};
pub use channels::{Channel, Channels};
pub use heard::Heard;
pub use levels::Levels;
pub use links::{Dangling, Link};
pub use lookup::Target;
pub use named::Named;
pub use neighbours::Neighbours;
pub use plays::Playing;
pub use scripts::{GLOBAL_FOLDER, LiveScript, Scripts};
pub use spelling::{Spellings, nearest, slips};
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

    pub fn with_article(self) -> &'static str {
        match self {
            Self::Osbd(kind) => kind.with_article(),
            Self::Sound => "a SNDD",
        }
    }

    /// Its position in [`Space::ALL`].
    fn position(self) -> usize {
        match self {
            Self::Osbd(kind) => kind as usize,
            Self::Sound => 3,
        }
    }
}

/// One build, as the game would run it.
pub struct Game<'a> {
    pub build: Build<'a>,
    pub platform: Option<Platform>,
    /// The levels in which some resources could not be read, even by name.
    pub gaps: Levels,
    /// The decoded records of the live OSBDs. One that several share is here once.
    pub records: Vec<(&'a Osbd, &'a Record)>,
    pub scripts: Scripts<'a>,
    /// Every place in a resource or script that plays a sound.
    pub plays: Vec<Playing<'a>>,
    // A clean game needs none of these, so they are built on first use.
    loose_keys: [OnceLock<lookup::LooseKeys<'a>>; 3],
    dangling_links: OnceLock<Vec<(Link<'a>, Dangling)>>,
    usage: OnceLock<Usage<'a>>,
    channels: OnceLock<Channels<'a>>,
    heard: OnceLock<Vec<Heard<'a>>>,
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
            build,
            loose_keys: Default::default(),
            dangling_links: OnceLock::new(),
            usage: OnceLock::new(),
            channels: OnceLock::new(),
            heard: OnceLock::new(),
            candidates: Default::default(),
            other_platforms_sounds: OnceLock::new(),
        };
        game.plays = plays::all(&game);
        game
    }

    /// Whether all that a file of this origin may link to is known.
    pub fn is_closed_for(&self, origin: Origin) -> bool {
        let recipe = self.build.recipe;
        recipe.is_closed && !recipe.awaiting.contains(&origin.layer)
    }

    pub fn usage(&self) -> &Usage<'a> {
        self.usage.get_or_init(|| Usage::new(self))
    }

    pub fn channels(&self) -> &Channels<'a> {
        self.channels.get_or_init(|| Channels::new(self))
    }

    /// The mod's own sounds that were decoded.
    pub fn heard(&self) -> &[Heard<'a>] {
        self.heard.get_or_init(|| heard::all(self))
    }

    /// Whether the other platform's build of the same files has a SNDD of this name.
    pub fn other_platform_has(&self, sound_name: &[u8]) -> bool {
        let names = self.other_platforms_sounds.get_or_init(|| {
            let sounds = self.build.layers().flat_map(|layer| &layer.sounds);
            let others = sounds.filter(|sound| !sound.origin.is_for(self.build.recipe.platform));
            others.map(|sound| sound.name.untagged()).collect()
        });
        names.contains(sound_name)
    }
}
