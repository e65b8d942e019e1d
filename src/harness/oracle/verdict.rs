//! Runs the linter on a case, and compares what it says with the answer.

use std::path::PathBuf;

use super::answer::{Case, Expected};
use super::world::{Stored, World};
use crate::harness::fixture::{Body, Mark, Record};
use crate::harness::invariants::assert_spans_inside;
use crate::harness::memory::{self, Base, Run, STANDALONE};
use crate::input::Platform;
use crate::outcome::Outcome;
use crate::rules::Severity;

/// Represents a finding, in the terms of the answer.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    rule: &'static str,
    severity: Severity,
    mark: Mark,
    platform: Option<Platform>,
    message: String,
}

impl Found {
    fn is(&self, expected: &Expected) -> bool {
        self.rule == expected.rule
            && self.severity == expected.severity
            && self.platform == expected.platform
            && expected.place.holds(&self.mark)
    }
}

fn run_of(case: &Case) -> Run {
    let mut run = match &case.base {
        Some(game) => Run::on_base(&case.tree, Base::Folder(game)),
        None => Run::new(&case.tree, STANDALONE),
    };
    run.options.build.clone_from(&case.build);
    if let Some(path) = &case.unreadable {
        run.storage.lock(path);
    }
    run
}

/// Returns the findings in sorted order.
fn findings(linted: &Outcome) -> Vec<Found> {
    assert_spans_inside(linted);
    let files = &linted.session.inventory.files;
    let mut found = Vec::new();
    for finding in &linted.verdict.findings {
        let place = finding.place;
        found.push(Found {
            rule: finding.rule.name,
            severity: finding.severity,
            mark: Mark {
                file: files[place.file].shown_path(),
                offset: place.span.start as usize,
                length: place.span.len as usize,
            },
            platform: finding.platform,
            message: finding.words(files).message,
        });
    }
    found.sort();
    found
}

/// Asserts that the findings are exactly those expected, and are the same on a base's index as on
/// its folder.
pub fn assert_findings(case: &Case) {
    let mut found = findings(&run_of(case).lint().expect("there is something to lint"));
    if let Some(game) = &case.base {
        let index = memory::index_of(game).expect("the game can be read whole");
        let on_index = Run::on_base(&case.tree, Base::Index(&index)).lint();
        assert_eq!(
            findings(&on_index.expect("the index opens")),
            found,
            "on the index, and on the folder"
        );
    }

    let mut missing = Vec::new();
    for expected in &case.expected {
        if let Some(position) = found.iter().position(|found| found.is(expected)) {
            found.remove(position);
        } else {
            missing.push(expected);
        }
    }
    assert!(
        missing.is_empty() && found.is_empty(),
        "planted but not found: {missing:#?}\nfound but not planted: {found:#?}\nin {:?}",
        case.tree.files.keys()
    );
}

/// Returns whether the command would exit with 0 under `--deny-warnings`.
pub fn is_green(case: &Case) -> bool {
    let mut run = run_of(case);
    run.options.policy.deny_warnings = true;
    run.lint().is_some_and(|linted| linted.verdict.passed())
}

/// Lints the files. Returns `None` if the run itself fails.
pub fn findings_on(case: &Case, paths: &[String]) -> Option<Vec<Found>> {
    let mut run = run_of(case);
    run.options.paths = paths.iter().map(PathBuf::from).collect();
    run.lint().as_ref().map(findings)
}

/// Asserts that each OSBD and SNDD of the case decodes to what it was written from.
pub fn assert_decoded(case: &Case, world: &World) {
    let linted = run_of(case).lint().expect("there is something to lint");
    for Stored { level, resource } in &world.resources {
        let name = resource.name.as_bytes();
        let layers = linted.session.inventory.own_layers();
        match &resource.body {
            Body::Osbd(record, _) => {
                let osbd = layers
                    .flat_map(|layer| &layer.osbds)
                    .find(|osbd| *osbd.name == *name && osbd.origin.level == *level);
                let decoded = osbd.and_then(|osbd| osbd.record.as_deref()).map(Record::of_parsed);
                assert_eq!(decoded.as_ref(), Some(record));
            }
            Body::Sound(sound) => {
                let found = layers
                    .flat_map(|layer| &layer.sounds)
                    .find(|found| *found.name == *name && found.origin.level == *level);
                let audio = found.and_then(|found| found.audio).expect("the SNDD is decoded");
                assert_eq!(audio.channels.map(u16::from), Some(sound.channels));
                assert_eq!((audio.rate, audio.size), (sound.rate, sound.size));
            }
            Body::Referrer(_) | Body::Filler(_) => {}
        }
    }
}

/// Asserts that the patches of the case make this one record.
pub fn assert_patched(case: &Case, name: &str, record: Record) {
    let linted = run_of(case).lint().expect("there is something to lint");
    let results = linted.session.patched().map(|patched| {
        (patched.osbd.name.to_string(), patched.osbd.record.as_deref().map(Record::of_parsed))
    });
    assert_eq!(Vec::from_iter(results), [(name.into(), Some(record))]);
}
