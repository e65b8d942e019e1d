//! Finds the folders of the working directory that hold a mod's sound data.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cli::disk::Disk;
use crate::failure::Failure;
use crate::input::{self, Progress, Role, Root, SourceFile, survey};

const HERE: &str = ".";

/// Returns the `paths` of a new config. Whatever lies in one of `bases` is no part of the mod.
pub fn paths_to_lint(bases: &[PathBuf], progress: &Progress) -> Result<Vec<String>, Failure> {
    let here = Path::new(HERE).canonicalize();
    let here = here.map_err(|error| Failure::cannot("read", Path::new(HERE), error))?;
    if bases.iter().any(|base| base.canonicalize().is_ok_and(|base| base == here)) {
        let help = "Run `init` in your mod's folder, and give the game's folder to `--base`.";
        return Err(Failure::new("this folder cannot be its own base").help(help));
    }
    if survey::is_game(&Disk, &here) || survey::is_package(&Disk, &here) {
        return Ok(vec![HERE.into()]);
    }
    // As context, a folder may be empty.
    let mut roots = vec![Root { path: HERE.into(), role: Role::Context }];
    roots.extend(bases.iter().map(|base| Root { path: base.clone(), role: Role::Base }));
    let inventory = input::load(Arc::new(Disk), &roots, progress)?;
    let files = inventory.own_layers().flat_map(|layer| &layer.files);
    let (zipped, unzipped): (Vec<&SourceFile>, _) =
        files.map(|&(file, _)| &inventory.files[file]).partition(|file| file.archive().is_some());

    // A zip beside a mod's files is made of them, and is seldom committed.
    let found = if unzipped.is_empty() { zipped } else { unzipped };
    let tops: BTreeSet<String> = found.iter().map(|file| top_folder(&file.path)).collect();
    Ok(if tops.contains(HERE) { vec![HERE.into()] } else { tops.into_iter().collect() })
}

fn top_folder(path: &Path) -> String {
    match path.parent().and_then(|folder| folder.iter().next()) {
        Some(top) if top != ".." => top.to_string_lossy().into(),
        _ => HERE.into(),
    }
}
