//! Runs `diff`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::args::InputArgs;
use super::config::Config;
use super::disk::Disk;
use super::output::Output;
use super::progress::while_showing;
use crate::changes::{Changes, Input};
use crate::failure::Failure;
use crate::input::Installation;
use crate::report::{Format, diff};

#[derive(Debug, Args)]
pub struct DiffArgs {
    /// OLD and NEW: games, indexes, mods, packages, zips or files. Or one mod or Oni folder, to
    /// compare with its base [default: `paths` in the config]
    #[arg(value_name = "PATH", num_args = 0..=2)]
    paths: Vec<PathBuf>,

    /// Read only this path under each folder [default: `paths` in that folder's config]
    #[arg(long, value_name = "PATH")]
    only: Vec<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(DiffArgs { mut paths, only, input }: DiffArgs, output: &Output) -> Result<(), Failure> {
    output.require("`diff`", &[Format::Pretty, Format::Json, Format::Markdown])?;
    if paths.is_empty() && !only.is_empty() {
        return Err(Failure::new("`--only` needs a folder to look in").help("Add `.` as the path."));
    }
    if let Some(absolute) = only.iter().find(|part| part.is_absolute()) {
        return Err(Failure::cannot("compare", absolute, "it would be the same on both sides")
            .help("Give `--only` a path from the top of the folders that are compared."));
    }
    let config = Config::for_run(input, Vec::from_iter(paths.last().cloned()))?;
    // An Oni folder by itself is compared with its own stock game.
    if let [oni] = paths.as_slice()
        && let Some(stock) =
            Installation::at(&Disk, oni).and_then(|installation| installation.stock)
    {
        paths.insert(0, config.bases.first().cloned().unwrap_or(stock));
    }
    let [old, new] = match paths.as_slice() {
        [] | [_] if config.bases.is_empty() && !config.standalone => {
            return Err(Failure::new("there is nothing to compare with").help(
                "Try `osbd-lint diff OLD NEW`, or `osbd-lint diff MOD --base \
                 path/to/GameDataFolder`.",
            ));
        }
        [] => [Vec::new(), config.paths_to_lint().into()],
        [new] => {
            let [new] = contents([new], &only)?;
            [Vec::new(), new]
        }
        [old, new] => contents([old, new], &only)?,
        _ => return Err(Failure::new("`diff` takes two paths at most")),
    };
    let [old_build, new_build] = match paths.as_slice() {
        [old, new] => [Config::build_in(old)?, Config::build_in(new)?],
        _ => [None, None],
    };
    let new_build = new_build.or_else(|| config.options().build);
    let changes = while_showing(|progress| {
        let open = |paths, build| {
            Input { paths, bases: &config.bases, build }.open(Arc::new(Disk), progress)
        };
        Ok::<_, Failure>(Changes::between(
            &open(old, old_build)?,
            &open(new, new_build)?,
            config.platform,
        ))
    })?;
    output.write(|out| diff::write(&changes, output.format, output.width, out))
}

/// Returns what to read of each side. A folder with a config stands for that config's `paths`, so
/// that two checkouts of a repository are read as they are linted.
fn contents<const N: usize>(
    sides: [&PathBuf; N],
    only: &[PathBuf],
) -> Result<[Vec<PathBuf>; N], Failure> {
    let mut contents = sides.map(|side| vec![side.clone()]);
    for (side, paths) in sides.iter().zip(&mut contents) {
        let parts = match only {
            [] => Config::paths_in(side)?,
            _ if side.is_dir() => only.iter().map(|part| side.join(part)).collect(),
            _ => return Err(Failure::cannot("look into", side, "`--only` needs a folder")),
        };
        // What only one side lacks was added or removed. What all lack is a wrong path.
        let is_elsewhere = |part: &Path| {
            let inside = part.strip_prefix(side);
            inside.is_ok_and(|inside| sides.iter().any(|other| other.join(inside).exists()))
        };
        if !parts.is_empty() {
            *paths = parts;
            paths.retain(|part| part.exists() || !is_elsewhere(part));
        }
    }
    Ok(contents)
}
