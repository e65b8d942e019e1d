//! Reads with checks from a slice that knows its place in the file, so that every span is absolute.

use std::ffi::CStr;
use std::fmt;

use super::{Field, Name, Span};

/// Represents a four-character code in reading order. Oni's files store most of them reversed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag(pub [u8; 4]);

impl Tag {
    pub fn reversed(self) -> Self {
        Self(u32::from_le_bytes(self.0).to_be_bytes())
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}

/// Holds bytes that know their place in a file. Offsets count from the start of the slice. A read
/// past its end is `None`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bytes<'a> {
    data: &'a [u8],
    base: u32,
}

impl<'a> Bytes<'a> {
    /// Wraps `data`, which was read at offset `base`.
    pub fn new(data: &'a [u8], base: u32) -> Self {
        Self { data, base }
    }

    pub fn data(self) -> &'a [u8] {
        self.data
    }

    pub fn span(self) -> Span {
        Span::new(self.base, self.data.len() as u32)
    }

    pub fn slice(self, at: u32, len: u32) -> Option<Self> {
        let data = self.data.get(Span::new(at, len).range())?;
        Some(Self::new(data, self.base.checked_add(at)?))
    }

    /// Returns everything from `at` on.
    pub fn after(self, at: u32) -> Option<Self> {
        self.slice(at, self.span().len.checked_sub(at)?)
    }

    /// Returns `count` rows of `size` bytes from `at` on, if all of them are there.
    pub fn rows(
        self,
        at: u32,
        count: u32,
        size: u32,
    ) -> Option<impl Iterator<Item = Self> + Clone> {
        let table = self.slice(at, count.checked_mul(size)?)?;
        Some((0..count).filter_map(move |row| table.slice(row.saturating_mul(size), size)))
    }

    pub fn array<const N: usize>(self, at: u32) -> Option<Field<[u8; N]>> {
        let bytes = self.slice(at, N as u32)?;
        Some(Field { value: *bytes.data.first_chunk()?, span: bytes.span() })
    }

    pub fn u16(self, at: u32) -> Option<Field<u32>> {
        Some(self.array(at)?.map(|raw| u16::from_le_bytes(raw).into()))
    }

    pub fn u32(self, at: u32) -> Option<Field<u32>> {
        Some(self.array(at)?.map(u32::from_le_bytes))
    }

    /// Reads a tag that is stored reversed.
    pub fn tag(self, at: u32) -> Option<Field<Tag>> {
        Some(self.array(at)?.map(|raw| Tag(raw).reversed()))
    }

    /// Reads a field of `width` bytes that ends at its first NUL, if it has one. The span is the
    /// whole field's.
    pub fn name(self, at: u32, width: u32) -> Option<Field<Name>> {
        let field = self.slice(at, width)?;
        let text = CStr::from_bytes_until_nul(field.data).map_or(field.data, CStr::to_bytes);
        Some(Field { value: text.into(), span: field.span() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_count_from_the_start_of_the_file() {
        let bytes = Bytes::new(b"..\x01\x02\0\0mASO", 100).after(2).unwrap();
        let number = bytes.u32(0).unwrap();
        assert_eq!((number.value, number.span), (0x0201, Span::new(102, 4)));
        assert_eq!(bytes.tag(4).unwrap().value, Tag(*b"OSAm"));
    }

    #[test]
    fn a_name_ends_at_its_nul_but_spans_its_field() {
        let name = Bytes::new(b"door\0old", 8).name(0, 8).unwrap();
        assert_eq!((name.value, name.span), ("door".into(), Span::new(8, 8)));
        assert_eq!(Bytes::new(b"doorbell", 0).name(0, 4).unwrap().value, "door".into());
    }

    #[test]
    fn nothing_is_read_past_the_end() {
        let bytes = Bytes::new(b"abcdef", 0);
        assert!(bytes.u32(2).is_some());
        assert!(bytes.u32(3).is_none());
        assert!(bytes.slice(u32::MAX, 2).is_none());
        assert_eq!(bytes.rows(0, 3, 2).unwrap().count(), 3);
        assert!(bytes.rows(0, 0x8000_0000, 2).is_none());
    }
}
