//! The headers of WAV and AIFC sources, judged as OniSplit would import them.

use super::sndd::{Audio, Codec, GAME_RATE};
use super::{Bytes, Fault, Field, Span};
use crate::limits;

/// 22,050 as an 80-bit float.
const AIFC_GAME_RATE: [u8; 10] = [0x40, 0x0D, 0xAC, 0x44, 0, 0, 0, 0, 0, 0];
const CHUNK_HEADER_BYTES: u32 = 8;
/// A chunk's header, and as much of its body as any header field needs.
const CHUNK_HEAD_BYTES: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Wav,
    Aifc,
}

#[derive(Debug)]
pub struct Source {
    pub audio: Audio,
    /// The chunk that describes the audio.
    pub description: Span,
    /// Whether a pad byte precedes a chunk that OniSplit needs. It does not expect one.
    pub padded: bool,
}

struct Chunk {
    /// The start of the chunk, header included.
    head: Vec<u8>,
    span: Span,
    padded: bool,
}

impl Chunk {
    fn body(&self) -> Bytes<'_> {
        let head = Bytes::new(&self.head, self.span.start);
        let head = head.slice(0, self.span.len).unwrap_or(head);
        head.after(CHUNK_HEADER_BYTES).unwrap_or_default()
    }

    fn too_short(&self) -> Fault {
        let problem = "the chunk that describes the audio is too short";
        Fault::new(self.span.part(4, 4), "chunk size", problem)
    }
}

/// Parses a file of `len` bytes. `read` is asked only for chunk headers, never for the audio.
pub fn parse(
    format: Format,
    len: u32,
    mut read: impl FnMut(Span) -> Result<Vec<u8>, Fault>,
) -> Result<Source, Fault> {
    let head = read(Span::new(0, len).first(CHUNK_HEAD_BYTES))?;
    let form_size = check_form(format, Bytes::new(&head, 0))?;
    let wanted = match format {
        Format::Wav => [*b"fmt ", *b"data"],
        Format::Aifc => [*b"COMM", *b"SSND"],
    };
    let [description, samples] = find_chunks(format, wanted, form_size, len, read)?;
    let size = samples.span.len.saturating_sub(CHUNK_HEADER_BYTES);
    let audio = match format {
        Format::Wav => wave_audio(&description, size),
        // The samples follow an offset and a block size.
        Format::Aifc => aifc_audio(&description, size.saturating_sub(8)),
    };
    let audio = audio.ok_or_else(|| description.too_short())??;
    if audio.size == 0 {
        let size = samples.span.part(4, 4);
        return Err(Fault::new(size, "chunk size", "it holds no audio"));
    }
    Ok(Source {
        audio,
        description: description.span.first(CHUNK_HEAD_BYTES),
        padded: description.padded || samples.padded,
    })
}

fn size_at(format: Format, bytes: Bytes<'_>, at: u32) -> Option<Field<u32>> {
    let decode = match format {
        Format::Wav => u32::from_le_bytes,
        Format::Aifc => u32::from_be_bytes,
    };
    Some(bytes.array(at)?.map(decode))
}

/// Returns the size that the outer chunk claims.
fn check_form(format: Format, head: Bytes<'_>) -> Result<u32, Fault> {
    crate::formats::GitLfsPointer::refuse(head.data())?;
    let [outer, inner] = [0, 8].map(|at| head.array::<4>(at).unwrap_or_default());
    let problem = match (format, &outer.value, &inner.value) {
        (Format::Wav, b"RIFF", b"WAVE") | (Format::Aifc, b"FORM", b"AIFC") => {
            return Ok(size_at(format, head, 4).unwrap_or_default().value);
        }
        (Format::Aifc, b"FORM", b"AIFF") => {
            let problem = "it is uncompressed AIFF, not AIFC";
            return Err(Fault::new(inner.span, "form type", problem));
        }
        (Format::Aifc, b"RIFF", _) => "it is a WAV file under an AIFC name",
        (Format::Aifc, ..) => "it is not an AIFC file",
        (Format::Wav, ..) => "it is not a WAV file",
    };
    Err(Fault::new(head.span().first(12), "file header", problem))
}

