//! Maps a span of decoded text to the file's own bytes, and new text to its encoding.

use std::ops::Range;
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::formats::Span;
use crate::input::{FileId, Place, ReadError, SourceFile};
use crate::limits;

/// Puts other bytes in the place of some of a file's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    pub real_path: PathBuf,
    /// Says what is replaced, in the decoded text. A byte order mark has no span there.
    pub place: Place,
    pub text: String,
    /// Says what is replaced, in the file's own bytes.
    pub range: Range<usize>,
    /// Holds `text` in the file's encoding.
    pub bytes: Vec<u8>,
}

/// Represents a text file, decoded as the readers decode it.
pub struct Source {
    real_path: PathBuf,
    pub text: String,
    encoding: &'static Encoding,
    mark_len: usize,
    /// Maps each offset in `text`, its end included, to that of its character in the file.
    offsets: Vec<u32>,
}

impl Source {
    pub fn read(file: &SourceFile, real_path: PathBuf) -> Result<Self, ReadError> {
        Ok(Self::decode(&file.read_whole(limits::XML_BYTES)?, real_path))
    }

    fn decode(bytes: &[u8], real_path: PathBuf) -> Self {
        let (encoding, mark_len) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (text, ..) = UTF_8.decode(bytes);
        let mut offsets = Vec::with_capacity(text.len() + 1);
        let mut offset = mark_len;
        for character in text.chars() {
            offsets.extend(std::iter::repeat_n(offset as u32, character.len_utf8()));
            offset += match character {
                _ if encoding != UTF_8 => 2 * character.len_utf16(),
                char::REPLACEMENT_CHARACTER => replaced_len(&bytes[offset..]),
                _ => character.len_utf8(),
            };
        }
        offsets.push(bytes.len() as u32);
        Self { real_path, text: text.into_owned(), encoding, mark_len, offsets }
    }

    /// Replaces the text at `place`, which must be a part of [`Self::text`].
    pub fn splice(&self, place: Place, text: String) -> Splice {
        let Range { start, end } = place.span.range();
        let range = self.offsets[start] as usize..self.offsets[end] as usize;
        let bytes = self.encode(&text);
        Splice { real_path: self.real_path.clone(), place, text, range, bytes }
    }

    /// Removes the byte order mark of UTF-8, if the file has one. UTF-16 cannot do without its own.
    pub fn without_mark(&self, file: FileId) -> Option<Splice> {
        let range = 0..self.mark_len;
        (self.encoding == UTF_8 && !range.is_empty())
            .then(|| Splice { range, ..self.splice(file.at(Span::NONE), String::new()) })
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into()
        }
    }
}

/// Returns how many of the first bytes of UTF-8 became a U+FFFD: that character itself, or bad
/// bytes.
fn replaced_len(bytes: &[u8]) -> usize {
    match bytes[..bytes.len().min(4)].utf8_chunks().next() {
        Some(chunk) if chunk.valid().is_empty() => chunk.invalid().len(),
        _ => char::REPLACEMENT_CHARACTER.len_utf8(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offset_of_x(bytes: &[u8]) -> u32 {
        let source = Source::decode(bytes, PathBuf::new());
        source.offsets[source.text.find('x').unwrap()]
    }

    #[test]
    fn a_byte_order_mark_is_not_in_the_text() {
        assert_eq!(offset_of_x("\u{FEFF}éx".as_bytes()), 5);
    }

    #[test]
    fn bytes_that_are_not_utf8_keep_their_own_length() {
        assert_eq!(offset_of_x(b"\xE9x"), 1);
        assert_eq!(offset_of_x(b"\xF0\x9F\x94\xE9\xFF\xEF\xBF\xBDx"), 8);
    }

    #[test]
    fn utf16_has_pairs_and_lone_surrogates() {
        assert_eq!(offset_of_x(b"\xFF\xFE\x3D\xD8\x14\xDDx\0"), 6);
        assert_eq!(offset_of_x(b"\xFE\xFF\xD8\x3D\0x\0"), 4);
    }
}
