//! Gathers the trees and the audio that the page shows: those of a mod's sounds, and of any other
//! sound that a finding is about.

mod own_audio;
mod recordings;
mod roots;
mod tracing;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::tree::{Anchors, Breadth, TreeBuilder, TreeNode, keep_at_most};
use super::{Finding, Session};
use crate::formats::Name;
use crate::game::Game;
use crate::input::{Origin, Platform};
use crate::install::Build;
use crate::limits;
use crate::prose::first_few;
use crate::rules::Severity;
pub use recordings::{NoWaveform, Recording};
use roots::Root;

/// An alternate is named but not followed, so that a chain has a fixed depth.
const BREADTH: Breadth = Breadth { alternates: 0, permutations: limits::PAGE_PERMUTATIONS };
const PACKAGES_NAMED: usize = 2;

#[derive(Debug, Default)]
pub struct Chains {
    /// Those with errors come first, then those with warnings, and each kind is sorted by name.
    pub chains: Vec<Chain>,
    /// Says how many more sounds have a chain.
    pub omitted: usize,
    /// Holds the mod's own audio in `chains`.
    pub recordings: Vec<Recording>,
}

/// Represents one sound, from what plays it down to its audio.
#[derive(Debug)]
pub struct Chain {
    /// Holds the platforms on which it has this shape.
    pub platforms: BTreeSet<Platform>,
    /// Names the mod's part of its build, such as "the sources" or a package.
    pub build_name: String,
    pub root: TreeNode,
    pub omitted_players: usize,
}

impl Chain {
    /// Keeps one player for each field or command, however often that plays the sound.
    fn new(mut root: TreeNode, build: &Build<'_>) -> Self {
        let mut players = BTreeMap::new();
        for player in root.played_by.take().into_iter().flatten() {
            let key = (player.name.clone(), player.field.clone(), player.play.dormant);
            let findings = player.play.findings.0.clone();
            players.entry(key).or_insert(player).play.findings.0.extend(findings);
        }
        let mut players = Vec::from_iter(players.into_values());
        let omitted_players = keep_at_most(limits::PAGE_PLAYERS, &mut players, |player| {
            player.play.findings.worst().is_some()
        });
        root.played_by = Some(players);
        let platforms = build.recipe.platform.into_iter().collect();
        Self { platforms, build_name: name_of(build), root, omitted_players }
    }

    /// Returns what it takes of the page's budget. A long list of findings counts as some nodes.
    fn cost(&self) -> usize {
        let root = &self.root;
        root.players().len() + root.descendants().len() + root.all_findings().count() / 10
    }

    /// Adds the chain to those of its root in other builds, as a part of its twin if it has one.
    fn join(self, variants: &mut Vec<Self>) {
        let is_twin = |known: &&mut Self| {
            known.build_name == self.build_name
                && known.omitted_players == self.omitted_players
                && have_one_shape(&known.root, &self.root)
        };
        match variants.iter_mut().find(is_twin) {
            Some(twin) => {
                twin.platforms.extend(self.platforms);
                absorb(&mut twin.root, self.root);
            }
            None => variants.push(self),
        }
    }
}

/// Names a build so as to tell a mod's sources from its package, and a package from its zip.
fn name_of(build: &Build<'_>) -> String {
    let is_source = |&(_, origin): &(_, Origin)| {
        origin.is_in_mod() && build.holds(origin) && !origin.is_installed_from_package()
    };
    let with_sources = build.layers().find(|layer| layer.files.iter().any(is_source));
    let names = build.packages().filter(|package| !package.is_base).map(|package| {
        let form = if package.archive.is_some() { "zipped package" } else { "package" };
        format!("the {form} {}", package.name)
    });
    match with_sources.map(|layer| layer.archive.as_deref().and_then(Path::file_name)) {
        Some(Some(zip)) => format!("the sources in {}", zip.display()),
        Some(None) => "the sources".into(),
        None => first_few(PACKAGES_NAMED, Vec::from_iter(names).into_iter()),
    }
}

