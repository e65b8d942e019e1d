//! Asserts what must hold of the linter's results, whatever the input.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use clap::ValueEnum;

use super::fixture::Tree;
use super::memory::written;
use crate::changes::{Changes, Input, Verb};
use crate::formats::Name;
use crate::formats::sndd::GAME_RATE;
use crate::game::Game;
use crate::input::storage::Memory;
use crate::input::{Layer, Place, Progress, SourceFile};
use crate::limits;
use crate::outcome::Outcome;
use crate::render::{Rendering, Request};
use crate::report::list::{Filter, Kind, Listing};
use crate::report::render::Account;
use crate::report::show::Shown;
use crate::report::{Format, diff, dump, textconv};
use crate::rules::Severity;

/// Asserts that every place in the model and in the findings lies inside its file.
pub fn assert_spans_inside(linted: &Outcome) {
    let inventory = &linted.session.inventory;
    let files = &inventory.files;
    let mut places: Vec<Place> = inventory.own_layers().flat_map(places_in).collect();
    for finding in &linted.verdict.findings {
        places.push(finding.place);
        places.extend(finding.words(files).related.iter().map(|related| related.place));
    }

    let mut contents = BTreeMap::new();
    for place in places {
        assert!(!files.is_in_base(place), "a finding points into the base");
        let Place { file, span } = place;
        if span.len > 0 {
            let is_inside = match contents.entry(file).or_insert_with(|| Content::of(&files[file]))
            {
                Content::Text(text) => text.get(span.range()).is_some(),
                Content::Binary { len } => span.fits(*len),
            };
            assert!(is_inside, "{span:?} is outside {:?}, or splits a character", files[file].path);
        }
    }
}

fn places_in(layer: &Layer) -> Vec<Place> {
    let mut places = Vec::new();
    for osbd in &layer.osbds {
        places.push(osbd.place);
        if let Some(record) = &osbd.record {
            record.for_each_entry(|entry| places.push(osbd.at(entry.span)));
        }
    }
    for sound in &layer.sounds {
        places.extend([sound.place, sound.header_place()]);
        places.extend(sound.samples.map(|samples| samples.place));
    }
    for referrer in &layer.referrers {
        let plays = referrer.content.plays.iter();
        places.extend(plays.map(|play| referrer.at(play.name.span)));
    }
    for script in &layer.scripts {
        places.extend(script.content.plays.iter().map(|play| script.at(play.name.span)));
    }
    places
}

enum Content {
    Text(String),
    Binary { len: u32 },
}

impl Content {
    fn of(file: &SourceFile) -> Self {
        let bytes =
            file.read_whole(limits::ZIP_ENTRY_BYTES).expect("a file with a span can be read");
        if file.is_text() {
            Self::Text(encoding_rs::UTF_8.decode(&bytes).0.into())
        } else {
            Self::Binary { len: bytes.len() as u32 }
        }
    }
}

/// Asserts that text from a file stays text: it steers no terminal, and starts no workflow command.
fn assert_harmless(styled: &str, commands: usize) {
    let mut plain = String::new();
    for (index, piece) in styled.split('\x1b').enumerate() {
        let after_style = piece.strip_prefix('[').map(|codes| {
            codes.trim_start_matches(|code: char| code.is_ascii_digit() || code == ';')
        });
        plain += if index == 0 {
            piece
        } else {
            after_style.and_then(|rest| rest.strip_prefix('m')).expect("an escape is a style")
        };
    }
    assert!(
        !plain.contains(|character: char| character.is_control() && character != '\n'),
        "a control character got through"
    );
    assert!(!plain.contains("##["), "an old-style workflow command got through");
    assert_eq!(plain.lines().filter(|line| line.trim_start().starts_with("::")).count(), commands);
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).expect("the output is JSON")
}

/// Asserts that each format holds every finding, and is valid of its kind.
pub fn assert_reports_valid(linted: &Outcome) {
    let count = linted.verdict.findings.len();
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
    let elements = |name: &str| junit.descendants().filter(|node| node.has_tag_name(name)).count();
    let verdict = &linted.verdict;
    let is_failed_by_findings = verdict.deny_warnings || verdict.count(Severity::Error) > 0;
    let has_verdict_case = count == 0 || !verdict.passed() && !is_failed_by_findings;
    // After the first 10,000, findings share a case, 1,000 at a time.
    let cases = count.min(10_000) + count.saturating_sub(10_000).div_ceil(1_000);
    assert_eq!(elements("testcase"), cases + usize::from(has_verdict_case));
    assert_eq!(elements("failure") == 0, verdict.passed());

    assert_page_valid(&linted.render(Format::Html, None), count);
}

/// Asserts that the page has each finding that it has room for, and each of its links leads
/// somewhere.
fn assert_page_valid(page: &str, findings: usize) {
    assert_harmless(page, 0);
    let values = |attribute: &'static str| {
        page.split(attribute).skip(1).filter_map(|rest| rest.split('"').next())
    };
    let ids: BTreeSet<&str> = values(" id=\"").collect();
    let shown = ids.iter().filter(|id| id.starts_with("finding-")).count();
    assert!((findings.min(limits::PAGE_FINDINGS)..=findings).contains(&shown));
    for target in values(" href=\"#").chain(values(" data-samples=\"")) {
        assert!(ids.contains(target), "nothing in the page is called `{target}`");
    }
}

