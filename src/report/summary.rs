//! What was checked, what was not, and the verdict.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::Serialize;

use super::text::{BAD, DOUBTFUL, GOOD, NOTE, count, paragraph};
use crate::formats::osbd::Kind;
use crate::game::Levels;
use crate::input::{Inventory, Layer, Note, Unit, with_slashes};
use crate::lint::policy::Policy;
use crate::lint::{Outcome, baseline};
use crate::rules::Severity;

/// A game with this many errors is told of baselines.
const MANY_ERRORS: usize = 10;
/// How many stale baseline entries get a line.
const STALE_LISTED: usize = 20;

/// The field names are the keys of `summary` in JSON.
#[derive(Debug, Serialize)]
pub struct Summary {
    ambients: usize,
    groups: usize,
    impulses: usize,
    sounds: usize,
    errors: usize,
    warnings: usize,
    /// Whether the exit code is 0.
    pub passed: bool,
    referrers: usize,
    scripts: usize,
    files: usize,
    platforms: Vec<String>,
    levels: Vec<u8>,
    unchecked_links: usize,
    ignored: usize,
    baselined: usize,
    stale_baseline: Vec<baseline::Entry>,
    notes: Vec<String>,
    #[serde(skip)]
    pub(super) deny_warnings: bool,
}

