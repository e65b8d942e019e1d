//! Applies `.oni-patch` files: edits to a resource's XML, which the installer has XmlTools apply.
//!
//! [`Patch::read`] gives the directives. [`Document::export`] writes a record as OniSplit would,
//! [`apply`] edits it, and [`Document::import`] reads it back, with a [`SourceMap`] that says where
//! each value came from. Custom code is never run.

mod budget;
mod command;
mod document;
mod engine;
mod export;
mod fault;
mod filter;
mod mistake;
mod options;
mod outline;
mod reader;
mod rewrite;
mod source_map;
#[cfg(test)]
mod tests;
mod tree;
mod words;
mod xpath;

use super::{Fault, Span};
pub use document::Document;
pub use engine::{IdleDirective, StopReason, SuspectDirective, apply};
pub use fault::{OverLimit, PatchFault};
use filter::Filter;
pub use mistake::SilentMistake;
pub use outline::Outline;
pub use source_map::{Edit, Origin, SourceMap};
use tree::Tree;
use words::Operation;

/// Represents a patch as XmlTools reads it. Spans are in its decoded text.
#[derive(Debug, Default)]
pub struct Patch {
    /// Holds the directives, up to the first that XmlTools stops at whatever the target holds.
    pub directives: Vec<Directive>,
    /// Says why it stops there.
    pub refusal: Option<Fault>,
    /// Holds the lines that look like directives, but that XmlTools passes over.
    pub skipped: Vec<Fault>,
}

#[derive(Debug)]
pub struct Directive {
    /// Covers the directive's first line.
    pub span: Span,
    action: Action,
    /// Holds a part of the line that does not mean what it seems to.
    pub mistake: Option<Fault>,
}

#[derive(Debug)]
enum Action {
    Add(Filter, Block),
    Remove(Filter),
    Command(Filter, Operation),
    CustomCode,
    /// Stands for an addition whose elements are nested too deeply for us.
    TooDeep,
}

/// Holds the elements that a directive adds.
#[derive(Debug)]
struct Block {
    tree: Tree,
    /// Says where the text that `tree` was read from starts in the patch.
    start: u32,
}
