//! Rules for the bytes of one OSBD or SNDD.

use super::finding::{self, from_flaws};
use super::{ERROR, Finding, Rule, WARNING};
use crate::formats::osbd::chunk::ChunkFault;
use crate::formats::osbd::{Kind, LATEST_VERSION};
use crate::game::Game;
use crate::input::{Defect, Flaw, Place};

const REBUILD: &str = "Build the OSBD again from its XML with OniSplit, and pack the level again.";

pub const RULES: &[Rule] = &[
    Rule {
        name: "out-of-bounds",
        level: ERROR,
        what: "An OSBD's or SNDD's offset plus size passes the end of its file, or 32 bits.",
        why: "The game reads past the end of the file, and fails to load the level or crashes.",
        fix: "The `.raw` or `.sep` is cut short, or is from another build than the `.dat`. Restore both, or pack them again.",
        check: out_of_bounds,
    },
    Rule {
        name: "overlapping-data",
        level: WARNING,
        what: "An OSBD's or SNDD's data starts inside another's. Equal ranges are sharing, not overlap.",
        why: "One of the two holds the other's bytes, which in audio is noise.",
        fix: "An offset or size is wrong. Import both resources again, and pack the level again.",
        check: overlapping_data,
    },
    Rule {
        name: "invalid-tag",
        level: ERROR,
        what: "An OSBD's 4CC is not `OSAm`, `OSGr` or `OSIm`.",
        why: "The game skips the record, so all that asks for it is silent.",
        fix: "The record is damaged, or the OSBD's offset misses it. Build it again from its XML with OniSplit.",
        check: invalid_tag,
    },
    Rule {
        name: "size-mismatch",
        level: ERROR,
        what: "A chunk's own size plus 8 is not the size that its OSBD gives.",
        why: "One of the two is wrong, and the game may read bytes that are not the record's.",
        fix: REBUILD,
        check: size_mismatch,
    },
    Rule {
        name: "truncated-data",
        level: ERROR,
        what: "A chunk is too short for its header, its version or its permutation count.",
        why: "The game checks no length: it takes what follows for the missing fields, and may crash.",
        fix: REBUILD,
        check: truncated_data,
    },
    Rule {
        name: "trailing-data",
        level: WARNING,
        what: "A chunk is longer than its version and permutation count need.",
        why: "The game ignores the extra bytes, and any field or permutation that they were meant to hold.",
        fix: "If they matter, raise the version or the permutation count. Otherwise build the OSBD again from its XML.",
        check: trailing_data,
    },
    Rule {
        name: "unknown-version",
        level: WARNING,
        what: "A chunk's version is 0, or above 6.",
        why: "The game reads a higher version as 6, and 0 as 1. OniSplit refuses a higher one.",
        fix: "Set the version that the fields were written for, from 1 to 6.",
        check: unknown_version,
    },
    Rule {
        name: "suffix-mismatch",
        level: WARNING,
        what: "An OSBD's name ends in `.amb`, `.grp` or `.imp`, and its 4CC says otherwise.",
        why: "The game goes by the 4CC, so what asks for the kind in the name does not find it.",
        fix: "Rename the OSBD, or give it the content that its name promises.",
        check: suffix_mismatch,
    },
    Rule {
        name: "bad-audio-format",
        level: ERROR,
        what: "A SNDD has no audio, no flag for its coding, an unknown WAVE format, or not 1 or 2 channels.",
        why: "The game cannot decode it, and plays silence or noise.",
        fix: "Import the audio again with OniSplit, from a PCM or MS ADPCM WAV or an `ima4` AIFC.",
        check: bad_audio_format,
    },
];

fn out_of_bounds(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| {
        let Defect::OutOfBounds { extent, store, store_len, descriptor } = &flaw.defect else {
            return None;
        };
        let (offset, size) = (extent.offset.value, extent.size.value);
        let label = match flaw.place.span == extent.offset.span {
            true => format!("offset: {offset:#x}"),
            false => format!("size: {size}"),
        };
        let wraps = if offset.checked_add(size).is_none() { ", and past 32 bits" } else { "" };
        let predicate = format!(
            "has {size} bytes at {offset:#x}, past the end of {store} ({store_len} bytes){wraps}"
        );
        let finding =
            Finding::of_flaw(flaw, label, &predicate).related(*descriptor, "its descriptor");
        Some(finding.cause(format!("{:?} {store}", flaw.place.file)))
    })
}

fn overlapping_data(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| {
        let Defect::Overlap { other, other_size, bytes, more } = &flaw.defect else {
            return None;
        };
        let others = if *more > 0 { format!(", and so do {more} more") } else { String::new() };
        let predicate = format!("starts inside the data of `{other}`{others}");
        let finding = Finding::of_flaw(
            flaw,
            format!("offset: they overlap by {}", finding::bytes(*bytes)),
            &predicate,
        );
        Some(finding.related(*other_size, format!("the size of `{other}`")))
    })
}

