//! Reads the header of a WAV or AIFF file as audio editors do. [`super::audio`] reads it as
//! OniSplit does.

use std::ops::Range;

use super::coding::Coding;
use super::sndd::Codec;
use super::wave::WaveHeader;
use super::{Bytes, Span};
use crate::limits;

const FIRST_CHUNK: u32 = 12;
const CHUNK_HEADER_BYTES: u32 = 8;
/// This is as much of a chunk's body as the longest description, or the first loop, needs.
const BODY_HEAD_BYTES: u32 = 60;
/// Some programs count their own header into the samples. That loses nothing.
const SLACK_BYTES: u32 = 512;
/// A program that writes to a pipe cannot know the size, and claims about 2 GiB.
const PLACEHOLDER_BYTES: u32 = 1 << 30;
/// A WAV with a loop has at least this many bytes besides its samples.
pub const LEAST_BYTES_WITH_LOOP: u32 = 44 + 60;
const WAVE_EXTENSIBLE: u32 = 0xFFFE;

/// Says how uncompressed samples are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Linear {
    /// It is 1 to 4 for an integer, 4 or 8 for a float.
    pub bytes: u8,
    pub number: Number,
    pub is_big_endian: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Signed,
    /// Only samples of one byte are unsigned.
    Unsigned,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Samples {
    Linear(Linear),
    /// It is MS ADPCM or IMA4.
    Game(Coding),
    /// It is another coding, such as IMA ADPCM or A-law.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub channels: u32,
    pub rate: u32,
    pub samples: Samples,
    pub data: Span,
    pub loop_points: Option<LoopPoints>,
}

/// Holds the frames that a sampler would repeat, from a WAV's `smpl` chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoopPoints {
    pub frames: Range<u64>,
    pub rate: u32,
}

impl LoopPoints {
    /// Tells whether they fit a sound of so many frames, and leave out more than a millisecond of
    /// it.
    pub fn leave_out_part_of(&self, frames: u64) -> bool {
        let looped = self.frames.end.min(frames).saturating_sub(self.frames.start);
        looped > 0 && frames.saturating_sub(looped).saturating_mul(1000) > self.rate.into()
    }

