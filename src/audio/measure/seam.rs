//! What is heard where the end of a sound joins its start.

use std::ops::{Range, RangeInclusive};

use super::{FRAMES_IN_20_MS, FRAMES_IN_100_MS, Meters};

/// From 5 to 250 ms. A shorter gap is not heard, and a longer one is meant.
const GAP_FRAMES: RangeInclusive<u64> = 110..=5512;
/// The RMS, 40 dB below full scale, under which a sound has faded out and is not cut off.
const FADED_RMS: f64 = 328.0;
/// Two stretches are alike in loudness if their RMS is within this factor.
const LIKE_LOUDNESS: f64 = 4.0;
const SMALLEST_CLICK: u16 = 1000;
/// A jump is a click if it is so many times the sound's largest step.
const CLICK_FACTOR: u32 = 3;
/// An IMA4 encoder starts from zero, and needs about this many frames to reach the sound.
const IMA4_CATCH_UP_FRAMES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seam {
    /// A sustained sound has so many quiet frames at its start and at its end.
    Gap { leading: u32, trailing: u32 },
    /// A channel's last sample is this far from its first.
    Click { jump: u16 },
}

/// Up to 20 ms of consecutive frames.
#[derive(Clone)]
struct Excerpt {
    channels: Vec<Vec<i16>>,
}

impl Excerpt {
    /// Adds frames at the end, until it is full.
    fn fill(&mut self, channels: &[Vec<i16>], from: usize) {
        for (held, samples) in self.channels.iter_mut().zip(channels) {
            held.extend(samples[from..].iter().take(FRAMES_IN_20_MS - held.len()));
        }
    }

    /// Adds the frames before `end`, and keeps the last 20 ms.
    fn slide(&mut self, channels: &[Vec<i16>], end: usize) {
        for (held, samples) in self.channels.iter_mut().zip(channels) {
            held.extend(&samples[end.saturating_sub(FRAMES_IN_20_MS)..end]);
            held.drain(..held.len().saturating_sub(FRAMES_IN_20_MS));
        }
    }

    fn rms(&self) -> f64 {
        let samples = self.channels.iter().flatten();
        let energy: i64 = samples.clone().map(|&sample| i64::from(sample).pow(2)).sum();
        (energy as f64 / samples.count() as f64).sqrt()
    }
}

/// The first and last 20 ms of a sound, and of its body: all from its first loud frame to its last.
pub struct Edges {
    start: Excerpt,
    end: Excerpt,
    body_start: Excerpt,
    body_end: Excerpt,
}

impl Edges {
    pub fn new(channels: usize) -> Self {
        let empty = || Excerpt { channels: vec![Vec::new(); channels] };
        Self { start: empty(), end: empty(), body_start: empty(), body_end: empty() }
    }

    /// `channels` starts at frame `position`, and `body` takes it into account.
    pub fn add(&mut self, channels: &[Vec<i16>], position: u64, body: Range<u64>) {
        self.start.fill(channels, 0);
        if !body.is_empty() {
            self.body_start.fill(channels, body.start.saturating_sub(position) as usize);
        }
        if body.end > position {
            self.body_end.clone_from(&self.end);
            self.body_end.slide(channels, (body.end - position) as usize);
        }
        self.end.slide(channels, channels[0].len());
    }
}

/// Finds silence at the join of a sound that is loud on both sides of it, and has no such rests.
pub fn gap(meters: &Meters) -> Option<Seam> {
    let body = meters.quiet.body();
    let body_frames = body.end - body.start;
    let gap_frames = meters.frames - body_frames;
    if !GAP_FRAMES.contains(&gap_frames)
        || gap_frames <= 2 * meters.quiet.longest_rest
        || body_frames < FRAMES_IN_100_MS as u64
    {
        return None;
    }
    // The quiet ends add too little to the energy to be worth taking out.
    let body_samples = body_frames * meters.ranges.len() as u64;
    let body_rms = (meters.loudness.energy as f64 / body_samples as f64).sqrt();
    let edge_rms = meters.edges.body_start.rms().min(meters.edges.body_end.rms());
    let leading = body.start as u32;
    let trailing = (meters.frames - body.end) as u32;
    (edge_rms >= FADED_RMS.max(body_rms / LIKE_LOUDNESS)).then_some(Seam::Gap { leading, trailing })
}

/// Finds a jump at the join that is far larger than any step inside the sound.
pub fn click(meters: &Meters, is_ima4: bool) -> Option<Seam> {
    let start_rms = meters.edges.start.rms();
    let end_rms = meters.edges.end.rms();
    // A hit that dies away starts with a jump, and is meant to.
    if start_rms.max(end_rms) > LIKE_LOUDNESS * start_rms.min(end_rms) {
        return None;
    }
    let candidates = if is_ima4 { IMA4_CATCH_UP_FRAMES } else { 1 };
    let channels = meters.ranges.iter().zip(&meters.edges.start.channels);
    let clicks = channels.filter_map(|(range, start)| {
        let jump = start.iter().take(candidates).map(|first| first.abs_diff(range.last)).min()?;
        let stands_out = u32::from(jump) > CLICK_FACTOR * u32::from(range.largest_step);
        (jump >= SMALLEST_CLICK && stands_out).then_some(jump)
    });
    clicks.max().map(|jump| Seam::Click { jump })
}
