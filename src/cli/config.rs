//! `osbd-lint.toml`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::args::InputArgs;
use super::toml_file::{Entry, TomlFile};
use crate::failure::Failure;
use crate::input::storage::Disk;
use crate::input::{Decoding, Platform, survey};
use crate::install::Scope;
use crate::lint::Options;
use crate::lint::policy::{Ignore, Policy};
use crate::rules::{self, Severity};
use crate::stored;

pub(super) const FILE_NAME: &str = "osbd-lint.toml";
const VERSION: u64 = 1;

#[derive(Clone, Copy)]
enum Key {
    Version,
    Paths,
    Base,
    Standalone,
    Platform,
    Audio,
    Baseline,
    DenyWarnings,
    Rules,
    Ignore,
}

const KEYS: [(&str, Key); 10] = [
    ("version", Key::Version),
    ("paths", Key::Paths),
    ("base", Key::Base),
    ("standalone", Key::Standalone),
    ("platform", Key::Platform),
    ("audio", Key::Audio),
    ("baseline", Key::Baseline),
    ("deny-warnings", Key::DenyWarnings),
    ("rules", Key::Rules),
    ("ignore", Key::Ignore),
];

#[derive(Clone, Copy)]
enum IgnoreKey {
    Rule,
    Resources,
    Reason,
}

const IGNORE_KEYS: [(&str, IgnoreKey); 3] =
    [("rule", IgnoreKey::Rule), ("resources", IgnoreKey::Resources), ("reason", IgnoreKey::Reason)];

const PLATFORMS: [(&str, Platform); 2] = [("windows", Platform::Windows), ("mac", Platform::Mac)];

/// The last three are the names of the command line's flags.
const SEVERITIES: [(&str, Option<Severity>); 6] = [
    ("off", None),
    ("warning", Some(Severity::Warning)),
    ("error", Some(Severity::Error)),
    ("allow", None),
    ("warn", Some(Severity::Warning)),
    ("deny", Some(Severity::Error)),
];

/// The settings of a run. Their paths are relative to the working directory.
#[derive(Debug, Default)]
pub struct Config {
    /// The file that they were read from.
    pub file: Option<PathBuf>,
    /// The file's own `paths`, whatever the command line names.
    pub paths: Vec<PathBuf>,
    pub command_line_paths: Vec<PathBuf>,
    /// What lies under the mod, from the bottom up.
    pub bases: Vec<PathBuf>,
    pub standalone: bool,
    pub platform: Option<Platform>,
    /// Whether a game's audio is decoded too.
    pub audio: bool,
    pub baseline: Option<PathBuf>,
    pub policy: Policy,
}

impl Config {
    /// The config that applies, with the command line laid over it.
    pub fn for_run(input: InputArgs, paths: Vec<PathBuf>) -> Result<Self, Failure> {
        let mut config = Self::load(input.config.as_deref(), paths.first().map(PathBuf::as_path))?;
        if !input.bases.is_empty() || input.standalone {
            config.bases = input.bases;
            config.standalone = input.standalone;
        }
        config.platform = input.platform.or(config.platform);
        config.command_line_paths = paths;
        if config.paths_to_lint().is_empty() {
            config.command_line_paths.extend(game_or_package_around());
        }
        if config.paths_to_lint().is_empty() {
            return Err(Failure::new("nothing to lint: no path was given")
                .help("Try `osbd-lint path/to/GameDataFolder` or `osbd-lint path/to/mod`, or run `osbd-lint init` in your mod's folder to set `paths` in osbd-lint.toml. `--help` says more."));
        }
        Ok(config)
    }

