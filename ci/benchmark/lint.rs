//! The benchmark. Run it through `ci/bench`.
//!
//! Whole processes are timed in turns, so that each round sees the same machine, and medians are
//! compared. The exit code is 1 if a target is missed.

use std::error::Error;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use osbd_lint::harness::fixture::Tree;
use osbd_lint::harness::stock;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A command, and the exit code by which it shows that its input is what it should be.
struct Case {
    name: &'static str,
    words: Vec<OsString>,
    exit_code: i32,
}

/// Times are in milliseconds.
struct Figures {
    elapsed: f64,
    processor: f64,
    peak_mib: f64,
}

struct Target {
    name: &'static str,
    measured: f64,
    /// The same ratio in processor time, which other work on the machine disturbs less.
    by_processor: Option<f64>,
    at_most: f64,
}

impl Target {
    fn ratio(name: &'static str, of: &Figures, to: &Figures, at_most: f64) -> Self {
        let by_processor = Some(of.processor / to.processor);
        Self { name, measured: of.elapsed / to.elapsed, by_processor, at_most }
    }

    fn memory(name: &'static str, of: &Figures, at_most: f64) -> Self {
        Self { name, measured: of.peak_mib, by_processor: None, at_most }
    }

    fn is_met(&self) -> bool {
        self.measured <= self.at_most
    }
}

impl Case {
    fn of(name: &'static str, program: impl Into<OsString>) -> Self {
        Self { name, words: vec![program.into()], exit_code: 0 }
    }

    fn with(mut self, words: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.words.extend(words.into_iter().map(Into::into));
        self
    }

    fn elapsed(&self) -> Result<f64> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let status = command.status()?;
        let elapsed = start.elapsed().as_secs_f64() * 1000.0;
        if status.code() != Some(self.exit_code) {
            return Err(format!("{} ended with {status}", self.name).into());
        }
        Ok(elapsed)
    }

    /// The mean over two seconds of runs, as the kernel counts in hundredths of a second.
    fn processor(&self) -> Result<f64> {
        let before = processor_time_of_children()?;
        let start = Instant::now();
        let mut runs = 0.0;
        while start.elapsed() < Duration::from_secs(2) {
            self.elapsed()?;
            runs += 1.0;
        }
        Ok((processor_time_of_children()? - before) / runs)
    }

    fn peak_mib(&self) -> Result<f64> {
        let mut time = Command::new("time");
        time.args(["-f", "%M"]).args(&self.words).stdout(Stdio::null());
        let printed = String::from_utf8(time.output()?.stderr)?;
        let kib: f64 = printed.lines().last().ok_or("`time` printed nothing")?.parse()?;
        Ok(kib / 1024.0)
    }
}

/// `cutime` and `cstime` of proc(5), in milliseconds.
fn processor_time_of_children() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/stat")?;
    let (_, after_name) = status.rsplit_once(") ").ok_or("/proc/self/stat has no name")?;
    let ticks = after_name.split(' ').skip(13).take(2).map(|field| Ok(field.parse::<f64>()?));
    Ok(ticks.sum::<Result<f64>>()? * 10.0)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints a row for each case.
fn measure<const N: usize>(rounds: usize, cases: [Case; N]) -> Result<[Figures; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (case, times) in cases.iter().zip(&mut times) {
            // The first run warms the caches that the case before has just filled.
            case.elapsed()?;
            times.push(case.elapsed()?);
        }
    }
    let mut all = Vec::new();
    for (case, times) in cases.iter().zip(times) {
        let elapsed = median(times);
        let processor = case.processor()?;
        let peak_mib = case.peak_mib()?;
        println!("| {} | {elapsed:.1} ms | {processor:.1} ms | {peak_mib:.1} MiB |", case.name);
        all.push(Figures { elapsed, processor, peak_mib });
    }
    Ok(all.try_into().map_err(|_| "each case has its figures")?)
}

/// Writes an input under the working folder. Returns the paths of its files.
fn generate(folder: &str, tree: Tree) -> Result<Vec<PathBuf>> {
    if fs::exists(folder)? {
        fs::remove_dir_all(folder)?;
    }
    tree.write(Path::new(folder))?;
    Ok(tree.files.keys().map(|path| Path::new(folder).join(path)).collect())
}

fn dat_files(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "dat"));
    paths
}

/// Exports the OSBDs and turns them into XML, which is how a modder looks at them without us.
fn time_onisplit(command_line: &str) -> Result<f64> {
    let mut words = command_line.split_whitespace();
    let program = words.next().ok_or("ONISPLIT is empty")?;
    let run = |args| Case::of("OniSplit", program).with(words.clone()).with(args).elapsed();
    let export = run(["-export:OSBD*", "export/oni", "stock/level0_Final.dat"])?;
    let extract = run(["-extract:xml", "export/xml", "export/oni/*.oni"])?;
    // OniSplit exits with 0 even when it fails.
    let written = fs::read_dir("export/xml")?.count();
    fs::remove_dir_all("export")?;
    if written != 2718 {
        return Err(format!("OniSplit wrote {written} of 2718 files").into());
    }
    Ok(export + extract)
}

