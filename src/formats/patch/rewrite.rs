//! Writes a tree with one directive's changes, as XmlTools does: nothing is escaped.

use std::collections::{BTreeMap, BTreeSet};

use super::source_map::{Edit, MappedXml, Origin, SourceMap};
use super::tree::{Kind, NodeId, Tree};
use super::{Block, OverLimit};
use crate::formats::Span;
use crate::limits;

/// Holds what one directive does to a tree.
#[derive(Default)]
pub struct Changes<'a> {
    pub removed: BTreeSet<NodeId>,
    /// Holds the block that goes after the last child of these nodes.
    pub appended: BTreeMap<NodeId, &'a Block>,
    /// Holds new values for texts, and new texts for elements that have none.
    pub texts: BTreeMap<NodeId, String>,
}

impl Changes<'_> {
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.appended.is_empty() && self.texts.is_empty()
    }
}

/// Writes `tree`, whose spans `map` explains. Whatever changes leads back to `edit`.
pub fn rewrite(
    tree: &Tree,
    map: &SourceMap,
    changes: &Changes<'_>,
    edit: Edit,
) -> Result<MappedXml, OverLimit> {
    let mut xml = MappedXml::default();
    Writer { tree, origin_of: &|span| map.origin(span), changes, edit }
        .write(Tree::ROOT, &mut xml)?;
    Ok(xml)
}

struct Writer<'a> {
    tree: &'a Tree,
    origin_of: &'a dyn Fn(Span) -> Origin,
    changes: &'a Changes<'a>,
    edit: Edit,
}

impl Writer<'_> {
    fn write(&self, id: NodeId, xml: &mut MappedXml) -> Result<(), OverLimit> {
        let node = &self.tree[id];
        let new_text = self.changes.texts.get(&id);
        let text = new_text.unwrap_or(&node.value);
        let origin = if self.is_changed(id) {
            Origin::Patch(self.edit)
        } else {
            (self.origin_of)(node.span)
        };
        match node.kind {
            Kind::Root => self.write_content(id, xml)?,
            Kind::Text => xml.push(&[text], origin),
            Kind::CData => xml.push(&["<![CDATA[", text, "]]>"], origin),
            Kind::Attribute => xml.push(&[" ", &node.name, "=\"", text, "\""], origin),
            Kind::Element => {
                xml.push(&["<", &node.name], origin);
                node.attributes.iter().try_for_each(|&attribute| self.write(attribute, xml))?;
                xml.push(&[">"], origin);
                self.write_content(id, xml)?;
                xml.push(&["</", &node.name, ">"], origin);
            }
        }
        if xml.text.len() > limits::PATCHED_XML_BYTES as usize {
            return Err(OverLimit::Result);
        }
        Ok(())
    }

    fn write_content(&self, id: NodeId, xml: &mut MappedXml) -> Result<(), OverLimit> {
        for child in
            self.tree[id].children.iter().filter(|child| !self.changes.removed.contains(child))
        {
            self.write(*child, xml)?;
        }
        if let Some(text) = self.changes.texts.get(&id) {
            xml.push(&[text], Origin::Patch(self.edit));
        }
        if let Some(block) = self.changes.appended.get(&id) {
            let origin_of = |span: Span| {
                let span = Span::new(block.start.saturating_add(span.start), span.len);
                Origin::Patch(Edit { span, ..self.edit })
            };
            let writer = Writer {
                tree: &block.tree,
                origin_of: &origin_of,
                changes: &Changes::default(),
                edit: self.edit,
            };
            writer.write(Tree::ROOT, xml)?;
        }
        Ok(())
    }

    /// An element's tags count as changed with its content: they stand for an empty value, or a
    /// list.
    fn is_changed(&self, id: NodeId) -> bool {
        let Changes { removed, appended, texts } = self.changes;
        let is_edited = |id: &NodeId| {
            removed.contains(id) || texts.contains_key(id) && self.tree[*id].is_text()
        };
        texts.contains_key(&id)
            || appended.contains_key(&id)
            || self.tree[id].children.iter().any(is_edited)
    }
}
