//! Opens what `list`, `show` and `render` look in. Unlike linting, they also take a base by itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::InputArgs;
use super::config::Config;
use super::disk::Disk;
use crate::failure::Failure;
use crate::input::{Hides, Inventory, Progress, survey};
use crate::lint::{Options, Session};

pub fn open(
    paths: Vec<PathBuf>,
    input: InputArgs,
    progress: &Progress,
) -> Result<Session, Failure> {
    Session::open(Arc::new(Disk), options(paths, input)?, progress)
}

/// Opens the game alone, without any mod that the config names.
pub fn open_bases(input: InputArgs, progress: &Progress) -> Result<Session, Failure> {
    let bases = Config::with_command_line(input, Vec::new())?.bases;
    if bases.is_empty() {
        return Err(Failure::new("there is no game to look in")
            .help("Add `--base path/to/GameDataFolder`."));
    }
    Session::open(Arc::new(Disk), Options { bases, ..Options::default() }, progress)
}

fn options(paths: Vec<PathBuf>, mut input: InputArgs) -> Result<Options, Failure> {
    for index in paths.iter().filter(|path| survey::is_index(&Disk, path)) {
        if !is_among(index, &input.bases) {
            input.bases.push(index.clone());
        }
    }
    let has_bases = !input.bases.is_empty();
    let config = Config::with_command_line(input, paths)?;
    if !has_bases {
        config.require_paths()?;
    }
    let mut options = config.options();
    options.paths.retain(|path| !is_among(path, &options.bases));
    Ok(options)
}

/// Fails if a file that could not be read may hold more resources. `verb` follows "cannot".
pub fn require_whole(inventory: &Inventory, verb: &str) -> Result<(), Failure> {
    let Some(gap) = inventory.unchecked.iter().find(|gap| gap.hides >= Hides::Level) else {
        return Ok(());
    };
    let path = &inventory.files[gap.place.file].path;
    Err(Failure::cannot(verb, path, "it could not be read whole").help("Lint it to see why."))
}

/// Tells whether `path` exists, and is one of `others` under any spelling.
pub fn is_among<'a>(path: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> bool {
    let Ok(real) = path.canonicalize() else { return false };
    others.into_iter().any(|other| other.canonicalize().is_ok_and(|other| other == real))
}
