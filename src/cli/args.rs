//! Defines the command line.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::{ArgMatches, Args, ColorChoice, CommandFactory, Parser, Subcommand};

use super::diff::DiffArgs;
use super::fixing::FixArgs;
use super::init::InitArgs;
use crate::input::Platform;
use crate::report::Format;
use crate::rules::Severity;

const AFTER_HELP: &str = "\
Examples:
  osbd-lint path/to/GameDataFolder
  osbd-lint my-mod --base path/to/GameDataFolder
  osbd-lint build my-dub -o 80100MyDub.zip --base path/to/GameDataFolder
  osbd-lint list path/to/GameDataFolder --name \"*door*\"
  osbd-lint my-mod --format html -o report.html
  osbd-lint show door_open path/to/GameDataFolder

Exit code: 0 without errors, 1 with errors, 2 if the run itself failed or found nothing to lint.";

/// Finds the faults in Oni's sound data: broken links, bad records and wrong values
#[derive(Debug, Parser)]
#[command(name = "osbd-lint", version, after_help = AFTER_HELP, max_term_width = 100)]
#[command(override_usage = "osbd-lint [OPTIONS] [PATH]...\n       osbd-lint <COMMAND> [OPTIONS]")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub lint: LintArgs,

    #[command(flatten)]
    pub input: InputArgs,

    /// The form of the output
    #[arg(
        long,
        global = true,
        overrides_with = "format",
        value_enum,
        default_value_t,
        hide_default_value = true,
        help_heading = "Output"
    )]
    pub format: Format,

    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value_t, help_heading = "Output")]
    pub color: ColorChoice,

    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = None)]
    #[arg(value_parser = clap::value_parser!(u16).range(0..=256))]
    pub threads: Option<u16>,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct LintArgs {
    /// A GameDataFolder, or a mod: files, folders, packages or zips [default: `paths` in the
    /// config]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Decode a game's audio too. A mod's is always decoded
    #[arg(long)]
    pub audio: bool,

    /// Switch a rule off
    #[arg(short = 'A', long, value_name = "RULE", value_delimiter = ',', help_heading = "Rules")]
    allow: Vec<String>,

    /// Make a rule a warning
    #[arg(short = 'W', long, value_name = "RULE", value_delimiter = ',', help_heading = "Rules")]
    warn: Vec<String>,

    /// Make a rule an error
    #[arg(short = 'D', long, value_name = "RULE", value_delimiter = ',', help_heading = "Rules")]
    deny: Vec<String>,

    /// Exit with 1 on warnings too
    #[arg(long, help_heading = "Rules")]
    pub deny_warnings: bool,

    #[command(flatten)]
    pub fixing: FixArgs,

    /// Do not report the findings that this file lists
    #[arg(long, value_name = "FILE", help_heading = "Known faults")]
    pub baseline: Option<PathBuf>,

    /// Write today's findings to this file, as a baseline
    #[arg(long, value_name = "FILE", help_heading = "Known faults")]
    pub write_baseline: Option<PathBuf>,

    /// Write the page of `--format html` to this file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Mods")]
pub struct InputArgs {
    /// The game under the mod: a GameDataFolder, or an index of one
    #[arg(long = "base", value_name = "GAME")]
    pub bases: Vec<PathBuf>,

    /// The mod needs nothing from the game, so a link that leaves it is an error
    #[arg(long, conflicts_with = "bases")]
    pub standalone: bool,

    /// Check a mod for one platform only
    #[arg(long, value_enum)]
    pub platform: Option<Platform>,

    /// The config file [default: the nearest osbd-lint.toml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Make a package for both platforms from recordings, XML, patches and scripts
    Build(super::build::BuildArgs),
    /// Start a sound of your own from its recordings, or copy one of the game's to edit
    #[command(subcommand)]
    New(super::new::NewCommand),
    /// List the names of the sounds in a game, an index or a mod
    List(super::list::ListArgs),
    /// Show one sound, from what plays it to its SNDDs; or all that a resource, script or level
    /// plays
    Show {
        /// A sound, a door, weapon or other resource, a script such as lab/main.bsl, or a level
        /// such as level3. Tag and suffix may be left off
        name: String,
        /// A GameDataFolder, an index of one, or a mod [default: `paths` in the config]
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        input: InputArgs,
    },
    /// Write a sound to a WAV file, as the game would play it
    Render(super::render::RenderArgs),
    /// Say what changed in the sound, or what a mod adds and replaces
    Diff(DiffArgs),
    /// Print the decoded records
    Dump {
        /// A GameDataFolder, or a mod's files or folders
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        /// The game under the mod, so that patches to its records can be applied
        #[arg(long = "base", value_name = "GAME")]
        bases: Vec<PathBuf>,
    },
    /// Write what a mod's CI needs to know of a game, without its data
    Index {
        /// The game's GameDataFolder
        #[arg(value_name = "GameDataFolder")]
        game: PathBuf,
        /// The file to write, for `--base`
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Set up the mod in this folder: a config, an index of the game and a workflow
    Init(InitArgs),
    /// List the rules
    Rules,
    /// Say what a rule checks, what the game does, and how to fix it
    Explain {
        /// A name from `osbd-lint rules`
        rule: String,
    },
    /// Print a completion script for a shell
    Completions {
        #[arg(value_enum)]
        shell: clap_complete::Shell,
    },
}

/// Returns the whole command line, for parsing, help and completions.
pub fn definition() -> clap::Command {
    super::formats::list_in_help(Cli::command())
}

/// Returns `-A`, `-W` and `-D` in the order given, so that the last word on a rule counts.
pub fn rule_severities(matches: &ArgMatches) -> Vec<(&str, Option<Severity>)> {
    let flags =
        [("allow", None), ("warn", Some(Severity::Warning)), ("deny", Some(Severity::Error))];
    let mut by_position = BTreeMap::new();
    for (flag, severity) in flags {
        let rules = matches.get_many::<String>(flag).into_iter().flatten();
        let positions = matches.indices_of(flag).into_iter().flatten();
        for (position, rule) in positions.zip(rules) {
            by_position.insert(position, (rule.as_str(), severity));
        }
    }
    by_position.into_values().collect()
}
