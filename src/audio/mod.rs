//! Decodes, measures, converts and encodes samples. Knows nothing of files or rules.
//!
//! A frame is one sample for each channel. The decoders are our own because the libraries round
//! MS ADPCM differently, restart IMA4 at each packet, or drop a short last block.

pub mod adpcm;
pub mod convert;
mod decoder;
mod ima4;
mod measure;
pub mod mix;
pub mod recording;
mod short_form;
#[cfg(test)]
mod tests;
mod waveform;

pub use decoder::{DataFault, DecodeError, Decoder, Frames};
#[cfg(feature = "harness")]
pub use ima4::STEPS as IMA4_STEPS;
pub use measure::{Joins, Loudness, Measurement, Seam, Signature, measure};
pub use waveform::{Column, Outline, Tracing, Waveform};
