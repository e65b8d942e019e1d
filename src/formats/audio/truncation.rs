//! A source that ends before its samples do. OniSplit imports what is there, with no message.

use super::chunks::Chunk;
use crate::formats::Fault;
use crate::formats::fault::FaultKind;

/// Some programs count their own header into the samples. That loses nothing.
const SLACK_BYTES: u32 = 512;
/// A program that writes to a pipe cannot know the size, and claims about 2 GiB.
const PLACEHOLDER_BYTES: u32 = 1 << 30;

#[derive(Debug, thiserror::Error)]
#[error("it has {held} of the {claimed} bytes of audio that its header claims")]
struct Truncation {
    held: u32,
    claimed: u32,
}

/// The fault of a chunk of samples whose end is lost.
pub fn of(samples: &Chunk) -> Option<Fault> {
    let (held, claimed) = (samples.body.len, samples.size.value);
    let is_truncated = claimed.saturating_sub(held) > SLACK_BYTES && claimed < PLACEHOLDER_BYTES;
    is_truncated.then(|| Fault::at(samples.size.span, Truncation { held, claimed }))
}

impl FaultKind for Truncation {
    fn label(&self) -> String {
        format!("chunk size: {}", self.claimed)
    }
}
