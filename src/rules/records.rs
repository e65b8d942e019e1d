//! Holds the rules for the bytes of one OSBD or SNDD.

use super::faults::{NeedsConverting, ReadersFault, from_faults};
use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, Related, Rule, WARNING, Wording};
use crate::formats::osbd::chunk::ChunkFault;
use crate::formats::osbd::{Kind, LATEST_VERSION};
use crate::game::Game;
use crate::input::{BadChunk, FileFault, FileFaultKind, OutOfBounds, Overlap};
use crate::prose::count;

const REBUILD: &str = "Build the OSBD again from its XML with OniSplit, and pack the level again.";

pub const RULES: &[Rule] = &[
    Rule {
        name: "out-of-bounds",
        severity: ERROR,
        what: "An OSBD's or SNDD's offset plus size passes the end of its file, or 32 bits.",
        why: "The game reads past the end of the file, and fails to load the level or crashes.",
        help: "The `.raw` or `.sep` is cut short, or is from another build than the `.dat`. \
               Restore both, or pack them again.",
        example: Example {
            note: "The `.raw` ends before the audio that the `.dat` says is in it.",
            faulty: "
                level0_Horn.dat
                    SNDDhorn.aif
                level0_Horn.raw
                    the first 4096 bytes only",
            mended: "
                level0_Horn.dat
                    SNDDhorn.aif
                level0_Horn.raw
                    the whole file",
        },
        check: |game| from_faults(game, out_of_bounds),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "overlapping-data",
        severity: WARNING,
        what: "An OSBD's or SNDD's data starts inside another's. Equal ranges are sharing, not \
               overlap.",
        why: "One of the two holds the other's bytes, which in audio is noise.",
        help: "An offset or size is wrong. Import both resources again, and pack the level again.",
        example: Example {
            note: "The audio of `bell` starts halfway through that of `horn`.",
            faulty: "
                level0_Horn.dat
                    SNDDhorn.aif
                        offset: 32
                        size: 44100
                    SNDDbell.aif
                        offset: 22080
                level0_Horn.raw",
            mended: "
                level0_Horn.dat
                    SNDDhorn.aif
                        offset: 32
                        size: 44100
                    SNDDbell.aif
                        offset: 44160
                level0_Horn.raw",
        },
        check: |game| from_faults(game, overlapping_data),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "invalid-tag",
        severity: ERROR,
        what: "The four letters that start an OSBD's data and give its kind are not `OSAm`, \
               `OSGr` or `OSIm`.",
        why: "The game skips the record, so all that asks for it is silent.",
        help: "The record is damaged, or the OSBD's offset misses it. Build it again from its XML \
               with OniSplit.",
        example: Example {
            note: "The four letters that say \"impulse\" were typed into a hex editor forwards. The \
                   file stores them backwards.",
            faulty: r#"
                OSBDhorn.imp.oni
                    tag: "OSIm""#,
            mended: r#"
                OSBDhorn.imp.oni
                    tag: "mISO""#,
        },
        check: |game| bad_chunks(game, |fault| matches!(fault, ChunkFault::InvalidTag(_))),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "size-mismatch",
        severity: ERROR,
        what: "A chunk's own size plus 8 is not the size that its OSBD gives.",
        why: "One of the two is wrong, and the game may read bytes that are not the record's.",
        help: REBUILD,
        example: Example {
            note: "The chunk's own size must leave out the 8 bytes of its header.",
            faulty: "
                OSBDhorn.imp.oni
                    size: 112
                    chunk size: 112",
            mended: "
                OSBDhorn.imp.oni
                    size: 112
                    chunk size: 104",
        },
        check: |game| bad_chunks(game, |fault| matches!(fault, ChunkFault::SizeMismatch(_))),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "truncated-data",
        severity: ERROR,
        what: "A chunk is too short for its header, its version or its permutation count.",
        why: "The game checks no length: it takes what follows for the missing fields, and may \
              crash.",
        help: REBUILD,
        example: Example {
            note: "The group holds one permutation, but its count was raised in a hex editor.",
            faulty: "
                OSBDhorn.grp.oni
                    permutation count: 2",
            mended: "
                OSBDhorn.grp.oni
                    permutation count: 1",
        },
        check: |game| {
            bad_chunks(game, |fault| {
                matches!(fault, ChunkFault::NoHeader | ChunkFault::Truncated { .. })
            })
        },
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "trailing-data",
        severity: WARNING,
        what: "A chunk is longer than its version and permutation count need.",
        why: "The game ignores the extra bytes, and any field or permutation that they were meant \
              to hold.",
        help: "If they matter, raise the version or the permutation count. Otherwise build the \
               OSBD again from its XML.",
        example: Example {
            note: "An impulse has `MinOcclusion` only from version 6 on.",
            faulty: "
                OSBDhorn.imp.oni
                    version: 5
                    min occlusion: 0.5",
            mended: "
                OSBDhorn.imp.oni
                    version: 6
                    min occlusion: 0.5",
        },
        check: |game| bad_chunks(game, |fault| matches!(fault, ChunkFault::Trailing(_))),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "unknown-version",
        severity: WARNING,
        what: "A chunk's version is 0, or above 6.",
        why: "The game reads a higher version as 6, and 0 as 1. OniSplit refuses a higher one.",
        help: "Set the version that the fields were written for, from 1 to 6.",
        example: Example {
            note: "The record has the fields of version 6, which is the one that OniSplit writes.",
            faulty: "
                OSBDhorn.imp.oni
                    version: 7",
            mended: "
                OSBDhorn.imp.oni
                    version: 6",
        },
        check: |game| bad_chunks(game, |fault| matches!(fault, ChunkFault::UnknownVersion(_))),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "suffix-mismatch",
        severity: WARNING,
        what: "An OSBD's name ends in `.amb`, `.grp` or `.imp`, but it holds another of the three \
               kinds.",
        why: "The game goes by what it holds, so what asks for the kind in the name does not find \
              it.",
        help: "Rename the OSBD, or give it the content that its name promises.",
        example: Example {
            note: "The file holds an impulse, but is named as an ambient.",
            faulty: "
                OSBDhorn.amb.xml
                    <ImpulseSound>...</ImpulseSound>",
            mended: "
                OSBDhorn.imp.xml
                    <ImpulseSound>...</ImpulseSound>",
        },
        check: suffix_mismatch,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "bad-audio-format",
        severity: ERROR,
        what: "A SNDD has no audio, no flag for its coding, an unknown WAVE format, or not 1 or 2 \
               channels; or PCM, in a source or packed, is not 16-bit.",
        why: "The game cannot decode it, and plays silence or noise.",
        help: "Make the package from its recording with `osbd-lint build`.",
        example: Example {
            note: "The audio editor was set to export 24 bits.",
            faulty: "
                SNDDstep1.aif.wav
                    24-bit PCM, mono, 22,050 Hz",
            mended: "
                SNDDstep1.aif.wav
                    16-bit PCM, mono, 22,050 Hz",
        },
        check: |game| from_faults(game, |fault| bad_audio_format(game, fault)),
        skip_reasons: NEVER_SKIPPED,
    },
];

