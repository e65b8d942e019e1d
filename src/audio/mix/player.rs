//! Draws a permutation of a group, and plays it on a channel.

use std::cmp::Ordering;
use std::ops::Range;

use foldhash::HashMap;

use super::random::Random;
use super::tape::{Playback, Tape};
use super::{Anomaly, Bounds, Law, Log, Mix, Pool, Settings, Stop, permutation_volume};
use crate::formats::Name;
use crate::formats::osbd::Track;

/// Represents one of the game's channels, which plays a sound at a time.
pub struct Channel {
    /// It is `None` if it follows each sound's own count.
    count: Option<usize>,
    /// It stays when Windows refuses a new one.
    pitch: f64,
    /// Says what the distance leaves of the volume.
    pub nearness: f64,
    /// It runs from -1 at the left to 1 at the right.
    pub pan: f64,
}

impl Channel {
    pub fn new(count: Option<usize>) -> Self {
        Self { count, pitch: 1.0, nearness: 1.0, pan: 0.0 }
    }
}

pub struct Player<'a> {
    settings: Settings,
    pub random: Random,
    pub tape: Tape,
    pub log: Log,
    last_draws: HashMap<&'a Name, usize>,
    is_cut_off: bool,
}

impl<'a> Player<'a> {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            random: Random::new(settings.seed),
            tape: Tape::default(),
            log: Log::default(),
            last_draws: HashMap::default(),
            is_cut_off: false,
        }
    }

    /// Tells whether the mix ends before this frame.
    pub fn is_full_at(&mut self, frame: usize) -> bool {
        self.is_cut_off |= frame > self.settings.most_frames;
        frame > self.settings.most_frames
    }

    /// Returns `None` if the group has no permutation.
    fn draw(&mut self, pool: &Pool<'a>) -> Option<usize> {
        let total = *pool.running_chances.last()?;
        let mut plain_draw = || {
            let point = self.random.fraction() * total;
            pool.running_chances.partition_point(|&running| running <= point)
        };
        let mut drawn = plain_draw();
        // OniSplit stores the first permutation as the last that was played.
        let last = self.last_draws.entry(pool.name).or_insert(0);
        if pool.group.prevent_repeats.value && drawn == *last {
            drawn = plain_draw();
        }
        *last = drawn;
        Some(drawn)
    }

    /// Plays one draw from the start of `frames`, and cuts it at their end. Returns the frame at
    /// which it ends: the one at which it starts, if nothing could be played.
    pub fn play(
        &mut self,
        part: Track,
        pool: &Pool<'a>,
        channel: &mut Channel,
        frames: Range<usize>,
    ) -> usize {
        let start = frames.start;
        if self.is_full_at(start) {
            return start;
        }
        let Some(drawn) = self.draw(pool) else { return start };
        let group = pool.group;
        let permutation = &group.permutations.value[drawn];
        let volume = f64::from(group.volume.value)
            * permutation_volume(self.random.within(permutation.volume));
        let pitch = f64::from(group.pitch.value) * self.random.within(permutation.pitch);

        let law = self.settings.law;
        let entry = self.log.add_draw(part, drawn, start);
        let Some(clip) = &pool.clips[drawn] else { return start };
        let channel_count = channel.count.unwrap_or(clip.channel_count);
        let mismatch = channel_anomaly(law, clip.channel_count, channel_count);
        entry.anomalies.extend(mismatch);
        if mismatch == Some(Anomaly::OtherChannelCount) {
            return start;
        }
        if law.accepts_pitch(pitch) {
            channel.pitch = pitch;
        } else if law == Law::Windows {
            entry.anomalies.insert(Anomaly::RateRefused);
        } else {
            entry.anomalies.insert(Anomaly::NoPitch);
            return start;
        }
        let gain = law.gain(volume * channel.nearness);
        entry.anomalies.extend(volume_anomaly(law, volume, channel.nearness));
        Bounds::widen(&mut entry.gain, gain);
        Bounds::widen(&mut entry.pitch, channel.pitch);

        let gains = [1.0 - channel.pan, 1.0 + channel.pan].map(|share| gain * share.min(1.0));
        let playback =
            Playback { samples: &clip.samples, channel_count, pitch: channel.pitch, gains };
        let end = start.saturating_add(playback.length()).min(frames.end);
        let heard_end = if self.is_full_at(end) { self.settings.most_frames } else { end };
        self.tape.add(&playback, start..heard_end);
        end
    }

    pub fn finish(mut self, stop: Option<Stop>) -> Mix {
        if stop.is_some() {
            self.tape.extend_to(self.settings.stop.min(self.settings.most_frames));
        }
        let (clip, clipped_samples) = self.tape.into_clip();
        Mix { clip, log: self.log, stop, is_cut_off: self.is_cut_off, clipped_samples }
    }
}

fn channel_anomaly(law: Law, of_sound: usize, of_channel: usize) -> Option<Anomaly> {
    match (law, of_sound.cmp(&of_channel)) {
        (_, Ordering::Equal) => None,
        (Law::Mac, _) => Some(Anomaly::OtherChannelCount),
        (Law::Windows, Ordering::Less) => Some(Anomaly::DoubleSpeed),
        (Law::Windows, Ordering::Greater) => Some(Anomaly::HalfSpeed),
    }
}

fn volume_anomaly(law: Law, volume: f64, nearness: f64) -> Option<Anomaly> {
    if law.gain(volume) == 0.0 {
        Some(Anomaly::TooQuiet)
    } else if law.gain(volume * nearness) == 0.0 {
        Some(Anomaly::TooFar)
    } else {
        law.refuses_volume(volume * nearness).then_some(Anomaly::TooLoud)
    }
}
