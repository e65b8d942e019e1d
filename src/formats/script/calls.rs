//! Records what each call means for sound.

use foldhash::HashSet;

use super::arguments::Argument;
use super::commands::{Action, Command, Parameter, is_unknown_command};
use super::fault::{ScriptFault, excerpt};
use super::moment::Moment;
use super::tokens::{Class, Token, span_of};
use super::{BareWord, Control, Script, UnknownCall};
use crate::formats::{Fault, Field, Name, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// The call has no parentheses. A bare word is always a string.
    Old,
    /// The call has parentheses. A bare word is a variable, if there is one of that name.
    New,
}

/// Says how a call comes to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Launch {
    Direct,
    /// It is all that an `if` or `else` governs, or a part of an expression.
    Conditional,
    /// It comes after `fork`, or is scheduled `at 0`.
    Forked,
    Scheduled,
}

impl Launch {
    /// Returns whether the call runs in its turn among the statements around it.
    pub fn is_in_line(self) -> bool {
        matches!(self, Self::Direct | Self::Conditional)
    }
}

/// Represents a call of a sound command.
pub struct Call<'t> {
    pub command: Command,
    /// Says where the command's word is.
    pub span: Span,
    pub style: Style,
    pub launch: Launch,
    pub arguments: Vec<Argument<'t>>,
}

impl<'t> Call<'t> {
    pub fn argument(&self, wanted: Parameter) -> Option<&[Token<'t>]> {
        let position = self.command.parameters().iter().position(|&taken| taken == wanted)?;
        self.arguments.get(position).map(Vec::as_slice)
    }

    /// Returns the sound's name, if it is given as one string or word.
    pub fn name(&self) -> Option<&Token<'t>> {
        match self.argument(Parameter::Name)? {
            [name] if name.is_text() && !name.text.is_empty() => Some(name),
            _ => None,
        }
    }
}

/// Builds a script from its calls, in the order in which they are written.
#[derive(Default)]
pub struct Recorder<'t> {
    pub script: Script,
    /// Holds the variables and parameters of the function being read.
    pub locals: HashSet<&'t str>,
    pub moment: Moment<'t>,
}

impl<'t> Recorder<'t> {
    pub fn sound_call(&mut self, call: &Call<'t>) {
        match call.argument(Parameter::Name) {
            Some(name) => self.record_name(call, name),
            None => self.record_missing_name(call),
        }
        // The tokens of a name that falls apart push the other arguments out of their places.
        if call.name().is_some() {
            let is_local = |word: &str| self.locals.contains(word);
            self.script.check_parameters(call, is_local, self.moment.volume_before(call));
        }
        if call.command.action == Action::SayNext && call.launch == Launch::Forked {
            self.script.bad_calls.push(ScriptFault::CannotWait.at(call.span));
        }
        self.script.hasty_lines.extend(self.moment.hasty_line(call));
        self.moment.after_sound_call(call);
    }

    /// Records a call of anything but a sound command. `arguments` is `None` for a word alone.
    pub fn other_call(&mut self, callee: &Token<'t>, arguments: Option<&[Token<'t>]>) {
        if is_unknown_command(callee.text) && !self.locals.contains(callee.text) {
            let first_string = arguments.into_iter().flatten().find_map(cut_name);
            self.script.meant_names.extend(first_string.clone());
            self.script.unknown_calls.push(UnknownCall {
                callee: callee.to_name(),
                stands_alone: arguments.is_none(),
                first_string,
            });
        }
        self.moment.after_other_call(callee.text);
    }

    /// Records strings that could reach a variable.
    pub fn values(&mut self, tokens: &[Token<'t>]) {
        self.script.values.extend(tokens.iter().filter_map(cut_name));
    }

    /// Records the arguments of a call that does not run as it was meant to.
    pub fn meant_names(&mut self, tokens: &[Token<'t>]) {
        self.script.meant_names.extend(tokens.iter().filter_map(cut_name));
    }

    fn record_name(&mut self, call: &Call<'t>, argument: &[Token<'t>]) {
        let command = call.command;
        self.script.bad_calls.extend(quoting_fault(command, argument));
        match (call.style, argument) {
            (Style::Old, [name, ..]) if name.is_text() => {
                self.record_literal(command, name.to_name())
            }
            (Style::Old, _) => self.script.meant_names.extend([excerpt(argument).as_str().into()]),
            (Style::New, [name]) if name.class == Class::String => {
                self.record_literal(command, name.to_name());
            }
            (Style::New, [word])
                if word.class == Class::Word && !self.locals.contains(word.text) =>
            {
                let word = word.to_name();
                if command.plays().is_none() {
                    let name = word.clone();
                    self.script.controls.push(Control { command, name, is_bare_word: true });
                }
                self.script.bare_words.push(BareWord { play: command.play(word.clone()), word });
            }
            (Style::New, _) => {
                self.script.plays_computed_name |= command.plays().is_some();
                self.values(argument);
            }
        }
    }

    fn record_literal(&mut self, command: Command, name: Field<Name>) {
        match command.plays() {
            Some(_) => self.script.plays.extend(command.play(name)),
            None => self.script.controls.push(Control { command, name, is_bare_word: false }),
        }
    }

    fn record_missing_name(&mut self, call: &Call<'t>) {
        let command = call.command;
        match command.action {
            Action::Stop | Action::SetVolume => {
                self.record_literal(command, Field { value: Name::default(), span: call.span });
            }
            // These still wait for the line that is playing, or cut it off.
            Action::SayNext | Action::SayNow | Action::ArkInterrupt => {}
            _ => self
                .script
                .bad_calls
                .push(ScriptFault::NoName { command: command.name }.at(call.span)),
        }
    }
}

/// Returns as much of a string or word as could name a sound.
fn cut_name(token: &Token<'_>) -> Option<Name> {
    token.is_text().then(|| Name::from(token.text).cut().into())
}

/// Returns the fault of a name that needs quotes and has none.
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
    Some(fault.at(span_of(tokens)))
}
