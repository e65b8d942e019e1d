//! Describes why OniSplit makes no SNDD of an audio file.

use std::fmt;

use super::Format;
use super::aifc::AifcFormat;
use crate::formats::Tag;
use crate::formats::fault::FaultKind;
use crate::formats::wave::{EXTENSION_BYTES, WaveFormat};
use crate::limits;

#[derive(Debug, thiserror::Error)]
pub enum ImportFault {
    #[error("it is {kind} file, and OniSplit reads only `.wav`, `.aif`, `.aifc` and `.afc`")]
    Foreign { kind: &'static str },
    #[error("it is {kind} file under {format} name")]
    Misnamed { kind: &'static str, format: Format },
    #[error("it is not {0} file")]
    NoSignature(Format),
    #[error("it is uncompressed AIFF, not AIFC")]
    PlainAiff,
    #[error("its header gives its size as {0:#x}, as in a file that was written to a pipe")]
    UnsetSize(u32),
    #[error("it has {len} bytes of the {claimed} that its header claims")]
    CutShort { claimed: u32, len: u32 },
    #[error("its header gives its size as {size}, and no `{tag}` chunk starts below that")]
    SizeTooSmall { size: u32, tag: Tag },
    #[error("its `{tag}` chunk claims {size} bytes, which is more than OniSplit can count")]
    HugeChunk { tag: Tag, size: u32 },
    #[error("its `{tag}` chunk has an odd size, and OniSplit trips on the pad byte after it")]
    PadByte { tag: Tag, size: u32 },
    #[error("it is over osbd-lint's limit of {} chunks", limits::AUDIO_CHUNKS)]
    TooManyChunks,
    #[error("it has no `{0}` chunk")]
    MissingChunk(Tag),
    #[error("the chunk that describes the audio is too short")]
    ShortDescription,
    #[error(
        "it is {format}, and must be 16-bit PCM or MS ADPCM, mono or stereo, 22050 or 44100 Hz"
    )]
    WaveFormat { format: WaveFormat, label: &'static str },
    #[error("it is {format}, and must be `ima4`, mono or stereo, 22050 Hz")]
    AifcFormat { format: AifcFormat, label: &'static str },
    #[error("its format extension has {0} bytes, and a SNDD has room for {EXTENSION_BYTES}")]
    LongExtension(u32),
    #[error("it holds no audio")]
    NoAudio,
}

impl FaultKind for ImportFault {
    fn label(&self) -> String {
        match self {
            Self::Foreign { .. } | Self::TooManyChunks => String::new(),
            Self::Misnamed { .. } | Self::NoSignature(_) | Self::MissingChunk(_) => {
                "file header".into()
            }
            Self::PlainAiff => "form type".into(),
            Self::UnsetSize(_) | Self::CutShort { .. } | Self::SizeTooSmall { .. } => {
                "size of the file".into()
            }
            Self::HugeChunk { size, .. } | Self::PadByte { size, .. } => {
                format!("chunk size: {size}")
            }
            Self::ShortDescription | Self::NoAudio => "chunk size".into(),
            Self::WaveFormat { label, .. } | Self::AifcFormat { label, .. } => (*label).into(),
            Self::LongExtension(_) => "size of the extension".into(),
        }
    }

    fn help(&self) -> Option<String> {
        match self {
            Self::CutShort { .. } => {
                Some("The file was cut short. Copy or export it again.".into())
            }
            Self::NoAudio => Some("Export it again, with some audio selected.".into()),
            _ => None,
        }
    }
}

/// Writes the format's name, with its article.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wav => "a WAV",
            Self::Aifc => "an AIFC",
        })
    }
}
