//! Goes down through folders and zips, and tells games and packages from other folders.

use std::path::Path;
use std::sync::Arc;

use super::folder::{Folder, Listing};
use super::maps::CUSTOM_LEVELS;
use super::names::{self, FileName};
use super::{Planner, Task, package};
use crate::input::storage::{Entry, Zip, catch_panic};
use crate::input::{
    FileKind, Ignored, LayerKind, Noted, Origin, PackageFault, ReadError, Reason, Role,
};
use crate::limits;

impl Planner {
    /// Adds all that lies under a folder that was given.
    pub(super) fn add_top_folder(&mut self, mut folder: Folder, listing: &Listing) {
        if listing.is_game() && !folder.is_map(listing) {
            let game = self.layer(LayerKind::Game, folder.role, Some(&folder.location));
            folder.home = Some(game.origin());
            folder.names.clear();
        }
        self.entered.insert((folder.real_path.clone(), None));
        self.add_entries(folder, listing);
        while !self.linked_folders.is_empty() {
            for linked in std::mem::take(&mut self.linked_folders) {
                self.enter(linked);
            }
        }
    }

    fn enter(&mut self, folder: Folder) {
        let only_on = folder.in_package().and_then(|package| package.only_on);
        if !self.entered.insert((folder.real_path.clone(), only_on)) {
            return;
        }
        match list(&folder) {
            Err(error) => self.report_folder(&folder, Task::Unreadable(error)),
            Ok(listing)
                if listing.is_game() && folder.archive.is_none() && !folder.is_map(&listing) =>
            {
                self.skip_folder(&folder, Reason::Ignored(Ignored::GameInsideMod));
            }
            Ok(listing) => self.add_entries(folder, &listing),
        }
    }

    fn add_entries(&mut self, mut folder: Folder, listing: &Listing) {
        let may_be_map =
            folder.home.is_none() || folder.is_in(LayerKind::Game) && folder.names.len() == 2;
        if may_be_map && folder.is_map(listing) {
            if self.leaves_out(&folder) {
                return;
            }
            folder.home = Some(self.map_at(&folder));
            folder.names.clear();
        } else if self.starts_package(&folder, listing) && !self.is_package_of_sources(&folder) {
            if self.leaves_out(&folder) {
                return;
            }
            folder.home = Some(self.package_at(&folder));
            folder.names.clear();
        } else if folder.home.is_none()
            && listing.entries.iter().any(|entry| entry.is_called(".git"))
        {
            folder.names.clear();
        }
        for entry in &listing.entries {
            if entry.is_folder() {
                self.add_subfolder(&folder, entry);
            } else {
                self.add_file(&folder, listing, entry);
            }
        }
    }

    fn starts_package(&self, folder: &Folder, listing: &Listing) -> bool {
        if folder.is_in_game_or_map() || folder.is_in_section() {
            return false;
        }
        let name = folder.name();
        // The installer looks for no package inside another. One that does not tell itself apart
        // is the outer one's sources, or its own files one folder too deep.
        let is_apart = folder.home.is_none_or(|outer| {
            let outer_number = self.plan.layers[outer.layer.position()].number;
            package::has_info(&listing.entries)
                || names::package_number(&name).is_some_and(|number| Some(number) != outer_number)
        });
        is_apart && package::is_package(&*folder.storage, &folder.path, &name, &listing.entries)
    }

    fn package_at(&mut self, folder: &Folder) -> Origin {
        let name = folder.name();
        // A zip is often named for the package that lies in a wrapper folder inside it.
        let zip_name = folder.archive.as_deref().and_then(Path::file_name);
        let number = names::package_number(&name)
            .or_else(|| names::package_number(&zip_name?.to_string_lossy()));
        let package = self.layer(LayerKind::Package, folder.role, Some(&folder.location));
        package.name = name;
        package.number = number;
        package.archive.clone_from(&folder.archive);
        package.origin()
    }

