//! Parses text into a tree of elements, within the limits.

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;
use roxmltree::{Document, Error, Node, ParsingOptions, TextPos};

use super::fault::TextFault;
use super::markup;
use crate::formats::{Fault, GitLfsPointer, Span};
use crate::limits;

/// Represents a file's text, and how it was decoded.
pub struct Decoded<'a> {
    pub text: &'a str,
    pub encoding: &'static Encoding,
    /// Some bytes were not of that encoding, and became U+FFFD.
    pub has_errors: bool,
}

#[derive(Debug)]
pub enum Unparsed {
    /// OniSplit fails on the text too.
    Broken(Fault),
    /// The text is past one of our own limits, and may well be valid.
    OverLimit(Fault),
}

pub fn parse<'a>(decoded: &Decoded<'a>) -> Result<Document<'a>, Unparsed> {
    check_text(decoded).map_err(Unparsed::Broken)?;
    let text = through_root(decoded.text)?;
    let options = ParsingOptions { nodes_limit: limits::XML_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        Error::NodesLimitReached => over_limit(limits::XML_NODES as usize, "nodes"),
        _ => Unparsed::Broken(syntax_fault(text, error)),
    })?;
    let is_too_deep =
        |node: Node<'_, '_>| node.ancestors().filter(Node::is_element).count() > limits::XML_DEPTH;
    if document.descendants().filter(|node| !node.has_children()).any(is_too_deep) {
        return Err(over_limit(limits::XML_DEPTH, "levels of nesting"));
    }
    Ok(document)
}

fn over_limit(limit: usize, unit: &'static str) -> Unparsed {
    Unparsed::OverLimit(Fault::of_whole_file(TextFault::OverLimit { limit, unit }))
}

fn check_text(&Decoded { text, encoding, has_errors }: &Decoded<'_>) -> Result<(), Fault> {
    GitLfsPointer::refuse(text.as_bytes())?;
    if text.trim_ascii().is_empty() {
        return Err(Fault::of_whole_file(TextFault::Blank));
    }
    let declared = check_declaration(text, encoding)?;
    // Under a declared 8-bit encoding, every byte is a character.
    let has_bad_bytes =
        has_errors && declared.is_none_or(|declared| declared == UTF_8 || is_wide(declared));
    let is_bad = |character| character == '\0' || has_bad_bytes && character == '\u{FFFD}';
    match text.find(is_bad) {
        Some(at) => Err(TextFault::NotText { encoding: encoding.name() }.at(character(text, at))),
        None => Ok(()),
    }
}

fn is_wide(encoding: &'static Encoding) -> bool {
    encoding.name().starts_with("UTF-16")
}

/// Returns the declared encoding. OniSplit trusts it, and fails where the bytes do not bear it out.
fn check_declaration(
    text: &str,
    actual: &'static Encoding,
) -> Result<Option<&'static Encoding>, Fault> {
    let Some((attributes, _)) = text.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"))
    else {
        return Ok(None);
    };
    let span = Span::from(0.."<?xml".len().saturating_add(attributes.len()));
    let unknown = |value: &str| TextFault::UnknownDeclaration(value.into()).at(span);
    let mut declared = None;
    for attribute in Attributes::new(attributes, 0).with_checks(false).map_while(Result::ok) {
        let value = &*String::from_utf8_lossy(&attribute.value);
        match attribute.key.0 {
            b"version" if value != "1.0" => return Err(unknown(value)),
            // Browsers take `utf8`, but .NET does not.
            b"encoding" if value.eq_ignore_ascii_case("utf8") => return Err(unknown(value)),
            b"encoding" => {
                declared =
                    Some(Encoding::for_label(value.as_bytes()).ok_or_else(|| unknown(value))?);
            }
            _ => {}
        }
    }
    match declared {
        Some(declared) if is_wide(declared) != is_wide(actual) => {
            Err(TextFault::WrongEncoding { actual: actual.name(), declared: declared.name() }
                .at(span))
        }
        _ => Ok(declared),
    }
}

/// Returns the text up to the root's end tag, where OniSplit stops reading.
///
/// The parser's cost is quadratic in attributes and namespaces, so those are counted on the way.
fn through_root(text: &str) -> Result<&str, Unparsed> {
    let mut depth = 0_usize;
    let mut namespaces = 0_usize;
    for (event, range) in markup::events(text) {
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            let keys: Vec<_> = tag
                .attributes()
                .with_checks(false)
                .map_while(Result::ok)
                .map(|pair| pair.key)
                .collect();
            let declared = keys.iter().filter(|key| key.0.starts_with(b"xmlns"));
            namespaces = namespaces.saturating_add(declared.count());
            if namespaces.max(keys.len()) > limits::XML_ATTRIBUTES {
                return Err(over_limit(limits::XML_ATTRIBUTES, "attributes or namespaces"));
            }
        }
        depth = match event {
            Event::Start(_) => depth.saturating_add(1),
            Event::End(_) => depth.saturating_sub(1),
            Event::Empty(_) => depth,
            _ => continue,
        };
        if depth == 0 {
            return Ok(text.get(..range.end).unwrap_or(text));
        }
    }
    Ok(text)
}

