//! Writes one line for each finding.

use std::io::{self, Write};

use super::Report;
use super::locate::Locator;
use super::text::{printable, tag};

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut locator = Locator::new(report.files);
    for finding in report.findings {
        let location = locator.locate(finding.place);
        let tag = tag(finding.severity, finding.rule.name);
        writeln!(out, "{location}: {tag}: {}", printable(&finding.words(report.files).headline))?;
    }
    report.summary.write(report.width, out)
}
