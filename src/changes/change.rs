//! Describes one change as typed data.

use serde::Serialize;

use super::{Audience, Both, Portion, Value};
use crate::formats::osbd::Kind;
use crate::formats::{Name, referrers};
use crate::game::{Decibels, Levels};
use crate::input::Platform;
use crate::lint::Supplier;

/// Says what a resource or script is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Osbd(Kind),
    Sound,
    /// It comes with a noun for it, such as "door".
    Referrer(&'static str),
    Script,
}

impl Subject {
    pub(super) fn of_referrer(name: &Name) -> Self {
        Self::Referrer(referrers::noun(name))
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Osbd(kind) => kind.noun(),
            Self::Sound => "sound",
            Self::Referrer(noun) => noun,
            Self::Script => "script",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    Added,
    Removed,
    Changed,
}

impl Verb {
    pub(super) fn of(is_in_old: bool, is_in_new: bool) -> Self {
        match (is_in_old, is_in_new) {
            (false, _) => Self::Added,
            (_, false) => Self::Removed,
            _ => Self::Changed,
        }
    }
}

#[derive(Debug)]
pub struct Change {
    /// The name includes its tag.
    pub resource: Name,
    pub subject: Subject,
    pub verb: Verb,
    /// Says where it holds. Level 0 stands for all levels.
    pub levels: Levels,
    /// Holds those that differ, which is all of them in a resource that is added or removed.
    pub fields: Vec<FieldChange>,
    /// Says who plays the new sound, or who played one that is removed.
    pub audience: Audience,
    /// It is set if the change holds on only one of the platforms that were compared.
    pub platform: Option<Platform>,
    /// It is set if the change holds in only one of the portions that were compared.
    pub portion: Option<Portion>,
    /// In an Oni folder, this package made the change.
    pub supplier: Supplier,
}

impl Change {
    pub(super) fn new(resource: &Name, subject: Subject, verb: Verb, levels: Levels) -> Self {
        Self {
            resource: resource.clone(),
            subject,
            verb,
            levels,
            fields: Vec::new(),
            audience: Audience::default(),
            platform: None,
            portion: None,
            supplier: Supplier::default(),
        }
    }

    /// Tells whether two builds of one resource have changed in the same way.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.verb == other.verb && self.levels == other.levels && self.fields == other.fields
    }
}

/// The field names are the keys in JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FieldChange {
    /// Holds its key in `dump --format json`, or the place that plays a sound.
    pub field: String,
    /// Names the permutation's SNDD, for a field of a permutation.
    pub permutation: Option<Name>,
    pub old: Option<Value>,
    pub new: Option<Value>,
    /// Says how loud the sound was and is, for a field that sets a volume.
    pub decibels: Option<Both<Option<Decibels>>>,
    /// It is set if a SNDD changed on both platforms, and this field did so on only one.
    pub platform: Option<Platform>,
}

impl FieldChange {
    pub(super) fn new(field: impl Into<String>, old: Option<Value>, new: Option<Value>) -> Self {
        Self { field: field.into(), permutation: None, old, new, decibels: None, platform: None }
    }

    pub(super) fn heard_at(self, old: Option<Decibels>, new: Option<Decibels>) -> Self {
        Self { decibels: old.or(new).map(|_| Both { old, new }), ..self }
    }

    /// Returns `None` if the values are equal.
    pub(super) fn between(field: &str, old: Option<Value>, new: Option<Value>) -> Option<Self> {
        (old != new).then(|| Self::new(field, old, new))
    }
}

/// Represents a resource of which it is not known whether it changed.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uncompared {
    pub doubt: Uncertainty,
    pub resource: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Uncertainty {
    /// One side has it, but cannot decode it.
    Undecoded,
    /// One side lacks it, but could not be read whole.
    MaybeUnread,
    /// Its size is the same, and the audio of one side is not at hand.
    AudioUnknown,
    /// A script names the same sounds at the same volumes, but its text is not known to be the
    /// same.
    ScriptText,
}
