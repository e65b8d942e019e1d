//! Says when each part of an ambient plays.

use super::Pool;
use super::player::{Channel, Player};
use crate::formats::osbd::{Ambient, Range, Track};
use crate::formats::sndd::{GAME_RATE, TICKS_PER_SECOND};
use crate::limits;

/// An ambient's distances count in steps of this many world units.
const WORLD_UNITS: f64 = 3.0;
const NEVER: usize = usize::MAX;

/// Represents an ambient, with those of its groups that exist.
pub struct Tracks<'a> {
    pub ambient: &'a Ambient,
    pub in_sound: Option<Pool<'a>>,
    pub base_track1: Option<Pool<'a>>,
    pub base_track2: Option<Pool<'a>>,
    pub detail_track: Option<Pool<'a>>,
    pub out_sound: Option<Pool<'a>>,
}

/// Says what the stop of a loop did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It came during the in sound, so the tracks never started.
    SkippedTracks,
    CutTracks,
    LetSoundsFinish,
}

fn frames_in(ticks: usize) -> usize {
    ticks.saturating_mul(GAME_RATE as usize) / TICKS_PER_SECOND as usize
}

impl<'a> Tracks<'a> {
    fn has_base_track(&self) -> bool {
        self.base_track1.is_some() || self.base_track2.is_some()
    }

    /// Tells whether the details go on by themselves, `PlayOnce` or not.
    fn has_only_details(&self) -> bool {
        let has_others =
            self.has_base_track() || self.in_sound.is_some() || self.out_sound.is_some();
        self.detail_track.is_some() && !has_others
    }

    /// Plays all of it. If it loops, it is told to stop at the frame `stop`.
    pub(super) fn perform(&self, player: &mut Player<'a>, stop: usize) -> Option<Stop> {
        if self.has_only_details() {
            let mut details = Details::new(self.ambient, self.detail_track.as_ref()?, 0);
            details.play_before(stop, player);
            return Some(Stop::LetSoundsFinish);
        }
        let is_loop = self.has_base_track() && !self.ambient.plays_once();
        let stop = if is_loop { stop } else { NEVER };
        let cut = if self.ambient.interrupts_on_stop() { stop } else { NEVER };
        let lead = self.base_track1.as_ref().or(self.in_sound.as_ref()).or(self.out_sound.as_ref());
        let mut channel = Channel::new(lead.map(Pool::channel_count));

        let start = match &self.in_sound {
            Some(pool) => player.play(Track::InSound, pool, &mut channel, 0..cut),
            None => 0,
        };
        let mut end = start;
        if start < stop {
            end = self.play_tracks(player, &mut channel, Times { start, stop, cut });
        }
        if let Some(pool) = &self.out_sound {
            player.play(Track::OutSound, pool, &mut channel, end..NEVER);
        }
        is_loop.then_some(if start >= stop {
            Stop::SkippedTracks
        } else if cut == stop {
            Stop::CutTracks
        } else {
            Stop::LetSoundsFinish
        })
    }

    /// Draws in the order of time, since tracks may share a group. Returns when both have ended.
    fn play_tracks(&self, player: &mut Player<'a>, lead: &mut Channel, times: Times) -> usize {
        let Times { start, stop, cut } = times;
        let mut own_channel = Channel::new(self.base_track2.as_ref().map(Pool::channel_count));
        let mut first =
            LoopingTrack::new(Track::BaseTrack1, self.base_track1.as_ref(), lead, start);
        let mut second = LoopingTrack::new(
            Track::BaseTrack2,
            self.base_track2.as_ref(),
            &mut own_channel,
            start,
        );
        let mut details = self.detail_track.as_ref().map(|pool| {
            let mut details = Details::new(self.ambient, pool, start);
            details.wait(player);
            details
        });
        loop {
            // After a stop, track 1 goes on looping until track 2 has finished.
            let first_stop = stop.max(second.free_at);
            let (track, track_stop) = match (first.next_event(), second.next_event()) {
                (None, None) => return first.free_at.max(second.free_at),
                (Some(of_first), Some(of_second)) if of_first <= of_second => {
                    (&mut first, first_stop)
                }
                (Some(_), None) => (&mut first, first_stop),
                (_, Some(_)) => (&mut second, stop),
            };
            if let Some(details) = &mut details {
                details.play_before(track.free_at, player);
            }
            let has_had_its_turn = self.ambient.plays_once() && track.has_played;
            if has_had_its_turn || track.free_at >= track_stop || player.is_full_at(track.free_at) {
                track.pool = None;
            }
            track.play_next(player, cut);
        }
    }
}

