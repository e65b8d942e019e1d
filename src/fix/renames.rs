//! Works out which SNDDs can be renamed, and what their sources are then called.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Move;
use super::plan::Editable;
use crate::formats::{LINK_BYTES, Name};
use crate::game::Game;
use crate::input::{
    self, FileId, FileKind, Hides, Inventory, Progress, Role, Root, SourceFile, Surroundings,
};
use crate::limits;
use crate::lint::Session;

const TAG: &str = "SNDD";

/// The names have no tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Renaming<'a> {
    pub old: &'a Name,
    pub new: &'a Name,
}

/// Returns the moves of each renaming that breaks no link and overwrites no file.
pub fn possible<'a>(
    mut renamings: HashSet<Renaming<'a>>,
    games: &[Game<'_>],
    session: &Session,
    editable: &Editable<'_>,
    Surroundings { outside, links }: Surroundings,
) -> HashMap<Renaming<'a>, Vec<Move>> {
    if renamings.is_empty() {
        return HashMap::default();
    }
    let sources = own_sounds(&session.inventory);

    let Some(mentioned) = mentioned_in_unread(games, editable) else { return HashMap::default() };
    let Some(needed_nearby) = needed_by(outside, session) else { return HashMap::default() };
    let links_to = tally(links.iter().map(|(_, target)| target));
    let link_paths: HashSet<&PathBuf> = links.iter().map(|(link, _)| link).collect();
    let answers = tally(renamings.iter().map(|renaming| renaming.old));
    renamings.retain(|renaming| {
        answers[renaming.old] == 1
            && renaming.new.len() <= LINK_BYTES
            && !mentioned.contains(renaming.old)
            && !needed_nearby.contains(renaming.old)
            && games.iter().all(|game| renaming.is_harmless(game))
    });
    let mut folders = Folders { session, names: HashMap::default() };
    let mut possible: HashMap<_, Vec<Move>> = (renamings.into_iter())
        .filter_map(|renaming| {
            let moves = sources.get(&**renaming.old)?.iter().map(|&id| {
                let file = &editable.files[id];
                let step = folders.free_move(file, renaming.new)?;
                // A file that is itself a link counts among the links to what it leads to.
                let real_path = file.real_path().ok()?;
                let own_links = usize::from(link_paths.contains(&step.from));
                let is_linked_to = links_to.get(&real_path).is_some_and(|&count| count > own_links);
                (editable.may_change(file, &step.from) && !is_linked_to).then_some(step)
            });
            Some((renaming, moves.collect::<Option<_>>()?))
        })
        .collect();
    drop_those_that_collide(&mut possible, games);
    possible
}

/// Drops the sounds that would get one name in one build, as neither is known to be meant.
fn drop_those_that_collide(possible: &mut HashMap<Renaming<'_>, Vec<Move>>, games: &[Game<'_>]) {
    let mut colliding = HashSet::default();
    for game in games {
        let in_game = possible.keys().filter(|renaming| game.sound(renaming.old).is_some());
        let claims = tally(in_game.clone().map(|renaming| renaming.new));
        colliding.extend(in_game.filter(|renaming| claims[renaming.new] > 1).copied());
    }
    possible.retain(|renaming, _| !colliding.contains(renaming));
}

fn tally<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::default();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

impl Renaming<'_> {
    /// Tells whether nothing finds the SNDD by its old name, and no other of the mod's has the new.
    fn is_harmless(&self, game: &Game<'_>) -> bool {
        let mut rivals = game.sound(self.new).into_iter().flat_map(|copies| copies.all());
        game.sound(self.old).is_none()
            || !game.is_in_a_group(self.old) && rivals.all(|placed| placed.item.origin.is_base)
    }
}

fn own_sounds(inventory: &Inventory) -> HashMap<&[u8], Vec<FileId>> {
    let mut files: HashMap<_, Vec<_>> = HashMap::default();
    for sound in inventory.own_layers().flat_map(|layer| &layer.sounds) {
        // One recording may become the SNDDs of both platforms.
        let of_name = files.entry(sound.name.untagged()).or_default();
        if of_name.last() != Some(&sound.id.file) {
            of_name.push(sound.id.file);
        }
    }
    files
}

