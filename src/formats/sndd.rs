//! A SNDD instance: the description of a piece of audio, in its long (Windows) or short form.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::container::Extent;
use super::{Bytes, Fault};

/// The game plays everything at this rate, whatever the SNDD states.
pub const GAME_RATE: u32 = 22_050;
pub const LONG_BYTES: u32 = 0x48;
pub const SHORT_BYTES: u32 = 0x18;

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
    /// Unknown for a long-form SNDD without a WAVE header.
    pub channels: Option<u8>,
    pub rate: u32,
    /// In sixtieths of a second.
    pub duration: u32,
    /// In bytes.
    pub size: u32,
}

impl Audio {
    pub fn seconds(self) -> f64 {
        f64::from(self.duration) / 60.0
    }
}

impl fmt::Display for Audio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let codec = match self.codec {
            Codec::Pcm => "PCM",
            Codec::MsAdpcm => "MS ADPCM",
            Codec::Ima4 => "IMA4",
            Codec::Compressed => "compressed",
        };
        let channels = self.channels.map_or("", |count| channel_word(count.into()));
        let space = if channels.is_empty() { "" } else { " " };
        let (rate, seconds, size) = (self.rate, self.seconds(), self.size);
        write!(f, "{codec}{space}{channels}, {rate} Hz, {seconds:.2} s, {size} bytes")
    }
}

pub fn channel_word(channels: u32) -> &'static str {
    if channels == 1 { "mono" } else { "stereo" }
}

/// `None` if the instance is too short for its form.
pub type Parsed = Option<Result<(Audio, Extent), Fault>>;

pub fn parse_long(instance: Bytes<'_>) -> Parsed {
    let extent = Extent::parse(instance, 0x40)?;
    let (flags, format, channels) = (instance.u32(0x08)?, instance.u16(0x0C)?, instance.u16(0x0E)?);
    let mut audio = Audio {
        codec: Codec::Pcm,
        channels: None,
        rate: GAME_RATE,
        duration: instance.u16(0x3E)?.value,
        size: extent.size.value,
    };
    if flags.value & 8 != 0 {
        let Some(codec) = Codec::of_wave_format(format.value) else {
            let problem = format!("has WAVE format {}, not 1 (PCM) or 2 (MS ADPCM)", format.value);
            return Some(Err(Fault::new(format.span, "format", problem)));
        };
        if !matches!(channels.value, 1 | 2) {
            let problem = format!("has {} channels, not 1 or 2", channels.value);
            return Some(Err(Fault::new(channels.span, "channels", problem)));
        }
        audio.codec = codec;
        audio.channels = Some(channels.value as u8);
        audio.rate = instance.u32(0x10)?.value;
    } else if flags.value & 4 != 0 {
        audio.codec = Codec::Ima4;
    } else if flags.value & 3 == 0 {
        let problem = "has no flag that says how its audio is coded";
        let fault = Fault::new(flags.span, "flags: none of 1, 2, 4, 8", problem);
        let is_late = Codec::of_wave_format(instance.u16(0x10)?.value).is_some();
        return Some(Err(if is_late {
            fault.fix(
                "Its WAVE header starts 4 bytes late, the mark of an OniSplit build with a faulty \
                 WAV import. Import the WAV again with another build.",
            )
        } else {
            fault
        }));
    }
    Some(with_audio(audio, extent))
}

pub fn parse_short(instance: Bytes<'_>) -> Parsed {
    let extent = Extent::parse(instance, 0x10)?;
    let flags = instance.u32(0x08)?.value;
    let audio = Audio {
        codec: if flags & 1 == 0 { Codec::Pcm } else { Codec::Compressed },
        channels: Some(if flags & 2 == 0 { 1 } else { 2 }),
        rate: GAME_RATE,
        duration: instance.u16(0x0C)?.value,
        size: extent.size.value,
    };
    Some(with_audio(audio, extent))
}

fn with_audio(audio: Audio, extent: Extent) -> Result<(Audio, Extent), Fault> {
    match audio.size {
        0 => Err(Fault::new(extent.size.span, "size: 0", "has no audio")),
        _ => Ok((audio, extent)),
    }
}
