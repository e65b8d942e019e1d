//! One line to a finding.

use std::io::{self, Write};

use super::Report;
use super::locate::Locator;
use super::text::{printable, style_of};

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut locator = Locator::new(report.files);
    for diagnostic in report.diagnostics {
        let (location, style) =
            (locator.locate(diagnostic.finding.place), style_of(diagnostic.severity));
        let (severity, rule) = (diagnostic.severity.word(), diagnostic.rule.name);
        writeln!(
            out,
            "{location}: {style}{severity}[{rule}]{style:#}: {}",
            printable(&diagnostic.headline())
        )?;
    }
    report.summary.write(None, out)
}
