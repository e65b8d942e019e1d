//! Writes JUnit XML, with a test case for each finding. Those that fail the run are failures.

use std::io::{self, Write};

use foldhash::HashMap;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::Report;
use super::locate::Locator;
use super::text::printable;
use crate::lint::Finding;
use crate::rules::Severity;

const NAME: &str = "osbd-lint";
/// The document is built in memory, so findings after this many get only a line in a shared case.
const OWN_CASES: usize = 10_000;
const FINDINGS_PER_SHARED_CASE: usize = 1_000;

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut cases =
        Cases { report, locator: Locator::new(report.files), names: HashMap::default() };
    let mut suite = TestSuite::new(NAME);
    let (own, others) = report.findings.split_at(report.findings.len().min(OWN_CASES));
    for finding in own {
        suite.add_test_case(cases.own(finding));
    }
    for (position, findings) in others.chunks(FINDINGS_PER_SHARED_CASE).enumerate() {
        suite.add_test_case(cases.shared(position + 1, findings));
    }
    let summary = report.summary;
    // To a CI service, no case means a broken run, and no failure means a pass.
    if own.is_empty() || summary.fails_without_findings() {
        let name = if own.is_empty() { "no findings" } else { "verdict" };
        let mut case = case(name, &summary.verdict(), summary.fails_without_findings());
        case.set_classname(NAME);
        suite.add_test_case(case);
    }

    let lines =
        [summary.checked()].into_iter().chain(summary.all_notes()).chain([summary.verdict()]);
    suite.set_system_out(lines.map(|line| printable(&line)).collect::<Vec<_>>().join("\n"));

    let mut document = quick_junit::Report::new(NAME);
    document.add_test_suite(suite);
    // quick-junit's error hides its kind, and a closed pipe must be told from a full disk.
    let mut xml = Vec::new();
    document.serialize(&mut xml).map_err(io::Error::other)?;
    out.write_all(&xml)
}

struct Cases<'a> {
    report: &'a Report<'a>,
    locator: Locator<'a>,
    /// Says how many cases each rule has at each location.
    names: HashMap<(&'static str, String), usize>,
}

impl Cases<'_> {
    fn fails(&self, finding: &Finding) -> bool {
        finding.severity == Severity::Error || self.report.summary.deny_warnings
    }

    /// CI services keep only one of the cases that share a name.
    fn unique_name(&mut self, rule: &'static str, location: &str) -> String {
        let occurrence = self.names.entry((rule, location.into())).or_default();
        *occurrence += 1;
        match occurrence {
            1 => format!("{rule}: {location}"),
            _ => format!("{rule} ({occurrence}): {location}"),
        }
    }

    fn own(&mut self, finding: &Finding) -> TestCase {
        let location = self.locator.locate(finding.place);
        let rule = finding.rule.name;
        let severity = finding.severity.word();
        let words = finding.words(self.report.files);
        let headline = printable(&words.headline);
        let advice = printable(&words.advice());
        let body = format!("{severity}[{rule}]: {headline}\nat {location}\n{advice}");

        let name = self.unique_name(rule, &location.to_string());
        let mut case = case(&name, &body, self.fails(finding));
        case.set_classname(format!("{NAME}.{rule}"));
        case.status.set_type(rule).set_message(headline);
        case.extra
            .insert("file".into(), printable(&location.path_in(self.report.workspace)).into());
        case
    }

    fn shared(&mut self, number: usize, findings: &[Finding]) -> TestCase {
        let mut body = String::new();
        for finding in findings {
            let location = self.locator.locate(finding.place);
            let severity = finding.severity.word();
            let headline = printable(&finding.words(self.report.files).headline);
            body += &format!("{location}: {severity}[{}]: {headline}\n", finding.rule.name);
        }
        let fails = findings.iter().any(|finding| self.fails(finding));
        let mut case = case(&format!("more findings, part {number}"), &body, fails);
        case.set_classname(NAME);
        case
    }
}

/// Makes a test case. One that passes has no failure to hold `body`, so that becomes its output.
fn case(name: &str, body: &str, fails: bool) -> TestCase {
    let mut case = TestCase::new(name, TestCaseStatus::success());
    if fails {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        case.status.set_description(body);
    } else {
        case.set_system_out(body);
    }
    case
}
