//! Holds the rule for the names of level files.

use foldhash::HashMap;

use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, Rule, Wording};
use crate::formats::container;
use crate::game::{Game, Levels};
use crate::input::{FileFaultKind, LayerKind, LevelFile, Origin};

/// The game keeps this many bytes of a level file's name, `.dat` included.
const FILE_NAME_BYTES: usize = 31;

pub const RULES: &[Rule] = &[Rule {
    name: "bad-level-name",
    severity: ERROR,
    what: "A level file's name is over 31 bytes, or two files of a level get one id; or a level has no \
           `Final` file, as when that word is in another letter case.",
    why: "The game reaches a file through its name and an id made from that name, and gets \
          another file or none.",
    help: "Pack the file again under another name. A level file cannot simply be renamed.",
    example: Example {
        note: "The name has 35 characters.",
        faulty: "
            level0_AnniversaryCarHornSounds.dat
                OSBDhorn.imp
            level0_AnniversaryCarHornSounds.raw",
        mended: "
            level0_CarHorns.dat
                OSBDhorn.imp
            level0_CarHorns.raw",
    },
    check: bad_level_name,
    skip_reasons: NEVER_SKIPPED,
}];

#[derive(Debug)]
enum BadLevelName {
    TooLong { bytes: usize },
    SharesId { other: String },
    FinalInOtherCase { level: u8, suffix: String },
    NoFinal { level: u8 },
}

fn bad_level_name(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let mut first_by_id: HashMap<u32, &LevelFile> = HashMap::default();
    for file in game.build.level_files() {
        let Some(suffix) = &file.suffix else { continue };
        let level = file.origin.level;
        let mut report = |facts: BadLevelName| drafts.push(facts.into_draft(file));
        if file.file_name.len() > FILE_NAME_BYTES {
            report(BadLevelName::TooLong { bytes: file.file_name.len() });
        }
        if !file.origin.is_plugin && suffix != "Final" {
            report(BadLevelName::FinalInOtherCase { level, suffix: suffix.clone() });
        }
        let final_id = container::lev_id(level, "Final");
        let id = if file.origin.is_plugin { container::lev_id(level, suffix) } else { final_id };
        let first = *first_by_id.entry(id).or_insert(file);
        // A file of the same name in another folder takes the first one's place.
        let are_rivals = !first.file_name.eq_ignore_ascii_case(&file.file_name)
            || first.folder == file.folder && first.file != file.file;
        if file.origin.is_plugin && id == final_id {
            report(BadLevelName::SharesId { other: format!("level{level}_Final.dat") });
        } else if are_rivals && first.origin.is_plugin == file.origin.is_plugin {
            report(BadLevelName::SharesId { other: first.file_name.clone() });
        }
    }
    drafts.extend(levels_without_final(game));
    drafts
}

/// Reports the first plugin of each level that has no `Final` file. A mod's plugin may be for any
/// level of its base.
fn levels_without_final(game: &Game<'_>) -> Vec<Draft> {
    let finals = game.build.level_files().filter(|file| !file.origin.is_plugin);
    // A `Final` file that was renamed has a finding of its own.
    let renamed = game.build.faults().filter_map(|fault| match &fault.kind {
        FileFaultKind::WrongLevId(wrong) => Some(wrong.packed_level()),
        _ => None,
    });
    let mut known: Levels =
        finals.map(|file| file.origin.level).chain(renamed).chain(game.gaps.iter()).collect();
    let has_base = game.build.layers().any(|layer| layer.is_base);
    let mut drafts = Vec::new();
    for file in game.build.level_files() {
        let Origin { kind, level, .. } = file.origin;
        let is_whole = kind == LayerKind::Game && !has_base || kind == LayerKind::Map && level != 0;
        if is_whole && !known.contains(level) {
            drafts.push(BadLevelName::NoFinal { level }.into_draft(file));
            known = known.with(level);
        }
    }
    drafts
}

impl BadLevelName {
    fn into_draft(self, file: &LevelFile) -> Draft {
        let field = match self {
            Self::TooLong { .. } => "length",
            Self::SharesId { .. } => "id",
            Self::FinalInOtherCase { .. } => "case",
            Self::NoFinal { .. } => "final",
        };
        Draft::on_file(file.file.whole(), file.origin, self).field(field)
    }
}

impl Facts for BadLevelName {
    fn word(&self) -> Wording {
        match self {
            Self::TooLong { bytes } => Wording::new(
                "",
                format!("this file's name has {bytes} bytes, and the game keeps 31"),
            )
            .effect("The game cuts the name, and then cannot open the file.")
            .help("Pack it again under a name of 31 bytes or fewer, `.dat` included."),
            Self::SharesId { other } => {
                Wording::new("", format!("this file gets the same id as `{other}`"))
                    .effect(
                        "The game looks for the resources of one in the other, and gets wrong \
                         ones or crashes.",
                    )
                    .help(
                        "Pack it again under another suffix. The id is a sum over the suffix's \
                         letters.",
                    )
            }
            Self::FinalInOtherCase { level, suffix } => {
                Wording::new("", format!("this file's name has `{suffix}` for `Final`"))
                    .effect(format!(
                        "The game takes it for a plugin, so level {level} does not load."
                    ))
                    .help(format!("Rename it and its `.raw` and `.sep` to `level{level}_Final`."))
                    .general_help("Write `Final` in the names of the `.dat`, `.raw` and `.sep`.")
            }
            Self::NoFinal { level } => Wording::new(
                "",
                format!("this is a plugin of level {level}, which has no `level{level}_Final.dat`"),
            )
            .effect("A level without its `Final` file does not load, and neither do its plugins.")
            .help(format!(
                "Put `level{level}_Final.dat` back. If this file is the level itself, pack \
                         it again under that name."
            )),
        }
    }
}
