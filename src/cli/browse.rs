//! What `list`, `show` and `render` look in. Unlike linting, they also take a base by itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::InputArgs;
use super::config::Config;
use crate::failure::Failure;
use crate::input::storage::Disk;
use crate::input::{Progress, survey};
use crate::lint::{Options, Session};

pub fn open(
    paths: Vec<PathBuf>,
    input: InputArgs,
    progress: &Progress,
) -> Result<Session, Failure> {
    Session::open(Arc::new(Disk), options(paths, input)?, progress)
}

fn options(paths: Vec<PathBuf>, mut input: InputArgs) -> Result<Options, Failure> {
    for index in paths.iter().filter(|path| survey::is_index(&Disk, path)) {
        if !is_among(index, &input.bases) {
            input.bases.push(index.clone());
        }
    }
    let bases = input.bases.clone();
    let config = match Config::for_run(input.clone(), paths.clone()) {
        // Any failure but the lack of a path comes up again.
        Err(_) if paths.is_empty() && !bases.is_empty() => Config::for_run(input, bases),
        config => config,
    };
    let mut options = config?.options();
    options.paths.retain(|path| !is_among(path, &options.bases));
    Ok(options)
}

/// Whether `path` exists, and is one of `others` under any spelling.
pub fn is_among<'a>(path: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> bool {
    let Ok(real) = path.canonicalize() else { return false };
    others.into_iter().any(|other| other.canonicalize().is_ok_and(|other| other == real))
}
