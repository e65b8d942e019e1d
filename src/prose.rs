//! Puts numbers and lists into words, for every message and report.

use std::fmt::Display;

/// Returns a number of things in words, such as "1 error" or "2 errors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Returns a list in words, such as "a, b and c". An empty list gives no text.
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

/// Lists the first `most` items and how many are left, such as "a, b and 3 more".
pub fn first_few(most: usize, items: impl ExactSizeIterator<Item = String>) -> String {
    let rest = items.len().saturating_sub(most);
    all_of(items.take(most).chain((rest > 0).then(|| format!("{rest} more"))))
}

/// Returns a chance from 0 to 1 as a percentage. Only what never or always happens is 0% or 100%.
pub fn percent(chance: f64) -> String {
    match (chance * 1000.0).round() {
        0.0 if chance > 0.0 => "<0.1%".into(),
        1000.0 if chance < 1.0 => ">99.9%".into(),
        tenths => format!("{}%", tenths / 10.0),
    }
}
