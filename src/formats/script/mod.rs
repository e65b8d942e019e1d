//! What a BSL script says about sounds. Only calls and declarations are parsed.

mod calls;
mod tokens;

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::play::Play;
use super::{Fault, Field, Name, Span};
use tokens::{Class, Token};

/// A bare word passed as a sound's name in parentheses. The level's other scripts decide what
/// it means: a variable, a function, or else the name itself.
#[derive(Clone, Debug)]
pub struct BareWord {
    pub word: Field<Name>,
    /// `None` for a command that only controls a sound.
    pub play: Option<Play>,
}

#[derive(Debug, Default)]
pub struct Script {
    pub plays: Vec<Play>,
    pub bare_words: Vec<BareWord>,
    /// Whether a sound's name comes from a local variable, a parameter or an expression.
    pub plays_computed_name: bool,
    pub globals: BTreeSet<Name>,
    pub functions: BTreeSet<Name>,
    /// The strings that are assigned or passed, and so could reach a variable.
    pub values: BTreeSet<Name>,
    /// Sound calls that do not do what they seem to.
    pub bad_calls: Vec<Fault>,
    /// What stops the game from loading the rest of the file.
    pub failure: Option<Fault>,
}

/// Whether the game reads only a part of a script that it does not refuse outright.
pub fn has_text_after_nul(bytes: &[u8]) -> bool {
    let mut unread = bytes.iter().skip_while(|&&byte| byte != 0);
    encoding_rs::Encoding::for_bom(bytes).is_none() && unread.any(u8::is_ascii_graphic)
}

pub fn parse(bytes: &[u8]) -> Script {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut script = parse_text(&text, encoding_rs::Encoding::for_bom(bytes).map(|it| it.0));
    if script.failure.is_some() {
        // Its variables are still no sounds' names in the level's other scripts.
        let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let declarations = words.array_windows().filter(|[keyword, _, _]| *keyword == "var");
        script.globals.extend(declarations.map(|&[_, _, name]| Name::from(name)));
    }
    script
}

fn parse_text(text: &str, byte_order_mark: Option<&'static encoding_rs::Encoding>) -> Script {
    if let Some(encoding) = byte_order_mark {
        let start = Span::from(0..text.ceil_char_boundary(1));
        let problem = format!("it starts with a {} byte order mark", encoding.name());
        let failure = Fault::new(start, "an invisible mark precedes this", problem)
            .fix("Save the file as ANSI, or as UTF-8 without a byte order mark (BOM).");
        return Script { failure: Some(failure), ..Script::default() };
    }
    let (tokens, stray) = tokens::tokenize(text);
    let mut parser = Parser { rest: &tokens, is_cut_short: stray.is_some(), ..Parser::default() };
    let failure = parser.statements().err().or(stray);
    Script { failure, ..parser.script }
}

#[derive(Default)]
struct Parser<'t> {
    rest: &'t [Token<'t>],
    /// Whether the tokens end at a stray character, perhaps in the middle of a call.
    is_cut_short: bool,
    /// The variables and parameters of the function being read.
    locals: HashSet<&'t str>,
    open_braces: usize,
    script: Script,
}

impl<'t> Parser<'t> {
    fn take_while(&mut self, belongs: impl Fn(&Token<'t>) -> bool) -> &'t [Token<'t>] {
        let len = self.rest.iter().take_while(|it| belongs(it)).count();
        self.rest.split_off(..len).unwrap_or_default()
    }

    fn next_is(&self, text: &str) -> bool {
        self.rest.first().is_some_and(|token| token.is(text))
    }

    /// What stands between the parenthesis that comes next and its partner.
    fn parenthesized(&mut self) -> &'t [Token<'t>] {
        self.rest.split_off_first();
        let mut depth = 1_usize;
        let len = self.rest.iter().position(|token| {
            depth = nest(depth, token);
            // A parenthesis left open must not hide the rest of the file.
            depth == 0 || token.is("{") || token.is("}") || token.is(";")
        });
        let inside = self.rest.split_off(..len.unwrap_or(self.rest.len()));
        if self.next_is(")") {
            self.rest.split_off_first();
        }
        inside.unwrap_or_default()
    }

    fn statements(&mut self) -> Result<(), Fault> {
        while let Some(token) = self.rest.split_off_first() {
            match (token.class, token.text) {
                (Class::Keyword, "func") => self.function_header(),
                (Class::Keyword, "var") => self.variable(),
                (Class::Keyword, "if") if self.next_is("(") => {
                    let condition = self.parenthesized();
                    self.note_values(condition);
                }
                (Class::Keyword, "return") | (Class::Punctuation, "=") => self.expression(),
                (Class::Punctuation, "{") => self.open_braces = self.open_braces.saturating_add(1),
                (Class::Punctuation, "}") => self.open_braces = self.open_braces.saturating_sub(1),
                (Class::Word, _) if self.next_is("(") => self.new_style_call(token),
                (Class::Word, _) if self.starts_old_style_call(token) => {
                    self.old_style_call(token)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The word after a declaration's type.
    fn declared_name(&mut self) -> Option<&'t str> {
        self.take_while(|token| token.class == Class::Keyword);
        self.rest.first().filter(|token| token.class == Class::Word)?;
        self.rest.split_off_first().map(|token| token.text)
    }

    fn function_header(&mut self) {
        (self.locals, self.open_braces) = Default::default();
        if let Some(name) = self.declared_name() {
            self.script.functions.insert(name.into());
        }
        if self.next_is("(") {
            let parameters = self.parenthesized();
            self.note_values(
                parameters.split_inclusive(|it| it.is("=")).skip(1).flat_map(<[_]>::first),
            );
            let words = parameters.iter().filter(|it| it.class == Class::Word);
            self.locals.extend(words.map(|word| word.text));
        }
    }

    fn variable(&mut self) {
        match self.declared_name() {
            Some(name) if self.open_braces > 0 => drop(self.locals.insert(name)),
            Some(name) => drop(self.script.globals.insert(name.into())),
            None => {}
        }
    }

    fn expression(&mut self) {
        let ends = |it: &Token<'_>| it.class == Class::LineEnd || it.is(";") || it.is("}");
        let tokens = self.take_while(|token| !ends(token) && token.after_comment.is_none());
        self.note_values(tokens);
    }

    fn note_values(&mut self, tokens: impl IntoIterator<Item = &'t Token<'t>>) {
        let texts = tokens.into_iter().filter(|token| token.is_text());
        let names = texts.map(|token| Name::from(token.text));
        self.script.values.extend(names.map(|name| name.cut().into()));
    }
}

/// The depth of parentheses after `token`.
fn nest(depth: usize, token: &Token<'_>) -> usize {
    let opened = depth.saturating_add(token.is("(").into());
    opened.saturating_sub(token.is(")").into())
}