    pub fn seconds(&self) -> [f64; 2] {
        [self.frames.start, self.frames.end].map(|frame| frame as f64 / f64::from(self.rate))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum HeaderFault {
    #[error("the chunk that describes its audio is missing or too short")]
    NoDescription,
    #[error("it has no chunk of samples")]
    NoSamples,
    #[error("it has {held} of the {claimed} bytes of audio that its header claims")]
    CutShort { held: u32, claimed: u32 },
    #[error(transparent)]
    Adpcm(super::coding::AdpcmHeaderFault),
    #[error(transparent)]
    Read(#[from] std::io::Error),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Container {
    Wav,
    Aiff,
    Aifc,
}

struct Chunk {
    tag: [u8; 4],
    claimed: u32,
    /// Covers the part of the body that is in the file.
    body: Span,
    head: Vec<u8>,
}

impl Chunk {
    fn fields(&self) -> Bytes<'_> {
        Bytes::new(&self.head, self.body.start)
    }
}

/// Parses a file of `len` bytes, if it is a WAV or an AIFF. `read` is asked only for small parts.
pub fn parse(
    len: u32,
    mut read: impl FnMut(Span) -> std::io::Result<Vec<u8>>,
) -> Result<Option<Header>, HeaderFault> {
    let head = read(Span::new(0, len).first(FIRST_CHUNK))?;
    let container = match (head.get(..4), head.get(8..)) {
        (Some(b"RIFF" | b"RF64" | b"BW64"), Some(b"WAVE")) => Container::Wav,
        (Some(b"FORM"), Some(b"AIFF")) => Container::Aiff,
        (Some(b"FORM"), Some(b"AIFC")) => Container::Aifc,
        _ => return Ok(None),
    };
    let chunks = chunks(container, len, read)?;
    let find = |tags: [&[u8; 4]; 2]| chunks.iter().find(|chunk| tags.contains(&&chunk.tag));
    let description = find([b"fmt ", b"COMM"]).ok_or(HeaderFault::NoDescription)?;
    let data = find([b"data", b"SSND"]).ok_or(HeaderFault::NoSamples)?;
    let (held, claimed) = (data.body.len, data.claimed);
    if is_cut_short(held, claimed) {
        return Err(HeaderFault::CutShort { held, claimed });
    }
    let header = match container {
        Container::Wav => wav(description.fields(), data.body),
        _ => aiff(container, description.fields(), data),
    };
    let mut header = header.ok_or(HeaderFault::NoDescription)?;
    if let Samples::Game(Coding::Invalid { fault, .. }) = header.samples {
        return Err(HeaderFault::Adpcm(fault));
    }
    let sampler = chunks.iter().find(|chunk| &chunk.tag == b"smpl");
    header.loop_points = sampler.and_then(|chunk| loop_points(chunk.fields(), header.rate));
    Ok(Some(header))
}

/// Tells whether a chunk of samples has lost its end.
pub(super) fn is_cut_short(held: u32, claimed: u32) -> bool {
    claimed.saturating_sub(held) > SLACK_BYTES && claimed < PLACEHOLDER_BYTES
}

/// Returns the chunks up to the end of the file, since many programs get the outer size wrong.
fn chunks(
    container: Container,
    len: u32,
    mut read: impl FnMut(Span) -> std::io::Result<Vec<u8>>,
) -> std::io::Result<Vec<Chunk>> {
    let mut read_from =
        |start: u32, most| read(Span::new(start, len.saturating_sub(start)).first(most));
    let mut chunks: Vec<Chunk> = Vec::new();
    let mut position = FIRST_CHUNK;
    while chunks.len() < limits::AUDIO_CHUNKS {
        let header = read_from(position, CHUNK_HEADER_BYTES)?;
        let (&[tag, size], _) = header.as_chunks::<4>() else { break };
        // Not every program writes the pad byte after a chunk of odd size, so it is looked for.
        if tag.starts_with(&[0]) && position & 1 == 1 {
            position = position.saturating_add(1);
            continue;
        }
        let claimed = match container {
            Container::Wav if &tag == b"data" && size == [0xFF; 4] => {
                // An RF64 gives the size of its samples in a chunk of its own.
                let sizes = chunks.first().filter(|chunk| &chunk.tag == b"ds64");
                sizes.and_then(|chunk| chunk.fields().u32(8)).map_or(u32::MAX, |size| size.value)
            }
            Container::Wav => u32::from_le_bytes(size),
            _ => u32::from_be_bytes(size),
        };
        let start = position.saturating_add(CHUNK_HEADER_BYTES);
        let body = Span::new(start, len.saturating_sub(start));
        // A program that could not go back to fill in the size of its samples leaves it at 0.
        let is_unfinished = matches!(&tag, b"data" | b"SSND")
            && claimed == 0
            && !read_from(start, 4)?.iter().all(|byte| (b' '..=b'~').contains(byte));
        let body = if is_unfinished { body } else { body.first(claimed) };
        let head = read_from(start, body.len.min(BODY_HEAD_BYTES))?;
        chunks.push(Chunk { tag, claimed, body, head });
        position = start.saturating_add(body.len);
    }
    Ok(chunks)
}

fn linear(bits: u32, number: Number, is_big_endian: bool) -> Samples {
    match (bits.div_ceil(8), number) {
        (bytes @ (4 | 8), Number::Float) | (bytes @ 1..=4, Number::Signed) => {
            Samples::Linear(Linear { bytes: bytes as u8, number, is_big_endian })
        }
        (1, Number::Unsigned) => Samples::Linear(Linear { bytes: 1, number, is_big_endian }),
        _ => Samples::Other,
    }
}

fn wav(fields: Bytes<'_>, data: Span) -> Option<Header> {
    let header = WaveHeader::parse(fields)?;
    let format = header.format();
    let tag = if format.tag == WAVE_EXTENSIBLE { fields.u16(24)?.value } else { format.tag };
    // A sample may lie in more bytes than its bits need, as 24 bits do in 4.
    let room = fields.u16(12)?.value.saturating_mul(8).checked_div(format.channels)?;
    let bits = format.bits.max(room);
    let samples = match (tag, header.channel_count()) {
        (1, _) if bits <= 8 => linear(bits, Number::Unsigned, false),
        (1, _) => linear(bits, Number::Signed, false),
        (3, _) => linear(bits, Number::Float, false),
        (2, Some(channels)) if format.tag == tag => {
            Samples::Game(header.coding(Codec::MsAdpcm, channels).ok()?)
        }
        _ => Samples::Other,
    };
    Some(Header { channels: format.channels, rate: format.rate, samples, data, loop_points: None })
}

fn aiff(container: Container, fields: Bytes<'_>, sound: &Chunk) -> Option<Header> {
    let channels = u16::from_be_bytes(fields.array(0)?.value);
    let bits = u16::from_be_bytes(fields.array(6)?.value).into();
    let rate = extended_float(fields.array(8)?.value).round() as u32;
    let mut compression =
        if container == Container::Aifc { fields.array(18)?.value } else { *b"NONE" };
    compression.make_ascii_lowercase();
    let samples = match (&compression, channels) {
        (b"none" | b"twos" | b"in24" | b"in32", _) => linear(bits, Number::Signed, true),
        (b"sowt" | b"42ni" | b"23ni", _) => linear(bits, Number::Signed, false),
        (b"raw ", _) => linear(bits, Number::Unsigned, true),
        (b"fl32", _) => linear(32, Number::Float, true),
        (b"fl64", _) => linear(64, Number::Float, true),
        (b"ima4", 1 | 2) => Samples::Game(Coding::Ima4 { channels: channels as u8 }),
        _ => Samples::Other,
    };
    // An offset and a block size precede the samples.
    let offset = sound.fields().array(0).map_or(0, |offset| u32::from_be_bytes(offset.value));
    let skipped = offset.saturating_add(8).min(sound.body.len);
    let data = sound.body.part(skipped, sound.body.len.saturating_sub(skipped));
    Some(Header { channels: channels.into(), rate, samples, data, loop_points: None })
}

/// Returns the value of the 80-bit float in which an AIFF gives its rate.
pub(super) fn extended_float([high, low, mantissa @ ..]: [u8; 10]) -> f64 {
    let exponent = f64::from(u16::from_be_bytes([high, low])) - 16_383.0 - 63.0;
    u64::from_be_bytes(mantissa) as f64 * exponent.exp2()
}

/// Returns the first loop of a `smpl` chunk, whose end is its last frame.
fn loop_points(fields: Bytes<'_>, rate: u32) -> Option<LoopPoints> {
    let [count, first, last] =
        [fields.u32(28)?, fields.u32(44)?, fields.u32(48)?].map(|field| field.value);
    let frames = first.into()..u64::from(last).saturating_add(1);
    (count > 0 && first < last).then_some(LoopPoints { frames, rate })
}
