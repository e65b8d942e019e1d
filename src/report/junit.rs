//! JUnit XML: a test case for each finding. Those that fail the run are failures.

use std::io::{self, Write};

use super::Report;
use super::locate::Locator;
use super::text::printable;
use crate::lint::Diagnostic;
use crate::rules::Severity;

fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let summary = report.summary;
    let fails = |it: &Diagnostic| it.severity == Severity::Error || summary.deny_warnings;
    let (tests, failures) =
        (report.diagnostics.len().max(1), report.diagnostics.iter().filter(|it| fails(it)).count());
    let totals = format!(r#"name="osbd-lint" tests="{tests}" failures="{failures}" errors="0""#);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<testsuites {totals}>\n  <testsuite {totals}>")?;
    if report.diagnostics.is_empty() {
        // CI services take a report without a test case for a broken run.
        writeln!(out, r#"    <testcase name="no findings" classname="osbd-lint"/>"#)?;
    }
    let mut locator = Locator::new(report.files);
    for diagnostic in report.diagnostics {
        let location = locator.locate(diagnostic.finding.place);
        let (rule, severity) = (diagnostic.rule.name, diagnostic.severity.word());
        let (place, file) =
            (escaped(&location.to_string()), escaped(&location.path_in(report.workspace)));
        let (headline, advice) = (escaped(&diagnostic.headline()), escaped(&diagnostic.advice()));
        writeln!(
            out,
            r#"    <testcase name="{rule}: {place}" classname="osbd-lint.{rule}" file="{file}">"#
        )?;
        let body = format!("{severity}[{rule}]: {headline}\nat {place}\n{advice}");
        match fails(diagnostic) {
            true => writeln!(
                out,
                r#"      <failure type="{rule}" message="{headline}">{body}</failure>"#
            )?,
            false => writeln!(out, "      <system-out>{body}</system-out>")?,
        }
        writeln!(out, "    </testcase>")?;
    }
    let lines =
        std::iter::once(summary.checked()).chain(summary.all_notes()).chain([summary.verdict()]);
    let lines: Vec<String> = lines.map(|line| escaped(&line)).collect();
    writeln!(
        out,
        "    <system-out>{}</system-out>\n  </testsuite>\n</testsuites>",
        lines.join("\n")
    )
}
