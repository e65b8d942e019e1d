//! Brings a recording to the rate and the channel count that the game needs, before it is coded for
//! a platform.

use std::f32::consts::PI;
use std::ops::Range;

use super::predict;
use super::resample::{Beyond, Ratio, Resampler};
use crate::audio::measure::QUIET_AMPLITUDE;
use crate::audio::recording::{Channels, FULL_SCALE, Recording, RecordingFault, RecordingFile};

/// A loop's end is blended into its start over 5 ms.
const BLEND_FRAMES: usize = 110;
/// Two channels cancel if their mix has less than this share of their energy.
const CANCELLED_SHARE: f32 = 0.02;
/// One frame in so many is enough to tell whether they cancel.
const ENERGY_STRIDE: usize = 31;

/// Holds the length of a recording, and the part from its first loud frame to its last.
pub struct Extent {
    pub frames: u64,
    pub body: Range<u64>,
}

impl Extent {
    pub fn of(file: &dyn RecordingFile) -> Result<Self, RecordingFault> {
        let mut recording = Recording::open(file)?;
        let mut batch = Channels::new();
        let (mut frames, mut first, mut end) = (0, None, 0);
        let is_loud = |sample: &f32| sample.abs() * FULL_SCALE > f32::from(QUIET_AMPLITUDE);
        while recording.read(&mut batch)? {
            let firsts = batch.iter().filter_map(|samples| samples.iter().position(is_loud));
            let lasts = batch.iter().filter_map(|samples| samples.iter().rposition(is_loud));
            first = first.or_else(|| Some(frames + firsts.min()? as u64));
            end = lasts.max().map_or(end, |last| frames + last as u64 + 1);
            frames += batch[0].len() as u64;
        }
        Ok(Self { frames, body: first.unwrap_or(0)..end })
    }
}

#[derive(Clone)]
pub struct Master {
    pub channels: Channels,
    /// Tells whether the right channel was turned over, as it would have cancelled the left in the
    /// mix.
    pub is_right_inverted: bool,
}

impl Master {
    /// Reads a recording. `joined` has the frames to take of one that other audio joins, which
    /// must come out as a whole number of frames.
    pub fn read(
        file: &dyn RecordingFile,
        channels: u8,
        rate: u32,
        joined: Option<Range<u64>>,
    ) -> Result<Self, RecordingFault> {
        let mut downmixer = Downmixer::new(channels, 1.0);
        let mut samples = downmixer.read(file, rate, joined.clone())?;
        let is_right_inverted = downmixer.mixed_energy < CANCELLED_SHARE * downmixer.energy;
        if is_right_inverted {
            samples = Downmixer::new(channels, -1.0).read(file, rate, joined)?;
        }
        if samples.len() < channels.into() {
            samples.push(samples[0].clone());
        }
        Ok(Self { channels: samples, is_right_inverted })
    }

    pub fn frames(&self) -> u64 {
        self.channels[0].len() as u64
    }

    /// Returns the highest sample, where the largest that 16 bits hold on its side of zero is 1.
    pub fn peak(&self) -> f32 {
        const LANES: usize = 16;
        let (mut lowest, mut highest) = ([0.0_f32; LANES], [0.0_f32; LANES]);
        for samples in self.channels.iter().flat_map(|samples| samples.chunks(LANES)) {
            for ((lowest, highest), &sample) in lowest.iter_mut().zip(&mut highest).zip(samples) {
                *lowest = if sample < *lowest { sample } else { *lowest };
                *highest = if sample > *highest { sample } else { *highest };
            }
        }
        let highest = highest.into_iter().fold(0.0, f32::max) * FULL_SCALE / f32::from(i16::MAX);
        highest.max(-lowest.into_iter().fold(0.0, f32::min))
    }

    /// Returns the same sound in so many frames, and so at a slightly different pitch.
    pub fn stretched(&self, frames: u64) -> Self {
        let ratio = Ratio { from: self.frames(), to: frames };
        let mut resampler = Resampler::new(ratio, self.channels.len(), Beyond::Continuation);
        resampler.add(&self.channels);
        Self { channels: resampler.finish(), ..*self }
    }

