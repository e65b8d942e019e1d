//! Writes changes for a pull request's summary.
//!
//! Whatever comes from a file goes into a code span, where it can be no link, mention or HTML.

use std::io::{self, Write};

use super::{notes, wording};
use crate::changes::{Change, Changes};
use crate::limits;
use crate::prose::count;
use crate::report::text::printable;

pub fn write(changes: &Changes, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "### Changes to the sound\n\n{}", notes::verdict(changes))?;
    for note in notes::notes(changes, code_span) {
        writeln!(out, "\n> {note}")?;
    }
    if !changes.list.is_empty() {
        writeln!(out)?;
    }
    let mut written = 0;
    for (position, change) in changes.list.iter().enumerate() {
        let item = item(change);
        written += item.len();
        if written > limits::DIFF_MARKDOWN_BYTES {
            let rest = count(changes.list.len() - position, "more change");
            return writeln!(out, "- {rest}, which `osbd-lint diff` lists");
        }
        out.write_all(item.as_bytes())?;
    }
    Ok(())
}

fn item(change: &Change) -> String {
    let verb = wording::verb(change.verb);
    let name = code_span(&change.resource.to_string());
    let mut item = format!("- **{verb}** {name} ({})\n", wording::scope(change));
    let mut details = wording::details(change, code_span);
    if details.len() > limits::DIFF_MARKDOWN_LINES {
        // The last line stays, as it says who is affected.
        let cut = limits::DIFF_MARKDOWN_LINES - 2..details.len() - 1;
        let rest = count(cut.len(), "more line");
        details.splice(cut, [rest]);
    }
    item.extend(details.iter().map(|line| format!("  - {line}\n")));
    item
}

/// The fence is longer than any run of backticks in the text, which so cannot end the span.
fn code_span(text: &str) -> String {
    let text = printable(text);
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let needs_padding = longest_run > 0 || text.is_empty() || text.starts_with(' ');
    let padding = if needs_padding { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}
