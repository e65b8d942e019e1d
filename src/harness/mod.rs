//! Holds what the tests, the fuzz targets and the benchmark share. It is no part of the shipped
//! binary, and no stable API. Without the `cli` feature it holds only what the parsers' fuzz
//! targets need.

#[cfg(feature = "cli")]
mod building;
#[cfg(feature = "cli")]
pub(crate) mod decoding;
#[cfg(feature = "cli")]
pub mod fixture;
#[cfg(feature = "cli")]
mod invariants;
#[cfg(feature = "cli")]
mod memory;
#[cfg(feature = "cli")]
pub mod oracle;
mod records;
#[cfg(feature = "cli")]
pub mod stock;
pub mod targets;

#[cfg(feature = "cli")]
pub use crate::report::rule_docs::page as rules_page;

/// Exposes the limits on input, so that tests can try both sides of each.
pub mod limits {
    pub use crate::limits::*;
}

/// Returns each rule's name and default severity.
#[cfg(feature = "cli")]
pub fn rules() -> Vec<(&'static str, &'static str)> {
    crate::rules::all().map(|rule| (rule.name, rule.severity_word())).collect()
}
