//! Decides what is done with one file, by its name and the folder that it is in.

use std::path::Path;

use super::folder::{Folder, Listing};
use super::maps::PROJECT_FILE;
use super::names::{self, FileName, LevelName};
use super::{Job, LevelTask, Planner, Source, Task};
use crate::input::files::text_of;
use crate::input::installation::INSTALLED_MODS;
use crate::input::storage::Entry;
use crate::input::{
    FileId, FileKind, Ignored, LayerKind, Noted, Origin, PackageFault, Reason, Role, SourceFile,
    Stranding,
};

fn ignore(why: Ignored) -> Option<Task> {
    Some(Task::Skip(Reason::Ignored(why)))
}

impl Planner {
    pub(super) fn origin_in(&mut self, folder: &Folder) -> Origin {
        match (folder.home, folder.in_package()) {
            (Some(home), Some(package)) => {
                Origin { level: package.level, only_on: package.only_on, ..home }
            }
            (Some(game), None) => game,
            (None, _) => self
                .source_origin(folder)
                .unwrap_or_else(|| self.loose_origin(LayerKind::Loose, folder)),
        }
    }

    fn loose_origin(&mut self, kind: LayerKind, folder: &Folder) -> Origin {
        let layer = self.layer(kind, folder.role, folder.archive.as_deref());
        layer.archive.clone_from(&folder.archive);
        Origin { level: folder.loose_level(), ..layer.origin() }
    }

    pub(super) fn add_file(&mut self, folder: &Folder, listing: &Listing, entry: &Entry) {
        let path = Path::new(&entry.name);
        let Some(name) = FileName::of(path) else { return self.add_unknown(folder, entry) };
        let location = folder.location.join(path);
        let is_named = self.root_locations.contains_key(&location);
        let package = folder.in_package();
        // The installer packs even the `._` files that macOS leaves behind.
        let is_packed =
            name.kind == FileKind::Single && package.is_some_and(|folder| folder.is_packed());
        let file = folder.file(entry);
        if names::is_hidden(&file.name()) && !is_named && !is_packed
            || self.is_planned(&location, &file)
        {
            return;
        }
        let is_game = folder.is_in_game_or_map();
        let may_be_mod = !is_game && folder.archive.is_none() && !folder.is_in_section();
        if name.kind == FileKind::Zip && may_be_mod {
            if !self.leaves_out(&folder.child(&entry.name)) {
                self.add_zip(folder, entry);
            }
            return;
        }

        let mut origin = self.origin_in(folder);
        let is_source = self.holds_sources(folder);
        let task = match name.kind {
            kind if is_source && kind.is_recording() => Some(Task::Recording),
            FileKind::Level if is_source && !is_named => ignore(Ignored::NoSource),
            FileKind::ModInfo if is_source && !name.is_saved_as_text => Some(Task::ModInfo),
            FileKind::Level => self.level_task(folder, listing, &file, is_named, &mut origin),
            FileKind::Companion => companion_task(listing, path),
            FileKind::Script if package.is_none() && !folder.loads_scripts() && !is_named => {
                ignore(Ignored::ScriptOutOfPlace)
            }
            FileKind::Script if !name.is_saved_as_text => Some(script_task(folder, &file.name())),
            FileKind::Script if package.is_some() => Some(script_task(folder, &file.stem())),
            FileKind::ModInfo => info_task(folder, name),
            _ if is_game && entry.is_called(INSTALLED_MODS) => Some(Task::InstalledMods),
            _ if is_game => ignore(Ignored::BesideLevels).filter(|_| name.kind.is_sound_data(path)),
            FileKind::Zip if folder.is_in_section() => ignore(Ignored::ZipInPackage),
            FileKind::Xml | FileKind::Patch if package.is_some() => source_task(name.kind),
            _ if name.is_saved_as_text => ignore(Ignored::WrongExtension),
            kind => source_task(kind),
        };
        let Some(task) = task else { return };

        let is_for_installer = origin.kind == LayerKind::Package
            && !matches!(task, Task::Skip(_) | Task::ModInfo | Task::PackageFault(_));
        let mut stranding = None;
        if let Some(package) = package.filter(|_| is_for_installer)
            && let Some((why, reach)) = package.stranding(name)
        {
            let is_folders_fault = !matches!(why, Stranding::Source | Stranding::OutsideSection(_));
            let fault = package.fault.filter(|_| is_folders_fault);
            let depth = fault.map_or(folder.names.len(), |(_, depth)| depth);
            stranding = Some((why, folder.names[..depth].join("/")));
            origin.reach = reach;
        }
        let file = self.plan.files.add(file);
        if is_source && !matches!(task, Task::Skip(_) | Task::Level(_)) {
            self.plan.sources.push(Source { file, origin, kind: name.kind });
        }
        self.add_job(location, Job { file, origin, task, stranding });
    }