#[derive(Clone, Copy)]
struct Times {
    start: usize,
    /// From here on no track begins anew.
    stop: usize,
    /// Here the sounds of the tracks are cut off.
    cut: usize,
}

struct LoopingTrack<'t, 'a> {
    part: Track,
    /// It is `None` once it has ended.
    pool: Option<&'t Pool<'a>>,
    channel: &'t mut Channel,
    /// Holds the frame at which its latest sound ends.
    free_at: usize,
    has_played: bool,
}

impl<'t, 'a> LoopingTrack<'t, 'a> {
    fn new(
        part: Track,
        pool: Option<&'t Pool<'a>>,
        channel: &'t mut Channel,
        start: usize,
    ) -> Self {
        Self { part, pool, channel, free_at: start, has_played: false }
    }

    fn next_event(&self) -> Option<usize> {
        self.pool.map(|_| self.free_at)
    }

    fn play_next(&mut self, player: &mut Player<'a>, cut: usize) {
        let Some(pool) = self.pool else { return };
        let start = self.free_at;
        let end = player.play(self.part, pool, self.channel, start..cut);
        // A draw that plays nothing takes a tick, so that time always moves on.
        self.free_at = if end > start { end } else { (start + frames_in(1)).min(cut) };
        self.has_played = true;
    }
}

struct Details<'t, 'a> {
    ambient: &'a Ambient,
    pool: &'t Pool<'a>,
    /// Holds the frame from which `next_tick` counts.
    start: usize,
    next_tick: usize,
    /// Says when each of those that may still be playing ends.
    ends: Vec<usize>,
}

impl<'t, 'a> Details<'t, 'a> {
    fn new(ambient: &'a Ambient, pool: &'t Pool<'a>, start: usize) -> Self {
        Self { ambient, pool, start, next_tick: 0, ends: Vec::new() }
    }

    fn wait(&mut self, player: &mut Player<'a>) {
        // The game's floats have 32 bits, in which 0.7 seconds are 42 ticks and not a little less.
        let ticks = player.random.within(self.ambient.detail_time) as f32 * TICKS_PER_SECOND as f32;
        self.next_tick = self.next_tick.saturating_add(ticks as usize).saturating_add(1);
    }

    fn play_before(&mut self, limit: usize, player: &mut Player<'a>) {
        player.tape.make_stereo();
        loop {
            let frame = self.start.saturating_add(frames_in(self.next_tick));
            if frame >= limit || player.is_full_at(frame) {
                return;
            }
            self.ends.retain(|&end| end > frame);
            if self.ends.len() < limits::RENDER_DETAILS {
                let mut channel = self.place(player);
                self.ends.push(player.play(
                    Track::DetailTrack,
                    self.pool,
                    &mut channel,
                    frame..NEVER,
                ));
            } else {
                player.log.dropped_details += 1;
            }
            self.wait(player);
        }
    }

    /// Returns a channel somewhere around the listener.
    fn place(&self, player: &mut Player<'a>) -> Channel {
        let radius = f64::from(self.ambient.detail_radius.value);
        let right = player.random.between(-radius, radius);
        let ahead = player.random.between(-radius, radius);
        let distance = (right * right + ahead * ahead).sqrt();
        let mut channel = Channel::new(None);
        channel.nearness = nearness(distance / WORLD_UNITS, self.ambient.distance);
        channel.pan = if distance > 0.0 { right / distance } else { 0.0 };
        channel
    }
}

/// Returns what a distance leaves of a volume, from 0 to 1.
fn nearness(distance: f64, range: Range) -> f64 {
    let [near, far] = [range.min.value, range.max.value].map(f64::from);
    if distance < near {
        1.0
    } else if distance < far {
        (far - distance) / (far - near)
    } else {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Field;

    #[test]
    fn volume_falls_in_a_line_from_the_minimum_to_the_maximum_distance() {
        let at_distances = |min, max| {
            let range = Range { min: Field::implied(min), max: Field::implied(max) };
            [9.0, 20.0, 50.0].map(|distance| nearness(distance, range))
        };
        assert_eq!(at_distances(10.0, 50.0), [1.0, 0.75, 0.0]);
        assert_eq!(at_distances(10.0, 5.0), [1.0, 0.0, 0.0]);
    }
}
