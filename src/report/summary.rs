//! Says what was checked, what was not, and the verdict.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;

use super::built::Built;
use super::fixes::FixCounts;
use super::text::{GOOD, NOTE, paragraph, style_of};
use super::{figures, notes, wrap};
use crate::formats::osbd::Kind;
use crate::game::Levels;
use crate::input::{Batches, FileId, Hearing, Layer, LayerKind, Named, Origin, Sound};
use crate::lint::{Overwrite, Session, Verdict, baseline};
use crate::outcome::Outcome;
use crate::prose::{all_of, count};
use crate::rules::Severity;

const STALE_LISTED: usize = 20;

/// The field names are the keys of `summary` in JSON.
#[derive(Debug, Serialize)]
pub struct Summary {
    ambients: usize,
    groups: usize,
    impulses: usize,
    sounds: usize,
    pub(super) errors: usize,
    warnings: usize,
    passed: bool,
    /// Counts the sounds whose audio was decoded, or found not to decode.
    decoded_sounds: usize,
    referrers: usize,
    pub(super) scripts: usize,
    files: usize,
    pub(super) platforms: Vec<String>,
    levels: Vec<u8>,
    unchecked_links: usize,
    unread_files: usize,
    overwrites: Vec<Overwrite>,
    ignored: usize,
    baselined: usize,
    stale_baseline: Vec<baseline::Entry>,
    #[serde(flatten)]
    pub(super) fixes: FixCounts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) build: Option<Built>,
    notes: Vec<String>,
    #[serde(skip)]
    pub(super) deny_warnings: bool,
    #[serde(skip)]
    skipped_a_game: bool,
    #[serde(skip)]
    pub(super) paths: Vec<String>,
}

impl Session {
    /// Tells whether the user asked about a file of this origin.
    fn is_asked_about(&self, file: FileId, origin: Origin) -> bool {
        let platform = self.options.scope.platform;
        self.inventory.files.is_linted(file.whole())
            && (platform.is_none() || origin.is_for(platform))
    }

    fn linted<'a, T: Named + 'a>(
        &'a self,
        list: fn(&Layer) -> &Batches<T>,
    ) -> impl Iterator<Item = &'a T> {
        let all = self.inventory.own_layers().flat_map(list);
        all.filter(|resource| self.is_asked_about(resource.id().file, resource.origin()))
    }

    /// Names the editions that level files state, or the platforms that a mod was checked for.
    fn platform_names(&self, origins: &[Origin], verdict: &Verdict) -> Vec<String> {
        let is_level_file =
            |origin: &Origin| matches!(origin.kind, LayerKind::Game | LayerKind::LevelFiles);
        if !verdict.platforms.is_empty() && !origins.iter().all(is_level_file) {
            return verdict.platforms.iter().map(ToString::to_string).collect();
        }
        let level_files = self.inventory.own_layers().flat_map(|layer| &layer.level_files);
        let linted = level_files.filter(|level| self.is_asked_about(level.file, level.origin));
        Vec::from_iter(linted.map(|level| level.edition.to_string()).collect::<BTreeSet<_>>())
    }
}

impl Outcome {
    pub(crate) fn summary(&self) -> Summary {
        let Self { session, verdict, .. } = self;
        let files = session.inventory.own_layers().flat_map(|layer| &layer.files);
        let linted = files.filter(|&&(file, origin)| session.is_asked_about(file, origin));
        let origins: Vec<Origin> = linted.map(|&(_, origin)| origin).collect();
        let osbds = |kind| {
            session.linted(|layer| &layer.osbds).filter(|osbd| osbd.kind() == Some(kind)).count()
        };
        let sounds = || session.linted(|layer| &layer.sounds);
        let is_decoded =
            |sound: &&Sound| matches!(sound.hearing, Hearing::Measured(_) | Hearing::Undecodable);
        let mut summary = Summary {
            ambients: osbds(Kind::Ambient),
            groups: osbds(Kind::Group),
            impulses: osbds(Kind::Impulse),
            sounds: sounds().count(),
            errors: verdict.count(Severity::Error),
            warnings: verdict.count(Severity::Warning),
            passed: verdict.passed(),
            decoded_sounds: sounds().filter(is_decoded).count(),
            referrers: session.linted(|layer| &layer.referrers).count(),
            scripts: session.linted(|layer| &layer.scripts).count(),
            files: origins.len(),
            platforms: session.platform_names(&origins, verdict),
            levels: origins.iter().map(|origin| origin.level).collect::<Levels>().iter().collect(),
            unchecked_links: verdict.unchecked_links,
            unread_files: verdict.unread_files(),
            overwrites: verdict.overwrites.clone(),
            ignored: verdict.ignored.findings,
            baselined: verdict.baselined.unwrap_or(0),
            stale_baseline: verdict.stale_baseline.clone(),
            fixes: FixCounts::of(self),
            build: Built::of(self),
            notes: Vec::new(),
            deny_warnings: verdict.deny_warnings,
            skipped_a_game: verdict.skipped_a_game(),
            paths: session.options.paths.iter().map(|path| session.inventory.shown(path)).collect(),
        };
        let has_game = origins.iter().any(|origin| origin.kind == LayerKind::Game);
        summary.notes = notes::of(self, &summary, has_game);
        summary
    }
}

impl Summary {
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
            Vec::from_iter((!self.platforms.is_empty()).then(|| all_of(&self.platforms)));
        scope.push(figures::levels(&self.levels));
        let audio = match self.decoded_sounds {
            0 => "Audio was not decoded".into(),
            decoded => format!("Decoded the audio of {}", count(decoded, "SNDD")),
        };
        format!(
            "Checked {} ({}): {}. {audio}.",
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

    /// Tells whether the run fails though none of its findings would make it fail.
    pub(super) fn fails_without_findings(&self) -> bool {
        !self.passed && self.errors == 0 && !(self.deny_warnings && self.warnings > 0)
    }

    pub(super) fn verdict(&self) -> String {
        let found = format!("{}, {}", count(self.errors, "error"), count(self.warnings, "warning"));
        let verdict = match (self.passed, self.errors) {
            (true, _) => format!("Passed: {found}."),
            (false, 0) if self.skipped_a_game => {
                format!("Failed: {found}, and a whole game was not checked.")
            }
            (false, 0) if self.warnings == 0 => {
                let unread = count(self.unread_files, "file");
                format!(
                    "Failed: {found}, but {unread} could not be read whole, and warnings are denied."
                )
            }
            (false, 0) => format!("Failed: {found}, and warnings are denied."),
            (false, _) => format!("Failed: {found}."),
        };
        match &self.build {
            Some(built) => format!("{verdict} {}", built.result()),
            None => verdict,
        }
    }

    /// Returns the severity whose colour the verdict has. A run that passed without warnings has
    /// none.
    pub(super) fn tone(&self) -> Option<Severity> {
        match (self.passed, self.warnings) {
            (false, _) => Some(Severity::Error),
            (true, 0) => None,
            (true, _) => Some(Severity::Warning),
        }
    }

    pub fn write(&self, width: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
        paragraph(out, anstyle::Style::new(), "", &self.checked(), width)?;
        for note in self.all_notes() {
            paragraph(out, NOTE, "  note: ", &note, width)?;
        }
        let style = self.tone().map_or(GOOD, style_of);
        wrap::write(out, "", "", &format!("{style}{}{style:#}", self.verdict()), width)
    }
}
