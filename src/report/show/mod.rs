//! `show`: one sound as a tree, from what plays it to its SNDDs.

mod dot;
mod lookup;
mod text;
mod tree;

use std::io::{self, Write};

use serde::Serialize;

use super::{Format, JSON_VERSION};
use crate::failure::Failure;
use crate::formats::sndd::Audio;
use crate::input::Platform;
use crate::lint::Judged;
use crate::rules::Severity;

// The field names below are the keys of `show --format json`.

#[derive(Debug, Serialize)]
pub struct Shown {
    version: u32,
    name: String,
    builds: Vec<Forest>,
}

#[derive(Debug, Serialize)]
struct Forest {
    /// Set only if the builds differ.
    platform: Option<Platform>,
    trees: Vec<Node>,
    /// The trees beyond the limit.
    omitted: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    #[default]
    Found,
    /// The link to it is broken.
    Missing,
    /// It is there, but cannot be decoded.
    Undecoded,
    /// It may be outside the mod, or in a file that could not be read.
    Unknown,
}

#[derive(Debug, Default, PartialEq, Serialize)]
struct Node {
    kind: &'static str,
    /// The instance name; for one that was not found, what the link asks for.
    name: String,
    status: Status,
    /// The parent's field that leads here.
    field: Option<&'static str>,
    /// For a permutation's SNDD, from 0 to 1.
    chance: Option<f64>,
    /// For a SNDD: each different audio under its name.
    audio: Vec<Recording>,
    /// For an ambient or impulse at the top of a tree.
    played_by: Option<Vec<Player>>,
    findings: Vec<NodeFinding>,
    children: Vec<Node>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Recording {
    levels: Vec<u8>,
    #[serde(flatten)]
    audio: Option<Audio>,
    seconds: Option<f64>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Player {
    name: String,
    field: Option<String>,
    levels: Vec<u8>,
    line: Option<usize>,
    /// Why it never plays the sound.
    dormant: Option<&'static str>,
    findings: Vec<NodeFinding>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct NodeFinding {
    rule: &'static str,
    severity: Severity,
    message: String,
    help: String,
}

impl Shown {
    pub fn new(name: &str, builds: &[Judged<'_>]) -> Result<Self, Failure> {
        let mut forests: Vec<Forest> = builds
            .iter()
            .map(|build| tree::grow(build, &lookup::find(&build.game, name)))
            .collect();
        if forests.iter().all(|forest| forest.trees.is_empty()) {
            return Err(lookup::unknown(builds.iter().map(|build| &build.game), name));
        }
        forests.dedup_by(|next, kept| next.trees == kept.trees);
        if let [only] = forests.as_mut_slice() {
            only.platform = None;
        }
        Ok(Self { version: JSON_VERSION, name: name.into(), builds: forests })
    }

    pub fn write(
        &self,
        format: Format,
        width: Option<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match format {
            Format::Json => super::write_json(out, self),
            Format::Dot => dot::write(self, out),
            _ => text::write(self, width, out),
        }
    }
}
