//! Makes the panels, each of which shows one recording and plays it. ("Player" is the word for what
//! plays a sound in the game.)

use base64::display::Base64Display;
use base64::engine::GeneralPurpose;
use base64::prelude::BASE64_STANDARD;

use super::markings::Wave;
use crate::audio::mix::Law;
use crate::formats::sndd::GAME_RATE;
use crate::input::{Files, Platform};
use crate::lint::Finding;
use crate::lint::chains::{NoWaveform, Recording};
use crate::lint::tree::TreeNode;
use crate::report::text::printable;
use crate::rules::{Mark, Severity};

const UNNOTICED_SPEED_CHANGE: f64 = 0.01;

pub struct RecordingPanel<'a> {
    pub name: String,
    /// Holds the platform, and the level unless that is 0.
    pub title: String,
    /// Holds the only platform that gets it.
    pub only_on: Option<Platform>,
    pub file: String,
    pub format: Option<String>,
    pub rate: u32,
    /// Tells whether a finding is about where it joins itself.
    has_bad_seam: bool,
    pub wave: Option<Wave>,
    pub samples: Option<Samples<'a>>,
    /// Says why it cannot be played.
    pub excuse: Option<String>,
}

pub struct Samples<'a> {
    pub channels: usize,
    pub base64: Base64Display<'a, 'static, GeneralPurpose>,
}

impl<'a> RecordingPanel<'a> {
    pub fn new(recording: &'a Recording, findings: &[Finding], files: &Files) -> Self {
        let rate = recording.audio.map_or(GAME_RATE, |audio| audio.rate.max(1));
        let findings = recording.findings.iter().map(|&position| &findings[position]);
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
            file: printable(&files[recording.id.file].shown_path()),
            format: recording.audio.map(|audio| audio.to_string()),
            rate,
            only_on: recording.only_on,
            has_bad_seam: recording.loops
                && marks.iter().any(|(mark, _)| matches!(mark, Mark::Seam(_))),
            wave: waveform
                .map(|waveform| Wave::new(waveform, rate, &marks, recording.intact_share)),
            excuse: samples.is_none().then(|| excuse(recording.waveform.as_ref().err())),
            samples,
        }
    }

    /// Says how a finding plays it, where no group is known. `position` is its own.
    pub fn in_finding(&self, &position: &usize) -> Playing {
        Playing { recording: position, loops: self.has_bad_seam, in_game: None }
    }
}

/// Represents a recording at one place in a chain. Another place may play it otherwise.
pub struct Playing {
    /// Holds its position among the panels.
    pub recording: usize,
    pub loops: bool,
    /// It is set if the game does not play it here as it was recorded.
    pub in_game: Option<InGame>,
}

pub enum InGame {
    /// The game takes the samples for so many channels, at this rate.
    Altered {
        rate: f64,
        channels: u32,
        speed: String,
    },
    Refused,
}

impl Playing {
    /// `group` is the node above the SNDD's `node`. The pitch is the middle of its range.
    pub fn new(
        position: usize,
        recording: &Recording,
        node: &TreeNode,
        group: Option<&TreeNode>,
    ) -> Self {
        let law = Law::from(recording.platform.unwrap_or(Platform::Windows));
        let pitches = node.permutation.as_ref().map(|values| values.played_pitch);
        let pitch = pitches.map(|[lowest, highest]| lowest.midpoint(highest));
        let pitch = pitch.filter(|&pitch| law.accepts_pitch(pitch)).unwrap_or(1.0);
        let in_game = recording.audio.and_then(|audio| {
            let own = u32::from(audio.channels?);
            let channels = group.and_then(|group| group.channel).unwrap_or(own);
            if channels != own && law == Law::Mac {
                return Some(InGame::Refused);
            }
            let rate = f64::from(GAME_RATE) * pitch;
            let speed = rate * f64::from(channels) / (f64::from(audio.rate) * f64::from(own));
            let is_altered = (speed - 1.0).abs() > UNNOTICED_SPEED_CHANGE;
            is_altered.then(|| InGame::Altered {
                rate,
                channels,
                speed: format!("{:.0}%", 100.0 * speed),
            })
        });
        let loops = group.and_then(TreeNode::looped_alone).is_some();
        Self { recording: position, loops: loops && recording.intact_share.is_none(), in_game }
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
