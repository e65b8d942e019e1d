//! The header: which edition a file is for, and where its tables and blocks lie.

use std::fmt;

use super::{DESCRIPTOR_BYTES, HEADER_BYTES, NAME_ENTRY_BYTES};
use crate::formats::{Bytes, Fault, Field, Span, Tag};
use crate::limits;

const TEMPLATE_ENTRY_BYTES: u32 = 16;
/// OniSplit rounds the size of a block up to this.
const BLOCK_ALIGNMENT: u32 = 32;
const RECORD_SIZES: [u8; 8] = [64, 0, 20, 0, 16, 0, 8, 0];

/// The edition of the game that a file was packed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    Windows,
    /// Also the Windows demo, which has the same checksum.
    Mac,
    OniX,
    Unknown(u64),
}

impl Edition {
    fn of(checksum: u64) -> Self {
        match checksum {
            0x0003_BCDF_33DC_271F => Self::Windows,
            0x0003_BCDF_23C1_3061 => Self::Mac,
            0 => Self::OniX,
            other => Self::Unknown(other),
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Windows => f.write_str("Windows"),
            Self::Mac => f.write_str("Mac or Windows demo"),
            Self::OniX => f.write_str("OniX"),
            Self::Unknown(0x0003_BA70_A8D8_AE11) => f.write_str("PlayStation 2"),
            Self::Unknown(checksum) => write!(f, "checksum {checksum:#018x}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A level or plugin: `.dat`.
    Level,
    /// One resource: `.oni`.
    Single,
}

/// A header whose tables and blocks all lie inside the file.
#[derive(Debug)]
pub struct Header {
    pub edition: Edition,
    pub descriptors: Span,
    pub name_entries: Span,
    pub data_block: Span,
    pub name_block: Span,
    /// Empty in a level file.
    pub raw_block: Span,
}

impl Header {
    /// `head` is the start of a file of `file_len` bytes.
    pub fn parse(head: &[u8], file_len: u32, form: Form) -> Result<Self, Fault> {
        let head = Bytes::new(head, 0);
        crate::formats::GitLfsPointer::refuse(head.data())?;
        if head.span().len < HEADER_BYTES {
            let problem = format!("the file has {file_len} bytes; the header alone needs 64");
            return Err(Fault::new(head.span(), "the whole file", problem));
        }
        check_version(head.tag(0x08).unwrap_or_default(), form)?;
        let sizes = head.array(0x0C).unwrap_or_default();
        if form == Form::Level && sizes.value != RECORD_SIZES {
            let problem = "the header's record sizes are not 64, 20, 16 and 8";
            return Err(Fault::new(sizes.span, "record sizes", problem));
        }

        let layout = Layout { head, file_len };
        let header = Span::new(0, HEADER_BYTES);
        let descriptors = layout.table("instance", 0x14, DESCRIPTOR_BYTES, header)?;
        let data_block = match form {
            Form::Level => layout.block("data", 0x20),
            // Where no raw block follows, OniSplit counts the padding but does not write it.
            Form::Single => {
                layout.block("data", 0x20).or_else(|it| layout.unpadded(0x20).ok_or(it))
            }
        };
        let checksum = head.array(0).unwrap_or_default().value;
        let (name_entries, name_block, raw_block) = match form {
            Form::Level => {
                let entries = layout.table("name", 0x18, NAME_ENTRY_BYTES, descriptors)?;
                layout.table("template", 0x1C, TEMPLATE_ENTRY_BYTES, entries)?;
                (entries, layout.block("name", 0x28)?, Span::NONE)
            }
            Form::Single => (Span::NONE, layout.block("name", 0x28)?, layout.block("raw", 0x30)?),
        };
        if name_block.len > limits::NAME_BLOCK_BYTES {
            let limit = limits::mib(limits::NAME_BLOCK_BYTES);
            let problem = format!("the name block is over the limit of {limit}");
            return Err(Fault::new(Span::new(0x2C, 4), "its size", problem));
        }
        Ok(Self {
            edition: Edition::of(u64::from_le_bytes(checksum)),
            descriptors,
            name_entries,
            data_block: data_block?,
            name_block,
            raw_block,
        })
    }
}

fn check_version(version: Field<Tag>, form: Form) -> Result<(), Fault> {
    let problem = match (&version.value.0, form) {
        (b"VR31" | b"VR33", Form::Level) | (b"VR32", Form::Single) => return Ok(()),
        (b"VR32", Form::Level) => "this is a `.oni` file under a level file's name",
        (b"VR31" | b"VR33", Form::Single) => "this is a level file under a `.oni` name",
        (b"13RV" | b"23RV" | b"33RV", _) => {
            let problem = "the file is byte-swapped (big-endian), which osbd-lint does not read";
            return Err(Fault::new(version.span, "version", problem)
                .fix("Pack it for Windows or for Intel Macs."));
        }
        _ => "this is not one of Oni's files: its version is not VR31, VR32 or VR33",
    };
    Err(Fault::new(version.span, "version", problem))
}

struct Layout<'a> {
    head: Bytes<'a>,
    file_len: u32,
}

impl Layout<'_> {
    fn table(&self, what: &str, count_at: u32, row: u32, after: Span) -> Result<Span, Fault> {
        let count = self.head.u32(count_at).unwrap_or_default();
        let table = after.part(after.len, count.value.saturating_mul(row));
        let problem = if !table.fits(self.file_len) {
            format!("passes the end of the file ({} bytes)", self.file_len)
        } else if count.value > limits::INSTANCES {
            format!("is over the limit of {} entries", limits::INSTANCES)
        } else {
            return Ok(table);
        };
        let label = format!("{what} count: {}", count.value);
        let problem = format!("the {what} table {problem}");
        Err(Fault::new(count.span, label, problem))
    }

    /// The part of a block that is there, if the file ends in the block's padding.
    fn unpadded(&self, at: u32) -> Option<Span> {
        let (start, size) = (self.head.u32(at)?, self.head.u32(at.checked_add(4)?)?);
        let present = self.file_len.checked_sub(start.value)?;
        let padded = present.checked_next_multiple_of(BLOCK_ALIGNMENT)?;
        (padded == size.value).then_some(Span::new(start.value, present))
    }

    fn block(&self, what: &str, at: u32) -> Result<Span, Fault> {
        let offset = self.head.u32(at).unwrap_or_default();
        let size = self.head.u32(at.saturating_add(4)).unwrap_or_default();
        let block = Span::new(offset.value, size.value);
        // OniSplit aligns an empty last block past the end of the file.
        if block.len == 0 {
            return Ok(Span::NONE);
        }
        if block.fits(self.file_len) {
            return Ok(block);
        }
        let (field, label) = if block.start > self.file_len {
            (offset.span, format!("its offset: {}", block.start))
        } else {
            (size.span, format!("its size: {}", block.len))
        };
        let (end, len) = (block.end(), self.file_len);
        let problem = format!("the {what} block ends at byte {end}, but the file has {len} bytes");
        Err(Fault::new(field, label, problem))
    }
}
