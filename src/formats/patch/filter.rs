//! Decides which nodes a directive acts on.

use std::fmt;

use super::budget::Budget;
use super::fault::{Interruption, excerpt};
use super::options::Word;
use super::outline::Steps;
use super::tree::{Kind, NodeId, Tree};
use super::xpath::XPath;
use super::{PatchFault, SilentMistake};
use crate::formats::{Fault, Span};
use crate::limits;

/// Holds the filter parameters that a directive has.
pub struct FilterParts {
    pub name: Option<Word>,
    pub parent: Option<Word>,
    pub attribute_name: Option<Word>,
    pub attribute_value: Option<Word>,
    pub xpath: Option<Word>,
}

impl FilterParts {
    pub fn ignored_part(&self) -> Option<Fault> {
        let narrowing =
            self.xpath.as_ref().and(self.parent.as_ref().or(self.attribute_name.as_ref()))?;
        Some(Fault::at(narrowing.span, SilentMistake::FilterBesideXPath))
    }
}

#[derive(Debug)]
pub enum Filter {
    Named(Named),
    XPath(XPath),
}

#[derive(Debug)]
pub struct Named {
    name: String,
    parent: Option<String>,
    attribute: Option<Attribute>,
}

#[derive(Debug)]
struct Attribute {
    name: String,
    value: String,
}

impl Filter {
    pub fn new(parts: FilterParts, line: Span) -> Result<Self, Fault> {
        let attribute = match (parts.attribute_name, parts.attribute_value) {
            (Some(name), Some(value)) => Some(Attribute { name: name.value, value: value.value }),
            (None, None) => None,
            _ => return Err(Fault::at(line, PatchFault::HalfAttribute)),
        };
        let parent = parts.parent.map(|parent| parent.value);
        match (parts.name, parts.xpath) {
            (Some(_), Some(_)) => Err(Fault::at(line, PatchFault::TwoFilters)),
            (None, None) => Err(Fault::at(line, PatchFault::NoFilter)),
            (None, Some(xpath)) if !xpath.value.is_empty() => XPath::parse(xpath.value)
                .map(Self::XPath)
                .map_err(|kind| Fault::at(xpath.span, kind)),
            // A command takes a blank XPath for a blank name.
            (Some(name), None) | (None, Some(name)) => {
                Ok(Self::Named(Named { name: name.value, parent, attribute }))
            }
        }
    }

    /// Returns the names that it asks for, unless it is an XPath too intricate to tell.
    pub(super) fn steps(&self) -> Option<Steps<'_>> {
        match self {
            Self::XPath(xpath) => Steps::of_xpath(xpath.text()),
            Self::Named(Named { name, parent, .. }) => Some(Steps {
                name,
                parent: parent.as_deref(),
                above: Vec::new(),
                has_conditions: false,
            }),
        }
    }

    /// Returns the matches, in document order.
    pub fn select(&self, tree: &Tree, budget: &Budget) -> Result<Vec<NodeId>, Interruption> {
        match self {
            Self::XPath(xpath) => xpath.select(tree, budget),
            Self::Named(named) => {
                let mut matches = Vec::new();
                named.collect(tree, Tree::ROOT, &mut matches);
                Ok(matches)
            }
        }
    }

    /// Returns the element of `tree` that a name which matches nothing was probably meant for.
    pub fn similar_name(&self, tree: &Tree) -> Option<String> {
        let Self::Named(named) = self else {
            return None;
        };
        let mut wanted = std::iter::once(&named.name).chain(&named.parent);
        let missing = wanted.find(|wanted| tree.element_names().all(|name| name != *wanted))?;
        let missing = excerpt(missing).to_lowercase();
        let distance = |name: &&str| strsim::osa_distance(&name.to_lowercase(), &missing);
        let candidates =
            tree.element_names().filter(|name| name.len().abs_diff(missing.len()) <= 2);
        candidates
            .take(limits::SPELLINGS_OF_ELEMENTS)
            .min_by_key(distance)
            .filter(|name| distance(name) <= 2)
            .map(String::from)
    }
}

impl Named {
    /// Collects the matches below `parent`, but for those inside another match.
    fn collect(&self, tree: &Tree, parent: NodeId, matches: &mut Vec<NodeId>) {
        let parent_fits = self.parent.as_ref().is_none_or(|name| *name == tree[parent].name);
        for &child in &tree[parent].children {
            if parent_fits && tree[child].name == self.name && self.attribute_fits(tree, child) {
                matches.push(child);
            } else if tree[child].kind == Kind::Element {
                self.collect(tree, child, matches);
            }
        }
    }

    fn attribute_fits(&self, tree: &Tree, element: NodeId) -> bool {
        self.attribute.as_ref().is_none_or(|wanted| {
            let mut attributes = tree[element].attributes.iter().map(|&id| &tree[id]);
            attributes
                .find(|found| found.name == wanted.name)
                .is_some_and(|found| found.value == wanted.value)
        })
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = match self {
            Self::XPath(xpath) => return write!(f, "`{}`", excerpt(xpath.text())),
            Self::Named(named) => named,
        };
        write!(f, "`{}`", excerpt(&named.name))?;
        if let Some(Attribute { name, value }) = &named.attribute {
            write!(f, " with `{}=\"{}\"`", excerpt(name), excerpt(value))?;
        }
        match &named.parent {
            Some(parent) => write!(f, " in `{}`", excerpt(parent)),
            None => Ok(()),
        }
    }
}
