//! Locates the paths that were given, and as much of what lies above them as may count.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use super::folder::{Folder, Listing};
use super::maps::PROJECT_FILE;
use super::package::{self, Section};
use super::{Planner, Root, Task};
use crate::failure::Failure;
use crate::input::files::text_of;
use crate::input::storage::{Entry, EntryKind};
use crate::input::surroundings::{repository_height, typed_depth};
use crate::input::{FileKind, LayerKind, ReadError, Role};

pub struct Located {
    root: Root,
    folder: Folder,
    file: Option<Entry>,
}

impl Located {
    fn as_context(folder: Folder, file: Option<Entry>) -> Self {
        let role = Role::Context;
        let path = file.as_ref().map_or(folder.path.clone(), |file| folder.path.join(&file.name));
        Self { root: Root { path, role }, folder: Folder { role, ..folder }, file }
    }

    fn location(&self) -> PathBuf {
        match &self.file {
            Some(file) => self.folder.location.join(&file.name),
            None => self.folder.location.clone(),
        }
    }
}

impl Planner {
    /// Finds each root, adds the packages that roots lie inside, and puts outer ones first.
    pub(super) fn locate_roots(&mut self, roots: &[Root]) -> Result<Vec<Located>, Failure> {
        let mut located = Vec::new();
        // Thousands of files may be named in one folder, which is then looked at once.
        let mut folders = HashMap::default();
        for root in roots {
            let cannot_read = |error: ReadError| error.into_failure(&root.path);
            let (path, file) = self.folder_and_file(&root.path).map_err(cannot_read)?;
            let key = (path.clone(), root.role == Role::Base);
            if !folders.contains_key(&key) {
                let (folder, context) = self.start_at(&path, root.role).map_err(cannot_read)?;
                located.extend(context);
                folders.insert(key.clone(), folder);
            }
            let folder = Folder { role: root.role, ..folders[&key].clone() };
            located.push(Located { root: root.clone(), folder, file });
        }
        located.sort_by_cached_key(|found| {
            let role = found.root.role;
            (role == Role::Base, found.location(), role == Role::Context, found.root.path.clone())
        });
        located.dedup_by(|next, kept| {
            next.location() == kept.location() && next.root.role != Role::Base
        });
        for found in &located {
            let earlier = self.root_locations.insert(found.location(), found.root.role);
            if found.root.role == Role::Base && earlier == Some(Role::Linted) {
                let path = found.root.path.display();
                let message = format!("`{path}` is its own base, which would hide all its faults");
                let help = "To lint the game itself, pass `--standalone` in place of a base.";
                return Err(Failure::new(message).help(help));
            }
        }
        Ok(located)
    }

    fn folder_and_file(&self, path: &Path) -> Result<(PathBuf, Option<Entry>), ReadError> {
        let kind = self.storage.kind(path)?;
        // `osbd-lint .` names files as the repository does.
        let path = path.strip_prefix(".").unwrap_or(path);
        match (kind, path.parent(), path.file_name()) {
            (EntryKind::Folder, ..) => Ok((path.into(), None)),
            (EntryKind::File, Some(parent), Some(name)) => Ok((
                parent.into(),
                Some(Entry { name: name.into(), kind: Ok(kind), is_link: false }),
            )),
            _ => Err(ReadError::Special),
        }
    }

    /// Returns the folder at `path`, and the package, map or project that it lies in.
    ///
    /// No name above the repository counts. Without a repository, only the names count that the
    /// user typed in a relative path, and the folder's own.
    fn start_at(&self, path: &Path, role: Role) -> Result<(Folder, Option<Located>), ReadError> {
        let location = self.storage.real_path(path)?;
        let repository_height = repository_height(&*self.storage, &location);
        let height = repository_height.unwrap_or(typed_depth(path).max(1));
        let mut names: Vec<String> =
            (location.ancestors().take(height)).map(|folder| text_of(folder.file_name())).collect();
        names.reverse();

        let folder = Folder {
            storage: Arc::clone(&self.storage),
            role,
            path: path.into(),
            real_path: location.clone(),
            location,
            archive: None,
            home: None,
            names,
            depth: 0,
        };
        if role == Role::Base || self.packing.is_some() {
            return Ok((folder, None));
        }
        let whole = self.package_around(&folder, repository_height).or_else(|| folder.map_around());
        let project = || {
            let file =
                Entry { name: PROJECT_FILE.into(), kind: Ok(EntryKind::File), is_link: false };
            Some(Located::as_context(folder.project_around()?, Some(file)))
        };
        let context = whole.map(|top| Located::as_context(top, None)).or_else(project);
        Ok((folder, context))
    }

    /// A part of a package is judged with the rest of it, as the installer never sees it alone.
    fn package_around(&self, folder: &Folder, repository_height: Option<usize>) -> Option<Folder> {
        let upwards = || std::iter::successors(Some(folder.clone()), Folder::parent);
        let pairs = upwards().zip(upwards().skip(1)).take(repository_height.unwrap_or(usize::MAX));
        let mut tops = pairs.filter(|(below, _)| Section::parse(&below.name()).is_some());
        let (_, top) = tops.find(|(_, top)| {
            self.storage.list(&top.location).is_ok_and(|entries| {
                package::is_declared(&top.name(), &entries)
                    || repository_height.is_some()
                        && package::has_layout(&*self.storage, &top.location, &entries)
            })
        })?;
        Some(top)
    }

    pub(super) fn add_root(&mut self, located: Located) -> Result<(), Failure> {
        let location = located.location();
        let Located { root, folder, file } = located;
        self.entered.clear();
        match file {
            Some(file)
                if root.role == Role::Base && FileKind::of(&root.path) != Some(FileKind::Zip) =>
            {
                let origin = self.layer(LayerKind::Game, root.role, Some(&location)).origin();
                self.add_plain_job(location, folder.file(&file), origin, Task::Index);
            }
            Some(file) => {
                let listing = self.listing_of_parent(&folder, &file);
                self.add_file(&folder, &listing, &file);
            }
            None => {
                let entries = self.storage.list(&folder.path);
                let listing =
                    Listing::new(entries.map_err(|error| error.into_failure(&root.path))?);
                self.add_top_folder(folder, &listing);
            }
        }
        self.plan.roots.push((root, std::mem::take(&mut self.jobs_of_root)));
        Ok(())
    }

    /// Only a level file needs its neighbours.
    fn listing_of_parent(&mut self, folder: &Folder, file: &Entry) -> Arc<Listing> {
        let alone = || Arc::new(Listing::new(vec![file.clone()]));
        if FileKind::of(file.name.as_ref()) != Some(FileKind::Level) {
            return alone();
        }
        let listing = self.parent_folders.entry(folder.location.clone()).or_insert_with(|| {
            // Where the folder may not be listed, the companions are reported as missing.
            let entries = folder.storage.list(&folder.path);
            entries.map_or_else(|_| alone(), |entries| Arc::new(Listing::new(entries)))
        });
        Arc::clone(listing)
    }
}
