//! Describes where each part of a patched document came from.

use crate::formats::Span;

/// Points at text in a patch. A later edit compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    /// Holds the number that the caller gave to the patch. It rises in the order of application.
    pub patch: usize,
    /// Covers the first line of the directive.
    pub directive: Span,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Stands for a span of the record that was exported. [`Span::NONE`] stands for the record as a
    /// whole.
    Original(Span),
    Patch(Edit),
}

impl Origin {
    pub fn edit(self) -> Option<Edit> {
        match self {
            Self::Original(_) => None,
            Self::Patch(edit) => Some(edit),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    /// The origin holds from this offset to the next mark's.
    start: usize,
    origin: Origin,
}

/// Leads from the spans of a patched record back to the files that a user can open.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    marks: Vec<Mark>,
}

impl SourceMap {
    /// Returns the last edit within `span`, or else the part of the original that it covers.
    pub fn origin(&self, span: Span) -> Origin {
        let range = span.range();
        let first = self.marks.partition_point(|mark| mark.start <= range.start).saturating_sub(1);
        let marks = self.marks.iter().skip(first).take_while(|mark| mark.start < range.end);
        let merged = marks.map(|mark| mark.origin).reduce(|left, right| match (left, right) {
            (Origin::Patch(left), Origin::Patch(right)) => Origin::Patch(left.max(right)),
            (Origin::Patch(_), _) | (_, Origin::Original(Span::NONE)) => left,
            (_, Origin::Patch(_)) | (Origin::Original(Span::NONE), _) => right,
            (Origin::Original(left), Origin::Original(right)) => {
                Origin::Original(left.min(right).through(left.max(right)))
            }
        });
        merged.unwrap_or(Origin::Original(Span::NONE))
    }
}

/// Holds XML text with its source map.
#[derive(Clone, Debug, Default)]
pub struct MappedXml {
    pub text: String,
    pub map: SourceMap,
}

impl MappedXml {
    pub fn push(&mut self, pieces: &[&str], origin: Origin) {
        if self.map.marks.last().is_none_or(|last| last.origin != origin) {
            self.map.marks.push(Mark { start: self.text.len(), origin });
        }
        self.text.extend(pieces.iter().copied());
    }
}
