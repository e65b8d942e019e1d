//! Finds the sources of a package that is yet to be built. They may lie in any folders.

use std::path::PathBuf;

use foldhash::HashSet;

use super::folder::Folder;
use super::names::{self, PlatformFolder};
use super::{Planner, Task};
use crate::input::storage::Storage;
use crate::input::{
    FileId, FileKind, Ignored, LayerKind, Origin, Platform, Reason, Role, location_of,
};

/// Asks for the mod's loose files to be read as the package that will be made of them.
#[derive(Clone, Debug)]
pub struct Packing {
    /// Holds the name of the package's folder.
    pub name: String,
    /// A folder among these holds sources even if it looks like a package.
    pub sources: Vec<PathBuf>,
    /// Holds the folder in which the package, or its zip, is written.
    pub output_folder: PathBuf,
    /// Holds the only platform that the package is for.
    pub platform: Option<Platform>,
}

/// Represents a file that goes into the package, as it is or converted.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub file: FileId,
    pub origin: Origin,
    pub kind: FileKind,
}

/// Represents a [`Packing`] whose paths have been found.
pub(super) struct LocatedPacking {
    packing: Packing,
    sources: HashSet<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl LocatedPacking {
    pub fn new(storage: &dyn Storage, packing: &Packing) -> Self {
        let folder = storage.real_path(&packing.output_folder);
        let names = [packing.name.clone(), format!("{}.zip", packing.name)];
        Self {
            packing: packing.clone(),
            sources: packing.sources.iter().filter_map(|path| location_of(storage, path)).collect(),
            outputs: folder
                .map(|folder| names.map(|name| folder.join(name)).into())
                .unwrap_or_default(),
        }
    }
}

impl Planner {
    fn packing_in(&self, folder: &Folder) -> Option<&LocatedPacking> {
        let is_loose =
            folder.role != Role::Base && folder.archive.is_none() && folder.home.is_none();
        self.packing.as_ref().filter(|_| is_loose)
    }

    pub(super) fn holds_sources(&self, folder: &Folder) -> bool {
        self.packing_in(folder).is_some()
    }

    /// Tells whether a folder that looks like a package holds sources all the same.
    pub(super) fn is_package_of_sources(&self, folder: &Folder) -> bool {
        self.packing_in(folder).is_some_and(|packing| {
            packing.sources.contains(&folder.location)
                || names::package_number(&folder.name()).is_none()
        })
    }

    /// Passes over a package or a zip that was met among the sources, and says whether it did.
    /// `folder` stands for it.
    pub(super) fn leaves_out(&mut self, folder: &Folder) -> bool {
        let Some(packing) = self.packing_in(folder) else { return false };
        if self.root_locations.contains_key(&folder.location) {
            return false;
        }
        if !packing
            .outputs
            .iter()
            .any(|output| output.as_os_str().eq_ignore_ascii_case(&folder.location))
        {
            self.report_folder(folder, Task::Skip(Reason::Ignored(Ignored::NoSource)));
        }
        true
    }

    /// Returns the origin of the sources in a folder, unless it holds none.
    pub(super) fn source_origin(&mut self, folder: &Folder) -> Option<Origin> {
        let Packing { name, platform, .. } = self.packing_in(folder)?.packing.clone();
        let layer = self.layer(LayerKind::Package, folder.role, None);
        layer.number = names::package_number(&name);
        layer.name = name;
        layer.is_built = true;
        let nearest = folder.names.iter().rev().find_map(|name| PlatformFolder::parse(name));
        let only_on = nearest.and_then(|folder| folder.only_on).or(platform);
        Some(Origin { level: folder.loose_level(), only_on, ..layer.origin() })
    }
}
