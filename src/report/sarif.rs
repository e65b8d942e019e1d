//! SARIF 2.1.0. Every result has a location, without which GitHub rejects the file.

use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Report;
use super::locate::{Extent, Location, Locator};
use crate::lint::Diagnostic;
use crate::rules::{self, Rule};

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut locator = Locator::new(report.files);
    let notes =
        report.summary.all_notes().map(|note| json!({"level": "note", "message": {"text": note}}));
    let run = json!({
        "tool": {"driver": {
            "name": "osbd-lint",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": rules::all().map(rule).collect::<Value>(),
        }},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": notes.collect::<Value>()}],
    });
    let results = report.diagnostics.iter().map(|it| result(it, &mut locator, report.workspace));
    let runs = [Run { head: run, results: Streamed(results.into()) }];
    super::write_json(out, &Log { schema: SCHEMA, version: "2.1.0", runs })
}

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

#[derive(serde::Serialize)]
struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [R; 1],
}

#[derive(serde::Serialize)]
struct Run<R> {
    #[serde(flatten)]
    head: Value,
    results: R,
}

/// Serialises items as they are made: tens of thousands of them would take much memory at once.
struct Streamed<I>(std::cell::RefCell<I>);

impl<I: Iterator<Item = Value>> serde::Serialize for Streamed<I> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

fn rule(rule: &Rule) -> Value {
    json!({
        "id": rule.name,
        "shortDescription": {"text": rule.what},
        "fullDescription": {"text": format!("{} {}", rule.what, rule.why)},
        "help": {"text": rule.fix},
        "defaultConfiguration": {
            "enabled": rule.level.is_some(),
            "level": rule.level.map_or("warning", |level| level.word()),
        },
    })
}

fn result(diagnostic: &Diagnostic, locator: &mut Locator<'_>, workspace: &Path) -> Value {
    let finding = &diagnostic.finding;
    let location = locator.locate(finding.place);
    let within_zip = location.file.archive().map_or_else(String::new, |_| format!("{location}: "));
    let related = finding.related.iter().enumerate().map(|(id, related)| {
        let physical = physical(&locator.locate(related.place), workspace);
        json!({"id": id, "message": {"text": plain(&related.label)}, "physicalLocation": physical})
    });
    json!({
        "ruleId": diagnostic.rule.name,
        "ruleIndex": rules::all().position(|rule| rule.name == diagnostic.rule.name),
        "level": diagnostic.severity.word(),
        "message": {"text": plain(&format!("{within_zip}{}. {}", diagnostic.headline(), diagnostic.advice()))},
        "locations": [{"physicalLocation": physical(&location, workspace)}],
        "relatedLocations": related.collect::<Value>(),
    })
}

/// In a message, square brackets would make a link.
fn plain(text: &str) -> String {
    text.replace('[', "\\[").replace(']', "\\]")
}

fn physical(location: &Location<'_>, workspace: &Path) -> Value {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let path = location.path_in(workspace);
    let encode = |path| utf8_percent_encode(path, ESCAPED);
    let uri = match (Path::new(&path).is_absolute(), path.split_once(":/")) {
        (false, _) => encode(&path).to_string(),
        (true, Some((drive, rest))) if drive.len() == 1 => {
            format!("file:///{drive}:/{}", encode(rest))
        }
        (true, _) => format!("file://{}", encode(&path)),
    };
    let mut physical = json!({"artifactLocation": {"uri": uri}});
    match location.extent {
        _ if location.file.archive().is_some() => {}
        Extent::WholeFile => {}
        Extent::Bytes(span) => {
            physical["region"] = json!({"byteOffset": span.start, "byteLength": span.len})
        }
        Extent::Text { start, end } => {
            physical["region"] = json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column});
        }
    }
    physical
}
