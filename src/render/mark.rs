//! Holds the mark by which a WAV file is known for a rendering that nobody has changed since.
//!
//! It is the file's last chunk: a standard tag that names the software, and holds the CRC-32 of
//! all the bytes before it.

use crate::formats::Span;
use crate::input::{ReadError, Reader};

const OPENING: &[u8] = b"LIST\x20\0\0\0INFOISFT\x14\0\0\0osbd-lint ";
/// Eight hex digits and two NULs follow the opening.
const MARK_BYTES: u32 = OPENING.len() as u32 + 10;
/// The size in a WAV's header counts the bytes after these.
const RIFF_HEADER_BYTES: u32 = 8;

fn mark_for(digest: u32) -> Vec<u8> {
    [OPENING, format!("{digest:08x}\0\0").as_bytes()].concat()
}

/// Appends the mark to a whole WAV file.
pub fn append(mut wav: Vec<u8>) -> Vec<u8> {
    let size = wav.len() as u32 + MARK_BYTES - RIFF_HEADER_BYTES;
    wav[4..8].copy_from_slice(&size.to_le_bytes());
    wav.extend(mark_for(crc32fast::hash(&wav)));
    wav
}

/// Tells whether a file ends in the mark that the rest of it calls for.
pub fn is_intact(file: &Reader) -> Result<bool, ReadError> {
    let Some(start) = file.len().checked_sub(MARK_BYTES) else { return Ok(false) };
    let mark = file.read(Span::new(start, MARK_BYTES))?;
    Ok(mark.starts_with(OPENING) && mark == mark_for(crc32fast::hash(&file.read_head(start)?)))
}
