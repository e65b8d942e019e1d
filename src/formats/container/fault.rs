//! Describes what can be wrong with a container's header and tables.

use super::HEADER_BYTES;
use crate::formats::{FaultKind, Name, Tag};
use crate::limits;

#[derive(Debug, thiserror::Error)]
pub enum HeaderFault {
    #[error("the file has {file_len} bytes; the header alone needs {HEADER_BYTES}")]
    TooShort { file_len: u32 },
    #[error("this is a `.oni` file under a level file's name")]
    SingleAsLevel,
    #[error("this is a level file under a `.oni` name")]
    LevelAsSingle,
    #[error("the file is byte-swapped (big-endian), which osbd-lint does not read")]
    ByteSwapped,
    #[error("this is not one of Oni's files: its version is not VR31, VR32 or VR33")]
    UnknownVersion,
    #[error("the header's record sizes are not 64, 20, 16 and 8")]
    RecordSizes,
    #[error("the {table} table passes the end of the file ({file_len} bytes)")]
    TablePastEnd { table: &'static str, count: u32, file_len: u32 },
    #[error("the {table} table is over the limit of {} entries", limits::INSTANCES)]
    TableOverLimit { table: &'static str, count: u32 },
    #[error("the {block} block ends at byte {end}, but the file has {file_len} bytes")]
    BlockPastEnd { block: &'static str, end: u64, file_len: u32, blamed: Blamed },
    #[error("the name block is over the limit of {}", limits::mib(limits::NAME_BLOCK_BYTES))]
    NameBlockOverLimit,
}

/// Says which of two fields puts data out of bounds, and its value.
#[derive(Clone, Copy, Debug)]
pub enum Blamed {
    Offset(u32),
    Size(u32),
}

impl FaultKind for HeaderFault {
    fn label(&self) -> String {
        match self {
            Self::TooShort { .. } => "the whole file".into(),
            Self::SingleAsLevel
            | Self::LevelAsSingle
            | Self::ByteSwapped
            | Self::UnknownVersion => "version".into(),
            Self::RecordSizes => "record sizes".into(),
            Self::TablePastEnd { table, count, .. } | Self::TableOverLimit { table, count } => {
                format!("{table} count: {count}")
            }
            Self::BlockPastEnd { blamed, .. } => match blamed {
                Blamed::Offset(offset) => format!("its offset: {offset}"),
                Blamed::Size(size) => format!("its size: {size}"),
            },
            Self::NameBlockOverLimit => "its size".into(),
        }
    }

    fn help(&self) -> Option<String> {
        matches!(self, Self::ByteSwapped).then(|| "Pack it for Windows or for Intel Macs.".into())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TableFault {
    #[error("instance {index} ({tag}) {fault}")]
    Descriptor { index: u32, tag: Tag, fault: DescriptorFault },
    #[error("a name entry points at instance {index} of {count}")]
    NameEntry { index: u32, count: usize },
}

#[derive(Debug, thiserror::Error)]
pub enum DescriptorFault {
    #[error("lies outside the data block ({block_len} bytes)")]
    OutsideData { block_len: u32, blamed: Blamed },
    #[error("is too small for its fields")]
    TooSmall,
    #[error("has the name `{}`, which does not start with its tag", name.escape_ascii())]
    UntaggedName { offset: u32, name: Name },
    #[error("has a name over the limit of {} bytes", limits::INSTANCE_NAME_BYTES)]
    NameOverLimit { offset: u32 },
    #[error("has a name that does not end inside the name block ({block_len} bytes)")]
    UnendedName { offset: u32, block_len: u32 },
}

impl FaultKind for TableFault {
    fn label(&self) -> String {
        let Self::Descriptor { fault, .. } = self else {
            return "instance index".into();
        };
        match fault {
            DescriptorFault::OutsideData { blamed, .. } => match blamed {
                Blamed::Offset(offset) => format!("data offset: {offset}"),
                Blamed::Size(size) => format!("size: {size}"),
            },
            DescriptorFault::TooSmall => "size".into(),
            DescriptorFault::UntaggedName { offset, .. }
            | DescriptorFault::NameOverLimit { offset }
            | DescriptorFault::UnendedName { offset, .. } => format!("name offset: {offset}"),
        }
    }
}
