//! Reads uncompressed samples of any depth and byte order.

use std::io::Read;

use super::{Channels, RecordingFault, RecordingFile, require_sane};
use crate::formats::Span;
use crate::formats::recording::{Linear, Number};

/// A batch of this size stays in the processor's cache.
const BATCH_FRAMES: usize = 8192;

pub struct LinearReader<'a> {
    stream: Box<dyn Read + Send + Sync + 'a>,
    linear: Linear,
    frame_bytes: usize,
    frames_left: usize,
    bytes: Vec<u8>,
}

impl<'a> LinearReader<'a> {
    pub fn new(file: &'a dyn RecordingFile, data: Span, linear: Linear, channels: u8) -> Self {
        let frame_bytes = usize::from(linear.bytes * channels);
        let frames_left = data.len as usize / frame_bytes;
        Self { stream: file.stream(data), linear, frame_bytes, frames_left, bytes: Vec::new() }
    }

    /// Returns how many frames are yet to be read.
    pub fn frames(&self) -> u64 {
        self.frames_left as u64
    }

    /// Adds the next frames to `batch`.
    pub fn read(&mut self, batch: &mut Channels) -> Result<(), RecordingFault> {
        let frames = self.frames_left.min(BATCH_FRAMES);
        self.frames_left -= frames;
        self.bytes.resize(frames * self.frame_bytes, 0);
        self.stream.read_exact(&mut self.bytes)?;
        let Linear { bytes: width, number, is_big_endian } = self.linear;
        if is_big_endian {
            self.bytes.chunks_exact_mut(width.into()).for_each(<[u8]>::reverse);
        }
        let bytes = &self.bytes;
        let integer = |word: [u8; 4]| i32::from_le_bytes(word) as f32 / -(i32::MIN as f32);
        match (number, width) {
            (Number::Float, 4) => split(bytes, batch, f32::from_le_bytes),
            (Number::Float, _) => split(bytes, batch, |wide| f64::from_le_bytes(wide) as f32),
            (Number::Unsigned, _) => split(bytes, batch, |[byte]| integer([0, 0, 0, byte ^ 0x80])),
            (Number::Signed, 1) => split(bytes, batch, |[byte]| integer([0, 0, 0, byte])),
            (Number::Signed, 2) => split(bytes, batch, |[low, high]| integer([0, 0, low, high])),
            (Number::Signed, 3) => {
                split(bytes, batch, |[low, middle, high]| integer([0, low, middle, high]));
            }
            (Number::Signed, _) => split(bytes, batch, integer),
        }
        if number == Number::Float { require_sane(batch) } else { Ok(()) }
    }
}

/// Deals the samples of whole frames out to their channels.
fn split<const WIDTH: usize>(
    bytes: &[u8],
    batch: &mut Channels,
    float: impl Fn([u8; WIDTH]) -> f32,
) {
    let (samples, _) = bytes.as_chunks();
    if let [left, right] = batch.as_mut_slice() {
        let (frames, _) = samples.as_chunks();
        left.extend(frames.iter().map(|&[sample, _]| float(sample)));
        right.extend(frames.iter().map(|&[_, sample]| float(sample)));
    } else {
        batch[0].extend(samples.iter().map(|&sample| float(sample)));
    }
}
