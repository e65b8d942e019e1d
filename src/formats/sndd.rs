//! Reads a SNDD instance: the description of a piece of audio, in its long (Windows) or short
//! form.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::coding::Coding;
use super::container::Extent;
use super::fault::FaultKind;
use super::wave::WaveHeader;
use super::{Bytes, Fault, Field};

/// The game plays everything at this rate, whatever the SNDD states.
pub const GAME_RATE: u32 = 22_050;
/// Durations are stored in ticks.
pub const TICKS_PER_SECOND: u32 = 60;
pub const LONG_BYTES: u32 = 0x48;
pub const SHORT_BYTES: u32 = 0x18;

const LONG_FLAGS_PCM: u32 = 1 | 2;
const LONG_FLAG_IMA4: u32 = 4;
pub(super) const LONG_FLAG_WAVE_HEADER: u32 = 8;
pub(super) const SHORT_FLAG_COMPRESSED: u32 = 1;
pub(super) const SHORT_FLAG_STEREO: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Codec {
    Pcm,
    MsAdpcm,
    Ima4,
    /// The short form does not say which: IMA4 on the Mac, MS ADPCM in the Windows demo.
    Compressed,
}

impl Codec {
    pub fn of_wave_format(format: u32) -> Option<Self> {
        match format {
            1 => Some(Self::Pcm),
            2 => Some(Self::MsAdpcm),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Audio {
    pub codec: Codec,
    /// This is not known for a long-form SNDD without a WAVE header.
    pub channels: Option<u8>,
    pub rate: u32,
    /// This is in ticks.
    pub duration: u32,
    /// This is in bytes.
    pub size: u32,
}

impl Audio {
    /// Returns whether it is 44.1 kHz mono on a stereo channel. It then passes twice as fast, which
    /// is its right speed.
    pub fn is_doubled_on(self, channel_count: u32) -> bool {
        channel_count == 2 && self.channels == Some(1) && self.rate == 2 * GAME_RATE
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.duration) / f64::from(TICKS_PER_SECOND)
    }
}

impl fmt::Display for Audio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.codec {
            Codec::Pcm => "PCM",
            Codec::MsAdpcm => "MS ADPCM",
            Codec::Ima4 => "IMA4",
            Codec::Compressed => "compressed",
        })?;
        if let Some(channels) = self.channels {
            write!(f, " {}", channel_word(channels.into()))?;
        }
        write!(f, ", {} Hz, {:.2} s, {} bytes", self.rate, self.seconds(), self.size)
    }
}

pub fn channel_word(channels: u32) -> &'static str {
    if channels == 1 { "mono" } else { "stereo" }
}

#[derive(Clone, Copy, Debug)]
pub struct Sndd {
    pub audio: Audio,
    pub coding: Coding,
    /// Says where the samples lie in the `.raw`, or in a `.oni`'s raw block.
    pub extent: Extent,
}

#[derive(Debug)]
pub enum SnddFault {
    /// The instance ends before its form does, which is its container's fault.
    TooShort,
    /// The game cannot play what the instance describes.
    Unplayable(Fault),
}

#[derive(Debug, thiserror::Error)]
enum Unplayable {
    #[error("has no flag that says how its audio is coded")]
    NoCodecFlag { header_is_late: bool },
    #[error("has WAVE format {0}, not 1 (PCM) or 2 (MS ADPCM)")]
    Format(u32),
    #[error("has {0} channels, not 1 or 2")]
    Channels(u32),
    #[error("has no audio")]
    NoAudio,
}

impl Unplayable {
    fn at(self, field: Field<u32>) -> SnddFault {
        SnddFault::Unplayable(Fault::at(field.span, self))
    }
}

impl FaultKind for Unplayable {
    fn label(&self) -> String {
        match self {
            Self::NoCodecFlag { .. } => "flags: none of 1, 2, 4, 8",
            Self::Format(_) => "format",
            Self::Channels(_) => "channels",
            Self::NoAudio => "size: 0",
        }
        .into()
    }

