//! Writes a finding's `fix` in JSON, and the summary's notes on fixes.

use std::path::Path;

use serde::Serialize;

use super::locate::{Extent, Locator};
use crate::fix::{self, Change, Move, Splice};
use crate::input::with_slashes;
use crate::outcome::Outcome;
use crate::prose::count;
use crate::rules::Safety;

#[derive(Serialize)]
pub struct Fix<'a> {
    safe: bool,
    message: &'a str,
    edits: Vec<Edit<'a>>,
    renames: Vec<Rename>,
}

/// `offset` and `length` count the file's own bytes, whatever its encoding.
#[derive(Serialize)]
struct Edit<'a> {
    file: String,
    offset: usize,
    length: usize,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
    text: &'a str,
}

#[derive(Debug, Serialize)]
struct Rename {
    from: String,
    to: String,
}

impl Rename {
    fn of(step: &Move, shown: impl Fn(&Path) -> String) -> Self {
        Self { from: shown(&step.path), to: shown(&step.new_path()) }
    }
}

impl<'a> Fix<'a> {
    pub fn of(fix: &'a fix::Fix, locator: &mut Locator<'_>) -> Self {
        let mut edits = Vec::new();
        let mut renames = Vec::new();
        match &fix.change {
            Change::Splice(splice) => edits.push(Edit::of(splice, locator)),
            Change::Moves(moves) => {
                renames.extend(moves.iter().map(|step| Rename::of(step, with_slashes)))
            }
        }
        Self { safe: fix.safety == Safety::Safe, message: &fix.title, edits, renames }
    }
}

impl<'a> Edit<'a> {
    fn of(splice: &'a Splice, locator: &mut Locator<'_>) -> Self {
        let location = locator.locate(splice.place);
        let end = match location.extent {
            Extent::Text { end, .. } => Some(end),
            _ => None,
        };
        Self {
            file: location.file.shown_path(),
            offset: splice.range.start,
            length: splice.range.len(),
            line: location.start().map(|start| start.line),
            column: location.start().map(|start| start.column),
            end_line: end.map(|end| end.line),
            end_column: end.map(|end| end.column),
            text: &splice.text,
        }
    }
}

/// The field names are keys of `summary` in JSON.
#[derive(Debug, Serialize)]
pub struct FixCounts {
    fixable: usize,
    /// Counts the findings that need `--unsafe-fixes` too.
    unsafe_fixable: usize,
    /// These count the findings that this run has mended, and the files that it has changed.
    fixed: usize,
    fixed_files: usize,
    renamed: Vec<Rename>,
}

impl FixCounts {
    pub fn of(Outcome { session, fixes, repairs, .. }: &Outcome) -> Self {
        let moves = repairs.iter().flat_map(|repairs| &repairs.changes.moves);
        Self {
            fixable: fixes.count(Safety::Safe),
            unsafe_fixable: fixes.count(Safety::Unsafe),
            fixed: repairs.as_ref().map_or(0, |repairs| repairs.fixed),
            fixed_files: repairs.as_ref().map_or(0, |repairs| repairs.changes.file_count()),
            renamed: moves
                .map(|step| Rename::of(step, |path| session.inventory.shown(path)))
                .collect(),
        }
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let renamed = self.renamed.iter();
        let mut notes: Vec<_> =
            renamed.map(|Rename { from, to }| format!("Renamed `{from}` to `{to}`.")).collect();
        if self.fixed > 0 {
            let files = count(self.fixed_files, "file");
            notes.push(format!("Fixed {} in {files}.", count(self.fixed, "finding")));
        }
        if self.fixable > 0 {
            let findings = count(self.fixable, "finding");
            notes.push(format!("`--fix` would mend {findings}; `--diff` shows how."));
        }
        if self.unsafe_fixable > 0 {
            let findings = count(self.unsafe_fixable, "finding");
            notes.push(format!(
                "For {findings} there is only a guess: `--diff --unsafe-fixes` shows it."
            ));
        }
        notes
    }
}
