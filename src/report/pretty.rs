//! Writes the default report: an excerpt for each finding, with repeats folded.

use std::io::{self, Write};

use super::excerpt::Excerpt;
use super::folds::{self, Fold};
use super::locate::Locator;
use super::text::{BOLD, DIM, NOTE, paragraph, printable, tag};
use super::{Report, wrap};
use crate::input::Files;
use crate::lint::Finding;

const LISTED: usize = 10;
/// It lines up with the text after `note:`.
const LIST_INDENT: &str = "        ";

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let files = report.files;
    let mut printer = Printer {
        findings: report.findings,
        files,
        locator: Locator::new(files),
        width: report.width,
        out,
    };
    for fold in folds::of(report.findings, files) {
        printer.fold(&fold)?;
        writeln!(printer.out)?;
    }
    report.summary.write(report.width, out)
}

struct Printer<'a> {
    findings: &'a [Finding],
    files: &'a Files,
    locator: Locator<'a>,
    width: Option<usize>,
    out: &'a mut dyn Write,
}

impl Printer<'_> {
    fn fold(&mut self, fold: &Fold) -> io::Result<()> {
        let finding = &self.findings[fold.first];
        let words = finding.words(self.files);
        let tag = tag(finding.severity, finding.rule.name);
        let headline = format!("{tag}{BOLD}: {}{BOLD:#}", printable(&words.headline));
        wrap::write(self.out, "", "  ", &headline, self.width)?;

        self.excerpt(&Excerpt {
            place: finding.place,
            label: &words.label,
            name: finding.key.target.as_deref(),
            severity: Some(finding.severity),
            shows_bytes: finding.shows_bytes_at(finding.place, self.files),
        })?;
        for related in words.related.iter().filter(|related| related.has_excerpt) {
            let place = related.place;
            let shows_bytes = finding.shows_bytes_at(place, self.files);
            self.excerpt(&Excerpt {
                place,
                label: &related.label,
                name: None,
                severity: None,
                shows_bytes,
            })?;
        }
        for related in words.related.iter().filter(|related| !related.has_excerpt) {
            let location = self.locator.locate(related.place);
            let text = format!("{}, {DIM}{location}{DIM:#}", printable(&related.label));
            wrap::hanging(self.out, NOTE, "   see: ", &text, self.width)?;
        }
        paragraph(self.out, NOTE, "  note: ", &words.effect, self.width)?;
        paragraph(self.out, NOTE, "  help: ", &words.help, self.width)?;
        if !fold.repeats.is_empty() {
            let more = format!("{} more with the same cause", fold.repeats.len());
            let general = words.general_help.map_or_else(String::new, |help| format!(". {help}"));
            self.list(&(more + &general), &fold.repeats)?;
        }
        if !fold.others.is_empty() {
            let more = format!("{} more of this rule, with other causes", fold.others.len());
            self.list(&more, &fold.others)?;
        }
        Ok(())
    }

    fn excerpt(&mut self, excerpt: &Excerpt<'_>) -> io::Result<()> {
        excerpt.write(&mut self.locator, self.width, self.out)
    }

    fn list(&mut self, heading: &str, findings: &[usize]) -> io::Result<()> {
        paragraph(self.out, NOTE, "  also: ", heading, self.width)?;
        for &position in findings.iter().take(LISTED) {
            let finding = &self.findings[position];
            let location = self.locator.locate(finding.place);
            let words = finding.words(self.files);
            let headline = printable(&match words.suggestion {
                Some(suggestion) => format!("{}; {suggestion}", words.headline),
                None => words.headline,
            });
            self.item(&format!("{DIM}{location}:{DIM:#} {headline}"))?;
        }
        if findings.len() > LISTED {
            let unlisted = findings.len() - LISTED;
            self.item(&format!("… and {unlisted} more; `--format concise` lists them all"))?;
        }
        Ok(())
    }

    fn item(&mut self, text: &str) -> io::Result<()> {
        wrap::write(self.out, LIST_INDENT, &format!("{LIST_INDENT}  "), text, self.width)
    }
}
