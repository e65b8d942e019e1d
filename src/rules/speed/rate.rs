//! Finds SNDDs that are not at the game's rate.

use std::cell::LazyCell;

use super::{groups_with_valid_channels, to_blame};
use crate::formats::Name;

use crate::formats::sndd::Audio;
use crate::game::{Game, Voice};
use crate::input::Place;
use crate::rules::building::Rebuild;
use crate::rules::{Draft, Facts, Related, Wording};

#[derive(Debug)]
struct WrongRate {
    sound: Name,
    sound_place: Place,
    audio: Audio,
    /// Holds the speed at the middle of its pitches. Its own speed is 1.
    speed: f64,
    /// It is `None` for a sound of the base.
    rebuild: Option<Rebuild>,
}

pub fn sample_rate(game: &Game<'_>) -> Vec<Draft> {
    let drafts = groups_with_valid_channels(game).filter_map(|(osbd, group)| {
        let is_played_in_stereo = LazyCell::new(|| {
            let mut channels = game.tracks_playing(osbd).map(|link| link.channel).peekable();
            channels.peek().is_none() && group.channels.value == 2
                || channels.any(|count| count == Some(2))
        });
        let is_wrong = |voice: &Voice<'_>| {
            voice.speed_by_rate() != 1.0
                && voice.has_valid_pitch()
                && !voice.is_pitched_for(voice.speed_by_rate())
                && !(voice.sound.audio.is_some_and(|audio| audio.is_doubled_on(2))
                    && *is_played_in_stereo)
        };
        let (voice, audio) = to_blame(game, game.voices(osbd, None).filter(is_wrong))?;
        let name = &voice.permutation.sound;
        let [slowest, fastest] = voice.speeds();
        let facts = WrongRate {
            sound: name.value.clone(),
            sound_place: voice.sound.header_place(),
            audio,
            speed: slowest.midpoint(fastest),
            rebuild: Rebuild::unless_in_base(game, voice.sound.id.file),
        };
        let draft =
            Draft::in_record(osbd, name.span, facts).field("sound").target(name.value.cut());
        Some(draft.at_most_warning(voice.chance == 0.0 || !game.is_mods_own(voice.sound)))
    });
    drafts.collect()
}

impl Facts for WrongRate {
    fn word(&self) -> Wording {
        let percent = self.speed * 100.0;
        let wording = Wording::new(
            "sound",
            format!("plays `{}`, which is at {} Hz", self.sound, self.audio.rate),
        )
        .effect(format!(
            "The game plays it as if it were at 22050 Hz: at {percent:.0}% of its speed."
        ));
        match &self.rebuild {
            Some(rebuild) => rebuild.advise(wording, None, "resamples it"),
            None => wording.help("Resample the audio to 22050 Hz."),
        }
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::shown(self.sound_place, self.audio.to_string())]
    }
}
