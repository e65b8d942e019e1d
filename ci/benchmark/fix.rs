//! Times `--fix` on 5,000 files against linting them plus writing them. Run it with `ci/bench-fix`.

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use osbd_lint::harness::fixture::{Edition, Group, Impulse, Resource, Sound, Tree};
use osbd_lint::harness::write_atomically;
use rayon::prelude::*;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each is an impulse and its group.
const PAIRS: usize = 2_500;
const ROUNDS: usize = 7;
const MOST_TIMES: f64 = 3.0;

/// When spoilt, each group has a decimal comma that hides a wrong name, so there are two rounds.
fn xml_files(is_spoilt: bool) -> Tree {
    let mut tree = Tree::default();
    for number in 0..PAIRS {
        let key = format!("sound{number}");
        let link = if is_spoilt { format!("Sound{number}.grp") } else { key.clone() };
        let group =
            Group { volume: 0.5, ..Group::of([if is_spoilt { "bell" } else { "bell.aif" }]) };
        tree.add_source(
            "",
            &Resource::osbd(&format!("{key}.imp"), Impulse::of(&link)),
            Edition::Windows,
        );
        tree.add_source("", &Resource::osbd(&format!("{key}.grp"), group), Edition::Windows);
        if is_spoilt {
            tree.replace(&format!("OSBD{key}.grp.xml"), "0.5", "0,5");
        }
    }
    tree
}

fn milliseconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

/// As `--fix` does: each file in one step, on all cores.
fn write(tree: &Tree, folder: &Path) -> Result<()> {
    let files = tree.files.par_iter();
    Ok(files.try_for_each(|(path, bytes)| write_atomically(&folder.join(path), bytes))?)
}

fn run(linter: &str, folder: &Path, options: &[&str], exit_code: i32) -> Result<()> {
    let mut command = Command::new(linter);
    command.arg(folder).arg("--standalone").args(options).stdout(Stdio::null());
    match command.status()? {
        status if status.code() == Some(exit_code) => Ok(()),
        status => Err(format!("{command:?} ended with {status}").into()),
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Result<ExitCode> {
    let [_, linter, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bench-fix BINARY SCRATCH-FOLDER".into());
    };
    let folder = Path::new(folder);
    let spoilt = xml_files(true);
    let clean = xml_files(false).with_source(
        "",
        &Resource::sound("bell.aif", Sound::MONO),
        Edition::Windows,
    );
    clean.write(folder)?;

    let mut writing = Vec::new();
    let mut linting = Vec::new();
    let mut fixing = Vec::new();
    for _ in 0..ROUNDS {
        writing.push(milliseconds(|| write(&spoilt, folder))?);
        linting.push(milliseconds(|| run(linter, folder, &[], 1))?);
        fixing.push(milliseconds(|| run(linter, folder, &["--fix"], 0))?);
        if Tree::read(folder)?.files != clean.files {
            return Err("the fixed files are not the clean ones".into());
        }
    }

    let [writing, linting, fixing] = [writing, linting, fixing].map(median);
    let times = fixing / (linting + writing);
    let is_met = times <= MOST_TIMES;
    println!("| Lint | Write | `--fix` | Times lint plus write | Target |\n|---|---|---|---|---|");
    println!(
        "| {linting:.0} ms | {writing:.0} ms | {fixing:.0} ms | {times:.2} | at most {MOST_TIMES}{} |",
        if is_met { "" } else { ": MISSED" }
    );
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
