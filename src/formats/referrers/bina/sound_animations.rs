//! SABD: the impulses that go with a character variant's animations.

use super::HEADER_BYTES;
use crate::formats::play::Play;
use crate::formats::referrers::{BinaFault, NAME_BYTES, Parsed, ReferrerFault, plays};
use crate::formats::{Bytes, Field};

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
