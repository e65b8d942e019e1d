//! Writes SARIF 2.1.0. Each result has the location, start line and fingerprint that code scanning
//! needs.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use foldhash::HashMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Report;
use super::locate::{Location, Locator, Workspace};
use crate::fix::{Change, Fix};
use crate::lint::{Finding, FindingKey};
use crate::rules::{self, Rule, Safety, Severity};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'a str,
    version: &'a str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
struct Run<'a> {
    #[serde(flatten)]
    description: Value,
    #[serde(serialize_with = "results")]
    results: &'a Report<'a>,
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let rules: Value = rules::all().map(descriptor).collect();
    let notification = |note: String| json!({"level": "note", "message": message(&note)});
    let notifications: Value = report.summary.all_notes().map(notification).collect();
    let description = json!({
        "tool": {"driver": {"name": "osbd-lint", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": notifications}],
    });
    let runs = [Run { description, results: report }];
    super::write_json(out, &Log { schema: SCHEMA, version: "2.1.0", runs })
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.name,
        "shortDescription": {"text": rule.what},
        "fullDescription": {"text": format!("{} {}", rule.what, rule.why)},
        "help": {"text": rule.help},
        "defaultConfiguration": {
            "enabled": rule.severity.is_some(),
            "level": rule.severity.unwrap_or(Severity::Warning),
        },
    })
}

/// Writes each result as it is made, so that they are never all in memory.
fn results<S: Serializer>(report: &Report<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut locator = Locator::new(report.files);
    let mut occurrences: HashMap<u64, u32> = HashMap::default();
    serializer.collect_seq(report.findings.iter().enumerate().map(|(position, finding)| {
        let hash = stable_hash(&finding.key);
        let occurrence = occurrences.entry(hash).and_modify(|count| *count += 1).or_insert(1);
        let mut result = result(finding, &mut locator, report);
        result["partialFingerprints"] =
            json!({"osbdLintFinding/v1": format!("{hash:016x}:{occurrence}")});
        let own = report.fixes.get(position);
        if let Some(fix) = own.and_then(|own| fix(own, &mut locator, report.workspace)) {
            result["fixes"] = json!([fix]);
        }
        result
    }))
}

/// Computes the 64-bit FNV-1a of a key. Rust's and foldhash's hashes may change with a release.
fn stable_hash(FindingKey { rule, subject, level, field, target }: &FindingKey) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    let target = target.as_ref().map(ToString::to_string).unwrap_or_default();
    let field = field.as_deref().unwrap_or("");
    let parts = [*rule, &subject.name().to_string(), &level.to_string(), field, &target];
    // No UTF-8 text holds the byte 0xFF, so it keeps the parts apart.
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0xFF]));
    bytes.fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

fn result(finding: &Finding, locator: &mut Locator<'_>, report: &Report<'_>) -> Value {
    let words = finding.words(report.files);
    let location = locator.locate(finding.place);
    let mut text = format!("{}. {}", words.headline, words.advice());
    if location.lines_in_workspace().is_none() {
        // Code scanning shows only line 1 of a zip or binary file, so the message gives the place.
        text = format!("{location}: {text}");
    }
    let related = words.related.iter().enumerate().map(|(id, related)| {
        let place = physical(&locator.locate(related.place), report.workspace);
        json!({"id": id, "message": message(&related.label), "physicalLocation": place})
    });
    json!({
        "ruleId": finding.rule.name,
        "ruleIndex": rules::all().position(|rule| rule.name == finding.rule.name),
        "level": finding.severity,
        "message": message(&text),
        "locations": [{"physicalLocation": physical(&location, report.workspace)}],
        "relatedLocations": Value::from_iter(related),
    })
}

/// Describes a fix, unless it is a rename, which SARIF cannot express.
fn fix(fix: &Fix, locator: &mut Locator<'_>, workspace: Workspace<'_>) -> Option<Value> {
    let Change::Splice(splice) = &fix.change else { return None };
    let place = physical(&locator.locate(splice.place), workspace);
    // A byte order mark is no part of the text.
    let replacement = if splice.place.span.len == 0 {
        json!({"deletedRegion": {"byteOffset": splice.range.start, "byteLength": splice.range.len()}})
    } else {
        json!({"deletedRegion": place["region"], "insertedContent": {"text": splice.text}})
    };
    let safe = fix.safety == Safety::Safe;
    Some(json!({
        "description": message(&format!("{}{}", if safe { "" } else { "A guess: " }, fix.title)),
        "artifactChanges": [{"artifactLocation": place["artifactLocation"], "replacements": [replacement]}],
        "properties": {"safe": safe},
    }))
}

/// Escapes square brackets, which would make a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace('[', "\\[").replace(']', "\\]")})
}

/// Describes a place. Code scanning needs a start line, even in a file that has no lines.
fn physical(location: &Location<'_>, workspace: Workspace<'_>) -> Value {
    // An offset in a zip's entry is no offset in the zip.
    let bytes = location.bytes().filter(|_| location.file.archive().is_none());
    let region = match (location.lines_in_workspace(), bytes) {
        (Some(Range { start, end }), _) => json!({
            "startLine": start.line, "startColumn": start.column,
            "endLine": end.line, "endColumn": end.column,
        }),
        (_, Some(span)) => {
            json!({"startLine": 1, "byteOffset": span.start, "byteLength": span.len})
        }
        (None, None) => json!({"startLine": 1}),
    };
    json!({"artifactLocation": {"uri": uri(&location.path_in(workspace))}, "region": region})
}

/// `path` has `/` between its folders.
fn uri(path: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let encode = |part| utf8_percent_encode(part, ESCAPED);
    if !Path::new(path).is_absolute() {
        return encode(path).to_string();
    }
    match path.split_once(":/") {
        Some((drive, rest)) if drive.len() == 1 => format!("file:///{drive}:/{}", encode(rest)),
        _ => format!("file://{}", encode(path)),
    }
}
