//! Says how loud a range of volumes is on each platform.

use serde::Serialize;

use super::voice;
use crate::audio::mix::{Law, decibels};
use crate::formats::osbd::{Group, Permutation};
use crate::input::Platform;

/// Holds the quietest and the loudest end by each platform's law. An end that is silence is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Decibels {
    pub windows: [Option<f64>; 2],
    pub mac: [Option<f64>; 2],
}

impl Decibels {
    /// Audio at this level is heard as it was recorded.
    pub const FULL: Self = Self { windows: [Some(0.0); 2], mac: [Some(0.0); 2] };

    fn of_volumes(volumes: [f64; 2]) -> Self {
        let by_law = |law: Law| volumes.map(|volume| decibels(law.gain(volume)));
        Self { windows: by_law(Law::Windows), mac: by_law(Law::Mac) }
    }

    /// Returns the range of one permutation, with its group's volume.
    pub fn of_permutation(group: &Group, permutation: &Permutation) -> Self {
        Self::of_volumes(voice::volumes(group, permutation))
    }

    /// Returns the range of all the permutations of some groups, when a script or the game plays
    /// them at `volume`. It is `None` if there are no permutations.
    pub fn of_groups<'a>(groups: impl IntoIterator<Item = &'a Group>, volume: f32) -> Option<Self> {
        let ranges = groups.into_iter().flat_map(|group| {
            group.permutations.value.iter().map(move |drawn| voice::volumes(group, drawn))
        });
        let widest =
            ranges.reduce(|[lowest, highest], [low, high]| [lowest.min(low), highest.max(high)])?;
        Some(Self::of_volumes(widest.map(|end| end * f64::from(volume))))
    }

    pub fn on(&self, platform: Platform) -> [Option<f64>; 2] {
        match platform {
            Platform::Windows => self.windows,
            Platform::Mac => self.mac,
        }
    }
}
