//! Turns spans into offsets, lines and columns. Files are read again only if something points into
//! them.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use foldhash::HashMap;

use super::text::printable;
use crate::formats::Span;
use crate::input::storage::Storage;
use crate::input::{FileId, Files, Place, Reader, SourceFile, location_of, with_slashes};
use crate::limits;

const KEPT_FILES: usize = 16;
/// A column is counted from the nearest of these marks, so a very long line costs no more.
const MARK_BYTES: usize = 256;

/// Represents a place in a text. Lines and columns start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Represents a text file, indexed so that an offset is quickly turned into a [`Position`].
pub struct Text {
    pub text: String,
    line_starts: Vec<usize>,
    /// Says how many characters precede each multiple of `MARK_BYTES`.
    marks: Vec<usize>,
}

/// Counts the UTF-8 characters that start in `bytes`.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

/// Returns the offset of each line. A line ends with CR, LF, or a pair of them in either order.
fn line_starts(bytes: &[u8]) -> Vec<usize> {
    let mut starts = vec![0];
    let mut start = 0;
    while let Some(length) = bytes[start..].iter().position(|byte| b"\r\n".contains(byte)) {
        let is_pair = matches!(bytes[start + length..], [b'\r', b'\n', ..] | [b'\n', b'\r', ..]);
        start += length + 1 + usize::from(is_pair);
        starts.push(start);
    }
    starts
}

impl Text {
    fn new(text: String) -> Self {
        let mut marks = vec![0];
        let mut total = 0;
        for block in text.as_bytes().chunks(MARK_BYTES) {
            total += characters(block);
            marks.push(total);
        }
        Self { line_starts: line_starts(text.as_bytes()), marks, text }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let mark = offset / MARK_BYTES;
        self.marks[mark] + characters(&self.text.as_bytes()[mark * MARK_BYTES..offset])
    }

    /// Returns the nearest character boundary: the file may have changed since it was linted.
    pub fn clamp(&self, offset: usize) -> usize {
        self.text.floor_char_boundary(offset)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.clamp(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let column =
            self.characters_before(offset) - self.characters_before(self.line_starts[line - 1]) + 1;
        Position { line, column }
    }

    /// Returns the bytes of a line, without its end.
    pub fn line(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.line_starts.get(line.checked_sub(1)?)?;
        let next = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        Some(start..start + self.text[start..next].trim_end_matches(['\r', '\n']).len())
    }
}

/// Says what a file holds now, for an excerpt.
pub enum Content {
    Text(Text),
    Binary(Reader),
    /// It has gone or changed since it was linted. Its findings are shown without excerpts.
    Unreadable,
}

impl Content {
    fn of(file: &SourceFile) -> Self {
        if !file.is_text() {
            return file.open().map_or(Self::Unreadable, Self::Binary);
        }
        file.read_whole(limits::XML_BYTES).map_or(Self::Unreadable, |bytes| {
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            Self::Text(Text::new(text.into_owned()))
        })
    }
}

/// Holds the part of a file that a place covers.
#[derive(Clone, Copy, Debug)]
pub enum Extent {
    WholeFile,
    Bytes(Span),
    /// The end is one past the last character.
    Text {
        start: Position,
        end: Position,
    },
}

/// Represents a place as a person or a CI service would look it up.
pub struct Location<'a> {
    pub file: &'a SourceFile,
    pub extent: Extent,
}

impl Location<'_> {
    pub fn bytes(&self) -> Option<Span> {
        match self.extent {
            Extent::Bytes(span) => Some(span),
            _ => None,
        }
    }

    pub fn start(&self) -> Option<Position> {
        match self.extent {
            Extent::Text { start, .. } => Some(start),
            _ => None,
        }
    }

    /// Returns its lines and columns in the file of [`Self::path_in`]. A zip or binary file has
    /// none.
    pub fn lines_in_workspace(&self) -> Option<Range<Position>> {
        match self.extent {
            Extent::Text { start, end } if self.file.archive().is_none() => Some(start..end),
            _ => None,
        }
    }

    /// Returns the file that a CI service knows, which for an entry is its zip, with `/` between
    /// folders.
    pub fn path_in(&self, Workspace { storage, top }: Workspace<'_>) -> String {
        let path = self.file.archive().unwrap_or(&self.file.path);
        let location = top.and_then(|_| location_of(storage, path));
        let relative = location.as_deref().and_then(|location| location.strip_prefix(top?).ok());
        with_slashes(relative.unwrap_or(path))
    }
}

/// Holds the folder from which a CI service expects paths.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    pub storage: &'a dyn Storage,
    pub top: Option<&'a Path>,
}

/// Shows as `file:line:column` or `file @ 0xoffset`, and is safe to print.
impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = printable(&self.file.shown_path());
        // At the start of a line, `::` would be a workflow command.
        let guard = if path.trim_start().starts_with("::") { "./" } else { "" };
        match self.extent {
            Extent::WholeFile => write!(f, "{guard}{path}"),
            Extent::Bytes(span) => write!(f, "{guard}{path} @ {:#x}", span.start),
            Extent::Text { start, .. } => {
                write!(f, "{guard}{path}:{}:{}", start.line, start.column)
            }
        }
    }
}

/// Turns places into locations, and keeps the last few files that it has read.
pub struct Locator<'a> {
    files: &'a Files,
    kept: HashMap<FileId, Content>,
}

impl<'a> Locator<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, kept: HashMap::default() }
    }

    pub fn content(&mut self, id: FileId) -> &Content {
        if self.kept.len() >= KEPT_FILES && !self.kept.contains_key(&id) {
            self.kept.clear();
        }
        self.kept.entry(id).or_insert_with(|| Content::of(&self.files[id]))
    }

    pub fn locate(&mut self, place: Place) -> Location<'a> {
        let file = &self.files[place.file];
        let extent = if file.is_text() {
            self.extent_in_text(place)
        } else if place.span.len == 0 {
            Extent::WholeFile
        } else {
            Extent::Bytes(place.span)
        };
        Location { file, extent }
    }

    fn extent_in_text(&mut self, place: Place) -> Extent {
        if place.span.len == 0 {
            let top = Position { line: 1, column: 1 };
            return Extent::Text { start: top, end: top };
        }
        let Content::Text(text) = self.content(place.file) else { return Extent::WholeFile };
        let Range { start, end } = place.span.range();
        Extent::Text { start: text.position(start), end: text.position(end) }
    }
}