pub fn assert_dump_and_show_valid(linted: &Outcome) {
    let session = &linted.session;
    let inventory = &session.inventory;
    assert_harmless(&written(|out| dump::write_text(session, out)), 0);
    json(&written(|out| dump::write_json(session, out)));

    let osbds =
        inventory.own_layers().flat_map(|layer| &layer.osbds).map(|osbd| &osbd.name).take(2);
    let sounds =
        inventory.own_layers().flat_map(|layer| &layer.sounds).map(|sound| &sound.name).take(1);
    let builds: Vec<_> = session.games().map(|game| session.judge(game)).collect();
    let players = builds.iter().flat_map(|build| &build.game.plays).map(|playing| playing.player);
    let level = Name::from("level0");
    for name in osbds.chain(sounds).chain(players.take(1)).chain([&level]) {
        if let Ok(shown) = Shown::new(&name.to_string(), &builds, None) {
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

/// Asserts that an input differs in nothing from itself, and each format of a real comparison is
/// valid.
pub fn assert_diff_valid(linted: &Outcome) {
    let session = &linted.session;
    let unchanged = Changes::between(session, session, None);
    assert!(unchanged.list.is_empty(), "an input differs from itself: {:?}", unchanged.list);

    let nothing = Input { paths: Vec::new(), bases: &[], build: None }
        .open(Arc::new(Memory::of(Tree::default().files)), &Progress::default())
        .expect("there is nothing that could fail to be read");
    let added = Changes::between(&nothing, session, None);
    let removed = Changes::between(session, &nothing, None);
    assert_eq!(added.count(Verb::Added), added.list.len());
    assert_eq!(removed.count(Verb::Removed), removed.list.len());
    for changes in [unchanged, added, removed] {
        let render = |format, width| written(|out| diff::write(&changes, format, width, out));
        assert_harmless(&render(Format::Pretty, None), 0);
        assert_harmless(&render(Format::Pretty, Some(40)), 0);
        let listed = json(&render(Format::Json, None))["changes"].as_array().map(Vec::len);
        assert_eq!(listed, Some(changes.list.len()));
        let markdown = render(Format::Markdown, None);
        assert_harmless(&markdown, 0);
        markdown.lines().for_each(assert_no_markup_from_files);
    }
    assert_harmless(&written(|out| textconv::write_all(session, out)), 0);
}

/// Outside its code spans, a line of Markdown holds no link, mention, HTML or escape.
fn assert_no_markup_from_files(line: &str) {
    let mut open_fence = None;
    for run in line.as_bytes().chunk_by(|byte, next| (*byte == b'`') == (*next == b'`')) {
        match (run[0], open_fence) {
            (b'`', None) => open_fence = Some(run.len()),
            (b'`', Some(fence)) if fence == run.len() => open_fence = None,
            (_, None) => assert!(!run.iter().any(|byte| b"<[@&\\/!".contains(byte)), "{line}"),
            _ => {}
        }
    }
    assert_eq!(open_fence, None, "a code span is not closed: {line}");
}

/// Asserts that each name that `list` gives is found by a search for it. The first few render,
/// twice alike, and within the limit.
pub fn assert_list_and_render_valid(linted: &Outcome) {
    let session = &linted.session;
    let list = |name| {
        let kinds = Kind::value_variants().into();
        let listing = Listing::new(session.games(), &Filter { name, kinds, level: None });
        for width in [None, Some(40)] {
            assert_harmless(&written(|out| listing.write(Format::Pretty, width, out)), 0);
        }
        let document = json(&written(|out| listing.write(Format::Json, None, out)));
        let rows = document["resources"].as_array().into_iter().flatten();
        rows.filter_map(|row| row["name"].as_str().map(String::from)).collect::<Vec<_>>()
    };
    let names = list(None);
    for name in names.iter().take(2).chain(names.last()) {
        let exact = glob::Pattern::new(&glob::Pattern::escape(name)).expect("it is escaped");
        assert!(list(Some(exact)).contains(name), "`list --name` does not find {name:?}");
        for game in session.games() {
            assert_renders(&game, name);
        }
    }
}

fn assert_renders(game: &Game<'_>, name: &str) {
    let request = Request { seed: name.len() as u64, stop_seconds: 0.2, most_seconds: 1 };
    let render = || Rendering::new(game, name, request).expect("the audio is within the limit");
    let Some((rendering, again)) = render().zip(render()) else { return };
    let clip = &rendering.mix.clip;
    assert!(clip.samples == again.mix.clip.samples, "one seed gave two mixes");
    let is_sound_alone = rendering.tracks.is_empty();
    assert!(is_sound_alone || clip.frame_count() <= GAME_RATE as usize, "a mix passes its limit");

    let account = Account::new(&rendering, "out.wav".into());
    for width in [None, Some(40)] {
        assert_harmless(&written(|out| account.write(Format::Pretty, width, out)), 0);
    }
    json(&written(|out| account.write(Format::Json, None, out)));
}
