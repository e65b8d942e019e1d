//! An open file, of which only the ranges that matter are read.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;

use super::ReadError;
use crate::formats::{Bytes, Span};

/// A file up to this size is read whole: one call costs less than several.
const SMALL_FILE_BYTES: u32 = 16 << 10;
/// Ranges this close are read in one call, for the same reason.
const MERGED_GAP_BYTES: u64 = 1024;

#[derive(Debug)]
pub enum Reader {
    Disk { file: File, len: u32 },
    Memory(Arc<Vec<u8>>),
}

impl Reader {
    pub(super) fn of_file(file: File) -> Result<Self, ReadError> {
        // Oni's offsets are 32 bits, so nothing can point further.
        let len = u32::try_from(file.metadata()?.len()).unwrap_or(u32::MAX);
        let reader = Self::Disk { file, len };
        if len > SMALL_FILE_BYTES {
            return Ok(reader);
        }
        Ok(Self::Memory(Arc::new(reader.read(Span::new(0, len))?)))
    }

    pub fn len(&self) -> u32 {
        match self {
            Self::Disk { len, .. } => *len,
            Self::Memory(bytes) => bytes.len() as u32,
        }
    }

    pub fn read(&self, span: Span) -> Result<Vec<u8>, ReadError> {
        let mut bytes = vec![0; span.len as usize];
        self.fill(span.start, &mut bytes)?;
        Ok(bytes)
    }

    /// The first `len` bytes, or all of a shorter file.
    pub fn read_head(&self, len: u32) -> Result<Vec<u8>, ReadError> {
        self.read(Span::new(0, self.len().min(len)))
    }

    /// The whole file, if it has no more than `limit` bytes.
    pub fn read_whole(&self, limit: u32) -> Result<Vec<u8>, ReadError> {
        if self.len() > limit {
            return Err(ReadError::TooLarge(limit));
        }
        self.read_head(limit)
    }

    /// Fills all of `buffer` with the bytes from `offset` on.
    pub fn fill(&self, offset: u32, buffer: &mut [u8]) -> Result<(), ReadError> {
        match self {
            Self::Disk { file, .. } => read_at(file, offset.into(), buffer)?,
            Self::Memory(bytes) => {
                let mut cursor = Cursor::new(bytes.as_slice());
                cursor.set_position(offset.into());
                cursor.read_exact(buffer)?;
            }
        }
        Ok(())
    }

    /// The bytes of `span` as a stream. It must lie inside the file.
    pub fn section(&self, span: Span) -> impl Read + '_ {
        Section { reader: self, rest: span }
    }

    /// Reads all of `spans`, which must lie inside the file. No byte is read twice.
    pub fn read_ranges(&self, spans: impl IntoIterator<Item = Span>) -> Result<Ranges, ReadError> {
        if let Self::Memory(bytes) = self {
            let runs = vec![Run { span: Span::new(0, self.len()), position: 0 }];
            return Ok(Ranges { runs, bytes: Arc::clone(bytes) });
        }
        let runs = merge_into_runs(spans.into_iter().collect());
        let mut bytes = vec![0; runs.last().map_or(0, |run| run.in_memory().end)];
        for run in &runs {
            self.fill(run.span.start, &mut bytes[run.in_memory()])?;
        }
        Ok(Ranges { runs, bytes: Arc::new(bytes) })
    }

    pub(super) fn into_stream(self) -> Stream {
        match self {
            Self::Disk { file, .. } => Stream::Disk(file),
            Self::Memory(bytes) => Stream::Memory(Cursor::new(Arc::unwrap_or_clone(bytes))),
        }
    }
}

struct Section<'a> {
    reader: &'a Reader,
    rest: Span,
}

impl Read for Section<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.rest.len as usize);
        self.reader.fill(self.rest.start, &mut buffer[..len]).map_err(|error| match error {
            ReadError::Io(error) => io::Error::new(error.kind(), error),
            other => io::Error::other(other),
        })?;
        self.rest = self.rest.part(len as u32, self.rest.len - len as u32);
        Ok(len)
    }
}

#[cfg(unix)]
fn read_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

/// This moves the file's cursor, so two threads must not share one `Reader`.
#[cfg(not(unix))]
fn read_at(mut file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}

/// A stretch of a file that is read in one call.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    span: Span,
    /// Where it starts in the bytes that were read.
    position: usize,
}

impl Run {
    fn in_memory(self) -> std::ops::Range<usize> {
        self.position..self.position + self.span.len as usize
    }
}

fn merge_into_runs(mut spans: Vec<Span>) -> Vec<Run> {
    spans.sort_unstable_by_key(|span| span.start);
    let mut runs: Vec<Run> = Vec::new();
    for span in spans {
        match runs.last_mut() {
            Some(last) if u64::from(span.start) <= last.span.end() + MERGED_GAP_BYTES => {
                last.span.len = last.span.len.max(last.span.through(span).len);
            }
            last => {
                let position = last.map_or(0, |last| last.in_memory().end);
                runs.push(Run { span, position });
            }
        }
    }
    runs
}

/// Parts of a file, in memory.
pub struct Ranges {
    /// In file order.
    runs: Vec<Run>,
    bytes: Arc<Vec<u8>>,
}

impl Ranges {
    /// One of the spans that were read, or a part of one. Any other span gives no bytes.
    pub fn get(&self, span: Span) -> Bytes<'_> {
        let following = self.runs.partition_point(|run| run.span.start <= span.start);
        let bytes = self.runs[..following].last().and_then(|run| {
            let of_run = &self.bytes[run.in_memory()];
            of_run.get(Span::new(span.start - run.span.start, span.len).range())
        });
        Bytes::new(bytes.unwrap_or(&[]), span.start)
    }
}

/// A file as the zip library reads one.
#[derive(Debug)]
pub(super) enum Stream {
    Disk(File),
    Memory(Cursor<Vec<u8>>),
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Disk(file) => file.read(buffer),
            Self::Memory(cursor) => cursor.read(buffer),
        }
    }
}

impl Seek for Stream {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        match self {
            Self::Disk(file) => file.seek(position),
            Self::Memory(cursor) => cursor.seek(position),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn close_spans_are_one_run_and_far_ones_are_not() {
        let spans =
            vec![Span::new(5000, 10), Span::new(0, 100), Span::new(1124, 6), Span::new(2, 4)];
        let runs = [
            Run { span: Span::new(0, 1130), position: 0 },
            Run { span: Span::new(5000, 10), position: 1130 },
        ];
        assert_eq!(merge_into_runs(spans), runs);
    }

    #[test]
    fn a_section_ends_where_its_span_does() {
        let reader = Reader::Memory(Arc::new(b"header, audio, trailer".to_vec()));
        let mut section = reader.section(Span::new(8, 5));
        let mut buffer = [0; 3];
        assert_eq!((section.read(&mut buffer).unwrap(), &buffer), (3, b"aud"));
        assert_eq!(io::read_to_string(section).unwrap(), "io");
    }

    #[test]
    fn a_file_of_exactly_the_limit_is_read_whole() {
        let reader = Reader::Memory(Arc::new(vec![7; 4]));
        assert_eq!(reader.read_whole(4).unwrap(), [7; 4]);
        assert!(matches!(reader.read_whole(3), Err(ReadError::TooLarge(3))));
    }
}
