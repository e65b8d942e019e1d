//! Splits a BSL script into tokens, as the game does.

use crate::formats::{Field, Name, Span};

const KEYWORDS: [&str; 26] = [
    "and", "at", "bool", "else", "eq", "every", "false", "float", "for", "fork", "func", "if",
    "int", "iterate", "ne", "or", "over", "repeat", "return", "schedule", "sleep", "string",
    "true", "using", "var", "void",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Keyword,
    Number,
    String,
    Punctuation,
    LineEnd,
    /// Stands for a character at which the game stops reading.
    Stray(char),
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub class: Class,
    /// Holds the text, without the quotes of a string.
    pub text: &'t str,
    pub span: Span,
    /// Covers the `#` of the first comment since the token before. A comment swallows its line end.
    pub after_comment: Option<Span>,
}

impl Token<'_> {
    /// Returns whether this is the given keyword or punctuation.
    pub fn is(&self, text: &str) -> bool {
        self.class != Class::String && self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    /// Returns whether it can stand for a string: it is quoted, or a bare word.
    pub fn is_text(&self) -> bool {
        matches!(self.class, Class::Word | Class::String)
    }

    pub fn is_bool(&self) -> bool {
        self.is_any(&["true", "false"])
    }

    /// Returns whether it is a value by itself.
    pub fn is_operand(&self) -> bool {
        self.is_text() || self.is_bool() || self.class == Class::Number
    }

    /// Returns whether the author sees it on the same line as the token before.
    pub fn continues_line(&self) -> bool {
        self.class != Class::LineEnd && self.after_comment.is_none()
    }

    /// Returns whether `next` follows with no blank between.
    pub fn touches(&self, next: &Self) -> bool {
        self.span.end() == u64::from(next.span.start)
    }

    pub fn to_name(self) -> Field<Name> {
        Field { value: self.text.into(), span: self.span }
    }
}

/// Returns the span from the first of `tokens` to the last.
pub fn span_of(tokens: &[Token<'_>]) -> Span {
    tokens.iter().map(|token| token.span).reduce(Span::through).unwrap_or(Span::NONE)
}

/// Returns the tokens up to the first NUL, which is itself a stray token if it hides any text.
pub fn tokenize(text: &str) -> Vec<Token<'_>> {
    let (visible, hidden) = text.split_once('\0').unwrap_or((text, ""));
    let mut tokens: Vec<_> = Scanner { rest: visible, offset: 0 }.collect();
    if hidden.bytes().any(|byte| byte.is_ascii_graphic()) {
        let span = Span::from(visible.len()..visible.len().saturating_add(1));
        tokens.push(Token { class: Class::Stray('\0'), text: "\0", span, after_comment: None });
    }
    tokens
}

struct Scanner<'t> {
    rest: &'t str,
    offset: usize,
}

impl<'t> Scanner<'t> {
    fn span_of_next(&self, len: usize) -> Span {
        Span::from(self.offset..self.offset.saturating_add(len))
    }

    fn advance(&mut self, len: usize) -> Option<&'t str> {
        let (taken, rest) = self.rest.split_at_checked(len)?;
        self.rest = rest;
        self.offset = self.offset.saturating_add(len);
        Some(taken)
    }
}

impl<'t> Iterator for Scanner<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        let mut after_comment = None;
        loop {
            self.advance(self.rest.find(|character| !matches!(character, ' ' | '\t'))?)?;
            if !self.rest.starts_with('#') {
                break;
            }
            after_comment.get_or_insert(self.span_of_next(1));
            self.advance(self.rest.find(['\r', '\n'])?)?;
            self.advance(line_end_len(self.rest))?;
        }
        let (class, len) = measure(self.rest)?;
        let span = self.span_of_next(len);
        let text = self.advance(len)?.trim_matches('"');
        Some(Token { class, text, span, after_comment })
    }
}

/// Returns the length of the line end that starts `text`.
fn line_end_len(text: &str) -> usize {
    if text.starts_with("\r\n") || text.starts_with("\n\r") { 2 } else { 1 }
}

/// Returns the class and length of the token that starts `text`, unless that is empty.
fn measure(text: &str) -> Option<(Class, usize)> {
    // The first byte, and those after it that belong.
    let run = |belongs: fn(&u8) -> bool| {
        let tail = text.bytes().skip(1).take_while(belongs);
        tail.count().saturating_add(1)
    };
    Some(match text.as_bytes() {
        [b'\r' | b'\n', ..] => (Class::LineEnd, line_end_len(text)),
        [b'"', ..] => {
            // An unclosed string ends at the line end.
            let len = run(|byte| !matches!(byte, b'"' | b'\r' | b'\n'));
            let is_closed = text.as_bytes().get(len) == Some(&b'"');
            (Class::String, len.saturating_add(is_closed.into()))
        }
        [b'f', b'0'..=b'9', ..] => (Class::Number, run(|byte| matches!(byte, b'0'..=b'9' | b'.'))),
        [b'0'..=b'9' | b'.', ..] | [b'-', b'0'..=b'9', ..] => {
            (Class::Number, run(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-')))
        }
        [b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] => {
            let len = run(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
            let is_keyword = KEYWORDS.contains(&text.get(..len)?);
            (if is_keyword { Class::Keyword } else { Class::Word }, len)
        }
        [b'<' | b'>', b'=', ..] => (Class::Punctuation, 2),
        [first, ..] if b"(){}[],;:=+-!<>|".contains(first) => (Class::Punctuation, 1),
        _ => {
            let character = text.chars().next()?;
            (Class::Stray(character), character.len_utf8())
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(text: &str) -> Vec<String> {
        tokenize(text).iter().map(|token| format!("{:?} {}", token.class, token.text)).collect()
    }

    #[test]
    fn a_name_ends_at_a_dot() {
        assert_eq!(tokens("hum.amb"), ["Word hum", "Number .", "Word amb"]);
    }

    #[test]
    fn f_and_a_digit_start_a_number() {
        assert_eq!(tokens("f1_x fx"), ["Number f1", "Word _x", "Word fx"]);
    }

    #[test]
    fn a_minus_belongs_to_the_digits_that_it_touches() {
        assert_eq!(tokens("-1 - 2-3"), ["Number -1", "Punctuation -", "Number 2-3"]);
    }

    #[test]
    fn a_string_holds_any_character_and_ends_with_its_line() {
        assert_eq!(
            tokens("\"é#/\" \"if\nif"),
            ["String é#/", "String if", "LineEnd \n", "Keyword if"]
        );
    }

    #[test]
    fn a_comment_takes_one_line_end() {
        assert_eq!(tokens("a # b\r\nc # d\n\n# e"), ["Word a", "Word c", "LineEnd \n"]);
        assert_eq!(tokenize("a # b\n# c\nd").pop().unwrap().after_comment, Some(Span::new(2, 1)));
    }

    #[test]
    fn a_nul_ends_the_text_even_in_a_comment() {
        assert_eq!(tokens("a\0\0\n"), ["Word a"]);
        let stray = tokenize("# a\0b").pop().unwrap();
        assert_eq!((stray.class, stray.span), (Class::Stray('\0'), Span::new(3, 1)));
    }
}
