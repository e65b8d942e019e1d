//! Workflow commands, which GitHub shows as annotations on a pull request.

use std::io::{self, Write};

use super::Report;
use super::locate::{Extent, Locator};
use super::text::printable;

fn message(text: &str) -> String {
    printable(text).replace('%', "%25")
}

/// A property must come back as it is, so its line ends are encoded, not spelled out.
fn property(text: &str) -> String {
    let text = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    printable(&text.replace(':', "%3A").replace(',', "%2C"))
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut locator = Locator::new(report.files);
    for diagnostic in report.diagnostics {
        let location = locator.locate(diagnostic.finding.place);
        let title = property(&format!("osbd-lint ({})", diagnostic.rule.name));
        write!(
            out,
            "::{} file={}",
            diagnostic.severity.word(),
            property(&location.path_in(report.workspace))
        )?;
        if let (Extent::Text { start, end }, None) = (location.extent, location.file.archive()) {
            write!(out, ",line={},col={}", start.line, start.column)?;
            // GitHub takes an end column only within one line.
            if end.line == start.line {
                write!(out, ",endColumn={}", end.column)?;
            }
        }
        // The job's log shows the message alone, so it repeats the place.
        let headline = message(&format!("{location}: {}", diagnostic.headline()));
        writeln!(
            out,
            ",title={title}::{headline}%0A{}%0A{}",
            message(diagnostic.effect()),
            message(diagnostic.help())
        )?;
    }
    for stale in report.summary.stale_notes() {
        writeln!(out, "::notice title=osbd-lint::{}", message(&stale))?;
    }
    report.summary.write(None, out)
}
