//! The default report: an excerpt for each finding, with repeats folded.

use std::io::{self, Write};

use foldhash::HashMap;

use super::excerpt::Excerpt;
use super::locate::Locator;
use super::text::{BOLD, DIM, NOTE, paragraph, printable, tag};
use super::{Report, wrap};
use crate::lint::Diagnostic;
use crate::rules::Severity;

/// From this many findings of one cause on, they are shown as one.
const FOLDED_FROM: usize = 4;
/// After this many reports of one rule, the rest are folded whatever their causes.
const REPORTS_PER_RULE: usize = 100;
/// How many of the folded findings get a line.
const LISTED: usize = 10;
/// It lines up with the text after `note:`.
const LIST_INDENT: &str = "        ";

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut printer = Printer { locator: Locator::new(report.files), width: report.width, out };
    for fold in folds(report.diagnostics) {
        printer.finding(fold.first)?;
        printer.repeats(&fold.repeats)?;
        writeln!(printer.out)?;
    }
    report.summary.write(report.width, out)
}

/// A finding that is shown in full, and those that are only listed under it.
struct Fold<'a> {
    first: &'a Diagnostic,
    repeats: Vec<&'a Diagnostic>,
}

/// What the findings of one fold have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cause<'a> {
    rule: &'a str,
    severity: Severity,
    cause: &'a str,
}

impl<'a> Cause<'a> {
    fn of(diagnostic: &'a Diagnostic) -> Option<Self> {
        let cause = diagnostic.finding.cause.as_deref()?;
        Some(Self { rule: diagnostic.rule.name, severity: diagnostic.severity, cause })
    }
}

fn folds(diagnostics: &[Diagnostic]) -> Vec<Fold<'_>> {
    let mut findings_by_cause: HashMap<Cause<'_>, usize> = HashMap::default();
    for cause in diagnostics.iter().filter_map(Cause::of) {
        *findings_by_cause.entry(cause).or_default() += 1;
    }

    let mut folds: Vec<Fold<'_>> = Vec::new();
    // Both maps hold positions in `folds`.
    let mut by_cause: HashMap<Cause<'_>, usize> = HashMap::default();
    let mut by_rule: HashMap<(&str, Severity), Vec<usize>> = HashMap::default();
    for diagnostic in diagnostics {
        let cause = Cause::of(diagnostic).filter(|cause| findings_by_cause[cause] >= FOLDED_FROM);
        let of_rule = by_rule.entry((diagnostic.rule.name, diagnostic.severity)).or_default();
        let of_cause = cause.and_then(|cause| by_cause.get(&cause));
        if let Some(&position) = of_cause.or(of_rule.get(REPORTS_PER_RULE - 1)) {
            folds[position].repeats.push(diagnostic);
        } else {
            of_rule.push(folds.len());
            by_cause.extend(cause.map(|cause| (cause, folds.len())));
            folds.push(Fold { first: diagnostic, repeats: Vec::new() });
        }
    }
    folds
}

struct Printer<'a> {
    locator: Locator<'a>,
    width: Option<usize>,
    out: &'a mut dyn Write,
}

impl Printer<'_> {
    fn finding(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        let finding = &diagnostic.finding;
        let tag = tag(diagnostic.severity, diagnostic.rule.name);
        let headline = format!("{tag}{BOLD}: {}{BOLD:#}", printable(&diagnostic.headline()));
        wrap::write(self.out, "", "  ", &headline, self.width)?;

        self.excerpt(&Excerpt {
            place: finding.place,
            label: &finding.label,
            name: finding.target.as_deref(),
            severity: Some(diagnostic.severity),
        })?;
        for related in finding.related.iter().filter(|related| related.has_excerpt) {
            let place = related.place;
            self.excerpt(&Excerpt { place, label: &related.label, name: None, severity: None })?;
        }
        for related in finding.related.iter().filter(|related| !related.has_excerpt) {
            let location = self.locator.locate(related.place);
            let text = format!("{}, {DIM}{location}{DIM:#}", printable(&related.label));
            wrap::hanging(self.out, NOTE, "   see: ", &text, self.width)?;
        }
        paragraph(self.out, NOTE, "  note: ", diagnostic.effect(), self.width)?;
        paragraph(self.out, NOTE, "  help: ", diagnostic.help(), self.width)
    }

    fn excerpt(&mut self, excerpt: &Excerpt<'_>) -> io::Result<()> {
        excerpt.write(&mut self.locator, self.width, self.out)
    }

    fn repeats(&mut self, repeats: &[&Diagnostic]) -> io::Result<()> {
        if repeats.is_empty() {
            return Ok(());
        }
        let count = format!("{} more like it", repeats.len());
        paragraph(self.out, NOTE, "  also: ", &count, self.width)?;
        for repeat in repeats.iter().take(LISTED) {
            let location = self.locator.locate(repeat.finding.place);
            self.item(&format!("{DIM}{location}:{DIM:#} {}", printable(&repeat.headline())))?;
        }
        if repeats.len() > LISTED {
            let unlisted = repeats.len() - LISTED;
            self.item(&format!("… and {unlisted} more; `--format concise` lists them all"))?;
        }
        Ok(())
    }

    fn item(&mut self, text: &str) -> io::Result<()> {
        wrap::write(self.out, LIST_INDENT, &format!("{LIST_INDENT}  "), text, self.width)
    }
}
