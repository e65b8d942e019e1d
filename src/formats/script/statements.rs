//! Walks a script's statements for its declarations, strings and calls.
//!
//! This is no checker for the whole language. It steps over what it does not know, but never over
//! a sound command: each is read as a call, or is a fault.

use super::Script;
use super::arguments;
use super::calls::{Call, Launch, Recorder, Style};
use super::commands::Command;
use super::cursor::Cursor;
use super::fault::{ScriptFault, excerpt};
use super::tokens::{Class, Token};
use crate::formats::{Fault, Name, Span};

pub fn read(tokens: &[Token<'_>]) -> Script {
    let mut reader = Reader {
        cursor: Cursor::new(tokens),
        open_braces: Vec::new(),
        launch: Launch::Direct,
        swallowing: None,
        recorder: Recorder::default(),
    };
    let load_fault = reader.statements().err();
    Script { load_fault, ..reader.recorder.script }
}

struct Reader<'t> {
    cursor: Cursor<'t>,
    open_braces: Vec<Span>,
    /// Says how the statement being read comes to run.
    launch: Launch,
    swallowing: Option<SwallowedLine<'t>>,
    recorder: Recorder<'t>,
}

/// A comment has taken the line end of a call, so the line being read is a part of that call.
struct SwallowedLine<'t> {
    callee: &'t Token<'t>,
    comment: Span,
    is_reported: bool,
}

impl<'t> Reader<'t> {
    fn statements(&mut self) -> Result<(), Fault> {
        while let Some(token) = self.cursor.take()? {
            if token.is_any(&["func", "else", "}", "return", "for", "iterate"]) {
                self.recorder.moment.end();
            }
            self.statement(token)?;
            self.launch = match (token.class, token.text) {
                (Class::Keyword, "if" | "else") => Launch::Conditional,
                (Class::Keyword, "fork") => Launch::Forked,
                (Class::Keyword, "schedule") => Launch::Scheduled,
                (Class::LineEnd, _) | (Class::Punctuation, "(") => self.launch,
                _ => Launch::Direct,
            };
        }
        self.refuse_open_brace()
    }

    /// Reads `first` and what belongs to it.
    fn statement(&mut self, first: &'t Token<'t>) -> Result<(), Fault> {
        match (first.class, first.text) {
            (Class::Word, _) => self.call(first)?,
            (Class::LineEnd, _) => self.swallowing = None,
            (Class::Keyword, "func") => self.function_header()?,
            (Class::Keyword, "var") => self.variable()?,
            (Class::Keyword, "sleep") => {
                let ticks = self.ticks_ahead().filter(|_| self.launch == Launch::Direct);
                self.recorder.moment.after_sleep(ticks);
                self.skip_count();
            }
            (Class::Keyword, "at" | "repeat" | "every") => self.skip_count(),
            // Its parentheses hold statements.
            (Class::Keyword, "for") => _ = self.cursor.take_if(|next| next.is("(")),
            (Class::Keyword, "return") | (Class::Punctuation, "=") => {
                let value = self.cursor.take_expression()?;
                self.expression(value)?;
            }
            (Class::Punctuation, "(") => {
                let enclosed = self.cursor.take_enclosed(first)?;
                self.expression(enclosed)?;
            }
            (Class::Punctuation, "{") => self.open_braces.push(first.span),
            (Class::Punctuation, "}") => _ = self.open_braces.pop(),
            _ => {}
        }
        Ok(())
    }

    fn refuse_open_brace(&self) -> Result<(), Fault> {
        match self.open_braces.last() {
            Some(&brace) => Err(ScriptFault::UnclosedBrace.at(brace)),
            None => Ok(()),
        }
    }

    /// Returns the next count of ticks, if it is a whole number and no part of a sum.
    fn ticks_ahead(&self) -> Option<u32> {
        let (count, after) = match self.cursor.rest() {
            [open, count, close, after @ ..] if open.is("(") && close.is(")") => (count, after),
            [count, after @ ..] => (count, after),
            [] => return None,
        };
        let is_alone =
            after.first().is_none_or(|next| next.class == Class::LineEnd || next.is(";"));
        count
            .text
            .trim_start_matches('f')
            .parse()
            .ok()
            .filter(|_| is_alone && count.class == Class::Number)
    }

    /// Steps over a variable that counts ticks or repeats, so that it is not taken for a call.
    fn skip_count(&mut self) {
        self.cursor.take_if(|next| next.class == Class::Word && Command::of(next).is_none());
    }

    fn function_header(&mut self) -> Result<(), Fault> {
        self.refuse_open_brace()?;
        self.recorder.locals.clear();
        let name = self.cursor.take_declared_name();
        self.recorder.script.functions.extend(name.map(|name| Name::from(name.text)));
        let Some(parameters) = self.cursor.take_parenthesized()? else {
            return arguments::refuse_commands(name.copied().as_slice());
        };
        arguments::refuse_commands(parameters)?;
        for parameter in parameters.split(|token| token.is(",")) {
            let mut cursor = Cursor::new(parameter);
            self.recorder.locals.extend(cursor.take_declared_name().map(|name| name.text));
            self.recorder.values(cursor.rest());
        }
        Ok(())
    }

