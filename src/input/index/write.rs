//! A game's inventory to its index. Rows are sorted, so that a repack changes nothing.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;

use super::{
    AudioRow, FaultRow, Fields, Index, OsbdRow, PlayRow, ReferrerRow, ScriptRow, SoundRow, Text,
    cells, flag,
};
use crate::failure::Failure;
use crate::formats::osbd::Kind;
use crate::formats::play::{Matching, Play};
use crate::formats::{Fault, Name, osbd};
use crate::input::listing::Shape;
use crate::input::{Defect, Listing, Progress, Script, Unit};

impl Index {
    pub fn of_game(listing: Listing, progress: &Progress) -> Result<Self, Failure> {
        let root = listing.root.clone();
        let refuse =
            |reason: &str| Failure::new(format!("`{}` cannot be a base: {reason}", root.display()));
        if listing.shape != Shape::GameDataFolder {
            let help = match listing.inner_games.first() {
                Some(game) => format!("There is a game folder inside it: `{}`.", game.display()),
                None => "Give the game's GameDataFolder.".into(),
            };
            return Err(refuse("it holds no level0_Final.dat").help(help));
        }
        let inventory = crate::input::load(vec![listing], progress)?;
        let units = inventory.units.as_slice();
        // What such a game holds is not known, and a mod's links could not be judged against it.
        let is_incomplete = |unit: &&Unit| {
            let lacks_data =
                unit.flaws.iter().any(|it| matches!(it.defect, Defect::MissingCompanion { .. }));
            unit.gap.is_some() || lacks_data
        };
        if let Some(unit) = units.iter().find(is_incomplete) {
            let reason = format!("{} cannot be read whole", inventory.files[unit.file].name());
            return Err(
                refuse(&reason).help(format!("To see why, run: osbd-lint \"{}\"", root.display()))
            );
        }
        Ok(Self {
            has_unread_plays: units.iter().any(|unit| unit.has_unread_plays),
            osbds: osbd_rows(units),
            sounds: sound_rows(units),
            referrers: referrer_rows(units),
            scripts: units.iter().filter_map(|unit| unit.script.as_ref()).map(script_row).collect(),
        })
    }

    /// The numbers of OSBDs and SNDD names.
    pub fn counts(&self) -> (usize, usize) {
        (self.osbds.len(), self.sounds.chunk_by(|a, b| a.0 == b.0).count())
    }
}

fn osbd_rows(units: &[Unit]) -> Vec<OsbdRow> {
    let mut osbds: Vec<_> = units.iter().flat_map(|unit| &unit.osbds).collect();
    // Load order matters only among those of one key.
    osbds.sort_by_cached_key(|it| (osbd::key_of(&it.name).into_owned(), it.kind()));
    let mut first_rows = HashMap::default();
    let rows = osbds.into_iter().enumerate().map(|(row, osbd)| {
        let fields =
            osbd.record.as_ref().map(|record| match first_rows.entry(Arc::as_ptr(record)) {
                Entry::Occupied(first) => Fields::SameAs(*first.get()),
                Entry::Vacant(slot) => {
                    slot.insert(row);
                    Fields::Own(cells::of_record(record))
                }
            });
        OsbdRow((&osbd.name).into(), osbd.origin.level, osbd.kind(), fields)
    });
    rows.collect()
}

fn sound_rows(units: &[Unit]) -> Vec<SoundRow> {
    let mut winners = BTreeMap::new();
    for sound in units.iter().flat_map(|unit| &unit.sounds) {
        winners.entry((&sound.name, sound.origin.level)).or_insert(sound.audio);
    }
    let mut levels: BTreeMap<_, Vec<u8>> = BTreeMap::new();
    for ((name, level), audio) in winners {
        let audio = audio.map(|it| AudioRow(it.codec, it.channels, it.rate, it.duration, it.size));
        levels.entry((name, audio)).or_default().push(level);
    }
    levels.into_iter().map(|((name, audio), levels)| SoundRow(name.into(), levels, audio)).collect()
}

fn referrer_rows(units: &[Unit]) -> Vec<ReferrerRow> {
    let mut levels: BTreeMap<_, BTreeSet<u8>> = BTreeMap::new();
    for unit in units {
        for referrer in &unit.referrers {
            let plays = play_rows(&referrer.content.plays);
            let folder = referrer.content.script_folder.as_ref().map(Text::from);
            if !plays.is_empty() || folder.is_some() {
                levels
                    .entry((&referrer.name, plays, folder))
                    .or_default()
                    .insert(unit.origin.level);
            }
        }
    }
    let rows = levels.into_iter();
    rows.map(|((name, plays, folder), levels)| {
        ReferrerRow(name.into(), Vec::from_iter(levels), plays, folder)
    })
    .collect()
}

fn script_row(script: &Script) -> ScriptRow {
    let content = &script.content;
    let fault = |it: &Fault| FaultRow(it.kind.label(), it.to_string());
    let texts = |names: &BTreeSet<Name>| names.iter().map(Text::from).collect();
    ScriptRow {
        name: (&script.name).into(),
        plays: play_rows(&content.plays),
        bare_words: play_rows(content.bare_words.iter().filter_map(|it| it.play.as_ref())),
        plays_computed_name: content.plays_computed_name,
        globals: texts(&content.globals),
        functions: texts(&content.functions),
        values: texts(&content.values),
        bad_calls: content.bad_calls.iter().map(fault).collect(),
        failure: content.load_fault.as_ref().map(fault),
    }
}

fn play_rows<'a>(plays: impl IntoIterator<Item = &'a Play>) -> Vec<PlayRow> {
    let row = |play: &Play| {
        let flags = [
            (flag::IMPULSE, play.kind == Kind::Impulse),
            (flag::EXACT, play.matching == Matching::Exact),
            (flag::CUT, play.matching == Matching::CutThenLoose),
            (flag::FILLS_FIELD, play.fills_field),
            (flag::OPTIONAL, play.optional),
            (flag::LEVEL_BOUND, play.level_bound),
        ];
        let flags = flags.into_iter().filter(|it| it.1).map(|it| it.0).sum();
        PlayRow(play.field.to_string(), (&play.name.value).into(), flags)
    };
    plays.into_iter().filter(|play| play.dormant.is_none()).map(row).collect()
}
