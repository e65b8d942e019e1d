//! What reading found wrong with a file. The rules decide what each means, and word it.

use super::source::Place;
use crate::formats::container::{Edition, Extent, Unsorted};
use crate::formats::osbd::chunk;
use crate::formats::{Fault, Field, Name, referrers, xml};

#[derive(Debug)]
pub struct Flaw {
    pub resource: Option<Name>,
    pub place: Place,
    pub defect: Defect,
}

#[derive(Debug)]
pub enum Defect {
    /// A zip or a folder.
    Unreadable(Fault),
    Container(Fault),
    UnknownEdition(Edition),
    MissingCompanion {
        file_name: String,
        /// Why it cannot be read, if it is there.
        problem: Option<String>,
    },
    WrongResId {
        found: u32,
        index: u32,
    },
    WrongLevId {
        found: u32,
        expected: u32,
    },
    Unsorted(Unsorted),
    OutOfBounds {
        extent: Extent,
        /// Such as "level0_Final.raw".
        store: String,
        store_len: u32,
        descriptor: Place,
    },
    Overlap {
        other: Name,
        /// The other's size field.
        other_size: Place,
        bytes: u32,
        /// How many more start inside the other.
        more: usize,
    },
    Chunk {
        fault: chunk::ChunkFault,
        /// The OSBD's size, in the file that holds the instance.
        size: Field<u32>,
        instance_file: super::FileId,
    },
    AudioFormat(Fault),
    AudioFile(Fault),
    Xml(Fault),
    Misplaced(xml::Misplaced),
    Referrer(referrers::ReferrerFault),
    Patch,
}
