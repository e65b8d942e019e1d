//! Runs the linter on a case, and compares what it says with the answer.

use super::answer::{Case, Expected};
use super::world::{Stored, World};
use crate::harness::fixture::{Body, Mark, Record};
use crate::harness::invariants::assert_spans_inside;
use crate::harness::memory::{Base, Linted, Run, STANDALONE};

pub fn assert_findings(case: &Case, base: Option<Base<'_>>) -> Linted {
    let run = match base {
        Some(base) => Run::on_base(&case.tree, base),
        None => Run::new(&case.tree, STANDALONE),
    };
    let linted = run.lint().expect("there is something to lint");
    assert_spans_inside(&linted);

    let mut found = Vec::new();
    for reported in &linted.outcome.findings {
        let place = reported.place;
        let file = linted.session.inventory.files[place.file].shown_path();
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
