//! Matches `--name` against the forms in which people write a name.

use glob::{MatchOptions, Pattern};

use super::Kind;
use crate::formats::{Name, osbd, referrers};

/// Letter case does not matter, and a tag, a suffix and a script's folder may be left off.
pub fn matches(pattern: &Pattern, name: &Name, kind: Option<Kind>) -> bool {
    let whole = name.to_string();
    let bare = match kind {
        Some(Kind::Script) => whole.rsplit('/').next().unwrap_or(&whole).into(),
        Some(Kind::Referrer) => Name::from(referrers::untagged(name)).to_string(),
        _ => Name::from(name.untagged()).to_string(),
    };
    let mut forms = vec![bare];
    // Were the tag always tried, `s*` would match every SNDD.
    let tag = Pattern::escape(whole.get(..4).unwrap_or(&whole)).to_ascii_lowercase();
    if kind == Some(Kind::Script) || pattern.as_str().to_ascii_lowercase().contains(&tag) {
        forms.push(whole);
    }
    if matches!(kind, Some(Kind::Ambient | Kind::Group | Kind::Impulse)) {
        forms.push(Name::from(&*osbd::key_of(name)).to_string());
    }
    forms.iter().any(|form| matches_suffix_aside(pattern, form))
}

/// The suffix counts only if the pattern asks for one, or `*imp*` would match every impulse.
fn matches_suffix_aside(pattern: &Pattern, name: &str) -> bool {
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let matches = |text| pattern.matches_with(text, options);
    let Some((stem, suffix)) = name.rsplit_once('.') else { return matches(name) };
    let written = pattern.as_str().to_ascii_lowercase();
    let asks_for_suffix = written.contains('.') || written.ends_with(&suffix.to_ascii_lowercase());
    matches(stem) || asks_for_suffix && matches(name)
}
