//! Matches `--name` against the forms in which people write a name.

use glob::{MatchOptions, Pattern};

use crate::formats::Name;
use crate::game::Forms;

pub fn matches(pattern: &Pattern, name: &Name) -> bool {
    let Forms { whole, bare, key } = Forms::of(name);
    // Were the tag always tried, `s*` would match every SNDD.
    let tag = String::from_utf8_lossy(whole.get(..4).unwrap_or(whole)).to_ascii_lowercase();
    let asks_for_tag = pattern.as_str().to_ascii_lowercase().contains(&Pattern::escape(&tag));
    let whole = (asks_for_tag || whole.ends_with(b".bsl")).then_some(whole);
    let mut forms = [Some(bare), whole, key.as_deref()].into_iter().flatten();
    forms.any(|form| matches_suffix_aside(pattern, &String::from_utf8_lossy(form)))
}

/// Tells whether a name matches. Its suffix counts only if the pattern asks for one, or `*imp*`
/// would match every impulse.
fn matches_suffix_aside(pattern: &Pattern, name: &str) -> bool {
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let matches = |text| pattern.matches_with(text, options);
    let Some((stem, suffix)) = name.rsplit_once('.') else { return matches(name) };
    let written = pattern.as_str().to_ascii_lowercase();
    let asks_for_suffix = written.contains('.') || written.ends_with(&suffix.to_ascii_lowercase());
    matches(stem) || asks_for_suffix && matches(name)
}
