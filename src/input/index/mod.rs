//! Defines the index: what a mod's CI needs to know of a game, without its data, audio or script
//! text.
//!
//! These types are the stored format, which `docs/contributing/index.md` describes. Every version that
//! was released must still open.

mod calls;
mod cells;
mod old_labels;
mod plays;
mod read;
mod scripts;
mod write;

use serde::{Deserialize, Serialize};

use crate::audio::Loudness;
use crate::formats::osbd::Kind;
use crate::formats::sndd::Codec;
use crate::input::Additions;
use crate::stored::Format;
use cells::{Cell, Text};
pub use old_labels::{code_of_version_1_label, field_of_version_2_label};
use plays::PlayRow;
use scripts::ScriptRow;
pub use write::Indexed;

pub const FORMAT: Format = Format {
    name: "osbd-lint index",
    version: 3,
    made_by: "osbd-lint index GameDataFolder -o FILE",
};

#[derive(Debug, Serialize, Deserialize)]
pub struct Index {
    /// Says whether some resource or script of the game could not be read for the sounds that it
    /// plays.
    has_unread_plays: bool,
    /// Lists the mods that the game holds. Versions 1 and 2 lack the list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mods: Option<Additions>,
    /// Says whether a door or the like has a row even if it plays no sound, as a patch may give it
    /// one. Versions 1 and 2 have no such rows.
    #[serde(default)]
    has_silent_referrers: bool,
    osbds: Vec<OsbdRow>,
    sounds: Vec<SoundRow>,
    referrers: Vec<ReferrerRow>,
    scripts: Vec<ScriptRow>,
}

/// Holds an OSBD's name, level, kind and fields.
#[derive(Debug, Serialize, Deserialize)]
struct OsbdRow(Text, u8, Option<Kind>, Option<Fields>);

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Fields {
    /// The values are in the order of a version 6 record.
    Own(Vec<Cell>),
    /// Holds the number of an earlier row, whose bytes this one shares.
    SameAs(usize),
}

/// Holds a SNDD's name, levels, audio and signature. Version 1 has no signature.
#[derive(Debug, Serialize, Deserialize)]
struct SoundRow(Text, Vec<u8>, Option<AudioRow>, #[serde(default)] Option<SignatureRow>);

/// Holds a sound's loudness and digest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct SignatureRow(Loudness, u32);

/// Holds a sound's codec, channels, rate, duration and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct AudioRow(Codec, Option<u8>, u32, u32, u32);

/// Holds a referrer's name, levels, plays and script folder.
#[derive(Debug, Serialize, Deserialize)]
struct ReferrerRow(Text, Vec<u8>, Vec<PlayRow>, Option<Text>);
