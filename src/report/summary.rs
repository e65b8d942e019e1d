//! What was checked, what was not, and the verdict.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;

use super::fixes::FixCounts;
use super::text::{GOOD, NOTE, count, paragraph, style_of};
use super::{figures, notes, wrap};
use crate::formats::osbd::Kind;
use crate::game::Levels;
use crate::input::{Batches, FileId, Hearing, Layer, LayerKind, Named, Origin};
use crate::lint::{Outcome as Verdict, Overwrite, Session, baseline};
use crate::outcome::Outcome;
use crate::rules::Severity;

/// How many stale baseline entries get a line.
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
    /// Whether the exit code is 0.
    passed: bool,
    /// The sounds whose audio was decoded, or found not to decode.
    decoded_sounds: usize,
    referrers: usize,
    pub(super) scripts: usize,
    files: usize,
    pub(super) platforms: Vec<String>,
    levels: Vec<u8>,
    unchecked_links: usize,
    /// The files that could not be read whole.
    unread_files: usize,
    overwrites: Vec<Overwrite>,
    ignored: usize,
    baselined: usize,
    stale_baseline: Vec<baseline::Entry>,
    #[serde(flatten)]
    pub(super) fixes: FixCounts,
    notes: Vec<String>,
    #[serde(skip)]
    pub(super) deny_warnings: bool,
    /// The paths that were linted.
    #[serde(skip)]
    pub(super) paths: Vec<String>,
}

/// The part of the input that the user asked about.
#[derive(Clone, Copy)]
struct Linted<'a> {
    session: &'a Session,
}

impl<'a> Linted<'a> {
    fn holds(self, file: FileId, origin: Origin) -> bool {
        let platform = self.session.options.scope.platform;
        self.session.inventory.files.is_linted(file.whole())
            && (platform.is_none() || origin.is_for(platform))
    }

    fn all<T: Named + 'a>(self, list: fn(&Layer) -> &Batches<T>) -> impl Iterator<Item = &'a T> {
        let all = self.session.inventory.own_layers().flat_map(list);
        all.filter(move |resource| self.holds(resource.id().file, resource.origin()))
    }

    fn osbds(self, kind: Kind) -> usize {
        self.all(|layer| &layer.osbds).filter(|osbd| osbd.kind() == Some(kind)).count()
    }

    /// One for each file.
    fn origins(self) -> Vec<Origin> {
        let files = self.session.inventory.own_layers().flat_map(|layer| &layer.files);
        files
            .filter(|&&(file, origin)| self.holds(file, origin))
            .map(|&(_, origin)| origin)
            .collect()
    }

    /// Level files say which edition they are for. A mod is checked for platforms.
    fn platforms(self, verdict: &Verdict) -> Vec<String> {
        let is_level_file =
            |origin: &Origin| matches!(origin.kind, LayerKind::Game | LayerKind::LevelFiles);
        if !verdict.platforms.is_empty() && !self.origins().iter().all(is_level_file) {
            return verdict.platforms.iter().map(ToString::to_string).collect();
        }
        let level_files = self.session.inventory.own_layers().flat_map(|layer| &layer.level_files);
        let linted = level_files.filter(|level| self.holds(level.file, level.origin));
        Vec::from_iter(linted.map(|level| level.edition.to_string()).collect::<BTreeSet<_>>())
    }
}

impl Outcome {
    pub(crate) fn summary(&self) -> Summary {
        let Self { session, verdict, .. } = self;
        let linted = Linted { session };
        let origins = linted.origins();
        let mut summary = Summary {
            ambients: linted.osbds(Kind::Ambient),
            groups: linted.osbds(Kind::Group),
            impulses: linted.osbds(Kind::Impulse),
            sounds: linted.all(|layer| &layer.sounds).count(),
            errors: verdict.count(Severity::Error),
            warnings: verdict.count(Severity::Warning),
            passed: verdict.passed(),
            decoded_sounds: linted
                .all(|layer| &layer.sounds)
                .filter(|sound| {
                    matches!(sound.hearing, Hearing::Measured(_) | Hearing::Undecodable)
                })
                .count(),
            referrers: linted.all(|layer| &layer.referrers).count(),
            scripts: linted.all(|layer| &layer.scripts).count(),
            files: origins.len(),
            platforms: linted.platforms(verdict),
            levels: origins.iter().map(|origin| origin.level).collect::<Levels>().iter().collect(),
            unchecked_links: verdict.unchecked_links,
            unread_files: verdict.unread_files(),
            overwrites: verdict.overwrites.clone(),
            ignored: verdict.ignored.findings,
            baselined: verdict.baselined.unwrap_or(0),
            stale_baseline: verdict.stale_baseline.clone(),
            fixes: FixCounts::of(self),
            notes: Vec::new(),
            deny_warnings: verdict.deny_warnings,
            paths: session.options.paths.iter().map(|path| session.shown(path)).collect(),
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
            Vec::from_iter((!self.platforms.is_empty()).then(|| self.platforms.join(" and ")));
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

    /// Whether the run fails with no finding to blame.
    pub(super) fn fails_without_findings(&self) -> bool {
        !self.passed && self.errors + self.warnings == 0
    }

    pub(super) fn verdict(&self) -> String {
        let found = format!("{}, {}", count(self.errors, "error"), count(self.warnings, "warning"));
        match (self.passed, self.errors) {
            (true, _) => format!("Passed: {found}."),
            (false, 0) if self.warnings == 0 => {
                let unread = count(self.unread_files, "file");
                format!(
                    "Failed: {found}, but {unread} could not be read whole, and warnings are denied."
                )
            }
            (false, 0) => format!("Failed: {found}, and warnings are denied."),
            (false, _) => format!("Failed: {found}."),
        }
    }

    /// The severity whose colour the verdict has. A run that passed without warnings has none.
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
