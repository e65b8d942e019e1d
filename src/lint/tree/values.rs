//! Takes from a record the figures that a tree shows.

use serde::Serialize;

use crate::formats::osbd::{Ambient, Group, Range, Record};
use crate::game::{Decibels, draw, voice};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Values {
    Ambient {
        priority: u32,
        flags: Vec<&'static str>,
        distance: [f32; 2],
        threshold: u32,
        /// It is `None` without a detail track, and so is `detail_radius`.
        detail_time: Option<[f32; 2]>,
        detail_radius: Option<f32>,
    },
    Impulse {
        priority: u32,
        distance: [f32; 2],
        /// It is `None` if the impulse never turns to an alternate.
        alternate_threshold: Option<u32>,
    },
    Group {
        volume: f32,
        pitch: f32,
        channels: u32,
        flags: Vec<&'static str>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PermutationValues {
    pub weight: u32,
    /// This is its share of many draws. `PreventRepeat` makes that differ from its chance at one.
    pub share: f64,
    pub volume: [f32; 2],
    pub pitch: [f32; 2],
    /// The range includes the group's volume.
    pub decibels: Decibels,
    /// The range includes the group's pitch.
    pub played_pitch: [f64; 2],
}

fn ends(range: Range) -> [f32; 2] {
    [range.min.value, range.max.value]
}

impl From<&Record> for Values {
    fn from(record: &Record) -> Self {
        match record {
            Record::Ambient(ambient) => {
                let has_details = !ambient.detail_track.value.is_empty();
                Self::Ambient {
                    priority: ambient.priority.value,
                    flags: Ambient::flag_names(ambient.flags.value),
                    distance: ends(ambient.distance),
                    threshold: ambient.threshold.value,
                    detail_time: has_details.then_some(ends(ambient.detail_time)),
                    detail_radius: has_details.then_some(ambient.detail_radius.value),
                }
            }
            Record::Impulse(impulse) => Self::Impulse {
                priority: impulse.priority.value,
                distance: ends(impulse.distance),
                alternate_threshold: impulse
                    .live_alternate()
                    .map(|_| impulse.alternate_threshold.value),
            },
            Record::Group(group) => Self::Group {
                volume: group.volume.value,
                pitch: group.pitch.value,
                channels: group.channels.value,
                flags: Vec::from_iter(group.prevent_repeats.value.then_some("PreventRepeat")),
            },
        }
    }
}

impl PermutationValues {
    pub(super) fn all_of(group: &Group) -> impl Iterator<Item = Self> {
        group.permutations.value.iter().zip(draw::shares(group)).map(|(permutation, share)| Self {
            weight: permutation.weight.value,
            share,
            volume: ends(permutation.volume),
            pitch: ends(permutation.pitch),
            decibels: Decibels::of_permutation(group, permutation),
            played_pitch: voice::pitches(group, permutation),
        })
    }
}
