//! The web page in Chromium, beside the command.

use std::path::Path;
use std::process::Command;

use osbd_lint::harness::stock;

use crate::build::{TAKES, building, output_of, shell, write_dub, write_take};
use crate::lint::generate;
use crate::timing::{Result, Target, measure, median, print_heading};

const TIMING_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/timing.js");

pub fn run(linter: &Path) -> Result<Vec<Target>> {
    generate("stock", stock::game(1))?;
    write_take("take.wav", 4)?;
    write_dub("Dub", "take.wav", TAKES)?;
    print_heading();
    let name = "The command, building 150 takes on one thread";
    let [command] = measure(5, [building(name, linter, "Dub", &["--threads=1"])?])?;

    let printed = output_of(Command::new("node").args([TIMING_SCRIPT, "stock", "Dub"]))?;
    let figures = String::from_utf8(printed)?;
    let figures = figures.split_whitespace().map(|figure| Ok(figure.parse()?));
    let figures: Vec<f64> = figures.collect::<Result<_>>()?;
    let [linting, building, click] =
        [0, 1, 2].map(|column| median(figures.iter().skip(column).step_by(3).copied().collect()));
    println!("| The page, linting the stock-sized game | {linting:.1} ms | | |");
    println!("| The page, building the same | {building:.1} ms | | |");
    shell("rm -r Dub 80100Dub.zip take.wav")?;
    Ok(vec![
        Target {
            name: "Stock-sized game in the page, in seconds",
            measured: linting / 1000.0,
            at_most: 1.0,
        },
        Target {
            name: "150 takes built in the page, times the command on one thread",
            measured: building / command.elapsed,
            at_most: 4.0,
        },
        Target {
            name: "The slowest click meanwhile, in seconds",
            measured: click / 1000.0,
            at_most: 0.5,
        },
    ])
}
