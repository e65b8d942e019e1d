//! Decodes 16 MS ADPCM blocks side by side, one in each 32-bit lane of two vectors.
//!
//! A block's bytes and samples lie in a row in memory, and a vector holds a column: one value of
//! each block. So both are turned, a square tile of 8 by 8 words at a time.
//!
//! Everything is inlined into the one function that `dispatch!` compiles for each instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16, i32x8, u8x32, u32x8};

use super::{Blocks, HEADER_BYTES, LARGEST_STEP, SMALLEST_STEP, STEP_FACTORS, State};
use crate::formats::coding::ADPCM_COEFFICIENTS;

pub(super) const WIDTH: usize = 8;
/// One vector works while the other waits for its last result.
const VECTORS: usize = 2;
pub const LANES: usize = WIDTH * VECTORS;
/// One row of a tile holds this many coded bytes, or this many samples.
const ROW_BYTES: usize = WIDTH * 4;
const ROW_SAMPLES: usize = WIDTH * 2;

type Tile<S> = [u32x8<S>; WIDTH];

impl Blocks<'_> {
    /// Decodes one channel with the instructions of `level`.
    pub fn decode_in_lanes(self, level: Level, channel: usize, samples: &mut Vec<i16>) {
        let group_bytes = LANES * self.block_bytes;
        let group_frames = LANES * self.frames_in(self.block_bytes);
        // Lanes past the end of the sound decode zeros, into room that is then cut off.
        samples.resize(self.bytes.len().div_ceil(group_bytes) * group_frames, 0);
        for (bytes, output) in self.bytes.chunks(group_bytes).zip(samples.chunks_mut(group_frames))
        {
            let group = Self { bytes, ..self };
            match self.channels {
                1 => dispatch!(level, simd => decode_group::<_, 1>(simd, group, channel, output)),
                _ => dispatch!(level, simd => decode_group::<_, 2>(simd, group, channel, output)),
            }
        }
        samples.truncate(self.frames());
    }

    /// Returns the bytes from `offset` in the block of `lane` on, if there are any.
    #[inline(always)]
    fn rest_of_lane(&self, lane: usize, offset: usize) -> &[u8] {
        self.bytes.get(lane * self.block_bytes + offset..).unwrap_or(&[])
    }
}

#[inline(always)]
fn decode_group<S: Simd, const CHANNELS: usize>(
    simd: S,
    group: Blocks<'_>,
    channel: usize,
    output: &mut [i16],
) {
    let block_frames = output.len() / LANES;
    let mut headers = [State::default(); LANES];
    for (lane, header) in headers.iter_mut().enumerate() {
        if let Some(state) = State::of_header(group.rest_of_lane(lane, 0), CHANNELS, channel) {
            *header = state;
            output[lane * block_frames..][..2].copy_from_slice(&[state.older, state.newer]);
        }
    }
    let mut states = [Lanes::new(simd, &headers[..WIDTH]), Lanes::new(simd, &headers[WIDTH..])];

    // A word holds 8 codes, which give 4 pairs of samples in mono and 2 for each side in stereo.
    let pairs_per_word = 4 / CHANNELS;
    let mut frame = 2;
    for offset in (HEADER_BYTES * CHANNELS..group.block_bytes).step_by(ROW_BYTES) {
        let words = [load(simd, &group, 0, offset), load(simd, &group, WIDTH, offset)];
        for first_word in (0..WIDTH).step_by(WIDTH / pairs_per_word) {
            let mut pairs = [[u32x8::splat(simd, 0); WIDTH]; VECTORS];
            for word in 0..WIDTH / pairs_per_word {
                for (state, words) in states.iter_mut().zip(&words) {
                    state.codes = words[first_word + word].swap_bytes() << (4 * channel as u32);
                }
                for pair in word * pairs_per_word..(word + 1) * pairs_per_word {
                    for (state, pairs) in states.iter_mut().zip(&mut pairs) {
                        state.advance::<CHANNELS>(simd);
                        state.advance::<CHANNELS>(simd);
                        pairs[pair] = state.pair;
                    }
                }
            }
            if frame < block_frames {
                let (first, second) = output.split_at_mut(WIDTH * block_frames);
                store(pairs[0], first, frame);
                store(pairs[1], second, frame);
            }
            frame += ROW_SAMPLES;
        }
    }
}

