//! Serves `Check a mod.cmd`, whose user has dropped files on it and typed nothing.

mod command_line;
mod game;

use std::env;
use std::path::{Path, PathBuf};

use super::args::InputArgs;
use super::config::Config;
use crate::failure::Failure;

/// The script puts the command line that started it here.
const COMMAND_LINE: &str = "OSBD_LINT_COMMAND_LINE";

/// Returns the config for what was dropped on `script`, with the user's game as its base unless it
/// has one. `passed_on` is what the script got as its arguments.
pub fn config(script: &Path, input: InputArgs, passed_on: Vec<PathBuf>) -> Result<Config, Failure> {
    let mut config = Config::for_run(input, paths(script, passed_on)?)?;
    if config.bases.is_empty() && !config.standalone {
        config.bases.extend(game::base_for(&config.command_line_paths)?);
    }
    Ok(config)
}

fn paths(script: &Path, passed_on: Vec<PathBuf>) -> Result<Vec<PathBuf>, Failure> {
    let from_explorer = env::var(COMMAND_LINE)
        .ok()
        .and_then(|line| command_line::dropped_paths(&line, &script.to_string_lossy()));
    let paths = from_explorer.unwrap_or(passed_on);
    if paths.is_empty() {
        let name = script.file_name().unwrap_or(script.as_os_str()).display();
        return Err(Failure::new("nothing to lint: no mod was dropped")
            .help(format!("Drag a mod's folder or zip onto `{name}`, and let go.")));
    }
    Ok(paths)
}