    fn variable(&mut self) -> Result<(), Fault> {
        let Some(name) = self.cursor.take_declared_name() else { return Ok(()) };
        if self.open_braces.is_empty() {
            self.recorder.script.globals.insert(name.text.into());
        } else {
            self.recorder.locals.insert(name.text);
        }
        arguments::refuse_commands(&[*name])
    }

    /// Reads the strings and calls of an expression. Only a new-style call can be a part of one.
    fn expression(&mut self, tokens: &'t [Token<'t>]) -> Result<(), Fault> {
        let mut cursor = Cursor::new(tokens);
        while let Some(token) = cursor.take()? {
            if let Some(command) = Command::of(token) {
                let Some(enclosed) = cursor.take_parenthesized()? else {
                    return arguments::refuse_commands(&[*token]);
                };
                self.sound_call(command, token, Style::New, enclosed, Launch::Conditional)?;
            } else if token.class == Class::Word && cursor.next_is("(") {
                self.recorder.other_call(token, Some(&[]));
            } else {
                self.recorder.values(&[*token]);
            }
        }
        Ok(())
    }

    /// Reads a statement that starts with a word.
    fn call(&mut self, callee: &'t Token<'t>) -> Result<(), Fault> {
        let is_command = Command::of(callee).is_some();
        if !is_command && self.cursor.next_is("=") {
            return Ok(());
        }
        match self.cursor.take_parenthesized()? {
            Some(enclosed) => self.new_style_call(callee, enclosed)?,
            None => self.old_style_call(callee)?,
        }
        let next = self.cursor.peek().filter(|next| next.class != Class::LineEnd && !next.is(";"));
        if let Some(comment) = next.and_then(|next| next.after_comment) {
            self.swallowing.get_or_insert(SwallowedLine { callee, comment, is_reported: false });
            self.recorder.moment.end();
            if is_command {
                self.report_swallowing();
            }
        }
        Ok(())
    }

    fn new_style_call(
        &mut self,
        callee: &Token<'t>,
        enclosed: &'t [Token<'t>],
    ) -> Result<(), Fault> {
        let command = Command::of(callee);
        if let Some(next) = self.cursor.peek()
            && next.continues_line()
            && (next.is_operand() || next.is_any(&[",", ")"]))
            && (command.is_some() || Command::of(next).is_some())
        {
            return Err(ScriptFault::UnendedCall { callee: excerpt(&[*callee]) }.at(next.span));
        }
        let Some(command) = command else {
            self.recorder.other_call(callee, Some(enclosed));
            return self.expression(enclosed);
        };
        let launch = match self.cursor.rest() {
            [at, ticks, ..] if at.is("at") && ticks.is_any(&["0", "f0"]) => Launch::Forked,
            _ => self.launch,
        };
        self.sound_call(command, callee, Style::New, enclosed, launch)
    }

    /// The arguments are the tokens up to the line end. There may be none.
    fn old_style_call(&mut self, callee: &Token<'t>) -> Result<(), Fault> {
        let command = Command::of(callee);
        let stands_alone = self.cursor.peek().is_none_or(|next| next.is_any(&[";", "}"]));
        let tokens = self.cursor.take_while(|token| {
            let is_brace = token.is("{") || token.is("}") && command.is_none();
            !stands_alone && token.continues_line() && !is_brace
        })?;
        if let Some(fault) = arguments::passed_command(callee, tokens)? {
            self.recorder.script.bad_calls.push(fault);
            self.recorder.meant_names(tokens);
            self.recorder.moment.end();
        } else if let Some(command) = command {
            self.sound_call(command, callee, Style::Old, tokens, self.launch)?;
        } else {
            self.recorder.other_call(callee, Some(tokens).filter(|tokens| !tokens.is_empty()));
            self.recorder.values(tokens);
        }
        Ok(())
    }

    fn sound_call(
        &mut self,
        command: Command,
        word: &Token<'t>,
        style: Style,
        tokens: &[Token<'t>],
        launch: Launch,
    ) -> Result<(), Fault> {
        let arguments = match style {
            Style::Old => arguments::split_old_style(command, tokens)?,
            Style::New => arguments::split_new_style(command, tokens)?,
        };
        if self.swallowing.is_some() {
            self.report_swallowing();
            self.recorder.meant_names(tokens);
        } else {
            self.recorder.sound_call(&Call { command, span: word.span, style, launch, arguments });
        }
        Ok(())
    }

    fn report_swallowing(&mut self) {
        if let Some(swallowing) = self.swallowing.as_mut().filter(|open| !open.is_reported) {
            swallowing.is_reported = true;
            let fault = ScriptFault::SwallowedLine { callee: excerpt(&[*swallowing.callee]) };
            self.recorder.script.bad_calls.push(fault.at(swallowing.comment));
        }
    }
}
