//! Reads the resources that name sounds.

pub mod bina;
mod fault;
pub mod plays;
pub mod templates;

use super::Name;
use super::play::Play;
pub use fault::{BinaFault, ReferrerFault, TooSmall};

pub const PARTICLE_NAME_BYTES: u32 = 16;

/// Lists the kinds of resource that may name a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferrerKind {
    Door,
    Trigger,
    Turret,
    Weapon,
    Character,
    Settings,
    Level,
    Animation,
    Objects,
    ImpactEffects,
    SoundAnimations,
    Particle,
}

/// Each kind has a start to its instance names, an element in XML, and a noun that modders use.
const KINDS: [(ReferrerKind, &str, &str, &str); 12] = [
    (ReferrerKind::Door, "DOOR", "DOOR", "door"),
    (ReferrerKind::Trigger, "TRIG", "TRIG", "trigger"),
    (ReferrerKind::Turret, "TURR", "TURR", "turret"),
    (ReferrerKind::Weapon, "ONWC", "ONWC", "weapon"),
    (ReferrerKind::Character, "ONCC", "ONCC", "character"),
    (ReferrerKind::Settings, "ONGS", "ONGS", "game settings file"),
    (ReferrerKind::Level, "ONLV", "ONLV", "level"),
    (ReferrerKind::Animation, "TRAM", "Animation", "animation"),
    (ReferrerKind::Objects, "BINACJBO", "Objects", "object collection"),
    (ReferrerKind::ImpactEffects, "BINAEINO", "ImpactEffects", "impact table"),
    (ReferrerKind::SoundAnimations, "BINADBAS", "SoundAnimation", "animation sound table"),
    (ReferrerKind::Particle, "BINA3RAP", "Particle", "particle"),
];

impl ReferrerKind {
    /// Tells the kind by the start of an instance name.
    pub fn of_name(name: &[u8]) -> Option<Self> {
        KINDS
            .into_iter()
            .find_map(|(kind, prefix, ..)| name.starts_with(prefix.as_bytes()).then_some(kind))
    }

    /// Tells the kind by the element that holds such a resource in XML.
    pub fn of_element(name: &str) -> Option<Self> {
        KINDS.into_iter().find_map(|(kind, _, element, _)| (element == name).then_some(kind))
    }

    /// Returns the element that holds such a resource in XML.
    pub fn element(self) -> &'static str {
        KINDS.get(self as usize).map_or("", |&(_, _, element, _)| element)
    }

    /// Returns whether each of its sounds has a fixed field, as a door's has and an animation's
    /// not.
    pub fn has_fixed_sounds(self) -> bool {
        self != Self::Level && templates::Template::of_kind(self).is_some()
    }

    /// Returns how its instance names start.
    pub fn prefix(self) -> &'static str {
        KINDS.get(self as usize).map_or("", |&(_, prefix, ..)| prefix)
    }
}

/// Returns what a modder calls the resource of this instance name, such as "door".
pub fn noun(name: &Name) -> &'static str {
    let row = ReferrerKind::of_name(name).and_then(|kind| KINDS.get(kind as usize));
    row.map_or("resource", |&(.., noun)| noun)
}

/// Returns whether an instance name starts with the tag of a resource that may name sounds.
pub fn has_known_tag(name: &[u8]) -> bool {
    ReferrerKind::of_name(name).is_some()
}

/// Returns the tag of each kind. All the classes of BINA have the same.
pub fn tags() -> impl Iterator<Item = &'static str> {
    KINDS.into_iter().filter_map(|(_, prefix, ..)| prefix.get(..4))
}

/// Returns an instance name without its tag, and a BINA's without its class too.
pub fn untagged(name: &Name) -> &[u8] {
    ReferrerKind::of_name(name).and_then(|kind| name.get(kind.prefix().len()..)).unwrap_or(name)
}

/// Holds what one resource says about sounds.
#[derive(Debug, Default)]
pub struct Referrer {
    pub plays: Vec<Play>,
    /// An ONLV names this folder of the level's scripts.
    pub script_folder: Option<Name>,
}

impl Referrer {
    /// Returns a level, which names its script folder and no sound.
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

/// Holds as much of a resource as could be read, and its first fault.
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
