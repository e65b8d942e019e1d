//! Tells what `render` played, and what was silent and why.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;

use super::figures::{decibel_range, number_range};
use super::text::{BOLD, DOUBTFUL, GOOD, NOTE, paragraph, printable};
use super::{Format, JSON_VERSION, wrap};
use crate::audio::mix::{Anomaly, Bounds, Entry, Stop, decibels};
use crate::formats::Name;
use crate::formats::osbd::Track;
use crate::formats::sndd::{GAME_RATE, channel_word};
use crate::game::Silence;
use crate::input::Platform;
use crate::limits;
use crate::prose::count;
use crate::render::Rendering;

/// The text lists no more than this many sounds, silences or notes. The JSON has them all.
const MOST_LINES: usize = 40;

// The field names below are the keys of `render --format json`.

#[derive(Serialize)]
pub struct Account {
    version: u32,
    name: Name,
    platform: Platform,
    seed: u64,
    file: String,
    frames: usize,
    channels: u32,
    /// Says when a loop was told to stop.
    stopped_at: Option<f64>,
    played: Vec<Played>,
    silent: Vec<Silent>,
    notes: Vec<String>,
    #[serde(skip)]
    is_audible: bool,
}

/// Holds all the draws of one permutation.
#[derive(Serialize)]
struct Played {
    field: &'static str,
    sound: String,
    /// Says when it was first drawn, in seconds.
    start: f64,
    times: usize,
    /// An end that is silence is `None`.
    decibels: [Option<f64>; 2],
    pitch: [f64; 2],
}

#[derive(Serialize)]
struct Silent {
    name: String,
    reason: String,
    help: Option<&'static str>,
}

fn seconds(frames: usize) -> f64 {
    frames as f64 / f64::from(GAME_RATE)
}

fn ends(Bounds { lowest, highest }: Bounds) -> [f64; 2] {
    [lowest, highest]
}

impl Account {
    /// `file` is where the mix was written.
    pub fn new(rendering: &Rendering<'_>, file: String) -> Self {
        let mix = &rendering.mix;
        let mut account = Self {
            version: JSON_VERSION,
            name: rendering.name.clone(),
            platform: rendering.platform,
            seed: rendering.request.seed,
            file,
            frames: mix.clip.frame_count(),
            channels: mix.clip.channel_count as u32,
            stopped_at: mix.stop.map(|_| rendering.request.stop_seconds),
            played: Vec::new(),
            silent: rendering.silences.iter().map(Silent::from).collect(),
            notes: Vec::new(),
            is_audible: mix.clip.samples.iter().any(|&sample| sample != 0),
        };
        let mut anomalies = BTreeSet::new();
        for &(part, osbd) in &rendering.tracks {
            let Some(group) = osbd.record.as_ref().and_then(|record| record.as_group()) else {
                continue;
            };
            for (&(_, position), entry) in mix.log.entries.range((part, 0)..=(part, usize::MAX)) {
                let key = Name::from(group.permutations.value[position].sound.value.cut());
                let sound = format!("SNDD{key}");
                anomalies.extend(entry.anomalies.iter().map(|&anomaly| (sound.clone(), anomaly)));
                account.played.extend(Played::of(part, sound, entry));
            }
        }
        account.played.sort_by(|one, other| one.start.total_cmp(&other.start));
        for (sound, anomaly) in anomalies {
            account.add_anomaly(sound, anomaly);
        }
        account.notes.extend(notes(rendering));
        account
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// Returns what was silent and why, and then the notes.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.silent.iter().map(Silent::sentence).chain(self.notes.iter().cloned())
    }

    fn add_anomaly(&mut self, name: String, anomaly: Anomaly) {
        let words = match anomaly {
            Anomaly::TooQuiet if self.platform == Platform::Windows => {
                "got a volume of 0.05 or less, which is silence on Windows"
            }
            Anomaly::TooQuiet => "got a volume below 1/256, which is silence on the Mac",
            Anomaly::TooFar => "was placed too far away to be heard, at least once",
            Anomaly::NoPitch => "got a pitch that is not a number above 0",
            Anomaly::OtherChannelCount => {
                "has another channel count than its track, so the Mac does not play it"
            }
            Anomaly::TooLoud => {
                "got a volume above 1, which Windows refuses. It is played at 1 here; the game \
                 keeps the channel's last volume"
            }
            Anomaly::RateRefused => {
                "got a pitch that Windows refuses (below 0.005 or above 4.5), so the channel kept \
                 its last"
            }
            Anomaly::DoubleSpeed => "is mono on a stereo channel, so it plays at double speed",
            Anomaly::HalfSpeed => "is stereo on a mono channel, so it plays at half speed",
        };
        match anomaly {
            Anomaly::TooQuiet | Anomaly::TooFar | Anomaly::NoPitch | Anomaly::OtherChannelCount => {
                self.silent.push(Silent { name, reason: words.into(), help: None });
            }
            _ => self.notes.push(format!("`{name}` {words}.")),
        }
    }