/// Returns all that may be a name in the files whose links to SNDDs are not known. It is `None` if
/// one of those files is not text.
fn mentioned_in_unread(games: &[Game<'_>], editable: &Editable<'_>) -> Option<HashSet<Name>> {
    let unchecked = games.iter().flat_map(|game| game.build.unchecked());
    let hiding = unchecked.filter(|unchecked| {
        !unchecked.origin.is_base
            && (unchecked.hides == Hides::Links || unchecked.hides >= Hides::Level)
    });
    let mut mentioned = HashSet::default();
    for id in hiding.map(|unchecked| unchecked.place.file).collect::<HashSet<_>>() {
        mentioned.extend(texts_in(&editable.files[id])?);
    }
    Some(mentioned)
}

/// Returns the SNDDs that these files may ask for. They were not given, but may be the rest of the
/// mod.
fn needed_by(mut paths: Vec<PathBuf>, session: &Session) -> Option<HashSet<Name>> {
    paths.retain(|path| {
        matches!(FileKind::of(path), Some(FileKind::Xml | FileKind::Single | FileKind::Patch))
    });
    let roots: Vec<_> = paths.into_iter().map(|path| Root { path, role: Role::Context }).collect();
    let rest =
        input::load(Arc::clone(&session.storage), &roots, None, &Progress::default()).ok()?;
    let mut needed = HashSet::default();
    for layer in &rest.layers {
        let records = layer.osbds.iter().filter_map(|osbd| osbd.record.as_ref());
        let groups = records.filter_map(|record| record.as_group());
        let permutations = groups.flat_map(|group| &group.permutations.value);
        needed.extend(permutations.map(|permutation| permutation.sound.value.clone()));
        let unread = layer.osbds.iter().filter(|osbd| osbd.record.is_none());
        let files =
            unread.map(|osbd| osbd.id.file).chain(layer.patches.iter().map(|patch| patch.file));
        needed.extend(files.filter_map(|file| texts_in(&rest.files[file])).flatten());
    }
    Some(needed)
}

/// Returns all that may be a name in a file, if that is text.
fn texts_in(file: &SourceFile) -> Option<Vec<Name>> {
    let bytes = file.is_text().then(|| file.read_whole(limits::XML_BYTES).ok())??;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let pieces = text.split(['<', '>', '"', '\'']);
    // A patch may give a name as one word of a command.
    Some(pieces.flat_map(|piece| piece.split_whitespace().chain([piece])).map(Name::from).collect())
}

/// Lists each folder once.
struct Folders<'a> {
    session: &'a Session,
    /// Says how many entries have each name, in lower case, as Windows and the Mac compare them.
    names: HashMap<PathBuf, HashMap<String, usize>>,
}

impl Folders<'_> {
    /// Returns the move that gives a source's SNDD the name `new`, if no other file is in the way.
    fn free_move(&mut self, file: &SourceFile, new: &Name) -> Option<Move> {
        let new_name = file_name_for(file, new)?;
        let folder = self.session.storage.real_path(file.path.parent()?).ok()?;
        if !self.names.contains_key(&folder) {
            let entries = self.session.storage.list(file.path.parent()?).ok()?;
            let names = entries.iter().map(|entry| entry.name.to_string_lossy().to_lowercase());
            self.names.insert(folder.clone(), tally(names));
        }
        let folded = new_name.to_lowercase();
        let is_own_name = folded == file.name().to_lowercase();
        let is_free =
            self.names[&folder].get(&folded).is_none_or(|&count| is_own_name && count == 1);
        is_free.then_some(Move {
            path: file.path.clone(),
            from: folder.join(file.path.file_name()?),
            to: folder.join(new_name),
        })
    }
}

/// Returns the file name that gives a source's SNDD the name `new`. The file keeps its extension.
fn file_name_for(file: &SourceFile, new: &Name) -> Option<String> {
    let extension = file.path.extension().filter(|_| file.is_audio_source())?.to_str()?;
    Some(format!("{}.{extension}", stem_for(&file.stem(), str::from_utf8(new).ok()?)))
}

/// Returns the stem for a new name, with the tag if the old stem had it. A name that starts with
/// the tag or a dot always gets one, or it would be misread or hidden.
fn stem_for(old_stem: &str, name: &str) -> String {
    let needs_tag = old_stem.starts_with(TAG) || name.starts_with(TAG) || name.starts_with('.');
    format!("{}{}", if needs_tag { TAG } else { "" }, Name::from(name).file_stem())
}

#[cfg(test)]
mod tests {
    use super::stem_for;

    #[test]
    fn a_stem_has_the_tag_if_it_had_it_or_needs_it() {
        assert_eq!(stem_for("bell", "bell.aif"), "bell.aif");
        assert_eq!(stem_for("SNDDbell", "bell.aif"), "SNDDbell.aif");
        assert_eq!(stem_for("bell", "SNDDbell"), "SNDDSNDDbell");
        assert_eq!(stem_for("bell", ".bell"), "SNDD.bell");
    }
}
