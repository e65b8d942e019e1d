//! Finds the game in the folder that was chosen for it, and makes its index.

use std::path::{Path, PathBuf};

use osbd_lint::{Failure, Options, Session, Storage, survey};
use serde_json::json;

use crate::Answer;
use crate::host::PROGRESS;
use crate::input::{Chosen, Input, is_package};

/// Returns the stock GameDataFolder that `folder` is or holds. The user has said that it is Oni's,
/// so unlike a mod it needs no other sign of that.
fn game_in(storage: &dyn Storage, folder: &Path) -> Option<PathBuf> {
    survey::stock_game(storage, folder)
        .or_else(|| survey::stock_game(storage, &folder.join("GameDataFolder")))
}

/// Answers with the path of the game, or else of a package, once it is known that it can be a base.
pub fn find(input: &Input) -> Result<Answer, Failure> {
    let Chosen { storage, roots } = input.files();
    let game = roots.iter().find_map(|root| game_in(&*storage, root));
    let is_game = game.is_some();
    let package = || roots.iter().find(|root| is_package(&*storage, root)).cloned();
    let Some(path) = game.or_else(package) else {
        let name = roots.first().map_or("".into(), |root| root.to_string_lossy());
        return Err(Failure::new(format!("`{name}` is not Oni's folder"))
            .help("Choose the folder that holds `GameDataFolder`, or `GameDataFolder` itself."));
    };
    let options = Options { bases: vec![path.clone()], ..Options::default() };
    Session::open(storage, options, &PROGRESS).map_err(|failure| {
        if is_game { failure.help("To see why, choose this folder as the mod.") } else { failure }
    })?;
    Ok(Answer::new(json!({ "path": path, "isGame": is_game }), Vec::new()))
}

pub fn index(input: &Input, game: &Path) -> Result<Answer, Failure> {
    let index = Session::index(input.files().storage, game, &PROGRESS)?;
    Ok(Answer::new((), osbd_lint::INDEX_FORMAT.to_bytes(&index)?))
}
