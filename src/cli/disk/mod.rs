//! Reads the file system for the library, and writes every file that a command makes.

pub mod fixes;
mod package;
mod replace;

use std::fs::{self, File, FileType};
use std::io;
use std::path::{Path, PathBuf};

use crate::input::storage::{Entry, EntryKind, OpenFile, ReadError, Reader, Storage};
pub use package::PackagePlace;
pub use replace::Replaces;

#[derive(Debug)]
pub struct Disk;

fn kind_of(file_type: FileType) -> EntryKind {
    if file_type.is_dir() {
        EntryKind::Folder
    } else if file_type.is_file() {
        EntryKind::File
    } else {
        EntryKind::Special
    }
}

/// The empty path stands for the working directory, so that its files show without `./`.
fn or_working_directory(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

impl Storage for Disk {
    fn kind(&self, path: &Path) -> Result<EntryKind, ReadError> {
        Ok(kind_of(fs::metadata(path)?.file_type()))
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, ReadError> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(or_working_directory(folder))? {
            let entry = entry?;
            let file_type = entry.file_type();
            let is_link = file_type.as_ref().is_ok_and(FileType::is_symlink);
            let kind = if is_link {
                self.kind(&entry.path())
            } else {
                file_type.map(kind_of).map_err(ReadError::from)
            };
            entries.push(Entry { name: entry.file_name(), kind, is_link });
        }
        Ok(entries)
    }

    fn real_path(&self, path: &Path) -> Result<PathBuf, ReadError> {
        Ok(fs::canonicalize(or_working_directory(path))?)
    }

    fn open(&self, path: &Path) -> Result<Reader, ReadError> {
        let file = File::open(path)?;
        let len = file.metadata()?.len();
        Reader::new(file, len)
    }
}

impl OpenFile for File {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(self, buffer, offset);
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(self, buffer, offset);
    }
}
