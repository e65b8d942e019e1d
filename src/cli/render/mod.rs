//! Runs `render`, which writes a sound to a WAV file as the game would play it.

mod destination;
mod folder;

use std::path::PathBuf;

use clap::Args;

use super::args::InputArgs;
use super::browse;
use super::disk::Replaces;
use super::list::Choice;
use super::output::Output;
use super::progress::while_showing;
use crate::failure::Failure;
use crate::game::Silence;
use crate::input::mark;
use crate::input::with_slashes;
use crate::limits;
use crate::render::{Rendering, Request};
use crate::report::render::Account;
use crate::report::show::unknown_name;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  osbd-lint render door_open path/to/GameDataFolder -o door.wav
  osbd-lint render \"*\" path/to/GameDataFolder --kind dialogue --level 3 -o stock-lines")]
pub struct RenderArgs {
    /// An ambient, impulse, group or SNDD, with or without its tag and suffix. With a `*` in it, or with `--kind` or
    /// `--level`, every sound that `list` gives for that name
    name: String,
    /// What to look in [default: `paths` in the config]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The WAV file to write, or the folder for a list of sounds
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// When a loop is told to stop. Any other sound plays to its end
    #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = parse_seconds)]
    seconds: f64,
    /// Decides the draws: one seed always gives the same file
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    input: InputArgs,
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    let most = limits::RENDER_STOP_SECONDS;
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= f64::from(most) => Ok(seconds),
        _ => Err(format!("give a number above 0, such as 2.5, up to the limit of {most}")),
    }
}

pub fn run(args: RenderArgs, output: &Output) -> Result<(), Failure> {
    let path = &args.output;
    let request = Request {
        seed: args.seed,
        stop_seconds: args.seconds,
        most_seconds: limits::RENDER_SECONDS,
    };
    let open = || while_showing(|progress| browse::open(args.paths, args.input, progress));
    if args.choice.is_made() || args.name.contains('*') {
        let pattern = glob::Pattern::new(&args.name)
            .map_err(|error| Failure::new(format!("`{}` is no pattern: {error}", args.name)))?;
        return folder::run(&open()?, &args.choice.filter(Some(pattern))?, request, path, output);
    }
    Replaces::Rendering.check(path)?;
    let session = open()?;
    let games: Vec<_> = session.games().collect();
    destination::refuse_source(path, &games)?;

    let mut renderings = games.iter().map(|game| Rendering::new(game, &args.name, request));
    let Some(rendering) = renderings.find_map(Result::transpose).transpose()? else {
        return Err(unknown_name(games.iter(), &args.name, "ambient, impulse, group or SNDD"));
    };
    if let Some(Silence { name, reason }) = rendering.unknown_audio() {
        let message = format!("there is no audio to render: `{name}` {reason}");
        return Err(Failure::new(message).help(reason.help()));
    }

    Replaces::Rendering.write(path, &mark::append_to_wav(rendering.mix.clip.to_wav()))?;
    let mut account = Account::new(&rendering, with_slashes(path));
    if destination::is_beside_sources(path, &session.inventory) {
        account.note(
            "The file lies among the mod's sources, where it would be imported as a SNDD. Move it \
             before you build."
                .into(),
        );
    }
    output.write(|out| account.write(output.format, output.width, out))
}