/// Tells whether two trees are drawn alike, but for their audio and their findings.
fn have_one_shape(one: &TreeNode, other: &TreeNode) -> bool {
    fn shape(node: &TreeNode) -> impl PartialEq {
        let players = node.players().iter();
        (
            (node.kind, &node.name, node.status, node.is_base),
            (&node.field, node.chance, node.loops, node.children.len(), node.omitted_children),
            (node.channel, node.permutation.as_ref().map(|values| values.played_pitch)),
            Vec::from_iter(players.map(|player| (&player.name, &player.field, player.is_base))),
        )
    }
    one.descendants().into_iter().map(shape).eq(other.descendants().into_iter().map(shape))
}

fn absorb(node: &mut TreeNode, twin: TreeNode) {
    node.audio.extend(twin.audio);
    node.findings.0.extend(twin.findings.0);
    for (player, twin) in
        node.played_by.iter_mut().flatten().zip(twin.played_by.into_iter().flatten())
    {
        player.play.findings.0.extend(twin.play.findings.0);
    }
    for (child, twin) in node.children.iter_mut().zip(twin.children) {
        absorb(child, twin);
    }
}

/// Represents one root in all the builds that have it.
#[derive(Default)]
struct RootInBuilds<'g, 'a> {
    worst: Option<Severity>,
    /// Each has the position of its build.
    roots: Vec<(usize, Root<'g, 'a>)>,
}

impl Session {
    /// Returns the chains of the mod's sounds, and of those that the findings are about.
    pub fn chains(&self, findings: &[Finding]) -> Chains {
        self.chains_from(findings, roots::of)
    }

    /// Returns the chains that hold the sound of this name, be it the mod's or the game's.
    pub fn chains_through(&self, name: &str, findings: &[Finding]) -> Chains {
        self.chains_from(findings, |game, _| {
            let tops = game.tops(game.named(name)).into_iter();
            tops.map(|top| (Root::Found(top), None)).collect()
        })
    }

    fn chains_from(
        &self,
        findings: &[Finding],
        roots_of: impl for<'g, 'a> Fn(
            &'g Game<'a>,
            &Anchors<'g>,
        ) -> Vec<(Root<'g, 'a>, Option<Severity>)>,
    ) -> Chains {
        let games: Vec<_> = self.games().collect();
        let anchors: Vec<_> = games.iter().map(|game| Anchors::new(game, findings)).collect();
        let mut by_name: BTreeMap<Name, RootInBuilds<'_, '_>> = BTreeMap::new();
        let mut builders = Vec::new();
        for (build, (game, anchors)) in games.iter().zip(&anchors).enumerate() {
            builders.push(TreeBuilder::new(game, anchors, BREADTH, Box::new(|_| None)));
            for (root, worst) in roots_of(game, anchors) {
                let in_builds = by_name.entry(root.name().clone()).or_default();
                in_builds.worst = in_builds.worst.max(worst);
                in_builds.roots.push((build, root));
            }
        }
        let mut waiting = Vec::from_iter(by_name.into_values());
        waiting.sort_by_key(|in_builds| Reverse(in_builds.worst));

        let mut waiting = waiting.into_iter();
        let mut chains = Vec::new();
        let mut spent = 0;
        while spent < limits::TREE_NODES
            && let Some(in_builds) = waiting.next()
        {
            let mut variants = Vec::new();
            for (build, root) in in_builds.roots {
                let tree = match root {
                    Root::Found(node) => builders[build].root(node),
                    Root::Unfound(sites) => builders[build].unfound(sites[0], &sites),
                };
                Chain::new(tree, &games[build].build).join(&mut variants);
            }
            spent += variants.iter().map(Chain::cost).sum::<usize>();
            chains.extend(variants);
        }
        let own_audio = own_audio::of(&self.inventory);
        let recordings = recordings::of(&chains, &own_audio, &self.inventory.files, findings);
        Chains { chains, omitted: waiting.len(), recordings }
    }
}
