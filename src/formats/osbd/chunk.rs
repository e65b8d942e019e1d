//! An OSBD's chunk, as a `.raw`, `.sep` or `.oni` stores it.

use super::layout::{self, FieldReader, Integer};
use super::{Kind, LATEST_VERSION, Permutation, Record};
use crate::formats::{Bytes, Field, Name, Span, Tag};

/// Enough of a chunk for [`bytes_to_decode`], and the whole of nearly every real one.
pub const HEAD_BYTES: u32 = 2048;
const HEADER_BYTES: u32 = 12;
const PERMUTATION_BYTES: u64 = 52;

#[derive(Clone, Debug)]
pub enum ChunkFault {
    InvalidTag(Field<Tag>),
    /// The chunk's own size field, which disagrees with the OSBD's.
    SizeMismatch(Field<u32>),
    /// The OSBD's size leaves no room for a header.
    NoHeader,
    /// `by` is the version or the permutation count that calls for `needed` bytes.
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
    /// What the tag says, if it is valid.
    pub kind: Option<Field<Kind>>,
    pub version: Option<u32>,
    pub record: Option<Record>,
    pub fault: Option<ChunkFault>,
}

/// How much of a chunk of `size` bytes [`decode`] needs. A corrupt size never causes a large read.
pub fn bytes_to_decode(head: Bytes<'_>, size: u32) -> u32 {
    let is_group = head.tag(0).is_some_and(|it| it.value == Kind::Group.tag());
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
    let mut chunk = Chunk::default();
    chunk.fault = fill(&mut chunk, bytes, size).err();
    chunk
}

fn fill(chunk: &mut Chunk, bytes: Bytes<'_>, size: u32) -> Result<(), ChunkFault> {
    let tag = bytes.tag(0).ok_or(ChunkFault::NoHeader)?;
    let kind = Kind::of_tag(tag.value).ok_or(ChunkFault::InvalidTag(tag))?;
    chunk.kind = Some(tag.map(|_| kind));
    let (own_size, version) = bytes.u32(4).zip(bytes.u32(8)).ok_or(ChunkFault::NoHeader)?;
    chunk.version = Some(version.value);
    if !sizes_agree(own_size, size) {
        return Err(ChunkFault::SizeMismatch(own_size));
    }

    let mut cursor = Cursor { bytes, at: HEADER_BYTES, overlong_list: None };
    let record = layout::read(&mut cursor, kind, version.value);
    if let Some(fault) = cursor.overlong_list {
        return Err(fault);
    }
    let Some(spare) = size.checked_sub(cursor.at) else {
        return Err(ChunkFault::Truncated {
            by: version,
            by_count: false,
            needed: cursor.at.into(),
        });
    };
    chunk.record = Some(record);
    if !(1..=LATEST_VERSION).contains(&version.value) {
        // Spare bytes are no second fault here: an unknown version may well have more fields.
        return Err(ChunkFault::UnknownVersion(version));
    }
    match spare {
        0 => Ok(()),
        _ => Err(ChunkFault::Trailing(bytes.span().part(cursor.at, spare))),
    }
}

/// Keeps counting past the end of the bytes, so that `at` ends as the size that the record needs.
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
        let at = self.advance(32);
        self.bytes.name(at, 32).unwrap_or_default()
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
