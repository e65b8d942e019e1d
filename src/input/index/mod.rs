//! The index: what a mod's CI needs to know of a game, without its data.
//!
//! These types are the stored format, which `docs/configuration.md` describes. A change to them
//! needs a new version and a migration.

mod cells;
mod read;
mod write;

use serde::{Deserialize, Serialize};

use crate::formats::osbd::Kind;
use crate::formats::sndd::Codec;
use crate::stored::Format;
use cells::{Cell, Text};

pub const FORMAT: Format = Format {
    name: "osbd-lint index",
    version: 1,
    made_by: "osbd-lint index GameDataFolder -o FILE",
};

#[derive(Debug, Serialize, Deserialize)]
pub struct Index {
    /// Whether some resource or script of the game could not be read for the sounds that it plays.
    has_unread_plays: bool,
    osbds: Vec<OsbdRow>,
    sounds: Vec<SoundRow>,
    referrers: Vec<ReferrerRow>,
    scripts: Vec<ScriptRow>,
}

/// Name, level, kind and fields.
#[derive(Debug, Serialize, Deserialize)]
struct OsbdRow(Text, u8, Option<Kind>, Option<Fields>);

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Fields {
    /// In the order of a version 6 record.
    Own(Vec<Cell>),
    /// The number of an earlier row, whose bytes this one shares.
    SameAs(usize),
}

/// Name, levels and audio.
#[derive(Debug, Serialize, Deserialize)]
struct SoundRow(Text, Vec<u8>, Option<AudioRow>);

/// Codec, channels, rate, duration and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct AudioRow(Codec, Option<u8>, u32, u32, u32);

/// Name, levels, plays and script folder.
#[derive(Debug, Serialize, Deserialize)]
struct ReferrerRow(Text, Vec<u8>, Vec<PlayRow>, Option<Text>);

/// Field, name and flags.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct PlayRow(String, Text, u8);

mod flag {
    pub const IMPULSE: u8 = 1;
    pub const EXACT: u8 = 2;
    pub const CUT: u8 = 4;
    pub const FILLS_FIELD: u8 = 8;
    pub const OPTIONAL: u8 = 16;
    pub const LEVEL_BOUND: u8 = 32;
}

#[derive(Debug, Serialize, Deserialize)]
struct ScriptRow {
    name: Text,
    plays: Vec<PlayRow>,
    bare_words: Vec<PlayRow>,
    plays_computed_name: bool,
    globals: Vec<Text>,
    functions: Vec<Text>,
    values: Vec<Text>,
    bad_calls: Vec<FaultRow>,
    failure: Option<FaultRow>,
}

/// Label and problem: enough to know the fault again in a mod's copy of the script.
#[derive(Debug, Serialize, Deserialize)]
struct FaultRow(String, String);
