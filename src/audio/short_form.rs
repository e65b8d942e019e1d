//! Tells the Mac's IMA4 from the Windows demo's MS ADPCM, which have the same SNDD and checksum.

use super::{adpcm, ima4};
use crate::formats::coding::{ADPCM_STOCK_BLOCK_BYTES, Coding};

/// Sets how much of a sound is looked at: about 3 seconds of mono.
pub const HEAD_BYTES: usize = 32 << 10;

/// Returns the coding of `len` bytes that start with `head`. It goes by most blocks or packets, so
/// that a damaged one does not change the answer.
pub fn identify(head: &[u8], len: u32, channels: u8) -> Coding {
    let block_bytes = ADPCM_STOCK_BLOCK_BYTES * u16::from(channels);
    let channel_count = usize::from(channels);
    let headers = head.chunks(block_bytes.into()).filter_map(|block| {
        adpcm::State::of_header(block, channel_count, 0).map(|state| state.is_plausible())
    });
    // Where the packets have no say: the size fits them, or there is but one and it decodes.
    let set_bytes = ima4::PACKET_BYTES * channel_count;
    let could_be_packets = (len as usize).is_multiple_of(set_bytes)
        || len as usize / set_bytes == 1
            && ima4::decode(head, &mut Default::default(), &mut vec![Vec::new(); channel_count])
                .is_ok();
    let is_demo = is_mostly_true(headers).unwrap_or(false)
        && !packets_join(head, channel_count).unwrap_or(could_be_packets);
    if is_demo { Coding::MsAdpcm { channels, block_bytes } } else { Coding::Ima4 { channels } }
}

/// Tells whether most of the first channel's IMA4 packets start where the one before them ended, as
/// an encoder's do. A stretch of silence joins up in either coding, so it has no say.
fn packets_join(head: &[u8], channels: usize) -> Option<bool> {
    let (packets, _) = head.as_chunks::<{ ima4::PACKET_BYTES }>();
    let packets = packets.iter().step_by(channels);
    let joins = packets.clone().zip(packets.skip(1)).filter_map(|(packet, next)| {
        let is_silence = packet.iter().filter(|&&byte| byte != 0).count() <= 2 * channels;
        let mut state = ima4::Channel::default();
        (!is_silence).then(|| state.decode(packet).is_ok() && state.is_nearly_at(next))
    });
    is_mostly_true(joins)
}

/// There is no answer if there are no votes.
fn is_mostly_true(votes: impl Iterator<Item = bool>) -> Option<bool> {
    let lead = votes.map(|vote| if vote { 1 } else { -1 }).reduce(|sum, vote| sum + vote)?;
    Some(lead >= 0)
}
