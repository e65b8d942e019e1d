//! Runs `list`, which prints the names in a game, a mod or an index.

use std::path::PathBuf;

use clap::Args;

use super::args::InputArgs;
use super::browse;
use super::output::Output;
use super::progress::while_showing;
use crate::failure::Failure;
use crate::report::list::{Filter, Kind, Listing, Sheet};

#[derive(Debug, Args)]
pub struct ListArgs {
    /// A GameDataFolder, an index of one, or a mod [default: `paths` in the config]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the names that match, such as "*door*". Case, tag and suffix do not matter
    #[arg(long, value_name = "GLOB")]
    name: Option<glob::Pattern>,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    input: InputArgs,
}

/// Narrows a list down, for `list` and for `render`.
#[derive(Debug, Args)]
pub struct Choice {
    /// Only these kinds [default: ambient,group,impulse,sound]
    #[arg(long, value_enum, value_delimiter = ',')]
    kind: Vec<Kind>,
    /// Only what this level holds, or what is spoken in it
    #[arg(long, value_name = "N")]
    level: Option<u8>,
}

impl Choice {
    pub fn is_made(&self) -> bool {
        !self.kind.is_empty() || self.level.is_some()
    }

    pub fn filter(self, name: Option<glob::Pattern>) -> Result<Filter, Failure> {
        let filter = Filter { name, kinds: self.kind, level: self.level };
        if filter.is_for_dialogue() && filter.kinds.iter().any(|&kind| kind != Kind::Dialogue) {
            return Err(Failure::new(
                "`--kind dialogue` lists lines, which do not mix with other kinds",
            )
            .help("Give it alone."));
        }
        Ok(filter)
    }
}

pub fn run(args: ListArgs, output: &Output) -> Result<(), Failure> {
    let filter = args.choice.filter(args.name)?;
    let session = while_showing(|progress| browse::open(args.paths, args.input, progress))?;
    if filter.is_for_dialogue() {
        output
            .write(|out| Sheet::new(&session, &filter).write(output.format, output.width, out))?;
    } else {
        output.write(|out| {
            Listing::new(session.games(), &filter).write(output.format, output.width, out)
        })?;
    }
    browse::require_whole(&session.inventory, "list all of")
}
