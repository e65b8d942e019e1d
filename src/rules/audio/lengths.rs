//! Sounds whose length is not what is stored with them, or not that of the other platform's.

use foldhash::{HashMap, HashSet};

use super::loops::loops;

use crate::formats::sndd::{GAME_RATE, TICKS_PER_SECOND};
use crate::game::{Decoded, Game};
use crate::input::{LayerKind, Place, Platform, Reach, Sound};
use crate::rules::ffmpeg::{SourceToMend, Treatment};
use crate::rules::{Draft, Facts, Mark, Related, Wording};

/// OniSplit counts ADPCM's headers as sound, which makes a duration about 1% long.
const SLACK_SHARE: f64 = 0.02;
const DURATION_SLACK_SECONDS: f64 = 2.0 / TICKS_PER_SECOND as f64;
/// Room for the silence with which an encoder fills its last block.
const PLATFORM_SLACK_SECONDS: f64 = 0.1;

fn differs(seconds: f64, true_seconds: f64, slack_seconds: f64) -> bool {
    (seconds - true_seconds).abs() > slack_seconds + SLACK_SHARE * true_seconds
}

#[derive(Debug)]
struct WrongDuration {
    stored_seconds: f64,
    seconds: f64,
    source: SourceToMend,
}

/// The sounds that lines of dialogue are timed by, by their names without the tag.
fn timing_sounds<'a>(game: &Game<'a>) -> HashSet<&'a [u8]> {
    let lines = game.plays.iter().filter(|site| site.dialogue_command().is_some());
    lines
        .filter_map(|site| Some(game.heard(site.target.ok()?).timing_sound()?.name.untagged()))
        .collect()
}

pub fn wrong_duration(game: &Game<'_>) -> Vec<Draft> {
    // The game works a duration of 0 out for itself.
    let is_wrong = |decoded: &&Decoded<'_>| {
        decoded.audio.duration != 0
            && differs(decoded.audio.seconds(), decoded.seconds(), DURATION_SLACK_SECONDS)
    };
    let wrong: Vec<_> = game.decoded().iter().filter(is_wrong).collect();
    if wrong.is_empty() {
        return Vec::new();
    }
    let timing = timing_sounds(game);
    let lines = wrong.into_iter().filter(|decoded| timing.contains(decoded.sound.name.untagged()));
    let drafts = lines.map(|decoded| {
        let facts = WrongDuration {
            stored_seconds: decoded.audio.seconds(),
            seconds: decoded.seconds(),
            source: SourceToMend::of(game, decoded.sound),
        };
        Draft::on_sound(decoded.sound, facts)
    });
    drafts.collect()
}

impl Facts for WrongDuration {
    fn mark(&self) -> Option<Mark> {
        Some(Mark::StoredEnd { seconds: self.stored_seconds })
    }

    fn word(&self) -> Wording {
        let Self { stored_seconds, seconds, source } = self;
        let predicate = format!(
            "is a line of {seconds:.2} s, but its stored duration is {stored_seconds:.2} s"
        );
        let wording = Wording::new("", predicate).effect(if stored_seconds < seconds {
            "The next line starts over this one, and the subtitle goes early."
        } else {
            "The next line waits too long, or is dropped."
        });
        source.advise(wording, "Convert it, which gives it a true header.", Treatment::Convert)
    }
}

#[derive(Debug)]
struct PlatformLengths {
    mac_seconds: f64,
    windows_seconds: f64,
    windows_place: Place,
    /// The length of the Windows sound, if it is a loop at the game's rate.
    loop_frames: Option<u64>,
    windows_source: SourceToMend,
    mac_source: SourceToMend,
}

/// The finding is on the Mac's sound in the builds of both platforms, so that it is shown once.
pub fn platform_lengths(game: &Game<'_>) -> Vec<Draft> {
    let layers = game.build.layers().filter(|layer| layer.kind != LayerKind::Game);
    let sounds = layers.flat_map(|layer| &layer.sounds).filter(|sound| sound.origin.is_in_mod());
    let decoded: Vec<_> = sounds.filter_map(Decoded::of).collect();
    if decoded.is_empty() {
        return Vec::new();
    }
    let loops = loops(game);
    let of_platform =
        |platform| decoded.iter().filter(move |decoded| decoded.sound.platform == Some(platform));
    let pairing = |sound: &Sound| {
        let origin = sound.origin;
        let package = (origin.kind == LayerKind::Package).then_some(origin.layer);
        (sound.name.clone(), origin.level, package, origin.reach == Reach::Installed)
    };
    let of_windows: HashMap<_, _> =
        of_platform(Platform::Windows).map(|decoded| (pairing(decoded.sound), decoded)).collect();
    let drafts = of_platform(Platform::Mac).filter_map(|mac| {
        let windows = of_windows.get(&pairing(mac.sound))?;
        differs(mac.seconds(), windows.seconds(), PLATFORM_SLACK_SECONDS).then(|| {
            let is_loop = loops.contains_key(windows.sound.name.untagged())
                && windows.audio.rate == GAME_RATE;
            let facts = PlatformLengths {
                loop_frames: is_loop.then_some(windows.measurement.frames),
                mac_seconds: mac.seconds(),
                windows_seconds: windows.seconds(),
                windows_place: windows.sound.id.file.whole(),
                windows_source: SourceToMend::of(game, windows.sound),
                mac_source: SourceToMend::of(game, mac.sound),
            };
            Draft::on_sound(mac.sound, facts)
        })
    });
    drafts.collect()
}

impl Facts for PlatformLengths {
    fn mark(&self) -> Option<Mark> {
        Some(Mark::WindowsEnd { seconds: self.windows_seconds })
    }

    fn word(&self) -> Wording {
        let Self { mac_seconds, windows_seconds, .. } = self;
        let predicate =
            format!("lasts {mac_seconds:.2} s on the Mac, but {windows_seconds:.2} s on Windows");
        let advice = "If the Windows sound is the right one, make the Mac's from it.";
        // Plain converting would fill a loop's last packet with silence.
        let treatment =
            self.loop_frames.map_or(Treatment::Convert, |frames| Treatment::Trim(0..frames));
        self.mac_source.advise_remaking(
            Wording::new("", predicate),
            advice,
            &self.windows_source,
            treatment,
        )
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::named(self.windows_place, "the Windows sound")]
    }
}
