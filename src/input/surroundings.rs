//! Looks in and around the paths that were given, which may be only a part of a mod.
//!
//! No finding depends on it. It only keeps a fix or a new baseline from harming the rest.

use std::collections::VecDeque;
use std::path::{Component, Path, PathBuf};

use foldhash::HashSet;

use super::FileKind;
use super::plan::names;
use super::storage::{EntryKind, Storage};

/// The search outside the given paths ends after this many entries, the nearest first.
const MOST_ENTRIES: usize = 20_000;

/// Holds what was found. Every path in it starts with the real path of its folder.
#[derive(Debug, Default)]
pub struct Surroundings {
    /// These files are sound data, and lie in none of the given paths or bases.
    pub outside: Vec<PathBuf>,
    /// Each symbolic link comes with the real path that it leads to.
    pub links: Vec<(PathBuf, PathBuf)>,
}

/// Returns where a given path lies: a folder's real path, or a file's name in that of its folder.
pub fn location_of(storage: &dyn Storage, path: &Path) -> Option<PathBuf> {
    match storage.kind(path) {
        Ok(EntryKind::File) => {
            Some(storage.real_path(path.parent()?).ok()?.join(path.file_name()?))
        }
        _ => storage.real_path(path).ok(),
    }
}

impl Surroundings {
    pub fn of(storage: &dyn Storage, paths: &[PathBuf], bases: &[PathBuf]) -> Self {
        let locate = |path: &PathBuf| location_of(storage, path);
        let given: HashSet<PathBuf> = paths.iter().filter_map(locate).collect();
        let bases: HashSet<PathBuf> = bases.iter().filter_map(locate).collect();
        let is_given = |path: &Path| path.ancestors().any(|above| given.contains(above));
        let mut waiting: VecDeque<_> =
            paths.iter().flat_map(|path| way_up(storage, path)).collect();
        let mut entered = HashSet::default();
        let mut seen_outside = 0;
        let mut found = Self::default();
        while let Some(folder) = waiting.pop_front() {
            let is_inside = is_given(&folder);
            if !is_inside && seen_outside >= MOST_ENTRIES || !entered.insert(folder.clone()) {
                continue;
            }
            for entry in storage.list(&folder).into_iter().flatten() {
                seen_outside += usize::from(!is_inside);
                let path = folder.join(&entry.name);
                if names::is_hidden(&entry.name.to_string_lossy()) || bases.contains(&path) {
                    continue;
                }
                if entry.is_link {
                    found.links.extend(storage.real_path(&path).map(|real| (path.clone(), real)));
                }
                if entry.is_folder() {
                    waiting.extend((!entry.is_link).then_some(path));
                } else if FileKind::of(&path).is_some_and(|kind| kind.is_sound_data(&path))
                    && matches!(entry.kind, Ok(EntryKind::File))
                    && !is_given(&path)
                {
                    found.outside.push(path);
                }
            }
        }
        found
    }
}

/// Returns the folder of `path` and those above it, up to the top of its repository. Outside a
/// repository it goes up to the first folder that was typed, and at least one folder up.
fn way_up(storage: &dyn Storage, path: &Path) -> Vec<PathBuf> {
    let is_file = matches!(storage.kind(path), Ok(EntryKind::File));
    let folder = path.parent().filter(|_| is_file).unwrap_or(path);
    let Ok(real) = storage.real_path(folder) else { return Vec::new() };
    let count = repository_height(storage, &real).map_or(typed_depth(folder).max(2), |up| up + 1);
    real.ancestors().take(count).map(PathBuf::from).collect()
}

/// Returns how many folders above a real path the top of its Git repository lies.
pub(super) fn repository_height(storage: &dyn Storage, real_path: &Path) -> Option<usize> {
    real_path.ancestors().position(|folder| storage.kind(&folder.join(".git")).is_ok())
}

/// Returns how many names the user typed at the end of a relative path.
pub(super) fn typed_depth(path: &Path) -> usize {
    let typed = path.components().rev().take_while(|part| matches!(part, Component::Normal(_)));
    if path.is_absolute() { 0 } else { typed.count() }
}
