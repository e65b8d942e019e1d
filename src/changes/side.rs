//! Says what is read for one side of a comparison.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use crate::build::Settings;
use crate::failure::Failure;
use crate::input::storage::Storage;
use crate::input::{Progress, survey};
use crate::lint::{Options, Session};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Old,
    New,
}

/// Holds paths, and what they are installed on. Without paths, it is the bases alone.
pub struct Input<'a> {
    pub paths: Vec<PathBuf>,
    pub bases: &'a [PathBuf],
    /// With these, sources are read as they would be packed.
    pub build: Option<Settings>,
}

impl Input<'_> {
    /// A game or an index stands alone: a base under it would hide what it lacks.
    pub fn open(self, storage: Arc<dyn Storage>, progress: &Progress) -> Result<Session, Failure> {
        let options = match self.paths.as_slice() {
            [path] if survey::is_index(&*storage, path) => {
                Options { bases: self.paths, ..Options::default() }
            }
            [path] if survey::stock_game(&*storage, path).is_some() => {
                Options { paths: self.paths, ..Options::default() }
            }
            _ => Options {
                paths: self.paths,
                bases: self.bases.into(),
                build: self.build,
                ..Options::default()
            },
        };
        Session::open(storage, options, progress)
    }
}
