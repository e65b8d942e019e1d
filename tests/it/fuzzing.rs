//! The fuzz targets without the fuzzer: their corpus, seeded input, and every cut of each seed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use osbd_lint::harness::{self, oracle, targets};

fn corpus(target: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    assert!(!inputs.is_empty(), "{target} has no seeds");
    inputs
}

fn run_named(target: &str, path: &Path, data: &[u8]) {
    let result = std::panic::catch_unwind(|| targets::run(target, data));
    assert!(
        result.is_ok(),
        "{target} failed on the first {} bytes of {}",
        data.len(),
        path.display()
    );
}

#[test]
fn the_corpus_replays() {
    for target in &targets::TARGETS {
        for (path, data) in corpus(target.name) {
            run_named(target.name, &path, &data);
        }
    }
}

#[test]
fn each_small_seed_can_be_cut_at_every_length() {
    for target in targets::TARGETS.iter().filter(|it| !["oracle", "render"].contains(&it.name)) {
        let is_seed =
            |path: &Path| path.file_name().unwrap().to_string_lossy().starts_with("seed-");
        for (path, data) in
            corpus(target.name).iter().filter(|it| is_seed(&it.0) && it.1.len() <= 1500)
        {
            (0..data.len()).for_each(|len| run_named(target.name, path, &data[..len]));
        }
    }
}

#[test]
fn each_file_of_a_level_can_be_cut_at_every_length() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/samples/game/broken-bytes");
    let files = ["dat", "raw", "sep"]
        .map(|it| fs::read(folder.join("level0_Final").with_extension(it)).unwrap());
    for cut in 0..files.len() {
        for len in 0..files[cut].len() {
            let mut parts = files.each_ref().map(Vec::as_slice);
            parts[cut] = &parts[cut][..len];
            run_named("container", &folder, &parts.join(targets::SEPARATOR));
        }
    }
}

#[test]
fn the_oracle_agrees_on_seeded_games_and_plants_every_error() {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut next_byte = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    };
    let mut planted = BTreeSet::new();
    for _ in 0..120 {
        planted.extend(oracle::check(&(0..1000).map(|_| next_byte()).collect::<Vec<_>>()));
    }
    let errors = harness::rules().into_iter().filter(|rule| rule.1 == "error").map(|rule| rule.0);
    assert_eq!(planted, errors.collect());
}

#[test]
fn each_target_has_its_binary() {
    let manifest =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/Cargo.toml")).unwrap();
    let binaries = manifest
        .lines()
        .filter_map(|line| line.strip_prefix("path = \"fuzz_targets/")?.strip_suffix(".rs\""));
    assert_eq!(Vec::from_iter(binaries), targets::TARGETS.each_ref().map(|it| it.name));
}
