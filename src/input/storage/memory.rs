//! Keeps files in memory.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;

use super::tree::Tree;
use super::{Entry, EntryKind, ReadError, Reader, Storage};

/// Represents files in memory. The top folder is both the root and the working directory.
#[derive(Debug)]
pub struct Memory {
    tree: Tree<Arc<Vec<u8>>>,
    locked: HashSet<PathBuf>,
}

fn from_top(path: &Path) -> PathBuf {
    path.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

impl Memory {
    pub fn of<P: AsRef<Path>>(files: impl IntoIterator<Item = (P, Vec<u8>)>) -> Self {
        let mut tree = Tree::new();
        for (path, bytes) in files {
            tree.insert(from_top(path.as_ref()), EntryKind::File, Arc::new(bytes));
        }
        Self { tree, locked: HashSet::default() }
    }

    /// Makes a file or folder one that its folder lists, but that may not be read.
    #[cfg(feature = "harness")]
    pub fn lock(&mut self, path: impl AsRef<Path>) {
        self.locked.insert(from_top(path.as_ref()));
    }

    fn unlocked(&self, path: &Path) -> Result<PathBuf, ReadError> {
        let path = from_top(path);
        if self.locked.contains(&path) {
            return Err(io::Error::from(ErrorKind::PermissionDenied).into());
        }
        Ok(path)
    }
}

impl Storage for Memory {
    fn kind(&self, path: &Path) -> Result<EntryKind, ReadError> {
        self.tree.kind(&from_top(path))
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, ReadError> {
        self.tree.list(&self.unlocked(folder)?)
    }

    fn real_path(&self, path: &Path) -> Result<PathBuf, ReadError> {
        Ok(Path::new("/").join(from_top(path)))
    }

    fn open(&self, path: &Path) -> Result<Reader, ReadError> {
        let bytes = self.tree.file(&self.unlocked(path)?)?;
        Ok(Reader::Memory(Arc::clone(bytes)))
    }
}
