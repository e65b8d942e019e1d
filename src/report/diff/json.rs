//! Writes `diff --format json`. Keys may be added, and never renamed or removed.

use std::io::{self, Write};

use serde::Serialize;

use super::{in_backticks, notes};
use crate::changes::{self, Changes, FieldChange, Portion, Side, Uncertainty, Verb};
use crate::formats::Name;
use crate::game::Implicit;
use crate::input::Platform;
use crate::lint::Supplier;
use crate::report::{JSON_VERSION, write_json};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    changes: Vec<Change<'a>>,
    complete: bool,
    uncompared: Vec<Uncompared<'a>>,
    omitted: Vec<Omitted<'a>>,
    platforms: &'a [Platform],
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Change<'a> {
    resource: &'a Name,
    change: Verb,
    kind: &'static str,
    platform: Option<Platform>,
    only_in: Option<Portion>,
    levels: Vec<u8>,
    fields: &'a [FieldChange],
    heard_in: Vec<Hearers<'a>>,
    heard_in_more: bool,
    #[serde(flatten)]
    supplier: &'a Supplier,
}

#[derive(Serialize)]
struct Hearers<'a> {
    kind: &'static str,
    count: usize,
    names: &'a [Name],
    levels: Vec<u8>,
}

#[derive(Serialize)]
struct Uncompared<'a> {
    resource: &'a Name,
    reason: Uncertainty,
}

#[derive(Serialize)]
struct Omitted<'a> {
    file: &'a str,
    side: Side,
    message: &'static str,
}

impl<'a> From<&'a changes::Change> for Change<'a> {
    fn from(change: &'a changes::Change) -> Self {
        let audience = &change.audience;
        let named = audience.hearers.iter().map(|hearers| Hearers {
            kind: hearers.subject.noun(),
            count: hearers.count,
            names: &hearers.names,
            levels: hearers.levels.iter().collect(),
        });
        let implicit = audience.implicit.iter().map(|how| {
            let kind = match how {
                Implicit::Engine => "engine",
                Implicit::ScriptVariable => "script variable",
            };
            Hearers { kind, count: 1, names: &[], levels: Vec::new() }
        });
        Self {
            resource: &change.resource,
            change: change.verb,
            kind: change.subject.noun(),
            platform: change.platform,
            only_in: change.portion,
            supplier: &change.supplier,
            levels: change.levels.iter().collect(),
            fields: &change.fields,
            heard_in: named.chain(implicit).collect(),
            heard_in_more: audience.is_partial,
        }
    }
}

pub fn write(changes: &Changes, out: &mut dyn Write) -> io::Result<()> {
    let uncompared = changes
        .uncompared
        .iter()
        .map(|uncompared| Uncompared { resource: &uncompared.resource, reason: uncompared.doubt });
    let omitted = changes.omitted.iter().map(|omitted| Omitted {
        file: &omitted.file,
        side: omitted.side,
        message: notes::lead_of_omission(omitted.why),
    });
    let document = Document {
        version: JSON_VERSION,
        changes: changes.list.iter().map(Change::from).collect(),
        complete: changes.is_complete(),
        uncompared: uncompared.collect(),
        omitted: omitted.collect(),
        platforms: &changes.platforms,
        notes: notes::notes(changes, in_backticks),
    };
    write_json(out, &document)
}
