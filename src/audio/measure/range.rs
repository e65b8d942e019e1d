//! Measures one channel's extremes: its lowest and highest sample, its largest step, and its
//! clipping.

/// An encoder needs this many frames to catch up with a sound that starts loud.
const SETTLING_FRAMES: u64 = 32;
const SHORTEST_CLIPPED_RUN: u64 = 3;
/// This many samples are passed over together if none of them is at full scale.
const CLIPPING_STRIDE: usize = 64;

#[derive(Clone)]
pub struct RangeMeter {
    lowest: i16,
    highest: i16,
    /// It is measured between neighbouring samples, once the encoder has settled.
    pub largest_step: u16,
    pub last: i16,
    /// Holds the length of the run of samples at one end of the scale that ends with `last`.
    run: u64,
    clipped: u64,
}

impl Default for RangeMeter {
    fn default() -> Self {
        Self { lowest: i16::MAX, highest: i16::MIN, largest_step: 0, last: 0, run: 0, clipped: 0 }
    }
}

impl RangeMeter {
    /// `samples` is not empty, and starts at frame `position`.
    #[inline(always)]
    pub fn add(&mut self, samples: &[i16], position: u64) {
        let mut lowest = i16::MAX;
        let mut highest = i16::MIN;
        for &sample in samples {
            lowest = lowest.min(sample);
            highest = highest.max(sample);
        }
        self.lowest = self.lowest.min(lowest);
        self.highest = self.highest.max(highest);
        if is_full_scale(lowest) || is_full_scale(highest) {
            self.count_clipping(samples);
        } else {
            self.run = 0;
        }

        let settled = samples.get(SETTLING_FRAMES.saturating_sub(position) as usize..);
        if let Some(settled @ [first, rest @ ..]) = settled {
            let mut largest =
                if position > SETTLING_FRAMES { first.abs_diff(self.last) } else { 0 };
            for (sample, next) in settled.iter().zip(rest) {
                largest = largest.max(sample.abs_diff(*next));
            }
            self.largest_step = self.largest_step.max(largest);
        }
        self.last = samples[samples.len() - 1];
    }

    #[inline(always)]
    fn count_clipping(&mut self, samples: &[i16]) {
        let mut previous = self.last;
        for stride in samples.chunks(CLIPPING_STRIDE) {
            if !stride.iter().fold(false, |found, &sample| found | is_full_scale(sample)) {
                self.run = 0;
                continue;
            }
            for &sample in stride {
                let run_so_far = if (sample < 0) == (previous < 0) { self.run } else { 0 };
                self.run = if is_full_scale(sample) { run_so_far + 1 } else { 0 };
                self.clipped += match self.run {
                    ..SHORTEST_CLIPPED_RUN => 0,
                    SHORTEST_CLIPPED_RUN => SHORTEST_CLIPPED_RUN,
                    _ => 1,
                };
                previous = sample;
            }
        }
    }

    pub fn width(&self) -> u16 {
        self.highest.abs_diff(self.lowest)
    }

    /// Returns how many samples lie in runs at full scale.
    pub fn clipped(&self) -> u64 {
        self.clipped
    }
}

#[inline(always)]
fn is_full_scale(sample: i16) -> bool {
    sample.unsigned_abs() >= i16::MAX.unsigned_abs()
}
