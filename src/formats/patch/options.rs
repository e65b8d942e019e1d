//! Reads the `Options` of a `@COMMAND`, split into words and then into options as XmlTools does
//! it.

use super::PatchFault;
use super::fault::excerpt;
use super::reader::Text;
use crate::formats::{Fault, Field, Span};

/// The installer's run of XmlTools puts this after the patch's own options.
const APPENDED: &str = " --no-backups --no-verbose ";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Flag,
    WithValue,
    /// It ends the run, or starts another.
    Forbidden,
}

/// Lists each option's long name, its letter and its form.
const OPTIONS: [(&str, Option<char>, Form); 24] = [
    ("add-values", Some('a'), Form::Flag),
    ("remove-values", None, Form::Flag),
    ("replace-value", None, Form::Flag),
    ("replace-all-values", None, Form::Flag),
    ("update-elements", Some('u'), Form::Flag),
    ("invert-elements", Some('i'), Form::Flag),
    ("no-backups", None, Form::Flag),
    ("no-verbose", None, Form::Flag),
    ("current-val", Some('c'), Form::WithValue),
    ("new-val", Some('n'), Form::WithValue),
    ("diff-old-new-val", Some('d'), Form::WithValue),
    ("positions", None, Form::WithValue),
    ("element-name", Some('e'), Form::WithValue),
    ("parent-element-name", None, Form::WithValue),
    ("attribute-name", None, Form::WithValue),
    ("attribute-value", None, Form::WithValue),
    ("xpath-expression", Some('x'), Form::WithValue),
    ("files", Some('f'), Form::WithValue),
    ("force-target-files", None, Form::WithValue),
    ("patch-files", Some('p'), Form::Forbidden),
    ("aei-patch-files-list", None, Form::Forbidden),
    ("help", Some('h'), Form::Forbidden),
    ("help-all", None, Form::Forbidden),
    ("version", Some('v'), Form::Forbidden),
];

pub type Word = Field<String>;

#[derive(Debug, Default)]
pub struct Options {
    /// Holds each option's long name, with its value, or with the word that holds it if it takes
    /// none.
    given: Vec<(&'static str, Word)>,
    /// Holds the words that are neither options nor values.
    pub strays: Vec<Word>,
}

impl Options {
    pub fn read(text: Text<'_>) -> Result<Self, Fault> {
        let padded = format!("{} ", text.value);
        let forbidden = ["--patch-files ", "--aei-patch-files-list ", "-p "];
        if let Some(found) = forbidden.into_iter().find(|option| padded.contains(option)) {
            return Err(Fault::at(text.span, PatchFault::Forbidden(found.trim_end().into())));
        }
        let mut options = Self::default();
        let mut words = split(text)?.into_iter();
        while let Some(word) = words.next() {
            let read = if let Some(long) = word.value.strip_prefix("--") {
                options.read_long(long, &word, &mut words)
            } else if let Some(letters) =
                word.value.strip_prefix('-').filter(|rest| !rest.is_empty())
            {
                options.read_letters(letters, &word, &mut words)
            } else {
                options.strays.push(word);
                continue;
            };
            read.map_err(|kind| Fault::at(word.span, kind))?;
        }
        Ok(options)
    }

    /// Returns the last value of the option with this long name.
    pub fn get(&self, name: &str) -> Option<&Word> {
        self.given.iter().rev().find(|(given, _)| *given == name).map(|(_, value)| value)
    }

    fn read_long(
        &mut self,
        text: &str,
        word: &Word,
        rest: &mut impl Iterator<Item = Word>,
    ) -> Result<(), PatchFault> {
        let (name, attached) = match text.split_once('=') {
            Some((name, value)) => (name, Some(value)),
            None => (text, None),
        };
        // Two hyphens may also stand before a letter.
        let known = OPTIONS.into_iter().find(|(long, letter, _)| {
            *long == name || letter.is_some_and(|letter| name.chars().eq([letter]))
        });
        let shown = || excerpt(&format!("--{name}"));
        let (long, _, form) = known.ok_or_else(|| PatchFault::UnknownOption(shown()))?;
        let value = match form {
            Form::Forbidden => return Err(PatchFault::Forbidden(shown())),
            Form::Flag if attached.is_some() => return Err(PatchFault::UnwantedValue(shown())),
            Form::Flag => Some(word.clone()),
            Form::WithValue => attached.map(|value| tail(word, value)).or_else(|| rest.next()),
        };
        self.given.extend(value.map(|value| (long, value)));
        Ok(())
    }

