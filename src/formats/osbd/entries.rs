//! A record as a flat list of fields, for code that treats them all alike.

use super::{Range, Record};
use crate::formats::{Field, Name, Span};

/// What a number measures, which decides the values that it may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// A volume, distance, radius or time.
    Magnitude,
    Pitch,
    Priority,
    Channels,
    Other,
}

impl Measure {
    pub fn allows_float(self, value: f32) -> bool {
        value.is_finite()
            && match self {
                Self::Magnitude => value >= 0.0,
                Self::Pitch => value > 0.0,
                _ => true,
            }
    }

    pub fn allows_range(self, range: Range) -> bool {
        self.allows_float(range.0.value) && self.allows_float(range.1.value)
    }

    pub fn allows_integer(self, value: u32) -> bool {
        match self {
            Self::Priority => value <= 3,
            Self::Channels => matches!(value, 1 | 2),
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Integer(u32, Measure),
    Float(f32, Measure),
    Range(Range, Measure),
    Name(&'a Name),
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The field's key in `dump --format json`.
    pub key: &'static str,
    /// The permutation that holds the field, from 1.
    pub permutation: Option<u32>,
    pub value: Value<'a>,
    pub span: Span,
}

impl<'a> Entry<'a> {
    fn new(key: &'static str, value: Value<'a>, span: Span) -> Self {
        Self { key, permutation: None, value, span }
    }

    /// The field's name in prose.
    pub fn title(&self) -> String {
        match self.permutation {
            Some(number) => format!("permutation {number} {}", self.key),
            None => self.key.to_owned(),
        }
    }
}

fn integer(key: &'static str, field: Field<u32>, measure: Measure) -> Entry<'static> {
    Entry::new(key, Value::Integer(field.value, measure), field.span)
}

fn float(key: &'static str, field: Field<f32>, measure: Measure) -> Entry<'static> {
    Entry::new(key, Value::Float(field.value, measure), field.span)
}

fn range(key: &'static str, range: Range, measure: Measure) -> Entry<'static> {
    Entry::new(key, Value::Range(range, measure), range.span())
}

fn name<'a>(key: &'static str, field: &'a Field<Name>) -> Entry<'a> {
    Entry::new(key, Value::Name(&field.value), field.span)
}

impl Record {
    /// Visits every field in stored order, including those that an old version implies.
    pub fn for_each_entry<'a>(&'a self, mut visit: impl FnMut(Entry<'a>)) {
        use Measure::{Channels, Magnitude, Other, Pitch, Priority};
        match self {
            Self::Ambient(it) => [
                integer("priority", it.priority, Priority),
                integer("flags", it.flags, Other),
                float("detail_radius", it.detail_radius, Magnitude),
                range("detail_time", it.detail_time, Magnitude),
                range("distance", it.distance, Magnitude),
                name("detail_track", &it.detail_track),
                name("base_track1", &it.base_track1),
                name("base_track2", &it.base_track2),
                name("in_sound", &it.in_sound),
                name("out_sound", &it.out_sound),
                integer("threshold", it.threshold, Other),
                float("min_occlusion", it.min_occlusion, Other),
            ]
            .into_iter()
            .for_each(visit),
            Self::Impulse(it) => [
                name("group", &it.group),
                integer("priority", it.priority, Priority),
                range("distance", it.distance, Magnitude),
                range("angle", it.angle, Other),
                float("min_attenuation", it.min_attenuation, Other),
                integer("alternate_threshold", it.alternate_threshold, Other),
                name("alternate", &it.alternate),
                float("impact_velocity", it.impact_velocity, Other),
                float("min_occlusion", it.min_occlusion, Other),
            ]
            .into_iter()
            .for_each(visit),
            Self::Group(it) => {
                let Field { value: list, span } = &it.permutations;
                let count = Value::Integer(list.len() as u32, Other);
                visit(float("volume", it.volume, Magnitude));
                visit(float("pitch", it.pitch, Pitch));
                visit(integer("prevent_repeats", it.prevent_repeats.map(u32::from), Other));
                visit(integer("channels", it.channels, Channels));
                visit(Entry::new("permutations", count, *span));
                for (number, it) in (1..).zip(list) {
                    let permutation = Some(number);
                    for entry in [
                        integer("weight", it.weight, Other),
                        range("volume", it.volume, Magnitude),
                        range("pitch", it.pitch, Pitch),
                        name("sound", &it.sound),
                    ] {
                        visit(Entry { permutation, ..entry });
                    }
                }
            }
        }
    }
}
