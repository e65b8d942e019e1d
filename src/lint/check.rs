//! From an inventory to its diagnostics.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::baseline::{self, Baseline};
use super::builds::{Builds, Scope};
use super::policy::{Ignore, Policy};
use super::{Diagnostic, base};

use crate::game::{Dangling, Game};
use crate::input::{Files, Inventory, Layer, Platform};
use crate::rules::{self, Finding, Rule, Severity};

#[derive(Debug, Default)]
pub struct Outcome {
    /// By file, then by position.
    pub diagnostics: Vec<Diagnostic>,
    pub platforms: Vec<Platform>,
    /// Links that a file which could not be read might have satisfied.
    pub unchecked_links: usize,
    /// Findings in the mod's files that the base has too.
    pub inherited: usize,
    /// OSBDs that another replaces, whose links and values were not judged.
    pub replaced: usize,
    /// The rules that are on but could not run, each with the reason.
    pub skipped_rules: BTreeSet<(&'static str, &'static str)>,
    pub ignored: usize,
    pub unused_ignores: Vec<Ignore>,
    /// `None` without a baseline.
    pub baselined: Option<usize>,
    pub stale_baseline: Vec<baseline::Entry>,
}

pub fn check(inventory: &Inventory, scope: Scope, policy: &Policy) -> Outcome {
    let (builds, files) = (Builds::new(inventory, scope), &inventory.files);
    let mut outcome =
        Outcome { platforms: builds.reported_platforms().collect(), ..Outcome::default() };
    let mut found = Vec::new();
    for build in builds.all() {
        let game = builds.game(build);
        let mut diagnostics = run_rules(&game, policy);
        let mut inherited = 0;
        if let Some(base) = builds.base(build) {
            inherited = base::drop_known(&mut diagnostics, &run_rules(&base, policy), files);
            base::move_into_mod(&mut diagnostics, &game, &base, files);
        }
        if builds.is_reported(build.platform) {
            outcome.inherited = outcome.inherited.max(inherited);
            outcome.note_unchecked(&game, policy);
        }
        found.extend(
            diagnostics.into_iter().map(|it| Diagnostic { platform: build.platform, ..it }),
        );
    }
    outcome.diagnostics = merge_builds(found, &builds, files);
    (outcome.ignored, outcome.unused_ignores) =
        policy.apply_ignores(&mut outcome.diagnostics, files);
    outcome
}

impl Outcome {
    pub fn apply_baseline(&mut self, baseline: Baseline, files: &Files, policy: &Policy) {
        let before = self.diagnostics.len();
        self.stale_baseline = baseline.apply(&mut self.diagnostics, files, policy);
        self.stale_baseline
            .retain(|it| it.key.platform.is_none_or(|it| self.platforms.contains(&it)));
        self.baselined = Some(before - self.diagnostics.len());
    }

    fn note_unchecked(&mut self, game: &Game<'_>, policy: &Policy) {
        let is_own = |layer: Layer| layer != Layer::Base;
        if !game.gaps.is_empty() {
            let links = game
                .dangling_links()
                .iter()
                .map(|(link, state)| (link.owner.origin.layer, Some(*state)));
            let plays = game.plays.all.iter().map(|it| (it.layer, game.judge_playing(it)));
            let unchecked = links
                .chain(plays)
                .filter(|&(layer, state)| is_own(layer) && state == Some(Dangling::Unchecked));
            self.unchecked_links = self.unchecked_links.max(unchecked.count());
        }
        let own: usize =
            game.units.iter().filter(|it| is_own(it.origin.layer)).map(|it| it.osbds.len()).sum();
        let live = game.osbds.live.iter().filter(|it| is_own(it.origin.layer)).count();
        self.replaced = self.replaced.max(own - live);

        let mut skip = |rule, reason: Option<&'static str>| {
            self.skipped_rules.extend(reason.map(|reason| (rule, reason)))
        };
        if policy.is_on("unused-sound") {
            skip("unused-sound", game.hides_uses());
        }
        if policy.is_on("sound-not-in-level") && game.plays.all.iter().any(|it| it.play.level_bound)
        {
            skip(
                "sound-not-in-level",
                (!game.is_closed).then_some("it needs `--base` or `--standalone`"),
            );
        }
    }
}

pub fn run_rules(game: &Game<'_>, policy: &Policy) -> Vec<Diagnostic> {
    let enabled: Vec<(&'static Rule, Severity)> =
        rules::all().filter_map(|rule| Some((rule, policy.level(rule)?))).collect();
    let diagnostics = enabled.into_par_iter().with_max_len(1).flat_map_iter(|(rule, level)| {
        (rule.check)(game).into_iter().map(move |finding| Diagnostic {
            rule,
            severity: if finding.at_most_warning { Severity::Warning } else { level },
            platform: None,
            finding,
            base_place: None,
        })
    });
    diagnostics.collect()
}

/// Sorts, and makes one diagnostic of those that several builds share.
fn merge_builds(mut found: Vec<Diagnostic>, builds: &Builds<'_>, files: &Files) -> Vec<Diagnostic> {
    fn identity(it: &Diagnostic) -> impl Ord + use<'_> {
        let Finding { place, resource, script, field, target, .. } = &it.finding;
        (it.base_place.ok_or(*place), it.rule.name, resource, script, field, target)
    }
    let checked_for = |it: &Diagnostic| builds.platforms_of(files[it.finding.place.file].layer);
    found.retain(|it| it.platform.is_none_or(|platform| checked_for(it).contains(&platform)));
    // Of equal ones the first is kept: the reported build's, and the more severe.
    let rank = |it: &Diagnostic| {
        (!builds.is_reported(it.platform), std::cmp::Reverse(it.severity), it.platform)
    };
    found.sort_by(|a, b| identity(a).cmp(&identity(b)).then_with(|| rank(a).cmp(&rank(b))));
    found.dedup_by(|next, kept| {
        let is_same = identity(next) == identity(kept);
        if is_same && next.platform != kept.platform {
            kept.platform = None;
        }
        is_same
    });
    found.retain(|it| builds.is_reported(it.platform));
    found.sort_by_key(|it| (it.finding.place, it.rule.name));
    for diagnostic in &mut found {
        diagnostic.platform = diagnostic.platform.filter(|_| checked_for(diagnostic).len() > 1);
    }
    found
}
