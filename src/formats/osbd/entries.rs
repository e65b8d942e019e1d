//! Presents a record as a flat list of fields, for code that treats them all alike.

use std::fmt;

use super::{Range, Record};
use crate::formats::{Field, Name, Span};

/// Says what a number measures, which decides the values that it may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Stands for a volume, distance, radius or time.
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
        self.allows_float(range.min.value) && self.allows_float(range.max.value)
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

impl Value<'_> {
    /// Returns whether the two are the same to the game. Text keeps only about seven digits of a
    /// float.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let are_close = |own: f32, other: f32| {
            own == other
                || own.is_nan() && other.is_nan()
                || (own - other).abs() <= own.abs().min(other.abs()) * 1e-6
        };
        match (self, other) {
            (Self::Integer(own, _), Self::Integer(other, _)) => own == other,
            (Self::Float(own, _), Self::Float(other, _)) => are_close(*own, *other),
            (Self::Range(own, _), Self::Range(other, _)) => {
                are_close(own.min.value, other.min.value)
                    && are_close(own.max.value, other.max.value)
            }
            (Self::Name(own), Self::Name(other)) => own.cut() == other.cut(),
            _ => false,
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value, _) => value.fmt(f),
            Self::Float(value, _) => value.fmt(f),
            Self::Range(range, _) => write!(f, "{} to {}", range.min.value, range.max.value),
            Self::Name(name) => write!(f, "\"{name}\""),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// Holds the field's key in `dump --format json`.
    pub key: &'static str,
    /// Says which permutation the field is in, counted from 1.
    pub permutation: Option<u32>,
    pub value: Value<'a>,
    pub span: Span,
}

impl<'a> Entry<'a> {
    fn new(key: &'static str, value: Value<'a>, span: Span) -> Self {
        Self { key, permutation: None, value, span }
    }

    /// Returns the field's name in prose.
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
    /// Returns every field in stored order.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        self.for_each_entry(|entry| entries.push(entry));
        entries
    }

    /// Visits every field in stored order, including those that an old version implies.
    pub fn for_each_entry<'a>(&'a self, mut visit: impl FnMut(Entry<'a>)) {
        use Measure::{Channels, Magnitude, Other, Pitch, Priority};
        match self {
            Self::Ambient(ambient) => {
                visit(integer("priority", ambient.priority, Priority));
                visit(integer("flags", ambient.flags, Other));
                visit(float("detail_radius", ambient.detail_radius, Magnitude));
                visit(range("detail_time", ambient.detail_time, Magnitude));
                visit(range("distance", ambient.distance, Magnitude));
                visit(name("detail_track", &ambient.detail_track));
                visit(name("base_track1", &ambient.base_track1));
                visit(name("base_track2", &ambient.base_track2));
                visit(name("in_sound", &ambient.in_sound));
                visit(name("out_sound", &ambient.out_sound));
                visit(integer("threshold", ambient.threshold, Other));
                visit(float("min_occlusion", ambient.min_occlusion, Other));
            }
            Self::Impulse(impulse) => {
                visit(name("group", &impulse.group));
                visit(integer("priority", impulse.priority, Priority));
                visit(range("distance", impulse.distance, Magnitude));
                visit(range("angle", impulse.angle, Other));
                visit(float("min_attenuation", impulse.min_attenuation, Other));
                visit(integer("alternate_threshold", impulse.alternate_threshold, Other));
                visit(name("alternate", &impulse.alternate));
                visit(float("impact_velocity", impulse.impact_velocity, Other));
                visit(float("min_occlusion", impulse.min_occlusion, Other));
            }
            Self::Group(group) => {
                let Field { value: list, span } = &group.permutations;
                let count = Value::Integer(list.len() as u32, Other);
                visit(float("volume", group.volume, Magnitude));
                visit(float("pitch", group.pitch, Pitch));
                visit(integer("prevent_repeats", group.prevent_repeats.map(u32::from), Other));
                visit(integer("channels", group.channels, Channels));
                visit(Entry::new("permutations", count, *span));
                for (number, permutation) in (1..).zip(list) {
                    let mut visit = |entry| visit(Entry { permutation: Some(number), ..entry });
                    visit(integer("weight", permutation.weight, Other));
                    visit(range("volume", permutation.volume, Magnitude));
                    visit(range("pitch", permutation.pitch, Pitch));
                    visit(name("sound", &permutation.sound));
                }
            }
        }
    }
}
