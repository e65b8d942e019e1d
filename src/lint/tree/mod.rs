//! Holds a part of the sound graph as plain data, with the findings that lie on it. `show` prints
//! these trees, and the page draws them.
//!
//! The field names are the keys of `show --format json`.

mod anchors;
mod builder;
mod players;
mod search;
mod values;

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::formats::Name;
use crate::formats::sndd::Audio;
use crate::game::{Dangling, Implicit, Space};
use crate::input::ResourceId;
use crate::rules::Severity;
pub(super) use anchors::Anchors;
pub(super) use builder::{Breadth, TreeBuilder, keep_at_most};
pub use search::Forest;
pub use values::{PermutationValues, Values};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TreeNode {
    pub kind: NodeKind,
    /// This is the instance name, or for one that was not found, what the link asks for.
    pub name: Name,
    pub status: Status,
    #[serde(skip)]
    pub is_base: bool,
    /// Holds the parent's field, or its script's command, that leads here.
    pub field: Option<String>,
    /// A permutation's SNDD has its chance at one draw here, from 0 to 1.
    pub chance: Option<f64>,
    pub permutation: Option<PermutationValues>,
    /// Tells whether it is a group that an ambient plays again and again.
    #[serde(skip)]
    pub loops: bool,
    /// A track's group has the channel count that it is played with here, if that is fixed.
    #[serde(skip)]
    pub channel: Option<u32>,
    /// An ambient or impulse below a referrer or script has the place that names it here.
    pub play: Option<Play>,
    /// Holds the file that defines it. A SNDD's files are with its audio.
    pub file: Option<String>,
    /// Holds the patches that changed it, in order.
    pub patches: Vec<String>,
    /// Holds the levels that load a referrer or script.
    pub levels: Vec<u8>,
    /// Holds the fields of an OSBD, but for its links.
    pub values: Option<Values>,
    /// Holds each different audio under a SNDD's name.
    pub audio: Vec<AudioVariant>,
    /// An ambient or impulse at the top of a tree has its players here.
    pub played_by: Option<Vec<Player>>,
    pub findings: NodeFindings,
    pub abridged: Option<Abridged>,
    pub children: Vec<TreeNode>,
    #[serde(skip)]
    pub omitted_children: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NodeKind {
    Resource(Space),
    /// Neither its 4CC nor its suffix says what it is.
    UnknownOsbd,
    /// It has a noun of its own, such as "door".
    Referrer(&'static str),
    Script,
    Level,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Found,
    /// It is there, but cannot be decoded.
    Undecoded,
    Dangling(Dangling),
}

/// Says why a node's children are left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Abridged {
    /// They stand earlier in the output.
    Repeat,
    Limit,
}

/// Holds the SNDDs of one name that describe their audio alike.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AudioVariant {
    pub levels: Vec<u8>,
    pub files: Vec<String>,
    #[serde(flatten)]
    pub audio: Option<Audio>,
    pub seconds: Option<f64>,
    #[serde(skip)]
    pub sounds: Vec<ResourceId>,
}

/// Represents one place in a referrer or script that names a sound.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Play {
    pub line: Option<usize>,
    /// Says why it never plays the sound.
    pub dormant: Option<&'static str>,
    pub findings: NodeFindings,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Player {
    #[serde(skip)]
    pub kind: PlayerKind,
    pub name: Name,
    #[serde(skip)]
    pub is_base: bool,
    pub field: Option<String>,
    pub levels: Vec<u8>,
    pub file: Option<String>,
    #[serde(flatten)]
    pub play: Play,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayerKind {
    Script,
    Referrer,
    /// It turns to the sound as its alternate.
    Impulse,
    Implicit(Implicit),
}

/// Holds the findings on one node, by their positions in the list that the tree was made from.
#[derive(Clone, Debug, Default)]
pub struct NodeFindings(pub BTreeMap<usize, NodeFinding>);

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NodeFinding {
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    pub help: String,
}

impl TreeNode {
    fn new(kind: NodeKind, name: Name) -> Self {
        Self {
            kind,
            name,
            status: Status::Found,
            is_base: false,
            field: None,
            chance: None,
            permutation: None,
            loops: false,
            channel: None,
            play: None,
            file: None,
            patches: Vec::new(),
            levels: Vec::new(),
            values: None,
            audio: Vec::new(),
            played_by: None,
            findings: NodeFindings::default(),
            abridged: None,
            children: Vec::new(),
            omitted_children: 0,
        }
    }

    /// Returns the node and all below it, parents first.
    pub fn descendants(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::descendants)).collect()
    }

    pub fn players(&self) -> &[Player] {
        self.played_by.as_deref().unwrap_or(&[])
    }

    /// Returns the findings of its players, of itself and of all below it.
    pub fn all_findings(&self) -> impl Iterator<Item = (&usize, &NodeFinding)> {
        let of_players = self.players().iter().map(|player| &player.play.findings);
        let of_nodes = self.descendants().into_iter().map(|node| &node.findings);
        of_players.chain(of_nodes).flat_map(|findings| &findings.0)
    }

    /// Returns the only SNDD of a looping group. Those of a larger group join each other, not
    /// themselves.
    pub fn looped_alone(&self) -> Option<&Self> {
        match self.children.as_slice() {
            [only] if self.loops => Some(only),
            _ => None,
        }
    }

    /// Returns the ids of the SNDDs that it stands for.
    pub fn sounds(&self) -> impl Iterator<Item = ResourceId> {
        self.audio.iter().flat_map(|variant| &variant.sounds).copied()
    }
}

impl NodeKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Resource(Space::Sound) => "sound",
            Self::Resource(space) => space.noun(),
            Self::UnknownOsbd => "OSBD",
            Self::Referrer(noun) => noun,
            Self::Script => "script",
            Self::Level => "level",
        }
    }
}

impl NodeFindings {
    pub fn iter(&self) -> impl Iterator<Item = &NodeFinding> {
        self.0.values()
    }

    pub fn worst(&self) -> Option<Severity> {
        self.iter().map(|finding| finding.severity).max()
    }
}

/// Two builds have the same finding at different positions.
impl PartialEq for NodeFindings {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Serialize for NodeFindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Serialize for NodeKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.noun())
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::Found => "found",
            Self::Undecoded => "undecoded",
            Self::Dangling(Dangling::Missing) => "missing",
            Self::Dangling(Dangling::Outside | Dangling::Unchecked) => "unknown",
        })
    }
}
