//! Describes one draw of a group as the player gets it: which audio, how likely, how fast and how
//! loud.

use super::{Game, Link, LinkField, Node};
use crate::audio::mix::{Law, permutation_volume};
use crate::formats::Name;
use crate::formats::osbd::{Group, Measure, Permutation, Range};
use crate::formats::sndd::GAME_RATE;
use crate::input::{Osbd, Sound};

/// A pitch within this factor of the right one, about a semitone, makes up for a format.
const PITCH_TOLERANCE: f64 = 1.06;

/// Represents a permutation, with one of the SNDDs that it finds, on one channel.
#[derive(Clone, Copy, Debug)]
pub struct Voice<'a> {
    pub group: &'a Group,
    pub permutation: &'a Permutation,
    pub chance: f64,
    pub sound: &'a Sound,
    /// The SNDD lies in this level. Level 0 stands for all levels.
    pub level: u8,
    /// This is the channel count that it is played with. It is `None` if the SNDD keeps its own.
    pub channel: Option<u32>,
}

fn rising(range: Range) -> [f64; 2] {
    [range.lowest(), range.highest()].map(f64::from)
}

/// Returns the lowest and the highest volume that a permutation gets, with its group's.
pub fn volumes(group: &Group, permutation: &Permutation) -> [f64; 2] {
    rising(permutation.volume).map(|own| permutation_volume(own) * f64::from(group.volume.value))
}

/// Returns the lowest and the highest pitch that a permutation gets, with its group's.
pub fn pitches(group: &Group, permutation: &Permutation) -> [f64; 2] {
    rising(permutation.pitch).map(|own| own * f64::from(group.pitch.value))
}

/// Holds all that a listener gets of a voice. It can be compared between two readings of the files.
#[derive(PartialEq, Eq, Hash)]
pub struct Impression {
    sound: Name,
    level: u8,
    is_base: bool,
    /// These are the bits of the chance, the speeds and the gains.
    figures: [u64; 5],
}

fn makes_up_for(pitches: [f64; 2], speed: f64) -> bool {
    let [lowest, highest] = pitches.map(|pitch| pitch * speed);
    (lowest / PITCH_TOLERANCE..=highest * PITCH_TOLERANCE).contains(&1.0)
}

impl Link<'_> {
    /// Tells whether it is a permutation whose pitch suits audio of 44,100 Hz, and not of 22,050.
    pub fn is_doubled(&self) -> bool {
        let group = self.owner.record.as_ref().and_then(|record| record.as_group());
        let (Some(group), LinkField::Permutation(permutation)) = (group, self.field) else {
            return false;
        };
        let pitches = pitches(group, permutation);
        makes_up_for(pitches, 0.5) && !makes_up_for(pitches, 1.0)
    }
}

impl Voice<'_> {
    pub fn impression(&self, law: Law) -> Impression {
        let ([slowest, fastest], [quietest, loudest]) = (self.speeds(), self.gains(law));
        Impression {
            sound: self.sound.name.clone(),
            level: self.level,
            is_base: self.sound.origin.is_base,
            figures: [self.chance, slowest, fastest, quietest, loudest].map(f64::to_bits),
        }
    }

    pub fn pitches(&self) -> [f64; 2] {
        pitches(self.group, self.permutation)
    }

    pub fn has_valid_pitch(&self) -> bool {
        Measure::Pitch.allows_float(self.group.pitch.value)
            && Measure::Pitch.allows_range(self.permutation.pitch)
    }

    pub fn gains(&self, law: Law) -> [f64; 2] {
        volumes(self.group, self.permutation).map(|volume| law.gain(volume))
    }

    /// Returns the speed that the SNDD's rate alone gives it. Its own speed is 1.
    pub fn speed_by_rate(&self) -> f64 {
        let rate = self.sound.audio.map_or(GAME_RATE, |audio| audio.rate.max(1));
        f64::from(GAME_RATE) / f64::from(rate)
    }

    /// Returns the speed that the channel alone gives it, which takes the samples as they come.
    pub fn speed_by_channel(&self) -> f64 {
        match self.channel.zip(self.sound.audio.and_then(|audio| audio.channels)) {
            Some((of_channel, own)) => f64::from(of_channel) / f64::from(own),
            None => 1.0,
        }
    }

    /// Returns the lowest and the highest speed at which it is heard.
    pub fn speeds(&self) -> [f64; 2] {
        self.pitches().map(|pitch| pitch * self.speed_by_rate() * self.speed_by_channel())
    }

    /// Tells whether a pitch that it can get brings a speed back to the SNDD's own.
    pub fn is_pitched_for(&self, speed: f64) -> bool {
        makes_up_for(self.pitches(), speed)
    }

    /// Tells whether its rate and channel leave its speed alone, or its pitch makes up for them.
    pub fn has_right_speed(&self) -> bool {
        let speed = self.speed_by_rate() * self.speed_by_channel();
        // A wide range of pitches passes the right speed by chance, so its middle must gain too.
        let [lowest, highest] = self.pitches();
        let middle = lowest.midpoint(highest);
        speed == 1.0
            || self.is_pitched_for(speed) && (middle * speed).ln().abs() < middle.ln().abs()
    }

    /// Tells whether it ever makes a sound. The Mac plays nothing on a channel of the other count.
    pub fn is_audible(&self, law: Law) -> bool {
        self.chance > 0.0
            && self.is_loud_enough(law)
            && (law == Law::Windows || self.speed_by_channel() == 1.0)
    }

    pub fn is_loud_enough(&self, law: Law) -> bool {
        self.gains(law).iter().any(|&gain| gain > 0.0)
    }
}

impl<'a> Game<'a> {
    /// Returns the voices of a group on a channel. A permutation has one for each level that plays
    /// another copy of its SNDD, and none if its link dangles.
    pub fn voices(
        &self,
        group: &'a Osbd,
        channel: Option<u32>,
    ) -> impl Iterator<Item = Voice<'a>> + use<'_, 'a> {
        self.below(group).iter().flat_map(move |link| self.voices_of(link, channel))
    }

    pub fn voices_of(
        &self,
        link: &Link<'a>,
        channel: Option<u32>,
    ) -> impl Iterator<Item = Voice<'a>> + use<'_, 'a> {
        let Link { owner, field, target, chance, .. } = *link;
        let drawn =
            match (owner.record.as_ref().and_then(|record| record.as_group()), field, target) {
                (Some(group), LinkField::Permutation(permutation), Ok(Node::Sound(sound))) => {
                    Some((group, permutation, sound))
                }
                _ => None,
            };
        drawn.into_iter().flat_map(move |(group, permutation, sound)| {
            self.copies(sound).iter().map(move |copy| Voice {
                group,
                permutation,
                chance,
                sound: copy.item,
                level: copy.level,
                channel,
            })
        })
    }
}
