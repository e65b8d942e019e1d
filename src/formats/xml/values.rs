//! Numbers and enums, in exactly the spellings that OniSplit takes.

use crate::formats::osbd::layout::Integer;

type Names = &'static [(&'static str, u32)];

const PRIORITIES: Names = &[("Low", 0), ("Normal", 1), ("High", 2), ("Highest", 3)];
const GROUP_FLAGS: Names = &[("PreventRepeat", 1), ("None", 0)];
const AMBIENT_FLAGS: Names =
    &[("InterruptTracksOnStop", 1), ("PlayOnce", 2), ("CanPan", 4), ("None", 0)];

/// An error says what to write instead.
pub fn float(text: &str) -> Result<f32, String> {
    match text.trim_ascii() {
        "INF" | "Infinity" => Ok(f32::INFINITY),
        "-INF" | "-Infinity" => Ok(f32::NEG_INFINITY),
        "NaN" => Ok(f32::NAN),
        text => match text.parse::<f32>() {
            Ok(value) if value.is_finite() => Ok(value),
            _ if text.replacen(',', ".", 1).parse::<f32>().is_ok() && text.contains(',') => {
                Err("Write a decimal point, not a comma, and no thousands separator.".into())
            }
            _ => Err("Write a number, such as `0.5`.".into()),
        },
    }
}

/// An error says what to write instead.
pub fn integer(text: &str, form: Integer) -> Result<u32, String> {
    let text = text.trim_ascii();
    let flags = |names, max| match text {
        "" => Ok(0),
        _ => enumeration(text, names, max)
            .ok_or_else(|| format!("Use {}, separated by single spaces.", list(names))),
    };
    match form {
        Integer::Unsigned => (text.parse().ok())
            .filter(|_| !text.starts_with('+'))
            .ok_or_else(|| "Write a whole number without a sign.".into()),
        Integer::Signed => {
            (text.parse().map(i32::cast_unsigned)).map_err(|_| "Write a whole number.".into())
        }
        Integer::Priority => enumeration(text, PRIORITIES, u32::MAX)
            .ok_or_else(|| format!("Use one of {}.", list(PRIORITIES))),
        Integer::AmbientFlags => flags(AMBIENT_FLAGS, u32::MAX),
        Integer::GroupFlags => flags(GROUP_FLAGS, u16::MAX.into()),
    }
}

/// One number, or names with one space or comma between them.
fn enumeration(text: &str, names: Names, max: u32) -> Option<u32> {
    if let Ok(number) = text.parse::<i64>() {
        return u32::try_from(number).ok().filter(|&number| number <= max);
    }
    text.split([' ', ',']).try_fold(0, |bits, word| {
        let known = names.iter().find(|it| it.0 == word.trim_ascii())?;
        Some(bits | known.1)
    })
}

fn list(names: Names) -> String {
    let names: Vec<_> = names.iter().map(|it| format!("`{}`", it.0)).collect();
    format!("{}, in this letter case", names.join(", "))
}
