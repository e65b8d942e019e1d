//! Words the findings, and gathers them by cause.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::prose::Prose;
use crate::fix::Fix;
use crate::limits;
use crate::lint::chains::NoWaveform;
use crate::report::Report;
use crate::report::excerpt::{Excerpt, Line};
use crate::report::folds::{self, Fold};
use crate::report::locate::Locator;
use crate::rules::Safety;

/// An excerpt has this many columns.
const EXCERPT_WIDTH: usize = 110;

pub struct Causes {
    /// Errors come first.
    pub all: Vec<Cause>,
    /// Holds the positions of the findings that the page has room for.
    pub shown: HashSet<usize>,
}

pub struct Cause {
    pub severity: &'static str,
    /// Holds the first finding alone, and then any lists of those that are folded under it.
    pub lists: Vec<List>,
}

pub struct List {
    /// It follows the number of entries. The first list of a cause has none.
    pub heading: Option<Prose>,
    pub entries: Vec<Entry>,
}

/// Represents one finding.
pub struct Entry {
    pub id: usize,
    pub rule: &'static str,
    /// Holds the only platform on which it holds.
    pub platform: Option<String>,
    pub message: Prose,
    pub place: Source,
    pub related: Vec<Source>,
    pub effect: Prose,
    pub help: Prose,
    /// Says how osbd-lint can mend it.
    pub fix: Option<Prose>,
    /// Holds the position of the recording that it is about.
    pub recording: Option<usize>,
}

/// Represents a place, and what the file holds there.
pub struct Source {
    pub location: String,
    pub label: Prose,
    pub lines: Vec<Line>,
}

impl Causes {
    pub fn new(report: &Report<'_>) -> Self {
        let mut folds = folds::of(report.findings, report.files);
        folds.sort_by_key(|fold| Reverse(report.findings[fold.first].severity));
        let mut writer = Writer::new(report, limits::PAGE_FINDINGS);
        let all = folds.iter().map(|fold| writer.cause(fold)).collect();
        Self { all, shown: writer.shown }
    }
}

struct Writer<'a> {
    report: &'a Report<'a>,
    locator: Locator<'a>,
    /// Maps the position of a finding to that of its recording.
    recordings: HashMap<usize, usize>,
    /// Says how many more folded findings fit. The first of each cause always does.
    room: usize,
    shown: HashSet<usize>,
}

impl<'a> Writer<'a> {
    fn new(report: &'a Report<'a>, room: usize) -> Self {
        let mut recordings = HashMap::default();
        for (position, recording) in report.chains.recordings.iter().enumerate() {
            // The finding itself says why such audio cannot be played.
            if !matches!(recording.waveform, Err(NoWaveform::Undecodable)) {
                recordings.extend(recording.findings.iter().map(|&finding| (finding, position)));
            }
        }
        let locator = Locator::new(report.files);
        Self { report, locator, recordings, room, shown: HashSet::default() }
    }

    fn cause(&mut self, fold: &Fold) -> Cause {
        let first = &self.report.findings[fold.first];
        let general_help = first.words(self.report.files).general_help;
        let advice = general_help.map_or_else(String::new, |help| format!(" {help}"));
        let mut lists = vec![List { heading: None, entries: vec![self.entry(fold.first)] }];
        lists.extend(self.list(&format!("more with the same cause.{advice}"), &fold.repeats));
        lists.extend(self.list("more of this rule, with other causes.", &fold.others));
        Cause { severity: first.severity.word(), lists }
    }

    fn list(&mut self, heading: &str, findings: &[usize]) -> Option<List> {
        let entries: Vec<Entry> =
            findings.iter().take(self.room).map(|&id| self.entry(id)).collect();
        self.room -= entries.len();
        (!entries.is_empty()).then(|| List { heading: Some(Prose::new(heading)), entries })
    }

    fn entry(&mut self, id: usize) -> Entry {
        self.shown.insert(id);
        let finding = &self.report.findings[id];
        let words = finding.words(self.report.files);
        let name = finding.key.target.as_deref();
        let files = self.report.files;
        let excerpt = |place, label| {
            let shows_bytes = finding.shows_bytes_at(place, files);
            Excerpt { place, label, name: None, severity: None, shows_bytes }
        };
        let place = Excerpt { name, ..excerpt(finding.place, &words.label) };
        let related = words.related.iter().map(|related| {
            self.source(&excerpt(related.place, &related.label), related.has_excerpt)
        });
        Entry {
            id,
            rule: finding.rule.name,
            platform: finding.platform.map(|platform| platform.to_string()),
            message: Prose::new(&words.message),
            related: related.collect(),
            place: self.source(&place, true),
            effect: Prose::new(&words.effect),
            help: Prose::new(&words.help),
            fix: self.report.fixes.get(id).map(|fix| Prose::new(&advice_on(fix))),
            recording: self.recordings.get(&id).copied(),
        }
    }

    fn source(&mut self, excerpt: &Excerpt<'_>, has_lines: bool) -> Source {
        let locator = &mut self.locator;
        Source {
            location: locator.locate(excerpt.place).to_string(),
            label: Prose::new(excerpt.label),
            lines: if has_lines {
                dedent(excerpt.lines(locator, EXCERPT_WIDTH))
            } else {
                Vec::new()
            },
        }
    }
}

fn advice_on(fix: &Fix) -> String {
    match fix.safety {
        Safety::Safe => "The option `--fix` does this for you.".into(),
        Safety::Unsafe => {
            format!("The options `--fix --unsafe-fixes` follow this guess: {}", fix.title)
        }
    }
}

/// Removes the indentation that the lines share, which on a phone would push the field out of
/// sight.
fn dedent(mut lines: Vec<Line>) -> Vec<Line> {
    let indent = |line: &Line| line.before.len() - line.before.trim_start_matches(' ').len();
    let shared = lines.iter().map(indent).min().unwrap_or(0);
    for line in &mut lines {
        line.before.drain(..shared);
    }
    lines
}
