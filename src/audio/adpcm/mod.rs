//! Decodes and encodes Microsoft ADPCM. Each sample depends on the two before it, but each block
//! stands alone.

mod encode;
mod lanes;

pub use encode::encode;
pub use lanes::LANES;

use super::decoder::{BadByte, DataFault};
use crate::formats::coding::{ADPCM_COEFFICIENTS, ADPCM_HEADER_BYTES, adpcm_block_frames};

const HEADER_BYTES: usize = ADPCM_HEADER_BYTES as usize;
/// Says what each code multiplies the step by, in 256ths.
const STEP_FACTORS: [i32; 16] =
    [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];
const SMALLEST_STEP: i32 = 16;
/// Only bad data gets here. The format has no limit, but the arithmetic needs one.
const LARGEST_STEP: i32 = i32::MAX / 768;
/// With fewer blocks than this, too many lanes would be idle to gain anything.
const FEWEST_BLOCKS_FOR_LANES: usize = 3;

/// Holds the running state of one channel of a block.
#[derive(Clone, Copy, Default)]
pub struct State {
    predictor: u8,
    step: i32,
    newer: i16,
    older: i16,
}

impl State {
    /// Reads one channel's fields, unless the block is shorter than its header.
    pub fn of_header(block: &[u8], channels: usize, channel: usize) -> Option<Self> {
        let (predictors, fields) = block.get(..HEADER_BYTES * channels)?.split_at(channels);
        let (fields, _) = fields.as_chunks();
        let field = |number: usize| i16::from_le_bytes(fields[number * channels + channel]);
        Some(Self {
            predictor: predictors[channel],
            step: field(0).into(),
            newer: field(1),
            older: field(2),
        })
    }

    /// Tells whether an encoder could have written this header.
    pub fn is_plausible(self) -> bool {
        usize::from(self.predictor) < ADPCM_COEFFICIENTS.len() && self.step >= SMALLEST_STEP
    }

    fn next(&mut self, code: u8) -> i16 {
        let [newer_weight, older_weight] = ADPCM_COEFFICIENTS[usize::from(self.predictor)];
        let weighted = i32::from(self.newer) * i32::from(newer_weight)
            + i32::from(self.older) * i32::from(older_weight);
        let signed_code = i32::from((code << 4).cast_signed() >> 4);
        let sample = (weighted >> 8) + signed_code * self.step;
        self.older = self.newer;
        self.newer = sample.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        self.step =
            ((STEP_FACTORS[usize::from(code)] * self.step) >> 8).clamp(SMALLEST_STEP, LARGEST_STEP);
        self.newer
    }
}

/// Represents whole blocks, and perhaps a short last one, all with a header and with valid
/// predictors.
#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    bytes: &'a [u8],
    block_bytes: usize,
    channels: usize,
}

impl<'a> Blocks<'a> {
    /// A last block that is shorter than its header gives no frames, and is left out.
    pub fn new(bytes: &'a [u8], block_bytes: usize, channels: usize) -> Result<Self, BadByte> {
        let last_bytes = bytes.len() % block_bytes;
        let left_out = if last_bytes < HEADER_BYTES * channels { last_bytes } else { 0 };
        let bytes = &bytes[..bytes.len() - left_out];
        for start in (0..bytes.len()).step_by(block_bytes) {
            for (offset, &predictor) in (start..).zip(&bytes[start..start + channels]) {
                if usize::from(predictor) >= ADPCM_COEFFICIENTS.len() {
                    return Err(BadByte { offset, fault: DataFault::Predictor(predictor) });
                }
            }
        }
        Ok(Self { bytes, block_bytes, channels })
    }

    fn frames_in(self, block_bytes: usize) -> usize {
        adpcm_block_frames(block_bytes as u32, self.channels as u8)
            .map_or(0, |count| count as usize)
    }

    fn frames(self) -> usize {
        self.bytes.len() / self.block_bytes * self.frames_in(self.block_bytes)
            + self.frames_in(self.bytes.len() % self.block_bytes)
    }

    /// Decodes one channel a sample at a time. The lanes are tested against this.
    pub fn decode_plainly(self, channel: usize, samples: &mut Vec<i16>) {
        samples.clear();
        for block in self.bytes.chunks(self.block_bytes) {
            let Some(mut state) = State::of_header(block, self.channels, channel) else { continue };
            samples.extend([state.older, state.newer]);
            for codes in &block[HEADER_BYTES * self.channels..] {
                if channel == 0 {
                    samples.push(state.next(codes >> 4));
                }
                if channel == self.channels - 1 {
                    samples.push(state.next(codes & 0xF));
                }
            }
        }
    }
}

/// Replaces the samples in `channels` with those of `bytes`, which starts with a block.
pub fn decode(bytes: &[u8], block_bytes: usize, channels: &mut [Vec<i16>]) -> Result<(), BadByte> {
    let blocks = Blocks::new(bytes, block_bytes, channels.len())?;
    for (channel, samples) in channels.iter_mut().enumerate() {
        if bytes.len() < FEWEST_BLOCKS_FOR_LANES * block_bytes {
            blocks.decode_plainly(channel, samples);
        } else {
            blocks.decode_in_lanes(fearless_simd::Level::new(), channel, samples);
        }
    }
    Ok(())
}
