//! Reads a SABD: the impulses that go with a character variant's animations.

use super::HEADER_BYTES;
use crate::formats::play::Play;
use crate::formats::referrers::{BinaFault, Parsed, ReferrerFault, plays};
use crate::formats::{Bytes, Field, NAME_BYTES};

const VERSION: u32 = 6;

struct Chunk<'a> {
    /// Unlike Oni's other tags, these are not reversed.
    tag: Field<[u8; 4]>,
    data: Bytes<'a>,
}

pub fn parse(payload: Bytes<'_>) -> Parsed {
    Parsed::join(chunks(payload).map(|chunk| read_chunk(chunk?)))
}

fn chunks(payload: Bytes<'_>) -> impl Iterator<Item = Result<Chunk<'_>, ReferrerFault>> {
    let mut rest = payload.after(HEADER_BYTES);
    std::iter::from_fn(move || {
        let entry = rest?;
        let tag = entry.array(0)?;
        let size = entry.u32(4)?;
        rest = entry.after(size.value.saturating_add(8));
        let data = entry.slice(8, size.value).ok_or_else(|| BinaFault::overrun("chunk size", size));
        Some(data.map(|data| Chunk { tag, data }))
    })
}

fn read_chunk(Chunk { tag, data }: Chunk<'_>) -> Result<Parsed, ReferrerFault> {
    let short = || BinaFault::cut_short("chunk", tag.span);
    match &tag.value {
        b"SAFT" => match data.u32(0).ok_or_else(short)? {
            Field { value: VERSION, .. } => Ok(Parsed::default()),
            version => Err(BinaFault::unknown_version(version)),
        },
        b"SAVT" => Ok(Parsed::default()),
        b"SASA" => Ok(Parsed::from_iter([assignment(data).ok_or_else(short)?])),
        _ => Err(BinaFault::UnknownChunk.at(tag.span)),
    }
}

fn assignment(data: Bytes<'_>) -> Option<Play> {
    let kind = data.name(0x24, NAME_BYTES)?.value;
    let target = if *kind == *b"Animation" { data.name(0x44, NAME_BYTES)?.value } else { kind };
    Some(plays::assignment(&target.to_string(), data.name(0x64, NAME_BYTES)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::{Buffer, outcome};

    fn read(payload: Buffer) -> Vec<String> {
        outcome(Ok(parse(payload.bytes())))
    }

    #[test]
    fn an_assignment_is_called_after_its_animation_or_kind() {
        let assignment = |kind| {
            let chunk = Buffer::zeros(0x94).put(0x08, "SASA").u32(0x0C, 0x84);
            chunk.put(0x34, kind).put(0x54, "TRAMkick").put(0x74, "whoosh")
        };
        assert_eq!(read(assignment("Animation")), ["assignment kick: impulse whoosh"]);
        assert_eq!(read(assignment("Getting Hit")), ["assignment GettingHit: impulse whoosh"]);
    }

    #[test]
    fn another_version_is_not_checked() {
        assert_eq!(
            read(Buffer::zeros(0x14).put(0x08, "SAFT").u32(0x0C, 4).u32(0x10, 5)),
            ["unchecked at 0x10: osbd-lint does not know version 5 of its class"]
        );
    }
}
