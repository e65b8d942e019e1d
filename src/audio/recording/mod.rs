//! Reads a recording of any format as floats, a batch at a time. Full scale is 1.

mod compressed;
mod linear;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, Read};

use super::{DecodeError, Decoder};
use crate::formats::coding::Coding;
use crate::formats::recording::{self, Header, HeaderFault, Linear, LoopPoints, Number, Samples};
use crate::formats::sndd::channel_word;
use crate::formats::{FaultKind, GitLfsPointer, Span};
use crate::limits;
use compressed::Compressed;
use linear::LinearReader;

/// This is the value of a 16-bit sample whose float is 1.
pub const FULL_SCALE: f32 = 32_768.0;

/// Represents one or two channels of equal length, the left one first.
pub type Channels = Vec<Vec<f32>>;

/// Holds the bytes of a recording, which may be read more than once.
pub trait RecordingFile {
    fn size(&self) -> u32;
    /// `span` lies inside the file.
    fn stream(&self, span: Span) -> Box<dyn Read + Send + Sync + '_>;

    fn bytes(&self, span: Span) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; span.len as usize];
        self.stream(span).read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl RecordingFile for Vec<u8> {
    fn size(&self) -> u32 {
        self.len() as u32
    }

    fn stream(&self, span: Span) -> Box<dyn Read + Send + Sync + '_> {
        Box::new(self.get(span.range()).unwrap_or_default())
    }
}

/// Says why no sound can be made of a recording.
#[derive(Debug, thiserror::Error)]
pub enum RecordingFault {
    #[error("it holds no audio")]
    Empty,
    #[error("it is not WAV, AIFF, FLAC, MP3 or Ogg Vorbis")]
    UnknownFormat,
    #[error("its audio is coded in a way that osbd-lint cannot decode")]
    UnknownCodec,
    #[error("{0}")]
    GitLfsPointer(GitLfsPointer),
    #[error("it has {0} channels, and the game plays only mono and stereo")]
    Channels(u32),
    #[error("its rate is {0} Hz, and must be from {low} to {high}",
        low = limits::RECORDING_RATES.start(), high = limits::RECORDING_RATES.end())]
    Rate(u32),
    #[error("it is longer than the {} minutes that a SNDD can hold", limits::RECORDING_MINUTES)]
    TooLong,
    #[error("it is damaged, as {0}")]
    Damaged(String),
    #[error("reading it failed: {0}")]
    Read(#[from] io::Error),
}

impl FaultKind for RecordingFault {
    fn label(&self) -> String {
        String::new()
    }

    fn help(&self) -> Option<String> {
        let help = match self {
            Self::Empty => "Export it again, with some audio selected.",
            Self::UnknownFormat | Self::UnknownCodec | Self::Rate(_) => {
                "Export it from your audio editor as a WAV or a FLAC."
            }
            Self::GitLfsPointer(pointer) => return pointer.help(),
            Self::Channels(_) => "Export it again as mono or stereo.",
            Self::TooLong => "Split it into shorter pieces.",
            Self::Damaged(_) => "Copy or export it again.",
            Self::Read(_) => "Check that it is there and whole, and that you may read it.",
        };
        Some(help.into())
    }
}

impl From<HeaderFault> for RecordingFault {
    fn from(fault: HeaderFault) -> Self {
        match fault {
            HeaderFault::Read(error) => Self::Read(error),
            other => Self::Damaged(other.to_string()),
        }
    }
}

impl From<DecodeError> for RecordingFault {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Read(error) => Self::Read(error),
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// Says what kind of audio a recording holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Format {
    /// Names the codec for people, as in "24-bit PCM" or "MP3".
    pub codec: String,
    pub channels: u8,
    pub rate: u32,
}

impl Format {
    fn new(codec: impl Into<String>, channels: u32, rate: u32) -> Result<Self, RecordingFault> {
        if !matches!(channels, 1 | 2) {
            return Err(RecordingFault::Channels(channels));
        }
        if !limits::RECORDING_RATES.contains(&rate) {
            return Err(RecordingFault::Rate(rate));
        }
        Ok(Self { codec: codec.into(), channels: channels as u8, rate })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {} Hz", self.codec, channel_word(self.channels.into()), self.rate)
    }
}

