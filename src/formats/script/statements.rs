//! Walks a script's statements for its declarations, strings and sound calls.
//!
//! This is no checker for the whole language. It steps over what it does not know, but never over
//! a sound command: each is read as a call, or is a fault.

use foldhash::HashSet;

use super::Script;
use super::arguments::{self, is_refused_in_old_style};
use super::calls::{Call, Style};
use super::commands::Command;
use super::cursor::Cursor;
use super::fault::{ScriptFault, excerpt};
use super::tokens::{Class, Token};
use crate::formats::{Fault, Name, Span};

/// The commands that print their first argument, which may well be a sound command's name.
const PRINTING_COMMANDS: [&str; 2] = ["dprint", "dmsg"];

pub fn read(tokens: &[Token<'_>]) -> Script {
    let mut reader = Reader {
        cursor: Cursor::new(tokens),
        locals: HashSet::default(),
        open_braces: Vec::new(),
        swallowing: None,
        script: Script::default(),
    };
    let load_fault = reader.statements().err();
    Script { load_fault, ..reader.script }
}

struct Reader<'t> {
    cursor: Cursor<'t>,
    /// The variables and parameters of the function being read.
    locals: HashSet<&'t str>,
    open_braces: Vec<Span>,
    swallowing: Option<Swallowing<'t>>,
    script: Script,
}

/// A comment has taken the line end of a call, so the line being read is a part of that call.
struct Swallowing<'t> {
    callee: &'t Token<'t>,
    comment: Span,
    is_reported: bool,
}

impl<'t> Reader<'t> {
    fn statements(&mut self) -> Result<(), Fault> {
        while let Some(token) = self.cursor.take()? {
            match (token.class, token.text) {
                (Class::Word, _) => self.call(token)?,
                (Class::LineEnd, _) => self.swallowing = None,
                (Class::Keyword, "func") => self.function_header()?,
                (Class::Keyword, "var") => self.variable()?,
                (Class::Keyword, "sleep" | "at" | "repeat" | "every") => self.skip_count(),
                // Its parentheses hold statements.
                (Class::Keyword, "for") => _ = self.cursor.take_if(|next| next.is("(")),
                (Class::Keyword, "return") | (Class::Punctuation, "=") => self.assigned_value()?,
                (Class::Punctuation, "(") => {
                    let enclosed = self.cursor.take_enclosed(token)?;
                    self.expression(enclosed)?;
                }
                (Class::Punctuation, "{") => self.open_braces.push(token.span),
                (Class::Punctuation, "}") => _ = self.open_braces.pop(),
                _ => {}
            }
        }
        self.refuse_open_brace()
    }

    fn refuse_open_brace(&self) -> Result<(), Fault> {
        match self.open_braces.last() {
            Some(&brace) => Err(ScriptFault::UnclosedBrace.at(brace)),
            None => Ok(()),
        }
    }

    /// Steps over a variable that counts ticks or repeats, so that it is not taken for a call.
    fn skip_count(&mut self) {
        self.cursor.take_if(|next| next.class == Class::Word && Command::of(next).is_none());
    }

    fn function_header(&mut self) -> Result<(), Fault> {
        self.refuse_open_brace()?;
        self.locals.clear();
        let name = self.cursor.take_declared_name();
        self.script.functions.extend(name.map(|name| Name::from(name.text)));
        let Some(parameters) = self.cursor.take_parenthesized()? else {
            return arguments::refuse_commands(name.copied().as_slice());
        };
        arguments::refuse_commands(parameters)?;
        for parameter in parameters.split(|token| token.is(",")) {
            let mut cursor = Cursor::new(parameter);
            self.locals.extend(cursor.take_declared_name().map(|name| name.text));
            let default = cursor.take_while(|_| true)?;
            self.script.add_values(default);
        }
        Ok(())
    }

    fn variable(&mut self) -> Result<(), Fault> {
        let Some(name) = self.cursor.take_declared_name() else { return Ok(()) };
        if self.open_braces.is_empty() {
            self.script.globals.insert(name.text.into());
        } else {
            self.locals.insert(name.text);
        }
        arguments::refuse_commands(&[*name])
    }

    /// Reads what follows `=` or `return`.
    fn assigned_value(&mut self) -> Result<(), Fault> {
        let belongs =
            |token: &Token<'_>| token.continues_line() && !token.is_any(&[";", "{", "}", "else"]);
        loop {
            let plain = self.cursor.take_while(|token| {
                belongs(token) && !token.is("(") && Command::of(token).is_none()
            })?;
            self.script.add_values(plain);
            let Some(token) = self.cursor.take_if(belongs) else { return Ok(()) };
            if let Some(command) = Command::of(token) {
                let enclosed = self.cursor.take_parenthesized()?;
                self.call_in_expression(command, token, enclosed)?;
            } else {
                let enclosed = self.cursor.take_enclosed(token)?;
                self.expression(enclosed)?;
            }
        }
    }

