//! Makes the play that each kind of field makes. Bytes and XML share these, so that they agree.

use std::fmt::Display;

use foldhash::HashSet;

use super::PARTICLE_NAME_BYTES;
use crate::formats::osbd::Kind;
use crate::formats::play::{Dormant, Play, PlayField, Speech};
use crate::formats::{Field, NAME_BYTES, Name};

/// Returns the play of a name in a field of `width` bytes.
pub(super) fn in_field(kind: Kind, name: Field<Name>, field: PlayField, width: u32) -> Play {
    let fills_field = name.value.len() >= width as usize;
    Play { fills_field, ..Play::new(kind, name, field) }
}

pub(super) fn impulse(name: Field<Name>, field: PlayField) -> Play {
    in_field(Kind::Impulse, name, field, NAME_BYTES)
}

/// Represents an entry in a TRAM's list of sounds.
pub struct FrameSound {
    pub name: Field<Name>,
    pub frame: u32,
}

/// Returns a TRAM's sounds. `frames` is the length of the animation, if it is known.
pub fn animation(sounds: impl IntoIterator<Item = FrameSound>, frames: Option<u32>) -> Vec<Play> {
    let mut taken = HashSet::default();
    let mut plays = Vec::new();
    for FrameSound { name, frame } in sounds {
        let mut play = impulse(name, PlayField::Frame(frame));
        if frames.is_some_and(|frames| frame >= frames) {
            play.dormant = Some(Dormant::AfterLastFrame);
        } else if !taken.insert(frame) {
            play.dormant = Some(Dormant::FrameTaken);
        }
        plays.push(play);
    }
    plays
}

/// Returns the ambient of the SNDG record with this id.
pub fn placed_sound(id: impl Display, name: Field<Name>) -> Play {
    Play {
        level_bound: true,
        ..in_field(Kind::Ambient, name, PlayField::Placed(id.to_string()), NAME_BYTES)
    }
}

/// Returns what the NEUT record with this id says.
pub fn speech(id: impl Display, speech: Speech, name: Field<Name>) -> Play {
    // The game's editor fills each field with its placeholder.
    let placeholder = match speech {
        Speech::Trigger => "hey_konoko",
        Speech::Abort => "see_you_later",
        Speech::Enemy => "what_the",
        Speech::Line(_) => "talking",
    };
    let field = PlayField::Speech(id.to_string(), speech);
    let optional = *name.value == *placeholder.as_bytes();
    Play { optional, level_bound: true, ..in_field(Kind::Ambient, name, field, NAME_BYTES) }
}

/// Returns the sound of an ONIE's effect.
pub fn impact(impact: impl Display, material: impl Display, name: Field<Name>) -> Play {
    impulse(name, PlayField::Impact(impact.to_string(), material.to_string()))
}

/// Returns the sound that a SABD gives to an animation, or to a kind of animation.
pub fn assignment(target: &str, name: Field<Name>) -> Play {
    // Bytes spell a kind `Getting Hit` where XML has `GettingHit`.
    let target = target.strip_prefix("TRAM").unwrap_or(target).replace(' ', "");
    impulse(name, PlayField::Assignment(target))
}

/// Returns a sound action in one of a particle's events.
pub fn particle_action(kind: Kind, event: &str, name: Field<Name>) -> Play {
    in_field(kind, name, PlayField::Event(event.into()), PARTICLE_NAME_BYTES)
}

/// Returns a particle's fly-by sound, then its sound actions.
pub fn particle(fly_by: Option<Field<Name>>, actions: Vec<Play>) -> Vec<Play> {
    let fly_by = fly_by.map(|name| Play {
        dormant: actions.is_empty().then_some(Dormant::FlyByAlone),
        ..in_field(Kind::Impulse, name, PlayField::FlyBy, PARTICLE_NAME_BYTES)
    });
    fly_by.into_iter().chain(actions).collect()
}
