//! Defines the game's commands that take a sound's name.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::tokens::{Class, Token};
use crate::formats::osbd::Kind;
use crate::formats::play::{Matching, Play, PlayField};
use crate::formats::{Field, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    Start,
    Stop,
    SetVolume,
    PlayImpulse,
    /// Plays a line of dialogue, unless another is playing.
    Say,
    /// Waits for the line that is playing, and then plays its own.
    SayNext,
    /// Cuts off the line that is playing, and plays its own.
    SayNow,
    /// Has a character say a line, whatever else is being said.
    Talk,
    /// Plays a line over the one that is playing, in Arklite.
    ArkOverlap,
    /// Cuts off the line that is playing, and plays its own, in Arklite.
    ArkInterrupt,
}

/// Says what a command takes in one place among its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Name,
    Volume,
    /// Stands for the length of a fade.
    Seconds,
    /// This argument has no bearing on the sound.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Command {
    pub name: &'static str,
    pub action: Action,
}

const COMMANDS: [Command; 13] = [
    Command { name: "sound_music_start", action: Action::Start },
    Command { name: "sound_music_stop", action: Action::Stop },
    Command { name: "sound_music_volume", action: Action::SetVolume },
    Command { name: "sound_ambient_start", action: Action::Start },
    Command { name: "sound_ambient_stop", action: Action::Stop },
    Command { name: "sound_ambient_volume", action: Action::SetVolume },
    Command { name: "sound_impulse_play", action: Action::PlayImpulse },
    Command { name: "sound_dialog_play", action: Action::Say },
    Command { name: "sound_dialog_play_block", action: Action::SayNext },
    Command { name: "sound_dialog_play_interrupt", action: Action::SayNow },
    Command { name: "chr_talk", action: Action::Talk },
    Command { name: "ark_sound_dialog_play_overlap", action: Action::ArkOverlap },
    Command { name: "ark_sound_dialog_play_interrupt", action: Action::ArkInterrupt },
];

/// No sound has this name. The stock scripts give it to `sound_dialog_play_block`, only to wait.
pub const PAUSE: &str = "pause";

/// Lists the game's other commands and variables that are named like those above.
const NAMELESS: [&str; 4] = [
    "sound_objects_reset",
    "sound_list_broken_links",
    "sound_show_debug",
    "ark_sound_dialog_stop_all",
];

/// Returns whether `word` is named like a sound command, but is none.
pub fn is_unknown_command(word: &str) -> bool {
    let has_prefix =
        word.get(.."sound_".len()).is_some_and(|start| start.eq_ignore_ascii_case("sound_"));
    // Arklite may gain commands, so only a slip of letter case is known to be wrong there.
    let looks_known = has_prefix || command_names().any(|name| name.eq_ignore_ascii_case(word));
    looks_known && command_names().all(|name| name != word)
}

/// Returns the name of every sound command.
pub fn command_names() -> impl Iterator<Item = &'static str> {
    COMMANDS.into_iter().map(|command| command.name).chain(NAMELESS)
}

impl Serialize for Command {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("unknown command"))
    }
}

impl Command {
    pub fn named(name: &str) -> Option<Self> {
        COMMANDS.into_iter().find(|command| command.name == name)
    }

    pub(super) fn of(token: &Token<'_>) -> Option<Self> {
        if token.class == Class::Word { Self::named(token.text) } else { None }
    }

    /// Returns whether what it plays is a line of dialogue.
    pub fn is_dialogue(self) -> bool {
        self.plays() == Some(Kind::Ambient) && self.action != Action::Start
    }

    pub(super) fn parameters(self) -> &'static [Parameter] {
        use Parameter::{Name, Other, Seconds, Volume};
        match self.action {
            Action::Start | Action::PlayImpulse => &[Name, Volume],
            Action::SetVolume => &[Name, Volume, Seconds],
            Action::Stop | Action::Say | Action::SayNext | Action::SayNow | Action::ArkOverlap => {
                &[Name]
            }
            Action::ArkInterrupt => &[Name, Other],
            Action::Talk => &[Other, Name, Other, Other],
        }
    }

    /// Returns which argument is the sound's name, counted from 0.
    pub(super) fn name_position(self) -> usize {
        if self.action == Action::Talk { 1 } else { 0 }
    }

    /// Returns the kind of sound that it plays, unless it only controls one that is playing.
    pub(super) fn plays(self) -> Option<Kind> {
        match self.action {
            Action::Stop | Action::SetVolume => None,
            Action::PlayImpulse => Some(Kind::Impulse),
            _ => Some(Kind::Ambient),
        }
    }

    /// Returns what it plays when it is given `name`.
    pub(super) fn play(self, name: Field<Name>) -> Option<Play> {
        if name.value.is_empty() {
            return None;
        }
        Some(Play {
            level_bound: true,
            optional: self.action == Action::SayNext && *name.value == *PAUSE.as_bytes(),
            matching: match self.action {
                Action::Talk => Matching::CutThenLoose,
                _ => Matching::Loose,
            },
            ..Play::new(self.plays()?, name, PlayField::Command(self))
        })
    }
}