    fn add_subfolder(&mut self, parent: &Folder, entry: &Entry) {
        let name = entry.name.to_string_lossy();
        let mut folder = parent.child(&entry.name);
        let is_packed = parent.in_package().is_some_and(|package| package.is_packed());
        let is_plain = parent.is_in(LayerKind::Package)
            && parent.names.is_empty()
            && name.eq_ignore_ascii_case("plain");
        let is_base = self.root_locations.get(&folder.location) == Some(&Role::Base);
        if names::is_hidden(&name) && (!is_packed || name == ".git") || is_plain || is_base {
            return;
        }
        if entry.is_link {
            match folder.storage.real_path(&folder.path) {
                Ok(real_path) if parent.real_path.starts_with(&real_path) => return,
                Ok(real_path) => folder.real_path = real_path,
                Err(error) => return self.report_folder(&folder, Task::Unreadable(error)),
            }
        }
        // A base's maps are no part of the game that a mod is played in.
        let holds_maps = name.eq_ignore_ascii_case(CUSTOM_LEVELS) && parent.role != Role::Base;
        let is_beside_scripts = parent.is_in_game_or_map()
            && parent.names.is_empty()
            && !holds_maps
            && !name.eq_ignore_ascii_case("IGMD");
        if names::is_noimport(&name) && !is_packed {
            self.skip_folder(&folder, Reason::Noted(Noted::NoImportFolder));
        } else if is_beside_scripts {
            self.skip_game_subfolder(&folder);
        } else {
            if names::is_noimport(&name) && holds_sound_data(&folder) {
                self.report_folder(&folder, Task::PackageFault(PackageFault::NoImportFolder));
            }
            if entry.is_link {
                self.linked_folders.push(folder);
            } else {
                self.enter(folder);
            }
        }
    }

    fn skip_game_subfolder(&mut self, folder: &Folder) {
        if holds_sound_data(folder) {
            self.skip_folder(folder, Reason::Ignored(Ignored::GameSubfolder));
        }
    }

    /// Says why a folder is not read, unless it is one of the given paths and so is read anyway.
    fn skip_folder(&mut self, folder: &Folder, reason: Reason) {
        if !self.root_locations.contains_key(&folder.location) {
            self.report_folder(folder, Task::Skip(reason));
        }
    }

    pub(super) fn report_folder(&mut self, folder: &Folder, task: Task) {
        let origin = self.origin_in(folder);
        self.add_plain_job(folder.location.clone(), folder.as_file(), origin, task);
    }

    /// Walks a zip as if it were a folder. Its name gives no level.
    pub(super) fn add_zip(&mut self, parent: &Folder, entry: &Entry) {
        let file = parent.file(entry);
        let location = parent.location.join(&entry.name);
        if parent.role != Role::Base && self.root_locations.get(&location) == Some(&Role::Base) {
            return;
        }
        let is_wanted = |path: &Path| {
            let is_passed_over = |name: &str| names::is_hidden(name) || names::is_noimport(name);
            let is_read = |name: FileName| {
                !matches!(name.kind, FileKind::ForeignAudio | FileKind::OtherArchive)
            };
            FileName::of(path).is_some_and(is_read)
                && !path.iter().any(|name| is_passed_over(&name.to_string_lossy()))
        };
        match catch_panic(|| Zip::open(&file.path, file.open()?, is_wanted)).flatten() {
            Ok(zip) => self.enter(Folder {
                storage: Arc::new(zip),
                archive: Some(location),
                home: None,
                names: if parent.home.is_none() { parent.names.clone() } else { Vec::new() },
                depth: 0,
                ..parent.child(&entry.name)
            }),
            Err(error) => {
                let origin = self.origin_in(parent);
                self.add_plain_job(location, file, origin, Task::Unreadable(error));
            }
        }
    }
}

fn list(folder: &Folder) -> Result<Listing, ReadError> {
    if folder.depth > limits::FOLDER_DEPTH {
        return Err(ReadError::TooDeep);
    }
    folder.storage.list(&folder.path).map(Listing::new)
}

/// Tells whether anything under a folder may be sound data. What cannot be listed may be.
fn holds_sound_data(folder: &Folder) -> bool {
    let Ok(listing) = list(folder) else { return true };
    listing.entries.iter().any(|entry| {
        let name = entry.name.to_string_lossy();
        if names::is_hidden(&name) {
            false
        } else if entry.is_folder() {
            entry.is_link || holds_sound_data(&folder.child(&entry.name))
        } else {
            let path = Path::new(&entry.name);
            FileName::of(path).is_some_and(|name| name.kind.is_sound_data(path))
        }
    })
}
