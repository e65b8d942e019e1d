//! Makes the coded audio of each platform from a recording.

mod filter;
mod master;
mod predict;
mod resample;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::recording::{Format, Recording, RecordingFault, RecordingFile};
use super::{DecodeError, Joins, Loudness, Measurement, Seam, adpcm, ima4, measure};
use crate::formats::coding::{ADPCM_STOCK_BLOCK_BYTES, Coding, IMA4_PACKET_FRAMES};
use crate::formats::recording::LoopPoints;
use master::{Extent, Master};
use resample::Ratio;

/// A sound that must be turned down peaks here, which leaves room for a codec's error.
const SAFE_PEAK: f32 = 0.97;
/// A smaller difference in loudness is not heard, and is left.
const SMALLEST_MATCH_DECIBELS: f32 = 0.5;
/// Fewer quiet frames at an end of a loop are a wave that passes zero, and are not cut.
const SHORTEST_CUT_FRAMES: u32 = 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    MsAdpcm,
    Pcm,
    Ima4,
}

/// Says what is to be made of a recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// `None` keeps the recording's own channel count.
    pub channels: Option<u8>,
    pub rate: u32,
    pub joins: Joins,
    pub mends_joins: bool,
    /// `None` keeps the recording's own loudness.
    pub loudness: Option<Loudness>,
}

/// Holds the audio of one SNDD.
#[derive(Debug)]
pub struct Coded {
    pub coding: Coding,
    pub bytes: Vec<u8>,
    pub measurement: Measurement,
    /// Tells whether `bytes` are the recording's own.
    pub is_copy: bool,
}

/// Says what was done to a recording besides the change of format.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Changes {
    /// Holds the gain in decibels that brought it towards the wanted loudness.
    pub matched: Option<f32>,
    /// Says how many decibels it had to stay below the wanted or its own loudness, so as not to
    /// clip.
    pub held_down: Option<f32>,
    /// Holds the seconds that were cut off its start and its end.
    pub cut: Option<[f64; 2]>,
    pub is_blended: bool,
    pub is_right_inverted: bool,
}

#[derive(Debug)]
pub struct Converted {
    pub format: Format,
    pub channels: u8,
    /// Holds the audio in each of the encodings that were asked for.
    pub coded: Vec<Coded>,
    pub changes: Changes,
    /// Holds the recording's loop points, if they leave out a part of it that was kept.
    pub lost_loop_points: Option<LoopPoints>,
}

pub fn convert(
    file: &dyn RecordingFile,
    target: Target,
    encodings: &[Encoding],
) -> Result<Converted, RecordingFault> {
    let Recording { format, playable, loop_points, .. } = Recording::open(file)?;
    let channels = target.channels.unwrap_or(format.channels);
    let mut mastering = Mastering {
        file,
        target,
        channels,
        source_rate: format.rate,
        changes: Changes::default(),
        loop_points: loop_points.filter(|_| target.joins.itself),
    };
    let master = mastering.master()?;
    let is_fit = (format.channels, format.rate) == (channels, target.rate);
    let stretched: Vec<Option<Master>> = (encodings.iter())
        .map(|encoding| encoding.joining_frames(&master).filter(|_| target.joins.is_any()))
        .map(|frames| frames.map(|frames| master.stretched(frames)))
        .collect();
    let peak = stretched.iter().flatten().map(Master::peak).fold(master.peak(), f32::max);
    let wanted_gain = mastering.wanted_gain(&master)?;
    let copied = playable.filter(|_| is_fit && mastering.changes == Changes::default());
    let gain = mastering.safe_gain(wanted_gain, peak);

    let samples = master.quantised(gain);
    let code = |(&encoding, stretched): (&Encoding, &Option<Master>)| {
        let copied = copied.filter(|&(coding, _)| encoding.is_of(coding));
        let (coding, bytes) = match (copied, stretched) {
            (Some((coding, span)), _) => (coding, file.bytes(span)?),
            (None, Some(stretched)) => encoding.encode(&stretched.quantised(gain)),
            (None, None) => encoding.encode(&samples),
        };
        let measurement = measure(coding, bytes.len() as u32, bytes.as_slice())?;
        Ok(Coded { coding, bytes, measurement, is_copy: copied.is_some() })
    };
    let coded =
        encodings.iter().zip(&stretched).map(code).collect::<Result<_, RecordingFault>>()?;
    let changes = Changes { is_right_inverted: master.is_right_inverted, ..mastering.changes };
    Ok(Converted { format, channels, coded, changes, lost_loop_points: mastering.loop_points })
}

struct Mastering<'a> {
    file: &'a dyn RecordingFile,
    target: Target,
    channels: u8,
    source_rate: u32,
    changes: Changes,
    /// Holds the recording's loop points, until it has been cut at them.
    loop_points: Option<LoopPoints>,
}

