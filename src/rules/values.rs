//! Rules for the numbers in a record.

use super::{Draft, ERROR, Edit, Facts, Rule, WARNING, Wording};
use crate::audio::mix::{Law, permutation_volume};
use crate::formats::Span;
use crate::formats::osbd::{Entry, Group, Measure, Record, Value};
use crate::game::Game;
use crate::input::{LayerKind, Osbd, Place};

/// A product this little above 1 comes of rounding, as in 0.8 times 1.25.
const ROUNDING: f32 = 1e-5;

pub const RULES: &[Rule] = &[
    Rule {
        name: "invalid-value",
        severity: ERROR,
        what: "A number is infinite or NaN; a volume, distance, radius or time is negative; a \
               pitch is 0 or less; the channel count is not 1 or 2; or a priority is above 3. \
               Where the game plays it unharmed, it gets a warning.",
        why: "The game uses the value unchecked, and the sound is silent or wrong.",
        help: "Give the field a value in its range.",
        check: |game| from_entries(game, invalid_value),
    },
    Rule {
        name: "inverted-range",
        severity: WARNING,
        what: "The minimum of a distance, time, volume or pitch is above its maximum.",
        why: "The game does not swap them, so the sound fades or varies in another way than meant.",
        help: "Swap the two values.",
        check: |game| from_entries(game, inverted_range),
    },
    Rule {
        name: "never-audible",
        severity: WARNING,
        what: "An ambient's threshold (`Treshold` in XML) is 0, or no permutation of a group can \
               be louder than 0.05.",
        why: "An ambient of which no copy may play never starts, and a volume of 0.05 or less is silence.",
        help: "Raise the threshold or the volume.",
        check: never_audible,
    },
    Rule {
        name: "too-loud",
        severity: WARNING,
        what: "A mod's group can give a volume above 1.",
        why: "Windows refuses such a volume, so the sound plays at whatever volume its channel had last, which is often silence.",
        help: "A volume is a factor from 0 to 1, and the game multiplies the group's by the permutation's. To make a sound louder, make its audio louder.",
        check: too_loud,
    },
];

/// Judges each field of each record.
fn from_entries(
    game: &Game<'_>,
    judge: fn(&Osbd, &Record, &Entry<'_>) -> Option<Draft>,
) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for &(osbd, record) in &game.records {
        record.for_each_entry(|entry| {
            drafts.extend(judge(osbd, record, &entry).map(|draft| identify(draft, record, &entry)));
        });
    }
    drafts
}

/// A permutation is known by its SNDD, so that it is the same one wherever in the list it moves.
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
    /// Why the game plays the sound unharmed, if it does.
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

/// The two factors of the highest volume that a group can give.
#[derive(Clone, Copy, Debug)]
struct Loudest {
    of_group: f32,
    of_permutation: f32,
    /// Whether the finding points at the group's factor.
    blames_group: bool,
}

impl Loudest {
    /// With the span of the factor for which `is_worse` holds against the other. `None` for a
    /// group with no permutation or with an invalid volume, which have their own rules.
    fn of(group: &Group, is_worse: fn(f32, f32) -> bool) -> Option<(Self, Span)> {
        let mut ranges = group.permutations.value.iter().map(|permutation| permutation.volume);
        let loudest =
            ranges.clone().max_by(|one, other| one.highest().total_cmp(&other.highest()))?;
        let is_valid = Measure::Magnitude.allows_float(group.volume.value)
            && ranges.all(|range| Measure::Magnitude.allows_range(range));
        let of_group = group.volume.value;
        let of_permutation = loudest.highest();
        // Version 1 has no volume of its own to point at.
        let blames_group = group.volume.span.len > 0 && is_worse(of_group, of_permutation);
        let span = if blames_group { group.volume.span } else { loudest.span() };
        is_valid.then_some((Self { of_group, of_permutation, blames_group }, span))
    }

    fn volume(self) -> f32 {
        self.of_group * permutation_volume(self.of_permutation.into()) as f32
    }

    fn label(self) -> String {
        if self.blames_group {
            format!("volume: {}", self.of_group)
        } else {
            format!("the loudest permutation's volume: up to {}", self.of_permutation)
        }
    }
}

#[derive(Debug)]
enum NeverAudible {
    NoCopyAllowed,
    TooQuiet(Loudest),
}

fn never_audible(game: &Game<'_>) -> Vec<Draft> {
    let drafts = game.records.iter().filter_map(|&(osbd, record)| match record {
        Record::Ambient(ambient) if ambient.threshold.value == 0 => Some(
            Draft::in_record(osbd, ambient.threshold.span, NeverAudible::NoCopyAllowed)
                .field("threshold"),
        ),
        Record::Group(group) => {
            let (loudest, span) = Loudest::of(group, |own, other| own <= other)?;
            (Law::Windows.gain(loudest.volume().into()) == 0.0).then(|| {
                Draft::in_record(osbd, span, NeverAudible::TooQuiet(loudest)).field("volume")
            })
        }
        _ => None,
    });
    drafts.collect()
}

impl Facts for NeverAudible {
    fn word(&self) -> Wording {
        match self {
            Self::NoCopyAllowed => Wording::new("threshold: 0", "allows no copy of itself to play")
                .effect("It never starts.")
                .help("Set `Treshold` to 1 or more; 3 is usual."),
            Self::TooQuiet(loudest) => Wording::new(
                loudest.label(),
                format!("is never louder than {}", loudest.volume()),
            )
            .effect("On Windows, a volume of 0.05 or less is silence.")
            .help("Raise the group's volume or its permutations': the game multiplies the two."),
        }
    }
}

#[derive(Debug)]
struct TooLoud(Loudest);

fn too_loud(game: &Game<'_>) -> Vec<Draft> {
    // The base's groups are judged too, so that a mod's copy of one is not blamed for it.
    let of_mods = game.groups().filter(|(osbd, _)| {
        osbd.origin.is_base || osbd.origin.is_plugin || osbd.origin.kind != LayerKind::Game
    });
    let drafts = of_mods.filter_map(|(osbd, group)| {
        let (loudest, span) = Loudest::of(group, |own, other| own >= other)?;
        (loudest.volume() > 1.0 + ROUNDING)
            .then(|| Draft::in_record(osbd, span, TooLoud(loudest)).field("volume"))
    });
    drafts.collect()
}

impl Facts for TooLoud {
    fn word(&self) -> Wording {
        let Self(loudest) = self;
        Wording::new(
            loudest.label(),
            format!("can give a volume of {}, and the highest is 1", loudest.volume()),
        )
    }
}