fn out_of_bounds(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::OutOfBounds(facts) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, facts.clone()))
}

impl Facts for OutOfBounds {
    fn word(&self) -> Wording {
        let Self { extent, store, store_len, .. } = self;
        let offset = extent.offset.value;
        let size = extent.size.value;
        let label = if offset >= *store_len {
            format!("offset: {offset:#x}")
        } else {
            format!("size: {size}")
        };
        let wraps = if offset.checked_add(size).is_none() { ", and past 32 bits" } else { "" };
        let predicate = format!(
            "has {size} bytes at {offset:#x}, past the end of {store} ({store_len} bytes){wraps}"
        );
        Wording::new(label, predicate)
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::shown(self.descriptor, "its descriptor")]
    }
}

fn overlapping_data(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::Overlap(facts) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, facts.clone()))
}

impl Facts for Overlap {
    fn word(&self) -> Wording {
        let Self { outer, shared_bytes, more, .. } = self;
        let others = if *more > 0 { format!(", and so do {more} more") } else { String::new() };
        Wording::new(
            format!("offset: they overlap by {}", count(*shared_bytes as usize, "byte")),
            format!("starts inside the data of `{outer}`{others}"),
        )
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::shown(self.outer_size, format!("the size of `{}`", self.outer))]
    }
}

