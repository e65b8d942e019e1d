//! Describes how a sound's samples are coded: all that a decoder needs to know besides the bytes.

use super::Span;
use super::fault::FaultKind;

/// An MS ADPCM block's header has this many bytes for each channel.
pub const ADPCM_HEADER_BYTES: u32 = 7;
/// Lists the weights of the newer and the older sample, for each of MS ADPCM's predictors.
pub const ADPCM_COEFFICIENTS: [[i16; 2]; 7] =
    [[256, 0], [512, -256], [0, 0], [192, 64], [240, 0], [460, -208], [392, -232]];
/// The stock sounds' blocks have this many bytes for each channel. The Windows demo assumes it.
pub const ADPCM_STOCK_BLOCK_BYTES: u16 = 512;
pub const IMA4_PACKET_FRAMES: usize = 64;

/// Says how samples are coded. `channels` is always 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coding {
    /// The samples are 16-bit and little-endian.
    Pcm {
        channels: u8,
    },
    /// A block has room for at least its header.
    MsAdpcm {
        channels: u8,
        block_bytes: u16,
    },
    Ima4 {
        channels: u8,
    },
    /// The short form is IMA4 on the Mac, MS ADPCM in the Windows demo. Only the bytes tell which.
    Compressed {
        channels: u8,
    },
    /// The SNDD may well play, but it does not state its channels or its byte order.
    Unstated,
    /// No decoder accepts the header. `span` is in the file that holds the header.
    Invalid {
        span: Span,
        fault: AdpcmHeaderFault,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum AdpcmHeaderFault {
    #[error("its header gives {0} bits to a sample, and MS ADPCM has 4")]
    Bits(u16),
    #[error("its blocks of {0} bytes have no room for their own header")]
    SmallBlock(u16),
    #[error("its header gives {stated} frames to a block that holds {held}")]
    FramesPerBlock { stated: u16, held: u32 },
    #[error("its header lacks the seven standard pairs of MS ADPCM coefficients")]
    Coefficients,
}

impl FaultKind for AdpcmHeaderFault {
    fn label(&self) -> String {
        match self {
            Self::Bits(_) => "bits per sample",
            Self::SmallBlock(_) => "block size",
            Self::FramesPerBlock { .. } => "frames per block",
            Self::Coefficients => "coefficients",
        }
        .into()
    }
}

/// Returns the frames in an MS ADPCM block of `bytes` bytes, unless that is less than a header.
pub fn adpcm_block_frames(bytes: u32, channels: u8) -> Option<u32> {
    let codes = bytes.checked_sub(ADPCM_HEADER_BYTES.checked_mul(channels.into())?)?;
    codes.checked_mul(2)?.checked_div(channels.into())?.checked_add(2)
}

impl Coding {
    /// Returns the frames in so many bytes, for the codings that a WAV can have.
    pub fn wav_frames(self, bytes: u32) -> Option<u32> {
        match self {
            Self::Pcm { channels } => (bytes / 2).checked_div(channels.into()),
            Self::MsAdpcm { channels, block_bytes } => {
                let blocks = bytes.checked_div(block_bytes.into())?;
                let last = adpcm_block_frames(bytes.checked_rem(block_bytes.into())?, channels);
                let whole =
                    blocks.checked_mul(adpcm_block_frames(block_bytes.into(), channels)?)?;
                whole.checked_add(last.unwrap_or(0))
            }
            _ => None,
        }
    }
}
