//! Writes the decoded records for `dump`, whether or not the game would use them.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::locate::{Extent, Locator};
use super::text::{BAD, BOLD, DIM, printable};
use super::{JSON_VERSION, json};
use crate::formats::Name;
use crate::formats::osbd::{Ambient, Entry, Kind, PRIORITIES, Record, Value};
use crate::formats::sndd::Audio;
use crate::input::{Osbd, Place, Sound};
use crate::install::Patched;
use crate::lint::Session;

pub(super) const UNDECODED: &str = "not decoded; linting says why";

enum Item<'a> {
    Osbd(&'a Osbd),
    Sound(&'a Sound),
}

/// Returns the OSBDs and SNDDs of the paths that were given, file by file, and then what their
/// patches make.
fn items(session: &Session) -> Vec<Item<'_>> {
    let inventory = &session.inventory;
    let mut items = Vec::new();
    for layer in inventory.own_layers() {
        let mut of_layer: Vec<_> = layer.osbds.iter().map(Item::Osbd).collect();
        of_layer.extend(layer.sounds.iter().map(Item::Sound));
        let named = |item: &Item<'_>| match item {
            Item::Osbd(osbd) => (osbd.origin.level, osbd.id.file),
            Item::Sound(sound) => (sound.origin.level, sound.id.file),
        };
        of_layer.sort_by_key(named);
        items.extend(of_layer.into_iter().filter(|item| {
            let (_, file) = named(item);
            inventory.files.is_linted(file.whole())
        }));
    }
    items.extend(patched_osbds(session).into_iter().map(Item::Osbd));
    items
}

/// Returns what patches make of the given files, or the given patches of any. One whose original
/// was not given comes after that original.
pub(super) fn patched_osbds(session: &Session) -> Vec<&Osbd> {
    let is_linted = |osbd: &Osbd| session.inventory.files.is_linted(osbd.id.file.whole());
    let mut osbds = Vec::new();
    let mut originals = BTreeSet::new();
    for Patched { original, osbd } in session.patched() {
        if is_linted(osbd) && !is_linted(original) && originals.insert(original.id) {
            osbds.push(original);
        }
        if is_linted(osbd) || is_linted(original) {
            osbds.push(osbd);
        }
    }
    osbds
}

pub fn write_text(session: &Session, out: &mut dyn Write) -> io::Result<()> {
    let mut locator = Locator::new(&session.inventory.files);
    for item in items(session) {
        match item {
            Item::Osbd(osbd) => write_osbd(osbd, &mut locator, out)?,
            Item::Sound(sound) => write_sound(sound, &mut locator, out)?,
        }
    }
    Ok(())
}

fn write_sound(sound: &Sound, locator: &mut Locator<'_>, out: &mut dyn Write) -> io::Result<()> {
    let name = printable(&sound.name.to_string());
    let location = locator.locate(sound.header_place());
    writeln!(out, "{BOLD}{name}{BOLD:#}: sound, level {}, {location}", sound.origin.level)?;
    writeln!(out, "  {}\n", sound.audio.map_or("not decoded".into(), |audio| audio.to_string()))
}

fn start_of(osbd: &Osbd) -> Place {
    osbd.stated_kind.map_or(osbd.place, |kind| osbd.at(kind.span))
}

fn write_osbd(osbd: &Osbd, locator: &mut Locator<'_>, out: &mut dyn Write) -> io::Result<()> {
    let name = printable(&osbd.name.to_string());
    let kind = osbd.kind().map_or("OSBD", Kind::noun);
    let version = osbd.version.map_or_else(String::new, |version| format!(", version {version}"));
    writeln!(
        out,
        "{BOLD}{name}{BOLD:#}: {kind}{version}, level {}, {}",
        osbd.origin.level,
        locator.locate(start_of(osbd))
    )?;
    let Some(record) = &osbd.record else {
        return writeln!(out, "  {BAD}{UNDECODED}{BAD:#}\n");
    };
    for entry in record.entries() {
        let position = match locator.locate(osbd.at(entry.span)).extent {
            Extent::WholeFile => "(default)".into(),
            Extent::Bytes(span) => format!("{:#010x}", span.start),
            Extent::Text { start, .. } => format!("{}:{}", start.line, start.column),
        };
        writeln!(out, "  {DIM}{position:10}{DIM:#}  {:22}  {}", entry.title(), value_of(&entry))?;
    }
    writeln!(out)
}

fn value_of(entry: &Entry<'_>) -> String {
    match (entry.value, entry.key) {
        (Value::Integer(value @ 0..4, _), "priority") => {
            format!("{value} ({})", PRIORITIES[value as usize])
        }
        (Value::Integer(value @ 1..8, _), "flags") => {
            let names = Ambient::flag_names(value);
            format!("{value} ({})", names.join(" "))
        }
        (Value::Integer(value, _), "prevent_repeats") => (value != 0).to_string(),
        (value, _) => printable(&value.to_string()),
    }
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    #[serde(serialize_with = "resources")]
    resources: &'a Session,
}

#[derive(Serialize)]
struct Resource<'a> {
    name: &'a Name,
    kind: Option<&'static str>,
    version: Option<u32>,
    level: u8,
    #[serde(flatten)]
    place: json::Place,
    fields: Option<Fields<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Fields<'a> {
    Osbd(&'a Record),
    Sound(Audio),
}

impl<'a> Resource<'a> {
    fn of_osbd(osbd: &'a Osbd, locator: &mut Locator<'_>) -> Self {
        Self {
            name: &osbd.name,
            kind: osbd.kind().map(Kind::noun),
            version: osbd.version,
            level: osbd.origin.level,
            place: locator.locate(start_of(osbd)).into(),
            fields: osbd.record.as_deref().map(Fields::Osbd),
        }
    }

    fn of_sound(sound: &'a Sound, locator: &mut Locator<'_>) -> Self {
        Self {
            name: &sound.name,
            kind: Some("sound"),
            version: None,
            level: sound.origin.level,
            place: locator.locate(sound.header_place()).into(),
            fields: sound.audio.map(Fields::Sound),
        }
    }
}

fn resources<S: Serializer>(session: &Session, serializer: S) -> Result<S::Ok, S::Error> {
    let mut locator = Locator::new(&session.inventory.files);
    serializer.collect_seq(items(session).into_iter().map(|item| match item {
        Item::Osbd(osbd) => Resource::of_osbd(osbd, &mut locator),
        Item::Sound(sound) => Resource::of_sound(sound, &mut locator),
    }))
}

pub fn write_json(session: &Session, out: &mut dyn Write) -> io::Result<()> {
    super::write_json(out, &Document { version: JSON_VERSION, resources: session })
}
