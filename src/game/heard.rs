//! Says what the player hears when an OSBD starts, as a value.
//!
//! "Is it silent?", "did the mod make it worse?" and "is this fix safe?" are all asked of this.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::{HashMap, HashSet};

use super::{Dangling, Decoded, Game, Levels, Link, Node, Silence, SilenceReason, Space, Voice};
use crate::audio::mix::Law;
use crate::formats::osbd::{Group, Record, Track};
use crate::formats::sndd::{Codec, TICKS_PER_SECOND};
use crate::input::{Osbd, Platform, RecordId, Sound};

/// Holds all that one start of an ambient, impulse or group can sound like on one platform.
pub struct Heard<'a> {
    law: Law,
    /// Holds the tracks whose groups exist.
    pub tracks: Vec<HeardTrack<'a>>,
    /// Says why the OSBD, or a whole track of it, is silent.
    silences: Vec<Silence>,
}

pub struct HeardTrack<'a> {
    pub track: Track,
    pub osbd: &'a Osbd,
    pub group: &'a Group,
    /// Tells whether the game ever starts it.
    pub starts: bool,
    pub draws: Arc<Draws<'a>>,
}

/// Says what the draws of one group give on one channel. Its users share it, as it may be large.
#[derive(Default)]
pub struct Draws<'a> {
    pub channel: Option<u32>,
    /// Holds the voices of the permutations that can be drawn.
    pub voices: Vec<Voice<'a>>,
    first_sound: Option<&'a Sound>,
    /// No voice that can be drawn ends sooner than this.
    shortest_ticks: f64,
    silences: Vec<Silence>,
    /// Tells whether a voice is audible, or may be so in what we were not given.
    may_be_audible: bool,
    /// Holds each permutation whose SNDD is missing from a level that has all the earlier ones'.
    scarce: Vec<(Link<'a>, Levels)>,
}

/// A group's record and a channel count tell draws apart within one game.
type DrawsId = (RecordId, Option<u32>);
pub(super) type KnownDraws<'a> = Mutex<HashMap<DrawsId, Arc<Draws<'a>>>>;
/// Holds the answers so far for one pair of games, in which many sounds may share one large group.
pub type ComparedDraws = HashMap<(DrawsId, Option<DrawsId>), bool>;

impl<'a> Heard<'a> {
    /// Returns the reasons why some or all of it cannot be heard.
    pub fn silences(&self) -> impl Iterator<Item = &Silence> {
        self.silences.iter().chain(self.tracks.iter().flat_map(|track| &track.draws.silences))
    }

    /// Tells whether it is certain that no audio can be heard through it.
    pub fn is_silent(&self) -> bool {
        self.silences.iter().all(|silence| silence.reason.holds_in_game())
            && !self.started().any(|track| track.draws.may_be_audible)
    }

    /// Returns the chance that a draw of a track finds its SNDD in a level. Level 0 stands for any.
    pub fn audible_share(&self, track: Track, level: u8) -> f64 {
        let tracks = self.started().filter(|own| own.track == track);
        let voices = tracks.flat_map(|track| &track.draws.voices);
        let in_level =
            voices.filter(|voice| level == 0 || voice.level == 0 || voice.level == level);
        in_level.filter(|voice| voice.is_loud_enough(self.law)).map(|voice| voice.chance).sum()
    }