/// Finds the element that was left open where the parser gave up, at the offset `end`. There is
/// none if the end tag there belongs to no open element, and so is itself at fault.
fn unclosed_element(text: &str, end: usize) -> Option<Fault> {
    let mut open: Vec<(Vec<u8>, usize)> = Vec::new();
    for (event, range) in markup::events(text) {
        match event {
            Event::Start(tag) => open.push((tag.name().0.into(), range.start)),
            Event::End(_) if range.end <= end => _ = open.pop(),
            Event::End(tag) if open.iter().any(|(name, _)| name == tag.name().0) => break,
            Event::End(_) => return None,
            _ => {}
        }
    }
    // In `<Min>1<Min>`, the second tag was meant to close the first.
    let (name, start) = open.chunk_by(|(name, _), (next, _)| name == next).last()?.first()?;
    let span = Span::new(*start as u32, name.len().saturating_add(1) as u32);
    Some(TextFault::Unclosed(String::from_utf8_lossy(name).into()).at(span))
}

fn syntax_fault(text: &str, error: Error) -> Fault {
    let at = match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().len(),
        _ => offset_of(error.pos(), text),
    };
    let may_be_unclosed = matches!(error, Error::UnclosedRootNode | Error::UnexpectedCloseTag(..));
    let unclosed = may_be_unclosed.then(|| unclosed_element(text, at)).flatten();
    let fault = match error {
        Error::UnexpectedCloseTag(innermost, found, _) => TextFault::Unopened { found, innermost },
        error => TextFault::Syntax(error),
    };
    unclosed.unwrap_or_else(|| fault.at(character(text, at)))
}

/// The parser counts lines and characters, from 1.
fn offset_of(position: TextPos, text: &str) -> usize {
    let mut lines = text.split_inclusive('\n');
    let lines_before = lines.by_ref().take((position.row as usize).saturating_sub(1));
    let line_start: usize = lines_before.map(str::len).sum();
    let before = lines.flat_map(str::chars).take((position.col as usize).saturating_sub(1));
    line_start.saturating_add(before.map(char::len_utf8).sum())
}

/// Returns the character at an offset, or the last one if the text ends before it.
fn character(text: &str, at: usize) -> Span {
    let start = text.floor_char_boundary(at.min(text.len().saturating_sub(1)));
    Span::from(start..text.ceil_char_boundary(start.saturating_add(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the text at the fault's span and its words, or "ok".
    fn verdict(text: &str) -> String {
        match parse(&Decoded { text, encoding: UTF_8, has_errors: false }) {
            Ok(_) => "ok".into(),
            Err(Unparsed::Broken(fault) | Unparsed::OverLimit(fault)) => {
                format!("[{}] {fault}", text.get(fault.span.range()).unwrap())
            }
        }
    }

    #[test]
    fn nothing_after_the_root_is_read() {
        assert_eq!(verdict("<Oni></Oni><!-- was: <Oni></Oni> -->"), "ok");
        assert_eq!(verdict("<Oni><!-- </Oni> --></Oni >\n</Oni> & more"), "ok");
    }

    #[test]
    fn only_attributes_count_against_their_limit() {
        let prose = "it's \"xmlns\" ".repeat(2_001);
        assert_eq!(verdict(&format!("<Oni><!--{prose}--><![CDATA[{prose}]]>{prose}</Oni>")), "ok");
        assert_eq!(
            verdict(&format!("<Oni{}/>", " a='>'".repeat(1_001))),
            "[] it is over osbd-lint's limit of 1000 attributes or namespaces"
        );
    }

    #[test]
    fn a_fault_of_syntax_points_at_its_character() {
        assert_eq!(
            verdict("<Oni>\r\né <a b=c/></Oni>"),
            "[c] it is not well-formed: expected a quote"
        );
    }

    #[test]
    fn an_unclosed_element_is_reported_where_it_opens() {
        for (text, start) in [
            ("<Oni><Min>1<Max>2</Max></Oni>", 5),
            ("<Oni><Min>1<Min><Max>2</Max></Oni>", 5),
            ("<Oni><Min/><Min><Min></Min></Oni>", 11),
            ("<Oni><Min>é", 5),
        ] {
            assert_eq!(verdict(text), "[<Min] `<Min>` is never closed");
            let Err(Unparsed::Broken(fault)) =
                parse(&Decoded { text, encoding: UTF_8, has_errors: false })
            else {
                panic!("{text} is not broken")
            };
            assert_eq!(fault.span.start, start, "{text}");
        }
        assert_eq!(
            verdict("<Oni><Min>1</Mim></Oni>"),
            "[<] `</Mim>` closes no element that is open"
        );
    }

    #[test]
    fn the_declaration_agrees_with_the_bytes() {
        assert_eq!(
            verdict("<?xml version='1.0' encoding='utf-16'?><Oni/>"),
            "[<?xml version='1.0' encoding='utf-16'] it is saved as UTF-8, but declares UTF-16LE"
        );
    }
}
