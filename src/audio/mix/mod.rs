//! Mixes a sound as the game would play it.
//!
//! One seed gives the same samples on every system and in every release. So the random numbers
//! are our own, their order is fixed, and only arithmetic that IEEE 754 defines exactly is used.

mod ambient;
mod clip;
mod law;
mod log;
mod player;
mod random;
mod tape;

use std::rc::Rc;

use crate::formats::Name;
use crate::formats::osbd::{Group, Track};
pub use ambient::{Stop, Tracks};
pub use clip::Clip;
pub use law::{Law, decibels, permutation_volume};
pub use log::{Anomaly, Bounds, Entry, Log};
use player::{Channel, Player};

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub law: Law,
    pub seed: u64,
    /// Holds the frame at which a loop is told to stop.
    pub stop: usize,
    /// The mix is cut off after this many frames.
    pub most_frames: usize,
}

/// Represents a group, with the audio of its permutations.
pub struct Pool<'a> {
    /// Pools of one name share their memory of the last draw.
    pub name: &'a Name,
    pub group: &'a Group,
    /// Holds, for each permutation, the chance that it or an earlier one is drawn.
    running_chances: Vec<f64>,
    clips: Vec<Option<Rc<Clip>>>,
}

impl<'a> Pool<'a> {
    /// `chances` and `clips` each have an item for every permutation.
    pub fn new(
        name: &'a Name,
        group: &'a Group,
        chances: impl Iterator<Item = f64>,
        clips: Vec<Option<Rc<Clip>>>,
    ) -> Self {
        let running = chances.scan(0.0, |total, chance| {
            *total += chance;
            Some(*total)
        });
        Self { name, group, running_chances: running.collect(), clips }
    }

    /// Returns the channels that an ambient opens for it. Any count but 2 is mono.
    pub fn channel_count(&self) -> usize {
        if self.group.channels.value == 2 { 2 } else { 1 }
    }
}

/// Says what was heard, and how it came about.
#[derive(Debug, Default)]
pub struct Mix {
    pub clip: Clip,
    pub log: Log,
    /// Says how a loop was stopped. It is `None` for a sound that ends by itself.
    pub stop: Option<Stop>,
    /// Tells whether it would have gone on past [`Settings::most_frames`].
    pub is_cut_off: bool,
    pub clipped_samples: usize,
}

/// Mixes one draw of a group. Without `channel_count` each sound keeps its own, as for an impulse.
pub fn group(pool: &Pool<'_>, channel_count: Option<usize>, settings: Settings) -> Mix {
    let mut player = Player::new(settings);
    player.play(Track::Group, pool, &mut Channel::new(channel_count), 0..usize::MAX);
    player.finish(None)
}

/// Mixes an ambient, from its in sound to its out sound.
pub fn ambient(tracks: &Tracks<'_>, settings: Settings) -> Mix {
    let mut player = Player::new(settings);
    let stop = tracks.perform(&mut player, settings.stop);
    player.finish(stop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Field;
    use crate::formats::osbd::{Permutation, Range};

    /// Mixes ten samples at this pitch on the Mac, which takes any, with room for 1,000 frames.
    fn at_pitch(pitch: f32) -> Mix {
        let unchanged = Range { min: Field::implied(1.0), max: Field::implied(1.0) };
        let name = Name::from("beep");
        let permutation = Permutation {
            weight: Field::implied(1),
            volume: unchanged,
            pitch: unchanged,
            sound: Field::implied(name.clone()),
        };
        let record = Group {
            volume: Field::implied(1.0),
            pitch: Field::implied(pitch),
            prevent_repeats: Field::implied(false),
            channels: Field::implied(1),
            permutations: Field::implied(vec![permutation]),
        };
        let clip = Clip { channel_count: 1, samples: (0..10).map(|step| 100 * step).collect() };
        let pool = Pool::new(&name, &record, [1.0].into_iter(), vec![Some(Rc::new(clip))]);
        group(&pool, None, Settings { law: Law::Mac, seed: 0, stop: 1, most_frames: 1000 })
    }

    #[test]
    fn a_lower_pitch_fills_in_between_the_samples() {
        assert_eq!(at_pitch(0.25).clip.samples[..6], [0, 25, 50, 75, 100, 125]);
    }

    #[test]
    fn an_extreme_pitch_gives_one_frame_or_is_cut_off() {
        let lengths = [f32::MAX, 0.0625, f32::MIN_POSITIVE].map(at_pitch);
        let lengths = lengths.map(|mix| (mix.clip.frame_count(), mix.is_cut_off));
        assert_eq!(lengths, [(1, false), (160, false), (1000, true)]);
    }
}