fn bad_chunks(game: &Game<'_>, is_wanted: fn(&ChunkFault) -> bool) -> Vec<Draft> {
    from_faults(game, |fault| match &fault.kind {
        FileFaultKind::Chunk(chunk) if is_wanted(&chunk.fault) => {
            Some(Draft::of_fault(fault, chunk.clone()))
        }
        _ => None,
    })
}

impl Facts for BadChunk {
    fn word(&self) -> Wording {
        let size = self.size.value;
        match self.fault {
            ChunkFault::InvalidTag(tag) => {
                let tag = tag.value;
                match Kind::of_tag(tag.reversed()) {
                    Some(kind) => Wording::new(
                        format!("4CC: reads as `{tag}`"),
                        format!("has the 4CC `{}` reversed", kind.tag()),
                    )
                    .help(format!("A 4CC is stored last letter first: write the bytes `{tag}`.")),
                    None => Wording::new(
                        "4CC",
                        format!("has the 4CC `{tag}`, not `OSAm`, `OSGr` or `OSIm`"),
                    ),
                }
            }
            ChunkFault::SizeMismatch(own) => Wording::new(
                format!("size: {}, after these 8 bytes", own.value),
                format!("is {size} bytes long, but its chunk says {}", u64::from(own.value) + 8),
            ),
            ChunkFault::NoHeader => Wording::new(
                format!("size: {size}"),
                format!("has {size} bytes, and a header alone needs 12"),
            ),
            ChunkFault::Truncated { by, by_count: true, needed } => Wording::new(
                format!("permutation count: {}", by.value),
                format!("has {size} bytes, but needs {needed} for {} permutations", by.value),
            ),
            ChunkFault::Truncated { by, by_count: false, needed } => Wording::new(
                format!("version: {}", by.value),
                format!("has {size} bytes, but needs {needed} for version {}", by.value),
            ),
            ChunkFault::Trailing(span) => Wording::new(
                "never read",
                format!("has {} after its last field", count(span.len as usize, "byte")),
            ),
            ChunkFault::UnknownVersion(version) => {
                let version = version.value;
                let read_as = version.clamp(1, LATEST_VERSION);
                Wording::new(
                    format!("version: {version}"),
                    format!("has the unknown version {version}"),
                )
                .effect(format!("The game reads it as version {read_as}, and so it was checked."))
            }
        }
    }

    fn related(&self) -> Vec<Related> {
        let size = self.instance_file.at(self.size.span);
        match self.fault {
            ChunkFault::InvalidTag(tag) if Kind::of_tag(tag.value.reversed()).is_none() => {
                let offset = self.instance_file.at(self.size.span.part(4, 4));
                vec![Related::shown(offset, "the offset that leads there")]
            }
            ChunkFault::SizeMismatch(_) | ChunkFault::Truncated { .. } => {
                vec![Related::shown(size, format!("the OSBD's size: {}", self.size.value))]
            }
            _ => Vec::new(),
        }
    }
}

#[derive(Debug)]
struct SuffixMismatch {
    stated: Kind,
    named: Kind,
}

fn suffix_mismatch(game: &Game<'_>) -> Vec<Draft> {
    let drafts = game.osbds().filter(|osbd| osbd.record.is_some()).filter_map(|osbd| {
        let stated = osbd.stated_kind?;
        let named = Kind::of_suffix(&osbd.name).filter(|&named| named != stated.value)?;
        Some(Draft::in_record(osbd, stated.span, SuffixMismatch { stated: stated.value, named }))
    });
    drafts.collect()
}

impl Facts for SuffixMismatch {
    fn word(&self) -> Wording {
        let is = self.stated.with_article();
        let seems = self.named.with_article();
        Wording::new(is, format!("is {is}, though it is named like {seems}"))
            .help(format!("End its name in `{}`, or make it {seems}.", self.stated.suffix()))
    }
}

fn bad_audio_format(game: &Game<'_>, fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::AudioFormat(format) = &fault.kind else { return None };
    Some(NeedsConverting::draft(game, fault, ReadersFault::new("", format)))
}
