//! SNDDs that are not at the game's rate.

use super::{Played, groups_with_valid_channels, played_by, to_blame};
use crate::formats::Name;
use crate::formats::osbd::{Group, Measure};
use crate::formats::sndd::{Audio, GAME_RATE};
use crate::game::Game;
use crate::input::Place;
use crate::rules::ffmpeg::{SourceToMend, Treatment};
use crate::rules::{Draft, Facts, Related, Wording};

/// A pitch within this factor of the right one, about a semitone, makes up for a rate.
const PITCH_TOLERANCE: f32 = 1.06;

/// The pitch at which the audio has its own speed.
fn needed_pitch(audio: Audio) -> f32 {
    audio.rate as f32 / GAME_RATE as f32
}

fn is_pitched_for(group: &Group, played: &Played<'_>) -> bool {
    let pitch = played.permutation.pitch;
    let lowest = pitch.lowest() * group.pitch.value / PITCH_TOLERANCE;
    let highest = pitch.highest() * group.pitch.value * PITCH_TOLERANCE;
    (lowest..=highest).contains(&needed_pitch(played.audio))
}

#[derive(Debug)]
struct WrongRate {
    sound: Name,
    sound_place: Place,
    audio: Audio,
    /// The group's pitch times the middle of the permutation's.
    pitch: f32,
    /// `None` for a sound of the base.
    source: Option<SourceToMend>,
}

pub fn sample_rate(game: &Game<'_>) -> Vec<Draft> {
    let judged = groups_with_valid_channels(game)
        .filter(|(_, group)| Measure::Pitch.allows_float(group.pitch.value));
    let drafts = judged.filter_map(|(osbd, group)| {
        let is_made_up_for_by_channel = |audio: Audio| match game.channels().of(osbd) {
            None => audio.is_doubled_on(group.channels.value),
            Some(channels) => channels.iter().any(|channel| audio.is_doubled_on(channel.count)),
        };
        let wrong = played_by(game, group).filter(|played| {
            played.audio.rate != GAME_RATE
                && Measure::Pitch.allows_range(played.permutation.pitch)
                && !is_pitched_for(group, played)
                && !is_made_up_for_by_channel(played.audio)
        });
        let Played { permutation, sound, audio } = to_blame(game, wrong)?;
        let name = &permutation.sound;
        let pitch =
            permutation.pitch.lowest().midpoint(permutation.pitch.highest()) * group.pitch.value;
        let facts = WrongRate {
            sound: name.value.clone(),
            sound_place: sound.header_place(),
            audio,
            pitch,
            source: SourceToMend::unless_in_base(game, sound),
        };
        Some(Draft::in_record(osbd, name.span, facts).field("sound").target(name.value.cut()))
    });
    drafts.collect()
}

impl Facts for WrongRate {
    fn word(&self) -> Wording {
        let needed = needed_pitch(self.audio);
        let percent = self.pitch / needed * 100.0;
        let wording = Wording::new(
            "sound",
            format!("plays `{}`, which is at {} Hz", self.sound, self.audio.rate),
        )
        .effect(format!(
            "The game plays it as if it were at 22050 Hz: at {percent:.0}% of its speed."
        ));
        let advice = "Resample the audio to 22050 Hz.";
        match &self.source {
            Some(source) => source.advise(wording, advice, Treatment::Convert),
            None => wording.help(advice),
        }
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::shown(self.sound_place, self.audio.to_string())]
    }
}
