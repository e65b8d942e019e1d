//! Finds changes in SNDDs.

use super::comparison::{Both, ByLevel, Comparison, LevelGroup, by_key, levels_of};
use super::{Audience, Change, FieldChange, Subject, Uncertainty, Value, Verb, digest_of};
use crate::formats::sndd::{Audio, Codec};
use crate::game::{Game, Levels, Node};
use crate::input::{LayerKind, Sound};
use crate::install::Placed;

type Copies<'a> = Vec<Placed<'a, Sound>>;

/// Returns the copy that a level plays. The game searches level 0 first.
fn heard<'a>(copies: &Copies<'a>, level: u8) -> Option<&'a Sound> {
    copies.iter().find(|copy| copy.level == 0 || copy.level == level).map(|copy| copy.item)
}

impl<'a> Comparison<'_, 'a> {
    pub(super) fn compare_sounds(&mut self) {
        let audible = |game: &Game<'a>| -> Vec<_> {
            let copies = game.build.sounds.iter().flat_map(|copies| copies.audible());
            copies.map(|&placed| (&placed.item.name, placed)).collect()
        };
        for (name, copies) in by_key(audible(self.old), audible(self.new)) {
            if self.passes_over(&copies) {
                continue;
            }
            let verb = Verb::of(!copies.old.is_empty(), !copies.new.is_empty());
            if !self.gaps_of_lacking_side(verb).is_empty() {
                self.doubt(name, Uncertainty::MaybeUnread);
                continue;
            }
            for LevelGroup { levels, verb, fields } in self.compare_copies(verb, &copies).groups {
                let side = if verb == Verb::Removed { &copies.old } else { &copies.new };
                let node = Node::Sound(side[0].item);
                self.changes.push(Change {
                    fields,
                    audience: Audience::of(self.game_with(verb), node, levels),
                    ..Change::new(name, Subject::Sound, verb, levels)
                });
            }
        }
    }

    fn compare_copies(&mut self, verb: Verb, copies: &Both<Copies<'a>>) -> ByLevel {
        let levels = levels_of(copies, |copy| copy.level);
        let in_level = |&level: &u8| {
            (level, Both { old: heard(&copies.old, level), new: heard(&copies.new, level) })
        };
        let mut pairs: Vec<_> = levels.iter().map(in_level).collect();
        let mut moved = None;
        if let ([old, ..], [new, ..]) = (copies.old.as_slice(), copies.new.as_slice()) {
            moved = self.compare_levels(copies);
            pairs.retain(|(_, pair)| pair.old.is_some() && pair.new.is_some());
            if pairs.is_empty() {
                pairs.push((new.level, Both { old: Some(old.item), new: Some(new.item) }));
            }
        }
        let mut by_level = ByLevel::default();
        for (level, pair) in pairs {
            let mut fields = self.compare_audio(pair);
            fields.extend(moved.clone());
            by_level.add(level, verb, fields);
        }
        by_level
    }

    fn compare_levels(&mut self, copies: &Both<Copies<'a>>) -> Option<FieldChange> {
        // The installer moves the stock sounds into level 0, which changes none of them.
        let is_installed = [self.old, self.new].iter().any(|game| {
            game.build.recipe.is_anniversary || game.build.inventory.installation.is_some()
        });
        let is_stock = |copy: &Placed<'_, Sound>| copy.item.origin.kind == LayerKind::Game;
        if is_installed && copies.old.iter().chain(&copies.new).any(is_stock) {
            return None;
        }
        let levels = |side: &Copies<'_>| Vec::from_iter(side.iter().map(|copy| copy.level));
        let old = levels(&copies.old);
        let new = levels(&copies.new);
        let may_be_unread = |own: &[u8], other: &[u8], gaps: Levels| {
            other.iter().any(|level| !own.contains(level) && gaps.contains(*level))
        };
        if may_be_unread(&old, &new, self.old.gaps) || may_be_unread(&new, &old, self.new.gaps) {
            self.doubt(&copies.new[0].item.name, Uncertainty::MaybeUnread);
            return None;
        }
        FieldChange::between("levels", Some(Value::Levels(old)), Some(Value::Levels(new)))
    }

    fn compare_audio(&mut self, Both { old, new }: Both<Option<&Sound>>) -> Vec<FieldChange> {
        if self.is_untouched(old, new) {
            return Vec::new();
        }
        if let Some(undecoded) = old.into_iter().chain(new).find(|sound| sound.audio.is_none()) {
            self.doubt(&undecoded.name, Uncertainty::Undecoded);
            return Vec::new();
        }
        let old_audio = old.and_then(|sound| sound.audio);
        let new_audio = new.and_then(|sound| sound.audio);
        let mut fields = compare_formats(old_audio, new_audio);

        let digest = |sound: Option<&Sound>, game: &Game<'_>| {
            digest_of(sound?, &game.build.inventory.files).map(Value::Digest)
        };
        let audio = FieldChange::new("audio", digest(old, self.old), digest(new, self.new));
        let is_resized = old_audio.map(|audio| audio.size) != new_audio.map(|audio| audio.size);
        let is_known = audio.old.is_some() && audio.new.is_some();
        if is_resized || is_known && audio.old != audio.new {
            fields.insert(0, audio);
        } else if let Some(sound) = new.filter(|_| !is_known) {
            self.doubt(&sound.name, Uncertainty::AudioUnknown);
        }
        fields
    }
}

