//! Puts chances, ranges and levels into words.

use crate::game::Levels;
use crate::input::Platform;

/// Words a number with at most three decimals, and no zeros at the end.
pub fn number(value: f64) -> String {
    let rounded = (value * 1000.0).round() / 1000.0;
    match rounded.abs() {
        0.001..1e6 => rounded.to_string(),
        _ if value == 0.0 => "0".into(),
        _ => format!("{value:.1e}"),
    }
}

fn range([low, high]: [String; 2]) -> String {
    if low == high { low } else { format!("{low} to {high}") }
}

/// Words a range as "0.9 to 1.1", or as "1" if the ends are equal.
pub fn number_range(ends: [impl Into<f64>; 2]) -> String {
    range(ends.map(|end| number(end.into())))
}

/// Words a range as "-16.7 to 0 dB". An end that is `None` is silence.
pub fn decibel_range(ends: [Option<f64>; 2]) -> String {
    let words = range(ends.map(|end| end.map_or("silent".into(), number)));
    if ends == [None, None] { words } else { format!("{words} dB") }
}

/// Words something for both platforms, or once if the words are the same.
pub fn on_each_platform(words: impl Fn(Platform) -> String) -> String {
    match [Platform::Windows, Platform::Mac].map(words) {
        [windows, mac] if windows == mac => windows,
        [windows, mac] => format!("{windows} on Windows, {mac} on Mac"),
    }
}

/// Words levels as "level 3" or "levels 0-4, 6".
pub fn levels<'a>(levels: impl IntoIterator<Item = &'a u8>) -> String {
    levels.into_iter().copied().collect::<Levels>().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prose::percent;

    #[test]
    fn a_small_figure_is_not_rounded_to_nothing() {
        assert_eq!([0.0, 0.0001, 0.275, 0.9999].map(percent), ["0%", "<0.1%", "27.5%", ">99.9%"]);
        assert_eq!([0.0, 0.00002, 0.1 + 0.2, 3e30].map(number), ["0", "2.0e-5", "0.3", "3.0e30"]);
    }

    #[test]
    fn a_range_of_one_value_is_that_value() {
        assert_eq!(number_range([1.0, 1.0]), "1");
        assert_eq!(decibel_range([None, Some(-6.0)]), "silent to -6 dB");
        assert_eq!(decibel_range([None, None]), "silent");
    }
}
