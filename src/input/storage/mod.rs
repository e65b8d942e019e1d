//! Reads files wherever they are kept. Everything else reads through one trait.

mod generated;
mod memory;
mod reader;
mod tree;
mod zip;

use std::ffi::OsString;
use std::fmt::Debug;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::failure::Failure;
use crate::limits;
pub(super) use generated::Generated;
pub use memory::Memory;
pub use reader::{OpenFile, Ranges, Reader};
pub use tree::Tree;
pub use zip::Zip;

/// Gives access to files and folders. The library reaches them in no other way.
pub trait Storage: Debug + Send + Sync {
    /// Returns what is at `path`, after following any link.
    fn kind(&self, path: &Path) -> Result<EntryKind, ReadError>;

    /// Returns the entries of a folder, in no particular order.
    fn list(&self, folder: &Path) -> Result<Vec<Entry>, ReadError>;

    /// Returns the one absolute path that all the spellings of `path` share.
    fn real_path(&self, path: &Path) -> Result<PathBuf, ReadError>;

    /// Opens an entry of the kind [`EntryKind::File`].
    fn open(&self, path: &Path) -> Result<Reader, ReadError>;

    /// Returns the path of the zip, if this is one.
    fn archive(&self) -> Option<&Path> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    File,
    Folder,
    /// Stands for a pipe or device, which could keep a reader waiting for ever, or a link in a zip.
    Special,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: OsString,
    /// It is an error for a link that leads nowhere.
    pub kind: Result<EntryKind, ReadError>,
    pub is_link: bool,
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        matches!(self.kind, Ok(EntryKind::Folder))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

/// Says why the bytes of a file, or the entries of a folder, could not be had.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ReadError {
    #[error("reading it failed: {0}")]
    Io(Arc<io::Error>),
    #[error("it is neither a file nor a folder")]
    Special,
    #[error("it is over osbd-lint's limit of {}", limits::mib(*.0))]
    TooLarge(u32),
    #[error("it is over osbd-lint's limit of {} folders inside each other", limits::FOLDER_DEPTH)]
    TooDeep,
    #[error("it is over osbd-lint's limit of {} entries", limits::ZIP_ENTRIES)]
    ZipTooLong,
    #[error("it is over osbd-lint's limit of {} unpacked", limits::mib(limits::ZIP_UNPACKED_BYTES))]
    ZipTooLarge,
    #[error(
        "it is over osbd-lint's limit of {} for a file in a zip",
        limits::mib(limits::ZIP_ENTRY_BYTES)
    )]
    ZipEntryTooLarge,
    #[error("osbd-lint cannot unpack a zip that is packed with {0}")]
    ZipMethod(&'static str),
    #[error("the zip holds two different files under this path")]
    ZipTwins,
    #[error("osbd-lint failed on it: {0}")]
    Panic(String),
}

/// Runs the work on one file. A bug of ours in that work costs this file alone, and not the run.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, ReadError> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().copied();
        let message = literal.or(payload.downcast_ref::<String>().map(String::as_str));
        ReadError::Panic(message.unwrap_or("no reason is known").into())
    })
}

impl ReadError {
    /// Makes it the reason why the run cannot go on.
    pub(crate) fn into_failure(self, path: &Path) -> Failure {
        match self {
            Self::Io(error) => Failure::cannot("read", path, error),
            other => Failure::cannot("read", path, other),
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::Io(_) => "Check that it is there and whole, and that you may read it.",
            Self::Special => "Put the file itself in its place.",
            Self::TooLarge(_) => {
                "No real source is this large. Check that the file is what it should be."
            }
            Self::TooDeep => "Move the files up, or give a deeper folder as the path.",
            Self::ZipTooLong | Self::ZipTooLarge | Self::ZipEntryTooLarge => {
                "If the zip is genuine, unpack it and lint the folder."
            }
            Self::ZipMethod(_) => {
                "The mod may be fine. Unpack it and lint the folder, or zip it with plain Deflate."
            }
            Self::ZipTwins => "Zip the mod again from its folder.",
            Self::Panic(_) => "This is a bug in osbd-lint. Please report it, with this file.",
        }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}
