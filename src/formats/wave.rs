//! Reads the WAVE header: a WAV file's `fmt ` chunk, which a long-form SNDD holds a copy of.

use std::fmt;

use super::coding::{ADPCM_COEFFICIENTS, AdpcmHeaderFault, Coding, adpcm_block_frames};
use super::fault::FaultKind;
use super::sndd::{Codec, channel_word};
use super::{Bytes, Fault, Field, Span};

/// Says where the extension starts, after its own size.
pub const EXTENSION_START: u32 = 18;
/// This is the size of MS ADPCM's extension, which is all that a SNDD has room for.
pub const EXTENSION_BYTES: u32 = 32;

pub struct WaveHeader<'a> {
    pub tag: Field<u32>,
    pub channels: Field<u32>,
    pub rate: Field<u32>,
    block_bytes: Field<u32>,
    bits: Field<u32>,
    bytes: Bytes<'a>,
}

impl<'a> WaveHeader<'a> {
    /// There is no header if `bytes` ends before the fields that every format has.
    pub fn parse(bytes: Bytes<'a>) -> Option<Self> {
        Some(Self {
            tag: bytes.u16(0)?,
            channels: bytes.u16(2)?,
            rate: bytes.u32(4)?,
            block_bytes: bytes.u16(12)?,
            bits: bytes.u16(14)?,
            bytes,
        })
    }

    pub fn format(&self) -> WaveFormat {
        WaveFormat {
            tag: self.tag.value,
            channels: self.channels.value,
            rate: self.rate.value,
            bits: self.bits.value,
        }
    }

    /// Returns the codec, if the game has it.
    pub fn codec(&self) -> Option<Codec> {
        Codec::of_wave_format(self.tag.value)
    }

    /// Returns the number of channels, if the game can play that many.
    pub fn channel_count(&self) -> Option<u8> {
        u8::try_from(self.channels.value).ok().filter(|count| matches!(count, 1 | 2))
    }

    /// Returns how to decode the samples. Fails on PCM that the game would play as noise.
    pub fn coding(&self, codec: Codec, channels: u8) -> Result<Coding, Fault> {
        match codec {
            Codec::Pcm if self.bits.value == 16 => Ok(Coding::Pcm { channels }),
            Codec::Pcm => Err(Fault::at(self.bits.span, PcmDepth(self.format()))),
            _ => Ok(self.adpcm_coding(channels)),
        }
    }

    fn adpcm_coding(&self, channels: u8) -> Coding {
        let invalid = |span, fault| Coding::Invalid { span, fault };
        let block_bytes = self.block_bytes.value as u16;
        if self.bits.value != 4 {
            return invalid(self.bits.span, AdpcmHeaderFault::Bits(self.bits.value as u16));
        }
        let Some(held) = adpcm_block_frames(block_bytes.into(), channels) else {
            return invalid(self.block_bytes.span, AdpcmHeaderFault::SmallBlock(block_bytes));
        };
        let Some(frames) = self.bytes.u16(EXTENSION_START) else {
            return invalid(self.bytes.span(), AdpcmHeaderFault::Coefficients);
        };
        if frames.value != held {
            let stated = frames.value as u16;
            return invalid(frames.span, AdpcmHeaderFault::FramesPerBlock { stated, held });
        }
        match self.first_wrong_coefficient() {
            Some(span) => invalid(span, AdpcmHeaderFault::Coefficients),
            None => Coding::MsAdpcm { channels, block_bytes },
        }
    }

    fn first_wrong_coefficient(&self) -> Option<Span> {
        let count = ADPCM_COEFFICIENTS.len() as i16;
        let table = std::iter::once(&count).chain(ADPCM_COEFFICIENTS.as_flattened());
        table.zip((20..).step_by(2)).find_map(|(&standard, at)| match self.bytes.array(at) {
            Some(field) => (i16::from_le_bytes(field.value) != standard).then_some(field.span),
            None => Some(self.bytes.span()),
        })
    }
}

/// Holds what a WAVE header says of the audio, for messages.
#[derive(Clone, Copy, Debug)]
pub struct WaveFormat {
    pub tag: u32,
    pub channels: u32,
    pub rate: u32,
    pub bits: u32,
}

impl fmt::Display for WaveFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tag, channels, rate, bits } = self;
        match tag {
            1 => write!(f, "{bits}-bit PCM"),
            2 => write!(f, "MS ADPCM"),
            3 => write!(f, "{bits}-bit float"),
            6 => write!(f, "A-law"),
            7 => write!(f, "mu-law"),
            0x11 => write!(f, "IMA ADPCM"),
            0x55 => write!(f, "MP3"),
            0xFFFE => write!(f, "{bits}-bit \"extensible\" WAVE"),
            _ => write!(f, "WAVE format {tag:#x}"),
        }?;
        write!(f, ", {}, {rate} Hz", ChannelCount(*channels))
    }
}

/// Displays as "mono", "stereo" or "6 channels".
pub struct ChannelCount(pub u32);

impl fmt::Display for ChannelCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(count @ (1 | 2)) => f.write_str(channel_word(count)),
            Self(count) => write!(f, "{count} channels"),
        }
    }
}

/// The game copies PCM into a 16-bit channel, whatever its header says.
#[derive(Debug, thiserror::Error)]
#[error("is {0}, and the game plays only 16-bit PCM")]
struct PcmDepth(WaveFormat);

impl FaultKind for PcmDepth {
    fn label(&self) -> String {
        let Self(format) = self;
        format!("bits per sample: {}", format.bits)
    }
}
