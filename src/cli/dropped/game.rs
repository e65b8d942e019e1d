//! Remembers the user's game, or else finds it, or else asks for it.

use std::env;
use std::io::{self, BufRead, Write};
use std::path::{self, Path, PathBuf};

use crate::cli::config::Config;
use crate::cli::disk::{Disk, Replaces};
use crate::failure::Failure;
use crate::input::{LEVEL0, survey};
use crate::report::text::printable;
use crate::{limits, stored};

const DATA_FOLDER: &str = "GameDataFolder";

/// Returns the base for what was dropped. There is none for a game, or if the user gives none.
pub fn base_for(dropped: &[PathBuf]) -> Result<Option<PathBuf>, Failure> {
    if dropped.iter().any(|path| survey::stock_game(&Disk, path).is_some()) {
        return Ok(None);
    }
    let settings = env::var_os("APPDATA").ok_or_else(|| {
        Failure::new("cannot tell where settings are kept: APPDATA is not set")
            .help("Name the game with `--base`.")
    })?;
    let memory = Path::new(&settings).join("osbd-lint").join("game.toml");
    // A game that has been moved or deleted is forgotten.
    let noted = memory.exists().then(|| stored::read(&Disk, &memory, limits::CONFIG_BYTES));
    let noted = noted.transpose()?;
    if let Some(bytes) = &noted
        && let Some(game) =
            Config::parse(bytes, &memory)?.bases.iter().find_map(|base| game_at(base))
    {
        return Ok(Some(game));
    }
    let cannot_note = |error| Failure::cannot("note the game's folder in", &memory, error);
    let chosen = search(dropped).map_or_else(ask, |found| Ok(Some(found)));
    let Some(game) = chosen.map_err(cannot_note)? else { return Ok(None) };
    let config = config_naming(&game).map_err(cannot_note)?;
    noted
        .as_deref()
        .map_or(Replaces::Nothing, Replaces::Content)
        .write(&memory, config.as_bytes())?;
    let note =
        format!("Your game is {}. To choose another, edit {}.", game.display(), memory.display());
    writeln!(io::stderr(), "{}", printable(&note)).map_err(cannot_note)?;
    Ok(Some(game))
}

/// `folder` may be the GameDataFolder, or the one that holds it.
fn game_at(folder: &Path) -> Option<PathBuf> {
    let candidates = [folder.to_owned(), folder.join(DATA_FOLDER)];
    candidates.iter().find_map(|candidate| survey::stock_game(&Disk, candidate))
}

/// The game is remembered in a config, so that the file has that format's version.
fn config_naming(game: &Path) -> io::Result<String> {
    // A JSON string is a TOML string too.
    let base = serde_json::to_string(&path::absolute(game)?)?;
    Ok(format!("version = 1\nbase = {base}\n"))
}

/// Looks above the mod, above this program, and where Oni's installer puts the game.
fn search(dropped: &[PathBuf]) -> Option<PathBuf> {
    let nearby = dropped.iter().map(path::absolute).chain([env::current_exe()]).flatten();
    // The outermost is the stock game: that in `Oni\AE` has mods installed.
    let mut above = nearby.filter_map(|path| path.ancestors().filter_map(game_at).last());
    above.next().or_else(|| {
        let programs = ["ProgramFiles(x86)", "ProgramFiles"].into_iter().filter_map(env::var_os);
        programs.map(|folder| Path::new(&folder).join("Oni")).find_map(|oni| game_at(&oni))
    })
}

fn ask() -> io::Result<Option<PathBuf>> {
    let mut console = io::stderr();
    writeln!(console, "Where is Oni? Drag its folder into this window, and press Enter.")?;
    writeln!(console, "Or just press Enter, to leave links to the game's sounds unchecked.")?;
    for answer in io::stdin().lock().lines() {
        let answer = answer?;
        let folder = answer.trim().trim_matches('"');
        if folder.is_empty() {
            break;
        }
        match game_at(Path::new(folder)) {
            Some(game) => return Ok(Some(game)),
            None => writeln!(console, "That has no {DATA_FOLDER} with a {LEVEL0}. Try another.")?,
        }
    }
    Ok(None)
}
