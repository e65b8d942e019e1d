//! Splits a BSL script into tokens, as the game does.

use crate::formats::{Fault, Span};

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
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub class: Class,
    /// Without the quotes of a string.
    pub text: &'a str,
    pub span: Span,
    /// The `#` of the first comment since the token before. A comment swallows its line end.
    pub after_comment: Option<Span>,
}

impl Token<'_> {
    /// Whether this is the given keyword or punctuation.
    pub fn is(&self, text: &str) -> bool {
        self.class != Class::String && self.text == text
    }

    /// Whether it can stand for a string: quoted, or a bare word.
    pub fn is_text(&self) -> bool {
        matches!(self.class, Class::Word | Class::String)
    }
}

/// The tokens up to the end of the text, or up to the first character that the game refuses.
pub fn tokenize(text: &str) -> (Vec<Token<'_>>, Option<Fault>) {
    let text = text.split('\0').next().unwrap_or_default();
    let (mut tokens, mut after_comment) = (Vec::new(), None);
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches([' ', '\t']);
        let Some(first) = rest.chars().next() else {
            return (tokens, None);
        };
        let span_of = |len: usize| {
            let start = text.len().saturating_sub(rest.len());
            Span::from(start..start.saturating_add(len))
        };
        if first == '#' {
            after_comment = after_comment.or(Some(span_of(1)));
            rest = rest.trim_start_matches(|c| !is_line_end(c));
            rest = rest.get(line_end_len(rest)..).unwrap_or_default();
            continue;
        }
        let Some((class, len)) = measure(rest) else {
            return (tokens, Some(stray(first, span_of(first.len_utf8()))));
        };
        let span = span_of(len);
        let (token, after) = rest.split_at_checked(len).unwrap_or_default();
        tokens.push(Token {
            class,
            text: token.trim_matches('"'),
            span,
            after_comment: after_comment.take(),
        });
        rest = after;
    }
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

fn line_end_len(rest: &str) -> usize {
    match rest.as_bytes() {
        [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// The class and length of the token that starts `rest`.
fn measure(rest: &str) -> Option<(Class, usize)> {
    // The first byte, and those after it that belong.
    let run = |belongs: fn(&u8) -> bool| {
        let tail = rest.bytes().skip(1).take_while(belongs);
        tail.count().saturating_add(1)
    };
    Some(match rest.as_bytes() {
        [b'\r' | b'\n', ..] => (Class::LineEnd, line_end_len(rest)),
        [b'"', ..] => {
            // An unclosed string ends at the line end.
            let len = run(|byte| !matches!(byte, b'"' | b'\r' | b'\n'));
            let is_closed = rest.as_bytes().get(len) == Some(&b'"');
            (Class::String, len.saturating_add(is_closed.into()))
        }
        [b'f', b'0'..=b'9', ..] => (Class::Number, run(|it| matches!(it, b'0'..=b'9' | b'.'))),
        [b'0'..=b'9' | b'.', ..] | [b'-', b'0'..=b'9', ..] => {
            (Class::Number, run(|it| matches!(it, b'0'..=b'9' | b'.' | b'-')))
        }
        [b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] => {
            let len = run(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
            let is_keyword = KEYWORDS.contains(&rest.get(..len)?);
            (if is_keyword { Class::Keyword } else { Class::Word }, len)
        }
        [b'<' | b'>', b'=', ..] => (Class::Punctuation, 2),
        [first, ..] if b"(){}[],;:=+-!<>|".contains(first) => (Class::Punctuation, 1),
        _ => return None,
    })
}

fn stray(character: char, span: Span) -> Fault {
    let fix = match character {
        '/' => "A comment starts with `#`; BSL has no `//` or `/* */`.",
        '\'' | '\u{2018}' | '\u{2019}' | '\u{201C}' | '\u{201D}' => {
            "Use straight double quotes: `\"`."
        }
        '\u{A0}' => "Replace this no-break space with a plain one.",
        _ => "Remove it, or put it in a string or after a `#`.",
    };
    let shown = match character {
        '!'..='~' => format!("`{character}`"),
        '\u{FFFD}' => "a byte that is not ASCII".into(),
        _ => format!("U+{:04X}", u32::from(character)),
    };
    let problem = format!("{shown} is not allowed outside a string or comment");
    Fault::new(span, "stray character", problem).fix(fix)
}