fn find_chunks(
    format: Format,
    wanted: [[u8; 4]; 2],
    form_size: u32,
    len: u32,
    mut read: impl FnMut(Span) -> Result<Vec<u8>, Fault>,
) -> Result<[Chunk; 2], Fault> {
    let mut found = [None, None];
    let (mut at, mut padded, mut after_odd_size) = (12, false, false);
    let mut chunks = 0..limits::AUDIO_CHUNKS;
    while at < form_size && found.iter().any(Option::is_none) {
        let head = read(Span::new(at, len.saturating_sub(at)).first(CHUNK_HEAD_BYTES))?;
        if std::mem::take(&mut after_odd_size) && head.first() == Some(&0) {
            (at, padded) = (at.saturating_add(1), true);
            continue;
        }
        let Some(size) = size_at(format, Bytes::new(&head, at), 4) else {
            break;
        };
        if chunks.next().is_none() {
            let problem = format!("it is over the limit of {} chunks", limits::AUDIO_CHUNKS);
            return Err(Fault::whole_file(problem));
        }
        let span = Span::new(at, size.value.saturating_add(CHUNK_HEADER_BYTES));
        if !span.fits(len) {
            let problem = format!("a chunk passes the end of the file ({len} bytes)");
            let label = format!("chunk size: {}", size.value);
            return Err(Fault::new(size.span, label, problem)
                .fix("The file was cut short, or written through a pipe. Export it again."));
        }
        let slot = wanted.iter().position(|tag| head.starts_with(tag));
        if let Some(slot) = slot.and_then(|slot| found.get_mut(slot)) {
            *slot = Some(Chunk { head, span, padded });
        }
        (at, after_odd_size) = (at.saturating_add(span.len), size.value & 1 == 1);
    }
    let missing = |tag: [u8; 4]| {
        let problem = format!("it has no `{}` chunk", tag.escape_ascii());
        Fault::new(Span::new(0, 12), "file header", problem)
    };
    let [description, samples] = found;
    Ok([description.ok_or_else(|| missing(wanted[0]))?, samples.ok_or_else(|| missing(wanted[1]))?])
}

fn check_channels(channels: Field<u32>) -> Result<u8, Fault> {
    if matches!(channels.value, 1 | 2) {
        return Ok(channels.value as u8);
    }
    let problem = format!("it has {} channels, not 1 or 2", channels.value);
    Err(Fault::new(channels.span, "channels", problem))
}

/// `None` if the chunk is too short.
fn wave_audio(chunk: &Chunk, size: u32) -> Option<Result<Audio, Fault>> {
    let body = chunk.body();
    let (format, channels, rate) = (body.u16(0)?, body.u16(2)?, body.u32(4)?);
    let bits = body.u16(14)?.value;
    let Some(codec) = Codec::of_wave_format(format.value) else {
        let problem = format!("its format is {:#x}, not PCM or MS ADPCM", format.value);
        return Some(Err(Fault::new(format.span, "format", problem)));
    };
    if !matches!(rate.value, GAME_RATE | 44_100) {
        let problem = format!("its rate is {} Hz, not 22050 or 44100", rate.value);
        return Some(Err(Fault::new(rate.span, "sample rate", problem)));
    }
    if let Some(extension) = body.u16(16).filter(|size| size.value > 32) {
        let problem = "its format extension is over the 32 bytes that a SNDD holds";
        return Some(Err(Fault::new(extension.span, "its size", problem)));
    }
    let bits_per_second = f64::from(bits) * f64::from(rate.value) * f64::from(channels.value);
    Some(check_channels(channels).map(|channels| Audio {
        codec,
        channels: Some(channels),
        rate: rate.value,
        duration: (f64::from(size) * 8.0 * 60.0 / bits_per_second) as u32,
        size,
    }))
}

/// `None` if the chunk is too short.
fn aifc_audio(chunk: &Chunk, size: u32) -> Option<Result<Audio, Fault>> {
    let body = chunk.body();
    let channels = body.array(0)?.map(|raw| u16::from_be_bytes(raw).into());
    let packets = u32::from_be_bytes(body.array(2)?.value);
    let (rate, codec) = (body.array(8)?, body.array::<4>(18)?);
    if &codec.value != b"ima4" {
        let problem = format!("its compression is `{}`, not `ima4`", codec.value.escape_ascii());
        return Some(Err(Fault::new(codec.span, "compression", problem)));
    }
    if rate.value != AIFC_GAME_RATE {
        let problem = "its rate is not 22050 Hz";
        return Some(Err(Fault::new(rate.span, "sample rate", problem)));
    }
    Some(check_channels(channels).map(|channels| Audio {
        codec: Codec::Compressed,
        channels: Some(channels),
        rate: GAME_RATE,
        // An IMA4 packet holds 64 samples.
        duration: (f64::from(packets) * 64.0 * 60.0 / f64::from(GAME_RATE)) as u32,
        size,
    }))
}
