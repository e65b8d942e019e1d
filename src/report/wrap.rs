//! Fits text to a terminal's width. The text may be styled, and must already be printable.

use std::io::{self, Write};

use anstyle::Style;
use textwrap::core::{Word, display_width};
use textwrap::wrap_algorithms::wrap_first_fit;

/// Text that a lead would leave fewer columns than this starts below the lead.
const LEAST_BESIDE_LEAD: usize = 24;
const BELOW_LEAD: &str = "    ";
/// Text gets this many columns however far it is indented.
const LEAST_COLUMNS: usize = 8;
/// What starts so, in backticks, is there to be copied. It is never broken, even if it overflows.
const COMMAND_STARTS: [&str; 3] = ["`osbd-lint ", "`OniSplit", "`--"];

/// Writes `text` with `first` before its first line and `rest` before the others.
pub fn write(
    out: &mut dyn Write,
    first: &str,
    rest: &str,
    text: &str,
    width: Option<usize>,
) -> io::Result<()> {
    let Some(width) = width else { return writeln!(out, "{first}{text}") };
    let room = |prefix| width.saturating_sub(display_width(prefix));
    for (position, line) in lines(text, room(first), room(rest)).iter().enumerate() {
        writeln!(out, "{}{line}", if position == 0 { first } else { rest })?;
    }
    Ok(())
}

/// Writes `lead` in `style`, then `text`, whose later lines stay clear of the lead.
pub fn hanging(
    out: &mut dyn Write,
    style: Style,
    lead: &str,
    text: &str,
    width: Option<usize>,
) -> io::Result<()> {
    let indent = display_width(lead);
    if width.is_some_and(|width| width < indent + LEAST_BESIDE_LEAD) {
        write(out, "", BELOW_LEAD, &format!("{style}{}{style:#}", lead.trim_end()), width)?;
        return write(out, BELOW_LEAD, BELOW_LEAD, text, width);
    }
    write(out, &format!("{style}{lead}{style:#}"), &" ".repeat(indent), text, width)
}

/// Breaks `text` into a line of at most `first_room` columns, and others of at most `room`.
pub fn lines(text: &str, first_room: usize, room: usize) -> Vec<String> {
    let rooms = [first_room, room].map(|columns| columns.max(LEAST_COLUMNS));
    let narrower = first_room.min(room).max(LEAST_COLUMNS);
    let pieces: Vec<Word<'_>> = phrases(text).flat_map(|phrase| fitted(phrase, narrower)).collect();
    let lines = wrap_first_fit(&pieces, &rooms.map(|columns| columns as f64));
    let join = |line: &[Word<'_>]| {
        let joined: String = line.iter().flat_map(|piece| [piece.word, piece.whitespace]).collect();
        // GitHub's runner takes a line that starts with `::` for a command, however it is indented.
        let guard = if joined.trim_start().starts_with("::") { "\\" } else { "" };
        format!("{guard}{}", joined.trim_end_matches(' '))
    };
    lines.into_iter().map(join).collect()
}

/// Splits after each blank that is not between backticks.
fn phrases(text: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    text.split_inclusive(move |character| {
        is_quoted ^= character == '`';
        character == ' ' && !is_quoted
    })
}

/// Breaks a phrase that is too long for a line at its blanks and slashes, and then anywhere.
fn fitted(phrase: &str, room: usize) -> Vec<Word<'_>> {
    let whole = Word::from(phrase);
    let is_command = COMMAND_STARTS.iter().any(|start| phrase.starts_with(start));
    if is_command || display_width(whole.word) <= room {
        return vec![whole];
    }
    textwrap::core::break_words(phrase.split_inclusive([' ', '/']).map(Word::from), room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_name_stays_on_one_line_if_it_can() {
        assert_eq!(
            lines("the group `door open` is gone", 16, 16),
            ["the group", "`door open` is", "gone"]
        );
        assert_eq!(lines("`a_very_long_name`", 10, 10), ["`a_very_lo", "ng_name`"]);
    }

    #[test]
    fn a_command_is_never_broken() {
        let wrapped = lines("Try `osbd-lint path/to/mod` now", 12, 12);
        assert_eq!(wrapped, ["Try", "`osbd-lint path/to/mod`", "now"]);
    }

    #[test]
    fn wide_characters_take_two_columns_and_styles_none() {
        assert_eq!(lines("音音音 音音音", 10, 10), ["音音音", "音音音"]);
        assert_eq!(lines("\x1b[1mbold\x1b[0m text", 10, 10).len(), 1);
    }

    #[test]
    fn no_line_becomes_a_workflow_command() {
        assert_eq!(lines("the name ::error::", 10, 10), ["the name", "\\::error::"]);
    }
}
