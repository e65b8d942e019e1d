//! Makes folders and files from a flat list of relative paths.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::{Entry, EntryKind, ReadError};

/// Holds folders and files, in which a `T` stands for each file's bytes. The top folder has the
/// empty path.
#[derive(Debug)]
pub struct Tree<T> {
    folders: HashMap<PathBuf, BTreeSet<(OsString, EntryKind)>>,
    files: HashMap<PathBuf, T>,
}

fn not_found() -> ReadError {
    io::Error::from(ErrorKind::NotFound).into()
}

impl<T> Default for Tree<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Tree<T> {
    pub fn new() -> Self {
        let folders = HashMap::from_iter([(PathBuf::new(), BTreeSet::new())]);
        Self { folders, files: HashMap::default() }
    }

    /// Adds a file and the folders above it, in place of any file of that path.
    pub fn insert(&mut self, path: PathBuf, kind: EntryKind, file: T) {
        let mut kind = kind;
        for step in path.ancestors() {
            let (Some(parent), Some(name)) = (step.parent(), step.file_name()) else { break };
            let is_new = self.folders.entry(parent.into()).or_default().insert((name.into(), kind));
            if !is_new {
                break;
            }
            kind = EntryKind::Folder;
        }
        self.files.insert(path, file);
    }

    pub fn file(&self, path: &Path) -> Result<&T, ReadError> {
        self.files.get(path).ok_or_else(not_found)
    }

    pub fn kind(&self, path: &Path) -> Result<EntryKind, ReadError> {
        if self.folders.contains_key(path) {
            return Ok(EntryKind::Folder);
        }
        self.file(path).map(|_| EntryKind::File)
    }

    pub fn list(&self, folder: &Path) -> Result<Vec<Entry>, ReadError> {
        let children = self.folders.get(folder).ok_or_else(not_found)?;
        let entries = children.iter().map(|(name, kind)| Entry {
            name: name.clone(),
            kind: Ok(*kind),
            is_link: false,
        });
        Ok(entries.collect())
    }
}
