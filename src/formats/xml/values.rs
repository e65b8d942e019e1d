//! Reads numbers and enums, in exactly the spellings that OniSplit takes.

use std::fmt;

use crate::formats::osbd::layout::Integer;
use crate::formats::osbd::{self, Ambient};

/// Holds the names of an enum, and their values.
type Names = &'static [(&'static str, u32)];

const PRIORITIES: Names = {
    const NAMES: [&str; 4] = osbd::PRIORITIES;
    &[(NAMES[0], 0), (NAMES[1], 1), (NAMES[2], 2), (NAMES[3], 3)]
};
const GROUP_FLAGS: Names = &[("PreventRepeat", 1), ("None", 0)];
const AMBIENT_FLAGS: Names = &Ambient::FLAGS;

/// Says what a text should have been. Its `Display` tells the user what to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Number,
    DecimalPoint,
    Unsigned,
    Signed,
    OneOf(Names),
    Flags(Names),
    /// It should be a whole number within these bounds.
    Within(i32, i32),
    /// It should be a list of at least so many numbers.
    Numbers(usize),
    Color,
    /// It should be among these names, which have spaces between them.
    Among(&'static str),
}

/// Says which texts OniSplit takes for a field whose value has no bearing on sound.
#[derive(Clone, Copy)]
pub enum Value {
    Float,
    /// It takes a whole number within these bounds.
    Integer(i32, i32),
    /// It takes a whole number up to this one, written without a sign.
    Unsigned(i32),
    /// It takes a list of at least so many numbers.
    Floats(usize),
    Color,
    /// It takes these names, which have spaces between them.
    Words(&'static str, Words),
}

/// Says how OniSplit matches a text with a list of names. An enum may also be given as a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Words {
    ExactlyOne,
    Enum,
    EnumInAnyCase,
    /// Unlike the others, this takes an empty text.
    Flags,
}

impl Value {
    pub fn check(self, text: &str) -> Result<(), Expected> {
        let words = || text.split_whitespace();
        let (is_valid, expected) = match self {
            Self::Float => return float(text).map(drop),
            Self::Integer(min, max) => (
                text.trim().parse().is_ok_and(|number| (min..=max).contains(&number)),
                Expected::Within(min, max),
            ),
            Self::Unsigned(max) => {
                Self::Integer(0, max).check(text)?;
                (!has_sign(text), Expected::Unsigned)
            }
            Self::Floats(count) => (
                words().count() >= count && words().all(|word| float(word).is_ok()),
                Expected::Numbers(count),
            ),
            Self::Color => (
                words().count() >= 3
                    && words().all(|word| word.parse::<u8>().is_ok() && !has_sign(word)),
                Expected::Color,
            ),
            Self::Words(names, matching) => (matching.takes(text, names), Expected::Among(names)),
        };
        if is_valid { Ok(()) } else { Err(expected) }
    }
}

fn has_sign(number: &str) -> bool {
    number.trim_start().starts_with(['+', '-'])
}

impl Words {
    fn takes(self, text: &str, names: &str) -> bool {
        let is_known = |word: &str| {
            names.split(' ').any(|name| {
                name == word || self == Self::EnumInAnyCase && name.eq_ignore_ascii_case(word)
            })
        };
        match (self, text.trim()) {
            (Self::ExactlyOne, _) => is_known(text),
            (_, "") => self == Self::Flags,
            (_, number) if number.parse::<i64>().is_ok() => true,
            (Self::EnumInAnyCase, text) => {
                text.split_whitespace().flat_map(|word| word.split(',')).all(is_known)
            }
            (_, text) => text.split(SEPARATORS).map(str::trim).all(is_known),
        }
    }
}

