//! From paths and options to an outcome: the findings that are the user's to mend, and what was
//! not checked.

mod base;
pub mod baseline;
pub mod chains;
mod culprits;
mod finding;
mod merge;
mod oddities;
mod outcome;
pub mod policy;
mod session;
pub mod tree;

pub use finding::{Finding, FindingKey};
pub use outcome::{Outcome, Overwrite};
pub use session::{Judged, Options, Session};
