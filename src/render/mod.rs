//! Turns what is heard at a sound into its mix.

mod clips;

use std::rc::Rc;

use foldhash::HashSet;

use crate::audio::mix::{self, Mix, Settings, Tracks};
use crate::failure::Failure;
use crate::formats::Name;
use crate::formats::osbd::{Kind, Record, Track};
use crate::formats::sndd::GAME_RATE;
use crate::game::{Game, Heard, Node, Silence};
use crate::input::{Osbd, Platform, Sound};
use clips::Clips;

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub seed: u64,
    /// Says when a loop is told to stop.
    pub stop_seconds: f64,
    /// Says when any mix is cut off.
    pub most_seconds: u32,
}

pub struct Rendering<'a> {
    /// The name has its tag.
    pub name: &'a Name,
    /// Holds the other sounds that the typed name fits.
    pub namesakes: Vec<&'a Name>,
    pub platform: Platform,
    pub request: Request,
    pub mix: Mix,
    /// Pairs each track that has a group with that group.
    pub tracks: Vec<(Track, &'a Osbd)>,
    /// Holds the SNDDs that were decoded.
    pub sounds: Vec<&'a Sound>,
    /// Says why parts of it are silent, with one reason for each name.
    pub silences: Vec<Silence>,
}

impl<'a> Rendering<'a> {
    /// Returns `None` if the game has no sound of that name. An ambient or impulse goes before the
    /// group and the SNDD of the same name, since it is what the game plays.
    pub fn new(game: &Game<'a>, typed: &str, request: Request) -> Result<Option<Self>, Failure> {
        let mut named = game.named(typed);
        named.sort_by_key(
            |node| !matches!(node, Node::Osbd(osbd) if osbd.kind() != Some(Kind::Group)),
        );
        let Some((&node, namesakes)) = named.split_first() else { return Ok(None) };
        let namesakes = namesakes.iter().map(|node| node.name()).collect();
        Ok(Some(Self { namesakes, ..Self::of(game, node, request)? }))
    }

    pub fn of(game: &Game<'a>, node: Node<'a>, request: Request) -> Result<Self, Failure> {
        let platform = game.heard_on().unwrap_or(Platform::Windows);
        let settings = Settings {
            law: platform.into(),
            seed: request.seed,
            stop: (request.stop_seconds * f64::from(GAME_RATE)).round().max(1.0) as usize,
            most_frames: request.most_seconds as usize * GAME_RATE as usize,
        };
        let mut clips = Clips::new(game);
        let (heard, mix) = match node {
            Node::Osbd(osbd) => {
                let heard = game.heard(osbd);
                let mix = mix_osbd(osbd, &heard, &mut clips, settings)?;
                (Some(heard), mix)
            }
            Node::Sound(sound) => {
                let clip = clips.decode(sound)?.map(Rc::unwrap_or_clone).unwrap_or_default();
                (None, Mix { clip, ..Mix::default() })
            }
        };
        let mut names = HashSet::default();
        let silences = heard.iter().flat_map(Heard::silences).chain(&clips.silences);
        let silences = silences.filter(|silence| names.insert(&silence.name)).cloned().collect();
        Ok(Self {
            name: node.name(),
            namesakes: Vec::new(),
            platform,
            request,
            mix,
            tracks: heard
                .iter()
                .flat_map(|heard| &heard.tracks)
                .map(|track| (track.track, track.osbd))
                .collect(),
            sounds: clips.sounds,
            silences,
        })
    }

    /// Says why there is nothing to play here although the game may have something, if that is so.
    pub fn unknown_audio(&self) -> Option<&Silence> {
        let unknown = self.silences.iter().find(|silence| !silence.reason.holds_in_game());
        unknown.filter(|_| self.sounds.is_empty())
    }
}

fn mix_osbd<'a>(
    osbd: &'a Osbd,
    heard: &Heard<'a>,
    clips: &mut Clips<'_, 'a>,
    settings: Settings,
) -> Result<Mix, Failure> {
    let Some(first) = heard.tracks.first() else { return Ok(Mix::default()) };
    let Some(Record::Ambient(ambient)) = osbd.record.as_deref() else {
        let channel_count = first.draws.channel.map(|count| count as usize);
        return Ok(mix::group(&clips.pool(first)?, channel_count, settings));
    };
    let mut pool = |wanted| {
        let track = heard.tracks.iter().find(|track| track.track == wanted);
        track.map(|track| clips.pool(track)).transpose()
    };
    let tracks = Tracks {
        ambient,
        in_sound: pool(Track::InSound)?,
        base_track1: pool(Track::BaseTrack1)?,
        base_track2: pool(Track::BaseTrack2)?,
        detail_track: pool(Track::DetailTrack)?,
        out_sound: pool(Track::OutSound)?,
    };
    Ok(mix::ambient(&tracks, settings))
}
