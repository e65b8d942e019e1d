//! Finds sounds that are silent, clipped, or far louder or quieter than what they replace.

use crate::audio::Loudness;
use crate::game::{Decoded, Game};
use crate::rules::building::Rebuild;
use crate::rules::{Draft, Facts, Mark, Wording};

const LARGEST_CHANGE_DB: f32 = 10.0;
const LEAST_CLIPPED_SHARE: f32 = 0.01;

#[derive(Debug)]
struct Silent {
    seconds: f64,
}

pub fn silent_audio(game: &Game<'_>) -> Vec<Draft> {
    // Without the game, a sound that no group of the mod names is taken to replace one of its.
    let may_mute_stock = |decoded: &Decoded<'_>| {
        decoded.replaced.is_some()
            || !game.is_closed_for(decoded.sound.origin)
                && !game.is_in_a_group(decoded.sound.name.untagged())
    };
    let silent = game
        .decoded()
        .iter()
        .filter(|decoded| decoded.measurement.is_silent && !may_mute_stock(decoded));
    silent
        .map(|decoded| Draft::on_sound(decoded.sound, Silent { seconds: decoded.seconds() }))
        .collect()
}

impl Facts for Silent {
    fn mark(&self) -> Option<Mark> {
        Some(Mark::Silence)
    }

    fn word(&self) -> Wording {
        Wording::new("", format!("holds {:.2} s of silence, and nothing else", self.seconds))
    }
}

#[derive(Debug)]
struct LoudnessChange {
    own: Loudness,
    replaced: Loudness,
    rebuild: Rebuild,
}

impl LoudnessChange {
    fn decibels(&self) -> f32 {
        self.own.decibels() - self.replaced.decibels()
    }
}

pub fn loudness_change(game: &Game<'_>) -> Vec<Draft> {
    let drafts = game.decoded().iter().filter_map(|decoded| {
        let own = decoded.measurement.loudness;
        let replaced = decoded.replaced?.signature()?.loudness;
        if decoded.measurement.is_silent || replaced.is_silence() {
            return None;
        }
        ((own.decibels() - replaced.decibels()).abs() > LARGEST_CHANGE_DB).then(|| {
            let rebuild = Rebuild::of(game, decoded.sound.id.file);
            Draft::on_sound(decoded.sound, LoudnessChange { own, replaced, rebuild })
        })
    });
    drafts.collect()
}

/// Says so if a mod replaces a sound whose loudness is not known.
pub fn skip_reasons(game: &Game<'_>) -> Vec<&'static str> {
    let mut replaced = game.decoded().iter().filter_map(|decoded| decoded.replaced);
    let Some(unknown) = replaced.find(|sound| sound.signature().is_none()) else {
        return Vec::new();
    };
    let reason = if unknown.audio.is_some() && unknown.samples.is_none() {
        "the index lacks the loudness of a replaced sound. Version 1 holds none: write it again \
         with `osbd-lint index`"
    } else {
        "the audio of a replaced sound could not be decoded"
    };
    vec![reason]
}

impl Facts for LoudnessChange {
    fn mark(&self) -> Option<Mark> {
        Some(Mark::Louder { decibels: self.decibels() })
    }

    fn word(&self) -> Wording {
        let change = self.decibels();
        let direction = if change > 0.0 { "louder" } else { "quieter" };
        let predicate = format!(
            "is {:.0} dB {direction} than the sound that it replaces: {:.1} dB against {:.1} dB \
             in the loudest 100 ms",
            change.abs(),
            self.own.decibels(),
            self.replaced.decibels()
        );
        let advice = self.rebuild.advice(Some("match-loudness"), "brings it to the old loudness");
        let limit = if change > 0.0 {
            ""
        } else {
            " If its peaks leave no room for that, use a limiter in your audio editor first."
        };
        Wording::new("", predicate).help(format!("{advice}{limit}"))
    }
}

#[derive(Debug)]
struct Clipped {
    share: f32,
}

pub fn clipped_audio(game: &Game<'_>) -> Vec<Draft> {
    let clipped = game
        .decoded()
        .iter()
        .filter(|decoded| decoded.measurement.clipped_share >= LEAST_CLIPPED_SHARE);
    let drafts = clipped.map(|decoded| {
        Draft::on_sound(decoded.sound, Clipped { share: decoded.measurement.clipped_share })
    });
    drafts.collect()
}

impl Facts for Clipped {
    fn mark(&self) -> Option<Mark> {
        Some(Mark::Clipping)
    }

    fn word(&self) -> Wording {
        Wording::new("", format!("is clipped in {:.0}% of its samples", self.share * 100.0))
    }
}
