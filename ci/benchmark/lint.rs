//! Linting games and packages, beside `cat` on the same files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use osbd_lint::harness::fixture::Tree;
use osbd_lint::harness::stock;

use crate::timing::{Case, Result, Target, measure, median, print_heading};

/// Writes an input under the working folder. Returns the paths of its files.
pub fn generate(folder: &str, tree: Tree) -> Result<Vec<PathBuf>> {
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

pub fn run(linter: &Path) -> Result<Vec<Target>> {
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
    print_heading();
    let [cat, game, tenfold, ..] = measure(
        101,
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
        15,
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
        3,
        [
            lint("100,000 findings", "faulty").failing(),
            lint("100,000 findings, as JSON", "faulty --format=json").failing(),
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
        targets.push(Target { name, measured, at_most: 1.0 });
    } else {
        eprintln!("OniSplit was not compared: ONISPLIT is not set.");
    }
    Ok(targets)
}
