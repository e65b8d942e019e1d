//! Finds sounds whose length is not what is stored with them, or not that of the other platform's.

use foldhash::{HashMap, HashSet};

use crate::formats::sndd::TICKS_PER_SECOND;
use crate::game::{Decoded, Game, Link, Node};
use crate::input::{LayerKind, Place, Platform, Reach, Sound};
use crate::rules::building::Rebuild;
use crate::rules::{Draft, Facts, Mark, Related, Wording};

/// OniSplit counts ADPCM's headers as sound, which makes a duration about 1% long.
const SLACK_SHARE: f64 = 0.02;
const DURATION_SLACK_SECONDS: f64 = 2.0 / TICKS_PER_SECOND as f64;
/// This leaves room for the silence with which an encoder fills its last block.
const PLATFORM_SLACK_SECONDS: f64 = 0.1;

fn differs(seconds: f64, true_seconds: f64, slack_seconds: f64) -> bool {
    (seconds - true_seconds).abs() > slack_seconds + SLACK_SHARE * true_seconds
}

/// Returns the seconds that a sound may be meant to last. A Mac SNDD cannot state its rate, so it
/// may hold 44,100 Hz where a pitch of 2 makes up for that.
fn lengths(game: &Game<'_>, decoded: &Decoded<'_>) -> impl Iterator<Item = f64> {
    let copies = game.build.sounds.get(decoded.sound.name.untagged());
    let mut links = copies.into_iter().flat_map(|copies| game.above(Node::Sound(copies.first())));
    let is_doubled = decoded.sound.platform == Some(Platform::Mac) && links.any(Link::is_doubled);
    [Some(decoded.seconds()), is_doubled.then(|| decoded.seconds() / 2.0)].into_iter().flatten()
}

#[derive(Debug)]
struct WrongDuration {
    stored_seconds: f64,
    seconds: f64,
    rebuild: Rebuild,
}

/// Returns the sounds that lines of dialogue are timed by, by their names without the tag.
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
            && lengths(game, decoded)
                .all(|length| differs(decoded.audio.seconds(), length, DURATION_SLACK_SECONDS))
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
            rebuild: Rebuild::of(game, decoded.sound.id.file),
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
        let Self { stored_seconds, seconds, rebuild } = self;
        let predicate = format!(
            "is a line of {seconds:.2} s, but its stored duration is {stored_seconds:.2} s"
        );
        let wording = Wording::new("", predicate).effect(if stored_seconds < seconds {
            "The next line starts over this one, and the subtitle goes early."
        } else {
            "The next line waits too long, or is dropped."
        });
        rebuild.advise(wording, None, "stores the true duration")
    }
}

#[derive(Debug)]
struct PlatformLengths {
    mac_seconds: f64,
    windows_seconds: f64,
    windows_place: Place,
    rebuild: Rebuild,
}

/// Reports the Mac's sound in the builds of both platforms, so that it is shown once.
pub fn platform_lengths(game: &Game<'_>) -> Vec<Draft> {
    let layers = game.build.layers().filter(|layer| layer.kind != LayerKind::Game);
    let sounds = layers.flat_map(|layer| &layer.sounds).filter(|sound| sound.origin.is_in_mod());
    let decoded: Vec<_> = sounds.filter_map(Decoded::of).collect();
    if decoded.is_empty() {
        return Vec::new();
    }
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
        let is_other = |length| differs(length, windows.seconds(), PLATFORM_SLACK_SECONDS);
        lengths(game, mac).all(is_other).then(|| {
            let facts = PlatformLengths {
                mac_seconds: mac.seconds(),
                windows_seconds: windows.seconds(),
                windows_place: windows.sound.id.file.whole(),
                rebuild: Rebuild::of(game, mac.sound.id.file),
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
        let advice = self
            .rebuild
            .advice(None, "makes the sounds of both platforms from the one that is left");
        Wording::new("", predicate)
            .help(format!("Move the wrong take into a folder called `_noimport`. {advice}"))
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::named(self.windows_place, "the Windows sound")]
    }
}
