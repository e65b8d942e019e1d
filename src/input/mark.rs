//! Marks a rendering or an HTML report, so that a later run can tell that nobody has changed it.
//!
//! A mark ends its file, and holds the CRC-32 of all the bytes before it.

use std::io::{self, Write};

use crc32fast::Hasher;

use super::{ReadError, Reader};
use crate::formats::Span;

/// Holds the bytes that stand before and after a mark's eight hex digits.
struct Frame {
    opening: &'static [u8],
    closing: &'static [u8],
}

/// A WAV's mark is its last chunk: a standard tag that names the software.
const WAV: Frame =
    Frame { opening: b"LIST\x20\0\0\0INFOISFT\x14\0\0\0osbd-lint ", closing: b"\0\0" };
const PAGE: Frame = Frame { opening: b"<!-- osbd-lint checksum ", closing: b" -->\n" };
/// The size in a WAV's header counts the bytes after these.
const RIFF_HEADER_BYTES: u32 = 8;

impl Frame {
    fn mark(&self, digest: u32) -> Vec<u8> {
        [self.opening, format!("{digest:08x}").as_bytes(), self.closing].concat()
    }

    fn mark_bytes(&self) -> u32 {
        self.mark(0).len() as u32
    }

    fn is_intact(&self, file: &Reader) -> Result<bool, ReadError> {
        let Some(start) = file.len().checked_sub(self.mark_bytes()) else { return Ok(false) };
        let mark = file.read(Span::new(start, self.mark_bytes()))?;
        Ok(mark.starts_with(self.opening)
            && mark == self.mark(crc32fast::hash(&file.read_head(start)?)))
    }
}

/// Appends the mark to a whole WAV file.
pub fn append_to_wav(mut wav: Vec<u8>) -> Vec<u8> {
    let size = wav.len() as u32 + WAV.mark_bytes() - RIFF_HEADER_BYTES;
    wav[4..8].copy_from_slice(&size.to_le_bytes());
    wav.extend(WAV.mark(crc32fast::hash(&wav)));
    wav
}

/// Tells whether a WAV file ends in the mark that the rest of it calls for.
pub fn is_intact_wav(file: &Reader) -> Result<bool, ReadError> {
    WAV.is_intact(file)
}

/// Tells whether an HTML report ends in the mark that the rest of it calls for.
pub fn is_intact_page(file: &Reader) -> Result<bool, ReadError> {
    PAGE.is_intact(file)
}

/// Passes an HTML report on as it is written, and ends it with its mark.
pub struct PageWriter<'a> {
    out: &'a mut dyn Write,
    hasher: Hasher,
}

impl<'a> PageWriter<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, hasher: Hasher::new() }
    }

    pub fn finish(self) -> io::Result<()> {
        self.out.write_all(&PAGE.mark(self.hasher.finalize()))
    }
}

impl Write for PageWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
