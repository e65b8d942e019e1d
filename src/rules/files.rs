//! Holds the rules for level files as a whole.

use super::faults::{ReadersFault, from_faults, unread};
use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, Related, Rule, WARNING, Wording};
use crate::formats::container::{self, CHECKSUM_FIELD, Edition, Unsorted};
use crate::game::Game;
use crate::input::{
    FileFault, FileFaultKind, FileForm, FileId, LayerKind, MissingCompanion, OtherEdition,
    WrongLevId, WrongResId,
};

pub const RULES: &[Rule] = &[
    Rule {
        name: "bad-container",
        severity: ERROR,
        what: "A `.dat` or `.oni` is damaged, or is not Oni's: its header, a table or a name lies \
               outside the file, or outside its part of the file.",
        why: "The game or OniSplit refuses the file, or reads past its end.",
        help: "Restore the file from a backup, or pack it again with OniSplit.",
        example: Example {
            note: "A copy broke off part of the way through the file.",
            faulty: "
                OSBDhorn.imp.oni
                    the first 100 bytes only",
            mended: "
                OSBDhorn.imp.oni
                    the whole file",
        },
        check: |game| from_faults(game, bad_container),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "missing-companion",
        severity: ERROR,
        what: "A `.raw` or `.sep` that sound data needs is absent.",
        why: "The game cannot load a level without the files that hold its data.",
        help: "Put the file beside its `.dat`, with the same name before the dot. They are packed \
               together, and only work together.",
        example: Example {
            note: "Only the `.dat` of a plugin was copied.",
            faulty: "
                level0_Horn.dat
                    OSBDhorn.imp",
            mended: "
                level0_Horn.dat
                    OSBDhorn.imp
                level0_Horn.raw",
        },
        check: |game| from_faults(game, missing_companion),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "mixed-platforms",
        severity: ERROR,
        what: "A level's checksum differs from that of `level0_Final`, and it holds a BINA, OSBD, \
               SNDD or TXMP; or an Arklite map was not packed for Windows.",
        why: "The game refuses a level file that was packed for another platform. What the file \
              holds was not checked.",
        help: "Pack it again: `-import:nosep` for Windows, `-import:sep` for the Mac and the \
               Windows demo.",
        example: Example {
            note: "In a Windows game, one level was packed with `-import:sep`.",
            faulty: "
                level0_Final.dat
                    packed for Windows
                level3_Final.dat
                    packed for the Mac
                    SNDDhorn.aif
                level3_Final.raw
                level3_Final.sep",
            mended: "
                level0_Final.dat
                    packed for Windows
                level3_Final.dat
                    packed for Windows
                    SNDDhorn.aif
                level3_Final.raw",
        },
        check: |game| {
            from_faults(game, mixed_platforms).into_iter().chain(foreign_maps(game)).collect()
        },
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "unknown-platform",
        severity: WARNING,
        what: "A file's checksum is not that of Windows, the Mac or OniX.",
        why: "No game that osbd-lint knows loads this file. Its OSBDs are checked, and its SNDDs \
              are taken by name alone.",
        help: "If the file is meant for Windows or the Mac, pack it again. Otherwise pass `-A \
               unknown-platform`.",
        example: Example {
            note: "The checksum is the file's first 8 bytes. The mended one is that of Windows.",
            faulty: "
                level0_Horn.dat
                    checksum: 1f 27 dc 33 00 00 00 00
                    OSBDhorn.imp
                level0_Horn.raw",
            mended: "
                level0_Horn.dat
                    checksum: 1f 27 dc 33 df bc 03 00
                    OSBDhorn.imp
                level0_Horn.raw",
        },
        check: |game| from_faults(game, unknown_platform),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "bad-instance-id",
        severity: ERROR,
        what: "An OSBD's or SNDD's `res_id` is not its index, or a `lev_id` does not fit the \
               file's name.",
        why: "The game reaches an instance's name and file through these two numbers, and gets \
              another's or crashes.",
        help: "Pack the file again, under the name that it will keep.",
        example: Example {
            note: "A plugin was renamed after it was packed.",
            faulty: "
                level0_Siren.dat
                    packed as level0_Horn.dat
                    OSBDhorn.imp
                level0_Siren.raw",
            mended: "
                level0_Siren.dat
                    packed as level0_Siren.dat
                    OSBDhorn.imp
                level0_Siren.raw",
        },
        check: |game| from_faults(game, bad_instance_id),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "unsorted-names",
        severity: ERROR,
        what: "The name entries of a level file are out of order.",
        why: "The game finds a SNDD by binary search in them, so it misses sounds that are there.",
        help: "Pack the file again with OniSplit. Do not rename a resource by editing the `.dat`.",
        example: Example {
            note: "`alarm` was renamed to `siren` in a hex editor, so it still comes before `bell`.",
            faulty: r#"
                level0_Horn.dat
                    SNDDalarm.aif
                        name: "SNDDsiren.aif"
                    SNDDbell.aif
                level0_Horn.raw"#,
            mended: "
                level0_Horn.dat
                    SNDDbell.aif
                    SNDDsiren.aif
                level0_Horn.raw",
        },
        check: |game| from_faults(game, unsorted_names),
        skip_reasons: NEVER_SKIPPED,
    },
];

