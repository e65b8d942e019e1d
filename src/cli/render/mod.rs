//! Runs `render`, which writes a sound to a WAV file as the game would play it.

mod destination;

use std::path::PathBuf;

use clap::Args;

use super::args::InputArgs;
use super::browse;
use super::disk::Replaces;
use super::output::Output;
use super::progress::while_showing;
use crate::failure::Failure;
use crate::game::Silence;
use crate::input::with_slashes;
use crate::limits;
use crate::render::{Rendering, Request, mark};
use crate::report::Format;
use crate::report::render::Account;
use crate::report::show::unknown_name;

#[derive(Debug, Args)]
pub struct RenderArgs {
    /// An ambient, impulse, group or SNDD, with or without its tag and suffix
    name: String,
    /// What to look in [default: `paths` in the config]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The WAV file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// When a loop is told to stop. Any other sound plays to its end
    #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = parse_seconds)]
    seconds: f64,
    /// Decides the draws: one seed always gives the same file
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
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
    output.require("`render`", &[Format::Pretty, Format::Json])?;
    let path = &args.output;
    Replaces::Rendering.check(path)?;
    let session = while_showing(|progress| browse::open(args.paths, args.input, progress))?;
    let games: Vec<_> = session.games().collect();
    if destination::has_become_a_source(path, &games) {
        return Err(Failure::cannot("write", path, "it is one of the inputs")
            .help("Give a file name outside the mod's folders."));
    }

    let request = Request {
        seed: args.seed,
        stop_seconds: args.seconds,
        most_seconds: limits::RENDER_SECONDS,
    };
    let mut renderings = games.iter().map(|game| Rendering::new(game, &args.name, request));
    let Some(rendering) = renderings.find_map(Result::transpose).transpose()? else {
        return Err(unknown_name(games.iter(), &args.name, "ambient, impulse, group or SNDD"));
    };
    if let Some(Silence { name, reason }) = rendering.unknown_audio() {
        let message = format!("there is no audio to render: `{name}` {reason}");
        return Err(Failure::new(message).help(reason.help()));
    }

    Replaces::Rendering.write(path, &mark::append(rendering.mix.clip.to_wav()))?;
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
