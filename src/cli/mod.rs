//! Runs the command: it reads the arguments and the config, and sets the exit code.

mod args;
mod browse;
mod build;
mod commands;
mod commit;
pub mod config;
mod diff;
pub mod disk;
mod fixing;
mod formats;
mod init;
mod lint;
mod list;
mod new;
mod output;
mod progress;
mod render;
mod textconv;
mod upwards;

use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches};

use crate::failure::Failure;
use args::{Cli, InputArgs, LintArgs};
use output::Output;

/// Runs `osbd-lint` with the arguments of this process, as its `main`.
pub fn run() -> ExitCode {
    let matches = args::definition().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let output = Output::new(cli.format, cli.color);
    match dispatch(cli, &matches, &output) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(failure) => {
            output.write_failure(&failure);
            ExitCode::from(2)
        }
    }
}

/// Returns whether the run passed.
fn dispatch(cli: Cli, matches: &ArgMatches, output: &Output) -> Result<bool, Failure> {
    let command = matches.subcommand_name();
    let title = command.map_or("linting".into(), |name| format!("`{name}`"));
    output.require(&title, formats::of(command))?;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(cli.threads.unwrap_or(0).into())
        .use_current_thread();
    pool.build_global().map_err(|error| {
        Failure::new(format!("cannot start threads: {error}")).help("Try `--threads 1`.")
    })?;
    match cli.command {
        None => lint::run(&cli.lint, cli.input, &args::rule_severities(matches), output),
        Some(_) if cli.lint != LintArgs::default() || cli.input != InputArgs::default() => {
            Err(Failure::new("paths and options for linting stand before a command")
                .help("Put the command first: `osbd-lint COMMAND --help` lists what it takes."))
        }
        Some(command) => commands::run(command, output),
    }
}
