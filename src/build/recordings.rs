//! Makes each platform's SNDD of each recording, on all cores.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;
use rayon::prelude::*;

use super::layout::{Layout, resource_path};
use super::targets::{Use, Uses};
use super::{Settings, Spool};
use crate::audio::convert::{self, Changes, Coded, Converted, Encoding, Target};
use crate::audio::recording::{Format, Recording};
use crate::audio::{Loudness, Measurement};
use crate::failure::Failure;
use crate::formats::coding::Coding;
use crate::formats::recording::LoopPoints;
use crate::formats::sndd::{Audio, Codec, GAME_RATE, TICKS_PER_SECOND};
use crate::formats::write::oni;
use crate::formats::{Fault, Name, Span, audio};
use crate::input::{
    FileId, FileKind, Files, Hearing, Inventory, Origin, Platform, Progress, ReadError, ResourceId,
    Samples, Sound, Source, SourceFile, Unbuildable, storage,
};

/// Says what was made of a recording.
#[derive(Debug)]
pub struct Conversion {
    pub file: FileId,
    pub name: Name,
    pub format: Format,
    pub channels: u8,
    pub rate: u32,
    /// Holds each platform's coding, or `None` where the recording's own bytes were kept.
    pub encodings: Vec<(Platform, Option<Encoding>)>,
    pub changes: Changes,
    /// A new group plays it, but it also takes a stock sound's place.
    pub is_new_and_replaces: bool,
}

/// Represents a recording, and the SNDDs that are to be made of it.
pub struct Job {
    source: Source,
    name: Name,
    sounds: Vec<Wanted>,
}

#[derive(Clone, Copy)]
struct Wanted {
    id: ResourceId,
    platform: Platform,
    origin: Origin,
    usage: Use,
}

/// Names the recordings, and adds their SNDDs to the package, as yet without audio.
pub fn place(inventory: &mut Inventory, layout: &mut Layout, uses: &Uses) -> Vec<Job> {
    let mut by_name: BTreeMap<_, Vec<(Source, Name)>> = BTreeMap::new();
    for mut source in layout.recordings() {
        let name = uses.names.name_for(&inventory.files[source.file].stem());
        source.origin.level = uses.level_of(&name, source.origin);
        by_name
            .entry((name.to_ascii_lowercase(), source.origin.level))
            .or_default()
            .push((source, name));
    }
    let mut jobs = Vec::new();
    for mut namesakes in by_name.into_values() {
        share_out(&mut namesakes, &inventory.files);
        for (source, name) in namesakes {
            let mut sounds = Vec::new();
            for (number, platform) in (0..).zip(Platform::BOTH) {
                let origin = Origin { only_on: Some(platform), ..source.origin };
                if source.origin.is_for(Some(platform))
                    && layout.is_for(origin)
                    && layout.reserve(&resource_path(&name, origin), source, Some(&name))
                {
                    let id = ResourceId { file: source.file, number };
                    sounds.push(Wanted { id, platform, origin, usage: uses.get(&name, platform) });
                }
            }
            let unconverted = sounds.iter().map(|wanted| Sound {
                platform: Some(wanted.platform),
                ..Sound::named(wanted.id, name.clone(), wanted.origin, Span::NONE)
            });
            inventory[layout.layer].sounds.push(unconverted.collect());
            jobs.push(Job { source, name, sounds });
        }
    }
    jobs
}

/// Gives a WAV and an IMA4 file of one name a platform each, as OniSplit does.
fn share_out(namesakes: &mut [(Source, Name)], files: &Files) {
    let [(first, _), (second, _)] = namesakes else { return };
    let is_wav = |source: &Source| source.kind == FileKind::Audio(audio::Format::Wav);
    let (wav, other) = if is_wav(first) { (first, second) } else { (second, first) };
    let coding = storage::catch_panic(|| {
        let reader = files[other.file].open().ok()?;
        Some(Recording::open(&reader).ok()?.playable?.0)
    });
    if is_wav(wav)
        && matches!(coding, Ok(Some(Coding::Ima4 { .. })))
        && wav.origin.only_on == other.origin.only_on
    {
        wav.origin.only_on = Some(Platform::Windows);
        other.origin.only_on = Some(Platform::Mac);
    }
}

