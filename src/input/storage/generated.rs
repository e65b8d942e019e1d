//! Holds a file that exists nowhere, and whose bytes are made when it is opened.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Entry, EntryKind, ReadError, Reader, Storage};

pub struct Generated<F>(pub F);

impl<F> fmt::Debug for Generated<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Generated")
    }
}

impl<F: Fn() -> Result<Vec<u8>, ReadError> + Send + Sync> Storage for Generated<F> {
    fn kind(&self, _: &Path) -> Result<EntryKind, ReadError> {
        Ok(EntryKind::File)
    }

    fn list(&self, _: &Path) -> Result<Vec<Entry>, ReadError> {
        Err(io::Error::from(ErrorKind::NotADirectory).into())
    }

    fn real_path(&self, _: &Path) -> Result<PathBuf, ReadError> {
        Err(io::Error::from(ErrorKind::NotFound).into())
    }

    fn open(&self, _: &Path) -> Result<Reader, ReadError> {
        let Self(make) = self;
        Ok(Reader::Memory(Arc::new(make()?)))
    }
}