impl Summary {
    pub fn new(inventory: &Inventory, outcome: &Outcome, policy: &Policy) -> Self {
        let is_checked =
            |unit: &&Unit| unit.origin.only_on.is_none_or(|it| outcome.platforms.contains(&it));
        let units: Vec<&Unit> = inventory.own_units().filter(is_checked).collect();
        let mut kinds = [0; 3];
        units
            .iter()
            .flat_map(|unit| &unit.osbds)
            .filter_map(|it| it.kind())
            .for_each(|kind| kinds[kind as usize] += 1);
        let findings =
            |severity| outcome.diagnostics.iter().filter(|it| it.severity == severity).count();
        let (errors, warnings) = (findings(Severity::Error), findings(Severity::Warning));
        let editions: BTreeSet<_> = units
            .iter()
            .filter_map(|unit| Some(unit.level_file.as_ref()?.edition.to_string()))
            .collect();
        let is_game = |unit: &&Unit| matches!(unit.origin.layer, Layer::Game(_));

        let mut summary = Self {
            ambients: kinds[Kind::Ambient as usize],
            groups: kinds[Kind::Group as usize],
            impulses: kinds[Kind::Impulse as usize],
            sounds: units.iter().map(|unit| unit.sounds.len()).sum(),
            errors,
            warnings,
            passed: errors == 0 && !(policy.deny_warnings && warnings > 0),
            referrers: units.iter().map(|unit| unit.referrers.len()).sum(),
            scripts: units.iter().filter(|unit| unit.script.is_some()).count(),
            files: units.len(),
            platforms: match outcome.platforms.is_empty()
                || units.iter().all(|unit| unit.level_file.is_some())
            {
                true => editions.into_iter().collect(),
                false => outcome.platforms.iter().map(ToString::to_string).collect(),
            },
            levels: units.iter().map(|unit| unit.origin.level).collect::<Levels>().iter().collect(),
            unchecked_links: outcome.unchecked_links,
            ignored: outcome.ignored,
            baselined: outcome.baselined.unwrap_or(0),
            stale_baseline: outcome.stale_baseline.clone(),
            notes: notes(inventory, outcome, policy),
            deny_warnings: policy.deny_warnings,
        };
        if units.iter().any(is_game) {
            if summary.scripts == 0 {
                summary.note("Not checked: scripts, as none were found under `IGMD`.");
            }
            if errors >= MANY_ERRORS && outcome.baselined.is_none() {
                summary.note("The stock game has faults of its own. To see only yours, run `--write-baseline FILE` on an unmodded game, then `--baseline FILE` on this one.");
            }
        }
        summary
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    pub(super) fn checked(&self) -> String {
        let mut counts = vec![
            count(self.ambients, "ambient"),
            count(self.groups, "group"),
            count(self.impulses, "impulse"),
            count(self.sounds, "SNDD"),
        ];
        counts.extend((self.referrers > 0).then(|| count(self.referrers, "other resource")));
        counts.extend((self.scripts > 0).then(|| count(self.scripts, "script")));
        let mut scope =
            Vec::from_iter((!self.platforms.is_empty()).then(|| self.platforms.join(" and ")));
        scope.push(self.levels.iter().copied().collect::<Levels>().to_string());
        format!(
            "Checked {} ({}): {}. Audio was not decoded.",
            count(self.files, "file"),
            scope.join("; "),
            counts.join(", ")
        )
    }

    pub(super) fn stale_notes(&self) -> impl Iterator<Item = String> {
        let listed = self.stale_baseline.iter().take(STALE_LISTED);
        let listed = listed.map(|entry| format!("This baseline entry is stale: {}.", entry.key));
        let total = self.stale_baseline.len();
        listed.chain((total > 0).then(|| {
            format!("To drop what is stale ({total} in all), run again with `--write-baseline`.")
        }))
    }

    pub(super) fn all_notes(&self) -> impl Iterator<Item = String> {
        self.notes.iter().cloned().chain(self.stale_notes())
    }

    pub(super) fn verdict(&self) -> String {
        let found = format!("{}, {}", count(self.errors, "error"), count(self.warnings, "warning"));
        match (self.passed, self.errors) {
            (true, _) => format!("Passed: {found}."),
            (false, 0) => format!("Failed: {found}, and warnings are denied."),
            (false, _) => format!("Failed: {found}."),
        }
    }

    pub(super) fn write(&self, width: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
        paragraph(out, anstyle::Style::new(), "", &self.checked(), width)?;
        for note in self.all_notes() {
            paragraph(out, NOTE, "  note: ", &note, width)?;
        }
        let style = match (self.passed, self.warnings) {
            (false, _) => BAD,
            (true, 0) => GOOD,
            (true, _) => DOUBTFUL,
        };
        super::wrap::write(out, "", "", &format!("{style}{}{style:#}", self.verdict()), width)
    }
}

fn notes(inventory: &Inventory, outcome: &Outcome, policy: &Policy) -> Vec<String> {
    let mut by_text: BTreeMap<_, Vec<&Note>> = BTreeMap::new();
    inventory.notes.iter().for_each(|note| by_text.entry(note.text).or_default().push(note));
    let of_files = by_text.iter().map(|(text, notes)| {
        let more =
            if notes.len() > 1 { format!(" and {} more", notes.len() - 1) } else { String::new() };
        format!("{text}: {}{more}.", with_slashes(&notes[0].path))
    });
    let counted = [
        (
            outcome.unchecked_links,
            "Not checked",
            "link",
            "that a file which could not be read might satisfy",
        ),
        (outcome.replaced, "Not checked for links and values", "OSBD", "that a later one replaces"),
        (outcome.inherited, "Not shown", "fault", "that the base has too"),
        (outcome.ignored, "Not shown", "finding", "that the config ignores"),
        (outcome.baselined.unwrap_or(0), "Not shown", "finding", "that the baseline lists"),
    ];
    let counted = counted
        .into_iter()
        .filter(|it| it.0 > 0)
        .map(|(number, lead, noun, rest)| format!("{lead}: {} {rest}.", count(number, noun)));
    let skipped = outcome
        .skipped_rules
        .iter()
        .map(|(rule, reason)| format!("Not checked: `{rule}`, as {reason}."));
    let allowed: Vec<_> = policy.allowed_rules().map(|rule| format!("`{}`", rule.name)).collect();
    let allowed = (!allowed.is_empty()).then(|| format!("Switched off: {}.", allowed.join(", ")));
    let unused = outcome.unused_ignores.iter().map(|it| {
        format!("The config's ignore of `{}` on `{}` matches nothing.", it.rule, it.resource)
    });
    of_files.chain(counted).chain(skipped).chain(allowed).chain(unused).collect()
}
