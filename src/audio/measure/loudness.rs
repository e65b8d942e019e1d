//! Measures the loudest 100 ms of a sound. Unlike LUFS, that suits short sounds, and padding does
//! not move it.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, u32x8};
use serde::{Deserialize, Serialize};

use super::{FRAMES_IN_20_MS, FRAMES_IN_100_MS};

/// The window moves on by 20 ms at a time.
const HOPS_IN_WINDOW: usize = FRAMES_IN_100_MS / FRAMES_IN_20_MS;
const FULL_SCALE: f64 = 32_768.0;

/// Represents a mean square, in tenths of a decibel above that of a full-scale square wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Loudness(i16);

impl Loudness {
    /// Anything quieter, even digital silence, counts as this.
    const FLOOR: Self = Self(-1000);
    const LOUDEST_SILENCE: Self = Self(-660);

    fn of_mean_square(mean_square: f64) -> Self {
        let tenths = 100.0 * (mean_square / FULL_SCALE.powi(2)).log10();
        Self(tenths.round() as i16).max(Self::FLOOR)
    }

    /// Tells whether it is as low as a silent sound's can be, and so no loudness to keep to.
    pub fn is_silence(self) -> bool {
        self <= Self::LOUDEST_SILENCE
    }

    pub fn decibels(self) -> f32 {
        let Self(tenths) = self;
        f32::from(tenths) / 10.0
    }
}

/// Holds the sum of some samples, and of their squares.
#[derive(Clone, Copy, Default)]
struct Sums {
    plain: i64,
    squares: i64,
}

impl Sums {
    /// Adds at most one hop, so that no lane overflows.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, samples: &[i16]) {
        let (vectors, rest) = samples.as_chunks();
        let mut plain = i32x8::splat(simd, 0);
        let mut low_halves = u32x8::splat(simd, 0);
        let mut high_halves = u32x8::splat(simd, 0);
        for vector in vectors {
            let vector = i16x16::load_array_ref(simd, vector);
            let squares = vector.pairwise_dot_product(vector).cast_unsigned();
            plain += vector.pairwise_dot_product(i16x16::splat(simd, 1));
            low_halves += squares & 0xFFFF;
            high_halves += squares >> 16;
        }
        self.plain += i64::from(plain.reduce_sum());
        self.squares += i64::from(low_halves.reduce_sum());
        self.squares += i64::from(high_halves.reduce_sum()) << 16;
        for &sample in rest {
            self.plain += i64::from(sample);
            self.squares += i64::from(sample) * i64::from(sample);
        }
    }
}

pub struct LoudnessMeter {
    /// Holds a ring of the window's hops for each channel.
    windows: Vec<[Sums; HOPS_IN_WINDOW]>,
    hop: usize,
    frames_in_hop: usize,
    /// Holds the frames in the last finished window.
    frames: usize,
    /// Holds the highest sum of squares in a window, with each channel's mean removed.
    loudest: i64,
    /// Holds the sum of the squares of all samples in finished hops.
    pub energy: u128,
}

impl LoudnessMeter {
    pub fn new(channels: usize) -> Self {
        let windows = vec![Default::default(); channels];
        Self { windows, hop: 0, frames_in_hop: 0, frames: 0, loudest: 0, energy: 0 }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, channels: &[Vec<i16>]) {
        let mut start = 0;
        while start < channels[0].len() {
            let end = channels[0].len().min(start + FRAMES_IN_20_MS - self.frames_in_hop);
            for (window, samples) in self.windows.iter_mut().zip(channels) {
                window[self.hop].add(simd, &samples[start..end]);
            }
            self.frames_in_hop += end - start;
            if self.frames_in_hop == FRAMES_IN_20_MS {
                self.finish_hop();
            }
            start = end;
        }
    }

    fn finish_hop(&mut self) {
        let next_hop = (self.hop + 1) % HOPS_IN_WINDOW;
        let earlier_frames = self.frames.min(FRAMES_IN_100_MS - FRAMES_IN_20_MS);
        let window_frames = (earlier_frames + self.frames_in_hop) as i64;
        let mut deviation = 0;
        for window in &mut self.windows {
            let plain: i64 = window.iter().map(|hop| hop.plain).sum();
            let squares: i64 = window.iter().map(|hop| hop.squares).sum();
            deviation += squares - plain * plain / window_frames;
            self.energy += u128::from(window[self.hop].squares.unsigned_abs());
            window[next_hop] = Sums::default();
        }
        self.loudest = self.loudest.max(deviation);
        self.frames = earlier_frames + self.frames_in_hop;
        self.hop = next_hop;
        self.frames_in_hop = 0;
    }

    /// A sound shorter than the window counts as if silence followed it. There must be a frame.
    pub fn finish(&mut self) -> Loudness {
        self.finish_hop();
        let scale = FRAMES_IN_100_MS * self.windows.len();
        Loudness::of_mean_square(self.loudest as f64 / scale as f64)
    }
}
