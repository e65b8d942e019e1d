//! Turns what the user chose into the options of a run, as the command line does with its
//! arguments.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use osbd_lint::{
    BaselineUse, BuildSettings, CONFIG_FILE_NAME, Config, EntryKind, Failure, FileKind, Options,
    Outcome, Platform, Safety, Session, Storage, survey,
};
use serde::Deserialize;

use crate::building;
use crate::files::Files;
use crate::host::PROGRESS;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Input {
    /// Holds each file's path and length. The mod's paths are relative, and the game's are not.
    files: Vec<(PathBuf, u64)>,
    /// These are the folders and files that were chosen as the mod.
    roots: Vec<PathBuf>,
    /// This is a GameDataFolder, or an index of one.
    game: Option<PathBuf>,
    /// The mod builds on these.
    packages: Vec<PathBuf>,
    standalone: bool,
    platform: Option<Platform>,
    audio: bool,
}

/// Holds the files of a run, and which of them are the mod.
#[derive(Clone)]
pub struct Chosen {
    pub storage: Arc<dyn Storage>,
    pub roots: Vec<PathBuf>,
}

impl Input {
    pub fn files(&self) -> Chosen {
        let files = Files::new(&self.files);
        Chosen { roots: self.roots_in(&files), storage: Arc::new(files) }
    }

    /// Returns the roots that can be linted. Whoever picks all the files of a folder picks its
    /// notes and `.raw` files too. As paths of their own they would be refused.
    fn roots_in(&self, files: &Files) -> Vec<PathBuf> {
        let stands_alone = |root: &&PathBuf| {
            !matches!(FileKind::of(root), None | Some(FileKind::Companion))
                || matches!(files.kind(root), Ok(EntryKind::Folder))
        };
        let roots = Vec::from_iter(self.roots.iter().filter(stands_alone).cloned());
        if roots.is_empty() { self.roots.clone() } else { roots }
    }

    /// Returns the files with each zip unpacked. A zip can be neither mended nor built from, but
    /// its files can.
    pub fn unpacked_files(&self) -> Result<Chosen, Failure> {
        let mut files = Files::new(&self.files);
        let roots = self.roots_in(&files).into_iter().map(|root| match FileKind::of(&root) {
            Some(FileKind::Zip) => files.unpack(&root),
            _ => Ok(root),
        });
        Ok(Chosen { roots: roots.collect::<Result<_, _>>()?, storage: Arc::new(files) })
    }

    /// Lays the user's choices over the config in the mod's folder, if there is one.
    pub fn config(&self, Chosen { storage, roots }: &Chosen) -> Result<Config, Failure> {
        let storage = &**storage;
        let in_first_root = roots.first().map(|root| root.join(CONFIG_FILE_NAME));
        let mut files = [CONFIG_FILE_NAME.into()].into_iter().chain(in_first_root);
        let mut config = match files.find(|file| storage.kind(file).is_ok()) {
            Some(file) => Config::read_from(storage, &file)?,
            None => Config::default(),
        };
        if config.build.is_some() {
            config.paths = config.sources();
        }
        if config.paths.is_empty() || roots.len() > 1 {
            config.command_line_paths.clone_from(roots);
        }
        // The page cannot follow a path out of the folder that it was given.
        config.bases.retain(|base| storage.kind(base).is_ok());
        let holds_game = roots.iter().any(|root| survey::stock_game(storage, root).is_some());
        if self.standalone && !roots.is_empty() {
            config.standalone = true;
            config.bases.clear();
        } else if let Some(game) = self.game.as_ref().filter(|_| !holds_game && !config.standalone)
        {
            config.bases.retain(|base| is_package(storage, base));
            config.bases.insert(0, game.clone());
        }
        if !config.standalone {
            config.bases.extend_from_slice(&self.packages);
        }
        config.platform = self.platform.or(config.platform);
        config.audio |= self.audio;
        Ok(config)
    }

    /// Checks the mod. One that is nothing but recordings is judged as it would be built.
    pub fn check(&self) -> Result<Outcome, Failure> {
        let as_it_is = self.run(self.files(), None);
        as_it_is.or_else(|failure| {
            self.unpacked_files()
                .and_then(|chosen| self.run_as_built(chosen, None))
                .or(Err(failure))
        })
    }

    /// Makes fixes in memory, to the mod as [`Self::check`] takes it.
    pub fn mend(&self, chosen: Chosen, boldest_fix: Option<Safety>) -> Result<Outcome, Failure> {
        let as_it_is = self.run(chosen.clone(), boldest_fix);
        as_it_is.or_else(|failure| self.run_as_built(chosen, boldest_fix).or(Err(failure)))
    }

    fn run(&self, chosen: Chosen, boldest_fix: Option<Safety>) -> Result<Outcome, Failure> {
        let options = options_of(&self.config(&chosen)?, &*chosen.storage);
        let build = options.build.map(building::with_spool);
        Session::run(chosen.storage, Options { boldest_fix, build, ..options }, &PROGRESS)
    }

    fn run_as_built(
        &self,
        chosen: Chosen,
        boldest_fix: Option<Safety>,
    ) -> Result<Outcome, Failure> {
        let config = self.config(&chosen)?;
        let settings = BuildSettings {
            sources: config.paths_to_lint().into(),
            output: building::output_for(&building::default_name(&chosen.roots)),
            ..BuildSettings::default()
        };
        config.check_build(&settings, &*chosen.storage)?;
        let build = Some(building::with_spool(settings));
        let options = Options { boldest_fix, build, ..options_of(&config, &*chosen.storage) };
        Session::run(chosen.storage, options, &PROGRESS)
    }
}

pub fn is_package(storage: &dyn Storage, path: &Path) -> bool {
    survey::is_package(storage, path) || FileKind::of(path) == Some(FileKind::Zip)
}

pub fn options_of(config: &Config, storage: &dyn Storage) -> Options {
    Options {
        baseline: config.baseline.clone().map(BaselineUse::Apply),
        hides_outer_folders: true,
        ..config.options_in(storage)
    }
}
