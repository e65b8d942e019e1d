//! Decides what each listed file is, and where it stands in the game.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::layout::{self, Folder, MOD_INFO};
use super::listing::{Entry, Listing, Shape};
use super::source::{FileId, Files, SourceFile, with_slashes};
use super::{Layer, Note, Origin, Unit, archive};
use crate::failure::Failure;
use crate::formats::{Fault, audio};

#[derive(Debug)]
pub enum Task {
    Level(LevelJob),
    Single,
    Xml,
    Audio(audio::Format),
    Script { folder: String },
    Patch,
    Unreadable(Fault),
}

#[derive(Debug)]
pub struct LevelJob {
    /// `None` for a file that the user named, though the game would not load it.
    pub suffix: Option<String>,
    pub folder: PathBuf,
    pub raw: Option<FileId>,
    pub sep: Option<FileId>,
}

#[derive(Debug)]
pub struct Job {
    pub file: FileId,
    pub origin: Origin,
    pub task: Task,
}

/// One path of the command line, and the jobs under it.
pub struct Root {
    path: PathBuf,
    pub inner_games: Vec<PathBuf>,
    pub jobs: Vec<usize>,
    first_skipped: Option<Note>,
}

impl Root {
    /// `units` has what each job of the plan read.
    pub fn nothing_to_lint(&self, units: &[Unit]) -> Failure {
        let of_units = || self.jobs.iter().find_map(|&job| units[job].notes.first());
        let skipped = self.first_skipped.as_ref().or_else(of_units);
        let is_companion =
            |it: &std::ffi::OsStr| it.eq_ignore_ascii_case("raw") || it.eq_ignore_ascii_case("sep");
        let help = match (self.inner_games.first(), skipped) {
            (Some(game), _) => {
                format!("There is a game folder inside it. Try: osbd-lint \"{}\"", game.display())
            }
            (_, Some(note)) => format!("{}: `{}`.", note.text, with_slashes(&note.path)),
            _ if self.path.extension().is_some_and(is_companion) => {
                "Give the `.dat` of the same name.".into()
            }
            _ => "Give a GameDataFolder, or a mod with sounds: level files, `.oni` files, \
                  OniSplit XML, WAV or AIFC sources, scripts, a package or its zip."
                .into(),
        };
        Failure::new(format!("nothing to lint in `{}`", self.path.display())).help(help)
    }
}

#[derive(Default)]
pub struct Plan {
    pub files: Files,
    /// Level files are in the game's load order, within a level.
    pub jobs: Vec<Job>,
    pub roots: Vec<Root>,
    pub skipped: Vec<Note>,
}

impl Plan {
    pub fn new(listings: Vec<Listing>) -> Self {
        let mut planner = Planner::default();
        for (index, listing) in (0..).zip(listings) {
            planner.add_listing(listing, index);
        }
        planner.plan
    }
}

#[derive(Default)]
struct Planner {
    plan: Plan,
    /// A file that two paths lead to is read once.
    planned: HashMap<PathBuf, usize>,
    folders: HashMap<PathBuf, Folder>,
    mod_info_folders: HashSet<PathBuf>,
    /// By location, with the file name in lower case.
    companions: HashMap<PathBuf, SourceFile>,
}

fn lower_case_name(location: &Path) -> PathBuf {
    location.with_file_name(location.file_name().unwrap_or_default().to_ascii_lowercase())
}

impl Planner {
    fn add_listing(&mut self, listing: Listing, index: u32) {
        let game = (listing.shape == Shape::GameDataFolder).then_some(Layer::Game(index));
        let mut entries = Vec::new();
        for entry in listing.entries {
            match entry.file.extension().as_str() {
                "zip" if game.is_none() && entry.fault.is_none() => {
                    entries.extend(zip_entries(entry))
                }
                _ => entries.push(entry),
            }
        }
        for entry in &entries {
            if matches!(entry.file.extension().as_str(), "raw" | "sep") {
                self.companions.insert(lower_case_name(&entry.location), entry.file.clone());
            } else if entry.file.name().eq_ignore_ascii_case(MOD_INFO) {
                self.mod_info_folders.extend(entry.location.parent().map(Into::into));
            }
        }
        // The game takes level files in the order of their names, whatever the letter case.
        entries.sort_by_cached_key(|entry| {
            let name = entry.file.name().to_ascii_uppercase();
            let level = layout::level_of(&name).map(|it| it.0);
            (level.is_none(), level.map(|level| (level, name)))
        });

        let is_named =
            |entry: &Entry| listing.shape == Shape::File && entry.file.path == listing.root;
        let skipped_before = self.plan.skipped.len();
        let jobs = entries.into_iter().filter_map(|entry| {
            let is_named = is_named(&entry);
            self.add_entry(entry, game, is_named)
        });
        let jobs = jobs.collect();
        self.plan.roots.push(Root {
            path: listing.root,
            inner_games: listing.inner_games,
            jobs,
            first_skipped: self.plan.skipped.get(skipped_before).cloned(),
        });
        self.plan.skipped.extend(listing.notes);
    }

