//! Says what a rendering is to the mod among whose files it lies.

use std::path::Path;

use foldhash::HashSet;

use crate::cli::browse;
use crate::failure::Failure;
use crate::game::{Game, Space, plain_name};
use crate::input::{FileKind, Inventory, Sound};

pub fn refuse_source(path: &Path, games: &[Game<'_>]) -> Result<(), Failure> {
    if path.exists() && has_become_a_source(path, games) {
        return Err(Failure::cannot("write", path, "it is one of the inputs")
            .help("Give a file name outside the mod's folders."));
    }
    Ok(())
}

/// Tells whether the file gives the mod a SNDD: it is named as one is, or a group asks for it.
fn has_become_a_source(path: &Path, games: &[Game<'_>]) -> bool {
    games.iter().any(|game| {
        let files = &game.build.inventory.files;
        let dangling = game.links().iter().filter(|link| link.target.is_err());
        let lacking: HashSet<_> = (dangling.filter(|link| link.field.space() == Space::Sound))
            .map(|link| plain_name(Space::Sound, link.key()))
            .collect();
        let is_source = |sound: &&Sound| {
            let name = sound.name.untagged();
            let file = &files[sound.id.file];
            file.is_audio_source()
                && (file.is_named_as_sound()
                    || game.is_in_a_group(name)
                    || lacking.contains(&plain_name(Space::Sound, name)))
        };
        let sounds = game.build.layers().flat_map(|layer| &layer.sounds);
        browse::is_among(path, sounds.filter(is_source).map(|sound| &files[sound.id.file].path))
    })
}

pub fn is_beside_sources(path: &Path, inventory: &Inventory) -> bool {
    let folder_of = |file: &Path| Path::new(".").join(file).with_file_name("");
    let files = inventory.layers.iter().flat_map(|layer| &layer.files);
    let mut folders: Vec<_> = (files.map(|&(file, _)| &inventory.files[file]))
        .filter(|file| matches!(file.kind(), Some(FileKind::Xml | FileKind::Audio(_))))
        .map(|file| folder_of(&file.path))
        .collect();
    folders.dedup();
    browse::is_among(&folder_of(path), &folders)
}
