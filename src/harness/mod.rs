//! What the tests, the fuzz targets and the benchmark share. It is no part of the shipped binary,
//! and no stable API.

pub(crate) mod decoding;
pub mod fixture;
mod invariants;
mod memory;
pub mod oracle;
pub mod stock;
pub mod targets;

pub use crate::atomic::write as write_atomically;
pub use crate::report::rule_docs::page as rules_page;

/// The limits on input, so that tests can try both sides of each.
pub mod limits {
    pub use crate::limits::*;
}

/// Each rule's name and default severity.
pub fn rules() -> Vec<(&'static str, &'static str)> {
    crate::rules::all().map(|rule| (rule.name, rule.severity_word())).collect()
}