/// The slower cases get fewer than `rounds` turns.
fn run(linter: &Path, rounds: usize) -> Result<Vec<Target>> {
    let stock_levels = dat_files(generate("stock", stock::game(1))?);
    generate("tenfold", stock::game(10))?;
    generate("referrers", stock::game_with_referrers())?;
    generate("loose", stock::loose_files())?;
    let package_files = generate("packages", stock::packages(100))?;
    generate("more-packages", stock::packages(1000))?;
    let plugins = dat_files(generate("plugins", stock::small_level_files(3000))?);
    generate("faulty", stock::game_with_findings(100_000))?;
    Case::of("sync", "sync").elapsed()?;

    let lint = |name, args: &str| {
        Case::of(name, linter).with(["--deny-warnings"]).with(args.split_whitespace())
    };
    let on_stock = |name, folder| Case::of(name, linter).with([folder, "--base=stock"]);
    let failing = |name, args| Case { exit_code: 1, ..lint(name, args) };
    println!("| Run | Median | Processor time | Peak memory |\n|---|---|---|---|");
    let [cat, game, tenfold, ..] = measure(
        rounds,
        [
            Case::of("`cat` on the stock-sized game's `.dat` files", "cat").with(&stock_levels),
            lint("Stock-sized game", "stock"),
            lint("Ten times as large", "tenfold"),
            lint("Stock-sized game, one thread", "stock --threads=1"),
            lint("With 5,000 referrers and 56 scripts", "referrers"),
            lint("5,098 `.oni` files", "loose"),
        ],
    )?;
    let [cat_packages, packages, more_packages, folder, paths] = measure(
        rounds.div_ceil(7),
        [
            Case::of("`cat` on 100 packages' 5,000 files and the base's `.dat` files", "cat")
                .with(&package_files)
                .with(&stock_levels),
            on_stock("100 packages on the stock-sized base", "packages"),
            on_stock("1,000 packages on it", "more-packages"),
            lint("3,000 level files, as their folder", "plugins"),
            lint("3,000 level files, as arguments", "").with(&plugins),
        ],
    )?;
    let [as_text, as_json] = measure(
        rounds.div_ceil(34),
        [
            failing("100,000 findings", "faulty"),
            failing("100,000 findings, as JSON", "faulty --format=json"),
        ],
    )?;

    let mut targets = vec![
        Target::ratio("Stock-sized game, times `cat`", &game, &cat, 1.5),
        Target::memory("Its peak memory in MiB", &game, 16.0),
        Target::ratio("Ten times as large, times stock-sized", &tenfold, &game, 12.0),
        Target::ratio("100 packages, times `cat`", &packages, &cat_packages, 3.0),
        Target::ratio("1,000 packages, times 100", &more_packages, &packages, 12.0),
        Target::ratio("3,000 arguments, times their folder", &paths, &folder, 2.0),
        Target::memory("Peak memory in MiB with 100,000 findings", &as_text, 192.0),
        Target::memory("The same as JSON", &as_json, 192.0),
    ];
    if let Ok(command_line) = env::var("ONISPLIT") {
        let onisplit = median((0..3).map(|_| time_onisplit(&command_line)).collect::<Result<_>>()?);
        println!("| OniSplit, exporting the 2,718 OSBDs to XML | {onisplit:.0} ms | | |");
        let name = "Stock-sized game, in percent of OniSplit's time";
        let measured = 100.0 * game.elapsed / onisplit;
        targets.push(Target { name, measured, by_processor: None, at_most: 1.0 });
    } else {
        eprintln!("OniSplit was not compared: ONISPLIT is not set.");
    }
    Ok(targets)
}

fn main() -> Result<ExitCode> {
    let [_, linter, scratch, rounds] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bench BINARY SCRATCH-FOLDER ROUNDS".into());
    };
    let linter = fs::canonicalize(linter)?;
    fs::create_dir_all(scratch)?;
    env::set_current_dir(scratch)?;

    let targets = run(&linter, rounds.parse::<NonZeroUsize>()?.get())?;
    println!("\n| Target | Measured | In processor time | At most |\n|---|---|---|---|");
    for target in &targets {
        let Target { name, measured, by_processor, at_most } = target;
        let by_processor = by_processor.map_or(String::new(), |ratio| format!("{ratio:.2}"));
        let verdict = if target.is_met() { "" } else { ": MISSED" };
        println!("| {name} | {measured:.2} | {by_processor} | {at_most}{verdict} |");
    }
    Ok(if targets.iter().all(Target::is_met) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