    pub fn started(&self) -> impl Iterator<Item = &HeardTrack<'a>> {
        self.tracks.iter().filter(|track| track.starts)
    }

    /// Returns a track that plays something at its right speed, which `other` does not play just
    /// so.
    pub fn track_changed_in(
        &self,
        other: &Heard<'_>,
        compared: &mut ComparedDraws,
    ) -> Option<Track> {
        let law = self.law;
        let changed = self.started().find(|own| {
            let other = other.started().find(|other| other.track == own.track);
            let id = |track: &HeardTrack<'_>| (track.osbd.record_id, track.draws.channel);
            !*compared.entry((id(own), other.map(id))).or_insert_with(|| {
                let others = other.iter().flat_map(|other| &other.draws.voices);
                let kept: HashSet<_> = others.map(|voice| voice.impression(law)).collect();
                let mut audible = own.draws.voices.iter().filter(|voice| voice.is_audible(law));
                audible
                    .all(|voice| !voice.has_right_speed() || kept.contains(&voice.impression(law)))
            })
        });
        changed.map(|own| own.track)
    }

    /// Returns the first permutation whose SNDD a level lacks, and the levels that have that SNDD.
    pub fn lacking_in(&self, level: u8) -> Option<(Link<'a>, Levels)> {
        let mut scarce = self.started().flat_map(|track| &track.draws.scarce);
        scarce.find(|(_, holding)| !holding.reaches(level)).copied()
    }

    /// Returns the SNDD whose stored duration keeps the line of dialogue busy. It is the first of
    /// base track 1 that exists, whichever is drawn.
    pub fn timing_sound(&self) -> Option<&'a Sound> {
        self.started().find(|track| track.track == Track::BaseTrack1)?.draws.first_sound
    }

    /// Returns for how many ticks a line of dialogue is sure to keep the next from playing. That
    /// ends with its stored duration, or with its audio if a pitch makes that shorter.
    pub fn busy_ticks(&self) -> Option<f64> {
        let sound = self.timing_sound()?;
        let track = self.started().find(|track| track.track == Track::BaseTrack1)?;
        Some(ticks_of(sound)?.min(track.draws.shortest_ticks))
    }

    /// Returns the record of an OSBD if the game can play it, and else notes why not.
    fn playable(&mut self, osbd: &'a Osbd) -> Option<&'a Record> {
        let reason = match (osbd.record.as_deref(), osbd.origin.level) {
            (Some(record), 0) => return Some(record),
            (Some(_), level) => SilenceReason::OutsideLevel0(level),
            (None, _) => SilenceReason::Undecoded,
        };
        self.silences.push(reason.of(&osbd.name));
        None
    }
}

impl<'a> Draws<'a> {
    fn of(game: &Game<'a>, group: &'a Osbd, channel: Option<u32>) -> Self {
        let first_sound = game.voices(group, channel).next().map(|voice| voice.sound);
        let mut draws = Self { channel, first_sound, ..Self::default() };
        if game.below(group).is_empty() {
            draws.silences.push(SilenceReason::EmptyGroup.of(&group.name));
        }
        let mut with_every_sound = Levels::ALL;
        for link in game.below(group).iter().filter(|link| link.chance > 0.0) {
            let Ok(Node::Sound(sound)) = link.target else {
                draws.silences.push(game.silence_of(link));
                continue;
            };
            draws.voices.extend(game.voices_of(link, channel));
            let holding: Levels = game.copies(sound).iter().map(|copy| copy.level).collect();
            let remaining = with_every_sound.shared_with(holding);
            if !holding.contains(0) && remaining != with_every_sound {
                draws.scarce.push((*link, holding));
                with_every_sound = remaining;
            }
        }
        let lengths = draws
            .voices
            .iter()
            .filter_map(|voice| Some(ticks_of(voice.sound)? / voice.speeds()[1]));
        draws.shortest_ticks = lengths.fold(f64::INFINITY, f64::min);
        let law = game.law();
        draws.may_be_audible =
            draws.voices.iter().any(|voice| {
                // One base serves both platforms, so the form of its audio says nothing of the
                // other.
                voice.is_audible(law) || voice.sound.origin.is_base && voice.is_loud_enough(law)
            }) || draws.silences.iter().any(|silence| !silence.reason.holds_in_game());
        draws
    }
}

/// Returns a SNDD's stored duration. The game works a duration of 0 out from the audio.
fn ticks_of(sound: &Sound) -> Option<f64> {
    let audio = sound.audio?;
    let of_audio = || Some(Decoded::of(sound)?.seconds() * f64::from(TICKS_PER_SECOND));
    if audio.duration == 0 { of_audio() } else { Some(audio.duration.into()) }
}

impl From<Platform> for Law {
    fn from(platform: Platform) -> Self {
        match platform {
            Platform::Windows => Self::Windows,
            Platform::Mac => Self::Mac,
        }
    }
}

