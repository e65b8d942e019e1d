//! Says where in a patch a value can be changed without changing what the patch does.

use foldhash::HashMap;

use crate::formats::Span;

/// Lists the options whose value a command writes. The values of all others select elements.
const NEW_VALUE_OPTIONS: [&str; 2] = ["-n", "--new-val"];

pub struct PatchText<'a> {
    text: &'a str,
    /// Holds each value by which a directive may select elements, with the offset of the last that
    /// does.
    selectors: HashMap<&'a str, usize>,
}

impl<'a> PatchText<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut selectors = HashMap::default();
        let mut offset = 0;
        for line in text.split_inclusive('\n') {
            if line.starts_with('@') {
                selectors.extend(selectors_in(line).map(|selector| (selector, offset)));
            }
            offset += line.len();
        }
        Self { text, selectors }
    }

    /// Tells whether `new` can stand in place of the text at `span`, which is an element's text or
    /// the new value of a command.
    pub fn can_hold(&self, span: Span, new: &str) -> bool {
        let before = &self.text[..span.range().start];
        let old = &self.text[span.range()];
        let is_selected_later = [old, new].iter().any(|value| {
            self.selectors.get(value.trim()).is_some_and(|&offset| offset > before.len())
        });
        let is_element_text = before.trim_end().ends_with('>');
        let is_one_word = !new.contains(' ') && !new.starts_with('-');
        !is_selected_later && (is_element_text || ends_in_new_value_option(before) && is_one_word)
    }
}

fn ends_in_new_value_option(text: &str) -> bool {
    let unquoted = text.strip_suffix('\'').unwrap_or(text);
    let last_word = unquoted.strip_suffix([' ', '=']).and_then(|rest| words(rest).next_back());
    last_word.is_some_and(|word| NEW_VALUE_OPTIONS.contains(&word))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let is_separator = |character: char| character.is_whitespace() || "\"'=".contains(character);
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Returns every word but a new value, and each phrase in single quotes.
fn selectors_in(directive: &str) -> impl Iterator<Item = &str> {
    let pairs = words(directive).zip(words(directive).skip(1));
    let selecting = pairs.filter(|(previous, _)| !NEW_VALUE_OPTIONS.contains(previous));
    let phrases = directive.split('\'').filter(|piece| piece.contains(' '));
    selecting.map(|(_, word)| word).chain(phrases.map(str::trim))
}