    /// The `paths` of the config that lies in `folder` itself. Without such a config, none.
    pub fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        let path = folder.join(FILE_NAME);
        if path.is_file() {
            Ok(Self::parse(&stored::read(&path)?, &path)?.paths)
        } else {
            Ok(Vec::new())
        }
    }

    pub fn options(&self) -> Options {
        Options {
            paths: self.paths_to_lint().into(),
            whole_mod: self.whole_mod(),
            bases: self.bases.clone(),
            scope: Scope { standalone: self.standalone, platform: self.platform },
            policy: self.policy.clone(),
            decoding: if self.audio { Decoding::ModsAndGames } else { Decoding::Mods },
        }
    }

    /// The paths that a file on the command line is judged with. Where the config has none, a
    /// source is judged with the config's folder. A level file or zip is a mod by itself.
    fn whole_mod(&self) -> Vec<PathBuf> {
        let is_source = |path: &PathBuf| {
            let is_whole = |extension: &OsStr| {
                ["dat", "zip"].iter().any(|whole| extension.eq_ignore_ascii_case(whole))
            };
            path.is_file() && !path.extension().is_some_and(is_whole)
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

    /// Reads the file `named`. Without one, it reads the nearest at or above the working
    /// directory, or else the one in `first_path`.
    fn load(named: Option<&Path>, first_path: Option<&Path>) -> Result<Self, Failure> {
        let in_first_path = || Some(first_path?.join(FILE_NAME)).filter(|path| path.is_file());
        match named.map(PathBuf::from).or_else(nearest_upwards).or_else(in_first_path) {
            Some(path) => Self::parse(&stored::read(&path)?, &path),
            None => Ok(Self::default()),
        }
    }

    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Failure> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let file = TomlFile { path, text: &text };
        let document = file.parse()?;
        let entries = file.root(&document).table()?;

        // A newer file may have new keys, so its version is looked at first.
        if let Some(version) = entries.iter().find(|entry| entry.key == "version") {
            stored::refuse_newer(path, version.whole_number()?, VERSION)?;
        }
        let mut config = Self { file: Some(path.into()), ..Self::default() };
        for entry in entries {
            config.set(entry, path)?;
            if config.standalone && !config.bases.is_empty() {
                let failure = Failure::new("`base` and `standalone` contradict each other");
                return Err(entry.blame(failure.help("Keep one of them.")));
            }
        }
        Ok(config)
    }

    /// The command line's paths, or the file's if it names none.
    pub fn paths_to_lint(&self) -> &[PathBuf] {
        if self.command_line_paths.is_empty() { &self.paths } else { &self.command_line_paths }
    }

    fn set(&mut self, entry: Entry<'_>, file: &Path) -> Result<(), Failure> {
        // A config written on Windows must work in CI on Linux.
        let path = |item: Entry<'_>| Ok(file.with_file_name(item.text()?.replace('\\', "/")));
        let paths = || -> Result<Vec<PathBuf>, Failure> {
            let form = format!("{} = [\"first\", \"second\"]", entry.key);
            entry.list(&form)?.into_iter().map(path).collect()
        };
        match entry.key_among(&KEYS)? {
            Key::Version => {}
            Key::Paths => self.paths = paths()?,
            Key::Base if entry.is_list() => self.bases = paths()?,
            Key::Base => self.bases = vec![path(entry)?],
            Key::Standalone => self.standalone = entry.boolean()?,
            Key::Platform => self.platform = Some(entry.one_of(&PLATFORMS)?),
            Key::Audio => self.audio = entry.boolean()?,
            Key::Baseline => self.baseline = Some(path(entry)?),
            Key::DenyWarnings => self.policy.deny_warnings = entry.boolean()?,
            Key::Rules => {
                for setting in entry.table()? {
                    let rule = rule_called(setting.key, setting)?;
                    self.policy.severities.insert(rule, setting.one_of(&SEVERITIES)?);
                }
            }
            Key::Ignore => {
                for table in entry.list("[[ignore]]")? {
                    self.policy.ignores.extend(ignores(table)?);
                }
            }
        }
        Ok(())
    }
}

fn rule_called(name: &str, entry: Entry<'_>) -> Result<&'static str, Failure> {
    rules::find(name).map(|rule| rule.name).map_err(|failure| entry.blame(failure))
}

/// Reads one `[[ignore]]` table, which gives an ignore for each of its resources.
fn ignores(table: Entry<'_>) -> Result<Vec<Ignore>, Failure> {
    let mut rule = None;
    let mut resources = Vec::new();
    let mut has_reason = false;
    for entry in table.table()? {
        match entry.key_among(&IGNORE_KEYS)? {
            IgnoreKey::Rule => rule = Some(rule_called(entry.text()?, entry)?),
            IgnoreKey::Resources => resources = entry.list("resources = [\"OSBDname.amb\"]")?,
            IgnoreKey::Reason => has_reason = !entry.text()?.trim().is_empty(),
        }
    }
    let needs = |what: &str| table.blame(Failure::new(format!("this ignore needs {what}")));
    let rule = rule.ok_or_else(|| needs("a `rule`"))?;
    if resources.is_empty() {
        return Err(needs("a name in `resources`")
            .help("To switch a rule off everywhere, set it to \"off\" under `[rules]`."));
    }
    if !has_reason {
        return Err(needs("a `reason`"));
    }
    resources.into_iter().map(|name| Ok(Ignore { rule, resource: name.text()?.into() })).collect()
}

/// The path to the nearest folder at or above the working directory that `is_wanted`. The search
/// ends at the repository's root.
fn folder_upwards(is_wanted: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let mut relative = PathBuf::new();
    for folder in std::env::current_dir().ok()?.ancestors() {
        if is_wanted(folder) {
            return Some(relative);
        } else if is_repository_root(folder) {
            break;
        }
        relative.push("..");
    }
    None
}

fn is_repository_root(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// The path from the working directory to the top of its Git repository. At the top, it is empty.
pub(super) fn repository_root() -> Option<PathBuf> {
    folder_upwards(is_repository_root)
}

pub(super) fn nearest_upwards() -> Option<PathBuf> {
    Some(folder_upwards(|folder| folder.join(FILE_NAME).is_file())?.join(FILE_NAME))
}

fn game_or_package_around() -> Option<PathBuf> {
    let is_whole =
        |folder: &Path| survey::is_game(&Disk, folder) || survey::is_package(&Disk, folder);
    let path = folder_upwards(is_whole)?;
    Some(if path.as_os_str().is_empty() { ".".into() } else { path })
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
