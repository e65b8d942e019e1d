//! Zipped packages, read in place. Nothing is unpacked to disk.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::layout;
use super::source::{SourceFile, Storage, unreadable};
use crate::formats::Fault;
use crate::limits;

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

struct Archive {
    path: PathBuf,
    zip: Mutex<ZipArchive<Box<dyn Seekable>>>,
}

#[derive(Clone)]
pub struct ZipEntry {
    archive: Arc<Archive>,
    index: usize,
    size: u64,
}

impl fmt::Debug for ZipEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "entry {} of {:?}", self.index, self.archive.path)
    }
}

impl ZipEntry {
    pub fn archive_path(&self) -> &Path {
        &self.archive.path
    }

    /// Gives `read` the entry's stated size and its unpacked bytes.
    pub fn with_reader<T>(
        &self,
        read: impl FnOnce(u64, &mut dyn Read) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut zip = self.archive.zip.lock().unwrap_or_else(PoisonError::into_inner);
        read(self.size, &mut zip.by_index(self.index)?)
    }

    pub fn unpack_whole(&self) -> Result<Vec<u8>, Fault> {
        let file = SourceFile::new(PathBuf::new(), Storage::Zip(self.clone()));
        let contents = file.read_up_to(limits::ZIP_ENTRY_BYTES, 0)?;
        let too_large =
            || over_limit(format!("{} for a file in a zip", limits::mib(limits::ZIP_ENTRY_BYTES)));
        Some(contents.bytes).filter(|_| contents.is_whole).ok_or_else(too_large)
    }
}

fn over_limit(limit: String) -> Fault {
    Fault::whole_file(format!("it is over osbd-lint's limit of {limit}"))
        .fix("If the zip is genuine, unpack it and lint the folder.")
}

/// The entries that may concern sound, each with its path inside the zip.
pub fn entries(file: &SourceFile) -> Result<Vec<(PathBuf, Storage)>, Fault> {
    let reader: Box<dyn Seekable> = match &file.storage {
        Storage::Memory(bytes) => Box::new(Cursor::new(bytes.to_vec())),
        _ => Box::new(BufReader::new(File::open(&file.path).map_err(unreadable)?)),
    };
    let zip = ZipArchive::new(reader).map_err(unreadable)?;
    if zip.len() > limits::ZIP_ENTRIES {
        return Err(over_limit(format!("{} entries", limits::ZIP_ENTRIES)));
    }
    let mut wanted = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(unreadable)?;
        let name = entry.name().map_err(unreadable)?;
        // Some Windows tools write backslashes.
        let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
        let path: PathBuf = parts.map(|part| part.replace(':', "_")).collect();
        let is_file = !entry.is_dir() && !entry.is_symlink();
        if is_file && layout::may_concern_sound(&path) && !path.iter().any(layout::is_passed_over) {
            wanted.push((path, index, entry.size()));
        }
    }
    let unpacked = wanted.iter().fold(0_u64, |sum, entry| sum.saturating_add(entry.2));
    if unpacked > limits::ZIP_UNPACKED_BYTES.into() {
        return Err(over_limit(format!("{} unpacked", limits::mib(limits::ZIP_UNPACKED_BYTES))));
    }
    wanted.sort();
    let archive = Arc::new(Archive { path: file.path.clone(), zip: Mutex::new(zip) });
    let stored = wanted.into_iter().map(|(path, index, size)| {
        let archive = Arc::clone(&archive);
        (path, Storage::Zip(ZipEntry { archive, index, size }))
    });
    Ok(stored.collect())
}
