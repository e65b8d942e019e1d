//! Holds the rules for a number in a record that is wrong whatever the other fields hold.

use super::{Draft, ERROR, Edit, Example, Facts, NEVER_SKIPPED, Rule, WARNING, Wording};
use crate::formats::Span;
use crate::formats::osbd::{Entry, Measure, Record, Value};
use crate::game::Game;
use crate::input::{Osbd, Place};

pub const RULES: &[Rule] = &[
    Rule {
        name: "invalid-value",
        severity: ERROR,
        what: "A number is infinite or NaN; a volume, distance, radius or time is negative; a \
               pitch is 0 or less; the channel count is not 1 or 2; or a priority is above 3. \
               Where the game plays it unharmed, it gets a warning.",
        why: "The game uses the value unchecked, and the sound is silent or wrong.",
        help: "Give the field a value in its range.",
        example: Example {
            note: "The pitch is a factor, and not a shift: 1 leaves the sound as it is.",
            faulty: "
                OSBDhorn.grp.xml
                    <Pitch>0</Pitch>",
            mended: "
                OSBDhorn.grp.xml
                    <Pitch>1</Pitch>",
        },
        check: |game| from_entries(game, invalid_value),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "inverted-range",
        severity: WARNING,
        what: "The minimum of a distance, time, volume or pitch is above its maximum.",
        why: "The game does not swap them, so the sound fades or varies in another way than meant.",
        help: "Swap the two values.",
        example: Example {
            note: "`Min` is the distance at which the sound starts to fade, and `Max` that at which \
                   it is gone.",
            faulty: "
                OSBDhorn.imp.xml
                    <Distance><Min>50</Min><Max>10</Max></Distance>",
            mended: "
                OSBDhorn.imp.xml
                    <Distance><Min>10</Min><Max>50</Max></Distance>",
        },
        check: |game| from_entries(game, inverted_range),
        skip_reasons: NEVER_SKIPPED,
    },
];

/// Judges each field of each record.
fn from_entries(
    game: &Game<'_>,
    judge: impl Fn(&Osbd, &Record, &Entry<'_>) -> Option<Draft>,
) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for &(osbd, record) in &game.records {
        record.for_each_entry(|entry| {
            if let Some(draft) = judge(osbd, record, &entry) {
                drafts.push(identify(draft, record, &entry));
            }
        });
    }
    drafts
}

/// Gives a draft its field and target. A permutation is known by its SNDD, so that it is the same
/// one wherever in the list it moves.
fn identify(draft: Draft, record: &Record, entry: &Entry<'_>) -> Draft {
    let permutation = record
        .as_group()
        .zip(entry.permutation)
        .and_then(|(group, number)| group.permutations.value.get(number as usize - 1));
    match permutation {
        Some(permutation) => {
            draft.field(format!("permutation {}", entry.key)).target(permutation.sound.value.cut())
        }
        None => draft.field(entry.key),
    }
}

#[derive(Clone, Copy, Debug)]
enum Number {
    Integer(i32),
    Float(f32),
}

#[derive(Debug)]
struct InvalidValue {
    field: &'static str,
    title: String,
    value: Number,
    measure: Measure,
    place: Place,
    /// Says why the game plays the sound unharmed, if it does.
    excuse: Option<&'static str>,
}

fn invalid_value(osbd: &Osbd, record: &Record, entry: &Entry<'_>) -> Option<Draft> {
    let (value, span, measure): (Number, Span, Measure) = match entry.value {
        Value::Integer(value, measure) if !measure.allows_integer(value) => {
            (Number::Integer(value.cast_signed()), entry.span, measure)
        }
        Value::Float(value, measure) if !measure.allows_float(value) => {
            (Number::Float(value), entry.span, measure)
        }
        Value::Range(range, measure) => {
            let end =
                [range.min, range.max].into_iter().find(|end| !measure.allows_float(end.value))?;
            (Number::Float(end.value), end.span, measure)
        }
        _ => return None,
    };
    let excuse = excuse(record, entry.key, value);
    let place = osbd.at(span);
    let facts =
        InvalidValue { field: entry.key, title: entry.title(), value, measure, place, excuse };
    Some(Draft::in_record(osbd, span, facts).at_most_warning(excuse.is_some()))
}

fn excuse(record: &Record, field: &str, value: Number) -> Option<&'static str> {
    let has_details =
        matches!(record, Record::Ambient(ambient) if !ambient.detail_track.value.is_empty());
    match (field, value) {
        ("priority", _) => {
            Some("A priority only decides which sound gives way when too many play.")
        }
        ("angle" | "min_attenuation", _) => Some("The game does not use this field in play."),
        ("detail_radius" | "detail_time", _) if !has_details => {
            Some("The ambient has no detail track, so the game does not use this field.")
        }
        ("detail_radius", Number::Float(radius)) if radius.is_finite() => {
            Some("Details are placed to either side alike, so the sign makes no difference.")
        }
        _ => None,
    }
}

impl Facts for InvalidValue {
    fn word(&self) -> Wording {
        let Self { field, title, .. } = self;
        let value = match self.value {
            Number::Integer(value) => value.to_string(),
            Number::Float(value) => value.to_string(),
        };
        let allowed = match self.measure {
            Measure::Magnitude => "a finite number, 0 or more",
            Measure::Pitch => "a finite number above 0; 1 is the sound's own pitch",
            Measure::Priority => "0 (`Low`), 1 (`Normal`), 2 (`High`) or 3 (`Highest`)",
            Measure::Channels => "1 for mono or 2 for stereo",
            Measure::Other => "a finite number",
        };
        let wording =
            Wording::new(format!("{field}: {value}"), format!("has {value} for its {title}"));
        let effect = self.excuse.map(|excuse| format!("It still plays. {excuse}"));
        Wording { effect, ..wording.help(format!("Use {allowed}.")) }
    }

    fn edit(&self) -> Option<Edit> {
        matches!(self.measure, Measure::Channels).then(|| Edit::ChannelCount(vec![self.place]))
    }
}

#[derive(Debug)]
struct InvertedRange {
    field: &'static str,
    title: String,
    min: f32,
    max: f32,
}

fn inverted_range(osbd: &Osbd, _: &Record, entry: &Entry<'_>) -> Option<Draft> {
    let Value::Range(range, measure @ (Measure::Magnitude | Measure::Pitch)) = entry.value else {
        return None;
    };
    (range.min.value > range.max.value && measure.allows_range(range)).then(|| {
        let facts = InvertedRange {
            field: entry.key,
            title: entry.title(),
            min: range.min.value,
            max: range.max.value,
        };
        Draft::in_record(osbd, entry.span, facts)
    })
}

impl Facts for InvertedRange {
    fn word(&self) -> Wording {
        let Self { field, title, min, max } = self;
        Wording::new(
            format!("{field}: minimum {min}, maximum {max}"),
            format!("has a {title} from {min} down to {max}"),
        )
    }
}