impl Mastering<'_> {
    fn read(&self, joined: Option<Range<u64>>) -> Result<Master, RecordingFault> {
        Master::read(self.file, self.channels, self.target.rate, joined)
    }

    fn master(&mut self) -> Result<Master, RecordingFault> {
        if !self.target.joins.is_any() {
            return self.read(None);
        }
        let extent = Extent::of(self.file)?;
        self.loop_points.take_if(|points| !points.leave_out_part_of(extent.frames));
        if !self.target.mends_joins {
            return self.read(Some(0..extent.frames));
        }
        let looped = self.loop_points.take().map_or(0..extent.frames, |points| points.frames);
        let mut kept = looped.start..looped.end.min(extent.frames);
        let mut master = self.read(Some(kept.clone()))?;
        let seam = self.seam(&master)?;
        if let Some(Seam::Gap { leading, trailing }) = seam {
            kept = self.without_gap(kept, [leading, trailing], &extent);
            master = self.read(Some(kept.clone()))?;
        }
        if kept != (0..extent.frames) {
            let cut = [kept.start, extent.frames - kept.end];
            self.changes.cut = Some(cut.map(|frames| frames as f64 / f64::from(self.source_rate)));
        }
        if seam.is_some() && self.target.joins.itself {
            master.blend_end_into_start();
            self.changes.is_blended = true;
        }
        Ok(master)
    }

    /// Returns the fault at the master's joins, at the loudness at which it will be heard.
    fn seam(&mut self, master: &Master) -> Result<Option<Seam>, RecordingFault> {
        let gain = self.wanted_gain(master)?.min(1.0 / master.peak());
        Ok(measure_master(master, gain)?.seam_at(self.target.joins))
    }

    /// The recording itself tells best where its silence starts, as resampling blurs that.
    fn without_gap(
        &self,
        frames: Range<u64>,
        [leading, trailing]: [u32; 2],
        extent: &Extent,
    ) -> Range<u64> {
        let to_source = Ratio { from: self.target.rate.into(), to: self.source_rate.into() };
        let Range { mut start, mut end } = frames.clone();
        if leading >= SHORTEST_CUT_FRAMES {
            start = (start + to_source.of(leading.into())).max(extent.body.start);
        }
        if trailing >= SHORTEST_CUT_FRAMES {
            end = end.saturating_sub(to_source.of(trailing.into())).min(extent.body.end);
        }
        if start < end { start..end } else { frames }
    }

    /// Returns the gain that gives the wanted loudness. Silence stays as it is, since it mutes a
    /// sound.
    fn wanted_gain(&mut self, master: &Master) -> Result<f32, RecordingFault> {
        let Some(wanted) = self.target.loudness else { return Ok(1.0) };
        let unclipped = 1.0 / master.peak().max(1.0);
        let own = measure_master(master, unclipped)?;
        let change = wanted.decibels() - own.loudness.decibels() + decibels(unclipped);
        let is_needed = !own.is_silent && change.abs() >= SMALLEST_MATCH_DECIBELS;
        self.changes.matched = is_needed.then_some(change);
        Ok(self.changes.matched.map_or(1.0, |change| libm::powf(10.0, change / 20.0)))
    }

    /// Returns as much of the wanted gain as clips nothing.
    fn safe_gain(&mut self, wanted: f32, peak: f32) -> f32 {
        if wanted * peak <= 1.0 {
            return wanted;
        }
        let gain = if peak <= 1.0 { (SAFE_PEAK / peak).max(1.0) } else { SAFE_PEAK / peak };
        self.changes.held_down = Some(decibels(wanted / gain));
        self.changes.matched = self.changes.matched.map(|_| decibels(gain));
        gain
    }
}

fn decibels(gain: f32) -> f32 {
    20.0 * gain.log10()
}

fn measure_master(master: &Master, gain: f32) -> Result<Measurement, DecodeError> {
    let (coding, bytes) = Encoding::Pcm.encode(&master.quantised(gain));
    measure(coding, bytes.len() as u32, bytes.as_slice())
}

impl Encoding {
    /// Encodes one or two channels of equal length, with at least one frame.
    pub fn encode(self, samples: &[Vec<i16>]) -> (Coding, Vec<u8>) {
        let channels = samples.len() as u8;
        match self {
            Self::MsAdpcm => {
                let block_bytes = ADPCM_STOCK_BLOCK_BYTES * u16::from(channels);
                (Coding::MsAdpcm { channels, block_bytes }, adpcm::encode(samples))
            }
            Self::Ima4 => (Coding::Ima4 { channels }, ima4::encode(samples)),
            Self::Pcm => {
                let frame = |frame: usize| samples.iter().map(move |samples| samples[frame]);
                let interleaved = (0..samples[0].len()).flat_map(frame);
                (Coding::Pcm { channels }, interleaved.flat_map(i16::to_le_bytes).collect())
            }
        }
    }

    fn is_of(self, coding: Coding) -> bool {
        matches!(
            (self, coding),
            (Self::MsAdpcm, Coding::MsAdpcm { .. }) | (Self::Ima4, Coding::Ima4 { .. })
        )
    }

    /// Returns the nearest length that it can hold with no padding, unless the master has that.
    fn joining_frames(self, master: &Master) -> Option<u64> {
        let unit = match self {
            Self::Pcm => 1,
            Self::MsAdpcm => 2,
            Self::Ima4 => IMA4_PACKET_FRAMES as u64,
        };
        let frames = ((master.frames() + unit / 2) / unit).max(1) * unit;
        (frames != master.frames()).then_some(frames)
    }
}
