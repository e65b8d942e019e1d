//! Which files `render` may write.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use crate::cli::browse;
use crate::failure::Failure;
use crate::formats::sndd::{Codec, GAME_RATE};
use crate::game::{Game, Space, plain_name};
use crate::input::{FileId, Inventory, Noted, Reason, Sound};
use crate::stored;

/// Only a WAV file or an empty one is replaced, and a new file must not be named as another kind.
pub fn require_wav(path: &Path) -> Result<(), Failure> {
    let refusal = |reason: String| {
        Failure::cannot("replace", path, reason)
            .help("Give another file name, which ends in `.wav`.")
    };
    match is_wav_or_empty(path) {
        Ok(true) => {}
        Ok(false) => return Err(refusal("it is not a WAV file".into())),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(refusal(error.to_string())),
    }
    if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("wav")) {
        return Err(Failure::cannot("write", path, "`render` writes only WAV files")
            .help("Give a file name that ends in `.wav`."));
    }
    Ok(())
}

fn is_wav_or_empty(path: &Path) -> io::Result<bool> {
    let Some(head) = stored::first_bytes(path, 12)? else { return Ok(false) };
    Ok(matches!(head[..], [] | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E']))
}

/// The files that were read or passed over, but for audio that is no source.
fn inputs(inventory: &Inventory) -> impl Iterator<Item = FileId> {
    let read = inventory.layers.iter().flat_map(|layer| &layer.files).map(|&(file, _)| file);
    let passed_over = (inventory.unchecked.iter())
        .filter(|unchecked| unchecked.reason != Reason::Noted(Noted::StrayAudio))
        .map(|unchecked| unchecked.place.file);
    read.chain(passed_over)
}

pub fn is_needed_input(path: &Path, inventory: &Inventory, games: &[Game<'_>]) -> bool {
    let renderings: HashSet<FileId> = games.iter().flat_map(earlier_renderings).collect();
    let needed = inputs(inventory).filter(|file| !renderings.contains(file));
    browse::is_among(path, needed.map(|file| &inventory.files[file].path))
}

/// A WAV beside a mod's XML is read as a source. It is taken for an earlier rendering if it has
/// the format of one, is not named as a SNDD is, and no group needs it.
fn earlier_renderings(game: &Game<'_>) -> Vec<FileId> {
    let dangling = game.dangling_links().iter().map(|(link, _)| link);
    let lacking: HashSet<_> = (dangling.filter(|link| link.space == Space::Sound))
        .map(|link| plain_name(Space::Sound, link.key()))
        .collect();
    let is_rendering = |sound: &&Sound| {
        let name = sound.name.untagged();
        let stem = game.build.inventory.files[sound.id.file].stem().to_ascii_lowercase();
        sound.audio.is_some_and(|audio| audio.codec == Codec::Pcm && audio.rate == GAME_RATE)
            && !stem.starts_with("sndd")
            && !stem.ends_with(".aif")
            && !game.is_in_a_group(name)
            && !lacking.contains(&plain_name(Space::Sound, name))
    };
    let sounds = game.build.sounds.iter().map(|copies| copies.first());
    sounds.filter(is_rendering).map(|sound| sound.id.file).collect()
}

pub fn is_beside_sources(path: &Path, inventory: &Inventory) -> bool {
    let folder_of = |file: &Path| Path::new(".").join(file).with_file_name("");
    let is_source = |file: &&PathBuf| {
        let extension = file.extension();
        ["xml", "wav", "aif"]
            .iter()
            .any(|source| extension.is_some_and(|own| own.eq_ignore_ascii_case(source)))
    };
    let paths = inputs(inventory).map(|file| &inventory.files[file].path);
    let mut folders: Vec<_> = paths.filter(is_source).map(|file| folder_of(file)).collect();
    folders.dedup();
    browse::is_among(&folder_of(path), &folders)
}
