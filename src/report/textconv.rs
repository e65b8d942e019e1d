//! Writes `dump --format concise`: values without their places, for `git diff` to compare.

use std::io::{self, Write};

use super::diff::{plain_value, title};
use super::dump::{UNDECODED, patched_osbds};
use super::text::printable;
use crate::changes::{digest_of, fields_of};
use crate::formats::Name;
use crate::input::{Batches, Files, Inventory, Named, Osbd, Referrer, Sound};
use crate::lint::Session;

struct Block<'a> {
    name: &'a Name,
    level: u8,
    is_patched: bool,
    lines: Vec<String>,
}

/// Writes a `.oni` by itself, whatever it holds. `inventory` is `None` if that is no sound data.
///
/// Git gives its temporary copy another name, so no name is printed. `bytes` is the CRC-32 of the
/// file, which stands for all that is not decoded.
pub fn write_single(
    inventory: Option<&Inventory>,
    bytes: u32,
    out: &mut dyn Write,
) -> io::Result<()> {
    let blocks = inventory.map_or_else(Vec::new, blocks);
    for line in blocks.iter().flat_map(|block| &block.lines) {
        writeln!(out, "{}", printable(line))?;
    }
    let is_decoded = inventory.is_some_and(|inventory| {
        let is_own =
            |block: &Block<'_>| matches!(block.name.first_chunk(), Some(b"OSBD" | b"SNDD"));
        blocks.first().is_some_and(is_own) && inventory.unchecked.is_empty()
    });
    if is_decoded { Ok(()) } else { writeln!(out, "checksum of all bytes: {bytes:08x}") }
}

/// Writes each resource under its name, in the order of the names. A patched one follows its
/// original.
pub fn write_all(session: &Session, out: &mut dyn Write) -> io::Result<()> {
    let mut blocks = blocks(&session.inventory);
    blocks.extend(patched_osbds(session).into_iter().map(|osbd| Block {
        name: &osbd.name,
        level: osbd.origin.level,
        is_patched: osbd.trace.is_some(),
        lines: osbd_lines(osbd),
    }));
    blocks.sort_by_key(|block| (block.name, block.level));
    for Block { name, level, is_patched, lines } in blocks {
        let mark = if is_patched { ", patched" } else { "" };
        writeln!(out, "{}", printable(&format!("resource `{name}`, level {level}{mark}")))?;
        for line in lines {
            writeln!(out, "  {}", printable(&line))?;
        }
    }
    Ok(())
}

fn blocks(inventory: &Inventory) -> Vec<Block<'_>> {
    fn of<'a, T: Named>(
        resources: &'a Batches<T>,
        files: &Files,
        lines: impl Fn(&T) -> Vec<String>,
    ) -> impl Iterator<Item = Block<'a>> {
        let given = resources.iter().filter(|item| files.is_linted(item.id().file.whole()));
        given.filter(|item| item.bears_on_sound()).map(move |item| Block {
            name: item.name(),
            level: item.origin().level,
            is_patched: false,
            lines: lines(item),
        })
    }
    let files = &inventory.files;
    let mut blocks = Vec::new();
    for layer in inventory.own_layers() {
        blocks.extend(of(&layer.osbds, files, osbd_lines));
        blocks.extend(of(&layer.sounds, files, |sound| sound_lines(sound, files)));
        blocks.extend(of(&layer.referrers, files, referrer_lines));
    }
    blocks
}

fn osbd_lines(osbd: &Osbd) -> Vec<String> {
    let Some((kind, record)) = osbd.kind().zip(osbd.record.as_deref()) else {
        return vec![UNDECODED.into()];
    };
    let fields = fields_of(record);
    let lines = fields.map(|(key, value)| format!("{}: {}", title(key), plain_value(key, &value)));
    [format!("kind: {kind}")].into_iter().chain(lines).collect()
}

fn sound_lines(sound: &Sound, files: &Files) -> Vec<String> {
    let Some(audio) = sound.audio else { return vec![UNDECODED.into()] };
    let digest = digest_of(sound, files).map(|digest| format!("checksum of the audio: {digest}"));
    [format!("format: {audio}")].into_iter().chain(digest).collect()
}

fn referrer_lines(referrer: &Referrer) -> Vec<String> {
    let plays = referrer.content.plays.iter();
    plays.map(|play| format!("plays at {}: `{}`", play.field, play.name.value)).collect()
}
