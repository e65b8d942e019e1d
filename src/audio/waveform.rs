//! Traces the shape of a sound, for drawing, and keeps its samples, for playing.

use std::io::Read;

use super::{DecodeError, Decoder};

/// An outline has this many columns, unless it has fewer frames.
const COLUMNS: u64 = 360;

/// Holds the extremes of a stretch of frames, over all channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub lowest: i16,
    pub highest: i16,
}

/// Represents a run of frames, shared out evenly among columns.
#[derive(Debug)]
pub struct Outline {
    pub frames: u64,
    pub columns: Vec<Column>,
}

impl Outline {
    fn new(frames: u64) -> Self {
        let empty = Column { lowest: i16::MAX, highest: i16::MIN };
        Self { frames, columns: vec![empty; frames.min(COLUMNS) as usize] }
    }

    /// `samples` starts at frame `position`. What lies past the last frame is dropped.
    fn add(&mut self, mut position: u64, mut samples: &[i16]) {
        let count = self.columns.len() as u64;
        while !samples.is_empty() && position < self.frames {
            let number = position * count / self.frames;
            let end = ((number + 1) * self.frames).div_ceil(count);
            let (own, rest) = samples.split_at(samples.len().min((end - position) as usize));
            let column = &mut self.columns[number as usize];
            column.lowest = own.iter().copied().fold(column.lowest, i16::min);
            column.highest = own.iter().copied().fold(column.highest, i16::max);
            position = end;
            samples = rest;
        }
    }
}

/// Says what is wanted of a sound whose length is known.
#[derive(Clone, Copy, Debug)]
pub struct Tracing {
    pub frames: u64,
    /// Says how many frames on each side of the seam get a close-up.
    pub seam_frames: Option<u64>,
    pub keeps_samples: bool,
}

#[derive(Debug)]
pub struct Waveform {
    pub channels: usize,
    pub whole: Outline,
    /// Holds the last frames and then as many of the first, as a loop joins them.
    pub seam: Option<Outline>,
    /// The samples are 16-bit and little-endian, frame by frame.
    pub samples: Option<Vec<u8>>,
}

impl Waveform {
    pub fn trace(mut decoder: Decoder<impl Read>, tracing: Tracing) -> Result<Self, DecodeError> {
        let side = tracing.seam_frames.map(|side| side.min(tracing.frames));
        let mut waveform = Self {
            channels: decoder.channel_count(),
            whole: Outline::new(tracing.frames),
            seam: side.map(|side| Outline::new(2 * side)),
            samples: tracing.keeps_samples.then(Vec::new),
        };
        let mut position = 0;
        while let Some(frames) = decoder.next_frames()? {
            for samples in frames.channels() {
                waveform.add(position, samples);
            }
            if let Some(kept) = &mut waveform.samples {
                kept.extend(frames.interleaved().flat_map(i16::to_le_bytes));
            }
            position += frames.count() as u64;
        }
        Ok(waveform)
    }

    /// `samples` are one channel's, from frame `position` on.
    fn add(&mut self, position: u64, samples: &[i16]) {
        self.whole.add(position, samples);
        let Some(seam) = &mut self.seam else { return };
        let side = seam.frames / 2;
        let last_frames_start = self.whole.frames - side;
        if let Some(last) = samples.get(last_frames_start.saturating_sub(position) as usize..) {
            seam.add(position.saturating_sub(last_frames_start), last);
        }
        seam.add(side + position, samples);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::coding::Coding;

    fn trace(samples: &[i16], channels: u8, seam_frames: Option<u64>) -> Waveform {
        let bytes: Vec<u8> = samples.iter().copied().flat_map(i16::to_le_bytes).collect();
        let decoder = Decoder::new(Coding::Pcm { channels }, bytes.len() as u32, &bytes[..]);
        let frames = samples.len() as u64 / u64::from(channels);
        let tracing = Tracing { frames, seam_frames, keeps_samples: true };
        let waveform = Waveform::trace(decoder.unwrap(), tracing).unwrap();
        assert_eq!(waveform.samples.as_ref(), Some(&bytes));
        waveform
    }

    /// It is longer than one batch of the decoder.
    fn ramp() -> Vec<i16> {
        (-18_000..18_000).collect()
    }

    #[test]
    fn each_column_has_the_extremes_of_its_own_frames() {
        let starts = (-18_000..18_000).step_by(100);
        let expected = starts.map(|lowest| Column { lowest, highest: lowest + 99 });
        assert_eq!(trace(&ramp(), 1, None).whole.columns, Vec::from_iter(expected));
    }

    #[test]
    fn a_short_sound_has_a_column_for_each_frame_of_both_channels() {
        let expected = [Column { lowest: -2, highest: 1 }, Column { lowest: 3, highest: 4 }];
        assert_eq!(trace(&[1, -2, 3, 4], 2, None).whole.columns, expected);
    }

    #[test]
    fn the_close_up_joins_the_end_to_the_start() {
        let heights = |waveform: Waveform| -> Vec<i16> {
            waveform.seam.unwrap().columns.iter().map(|column| column.highest).collect()
        };
        assert_eq!(heights(trace(&ramp(), 1, Some(2))), [17_998, 17_999, -18_000, -17_999]);
        assert_eq!(heights(trace(&[1, 2], 1, Some(5))), [1, 2, 1, 2]);
    }
}
