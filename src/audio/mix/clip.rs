//! Holds a whole sound in memory.

use crate::formats::sndd::GAME_RATE;

const SAMPLE_BYTES: u16 = 2;

/// Holds samples at the game's rate.
#[derive(Clone, Debug)]
pub struct Clip {
    /// It is 1 or 2.
    pub channel_count: usize,
    /// The samples stand frame by frame, left before right.
    pub samples: Vec<i16>,
}

impl Default for Clip {
    fn default() -> Self {
        Self { channel_count: 1, samples: Vec::new() }
    }
}

impl Clip {
    pub fn frame_count(&self) -> usize {
        self.samples.len() / self.channel_count
    }

    /// Returns a WAV file of 16-bit PCM.
    pub fn to_wav(&self) -> Vec<u8> {
        const PCM: u16 = 1;
        const FORMAT_BYTES: u32 = 16;
        const BYTES_BEFORE_DATA: u32 = 36;
        let channels = self.channel_count as u16;
        let frame_bytes = channels * SAMPLE_BYTES;
        let data_bytes = self.samples.len() as u32 * u32::from(SAMPLE_BYTES);
        let header: [&[u8]; 12] = [
            b"RIFF",
            &(BYTES_BEFORE_DATA + data_bytes).to_le_bytes(),
            b"WAVEfmt ",
            &FORMAT_BYTES.to_le_bytes(),
            &PCM.to_le_bytes(),
            &channels.to_le_bytes(),
            &GAME_RATE.to_le_bytes(),
            &(GAME_RATE * u32::from(frame_bytes)).to_le_bytes(),
            &frame_bytes.to_le_bytes(),
            &(8 * SAMPLE_BYTES).to_le_bytes(),
            b"data",
            &data_bytes.to_le_bytes(),
        ];
        let mut wav = header.concat();
        wav.extend(self.samples.iter().flat_map(|sample| sample.to_le_bytes()));
        wav
    }
}
