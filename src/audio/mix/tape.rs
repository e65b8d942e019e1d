//! Resamples the sounds that are played, and adds them up.

use std::ops::Range;

use super::Clip;

/// Represents one sound, as one channel of the game plays it.
pub struct Playback<'a> {
    pub samples: &'a [i16],
    /// Says how many samples make a frame. That is the channel's count, whatever the sound's own.
    pub channel_count: usize,
    /// It is finite, and above 0.
    pub pitch: f64,
    /// Holds the left gain, and then the right.
    pub gains: [f64; 2],
}

impl Playback<'_> {
    fn source_frames(&self) -> usize {
        self.samples.len() / self.channel_count
    }

    /// Returns how many frames it lasts at its pitch.
    pub fn length(&self) -> usize {
        (self.source_frames() as f64 / self.pitch).ceil() as usize
    }

    /// Draws a straight line between the two nearest samples.
    fn sample(&self, frame: usize, side: usize) -> f64 {
        let position = frame as f64 * self.pitch;
        let before = position as usize;
        let [earlier, later] = [before, before + 1].map(|source| {
            let first = source.min(self.source_frames() - 1) * self.channel_count;
            f64::from(self.samples[first + side.min(self.channel_count - 1)])
        });
        earlier + (later - earlier) * (position - before as f64)
    }
}

#[derive(Default)]
pub struct Tape {
    frames: Vec<[i32; 2]>,
    is_stereo: bool,
}

impl Tape {
    /// Makes it at least this long, with silence.
    pub fn extend_to(&mut self, frames: usize) {
        self.frames.resize(frames.max(self.frames.len()), [0; 2]);
    }

    /// Adds as much of the playback's start as fits into `frames`.
    pub fn add(&mut self, playback: &Playback<'_>, frames: Range<usize>) {
        let [left_gain, right_gain] = playback.gains;
        self.is_stereo |= playback.channel_count == 2 || left_gain != right_gain;
        self.extend_to(frames.end);
        for (frame, sums) in self.frames[frames].iter_mut().enumerate() {
            for (side, sum) in sums.iter_mut().enumerate() {
                let sample = playback.sample(frame, side) * playback.gains[side];
                *sum = sum.saturating_add(sample.round() as i32);
            }
        }
    }

    pub fn make_stereo(&mut self) {
        self.is_stereo = true;
    }

    /// Returns the clip, and how many samples were past full scale.
    pub fn into_clip(self) -> (Clip, usize) {
        let channel_count = if self.is_stereo { 2 } else { 1 };
        let sums = self.frames.iter().flat_map(|sums| &sums[..channel_count]);
        let clipped = sums.clone().filter(|&&sum| i16::try_from(sum).is_err()).count();
        let samples = sums.map(|&sum| sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        (Clip { channel_count, samples: samples.collect() }, clipped)
    }
}