    /// An entry with no name that we know is none of our business, unless it may be a folder.
    fn add_unknown(&mut self, folder: &Folder, entry: &Entry) {
        let is_entered =
            !folder.is_in_game_or_map() || !folder.names.is_empty() || entry.is_called("IGMD");
        if entry.is_called(PROJECT_FILE) && folder.home.is_none() && folder.role != Role::Base {
            let origin = self.origin_in(folder);
            let location = folder.location.join(&entry.name);
            self.add_plain_job(location, folder.file(entry), origin, Task::Project);
        } else if let Err(error) = &entry.kind
            && is_entered
            && names::may_be_folder(Path::new(&entry.name))
            && !names::is_hidden(&entry.name.to_string_lossy())
        {
            let origin = self.origin_in(folder);
            let task = Task::Unreadable(error.clone());
            self.add_plain_job(folder.location.join(&entry.name), folder.file(entry), origin, task);
        }
    }

    /// Decides what to do with a `.dat`, and moves `origin` to its level, out of the loose files.
    fn level_task(
        &mut self,
        folder: &Folder,
        listing: &Listing,
        file: &SourceFile,
        is_named: bool,
        origin: &mut Origin,
    ) -> Option<Task> {
        let stem = file.stem();
        let name = LevelName::parse(&stem);
        let raw = listing.level_part(format!("{stem}.raw"));
        let sep = listing.level_part(format!("{stem}.sep"));
        let is_game = folder.is_in_game_or_map();
        match name {
            Some(name) if name.suffix.eq_ignore_ascii_case("Tools") => {
                return Some(Task::Skip(Reason::Noted(Noted::ToolsFile)));
            }
            Some(_) if is_game && !folder.names.is_empty() => {
                return ignore(Ignored::GameSubfolder);
            }
            None if !is_named => {
                let looks_like_level = is_game && !stem.eq_ignore_ascii_case("persist")
                    || raw.is_some()
                    || stem.to_ascii_lowercase().starts_with("level");
                return ignore(Ignored::NotNamedAsLevel).filter(|_| looks_like_level);
            }
            _ => {}
        }
        if !is_game && !folder.is_in_section() {
            *origin = self.loose_origin(LayerKind::LevelFiles, folder);
        }
        origin.level = name.map_or(origin.level, |name| name.level);
        origin.is_plugin = !name.is_some_and(LevelName::is_final);
        Some(Task::Level(Box::new(LevelTask {
            suffix: name.map(|name| name.suffix.into()),
            folder: folder.location.clone(),
            raw: raw.map(|entry| self.plan.files.add(folder.file(entry))),
            sep: sep.map(|entry| self.plan.files.add(folder.file(entry))),
            level0: self.level0_file(folder, listing),
        })))
    }

    fn level0_file(&mut self, folder: &Folder, listing: &Listing) -> Option<FileId> {
        let entry = listing.level_part(names::LEVEL0)?;
        let known = self.level0_files.entry(folder.location.clone());
        Some(*known.or_insert_with(|| {
            let mut file = folder.file(entry);
            file.role = Role::Context;
            self.plan.files.add(file)
        }))
    }
}

/// A `.raw` or `.sep` is read with its `.dat`.
fn companion_task(listing: &Listing, path: &Path) -> Option<Task> {
    let is_lone = listing.level_part(path.with_extension("dat")).is_none()
        && LevelName::parse(&text_of(path.file_stem())).is_some();
    ignore(Ignored::LoneCompanion).filter(|_| is_lone)
}

fn script_task(folder: &Folder, file_name: &str) -> Task {
    Task::Script(format!("{}/{file_name}", folder.name()).to_ascii_lowercase())
}

fn info_task(folder: &Folder, name: FileName) -> Option<Task> {
    if !folder.is_in(LayerKind::Package) || !folder.names.is_empty() {
        None
    } else if name.is_saved_as_text {
        Some(Task::PackageFault(PackageFault::InfoMisnamed))
    } else {
        Some(Task::ModInfo)
    }
}

fn source_task(kind: FileKind) -> Option<Task> {
    match kind {
        FileKind::Single => Some(Task::Single),
        FileKind::Xml => Some(Task::Xml),
        FileKind::Audio(format) => Some(Task::Audio(format)),
        FileKind::ForeignAudio => Some(Task::ForeignAudio),
        FileKind::Patch => Some(Task::Patch),
        FileKind::Zip => ignore(Ignored::ZipInsideZip),
        FileKind::OtherArchive => ignore(Ignored::OtherArchive),
        FileKind::Misnamed => ignore(Ignored::WrongExtension),
        FileKind::Level | FileKind::Companion | FileKind::Script | FileKind::ModInfo => None,
    }
}
