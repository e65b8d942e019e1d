//! Takes runs of tokens off the front of a script.

use super::fault::ScriptFault;
use super::tokens::{Class, Token};
use crate::formats::Fault;

/// Lists what cannot stand inside parentheses, and so shows that they were left open.
const NEVER_IN_PARENTHESES: [&str; 11] =
    ["{", "}", ";", "func", "var", "if", "else", "return", "sleep", "fork", "schedule"];

/// Holds the tokens that are yet to be read. Taking a stray character is a fault.
#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    rest: &'t [Token<'t>],
}

impl<'t> Cursor<'t> {
    pub fn new(tokens: &'t [Token<'t>]) -> Self {
        Self { rest: tokens }
    }

    pub fn rest(&self) -> &'t [Token<'t>] {
        self.rest
    }

    pub fn peek(&self) -> Option<&'t Token<'t>> {
        self.rest.first()
    }

    pub fn next_is(&self, text: &str) -> bool {
        self.peek().is_some_and(|token| token.is(text))
    }

    /// Takes the next token if it is `wanted`, which a stray character must never be.
    pub fn take_if(&mut self, wanted: impl Fn(&Token<'t>) -> bool) -> Option<&'t Token<'t>> {
        self.peek().filter(|token| wanted(token))?;
        self.rest.split_off_first()
    }

    pub fn take(&mut self) -> Result<Option<&'t Token<'t>>, Fault> {
        self.peek().map_or(Ok(()), refuse_stray)?;
        Ok(self.rest.split_off_first())
    }

    pub fn take_while(
        &mut self,
        mut belongs: impl FnMut(&Token<'t>) -> bool,
    ) -> Result<&'t [Token<'t>], Fault> {
        let len = self.rest.iter().take_while(|token| belongs(token)).count();
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest;
        taken.iter().try_for_each(refuse_stray)?;
        Ok(taken)
    }

    /// Takes what stands between `opening`, which was just taken, and its `)`.
    pub fn take_enclosed(&mut self, opening: &Token<'t>) -> Result<&'t [Token<'t>], Fault> {
        let mut depth = 1;
        let enclosed = self.take_while(|token| {
            depth = depth_after(token, depth);
            depth > 0 && !token.is_any(&NEVER_IN_PARENTHESES)
        })?;
        match self.take_if(|token| token.is(")")) {
            Some(_) => Ok(enclosed),
            None => Err(ScriptFault::UnclosedParenthesis.at(opening.span)),
        }
    }

    /// Takes a pair of parentheses, if one comes next, and returns what it holds.
    pub fn take_parenthesized(&mut self) -> Result<Option<&'t [Token<'t>]>, Fault> {
        self.take_if(|token| token.is("(")).map(|opening| self.take_enclosed(opening)).transpose()
    }

    /// Takes what follows `=` or `return`. It may go on over a line end only inside parentheses.
    pub fn take_expression(&mut self) -> Result<&'t [Token<'t>], Fault> {
        let start = self.rest;
        loop {
            self.take_while(|token| {
                token.continues_line() && !token.is_any(&["(", ";", "{", "}", "else"])
            })?;
            if self.take_parenthesized()?.is_none() {
                let (taken, _) = start.split_at(start.len().saturating_sub(self.rest.len()));
                return Ok(taken);
            }
        }
    }

    /// Takes the type and the name that follow `func` or `var`, and returns the name.
    pub fn take_declared_name(&mut self) -> Option<&'t Token<'t>> {
        let precedes_name = |token: &Token<'_>| {
            token.class == Class::LineEnd
                || token.is_any(&["void", "bool", "int", "float", "string"])
        };
        while self.take_if(precedes_name).is_some() {}
        self.take_if(|token| token.class == Class::Word)
    }
}

/// Returns how many parentheses are open after `token`, if `depth` were before it.
pub fn depth_after(token: &Token<'_>, depth: usize) -> usize {
    let opened = depth.saturating_add(token.is("(").into());
    opened.saturating_sub(token.is(")").into())
}

fn refuse_stray(token: &Token<'_>) -> Result<(), Fault> {
    match token.class {
        Class::Stray('\0') => Err(ScriptFault::TextAfterNul.at(token.span)),
        Class::Stray(character) => Err(ScriptFault::StrayCharacter(character).at(token.span)),
        _ => Ok(()),
    }
}
