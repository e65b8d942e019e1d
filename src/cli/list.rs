//! Runs `list`, which prints the names in a game, a mod or an index.

use std::path::PathBuf;

use clap::Args;

use super::args::InputArgs;
use super::browse;
use super::output::Output;
use super::progress::while_showing;
use crate::failure::Failure;
use crate::report::Format;
use crate::report::list::{Filter, Kind, Listing};

#[derive(Debug, Args)]
pub struct ListArgs {
    /// A GameDataFolder, an index of one, or a mod [default: `paths` in the config]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the names that match, such as "*door*". Case, tag and suffix do not matter
    #[arg(long, value_name = "GLOB")]
    name: Option<glob::Pattern>,
    /// Only these kinds [default: ambient,group,impulse,sound]
    #[arg(long, value_enum, value_delimiter = ',')]
    kind: Vec<Kind>,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: ListArgs, output: &Output) -> Result<(), Failure> {
    output.require("`list`", &[Format::Pretty, Format::Json])?;
    let session = while_showing(|progress| browse::open(args.paths, args.input, progress))?;
    let listing = Listing::new(session.games(), Filter { name: args.name, kinds: args.kind });
    output.write(|out| listing.write(output.format, output.width, out))?;
    browse::require_whole(&session.inventory, "list all of")
}
