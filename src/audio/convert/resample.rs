//! Changes the number of frames in a stream of samples.
//!
//! This is our own because two pieces join only if each frame of output lies exactly where the
//! ratio puts it. rubato's lie a part of a frame off, and take three times as long.

use super::filter::Filter;
use super::predict;
use crate::audio::recording::Channels;

/// Says that so many frames become so many. Both are above 0.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    pub from: u64,
    pub to: u64,
}

impl Ratio {
    /// Returns what `frames` become, to the nearest frame.
    pub fn of(self, frames: u64) -> u64 {
        (frames * self.to + self.from / 2) / self.from
    }

    pub fn reduced(self) -> Self {
        let (mut divisor, mut rest) = (self.from, self.to);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self { from: self.from / divisor, to: self.to / divisor }
    }
}

/// Says what lies beyond the two ends of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    Silence,
    /// It is more of the same, as around a loop or a piece of music.
    Continuation,
}

pub struct Resampler {
    ratio: Ratio,
    beyond: Beyond,
    filter: Filter,
    /// Once there is output, the filter's reach has been put in front of the sound's first frame.
    input: Channels,
    /// Says how many frames have been taken off the start of `input`.
    dropped: usize,
    frames_given: u64,
    output: Channels,
}

impl Resampler {
    pub fn new(ratio: Ratio, channels: usize, beyond: Beyond) -> Self {
        let empty = || vec![Vec::new(); channels];
        let filter = Filter::new(ratio);
        Self { ratio, beyond, filter, input: empty(), dropped: 0, frames_given: 0, output: empty() }
    }

    pub fn add(&mut self, batch: &[Vec<f32>]) {
        for (input, samples) in self.input.iter_mut().zip(batch) {
            input.extend(samples);
        }
        self.frames_given += batch[0].len() as u64;
        // Enough is held back to continue the sound from, should it end here.
        while self.input[0].len() >= self.end_of_next_chunk() + predict::CONTEXT_FRAMES {
            self.filter_chunk();
        }
        let spent = self.filter.position(self.output[0].len()) - self.dropped;
        self.input.iter_mut().for_each(|input| drop(input.drain(..spent)));
        self.dropped += spent;
    }

    /// Returns all the frames, of which there is at least one.
    pub fn finish(mut self) -> Channels {
        if self.beyond == Beyond::Continuation {
            for input in &mut self.input {
                input.extend(predict::after(input, self.filter.taps));
            }
        }
        let frames = self.ratio.of(self.frames_given).max(1) as usize;
        while self.output[0].len() < frames {
            self.filter_chunk();
        }
        self.output.iter_mut().for_each(|output| output.truncate(frames));
        self.output
    }

    /// Returns how far into `input` the next chunk of output reads.
    fn end_of_next_chunk(&self) -> usize {
        let last = self.filter.position(self.output[0].len() + self.filter.chunk_frames());
        last + self.filter.taps + 1 - self.dropped
    }

    fn filter_chunk(&mut self) {
        let start = self.filter.position(self.output[0].len()) - self.dropped;
        let end = self.end_of_next_chunk();
        for (input, output) in self.input.iter_mut().zip(&mut self.output) {
            if output.is_empty() {
                let lead_in = match self.beyond {
                    Beyond::Silence => vec![0.0; self.filter.reach()],
                    Beyond::Continuation => predict::before(input, self.filter.reach()),
                };
                input.splice(..0, lead_in);
            }
            input.resize(end.max(input.len()), 0.0);
            self.filter.apply(&input[start..], output);
        }
    }
}