    /// Fades the last frames into what would lead up to the first. The loop keeps its length, and
    /// any attack at its start.
    pub fn blend_end_into_start(&mut self) {
        for samples in &mut self.channels {
            let count = BLEND_FRAMES.min(samples.len() / 4);
            let lead_up = predict::before(samples, count);
            for (step, (sample, wanted)) in
                (1_u16..).zip(samples.iter_mut().rev().zip(lead_up.iter().rev()))
            {
                let share = 0.5 + 0.5 * libm::cosf(PI * f32::from(step) / (count + 1) as f32);
                *sample += share * (wanted - *sample);
            }
        }
    }

    /// Returns 16-bit samples at this gain.
    pub fn quantised(&self, gain: f32) -> Vec<Vec<i16>> {
        // In a float of this size, the lowest bits are the nearest whole number.
        const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
        let scale = gain * FULL_SCALE;
        let round = |sample: &f32| {
            ((sample * scale).clamp(-FULL_SCALE, FULL_SCALE - 1.0) + ROUNDER).to_bits() as i16
        };
        self.channels.iter().map(|samples| samples.iter().map(round).collect()).collect()
    }
}

/// Mixes stereo down where mono is wanted.
struct Downmixer {
    is_mono: bool,
    right_sign: f32,
    energy: f32,
    mixed_energy: f32,
}

impl Downmixer {
    fn new(channels: u8, right_sign: f32) -> Self {
        Self { is_mono: channels == 1, right_sign, energy: 0.0, mixed_energy: 0.0 }
    }

    fn read(
        &mut self,
        file: &dyn RecordingFile,
        rate: u32,
        joined: Option<Range<u64>>,
    ) -> Result<Channels, RecordingFault> {
        let mut recording = Recording::open(file)?;
        let channels = if self.is_mono { 1 } else { recording.format.channels.into() };
        let rates = Ratio { from: recording.format.rate.into(), to: rate.into() };
        let mut resampler = (rates.from != rates.to).then(|| match &joined {
            None => Resampler::new(rates, channels, Beyond::Silence),
            Some(frames) => {
                let from = frames.end - frames.start;
                // An even count needs no second stretch for MS ADPCM.
                let to = rates.of(from).max(1).next_multiple_of(2);
                Resampler::new(Ratio { from, to }, channels, Beyond::Continuation)
            }
        });
        let wanted = joined.unwrap_or(0..u64::MAX);
        let mut samples = vec![Vec::new(); channels];
        let mut batch = Channels::new();
        let mut position = 0;
        while recording.read(&mut batch)? {
            let count = batch[0].len() as u64;
            for samples in &mut batch {
                samples.truncate(wanted.end.saturating_sub(position).min(count) as usize);
                samples.drain(..wanted.start.saturating_sub(position).min(count) as usize);
            }
            position += count;
            let mixed = self.mix(&mut batch);
            match &mut resampler {
                Some(resampler) => resampler.add(mixed),
                None => samples.iter_mut().zip(mixed).for_each(|(all, more)| all.extend(more)),
            }
        }
        Ok(resampler.map_or(samples, Resampler::finish))
    }

    fn mix<'a>(&mut self, batch: &'a mut [Vec<f32>]) -> &'a [Vec<f32>] {
        let ([left, right], true) = (&mut *batch, self.is_mono) else { return batch };
        let energy = |samples: &[f32]| -> f32 {
            samples.iter().step_by(ENERGY_STRIDE).map(|sample| sample * sample).sum()
        };
        self.energy += (energy(left) + energy(right)) / 2.0;
        for (left, right) in left.iter_mut().zip(right) {
            *left = (*left + self.right_sign * *right) / 2.0;
        }
        self.mixed_energy += energy(left);
        &batch[..1]
    }
}