enum Batches<'a> {
    Linear(LinearReader<'a>),
    Game(Decoder<Box<dyn Read + Send + Sync + 'a>>),
    Compressed(Compressed<'a>),
}

pub struct Recording<'a> {
    pub format: Format,
    /// Says where its samples lie, if the game could play them as they are coded.
    pub playable: Option<(Coding, Span)>,
    pub loop_points: Option<LoopPoints>,
    batches: Batches<'a>,
    frames_read: u64,
}

impl<'a> Recording<'a> {
    /// The file's content tells its format, whatever its name.
    pub fn open(file: &'a dyn RecordingFile) -> Result<Self, RecordingFault> {
        if file.size() == 0 {
            return Err(RecordingFault::Empty);
        }
        if GitLfsPointer::refuse(&file.bytes(Span::new(0, file.size()).first(64))?).is_err() {
            return Err(RecordingFault::GitLfsPointer(GitLfsPointer));
        }
        let header = recording::parse(file.size(), |span| file.bytes(span))?;
        let loop_points = header.as_ref().and_then(|header| header.loop_points.clone());
        let (format, playable, batches) = match header {
            Some(Header { data: Span { len: 0, .. }, .. }) => return Err(RecordingFault::Empty),
            Some(Header { samples: Samples::Linear(linear), channels, rate, data, .. }) => {
                let format = Format::new(linear_name(linear), channels, rate)?;
                let reader = LinearReader::new(file, data, linear, format.channels);
                if reader.frames() > longest_frames(rate) {
                    return Err(RecordingFault::TooLong);
                }
                (format, None, Batches::Linear(reader))
            }
            Some(Header { samples: Samples::Game(coding), channels, rate, data, .. }) => {
                let name = if matches!(coding, Coding::Ima4 { .. }) { "IMA4" } else { "MS ADPCM" };
                let decoder = Decoder::new(coding, data.len, file.stream(data))?;
                (Format::new(name, channels, rate)?, Some((coding, data)), Batches::Game(decoder))
            }
            other => {
                let (format, compressed) = Compressed::open(file, other.is_some())?;
                (format, None, Batches::Compressed(compressed))
            }
        };
        Ok(Self { format, playable, loop_points, batches, frames_read: 0 })
    }

    /// Replaces `batch` with the next frames. Returns false at the end of the recording.
    pub fn read(&mut self, batch: &mut Channels) -> Result<bool, RecordingFault> {
        batch.resize(self.format.channels.into(), Vec::new());
        batch.iter_mut().for_each(Vec::clear);
        match &mut self.batches {
            Batches::Linear(reader) => reader.read(batch)?,
            Batches::Compressed(reader) => reader.read(batch)?,
            Batches::Game(decoder) => {
                let channels = decoder.next_frames()?.map_or(&[][..], |frames| frames.channels());
                for (floats, samples) in batch.iter_mut().zip(channels) {
                    floats.extend(samples.iter().map(|&sample| f32::from(sample) / FULL_SCALE));
                }
            }
        }
        self.frames_read += batch[0].len() as u64;
        match self.frames_read {
            0 => Err(RecordingFault::Empty),
            frames if frames > longest_frames(self.format.rate) => Err(RecordingFault::TooLong),
            _ => Ok(!batch[0].is_empty()),
        }
    }
}

fn longest_frames(rate: u32) -> u64 {
    u64::from(rate) * 60 * limits::RECORDING_MINUTES
}

fn linear_name(linear: Linear) -> String {
    let number = if linear.number == Number::Float { "float" } else { "PCM" };
    format!("{}-bit {number}", 8 * linear.bytes)
}

/// Refuses floats that no editor would write. One of them would silence all the others.
fn require_sane(batch: &Channels) -> Result<(), RecordingFault> {
    const LOUDEST: f32 = 1e10;
    let is_sane = |samples: &Vec<f32>| {
        samples.iter().fold(true, |are_sane, sample| are_sane & (sample.abs() <= LOUDEST))
    };
    if batch.iter().all(is_sane) {
        Ok(())
    } else {
        Err(RecordingFault::Damaged("some of its samples are not numbers".into()))
    }
}
