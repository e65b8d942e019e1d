//! Draws a waveform with its faults marked on it.

use std::ops::Range;

use super::shapes::{self, FULL_SCALE, Shape};
use crate::audio::{Outline, Seam, Waveform};
use crate::rules::{Mark, Severity};

/// A wave that starts at zero is quiet there for a moment, which is no part of a gap.
const SHORTEST_GAP_SECONDS: f64 = 0.001;

pub struct Wave {
    pub shape: Shape,
    /// Says how much of the width the sound takes, in percent. A mark may lie past its end.
    pub width: f64,
    pub markings: Vec<Marking>,
    pub close_up: Option<CloseUp>,
}

/// Represents one fault on a waveform.
pub struct Marking {
    pub severity: &'static str,
    pub label: String,
    pub bands: Vec<Band>,
}

/// Represents a stretch of a picture's width, in percent.
pub struct Band {
    pub left: f64,
    pub right: f64,
    pub width: f64,
}

/// Holds the end of a loop and its start, which join in the middle.
pub struct CloseUp {
    pub shape: Shape,
    pub severity: &'static str,
    pub band: Band,
    /// Says how much is shown on each side.
    pub milliseconds: u64,
}

impl Band {
    /// `stretch` is a part of `whole`, in any unit.
    fn of(stretch: Range<f64>, whole: f64) -> Self {
        let percent = |part: f64| (part / whole * 10_000.0).round() / 100.0;
        Self {
            left: percent(stretch.start),
            right: percent(stretch.end),
            width: percent(stretch.end - stretch.start),
        }
    }
}

/// Represents a sound on a scale of seconds.
struct Timeline<'a> {
    outline: &'a Outline,
    rate: f64,
    seconds: f64,
    shown_seconds: f64,
}

impl Wave {
    pub fn new(
        waveform: &Waveform,
        rate: u32,
        marks: &[(Mark, Severity)],
        intact_share: Option<f64>,
    ) -> Self {
        let outline = &waveform.whole;
        let seconds = outline.frames as f64 / f64::from(rate);
        let other_ends = marks.iter().filter_map(|(mark, _)| match *mark {
            Mark::StoredEnd { seconds } | Mark::WindowsEnd { seconds } => Some(seconds),
            _ => None,
        });
        let shown_seconds = other_ends.fold(seconds / intact_share.unwrap_or(1.0), f64::max);
        let timeline = Timeline { outline, rate: rate.into(), seconds, shown_seconds };
        let markings = marks.iter().map(|&(mark, severity)| timeline.marking(mark, severity));
        let close_up = marks.iter().find_map(|&(mark, severity)| match mark {
            Mark::Seam(seam) => Some(CloseUp::new(waveform.seam.as_ref()?, seam, severity, rate)),
            _ => None,
        });
        Self {
            shape: Shape::of(outline, FULL_SCALE),
            width: Band::of(0.0..seconds, shown_seconds).width,
            markings: markings.chain(intact_share.map(|_| timeline.damage())).collect(),
            close_up,
        }
    }
}

impl Timeline<'_> {
    fn bands(&self, stretches: impl IntoIterator<Item = Range<f64>>) -> Vec<Band> {
        stretches.into_iter().map(|stretch| Band::of(stretch, self.shown_seconds)).collect()
    }

    /// Returns the stretch between the end of the sound and another end.
    fn difference(&self, other_end: f64) -> Vec<Band> {
        self.bands(Some(other_end.min(self.seconds)..other_end.max(self.seconds)))
    }

    fn damage(&self) -> Marking {
        Marking {
            severity: Severity::Error.word(),
            label: format!("Cannot be decoded from {:.2} s on", self.seconds),
            bands: self.difference(self.shown_seconds),
        }
    }

    fn marking(&self, mark: Mark, severity: Severity) -> Marking {
        let end = self.seconds;
        let (label, bands) = match mark {
            Mark::Seam(Seam::Gap { leading, trailing }) => {
                let seconds = |frames: u32| f64::from(frames) / self.rate;
                let sides = [0.0..seconds(leading), end - seconds(trailing)..end];
                let quiet =
                    sides.into_iter().filter(|side| side.end - side.start >= SHORTEST_GAP_SECONDS);
                ("Silence where the loop joins".into(), self.bands(quiet))
            }
            Mark::Seam(Seam::Click { .. }) => {
                ("A jump where the loop joins".into(), self.bands([0.0..0.0, end..end]))
            }
            Mark::Clipping => {
                let shares = shapes::clipped(self.outline).into_iter();
                (
                    "Clipped".into(),
                    self.bands(shares.map(|share| share.start * end..share.end * end)),
                )
            }
            Mark::Silence => ("Only silence".into(), self.bands(Some(0.0..end))),
            Mark::CutShort => ("The file is cut short here".into(), self.bands(Some(end..end))),
            Mark::Louder { decibels } => (
                format!("{decibels:+.0} dB against the sound that it replaces"),
                self.bands(Some(0.0..end)),
            ),
            Mark::StoredEnd { seconds } => {
                (format!("The game takes it to end at {seconds:.2} s"), self.difference(seconds))
            }
            Mark::WindowsEnd { seconds } => {
                (format!("On Windows it ends at {seconds:.2} s"), self.difference(seconds))
            }
        };
        Marking { severity: severity.word(), label, bands }
    }
}

impl CloseUp {
    fn new(outline: &Outline, seam: Seam, severity: Severity, rate: u32) -> Self {
        let side = outline.frames / 2;
        let middle = side as f64;
        let stretch = match seam {
            Seam::Gap { leading, trailing } => {
                middle - f64::from(trailing)..middle + f64::from(leading)
            }
            Seam::Click { .. } => middle..middle,
        };
        Self {
            shape: Shape::of(outline, shapes::peak_of(outline) * 9 / 8),
            severity: severity.word(),
            band: Band::of(stretch, outline.frames as f64),
            milliseconds: (side * 1000).div_ceil(rate.into()),
        }
    }
}
