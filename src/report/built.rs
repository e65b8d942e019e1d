//! Says what `build` made of the sources, for the summary.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::audio::convert::Encoding;
use crate::build::{Conversion, Package};
use crate::formats::Name;
use crate::formats::sndd::channel_word;
use crate::input::{Files, Platform};
use crate::outcome::{Delivery, Outcome};
use crate::prose::{all_of, count, first_few};

/// One note names at most this many recordings.
const NAMED: usize = 8;

/// The field names are the keys of `summary.build` in JSON.
#[derive(Debug, Serialize)]
pub struct Built {
    output: String,
    written: bool,
    files: usize,
    recordings: Vec<ConvertedRecording>,
    /// Holds the `.oni` files that were left out for a source of the same resource.
    superseded: Vec<String>,
    /// Holds the unchanged WAVs from `render` that were left out.
    renderings: Vec<String>,
}

#[derive(Debug, Serialize)]
struct ConvertedRecording {
    file: String,
    resource: Name,
    format: String,
    channels: u8,
    rate: u32,
    /// Holds each platform's codec, or "unchanged".
    codecs: BTreeMap<Platform, &'static str>,
    matched_db: Option<f32>,
    held_down_db: Option<f32>,
    cut_seconds: Option<[f64; 2]>,
    blended: bool,
    right_inverted: bool,
    new_and_replaces: bool,
}

const UNCHANGED: &str = "unchanged";

impl ConvertedRecording {
    fn new(conversion: &Conversion, files: &Files) -> Self {
        let codec = |&(platform, encoding)| match encoding {
            Some(Encoding::MsAdpcm) => (platform, "MS ADPCM"),
            Some(Encoding::Pcm) => (platform, "16-bit PCM"),
            Some(Encoding::Ima4) => (platform, "IMA4"),
            None => (platform, UNCHANGED),
        };
        let Conversion { changes, channels, rate, .. } = *conversion;
        let in_tenths = |decibels: f32| (decibels * 10.0).round() / 10.0;
        Self {
            file: files[conversion.file].shown_path(),
            resource: conversion.name.clone(),
            format: conversion.format.to_string(),
            channels,
            rate,
            codecs: conversion.encodings.iter().map(codec).collect(),
            matched_db: changes.matched.map(in_tenths),
            held_down_db: changes.held_down.map(in_tenths),
            cut_seconds: changes.cut,
            blended: changes.is_blended,
            right_inverted: changes.is_right_inverted,
            new_and_replaces: conversion.is_new_and_replaces,
        }
    }

    /// Gives words such as "mono, 22050 Hz: MS ADPCM for Windows and IMA4 for Mac".
    fn result(&self) -> String {
        let codecs = self.codecs.iter().map(|(platform, codec)| format!("{codec} for {platform}"));
        format!("{}, {} Hz: {}", channel_word(self.channels.into()), self.rate, all_of(codecs))
    }
}

impl Built {
    /// Returns `None` unless a package was asked for.
    pub fn of(outcome: &Outcome) -> Option<Self> {
        let session = &outcome.session;
        let (delivery, package): (_, &Package) = outcome.delivery.zip(session.package.as_ref())?;
        let files = &session.inventory.files;
        Some(Self {
            output: session.inventory.shown(&session.options.build.as_ref()?.output),
            written: delivery == Delivery::Written,
            files: package.file_count(),
            recordings: package
                .conversions
                .iter()
                .map(|made| ConvertedRecording::new(made, files))
                .collect(),
            superseded: package.superseded.iter().map(|&file| files[file].shown_path()).collect(),
            renderings: package.renderings.iter().map(|&file| files[file].shown_path()).collect(),
        })
    }

    /// Returns the sentence that follows the verdict.
    pub fn result(&self) -> String {
        if self.written {
            format!("Wrote {}, with {}.", self.output, count(self.files, "file"))
        } else {
            "Nothing was written.".into()
        }
    }

    pub fn notes(&self) -> Vec<String> {
        if !self.written {
            return Vec::new();
        }
        let mut by_result: BTreeMap<String, BTreeMap<&str, usize>> = BTreeMap::new();
        for recording in &self.recordings {
            *by_result
                .entry(recording.result())
                .or_default()
                .entry(&recording.format)
                .or_default() += 1;
        }
        let conversions = by_result.into_iter().map(|(result, formats)| {
            let total = count(formats.values().sum(), "recording");
            let formats = formats.iter().map(|(format, number)| format!("{format} ({number})"));
            format!(
                "Made {total} into {result}. The formats were: {}.",
                Vec::from_iter(formats).join("; ")
            )
        });
        let mut notes: Vec<String> = conversions.collect();
        let mut note = |lead: &str, detail: fn(&ConvertedRecording) -> Option<String>| {
            let named = self.recordings.iter().filter_map(|recording| {
                Some(format!("`{}`{}", recording.file, detail(recording)?))
            });
            let named: Vec<String> = named.collect();
            notes.extend(
                (!named.is_empty())
                    .then(|| format!("{lead}: {}.", first_few(NAMED, named.into_iter()))),
            );
        };
        note("Brought to the stock sound's loudness", |made| {
            Some(format!(" by {:+.1} dB", made.matched_db.filter(|_| made.held_down_db.is_none())?))
        });
        note("Left below the stock sound's loudness, so as not to clip", |made| {
            made.matched_db.and(made.held_down_db).map(|decibels| format!(" by {decibels:.1} dB"))
        });
        note("Turned down, so as not to clip", |made| {
            Some(format!(" by {:.1} dB", made.held_down_db.filter(|_| made.matched_db.is_none())?))
        });
        note("Cut where it joins", |made| {
            let ends = made
                .cut_seconds?
                .into_iter()
                .zip(["start", "end"])
                .filter(|&(seconds, _)| seconds > 0.0);
            let ends =
                ends.map(|(seconds, end)| format!("{:.0} ms at its {end}", seconds * 1000.0));
            Some(format!(" by {}", all_of(ends)))
        });
        note("Smoothed where the loop joins", |made| made.blended.then(String::new));
        note("Mixed down with the right channel turned over, as it cancelled the left", |made| {
            made.right_inverted.then(String::new)
        });
        note(
            "Played by a new group, but also replaces the stock sound of its name everywhere, unless you rename it",
            |made| made.new_and_replaces.then(String::new),
        );
        let left_out = [
            ("a source makes the same resource", &self.superseded),
            ("`render` wrote it and it has not been edited since", &self.renderings),
        ];
        for (reason, paths) in left_out.into_iter().filter(|(_, paths)| !paths.is_empty()) {
            let named = first_few(NAMED, paths.iter().map(|path| format!("`{path}`")));
            notes.push(format!("Left out, as {reason}: {named}."));
        }
        notes
    }
}