    fn help(&self) -> Option<String> {
        let advice = "Its WAVE header starts 4 bytes late, the mark of an OniSplit build with a \
                      faulty WAV import. Have `osbd-lint build` make the SNDD from the WAV.";
        matches!(self, Self::NoCodecFlag { header_is_late: true }).then(|| advice.into())
    }
}

/// Parses the Windows form. `instance` starts with its preamble.
pub fn parse_long(instance: Bytes<'_>) -> Result<Sndd, SnddFault> {
    let extent = Extent::parse(instance, 0x40).ok_or(SnddFault::TooShort)?;
    let flags = instance.u32(0x08).ok_or(SnddFault::TooShort)?;
    let header = instance.slice(0x0C, 50).and_then(WaveHeader::parse).ok_or(SnddFault::TooShort)?;
    let duration = instance.u16(0x3E).ok_or(SnddFault::TooShort)?.value;
    let size = extent.size.value;

    if flags.value & LONG_FLAG_WAVE_HEADER != 0 {
        let WaveHeader { tag, channels: stated, rate, .. } = header;
        let codec = header.codec().ok_or_else(|| Unplayable::Format(tag.value).at(tag))?;
        let channels =
            header.channel_count().ok_or_else(|| Unplayable::Channels(stated.value).at(stated))?;
        let coding = header.coding(codec, channels).map_err(SnddFault::Unplayable)?;
        let audio = Audio { codec, channels: Some(channels), rate: rate.value, duration, size };
        return require_audio(Sndd { audio, coding, extent });
    }
    let codec = if flags.value & LONG_FLAG_IMA4 != 0 {
        Codec::Ima4
    } else if flags.value & LONG_FLAGS_PCM != 0 {
        Codec::Pcm
    } else {
        // Four bytes late, the format lies where the rate should start.
        let header_is_late = Codec::of_wave_format(header.rate.value & 0xFFFF).is_some();
        return Err(Unplayable::NoCodecFlag { header_is_late }.at(flags));
    };
    let audio = Audio { codec, channels: None, rate: GAME_RATE, duration, size };
    require_audio(Sndd { audio, coding: Coding::Unstated, extent })
}

/// Parses the form of the Mac and the Windows demo. `instance` starts with its preamble.
pub fn parse_short(instance: Bytes<'_>) -> Result<Sndd, SnddFault> {
    let extent = Extent::parse(instance, 0x10).ok_or(SnddFault::TooShort)?;
    let flags = instance.u32(0x08).ok_or(SnddFault::TooShort)?.value;
    let duration = instance.u16(0x0C).ok_or(SnddFault::TooShort)?.value;
    let size = extent.size.value;

    let channels = if flags & SHORT_FLAG_STEREO == 0 { 1 } else { 2 };
    let (codec, coding) = match flags & SHORT_FLAG_COMPRESSED {
        0 => (Codec::Pcm, Coding::Unstated),
        _ => (Codec::Compressed, Coding::Compressed { channels }),
    };
    let audio = Audio { codec, channels: Some(channels), rate: GAME_RATE, duration, size };
    require_audio(Sndd { audio, coding, extent })
}

