//! Cuts a field's line in a text file, and the lines next to it, to the width.

use textwrap::core::display_width;

use super::{Snippet, gutter_width};
use crate::formats::Span;
use crate::report::locate::Text;
use crate::report::text::printable;

/// A field that goes on past its first line is underlined to that line's end.
pub fn snippet(text: &Text, field: Span, width: usize) -> Option<Snippet> {
    let number = text.position(field.range().start).line;
    let line = text.line(number)?;
    let within_line = |offset| text.clamp(offset).clamp(line.start, line.end);
    let start = within_line(field.range().start);
    let end = within_line(field.range().end);
    let room = width.saturating_sub(gutter_width(number + 1));

    // The field gets up to two thirds of the room. The text on its sides shares the rest.
    let underlined =
        if start == end { " ".into() } else { head(&text.text[start..end], room * 2 / 3) };
    let side_room = room.saturating_sub(display_width(&underlined));
    let after_needs = display_width(&head(&text.text[end..line.end], side_room / 2));
    let before = tail(&text.text[line.start..start], side_room.saturating_sub(after_needs));
    let after = head(&text.text[end..line.end], side_room.saturating_sub(display_width(&before)));

    let neighbour = |number| text.line(number).map(|line| head(&text.text[line], room));
    let mut snippet = Snippet { lines_above: number.saturating_sub(2), ..Snippet::default() };
    if let Some(above) = neighbour(number - 1) {
        snippet.text += &format!("{above}\n");
    }
    snippet.text += &before;
    snippet.underlines.push(snippet.text.len()..snippet.text.len() + underlined.len());
    snippet.text += &format!("{underlined}{after}\n");
    if let Some(below) = neighbour(number + 1).filter(|below| !below.is_empty()) {
        snippet.text += &format!("{below}\n");
    }
    Some(snippet)
}

/// Returns as much of the start of `text` as fits in `room` columns.
fn head(text: &str, room: usize) -> String {
    fitting(text.chars(), room).concat()
}

/// Returns as much of the end of `text` as fits in `room` columns.
fn tail(text: &str, room: usize) -> String {
    fitting(text.chars().rev(), room).into_iter().rev().collect()
}

/// Returns the first of `characters` as they are shown, with an ellipsis if the others do not fit.
fn fitting(characters: impl Iterator<Item = char>, room: usize) -> Vec<String> {
    // Counting a combining mark as a column keeps a line of nothing else short.
    let columns = |shown: &str| display_width(shown).max(1);
    let mut kept: Vec<String> = Vec::new();
    let mut used = 0;
    for character in characters {
        let shown =
            if character == '\t' { "    ".into() } else { printable(&character.to_string()) };
        used += columns(&shown);
        kept.push(shown);
        if used > room {
            while let Some(dropped) = kept.pop_if(|_| used >= room) {
                used -= columns(&dropped);
            }
            kept.push("…".into());
            break;
        }
    }
    kept
}
