//! Parses bytes or text into records whose fields carry their spans. It knows nothing of paths or
//! rules.

#![deny(clippy::arithmetic_side_effects, clippy::indexing_slicing)]

pub mod audio;
mod bytes;
pub mod coding;
pub mod container;
mod fault;
pub mod mod_info;
mod name;
pub mod osbd;
#[cfg(feature = "linter")]
pub mod patch;
pub mod play;
pub mod recording;
pub mod referrers;
pub mod script;
pub mod sndd;
mod span;
#[cfg(test)]
mod testing;
mod wave;
pub mod write;
pub mod xml;

pub use bytes::{Bytes, Tag};
pub use fault::{Fault, FaultKind, GitLfsPointer};
pub use name::{LINK_BYTES, NAME_BYTES, Name};
pub use span::{Field, Span};