/// Represents one SNDD, without its bytes.
struct Made {
    wanted: Wanted,
    audio: Audio,
    coding: Coding,
    measurement: Measurement,
    lost_loop_points: Option<LoopPoints>,
    /// Says where the samples lie in the `.oni` that `oni_file` gives.
    samples: Span,
    oni_file: Box<dyn Fn() -> Result<Vec<u8>, ReadError> + Send + Sync>,
}

enum Outcome {
    Made(Vec<Made>, Vec<Conversion>),
    Refused(Fault),
}

/// Gives the SNDDs of the jobs their audio. Fails if the spool cannot take it.
pub fn convert(
    jobs: Vec<Job>,
    inventory: &mut Inventory,
    layout: &mut Layout,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Conversion>, Failure> {
    let stock =
        inventory.layers.iter().filter(|layer| layer.is_base).flat_map(|layer| &layer.sounds);
    let loudness = stock.filter_map(|sound| Some((sound.id, sound.signature()?.loudness)));
    let converter =
        Converter { files: &inventory.files, settings, stock_loudness: loudness.collect() };
    progress.done.store(0, Relaxed);
    progress.total.store(jobs.len(), Relaxed);
    progress.is_converting.store(true, Relaxed);
    let outcomes = jobs.par_iter().with_max_len(1).map(|job| {
        let outcome = converter.run(job);
        progress.done.fetch_add(1, Relaxed);
        outcome
    });
    let outcomes: Vec<Outcome> = outcomes
        .collect::<io::Result<_>>()
        .map_err(|error| Failure::cannot("write", &settings.output, error))?;

    let mut all_made = HashMap::default();
    let mut all_conversions = Vec::new();
    for (job, outcome) in jobs.iter().zip(outcomes) {
        match outcome {
            Outcome::Refused(fault) => {
                layout.refuse(job.source, Some(&job.name), Unbuildable::Recording(fault))
            }
            Outcome::Made(made, conversions) => {
                all_made.extend(made.into_iter().map(|made| (made.wanted.id, made)));
                all_conversions.extend(conversions);
            }
        }
    }
    let (files, layer) = inventory.files_and_layer(layout.layer);
    for sound in layer.sounds.iter_mut() {
        let Some(made) = all_made.remove(&sound.id) else { continue };
        let path = resource_path(&sound.name, sound.origin);
        let file = files.add_generated(path.clone().into(), made.oni_file);
        layout.fill(path, file);
        sound.audio = Some(made.audio);
        sound.samples = Some(Samples { place: file.at(made.samples), coding: made.coding });
        sound.hearing = Hearing::Measured(made.measurement.into());
        sound.loop_points = made.lost_loop_points.map(Box::new);
    }
    Ok(all_conversions)
}

struct Converter<'a> {
    files: &'a Files,
    settings: &'a Settings,
    stock_loudness: HashMap<ResourceId, Loudness>,
}

