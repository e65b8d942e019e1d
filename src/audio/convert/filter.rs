//! Works out the windowed sinc that gives a sound's value between two of its frames.

use std::f64::consts::{PI, TAU};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::resample::Ratio;

/// This is the filter's length, in frames of the lower rate. At 22,050 Hz it is flat up to 9.6 kHz.
const LENGTH: f64 = 80.0;
/// A Blackman filter is 65 dB down this far above its cutoff, in cycles over its length.
const STOP_BAND_CYCLES: f64 = 2.65;
/// Up to this many positions between two frames each get their own weights, as all the common
/// rates do. Other ratios blend the results of the two nearest, and take three times as long.
const MOST_EXACT_PHASES: u64 = 441;
const BLENDED_PHASES: u64 = 128;
const LANES: usize = 8;
/// So many frames of output with the same weights are worked out together, to load those once.
const FRAMES_TOGETHER: usize = 7;

pub struct Filter {
    ratio: Ratio,
    /// Says how many frames of input go into one frame of output.
    pub taps: usize,
    phases: u64,
    /// Holds `taps` weights for each phase, and as many again for the phase of the next frame.
    weights: Vec<f32>,
}

impl Filter {
    pub fn new(ratio: Ratio) -> Self {
        let ratio = ratio.reduced();
        let phases = if ratio.to <= MOST_EXACT_PHASES { ratio.to } else { BLENDED_PHASES };
        let stride = (ratio.from as f64 / ratio.to as f64).max(1.0);
        let taps = ((LENGTH * stride).ceil() as usize).next_multiple_of(LANES);
        let cutoff = (1.0 - 2.0 * STOP_BAND_CYCLES / LENGTH) / stride;
        let weight = |distance: f64| {
            let cosine = libm::cos(TAU * distance / taps as f64);
            let blackman = 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
            let sinc = if distance == 0.0 {
                cutoff
            } else {
                libm::sin(PI * cutoff * distance) / (PI * distance)
            };
            (blackman * sinc) as f32
        };
        let weights = (0..=phases).flat_map(|phase| {
            let centre = (taps / 2 - 1) as f64 + phase as f64 / phases as f64;
            (0..taps).map(move |tap| weight(tap as f64 - centre))
        });
        Self { ratio, taps, phases, weights: weights.collect() }
    }

    /// Returns the frames that the filter reads before the one at which it stands.
    pub fn reach(&self) -> usize {
        self.taps / 2 - 1
    }

    /// Returns the frames of output that one call of [`Self::apply`] makes.
    pub fn chunk_frames(&self) -> usize {
        MOST_EXACT_PHASES.next_multiple_of(self.phases) as usize * FRAMES_TOGETHER
    }

    /// Returns the frame of input at which, or after which, a frame of output lies.
    pub fn position(&self, output_frame: usize) -> usize {
        (output_frame as u64 * self.ratio.from / self.ratio.to) as usize
    }

    /// Adds a chunk to `output`. `input` starts [`Self::reach`] before the chunk's position.
    pub fn apply(&self, input: &[f32], output: &mut Vec<f32>) {
        let first = output.len();
        output.resize(first + self.chunk_frames(), 0.0);
        let chunk = &mut output[first..];
        if self.phases == self.ratio.to {
            dispatch!(Level::new(), simd => self.apply_exactly(simd, input, chunk));
        } else {
            dispatch!(Level::new(), simd => self.apply_blending(simd, input, first, chunk));
        }
    }

    #[inline(always)]
    fn weights_of(&self, phase: u64) -> &[f32] {
        &self.weights[phase as usize * self.taps..][..self.taps]
    }

    #[inline(always)]
    fn apply_exactly<S: Simd>(&self, simd: S, input: &[f32], chunk: &mut [f32]) {
        let period = chunk.len() / FRAMES_TOGETHER;
        let input_period = self.position(period);
        for frame in 0..period {
            let weights = self.weights_of(frame as u64 * self.ratio.from % self.ratio.to);
            let input = &input[self.position(frame)..];
            let windows: [_; FRAMES_TOGETHER] =
                std::array::from_fn(|round| &input[round * input_period..]);
            for (round, sum) in dot_products(simd, weights, windows).into_iter().enumerate() {
                chunk[frame + round * period] = sum;
            }
        }
    }

    #[inline(always)]
    fn apply_blending<S: Simd>(&self, simd: S, input: &[f32], first: usize, chunk: &mut [f32]) {
        let Ratio { from, to } = self.ratio;
        let stride = from as f64 / to as f64;
        let offset = (first as u64 * from % to) as f64 / to as f64;
        for (frame, sample) in chunk.iter_mut().enumerate() {
            let fine = (offset + frame as f64 * stride) * BLENDED_PHASES as f64;
            let (position, phase) = (fine as u64 / BLENDED_PHASES, fine as u64 % BLENDED_PHASES);
            let window = &input[position as usize..][..self.taps];
            let [earlier, later] =
                dot_products(simd, window, [self.weights_of(phase), self.weights_of(phase + 1)]);
            *sample = earlier + (later - earlier) * fine.fract() as f32;
        }
    }
}

/// Returns the dot product of `shared` with the start of each of `others`.
#[inline(always)]
fn dot_products<S: Simd, const COUNT: usize>(
    simd: S,
    shared: &[f32],
    others: [&[f32]; COUNT],
) -> [f32; COUNT] {
    let (shared, _) = shared.as_chunks::<LANES>();
    let mut vectors = [shared; COUNT];
    for (vectors, other) in vectors.iter_mut().zip(others) {
        *vectors = &other.as_chunks().0[..shared.len()];
    }
    let mut sums = [f32x8::splat(simd, 0.0); COUNT];
    for (number, shared) in shared.iter().enumerate() {
        let shared = f32x8::load_array_ref(simd, shared);
        for other in 0..COUNT {
            // A fused multiply and add would round otherwise, and not every processor has one.
            sums[other] += f32x8::load_array_ref(simd, &vectors[other][number]) * shared;
        }
    }
    let mut totals = [0.0; COUNT];
    for (total, sum) in totals.iter_mut().zip(sums) {
        *total = sum.reduce_sum();
    }
    totals
}
