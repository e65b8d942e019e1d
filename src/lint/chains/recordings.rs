//! Decodes the mod's own audio again, as far as the page's budgets allow.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Chain, Node};
use crate::audio::{self, DecodeError, Decoder, Seam, Tracing, Waveform};
use crate::formats::Name;
use crate::formats::sndd::Audio;
use crate::input::{
    FileId, Hearing, Inventory, LayerKind, Platform, Reader, ResourceId, Samples, Sound,
};
use crate::limits;
use crate::lint::Finding;
use crate::rules::Mark;

/// A close-up of a seam has 10 ms on each side, and room for any gap besides.
const SEAM_FRAMES: u64 = 220;
/// No coding gives more bytes of samples than this for one of its own.
const LARGEST_GROWTH: u64 = 4;

/// One SNDD of the mod.
#[derive(Debug)]
pub struct Recording {
    pub id: ResourceId,
    pub name: Name,
    pub platform: Option<Platform>,
    pub level: u8,
    pub audio: Option<Audio>,
    /// Whether an ambient plays it over and over, with nothing in between.
    pub loops: bool,
    /// The findings about this very SNDD, and not about another of its name.
    pub findings: Vec<usize>,
    /// If it is damaged, the share of its bytes before the damage. The waveform is of those.
    pub intact_share: Option<f64>,
    /// It lacks its samples if those are over the budget.
    pub waveform: Result<Waveform, Omission>,
}

/// Why a recording has no waveform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Omission {
    OverBudget,
    /// Not even its start can be decoded.
    Undecodable,
    /// Its file cannot be read any more, for this reason.
    Unread(String),
}

impl From<DecodeError> for Omission {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Read(error) => Self::Unread(error.to_string()),
            DecodeError::Data { .. } | DecodeError::Coding => Self::Undecodable,
        }
    }
}

/// The page may be passed on, so it holds no audio of the base, nor of a whole level: even outside
/// a GameDataFolder, that may be one of the game's.
pub fn may_be_shown(sound: &Sound) -> bool {
    let origin = sound.origin;
    let is_loose = matches!(origin.kind, LayerKind::Loose | LayerKind::Package);
    !origin.is_base && (is_loose || origin.is_plugin)
}

/// A sound that is to be decoded.
struct Order<'a> {
    /// Its position among the recordings.
    position: usize,
    sound: &'a Sound,
    samples: Samples,
    seam_frames: Option<u64>,
    keeps_samples: bool,
}

/// The recordings in `chains`: first those with findings, then in the order of the chains.
pub fn of(chains: &[Chain], inventory: &Inventory, findings: &[Finding]) -> Vec<Recording> {
    let own = inventory.own_layers().flat_map(|layer| &layer.sounds);
    let sounds: HashMap<ResourceId, &Sound> = own.map(|sound| (sound.id, sound)).collect();
    let nodes = || chains.iter().flat_map(Chain::nodes);
    let looping: HashSet<ResourceId> =
        nodes().filter_map(looped_alone).flat_map(|node| &node.recordings).copied().collect();

    let mut seen = HashSet::default();
    let mut recordings = Vec::new();
    for node in nodes() {
        for id in node.recordings.iter().filter(|&&id| seen.insert(id)) {
            recordings.push(Recording::new(sounds[id], node, looping.contains(id), findings));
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
    for Traced { position, intact_share, waveform } in trace_all(orders, inventory) {
        recordings[position].intact_share = intact_share;
        recordings[position].waveform = waveform;
    }
    recordings
}

/// The only SNDD of a looping group. Those of a larger group join each other, not themselves.
fn looped_alone(group: &Node) -> Option<&Node> {
    match group.children.kept.as_slice() {
        [only] if group.loops => Some(only),
        _ => None,
    }
}

impl Recording {
    /// It has no waveform yet.
    fn new(sound: &Sound, node: &Node, loops: bool, findings: &[Finding]) -> Self {
        let is_own_file = |file: FileId| {
            file == sound.id.file || sound.samples.is_some_and(|own| own.place.file == file)
        };
        let of_name = node.findings.iter().copied();
        Self {
            id: sound.id,
            name: sound.name.clone(),
            platform: sound.platform,
            level: sound.origin.level,
            audio: sound.audio,
            loops,
            findings: of_name.filter(|&known| is_own_file(findings[known].place.file)).collect(),
            intact_share: None,
            waveform: Err(Omission::OverBudget),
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

/// What has been spent so far.
#[derive(Default)]
struct Budget {
    waveforms: usize,
    decoded_bytes: u64,
    kept_bytes: u64,
}

impl Budget {
    /// Returns what to decode, and whether there is room for the samples as well as the waveform.
    fn spend_on(&mut self, sound: &Sound) -> Result<(Samples, bool), Omission> {
        let samples = sound.samples.ok_or(Omission::Undecodable)?;
        let coded_bytes = u64::from(samples.place.span.len);
        let channels = sound.audio.and_then(|audio| audio.channels).unwrap_or(2);
        let sample_bytes = match sound.hearing {
            Hearing::Measured(measured) => measured.frames * 2 * u64::from(channels),
            Hearing::Undecodable => coded_bytes * LARGEST_GROWTH,
            Hearing::NotDecoded | Hearing::Indexed(_) => return Err(Omission::Undecodable),
        };
        if self.waveforms == limits::PAGE_WAVEFORMS
            || self.decoded_bytes + coded_bytes > limits::PAGE_DECODED_BYTES.into()
        {
            return Err(Omission::OverBudget);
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

struct Traced {
    position: usize,
    intact_share: Option<f64>,
    waveform: Result<Waveform, Omission>,
}

/// Each file is opened once, since one in a zip is unpacked for that.
fn trace_all(mut orders: Vec<Order<'_>>, inventory: &Inventory) -> Vec<Traced> {
    let file_of = |order: &Order<'_>| order.samples.place.file;
    orders.sort_by_key(file_of);
    let by_file = orders.par_chunk_by(|order, next| file_of(order) == file_of(next));
    let traced = by_file.flat_map_iter(|orders| {
        let reader = inventory.files[file_of(&orders[0])].open();
        orders.iter().map(move |order| match &reader {
            Ok(reader) => order.trace(reader),
            Err(error) => Traced {
                position: order.position,
                intact_share: None,
                waveform: Err(Omission::Unread(error.to_string())),
            },
        })
    });
    traced.collect()
}

impl Order<'_> {
    fn trace(&self, reader: &Reader) -> Traced {
        let Samples { place, coding } = self.samples;
        let measure = |len| audio::measure(coding, len, reader.section(place.span.first(len)));
        let mut len = place.span.len;
        let mut intact_share = None;
        let mut measured = self.sound.measurement().copied().map_or_else(|| measure(len), Ok);
        if let Err(DecodeError::Data { offset, .. }) = measured {
            intact_share = Some(f64::from(offset) / f64::from(len.max(1)));
            len = offset;
            measured = measure(len);
        }
        let waveform = measured.and_then(|measured| {
            let Self { seam_frames, keeps_samples, .. } = *self;
            let decoder = Decoder::new(coding, len, reader.section(place.span.first(len)))?;
            Waveform::trace(
                decoder,
                Tracing { frames: measured.frames, seam_frames, keeps_samples },
            )
        });
        Traced { position: self.position, intact_share, waveform: waveform.map_err(Omission::from) }
    }
}
