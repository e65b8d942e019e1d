//! Asserts what must hold of every package that `build` writes.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::Arc;

use super::fixture::{Ambient, Edition, Group, Resource, Tree};
use super::memory::{Run, STANDALONE};
use crate::build::{Settings, Spool};
use crate::input::Platform;
use crate::outcome::Outcome;

/// Only a source can have findings of these rules: a package does not say what it was made of.
const SOURCE_RULES: [&str; 2] = ["stale-package", "unplayed-recording"];

/// Returns what is found on each platform.
fn keys(linted: &Outcome) -> BTreeSet<String> {
    let findings =
        linted.verdict.findings.iter().filter(|finding| !SOURCE_RULES.contains(&finding.rule.name));
    let on_each = findings.flat_map(|finding| {
        let platforms = Platform::BOTH
            .into_iter()
            .filter(|&platform| finding.platform.is_none_or(|own| own == platform));
        platforms.map(|platform| format!("{:?} on {platform}", finding.key))
    });
    on_each.collect()
}

/// Returns the files that `build` would write, unless it would write none.
fn written(linted: &Outcome) -> Option<Tree> {
    let package = linted.package_to_write().expect("no error was switched off")?;
    let mut tree = Tree::default();
    let add = |path: &str, bytes: &[u8]| {
        tree.add(&format!("{}/{path}", package.name), bytes);
        Ok(())
    };
    package.write(&linted.session.inventory.files, add).expect("every source can be read again");
    Some(tree)
}

/// Builds sources that stand alone. `build` must find what linting them under `[build]` finds, and
/// the package that it writes must have those findings and no error.
pub fn assert_built_as_judged(sources: &Tree, settings: &Settings) {
    let judge = |spool| {
        let mut run = Run::new(sources, STANDALONE);
        run.options.build = Some(Settings { spool, ..settings.clone() });
        run.lint().expect("there are sources")
    };
    let (linted, built) = (judge(None), judge(Some(Arc::new(Spool::new(Cursor::new(Vec::new()))))));
    assert_eq!(keys(&linted), keys(&built), "on linting the sources, and on building them");
    let Some(package) = written(&built) else { return };
    assert!(written(&linted).is_some_and(|again| again.files == package.files), "the bytes differ");

    let of_package = Run::new(&package, STANDALONE).lint().expect("a package is something to lint");
    assert!(of_package.verdict.passed(), "the package has errors: {:#?}", keys(&of_package));
    let has_loop_points = built
        .session
        .inventory
        .own_layers()
        .flat_map(|layer| &layer.sounds)
        .any(|sound| sound.loop_points.is_some());
    assert!(
        has_loop_points || keys(&of_package) == keys(&built),
        "{:#?} became {:#?}",
        keys(&built),
        keys(&of_package)
    );
}

/// Builds any bytes as a recording. Their length chooses how it is played.
pub fn check_recording(data: &[u8]) {
    let has = |bit: usize| data.len() >> bit & 1 == 1;
    let ambient = Ambient { flags: if has(0) { 2 } else { 0 }, ..Ambient::of("take") };
    let group = Group { channels: 1 + u32::from(has(1)), ..Group::of(["take.aif"]) };
    let sources = Tree::default()
        .with_source("", &Resource::osbd("take.amb", ambient), Edition::Windows)
        .with_source("", &Resource::osbd("take.grp", group), Edition::Windows)
        .with_file("take.wav", data);
    let settings =
        Settings { output: "80100Mod".into(), mends_loops: has(2), ..Settings::default() };
    assert_built_as_judged(&sources, &settings);
}
