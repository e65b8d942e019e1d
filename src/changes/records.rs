//! Finds changes in ambients, groups and impulses.

use foldhash::HashMap;

use super::comparison::{Both, Comparison, by_key, unmatched};
use super::value::{Float, ends};
use super::{Audience, Change, FieldChange, Subject, Uncertainty, Value, Verb};
use crate::formats::Name;
use crate::formats::osbd::{self, Entry, Group, Kind, Measure, Permutation, Record};
use crate::game::{Decibels, Game, Levels, Node, draw};
use crate::input::{Osbd, RecordId};
use crate::limits;

const SOUND: &str = "permutations.sound";
const WEIGHT: &str = "permutations.weight";
const VOLUME: &str = "permutations.volume";
const GROUP_VOLUME: &str = "volume";
const PERMUTATIONS: &str = "permutations";

impl<'a> Comparison<'_, 'a> {
    /// The game knows an OSBD by its kind and key, so those pair the two sides.
    pub(super) fn compare_osbds(&mut self) {
        let mut compared = Compared::default();
        for kind in Kind::ALL {
            let winners = |game: &Game<'a>| -> Vec<_> {
                let slots = game.build.osbds.slots(kind);
                slots.map(|(_, slot)| (osbd::key_of(&slot.winner.name), slot.winner)).collect()
            };
            for both in by_key(winners(self.old), winners(self.new)).into_values() {
                let pair = Both { old: both.old.first().copied(), new: both.new.first().copied() };
                self.compare_osbd(kind, pair, &mut compared);
            }
        }
    }

    fn compare_osbd(&mut self, kind: Kind, pair: Both<Option<&'a Osbd>>, compared: &mut Compared) {
        let Both { old, new } = pair;
        let Some(latest) = new.or(old) else { return };
        let file = |osbd: &Osbd| osbd.id.file;
        if self.is_out_of_scope(old.map(file), new.map(file)) {
            return;
        }
        let verb = Verb::of(old.is_some(), new.is_some());
        let level = latest.origin.level;
        if self.gaps_of_lacking_side(verb).reaches(level) {
            return self.doubt(&latest.name, Uncertainty::MaybeUnread);
        }
        let is_undecoded = old.iter().chain(&new).any(|osbd| osbd.record.is_none());
        if is_undecoded && !self.is_untouched(old, new) {
            self.doubt(&latest.name, Uncertainty::Undecoded);
        }

        let mut fields = compared.fields(&latest.name, old, new);
        if let (Some(old), Some(new)) = (old, new) {
            let level = |osbd: &Osbd| Some(Value::Integer(osbd.origin.level.into()));
            fields.extend(FieldChange::between("level", level(old), level(new)));
        }
        // One of unknown kind stands under all three.
        if verb == Verb::Changed && fields.is_empty() || latest.kind().is_none() {
            return;
        }
        let levels = Levels::NONE.with(level);
        self.changes.push(Change {
            fields,
            audience: Audience::of(self.game_with(verb), Node::Osbd(latest), Levels::ALL),
            ..Change::new(&latest.name, Subject::Osbd(kind), verb, levels)
        });
    }
}

/// Holds the pairs of records that have been compared. Thousands of OSBDs may share one huge
/// record.
#[derive(Default)]
struct Compared {
    fields: HashMap<[Option<RecordId>; 2], Vec<FieldChange>>,
}

impl Compared {
    fn fields(&mut self, name: &Name, old: Option<&Osbd>, new: Option<&Osbd>) -> Vec<FieldChange> {
        let ids = [old, new].map(|osbd| Some(osbd?.record_id));
        if let Some(fields) = self.fields.get(&ids) {
            return fields.clone();
        }
        let records = [old, new].map(|osbd| osbd?.record.as_deref());
        let fields = match records {
            [Some(old), Some(new)] => differences(old, new),
            [Some(old), None] if new.is_none() => {
                fields_of(old).map(|(key, old)| FieldChange::new(key, Some(old), None)).collect()
            }
            [None, Some(new)] if old.is_none() => {
                let added = fields_of(new).map(|(key, new)| FieldChange::new(key, None, Some(new)));
                added.map(|field| with_group_volume(field, None, new.as_group())).collect()
            }
            // A side has it, but cannot decode it.
            _ => Vec::new(),
        };
        let repeated = if fields.len() > limits::DIFF_REPEATED_FIELDS {
            vec![FieldChange::new("same_as", None, Some(Value::Name(name.clone())))]
        } else {
            fields.clone()
        };
        self.fields.insert(ids, repeated);
        fields
    }
}

/// Returns the fields of a record that are not a permutation's.
fn own_entries(record: &Record) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    record.for_each_entry(|entry| {
        if entry.permutation.is_none() && entry.key != PERMUTATIONS {
            entries.push(entry);
        }
    });
    entries
}

fn permutations(record: &Record) -> Vec<&Permutation> {
    record.as_group().into_iter().flat_map(|group| &group.permutations.value).collect()
}

/// Returns each field's key and value. A permutation is one field.
pub fn fields_of(record: &Record) -> impl Iterator<Item = (&'static str, Value)> {
    let own = own_entries(record).into_iter().map(|entry| (entry.key, Value::from(&entry)));
    own.chain(permutations(record).into_iter().map(|drawn| (PERMUTATIONS, drawn.into())))
}

/// Adds how loud the whole group is heard, if the field is its volume.
fn with_group_volume(field: FieldChange, old: Option<&Group>, new: Option<&Group>) -> FieldChange {
    if field.field != GROUP_VOLUME {
        return field;
    }
    field.heard_at(Decibels::of_groups(old, 1.0), Decibels::of_groups(new, 1.0))
}

