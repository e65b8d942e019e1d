//! The fuzz targets without the fuzzer: their corpus, their seeds cut short, and seeded input.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use osbd_lint::harness::{self, oracle, targets};

use crate::support::*;

/// Whether to take the time for every case. `ci/test` does.
fn is_thorough() -> bool {
    env::var_os("THOROUGH").is_some()
}

/// The lengths at which to cut an input. A prime step meets every alignment.
fn cuts(input: &[u8]) -> impl Iterator<Item = usize> {
    (0..input.len()).step_by(if is_thorough() { 1 } else { 13 })
}

/// A target's inputs, by file name.
fn corpus(target: &str) -> BTreeMap<String, Vec<u8>> {
    let inputs = Tree::read(&repository("corpus").join(target)).unwrap().files;
    assert!(!inputs.is_empty(), "{target} has no seeds");
    inputs
}

fn run(target: &str, name: &str, input: &[u8]) {
    let result = std::panic::catch_unwind(|| targets::run(target, input));
    assert!(result.is_ok(), "{target} failed on {} bytes of {name}", input.len());
}

#[test]
fn the_corpus_replays() {
    for target in targets::names() {
        for (name, input) in corpus(target) {
            run(target, &name, &input);
        }
    }
}

#[test]
fn each_small_seed_can_be_cut_short() {
    for target in targets::names() {
        // Their input is not a file.
        if ["fixes", "oracle", "render"].contains(&target) {
            continue;
        }
        for (name, input) in corpus(target) {
            if name.starts_with("seed-") && input.len() <= 1500 {
                cuts(&input).for_each(|len| run(target, &name, &input[..len]));
            }
        }
    }
}

#[test]
fn each_file_of_a_level_can_be_cut_short() {
    let level = Tree::read(&repository("corpus/samples/game/broken-bytes")).unwrap().files;
    let names = ["level0_Final.dat", "level0_Final.raw", "level0_Final.sep"];
    for (position, name) in names.into_iter().enumerate() {
        for len in cuts(&level[name]) {
            let mut parts = names.map(|name| level[name].as_slice());
            parts[position] = &level[name][..len];
            run("container", &format!("{name}, cut at {len}"), &parts.join(targets::SEPARATOR));
        }
    }
}

/// The same bytes on every run, from a linear congruential generator.
fn choices(seed: u64) -> Vec<u8> {
    let mut state = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let next_byte = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    };
    (0..1000).map(next_byte).collect()
}

/// Lints the first games of each scenario, and then those that plant an error not yet seen.
/// `GAMES=5000 cargo test the_oracle` lints that many of each.
#[test]
fn the_oracle_agrees_on_seeded_games_and_plants_every_error() {
    let usual = if is_thorough() { 100 } else { 8 };
    let games = env::var("GAMES").map_or(usual, |games| games.parse().unwrap());
    let errors = harness::rules().into_iter().filter(|(_, severity)| *severity == "error");
    let mut unplanted: BTreeSet<_> = errors.map(|(name, _)| name).collect();
    let mut wrong = Vec::new();
    for seed in 0..games.max(1000) {
        if seed >= games && unplanted.is_empty() {
            break;
        }
        let choices = choices(seed);
        for scenario in &oracle::SCENARIOS {
            let rules = scenario.rules(&choices);
            let is_wanted = seed < games || !rules.is_disjoint(&unplanted);
            if is_wanted && std::panic::catch_unwind(|| scenario.check(&choices)).is_err() {
                wrong.push(format!("{}, seed {seed}", scenario.name));
            }
            unplanted.retain(|rule| !rules.contains(rule));
        }
    }
    assert_eq!(wrong, NOTHING);
    assert_eq!(Vec::from_iter(unplanted), NOTHING, "teach src/harness/oracle to plant these");
}

#[test]
fn each_target_has_its_binary() {
    let manifest = fs::read_to_string(repository("fuzz/Cargo.toml")).unwrap();
    let binaries = manifest
        .lines()
        .filter_map(|line| line.strip_prefix("path = \"fuzz_targets/")?.strip_suffix(".rs\""));
    assert_eq!(BTreeSet::from_iter(binaries), targets::names());
}
