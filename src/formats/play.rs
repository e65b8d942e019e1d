//! A place in a resource or script that names an ambient or impulse.

use std::borrow::Cow;

use super::osbd::Kind;
use super::{Field, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matching {
    /// Byte for byte, after the cut at 31 bytes.
    Exact,
    /// The game's loose match.
    Loose,
    /// The loose match, after the cut at 31 bytes.
    CutThenLoose,
}

/// Why a place never plays its sound, even if the sound exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dormant {
    AfterLastFrame,
    FrameTaken,
    NoEffect,
    FlyByAlone,
}

impl Dormant {
    pub fn reason(self) -> &'static str {
        match self {
            Self::AfterLastFrame => "its frame is past the end of the animation",
            Self::FrameTaken => "only the first sound on a frame plays",
            Self::NoEffect => "no impact effect points to it",
            Self::FlyByAlone => "a fly-by plays only if the particle also has a sound action",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Play {
    pub kind: Kind,
    pub name: Field<Name>,
    /// The field, event or command. It is the same in bytes and in XML.
    pub field: Cow<'static, str>,
    pub matching: Matching,
    /// The name leaves no room for a NUL, so the game reads on into the next field.
    pub fills_field: bool,
    /// A placeholder or idiom, which is expected to dangle.
    pub optional: bool,
    /// It plays in the level that holds it, so that level needs the audio.
    pub level_bound: bool,
    pub dormant: Option<Dormant>,
}

impl Play {
    pub fn new(kind: Kind, name: Field<Name>, field: impl Into<Cow<'static, str>>) -> Self {
        Self {
            kind,
            name,
            field: field.into(),
            matching: Matching::Loose,
            fills_field: false,
            optional: false,
            level_bound: false,
            dormant: None,
        }
    }
}
