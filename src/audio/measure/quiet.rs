//! Measures the runs of quiet frames in a sound: before its body, inside it and after it.

use std::ops::Range;

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

/// A frame is quiet if no sample of it is further from zero than this.
pub const QUIET_AMPLITUDE: i16 = 64;
/// Frames are judged as the bits of a mask, so many at a time.
const MASK_FRAMES: usize = u64::BITS as usize;

#[derive(Default)]
pub struct QuietMeter {
    frames: u64,
    /// The body runs from the first loud frame to the last one so far. It is empty until there is
    /// one.
    body: Range<u64>,
    /// Holds the longest run of quiet frames inside the body.
    pub longest_rest: u64,
}

impl QuietMeter {
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, channels: &[Vec<i16>]) {
        let count = channels[0].len();
        let whole = count - count % MASK_FRAMES;
        for start in (0..whole).step_by(MASK_FRAMES) {
            let mut loud = 0;
            for samples in channels {
                let (first, second) = samples[start..][..MASK_FRAMES].split_at(MASK_FRAMES / 2);
                loud |= loud_bits(simd, first) | loud_bits(simd, second) << (MASK_FRAMES / 2);
            }
            self.add_mask(loud, MASK_FRAMES as u64);
        }
        for frame in whole..count {
            let is_quiet = |samples: &Vec<i16>| samples[frame].saturating_abs() <= QUIET_AMPLITUDE;
            self.add_mask(u64::from(!channels.iter().all(is_quiet)), 1);
        }
    }

    /// `loud` has a bit set for each loud frame of the next `count`, the earliest lowest.
    #[inline(always)]
    fn add_mask(&mut self, loud: u64, count: u64) {
        if loud != 0 {
            let first_loud = self.frames + u64::from(loud.trailing_zeros());
            if self.body.end == 0 {
                self.body.start = first_loud;
            } else {
                self.longest_rest = self.longest_rest.max(first_loud - self.body.end);
            }
            self.body.end = self.frames + u64::from(loud.ilog2()) + 1;
            if count > 1 && u64::from(loud.count_zeros()) > self.longest_rest {
                self.longest_rest = self.longest_rest.max(longest_inner_run_of_zeros(loud));
            }
        }
        self.frames += count;
    }

    pub fn body(&self) -> Range<u64> {
        self.body.clone()
    }
}

#[inline(always)]
fn loud_bits<S: Simd>(simd: S, samples: &[i16]) -> u64 {
    i16x32::from_slice(simd, samples).saturating_abs().simd_gt(QUIET_AMPLITUDE).to_bitmask()
}

/// Returns the longest run of zeros that has a one on each side. `bits` is not zero.
fn longest_inner_run_of_zeros(bits: u64) -> u64 {
    let bits = bits >> bits.trailing_zeros();
    let mut zeros = !bits & (u64::MAX >> bits.leading_zeros());
    let mut length = 0;
    while zeros != 0 {
        zeros &= zeros >> 1;
        length += 1;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rest_counts_inside_one_mask_as_across_two() {
        let mut meter = QuietMeter::default();
        meter.add_mask(0b1000_0010_0100, 64);
        assert_eq!((meter.body(), meter.longest_rest), (2..12, 5));
        meter.add_mask(0b1000, 64);
        assert_eq!((meter.body(), meter.longest_rest), (2..68, 55));
    }
}
