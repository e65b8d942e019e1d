//! Writes `--format json`. Keys may be added, and never renamed or removed.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::fixes::Fix;
use super::locate::{Location, Locator};
use super::{JSON_VERSION, Report, Summary};
use crate::formats::Name;
use crate::input::{Files, Platform};
use crate::rules::Severity;
use crate::{fix, lint};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    #[serde(serialize_with = "findings")]
    findings: &'a Report<'a>,
    summary: &'a Summary,
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'a str,
    severity: Severity,
    message: String,
    help: String,
    resource: Option<&'a Name>,
    target: Option<&'a Name>,
    field: Option<&'a str>,
    platform: Option<Platform>,
    package: Option<&'a str>,
    #[serde(flatten)]
    place: Place,
    related: Vec<Related>,
    fix: Option<Fix<'a>>,
}

#[derive(Serialize)]
struct Related {
    label: String,
    #[serde(flatten)]
    place: Place,
}

/// A binary file has an offset and a length, and a text file has a line and a column.
#[derive(Serialize)]
pub struct Place {
    file: String,
    offset: Option<u32>,
    length: Option<u32>,
    line: Option<usize>,
    column: Option<usize>,
}

impl From<Location<'_>> for Place {
    fn from(location: Location<'_>) -> Self {
        Self {
            file: location.file.shown_path(),
            offset: location.bytes().map(|span| span.start),
            length: location.bytes().map(|span| span.len),
            line: location.start().map(|start| start.line),
            column: location.start().map(|start| start.column),
        }
    }
}

/// Writes each finding as it is worded, so that the document is never in memory whole.
fn findings<S: Serializer>(report: &Report<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut locator = Locator::new(report.files);
    serializer.collect_seq(report.findings.iter().enumerate().map(|(position, finding)| {
        Finding::of(finding, report.fixes.get(position), report.files, &mut locator)
    }))
}

impl<'a> Finding<'a> {
    fn of(
        finding: &'a lint::Finding,
        fix: Option<&'a fix::Fix>,
        files: &Files,
        locator: &mut Locator<'_>,
    ) -> Self {
        let words = finding.words(files);
        let help = words.advice();
        let place = locator.locate(finding.place).into();
        let related = words.related.into_iter().map(|related| Related {
            label: related.label,
            place: locator.locate(related.place).into(),
        });
        Self {
            rule: finding.rule.name,
            severity: finding.severity,
            message: words.message,
            help,
            resource: finding.key.resource(),
            target: finding.key.target.as_ref(),
            field: finding.key.field.as_deref(),
            platform: finding.platform,
            package: finding.package.as_deref(),
            place,
            related: related.collect(),
            fix: fix.map(|fix| Fix::of(fix, locator)),
        }
    }
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    super::write_json(
        out,
        &Document { version: JSON_VERSION, findings: report, summary: report.summary },
    )
}
