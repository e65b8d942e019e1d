//! Reads what a BSL script says about sounds. Only calls and declarations are parsed.

mod arguments;
mod calls;
mod commands;
mod cursor;
mod fault;
mod moment;
mod parameters;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::BTreeSet;

use encoding_rs::{Encoding, UTF_8};

use super::play::Play;
use super::{Fault, Field, GitLfsPointer, Name, Span};
pub use commands::{Action, Command, command_names};
use cursor::Cursor;
pub use fault::ScriptFault;
use tokens::{Class, tokenize};

/// Represents a bare word passed as a sound's name in parentheses. The level's other scripts decide
/// what it means: a variable, a function, or else the name itself.
#[derive(Clone, Debug)]
pub struct BareWord {
    pub word: Field<Name>,
    /// This is `None` for a command that only controls a sound.
    pub play: Option<Play>,
}

/// Represents a call that stops or fades an ambient.
#[derive(Clone, Debug)]
pub struct Control {
    pub command: Command,
    /// This is empty if the call gives none.
    pub name: Field<Name>,
    /// Says whether the name is a bare word in parentheses, and so may be a variable.
    pub is_bare_word: bool,
}

/// Says how loudly a call plays its sound, or the volume that it fades to.
#[derive(Clone, Debug)]
pub struct Volume {
    pub command: Command,
    pub name: Name,
    pub volume: f32,
    /// Holds the length of the fade, or 0.
    pub seconds: f32,
}

/// Represents a call of something that is named like a sound command, but is none. It may be a
/// function.
#[derive(Clone, Debug)]
pub struct UnknownCall {
    pub callee: Field<Name>,
    /// Says whether it has neither arguments nor parentheses. The game steps over such a word.
    pub stands_alone: bool,
    /// Holds the first string or word among its arguments.
    pub first_string: Option<Name>,
}

/// Represents a `sound_dialog_play` that does not wait for the line which was started before it.
#[derive(Clone, Debug)]
pub struct HastyLine {
    pub line: Field<Name>,
    pub previous: Name,
    /// The script sleeps for this many ticks between the two.
    pub ticks_after: u32,
}

/// Represents a bare word where a number belongs. It is a fault unless the level has such a
/// variable.
#[derive(Clone, Debug)]
pub struct WordAsNumber {
    pub word: Name,
    pub fault: Fault,
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub plays: Vec<Play>,
    pub bare_words: Vec<BareWord>,
    /// Says whether a sound's name comes from a local variable, a parameter or an expression.
    pub plays_computed_name: bool,
    pub globals: BTreeSet<Name>,
    pub functions: BTreeSet<Name>,
    /// Holds the strings that are assigned or passed, and so could reach a variable.
    pub values: BTreeSet<Name>,
    /// Holds the names in calls that are at fault, and so do not play what they were meant to.
    pub meant_names: BTreeSet<Name>,
    pub controls: Vec<Control>,
    /// Holds the volumes that the text gives as numbers.
    pub volumes: Vec<Volume>,
    pub unknown_calls: Vec<UnknownCall>,
    pub hasty_lines: Vec<HastyLine>,
    /// Tells whether it comes from an index that lacks the lines which are timed by `sleep`.
    pub lacks_timed_lines: bool,
    pub words_as_numbers: Vec<WordAsNumber>,
    /// Holds the sound calls that do not do what they seem to.
    pub bad_calls: Vec<Fault>,
    /// Holds what stops the game from loading the rest of the file.
    pub load_fault: Option<Fault>,
}

/// Reads a script as far as the game would. Spans are of the decoded text.
pub fn parse(bytes: &[u8]) -> Script {
    let (text, ..) = UTF_8.decode(bytes);
    let mut script = match refuse_encoding(bytes, &text) {
        Ok(()) => statements::read(&tokenize(&text)),
        Err(fault) => Script { load_fault: Some(fault), ..Script::default() },
    };
    if script.load_fault.is_some() {
        script.add_every_declaration(&text.replace('\0', ""));
    }
    script
}

/// Returns whether the game reads `name` as one word when it has no quotes.
pub fn is_plain_word(name: &str) -> bool {
    matches!(tokenize(name)[..], [word] if word.class == Class::Word && word.text == name)
}

/// Returns the names that a script declares with a type, whatever their scope.
pub fn typed_names(text: &str) -> Vec<&str> {
    let tokens = tokenize(text);
    let pairs = tokens.iter().zip(tokens.iter().skip(1));
    let declared = pairs.filter(|(first, _)| first.is_any(&["bool", "float", "int", "string"]));
    declared.map(|(_, name)| name.text).collect()
}

/// Fails unless the file is plain text with one byte for each ASCII character.
fn refuse_encoding(bytes: &[u8], text: &str) -> Result<(), Fault> {
    GitLfsPointer::refuse(bytes)?;
    let fault = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => ScriptFault::ByteOrderMark { encoding: encoding.name() },
        (None, [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..]) => ScriptFault::Utf16,
        (None, _) => return Ok(()),
    };
    Err(fault.at(Span::from(0..text.ceil_char_boundary(1))))
}

impl Script {
    /// Adds what a script that does not load would declare, so that its one fault causes no
    /// findings in the level's other scripts. Any variable in it may be a global.
    fn add_every_declaration(&mut self, text: &str) {
        let tokens = tokenize(text);
        let mut rest = tokens.iter();
        while let Some(keyword) = rest.find(|token| token.is_any(&["var", "func"])) {
            let names = if keyword.is("var") { &mut self.globals } else { &mut self.functions };
            let name = Cursor::new(rest.as_slice()).take_declared_name();
            names.extend(name.map(|name| Name::from(name.text)));
        }
    }
}
