//! Reads a zip in place. Nothing is unpacked to disk.

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::reader::Stream;
use super::tree::Tree;
use super::{Entry, EntryKind, ReadError, Reader, Storage};
use crate::limits;

/// The paths of its files go on from the zip's own, as if it were a folder.
#[derive(Debug)]
pub struct Zip {
    path: PathBuf,
    tree: Tree<Packed>,
    archive: Mutex<ZipArchive<BufReader<Stream>>>,
}

#[derive(Clone, Copy, Debug)]
struct Packed {
    index: usize,
    size: u64,
    checksum: u32,
    /// Says whether another entry, such as `a\x` beside `a/x`, unpacks to this path with other
    /// bytes.
    has_twin: bool,
}

impl From<ZipError> for ReadError {
    fn from(error: ZipError) -> Self {
        io::Error::from(error).into()
    }
}

/// Some Windows tools write backslashes, and no name may lead out of the zip.
fn path_of_entry(name: &str) -> Result<PathBuf, ReadError> {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
    if parts.clone().count() > limits::FOLDER_DEPTH {
        return Err(ReadError::TooDeep);
    }
    Ok(parts.map(|part| part.replace(':', "_")).collect())
}

fn check_method(method: CompressionMethod) -> Result<(), ReadError> {
    let name = match method {
        CompressionMethod::STORE | CompressionMethod::DEFLATE | CompressionMethod::DEFLATE64 => {
            return Ok(());
        }
        CompressionMethod::BZIP2 => "bzip2",
        CompressionMethod::LZMA | CompressionMethod::XZ => "LZMA",
        CompressionMethod::ZSTD => "Zstandard",
        _ => "an unusual method",
    };
    Err(ReadError::ZipMethod(name))
}

impl Zip {
    /// Reads the zip's directory. Only the entries that `is_wanted` count towards the limits.
    pub fn open(
        path: &Path,
        reader: Reader,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Result<Self, ReadError> {
        let archive = ZipArchive::new(BufReader::new(reader.stream_from(0)))?;
        if archive.len() > limits::ZIP_ENTRIES {
            return Err(ReadError::ZipTooLong);
        }
        let mut tree = Tree::<Packed>::new();
        let mut unpacked_bytes = 0_u64;
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            let entry_path = path_of_entry(&entry.name()?)?;
            if entry.is_dir() || entry_path.as_os_str().is_empty() {
                continue;
            }
            if is_wanted(&entry_path) {
                if entry.encrypted() {
                    return Err(ReadError::ZipMethod("a password"));
                }
                check_method(entry.compression())?;
                unpacked_bytes = unpacked_bytes.saturating_add(entry.size());
            }
            let has_twin = tree
                .file(&entry_path)
                .is_ok_and(|earlier| earlier.has_twin || earlier.checksum != entry.crc32());
            let packed = Packed { index, size: entry.size(), checksum: entry.crc32(), has_twin };
            let kind = if entry.is_symlink() { EntryKind::Special } else { EntryKind::File };
            tree.insert(entry_path, kind, packed);
        }
        if unpacked_bytes > limits::ZIP_UNPACKED_BYTES.into() {
            return Err(ReadError::ZipTooLarge);
        }
        Ok(Self { path: path.into(), tree, archive: Mutex::new(archive) })
    }

    fn inside<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.path).unwrap_or(path)
    }
}

impl Storage for Zip {
    fn kind(&self, path: &Path) -> Result<EntryKind, ReadError> {
        self.tree.kind(self.inside(path))
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, ReadError> {
        self.tree.list(self.inside(folder))
    }

    fn real_path(&self, path: &Path) -> Result<PathBuf, ReadError> {
        Ok(path.into())
    }

    fn open(&self, path: &Path) -> Result<Reader, ReadError> {
        let packed = self.tree.file(self.inside(path))?;
        if packed.has_twin {
            return Err(ReadError::ZipTwins);
        } else if packed.size > limits::ZIP_ENTRY_BYTES.into() {
            return Err(ReadError::ZipEntryTooLarge);
        }
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        // Asking for one byte more takes the entry to its end, where its checksum is verified.
        archive.by_index(packed.index)?.take(packed.size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > packed.size {
            return Err(io::Error::other("it is longer than its stated size").into());
        }
        Ok(Reader::Memory(Arc::new(bytes)))
    }

    fn archive(&self) -> Option<&Path> {
        Some(&self.path)
    }
}
