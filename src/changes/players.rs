//! Finds changes in the sounds that resources and scripts play.

use foldhash::HashSet;

use super::comparison::{Both, ByLevel, Comparison, LevelGroup, by_key, levels_of, unmatched};
use super::value::Float;
use super::{Change, FieldChange, Subject, Uncertainty, Value, Verb};
use crate::formats::Name;
use crate::formats::osbd::Kind;
use crate::formats::play::{Matching, Play};
use crate::formats::script::{Action, Volume};
use crate::game::{Decibels, Game, Levels, LiveScript};
use crate::input::{Detail, Hides, LayerKind, Noted, Reason, Referrer, Script};
use crate::install::Placed;
use crate::limits;

type Copies<'a> = Vec<Placed<'a, Referrer>>;

/// Holds the referrers and scripts that could not be read for all that they play.
struct Unread<'a> {
    names: HashSet<&'a Name>,
    /// Tells whether a whole file's referrers are of a form that is not documented.
    has_nameless: bool,
}

impl<'a> Unread<'a> {
    fn in_either(games: [&Game<'a>; 2]) -> Self {
        let faults = games.iter().flat_map(|game| game.build.faults());
        let hiding = faults.filter(|fault| fault.hides == Hides::Plays);
        let mut unchecked = games.iter().flat_map(|game| game.build.unchecked());
        Self {
            names: hiding.filter_map(|fault| fault.resource.as_ref()).collect(),
            has_nameless: unchecked
                .any(|file| file.reason == Reason::Noted(Noted::ReferrersOfUnknownEdition)),
        }
    }
}

/// Each level has its own objects. All else is first looked for in level 0.
fn serves_all(copy: &Placed<'_, Referrer>) -> bool {
    copy.level == 0 && copy.item.has_name() && !copy.item.is_collection()
}

fn used_in<'a>(copies: &Copies<'a>, level: u8) -> Vec<&'a Referrer> {
    let level = if copies.iter().any(serves_all) { 0 } else { level };
    copies.iter().filter(|copy| copy.level == level).map(|copy| copy.item).collect()
}

impl<'a> Comparison<'_, 'a> {
    pub(super) fn compare_referrers(&mut self) {
        let unread = Unread::in_either([self.old, self.new]);
        let named = |game: &Game<'a>| -> Vec<_> {
            let referrers = game.build.referrers.iter();
            referrers.map(|&placed| (&placed.item.name, placed)).collect()
        };
        for (name, copies) in by_key(named(self.old), named(self.new)) {
            if self.passes_over(&copies) {
                continue;
            }
            if unread.names.contains(name) {
                self.doubt(name, Uncertainty::Undecoded);
                continue;
            }
            for LevelGroup { levels, verb, fields } in compare_copies(&copies).groups {
                let gaps = self.gaps_of_lacking_side(verb);
                let may_be_unread = levels.iter().any(|level| gaps.reaches(level));
                if may_be_unread || unread.has_nameless && verb != Verb::Changed {
                    self.doubt(name, Uncertainty::MaybeUnread);
                } else {
                    let change = Change::new(name, Subject::of_referrer(name), verb, levels);
                    self.changes.push(Change { fields, ..change });
                }
            }
        }
    }

    pub(super) fn compare_scripts(&mut self) {
        let unread = Unread::in_either([self.old, self.new]);
        let [old, new] = [self.old, self.new]
            .map(|game| game.scripts.live.iter().map(|live| (&live.script.name, live)));
        for (name, both) in by_key(old, new) {
            let old = both.old.last().map(|live| live.script);
            let new = both.new.last().map(|live| live.script);
            let file = |script: &Script| script.id.file;
            if self.is_untouched(old, new) || self.is_out_of_scope(old.map(file), new.map(file)) {
                continue;
            }
            let Some(latest) = both.new.last().or(both.old.last()) else { continue };
            // An index of version 1 does not say what a script stops or fades.
            let has_controls = old.iter().chain(&new).all(|script| script.detail == Detail::Full);
            let calls = |side: &[&LiveScript<'a>]| {
                side.iter().flat_map(|live| calls_of(live, has_controls)).collect()
            };
            let mut fields = compare_cues(Both { old: calls(&both.old), new: calls(&both.new) });
            if let (Some(old), Some(new)) = (old, new) {
                fields.extend(self.compare_volumes(&old.content.volumes, &new.content.volumes));
            }
            let verb = Verb::of(old.is_some(), new.is_some());
            if unread.names.contains(name) {
                self.doubt(name, Uncertainty::Undecoded);
            } else if fields.is_empty() {
                if old.zip(new).is_some_and(|(old, new)| self.may_play_otherwise(old, new)) {
                    self.doubt(name, Uncertainty::ScriptText);
                }
            } else if self.gaps_of_lacking_side(verb) == Levels::ALL {
                self.doubt(name, Uncertainty::MaybeUnread);
            } else {
                let change = Change::new(name, Subject::Script, verb, latest.levels);
                self.changes.push(Change { fields, ..change });
            }
        }
    }

    /// Where a sound has more or fewer calls than before, nothing says which of them are the same.
    fn compare_volumes(&self, old: &'a [Volume], new: &'a [Volume]) -> Vec<FieldChange> {
        let by_call = |call: &'a Volume| ((call.command.name, &call.name), call);
        let mut fields = Vec::new();
        for ((command, name), calls) in by_key(old.iter().map(by_call), new.iter().map(by_call)) {
            if calls.old.len() != calls.new.len() {
                continue;
            }
            for (old, new) in calls.old.into_iter().zip(calls.new) {
                let field = |key, number: fn(&Volume) -> f32| {
                    let value = |call| Some(Value::Float(Float::from(number(call))));
                    FieldChange::between(
                        &format!("{key} of {command} {name}"),
                        value(old),
                        value(new),
                    )
                };
                let volume = field("volume", |call| call.volume);
                fields.extend(volume.map(|volume| {
                    volume.heard_at(decibels_of(old, self.old), decibels_of(new, self.new))
                }));
                fields.extend(field("seconds", |call| call.seconds));
            }
        }
        fields
    }

    /// Tells whether two scripts that name the same sounds may do so at other times.
    fn may_play_otherwise(&self, old: &Script, new: &Script) -> bool {
        match (words_of(old, self.old), words_of(new, self.new)) {
            (Some(old), Some(new)) => {
                old != new && old.iter().chain(&new).any(|word| word.contains("sound_"))
            }
            // An index keeps no text, and is taken at its word beside another game.
            _ => [old, new].iter().any(|script| {
                let content = &script.content;
                let has_calls = content.plays_computed_name
                    || content.plays.len() + content.bare_words.len() + content.controls.len() > 0;
                has_calls && script.origin.kind != LayerKind::Game
            }),
        }
    }
}

