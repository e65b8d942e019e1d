//! Recognises the maps of the Arklite patch, and the projects from which Catwalk builds them.

use super::Planner;
use super::folder::{Folder, Listing};
use super::names::LevelName;
use crate::input::storage::Entry;
use crate::input::{FileKind, LayerKind, Origin, Platform, Role};

/// Arklite loads each folder in this one as a map.
pub const CUSTOM_LEVELS: &str = "CustomLevels";
const MAP_INFO: &str = "level.ini";
pub const PROJECT_FILE: &str = "project.json";

impl Folder {
    fn is_custom_level(&self) -> bool {
        let parent = self.location.parent().and_then(|parent| parent.file_name());
        parent.is_some_and(|name| name.eq_ignore_ascii_case(CUSTOM_LEVELS))
    }

    /// Tells whether it is a map. Outside `CustomLevels`, only `level.ini` tells one from a level.
    pub(super) fn is_map(&self, listing: &Listing) -> bool {
        let is_level = |entry: &&Entry| FileKind::of(entry.name.as_ref()) == Some(FileKind::Level);
        let mut level_files = listing.entries.iter().filter(is_level);
        if self.is_custom_level() {
            return level_files.next().is_some();
        }
        let is_final = |entry: &&Entry| {
            let stem = std::path::Path::new(&entry.name).with_extension("");
            LevelName::parse(&stem.to_string_lossy()).is_some_and(LevelName::is_final)
        };
        listing.entries.iter().any(|entry| entry.is_called(MAP_INFO))
            && level_files.filter(is_final).count() == 1
    }

    /// Returns it and the two folders above it, as far as a map's or a project's scripts lie down.
    fn with_parents(&self) -> impl Iterator<Item = Self> + use<> {
        let own = Self { role: Role::Context, ..self.clone() };
        std::iter::successors(Some(own), Self::parent).take(3)
    }

    /// Returns the map that it is, or is a part of.
    pub(super) fn map_around(&self) -> Option<Self> {
        self.with_parents().find(|top| {
            (top.is_custom_level() || top.storage.kind(&top.location.join(MAP_INFO)).is_ok())
                && top
                    .storage
                    .list(&top.location)
                    .is_ok_and(|entries| top.is_map(&Listing::new(entries)))
        })
    }

    /// Returns the Catwalk project that it is, or is a part of.
    pub(super) fn project_around(&self) -> Option<Self> {
        self.with_parents().find(|top| top.storage.kind(&top.location.join(PROJECT_FILE)).is_ok())
    }
}

impl Planner {
    pub(super) fn map_at(&mut self, folder: &Folder) -> Origin {
        let map = self.layer(LayerKind::Map, folder.role, Some(&folder.location));
        map.name = folder.name();
        map.archive.clone_from(&folder.archive);
        Origin { only_on: Some(Platform::Windows), ..map.origin() }
    }
}
