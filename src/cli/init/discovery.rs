//! Finds the folders of the working directory that hold a mod's sound data.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::portable;
use crate::build::Settings;
use crate::cli::disk::Disk;
use crate::failure::Failure;
use crate::input::{self, LayerKind, Progress, Role, Root, SourceFile, survey};

const HERE: &str = ".";

/// Holds what a new config says of the mod.
pub struct Discovery {
    pub paths: Vec<String>,
    /// Names the package that `build` is to make, if the mod is to be built.
    pub package: Option<String>,
}

/// Whatever lies in one of `bases` is no part of the mod. Unless `wants_package`, the mod is to be
/// built only if `build` has made its package before, or if it has no package and most of its
/// recordings are not in the form that OniSplit imports.
pub fn discover(
    bases: &[PathBuf],
    wants_package: bool,
    progress: &Progress,
) -> Result<Discovery, Failure> {
    let here = Path::new(HERE).canonicalize();
    let here = here.map_err(|error| Failure::cannot("read", Path::new(HERE), error))?;
    if bases.iter().any(|base| base.canonicalize().is_ok_and(|base| base == here)) {
        let help = "Run `init` in your mod's folder, and give the game's folder to `--base`.";
        return Err(Failure::new("this folder cannot be its own base").help(help));
    }
    if survey::is_game(&Disk, &here) || survey::is_package(&Disk, &here) && !wants_package {
        return Ok(Discovery { paths: vec![HERE.into()], package: None });
    }
    // As context, a folder may be empty.
    let mut roots = vec![Root { path: HERE.into(), role: Role::Context }];
    roots.extend(bases.iter().map(|base| Root { path: base.clone(), role: Role::Base }));
    let inventory = input::load(Arc::new(Disk), &roots, None, progress)?;
    let built_before = inventory.own_layers().find(|layer| layer.is_from_build());
    let name = built_before.map_or_else(|| package_name(&here), |layer| layer.name.clone());
    let settings =
        Settings { sources: vec![HERE.into()], output: name.into(), ..Settings::default() };
    let as_sources = input::load(Arc::new(Disk), &roots, Some(&settings.packing(None)), progress)?;
    let recordings = as_sources.sources.iter().filter(|source| source.kind.is_recording()).count();
    let sounds = inventory.own_layers().flat_map(|layer| &layer.sounds);
    let importable = sounds.filter(|sound| {
        sound.audio.is_some() && inventory.files[sound.id.file].is_named_as_sound()
    });
    let has_package = inventory.own_layers().any(|layer| layer.kind == LayerKind::Package);
    let is_built_here = built_before.is_some() && !as_sources.sources.is_empty();
    if wants_package || is_built_here || !has_package && recordings > 2 * importable.count() {
        let holds_base =
            bases.iter().any(|base| base.canonicalize().is_ok_and(|base| base.starts_with(&here)));
        let files = as_sources.sources.iter().map(|source| &as_sources.files[source.file]);
        // The whole folder takes in whatever is added later.
        let paths = if holds_base { top_folders(files)? } else { vec![HERE.into()] };
        return Ok(Discovery { paths, package: Some(settings.name()) });
    }
    let files = inventory.own_layers().flat_map(|layer| &layer.files);
    let (zipped, unzipped): (Vec<&SourceFile>, _) =
        files.map(|&(file, _)| &inventory.files[file]).partition(|file| file.archive().is_some());

    // A zip beside a mod's files is made of them, and is seldom committed.
    let found = if unzipped.is_empty() { zipped } else { unzipped };
    Ok(Discovery { paths: top_folders(found)?, package: None })
}

/// Names a package after its folder.
fn package_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let plain: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    if input::package_number(&plain).is_some() {
        return plain;
    }
    match plain.trim_start_matches(|letter: char| letter.is_ascii_digit()) {
        "" => "80100MyMod".into(),
        word => format!("80100{word}"),
    }
}

fn top_folders<'a>(
    files: impl IntoIterator<Item = &'a SourceFile>,
) -> Result<Vec<String>, Failure> {
    let tops: BTreeSet<&Path> = files.into_iter().map(|file| top_folder(&file.path)).collect();
    if tops.contains(Path::new(HERE)) {
        return Ok(vec![HERE.into()]);
    }
    tops.into_iter().map(portable).collect()
}

fn top_folder(path: &Path) -> &Path {
    match path.parent().and_then(|folder| folder.iter().next()) {
        Some(top) if top != ".." => Path::new(top),
        _ => Path::new(HERE),
    }
}
