//! Reads `osbd-lint.toml`, and turns it into the options of a run.

mod build;
mod keys;
mod toml_file;

use std::path::{Path, PathBuf};

use crate::build::Settings;
use crate::failure::Failure;
use crate::input::storage::{EntryKind, Storage};
use crate::input::{Decoding, FileKind, Platform, survey};
use crate::install::Scope;
use crate::lint::Options;
use crate::lint::policy::Policy;
use crate::{limits, stored};

pub const FILE_NAME: &str = "osbd-lint.toml";

/// Holds the settings of a run. Their paths are relative to the working directory.
#[derive(Debug, Default)]
pub struct Config {
    pub file: Option<PathBuf>,
    /// Holds the file's own `paths`, whatever the command line names.
    pub paths: Vec<PathBuf>,
    pub command_line_paths: Vec<PathBuf>,
    /// Says what lies under the mod, from the bottom up.
    pub bases: Vec<PathBuf>,
    pub standalone: bool,
    pub platform: Option<Platform>,
    /// Says whether a game's audio is decoded too.
    pub audio: bool,
    pub baseline: Option<PathBuf>,
    pub policy: Policy,
    /// Holds the `[build]` table, as yet without the sources.
    pub build: Option<Settings>,
}

impl Config {
    pub fn read_from(storage: &dyn Storage, path: &Path) -> Result<Self, Failure> {
        Self::parse(&stored::read(storage, path, limits::CONFIG_BYTES)?, path)
    }

    /// Returns what `build` takes if the command line names nothing.
    pub fn sources(&self) -> Vec<PathBuf> {
        if !self.paths.is_empty() {
            return self.paths.clone();
        }
        let folder = self.file.as_deref().and_then(Path::parent);
        vec![
            folder.filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")).into(),
        ]
    }

    /// Returns the `[build]` table's settings, if some path to lint is among its sources.
    fn build_for_linting(&self, storage: &dyn Storage) -> Option<Settings> {
        let settings = Settings { sources: self.sources(), ..self.build.clone()? };
        let sources: Vec<PathBuf> =
            settings.sources.iter().flat_map(|path| storage.real_path(path)).collect();
        let output = storage.real_path(&settings.output.with_file_name(settings.name())).ok();
        let is_source = |path: PathBuf| {
            let is_packed = matches!(FileKind::of(&path), Some(FileKind::Level | FileKind::Zip))
                || survey::is_game(storage, &path)
                || survey::is_package(storage, &path)
                || output.as_ref().is_some_and(|output| path.starts_with(output));
            sources.contains(&path)
                || !is_packed && sources.iter().any(|source| path.starts_with(source))
        };
        self.paths_to_lint()
            .iter()
            .flat_map(|path| storage.real_path(path))
            .any(is_source)
            .then_some(settings)
    }

    pub fn options_in(&self, storage: &dyn Storage) -> Options {
        let build = self.build_for_linting(storage);
        // What is packed already is linted by itself, and not with the sources that it was made of.
        let is_apart = self.build.is_some() && build.is_none();
        Options {
            paths: self.paths_to_lint().into(),
            whole_mod: if is_apart { Vec::new() } else { self.whole_mod(storage) },
            build,
            bases: self.bases.clone(),
            scope: Scope { standalone: self.standalone, platform: self.platform },
            policy: self.policy.clone(),
            decoding: if self.audio { Decoding::ModsAndGames } else { Decoding::Mods },
            config_file: self.file.clone(),
            ..Options::default()
        }
    }

    /// Returns the paths that a file on the command line is judged with. Where the config has none,
    /// a source is judged with the config's folder. A level file or zip is a mod by itself.
    fn whole_mod(&self, storage: &dyn Storage) -> Vec<PathBuf> {
        let is_source = |path: &PathBuf| {
            matches!(storage.kind(path), Ok(EntryKind::File))
                && !matches!(FileKind::of(path), Some(FileKind::Level | FileKind::Zip))
        };
        match &self.file {
            Some(file)
                if self.paths.is_empty() && self.command_line_paths.iter().any(is_source) =>
            {
                vec![file.with_file_name(".")]
            }
            _ => self.paths.clone(),
        }
    }

    /// Returns the command line's paths, or the file's if it names none.
    pub fn paths_to_lint(&self) -> &[PathBuf] {
        if self.command_line_paths.is_empty() { &self.paths } else { &self.command_line_paths }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Config {
        Config::parse(text.as_bytes(), Path::new("mod/osbd-lint.toml")).unwrap()
    }

    #[test]
    fn base_is_one_path_or_a_list() {
        assert_eq!(parse("base = 'game'").bases, [Path::new("mod/game")]);
        let bases = parse(r"base = ['game', 'other\80100Horn']").bases;
        assert_eq!(bases, ["mod/game", "mod/other/80100Horn"].map(Path::new));
    }

    #[test]
    fn the_command_lines_paths_leave_the_files_own() {
        let mut config = parse("paths = ['sounds']");
        assert_eq!(config.paths_to_lint(), [Path::new("mod/sounds")]);
        config.command_line_paths = vec!["one.xml".into()];
        assert_eq!(config.paths_to_lint(), [Path::new("one.xml")]);
        assert_eq!(config.paths, [Path::new("mod/sounds")]);
    }
}
