//! Puts a field's name and value into words.

use super::{Quote, in_backticks};
use crate::changes::Value;
use crate::formats::osbd::{Ambient, PRIORITIES};
use crate::formats::sndd::{Codec, TICKS_PER_SECOND, channel_word};
use crate::prose::percent;
use crate::report::figures;

/// Returns the name of the field with this key.
pub fn title(key: &str) -> &str {
    if key == "permutations" { "permutation" } else { key.trim_start_matches("permutations.") }
}

/// Returns the value of the field with this key, for a terminal. It is not yet printable.
pub fn plain_value(key: &str, value: &Value) -> String {
    word(key, value, in_backticks)
}

pub fn word(key: &str, value: &Value, quote: Quote) -> String {
    match value {
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(number) => integer(key, *number),
        Value::Float(number) => number.get().to_string(),
        Value::Chance(chance) => percent(chance.get().into()),
        Value::Range([min, max]) if min == max => min.get().to_string(),
        Value::Range([min, max]) => format!("{} to {}", min.get(), max.get()),
        Value::Name(name) if name.is_empty() => "none".into(),
        Value::Name(name) => quote(&name.to_string()),
        Value::Permutation { weight, volume, pitch, sound } => format!(
            "{} (weight {weight}, volume {}, pitch {})",
            word(key, &Value::Name(sound.clone()), quote),
            word(key, &Value::Range(*volume), quote),
            word(key, &Value::Range(*pitch), quote),
        ),
        Value::Levels(levels) => figures::levels(levels),
        Value::Codec(Codec::Pcm) => "PCM".into(),
        Value::Codec(Codec::MsAdpcm) => "MS ADPCM".into(),
        Value::Codec(Codec::Ima4) => "IMA4".into(),
        Value::Codec(Codec::Compressed) => "compressed".into(),
        Value::Digest(digest) => digest.to_string(),
    }
}

fn integer(key: &str, number: u32) -> String {
    match (key, number) {
        ("priority", 0..4) => PRIORITIES[number as usize].into(),
        ("flags", 0) => "none".into(),
        ("flags", 1..8) => Ambient::flag_names(number).join(" "),
        ("channels", 1 | 2) => channel_word(number).into(),
        ("rate", _) => format!("{number} Hz"),
        ("duration", _) => format!("{:.2} s", f64::from(number) / f64::from(TICKS_PER_SECOND)),
        ("size", _) => format!("{number} bytes"),
        _ => number.to_string(),
    }
}
