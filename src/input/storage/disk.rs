//! The file system.

use std::fs::{self, File, FileType};
use std::path::{Path, PathBuf};

use super::{Entry, EntryKind, ReadError, Reader, Storage};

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
        Reader::of_file(File::open(path)?)
    }
}