/// `word` gets the fault, the OSBD's size, and the place of that size.
fn from_chunk_faults(
    game: &Game<'_>,
    word: impl Fn(&Flaw, &ChunkFault, u32, Place) -> Option<Finding>,
) -> Vec<Finding> {
    from_flaws(game, |flaw| match &flaw.defect {
        Defect::Chunk { fault, size, instance_file } => {
            let finding = word(flaw, fault, size.value, instance_file.at(size.span))?;
            Some(finding.cause(format!("{:?}", flaw.place.file)))
        }
        _ => None,
    })
}

fn invalid_tag(game: &Game<'_>) -> Vec<Finding> {
    from_chunk_faults(game, |flaw, fault, _, size_place| {
        let ChunkFault::InvalidTag(tag) = fault else {
            return None;
        };
        let (tag, reversed) = (tag.value, tag.value.reversed());
        if Kind::of_tag(reversed).is_some() {
            let predicate = format!("has the 4CC `{reversed}` reversed");
            let help = format!("A 4CC is stored last letter first: write the bytes `{tag}`.");
            return Some(
                Finding::of_flaw(flaw, format!("4CC: reads as `{tag}`"), &predicate).help(help),
            );
        }
        let predicate = format!("has the 4CC `{tag}`, not `OSAm`, `OSGr` or `OSIm`");
        let offset = size_place.file.at(size_place.span.part(4, 4));
        Some(
            Finding::of_flaw(flaw, "4CC", &predicate)
                .related(offset, "the offset that leads there"),
        )
    })
}

fn size_mismatch(game: &Game<'_>) -> Vec<Finding> {
    from_chunk_faults(game, |flaw, fault, size, size_place| {
        let ChunkFault::SizeMismatch(own) = fault else {
            return None;
        };
        let predicate =
            format!("is {size} bytes long, but its chunk says {}", u64::from(own.value) + 8);
        let finding =
            Finding::of_flaw(flaw, format!("size: {}, after these 8 bytes", own.value), &predicate);
        Some(finding.related(size_place, format!("the OSBD's size: {size}")))
    })
}

fn truncated_data(game: &Game<'_>) -> Vec<Finding> {
    from_chunk_faults(game, |flaw, fault, size, size_place| match *fault {
        ChunkFault::NoHeader => {
            let predicate = format!("has {size} bytes, and a header alone needs 12");
            Some(Finding::of_flaw(flaw, format!("size: {size}"), &predicate))
        }
        ChunkFault::Truncated { by, by_count, needed } => {
            let (label, reason) = match by_count {
                true => (
                    format!("permutation count: {}", by.value),
                    format!("{} permutations", by.value),
                ),
                false => (format!("version: {}", by.value), format!("version {}", by.value)),
            };
            let predicate = format!("has {size} bytes, but needs {needed} for {reason}");
            Some(
                Finding::of_flaw(flaw, label, &predicate)
                    .related(size_place, format!("the OSBD's size: {size}")),
            )
        }
        _ => None,
    })
}

fn trailing_data(game: &Game<'_>) -> Vec<Finding> {
    from_chunk_faults(game, |flaw, fault, _, _| match fault {
        ChunkFault::Trailing(span) => {
            let predicate = format!("has {} after its last field", finding::bytes(span.len));
            Some(Finding::of_flaw(flaw, "never read", &predicate))
        }
        _ => None,
    })
}

fn unknown_version(game: &Game<'_>) -> Vec<Finding> {
    from_chunk_faults(game, |flaw, fault, _, _| match fault {
        ChunkFault::UnknownVersion(version) => {
            let (version, read_as) = (version.value, version.value.clamp(1, LATEST_VERSION));
            let finding = Finding::of_flaw(
                flaw,
                format!("version: {version}"),
                &format!("has the unknown version {version}"),
            );
            Some(
                finding.effect(format!(
                    "The game reads it as version {read_as}, and so it was checked."
                )),
            )
        }
        _ => None,
    })
}

fn suffix_mismatch(game: &Game<'_>) -> Vec<Finding> {
    let decoded = game.osbds.live.iter().filter(|osbd| osbd.record.is_some());
    let findings = decoded.filter_map(|osbd| {
        let (stated, named) = (osbd.stated_kind?, Kind::of_suffix(&osbd.name)?);
        let (is, seems) = (stated.value.with_article(), named.with_article());
        (stated.value != named).then(|| {
            Finding::in_record(
                osbd,
                stated.span,
                is,
                &format!("is {is}, though it is named like {seems}"),
            )
            .help(format!("End its name in `{}`, or make it {seems}.", stated.value.suffix()))
        })
    });
    findings.collect()
}

fn bad_audio_format(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| match &flaw.defect {
        Defect::AudioFormat(fault) => {
            Some(Finding::of_malformed(flaw, "", fault).cause(fault.to_string()))
        }
        _ => None,
    })
}