    /// Reads options such as `-ie X` and `-n7`.
    fn read_letters(
        &mut self,
        text: &str,
        word: &Word,
        rest: &mut impl Iterator<Item = Word>,
    ) -> Result<(), PatchFault> {
        let mut letters = text.chars();
        while let Some(letter) = letters.next() {
            match OPTIONS.into_iter().find(|(_, known, _)| *known == Some(letter)) {
                None => return Err(PatchFault::UnknownOption(excerpt(&word.value))),
                Some((_, _, Form::Forbidden)) => {
                    return Err(PatchFault::Forbidden(excerpt(&word.value)));
                }
                Some((long, _, Form::Flag)) => self.given.push((long, tail(word, ""))),
                Some((long, _, Form::WithValue)) => {
                    let value = match letters.as_str() {
                        "" => rest.next(),
                        attached => {
                            Some(tail(word, attached.strip_prefix('=').unwrap_or(attached)))
                        }
                    };
                    self.given.extend(value.map(|value| (long, value)));
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Returns the `value` that ends `word`. It has a span of its own only if quotes have not moved it.
fn tail(word: &Word, value: &str) -> Word {
    let len = value.len() as u32;
    let is_verbatim = word.span.len as usize == word.value.len() && len > 0;
    let span = if is_verbatim {
        word.span.part(word.span.len.saturating_sub(len), len)
    } else {
        word.span
    };
    Field { value: value.into(), span }
}

/// Represents a character of the command line, or a quote that only groups others.
#[derive(Clone, Copy)]
enum Symbol {
    Quote,
    Plain(char),
}

/// Splits a text into symbols: `'` quotes, and `''` is an apostrophe. What was appended has the
/// span of the whole.
fn symbols(text: Text<'_>) -> Vec<Field<Symbol>> {
    let mut symbols = Vec::new();
    let mut characters = text.value.char_indices().peekable();
    while let Some((offset, character)) = characters.next() {
        let (value, len) = match character {
            '\'' if characters.next_if(|(_, next)| *next == '\'').is_some() => {
                (Symbol::Plain('\''), 2)
            }
            '\'' => (Symbol::Quote, 1),
            _ => (Symbol::Plain(character), character.len_utf8()),
        };
        symbols.push(Field { value, span: text.span.part(offset as u32, len as u32) });
    }
    let appended = APPENDED
        .chars()
        .map(|character| Field { value: Symbol::Plain(character), span: text.span });
    symbols.extend(appended);
    symbols
}

fn split(text: Text<'_>) -> Result<Vec<Word>, Fault> {
    let symbols = symbols(text);
    let mut rest = symbols.as_slice();
    let mut words = Vec::new();
    while let Some((first, after_first)) = rest.split_first() {
        let end = match first.value {
            Symbol::Plain(' ') => {
                rest = after_first;
                continue;
            }
            Symbol::Quote => {
                after_first.iter().position(|symbol| matches!(symbol.value, Symbol::Quote))
            }
            Symbol::Plain(_) => {
                after_first.iter().position(|symbol| matches!(symbol.value, Symbol::Plain(' ')))
            }
        };
        let (word, after_word) = end
            .and_then(|end| rest.split_at_checked(end.saturating_add(2)))
            .ok_or_else(|| Fault::at(first.span, PatchFault::UnclosedQuote))?;
        words.push(join(word, first.span));
        rest = after_word;
    }
    Ok(words)
}

/// Returns the word without its quotes and outer blanks.
fn join(symbols: &[Field<Symbol>], span_if_blank: Span) -> Word {
    let plain = symbols.iter().filter_map(|symbol| match symbol.value {
        Symbol::Plain(value) => Some(Field { value, span: symbol.span }),
        Symbol::Quote => None,
    });
    let text: String = plain.clone().map(|character| character.value).collect();
    let visible = plain.filter(|character| !character.value.is_whitespace());
    let span = visible.map(|character| character.span).reduce(Span::through);
    Field { value: text.trim().into(), span: span.unwrap_or(span_if_blank) }
}
