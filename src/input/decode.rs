//! Decodes and measures the sounds that matter, on all cores.

use std::sync::atomic::Ordering::Relaxed;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::storage::catch_panic;
use super::{
    FileFault, FileFaultKind, FileForm, Files, Hearing, Hides, Inventory, LayerKind, Noted,
    Progress, ReadError, Reader, Reason, Samples, Sound, Unchecked,
};
use crate::audio::{self, DataFault, DecodeError, Measurement};
use crate::formats::coding::Coding;
use crate::formats::{Fault, Name};
use crate::limits;

/// Says whose audio is decoded. The same goes for every sound that a decoded sound of a mod
/// replaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Decoding {
    /// No audio is decoded, as only the links and the formats matter.
    Nothing,
    #[default]
    Mods,
    /// A game that is linted is decoded too.
    ModsAndGames,
    /// The base is decoded too.
    Everything,
}

#[derive(Clone)]
enum Decoded {
    Measured(Measurement),
    BadData(Fault),
    Unread(ReadError),
    PassedOver(Noted),
}

impl Inventory {
    /// Gives the chosen sounds their [`Hearing`], and their layers the faults that decoding finds.
    pub fn decode_audio(&mut self, decoding: Decoding, progress: &Progress) {
        let is_chosen = self.choice(decoding);
        let chosen = self.sounds().filter(|sound| is_chosen(sound));
        let pieces = chosen.filter_map(|sound| sound.samples);
        let decoded = decode_all(pieces.collect(), &self.files, progress);
        for layer in &mut self.layers {
            for sound in layer.sounds.iter_mut().filter(|sound| is_chosen(sound)) {
                let Some(samples) = sound.samples else { continue };
                let decoded = decoded[&samples].clone();
                keep_result(decoded, sound, samples, &mut layer.faults, &mut self.unchecked);
            }
        }
    }

    fn sounds(&self) -> impl Iterator<Item = &Sound> {
        self.layers.iter().flat_map(|layer| &layer.sounds)
    }

    /// Tells whether a sound is to be decoded.
    fn choice(&self, decoding: Decoding) -> impl Fn(&Sound) -> bool + use<> {
        let is_asked_for = move |sound: &Sound| match decoding {
            Decoding::Mods => !sound.origin.is_base && sound.origin.kind != LayerKind::Game,
            Decoding::ModsAndGames => !sound.origin.is_base,
            Decoding::Everything => true,
            Decoding::Nothing => false,
        };
        let of_mods = self.sounds().filter(|sound| is_asked_for(sound) && sound.origin.is_in_mod());
        let replacing: HashSet<Name> = of_mods.map(|sound| sound.name.clone()).collect();
        move |sound| is_asked_for(sound) || replacing.contains(&sound.name)
    }
}

/// Keeps what came of decoding a sound's `samples`: in the sound, as a fault, or as unchecked.
fn keep_result(
    decoded: Decoded,
    sound: &mut Sound,
    samples: Samples,
    faults: &mut Vec<FileFault>,
    unchecked: &mut Vec<Unchecked>,
) {
    let origin = sound.origin;
    let resource = Some(sound.name.clone());
    let fault = |place, kind, hides| FileFault { resource, place, origin, kind, hides };
    match decoded {
        Decoded::Measured(measurement) => sound.hearing = Hearing::Measured(measurement.into()),
        Decoded::BadData(bad) => {
            sound.hearing = Hearing::Undecodable;
            let is_in_header = matches!(samples.coding, Coding::Invalid { .. });
            let file = if is_in_header { sound.place.file } else { samples.place.file };
            let place = file.at(bad.span);
            faults.push(fault(place, FileFaultKind::AudioData(bad), Hides::Nothing));
        }
        Decoded::Unread(error) => {
            let place = samples.place.file.whole();
            let hides = Hides::Content;
            unchecked.push(Unchecked { place, origin, reason: Reason::Unread, hides });
            let kind = FileFaultKind::Unreadable(FileForm::Audio, error);
            faults.push(fault(place, kind, hides));
        }
        Decoded::PassedOver(why) => {
            let place = sound.place.file.whole();
            let hides =
                if why == Noted::OverlappingAudio { Hides::Content } else { Hides::Nothing };
            let reason = Reason::Noted(why);
            let is_listed = |last: &Unchecked| last.place == place && last.reason == reason;
            if !unchecked.last().is_some_and(is_listed) {
                unchecked.push(Unchecked { place, origin, reason, hides });
            }
        }
    }
}

/// Decodes each piece of audio once, however many sounds share it.
fn decode_all(
    mut pieces: Vec<Samples>,
    files: &Files,
    progress: &Progress,
) -> HashMap<Samples, Decoded> {
    let mut seen = HashSet::default();
    pieces.retain(|&piece| seen.insert(piece));
    pieces.sort_by_key(|piece| piece.place);
    progress.total.fetch_add(pieces.len(), Relaxed);
    let by_file = pieces.par_chunk_by(|piece, next| piece.place.file == next.place.file);
    by_file.flat_map_iter(|pieces| decode_file(pieces, files, progress)).collect()
}

/// Decodes `pieces`, which lie in one file.
fn decode_file(pieces: &[Samples], files: &Files, progress: &Progress) -> Vec<(Samples, Decoded)> {
    let reader = catch_panic(|| files[pieces[0].place.file].open()).flatten();
    let (affordable, excess) = pieces.split_at(affordable_count(pieces));
    let decoded = affordable.par_iter().map(|&piece| {
        let decoded = match &reader {
            Ok(reader) => catch_panic(|| decode(piece, reader)).unwrap_or_else(Decoded::Unread),
            Err(error) => Decoded::Unread(error.clone()),
        };
        progress.done.fetch_add(1, Relaxed);
        (piece, decoded)
    });
    let mut decoded: Vec<_> = decoded.collect();
    let passed_over = Decoded::PassedOver(Noted::OverlappingAudio);
    decoded.extend(excess.iter().map(|&piece| (piece, passed_over.clone())));
    decoded
}

/// Returns how many of the pieces may be decoded. This keeps the work linear in the size of the
/// file, however many sounds overlap.
fn affordable_count(pieces: &[Samples]) -> usize {
    let spans = pieces.iter().map(|piece| piece.place.span);
    let budget = limits::AUDIO_PASSES * spans.clone().map(|span| span.end()).fold(0, u64::max);
    let spent = spans.scan(budget, |left, span| {
        *left = left.checked_sub(span.len.into())?;
        Some(())
    });
    spent.count()
}

fn decode(Samples { place, coding }: Samples, reader: &Reader) -> Decoded {
    if let Coding::Invalid { span, fault } = coding {
        return Decoded::BadData(Fault::at(span, fault));
    }
    match audio::measure(coding, place.span.len, reader.section(place.span)) {
        Ok(measurement) => Decoded::Measured(measurement),
        Err(DecodeError::Data { offset, fault }) => {
            let span =
                if fault == DataFault::NoFrames { place.span } else { place.span.part(offset, 1) };
            Decoded::BadData(Fault::at(span, fault))
        }
        Err(DecodeError::Coding) => Decoded::PassedOver(Noted::AudioOfUnstatedCoding),
        Err(DecodeError::Read(error)) => Decoded::Unread(error.into()),
    }
}
