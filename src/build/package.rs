//! Hands out the files of an assembled package, with the mark by which it is known again.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use super::Conversion;
use super::mod_info::FILE_NAME;
use crate::formats::mod_info::MARK_KEY;
use crate::input::storage::{EntryKind, Storage};
use crate::input::{FileId, Files, ReadError, with_slashes};
use crate::limits;

/// Systems leave these in any folder that has been looked at.
const SYSTEM_FILES: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

#[derive(Debug)]
pub struct Package {
    /// Holds the name of its folder.
    pub name: String,
    /// Maps each path below that folder to the file that has its bytes.
    pub(super) entries: BTreeMap<String, FileId>,
    /// Holds the text of `Mod_Info.cfg`, before its mark.
    pub(super) info: String,
    pub conversions: Vec<Conversion>,
    /// Holds the `.oni` files whose place a source of the same resource has taken.
    pub superseded: Vec<FileId>,
    /// Holds the WAVs that `render` wrote and nobody has changed. They may hold the game's audio.
    pub renderings: Vec<FileId>,
    /// Tells whether something could be made of every source.
    pub is_whole: bool,
}

impl Package {
    pub fn file_count(&self) -> usize {
        self.entries.len() + 1
    }

    /// Gives `write` each file in turn, with its path below the package's folder.
    pub fn write(
        &self,
        files: &Files,
        mut write: impl FnMut(&str, &[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut checksums = Checksums::new();
        for (path, &file) in &self.entries {
            let file = &files[file];
            let bytes = file.read_whole(limits::ZIP_ENTRY_BYTES).map_err(|error| {
                io::Error::other(format!("`{}` cannot be copied: {error}", file.shown_path()))
            })?;
            checksums.insert(path.clone(), crc32fast::hash(&bytes));
            write(path, &bytes)?;
        }
        write(FILE_NAME, [self.info.clone(), mark(&self.info, &checksums)].concat().as_bytes())
    }

    /// Writes a zip that holds the package's folder. No time goes into it.
    pub fn write_zip(&self, files: &Files, out: impl Write + Seek) -> io::Result<()> {
        let mut zip = ZipWriter::new(out);
        let plain = SimpleFileOptions::default().last_modified_time(DateTime::default());
        let mut folders = BTreeSet::new();
        self.write(files, |path, bytes| {
            let path = format!("{}/{path}", self.name);
            // Not every program that unpacks makes the folders above a file.
            for (end, _) in path.match_indices('/') {
                if folders.insert(path[..end].to_owned()) {
                    zip.add_directory(&path[..end], plain)?;
                }
            }
            // Deflating coded audio takes longer than making it, and gains a tenth.
            let is_audio = path.contains("/SNDD");
            let method =
                if is_audio { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            zip.start_file(path, plain.compression_method(method))?;
            zip.write_all(bytes)
        })?;
        zip.finish()?.flush()
    }
}

/// Holds the CRC-32 of each file but `Mod_Info.cfg`, by its path below the package's folder.
type Checksums = BTreeMap<String, u32>;

fn mark(info: &str, checksums: &Checksums) -> String {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(info.as_bytes());
    for (path, checksum) in checksums {
        hasher.update(path.as_bytes());
        hasher.update(&checksum.to_le_bytes());
    }
    format!("{MARK_KEY} -> osbd-lint {:08x}\n", hasher.finalize())
}

fn has_right_mark(info: &[u8], mut checksums: Checksums) -> bool {
    checksums.remove(FILE_NAME);
    let info = String::from_utf8_lossy(info);
    let (text, found) = info.split_at(info.rfind(MARK_KEY).unwrap_or(0));
    found == mark(text, &checksums)
}

/// Tells whether a folder holds a package as it was built, or nothing.
pub fn is_unchanged_folder(storage: &dyn Storage, top: &Path) -> Result<bool, ReadError> {
    let entries = storage.list(top)?;
    if !entries
        .iter()
        .any(|entry| entry.name == FILE_NAME && matches!(entry.kind, Ok(EntryKind::File)))
    {
        return Ok(entries.is_empty());
    }
    let mut checksums = Checksums::new();
    let mut folders = vec![Path::new("").to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in storage.list(&top.join(&folder))? {
            let path = folder.join(&entry.name);
            match entry.kind {
                _ if entry.is_link => return Ok(false),
                Ok(EntryKind::Folder) => folders.push(path),
                Ok(EntryKind::File) if SYSTEM_FILES.iter().any(|name| entry.is_called(name)) => {}
                Ok(EntryKind::File) => {
                    let bytes =
                        storage.open(&top.join(&path))?.read_whole(limits::ZIP_ENTRY_BYTES)?;
                    checksums.insert(with_slashes(&path), crc32fast::hash(&bytes));
                }
                _ => return Ok(false),
            }
        }
    }
    let info = storage.open(&top.join(FILE_NAME))?.read_whole(limits::MOD_INFO_BYTES)?;
    Ok(has_right_mark(&info, checksums))
}

/// Tells whether a file is the zip of a package as it was built.
pub fn is_unchanged_zip(file: impl Read + Seek) -> bool {
    let inspect = || -> Option<bool> {
        let mut zip = ZipArchive::new(file).ok()?;
        let (mut checksums, mut info, mut tops) = (Checksums::new(), Vec::new(), BTreeSet::new());
        for number in 0..zip.len() {
            let entry = zip.by_index(number).ok()?;
            let name = entry.name().ok()?.into_owned();
            let (top, path) = name.split_once('/')?;
            tops.insert(top.to_owned());
            if path == FILE_NAME {
                entry.take(limits::MOD_INFO_BYTES.into()).read_to_end(&mut info).ok()?;
            } else if !entry.is_dir() {
                checksums.insert(path.into(), entry.crc32());
            }
        }
        Some(tops.len() == 1 && zip.comment().is_empty() && has_right_mark(&info, checksums))
    };
    inspect().unwrap_or(false)
}
