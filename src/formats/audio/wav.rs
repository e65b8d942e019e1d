//! Makes the SNDD that OniSplit makes of a WAV file's chunks.

use super::chunks::Chunks;
use super::fault::ImportFault;
use super::{Source, SourceFault, stored_duration, truncation};
use crate::formats::sndd::{Audio, GAME_RATE, TICKS_PER_SECOND};
use crate::formats::wave::{EXTENSION_BYTES, EXTENSION_START, WaveHeader};
use crate::formats::{Fault, Field};

pub fn import(Chunks { description, samples }: &Chunks) -> Result<Source, SourceFault> {
    let refuse = |span, fault| SourceFault::Refused(Fault::at(span, fault));
    let fields = description.fields();
    let extension_size = fields.u16(16).unwrap_or(Field::implied(0));
    // OniSplit copies only as much of the extension as its size says.
    let copied = fields.slice(0, EXTENSION_START.saturating_add(extension_size.value));
    let header = WaveHeader::parse(copied.unwrap_or(fields))
        .ok_or_else(|| refuse(description.size.span, ImportFault::ShortDescription))?;

    let format = header.format();
    let unsupported = |span, label| refuse(span, ImportFault::WaveFormat { format, label });
    let codec = header.codec().ok_or_else(|| unsupported(header.tag.span, "format"))?;
    let channels =
        header.channel_count().ok_or_else(|| unsupported(header.channels.span, "channels"))?;
    if !matches!(format.rate, GAME_RATE | 44_100) {
        return Err(unsupported(header.rate.span, "sample rate"));
    }
    if extension_size.value > EXTENSION_BYTES {
        return Err(refuse(extension_size.span, ImportFault::LongExtension(extension_size.value)));
    }
    let size = samples.body.len;
    if size == 0 {
        return Err(refuse(samples.size.span, ImportFault::NoAudio));
    }
    let coding = header.coding(codec, channels).map_err(SourceFault::Unplayable)?;

    // The steps and their precision are OniSplit's, which counts ADPCM headers as sound.
    let seconds = size as f32 * 8.0 / format.bits as f32 / format.rate as f32 / f32::from(channels);
    let duration = stored_duration(seconds * TICKS_PER_SECOND as f32);
    Ok(Source {
        audio: Audio { codec, channels: Some(channels), rate: format.rate, duration, size },
        description: description.shown(),
        coding,
        samples: samples.body,
        truncation: truncation::of(samples),
    })
}
