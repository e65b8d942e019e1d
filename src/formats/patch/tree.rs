//! Parses XML into a tree, as XmlTools does.
//!
//! Its parser is more lenient than OniSplit's: it takes several roots and a bare `&`, and drops
//! comments, text outside any element, and text that is only blanks.

use std::ops::{Index, Range};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::fault::excerpt;
use crate::formats::Span;
use crate::limits;

/// Identifies a node. Ids rise in document order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Root,
    Element,
    Attribute,
    Text,
    CData,
}

#[derive(Debug, Default)]
pub struct Node {
    pub kind: Kind,
    pub name: String,
    /// Holds the value of a text or an attribute.
    pub value: String,
    /// Covers an element's start tag, or a text's characters, in the XML that was parsed.
    pub span: Span,
    pub parent: Option<NodeId>,
    pub attributes: Vec<NodeId>,
    pub children: Vec<NodeId>,
}

impl Node {
    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::CData)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TreeFault {
    #[error("{reason}")]
    IllFormed { span: Span, reason: String },
    #[error("it has no element")]
    NoElement,
    #[error("it is nested too deeply")]
    TooDeep,
}

#[derive(Debug)]
pub struct Tree {
    nodes: Vec<Node>,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    #[expect(clippy::indexing_slicing, reason = "only the tree makes ids, and it drops no node")]
    fn index(&self, NodeId(index): NodeId) -> &Node {
        &self.nodes[index]
    }
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn empty() -> Self {
        Self { nodes: vec![Node::default()] }
    }

    pub fn parse(xml: &str) -> Result<Self, TreeFault> {
        let mut tree = Self::empty();
        let mut open = Vec::new();
        let mut rest = xml;
        let offset_of = |rest: &str| xml.len().saturating_sub(rest.len());
        while let Some(text_len) = rest.find('<') {
            let (text, markup) = rest.split_at(text_len);
            if let Some(&parent) = open.last().filter(|_| !is_blank(text)) {
                let span = Span::from(offset_of(rest)..offset_of(markup));
                tree.push(
                    parent,
                    Node { kind: Kind::Text, value: decode(text), span, ..Node::default() },
                );
            }
            let mut reader = Reader::from_str(markup);
            reader.config_mut().allow_unmatched_ends = true;
            let event = reader.read_event();
            rest = markup.get(reader.buffer_position() as usize..).unwrap_or("");
            let range = offset_of(markup)..offset_of(rest);
            let event = event
                .map_err(|error| ill_formed(range.start..range.start.saturating_add(1), &error))?;
            tree.add_markup(&event, range, &mut open)?;
        }
        if let Some(&unclosed) = open.last() {
            return Err(never_closed(&tree[unclosed]));
        }
        if tree.element_names().next().is_none() {
            return Err(TreeFault::NoElement);
        }
        Ok(tree)
    }

    pub fn element_names(&self) -> impl Iterator<Item = &str> {
        let elements = self.nodes.iter().filter(|node| node.kind == Kind::Element);
        elements.map(|element| element.name.as_str())
    }

    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self[id].parent, |&ancestor| self[ancestor].parent)
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Returns the node that holds the text of `id`: itself, or else its first text.
    pub fn text_of(&self, id: NodeId) -> Option<NodeId> {
        let mut candidates = std::iter::once(id).chain(self[id].children.iter().copied());
        candidates.find(|&candidate| self[candidate].is_text())
    }

    fn add_markup(
        &mut self,
        event: &Event<'_>,
        range: Range<usize>,
        open: &mut Vec<NodeId>,
    ) -> Result<(), TreeFault> {
        let parent = open.last().copied().unwrap_or(Self::ROOT);
        match event {
            Event::Start(_) | Event::Empty(_) if open.len() >= limits::XML_DEPTH => {
                return Err(TreeFault::TooDeep);
            }
            Event::Start(tag) => open.push(self.add_element(parent, tag, range)?),
            Event::Empty(tag) => _ = self.add_element(parent, tag, range)?,
            Event::End(tag) => {
                let name = String::from_utf8_lossy(tag);
                let reason = match open.pop() {
                    Some(element) if self[element].name == name => return Ok(()),
                    Some(element) if open.iter().any(|&outer| self[outer].name == name) => {
                        return Err(never_closed(&self[element]));
                    }
                    Some(element) => format!("`<{}>` is closed by", excerpt(&self[element].name)),
                    None => "nothing is open before".into(),
                };
                return Err(ill_formed(range, &format!("{reason} `</{}>`", excerpt(&name))));
            }
            Event::CData(data) => {
                let value = with_unix_line_ends(&String::from_utf8_lossy(data));
                self.push(
                    parent,
                    Node { kind: Kind::CData, value, span: range.into(), ..Node::default() },
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn add_element(
        &mut self,
        parent: NodeId,
        tag: &BytesStart<'_>,
        range: Range<usize>,
    ) -> Result<NodeId, TreeFault> {
        let span = Span::from(range);
        let name = checked_name(tag.name().as_ref(), span)?;
        let element =
            self.push(parent, Node { kind: Kind::Element, name, span, ..Node::default() });
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute
                .map_err(|_| ill_formed(span.range(), &"an attribute is not `name=\"value\"`"))?;
            let name = checked_name(attribute.key.as_ref(), span)?;
            let value = decode(&String::from_utf8_lossy(&attribute.value));
            self.push(
                element,
                Node { kind: Kind::Attribute, name, value, span, ..Node::default() },
            );
        }
        Ok(element)
    }

    fn push(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = NodeId(self.nodes.len());
        let NodeId(parent_index) = parent;
        if let Some(owner) = self.nodes.get_mut(parent_index) {
            match node.kind {
                Kind::Attribute => owner.attributes.push(id),
                _ => owner.children.push(id),
            }
        }
        self.nodes.push(Node { parent: Some(parent), ..node });
        id
    }
}

fn never_closed(element: &Node) -> TreeFault {
    ill_formed(element.span.range(), &format!("`<{}>` is never closed", excerpt(&element.name)))
}

fn ill_formed(range: Range<usize>, reason: &dyn std::fmt::Display) -> TreeFault {
    TreeFault::IllFormed { span: range.into(), reason: reason.to_string() }
}

fn checked_name(name: &[u8], span: Span) -> Result<String, TreeFault> {
    let may_start =
        |byte: &u8| byte.is_ascii_alphabetic() || b"_:".contains(byte) || !byte.is_ascii();
    let may_follow = |byte: &u8| may_start(byte) || byte.is_ascii_digit() || b"-.".contains(byte);
    let text = String::from_utf8_lossy(name);
    if name.first().is_some_and(may_start) && name.iter().all(may_follow) {
        return Ok(text.into());
    }
    Err(ill_formed(span.range(), &format!("`{}` is not a name", excerpt(&text))))
}

fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| b" \t\r\n".contains(&byte))
}

fn with_unix_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Resolves references such as `&amp;`, and keeps a `&` that starts none.
fn decode(text: &str) -> String {
    if !text.contains(['&', '\r']) {
        return text.into();
    }
    let text = with_unix_line_ends(text);
    let mut pieces = text.split('&');
    let mut decoded = String::from_iter(pieces.next());
    for piece in pieces {
        let resolved = piece.split_once(';').and_then(|(name, rest)| {
            let reference = format!("&{name};");
            Some(format!("{}{rest}", quick_xml::escape::unescape(&reference).ok()?))
        });
        decoded.push_str(&resolved.unwrap_or_else(|| format!("&{piece}")));
    }
    decoded
}
