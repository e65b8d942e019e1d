//! Finds the files under the given paths, and decides what each one is and where it stands.

mod classify;
mod folder;
mod maps;
pub(super) mod names;
mod package;
mod roots;
mod sources;
pub mod survey;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::storage::Storage;
use super::{
    FileId, Files, Ignored, Layer, LayerId, LayerKind, Origin, PackageFault, ReadError, Reason,
    Role, SourceFile, Stranding,
};
use crate::failure::Failure;
use crate::formats::audio;
use sources::LocatedPacking;
pub use sources::{Packing, Source};

#[derive(Clone, Debug)]
pub struct Root {
    pub path: PathBuf,
    pub role: Role,
}

#[derive(Debug)]
pub enum Task {
    Level(Box<LevelTask>),
    Single,
    Xml,
    Audio(audio::Format),
    ForeignAudio,
    /// Stands for audio of any format among the sources of a package that is to be built.
    Recording,
    /// It is a script, which the game knows by this name.
    Script(String),
    Patch,
    ModInfo,
    Index,
    InstalledMods,
    /// Stands for Catwalk's `project.json`.
    Project,
    /// Stands for a folder or zip that could not be listed.
    Unreadable(ReadError),
    PackageFault(PackageFault),
    Skip(Reason),
}

#[derive(Debug)]
pub struct LevelTask {
    /// Says what follows `level<N>_`. It is `None` if the game would not take the file for a level.
    pub suffix: Option<String>,
    pub folder: PathBuf,
    pub raw: Option<FileId>,
    pub sep: Option<FileId>,
    pub level0: Option<FileId>,
}

#[derive(Debug)]
pub struct Job {
    pub file: FileId,
    pub origin: Origin,
    pub task: Task,
    /// Says why a package's installer does not take the file, and the folder to blame.
    pub stranding: Option<(Stranding, String)>,
}

impl Job {
    pub fn is_game_inside_mod(&self) -> bool {
        matches!(self.task, Task::Skip(Reason::Ignored(Ignored::GameInsideMod)))
    }
}

#[derive(Debug, Default)]
pub struct Plan {
    pub files: Files,
    /// The layers are empty until the jobs are done.
    pub layers: Vec<Layer>,
    pub jobs: Vec<Job>,
    /// Holds each path that was given, with the positions in `jobs` of all that lies under it.
    pub roots: Vec<(Root, Vec<usize>)>,
    pub sources: Vec<Source>,
}

impl Plan {
    /// The order of `roots` makes no difference.
    pub fn new(
        storage: Arc<dyn Storage>,
        roots: &[Root],
        packing: Option<&Packing>,
    ) -> Result<Self, Failure> {
        let mut planner = Planner::new(storage, packing);
        let roots = planner.locate_roots(roots)?;
        for root in roots {
            planner.add_root(root)?;
        }
        Ok(planner.plan)
    }
}

struct Planner {
    storage: Arc<dyn Storage>,
    packing: Option<LocatedPacking>,
    plan: Plan,
    /// Holds the job of each file, by its location: a file that two paths lead to is read once.
    jobs_by_location: HashMap<PathBuf, usize>,
    jobs_of_root: Vec<usize>,
    root_locations: HashMap<PathBuf, Role>,
    layers_by_location: HashMap<(LayerKind, bool, Option<PathBuf>), LayerId>,
    /// Holds the folders of the files that were named one by one, so that each is listed once.
    parent_folders: HashMap<PathBuf, Arc<folder::Listing>>,
    level0_files: HashMap<PathBuf, FileId>,
    /// Entering each real folder once for a platform ends mazes of links.
    entered: HashSet<(PathBuf, Option<super::Platform>)>,
    /// Links to folders wait here, so that a file is known by its own path if it has one.
    linked_folders: Vec<folder::Folder>,
}

impl Planner {
    fn new(storage: Arc<dyn Storage>, packing: Option<&Packing>) -> Self {
        Self {
            packing: packing.map(|packing| LocatedPacking::new(&*storage, packing)),
            storage,
            plan: Plan::default(),
            jobs_by_location: HashMap::default(),
            jobs_of_root: Vec::new(),
            root_locations: HashMap::default(),
            layers_by_location: HashMap::default(),
            parent_folders: HashMap::default(),
            level0_files: HashMap::default(),
            entered: HashSet::default(),
            linked_folders: Vec::new(),
        }
    }

    /// Returns the layer of this kind at `location`, which is made on first use. All loose files
    /// outside zips are one layer, and have no location.
    fn layer(&mut self, kind: LayerKind, role: Role, location: Option<&Path>) -> &mut Layer {
        let is_base = role == Role::Base;
        let layers = &mut self.plan.layers;
        let key = (kind, is_base, location.map(PathBuf::from));
        let id = *self.layers_by_location.entry(key).or_insert_with(|| {
            let id = LayerId(layers.len() as u32);
            layers.push(Layer::new(id, kind, is_base));
            id
        });
        &mut layers[id.position()]
    }

    /// Tells whether the file at `location` is already to be read. It then also belongs to this
    /// root.
    fn is_planned(&mut self, location: &Path, file: &SourceFile) -> bool {
        let Some(&position) = self.jobs_by_location.get(location) else { return false };
        let job = &self.plan.jobs[position];
        if matches!(job.task, Task::Skip(_)) {
            return false;
        }
        let files = &mut self.plan.files;
        if file.role == Role::Linted && files[job.file].role == Role::Context {
            files[job.file] = file.clone();
            if let Task::Level(level) = &job.task {
                for companion in [level.raw, level.sep].into_iter().flatten() {
                    files[companion].role = Role::Linted;
                }
            }
        }
        self.jobs_of_root.push(position);
        true
    }

    /// Adds a job, in place of one that would have skipped the file.
    fn add_job(&mut self, location: PathBuf, job: Job) {
        let jobs = &mut self.plan.jobs;
        let position = *self.jobs_by_location.entry(location).or_insert(jobs.len());
        match jobs.get_mut(position) {
            Some(skipping) => *skipping = job,
            None => jobs.push(job),
        }
        self.jobs_of_root.push(position);
    }

    /// Adds a job that needs no more than the file's name.
    fn add_plain_job(&mut self, location: PathBuf, file: SourceFile, origin: Origin, task: Task) {
        if !self.is_planned(&location, &file) {
            let file = self.plan.files.add(file);
            self.add_job(location, Job { file, origin, task, stranding: None });
        }
    }
}
