//! Reports a source that ends before its samples do. OniSplit imports what is there, with no
//! message.

use super::chunks::Chunk;
use crate::formats::Fault;
use crate::formats::fault::FaultKind;
use crate::formats::recording::is_cut_short;

#[derive(Debug, thiserror::Error)]
#[error("it has {held} of the {claimed} bytes of audio that its header claims")]
struct Truncation {
    held: u32,
    claimed: u32,
}

/// Returns the fault of a chunk of samples whose end is lost.
pub fn of(samples: &Chunk) -> Option<Fault> {
    let (held, claimed) = (samples.body.len, samples.size.value);
    is_cut_short(held, claimed).then(|| Fault::at(samples.size.span, Truncation { held, claimed }))
}

impl FaultKind for Truncation {
    fn label(&self) -> String {
        format!("chunk size: {}", self.claimed)
    }
}
