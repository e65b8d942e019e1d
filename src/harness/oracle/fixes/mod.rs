//! Asserts what must hold of `--fix`, whatever the mod.

mod renderings;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::dice::Dice;
use super::encoding::Encoding;
use super::spoiling::{Saving, spoil};
use super::world::World;
use super::{errors, valid};
use crate::fix::{self, Mended};
use crate::harness::fixture::{Body, Edition, Group, Impulse, Record, Resource, Sound, Tree};
use crate::harness::memory::{Run, STANDALONE};
use crate::input::Progress;
use crate::rules::Safety;

/// Panics if a fix is wrong. Returns the rules whose findings were mended.
pub fn check(data: &[u8]) -> BTreeSet<&'static str> {
    any_text_settles(data);
    let dice = &mut Dice::new(data);
    renderings::check(dice);
    let saving = Saving::pick(dice);
    let mut world = valid::world(dice);
    reset_pitches(&mut world);

    let clean = Encoding::Sources.write(&world);
    let spoilt = saving.save(spoil(&clean, dice));
    let (fixed, mended) = settle(&spoilt, dice.pick(&[Safety::Safe, Safety::Unsafe]));
    // An ambient plays on without a track, and to give it back may change how the others sound.
    let left = &mended.verdict.findings;
    assert!(
        left.iter().all(|finding| finding.rule.name == "missing-group"
            && finding.key.field.as_deref() != Some("group")),
        "{left:#?}"
    );
    let (fixed, mended) =
        if left.is_empty() { (fixed, mended) } else { settle(&fixed, Safety::Unsafe) };
    assert_same(&fixed, &saving.save(clean));
    assert!(mended.verdict.findings.is_empty(), "{:#?}", mended.verdict.findings);

    for _ in 0..dice.roll(1..=6) {
        dice.pick(errors::PLANTERS)(&mut world, dice);
    }
    no_finding_is_added(&Encoding::Sources.write(&world));

    let linted = Run::new(&spoilt, STANDALONE).lint().expect("there are sources to lint");
    linted.verdict.findings.iter().map(|finding| finding.rule.name).collect()
}

/// A pitch may make up for a spoilt channel count, which a fix then has to leave.
fn reset_pitches(world: &mut World) {
    for stored in &mut world.resources {
        if let Body::Osbd(Record::Group(group), _) = &mut stored.resource.body {
            group.pitch = 1.0;
            group.permutations.iter_mut().for_each(|permutation| permutation.pitch = [1.0; 2]);
        }
    }
}

/// Asserts that safe fixes add no finding to a mod that can be read whole. In a file that could not
/// be read, a fix may uncover more.
fn no_finding_is_added(faulty: &Tree) {
    let before = Run::new(faulty, STANDALONE).lint().expect("there are sources to lint").verdict;
    let (_, mended) = settle(faulty, Safety::Safe);
    for finding in &mended.verdict.findings {
        let is_old = before.findings.iter().any(|old| old.key == finding.key);
        assert!(is_old || before.unread_files() > 0, "a fix added {finding:#?}");
    }
}

/// Fixes the fuzzer's own bytes, as XML and as a script beside some sounds to name.
fn any_text_settles(text: &[u8]) {
    let mut tree = Tree::default().with_file("OSBDa.xml", text).with_file("IGMD/a/main.bsl", text);
    for resource in [
        Resource::osbd("bell.imp", Impulse::of("bell")),
        Resource::osbd("bell.grp", Group::of(["bell.aif"])),
        Resource::sound("bell.aif", Sound::MONO),
        Resource::sound("horn", Sound::MONO),
    ] {
        tree.add_source("", &resource, Edition::Windows);
    }
    settle(&tree, Safety::Unsafe);
}

/// Fixes a mod, and asserts that a second run changes nothing and reports the same.
fn settle(tree: &Tree, boldest: Safety) -> (Tree, Mended) {
    let (fixed, first) = fix(tree, boldest);
    let (_, second) = fix(&fixed, boldest);
    assert_eq!(
        second.repairs.changes.file_count(),
        0,
        "a second run made {:#?}",
        second.repairs.changes
    );
    assert_eq!(first.verdict.findings.len(), second.verdict.findings.len());
    (fixed, first)
}

fn fix(tree: &Tree, boldest: Safety) -> (Tree, Mended) {
    fix_with(Run::new(tree, STANDALONE), tree, boldest)
}

/// Fixes the files of a run, which are those of `tree`, and returns that tree as it then is.
fn fix_with(Run { storage, options }: Run, tree: &Tree, boldest: Safety) -> (Tree, Mended) {
    let mended = fix::mend(Arc::new(storage), options, boldest, &Progress::default())
        .expect("there are sources to fix");
    let key = |path: &Path| crate::input::with_slashes(path);
    let mut fixed = tree.clone();
    for rewrite in &mended.repairs.changes.rewrites {
        fixed.add(&key(&rewrite.path), rewrite.new.as_slice());
    }
    for step in &mended.repairs.changes.moves {
        let bytes = fixed.files.remove(&key(&step.path)).expect("the file was there");
        assert!(fixed.files.insert(key(&step.new_path()), bytes).is_none(), "{step:?} overwrites");
    }
    (fixed, mended)
}

fn assert_same(fixed: &Tree, clean: &Tree) {
    assert_eq!(Vec::from_iter(fixed.files.keys()), Vec::from_iter(clean.files.keys()));
    for (path, bytes) in &clean.files {
        let text = |bytes: &[u8]| bytes.escape_ascii().to_string();
        let fixed = &fixed.files[path];
        assert!(fixed == bytes, "{path} is\n{}\nand not\n{}", text(fixed), text(bytes));
    }
}