fn bad_container(fault: &FileFault) -> Option<Draft> {
    match &fault.kind {
        FileFaultKind::Container(damage) => {
            Some(Draft::of_fault(fault, ReadersFault::new("cannot be read: ", damage)))
        }
        _ => unread(fault, FileForm::Container),
    }
}

fn missing_companion(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::MissingCompanion(missing) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, missing.clone()).target(missing.file_name.as_bytes()))
}

impl Facts for MissingCompanion {
    fn word(&self) -> Wording {
        let file_name = &self.file_name;
        let predicate = match &self.error {
            Some(error) => format!("`{file_name}` is needed, but {error}"),
            None => format!("`{file_name}` is missing"),
        };
        let help = self.error.as_ref().map(|error| error.help().into());
        Wording { help, ..Wording::new("an offset into that file", predicate) }
    }
}

fn mixed_platforms(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::OtherEdition(other) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, other.clone()))
}

impl Facts for OtherEdition {
    fn word(&self) -> Wording {
        let Self { own, level0, .. } = self;
        Wording::new(
            format!("checksum: {own}"),
            format!("this file is for {own}, but level 0 is for {level0}"),
        )
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::shown(
            self.level0_file.at(CHECKSUM_FIELD),
            format!("checksum: {}", self.level0),
        )]
    }
}

#[derive(Debug)]
struct ForeignMap(Edition);

fn foreign_maps(game: &Game<'_>) -> impl Iterator<Item = Draft> {
    let of_maps = game.build.level_files().filter(|file| file.origin.kind == LayerKind::Map);
    let foreign = of_maps.filter(|file| file.edition == Edition::Mac && !file.origin.is_plugin);
    foreign.map(|file| {
        Draft::on_file(file.file.at(CHECKSUM_FIELD), file.origin, ForeignMap(file.edition))
    })
}

impl Facts for ForeignMap {
    fn word(&self) -> Wording {
        let Self(edition) = self;
        let predicate = format!("this map is for {edition}, but Arklite runs only on Windows");
        Wording::new(format!("checksum: {edition}"), predicate)
            .effect("The game refuses a level file that was packed for another platform.")
            .help("Pack it again with `-import:nosep`.")
    }
}

#[derive(Debug)]
struct UnknownPlatform(Edition);

fn unknown_platform(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::UnknownEdition(edition) = fault.kind else { return None };
    Some(Draft::of_fault(fault, UnknownPlatform(edition)))
}

impl Facts for UnknownPlatform {
    fn word(&self) -> Wording {
        let Self(edition) = self;
        Wording::new("checksum", format!("this file is for an unknown platform ({edition})"))
    }
}

fn bad_instance_id(fault: &FileFault) -> Option<Draft> {
    match &fault.kind {
        FileFaultKind::WrongResId(wrong) => {
            Some(Draft::of_fault(fault, wrong.clone()).field("res_id"))
        }
        FileFaultKind::WrongLevId(wrong) => {
            Some(Draft::of_fault(fault, wrong.clone()).field("lev_id"))
        }
        _ => None,
    }
}

impl Facts for WrongResId {
    fn word(&self) -> Wording {
        let Self { found, index } = *self;
        Wording::new(
            format!("res_id: {found:#x}, not {:#x}", container::res_id(index)),
            format!("is instance {index}, but its `res_id` says otherwise"),
        )
    }
}

impl WrongLevId {
    /// Returns the level that the file was packed as, which is in the id's top seven bits.
    pub(super) fn packed_level(&self) -> u8 {
        (self.found >> 25) as u8
    }
}

impl Facts for WrongLevId {
    fn word(&self) -> Wording {
        let Self { found, expected } = *self;
        let level = self.packed_level();
        let packed_as = if found == container::lev_id(level, "Final") {
            format!("`level{level}_Final`")
        } else {
            format!("another plugin of level {level}")
        };
        Wording::new(
            format!("lev_id: {found:#x}, not {expected:#x}"),
            format!("this file was packed as {packed_as}"),
        )
        .help(
            "A level file cannot be renamed. Give it its old name back, or pack it again under \
             the new one.",
        )
    }
}

#[derive(Debug)]
struct UnsortedNames {
    file: FileId,
    pair: Unsorted,
}

fn unsorted_names(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::Unsorted(pair) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, UnsortedNames { file: fault.place.file, pair: pair.clone() }))
}

impl Facts for UnsortedNames {
    fn word(&self) -> Wording {
        let earlier = &self.pair.earlier.value;
        let later = &self.pair.later.value;
        Wording::new(
            format!("the entry for `{later}`"),
            format!("the name entries are out of order: `{later}` follows `{earlier}`"),
        )
    }

    fn related(&self) -> Vec<Related> {
        let earlier = &self.pair.earlier;
        vec![Related::shown(
            self.file.at(earlier.span),
            format!("the entry for `{}`", earlier.value),
        )]
    }
}
