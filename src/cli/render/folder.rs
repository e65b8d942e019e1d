//! Writes every sound of a list into a folder, such as the lines that a dub has to match.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::destination;
use crate::cli::disk::Replaces;
use crate::cli::output::Output;
use crate::failure::Failure;
use crate::formats::Name;
use crate::game::Silence;
use crate::input::mark;
use crate::input::with_slashes;
use crate::lint::Session;
use crate::prose::{count, first_few};
use crate::render::{Rendering, Request};
use crate::report::Format;
use crate::report::list::{Filter, Listing, Sheet};
use crate::report::text::printable;

/// This many of the sounds without audio are named.
const NAMED: usize = 5;

pub fn run(
    session: &Session,
    filter: &Filter,
    request: Request,
    folder: &Path,
    output: &Output,
) -> Result<(), Failure> {
    output.require("`render` of a list", &[Format::Pretty])?;
    let names: BTreeSet<Name> = match filter.is_for_dialogue() {
        true => Sheet::new(session, filter).sounds().cloned().collect(),
        false => Listing::new(session.games(), filter).sounds().cloned().collect(),
    };
    if names.is_empty() {
        return Err(Failure::new("there is nothing to render: no sound fits")
            .help("`osbd-lint list` with the same paths and options shows what does."));
    }
    let games: Vec<_> = session.games().collect();
    let files = files_for(&names, folder);
    for (_, path) in &files {
        Replaces::Rendering.check(path)?;
        destination::refuse_source(path, &games)?;
    }

    let mut without_audio = Vec::new();
    for (name, path) in &files {
        let typed = name.to_string();
        let mut renderings = games.iter().map(|game| Rendering::new(game, &typed, request));
        let rendering = renderings.find_map(Result::transpose).transpose()?;
        match rendering.as_ref().map(|rendering| (rendering, rendering.unknown_audio())) {
            Some((rendering, None)) => {
                fs::create_dir_all(folder)
                    .map_err(|error| Failure::cannot("write", folder, error))?;
                Replaces::Rendering
                    .write(path, &mark::append_to_wav(rendering.mix.clip.to_wav()))?;
            }
            Some((_, Some(Silence { name, reason }))) => {
                without_audio.push(format!("`{name}` {reason}"))
            }
            None => without_audio.push(format!("`{name}` cannot be looked up by its name")),
        }
    }
    let written = format!(
        "Wrote {} into {}.",
        count(files.len() - without_audio.len(), "sound"),
        with_slashes(folder)
    );
    output.write(|out| {
        writeln!(out, "{} Keep them apart from your own recordings.", printable(&written))
    })?;
    match without_audio.len() {
        0 => Ok(()),
        _ => Err(Failure::new(format!(
            "some have no audio to render: {}",
            first_few(NAMED, without_audio.into_iter())
        ))
        .help("`osbd-lint render` on one of them says what to do.")),
    }
}

/// Names a SNDD's file as `build` wants a take of it named, and an OSBD's by its name and suffix.
/// Names that differ only in case get a number, as Windows and the Mac would take them for one.
fn files_for<'n>(names: &'n BTreeSet<Name>, folder: &Path) -> Vec<(&'n Name, PathBuf)> {
    let mut taken = BTreeSet::new();
    let files = names.iter().filter_map(|name| {
        let bare = name.untagged();
        let stem = Name::from(bare.strip_suffix(b".aif").unwrap_or(bare)).file_stem();
        let numbered = (2..).map(|number| format!("{stem} ({number})"));
        let free = [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|stem| taken.insert(stem.to_lowercase()))?;
        Some((name, folder.join(format!("{free}.wav"))))
    });
    files.collect()
}
