//! Each of a mod's sounds as plain data, from what plays it down to its audio, with the findings
//! that lie on the way. A finding is known here by its position in the outcome.

mod anchors;
mod grow;
mod own_audio;
mod recordings;
mod roots;
mod tracing;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Finding, Session};
use crate::formats::Name;
use crate::formats::play::Dormant;
use crate::formats::sndd::Audio;
use crate::game::{Dangling, Implicit, Space};
use crate::input::{Platform, ResourceId};
use crate::limits;
use crate::rules::Severity;
use anchors::Anchors;
use grow::Grower;
pub use recordings::{Omission, Recording};
use roots::Root;

#[derive(Debug, Default)]
pub struct Chains {
    /// Those with errors first, then those with warnings, and within each kind by name.
    pub chains: Vec<Chain>,
    /// How many more sounds have a chain.
    pub omitted: usize,
    /// The mod's own audio in `chains`.
    pub recordings: Vec<Recording>,
}

#[derive(Debug)]
pub struct Chain {
    /// The platforms on which it has this shape.
    pub platforms: BTreeSet<Platform>,
    pub players: Nodes,
    pub root: Node,
}

/// The nodes at one end of some links, as far as they are kept.
#[derive(Clone, Debug, Default)]
pub struct Nodes {
    pub kept: Vec<Node>,
    pub omitted: usize,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub name: Name,
    pub status: Status,
    /// The field that leads to it, or for a player the field or command that plays the root.
    pub field: Option<String>,
    /// For a permutation, the chance that it is drawn.
    pub chance: Option<f64>,
    /// Whether it is a group that an ambient plays again and again.
    pub loops: bool,
    /// What a SNDD that has no recording says of its audio.
    pub audio: Option<Audio>,
    /// The SNDDs of this name that have a [`Recording`].
    pub recordings: BTreeSet<ResourceId>,
    pub findings: BTreeSet<usize>,
    pub children: Nodes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Script,
    Referrer,
    Implicit(Implicit),
    Resource(Space),
    /// Neither its 4CC nor its suffix says what it is.
    UnknownOsbd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Found,
    InBase,
    /// An OSBD whose links cannot be followed.
    Undecoded,
    /// A player that never comes to play.
    Dormant(Dormant),
    Dangling(Dangling),
}

impl Node {
    fn new(kind: NodeKind, name: Name, status: Status) -> Self {
        Self {
            kind,
            name,
            status,
            field: None,
            chance: None,
            loops: false,
            audio: None,
            recordings: BTreeSet::new(),
            findings: BTreeSet::new(),
            children: Nodes::default(),
        }
    }

    /// The node and all below it, parents first.
    fn descendants(&self) -> Vec<&Self> {
        let below = self.children.kept.iter().flat_map(Self::descendants);
        [self].into_iter().chain(below).collect()
    }

    /// Whether the two differ at most in their audio and their findings.
    fn has_shape_of(&self, other: &Self) -> bool {
        let label = |node: &Self| (node.kind, node.status, node.chance, node.loops);
        label(self) == label(other)
            && self.name == other.name
            && self.field == other.field
            && self.children.has_shape_of(&other.children)
    }

    fn absorb(&mut self, twin: Self) {
        self.recordings.extend(twin.recordings);
        self.findings.extend(twin.findings);
        self.children.absorb(twin.children);
    }
}

impl Nodes {
    /// Keeps `most` of `all` in their order, and prefers those with findings.
    fn at_most(most: usize, mut all: Vec<Node>) -> Self {
        let omitted = all.len().saturating_sub(most);
        let with_findings = all.iter().filter(|node| !node.findings.is_empty()).count();
        let mut room_for_others = most.saturating_sub(with_findings);
        all.retain(|node| {
            if !node.findings.is_empty() {
                return true;
            }
            let has_room = room_for_others > 0;
            room_for_others -= usize::from(has_room);
            has_room
        });
        all.truncate(most);
        Self { kept: all, omitted }
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        self.omitted == other.omitted
            && self.kept.len() == other.kept.len()
            && self.kept.iter().zip(&other.kept).all(|(node, twin)| node.has_shape_of(twin))
    }

    fn absorb(&mut self, twins: Self) {
        for (node, twin) in self.kept.iter_mut().zip(twins.kept) {
            node.absorb(twin);
        }
    }
}

impl Chain {
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.players.kept.iter().chain(self.root.descendants())
    }

    /// What it takes of the page's budget. A long list of findings counts as some nodes.
    fn cost(&self) -> usize {
        self.nodes().map(|node| 1 + node.findings.len() / 10).sum()
    }

    /// Adds the chain to those of the same root in other builds, as a part of its twin if it has one.
    fn join(self, variants: &mut Vec<Self>) {
        let is_twin = |known: &&mut Self| {
            known.root.has_shape_of(&self.root) && known.players.has_shape_of(&self.players)
        };
        match variants.iter_mut().find(is_twin) {
            Some(twin) => {
                twin.platforms.extend(self.platforms);
                twin.players.absorb(self.players);
                twin.root.absorb(self.root);
            }
            None => variants.push(self),
        }
    }
}

/// One root in all the builds that have it.
#[derive(Default)]
struct Sightings<'g, 'a> {
    worst: Option<Severity>,
    /// Each with the position of its build.
    roots: Vec<(usize, Root<'g, 'a>)>,
}

impl Session {
    /// The chains of a mod's sounds, and of any other sound that one of `findings` is about.
    pub fn chains(&self, findings: &[Finding]) -> Chains {
        let games: Vec<_> = self.games().collect();
        let anchors: Vec<_> = games.iter().map(|game| Anchors::new(game, findings)).collect();
        let own_audio = own_audio::of(&self.inventory);
        let mut by_name: BTreeMap<Name, Sightings<'_, '_>> = BTreeMap::new();
        let mut growers = Vec::new();
        for (build, (game, anchors)) in games.iter().zip(&anchors).enumerate() {
            growers.push(Grower::new(game, anchors, &own_audio));
            for (root, worst) in roots::of(game, anchors) {
                let sightings = by_name.entry(root.name().clone()).or_default();
                sightings.worst = sightings.worst.max(worst);
                sightings.roots.push((build, root));
            }
        }
        let mut waiting = Vec::from_iter(by_name.into_values());
        waiting.sort_by_key(|sightings| Reverse(sightings.worst));

        let mut waiting = waiting.into_iter();
        let mut chains = Vec::new();
        let mut spent = 0;
        while spent < limits::PAGE_NODES
            && let Some(sightings) = waiting.next()
        {
            let mut variants = Vec::new();
            for (build, root) in sightings.roots {
                growers[build].chain(&root).join(&mut variants);
            }
            spent += variants.iter().map(Chain::cost).sum::<usize>();
            chains.extend(variants);
        }
        let recordings = recordings::of(&chains, &own_audio, &self.inventory.files, findings);
        Chains { chains, omitted: waiting.len(), recordings }
    }
}
