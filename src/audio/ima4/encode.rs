//! Encodes IMA4. A packet's header may set the step afresh, so each packet is coded from several
//! first steps, and the one that comes closest is kept.

use super::{Channel, INDEX_BITS, LAST_INDEX, PACKET_BYTES, STEPS};
use crate::formats::coding::IMA4_PACKET_FRAMES;

type Samples = [i16; IMA4_PACKET_FRAMES];

/// Sets how far from the running step index a packet's trials start. A larger step catches an
/// attack.
const INDEX_TRIALS: [u8; 2] = [0, 8];

/// Encodes one or two channels of equal length. Silence fills the last packet.
pub fn encode(channels: &[Vec<i16>]) -> Vec<u8> {
    let packets = channels[0].len().div_ceil(IMA4_PACKET_FRAMES);
    let mut bytes = Vec::with_capacity(packets * channels.len() * PACKET_BYTES);
    let mut states = [Channel::default(); 2];
    for number in 0..packets {
        for (state, samples) in states.iter_mut().zip(channels) {
            let rest = &samples[number * IMA4_PACKET_FRAMES..];
            let samples = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
            let best =
                if number == 0 { first_packet(&samples) } else { next_packet(*state, &samples) };
            bytes.extend(best.packet);
            *state = best.state;
        }
    }
    bytes
}

fn padded(rest: &[i16]) -> Samples {
    let mut samples = [0; IMA4_PACKET_FRAMES];
    samples[..rest.len()].copy_from_slice(rest);
    samples
}

/// Starts at the first sample, and not at zero, so that a loop has no dip where it joins.
fn first_packet(samples: &Samples) -> Trial {
    let value = samples[0].into();
    let starts: [Channel; STEPS.len()] =
        std::array::from_fn(|index| Channel { value, index: index as u8 });
    closest(starts.map(|start| Trial::new(Channel::default(), start)), samples)
}

fn next_packet(state: Channel, samples: &Samples) -> Trial {
    let start = |raise: u8| Channel { index: (state.index + raise).min(LAST_INDEX), ..state };
    closest(INDEX_TRIALS.map(|raise| Trial::new(state, start(raise))), samples)
}

/// The trials take turns, as each of their samples must wait for the one before it.
fn closest<const COUNT: usize>(mut trials: [Trial; COUNT], samples: &Samples) -> Trial {
    let (pairs, _) = samples.as_chunks();
    for (number, &[first, second]) in pairs.iter().enumerate() {
        for trial in &mut trials {
            trial.packet[2 + number] = trial.code(first) | trial.code(second) << 4;
        }
    }
    *trials.iter().min_by_key(|trial| trial.squared_error).unwrap_or(&trials[0])
}

/// Represents one way to code a packet.
#[derive(Clone, Copy)]
struct Trial {
    packet: [u8; PACKET_BYTES],
    /// Holds the state of a decoder after the codes so far.
    state: Channel,
    squared_error: u64,
}

impl Trial {
    /// Returns a packet whose header states `start`, for a decoder that is in the state `running`.
    fn new(running: Channel, start: Channel) -> Self {
        let [high, low] = (start.value as i16).to_be_bytes();
        let mut packet = [0; PACKET_BYTES];
        packet[..2].copy_from_slice(&[high, low & !INDEX_BITS | start.index]);
        Self { packet, state: running.at_start_of(&packet), squared_error: 0 }
    }

    #[inline(always)]
    fn code(&mut self, sample: i16) -> u8 {
        let miss = i32::from(sample) - self.state.value;
        let quarter_steps =
            u64::from(miss.unsigned_abs()) * INVERSES[usize::from(self.state.index)];
        let code = (quarter_steps >> INVERSE_BITS).min(7) as u8 | u8::from(miss < 0) << 3;
        self.squared_error += u64::from(self.state.next(code).abs_diff(sample)).pow(2);
        code
    }
}

const INVERSE_BITS: u32 = 32;
/// Holds 4 divided by each step, in fixed point, since a division takes far longer than a product.
const INVERSES: [u64; STEPS.len()] = {
    let mut inverses = [0; STEPS.len()];
    let mut index = 0;
    while index < STEPS.len() {
        inverses[index] = (4_u64 << INVERSE_BITS).div_ceil(STEPS[index] as u64);
        index += 1;
    }
    inverses
};
