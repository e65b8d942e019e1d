//! Says what a mix drew. Its size does not grow with the number of draws.

use std::collections::{BTreeMap, BTreeSet};

use crate::formats::osbd::Track;

/// Represents a way in which a draw did not sound as its fields would lead one to expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Anomaly {
    /// Its volume gives no gain.
    TooQuiet,
    /// A detail was placed so far away that it has no gain.
    TooFar,
    /// Windows refuses a volume above 1, which was played as 1.
    TooLoud,
    /// Windows refuses its rate, so the channel kept its last.
    RateRefused,
    /// Its pitch is not a number above 0, so it was left out.
    NoPitch,
    /// This is a mono sound on a stereo channel, on Windows.
    DoubleSpeed,
    /// This is a stereo sound on a mono channel, on Windows.
    HalfSpeed,
    /// The Mac does not play a sound on a channel of the other count.
    OtherChannelCount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub lowest: f64,
    pub highest: f64,
}

impl Bounds {
    pub(super) fn widen(bounds: &mut Option<Self>, value: f64) {
        let Self { lowest, highest } = bounds.get_or_insert(Self { lowest: value, highest: value });
        *lowest = lowest.min(value);
        *highest = highest.max(value);
    }
}

/// Holds all the draws of one permutation in one part.
#[derive(Debug)]
pub struct Entry {
    pub first_frame: usize,
    pub draws: usize,
    /// It is `None` if it never played, and so is `pitch`.
    pub gain: Option<Bounds>,
    pub pitch: Option<Bounds>,
    pub anomalies: BTreeSet<Anomaly>,
}

#[derive(Debug, Default)]
pub struct Log {
    /// The entries are keyed by the part, and the permutation's position in its group.
    pub entries: BTreeMap<(Track, usize), Entry>,
    /// Counts the details that were left out because too many were playing.
    pub dropped_details: usize,
}

impl Log {
    pub(super) fn add_draw(&mut self, part: Track, permutation: usize, frame: usize) -> &mut Entry {
        let entry = self.entries.entry((part, permutation)).or_insert_with(|| Entry {
            first_frame: frame,
            draws: 0,
            gain: None,
            pitch: None,
            anomalies: BTreeSet::new(),
        });
        entry.draws += 1;
        entry
    }
}
