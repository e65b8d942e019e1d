//! Runs `diff`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::args::InputArgs;
use super::commit::Commit;
use super::config::Config;
use super::disk::Disk;
use super::output::Output;
use super::progress::while_showing;
use crate::build::Settings;
use crate::changes::{Changes, Input, Omitted};
use crate::failure::Failure;
use crate::input::{self, Installation, Inventory, Progress, Role, Root};
use crate::report::diff;

#[derive(Debug, Args)]
pub struct DiffArgs {
    /// OLD and NEW: games, indexes, mods, packages, zips or files. Or one mod or Oni folder, to
    /// compare with its base [default: `paths` in the config]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Compare the paths as they are now with this Git commit, branch or tag
    #[arg(long, value_name = "REV", conflicts_with = "only")]
    since: Option<String>,

    /// Read only this path under each folder [default: `paths` in that folder's config]
    #[arg(long, value_name = "PATH")]
    only: Vec<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: DiffArgs, output: &Output) -> Result<(), Failure> {
    let changes = match &args.since {
        Some(revision) => since(revision, &Config::for_run(args.input, args.paths)?)?,
        None => between_paths(args)?,
    };
    output.write(|out| diff::write(&changes, output.format, output.width, out))
}

fn compare(old: Input<'_>, new: Input<'_>, config: &Config) -> Result<Changes, Failure> {
    while_showing(|progress| {
        let old = old.open(Arc::new(Disk), progress)?;
        let new = new.open(Arc::new(Disk), progress)?;
        Ok(Changes::between(&old, &new, config.platform))
    })
}

/// Compares what linting would read today with the same of a commit, on today's bases.
fn since(revision: &str, config: &Config) -> Result<Changes, Failure> {
    let paths = config.paths_to_lint();
    let commit = Commit::copy(revision, paths.first().map_or(Path::new("."), PathBuf::as_path))?;
    let mut changes = compare_with(&commit, config).map_err(|failure| Failure {
        message: commit.with_git_paths(&failure.message),
        ..failure
    })?;
    let omitted = std::mem::take(&mut changes.omitted).into_iter();
    changes.omitted = omitted
        .map(|omitted| Omitted { file: commit.with_git_paths(&omitted.file), ..omitted })
        .collect();
    Ok(changes)
}

fn compare_with(commit: &Commit, config: &Config) -> Result<Changes, Failure> {
    let counterpart = |path: &PathBuf| {
        let outside = || Failure::cannot("compare", path, "it is outside the Git repository");
        commit.counterpart(path).ok_or_else(outside)
    };
    let mut new_paths = config.paths_to_lint().to_vec();
    let counterparts = new_paths.iter().map(counterpart).collect::<Result<Vec<_>, _>>()?;
    // The commit's copy of a base would pass for a part of the mod.
    let holds_mod = |base: &Path| counterparts.iter().any(|path| path.starts_with(base));
    for base in &config.bases {
        if !commit.counterpart(base).is_some_and(|base| holds_mod(&base)) {
            commit.leave_out(base)?;
        }
    }

    let old_file = config.file.as_ref().map(|file| commit.supply(file)).transpose()?.flatten();
    let mut old = old_file.map(|file| Config::read(&file)).transpose()?.unwrap_or_default();
    if old.build.is_some() {
        old.paths = old.sources();
    }
    if old.paths.is_empty() || !config.command_line_paths.is_empty() {
        old.command_line_paths = counterparts;
    }
    let [old_build, new_build] = [&old, config].map(|config| config.options().build);
    let mut old_paths = old.paths_to_lint().to_vec();
    old_paths.retain(|path| has_sound_data(path, old_build.as_ref()));
    // What only the commit has was removed. What both lack is a wrong path, and is refused.
    new_paths.retain(|path| {
        let was_there = counterpart(path).is_ok_and(|old| old_paths.contains(&old));
        !was_there || has_sound_data(path, new_build.as_ref())
    });
    compare(
        Input { paths: old_paths, bases: &config.bases, build: old_build },
        Input { paths: new_paths, bases: &config.bases, build: new_build },
        config,
    )
}

/// What cannot be read may have some, and the comparison then says why it cannot.
fn has_sound_data(path: &Path, build: Option<&Settings>) -> bool {
    // As context, a folder may be empty.
    let roots = [Root { path: path.into(), role: Role::Context }];
    let packing = build.map(|settings| settings.packing(None));
    let is_empty = |inventory: Inventory| {
        inventory.sources.is_empty() && inventory.own_layers().all(|layer| layer.files.is_empty())
    };
    path.exists()
        && !input::load(Arc::new(Disk), &roots, packing.as_ref(), &Progress::default())
            .is_ok_and(is_empty)
}

fn between_paths(DiffArgs { mut paths, only, input, .. }: DiffArgs) -> Result<Changes, Failure> {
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
    compare(
        Input { paths: old, bases: &config.bases, build: old_build },
        Input { paths: new, bases: &config.bases, build: new_build },
        &config,
    )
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
