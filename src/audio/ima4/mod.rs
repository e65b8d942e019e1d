//! Decodes and encodes Apple's IMA4. A packet holds 64 samples of one channel; stereo alternates
//! left and right.

mod encode;

pub use encode::encode;

use super::decoder::{BadByte, DataFault};
use crate::formats::coding::IMA4_PACKET_FRAMES;

pub const PACKET_BYTES: usize = 34;
const INDEX_BITS: u8 = 0x7F;

pub const STEPS: [i32; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66,
    73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449,
    494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272,
    2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493,
    10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const LAST_INDEX: u8 = STEPS.len() as u8 - 1;
const INDEX_MOVES: [i8; 8] = [-1, -1, -1, -1, 2, 4, 6, 8];

/// Says what one code does at one step index.
#[derive(Clone, Copy)]
struct Move {
    change: i32,
    next_index: u8,
}

/// The moves are worked out ahead, since a branch on each bit of each code cannot be predicted.
static MOVES: [[Move; 16]; STEPS.len()] = {
    let mut moves = [[Move { change: 0, next_index: 0 }; 16]; STEPS.len()];
    let mut entry = 0;
    while entry < STEPS.len() * 16 {
        moves[entry / 16][entry % 16] = Move::new(entry / 16, entry % 16);
        entry += 1;
    }
    moves
};

impl Move {
    const fn new(index: usize, code: usize) -> Self {
        let step = STEPS[index];
        let size = (step >> 3)
            + if code & 4 != 0 { step } else { 0 }
            + if code & 2 != 0 { step >> 1 } else { 0 }
            + if code & 1 != 0 { step >> 2 } else { 0 };
        let next_index = (index as u8).saturating_add_signed(INDEX_MOVES[code & 7]);
        Self {
            change: if code & 8 != 0 { -size } else { size },
            next_index: if next_index > LAST_INDEX { LAST_INDEX } else { next_index },
        }
    }
}

/// Holds the running state of one channel.
#[derive(Clone, Copy, Default)]
pub struct Channel {
    value: i32,
    index: u8,
}

impl Channel {
    /// Returns the state that a packet's header gives. It lacks the low 7 bits of the value.
    fn of_header(&[high, low, ..]: &[u8; PACKET_BYTES]) -> Self {
        let value = i16::from_be_bytes([high, low & !INDEX_BITS]).into();
        Self { value, index: low & INDEX_BITS }
    }

    /// Returns the state in which a packet starts: this one, if the header is as near to it as it
    /// can be.
    fn at_start_of(self, packet: &[u8; PACKET_BYTES]) -> Self {
        let header = Self::of_header(packet);
        let is_continued =
            header.index == self.index && header.value.abs_diff(self.value) <= INDEX_BITS.into();
        if is_continued { self } else { header }
    }

    /// Tells whether the packet starts near this value, which may itself have come from a header.
    pub fn is_nearly_at(self, packet: &[u8; PACKET_BYTES]) -> bool {
        Self::of_header(packet).value.abs_diff(self.value) <= 2 * u32::from(INDEX_BITS)
    }

    pub fn decode(
        &mut self,
        packet: &[u8; PACKET_BYTES],
    ) -> Result<[i16; IMA4_PACKET_FRAMES], DataFault> {
        let mut state = self.at_start_of(packet);
        if state.index > LAST_INDEX {
            return Err(DataFault::StepIndex(state.index));
        }
        let mut samples = [0; IMA4_PACKET_FRAMES];
        let (pairs, _) = samples.as_chunks_mut();
        for (pair, codes) in pairs.iter_mut().zip(&packet[2..]) {
            *pair = [state.next(codes & 0xF), state.next(codes >> 4)];
        }
        *self = state;
        Ok(samples)
    }

    fn next(&mut self, code: u8) -> i16 {
        let Move { change, next_index } = MOVES[usize::from(self.index)][usize::from(code)];
        self.value = (self.value + change).clamp(i16::MIN.into(), i16::MAX.into());
        self.index = next_index;
        self.value as i16
    }
}

/// Replaces the samples in `channels`. Bytes short of a packet for each channel are ignored.
pub fn decode(
    bytes: &[u8],
    states: &mut [Channel; 2],
    channels: &mut [Vec<i16>],
) -> Result<(), BadByte> {
    channels.iter_mut().for_each(Vec::clear);
    let (packets, _) = bytes.as_chunks();
    let whole = packets.len() - packets.len() % channels.len();
    for (number, packet) in packets[..whole].iter().enumerate() {
        let channel = number % channels.len();
        let samples = states[channel]
            .decode(packet)
            .map_err(|fault| BadByte { offset: number * PACKET_BYTES + 1, fault })?;
        channels[channel].extend(samples);
    }
    Ok(())
}