    pub fn write(
        &self,
        format: Format,
        width: Option<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if format == Format::Json {
            return super::write_json(out, self);
        }
        let Self { platform, seed, frames, .. } = *self;
        let name = printable(&self.name.to_string());
        let draws = match self.played.as_slice() {
            [] => String::new(),
            _ => format!(", with seed {seed}"),
        };
        wrap::write(
            out,
            "",
            "  ",
            &format!("Played {BOLD}{name}{BOLD:#} as on {platform}{draws}."),
            width,
        )?;
        for played in self.played.iter().take(MOST_LINES) {
            let lead = format!("{:7.2} s  {:12}  ", played.start, played.field);
            paragraph(out, anstyle::Style::new(), &lead, &played.description(), width)?;
        }
        write_rest(self.played.len(), width, out)?;
        for silent in self.silent.iter().take(MOST_LINES) {
            paragraph(out, DOUBTFUL, "silent: ", &silent.sentence(), width)?;
        }
        write_rest(self.silent.len(), width, out)?;
        for note in self.notes.iter().take(MOST_LINES) {
            paragraph(out, NOTE, "note: ", note, width)?;
        }
        write_rest(self.notes.len(), width, out)?;

        let form = format!("{:.2} s, {}", seconds(frames), channel_word(self.channels));
        let (style, verdict) =
            if self.is_audible { (GOOD, "") } else { (DOUBTFUL, " Nothing can be heard in it.") };
        paragraph(out, style, "Wrote ", &format!("{}: {form}.{verdict}", self.file), width)
    }
}

fn write_rest(total: usize, width: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    if total <= MOST_LINES {
        return Ok(());
    }
    let text = format!("… and {} more, which `--format json` lists", total - MOST_LINES);
    wrap::write(out, "  ", "  ", &text, width)
}

impl Played {
    /// Returns `None` if no draw of it played.
    fn of(part: Track, sound: String, entry: &Entry) -> Option<Self> {
        Some(Self {
            field: part.key(),
            sound,
            start: seconds(entry.first_frame),
            times: entry.draws,
            decibels: ends(entry.gain?).map(decibels),
            pitch: ends(entry.pitch?),
        })
    }

    fn description(&self) -> String {
        let times = if self.times == 1 { "once".into() } else { count(self.times, "time") };
        let gain = decibel_range(self.decibels);
        format!("{} {times}, {gain}, pitch {}", self.sound, number_range(self.pitch))
    }
}

impl Silent {
    fn sentence(&self) -> String {
        let help = self.help.map_or_else(String::new, |help| format!(" {help}"));
        format!("`{}` {}.{help}", self.name, self.reason)
    }
}

impl From<&Silence> for Silent {
    fn from(Silence { name, reason }: &Silence) -> Self {
        Self { name: name.to_string(), reason: reason.to_string(), help: Some(reason.help()) }
    }
}

fn notes(rendering: &Rendering<'_>) -> Vec<String> {
    let mix = &rendering.mix;
    let mut notes = Vec::new();
    if let Some(stop) = mix.stop {
        let effect = match stop {
            Stop::SkippedTracks => "during its in sound, which skips the tracks",
            Stop::CutTracks => "which cuts its tracks at once",
            Stop::LetSoundsFinish => "which lets what is playing finish",
        };
        let after = rendering.request.stop_seconds;
        notes.push(format!(
            "It loops, and was stopped after {after} s, {effect}. `--seconds` sets the time."
        ));
    }
    if mix.is_cut_off {
        notes.push(format!("It was cut off at the limit of {} s.", rendering.request.most_seconds));
    }
    if mix.log.dropped_details > 0 {
        notes.push(format!(
            "At most {} details are mixed at once, which left out {}.",
            limits::RENDER_DETAILS,
            mix.log.dropped_details
        ));
    }
    if mix.clipped_samples > 0 {
        notes.push(format!(
            "The mix passes full scale in {}.",
            count(mix.clipped_samples, "sample")
        ));
    }
    for sound in &rendering.sounds {
        if let Some(audio) = sound.audio.filter(|audio| audio.rate != GAME_RATE) {
            notes.push(format!(
                "`{}` was made at {} Hz, and the game takes it for {GAME_RATE} Hz.",
                sound.name, audio.rate
            ));
        }
    }
    if !rendering.namesakes.is_empty() {
        let names: Vec<_> = rendering.namesakes.iter().map(|name| format!("`{name}`")).collect();
        notes.push(format!("The name also fits {}.", names.join(" and ")));
    }
    notes
}
