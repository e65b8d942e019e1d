//! Reads the header: which edition a file is for, and where its tables and blocks lie.

use std::fmt;

use super::fault::{Blamed, HeaderFault};
use super::{DESCRIPTOR_BYTES, HEADER_BYTES, NAME_ENTRY_BYTES};
use crate::formats::{Bytes, Fault, Field, GitLfsPointer, Span, Tag};
use crate::limits;

const HEADER: Span = Span::new(0, HEADER_BYTES);
const TEMPLATE_ENTRY_BYTES: u32 = 16;
/// OniSplit rounds the size of a block up to this.
pub const BLOCK_ALIGNMENT: u32 = 32;
pub const RECORD_SIZES: [u8; 8] = [64, 0, 20, 0, 16, 0, 8, 0];
pub const WINDOWS_CHECKSUM: u64 = 0x0003_BCDF_33DC_271F;
pub const MAC_CHECKSUM: u64 = 0x0003_BCDF_23C1_3061;

/// Says which edition of the game a file was packed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    Windows,
    /// This is also the Windows demo, which has the same checksum.
    Mac,
    OniX,
    Unknown(u64),
}

impl Edition {
    fn of(checksum: u64) -> Self {
        match checksum {
            WINDOWS_CHECKSUM => Self::Windows,
            MAC_CHECKSUM => Self::Mac,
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
    /// The file is a `.dat`: a level or a plugin.
    Level,
    /// The file is a `.oni`, which holds one resource.
    Single,
}

/// Represents a header whose tables and blocks all lie inside the file.
#[derive(Debug)]
pub struct Header {
    pub edition: Edition,
    pub descriptors: Span,
    pub name_entries: Span,
    pub data_block: Span,
    pub name_block: Span,
    /// This is empty in a level file.
    pub raw_block: Span,
}

impl Header {
    /// Parses `head`, the start of a file of `file_len` bytes.
    pub fn parse(head: &[u8], file_len: u32, form: Form) -> Result<Self, Fault> {
        GitLfsPointer::refuse(head)?;
        let head = Bytes::new(head, 0);
        let stated = Stated::parse(head)
            .ok_or_else(|| Fault::at(head.span(), HeaderFault::TooShort { file_len }))?;
        check_version(stated.version, form)?;
        let header = match form {
            Form::Level => stated.check_level(file_len)?,
            Form::Single => stated.check_single(file_len)?,
        };
        if header.name_block.len > limits::NAME_BLOCK_BYTES {
            return Err(Fault::at(stated.name_block.size.span, HeaderFault::NameBlockOverLimit));
        }
        Ok(header)
    }
}

fn check_version(version: Field<Tag>, form: Form) -> Result<(), Fault> {
    let fault = match (&version.value.0, form) {
        (b"VR31" | b"VR33", Form::Level) | (b"VR32", Form::Single) => return Ok(()),
        (b"VR32", Form::Level) => HeaderFault::SingleAsLevel,
        (b"VR31" | b"VR33", Form::Single) => HeaderFault::LevelAsSingle,
        (b"13RV" | b"23RV" | b"33RV", _) => HeaderFault::ByteSwapped,
        _ => HeaderFault::UnknownVersion,
    };
    Err(Fault::at(version.span, fault))
}

/// Holds the header's fields, before they are checked against the size of the file.
struct Stated {
    edition: Edition,
    version: Field<Tag>,
    record_sizes: Field<[u8; 8]>,
    instances: Table,
    names: Table,
    templates: Table,
    data_block: Block,
    name_block: Block,
    raw_block: Block,
}

impl Stated {
    fn parse(head: Bytes<'_>) -> Option<Self> {
        let head = head.slice(0, HEADER_BYTES)?;
        let table = |name, at, row_bytes| Some(Table { name, count: head.u32(at)?, row_bytes });
        let block = |name, offset_at, size_at| {
            Some(Block { name, offset: head.u32(offset_at)?, size: head.u32(size_at)? })
        };
        Some(Self {
            edition: Edition::of(u64::from_le_bytes(head.array(0)?.value)),
            version: head.tag(0x08)?,
            record_sizes: head.array(0x0C)?,
            instances: table("instance", 0x14, DESCRIPTOR_BYTES)?,
            names: table("name", 0x18, NAME_ENTRY_BYTES)?,
            templates: table("template", 0x1C, TEMPLATE_ENTRY_BYTES)?,
            data_block: block("data", 0x20, 0x24)?,
            name_block: block("name", 0x28, 0x2C)?,
            raw_block: block("raw", 0x30, 0x34)?,
        })
    }

    fn check_level(&self, file_len: u32) -> Result<Header, Fault> {
        if self.record_sizes.value != RECORD_SIZES {
            return Err(Fault::at(self.record_sizes.span, HeaderFault::RecordSizes));
        }
        let descriptors = self.instances.place_after(HEADER, file_len)?;
        let name_entries = self.names.place_after(descriptors, file_len)?;
        self.templates.place_after(name_entries, file_len)?;
        Ok(Header {
            edition: self.edition,
            descriptors,
            name_entries,
            name_block: self.name_block.place(file_len)?,
            data_block: self.data_block.place(file_len)?,
            raw_block: Span::NONE,
        })
    }

    fn check_single(&self, file_len: u32) -> Result<Header, Fault> {
        Ok(Header {
            edition: self.edition,
            descriptors: self.instances.place_after(HEADER, file_len)?,
            name_entries: Span::NONE,
            name_block: self.name_block.place(file_len)?,
            raw_block: self.raw_block.place(file_len)?,
            // Where no raw block follows, OniSplit counts the padding but does not write it.
            data_block: match self.data_block.unpadded(file_len) {
                Some(present) => present,
                None => self.data_block.place(file_len)?,
            },
        })
    }
}

struct Table {
    name: &'static str,
    count: Field<u32>,
    row_bytes: u32,
}

impl Table {
    fn place_after(&self, previous: Span, file_len: u32) -> Result<Span, Fault> {
        let count = self.count.value;
        let span = previous.part(previous.len, count.saturating_mul(self.row_bytes));
        let fault = if !span.fits(file_len) {
            HeaderFault::TablePastEnd { table: self.name, count, file_len }
        } else if count > limits::INSTANCES {
            HeaderFault::TableOverLimit { table: self.name, count }
        } else {
            return Ok(span);
        };
        Err(Fault::at(self.count.span, fault))
    }
}

struct Block {
    name: &'static str,
    offset: Field<u32>,
    size: Field<u32>,
}

impl Block {
    fn place(&self, file_len: u32) -> Result<Span, Fault> {
        let span = Span::new(self.offset.value, self.size.value);
        // OniSplit aligns an empty last block past the end of the file.
        if span.len == 0 {
            return Ok(Span::NONE);
        }
        if span.fits(file_len) {
            return Ok(span);
        }
        let blamed = if span.start > file_len {
            self.offset.map(Blamed::Offset)
        } else {
            self.size.map(Blamed::Size)
        };
        let fault = HeaderFault::BlockPastEnd {
            block: self.name,
            end: span.end(),
            file_len,
            blamed: blamed.value,
        };
        Err(Fault::at(blamed.span, fault))
    }

    /// Returns the part of the block that is there, if the file ends in the block's padding.
    fn unpadded(&self, file_len: u32) -> Option<Span> {
        let present = file_len.checked_sub(self.offset.value)?;
        let padded = present.checked_next_multiple_of(BLOCK_ALIGNMENT)?;
        (padded == self.size.value).then_some(Span::new(self.offset.value, present))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::{Buffer, placed};

    /// Returns the header of a Windows level of 200 bytes, with one instance.
    fn level() -> Buffer {
        Buffer::zeros(64)
            .put(0x00, 0x0003_BCDF_33DC_271F_u64.to_le_bytes())
            .put(0x08, "13RV")
            .put(0x0C, RECORD_SIZES)
            .u32(0x14, 1)
            .u32(0x18, 1)
            .u32(0x20, 128)
            .u32(0x24, 64)
            .u32(0x28, 192)
            .u32(0x2C, 8)
    }

    fn fault(head: Buffer) -> String {
        placed(&Header::parse(head.bytes().data(), 200, Form::Level).unwrap_err())
    }

    #[test]
    fn the_tables_follow_the_header() {
        let header = Header::parse(level().bytes().data(), 200, Form::Level).unwrap();
        assert_eq!(header.edition, Edition::Windows);
        assert_eq!(header.descriptors, Span::new(64, 20));
        assert_eq!(header.name_entries, Span::new(84, 8));
        assert_eq!(header.data_block, Span::new(128, 64));
        assert_eq!(header.name_block, Span::new(192, 8));
    }

    #[test]
    fn a_fault_points_at_its_field() {
        assert_eq!(
            fault(level().put(0x08, "23RV")),
            "0x8: this is a `.oni` file under a level file's name"
        );
        assert_eq!(
            fault(level().u32(0x14, 7)),
            "0x14: the instance table passes the end of the file (200 bytes)"
        );
        assert_eq!(
            fault(level().u32(0x2C, 9)),
            "0x2C: the name block ends at byte 201, but the file has 200 bytes"
        );
        assert_eq!(
            fault(level().u32(0x20, 300)),
            "0x20: the data block ends at byte 364, but the file has 200 bytes"
        );
    }

    #[test]
    fn a_single_may_end_in_the_padding_of_its_data() {
        let head = level().put(0x08, "23RV").u32(0x2C, 0);
        let data_block = |file_len| {
            Header::parse(head.bytes().data(), file_len, Form::Single)
                .map(|header| header.data_block)
        };
        assert_eq!(data_block(161).unwrap(), Span::new(128, 33));
        assert!(data_block(160).is_err());
    }
}