fn differing<'a>(old: &[Entry<'a>], new: &[Entry<'a>]) -> impl Iterator<Item = FieldChange> {
    let pairs = old.iter().zip(new).filter(|(old, new)| !old.value.is_same_as(&new.value));
    pairs.map(|(old, new)| FieldChange::new(new.key, Some(old.into()), Some(new.into())))
}

fn differences(old: &Record, new: &Record) -> Vec<FieldChange> {
    let mut fields: Vec<_> = differing(&own_entries(old), &own_entries(new))
        .map(|field| with_group_volume(field, old.as_group(), new.as_group()))
        .collect();
    let (Some(old), Some(new)) = (old.as_group(), new.as_group()) else { return fields };
    let of_permutations = permutation_differences(Both { old, new });
    let explains_chances =
        |change: &FieldChange| [PERMUTATIONS, WEIGHT, SOUND].contains(&change.field.as_str());
    let shifted = if of_permutations.is_empty() {
        shifted_chances(old, new, identity)
    } else if of_permutations.iter().any(explains_chances) {
        Vec::new()
    } else {
        shifted_chances(old, new, |drawn| drawn.sound.value.cut())
    };
    fields.extend(of_permutations.into_iter().chain(shifted));
    fields
}

fn identity(drawn: &Permutation) -> (&[u8], u32, [Float; 2], [Float; 2]) {
    (drawn.sound.value.cut(), drawn.weight.value, ends(drawn.volume), ends(drawn.pitch))
}

/// The game favours the first permutation over the last, so their order alone can change a chance.
fn shifted_chances<'a, K: Ord>(
    old: &'a Group,
    new: &'a Group,
    key: impl Fn(&'a Permutation) -> K,
) -> Vec<FieldChange> {
    let [old, new] = [old, new].map(|group| {
        let drawn = group.permutations.value.iter().zip(draw::chances(group));
        drawn.map(|(drawn, chance)| (key(drawn), (drawn, chance)))
    });
    let total = |side: &[(&Permutation, f64)]| {
        let chance: f64 = side.iter().map(|(_, chance)| chance).sum();
        Some(Value::Chance(Float::from(chance as f32)))
    };
    let shifted = by_key(old, new).into_values().filter_map(|Both { old, new }| {
        let (drawn, _) = old.first().filter(|_| !new.is_empty())?;
        let change = FieldChange::between("permutations.chance", total(&old), total(&new))?;
        Some(FieldChange { permutation: Some(drawn.sound.value.clone()), ..change })
    });
    shifted.collect()
}

/// Permutations are matched by their SNDD, so that an inserted one is one change.
fn permutation_differences<'a>(groups: Both<&'a Group>) -> Vec<FieldChange> {
    let mut fields = Vec::new();
    let [old, new] =
        [groups.old, groups.new].map(|group| Vec::from_iter(&group.permutations.value));
    let all = Both { old, new };
    let rest = unmatched(all, |&drawn| identity(drawn));
    let by_sound = |drawn: &'a Permutation| (drawn.sound.value.cut(), drawn);
    let mut alone = Both::<Vec<&Permutation>>::default();
    for Both { old, new } in
        by_key(rest.old.into_iter().map(by_sound), rest.new.into_iter().map(by_sound)).into_values()
    {
        fields.extend(
            old.iter().zip(&new).flat_map(|(old, new)| within_permutation(groups, old, new)),
        );
        alone.old.extend(old.iter().skip(new.len()));
        alone.new.extend(new.iter().skip(old.len()));
    }
    if let ([old], [new]) = (alone.old.as_slice(), alone.new.as_slice()) {
        fields.extend(within_permutation(groups, old, new));
        return fields;
    }
    let whole = |old: Option<&Permutation>, new: Option<&Permutation>| FieldChange {
        permutation: old.or(new).map(|drawn| drawn.sound.value.clone()),
        ..FieldChange::new(PERMUTATIONS, old.map(Value::from), new.map(Value::from)).heard_at(
            old.map(|old| Decibels::of_permutation(groups.old, old)),
            new.map(|new| Decibels::of_permutation(groups.new, new)),
        )
    };
    fields.extend(alone.old.into_iter().map(|old| whole(Some(old), None)));
    fields.extend(alone.new.into_iter().map(|new| whole(None, Some(new))));
    fields
}

fn within_permutation<'a>(
    groups: Both<&Group>,
    old: &'a Permutation,
    new: &'a Permutation,
) -> Vec<FieldChange> {
    let entries = |drawn: &'a Permutation| {
        let entry = |key, value| Entry { key, permutation: None, value, span: drawn.sound.span };
        [
            entry(SOUND, osbd::Value::Name(&drawn.sound.value)),
            entry(WEIGHT, osbd::Value::Integer(drawn.weight.value, Measure::Other)),
            entry(VOLUME, osbd::Value::Range(drawn.volume, Measure::Magnitude)),
            entry("permutations.pitch", osbd::Value::Range(drawn.pitch, Measure::Pitch)),
        ]
    };
    let of_old = |field| FieldChange { permutation: Some(old.sound.value.clone()), ..field };
    let with_volume = |field: FieldChange| match field.field.as_str() {
        VOLUME => field.heard_at(
            Some(Decibels::of_permutation(groups.old, old)),
            Some(Decibels::of_permutation(groups.new, new)),
        ),
        _ => field,
    };
    differing(&entries(old), &entries(new)).map(of_old).map(with_volume).collect()
}
