//! The figures of a record, as a tree holds them.

use super::model::{Decibels, Permutation, Values};
use crate::audio::mix::{Law, decibels, permutation_volume};
use crate::formats::osbd::{Ambient, Group, Range, Record};
use crate::game::draw;

fn ends(range: Range) -> [f32; 2] {
    [range.min.value, range.max.value]
}

fn rising(range: Range) -> [f64; 2] {
    [range.lowest(), range.highest()].map(f64::from)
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

pub fn permutations(group: &Group) -> impl Iterator<Item = Permutation> {
    group.permutations.value.iter().zip(draw::shares(group)).map(|(permutation, share)| {
        let volumes = rising(permutation.volume)
            .map(|own| permutation_volume(own) * f64::from(group.volume.value));
        let by_law = |law: Law| volumes.map(|volume| decibels(law.gain(volume)));
        Permutation {
            weight: permutation.weight.value,
            share,
            volume: ends(permutation.volume),
            pitch: ends(permutation.pitch),
            decibels: Decibels { windows: by_law(Law::Windows), mac: by_law(Law::Mac) },
            played_pitch: rising(permutation.pitch).map(|own| own * f64::from(group.pitch.value)),
        }
    })
}
