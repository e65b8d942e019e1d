//! Writes a list for a spreadsheet.

use std::io::{self, Write};

/// Excel takes a file without this mark to be in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub fn write_csv<const N: usize>(
    columns: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    // csv's error hides its kind, and a closed pipe must be told from a full disk.
    let text = Vec::from(BYTE_ORDER_MARK);
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(text);
    writer.write_record(columns)?;
    for row in rows {
        writer.write_record(row.map(as_text))?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

/// Keeps a spreadsheet from taking a cell, or a part of one, for a formula.
fn as_text(cell: String) -> String {
    // Where the comma is a decimal mark, a spreadsheet starts a new cell at each semicolon.
    let parts = crate::report::text::printable(&cell);
    let parts = parts.split(';').map(|part| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    });
    Vec::from_iter(parts).join(";")
}

/// Lists levels with blanks between them, since a spreadsheet would read `1-4` as a date.
pub fn levels<'a>(levels: impl IntoIterator<Item = &'a u8>) -> String {
    Vec::from_iter(levels.into_iter().map(u8::to_string)).join(" ")
}