impl<'a> Game<'a> {
    /// Works out what is heard when an OSBD starts. A group plays as its users play it.
    pub fn heard(&self, osbd: &'a Osbd) -> Heard<'a> {
        let mut heard = Heard { law: self.law(), tracks: Vec::new(), silences: Vec::new() };
        match heard.playable(osbd) {
            None => {}
            Some(Record::Ambient(ambient)) if ambient.threshold.value == 0 => {
                heard.silences.push(SilenceReason::NoCopyMayPlay.of(&osbd.name));
            }
            Some(Record::Group(group)) => {
                let draws = self.draws(osbd, self.usual_channel(osbd, group));
                heard.tracks.push(HeardTrack {
                    track: Track::Group,
                    osbd,
                    group,
                    starts: true,
                    draws,
                });
            }
            Some(record) if record.tracks().next().is_none() => {
                heard.silences.push(SilenceReason::NoGroup.of(&osbd.name));
            }
            Some(_) => {
                for track in Track::ALL {
                    self.add_track(&mut heard, osbd, track);
                }
            }
        }
        heard
    }

    fn add_track(&self, heard: &mut Heard<'a>, owner: &Osbd, track: Track) {
        let Some(link) = self.track(owner, track) else { return };
        let Some(osbd) = link.target_osbd() else {
            return heard.silences.push(self.silence_of(link));
        };
        let Some(Record::Group(group)) = heard.playable(osbd) else { return };
        let starts = link.chance > 0.0;
        if !starts {
            heard.silences.push(SilenceReason::IdleDetails.of(&osbd.name));
        }
        let draws = self.draws(osbd, link.channel);
        heard.tracks.push(HeardTrack { track, osbd, group, starts, draws });
    }

    fn draws(&self, group: &'a Osbd, channel: Option<u32>) -> Arc<Draws<'a>> {
        let mut known = self.known_draws.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = known.entry((group.record_id, channel));
        entry.or_insert_with(|| Arc::new(Draws::of(self, group, channel))).clone()
    }

    /// Returns the channel that a group's users play it on, or its own if it has no user.
    fn usual_channel(&self, osbd: &Osbd, group: &Group) -> Option<u32> {
        let own = if group.channels.value == 2 { 2 } else { 1 };
        let tracks = self.above(Node::Osbd(osbd));
        let counts = tracks.iter().filter_map(|link| link.channel);
        if tracks.is_empty() { Some(own) } else { counts.min_by_key(|&count| count != own) }
    }

    /// Says why a dangling link is silent.
    fn silence_of(&self, link: &Link<'a>) -> Silence {
        let key = link.key();
        let asker = link.owner.name.clone();
        let space = link.field.space();
        let misplaced = match space {
            Space::Osbd(kind) => self.osbd(kind, key),
            Space::Sound => None,
        };
        let reason = match (link.target, misplaced) {
            _ if key.is_empty() => return SilenceReason::Unnamed.of(&asker),
            (_, Some(osbd)) => SilenceReason::OutsideLevel0(osbd.origin.level),
            _ if space == Space::Sound && self.other_platform_has(key) => {
                SilenceReason::OnOtherPlatform(asker)
            }
            (Err(Dangling::Outside), _) => SilenceReason::Outside,
            (Err(Dangling::Unchecked), _) => SilenceReason::Unchecked,
            _ => SilenceReason::Missing(asker),
        };
        reason.of(&space.instance_name(key))
    }

    /// Returns the platform to play its sounds as. An index states none, so its audio's form
    /// decides.
    pub fn heard_on(&self) -> Option<Platform> {
        self.platform.or_else(|| {
            let audio = self.build.sounds.iter().find_map(|copies| copies.first().audio)?;
            Some(if audio.codec == Codec::Compressed { Platform::Mac } else { Platform::Windows })
        })
    }

    /// Returns the laws of volume and pitch that it is heard by.
    pub fn law(&self) -> Law {
        self.heard_on().unwrap_or(Platform::Windows).into()
    }
}