    fn folder(&mut self, path: &Path) -> Folder {
        if let Some(&folder) = self.folders.get(path) {
            return folder;
        }
        // The package's root may lie above the path that was listed.
        let has_mod_info =
            |root: &Path| self.mod_info_folders.contains(root) || root.join(MOD_INFO).is_file();
        let repository = path.ancestors().find(|it| it.join(".git").exists());
        let folder = layout::interpret(path, repository, has_mod_info);
        self.folders.insert(path.into(), folder);
        folder
    }

    fn skip(&mut self, why: &'static str, entry: &Entry) -> Option<usize> {
        self.plan.skipped.push(Note::new(why, &entry.file.path));
        None
    }

    /// Returns the entry's job, if it has one. `is_named` is true of a path on the command line.
    fn add_entry(
        &mut self,
        mut entry: Entry,
        game: Option<Layer>,
        is_named: bool,
    ) -> Option<usize> {
        if let Some(&job) = self.planned.get(&entry.location) {
            return Some(job);
        }
        let parent = entry.location.parent().unwrap_or(Path::new("")).to_owned();
        let folder = self.folder(&parent);
        let mut origin = game.map_or(folder.origin, Origin::new);
        let task = match (entry.file.extension().as_str(), entry.fault.take()) {
            ("raw" | "sep", _) => return None,
            ("dat", _) => {
                let stem = entry.file.stem();
                let level = layout::level_of(&stem);
                match level {
                    Some((_, suffix)) if suffix.eq_ignore_ascii_case("Tools") => {
                        return self.skip("Not checked, as the game skips `_Tools` files", &entry);
                    }
                    Some((level, _)) => origin.level = level,
                    None if is_named => {}
                    None if game.is_some() => {
                        return self
                            .skip("Not checked, as not named `level<N>_<suffix>.dat`", &entry);
                    }
                    None => return None,
                }
                if origin.layer == Layer::Loose {
                    origin.layer = Layer::LevelFile;
                }
                Task::Level(LevelJob {
                    suffix: level.map(|it| it.1.into()),
                    folder: parent,
                    raw: self.companion(&entry, "raw", origin),
                    sep: self.companion(&entry, "sep", origin),
                })
            }
            ("bsl", _) if folder.loads_scripts || is_named => Task::Script {
                folder: parent.file_name().unwrap_or_default().to_string_lossy().into(),
            },
            ("bsl", _) => {
                return self.skip("Not checked, as the game loads no script from there", &entry);
            }
            (extension, Some(fault))
                if extension.is_empty() || extension == "zip" || entry.file.path.is_dir() =>
            {
                Task::Unreadable(fault)
            }
            ("cfg", _) => return None,
            _ if game.is_some() => {
                return self
                    .skip("Not checked, as the game loads only level files and scripts", &entry);
            }
            ("aiff", _) => return self.skip("Not checked, as OniSplit takes no `.aiff`", &entry),
            ("oni", _) => Task::Single,
            ("xml", _) => Task::Xml,
            ("wav", _) => Task::Audio(audio::Format::Wav),
            ("aif" | "aifc" | "afc", _) => Task::Audio(audio::Format::Aifc),
            ("oni-patch", _) => Task::Patch,
            ("zip", _) => return self.skip("Not checked, as a zip inside a zip", &entry),
            _ => return None,
        };
        if origin.layer.is_package() && matches!(task, Task::Audio(_)) {
            let text = "Checked as if imported, but a package installs only `.oni` files";
            self.plan.skipped.push(Note::new(text, &entry.file.path));
        }
        let job = self.plan.jobs.len();
        let file = self.plan.files.add(SourceFile { layer: origin.layer, ..entry.file });
        self.plan.jobs.push(Job { file, origin, task });
        self.planned.insert(entry.location, job);
        Some(job)
    }

    fn companion(&mut self, level: &Entry, extension: &str, origin: Origin) -> Option<FileId> {
        let location = lower_case_name(&level.location.with_extension(extension));
        let file = self.companions.get(&location)?.clone();
        Some(self.plan.files.add(SourceFile { layer: origin.layer, ..file }))
    }
}

fn zip_entries(zip: Entry) -> Vec<Entry> {
    let inside = |(path, storage): (PathBuf, _)| Entry {
        file: SourceFile::new(zip.file.path.join(&path), storage),
        location: zip.location.join(&path),
        fault: None,
    };
    match archive::entries(&zip.file) {
        Ok(entries) => entries.into_iter().map(inside).collect(),
        Err(fault) => vec![Entry { fault: Some(fault), ..zip }],
    }
}
