//! Reads the `[build]` table of `osbd-lint.toml`, and refuses what no package can be built from.

use std::path::PathBuf;

use super::Config;
use super::toml_file::Entry;
use crate::build::Settings;
use crate::failure::Failure;
use crate::input::storage::Storage;
use crate::input::{FileKind, survey, with_slashes};

/// Names a key of the table. `Text` and `Numbers` hold the key of `Mod_Info.cfg` that they set.
#[derive(Clone, Copy)]
enum Key {
    Output,
    MatchLoudness,
    MendLoops,
    Pcm,
    Text(&'static str),
    Numbers(&'static str),
    Scripts,
}

const KEYS: [(&str, Key); 12] = [
    ("output", Key::Output),
    ("match-loudness", Key::MatchLoudness),
    ("mend-loops", Key::MendLoops),
    ("pcm", Key::Pcm),
    ("name", Key::Text("NameOfMod")),
    ("version", Key::Text("ModVersion")),
    ("creator", Key::Text("Creator")),
    ("readme", Key::Text("Readme")),
    ("depends-on", Key::Numbers("DependsOn")),
    ("incompatible-with", Key::Numbers("IncompatibleWith")),
    ("unlock-levels", Key::Numbers("UnlockLevel")),
    ("scripts", Key::Scripts),
];

const SCRIPTS: [(&str, &str); 2] = [("addon", "Addon"), ("scenario", "Yes")];

/// Reads the table. `path` reads an entry as a path from the config's folder.
pub fn settings(
    table: Entry<'_>,
    path: impl Fn(Entry<'_>) -> Result<PathBuf, Failure>,
) -> Result<Settings, Failure> {
    let mut settings = Settings::default();
    for entry in table.table()? {
        match entry.key_among(&KEYS)? {
            Key::Output => {
                settings.output = path(entry)?;
                settings.check_name().map_err(|failure| entry.blame(failure))?;
            }
            Key::MatchLoudness => settings.matches_loudness = entry.boolean()?,
            Key::MendLoops => settings.mends_loops = entry.boolean()?,
            Key::Pcm => settings.is_pcm = entry.boolean()?,
            Key::Text(key) => settings.details.push((key, entry.text()?.into())),
            Key::Numbers(key) => settings.details.extend(numbers(entry)?.map(|list| (key, list))),
            Key::Scripts => settings.details.push(("HasBSL", entry.one_of(&SCRIPTS)?.into())),
        }
    }
    Ok(settings)
}

/// Returns a list as `Mod_Info.cfg` writes it, unless it is empty.
fn numbers(entry: Entry<'_>) -> Result<Option<String>, Failure> {
    let number = |item: Entry<'_>| match item.whole_number()? {
        number @ ..=99_999 => Ok(number.to_string()),
        _ => Err(item.blame(Failure::new("this number has more than five digits"))),
    };
    let items = entry.list(&format!("{} = [1, 2]", entry.key))?;
    let numbers: Vec<String> = items.into_iter().map(number).collect::<Result<_, _>>()?;
    Ok((!numbers.is_empty()).then(|| numbers.join(", ")))
}

impl Config {
    /// Fails on a path that is no source, and on an option that needs a base which is not there.
    pub fn check_build(&self, settings: &Settings, storage: &dyn Storage) -> Result<(), Failure> {
        if settings.matches_loudness && self.bases.is_empty() {
            return Err(Failure::new("matching loudness needs the stock sounds")
                .help("Add `--base path/to/GameDataFolder`, or an index of it."));
        }
        settings.sources.iter().try_for_each(|path| {
            let (what, help) = match FileKind::of(path) {
                _ if survey::is_game(storage, path) => {
                    ("a game", "Give the folder with your recordings, and the game to `--base`.")
                }
                Some(FileKind::Zip) => ("a zip", "Unpack it, and give its folder."),
                Some(FileKind::Level) => {
                    ("a level file", "Give the files that it was packed from.")
                }
                _ => return Ok(()),
            };
            Err(Failure::new(format!("`{}` is {what}, and no source", with_slashes(path)))
                .help(help))
        })
    }
}
