//! Turns the facts of a finding into its words. This happens last, and only for what is shown.

use std::fmt::{Debug, Display};

use super::{Edit, Mark};
use crate::input::Place;
use crate::prose::all_of;

/// A sentence names at most this many items.
pub const LISTED: usize = 3;

pub const HIDDEN_TXT: &str =
    "Windows hides a `.txt` unless \"File name extensions\" is ticked in Explorer's View menu.";
pub const GIVE_DEPENDENCY: &str = "Add a `--base` for each package that `DependsOn` names.";

/// Says what a rule found, as typed data.
pub trait Facts: Debug + Send + Sync + 'static {
    fn word(&self) -> Wording;

    /// Returns the other places that have a part in the fault.
    fn related(&self) -> Vec<Related> {
        Vec::new()
    }

    /// Says what would mend it.
    fn edit(&self) -> Option<Edit> {
        None
    }

    /// Tells whether the fault is that a play finds its sound, and yet too little of that is heard.
    /// Such a play is compared with the base's by what is heard, and not by its findings.
    fn is_of_silent_play(&self) -> bool {
        false
    }

    /// Says where the fault shows, if it is in a sound's samples.
    fn mark(&self) -> Option<Mark> {
        None
    }
}

#[derive(Debug, Default)]
pub struct Wording {
    /// Says what the field at fault is.
    pub label: String,
    /// Says what is wrong. If the finding is about a resource, its name and `lead` go in front.
    pub predicate: String,
    pub lead: &'static str,
    /// It goes in front of `predicate` if the finding is about a file or script.
    pub file_lead: &'static str,
    /// Says what the game will do, if there is more to say than the rule's own text.
    pub effect: Option<String>,
    /// Says how to mend it, if there is more to say than the rule's own text.
    pub help: Option<String>,
    /// Holds help that is true of every finding with the same cause, where `help` names
    /// particulars.
    pub general_help: Option<String>,
    /// Holds the particulars of `help` in a few words, for a finding that is only listed.
    pub suggestion: Option<String>,
}

impl Wording {
    pub fn new(label: impl Into<String>, predicate: impl Into<String>) -> Self {
        Self { label: label.into(), predicate: predicate.into(), ..Self::default() }
    }

    pub fn effect(self, effect: impl Into<String>) -> Self {
        Self { effect: Some(effect.into()), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn general_help(self, help: impl Into<String>) -> Self {
        Self { general_help: Some(help.into()), ..self }
    }

    pub fn suggestion(self, suggestion: impl Into<String>) -> Self {
        Self { suggestion: Some(suggestion.into()), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Related {
    pub place: Place,
    pub label: String,
    /// Tells whether its bytes say more than its label, and so are worth showing.
    pub has_excerpt: bool,
}

impl Related {
    pub fn shown(place: Place, label: impl Into<String>) -> Self {
        Self { place, label: label.into(), has_excerpt: true }
    }

    /// Relates a place that needs no excerpt, such as where a resource gets its name.
    pub fn named(place: Place, label: impl Into<String>) -> Self {
        Self { place, label: label.into(), has_excerpt: false }
    }
}

/// Holds the first few distinct items of a list that may be long.
#[derive(Debug)]
pub struct Few<T> {
    items: Vec<T>,
    has_more: bool,
}

impl<T: Ord> FromIterator<T> for Few<T> {
    fn from_iter<I: IntoIterator<Item = T>>(all: I) -> Self {
        // More than are named, so that repeats among them do not hide that there are others.
        let mut items: Vec<T> = all.into_iter().take(4 * LISTED).collect();
        items.sort();
        items.dedup();
        let has_more = items.len() > LISTED;
        items.truncate(LISTED);
        items.shrink_to_fit();
        Self { items, has_more }
    }
}

impl<T> Few<T> {
    /// Gives words such as "a, b and others". It is `None` if there are no items.
    pub fn prose<D: Display>(&self, word: impl Fn(&T) -> D) -> Option<String> {
        let words = self.items.iter().map(|item| word(item).to_string());
        (!self.items.is_empty())
            .then(|| all_of(words.chain(self.has_more.then(|| "others".into()))))
    }
}

#[cfg(test)]
mod tests {
    use super::Few;

    fn prose(items: &[u8]) -> Option<String> {
        items.iter().collect::<Few<_>>().prose(|item| **item)
    }

    #[test]
    fn a_long_list_ends_in_others() {
        assert_eq!(prose(&[]), None);
        assert_eq!(prose(&[2, 2]).unwrap(), "2");
        assert_eq!(prose(&[3, 1, 2, 1]).unwrap(), "1, 2 and 3");
        assert_eq!(prose(&[4, 3, 2, 1]).unwrap(), "1, 2, 3 and others");
    }
}
