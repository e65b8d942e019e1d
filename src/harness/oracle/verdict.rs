//! Runs the linter on a case, and compares what it says with the answer.

use std::path::Path;

use super::answer::{Case, Expected};
use super::world::{Stored, World};
use crate::harness::fixture::{Body, Mark, Record};
use crate::harness::invariants::assert_spans_inside;
use crate::harness::memory::{self, Linted, STANDALONE};
use crate::input::index::Index;
use crate::lint::builds::Scope;

pub fn assert_findings(case: &Case, base: Option<&Index>) -> Linted {
    let mut inventory = memory::load(&case.tree).expect("there is something to lint");
    let mut scope = STANDALONE;
    if let Some(index) = base {
        index.put_under(&mut inventory, Path::new("base")).expect("the index is whole");
        scope = Scope::default();
    }
    let linted = Linted::with_default_rules(inventory, scope);
    assert_spans_inside(&linted);

    let mut found = Vec::new();
    for reported in &linted.outcome.diagnostics {
        let place = reported.finding.place;
        let file = linted.inventory.files[place.file].shown_path();
        let mark =
            Mark { file, offset: place.span.start as usize, length: place.span.len as usize };
        found.push(Expected { rule: reported.rule.name, severity: reported.severity, mark });
    }
    let mut expected = case.expected.clone();
    found.sort();
    expected.sort();
    assert_eq!(found, expected, "found on the left, planted on the right");
    linted
}

pub fn assert_decoded(linted: &Linted, world: &World) {
    for Stored { level, resource } in &world.resources {
        let name = resource.name.as_bytes();
        let units = linted.inventory.units.iter().filter(|unit| unit.origin.level == *level);
        match &resource.body {
            Body::Osbd(record, _) => {
                let osbd = units.flat_map(|unit| &unit.osbds).find(|osbd| *osbd.name == *name);
                let decoded = osbd.and_then(|osbd| osbd.record.as_deref()).map(Record::of_parsed);
                assert_eq!(decoded.as_ref(), Some(record));
            }
            Body::Sound(sound) => {
                let found = units.flat_map(|unit| &unit.sounds).find(|found| *found.name == *name);
                let audio = found.and_then(|found| found.audio).expect("the SNDD is decoded");
                assert_eq!(audio.channels.map(u16::from), Some(sound.channels));
                assert_eq!((audio.rate, audio.size), (sound.rate, sound.size));
            }
            Body::Referrer(_) | Body::Filler(_) => {}
        }
    }
}
