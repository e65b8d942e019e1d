//! Holds the value of a field. It serialises as in `dump --format json`.

use serde::{Serialize, Serializer};

use super::Digest;
use crate::formats::Name;
use crate::formats::osbd::{self, Entry, Permutation};
use crate::formats::sndd::Codec;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Boolean(bool),
    Integer(u32),
    Float(Float),
    /// It is from 0 to 1.
    Chance(Float),
    Range([Float; 2]),
    Name(Name),
    Permutation {
        weight: u32,
        volume: [Float; 2],
        pitch: [Float; 2],
        sound: Name,
    },
    Levels(Vec<u8>),
    Codec(Codec),
    Digest(Digest),
}

/// Represents a float that is equal to itself, even if it is not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Float(u32);

impl Float {
    pub fn get(self) -> f32 {
        let Self(bits) = self;
        f32::from_bits(bits)
    }
}

impl From<f32> for Float {
    fn from(number: f32) -> Self {
        // An index and XML keep no more of a NaN than that it is one.
        Self(if number.is_nan() { f32::NAN } else { number }.to_bits())
    }
}

impl Serialize for Float {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

pub(super) fn ends(range: osbd::Range) -> [Float; 2] {
    [range.min, range.max].map(|end| end.value.into())
}

impl From<&Entry<'_>> for Value {
    fn from(entry: &Entry<'_>) -> Self {
        match entry.value {
            osbd::Value::Integer(flag, _) if entry.key == "prevent_repeats" => {
                Self::Boolean(flag != 0)
            }
            osbd::Value::Integer(number, _) => Self::Integer(number),
            osbd::Value::Float(number, _) => Self::Float(number.into()),
            osbd::Value::Range(range, _) => Self::Range(ends(range)),
            osbd::Value::Name(name) => Self::Name(name.clone()),
        }
    }
}

impl From<&Permutation> for Value {
    fn from(permutation: &Permutation) -> Self {
        Self::Permutation {
            weight: permutation.weight.value,
            volume: ends(permutation.volume),
            pitch: ends(permutation.pitch),
            sound: permutation.sound.value.clone(),
        }
    }
}
