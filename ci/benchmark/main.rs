//! The benchmarks. Run them through `ci/bench`. The exit code is 1 if a target is missed.
//!
//! Whole processes are timed in turns, so that each round sees the same machine, and medians are
//! compared.

mod audio;
mod build;
mod fix;
mod lint;
mod page;
mod timing;

use std::process::ExitCode;
use std::{env, fs};

use timing::{Result, Target};

fn main() -> Result<ExitCode> {
    let [_, linter, scratch, parts @ ..] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: benchmark BINARY SCRATCH-FOLDER PART...".into());
    };
    let linter = fs::canonicalize(linter)?;
    fs::create_dir_all(scratch)?;
    env::set_current_dir(scratch)?;

    let mut targets = Vec::new();
    for part in parts {
        targets.extend(match part.as_str() {
            "lint" => lint::run(&linter)?,
            "audio" => audio::run(&linter)?,
            "build" => build::run(&linter)?,
            "fix" => fix::run(&linter)?,
            "page" => page::run(&linter)?,
            _ => return Err(format!("`{part}` is not lint, audio, build, fix or page").into()),
        });
        println!();
    }
    println!("| Target | Measured | At most |\n|---|---|---|");
    for target in &targets {
        let Target { name, measured, at_most } = target;
        let verdict = if target.is_met() { "" } else { ": MISSED" };
        println!("| {name} | {measured:.2} | {at_most}{verdict} |");
    }
    Ok(if targets.iter().all(Target::is_met) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
