//! Turns paths and options into the findings that are the user's to mend.

mod base;
pub mod baseline;
pub mod chains;
mod culprits;
mod finding;
mod merge;
mod patch_mistakes;
pub mod policy;
mod session;
mod suppliers;
pub mod tree;
mod verdict;
mod worsening;

pub use finding::{Finding, FindingKey};
pub use session::{Judged, Options, Session};
pub use suppliers::{Supplier, Suppliers};
pub use verdict::{Overwrite, Verdict};
