//! Finds the two chunks that matter in the way that OniSplit does. It reads sizes as signed, goes
//! on while its position is below the outer chunk's size, and never skips a pad byte.

use super::Format;
use super::fault::ImportFault;
use crate::formats::{Bytes, Fault, Field, Span, Tag};
use crate::limits;

pub const FIRST_CHUNK: u32 = 12;
const HEADER_BYTES: u32 = 8;
/// This covers a chunk's header, and as much of its body as the longest description needs.
const HEAD_BYTES: u32 = HEADER_BYTES + 50;
/// A report shows this much of a description.
const SHOWN_BYTES: u32 = 32;
const LARGEST_SIZE: u32 = i32::MAX as u32;

pub struct Chunks {
    pub description: Chunk,
    pub samples: Chunk,
}

pub struct Chunk {
    tag: Tag,
    start: u32,
    /// Holds the size that the chunk claims for its body.
    pub size: Field<u32>,
    /// Covers the part of the body that is in the file.
    pub body: Span,
    head: Vec<u8>,
}

impl Chunk {
    /// Parses `head`, which was read at `start`. There is no chunk if the file ends inside its
    /// header.
    fn parse(format: Format, head: Vec<u8>, start: u32, file_len: u32) -> Option<Self> {
        let bytes = Bytes::new(&head, start);
        let tag = Tag(bytes.array(0)?.value);
        let size = size_field(format, bytes)?;
        let body_start = start.saturating_add(HEADER_BYTES);
        let body = Span::new(body_start, file_len.saturating_sub(body_start)).first(size.value);
        Some(Self { tag, start, size, body, head })
    }

    /// Returns the first bytes of the body.
    pub fn fields(&self) -> Bytes<'_> {
        let held = self.head.get(HEADER_BYTES as usize..).unwrap_or(&[]);
        Bytes::new(held.get(..self.body.len as usize).unwrap_or(held), self.body.start)
    }

    pub fn shown(&self) -> Span {
        Span::new(self.start, self.body.len.saturating_add(HEADER_BYTES)).first(SHOWN_BYTES)
    }

    /// Returns where OniSplit looks for the next chunk, unless that is out of its range.
    fn end(&self) -> Option<u32> {
        self.body.start.checked_add(self.size.value).filter(|&end| end <= LARGEST_SIZE)
    }

    pub fn refuse(&self, fault: ImportFault) -> Fault {
        Fault::at(self.size.span, fault)
    }
}

/// Returns the size in the header of a chunk, or of the whole file.
fn size_field(format: Format, header: Bytes<'_>) -> Option<Field<u32>> {
    Some(header.array(4)?.map(match format {
        Format::Wav => u32::from_le_bytes,
        Format::Aifc => u32::from_be_bytes,
    }))
}

/// Finds the chunks of a file of `len` bytes that starts with `file_head`.
pub fn find(
    format: Format,
    file_head: Bytes<'_>,
    len: u32,
    read: impl FnMut(Span) -> Result<Vec<u8>, Fault>,
) -> Result<Chunks, Fault> {
    let outer_size = size_field(format, file_head)
        .ok_or_else(|| Fault::at(file_head.span(), ImportFault::NoSignature(format)))?;
    if !(1..=LARGEST_SIZE).contains(&outer_size.value) {
        return Err(Fault::at(outer_size.span, ImportFault::UnsetSize(outer_size.value)));
    }
    let mut walk = Walk { format, outer_size, len, pad_fault: None };
    // All that follows a pad byte is misread, so the pad byte is the cause of any later fault.
    walk.run(read).map_err(|fault| walk.pad_fault.unwrap_or(fault))
}

struct Walk {
    format: Format,
    outer_size: Field<u32>,
    len: u32,
    /// Holds the fault of the first chunk that a pad byte follows.
    pad_fault: Option<Fault>,
}

impl Walk {
    fn run(
        &mut self,
        mut read: impl FnMut(Span) -> Result<Vec<u8>, Fault>,
    ) -> Result<Chunks, Fault> {
        let [description_tag, samples_tag] = match self.format {
            Format::Wav => [Tag(*b"fmt "), Tag(*b"data")],
            Format::Aifc => [Tag(*b"COMM"), Tag(*b"SSND")],
        };
        let mut description = None;
        let mut samples = None;
        let mut position = FIRST_CHUNK;
        let mut odd_chunk: Option<Fault> = None;
        let mut chunks_left = limits::AUDIO_CHUNKS;
        while position < self.outer_size.value {
            chunks_left = chunks_left
                .checked_sub(1)
                .ok_or_else(|| Fault::of_whole_file(ImportFault::TooManyChunks))?;
            let rest = self.len.checked_sub(position).ok_or_else(|| self.cut_short())?;
            let head = read(Span::new(position, rest).first(HEAD_BYTES))?;
            if self.pad_fault.is_none() && matches!(head.as_slice(), [0, _, ..]) {
                self.pad_fault = odd_chunk.take();
            }
            let chunk = Chunk::parse(self.format, head, position, self.len)
                .ok_or_else(|| self.cut_short())?;
            let Chunk { tag, size: Field { value: size, .. }, .. } = chunk;
            position =
                chunk.end().ok_or_else(|| chunk.refuse(ImportFault::HugeChunk { tag, size }))?;
            odd_chunk = (size & 1 == 1).then(|| chunk.refuse(ImportFault::PadByte { tag, size }));
            if tag == description_tag {
                description = Some(chunk);
            } else if tag == samples_tag {
                samples = Some(chunk);
            }
        }
        Ok(Chunks {
            description: description.ok_or_else(|| self.missing(description_tag, position))?,
            samples: samples.ok_or_else(|| self.missing(samples_tag, position))?,
        })
    }

    fn cut_short(&self) -> Fault {
        let claimed = self.outer_size.value.saturating_add(HEADER_BYTES);
        Fault::at(self.outer_size.span, ImportFault::CutShort { claimed, len: self.len })
    }

    /// Returns the fault of a file in which no chunk before `end` has this tag.
    fn missing(&self, tag: Tag, end: u32) -> Fault {
        if end.saturating_add(HEADER_BYTES) <= self.len {
            let size = self.outer_size.value;
            return Fault::at(self.outer_size.span, ImportFault::SizeTooSmall { size, tag });
        }
        Fault::at(Span::new(0, FIRST_CHUNK), ImportFault::MissingChunk(tag))
    }
}
