//! What one sound call does with the name that it is given.

use foldhash::HashSet;

use super::arguments::Argument;
use super::commands::Command;
use super::fault::{ScriptFault, excerpt};
use super::tokens::{Class, Token};
use super::{BareWord, Script};
use crate::formats::{Fault, Name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Without parentheses. A bare word is always a string.
    Old,
    /// With parentheses. A bare word is a variable, if there is one of that name.
    New,
}

pub struct Call<'t> {
    pub command: Command,
    pub style: Style,
    pub arguments: Vec<Argument<'t>>,
}

impl Script {
    /// `locals` are the variables and parameters of the function that makes the call.
    pub(super) fn add_call(&mut self, call: &Call<'_>, locals: &HashSet<&str>) {
        let command = call.command;
        let Some(argument) = call.arguments.get(command.name_position()) else { return };
        self.bad_calls.extend(quoting_fault(command, argument));
        match (call.style, argument.as_slice()) {
            (Style::Old, [name, ..]) if name.is_text() => {
                self.plays.extend(command.play(name.to_name()));
            }
            (Style::Old, _) => {}
            (Style::New, [name]) if name.class == Class::String => {
                self.plays.extend(command.play(name.to_name()));
            }
            (Style::New, [word]) if word.class == Class::Word && !locals.contains(word.text) => {
                let play = command.play(word.to_name());
                self.bare_words.push(BareWord { word: word.to_name(), play });
            }
            (Style::New, _) => {
                self.plays_computed_name |= command.plays().is_some();
                self.add_values(argument);
            }
        }
    }

    pub(super) fn add_values(&mut self, tokens: &[Token<'_>]) {
        let texts = tokens.iter().filter(|token| token.is_text());
        self.values.extend(texts.map(|token| Name::from(Name::from(token.text).cut())));
    }
}

/// The fault of a name that needs quotes and has none.
fn quoting_fault(command: Command, argument: &[Token<'_>]) -> Option<Fault> {
    // What the author meant as one name.
    let tokens = argument.chunk_by(Token::touches).next()?;
    let command = command.name;
    let written = excerpt(tokens);
    let fault = match tokens {
        [number, ..] if number.class == Class::Number => {
            ScriptFault::NumberAsName { command, number: excerpt(&[*number]), written }
        }
        [stem, dot, ..]
            if stem.class == Class::Word
                && dot.class == Class::Number
                && dot.text.starts_with('.') =>
        {
            ScriptFault::DotInName { command, stem: excerpt(&[*stem]), written }
        }
        _ => return None,
    };
    Some(fault.at(tokens.first()?.span.through(tokens.last()?.span)))
}
