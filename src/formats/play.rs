//! Defines a place in a resource or script that names an ambient or impulse.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::osbd::Kind;
use super::script::Command;
use super::{Field, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matching {
    /// The name must match byte for byte, after the cut at 31 bytes.
    Exact,
    /// The game's loose match applies.
    Loose,
    /// The loose match applies, after the cut at 31 bytes.
    CutThenLoose,
}

/// Says why a place never plays its sound, even if the sound exists.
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

/// Says where in its resource or script a play stands. It is the same in bytes and in XML.
///
/// `Display` gives a label for people, and [`Self::code`] gives what a finding's key holds. An
/// index stores the variants by their names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayField {
    /// A door, character or the like has a field of this name, such as `OpenSound`.
    Element(Cow<'static, str>),
    /// The game's settings have a sound for this occasion, such as `door_opens`.
    Setting(Cow<'static, str>),
    /// An animation plays the sound on this frame.
    Frame(u32),
    /// The SNDG with this id places the sound in a level.
    Placed(String),
    /// The NEUT with this id says it.
    Speech(String, Speech),
    /// This impact on this material plays it.
    Impact(String, String),
    /// An impact table holds the sound, but not for any impact that it names.
    ImpactRow,
    /// A SABD gives the sound to this animation, or kind of animation.
    Assignment(String),
    /// A particle plays it on this event.
    Event(String),
    /// A particle's action of this number plays it, on an event that is not known.
    Action(u32),
    FlyBy,
    /// A script calls this command.
    #[serde(untagged)]
    Command(Command),
}

/// Lists what a neutral character can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Speech {
    Trigger,
    Abort,
    Enemy,
    /// Lines count from 1.
    Line(u32),
}

impl PlayField {
    /// Returns a code that holds no wording and no position, so that it stays the same when a line
    /// is inserted or a sound is retimed. Baselines store it, so it must never change.
    pub fn code(&self) -> Cow<'static, str> {
        match self {
            Self::Command(command) => command.name.into(),
            Self::Element(name) | Self::Setting(name) => name.clone(),
            Self::Frame(_) => "frame".into(),
            Self::Placed(id) => format!("SNDG:{id}").into(),
            Self::Speech(id, Speech::Trigger) => format!("NEUT:{id}:trigger").into(),
            Self::Speech(id, Speech::Abort) => format!("NEUT:{id}:abort").into(),
            Self::Speech(id, Speech::Enemy) => format!("NEUT:{id}:enemy").into(),
            Self::Speech(id, Speech::Line(_)) => format!("NEUT:{id}:line").into(),
            Self::Impact(impact, material) => format!("impact:{impact}:{material}").into(),
            Self::ImpactRow => "impact".into(),
            Self::Assignment(target) => format!("assignment:{target}").into(),
            Self::Event(event) => format!("event:{event}").into(),
            Self::Action(_) => "action".into(),
            Self::FlyBy => "fly_by".into(),
        }
    }

    /// Returns the command, if the play is a script's.
    pub fn command(&self) -> Option<Command> {
        match self {
            Self::Command(command) => Some(*command),
            _ => None,
        }
    }
}

impl fmt::Display for PlayField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command(command) => f.write_str(command.name),
            Self::Element(name) => f.write_str(name),
            Self::Setting(name) => f.write_str(&name.replace('_', " ")),
            Self::Frame(frame) => write!(f, "frame {frame}"),
            Self::Placed(id) => write!(f, "SNDG {id}"),
            Self::Speech(id, Speech::Trigger) => write!(f, "NEUT {id} trigger speech"),
            Self::Speech(id, Speech::Abort) => write!(f, "NEUT {id} abort speech"),
            Self::Speech(id, Speech::Enemy) => write!(f, "NEUT {id} enemy speech"),
            Self::Speech(id, Speech::Line(number)) => write!(f, "NEUT {id} line {number}"),
            Self::Impact(impact, material) => write!(f, "{impact} on {material}"),
            Self::ImpactRow => f.write_str("sound row"),
            Self::Assignment(target) => write!(f, "assignment {target}"),
            Self::Event(event) => write!(f, "{event} event"),
            Self::Action(number) => write!(f, "action {number}"),
            Self::FlyBy => f.write_str("fly-by sound"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Play {
    pub kind: Kind,
    pub name: Field<Name>,
    pub field: PlayField,
    pub matching: Matching,
    /// The name leaves no room for a NUL, so the game reads on into the next field.
    pub fills_field: bool,
    /// The name is a placeholder or idiom, which is expected to dangle.
    pub optional: bool,
    /// It plays in the level that holds it, so that level needs the audio.
    pub level_bound: bool,
    pub dormant: Option<Dormant>,
}

impl Play {
    pub fn new(kind: Kind, name: Field<Name>, field: PlayField) -> Self {
        Self {
            kind,
            name,
            field,
            matching: Matching::Loose,
            fills_field: false,
            optional: false,
            level_bound: false,
            dormant: None,
        }
    }
}
