//! The resources that name sounds.

pub mod bina;
mod fault;
pub mod plays;
pub mod templates;

use super::Name;
use super::play::Play;
pub use fault::{BinaFault, ReferrerFault, TooSmall};

pub const NAME_BYTES: u32 = 32;
pub const PARTICLE_NAME_BYTES: u32 = 16;

/// The start of each kind's instance names, and what a modder calls it.
const KINDS: [(&str, &str); 12] = [
    ("DOOR", "door"),
    ("TRIG", "trigger"),
    ("TURR", "turret"),
    ("ONWC", "weapon"),
    ("ONCC", "character"),
    ("ONGS", "game settings file"),
    ("ONLV", "level"),
    ("TRAM", "animation"),
    ("BINACJBO", "object collection"),
    ("BINAEINO", "impact table"),
    ("BINADBAS", "animation sound table"),
    ("BINA3RAP", "particle"),
];

/// What a modder calls the resource of this instance name, such as "door".
pub fn noun(name: &Name) -> &'static str {
    let kind = KINDS.into_iter().find(|(tag, _)| name.starts_with(tag.as_bytes()));
    kind.map_or("resource", |(_, noun)| noun)
}

/// Returns whether an instance name starts with the tag of a resource that may name sounds.
pub fn has_known_tag(name: &[u8]) -> bool {
    KINDS.into_iter().any(|(tag, _)| name.starts_with(tag.as_bytes()))
}

/// An instance name without its tag, and a BINA's without its class too.
pub fn untagged(name: &Name) -> &[u8] {
    KINDS.into_iter().find_map(|(tag, _)| name.strip_prefix(tag.as_bytes())).unwrap_or(name)
}

/// What one resource says about sounds.
#[derive(Debug, Default)]
pub struct Referrer {
    pub plays: Vec<Play>,
    /// For an ONLV, the folder of the level's scripts.
    pub script_folder: Option<Name>,
}

impl Referrer {
    /// A level, which names its script folder and no sound.
    pub fn of_level(script_folder: Name) -> Self {
        Self { plays: Vec::new(), script_folder: Some(script_folder) }
    }
}

/// A field with an empty name means "no sound", and is left out.
impl FromIterator<Play> for Referrer {
    fn from_iter<I: IntoIterator<Item = Play>>(plays: I) -> Self {
        let plays = plays.into_iter().filter(|play| !play.name.value.is_empty());
        Self { plays: plays.collect(), script_folder: None }
    }
}

/// As much of a resource as could be read, and its first fault.
#[derive(Debug, Default)]
pub struct Parsed {
    pub referrer: Referrer,
    pub fault: Option<ReferrerFault>,
}

impl Parsed {
    /// Joins the parts of a resource, up to the first that cannot be read.
    fn join(parts: impl IntoIterator<Item = Result<Self, ReferrerFault>>) -> Self {
        let mut whole = Self::default();
        for part in parts {
            match part {
                Ok(Self { referrer, fault }) => {
                    whole.referrer.plays.extend(referrer.plays);
                    whole.fault = whole.fault.or(fault);
                }
                Err(fault) => return Self { fault: whole.fault.or(Some(fault)), ..whole },
            }
        }
        whole
    }
}

impl FromIterator<Play> for Parsed {
    fn from_iter<I: IntoIterator<Item = Play>>(plays: I) -> Self {
        Self { referrer: plays.into_iter().collect(), fault: None }
    }
}

impl From<ReferrerFault> for Parsed {
    fn from(fault: ReferrerFault) -> Self {
        Self { referrer: Referrer::default(), fault: Some(fault) }
    }
}
