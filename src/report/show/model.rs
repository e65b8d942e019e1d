//! The trees as data, with no wording but that of findings.
//!
//! The field names are the keys of `show --format json`.

use serde::Serialize;

use crate::formats::sndd::Audio;
use crate::input::Platform;
use crate::rules::Severity;

/// The trees of one build, or of several that do not differ.
#[derive(Debug, Serialize)]
pub struct Forest {
    /// Set only if the builds differ.
    pub platform: Option<Platform>,
    /// The platforms whose volume laws apply. Both, where nothing says which.
    pub heard_on: Vec<Platform>,
    pub trees: Vec<Node>,
    /// The trees beyond the limit.
    pub omitted: usize,
    /// The resources and scripts that the name also fits, and that are not shown.
    pub namesakes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Found,
    /// The link to it is broken.
    Missing,
    /// It is there, but cannot be decoded.
    Undecoded,
    /// It may be outside the mod, or in a file that could not be read.
    Unknown,
}

/// Why a node's children are left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Abridged {
    /// They stand earlier in the output.
    Repeat,
    Limit,
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Node {
    pub kind: &'static str,
    /// The instance name; for one that was not found, what the link asks for.
    pub name: String,
    pub status: Status,
    /// The parent's field, or its script's command, that leads here.
    pub field: Option<String>,
    /// For a permutation's SNDD, its chance at one draw, from 0 to 1.
    pub chance: Option<f64>,
    /// For a permutation's SNDD.
    pub permutation: Option<Permutation>,
    /// For an ambient or impulse below a referrer or script.
    pub play: Option<Play>,
    /// Where it is defined. A SNDD's files are with its audio.
    pub file: Option<String>,
    /// The patches that changed it, in order.
    pub patches: Vec<String>,
    /// For a referrer or script, the levels that load it.
    pub levels: Vec<u8>,
    /// For an OSBD, its fields but for its links.
    pub values: Option<Values>,
    /// For a SNDD: each different audio under its name.
    pub audio: Vec<Recording>,
    /// For an ambient or impulse at the top of a tree.
    pub played_by: Option<Vec<Player>>,
    pub findings: Vec<NodeFinding>,
    pub abridged: Option<Abridged>,
    pub children: Vec<Node>,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Values {
    Ambient {
        priority: u32,
        flags: Vec<&'static str>,
        distance: [f32; 2],
        threshold: u32,
        /// `None` without a detail track, and so is `detail_radius`.
        detail_time: Option<[f32; 2]>,
        detail_radius: Option<f32>,
    },
    Impulse {
        priority: u32,
        distance: [f32; 2],
        /// `None` if it never turns to an alternate.
        alternate_threshold: Option<u32>,
    },
    Group {
        volume: f32,
        pitch: f32,
        channels: u32,
        flags: Vec<&'static str>,
    },
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Permutation {
    pub weight: u32,
    /// Its share of many draws. `PreventRepeat` makes that differ from its chance at one.
    pub share: f64,
    pub volume: [f32; 2],
    pub pitch: [f32; 2],
    /// With the group's volume, from lowest to highest.
    pub decibels: Decibels,
    /// With the group's pitch, from lowest to highest.
    pub played_pitch: [f64; 2],
}

/// A range by each platform's law. An end that is silence is `None`.
#[derive(Debug, PartialEq, Serialize)]
pub struct Decibels {
    pub windows: [Option<f64>; 2],
    pub mac: [Option<f64>; 2],
}

impl Decibels {
    pub fn on(&self, platform: Platform) -> [Option<f64>; 2] {
        match platform {
            Platform::Windows => self.windows,
            Platform::Mac => self.mac,
        }
    }
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Recording {
    pub levels: Vec<u8>,
    pub files: Vec<String>,
    #[serde(flatten)]
    pub audio: Option<Audio>,
    pub seconds: Option<f64>,
}

/// One place in a referrer or script that names a sound.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Play {
    pub line: Option<usize>,
    /// Why it never plays the sound.
    pub dormant: Option<&'static str>,
    pub findings: Vec<NodeFinding>,
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Player {
    pub name: String,
    pub field: Option<String>,
    pub levels: Vec<u8>,
    pub file: Option<String>,
    #[serde(flatten)]
    pub play: Play,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NodeFinding {
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    pub help: String,
}
