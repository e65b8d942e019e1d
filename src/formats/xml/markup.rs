//! The tags of a text, found without building a tree.
//!
//! This answers what must be known before the parser runs, or when it fails: what a file claims to
//! be, where its root ends, and whether it is within the limits. It accepts any text.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Opens,
    Closes,
    /// An element with no content, such as `<InSound />`.
    Empty,
}

#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    pub role: Role,
    pub name: &'a str,
    /// What lies between the name and the `>`.
    attributes: &'a str,
    /// The offset just past the `>`.
    pub end: usize,
}

impl<'a> Tag<'a> {
    /// The name and value of each attribute.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        attributes(self.attributes)
    }

    pub fn attribute(self, wanted: &str) -> Option<&'a str> {
        self.attributes().find_map(|(name, value)| (name == wanted).then_some(value))
    }
}

/// The names and values in a text such as `a="1" b='2'`.
pub fn attributes(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (name, quoted) = text.split_at_checked(text.find(['"', '\''])?)?;
        let (quote, rest) = quoted.split_at_checked(1)?;
        let (value, rest) = rest.split_once(quote)?;
        text = rest;
        Some((name.trim_ascii().trim_end_matches('=').trim_ascii(), value))
    })
}

/// Every tag outside comments, CDATA sections and processing instructions.
pub fn tags(text: &str) -> impl Iterator<Item = Tag<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (inside, after) = split_tag(next_tag(rest)?);
        rest = after;
        let (role, inside) = match (inside.strip_prefix('/'), inside.strip_suffix('/')) {
            (Some(inside), _) => (Role::Closes, inside),
            (None, Some(inside)) => (Role::Empty, inside),
            (None, None) => (Role::Opens, inside),
        };
        let is_blank = |character: char| character.is_ascii_whitespace();
        let (name, attributes) = inside.split_once(is_blank).unwrap_or((inside, ""));
        Some(Tag { role, name, attributes, end: text.len().saturating_sub(rest.len()) })
    })
}

/// The text after the next `<` that starts a tag.
fn next_tag(mut text: &str) -> Option<&str> {
    loop {
        (_, text) = text.split_once('<')?;
        if let Some(comment) = text.strip_prefix("!--") {
            (_, text) = comment.split_once("-->")?;
        } else if let Some(section) = text.strip_prefix("![CDATA[") {
            (_, text) = section.split_once("]]>")?;
        } else if text.starts_with("?xml ") {
            // The declaration holds no `<`, and may have lost its end.
        } else if let Some(instruction) = text.strip_prefix('?') {
            (_, text) = instruction.split_once("?>")?;
        } else if text.starts_with(|first: char| !first.is_ascii_whitespace() && first != '!') {
            return Some(text);
        }
    }
}

/// Splits at the `>` that ends a tag. A tag holds no `<`, so one also ends a tag that is broken.
fn split_tag(text: &str) -> (&str, &str) {
    let mut open_quote = None;
    for (at, byte) in text.bytes().enumerate() {
        match (byte, open_quote) {
            (b'<', _) => return text.split_at(at),
            (b'>', None) => {
                let (inside, rest) = text.split_at(at);
                return (inside, rest.strip_prefix('>').unwrap_or(rest));
            }
            (b'"' | b'\'', None) => open_quote = Some(byte),
            _ if open_quote == Some(byte) => open_quote = None,
            _ => {}
        }
    }
    (text, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> Vec<&str> {
        tags(text).map(|tag| tag.name).collect()
    }

    #[test]
    fn comments_sections_and_instructions_hold_no_tags() {
        assert_eq!(names("<?xml ?><!-- <a> --><b><![CDATA[<c>]]><?x <d> ?></b>"), ["b", "b"]);
        assert_eq!(names("<a><!-- <b>"), ["a"]);
    }

    #[test]
    fn a_tag_ends_at_a_bracket_outside_its_quotes() {
        let tag = tags(r#"<a b="/>" c = 'say "d"'/> e"#).next().unwrap();
        assert_eq!((tag.role, tag.end), (Role::Empty, 25));
        assert_eq!(Vec::from_iter(tag.attributes()), [("b", "/>"), ("c", r#"say "d""#)]);
    }

    #[test]
    fn a_broken_tag_does_not_hide_the_next() {
        assert_eq!(names("<?xml version=\"1.0\"\n<Oni a=\"\n<DOOR"), ["Oni", "DOOR"]);
    }
}
