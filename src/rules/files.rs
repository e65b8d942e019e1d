//! Rules for level files as a whole.

use super::finding::from_flaws;
use super::{ERROR, Finding, Rule, WARNING};
use crate::formats::container::{self, CHECKSUM_FIELD};
use crate::game::Game;
use crate::input::Defect;

pub const RULES: &[Rule] = &[
    Rule {
        name: "bad-container",
        level: ERROR,
        what: "A header, table, descriptor or name lies outside its file or block, or is not Oni's.",
        why: "The game or OniSplit refuses the file, or reads past its end.",
        fix: "Restore the file from a backup, or pack it again with OniSplit.",
        check: bad_container,
    },
    Rule {
        name: "missing-companion",
        level: ERROR,
        what: "A `.raw` or `.sep` that sound data needs is absent.",
        why: "The game cannot load a level without the files that hold its data.",
        fix: "Put the file beside its `.dat`, under the same stem. They are packed together, and only work together.",
        check: missing_companion,
    },
    Rule {
        name: "mixed-platforms",
        level: ERROR,
        what: "A level's checksum differs from that of `level0_Final`.",
        why: "The game refuses a level file that was packed for another platform.",
        fix: "Pack it again: `-import:nosep` for Windows, `-import:sep` for the Mac and the Windows demo.",
        check: mixed_platforms,
    },
    Rule {
        name: "unknown-platform",
        level: WARNING,
        what: "A file's checksum is not that of Windows, the Mac or OniX.",
        why: "No game that osbd-lint knows loads this file. Its OSBDs are checked, and its SNDDs are taken by name alone.",
        fix: "If the file is meant for Windows or the Mac, pack it again. Otherwise allow this rule.",
        check: unknown_platform,
    },
    Rule {
        name: "bad-instance-id",
        level: ERROR,
        what: "An OSBD's or SNDD's `res_id` is not its index, or a `lev_id` does not fit the file's name.",
        why: "The game reaches an instance's name and file through these two numbers, and gets another's or crashes.",
        fix: "Pack the file again, under the name that it will keep.",
        check: bad_instance_id,
    },
    Rule {
        name: "unsorted-names",
        level: ERROR,
        what: "The name entries of a level file are out of order.",
        why: "The game finds a SNDD by binary search in them, so it misses sounds that are there.",
        fix: "Pack the file again with OniSplit. Do not rename a resource by editing the `.dat`.",
        check: unsorted_names,
    },
];

fn bad_container(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| match &flaw.defect {
        Defect::Container(fault) => Some(Finding::of_malformed(flaw, "cannot be read: ", fault)),
        _ => None,
    })
}

fn missing_companion(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| {
        let Defect::MissingCompanion { file_name, problem } = &flaw.defect else {
            return None;
        };
        let message = match problem {
            Some(problem) => format!("`{file_name}` is needed, but {problem}"),
            None => format!("`{file_name}` is missing"),
        };
        let finding = Finding::new(flaw.place, "an offset into that file", message);
        Some(finding.target(file_name.as_bytes()))
    })
}

fn mixed_platforms(game: &Game<'_>) -> Vec<Finding> {
    let findings = game.units.iter().filter_map(|unit| {
        let file = unit.level_file.as_ref()?;
        let (own, (level0_file, level0)) = (file.edition, file.unlike?);
        let message = format!("this file is for {own}, but level 0 is for {level0}");
        let finding =
            Finding::new(unit.file.at(CHECKSUM_FIELD), format!("checksum: {own}"), message)
                .related(level0_file.at(CHECKSUM_FIELD), format!("checksum: {level0}"));
        Some(finding.cause(own.to_string()))
    });
    findings.collect()
}

fn unknown_platform(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| match flaw.defect {
        Defect::UnknownEdition(edition) => {
            let message = format!("this file is for an unknown platform ({edition})");
            Some(Finding::new(flaw.place, "checksum", message).cause(edition.to_string()))
        }
        _ => None,
    })
}

fn bad_instance_id(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| match flaw.defect {
        Defect::WrongResId { found, index } => {
            let label = format!("res_id: {found:#x}, not {:#x}", container::res_id(index));
            let predicate = format!("is instance {index}, but its `res_id` says otherwise");
            Some(
                Finding::of_flaw(flaw, label, &predicate)
                    .field("res_id")
                    .cause(format!("{:?}", flaw.place.file)),
            )
        }
        Defect::WrongLevId { found, expected } => {
            let packed_as = match (found >> 25, found & 0x1FF_FFFF) {
                (level, 1) => format!("`level{level}_Final`"),
                (level, _) => format!("another plugin of level {level}"),
            };
            let label = format!("lev_id: {found:#x}, not {expected:#x}");
            let finding =
                Finding::new(flaw.place, label, format!("this file was packed as {packed_as}"));
            let help = "A level file cannot be renamed. Give it its old name back, or pack it again under the new one.";
            Some(finding.field("lev_id").help(help))
        }
        _ => None,
    })
}

fn unsorted_names(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| {
        let Defect::Unsorted(pair) = &flaw.defect else {
            return None;
        };
        let (earlier, later) = (&pair.earlier.value, &pair.later.value);
        let message = format!("the name entries are out of order: `{later}` follows `{earlier}`");
        let finding = Finding::new(flaw.place, format!("the entry for `{later}`"), message);
        Some(
            finding.related(
                flaw.place.file.at(pair.earlier.span),
                format!("the entry for `{earlier}`"),
            ),
        )
    })
}
