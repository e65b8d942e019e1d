//! Finds `osbd-lint.toml` on the disk, and lays the command line over it.

use std::path::{Path, PathBuf};

use super::args::InputArgs;
use super::disk::Disk;
use super::upwards;
use crate::build::Settings;
pub use crate::config::{Config, FILE_NAME};
use crate::failure::Failure;
use crate::lint::Options;

impl Config {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        Self::read_from(&Disk, path)
    }

    pub fn options(&self) -> Options {
        self.options_in(&Disk)
    }

    /// Returns the config of a run that needs something to lint.
    pub fn for_run(input: InputArgs, paths: Vec<PathBuf>) -> Result<Self, Failure> {
        let config = Self::with_command_line(input, paths)?;
        config.require_paths()?;
        Ok(config)
    }

    /// Returns the config that applies, with the command line laid over it.
    pub fn with_command_line(input: InputArgs, paths: Vec<PathBuf>) -> Result<Self, Failure> {
        let mut config = Self::load(input.config.as_deref(), paths.first().map(PathBuf::as_path))?;
        if !input.bases.is_empty() || input.standalone {
            config.bases = input.bases;
            config.standalone = input.standalone;
        }
        config.platform = input.platform.or(config.platform);
        config.command_line_paths = paths;
        if config.build.is_some() {
            config.paths = config.sources();
        }
        if config.paths_to_lint().is_empty() {
            config.command_line_paths.extend(upwards::game_or_package());
        }
        Ok(config)
    }

    pub fn require_paths(&self) -> Result<(), Failure> {
        if self.paths_to_lint().is_empty() {
            return Err(Failure::new("nothing to lint: no path was given").help(
                "Try `osbd-lint path/to/GameDataFolder` or `osbd-lint path/to/mod`, or run \
                 `osbd-lint init` in your mod's folder to set `paths` in osbd-lint.toml. `--help` \
                 says more.",
            ));
        }
        Ok(())
    }

    /// Returns the `paths` of the config that lies in `folder` itself. Without such a config, none.
    pub fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        let path = folder.join(FILE_NAME);
        if path.is_file() { Ok(Self::read(&path)?.paths) } else { Ok(Vec::new()) }
    }

    /// Returns the settings of the config that lies in `folder` itself, if that has a `[build]`.
    pub fn build_in(folder: &Path) -> Result<Option<Settings>, Failure> {
        let path = folder.join(FILE_NAME);
        let config = if path.is_file() { Self::read(&path)? } else { Self::default() };
        Ok(config.build.clone().map(|settings| Settings { sources: config.sources(), ..settings }))
    }

    /// Reads the file `named`. Without one, it reads the nearest at or above the working
    /// directory, or else the one in `first_path`.
    fn load(named: Option<&Path>, first_path: Option<&Path>) -> Result<Self, Failure> {
        let in_first_path = || Some(first_path?.join(FILE_NAME)).filter(|path| path.is_file());
        match named.map(PathBuf::from).or_else(upwards::config_file).or_else(in_first_path) {
            Some(path) => Self::read(&path),
            None => Ok(Self::default()),
        }
    }
}
