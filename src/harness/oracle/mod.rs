//! A fuzzer that knows the right answer.
//!
//! It generates a valid game, which must lint clean and decode to what was generated. Then it
//! plants faults, and the linter must report exactly those, at exactly those fields. The answer
//! comes from how the game was built: nothing here asks the linter to resolve a name.

mod damage;
mod faults;
mod world;

use std::collections::BTreeSet;
use std::path::Path;

use arbitrary::{Result, Unstructured};

use super::fixture::{Body, Edition, Mark, Record, Tree};
use super::invariants::assert_spans_inside;
use super::memory::{self, Linted, STANDALONE};
use crate::input::index::Index;
use crate::lint::builds::Scope;
use crate::rules::Severity;
use world::World;

/// The ways in which one game is written to files.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Encoding {
    Packed(Edition),
    Singles,
    Sources,
    Package,
}

const ENCODINGS: [Encoding; 5] = [
    Encoding::Packed(Edition::Windows),
    Encoding::Packed(Edition::Mac),
    Encoding::Singles,
    Encoding::Sources,
    Encoding::Package,
];

/// A rule, and the mark that it must point at.
type Planted = (&'static str, String);
type Located = (&'static str, Mark);

/// Panics if the linter is wrong. Returns the rules whose faults were planted and found.
pub fn check(data: &[u8]) -> BTreeSet<&'static str> {
    // `Unstructured` makes up zeros when the data runs out, so this fails only on a bug here.
    try_check(&mut Unstructured::new(data)).expect("a world can be made of any data")
}

fn try_check(u: &mut Unstructured<'_>) -> Result<BTreeSet<&'static str>> {
    let valid = World::generate(u)?;
    let linted = assert_findings(&valid.encode(*u.choose(&ENCODINGS)?), None, Vec::new());
    assert_decoded(&linted, &valid);

    let mut faulty = valid.clone();
    let planted = faults::plant(&mut faulty, u)?;
    let locate =
        |tree: &Tree| Vec::from_iter(planted.iter().map(|(rule, mark)| (*rule, tree.mark(mark))));
    let mut rules: BTreeSet<_> = planted.iter().map(|it| it.0).collect();
    for encoding in ENCODINGS {
        let mut tree = faulty.encode(encoding);
        let mut expected = locate(&tree);
        damage::inflict(&mut tree, &mut expected, &mut faulty.clone(), encoding, u)?;
        rules.extend(expected.iter().map(|it| it.0));
        assert_findings(&tree, None, expected);
    }

    // As a mod on the valid game, the changes alone bring the same faults.
    let changes =
        faulty.without(&valid).encode(*u.choose(&[Encoding::Singles, Encoding::Sources])?);
    if !changes.files.is_empty() {
        let base = memory::index_of(&valid.encode(*u.choose(&ENCODINGS[..2])?))
            .expect("a valid game is a base");
        for index in [&base, &memory::stored(&base)] {
            assert_findings(&changes, Some(index), locate(&changes));
        }
    }
    Ok(rules)
}

fn assert_findings(tree: &Tree, base: Option<&Index>, mut expected: Vec<Located>) -> Linted {
    let mut inventory = memory::load(tree).expect("there is something to lint");
    base.inspect(|index| {
        index.put_under(&mut inventory, Path::new("base")).expect("the index is whole")
    });
    let linted = Linted::with_default_rules(
        inventory,
        if base.is_some() { Scope::default() } else { STANDALONE },
    );
    assert_spans_inside(&linted);
    let found = linted.outcome.diagnostics.iter().map(|it| {
        assert_eq!(it.severity, Severity::Error, "only errors were planted: {it:#?}");
        let place = it.finding.place;
        let file = linted.inventory.files[place.file].shown_path();
        (
            it.rule.name,
            Mark { file, offset: place.span.start as usize, length: place.span.len as usize },
        )
    });
    let mut found: Vec<Located> = found.collect();
    found.sort();
    expected.sort();
    assert_eq!(found, expected, "found on the left, planted on the right");
    linted
}

fn assert_decoded(linted: &Linted, world: &World) {
    let units = &linted.inventory.units;
    for (level, resource) in &world.resources {
        let in_level = || units.iter().filter(|unit| unit.origin.level == *level);
        match &resource.body {
            Body::Osbd(record, _) => {
                let osbd = in_level()
                    .flat_map(|it| &it.osbds)
                    .find(|it| *it.name == *resource.name.as_bytes());
                assert_eq!(
                    osbd.and_then(|it| it.record.as_deref()).map(Record::of_parsed).as_ref(),
                    Some(record)
                );
            }
            Body::Sound(sound) => {
                let found = in_level()
                    .flat_map(|it| &it.sounds)
                    .find(|it| *it.name == *resource.name.as_bytes());
                let audio = found.and_then(|it| it.audio).map(|it| (it.channels, it.rate, it.size));
                assert_eq!(audio, Some((Some(sound.channels as u8), sound.rate, sound.size)));
            }
            Body::Referrer(_) | Body::Filler(_) => {}
        }
    }
}
