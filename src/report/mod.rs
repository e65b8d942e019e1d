//! Writes findings, records and rules in each format. It knows nothing of how they were found.

mod built;
mod concise;
pub mod diff;
pub mod dump;
mod excerpt;
mod figures;
mod fixes;
mod folds;
mod github;
mod html;
mod json;
mod junit;
pub mod list;
mod locate;
mod notes;
mod pretty;
pub mod render;
pub mod rule_docs;
mod sarif;
pub mod show;
mod summary;
pub mod text;
pub mod textconv;
mod wrap;

use std::io::{self, Write};
use std::path::PathBuf;

use crate::fix::Fixes;
use crate::input::Files;
use crate::lint::Finding;
use crate::lint::chains::Chains;
use crate::outcome::Outcome;
pub use html::{OPENING as PAGE_OPENING, message_as_html};
use locate::Workspace;
use summary::Summary;

const JSON_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// For people, with excerpts
    #[default]
    Pretty,
    /// One line to a finding
    Concise,
    /// One versioned object
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// JUnit XML
    Junit,
    /// One page to look at and listen to
    Html,
    /// A graph for Graphviz
    Dot,
    /// For a pull request's summary
    Markdown,
    /// For a spreadsheet
    Csv,
}

#[derive(Clone, Debug, Default)]
pub struct Viewer {
    /// CI services expect paths from this real path, which is the top of the repository.
    pub workspace: Option<PathBuf>,
    /// Lines are wrapped at this width. Without one, none is.
    pub width: Option<usize>,
}

/// Holds the parts of an outcome that the formats show.
struct Report<'a> {
    findings: &'a [Finding],
    fixes: &'a Fixes,
    summary: &'a Summary,
    /// Only the HTML page shows them.
    chains: &'a Chains,
    files: &'a Files,
    workspace: Workspace<'a>,
    width: Option<usize>,
}

impl Outcome {
    /// Writes the report. The formats for people are always styled, and `out` may strip that.
    pub fn write(&self, format: Format, viewer: &Viewer, out: &mut dyn Write) -> io::Result<()> {
        let Self { session, verdict, fixes, .. } = self;
        let chains = (format == Format::Html).then(|| session.chains(&verdict.findings));
        let report = &Report {
            findings: &verdict.findings,
            fixes,
            summary: &self.summary(),
            chains: &chains.unwrap_or_default(),
            files: &session.inventory.files,
            workspace: Workspace { storage: &*session.storage, top: viewer.workspace.as_deref() },
            width: viewer.width,
        };
        match format {
            Format::Pretty | Format::Dot | Format::Markdown | Format::Csv => {
                pretty::write(report, out)
            }
            Format::Concise => concise::write(report, out),
            Format::Json => json::write(report, out),
            Format::Sarif => sarif::write(report, out),
            Format::Github => github::write(report, out),
            Format::Junit => junit::write(report, out),
            Format::Html => html::write(report, out),
        }
    }
}

fn write_json(out: &mut dyn Write, document: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(text::JsonEscaper(&mut *out), document)?;
    writeln!(out)
}
