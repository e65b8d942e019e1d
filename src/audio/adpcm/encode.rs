//! Encodes MS ADPCM. Each block is coded with all seven predictors, one in each lane of a vector,
//! and the one that comes closest is kept.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8};

use super::lanes::{Lanes, WIDTH};
use super::{HEADER_BYTES, SMALLEST_STEP, State};
use crate::formats::coding::{ADPCM_COEFFICIENTS, ADPCM_STOCK_BLOCK_BYTES};

const CODE_BYTES: usize = ADPCM_STOCK_BLOCK_BYTES as usize - HEADER_BYTES;
/// The header holds the first two samples.
const BLOCK_FRAMES: usize = 2 + 2 * CODE_BYTES;
const CODES_IN_WORD: usize = 8;
const BLOCK_WORDS: usize = (2 * CODE_BYTES).div_ceil(CODES_IN_WORD);
/// Each sample waits for the one before it, so this many blocks are coded in turns.
const BLOCKS_IN_TURNS: usize = 4;
/// A code can triple the step, and some decoders keep the step in 16 bits. Above this, only the
/// codes that shrink it are used.
const LARGEST_GROWING_STEP: i32 = i16::MAX as i32 / 3;
const LARGEST_SHRINKING_CODE: i32 = 3;
/// These are the samples from which a block's first step is worked out.
const OPENING_FRAMES: usize = 6;

/// Represents one channel of a block.
struct Coded {
    header: State,
    /// The codes are stored two to a byte, the earlier in the high half.
    codes: Vec<u8>,
}

/// Encodes one or two channels of equal length in the stock sounds' blocks. The last block is as
/// short as it can be: where it cannot end on the last sample, that sample comes twice.
pub fn encode(channels: &[Vec<i16>]) -> Vec<u8> {
    let coded: Vec<Vec<Coded>> = channels.iter().map(|samples| encode_channel(samples)).collect();
    let mut bytes =
        Vec::with_capacity(channels.len() * coded[0].len() * (HEADER_BYTES + CODE_BYTES));
    for (number, samples) in channels[0].chunks(BLOCK_FRAMES).enumerate() {
        let block: Vec<&Coded> = coded.iter().map(|blocks| &blocks[number]).collect();
        let headers = || block.iter().map(|channel| channel.header);
        bytes.extend(headers().map(|header| header.predictor));
        bytes.extend(headers().flat_map(|header| (header.step as i16).to_le_bytes()));
        bytes.extend(headers().flat_map(|header| header.newer.to_le_bytes()));
        bytes.extend(headers().flat_map(|header| header.older.to_le_bytes()));
        if let [left, right] = block[..] {
            let pairs = left.codes.iter().zip(&right.codes);
            let frames =
                pairs.flat_map(|(left, right)| [left & 0xF0 | right >> 4, left << 4 | right & 0xF]);
            bytes.extend(frames.take(samples.len().saturating_sub(2)));
        } else {
            bytes.extend(&block[0].codes);
        }
    }
    bytes
}

fn encode_channel(samples: &[i16]) -> Vec<Coded> {
    let level = Level::new();
    let (blocks, _) = samples.as_chunks::<BLOCK_FRAMES>();
    let (groups, _) = blocks.as_chunks::<BLOCKS_IN_TURNS>();
    let mut coded = Vec::new();
    for group in groups {
        let blocks = group.each_ref().map(|block| block.as_slice());
        coded.extend(dispatch!(level, simd => encode_blocks(simd, blocks)));
    }
    for block in samples[coded.len() * BLOCK_FRAMES..].chunks(BLOCK_FRAMES) {
        let mut block = block.to_vec();
        block.resize(block.len().next_multiple_of(2), block[block.len() - 1]);
        coded.extend(dispatch!(level, simd => encode_blocks(simd, [block.as_slice()])));
    }
    coded
}

/// Encodes blocks that all have the same even length.
#[inline(always)]
fn encode_blocks<S: Simd, const COUNT: usize>(simd: S, blocks: [&[i16]; COUNT]) -> [Coded; COUNT] {
    let frames = blocks[0].len();
    let headers = blocks.map(headers_for);
    let mut trials = headers.map(|headers| Trials::new(simd, &headers));
    let mut words = [[[0; WIDTH]; BLOCK_WORDS]; COUNT];
    for (word, start) in (2..frames).step_by(CODES_IN_WORD).enumerate() {
        let end = frames.min(start + CODES_IN_WORD);
        for frame in start..end {
            for (trials, block) in trials.iter_mut().zip(blocks) {
                trials.add(simd, block[frame]);
            }
        }
        let unused_bits = 4 * (start + CODES_IN_WORD - end) as u32;
        for (trials, words) in trials.iter().zip(&mut words) {
            words[word] = (trials.codes << unused_bits).to_array();
        }
    }
    std::array::from_fn(|block| {
        let best = trials[block].closest();
        let mut codes = words[block].map(|word| word[best].to_be_bytes()).as_flattened().to_vec();
        codes.truncate(frames / 2 - 1);
        Coded { header: headers[block][best], codes }
    })
}

/// Returns a header for each predictor, with a step that suits how well it predicts the first
/// samples.
fn headers_for(block: &[i16]) -> [State; WIDTH] {
    std::array::from_fn(|lane| {
        let predictor = lane % ADPCM_COEFFICIENTS.len();
        let [newer_weight, older_weight] = ADPCM_COEFFICIENTS[predictor].map(i32::from);
        let misses = block.array_windows().take(OPENING_FRAMES).map(|window| {
            let [older, newer, sample] = window.map(i32::from);
            (sample - ((newer * newer_weight + older * older_weight) >> 8)).abs()
        });
        // A step is right when the usual code is between 2 and 3.
        let step = misses.sum::<i32>() * 2 / (5 * OPENING_FRAMES as i32);
        let step = step.clamp(SMALLEST_STEP, LARGEST_GROWING_STEP);
        State { predictor: predictor as u8, step, newer: block[1], older: block[0] }
    })
}

/// Represents one block as each predictor codes it.
struct Trials<S: Simd> {
    decoders: Lanes<S>,
    /// Holds the last 8 codes, the latest in the lowest 4 bits.
    codes: i32x8<S>,
    squared_error: f32x8<S>,
}

impl<S: Simd> Trials<S> {
    #[inline(always)]
    fn new(simd: S, headers: &[State]) -> Self {
        Self {
            decoders: Lanes::new(simd, headers),
            codes: i32x8::splat(simd, 0),
            squared_error: f32x8::splat(simd, 0.0),
        }
    }

    #[inline(always)]
    fn add(&mut self, simd: S, sample: i16) {
        let wanted = i32x8::splat(simd, sample.into());
        let (prediction, step) = (self.decoders.predict(), self.decoders.step);
        let steps = (wanted - prediction).to_float::<f32x8<S>>() / step.to_float::<f32x8<S>>();
        let highest = step
            .simd_gt(LARGEST_GROWING_STEP)
            .select(i32x8::splat(simd, LARGEST_SHRINKING_CODE), i32x8::splat(simd, 8));
        let code = steps.round_ties_even().to_int::<i32x8<S>>().min(highest.min(7)).max(-highest);
        let error = (wanted - self.decoders.correct(simd, prediction, code)).to_float::<f32x8<S>>();
        self.squared_error += error * error;
        self.codes = self.codes << 4 | code & 0xF;
    }

    /// Returns the lane with the least error.
    #[inline(always)]
    fn closest(&self) -> usize {
        let errors = self.squared_error.to_array();
        (0..WIDTH).min_by(|&one, &other| errors[one].total_cmp(&errors[other])).unwrap_or(0)
    }
}
