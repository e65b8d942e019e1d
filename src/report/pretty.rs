//! The default report: an excerpt for each finding, with repeats folded.

use std::io::{self, Write};

use foldhash::HashMap;

use super::locate::Locator;
use super::text::{self, BOLD, DIM, NOTE, paragraph, printable};
use super::{Report, excerpt};
use crate::lint::Diagnostic;

/// From this many findings of one cause on, they are shown as one.
const FOLDED_FROM: usize = 4;
/// After this many reports of one rule, the rest are folded whatever their causes.
const REPORTS_PER_RULE: usize = 100;
/// How many of the folded findings get a line.
const LISTED: usize = 10;

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut locator = Locator::new(report.files);
    for fold in folds(report.diagnostics) {
        let Some((first, rest)) = fold.split_first() else { continue };
        write_one(first, &mut locator, report.width, out)?;
        if !rest.is_empty() {
            writeln!(out, "{NOTE}  also:{NOTE:#} {} more like it", rest.len())?;
        }
        for repeat in rest.iter().take(LISTED) {
            let location = locator.locate(repeat.finding.place);
            writeln!(out, "        {DIM}{location}:{DIM:#} {}", printable(&repeat.headline()))?;
        }
        if rest.len() > LISTED {
            writeln!(
                out,
                "        … and {} more; `--format concise` lists them all",
                rest.len() - LISTED
            )?;
        }
        writeln!(out)?;
    }
    report.summary.write(report.width, out)
}

fn folds(diagnostics: &[Diagnostic]) -> Vec<Vec<&Diagnostic>> {
    fn cause(it: &Diagnostic) -> Option<(&str, bool, &str)> {
        Some((it.rule.name, it.finding.at_most_warning, it.finding.cause.as_deref()?))
    }
    let mut sizes: HashMap<_, usize> = HashMap::default();
    diagnostics.iter().filter_map(cause).for_each(|cause| *sizes.entry(cause).or_default() += 1);

    let mut folds: Vec<Vec<&Diagnostic>> = Vec::new();
    let mut by_cause = HashMap::default();
    // For each rule and severity: the number of its reports, and the last of them.
    let mut by_rule: HashMap<_, (usize, usize)> = HashMap::default();
    for diagnostic in diagnostics {
        let shared = cause(diagnostic).filter(|cause| sizes[cause] >= FOLDED_FROM);
        let (reports, last) =
            by_rule.entry((diagnostic.rule.name, diagnostic.severity)).or_default();
        let existing = shared.and_then(|cause| by_cause.get(&cause).copied());
        match existing.or((*reports >= REPORTS_PER_RULE).then_some(*last)) {
            Some(position) => folds[position].push(diagnostic),
            None => {
                (*reports, *last) = (*reports + 1, folds.len());
                by_cause.extend(shared.map(|cause| (cause, folds.len())));
                folds.push(vec![diagnostic]);
            }
        }
    }
    folds
}

fn write_one(
    diagnostic: &Diagnostic,
    locator: &mut Locator<'_>,
    width: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (finding, severity) = (&diagnostic.finding, diagnostic.severity);
    let (style, headline) = (text::style_of(severity), printable(&diagnostic.headline()));
    writeln!(
        out,
        "{style}{}[{}]{style:#}{BOLD}: {headline}{BOLD:#}",
        severity.word(),
        diagnostic.rule.name
    )?;
    write!(out, "{}", excerpt::render(locator, finding.place, &finding.label, Some(severity)))?;
    let (drawn, named): (Vec<_>, Vec<_>) = finding.related.iter().partition(|it| it.has_excerpt);
    for related in drawn {
        write!(out, "{}", excerpt::render(locator, related.place, &related.label, None))?;
    }
    for related in named {
        let location = locator.locate(related.place);
        writeln!(
            out,
            "{NOTE}   see:{NOTE:#} {}, {DIM}{location}{DIM:#}",
            printable(&related.label)
        )?;
    }
    paragraph(out, NOTE, "  note: ", diagnostic.effect(), width)?;
    paragraph(out, NOTE, "  help: ", diagnostic.help(), width)
}
