//! Measures a sound in one pass. Times are counted in frames at the game's 22,050 Hz.
//!
//! The meters' loops are inlined into one function that `dispatch!` compiles for each instruction
//! set. They use integers only, so every processor gives the same figures.

mod loudness;
mod quiet;
mod range;
mod seam;

use std::io::Read;

use fearless_simd::{Level, Simd, dispatch};

use super::{DecodeError, Decoder, Frames};
use crate::formats::coding::Coding;
pub use loudness::Loudness;
use loudness::LoudnessMeter;
pub(super) use quiet::QUIET_AMPLITUDE;
use quiet::QuietMeter;
use range::RangeMeter;
use seam::Edges;
pub use seam::{Joins, Padding, Seam};

const FRAMES_IN_20_MS: usize = 441;
const FRAMES_IN_100_MS: usize = 5 * FRAMES_IN_20_MS;
/// Samples that differ by no more than this are silence, or the dither on it.
const SILENT_RANGE: u16 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    pub frames: u64,
    /// Holds the CRC-32 of the coded bytes. A source and the SNDD that is made of it have the same.
    pub digest: u32,
    pub is_silent: bool,
    /// Holds the share of samples in runs at full scale, in the channel that has most.
    pub clipped_share: f32,
    pub loudness: Loudness,
    /// Says what would be heard at the join, if the sound were played as a loop.
    pub seam: Option<Seam>,
    /// Says what would be heard at each end, if another piece joined it there.
    pub padding: Padding,
}

/// Says what is kept of a sound's audio to compare others with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    pub digest: u32,
    pub loudness: Loudness,
}

/// Decodes and measures the `len` coded bytes that `reader` gives.
pub fn measure(coding: Coding, len: u32, reader: impl Read) -> Result<Measurement, DecodeError> {
    let mut decoder = Decoder::new(coding, len, reader)?;
    let mut meters = Meters::new(decoder.channel_count());
    while let Some(frames) = decoder.next_frames()? {
        meters.add(frames);
    }
    Ok(meters.finish(decoder.digest(), decoder.is_ima4()))
}

struct Meters {
    frames: u64,
    /// Holds a meter for each channel.
    ranges: Vec<RangeMeter>,
    loudness: LoudnessMeter,
    quiet: QuietMeter,
    edges: Edges,
}

impl Meters {
    fn new(channels: usize) -> Self {
        Self {
            frames: 0,
            ranges: vec![RangeMeter::default(); channels],
            loudness: LoudnessMeter::new(channels),
            quiet: QuietMeter::default(),
            edges: Edges::new(channels),
        }
    }

    fn add(&mut self, frames: &Frames) {
        dispatch!(Level::new(), simd => self.add_in_lanes(simd, frames.channels()));
        self.edges.add(frames.channels(), self.frames, self.quiet.body());
        self.frames += frames.count() as u64;
    }

    #[inline(always)]
    fn add_in_lanes<S: Simd>(&mut self, simd: S, channels: &[Vec<i16>]) {
        for (range, samples) in self.ranges.iter_mut().zip(channels) {
            range.add(samples, self.frames);
        }
        self.loudness.add(simd, channels);
        self.quiet.add(simd, channels);
    }

    fn finish(mut self, digest: u32, is_ima4: bool) -> Measurement {
        let loudness = self.loudness.finish();
        let clipped = self.ranges.iter().map(RangeMeter::clipped).fold(0, u64::max);
        Measurement {
            frames: self.frames,
            digest,
            is_silent: self.ranges.iter().all(|range| range.width() <= SILENT_RANGE),
            clipped_share: (clipped as f64 / self.frames as f64) as f32,
            loudness,
            seam: seam::gap(&self).or_else(|| seam::click(&self, is_ima4)),
            padding: seam::padding(&self),
        }
    }
}
