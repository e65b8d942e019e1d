//! The benchmark. Run it through `ci/bench`.
//!
//! Whole processes are timed in turns, so that each round sees the same machine, and medians are
//! compared. The exit code is 1 if a target is missed.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use osbd_lint::harness::fixture::Tree;
use osbd_lint::harness::stock;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 101;
const ONISPLIT_ROUNDS: usize = 3;

struct Case {
    name: &'static str,
    command: Command,
    milliseconds: Vec<f64>,
}

impl Case {
    fn new(
        name: &'static str,
        program: &str,
        arguments: impl IntoIterator<Item = PathBuf>,
    ) -> Self {
        let mut command = Command::new(program);
        command.args(arguments);
        Self { name, command, milliseconds: Vec::new() }
    }

    fn peak_mib(&self) -> Result<f64> {
        let mut time = Command::new("time");
        time.args(["-f", "%M"]).arg(self.command.get_program()).args(self.command.get_args());
        let kib = String::from_utf8(time.stdout(Stdio::null()).output()?.stderr)?;
        Ok(kib.trim().parse::<f64>()? / 1024.0)
    }
}

fn time(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    match command.stdout(Stdio::null()).status()? {
        status if status.success() => Ok(start.elapsed().as_secs_f64() * 1000.0),
        status => Err(format!("{command:?} ended with {status}").into()),
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn generate(folder: PathBuf, tree: Tree) -> Result<PathBuf> {
    tree.write(&folder)?;
    Ok(folder)
}

fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    Ok(paths
        .into_iter()
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .collect())
}

/// Exports the OSBDs and turns them into XML, which is how a modder looks at them without us.
fn time_onisplit(command_line: &str, game: &Path, scratch: &Path) -> Result<f64> {
    let onisplit = || {
        let mut words = command_line.split_whitespace();
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        command
    };
    let (singles, xml) = (scratch.join("oni"), scratch.join("xml"));
    let export =
        time(onisplit().arg("-export:OSBD*").arg(&singles).arg(game.join("level0_Final.dat")))?;
    let extract = time(onisplit().arg("-extract:xml").arg(&xml).arg(singles.join("*.oni")))?;
    // OniSplit exits with 0 even when it fails.
    let written = files_in(&xml, "xml")?.len();
    fs::remove_dir_all(scratch)?;
    match written {
        2718 => Ok(export + extract),
        _ => Err(format!("OniSplit wrote {written} of 2718 files").into()),
    }
}

fn main() -> Result<ExitCode> {
    let [_, linter, root] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bench BINARY SCRATCH-FOLDER".into());
    };
    let root = Path::new(root);
    let game = generate(root.join("stock"), stock::game(1))?;
    let tenfold = generate(root.join("tenfold"), stock::game(10))?;
    let referrers = generate(root.join("referrers"), stock::game_with_referrers())?;
    let loose = generate(root.join("loose"), stock::loose_files())?;
    time(&mut Command::new("sync"))?;

    // A warning would mean that the input is not what it should be.
    let lint = |name, path: &Path, option: Option<&str>| {
        Case::new(
            name,
            linter,
            [path.into(), "--deny-warnings".into()].into_iter().chain(option.map(Into::into)),
        )
    };
    let mut cases = [
        Case::new("`cat` on the stock-sized game's `.dat` files", "cat", files_in(&game, "dat")?),
        lint("Stock-sized game", &game, None),
        lint("Ten times as large", &tenfold, None),
        lint("Stock-sized game, one thread", &game, Some("--threads=1")),
        lint("Stock-sized game, two threads", &game, Some("--threads=2")),
        lint("With 5,000 referrers and 56 scripts", &referrers, None),
        lint("5,098 `.oni` files", &loose, None),
    ];
    for _ in 0..ROUNDS {
        for case in &mut cases {
            // The first run warms the caches that the case before has just filled.
            time(&mut case.command)?;
            case.milliseconds.push(time(&mut case.command)?);
        }
    }

    let medians = cases.each_ref().map(|case| median(case.milliseconds.clone()));
    let [cat, stock, ten_times, ..] = medians;
    println!("| Run | Median | Times `cat` | Peak memory |\n|---|---|---|---|");
    for (case, median) in cases.iter().zip(medians) {
        println!(
            "| {} | {median:.1} ms | {:.2} | {:.1} MiB |",
            case.name,
            median / cat,
            case.peak_mib()?
        );
    }
    let mut targets = vec![
        ("Stock-sized game, times `cat`", stock / cat, "at most 2.5", stock / cat <= 2.5),
        (
            "Its peak memory in MiB",
            cases[1].peak_mib()?,
            "at most 32",
            cases[1].peak_mib()? <= 32.0,
        ),
        (
            "Ten times as large, times stock-sized",
            ten_times / stock,
            "at most 12",
            ten_times / stock <= 12.0,
        ),
    ];
    match std::env::var("ONISPLIT") {
        Ok(command_line) => {
            let runs = (0..ONISPLIT_ROUNDS)
                .map(|_| time_onisplit(&command_line, &game, &root.join("export")));
            let onisplit = median(runs.collect::<Result<_>>()?);
            println!(
                "| OniSplit, exporting the 2,718 OSBDs to XML | {onisplit:.0} ms | {:.0} | |",
                onisplit / cat
            );
            targets.push((
                "OniSplit's time, times ours",
                onisplit / stock,
                "at least 100",
                onisplit / stock >= 100.0,
            ));
        }
        Err(_) => eprintln!("OniSplit was not compared: ONISPLIT is not set."),
    }
    println!("\n| Ratio | Measured | Target |\n|---|---|---|");
    for (name, value, target, is_met) in &targets {
        println!("| {name} | {value:.2} | {target}{} |", if *is_met { "" } else { ": MISSED" });
    }
    Ok(if targets.iter().all(|target| target.3) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