/// Returns `None` for a script of an index, or one that can no longer be read.
fn words_of(script: &Script, game: &Game<'_>) -> Option<Vec<String>> {
    let file = Some(&game.build.inventory.files[script.id.file]).filter(|file| file.is_text())?;
    let bytes = file.read_whole(limits::SCRIPT_BYTES).ok()?;
    Some(String::from_utf8_lossy(&bytes).split_whitespace().map(String::from).collect())
}

fn compare_copies<'a>(copies: &Both<Copies<'a>>) -> ByLevel {
    let mut by_level = ByLevel::default();
    for level in levels_of(copies, |copy| copy.level) {
        let old = used_in(&copies.old, level);
        let new = used_in(&copies.new, level);
        // One that is moved into or out of level 0 is compared in the levels that had it.
        let is_in_both = !copies.old.is_empty() && !copies.new.is_empty();
        let is_moved = copies.old.iter().any(serves_all) != copies.new.iter().any(serves_all);
        if level == 0 && is_in_both && is_moved {
            continue;
        }
        let plays = |side: &[&'a Referrer]| {
            side.iter().flat_map(|referrer| &referrer.content.plays).filter_map(Cue::of).collect()
        };
        let folder = |side: &[&Referrer]| {
            let folder = side.last()?.content.script_folder.as_ref()?.to_ascii_lowercase();
            Some(Value::Name(folder.as_slice().into()))
        };
        let mut fields = compare_cues(Both { old: plays(&old), new: plays(&new) });
        fields.extend(FieldChange::between("script_folder", folder(&old), folder(&new)));
        if !fields.is_empty() {
            by_level.add(level, Verb::of(!old.is_empty(), !new.is_empty()), fields);
        }
    }
    by_level
}

/// Represents a place that starts, stops or fades a sound.
struct Cue<'a> {
    field: String,
    name: &'a Name,
}

impl<'a> Cue<'a> {
    /// Returns `None` for a place that never plays.
    fn of(play: &'a Play) -> Option<Self> {
        play.dormant
            .is_none()
            .then(|| Self { field: play.field.to_string(), name: &play.name.value })
    }
}

fn calls_of<'a>(live: &LiveScript<'a>, with_controls: bool) -> Vec<Cue<'a>> {
    let controls = live.script.content.controls.iter().filter(|_| with_controls);
    let controls =
        controls.map(|call| Cue { field: call.command.name.into(), name: &call.name.value });
    live.plays.iter().copied().filter_map(Cue::of).chain(controls).collect()
}

fn compare_cues<'a>(cues: Both<Vec<Cue<'a>>>) -> Vec<FieldChange> {
    let by_field = |side: Vec<Cue<'a>>| side.into_iter().map(|cue| (cue.field, cue.name));
    let value = |name: &Name| Some(Value::Name(name.clone()));
    let mut fields = Vec::new();
    for (field, both) in by_key(by_field(cues.old), by_field(cues.new)) {
        let field = field.as_str();
        let Both { old, new } = unmatched(both, |&name| name);
        if let ([old], [new]) = (old.as_slice(), new.as_slice()) {
            fields.push(FieldChange::new(field, value(old), value(new)));
        } else {
            fields.extend(old.iter().map(|old| FieldChange::new(field, value(old), None)));
            fields.extend(new.iter().map(|new| FieldChange::new(field, None, value(new))));
        }
    }
    fields
}

/// Returns how loud a call makes its sound, if the game has that.
fn decibels_of(call: &Volume, game: &Game<'_>) -> Option<Decibels> {
    let is_impulse = call.command.action == Action::PlayImpulse;
    let kind = if is_impulse { Kind::Impulse } else { Kind::Ambient };
    let heard = game.heard(game.find(kind, &call.name, Matching::Loose)?);
    Decibels::of_groups(heard.started().map(|track| track.group), call.volume)
}
