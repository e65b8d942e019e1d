//! Says what a path is, as far as that shows without reading any file.
//!
//! A path that cannot be listed is none of these. Reading it then says why.

use std::path::{Path, PathBuf};

use super::folder::Listing;
use super::names::FileName;
use super::package;
use crate::input::Installation;
use crate::input::files::text_of;
use crate::input::storage::{EntryKind, Storage};

pub fn is_game(storage: &dyn Storage, path: &Path) -> bool {
    storage.list(path).is_ok_and(|entries| Listing::new(entries).is_game())
}

/// Returns the GameDataFolder that `path` stands for as a base, if it is one or is an Oni folder.
pub fn stock_game(storage: &dyn Storage, path: &Path) -> Option<PathBuf> {
    let of_installation = || Some(Installation::at(storage, path)?.into_base());
    is_game(storage, path).then(|| path.into()).or_else(of_installation)
}

/// Tells whether a folder is a package. `path` must end in the folder's name.
pub fn is_package(storage: &dyn Storage, path: &Path) -> bool {
    storage.list(path).is_ok_and(|entries| {
        package::is_package(storage, path, &text_of(path.file_name()), &entries)
    })
}

/// Tells whether it is a file that can be nothing but an index.
pub fn is_index(storage: &dyn Storage, path: &Path) -> bool {
    matches!(storage.kind(path), Ok(EntryKind::File)) && FileName::of(path).is_none()
}
