//! Rules for files and folders that were not read.

use super::faults::{from_faults, unread};
use super::wording::HIDDEN_TXT;
use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, Rule, WARNING, Wording};
use crate::game::Game;
use crate::input::{FileForm, Ignored, Reason};

pub const RULES: &[Rule] = &[
    Rule {
        name: "ignored-file",
        severity: WARNING,
        what: "A file looks meant for the game, but nothing will read it: a source saved as \
               `.txt`, a `.raw` without its `.dat`, a `.dat` not named as a level, sources beside \
               a built level, or an archive that is not a zip.",
        why: "Its sounds are not in the game, and were not checked.",
        help: "Rename it or move it to where it is read. If it is not meant for the game, move it \
               to a folder called `_noimport`.",
        example: Example {
            note: "Notepad added `.txt`, which Windows hides unless it is set to show file name \
                   extensions.",
            faulty: "
                OSBDhorn.grp.xml.txt
                SNDDhorn.aif.wav",
            mended: "
                OSBDhorn.grp.xml
                SNDDhorn.aif.wav",
        },
        check: ignored_file,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "unreadable-input",
        severity: ERROR,
        what: "A zip, folder or file cannot be read, or is over a limit.",
        why: "It may hold any sound, so links that it might satisfy were not checked either.",
        help: "Mend or remove it, or move it to a folder called `_noimport`.",
        example: Example {
            note: "The download of a zip broke off.",
            faulty: "
                80100Horn.zip
                    the first 100 bytes only
                    80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni",
            mended: "
                80100Horn.zip
                    the whole file
                    80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni",
        },
        check: |game| from_faults(game, |fault| unread(fault, FileForm::Other)),
        skip_reasons: NEVER_SKIPPED,
    },
];

fn ignored_file(game: &Game<'_>) -> Vec<Draft> {
    let ignored = game.build.unchecked().filter_map(|unchecked| match unchecked.reason {
        Reason::Ignored(why) => Some(Draft::on_file(unchecked.place, unchecked.origin, why)),
        _ => None,
    });
    ignored.collect()
}

impl Facts for Ignored {
    fn word(&self) -> Wording {
        let renaming =
            format!("End its name in `.xml`, `.oni`, `.bsl` or `.oni-patch`. {HIDDEN_TXT}");
        let (predicate, effect, help) = match self {
            Self::WrongExtension => (
                "no tool takes a file with this extension",
                "OniSplit and the game pass over it, so what it holds is missing.",
                renaming.as_str(),
            ),
            Self::LoneCompanion => (
                "no `.dat` of this name lies beside this file",
                "The game finds a level by its `.dat`, so this level or plugin is not loaded.",
                "Put the `.dat` back, or remove this file.",
            ),
            Self::NotNamedAsLevel => (
                "this file is not named `level<N>_<suffix>.dat`, with N below 128",
                "The game does not load it, and it was not checked.",
                "Pack it again under such a name, as `level0_MyMod.dat`.",
            ),
            Self::BesideLevels => (
                "this file lies beside a game's level files, and was not checked",
                "The game loads only level files, and the scripts under `IGMD`.",
                "Move it to a folder of its own, and lint that with `--base` and this game.",
            ),
            Self::GameSubfolder => (
                "this is in a subfolder of a game, and was not checked",
                "The game loads level files from the GameDataFolder itself, and from no subfolder.",
                "To check it, give its folder as the path, with `--base` and this game.",
            ),
            Self::CustomLevels => (
                "the levels that the Arklite patch loads from this folder were not checked",
                "Arklite loads each with its own plugins and scripts, in a way that osbd-lint \
                 does not follow.",
                "Test their sounds in the game. To lint the rest with `--deny-warnings`, ignore \
                 this finding in the config.",
            ),
            Self::GameInsideMod => (
                "this game folder lies inside a mod, and was not checked",
                "A folder with a `level0_Final.dat` is a game of its own, and so is all that lies \
                 in it.",
                "Give it as a path of its own, or as `--base` if the mod builds on it.",
            ),
            Self::ScriptOutOfPlace => (
                "the game loads no script from this folder",
                "A level runs the scripts directly in `IGMD/<its folder>`, so this one never runs.",
                "Move it up or down into the level's own folder.",
            ),
            Self::OtherArchive => (
                "this archive is not a zip, and was not checked",
                "osbd-lint reads only zips, which is also what the Anniversary Edition's \
                 installer takes.",
                "Unpack it, or pack the mod as a zip.",
            ),
            Self::ZipInPackage => (
                "this zip lies in one of the installer's folders, and was not checked",
                "The installer does not unpack it, so the player gets nothing that it holds.",
                "Unpack it where it is, or move it out of the package.",
            ),
            Self::NoSource => (
                "this is packed already, and so no source",
                "`build` puts nothing of it into the package, and it was not checked.",
                "If it is an older package, move it into a folder called `_noimport`. If a folder \
                 holds sources, give it as a path of its own.",
            ),
            Self::ZipInsideZip => (
                "this zip lies inside a zip, and was not checked",
                "The installer unpacks only the outer one.",
                "Unpack the inner zip, and zip the mod again.",
            ),
        };
        Wording::new("", predicate).effect(effect).help(help)
    }
}
