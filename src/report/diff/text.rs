//! Writes changes for a terminal.

use std::io::{self, Write};

use super::{in_backticks, notes, wording};
use crate::changes::{Changes, Verb};
use crate::report::text::{BAD, BOLD, DOUBTFUL, GOOD, NOTE, paragraph, printable};
use crate::report::wrap;

pub fn write(changes: &Changes, width: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    for change in &changes.list {
        let style = match change.verb {
            Verb::Added => GOOD,
            Verb::Removed => BAD,
            Verb::Changed => DOUBTFUL,
        };
        let verb = wording::verb(change.verb);
        let name = printable(&change.resource.to_string());
        let scope = wording::scope(change);
        let heading = format!("{style}{verb}{style:#} {BOLD}{name}{BOLD:#} ({scope})");
        wrap::write(out, "", "    ", &heading, width)?;
        for line in wording::details(change, in_backticks) {
            wrap::write(out, "  ", "    ", &printable(&line), width)?;
        }
        writeln!(out)?;
    }
    for note in notes::notes(changes, in_backticks) {
        paragraph(out, NOTE, "note: ", &note, width)?;
    }
    wrap::write(out, "", "", &format!("{BOLD}{}{BOLD:#}", notes::verdict(changes)), width)
}
