//! A panel shows one recording and plays it. ("Player" is the word for what plays a sound in the game.)

use base64::display::Base64Display;
use base64::engine::GeneralPurpose;
use base64::prelude::BASE64_STANDARD;

use super::markings::Wave;
use crate::formats::sndd::GAME_RATE;
use crate::lint::chains::{NoWaveform, Recording};
use crate::report::Report;
use crate::report::text::printable;
use crate::rules::{Mark, Severity};

pub struct RecordingPanel<'a> {
    pub name: String,
    /// The platform, and the level unless that is 0.
    pub title: String,
    pub file: String,
    pub format: Option<String>,
    pub rate: u32,
    pub loops: bool,
    pub wave: Option<Wave>,
    pub samples: Option<Samples<'a>>,
    /// Why it cannot be played.
    pub excuse: Option<String>,
}

pub struct Samples<'a> {
    pub channels: usize,
    pub base64: Base64Display<'a, 'static, GeneralPurpose>,
}

impl<'a> RecordingPanel<'a> {
    pub fn new(recording: &'a Recording, report: &Report<'_>) -> Self {
        let rate = recording.audio.map_or(GAME_RATE, |audio| audio.rate.max(1));
        let findings = recording.findings.iter().map(|&position| &report.findings[position]);
        let marks: Vec<(Mark, Severity)> = findings
            .filter_map(|finding| Some((finding.facts.mark()?, finding.severity)))
            .collect();
        let waveform = recording.waveform.as_ref().ok();
        let samples = waveform.and_then(|waveform| {
            let base64 = Base64Display::new(waveform.samples.as_ref()?, &BASE64_STANDARD);
            Some(Samples { channels: waveform.channels, base64 })
        });
        let platform = recording.platform.map_or("Audio".into(), |platform| platform.to_string());
        Self {
            name: printable(&recording.name.to_string()),
            title: match recording.level {
                0 => platform,
                level => format!("{platform}, level {level}"),
            },
            file: printable(&report.files[recording.id.file].shown_path()),
            format: recording.audio.map(|audio| audio.to_string()),
            rate,
            loops: recording.loops && recording.intact_share.is_none(),
            wave: waveform
                .map(|waveform| Wave::new(waveform, rate, &marks, recording.intact_share)),
            excuse: samples.is_none().then(|| excuse(recording.waveform.as_ref().err())),
            samples,
        }
    }

    pub fn has_game_rate(&self) -> bool {
        self.rate == GAME_RATE
    }
}

fn excuse(omission: Option<&NoWaveform>) -> String {
    match omission {
        None | Some(NoWaveform::OverBudget) => {
            "Its audio was left out, to keep the page small.".into()
        }
        Some(NoWaveform::NotDecoded) => "Its audio was not decoded, so it was not checked.".into(),
        Some(NoWaveform::Undecodable) => "It cannot be played.".into(),
        Some(NoWaveform::Unread(error)) => {
            printable(&format!("It could not be read again: {error}."))
        }
    }
}
