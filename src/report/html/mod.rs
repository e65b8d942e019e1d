//! Writes one page to look at and listen to, which needs no other file and makes no request.
//!
//! The modules here make the plain values that `templates/` prints. askama escapes each of them;
//! only the style sheet and the scripts, which are ours, are marked `safe`.

mod causes;
mod chains;
mod landings;
mod markings;
mod options;
mod panels;
mod prose;
mod shapes;
mod sound;

use std::collections::BTreeSet;
use std::io::{self, Write};

use askama::Template;

use super::Report;
use super::text::printable;
use crate::input::mark::PageWriter;
use crate::limits;
use crate::lint::chains::{NoWaveform, Recording};
use crate::prose::{count, first_few};
use causes::Causes;
use chains::Picture;
use landings::Landings;
use panels::RecordingPanel;
use prose::Prose;
pub use sound::message_as_html;

/// Every report starts with this, even one of a release that wrote no mark at the end.
pub const OPENING: &str = "<!doctype html><!-- osbd-lint report -->";
const STYLE: &str = include_str!("page.css");
const FILTERS_SCRIPT: &str = include_str!("filters.js");
const PANELS_SCRIPT: &str = include_str!("panels.js");
/// This many of the sounds that were left out are named at the top.
const SOUNDS_NAMED: usize = 5;

#[derive(Template)]
#[template(path = "page.html", config = "src/report/html/askama.toml")]
struct Page<'a> {
    /// Says what was linted.
    subject: String,
    verdict: Banner,
    /// Says what the run checked, but the page has no room for.
    omissions: Vec<Prose>,
    rules: BTreeSet<&'static str>,
    has_two_platforms: bool,
    causes: Causes,
    pictures: Vec<Picture>,
    landings: Landings,
    panels: Vec<RecordingPanel<'a>>,
}

/// Holds the summary, in the terminal's words.
struct Banner {
    /// It is `error`, `warning` or `clean`.
    tone: &'static str,
    headline: String,
    checked: String,
    notes: Vec<Prose>,
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let summary = report.summary;
    let causes = Causes::new(report);
    let (pictures, landings) = chains::pictures(report.chains, report.findings, &causes.shown);
    let page = Page {
        subject: printable(&summary.paths.join(", ")),
        verdict: Banner {
            tone: summary.tone().map_or("clean", |severity| severity.word()),
            headline: summary.verdict(),
            checked: summary.checked(),
            notes: summary.all_notes().map(|note| Prose::new(&note)).collect(),
        },
        omissions: omissions(report, &causes).iter().map(|note| Prose::new(note)).collect(),
        rules: report.findings.iter().map(|finding| finding.rule.name).collect(),
        has_two_platforms: summary.platforms.len() > 1,
        pictures,
        landings,
        panels: report
            .chains
            .recordings
            .iter()
            .map(|recording| RecordingPanel::new(recording, report.findings, report.files))
            .collect(),
        causes,
    };
    let mut out = PageWriter::new(out);
    page.write_into(&mut out)?;
    writeln!(out)?;
    out.finish()
}

fn omissions(report: &Report<'_>, causes: &Causes) -> Vec<String> {
    let mut notes = Vec::new();
    let findings = report.findings.len() - causes.shown.len();
    if findings > 0 {
        let findings = count(findings, "finding");
        notes.push(format!("{findings} like those shown. `--format concise` lists them all."));
    }
    if report.chains.omitted > 0 {
        let sounds = count(report.chains.omitted, "sound");
        notes.push(format!("The chains of {sounds}. `osbd-lint show NAME PATH` prints any chain."));
    }
    notes.extend(omitted_audio(&report.chains.recordings));
    notes
}

fn omitted_audio(recordings: &[Recording]) -> Option<String> {
    let is_omitted = |recording: &&Recording| match &recording.waveform {
        Ok(waveform) => waveform.samples.is_none(),
        Err(omission) => *omission == NoWaveform::OverBudget,
    };
    let omitted: Vec<&Recording> = recordings.iter().filter(is_omitted).collect();
    let names = omitted.iter().map(|recording| format!("`{}`", recording.name));
    (!omitted.is_empty()).then(|| {
        format!(
            "The audio of {}: {}. A page holds {} of audio in up to {} SNDDs, first those with findings.",
            count(omitted.len(), "SNDD"),
            first_few(SOUNDS_NAMED, names),
            limits::mib(limits::PAGE_AUDIO_BYTES),
            limits::PAGE_WAVEFORMS,
        )
    })
}
