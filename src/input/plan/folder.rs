//! Describes a folder on the walk, and what the names above it say about its files.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashMap;

use super::names::LevelName;
use super::package::PackageFolder;
use crate::input::storage::{Entry, EntryKind, Storage};
use crate::input::{FileKind, LayerKind, Origin, ReadError, Role, SourceFile};

#[derive(Clone, Debug)]
pub struct Folder {
    pub storage: Arc<dyn Storage>,
    pub role: Role,
    /// The path is spelt as the user would write it.
    pub path: PathBuf,
    /// The location is absolute, and the same whichever of the given paths led here.
    pub location: PathBuf,
    /// The real path has every link resolved.
    pub real_path: PathBuf,
    pub archive: Option<PathBuf>,
    /// Holds the origin of the top of the game or package that it is in.
    pub home: Option<Origin>,
    /// Holds the names of the folders from the top of `home` down. For loose files they start below
    /// the repository.
    pub names: Vec<String>,
    /// Says how many folders lie between it and the path that was given.
    pub depth: usize,
}

impl Folder {
    pub fn child(&self, name: &OsStr) -> Self {
        let mut names = self.names.clone();
        names.push(name.to_string_lossy().into());
        Self {
            storage: Arc::clone(&self.storage),
            role: self.role,
            path: self.path.join(name),
            location: self.location.join(name),
            real_path: self.real_path.join(name),
            archive: self.archive.clone(),
            home: self.home,
            names,
            depth: self.depth + 1,
        }
    }

    /// Returns the folder above one that was given, spelt as the user would write it.
    pub fn parent(&self) -> Option<Self> {
        let location = self.location.parent()?;
        let is_typed = self.path.file_name() == self.location.file_name();
        Some(Self {
            path: if is_typed { self.path.parent()?.into() } else { self.path.join("..") },
            location: location.into(),
            real_path: location.into(),
            names: Vec::new(),
            ..self.clone()
        })
    }

    pub fn name(&self) -> String {
        crate::input::files::text_of(self.location.file_name())
    }

    pub fn is_in(&self, kind: LayerKind) -> bool {
        self.home.is_some_and(|home| home.kind == kind)
    }

    /// Tells whether the game loads it as it is, and so takes only level files and scripts.
    pub fn is_in_game_or_map(&self) -> bool {
        self.is_in(LayerKind::Game) || self.is_in(LayerKind::Map)
    }

    pub fn in_package(&self) -> Option<PackageFolder> {
        self.is_in(LayerKind::Package).then(|| PackageFolder::parse(&self.names))
    }

    /// Tells whether it is, or lies under, a package's `oni`, `patches` or `bsl`.
    pub fn is_in_section(&self) -> bool {
        self.in_package().is_some_and(|package| package.section.is_some())
    }

    /// A loose file's level is that of its nearest level folder.
    pub fn loose_level(&self) -> u8 {
        let nearest = self.names.iter().rev().find_map(|name| LevelName::parse(name));
        nearest.map_or(0, |name| name.level)
    }

    /// Under `IGMD`, the game loads scripts from one folder down and no other. Loose scripts
    /// that are under no `IGMD` are taken to be meant for it.
    pub fn loads_scripts(&self) -> bool {
        match self.names.iter().rposition(|name| name.eq_ignore_ascii_case("IGMD")) {
            Some(position) => position + 2 == self.names.len(),
            None => !self.is_in_game_or_map(),
        }
    }

    pub fn file(&self, entry: &Entry) -> SourceFile {
        let storage = match &entry.kind {
            Ok(EntryKind::Special) => Err(ReadError::Special),
            Ok(_) => Ok(Arc::clone(&self.storage)),
            Err(error) => Err(error.clone()),
        };
        SourceFile::new(self.path.join(&entry.name), self.role, storage)
    }

    /// Returns the folder itself, as something to report on.
    pub fn as_file(&self) -> SourceFile {
        SourceFile::new(self.path.clone(), self.role, Ok(Arc::clone(&self.storage)))
    }
}

/// Holds the entries of a folder: level files first, in load order, then the rest by name.
#[derive(Debug)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// Maps the name of each `.dat`, `.raw` and `.sep`, in lower case, to its position.
    level_parts: HashMap<OsString, usize>,
}

impl Listing {
    pub fn new(mut entries: Vec<Entry>) -> Self {
        entries.sort_unstable_by(|first, second| first.name.cmp(&second.name));
        entries.sort_by_cached_key(|entry| {
            let name = entry.name.to_string_lossy();
            let level = LevelName::parse(&name).filter(|_| !entry.is_folder());
            (level.is_none(), level.map(|level| (level.level, name.to_ascii_uppercase())))
        });
        let is_level_part = |entry: &Entry| {
            let kind = FileKind::of(entry.name.as_ref());
            !entry.is_folder() && matches!(kind, Some(FileKind::Level | FileKind::Companion))
        };
        let level_parts = (entries.iter().enumerate())
            .filter(|(_, entry)| is_level_part(entry))
            .map(|(position, entry)| (entry.name.to_ascii_lowercase(), position))
            .collect();
        Self { entries, level_parts }
    }

    /// Returns the `.dat`, `.raw` or `.sep` of this name, in any letter case.
    pub fn level_part(&self, name: impl AsRef<OsStr>) -> Option<&Entry> {
        let position = self.level_parts.get(&name.as_ref().to_ascii_lowercase())?;
        Some(&self.entries[*position])
    }

    pub fn is_game(&self) -> bool {
        self.level_part(super::names::LEVEL0).is_some()
    }
}
