//! Says what reading found wrong with a file. The rules decide what each fault means, and word it.

use super::{FileId, Hides, Origin, Place, ReadError};
use crate::formats::container::{Edition, Extent, Unsorted};
use crate::formats::osbd::chunk::ChunkFault;
use crate::formats::{Fault, Field, Name, xml};

#[derive(Debug)]
pub struct FileFault {
    /// Holds the resource or script at fault, if it is not the file as a whole.
    pub resource: Option<Name>,
    pub place: Place,
    pub origin: Origin,
    pub kind: FileFaultKind,
    /// Says what the fault kept from being read.
    pub hides: Hides,
}

#[derive(Debug)]
pub enum FileFaultKind {
    Unreadable(FileForm, ReadError),
    Container(Fault),
    UnknownEdition(Edition),
    OtherEdition(OtherEdition),
    MissingCompanion(MissingCompanion),
    WrongResId(WrongResId),
    WrongLevId(WrongLevId),
    Unsorted(Unsorted),
    OutOfBounds(OutOfBounds),
    Overlap(Overlap),
    Chunk(BadChunk),
    AudioFormat(Fault),
    AudioFile(Fault),
    AudioData(Fault),
    TruncatedAudio(Fault),
    Xml(Fault),
    Misplaced(xml::Misplaced),
    DamagedReferrer(Fault),
    UncheckedReferrer(Fault),
    Package(PackageFault),
    BadName(BadName),
    Unbuildable(Unbuildable),
}

/// Says why `build` can make nothing of a source.
#[derive(Clone, Debug)]
pub enum Unbuildable {
    Recording(Fault),
    /// Another source has taken its place in the package.
    Twin {
        first: FileId,
    },
    NeedsOniSplit,
}

/// Says what a file that cannot be read is, to judge by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileForm {
    Container,
    Xml,
    Audio,
    Script,
    Other,
}

/// Represents a level file for another edition than the `level0_Final` beside it.
#[derive(Clone, Debug)]
pub struct OtherEdition {
    pub own: Edition,
    pub level0: Edition,
    pub level0_file: FileId,
}

#[derive(Clone, Debug)]
pub struct MissingCompanion {
    pub file_name: String,
    /// Says why it cannot be read, if it is there.
    pub error: Option<ReadError>,
}

#[derive(Clone, Debug)]
pub struct WrongResId {
    pub found: u32,
    pub index: u32,
}

#[derive(Clone, Debug)]
pub struct WrongLevId {
    pub found: u32,
    pub expected: u32,
}

#[derive(Clone, Debug)]
pub struct OutOfBounds {
    pub extent: Extent,
    /// Names the store, such as "level0_Final.raw".
    pub store: String,
    pub store_len: u32,
    pub descriptor: Place,
}

#[derive(Clone, Debug)]
pub struct Overlap {
    /// Holds the resource whose data it starts in.
    pub outer: Name,
    pub outer_size: Place,
    pub shared_bytes: u32,
    /// Says how many more start inside the outer one.
    pub more: usize,
}

#[derive(Clone, Debug)]
pub struct BadChunk {
    pub fault: ChunkFault,
    /// Holds the size that the OSBD gives its chunk, in `instance_file`.
    pub size: Field<u32>,
    pub instance_file: FileId,
}

#[derive(Clone, Debug)]
pub enum PackageFault {
    /// The file is called `Mod_Info.cfg.txt`, or the like.
    InfoMisnamed,
    InfoValue(Fault),
    /// The installer packs such a folder like any other.
    NoImportFolder,
}

/// Says why OniSplit fails on the name of a source or `.oni`.
#[derive(Clone, Copy, Debug)]
pub enum BadName {
    Letter(char),
    /// More than one `%XX` stands for a byte outside ASCII.
    Escapes,
    Percent,
}

impl BadName {
    pub(super) fn of(stem: &str) -> Option<Self> {
        if let Some(letter) = stem.chars().find(|letter| !letter.is_ascii()) {
            return Some(Self::Letter(letter));
        }
        let escapes = stem.split('%').skip(1).map(|rest| {
            let digits = rest.get(..2).filter(|digits| !digits.starts_with('+'))?;
            u8::from_str_radix(digits, 16).ok()
        });
        let Some(bytes) = escapes.collect::<Option<Vec<u8>>>() else { return Some(Self::Percent) };
        (bytes.iter().filter(|byte| !byte.is_ascii()).count() > 1).then_some(Self::Escapes)
    }
}
