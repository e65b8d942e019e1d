//! The resources that name sounds. The constructors here hold what is common to bytes and XML.

pub mod bina;
pub mod templates;

use std::borrow::Cow;

use foldhash::HashSet;

use super::osbd::Kind;
use super::play::{Dormant, Play};
use super::{Fault, Field, Name, Span};

pub const NAME_BYTES: u32 = 32;
pub const PARTICLE_NAME_BYTES: u32 = 16;

/// What one resource says about sounds.
#[derive(Debug, Default)]
pub struct Referrer {
    pub plays: Vec<Play>,
    /// For an ONLV, the folder of the level's scripts.
    pub script_folder: Option<Name>,
}

#[derive(Debug)]
pub enum ReferrerFault {
    Damaged(Fault),
    /// Nothing is known to be wrong with it, but it was not checked.
    Unchecked(Fault),
}

impl ReferrerFault {
    pub fn span(&self) -> Span {
        let (Self::Damaged(fault) | Self::Unchecked(fault)) = self;
        fault.span
    }
}

impl From<Fault> for ReferrerFault {
    fn from(malformed: Fault) -> Self {
        Self::Damaged(malformed)
    }
}

impl Referrer {
    /// Adds a name from a field of `width` bytes. An empty one means "no sound".
    pub fn add(&mut self, mut play: Play, width: u32) {
        play.fills_field = play.name.value.len() >= width as usize;
        if !play.name.value.is_empty() {
            self.plays.push(play);
        }
    }

    pub fn add_impulse(&mut self, name: Field<Name>, field: impl Into<Cow<'static, str>>) {
        self.add(Play::new(Kind::Impulse, name, field), NAME_BYTES);
    }

    /// A TRAM's sounds, each with its frame. `frames` is the length of the animation.
    pub fn add_frame_sounds(
        &mut self,
        sounds: impl IntoIterator<Item = (Field<Name>, u32)>,
        frames: Option<u32>,
    ) {
        let mut taken = HashSet::default();
        for (name, frame) in sounds {
            let mut play = Play::new(Kind::Impulse, name, format!("frame {frame}"));
            if frames.is_some_and(|frames| frame >= frames) {
                play.dormant = Some(Dormant::AfterLastFrame);
            } else if !taken.insert(frame) {
                play.dormant = Some(Dormant::FrameTaken);
            }
            self.add(play, NAME_BYTES);
        }
    }

    pub fn add_placed_sound(&mut self, id: &str, name: Field<Name>) {
        let mut play = Play::new(Kind::Ambient, name, format!("SNDG {id}"));
        play.level_bound = true;
        self.add(play, NAME_BYTES);
    }

    pub fn add_speech(&mut self, id: &str, speech: Speech, name: Field<Name>) {
        // The game's editor fills each field with its placeholder.
        let (field, placeholder): (Cow<'_, str>, &[u8]) = match speech {
            Speech::Trigger => ("trigger speech".into(), b"hey_konoko"),
            Speech::Abort => ("abort speech".into(), b"see_you_later"),
            Speech::Enemy => ("enemy speech".into(), b"what_the"),
            Speech::Line(number) => (format!("line {number}").into(), b"talking"),
        };
        let mut play = Play::new(Kind::Ambient, name, format!("NEUT {id} {field}"));
        play.optional = *play.name.value == *placeholder;
        play.level_bound = true;
        self.add(play, NAME_BYTES);
    }

    /// A particle's sound actions, each with its event, and its fly-by sound.
    pub fn add_particle(&mut self, actions: Vec<(Kind, Field<Name>, String)>, fly_by: Field<Name>) {
        let mut play = Play::new(Kind::Impulse, fly_by, "fly-by sound");
        play.dormant = actions.is_empty().then_some(Dormant::FlyByAlone);
        self.add(play, PARTICLE_NAME_BYTES);
        for (kind, name, event) in actions {
            self.add(Play::new(kind, name, event), PARTICLE_NAME_BYTES);
        }
    }
}

/// The fields of a NEUT record.
#[derive(Clone, Copy, Debug)]
pub enum Speech {
    Trigger,
    Abort,
    Enemy,
    /// From 1.
    Line(u32),
}

/// The game has room for this many lines in a NEUT, and does not check the count.
pub const NEUT_LINES: u32 = 10;

/// The game loads an object collection only under one of these names.
pub fn is_known_collection(instance_name: &[u8]) -> bool {
    const NAMES: [&str; 16] = [
        "Character",
        "Combat",
        "Console",
        "Door",
        "Flag",
        "Furniture",
        "Melee Profile",
        "Neutral",
        "Particle",
        "Patrol Path",
        "PowerUp",
        "Sound",
        "Trigger",
        "Trigger Volume",
        "Turret",
        "Weapon",
    ];
    let name = instance_name.strip_prefix(b"BINACJBO");
    NAMES.iter().any(|known| name == Some(known.as_bytes()))
}

/// For a collection that holds sounds under a name that the game does not know.
pub fn unloaded_collection(span: Span) -> ReferrerFault {
    let problem = "the game does not load an object collection of this name";
    ReferrerFault::Unchecked(
        Fault::new(span, "this collection", problem)
            .fix("Call it `BINACJBOSound` or `BINACJBONeutral`, in this letter case."),
    )
}
