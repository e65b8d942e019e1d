//! SARIF 2.1.0. Each result has the location, start line and fingerprint that code scanning needs.

mod schema;

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};

use super::Report;
use super::fingerprint::Fingerprints;
use super::locate::{Location, Locator, Workspace};
use crate::fix::{Change, Fix};
use crate::lint::Finding;
use crate::rules::{self, Rule, Safety, Severity};
use schema::{
    ArtifactLocation, Invocation, Log, Message, Notification, PartialFingerprints,
    PhysicalLocation, Region, ReportingConfiguration, ReportingDescriptor, Run, SarifResult, Tool,
    ToolComponent,
};

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let driver = ToolComponent {
        name: "osbd-lint",
        version: env!("CARGO_PKG_VERSION"),
        rules: rules::all().map(descriptor).collect(),
    };
    let notification = |note: String| Notification { level: "note", message: message(&note) };
    let invocation = Invocation {
        execution_successful: true,
        tool_execution_notifications: report.summary.all_notes().map(notification).collect(),
    };
    let run = Run {
        tool: Tool { driver },
        column_kind: "unicodeCodePoints",
        invocations: [invocation],
        results: Results { report },
    };
    super::write_json(out, &Log { schema: schema::URI, version: schema::VERSION, runs: [run] })
}

fn descriptor(rule: &Rule) -> ReportingDescriptor {
    ReportingDescriptor {
        id: rule.name,
        short_description: Message { text: rule.what.into() },
        full_description: Message { text: format!("{} {}", rule.what, rule.why) },
        help: Message { text: rule.help.into() },
        default_configuration: ReportingConfiguration {
            enabled: rule.severity.is_some(),
            level: rule.severity.unwrap_or(Severity::Warning),
        },
    }
}

/// Writes each result as it is made, so that they are never all in memory.
struct Results<'a> {
    report: &'a Report<'a>,
}

impl Serialize for Results<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Report { findings, fixes, files, workspace, .. } = *self.report;
        let mut locator = Locator::new(files);
        let mut fingerprints = Fingerprints::default();
        serializer.collect_seq(findings.iter().enumerate().map(|(position, finding)| {
            let fix = fixes.get(position).and_then(|own| fix(own, &mut locator, workspace));
            let result = result(finding, fingerprints.next(finding), &mut locator, self.report);
            SarifResult { fixes: Vec::from_iter(fix), ..result }
        }))
    }
}

fn result(
    finding: &Finding,
    fingerprint: String,
    locator: &mut Locator<'_>,
    report: &Report<'_>,
) -> SarifResult {
    let workspace = report.workspace;
    let words = finding.words(report.files);
    let location = locator.locate(finding.place);
    let mut text = format!("{}. {}", words.headline, words.advice());
    if location.lines_in_workspace().is_none() {
        // Code scanning shows only line 1 of a zip or binary file, so the message gives the place.
        text = format!("{location}: {text}");
    }
    let related = words.related.iter().enumerate().map(|(id, related)| schema::Location {
        id: Some(id),
        message: Some(message(&related.label)),
        physical_location: physical(&locator.locate(related.place), workspace),
    });
    let physical_location = physical(&location, workspace);
    SarifResult {
        rule_id: finding.rule.name,
        rule_index: rules::all().position(|rule| rule.name == finding.rule.name),
        level: finding.severity,
        message: message(&text),
        locations: [schema::Location { id: None, message: None, physical_location }],
        related_locations: related.collect(),
        partial_fingerprints: PartialFingerprints { primary_location_line_hash: fingerprint },
        fixes: Vec::new(),
    }
}

/// `None` for a rename, which SARIF cannot express.
fn fix(fix: &Fix, locator: &mut Locator<'_>, workspace: Workspace<'_>) -> Option<schema::Fix> {
    let Change::Splice(splice) = &fix.change else { return None };
    let PhysicalLocation { artifact_location, region } =
        physical(&locator.locate(splice.place), workspace);
    let replacement = if splice.place.span.len == 0 {
        let deleted_region =
            Region::Mark { byte_offset: splice.range.start, byte_length: splice.range.len() };
        schema::Replacement { deleted_region, inserted_content: None }
    } else {
        let inserted_content = Some(schema::ArtifactContent { text: splice.text.clone() });
        schema::Replacement { deleted_region: region, inserted_content }
    };
    let safe = fix.safety == Safety::Safe;
    Some(schema::Fix {
        description: message(&format!("{}{}", if safe { "" } else { "A guess: " }, fix.title)),
        artifact_changes: [schema::ArtifactChange {
            artifact_location,
            replacements: [replacement],
        }],
        properties: schema::FixProperties { safe },
    })
}

/// Escapes square brackets, which would make a link.
fn message(text: &str) -> Message {
    Message { text: text.replace('[', "\\[").replace(']', "\\]") }
}

fn physical(location: &Location<'_>, workspace: Workspace<'_>) -> PhysicalLocation {
    let artifact_location = ArtifactLocation { uri: uri(&location.path_in(workspace)) };
    PhysicalLocation { artifact_location, region: region(location) }
}

fn region(location: &Location<'_>) -> Region {
    if let Some(Range { start, end }) = location.lines_in_workspace() {
        return Region::Text {
            start_line: start.line,
            start_column: start.column,
            end_line: end.line,
            end_column: end.column,
        };
    }
    // An offset in a zip's entry is no offset in the zip.
    match location.bytes().filter(|_| location.file.archive().is_none()) {
        Some(span) => {
            Region::Bytes { start_line: 1, byte_offset: span.start, byte_length: span.len }
        }
        None => Region::WholeFile { start_line: 1 },
    }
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