impl Converter<'_> {
    fn target(&self, usage: Use) -> Target {
        let stock = usage.replaced.and_then(|id| self.stock_loudness.get(&id));
        Target {
            channels: usage.channels(),
            rate: usage.rate(),
            joins: usage.joins,
            mends_joins: self.settings.mends_loops,
            loudness: stock
                .copied()
                .filter(|stock| self.settings.matches_loudness && !stock.is_silence()),
        }
    }

    fn encoding(&self, platform: Platform) -> Encoding {
        match platform {
            Platform::Windows if self.settings.is_pcm => Encoding::Pcm,
            Platform::Windows => Encoding::MsAdpcm,
            Platform::Mac => Encoding::Ima4,
        }
    }

    fn run(&self, job: &Job) -> io::Result<Outcome> {
        let file = &self.files[job.source.file];
        let (mut all_made, mut conversions) = (Vec::new(), Vec::new());
        // The platforms differ only if the mod has other records for each.
        for alike in
            job.sounds.chunk_by(|one, other| self.target(one.usage) == self.target(other.usage))
        {
            let order = Order {
                file: file.clone(),
                name: job.name.clone(),
                target: self.target(alike[0].usage),
                encodings: alike.iter().map(|wanted| self.encoding(wanted.platform)).collect(),
            };
            let converted = match order.convert() {
                Ok(converted) => converted,
                Err(fault) => return Ok(Outcome::Refused(fault)),
            };
            let (order, mut encodings) = (Arc::new(order), Vec::new());
            for (number, &wanted) in alike.iter().enumerate() {
                all_made.push(Made::of(
                    wanted,
                    &order,
                    &converted,
                    number,
                    self.settings.spool.clone(),
                )?);
                let is_copy = converted.coded[number].is_copy;
                encodings.push((wanted.platform, (!is_copy).then(|| order.encodings[number])));
            }
            let Converted { format, channels, changes, .. } = converted;
            let (file, name, rate) = (job.source.file, job.name.clone(), order.target.rate);
            let is_new_and_replaces = alike.iter().any(|wanted| wanted.usage.is_new_and_replaces());
            conversions.push(Conversion {
                file,
                name,
                format,
                channels,
                rate,
                encodings,
                changes,
                is_new_and_replaces,
            });
        }
        Ok(Outcome::Made(all_made, conversions))
    }
}

/// Holds all that it takes to convert a recording, now or again later.
struct Order {
    file: SourceFile,
    name: Name,
    target: Target,
    encodings: Vec<Encoding>,
}

impl Order {
    fn convert(&self) -> Result<Converted, Fault> {
        let reader = self.file.open().map_err(Fault::of_whole_file)?;
        let converted =
            storage::catch_panic(|| convert::convert(&reader, self.target, &self.encodings));
        converted.map_err(Fault::of_whole_file)?.map_err(Fault::of_whole_file)
    }

    /// Describes coded audio as reading its SNDD would.
    fn audio(&self, coded: &Coded) -> Audio {
        let (codec, channels, rate) = match coded.coding {
            Coding::MsAdpcm { channels, .. } => (Codec::MsAdpcm, Some(channels), self.target.rate),
            Coding::Pcm { channels } => (Codec::Pcm, Some(channels), self.target.rate),
            // The Mac's form has no field for a rate.
            Coding::Ima4 { channels } => (Codec::Compressed, Some(channels), GAME_RATE),
            _ => unreachable!("no encoding gives another coding"),
        };
        let ticks =
            coded.measurement.frames * u64::from(TICKS_PER_SECOND) / u64::from(self.target.rate);
        Audio { codec, channels, rate, duration: ticks as u32, size: coded.bytes.len() as u32 }
    }

    fn oni_file(&self, coded: &Coded) -> Vec<u8> {
        oni::sndd(&self.name, self.audio(coded), coded.coding, &coded.bytes)
    }
}

impl Made {
    /// Makes the SNDD in the order's encoding of this `number`.
    fn of(
        wanted: Wanted,
        order: &Arc<Order>,
        converted: &Converted,
        number: usize,
        spool: Option<Arc<Spool>>,
    ) -> io::Result<Self> {
        let coded = &converted.coded[number];
        let (audio, bytes) = (order.audio(coded), order.oni_file(coded));
        let kept = spool.map(|spool| spool.keep(&bytes).map(|range| (spool, range))).transpose()?;
        let order = Arc::clone(order);
        let oni_file = move || match &kept {
            Some((spool, range)) => Ok(spool.fetch(range)?),
            None => match order.convert() {
                Ok(converted) => Ok(order.oni_file(&converted.coded[number])),
                Err(fault) => Err(io::Error::other(fault.to_string()).into()),
            },
        };
        Ok(Self {
            wanted,
            audio,
            coding: coded.coding,
            measurement: coded.measurement,
            lost_loop_points: converted.lost_loop_points.clone(),
            samples: Span::new(bytes.len() as u32 - audio.size, audio.size),
            oni_file: Box::new(oni_file),
        })
    }
}