/// Takes the changes of one resource. A SNDD has other bytes on each platform, so one that changes
/// on both comes as two changes. This makes them one.
pub(super) fn join_platforms(changes: impl Iterator<Item = Change>) -> Vec<Change> {
    let mut joined: Vec<Change> = Vec::new();
    for change in changes {
        match joined.iter_mut().find(|known| is_twin(known, &change)) {
            Some(known) => join(known, change),
            None => joined.push(change),
        }
    }
    joined
}

fn is_twin(one: &Change, other: &Change) -> bool {
    one.subject == Subject::Sound
        && one.platform.zip(other.platform).is_some_and(|(one, other)| one != other)
        && (one.verb, one.levels, one.portion) == (other.verb, other.levels, other.portion)
}

fn join(change: &mut Change, twin: Change) {
    let mut twins_own = twin.fields;
    for field in std::mem::take(&mut change.fields) {
        let position = twins_own.iter().position(|other| other.field == field.field);
        let other = position.map(|position| twins_own.remove(position));
        if other.as_ref() == Some(&field) {
            change.fields.push(field);
        } else {
            change.fields.push(FieldChange { platform: change.platform, ..field });
            change
                .fields
                .extend(other.map(|other| FieldChange { platform: twin.platform, ..other }));
        }
    }
    let rest = twins_own.into_iter();
    change.fields.extend(rest.map(|other| FieldChange { platform: twin.platform, ..other }));
    change.platform = None;
    if twin.audience.size() > change.audience.size() {
        change.audience = twin.audience;
    }
}

fn compare_formats(mut old: Option<Audio>, mut new: Option<Audio>) -> Vec<FieldChange> {
    // The short form does not name its codec, so it differs from PCM alone.
    if let (Some(old), Some(new)) = (&mut old, &mut new) {
        let codecs = [old.codec, new.codec];
        if codecs.contains(&Codec::Compressed) && !codecs.contains(&Codec::Pcm) {
            old.codec = new.codec;
        }
    }
    let field = |key, value: fn(Audio) -> Option<Value>| {
        FieldChange::between(key, old.and_then(value), new.and_then(value))
    };
    let fields = [
        field("codec", |audio| Some(Value::Codec(audio.codec))),
        field("channels", |audio| Some(Value::Integer(audio.channels?.into()))),
        field("rate", |audio| Some(Value::Integer(audio.rate))),
        field("duration", |audio| Some(Value::Integer(audio.duration))),
        field("size", |audio| Some(Value::Integer(audio.size))),
    ];
    fields.into_iter().flatten().collect()
}
