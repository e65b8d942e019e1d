//! Finds a repository, config, game or package at or above the working directory.

use std::path::{Path, PathBuf};

use super::config::FILE_NAME;
use super::disk::Disk;
use crate::input::survey;

/// Returns the path to the nearest folder at or above the working directory that `is_wanted`. The
/// search ends at the repository's root.
fn nearest(is_wanted: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let mut relative = PathBuf::new();
    for folder in std::env::current_dir().ok()?.ancestors() {
        if is_wanted(folder) {
            return Some(relative);
        } else if is_repository_root(folder) {
            break;
        }
        relative.push("..");
    }
    None
}

fn is_repository_root(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Returns the path from the working directory to the top of its Git repository. At the top, it is
/// empty.
pub fn repository_root() -> Option<PathBuf> {
    nearest(is_repository_root)
}

pub fn config_file() -> Option<PathBuf> {
    Some(nearest(|folder| folder.join(FILE_NAME).is_file())?.join(FILE_NAME))
}

pub fn game_or_package() -> Option<PathBuf> {
    let is_whole =
        |folder: &Path| survey::is_game(&Disk, folder) || survey::is_package(&Disk, folder);
    let path = nearest(is_whole)?;
    Some(if path.as_os_str().is_empty() { ".".into() } else { path })
}
