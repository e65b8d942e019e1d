//! From a sound of a game to its mix: follows the links, decodes the audio, and keeps account of
//! what cannot be heard.

mod cast;
pub mod mark;
mod silence;

use std::rc::Rc;

use crate::audio::mix::{self, Mix, Part, Pool, Settings, Tracks};
use crate::failure::Failure;
use crate::formats::Name;
use crate::formats::osbd::{Ambient, Kind, Record};
use crate::formats::sndd::GAME_RATE;
use crate::game::Game;
use crate::input::{Osbd, Platform, Sound};
use crate::install::Copies;
use cast::Cast;
pub use silence::{Cause, Silence};

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub seed: u64,
    /// When a loop is told to stop.
    pub stop_seconds: f64,
    /// When any mix is cut off.
    pub most_seconds: u32,
}

pub struct Rendering<'a> {
    /// With its tag.
    pub name: &'a Name,
    /// The other sounds that the typed name fits.
    pub namesakes: Vec<&'a Name>,
    pub platform: Platform,
    pub request: Request,
    pub mix: Mix,
    /// The group of each part that has one.
    pub parts: Vec<(Part, &'a Osbd)>,
    /// The SNDDs that were decoded.
    pub sounds: Vec<&'a Sound>,
    pub silences: Vec<Silence>,
}

impl<'a> Rendering<'a> {
    /// `None` if the game has no sound of that name. An ambient or impulse goes before the group
    /// and the SNDD of the same name, since it is what the game plays.
    pub fn new(game: &Game<'a>, typed: &str, request: Request) -> Result<Option<Self>, Failure> {
        let mut named = game.named(typed);
        named.osbds.sort_by_key(|osbd| osbd.kind() == Some(Kind::Group));
        let osbd_names = named.osbds.iter().map(|&osbd| &osbd.name);
        let mut names = osbd_names.chain(named.sound.map(|copies| &copies.first().name));

        let platform = game.heard_on().unwrap_or(Platform::Windows);
        let settings = Settings {
            law: platform.into(),
            seed: request.seed,
            stop: (request.stop_seconds * f64::from(GAME_RATE)).round().max(1.0) as usize,
            most_frames: request.most_seconds as usize * GAME_RATE as usize,
        };
        let mut cast = Cast::new(game);
        let mix = match (named.osbds.first(), named.sound) {
            (Some(osbd), _) => mix_osbd(&mut cast, osbd, settings)?,
            (None, Some(copies)) => sound_alone(&mut cast, copies)?,
            (None, None) => None,
        };
        let Some(name) = names.next() else { return Ok(None) };
        let Cast { parts, sounds, silences, .. } = cast;
        let mix = mix.unwrap_or_else(Mix::default);
        let namesakes = names.collect();
        Ok(Some(Self { name, namesakes, platform, request, mix, parts, sounds, silences }))
    }

    /// Why there is nothing to play here although the game may have something, if that is so.
    pub fn unknown_audio(&self) -> Option<&Silence> {
        let doubt = self.silences.iter().find(|silence| !silence.cause.holds_in_game());
        doubt.filter(|_| self.sounds.is_empty())
    }
}

fn sound_alone<'a>(cast: &mut Cast<'_, 'a>, copies: &Copies<'a>) -> Result<Option<Mix>, Failure> {
    let clip = cast.decode(copies.first())?;
    Ok(clip.map(|clip| Mix { clip: Rc::unwrap_or_clone(clip), ..Mix::default() }))
}

/// `None` if it never starts. The cast then knows why.
fn mix_osbd<'a>(
    cast: &mut Cast<'_, 'a>,
    osbd: &'a Osbd,
    settings: Settings,
) -> Result<Option<Mix>, Failure> {
    let Some(record) = cast.record_of(osbd) else { return Ok(None) };
    if record.as_group().is_none() && record.tracks().next().is_none() {
        cast.note(&osbd.name, Cause::NoGroup);
    }
    Ok(match record {
        Record::Ambient(ambient) if ambient.threshold.value == 0 => {
            cast.note(&osbd.name, Cause::NoCopyMayPlay);
            None
        }
        Record::Ambient(ambient) => Some(mix::ambient(&tracks(cast, osbd, ambient)?, settings)),
        Record::Impulse(_) => {
            cast.linked_pool(osbd, Part::Group)?.map(|pool| mix::group(&pool, None, settings))
        }
        Record::Group(_) => cast
            .pool(osbd, Part::Group)?
            .map(|pool| mix::group(&pool, channel_count(cast.game, osbd, &pool), settings)),
    })
}

fn tracks<'a>(
    cast: &mut Cast<'_, 'a>,
    osbd: &'a Osbd,
    ambient: &'a Ambient,
) -> Result<Tracks<'a>, Failure> {
    let tracks = Tracks {
        ambient,
        in_sound: cast.linked_pool(osbd, Part::InSound)?,
        base_track1: cast.linked_pool(osbd, Part::BaseTrack1)?,
        base_track2: cast.linked_pool(osbd, Part::BaseTrack2)?,
        detail_track: cast.linked_pool(osbd, Part::DetailTrack)?,
        out_sound: cast.linked_pool(osbd, Part::OutSound)?,
    };
    if let Some(details) = tracks.detail_track.as_ref().filter(|_| tracks.has_idle_details()) {
        cast.note(details.name, Cause::IdleDetails);
    }
    Ok(tracks)
}

/// A group by itself plays as its users play it: `None` if they all follow each SNDD's own count.
fn channel_count(game: &Game<'_>, group: &Osbd, pool: &Pool<'_>) -> Option<usize> {
    let own = pool.channel_count();
    let Some(channels) = game.channels().of(group) else { return Some(own) };
    let counts = channels.iter().map(|channel| channel.count as usize);
    counts.min_by_key(|&count| count != own)
}
