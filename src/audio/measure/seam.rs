//! Says what is heard where the end of a sound joins its start.

use std::ops::{Range, RangeInclusive};

use super::{FRAMES_IN_20_MS, FRAMES_IN_100_MS, Measurement, Meters};

/// A gap lasts from 5 to 250 ms. A shorter gap is not heard, and a longer one is meant.
const GAP_FRAMES: RangeInclusive<u64> = 110..=5512;
/// This is the RMS, 40 dB below full scale, under which a sound has faded out and is not cut off.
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

/// Holds the quiet frames at the start and at the end of a sustained sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Padding {
    pub leading: u32,
    pub trailing: u32,
}

/// Says where other audio meets a sound with no pause between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Joins {
    /// Another piece comes directly before it.
    pub start: bool,
    /// Another piece comes directly after it.
    pub end: bool,
    /// It is the only sound of a looping track, and so follows itself.
    pub itself: bool,
}

impl Joins {
    pub fn is_any(self) -> bool {
        self.start || self.end || self.itself
    }
}

impl Measurement {
    /// Tells whether some kind of join would be heard.
    pub fn has_rough_end(&self) -> bool {
        self.seam.is_some() || self.padding != Padding::default()
    }

    /// Returns the fault that is heard at these joins.
    pub fn seam_at(&self, joins: Joins) -> Option<Seam> {
        let leading = if joins.start { self.padding.leading } else { 0 };
        let trailing = if joins.end { self.padding.trailing } else { 0 };
        let gap = (leading + trailing > 0).then_some(Seam::Gap { leading, trailing });
        self.seam.filter(|_| joins.itself).or(gap)
    }
}

/// Represents up to 20 ms of consecutive frames.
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

/// Holds the first and last 20 ms of a sound, and of its body: all from its first loud frame to its
/// last.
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

/// Returns the quiet frames before the body of a sound, and after it.
fn quiet_ends(meters: &Meters) -> (u64, u64) {
    let body = meters.quiet.body();
    (body.start, meters.frames - body.end)
}

/// Tells whether so many quiet frames are heard as a dropout beside these edges of the body. They
/// are if the sound is loud there, and has no such rests elsewhere.
fn is_dropout(meters: &Meters, quiet_frames: u64, edges: &[&Excerpt]) -> bool {
    let body = meters.quiet.body();
    let body_frames = body.end - body.start;
    if !GAP_FRAMES.contains(&quiet_frames)
        || quiet_frames <= 2 * meters.quiet.longest_rest
        || body_frames < FRAMES_IN_100_MS as u64
    {
        return false;
    }
    // The quiet ends add too little to the energy to be worth taking out.
    let body_samples = body_frames * meters.ranges.len() as u64;
    let body_rms = (meters.loudness.energy as f64 / body_samples as f64).sqrt();
    edges.iter().all(|edge| edge.rms() >= FADED_RMS.max(body_rms / LIKE_LOUDNESS))
}

/// Finds silence where the end of a sound joins its own start.
pub fn gap(meters: &Meters) -> Option<Seam> {
    let (leading, trailing) = quiet_ends(meters);
    let Edges { body_start, body_end, .. } = &meters.edges;
    let gap = Seam::Gap { leading: leading as u32, trailing: trailing as u32 };
    is_dropout(meters, leading + trailing, &[body_start, body_end]).then_some(gap)
}

/// Finds the silence at each end that would be heard if another piece joined the sound there.
pub fn padding(meters: &Meters) -> Padding {
    let (leading, trailing) = quiet_ends(meters);
    let heard = |frames, edge| if is_dropout(meters, frames, &[edge]) { frames as u32 } else { 0 };
    Padding {
        leading: heard(leading, &meters.edges.body_start),
        trailing: heard(trailing, &meters.edges.body_end),
    }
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
