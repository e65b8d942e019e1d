//! Gathers the mod's own audio in the chains, as far as the page's budgets allow.

use foldhash::HashSet;

use super::Chain;
use super::own_audio::OwnAudio;
use super::tracing::{Order, Traced, trace_all};
use crate::audio::{Seam, Waveform};
use crate::formats::Name;
use crate::formats::sndd::Audio;
use crate::input::{FileId, Files, Hearing, Platform, ResourceId, Samples, Sound};
use crate::limits;
use crate::lint::Finding;
use crate::lint::tree::TreeNode;
use crate::rules::Mark;

/// A close-up of a seam has 10 ms on each side, and room for any gap besides.
const SEAM_FRAMES: u64 = 220;
/// One coded byte decodes to at most this many bytes of samples.
const LARGEST_GROWTH: u64 = 4;

/// Represents one SNDD of the mod.
#[derive(Debug)]
pub struct Recording {
    pub id: ResourceId,
    pub name: Name,
    /// Holds the platform whose form it has, or was meant to have.
    pub platform: Option<Platform>,
    /// If this is set, no other platform gets it.
    pub only_on: Option<Platform>,
    pub level: u8,
    pub audio: Option<Audio>,
    /// Tells whether some ambient plays it over and over, with nothing in between.
    pub loops: bool,
    /// Holds the findings about this very SNDD, and not about another of its name.
    pub findings: Vec<usize>,
    /// If it is damaged, this share of its bytes lies before the damage. The waveform is of those.
    pub intact_share: Option<f64>,
    /// It lacks its samples if those are over the budget.
    pub waveform: Result<Waveform, NoWaveform>,
}

/// Says why a recording has no waveform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoWaveform {
    OverBudget,
    /// The run left it alone, as it does a game's audio by default.
    NotDecoded,
    /// Not even its start can be decoded.
    Undecodable,
    /// Its file cannot be read any more, for this reason.
    Unread(String),
}

/// Returns the recordings in `chains`: first those with findings, then in the order of the chains.
pub fn of(
    chains: &[Chain],
    sounds: &OwnAudio<'_>,
    files: &Files,
    findings: &[Finding],
) -> Vec<Recording> {
    let nodes = || chains.iter().flat_map(|chain| chain.root.descendants());
    let looping: HashSet<ResourceId> =
        nodes().filter_map(TreeNode::looped_alone).flat_map(TreeNode::sounds).collect();

    let mut seen = HashSet::default();
    let mut recordings = Vec::new();
    for node in nodes() {
        for id in node.sounds().filter(|id| sounds.contains_key(id) && seen.insert(*id)) {
            recordings.push(Recording::new(sounds[&id], node, looping.contains(&id), findings));
        }
    }
    recordings.sort_by_key(|recording| recording.findings.is_empty());

    let mut budget = Budget::default();
    let mut orders = Vec::new();
    for (position, recording) in recordings.iter_mut().enumerate() {
        let sound = sounds[&recording.id];
        match budget.spend_on(sound) {
            Ok((samples, keeps_samples)) => {
                let seam_frames = recording.seam_frames(findings);
                orders.push(Order { position, sound, samples, seam_frames, keeps_samples });
            }
            Err(omission) => recording.waveform = Err(omission),
        }
    }
    for Traced { position, intact_share, waveform } in trace_all(orders, files) {
        recordings[position].intact_share = intact_share;
        recordings[position].waveform = waveform;
    }
    recordings
}

impl Recording {
    /// Makes a recording that has no waveform yet.
    fn new(sound: &Sound, node: &TreeNode, loops: bool, findings: &[Finding]) -> Self {
        let is_own_file = |file: FileId| {
            file == sound.id.file || sound.samples.is_some_and(|own| own.place.file == file)
        };
        let of_name = node.findings.0.keys().copied();
        Self {
            id: sound.id,
            name: sound.name.clone(),
            platform: sound.platform.or(sound.origin.only_on),
            only_on: sound.origin.only_on,
            level: sound.origin.level,
            audio: sound.audio,
            loops,
            findings: of_name
                .filter(|&position| is_own_file(findings[position].place.file))
                .collect(),
            intact_share: None,
            waveform: Err(NoWaveform::OverBudget),
        }
    }

    fn seam_frames(&self, findings: &[Finding]) -> Option<u64> {
        self.findings.iter().find_map(|&position| match findings[position].facts.mark()? {
            Mark::Seam(Seam::Gap { leading, trailing }) => {
                Some(SEAM_FRAMES + 2 * u64::from(leading.max(trailing)))
            }
            Mark::Seam(Seam::Click { .. }) => Some(SEAM_FRAMES),
            _ => None,
        })
    }
}

/// Says what has been spent so far.
#[derive(Default)]
struct Budget {
    waveforms: usize,
    decoded_bytes: u64,
    kept_bytes: u64,
}

impl Budget {
    /// Returns what to decode, and whether there is room for the samples as well as the waveform.
    fn spend_on(&mut self, sound: &Sound) -> Result<(Samples, bool), NoWaveform> {
        let samples = sound.samples.ok_or(NoWaveform::Undecodable)?;
        let coded_bytes = u64::from(samples.place.span.len);
        let channels = sound.audio.and_then(|audio| audio.channels).unwrap_or(2);
        let sample_bytes = match &sound.hearing {
            Hearing::Measured(measured) => measured.frames * 2 * u64::from(channels),
            Hearing::Undecodable => coded_bytes * LARGEST_GROWTH,
            Hearing::NotDecoded | Hearing::Indexed(_) => return Err(NoWaveform::NotDecoded),
        };
        if self.waveforms == limits::PAGE_WAVEFORMS
            || self.decoded_bytes + coded_bytes > limits::PAGE_DECODED_BYTES.into()
        {
            return Err(NoWaveform::OverBudget);
        }
        self.waveforms += 1;
        self.decoded_bytes += coded_bytes;
        let keeps_samples = self.kept_bytes + sample_bytes <= limits::PAGE_AUDIO_BYTES.into();
        if keeps_samples {
            self.kept_bytes += sample_bytes;
        }
        Ok((samples, keeps_samples))
    }
}
