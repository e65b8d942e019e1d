//! Reads the headers of WAV and AIFC sources, judged as OniSplit would import them.

mod aifc;
mod chunks;
mod fault;
#[cfg(test)]
mod tests;
mod truncation;
mod wav;

use super::coding::Coding;
use super::sndd::Audio;
use super::{Bytes, Fault, GitLfsPointer, Span};
use fault::ImportFault;

/// Covers enough of a file's start to tell what it is.
const FILE_HEAD_BYTES: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Wav,
    Aifc,
}

/// Holds the SNDD that OniSplit would make of a file.
#[derive(Debug)]
pub struct Source {
    pub audio: Audio,
    /// Covers the chunk that describes the audio.
    pub description: Span,
    pub coding: Coding,
    /// Covers the coded samples, cut short if the file ends before they do.
    pub samples: Span,
    /// This is set if much of the samples is lost that way.
    pub truncation: Option<Fault>,
}

#[derive(Debug)]
pub enum SourceFault {
    /// OniSplit skips the file or fails on it.
    Refused(Fault),
    /// OniSplit imports the file, but the game cannot play the result.
    Unplayable(Fault),
}

/// Parses a file of `len` bytes. `read` is asked only for the start of each chunk.
pub fn parse(
    format: Format,
    len: u32,
    mut read: impl FnMut(Span) -> Result<Vec<u8>, Fault>,
) -> Result<Source, SourceFault> {
    let chunks = read(Span::new(0, len).first(FILE_HEAD_BYTES))
        .and_then(|head| check_signature(format, Bytes::new(&head, 0)).map(|()| head))
        .and_then(|head| chunks::find(format, Bytes::new(&head, 0), len, read))
        .map_err(SourceFault::Refused)?;
    match format {
        Format::Wav => wav::import(&chunks),
        Format::Aifc => aifc::import(&chunks).map_err(SourceFault::Refused),
    }
}

/// Returns the fault of a file with this extension, if it is a kind of audio that OniSplit passes
/// over.
pub fn foreign_format(extension: &str) -> Option<Fault> {
    let kind = match extension.to_ascii_lowercase().as_str() {
        "mp3" => "an MP3",
        "ogg" | "oga" => "an Ogg",
        "flac" => "a FLAC",
        "m4a" => "an M4A",
        "opus" => "an Opus",
        "wma" => "a WMA",
        "aiff" => "an `.aiff`",
        "wave" => "a `.wave`",
        "aac" | "ac3" | "amr" | "ape" | "au" | "bwf" | "caf" | "mka" | "mp2" | "rf64" | "w64"
        | "weba" | "webm" | "wv" => "another kind of audio",
        _ => return None,
    };
    Some(Fault::of_whole_file(ImportFault::Foreign { kind }))
}

fn check_signature(format: Format, head: Bytes<'_>) -> Result<(), Fault> {
    GitLfsPointer::refuse(head.data())?;
    let fault = match (format, head.data().get(..4), head.data().get(8..12)) {
        (Format::Wav, Some(b"RIFF"), Some(b"WAVE"))
        | (Format::Aifc, Some(b"FORM"), Some(b"AIFC")) => return Ok(()),
        (Format::Aifc, Some(b"FORM"), Some(b"AIFF")) => {
            return Err(Fault::at(Span::new(8, 4), ImportFault::PlainAiff));
        }
        (_, Some(b"RIFF"), Some(b"WAVE")) => ImportFault::Misnamed { kind: "a WAV", format },
        (_, Some(b"FORM"), Some(b"AIFC")) => ImportFault::Misnamed { kind: "an AIFC", format },
        (_, Some([b'I', b'D', b'3', _]), _) => ImportFault::Misnamed { kind: "an MP3", format },
        (_, Some(b"OggS"), _) => ImportFault::Misnamed { kind: "an Ogg", format },
        (_, Some(b"fLaC"), _) => ImportFault::Misnamed { kind: "a FLAC", format },
        _ => ImportFault::NoSignature(format),
    };
    Err(Fault::at(head.span().first(chunks::FIRST_CHUNK), fault))
}

/// Returns a duration in ticks as a SNDD stores it: cut to a whole number, in 16 bits.
fn stored_duration(ticks: f32) -> u32 {
    u32::from(ticks as i64 as u16)
}
