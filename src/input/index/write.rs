//! Turns a game into its index. Rows are sorted, so that a repack changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::{
    AudioRow, Fields, Index, OsbdRow, PlayRow, ReferrerRow, ScriptRow, SignatureRow, SoundRow,
    Text, cells,
};
use crate::formats::referrers::ReferrerKind;
use crate::formats::sndd::Audio;
use crate::formats::{Name, osbd};
use crate::input::{Additions, Osbd, Referrer, Script, Sound};

/// Holds what goes into an index.
pub struct Indexed<'a> {
    /// Holds every OSBD, in load order: a mod may replace the one that hides another.
    pub osbds: Vec<&'a Osbd>,
    /// Holds the SNDDs that the game finds in each level.
    pub sounds: Vec<&'a Sound>,
    pub referrers: Vec<&'a Referrer>,
    pub scripts: Vec<&'a Script>,
    pub has_unread_plays: bool,
    pub additions: Option<Additions>,
}

impl Index {
    pub fn of(game: &Indexed<'_>) -> Self {
        let mut keys: HashSet<Vec<u8>> =
            game.osbds.iter().map(|osbd| osbd::key_of(&osbd.name).to_ascii_lowercase()).collect();
        // A name that a script stops counts as a sound's, even if the game lacks that sound.
        let controls = game.scripts.iter().flat_map(|script| &script.content.controls);
        keys.extend(controls.map(|control| control.name.value.cut().to_ascii_lowercase()));
        let names_a_sound = |name: &Name| keys.contains(&name.to_ascii_lowercase());
        Self {
            has_unread_plays: game.has_unread_plays,
            mods: game.additions.clone(),
            has_silent_referrers: true,
            osbds: osbd_rows(game.osbds.clone()),
            sounds: sound_rows(&game.sounds),
            referrers: referrer_rows(&game.referrers),
            scripts: game
                .scripts
                .iter()
                .map(|script| ScriptRow::of(script, names_a_sound))
                .collect(),
        }
    }

    pub fn osbd_count(&self) -> usize {
        self.osbds.len()
    }

    pub fn sound_name_count(&self) -> usize {
        self.sounds.chunk_by(|SoundRow(name, ..), SoundRow(next, ..)| name == next).count()
    }
}

fn osbd_rows(mut osbds: Vec<&Osbd>) -> Vec<OsbdRow> {
    // Load order matters only among those of one key.
    osbds.sort_by_cached_key(|osbd| (osbd::key_of(&osbd.name).into_owned(), osbd.kind()));
    let mut first_rows = HashMap::default();
    let rows = osbds.into_iter().enumerate().map(|(row, osbd)| {
        let first_row = *first_rows.entry(osbd.record_id).or_insert(row);
        let fields = osbd.record.as_ref().map(|record| {
            if first_row == row {
                Fields::Own(cells::of_record(record))
            } else {
                Fields::SameAs(first_row)
            }
        });
        OsbdRow((&osbd.name).into(), osbd.origin.level, osbd.kind(), fields)
    });
    rows.collect()
}

impl From<Audio> for AudioRow {
    fn from(audio: Audio) -> Self {
        Self(audio.codec, audio.channels, audio.rate, audio.duration, audio.size)
    }
}

fn sound_rows(sounds: &[&Sound]) -> Vec<SoundRow> {
    let mut levels: BTreeMap<_, BTreeSet<u8>> = BTreeMap::new();
    for sound in sounds {
        let audio = sound.audio.map(AudioRow::from);
        let signature = sound.signature().map(|kept| SignatureRow(kept.loudness, kept.digest));
        levels.entry((&sound.name, audio, signature)).or_default().insert(sound.origin.level);
    }
    let rows = levels.into_iter();
    rows.map(|((name, audio, signature), levels)| {
        SoundRow(name.into(), Vec::from_iter(levels), audio, signature)
    })
    .collect()
}

fn referrer_rows(referrers: &[&Referrer]) -> Vec<ReferrerRow> {
    let mut levels: BTreeMap<_, BTreeSet<u8>> = BTreeMap::new();
    for referrer in referrers {
        let plays: Vec<PlayRow> = referrer.content.plays.iter().map(PlayRow::from).collect();
        let folder = referrer.content.script_folder.as_ref().map(Text::from);
        let may_be_patched =
            ReferrerKind::of_name(&referrer.name).is_some_and(ReferrerKind::has_fixed_sounds);
        if !plays.is_empty() || folder.is_some() || may_be_patched {
            levels
                .entry((&referrer.name, plays, folder))
                .or_default()
                .insert(referrer.origin.level);
        }
    }
    let rows = levels.into_iter().map(|((name, plays, folder), levels)| {
        ReferrerRow(name.into(), Vec::from_iter(levels), plays, folder)
    });
    rows.collect()
}
