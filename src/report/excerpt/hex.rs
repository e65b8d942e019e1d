//! Draws the rows of a hex dump around a field of a binary file.

use super::{Snippet, gutter_width};
use crate::formats::Span;
use crate::input::Reader;

/// A field that names an OSBD or SNDD has this size.
const NAME_FIELD_BYTES: u32 = 32;
/// No more of a field than this is shown.
const SHOWN_BYTES: u32 = 32;
/// A byte takes two digits and a blank.
const COLUMNS_PER_BYTE: usize = 3;

/// Returns `None` if the field lies outside the file. `name` is what it is known to hold.
pub fn snippet(reader: &Reader, field: Span, name: Option<&[u8]>, width: usize) -> Option<Snippet> {
    let rest_of_file = |start: u32| Some(Span::new(start, reader.len().checked_sub(start)?));
    let shown = rest_of_file(field.start)?.first(field.len.min(SHOWN_BYTES));
    let length = name_length(&reader.read(shown).ok()?, field, name).unwrap_or(shown.len);
    let last_byte = field.start + length.checked_sub(1)?;

    let row_bytes = [16, 8].into_iter().find(|&bytes| row_width(bytes) <= width).unwrap_or(4);
    let first_row = field.start / row_bytes;
    let last_row = last_byte / row_bytes;
    let mut snippet = Snippet::default();
    // A field within one row is shown with the row before it.
    for row in first_row.min(last_row.saturating_sub(1))..=last_row {
        let start = row * row_bytes;
        let bytes = reader.read(rest_of_file(start)?.first(row_bytes)).ok()?;
        snippet.text += &format!("{start:08x}  ");
        if row >= first_row {
            let offset_of = |byte: u32| snippet.text.len() + COLUMNS_PER_BYTE * byte as usize;
            let first = field.start.saturating_sub(start);
            let last = (last_byte - start).min(row_bytes - 1);
            snippet.underlines.push(offset_of(first)..offset_of(last + 1) - 1);
        }
        snippet.text += &digits_and_letters(&bytes, row_bytes);
    }
    Some(snippet)
}

/// Returns the bytes of a name field that are the name's own. An empty name is shown by its NUL.
fn name_length(bytes: &[u8], field: Span, known_name: Option<&[u8]>) -> Option<u32> {
    let name = &bytes[..bytes.iter().position(|&byte| byte == 0)?];
    let looks_like_one = field.len == NAME_FIELD_BYTES && !name.iter().any(u8::is_ascii_control);
    (known_name == Some(name) || looks_like_one).then_some(name.len().max(1) as u32)
}

fn row_width(row_bytes: u32) -> usize {
    gutter_width(1) + "00000000  ".len() + (COLUMNS_PER_BYTE + 1) * row_bytes as usize + 1
}

fn digits_and_letters(bytes: &[u8], row_bytes: u32) -> String {
    let digits: String = bytes.iter().map(|byte| format!("{byte:02x} ")).collect();
    let letter = |&byte: &u8| if byte.is_ascii_graphic() { char::from(byte) } else { '.' };
    let letters: String = bytes.iter().map(letter).collect();
    format!("{digits:columns$} {letters}\n", columns = COLUMNS_PER_BYTE * row_bytes as usize)
}
