//! Reads the BINA payloads that name sounds: OBJC, ONIE, SABD and PAR3.

mod impact_effects;
mod objects;
mod particle;
mod sound_animations;

use super::{BinaFault, Parsed, ReferrerFault, ReferrerKind};
use crate::formats::Bytes;
pub use objects::{NEUT_LINES, check_line_count, is_known_collection, is_silent_collection};
pub use particle::EVENTS;

/// The header has the class tag, and the number of bytes that follow.
const HEADER_BYTES: u32 = 8;

/// Returns whether a BINA's name promises one of the classes that name sounds.
pub fn is_named_as_referrer(instance_name: &[u8]) -> bool {
    instance_name.starts_with(b"BINA") && ReferrerKind::of_name(instance_name).is_some()
}

/// Reads a BINA's payload. Returns `None` if it is of a class that names no sounds.
pub fn parse(instance_name: &[u8], payload: Bytes<'_>) -> Option<Parsed> {
    let class = payload.tag(0).map(|tag| tag.value.0);
    let parsed = match class.as_ref() {
        Some(b"OBJC") => stated_part(payload).and_then(|part| objects::parse(instance_name, part)),
        Some(b"ONIE") => stated_part(payload).and_then(impact_effects::parse),
        Some(b"SABD") => stated_part(payload).map(sound_animations::parse),
        Some(b"PAR3") => stated_part(payload).and_then(particle::parse),
        _ if is_named_as_referrer(instance_name) => {
            Err(BinaFault::WrongClass.at(payload.span().first(4)))
        }
        _ => return None,
    };
    Some(parsed.unwrap_or_else(Parsed::from))
}

/// Returns the payload, up to the size that its own header states.
fn stated_part(payload: Bytes<'_>) -> Result<Bytes<'_>, ReferrerFault> {
    let size = payload.u32(4).ok_or_else(|| short_header(payload))?;
    payload.slice(0, size.value.saturating_add(HEADER_BYTES)).ok_or_else(|| {
        BinaFault::ClaimsTooMuch { claimed: size.value, available: payload.span().len }
            .at(size.span)
    })
}

fn short_header(payload: Bytes<'_>) -> ReferrerFault {
    BinaFault::cut_short("header", payload.span())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::{Buffer, outcome};

    #[test]
    fn another_class_is_a_fault_only_under_a_name_that_promises_sounds() {
        let materials = Buffer::zeros(8).put(0, "DBMT");
        assert!(parse(b"BINADBMTtextures", materials.bytes()).is_none());
        assert_eq!(
            outcome(Ok(parse(b"BINA3RAPspark", materials.bytes()).unwrap())),
            ["damaged at 0x0: its data does not start with the class that its name promises"]
        );
    }

    #[test]
    fn the_stated_size_lies_inside_the_payload() {
        let payload = Buffer::zeros(12).put(0, "DBAS").u32(4, 5);
        assert_eq!(
            outcome(Ok(parse(b"BINADBASany", payload.bytes()).unwrap())),
            ["damaged at 0x4: its data claims more than the BINA's 12 bytes"]
        );
    }
}
