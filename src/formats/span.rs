//! Describes where a value came from.

use std::ops::Range;

use serde::{Serialize, Serializer};

/// Covers bytes of a binary file, or of a text file's decoded text. Oni's offsets are 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    /// Stands for a whole file, or for a field that a record's version lacks.
    pub const NONE: Self = Self::new(0, 0);

    pub const fn new(start: u32, len: u32) -> Self {
        Self { start, len }
    }

    /// Returns the offset just past the span. It is wider than an offset, so that it never wraps.
    pub fn end(self) -> u64 {
        u64::from(self.start).saturating_add(self.len.into())
    }

    /// Returns whether the span lies inside a file or block of `len` bytes.
    pub fn fits(self, len: u32) -> bool {
        self.end() <= len.into()
    }

    /// Returns the span from the start of this span to the end of `last`.
    pub fn through(self, last: Self) -> Self {
        let len = last.start.saturating_sub(self.start);
        Self::new(self.start, len.saturating_add(last.len))
    }

    /// Returns `len` bytes, `offset` bytes into this span.
    pub fn part(self, offset: u32, len: u32) -> Self {
        Self::new(self.start.saturating_add(offset), len)
    }

    /// Returns the start of the span, cut to `at_most` bytes.
    pub fn first(self, at_most: u32) -> Self {
        self.part(0, self.len.min(at_most))
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start as usize).saturating_add(self.len as usize)
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        let narrow = |value| u32::try_from(value).unwrap_or(u32::MAX);
        Self::new(narrow(range.start), narrow(range.len()))
    }
}

/// Represents a value and its span. It serialises as the bare value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Field<T> {
    /// Returns a value that no bytes hold.
    pub fn implied(value: T) -> Self {
        Self { value, span: Span::NONE }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Field<U> {
        Field { value: convert(self.value), span: self.span }
    }
}

impl<'a> Field<&'a str> {
    pub fn whole(text: &'a str) -> Self {
        Self { value: text, span: Span::from(0..text.len()) }
    }

    /// Gives its span to `piece`, which must be a slice of this text.
    pub fn locate(self, piece: &'a str) -> Self {
        let offset = piece.as_ptr().addr().saturating_sub(self.value.as_ptr().addr());
        Self { value: piece, span: self.span.part(offset as u32, piece.len() as u32) }
    }
}

impl<T: Serialize> Serialize for Field<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}
