//! One line to a finding.

use std::io::{self, Write};

use super::Report;
use super::locate::Locator;
use super::text::{printable, tag};

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut locator = Locator::new(report.files);
    for diagnostic in report.diagnostics {
        let location = locator.locate(diagnostic.finding.place);
        let tag = tag(diagnostic.severity, diagnostic.rule.name);
        writeln!(out, "{location}: {tag}: {}", printable(&diagnostic.headline()))?;
    }
    report.summary.write(report.width, out)
}
