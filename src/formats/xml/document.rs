//! Text to a tree of elements, within the limits.

use encoding_rs::{Encoding, UTF_8};
use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::formats::{Fault, Field, Name, Span};
use crate::limits;

/// The name or `type` of the first element in `<Oni>`, found without parsing.
pub fn sniff_resource(text: &str) -> Option<&str> {
    let outside_comments = text.split("<!--").enumerate().map(|(index, piece)| match index {
        0 => piece,
        _ => piece.split_once("-->").map_or("", |(_, after)| after),
    });
    let tags = outside_comments.flat_map(|piece| piece.split('<').skip(1));
    let mut tags = tags.filter(|tag| !tag.starts_with(['?', '!']));
    fn name(tag: &str) -> Option<&str> {
        tag.split(|c: char| !c.is_alphanumeric()).next()
    }
    name(tags.next()?).filter(|root| *root == "Oni")?;
    let first = tags.next()?;
    match name(first)? {
        "Instance" => name(first.split_once("type=")?.1.get(1..)?),
        other => Some(other),
    }
}

/// OniSplit trusts the declaration, and fails where the bytes do not bear it out.
pub fn check_encoding(
    text: &str,
    actual: &'static Encoding,
    has_errors: bool,
) -> Result<(), Fault> {
    let declaration = text.split_once("?>").map(|it| it.0).filter(|it| it.starts_with("<?xml"));
    let value_of = |key| declaration?.split_once(key)?.1.split(['"', '\'']).nth(1);
    let label = value_of("encoding");
    let declared = label.and_then(|label| Encoding::for_label(label.as_bytes()));
    let refuse = |problem: String| {
        Fault::new(Span::from(0..declaration.map_or(0, str::len)), "the declaration", problem)
    };
    // Browsers take `utf8`, but .NET does not.
    let unknown = label.filter(|it| declared.is_none() || it.eq_ignore_ascii_case("utf8"));
    if let Some(value) = unknown.or(value_of("version").filter(|it| *it != "1.0")) {
        return Err(refuse(format!("OniSplit does not know `{value}` in a declaration"))
            .fix("Write `<?xml version=\"1.0\" encoding=\"utf-8\"?>`."));
    }
    let is_wide = |encoding: &'static Encoding| encoding.name().starts_with("UTF-16");
    if let Some(declared) = declared.filter(|&it| is_wide(it) != is_wide(actual)) {
        let (actual, declared) = (actual.name(), declared.name());
        return Err(refuse(format!("it is saved as {actual}, but declares {declared}"))
            .fix("Save the file as UTF-8, with `encoding=\"utf-8\"` in its first line."));
    }
    let is_unicode = declared.is_none_or(|it| it == UTF_8 || is_wide(it));
    let bad = text.match_indices(['\u{FFFD}', '\0']).next();
    match bad.filter(|(_, found)| *found == "\0" || has_errors && is_unicode) {
        Some((at, found)) => {
            let span = Span::from(at..at.saturating_add(found.len()));
            let problem = format!("it is not {} text", actual.name());
            Err(Fault::new(span, "this character", problem).fix("Save the file as UTF-8."))
        }
        None => Ok(()),
    }
}

fn over_limit(limit: impl std::fmt::Display, what: &str) -> Fault {
    Fault::whole_file(format!("it is over osbd-lint's limit of {limit} {what}"))
        .fix("No real source is this large. Check that the file is what it should be.")
}

pub fn parse(text: &str) -> Result<Document<'_>, Fault> {
    // An attribute holds no `<`, so counting the quotes between two bounds those of an element.
    let quotes = |tag: &str| tag.bytes().filter(|it| matches!(it, b'"' | b'\'')).count();
    let attributes = text.split('<').map(quotes).max().unwrap_or(0).div_ceil(2);
    if attributes.max(text.matches("xmlns").count()) > limits::XML_ATTRIBUTES {
        return Err(over_limit(limits::XML_ATTRIBUTES, "attributes or namespaces"));
    }
    // OniSplit stops reading at the root's end tag.
    let end = text.rfind("</Oni>").map(|at| at.saturating_add("</Oni>".len()));
    let text = end.and_then(|end| text.get(..end)).unwrap_or(text);
    let options = ParsingOptions { nodes_limit: limits::XML_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|it| not_xml(text, &it))?;
    let mut leaves = document.descendants().filter(|node| !node.has_children());
    let too_deep = |node: Node<'_, '_>| {
        let mut elements = node.ancestors().filter(Node::is_element);
        elements.nth(limits::XML_DEPTH).is_some()
    };
    if leaves.any(too_deep) {
        return Err(over_limit(limits::XML_DEPTH, "levels of nesting"));
    }
    Ok(document)
}

