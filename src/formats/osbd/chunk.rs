//! Reads an OSBD's chunk, as a `.raw`, `.sep` or `.oni` stores it.

use std::sync::Arc;

use super::layout::{self, FieldReader, Integer};
use super::{Kind, LATEST_VERSION, Permutation, Record};
use crate::formats::{Bytes, Field, NAME_BYTES, Name, Span, Tag};

/// Covers enough of a chunk for [`bytes_to_decode`], and the whole of nearly every real one.
pub const HEAD_BYTES: u32 = 2048;
const HEADER_BYTES: u32 = 12;
const PERMUTATION_BYTES: u64 = 52;

#[derive(Clone, Debug)]
pub enum ChunkFault {
    InvalidTag(Field<Tag>),
    /// The chunk's own size field disagrees with the OSBD's.
    SizeMismatch(Field<u32>),
    /// The OSBD's size leaves no room for a header.
    NoHeader,
    /// The chunk ends too early. `by` is the version or the permutation count that calls for
    /// `needed` bytes.
    Truncated {
        by: Field<u32>,
        by_count: bool,
        needed: u64,
    },
    /// Unlike the faults above, these two leave the record readable.
    UnknownVersion(Field<u32>),
    Trailing(Span),
}

#[derive(Debug, Default)]
pub struct Chunk {
    /// Holds what the tag says, if it is valid.
    pub kind: Option<Field<Kind>>,
    pub version: Option<u32>,
    pub record: Option<Arc<Record>>,
    pub fault: Option<ChunkFault>,
}

/// Returns how much of a chunk of `size` bytes [`decode`] needs. A corrupt size never causes a
/// large read.
pub fn bytes_to_decode(head: Bytes<'_>, size: u32) -> u32 {
    let is_group = head.tag(0).is_some_and(|tag| tag.value == Kind::Group.tag());
    if is_group && head.u32(4).is_some_and(|own| sizes_agree(own, size)) {
        size
    } else {
        size.min(HEAD_BYTES)
    }
}

fn sizes_agree(own: Field<u32>, size: u32) -> bool {
    own.value.checked_add(8) == Some(size)
}

/// Decodes a chunk whose OSBD gives it `size` bytes, from at least its [`bytes_to_decode`].
pub fn decode(bytes: Bytes<'_>, size: u32) -> Chunk {
    let kind = match read_kind(bytes) {
        Ok(kind) => kind,
        Err(fault) => return Chunk { fault: Some(fault), ..Chunk::default() },
    };
    let (record, fault) = match read_record(bytes, kind.value, size) {
        Ok((record, mild_fault)) => (Some(Arc::new(record)), mild_fault),
        Err(fault) => (None, Some(fault)),
    };
    Chunk { kind: Some(kind), version: bytes.u32(8).map(|version| version.value), record, fault }
}

fn read_kind(bytes: Bytes<'_>) -> Result<Field<Kind>, ChunkFault> {
    let tag = bytes.tag(0).ok_or(ChunkFault::NoHeader)?;
    let kind = Kind::of_tag(tag.value).ok_or(ChunkFault::InvalidTag(tag))?;
    Ok(Field { value: kind, span: tag.span })
}

/// Returns the record, and any fault that leaves it readable.
fn read_record(
    bytes: Bytes<'_>,
    kind: Kind,
    size: u32,
) -> Result<(Record, Option<ChunkFault>), ChunkFault> {
    let own_size = bytes.u32(4).ok_or(ChunkFault::NoHeader)?;
    let version = bytes.u32(8).ok_or(ChunkFault::NoHeader)?;
    if !sizes_agree(own_size, size) {
        return Err(ChunkFault::SizeMismatch(own_size));
    }

    let mut cursor = Cursor { bytes, at: HEADER_BYTES, overlong_list: None };
    let record = layout::read(&mut cursor, kind, version.value);
    if let Some(fault) = cursor.overlong_list {
        return Err(fault);
    }
    let Some(spare) = size.checked_sub(cursor.at) else {
        let needed = cursor.at.into();
        return Err(ChunkFault::Truncated { by: version, by_count: false, needed });
    };
    let mild_fault = if !(1..=LATEST_VERSION).contains(&version.value) {
        // Spare bytes are no second fault here: an unknown version may well have more fields.
        Some(ChunkFault::UnknownVersion(version))
    } else if spare > 0 {
        Some(ChunkFault::Trailing(bytes.span().part(cursor.at, spare)))
    } else {
        None
    };
    Ok((record, mild_fault))
}

