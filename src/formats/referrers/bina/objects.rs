//! Reads an OBJC: a level's placed objects, of which SNDG and NEUT records name ambients.

use super::short_header;
use crate::formats::play::Speech;
use crate::formats::referrers::{BinaFault, Parsed, ReferrerFault, plays};
use crate::formats::{Bytes, Field, NAME_BYTES};

/// The game has room for this many lines in a NEUT, and does not check the count.
pub const NEUT_LINES: u32 = 10;

/// The game loads the object collections of these names.
const COLLECTIONS: [&str; 16] = [
    "Character",
    "Combat",
    "Console",
    "Door",
    "Flag",
    "Furniture",
    "Melee Profile",
    "Neutral",
    "Particle",
    "Patrol Path",
    "PowerUp",
    "Sound",
    "Trigger",
    "Trigger Volume",
    "Turret",
    "Weapon",
];

/// Returns whether the game loads an object collection of this name.
pub fn is_known_collection(instance_name: &[u8]) -> bool {
    let name = instance_name.strip_prefix(b"BINACJBO");
    COLLECTIONS.iter().any(|known| name == Some(known.as_bytes()))
}

/// Returns whether a file is named as one of the game's collections that name no sound. Only the
/// first word of the collection's name counts, as a file may spell the space in several ways.
pub fn is_silent_collection(stem: &str) -> bool {
    let Some(name) = stem.strip_prefix("BINACJBO") else { return false };
    let silent = COLLECTIONS.into_iter().filter(|known| !matches!(*known, "Neutral" | "Sound"));
    silent.filter_map(|known| known.split(' ').next()).any(|word| name.starts_with(word))
}

pub fn parse(instance_name: &[u8], payload: Bytes<'_>) -> Result<Parsed, ReferrerFault> {
    let version = payload.u32(8).ok_or_else(|| short_header(payload))?;
    if !(7..=39).contains(&version.value) {
        return Err(BinaFault::unknown_version(version));
    }
    let parsed = Parsed::join(records(payload).map(|record| object(record?, version.value)));
    if !parsed.referrer.plays.is_empty() && !is_known_collection(instance_name) {
        return Err(BinaFault::UnloadedCollection.at(payload.span().first(4)));
    }
    Ok(parsed)
}

/// Each record follows its length. A length of 0 ends the list, and so does the payload's end.
fn records(payload: Bytes<'_>) -> impl Iterator<Item = Result<Bytes<'_>, ReferrerFault>> {
    let mut rest = payload.after(12);
    std::iter::from_fn(move || {
        let entry = rest?;
        let len = entry.u32(0).filter(|len| len.value != 0)?;
        rest = entry.after(len.value.saturating_add(4));
        Some(entry.slice(4, len.value).ok_or_else(|| BinaFault::overrun("record length", len)))
    })
}

fn short_record(record: Bytes<'_>) -> ReferrerFault {
    BinaFault::cut_short("record", record.span())
}

fn object(record: Bytes<'_>, version: u32) -> Result<Parsed, ReferrerFault> {
    let short = || short_record(record);
    let id = || record.u32(4).ok_or_else(short);
    match &record.tag(0).ok_or_else(short)?.value.0 {
        b"SNDG" => {
            let name = record.name(0x24, NAME_BYTES).ok_or_else(short)?;
            Ok(Parsed::from_iter([plays::placed_sound(id()?.value, name)]))
        }
        b"NEUT" => neutral(record, id()?.value, version),
        _ => Ok(Parsed::default()),
    }
}

fn neutral(record: Bytes<'_>, id: u32, version: u32) -> Result<Parsed, ReferrerFault> {
    let short = || short_record(record);
    let read = |speech, bytes: Bytes<'_>, at| {
        let name = bytes.name(at, NAME_BYTES).ok_or_else(short);
        name.map(|name| plays::speech(id, speech, name))
    };
    let mut plays = vec![read(Speech::Trigger, record, 0x5C)?, read(Speech::Abort, record, 0x7C)?];
    if version >= 25 {
        plays.push(read(Speech::Enemy, record, 0x9C)?);
    }
    let (lines_at, line_bytes, name_at) = match version {
        25.. => (0x100, 0x28, 8),
        24 => (0xE0, 0x28, 8),
        _ => (0xE0, 0x24, 4),
    };
    let count = record.u16(0x46).ok_or_else(short)?;
    let lines = record
        .rows(lines_at, count.value, line_bytes)
        .ok_or_else(|| BinaFault::overrun("line count", count))?;
    for (number, line) in (1..).zip(lines) {
        plays.push(read(Speech::Line(number), line, name_at)?);
    }
    Ok(Parsed { referrer: plays.into_iter().collect(), fault: check_line_count(count).err() })
}

pub fn check_line_count(count: Field<u32>) -> Result<(), ReferrerFault> {
    if count.value > NEUT_LINES {
        return Err(BinaFault::TooManyLines(count.value).at(count.span));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::{Buffer, outcome};

    /// Returns a collection whose one record, of `len` bytes, starts at 0x10 and has the id 7.
    fn collection(stored_tag: &str, len: u32) -> Buffer {
        let payload = Buffer::zeros(0x14_usize.saturating_add(len as usize));
        payload.u32(0x08, 39).u32(0x0C, len).put(0x10, stored_tag).u32(0x14, 7)
    }

    fn read(payload: Buffer) -> Vec<String> {
        outcome(parse(b"BINACJBOSound", payload.bytes()))
    }

    #[test]
    fn names_before_a_fault_are_kept() {
        assert_eq!(
            read(collection("GDNS", 0x44).put(0x34, "hum").u32(0x54, 99)),
            [
                "SNDG 7: ambient hum",
                "damaged at 0x54: its record length passes the end of its data"
            ]
        );
        assert_eq!(read(collection("GDNS", 0x43)), ["damaged at 0x10: its record is cut short"]);
    }

    #[test]
    fn a_neutral_has_speeches_and_at_most_ten_lines() {
        let neutral = |lines| collection("TUEN", 0x2B8).u16(0x56, lines).put(0x118, "hello");
        assert_eq!(
            read(neutral(10).put(0xAC, "help")),
            ["NEUT 7 enemy speech: ambient help", "NEUT 7 line 1: ambient hello"]
        );
        assert_eq!(
            read(neutral(11)),
            [
                "NEUT 7 line 1: ambient hello",
                "damaged at 0x56: a NEUT has 11 lines, and the game has room for 10",
            ]
        );
    }

    #[test]
    fn the_game_loads_only_collections_that_it_knows() {
        let payload = collection("GDNS", 0x44).put(0x34, "hum");
        assert_eq!(
            outcome(parse(b"BINACJBOsound", payload.bytes())),
            ["unchecked at 0x0: the game does not load an object collection of this name"]
        );
    }
}
