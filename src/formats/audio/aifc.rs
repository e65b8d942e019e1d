//! Makes the SNDD that OniSplit makes of an AIFC file's chunks.

use std::fmt;

use super::chunks::Chunks;
use super::fault::ImportFault;
use super::{Source, stored_duration, truncation};
use crate::formats::coding::{Coding, IMA4_PACKET_FRAMES};
use crate::formats::sndd::{Audio, Codec, GAME_RATE, TICKS_PER_SECOND};
use crate::formats::wave::ChannelCount;
use crate::formats::{Bytes, Fault, Field, Tag, recording};

/// This is 22,050 as an 80-bit float.
const GAME_RATE_BYTES: [u8; 10] = [0x40, 0x0D, 0xAC, 0x44, 0, 0, 0, 0, 0, 0];
/// An offset and a block size precede the samples. OniSplit ignores both.
const SAMPLES_START: u32 = 8;

/// Holds what a `COMM` chunk says of the audio, for messages.
#[derive(Clone, Copy, Debug)]
pub struct AifcFormat {
    compression: Tag,
    channels: u32,
    rate: f64,
}

impl fmt::Display for AifcFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { compression, channels, rate } = self;
        write!(f, "`{compression}`, {}, {} Hz", ChannelCount(*channels), *rate as u32)
    }
}

struct Common {
    channels: Field<u32>,
    packets: i32,
    rate: Field<[u8; 10]>,
    compression: Field<Tag>,
}

impl Common {
    fn parse(fields: Bytes<'_>) -> Option<Self> {
        Some(Self {
            channels: fields.array(0)?.map(|raw| u16::from_be_bytes(raw).into()),
            packets: i32::from_be_bytes(fields.array(2)?.value),
            rate: fields.array(8)?,
            compression: fields.array(18)?.map(Tag),
        })
    }

    fn format(&self) -> AifcFormat {
        let rate = recording::extended_float(self.rate.value);
        AifcFormat { compression: self.compression.value, channels: self.channels.value, rate }
    }
}

pub fn import(Chunks { description, samples }: &Chunks) -> Result<Source, Fault> {
    let common = Common::parse(description.fields())
        .ok_or_else(|| description.refuse(ImportFault::ShortDescription))?;
    let unsupported =
        |span, label| Fault::at(span, ImportFault::AifcFormat { format: common.format(), label });
    if common.compression.value != Tag(*b"ima4") {
        return Err(unsupported(common.compression.span, "compression"));
    }
    if common.rate.value != GAME_RATE_BYTES {
        return Err(unsupported(common.rate.span, "sample rate"));
    }
    let channels = match common.channels.value {
        1 => 1,
        2 => 2,
        _ => return Err(unsupported(common.channels.span, "channels")),
    };
    let size = samples.body.len.saturating_sub(SAMPLES_START);
    if size == 0 {
        return Err(samples.refuse(ImportFault::NoAudio));
    }

    let seconds = common.packets as f32 * IMA4_PACKET_FRAMES as f32 / GAME_RATE as f32;
    let duration = stored_duration(seconds * TICKS_PER_SECOND as f32);
    // OniSplit writes the short form, which does not name its codec.
    let codec = Codec::Compressed;
    Ok(Source {
        audio: Audio { codec, channels: Some(channels), rate: GAME_RATE, duration, size },
        description: description.shown(),
        coding: Coding::Ima4 { channels },
        samples: samples.body.part(SAMPLES_START, size),
        truncation: truncation::of(samples),
    })
}
