//! Turns a stream of coded bytes into batches of frames.

use std::io::{self, Read};

use super::{adpcm, ima4, short_form};
use crate::formats::FaultKind;
use crate::formats::coding::Coding;

/// A batch has roughly this many coded bytes. The frames that they give stay in the processor's
/// cache.
const BATCH_BYTES: usize = 32 << 10;

/// Says what is wrong with the coded bytes themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DataFault {
    #[error("an MS ADPCM block asks for predictor {0}, and there are only 0 to 6")]
    Predictor(u8),
    #[error("an IMA4 packet asks for step {0}, and there are only 0 to 88")]
    StepIndex(u8),
    #[error("its audio is too short to hold one sample for each channel")]
    NoFrames,
}

impl FaultKind for DataFault {
    fn label(&self) -> String {
        match self {
            Self::Predictor(_) => "predictor",
            Self::StepIndex(_) => "step index",
            Self::NoFrames => "the audio",
        }
        .into()
    }
}

/// Holds the first bad byte of a batch.
#[derive(Debug, PartialEq, Eq)]
pub struct BadByte {
    pub offset: usize,
    pub fault: DataFault,
}

#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    /// `offset` counts from the first coded byte.
    #[error("{fault}")]
    Data { offset: u32, fault: DataFault },
    /// The coding is [`Coding::Unstated`] or [`Coding::Invalid`].
    #[error("its header does not say how to decode it")]
    Coding,
    #[error(transparent)]
    Read(#[from] io::Error),
}

/// Represents consecutive frames of a sound, with each channel's samples apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frames {
    channels: Vec<Vec<i16>>,
}

impl Frames {
    /// Returns one or two channels of equal length, the left one first.
    pub fn channels(&self) -> &[Vec<i16>] {
        &self.channels
    }

    pub fn count(&self) -> usize {
        self.channels[0].len()
    }

    /// Returns the samples in the order of a WAV file: frame by frame, left before right.
    pub fn interleaved(&self) -> impl Iterator<Item = i16> {
        (0..self.count()).flat_map(|frame| self.channels.iter().map(move |samples| samples[frame]))
    }
}

enum Codec {
    Pcm,
    MsAdpcm { block_bytes: usize },
    Ima4([ima4::Channel; 2]),
}

/// Decodes one sound, a batch at a time, in memory that does not grow with its length.
pub struct Decoder<R> {
    reader: R,
    codec: Codec,
    batch_bytes: usize,
    /// Holds what is read, and not yet decoded.
    pending: Vec<u8>,
    decoded_bytes: u32,
    len: u32,
    digest: crc32fast::Hasher,
    frames: Frames,
}

impl<R: Read> Decoder<R> {
    /// `reader` gives the sound's `len` coded bytes.
    pub fn new(coding: Coding, len: u32, mut reader: R) -> Result<Self, DecodeError> {
        let mut pending = Vec::new();
        let coding = match coding {
            Coding::Compressed { channels } => {
                fill(&mut pending, short_form::HEAD_BYTES.min(len as usize), &mut reader)?;
                short_form::identify(&pending, len, channels)
            }
            stated => stated,
        };
        let (codec, channels, unit_bytes) = match coding {
            Coding::Pcm { channels } => (Codec::Pcm, channels, 2 * usize::from(channels)),
            Coding::MsAdpcm { channels, block_bytes } => {
                let block_bytes = block_bytes.into();
                (Codec::MsAdpcm { block_bytes }, channels, block_bytes * adpcm::LANES)
            }
            Coding::Ima4 { channels } => {
                let codec = Codec::Ima4(Default::default());
                (codec, channels, ima4::PACKET_BYTES * usize::from(channels))
            }
            Coding::Compressed { .. } | Coding::Unstated | Coding::Invalid { .. } => {
                return Err(DecodeError::Coding);
            }
        };
        Ok(Self {
            reader,
            codec,
            batch_bytes: BATCH_BYTES.next_multiple_of(unit_bytes),
            pending,
            decoded_bytes: 0,
            len,
            digest: crc32fast::Hasher::new(),
            frames: Frames { channels: vec![Vec::new(); channels.into()] },
        })
    }

    /// Returns the next frames, of which there is at least one, or `None` at the end of the sound.
    pub fn next_frames(&mut self) -> Result<Option<&Frames>, DecodeError> {
        let start = self.decoded_bytes;
        let size = self.batch_bytes.min((self.len - start) as usize);
        fill(&mut self.pending, size, &mut self.reader)?;
        let bytes = &self.pending[..size];
        self.digest.update(bytes);
        self.codec.decode(bytes, &mut self.frames.channels).map_err(
            |BadByte { offset, fault }| DecodeError::Data { offset: start + offset as u32, fault },
        )?;
        self.pending.drain(..size);
        self.decoded_bytes += size as u32;
        match self.frames.count() {
            0 if start == 0 => Err(DecodeError::Data { offset: 0, fault: DataFault::NoFrames }),
            0 => Ok(None),
            _ => Ok(Some(&self.frames)),
        }
    }

    pub fn channel_count(&self) -> usize {
        self.frames.channels.len()
    }

    pub(super) fn is_ima4(&self) -> bool {
        matches!(self.codec, Codec::Ima4(_))
    }

    /// Returns the CRC-32 of the coded bytes so far.
    pub(super) fn digest(&self) -> u32 {
        self.digest.clone().finalize()
    }
}

/// Reads until `buffer` holds at least `size` bytes.
fn fill(buffer: &mut Vec<u8>, size: usize, reader: &mut impl Read) -> io::Result<()> {
    let held = buffer.len();
    buffer.resize(size.max(held), 0);
    reader.read_exact(&mut buffer[held..])
}

impl Codec {
    /// Replaces the samples in `channels` with those of `bytes`.
    fn decode(&mut self, bytes: &[u8], channels: &mut [Vec<i16>]) -> Result<(), BadByte> {
        match self {
            Self::Pcm => {
                decode_pcm(bytes, channels);
                Ok(())
            }
            Self::MsAdpcm { block_bytes } => adpcm::decode(bytes, *block_bytes, channels),
            Self::Ima4(states) => ima4::decode(bytes, states, channels),
        }
    }
}

fn decode_pcm(bytes: &[u8], channels: &mut [Vec<i16>]) {
    let (samples, _) = bytes.as_chunks();
    channels.iter_mut().for_each(Vec::clear);
    if let [left, right] = channels {
        let (frames, _) = samples.as_chunks();
        left.extend(frames.iter().map(|&[sample, _]| i16::from_le_bytes(sample)));
        right.extend(frames.iter().map(|&[_, sample]| i16::from_le_bytes(sample)));
    } else {
        channels[0].extend(samples.iter().copied().map(i16::from_le_bytes));
    }
}