fn require_audio(sndd: Sndd) -> Result<Sndd, SnddFault> {
    match sndd.audio.size {
        0 => Err(Unplayable::NoAudio.at(sndd.extent.size)),
        _ => Ok(sndd),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Span;
    use crate::formats::coding::AdpcmHeaderFault;
    use crate::harness::fixture::{Blob, Sound};

    /// Returns a mono MS ADPCM instance, after its preamble, with some fields set.
    fn instance(is_long: bool, fields: &[(&str, usize)]) -> Vec<u8> {
        let mut blob: Blob = Sound::MONO.instance(is_long);
        for &(field, value) in fields {
            blob.set(field, value);
        }
        [&[0; 8], blob.bytes.as_slice()].concat()
    }

    fn long(fields: &[(&str, usize)]) -> Result<Sndd, SnddFault> {
        parse_long(Bytes::new(&instance(true, fields), 0))
    }

    fn short(fields: &[(&str, usize)]) -> Result<Sndd, SnddFault> {
        parse_short(Bytes::new(&instance(false, fields), 0))
    }

    fn unplayable(parsed: Result<Sndd, SnddFault>) -> Fault {
        match parsed {
            Err(SnddFault::Unplayable(fault)) => fault,
            other => panic!("expected an unplayable sound, got {other:?}"),
        }
    }

    #[test]
    fn the_long_form_is_coded_as_its_wave_header_says() {
        assert_eq!(long(&[]).unwrap().coding, Coding::MsAdpcm { channels: 1, block_bytes: 512 });
        let pcm = long(&[("format", 1), ("bits", 16), ("channels", 2)]).unwrap();
        assert_eq!(pcm.coding, Coding::Pcm { channels: 2 });
    }

    #[test]
    fn without_a_wave_header_the_channels_are_unknown() {
        for (flags, codec) in [(1, Codec::Pcm), (2, Codec::Pcm), (4, Codec::Ima4)] {
            let Sndd { audio, coding, .. } = long(&[("flags", flags)]).unwrap();
            assert_eq!((audio.codec, audio.channels, coding), (codec, None, Coding::Unstated));
        }
    }

    #[test]
    fn the_short_form_leaves_its_codec_open() {
        assert_eq!(short(&[("flags", 3)]).unwrap().coding, Coding::Compressed { channels: 2 });
        assert_eq!(short(&[("flags", 0)]).unwrap().coding, Coding::Unstated);
    }

    #[test]
    fn what_the_game_cannot_play_is_a_fault_of_its_field() {
        assert_eq!(unplayable(long(&[("flags", 16)])).span, Span::new(0x08, 4));
        assert_eq!(unplayable(long(&[("format", 3)])).span, Span::new(0x0C, 2));
        assert_eq!(unplayable(long(&[("channels", 257)])).span, Span::new(0x0E, 2));
        assert_eq!(unplayable(long(&[("format", 1), ("bits", 8)])).span, Span::new(0x1A, 2));
        assert_eq!(unplayable(long(&[("size", 0)])).span, Span::new(0x40, 4));
        assert_eq!(unplayable(short(&[("size", 0)])).span, Span::new(0x10, 4));
    }

    #[test]
    fn a_late_header_is_told_from_other_missing_flags() {
        assert!(unplayable(long(&[("flags", 0), ("rate", 0x1_0002)])).kind.help().is_some());
        assert!(unplayable(long(&[("flags", 0)])).kind.help().is_none());
    }

    #[test]
    fn a_bad_adpcm_header_is_left_for_the_decoder_to_report() {
        let fault_with = |field, value| match long(&[(field, value)]).unwrap().coding {
            Coding::Invalid { fault, .. } => fault,
            other => panic!("{field} = {value} gave {other:?}"),
        };
        assert_eq!(fault_with("bits", 8), AdpcmHeaderFault::Bits(8));
        assert_eq!(fault_with("block_size", 6), AdpcmHeaderFault::SmallBlock(6));
        assert_eq!(
            fault_with("block_size", 7),
            AdpcmHeaderFault::FramesPerBlock { stated: 1012, held: 2 }
        );
        assert_eq!(fault_with("coefficient_count", 6), AdpcmHeaderFault::Coefficients);
    }

    #[test]
    fn an_instance_one_byte_short_is_too_short() {
        let mut long = instance(true, &[]);
        long.pop();
        assert!(matches!(parse_long(Bytes::new(&long, 0)), Err(SnddFault::TooShort)));
        let mut short = instance(false, &[]);
        short.pop();
        assert!(matches!(parse_short(Bytes::new(&short, 0)), Err(SnddFault::TooShort)));
    }
}
