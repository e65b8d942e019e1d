//! Writes workflow commands, which GitHub shows as annotations on a pull request.

use std::io::{self, Write};
use std::ops::Range;

use super::Report;
use super::locate::{Location, Locator};
use super::text::printable;

/// Escapes the text that follows a command's `::`.
fn message(text: &str) -> String {
    printable(text).replace('%', "%25")
}

/// Escapes the value of a command's property. It must come back as it is, so its line ends are
/// encoded, not spelled out.
fn property(text: &str) -> String {
    let text = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    printable(&text.replace(':', "%3A").replace(',', "%2C"))
}

/// Returns the properties that place an annotation within its file, if GitHub can show that file's
/// lines.
fn position(location: &Location<'_>) -> String {
    let Some(Range { start, end }) = location.lines_in_workspace() else { return String::new() };
    // GitHub takes an end column only within one line.
    let end_column =
        if end.line == start.line { format!(",endColumn={}", end.column) } else { String::new() };
    format!(",line={},col={}{end_column}", start.line, start.column)
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut locator = Locator::new(report.files);
    for finding in report.findings {
        let location = locator.locate(finding.place);
        let severity = finding.severity.word();
        let file = property(&location.path_in(report.workspace));
        let position = position(&location);
        let title = property(&format!("osbd-lint ({})", finding.rule.name));
        // The job's log shows the message alone, so it repeats the place.
        let words = finding.words(report.files);
        let headline = format!("{location}: {}", words.headline);
        let text = [&*headline, &words.effect, &words.help].map(message).join("%0A");
        writeln!(out, "::{severity} file={file}{position},title={title}::{text}")?;
    }
    for stale in report.summary.stale_notes() {
        writeln!(out, "::notice title=osbd-lint::{}", message(&stale))?;
    }
    report.summary.write(None, out)
}
