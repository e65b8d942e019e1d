//! Spans to offsets, lines and columns. Files are read again only if something points into them.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use foldhash::HashMap;

use super::text::printable;
use crate::formats::Span;
use crate::input::{FileId, Files, Place, Reader, SourceFile, with_slashes};
use crate::limits;

/// How many files are kept open or in memory.
const KEPT_FILES: usize = 16;
/// A column is counted from the nearest of these marks, so a very long line costs no more.
const MARK_BYTES: usize = 256;

/// From 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

pub struct Text {
    pub text: String,
    line_starts: Vec<usize>,
    /// How many characters precede each multiple of `MARK_BYTES`.
    marks: Vec<usize>,
}

fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

impl Text {
    fn new(text: String) -> Self {
        let (bytes, mut line_starts, mut at) = (text.as_bytes(), vec![0], 0);
        while let Some(found) = bytes[at..].iter().position(|byte| b"\r\n".contains(byte)) {
            let is_pair = matches!(bytes[at + found..], [b'\r', b'\n', ..] | [b'\n', b'\r', ..]);
            at += found + 1 + usize::from(is_pair);
            line_starts.push(at);
        }
        let mut marks = vec![0];
        for block in bytes.chunks(MARK_BYTES) {
            marks.push(marks[marks.len() - 1] + characters(block));
        }
        Self { text, line_starts, marks }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let mark = offset / MARK_BYTES;
        self.marks[mark] + characters(&self.text.as_bytes()[mark * MARK_BYTES..offset])
    }

    /// The nearest character boundary: the file may have changed since it was linted.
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

    /// The bytes of a line, without its end.
    pub fn line(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.line_starts.get(line.checked_sub(1)?)?;
        let next = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        Some(start..start + self.text[start..next].trim_end_matches(['\r', '\n']).len())
    }
}

pub enum Content {
    Text(Text),
    Binary(Reader),
    Unreadable,
}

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

    /// The file that a CI service knows, which for an entry is its zip, with `/` between folders.
    pub fn path_in(&self, workspace: &Path) -> String {
        let path = self.file.archive().unwrap_or(&self.file.path);
        let folder = Path::new(".").join(path.parent().unwrap_or(path)).canonicalize();
        let relative = folder
            .ok()
            .and_then(|folder| Some(folder.strip_prefix(workspace).ok()?.join(path.file_name()?)));
        with_slashes(relative.as_deref().unwrap_or(path))
    }
}

/// `file:line:column` or `file @ 0xoffset`, safe to print.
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
        let file = &self.files[id];
        self.kept.entry(id).or_insert_with(|| {
            let content = match file.is_text() {
                true => file.read_up_to(limits::XML_BYTES, 0).map(|it| {
                    Content::Text(Text::new(encoding_rs::UTF_8.decode(&it.bytes).0.into()))
                }),
                false => file.open().map(Content::Binary),
            };
            content.unwrap_or(Content::Unreadable)
        })
    }

    pub fn locate(&mut self, place: Place) -> Location<'a> {
        let file = &self.files[place.file];
        let top = Position { line: 1, column: 1 };
        let extent = match (file.is_text(), place.span.len) {
            (false, 0) => Extent::WholeFile,
            (false, _) => Extent::Bytes(place.span),
            (true, 0) => Extent::Text { start: top, end: top },
            (true, _) => match (self.content(place.file), place.span.range()) {
                (Content::Text(text), range) => Extent::Text {
                    start: text.position(range.start),
                    end: text.position(range.end),
                },
                _ => Extent::WholeFile,
            },
        };
        Location { file, extent }
    }
}