impl Expected {
    /// Returns the valid spelling of `text`, if only one can be meant.
    pub fn correct(self, text: &str) -> Option<String> {
        match self {
            Self::DecimalPoint if !may_group_thousands(text) => Some(text.replacen(',', ".", 1)),
            Self::OneOf(names) | Self::Flags(names) => {
                in_right_case(text, names.iter().map(|(name, _)| *name))
            }
            Self::Among(names) => {
                in_right_case(text, names.split(' ')).filter(|meant| meant != text)
            }
            _ => None,
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names: Names| {
            names.iter().map(|(name, _)| format!("`{name}`")).collect::<Vec<_>>().join(", ")
        };
        match self {
            Self::Number => f.write_str("Write a number, such as `0.5`."),
            Self::DecimalPoint => {
                f.write_str("Write a decimal point, not a comma, and no thousands separator.")
            }
            Self::Unsigned => f.write_str("Write a whole number without a sign."),
            Self::Signed => f.write_str("Write a whole number."),
            Self::Within(i32::MIN, _) => Self::Signed.fmt(f),
            Self::Within(min, i32::MAX) => write!(f, "Write a whole number from {min} up."),
            Self::Within(min, max) => write!(f, "Write a whole number from {min} to {max}."),
            Self::Numbers(0) => {
                f.write_str("Write numbers with spaces between them, and no commas.")
            }
            Self::Numbers(count) => {
                write!(f, "Write {count} numbers with spaces between them, and no commas.")
            }
            Self::Color => {
                f.write_str("Write 3 or 4 whole numbers from 0 to 255, with spaces between them.")
            }
            Self::Among(names) => {
                write!(f, "OniSplit knows these: `{}`.", names.replace(' ', "`, `"))
            }
            Self::OneOf(names) => write!(f, "Use one of {}, in this letter case.", list(names)),
            Self::Flags(names) => {
                write!(f, "Use {}, in this letter case, separated by single spaces.", list(names))
            }
        }
    }
}

pub fn float(text: &str) -> Result<f32, Expected> {
    let finite = |text: &str| text.parse().ok().filter(|value: &f32| value.is_finite());
    match text.trim_ascii() {
        "INF" | "Infinity" => Ok(f32::INFINITY),
        "-INF" | "-Infinity" => Ok(f32::NEG_INFINITY),
        "NaN" => Ok(f32::NAN),
        text => finite(text).ok_or_else(|| match finite(&text.replacen(',', ".", 1)) {
            Some(_) => Expected::DecimalPoint,
            None => Expected::Number,
        }),
    }
}

pub fn integer(text: &str, form: Integer) -> Result<u32, Expected> {
    let text = text.trim_ascii();
    let flags = |names, max| match text {
        "" => Ok(0),
        _ => enumeration(text, names, max).ok_or(Expected::Flags(names)),
    };
    match form {
        Integer::Unsigned if has_sign(text) => Err(Expected::Unsigned),
        Integer::Unsigned => text.parse().map_err(|_| Expected::Unsigned),
        Integer::Signed => text.parse().map(i32::cast_unsigned).map_err(|_| Expected::Signed),
        Integer::Priority => {
            enumeration(text, PRIORITIES, u32::MAX).ok_or(Expected::OneOf(PRIORITIES))
        }
        Integer::AmbientFlags => flags(AMBIENT_FLAGS, u32::MAX),
        Integer::GroupFlags => flags(GROUP_FLAGS, u16::MAX.into()),
    }
}

const SEPARATORS: [char; 2] = [' ', ','];

/// Returns how OniSplit writes an integer: by its names if it has them, and else as a number.
pub fn spell_integer(value: u32, form: Integer) -> String {
    let flags = |names: Names| {
        let set = names.iter().filter(|(_, bit)| value & bit != 0);
        let is_named = set.clone().fold(0, |bits, (_, bit)| bits | bit) == value;
        is_named.then(|| set.map(|(name, _)| *name).collect::<Vec<_>>().join(" "))
    };
    let named = match form {
        Integer::Unsigned => None,
        Integer::Signed => Some(value.cast_signed().to_string()),
        Integer::Priority => {
            PRIORITIES.iter().find(|(_, known)| *known == value).map(|(name, _)| (*name).into())
        }
        Integer::AmbientFlags => flags(AMBIENT_FLAGS),
        Integer::GroupFlags => flags(GROUP_FLAGS),
    };
    named.unwrap_or_else(|| value.to_string())
}

/// Reads one number, or names with one space or comma between them.
fn enumeration(text: &str, names: Names, max: u32) -> Option<u32> {
    if let Ok(number) = text.parse::<i64>() {
        return u32::try_from(number).ok().filter(|&number| number <= max);
    }
    text.split(SEPARATORS).try_fold(0, |bits, word| {
        let (_, value) = names.iter().find(|(name, _)| *name == word.trim_ascii())?;
        Some(bits | value)
    })
}

/// Returns `text` with each word spelt as in `names`, if only their letter case differs.
fn in_right_case(text: &str, names: impl Iterator<Item = &'static str> + Clone) -> Option<String> {
    let correct = |piece: &str| {
        let word = piece.trim_end_matches(SEPARATORS).trim_ascii();
        let name = names.clone().find(|name| name.eq_ignore_ascii_case(word))?;
        Some(piece.replacen(word, name, 1))
    };
    let corrected: String = text.split_inclusive(SEPARATORS).map(correct).collect::<Option<_>>()?;
    Some(corrected).filter(|corrected| !corrected.is_empty() && !corrected.ends_with(SEPARATORS))
}

/// `1,000` is one or a thousand, depending on who typed it.
fn may_group_thousands(text: &str) -> bool {
    text.trim_start_matches(['+', '-']).split_once(',').is_some_and(|(whole, fraction)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_spelt_as_in_dotnet() {
        assert_eq!(float(" 1E+2\n"), Ok(100.0));
        assert_eq!(float("-INF"), Ok(f32::NEG_INFINITY));
        assert_eq!(float("inf"), Err(Expected::Number));
        assert_eq!(float("0,5"), Err(Expected::DecimalPoint));
        assert_eq!(integer("+3", Integer::Unsigned), Err(Expected::Unsigned));
        assert_eq!(integer("-1", Integer::Signed), Ok(u32::MAX));
    }

    #[test]
    fn flags_have_one_separator_between_them() {
        let flags = |text| integer(text, Integer::AmbientFlags).ok();
        assert_eq!(flags(""), Some(0));
        assert_eq!(flags("PlayOnce CanPan"), Some(6));
        assert_eq!(flags("PlayOnce, CanPan"), None);
        assert_eq!(integer("65536", Integer::GroupFlags).ok(), None);
    }

    #[test]
    fn a_comma_is_corrected_unless_it_may_group_thousands() {
        let correct = |text| Expected::DecimalPoint.correct(text);
        assert_eq!(correct("-12,5").as_deref(), Some("-12.5"));
        assert_eq!(correct("0,125").as_deref(), Some("0.125"));
        assert_eq!(correct("1,250"), None);
    }

    #[test]
    fn letter_case_is_corrected_if_nothing_else_is_wrong() {
        let correct = |text| Expected::Flags(AMBIENT_FLAGS).correct(text);
        assert_eq!(correct("playonce,CANPAN").as_deref(), Some("PlayOnce,CanPan"));
        assert_eq!(correct("playonce Loop"), None);
        assert_eq!(correct("playonce,"), None);
        assert_eq!(Expected::OneOf(PRIORITIES).correct(""), None);
    }
}
