//! Reads only the ranges of a file that matter.

use std::fmt::Debug;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use super::ReadError;
use crate::audio::recording::RecordingFile;
use crate::formats::{Bytes, Span};

/// A file up to this size is read whole: one call costs less than several.
const SMALL_FILE_BYTES: u64 = 16 << 10;
/// Ranges this close are read in one call, for the same reason.
const MERGED_GAP_BYTES: u64 = 1024;

/// Represents a file that gives any range of its bytes, to any thread.
pub trait OpenFile: Debug + Send + Sync {
    /// Reads from `offset` on, and returns how many bytes it got, as [`Read::read`] does.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize>;
}

#[derive(Clone, Debug)]
pub enum Reader {
    Open { file: Arc<dyn OpenFile>, len: u64 },
    Memory(Arc<Vec<u8>>),
}

impl Reader {
    /// Makes the reader of a file that has `len` bytes.
    pub fn new(file: impl OpenFile + 'static, len: u64) -> Result<Self, ReadError> {
        let reader = Self::Open { file: Arc::new(file), len };
        if len > SMALL_FILE_BYTES {
            return Ok(reader);
        }
        Ok(Self::Memory(Arc::new(reader.read_head(u32::MAX)?)))
    }

    /// Returns as much of the length as counts: Oni's offsets are 32 bits, and point no further.
    pub(crate) fn len(&self) -> u32 {
        u32::try_from(self.full_len()).unwrap_or(u32::MAX)
    }

    fn full_len(&self) -> u64 {
        match self {
            Self::Open { len, .. } => *len,
            Self::Memory(bytes) => bytes.len() as u64,
        }
    }

    pub fn read(&self, span: Span) -> Result<Vec<u8>, ReadError> {
        let mut bytes = vec![0; span.len as usize];
        self.fill(span.start, &mut bytes)?;
        Ok(bytes)
    }

    /// Returns the first `len` bytes, or all of a shorter file.
    pub fn read_head(&self, len: u32) -> Result<Vec<u8>, ReadError> {
        self.read(Span::new(0, self.len().min(len)))
    }

    /// Returns the whole file, if it has no more than `limit` bytes.
    pub fn read_whole(&self, limit: u32) -> Result<Vec<u8>, ReadError> {
        if self.len() > limit {
            return Err(ReadError::TooLarge(limit));
        }
        self.read_head(limit)
    }

    /// Fills all of `buffer` with the bytes from `offset` on.
    pub fn fill(&self, offset: u32, buffer: &mut [u8]) -> Result<(), ReadError> {
        Ok(self.stream_from(offset).read_exact(buffer)?)
    }

    /// Returns the bytes of `span` as a stream. It must lie inside the file.
    pub fn section(&self, span: Span) -> impl Read + use<> {
        self.stream_from(span.start).take(span.len.into())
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

    pub(crate) fn stream_from(&self, offset: u32) -> Stream {
        Stream { reader: self.clone(), position: offset.into() }
    }
}

/// Represents a stretch of a file that is read in one call.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    span: Span,
    /// Says where it starts in the bytes that were read.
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

pub struct Ranges {
    /// The runs are in file order.
    runs: Vec<Run>,
    bytes: Arc<Vec<u8>>,
}

impl Ranges {
    /// Returns one of the spans that were read, or a part of one. Any other span gives no bytes.
    pub fn get(&self, span: Span) -> Bytes<'_> {
        let following = self.runs.partition_point(|run| run.span.start <= span.start);
        let bytes = self.runs[..following].last().and_then(|run| {
            let of_run = &self.bytes[run.in_memory()];
            of_run.get(Span::new(span.start - run.span.start, span.len).range())
        });
        Bytes::new(bytes.unwrap_or(&[]), span.start)
    }
}

/// Represents a reader with a position of its own, as the standard library's traits need.
#[derive(Debug)]
pub(crate) struct Stream {
    reader: Reader,
    position: u64,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match &self.reader {
            Reader::Open { file, .. } => file.read_at(self.position, buffer)?,
            Reader::Memory(bytes) => {
                (&bytes[self.position.min(bytes.len() as u64) as usize..]).read(buffer)?
            }
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Stream {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.reader.full_len().checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl RecordingFile for Reader {
    fn size(&self) -> u32 {
        self.len()
    }

    fn stream(&self, span: Span) -> Box<dyn Read + Send + Sync + '_> {
        Box::new(self.section(span))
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
