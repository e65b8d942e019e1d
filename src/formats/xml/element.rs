//! Reads the content of an element as OniSplit's reader sees it.

use roxmltree::{Document, Node};

use super::fault::{ShapeFault, ValueFault};
use super::values::Expected;
use crate::formats::{Fault, Field, Name, Span};

/// This attribute marks the fields that we know nothing of, in the XML that we write for a patch.
pub const STAND_IN: &str = "osbd-lint-stand-in";

#[derive(Clone, Copy, Debug)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub fn root(document: &'a Document<'a>) -> Self {
        Self { node: document.root_element() }
    }

    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    /// Returns the element's name in its start tag, with the `<`.
    pub fn tag_span(self) -> Span {
        let len = (self.name().len() as u32).saturating_add(1);
        let span = Span::from(self.node.range());
        // A namespace prefix makes the written name longer.
        let text = self.node.document().input_text();
        let end = text.ceil_char_boundary(span.first(len).range().end);
        Span::from(span.range().start..end)
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.node.children().filter(Node::is_element).map(|node| Self { node })
    }

    pub fn next_sibling(self) -> Option<Self> {
        self.node.next_sibling_element().map(|node| Self { node })
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    /// Returns the element so many levels up, or the root if there are fewer.
    pub fn ancestor(self, levels: usize) -> Self {
        let elements = self.node.ancestors().filter(Node::is_element);
        Self { node: elements.take(levels.saturating_add(1)).last().unwrap_or(self.node) }
    }

    /// Returns whether it is written as `<A />`, which OniSplit tells from `<A></A>`.
    pub fn is_empty_tag(self) -> bool {
        self.node
            .document()
            .input_text()
            .get(self.node.range())
            .is_some_and(|written| written.ends_with("/>"))
    }

    /// Returns whether no element starts after its end.
    pub fn is_last(self) -> bool {
        self.node.ancestors().all(|node| node.next_sibling_element().is_none())
    }

    /// Returns whether it only holds the place of a field whose content we do not know.
    pub fn is_stand_in(self) -> bool {
        self.node.has_attribute(STAND_IN)
    }

    /// OniSplit's reader drops text that is only white space.
    fn text_nodes(self) -> impl Iterator<Item = Node<'a, 'a>> {
        let is_blank =
            |node: &Node<'_, '_>| node.text().is_none_or(|text| text.trim_ascii().is_empty());
        self.node.children().filter(move |node| node.is_text() && !is_blank(node))
    }

    /// Fails on text, for an element that may hold only elements.
    pub fn refuse_text(self) -> Result<(), Fault> {
        match self.text_nodes().next() {
            Some(text) => {
                Err(ShapeFault::StrayText { parent: self.name().into() }.at(text.range().into()))
            }
            None => Ok(()),
        }
    }

    /// Returns the element's text. Its span is the text's, or the element's if there is none.
    pub fn text(self) -> Result<Field<String>, Fault> {
        if let Some(child) = self.children().next() {
            return Err(ValueFault::Nested { element: self.name().into() }.at(child.tag_span()));
        }
        let spans = self.text_nodes().map(|node| Span::from(node.range()));
        Ok(Field {
            value: self.text_nodes().filter_map(|node| node.text()).collect(),
            span: spans.reduce(Span::through).unwrap_or(self.node.range().into()),
        })
    }

    /// Returns how `text` stands in the file, unless a comment, entity or CDATA section is mixed
    /// into it. Only such plain text can be replaced without loss.
    fn as_written(self, text: &Field<String>) -> Option<&'a str> {
        let written = self.node.document().input_text().get(text.span.range())?;
        (written.replace("\r\n", "\n") == text.value).then_some(written)
    }

    /// Returns the text as a number or an enum.
    pub fn scalar<T>(
        self,
        parse: impl FnOnce(&str) -> Result<T, Expected>,
    ) -> Result<Field<T>, Fault> {
        let text = self.text()?;
        let expected = match parse(&text.value) {
            Ok(value) => return Ok(Field { value, span: text.span }),
            Err(expected) => expected,
        };
        let written = self.as_written(&text);
        let fault = ValueFault::Misspelt {
            element: self.name().into(),
            text: text.value.trim_ascii().into(),
            expected,
            meant: written.and_then(|written| expected.correct(written.trim_ascii())),
        };
        let trimmed =
            |value: &str| Field { value, span: text.span }.locate(value.trim_ascii()).span;
        Err(fault.at(written.map_or(text.span, trimmed)))
    }

    /// Returns the text as a name for a field of `width` bytes. Blanks count.
    pub fn name_of_width(self, width: u32) -> Result<Field<Name>, Fault> {
        let text = self.text()?;
        let len = text.value.len();
        if len <= width as usize {
            return Ok(text.map(|text| text.as_str().into()));
        }
        let trimmed = self.as_written(&text).map(str::trim);
        let meant = trimmed.filter(|name| name.len() < width as usize).map(String::from);
        Err(ValueFault::LongName { element: self.name().into(), len, width, meant }.at(text.span))
    }
}