/// Holds the [`State`] of 8 blocks.
pub(super) struct Lanes<S: Simd> {
    /// Holds the older sample in the low half and the newer in the high half: the order of the
    /// output.
    pair: u32x8<S>,
    /// Holds the coefficients, in the same order.
    weights: i16x16<S>,
    pub step: i32x8<S>,
    /// The next code is in the top 4 bits.
    codes: u32x8<S>,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn new(simd: S, headers: &[State]) -> Self {
        let mut pair = [0; 2 * WIDTH];
        let mut weights = [0; 2 * WIDTH];
        let mut step = [0; WIDTH];
        for (lane, header) in headers.iter().enumerate() {
            let [newer_weight, older_weight] = ADPCM_COEFFICIENTS[usize::from(header.predictor)];
            pair[2 * lane..][..2].copy_from_slice(&[header.older, header.newer]);
            weights[2 * lane..][..2].copy_from_slice(&[older_weight, newer_weight]);
            step[lane] = header.step;
        }
        Self {
            pair: i16x16::load_array(simd, pair).bitcast(),
            weights: i16x16::load_array(simd, weights),
            step: i32x8::load_array(simd, step),
            codes: u32x8::splat(simd, 0),
        }
    }

    /// Does [`State::next`] in every lane.
    #[inline(always)]
    fn advance<const CHANNELS: usize>(&mut self, simd: S) {
        let code = self.codes.cast_signed() >> 28;
        self.codes <<= 4 * CHANNELS as u32;
        self.correct(simd, self.predict(), code);
    }

    /// Returns the next sample, as the two before it suggest.
    #[inline(always)]
    pub fn predict(&self) -> i32x8<S> {
        self.pair.bitcast::<i16x16<S>>().pairwise_dot_product(self.weights) >> 8
    }

    /// Moves on to the sample that a signed code makes of the prediction, and returns it.
    #[inline(always)]
    pub fn correct(&mut self, simd: S, prediction: i32x8<S>, code: i32x8<S>) -> i32x8<S> {
        let sample = prediction + code * self.step;
        let sample = sample.max(i32::from(i16::MIN)).min(i32::from(i16::MAX));
        self.pair = (self.pair >> 16) | (sample.cast_unsigned() << 16);
        let step = (step_factor(simd, code) * self.step) >> 8;
        self.step = step.max(SMALLEST_STEP).min(LARGEST_STEP);
        sample
    }
}

/// A byte shuffle looks up one byte, so the table holds each step factor less this line.
const FACTOR_SLOPE_BITS: u32 = 6;
const FACTOR_BASE: i32 = 38;
/// Holds the factors by the size of the code, once for each half of a vector.
const FACTOR_REMAINDERS: [u8; ROW_BYTES] = {
    let mut table = [0; ROW_BYTES];
    let mut size = 0;
    while size <= 8 {
        let remainder = STEP_FACTORS[size] - FACTOR_BASE - ((size as i32) << FACTOR_SLOPE_BITS);
        assert!(0 <= remainder && remainder <= 255);
        table[size] = remainder as u8;
        table[size + ROW_BYTES / 2] = remainder as u8;
        size += 1;
    }
    table
};

/// Returns the [`STEP_FACTORS`] of each signed code. The sign makes no difference.
#[inline(always)]
fn step_factor<S: Simd>(simd: S, code: i32x8<S>) -> i32x8<S> {
    let size = code.abs();
    let table = u8x32::load_array(simd, FACTOR_REMAINDERS);
    let remainder = table.swizzle_dyn_within_blocks(size.bitcast::<u8x32<S>>());
    (remainder.bitcast::<i32x8<S>>() & 0xFF) + (size << FACTOR_SLOPE_BITS) + FACTOR_BASE
}

/// Returns the next 8 words of 8 blocks, as columns. Past the end of a block they are not used.
#[inline(always)]
fn load<S: Simd>(simd: S, group: &Blocks<'_>, first_lane: usize, offset: usize) -> Tile<S> {
    let mut rows = [u32x8::splat(simd, 0); WIDTH];
    for (lane, row) in (first_lane..).zip(&mut rows) {
        let rest = group.rest_of_lane(lane, offset);
        let bytes = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
        *row = u8x32::load_array(simd, bytes).bitcast();
    }
    transpose(rows)
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; ROW_BYTES] {
    let mut row = [0; ROW_BYTES];
    row[..bytes.len()].copy_from_slice(bytes);
    row
}

/// Writes 8 columns of pairs into the frames of 8 blocks, from `frame` on and as far as they fit.
#[inline(always)]
fn store<S: Simd>(pairs: Tile<S>, output: &mut [i16], frame: usize) {
    let block_frames = output.len() / WIDTH;
    for (lane, row) in transpose(pairs).into_iter().enumerate() {
        let row = row.bitcast::<i16x16<S>>().to_array();
        let room = &mut output[lane * block_frames..][frame..block_frames];
        match room.first_chunk_mut() {
            Some(whole) => *whole = row,
            None => room.copy_from_slice(&row[..room.len()]),
        }
    }
}

#[inline(always)]
fn transpose<S: Simd>(mut tile: Tile<S>) -> Tile<S> {
    for _ in 0..WIDTH.ilog2() {
        let before = tile;
        for row in 0..WIDTH / 2 {
            (tile[2 * row], tile[2 * row + 1]) = before[row].interleave(before[row + WIDTH / 2]);
        }
    }
    tile
}
