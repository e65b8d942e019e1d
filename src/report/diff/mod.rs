//! Writes the changes that `diff` has found, in each format.

mod json;
mod markdown;
mod notes;
mod text;
mod values;
mod wording;

use std::io::{self, Write};

use super::Format;
use crate::changes::Changes;
pub use values::{plain_value, title};

pub fn write(
    changes: &Changes,
    format: Format,
    width: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Json => json::write(changes, out),
        Format::Markdown => markdown::write(changes, out),
        _ => text::write(changes, width, out),
    }
}

/// Sets a name from a file apart from our own words, in a way that keeps it text.
type Quote = fn(&str) -> String;

fn in_backticks(text: &str) -> String {
    format!("`{text}`")
}