/// Keeps counting past the end of the bytes, so that `at` ends as the size that the record needs.
/// A field past the end reads as a stand-in, and [`read_record`] then discards the record.
struct Cursor<'a> {
    bytes: Bytes<'a>,
    at: u32,
    overlong_list: Option<ChunkFault>,
}

impl Cursor<'_> {
    fn advance(&mut self, len: u32) -> u32 {
        let at = self.at;
        self.at = at.saturating_add(len);
        at
    }
}

impl FieldReader for Cursor<'_> {
    fn integer(&mut self, _: &'static str, form: Integer) -> Field<u32> {
        let at = self.advance(4);
        let field = match form {
            Integer::GroupFlags => self.bytes.u16(at),
            _ => self.bytes.u32(at),
        };
        field.unwrap_or_default()
    }

    fn float(&mut self, element: &'static str) -> Field<f32> {
        self.integer(element, Integer::Unsigned).map(f32::from_bits)
    }

    fn name(&mut self, _: &'static str) -> Field<Name> {
        let at = self.advance(NAME_BYTES);
        self.bytes.name(at, NAME_BYTES).unwrap_or_default()
    }

    fn permutations(&mut self, read: impl Fn(&mut Self) -> Permutation) -> Field<Vec<Permutation>> {
        let count = self.integer("", Integer::Unsigned);
        let list_bytes = PERMUTATION_BYTES.saturating_mul(count.value.into());
        let needed = list_bytes.saturating_add(self.at.into());
        if count.value > 0 && needed > self.bytes.span().len.into() {
            self.overlong_list = Some(ChunkFault::Truncated { by: count, by_count: true, needed });
            return Field::default();
        }
        count.map(|count| (0..count).map(|_| read(self)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE: u32 = 1.0_f32.to_bits();

    /// Decodes a chunk of this tag, its true size, then these words.
    fn decoded(tag: &[u8; 4], words: &[u32]) -> Chunk {
        let body: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let bytes = [tag, &(body.len() as u32).to_le_bytes(), body.as_slice()].concat();
        decode(Bytes::new(&bytes, 0), bytes.len() as u32)
    }

    #[test]
    fn an_old_version_implies_the_fields_that_it_lacks() {
        // Version 1, two channels, no permutations.
        let chunk = decoded(b"rGSO", &[1, 2, 0]);
        assert!(chunk.fault.is_none());
        let Some(Record::Group(group)) = chunk.record.as_deref() else { panic!("no group") };
        assert_eq!((group.volume.value, group.volume.span), (1.0, Span::NONE));
        assert_eq!((group.channels.value, group.channels.span), (2, Span::new(12, 4)));
    }

    #[test]
    fn spare_bytes_and_a_newer_version_leave_the_record_readable() {
        let spare = decoded(b"rGSO", &[6, ONE, ONE, 0, 1, 0, 0xDEAD]);
        assert!(spare.record.is_some());
        assert!(matches!(spare.fault, Some(ChunkFault::Trailing(Span { start: 32, len: 4 }))));

        let newer = decoded(b"rGSO", &[7, ONE, ONE, 0, 1, 0, 0xDEAD]);
        assert!(newer.record.is_some());
        assert!(matches!(newer.fault, Some(ChunkFault::UnknownVersion(Field { value: 7, .. }))));
    }

    #[test]
    fn a_short_chunk_says_how_much_it_needs() {
        let ambient = decoded(b"mASO", &[6]);
        assert!(ambient.record.is_none());
        assert!(matches!(
            ambient.fault,
            Some(ChunkFault::Truncated { by_count: false, needed: 208, .. })
        ));
        let two_permutations = decoded(b"rGSO", &[6, ONE, ONE, 0, 1, 2]);
        assert!(matches!(
            two_permutations.fault,
            Some(ChunkFault::Truncated { by_count: true, needed: 136, .. })
        ));
    }

    #[test]
    fn a_bad_header_gives_no_record() {
        assert!(matches!(decoded(b"OSGr", &[1, 2, 0]).fault, Some(ChunkFault::InvalidTag(_))));
        assert!(matches!(decoded(b"rGSO", &[]).fault, Some(ChunkFault::NoHeader)));
        let chunk = decode(Bytes::new(b"rGSO\x09\0\0\0\x06\0\0\0", 0), 12);
        assert!(matches!(chunk.fault, Some(ChunkFault::SizeMismatch(Field { value: 9, .. }))));
    }
}
