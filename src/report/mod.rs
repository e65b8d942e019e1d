//! Findings, records and rules to text, in each format. Knows nothing of how they were found.

mod concise;
pub mod diff;
pub mod dump;
mod excerpt;
mod figures;
mod fingerprint;
mod fixes;
mod folds;
mod github;
pub mod html;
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
use std::path::Path;

use crate::fix::Fixes;
use crate::input::Files;
use crate::lint::Finding;
use crate::lint::chains::Chains;
pub use fixes::FixCounts;
pub use summary::Summary;

/// The version of every JSON document that is printed.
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
    /// Graphviz, for `show` only
    Dot,
    /// For a pull request's summary, from `diff` only
    Markdown,
}

pub struct Report<'a> {
    pub findings: &'a [Finding],
    pub fixes: &'a Fixes,
    pub summary: &'a Summary,
    /// Only the HTML page shows them.
    pub chains: &'a Chains,
    pub files: &'a Files,
    /// The repository's root, from which CI services expect paths.
    pub workspace: &'a Path,
    /// The terminal's width, if the report goes to one.
    pub width: Option<usize>,
}

impl Report<'_> {
    /// The formats for people are always styled; the stream strips what it should not show.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Pretty | Format::Dot | Format::Markdown => pretty::write(self, out),
            Format::Concise => concise::write(self, out),
            Format::Json => json::write(self, out),
            Format::Sarif => sarif::write(self, out),
            Format::Github => github::write(self, out),
            Format::Junit => junit::write(self, out),
            Format::Html => html::write(self, out),
        }
    }
}

fn write_json(out: &mut dyn Write, document: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(text::JsonEscaper(&mut *out), document)?;
    writeln!(out)
}
