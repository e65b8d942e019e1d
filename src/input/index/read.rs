//! An index to the base layer of an inventory.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::{
    AudioRow, FORMAT, FaultRow, Fields, Index, OsbdRow, PlayRow, ReferrerRow, ScriptRow, SoundRow,
    Text, cells, flag,
};
use crate::failure::Failure;
use crate::formats::osbd::{Kind, Record};
use crate::formats::play::{Matching, Play};
use crate::formats::script::BareWord;
use crate::formats::sndd::Audio;
use crate::formats::{Fault, Field, Name, Span, referrers, script};
use crate::input::source::{FileId, SourceFile, Storage};
use crate::input::{Inventory, Layer, Origin, Referrer, Script, Unit};

impl Index {
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Failure> {
        FORMAT.parse(bytes, path)
    }

    /// Puts the game under what `inventory` holds. `path` is where the index came from.
    pub fn put_under(&self, inventory: &mut Inventory, path: &Path) -> Result<(), Failure> {
        // No finding points into the base, so it needs no bytes.
        let file = SourceFile::new(path.into(), Storage::Memory(Arc::default()));
        let file = inventory.files.add(SourceFile { layer: Layer::Base, ..file });
        let units = self.units(file).ok_or_else(|| {
            Failure::cannot("use", path, "one of its rows is damaged")
                .help(format!("Write it again with `{}`.", FORMAT.made_by))
        })?;
        inventory.units.splice(..0, units);
        Ok(())
    }

    fn units(&self, file: FileId) -> Option<Vec<Unit>> {
        let mut levels = Levels { file, units: BTreeMap::new() };
        levels.unit(0)?.has_unread_plays = self.has_unread_plays;

        let mut records: Vec<Option<(Kind, Arc<Record>)>> = Vec::new();
        for OsbdRow(name, level, kind, fields) in &self.osbds {
            let record = match fields {
                None => None,
                Some(Fields::Own(cells)) => {
                    Some(((*kind)?, cells::to_record(cells, (*kind)?)?.into()))
                }
                Some(Fields::SameAs(row)) => {
                    Some(records.get(*row)?.clone().filter(|it| Some(it.0) == *kind)?)
                }
            };
            let osbd = levels.unit(*level)?.add_osbd(name.into(), Span::NONE);
            osbd.stated_kind = kind.map(Field::implied);
            osbd.record = record.clone().map(|it| it.1);
            records.push(record);
        }
        for SoundRow(name, in_levels, audio) in &self.sounds {
            let audio = audio.map(|AudioRow(codec, channels, rate, duration, size)| Audio {
                codec,
                channels,
                rate,
                duration,
                size,
            });
            for &level in ascending(in_levels)? {
                levels.unit(level)?.add_sound(name.into(), Span::NONE).audio = audio;
            }
        }
        for ReferrerRow(name, in_levels, rows, folder) in &self.referrers {
            for &level in ascending(in_levels)? {
                let content = referrers::Referrer {
                    plays: plays(rows),
                    script_folder: folder.as_ref().map(Name::from),
                };
                levels.unit(level)?.referrers.push(Referrer {
                    name: name.into(),
                    data_file: file,
                    content,
                });
            }
        }
        let scripts = self.scripts.iter().map(|row| Unit {
            script: Some(script(row)),
            ..Unit::new(file, Origin::new(Layer::Base))
        });
        Some(levels.units.into_values().chain(scripts).collect())
    }
}

struct Levels {
    file: FileId,
    units: BTreeMap<u8, Unit>,
}

impl Levels {
    fn unit(&mut self, level: u8) -> Option<&mut Unit> {
        let origin = Origin { level, ..Origin::new(Layer::Base) };
        (level < 128)
            .then(|| self.units.entry(level).or_insert_with(|| Unit::new(self.file, origin)))
    }
}

/// A level that is listed again would multiply the row.
fn ascending(levels: &[u8]) -> Option<&[u8]> {
    levels.is_sorted_by(|a, b| a < b).then_some(levels)
}

fn script(row: &ScriptRow) -> Script {
    let names = |texts: &[Text]| texts.iter().map(Name::from).collect();
    let fault = |FaultRow(label, problem): &FaultRow| Fault::new(Span::NONE, label, problem);
    let bare_word = |play: Play| BareWord { word: play.name.clone(), play: Some(play) };
    let content = script::Script {
        plays: plays(&row.plays),
        bare_words: plays(&row.bare_words).into_iter().map(bare_word).collect(),
        plays_computed_name: row.plays_computed_name,
        globals: names(&row.globals),
        functions: names(&row.functions),
        values: names(&row.values),
        bad_calls: row.bad_calls.iter().map(fault).collect(),
        load_fault: row.failure.as_ref().map(fault),
    };
    Script { name: (&row.name).into(), content }
}

fn plays(rows: &[PlayRow]) -> Vec<Play> {
    let play = |PlayRow(field, name, flags): &PlayRow| {
        let has = |flag: u8| flags & flag != 0;
        let kind = if has(flag::IMPULSE) { Kind::Impulse } else { Kind::Ambient };
        Play {
            matching: match (has(flag::EXACT), has(flag::CUT)) {
                (true, _) => Matching::Exact,
                (_, true) => Matching::CutThenLoose,
                _ => Matching::Loose,
            },
            fills_field: has(flag::FILLS_FIELD),
            optional: has(flag::OPTIONAL),
            level_bound: has(flag::LEVEL_BOUND),
            ..Play::new(kind, Field::implied(name.into()), field.clone())
        }
    };
    rows.iter().map(play).collect()
}
