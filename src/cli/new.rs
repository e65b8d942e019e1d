//! Runs `new`, which writes the first XML of a sound, or a stock record to edit.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::args::InputArgs;
use super::browse;
use super::disk::{Disk, Replaces};
use super::output::Output;
use super::progress::while_showing;
use crate::build::{Purpose, Starter, Take};
use crate::failure::Failure;
use crate::formats::write::xml;
use crate::game::Node;
use crate::input::with_slashes;
use crate::prose::all_of;
use crate::report::show::unknown_name;
use crate::report::text::printable;
use crate::rules::quoted;

#[derive(Debug, Subcommand)]
#[command(after_help = "\
Examples:
  osbd-lint new music my_theme part1.flac part2.flac --in intro.flac --out ending.flac
  osbd-lint new impulse my_door creak1.wav creak2.wav
  osbd-lint new copy door_open.grp --base path/to/GameDataFolder")]
pub enum NewCommand {
    /// Music, whose pieces follow each other in a random order until a script stops it
    Music {
        #[command(flatten)]
        sound: SoundArgs,
        /// A recording that plays once, before the pieces
        #[arg(long = "in", value_name = "RECORDING")]
        in_sound: Vec<PathBuf>,
        /// A recording that plays once, after the music is stopped
        #[arg(long = "out", value_name = "RECORDING")]
        out_sound: Vec<PathBuf>,
    },
    /// A sound that goes on until it is stopped, such as rain or a machine
    Loop(SoundArgs),
    /// A line that a script speaks
    Dialogue(SoundArgs),
    /// A short sound, such as a step, a shot or a door
    Impulse(SoundArgs),
    /// One of the game's ambients, impulses or groups as XML, to edit
    Copy {
        /// Its name. Without a suffix such as .grp, all of that name are written
        name: String,
        #[command(flatten)]
        input: InputArgs,
    },
}

#[derive(Debug, Args)]
pub struct SoundArgs {
    /// What scripts and doors will call it
    name: String,
    /// WAV, AIFF, FLAC, MP3 or Ogg Vorbis. Of several, the game draws one each time
    #[arg(value_name = "RECORDING", required = true)]
    recordings: Vec<PathBuf>,
}

pub fn run(command: NewCommand, output: &Output) -> Result<(), Failure> {
    let lines = match command {
        NewCommand::Music { sound, in_sound, out_sound } => {
            start(Purpose::Music, sound, [in_sound, out_sound])
        }
        NewCommand::Loop(sound) => start(Purpose::Loop, sound, Default::default()),
        NewCommand::Dialogue(sound) => start(Purpose::Dialogue, sound, Default::default()),
        NewCommand::Impulse(sound) => start(Purpose::Impulse, sound, Default::default()),
        NewCommand::Copy { name, input } => copy(&name, input),
    }?;
    output.write(|out| lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line))))
}

/// Returns the lines to print.
fn start(
    purpose: Purpose,
    sound: SoundArgs,
    [in_sound, out_sound]: [Vec<PathBuf>; 2],
) -> Result<Vec<String>, Failure> {
    let takes = |paths: &[PathBuf]| {
        paths.iter().map(|path| Take::read(&Disk, path)).collect::<Result<_, _>>()
    };
    let starter = Starter {
        purpose,
        takes: takes(&sound.recordings)?,
        in_takes: takes(&in_sound)?,
        out_takes: takes(&out_sound)?,
        name: sound.name,
    };
    let indented = |line: String| format!("    {line}");
    let mut lines = vec![write_all(&starter.files()?)?, "To play it from a script:".into()];
    lines.extend(starter.script_lines().into_iter().map(indented));
    if let Some(patch) = starter.door_patch() {
        lines.push("To play it when a door opens, save this as `DOOR<its name>.oni-patch`:".into());
        lines.extend(patch.map(indented));
    }
    let here = Path::new(".")
        .canonicalize()
        .map_err(|error| Failure::cannot("read", Path::new("."), error))?;
    let recordings = sound.recordings.iter().chain(&in_sound).chain(&out_sound);
    let elsewhere =
        recordings.filter(|path| !path.canonicalize().is_ok_and(|real| real.starts_with(&here)));
    let sources: String = elsewhere
        .map(|path| format!(" {}", quoted(&with_slashes(path)).unwrap_or("RECORDING".into())))
        .collect();
    lines.push("Then make the package, under a number and name of your own:".into());
    lines.push(indented(format!(
        "osbd-lint build .{sources} -o 80100MyMod.zip --base path/to/GameDataFolder"
    )));
    Ok(lines)
}

fn copy(name: &str, input: InputArgs) -> Result<Vec<String>, Failure> {
    let session = while_showing(|progress| browse::open_bases(input, progress))?;
    let games: Vec<_> = session.games().take(1).collect();
    let nodes = games.iter().flat_map(|game| game.named(name));
    let mut files = Vec::new();
    for node in nodes {
        let Node::Osbd(osbd) = node else { continue };
        let record = osbd.record.as_ref().ok_or_else(|| {
            Failure::new(format!("`{}` cannot be decoded", osbd.name))
                .help("Lint the game to see why.")
        })?;
        files.push((format!("{}.xml", osbd.name.file_stem()), xml::document(record)));
    }
    if files.is_empty() {
        return Err(unknown_name(games.iter(), name, "ambient, impulse or group"));
    }
    Ok(vec![
        write_all(&files)?,
        "In your mod, a file of this name replaces the game's record.".into(),
    ])
}

/// Writes the files into the working directory, or none if one is there already. Says what it did.
fn write_all(files: &[(String, String)]) -> Result<String, Failure> {
    for (name, _) in files {
        Replaces::Nothing
            .check(Path::new(name))
            .map_err(|failure| failure.help("Give the sound another name, or edit that file."))?;
    }
    for (name, text) in files {
        Replaces::Nothing.write(Path::new(name), text.as_bytes())?;
    }
    Ok(format!("Wrote {}.", all_of(files.iter().map(|(name, _)| name))))
}