fn not_xml(text: &str, error: &Error) -> Fault {
    let position = error.pos();
    let at = match error {
        Error::NodesLimitReached => return over_limit(limits::XML_NODES, "nodes"),
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().len(),
        _ => {
            let lines = text.split_inclusive('\n').take((position.row as usize).saturating_sub(1));
            let line_start: usize = lines.map(str::len).sum();
            let line = text.get(line_start..).unwrap_or_default();
            let before = line.chars().take((position.col as usize).saturating_sub(1));
            line_start.saturating_add(before.map(char::len_utf8).sum())
        }
    };
    // One character: the one at fault, or the last if the text ends early.
    let start = text.floor_char_boundary(at.min(text.len().saturating_sub(1)));
    let span = Span::from(start..text.ceil_char_boundary(start.saturating_add(1)));
    let reason = error.to_string().replace(&format!(" at {position}"), "");
    let fault = Fault::new(span, "here", format!("it is not well-formed: {reason}"));
    match error {
        Error::UnexpectedCloseTag(open, ..) => {
            fault.fix(format!("Close `<{open}>` with `</{open}>`."))
        }
        Error::UnexpectedDeclaration(_) => fault.fix("Put `<?xml` at the very start of the file."),
        Error::MalformedEntityReference(_) => fault.fix("Write `&` as `&amp;`."),
        Error::DtdDetected => fault.fix("Remove the `<!DOCTYPE>`."),
        _ => fault,
    }
}

/// The first element in `<Oni>`.
pub fn resource<'a>(document: &'a Document<'a>) -> Result<Element<'a>, Fault> {
    let root = Element(document.root_element());
    let problem = match root.children().next() {
        Some(first) if root.name() == "Oni" => return Ok(first),
        Some(_) => "its root element is not `<Oni>`",
        None => "its root element is empty",
    };
    Err(Fault::new(root.tag_span(), "the root", problem))
}

#[derive(Clone, Copy, Debug)]
pub struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.0.attribute(name)
    }

    /// The element's name in its start tag, with the `<`.
    pub fn tag_span(self) -> Span {
        let len = (self.name().len() as u32).saturating_add(1);
        let span = Span::from(self.0.range());
        // A namespace prefix makes the written name longer.
        let text = self.0.document().input_text();
        let end = text.ceil_char_boundary(span.first(len).range().end);
        Span::from(span.range().start..end)
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.0.children().filter(Node::is_element).map(Self)
    }

    pub fn next_sibling(self) -> Option<Self> {
        self.0.next_sibling_element().map(Self)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    /// Every element at the end of `path`, such as `"Sounds/Sound"`. `*` is any name.
    pub fn select(self, path: &str) -> Vec<Self> {
        path.split('/').fold(vec![self], |parents, step| {
            let children = parents.into_iter().flat_map(Self::children);
            children.filter(|it| step == "*" || it.name() == step).collect()
        })
    }

    /// OniSplit's reader drops text that is only white space.
    fn text_nodes(self) -> impl Iterator<Item = Node<'a, 'a>> {
        let is_blank =
            |node: &Node<'_, '_>| node.text().is_none_or(|it| it.trim_ascii().is_empty());
        self.0.children().filter(move |node| node.is_text() && !is_blank(node))
    }

    /// Text where only elements may stand.
    pub fn refuse_text(self) -> Result<(), Fault> {
        let Some(text) = self.text_nodes().next() else {
            return Ok(());
        };
        let problem = format!("`<{}>` holds text among its elements", self.name());
        Err(Fault::new(text.range().into(), "this text", problem)
            .fix("Remove the text, or make it a comment: `<!-- ... -->`."))
    }

    /// The element's text. Its span is the text's, or the element's if there is none.
    pub fn text(self) -> Result<Field<String>, Fault> {
        if let Some(child) = self.children().next() {
            let problem = format!("`<{}>` holds an element where a value belongs", self.name());
            return Err(Fault::new(child.tag_span(), "this element", problem));
        }
        let spans = self.text_nodes().map(|node| Span::from(node.range()));
        Ok(Field {
            value: self.text_nodes().filter_map(|node| node.text()).collect(),
            span: spans.reduce(Span::through).unwrap_or(self.0.range().into()),
        })
    }

    /// The text as a name for a field of `width` bytes. Blanks count.
    pub fn name_of_width(self, width: u32) -> Result<Field<Name>, Fault> {
        let text = self.text()?;
        if text.value.len() <= width as usize {
            return Ok(text.map(|text| text.as_str().into()));
        }
        let (element, len) = (self.name(), text.value.len());
        let problem =
            format!("the name in `<{element}>` has {len} bytes, and the field holds {width}");
        let room = width.saturating_sub(1);
        let fix = if text.value.trim().len() < width as usize {
            "Remove the blanks and line breaks around the name: OniSplit keeps them.".into()
        } else {
            format!("Shorten the name, and that of its sound, to {room} bytes or fewer.")
        };
        Err(Fault::new(text.span, "this name", problem).fix(fix))
    }
}
