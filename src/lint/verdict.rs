//! Says what a run found, what it did not check, and whether it passed.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::Finding;
use super::baseline::{self, Baseline};
use super::policy::{IgnoreTally, Policy};
use crate::formats::Name;
use crate::game::Game;
use crate::input::{
    FileId, FileKind, Files, Hides, Ignored, Inventory, LayerId, LayerKind, Place, Platform,
    Reason, ResourceId, Unchecked,
};
use crate::install::{Loss, LossCause};
use crate::rules::{self, Severity, Skipped};

#[derive(Debug, Default)]
pub struct Verdict {
    /// They are sorted by file, then by position.
    pub findings: Vec<Finding>,
    pub platforms: BTreeSet<Platform>,
    /// Says what was not checked, as far as it bears on the paths that were linted.
    pub unchecked: Vec<Unchecked>,
    /// Counts the links that a file which could not be read might have satisfied.
    pub unchecked_links: usize,
    /// Holds the rules that are on but could not run.
    pub skipped_rules: BTreeSet<Skipped>,
    /// Counts the findings in the mod's files that the base has too.
    pub inherited: usize,
    /// Counts the mod's or game's own resources and scripts that lost to another, and were not
    /// judged.
    pub replaced: usize,
    pub overwrites: Vec<Overwrite>,
    /// Counts the plays of ambients that Catwalk has yet to make.
    pub unbuilt_plays: usize,
    /// Says whether a mod was judged with no game under it, and was not said to need none.
    pub lacks_base: bool,
    pub ignored: IgnoreTally,
    /// It is `None` without a baseline.
    pub baselined: Option<usize>,
    pub stale_baseline: Vec<baseline::Entry>,
    pub deny_warnings: bool,
    /// Says whether only some files of the mod were asked about.
    pub is_partial: bool,
}

/// Holds the resources and scripts of one package that another takes the place of.
#[derive(Clone, Debug, Serialize)]
pub struct Overwrite {
    pub winner: String,
    pub loser: String,
    pub resources: BTreeSet<Name>,
}

/// Gathers the parts of a verdict that come from the builds themselves.
#[derive(Default)]
pub(super) struct Tally {
    verdict: Verdict,
    replaced: HashSet<ResourceId>,
    overwrites: BTreeMap<(LayerId, LayerId), Overwrite>,
}

impl Tally {
    pub fn add(&mut self, game: &Game<'_>, inherited: usize, policy: &Policy) {
        let build = &game.build;
        let verdict = &mut self.verdict;
        verdict.unchecked_links = verdict.unchecked_links.max(game.unchecked_link_count());
        verdict.inherited = verdict.inherited.max(inherited);
        let enabled = rules::all().filter(|rule| policy.severity(rule).is_some());
        verdict.skipped_rules.extend(enabled.flat_map(|rule| rule.skipped(game)));
        verdict.platforms.extend(build.recipe.platform);
        verdict.lacks_base |= !build.recipe.is_closed;
        verdict.unbuilt_plays = verdict.unbuilt_plays.max(game.unbuilt_play_count());
        for loss in &build.losses {
            if loss.cause != LossCause::Undecided && loss.loser.bears_on_sound() {
                self.add_loss(loss, build.inventory);
            }
        }
    }

    fn add_loss(&mut self, loss: &Loss<'_>, inventory: &Inventory) {
        let loser = loss.loser.origin();
        let winner = loss.winner.origin();
        if !loser.is_base && inventory.files.is_linted(loss.loser.id().file.whole()) {
            self.replaced.insert(loss.loser.id());
        }
        let are_packages = loser.kind == LayerKind::Package && winner.kind == LayerKind::Package;
        let involves_mod = !loser.is_base || !winner.is_base;
        if are_packages && involves_mod && loser.layer != winner.layer {
            let empty = || Overwrite {
                winner: inventory[winner.layer].name.clone(),
                loser: inventory[loser.layer].name.clone(),
                resources: BTreeSet::new(),
            };
            let overwrite =
                self.overwrites.entry((winner.layer, loser.layer)).or_insert_with(empty);
            overwrite.resources.insert(loss.loser.name().clone());
        }
    }

    pub fn into_verdict(self) -> Verdict {
        let overwrites = self.overwrites.into_values().collect();
        Verdict { replaced: self.replaced.len(), overwrites, ..self.verdict }
    }
}

impl Verdict {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    pub fn unread_files(&self) -> usize {
        let unread = self.unchecked.iter().filter(|unchecked| {
            unchecked.hides != Hides::Nothing && unchecked.reason != Reason::Patch
        });
        unread.map(|unchecked| unchecked.place.file).collect::<HashSet<_>>().len()
    }

    pub fn skipped_a_game(&self) -> bool {
        self.unchecked
            .iter()
            .any(|unchecked| unchecked.reason == Reason::Ignored(Ignored::GameInsideMod))
    }

    /// Tells whether the run is green. Where warnings are denied, so is a file that could not be
    /// read, whatever hides its finding.
    pub fn passed(&self) -> bool {
        if self.skipped_a_game() {
            false
        } else if self.deny_warnings {
            self.findings.is_empty() && self.unread_files() == 0
        } else {
            self.count(Severity::Error) == 0
        }
    }

    /// Returns the places of the faults that keep links from being checked. Their findings stand
    /// for those links, and so are shown in spite of a baseline, or of lying outside the linted
    /// files.
    fn muting_places(&self) -> HashSet<Place> {
        let muting = self.unchecked.iter().filter(|unchecked| unchecked.hides >= Hides::Level);
        muting.filter(|_| self.unchecked_links > 0).map(|unchecked| unchecked.place).collect()
    }

    /// Gives each finding in a `.oni` the XML file of the same name, if the mod has exactly one.
    pub(super) fn find_sources(&mut self, inventory: &Inventory) {
        let files = &inventory.files;
        let sources = LazyCell::new(|| {
            let all = inventory.own_layers().flat_map(|layer| {
                let referrers =
                    layer.referrers.iter().map(|referrer| (&referrer.name, referrer.id.file));
                layer.osbds.iter().map(|osbd| (&osbd.name, osbd.id.file)).chain(referrers)
            });
            let mut by_name: HashMap<&Name, Option<FileId>> = HashMap::default();
            for (name, file) in all.filter(|&(_, file)| files[file].kind() == Some(FileKind::Xml)) {
                by_name.entry(name).and_modify(|only| *only = None).or_insert(Some(file));
            }
            by_name
        });
        for finding in &mut self.findings {
            finding.source = finding.packed_from_xml(files).and_then(|name| *sources.get(name)?);
        }
    }

    pub(super) fn keep_linted(&mut self, files: &Files) {
        let muting = self.muting_places();
        self.findings
            .retain(|finding| files.is_linted(finding.place) || muting.contains(&finding.place));
        self.unchecked.retain(|unchecked| {
            files.is_linted(unchecked.place) || muting.contains(&unchecked.place)
        });
    }

    /// Removes the findings that a baseline lists, and returns the entries that matched nothing.
    pub(super) fn remove_known(&mut self, baseline: Baseline) -> Vec<baseline::Entry> {
        let muting = self.muting_places();
        let mut allowance = baseline.into_allowance();
        let before = self.findings.len();
        self.findings.retain(|finding| !allowance.take(finding) || muting.contains(&finding.place));
        self.baselined = Some(before - self.findings.len());
        allowance.into_entries()
    }
}
