//! Reads a zip in place. Nothing is unpacked to disk.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::{HashMap, HashSet};
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::reader::Stream;
use super::tree::Tree;
use super::{Entry, EntryKind, ReadError, Reader, Storage};
use crate::limits;

/// Represents an open zip. The paths of its files go on from the zip's own, as if it were a folder.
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
    /// Says whether another entry unpacks to the same place with other bytes.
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

/// Returns where an entry is unpacked. Windows and the Mac ignore letter case.
fn place_of(name: &[u8]) -> Vec<u8> {
    let parts = name.split(|byte| b"/\\".contains(byte));
    let parts: Vec<&[u8]> = parts.filter(|part| !matches!(*part, b"" | b"." | b"..")).collect();
    parts.join(&b'/').to_ascii_lowercase()
}

/// Returns the places that two different entries are unpacked to. The zip library shows only one
/// entry of each name, so this reads the directory at `start` itself.
fn twins(stream: Stream, start: u64) -> Result<HashSet<Vec<u8>>, ReadError> {
    let mut stream = BufReader::new(stream);
    stream.seek(SeekFrom::Start(start))?;
    let mut checksums = HashMap::default();
    let mut twins = HashSet::default();
    let mut header = [0; 46];
    while stream.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let [name_len, extra_len, comment_len] =
            [28, 30, 32].map(|offset| u16::from_le_bytes([header[offset], header[offset + 1]]));
        let mut name = vec![0; name_len.into()];
        stream.read_exact(&mut name)?;
        stream.seek_relative(i64::from(extra_len) + i64::from(comment_len))?;
        let checksum = [header[16], header[17], header[18], header[19]];
        if *checksums.entry(place_of(&name)).or_insert(checksum) != checksum {
            twins.insert(place_of(&name));
        }
    }
    Ok(twins)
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
        let twins = twins(reader.stream_from(0), archive.central_directory_start())?;
        let mut tree = Tree::new();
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
            let has_twin = twins.contains(&place_of(entry.name_raw()));
            let packed = Packed { index, size: entry.size(), has_twin };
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
