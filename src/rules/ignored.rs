//! Holds the rules for files and folders that were not read.

use super::faults::{from_faults, unread};
use super::wording::HIDDEN_TXT;
use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, Rule, WARNING, Wording};
use crate::formats::osbd::Kind;
use crate::game::Game;
use crate::input::{FileForm, FileKind, Ignored, Reason};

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
        Reason::Ignored(why) => {
            let name = game.build.inventory.files[unchecked.place.file].name();
            let right_name = (why == Ignored::WrongExtension).then(|| right_name(&name));
            Some(Draft::on_file(unchecked.place, unchecked.origin, IgnoredFile { why, right_name }))
        }
        _ => None,
    });
    ignored.collect()
}

/// Returns the name that a file with a wrong or a second extension is meant to have.
fn right_name(name: &str) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    if FileKind::of(stem.as_ref()).is_some() {
        stem.into()
    } else if Kind::of_suffix(name.as_bytes()).is_some() {
        format!("{name}.xml")
    } else if extension.to_ascii_lowercase().ends_with("patch") {
        format!("{stem}.oni-patch")
    } else {
        format!("{stem}.xml")
    }
}

#[derive(Debug)]
struct IgnoredFile {
    why: Ignored,
    right_name: Option<String>,
}

impl Facts for IgnoredFile {
    fn word(&self) -> Wording {
        let name = self.right_name.as_deref().unwrap_or_default();
        let renaming = format!("Rename it to `{name}`. {HIDDEN_TXT}");
        let (predicate, effect, help) = match self.why {
            Ignored::WrongExtension => (
                "no tool takes a file with this extension",
                "OniSplit and the game pass over it, so what it holds is missing.",
                renaming.as_str(),
            ),
            Ignored::LoneCompanion => (
                "no `.dat` of this name lies beside this file",
                "The game finds a level by its `.dat`, so this level or plugin is not loaded.",
                "Put the `.dat` back, or remove this file.",
            ),
            Ignored::NotNamedAsLevel => (
                "this file is not named `level<N>_<suffix>.dat`, with N below 128",
                "The game does not load it, and it was not checked.",
                "Pack it again under such a name, as `level0_MyMod.dat`.",
            ),
            Ignored::BesideLevels => (
                "this file lies beside a game's level files, and was not checked",
                "The game loads only level files, and the scripts under `IGMD`.",
                "Move it to a folder of its own, and lint that with `--base` and this game.",
            ),
            Ignored::GameSubfolder => (
                "this is in a subfolder of a game, and was not checked",
                "The game loads level files from the GameDataFolder itself, and from no subfolder.",
                "To check it, give its folder as the path, with `--base` and this game.",
            ),
            Ignored::GameInsideMod => (
                "this game folder lies inside a mod, and was not checked",
                "A folder with a `level0_Final.dat` is a game of its own, and so is all that lies \
                 in it.",
                "Give it as a path of its own, or as `--base` if the mod builds on it. To leave it \
                 out, lint only the mod's folders, or move it to a folder called `_noimport`.",
            ),
            Ignored::ScriptOutOfPlace => (
                "the game loads no script from this folder",
                "A level runs the scripts directly in `IGMD/<its folder>`, so this one never runs.",
                "Move it up or down into the level's own folder.",
            ),
            Ignored::OtherArchive => (
                "this archive is not a zip, and was not checked",
                "osbd-lint reads only zips, which is also what the Anniversary Edition's \
                 installer takes.",
                "Unpack it, or pack the mod as a zip.",
            ),
            Ignored::ZipInPackage => (
                "this zip lies in one of the installer's folders, and was not checked",
                "The installer does not unpack it, so the player gets nothing that it holds.",
                "Unpack it where it is, or move it out of the package.",
            ),
            Ignored::NoSource => (
                "this is packed already, and so no source",
                "`build` puts nothing of it into the package, and it was not checked.",
                "If it is an older package, move it into a folder called `_noimport`. If a folder \
                 holds sources, give it as a path of its own.",
            ),
            Ignored::ZipInsideZip => (
                "this zip lies inside a zip, and was not checked",
                "The installer unpacks only the outer one.",
                "Unpack the inner zip, and zip the mod again.",
            ),
        };
        let general_help =
            self.right_name.as_ref().map(|_| format!("Mend the extension. {HIDDEN_TXT}"));
        Wording { general_help, ..Wording::new("", predicate).effect(effect).help(help) }
    }
}