    /// Reads what stood in parentheses.
    fn expression(&mut self, tokens: &'t [Token<'t>]) -> Result<(), Fault> {
        let mut cursor = Cursor::new(tokens);
        while let Some(token) = cursor.take()? {
            match Command::of(token) {
                Some(command) => {
                    self.call_in_expression(command, token, cursor.take_parenthesized()?)?
                }
                None => self.script.add_values(&[*token]),
            }
        }
        Ok(())
    }

    /// Only a new-style call can be a part of an expression.
    fn call_in_expression(
        &mut self,
        command: Command,
        word: &Token<'t>,
        enclosed: Option<&[Token<'t>]>,
    ) -> Result<(), Fault> {
        let misplaced = || ScriptFault::MisplacedCommand { command: command.name }.at(word.span);
        let arguments = arguments::split_new_style(command, enclosed.ok_or_else(misplaced)?)?;
        self.add_call(&Call { command, style: Style::New, arguments });
        Ok(())
    }

    /// Reads a statement that starts with a word.
    fn call(&mut self, callee: &'t Token<'t>) -> Result<(), Fault> {
        let command = Command::of(callee);
        if command.is_none() && self.cursor.next_is("=") {
            return Ok(());
        }
        match self.cursor.take_if(|next| next.is("(")) {
            Some(opening) => self.new_style_call(callee, opening)?,
            None => self.old_style_call(callee)?,
        }
        let next = self.cursor.peek().filter(|next| next.class != Class::LineEnd && !next.is(";"));
        if let Some(comment) = next.and_then(|next| next.after_comment) {
            self.swallowing.get_or_insert(Swallowing { callee, comment, is_reported: false });
            if command.is_some() {
                self.report_swallowing();
            }
        }
        Ok(())
    }

    fn new_style_call(&mut self, callee: &Token<'t>, opening: &Token<'t>) -> Result<(), Fault> {
        let command = Command::of(callee);
        let enclosed = self.cursor.take_enclosed(opening)?;
        if let Some(next) = self.cursor.peek()
            && next.continues_line()
            && (next.is_operand() || next.is_any(&[",", ")"]))
            && (command.is_some() || Command::of(next).is_some())
        {
            return Err(ScriptFault::UnendedCall { callee: excerpt(&[*callee]) }.at(next.span));
        }
        match command {
            Some(command) => self.call_in_expression(command, callee, Some(enclosed)),
            None => self.expression(enclosed),
        }
    }

    /// The arguments are the tokens up to the line end. There may be none.
    fn old_style_call(&mut self, callee: &Token<'t>) -> Result<(), Fault> {
        let command = Command::of(callee);
        let is_bare = self.cursor.peek().is_none_or(|next| next.is_any(&[";", "}"]));
        let tokens = self.cursor.take_while(|token| {
            let is_brace = token.is("{") || token.is("}") && command.is_none();
            !is_bare && token.continues_line() && !is_brace
        })?;
        if let Some(command) = command {
            if let Some(mark) = tokens.first().filter(|first| first.class == Class::Punctuation) {
                return Err(arguments::refusal(command.name.into(), mark));
            }
            let arguments = arguments::split_old_style(command, tokens)?;
            if !self.find_passed_command(callee, tokens)? {
                self.add_call(&Call { command, style: Style::Old, arguments });
            }
        } else {
            self.script.add_values(tokens);
            self.find_passed_command(callee, tokens)?;
        }
        Ok(())
    }

    /// Reports a sound command among old-style arguments, and returns whether there is one.
    fn find_passed_command(
        &mut self,
        callee: &Token<'t>,
        tokens: &[Token<'t>],
    ) -> Result<bool, Fault> {
        let printed = usize::from(callee.is_any(&PRINTING_COMMANDS));
        let passed =
            tokens.iter().skip(printed).find_map(|token| Some((Command::of(token)?, token)));
        let Some((command, word)) = passed else { return Ok(false) };
        let callee = excerpt(&[*callee]);
        if let Some(refused) = tokens.iter().find(|token| is_refused_in_old_style(token)) {
            return Err(arguments::refusal(callee, refused));
        }
        let fault = ScriptFault::CommandAsArgument { command: command.name, callee };
        self.script.bad_calls.push(fault.at(word.span));
        Ok(true)
    }

    fn add_call(&mut self, call: &Call<'t>) {
        if self.swallowing.is_some() {
            self.report_swallowing();
        } else {
            self.script.add_call(call, &self.locals);
        }
    }

    fn report_swallowing(&mut self) {
        if let Some(swallowing) = self.swallowing.as_mut().filter(|open| !open.is_reported) {
            swallowing.is_reported = true;
            let fault = ScriptFault::SwallowedLine { callee: excerpt(&[*swallowing.callee]) };
            self.script.bad_calls.push(fault.at(swallowing.comment));
        }
    }
}
