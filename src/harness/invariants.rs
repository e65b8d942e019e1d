//! What must hold of the linter's results, whatever the input.

use std::collections::BTreeMap;

use super::memory::{Linted, written};
use crate::input::{Layer, Place, SourceFile};
use crate::limits;
use crate::report::show::Shown;
use crate::report::{Format, dump};

/// Every place in the model and in the findings lies inside its file.
pub fn assert_spans_inside(linted: &Linted) {
    let mut places = Vec::new();
    for unit in linted.inventory.own_units() {
        for osbd in &unit.osbds {
            places.push(osbd.place);
            osbd.record
                .iter()
                .for_each(|it| it.for_each_entry(|entry| places.push(osbd.at(entry.span))));
        }
        places.extend(unit.sounds.iter().flat_map(|it| [it.place, it.header_place()]));
        for referrer in &unit.referrers {
            places.extend(
                referrer.content.plays.iter().map(|it| referrer.data_file.at(it.name.span)),
            );
        }
        places.extend(
            unit.script
                .iter()
                .flat_map(|it| &it.content.plays)
                .map(|it| unit.file.at(it.name.span)),
        );
    }
    for finding in linted.outcome.diagnostics.iter().map(|it| &it.finding) {
        places.extend(finding.related.iter().map(|it| it.place).chain([finding.place]));
    }

    let mut contents = BTreeMap::new();
    for Place { file, span } in places {
        let source = &linted.inventory.files[file];
        assert_ne!(source.layer, Layer::Base, "a finding points into the base");
        if span.len > 0 {
            let is_inside = match contents.entry(file).or_insert_with(|| content(source)) {
                Ok(text) => text.get(span.range()).is_some(),
                Err(len) => span.fits(*len),
            };
            assert!(is_inside, "{span:?} is outside {:?}, or splits a character", source.path);
        }
    }
}

/// A text file's text, or else a binary file's length.
fn content(file: &SourceFile) -> Result<String, u32> {
    let bytes =
        file.read_up_to(limits::ZIP_ENTRY_BYTES, 0).expect("a file with a span can be read").bytes;
    match file.is_text() {
        true => Ok(encoding_rs::UTF_8.decode(&bytes).0.into()),
        false => Err(bytes.len() as u32),
    }
}

/// Text from a file stays text: it steers no terminal, and starts no workflow command.
fn assert_harmless(styled: &str, commands: usize) {
    let mut plain = String::new();
    for (index, piece) in styled.split('\x1b').enumerate() {
        let after_style = piece
            .strip_prefix('[')
            .map(|it| it.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
        plain += if index == 0 {
            piece
        } else {
            after_style.and_then(|it| it.strip_prefix('m')).expect("an escape is a style")
        };
    }
    assert!(
        !plain.contains(|c: char| c.is_control() && c != '\n'),
        "a control character got through"
    );
    assert!(!plain.contains("##["), "an old-style workflow command got through");
    assert_eq!(plain.lines().filter(|line| line.trim_start().starts_with("::")).count(), commands);
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).expect("the output is JSON")
}

/// Each format holds every finding, and is valid of its kind.
pub fn assert_reports_valid(linted: &Linted) {
    let count = linted.outcome.diagnostics.len();
    let items = |list: &serde_json::Value| list.as_array().map(Vec::len);

    let pretty = linted.render(Format::Pretty, None);
    assert_harmless(&pretty, 0);
    assert!(
        !pretty.contains("[Failed to read contents for label"),
        "a label lies outside its excerpt"
    );
    assert_harmless(&linted.render(Format::Pretty, Some(40)), 0);
    let concise = linted.render(Format::Concise, None);
    assert_harmless(&concise, 0);
    assert_eq!(concise.lines().filter(|line| line.contains("]\x1b[0m: ")).count(), count);
    assert_harmless(&linted.render(Format::Github, None), count);
    assert_eq!(items(&json(&linted.render(Format::Json, None))["findings"]), Some(count));
    assert_eq!(
        items(&json(&linted.render(Format::Sarif, None))["runs"][0]["results"]),
        Some(count)
    );
    let junit = linted.render(Format::Junit, None);
    let junit = roxmltree::Document::parse(&junit).expect("the output is XML");
    // After the first 10,000, findings share a case, 1,000 at a time.
    let cases = count.clamp(1, 10_000) + count.saturating_sub(10_000).div_ceil(1_000);
    assert_eq!(junit.descendants().filter(|node| node.has_tag_name("testcase")).count(), cases);
}

pub fn assert_dump_and_show_valid(linted: &Linted) {
    let inventory = &linted.inventory;
    assert_harmless(&written(|out| dump::write_text(inventory, out)), 0);
    json(&written(|out| dump::write_json(inventory, out)));

    let osbds = inventory.units.iter().flat_map(|it| &it.osbds).map(|it| &it.name).take(2);
    let sounds = inventory.units.iter().flat_map(|it| &it.sounds).map(|it| &it.name).take(1);
    for name in osbds.chain(sounds) {
        if let Ok(shown) = Shown::new(&name.to_string(), inventory, linted.scope, &linted.policy) {
            assert_harmless(&written(|out| shown.write(Format::Pretty, None, out)), 0);
            json(&written(|out| shown.write(Format::Json, None, out)));
            let dot = written(|out| shown.write(Format::Dot, None, out));
            assert_harmless(&dot, 0);
            let quotes =
                |line: &str| line.replace("\\\\", "").replace("\\\"", "").matches('"').count();
            assert!(dot.lines().all(|line| quotes(line) % 2 == 0), "a name ends its DOT string");
        }
    }
}
