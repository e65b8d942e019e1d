//! Holds the rules for the sources of a package that `build` makes.

use foldhash::HashSet;

use super::faults::{ReadersFault, from_faults};
use super::{
    Draft, ERROR, Example, Facts, NEVER_SKIPPED, Related, Rule, WARNING, Wording, replacements,
};
use crate::game::Game;
use crate::input::{FileFault, FileFaultKind, FileId, Files, Place, Sound, Unbuildable};

pub const RULES: &[Rule] = &[
    Rule {
        name: "bad-recording",
        severity: ERROR,
        what: "A recording that `build` is to convert is damaged, empty, over 18 minutes long, or \
               in a format that it cannot read.",
        why: "No sound can be made of it.",
        help: "Export it again as a WAV or a FLAC, mono or stereo.",
        example: Example {
            note: "The download of the file broke off.",
            faulty: "
                osbd-lint.toml
                    [build]
                step1.wav
                    2 seconds, without the second half of its bytes",
            mended: "
                osbd-lint.toml
                    [build]
                step1.wav
                    2 seconds",
        },
        check: |game| from_faults(game, bad_recording),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "duplicate-source",
        severity: ERROR,
        what: "Two sources would become the same file of the package that `build` makes.",
        why: "Only one can go in, and nothing says which is meant.",
        help: "Move the one that is not meant into a folder called `_noimport`. If each is for its \
               own platform, put them in folders called `win_only` and `mac_only`.",
        example: Example {
            note: "An older take lies in a subfolder.",
            faulty: "
                osbd-lint.toml
                    [build]
                step1.wav
                old/step1.wav",
            mended: "
                osbd-lint.toml
                    [build]
                step1.wav
                _noimport/step1.wav",
        },
        check: |game| {
            from_faults(game, |fault| duplicate_source(fault, &game.build.inventory.files))
        },
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "unconverted-xml",
        severity: ERROR,
        what: "Among the sources that `build` packs is the XML of a resource that is no OSBD, such \
               as a door, with no `.oni` of its name.",
        why: "Only OniSplit converts such XML, so the package would lack the resource.",
        help: "Convert it with OniSplit's `-create`, and keep the `.oni` among the sources.",
        example: Example {
            note: "`build` takes the `.oni` that OniSplit makes of the door.",
            faulty: "
                osbd-lint.toml
                    [build]
                DOORgate.xml",
            mended: "
                osbd-lint.toml
                    [build]
                DOORgate.xml
                DOORgate.oni",
        },
        check: |game| {
            from_faults(game, |fault| unconverted_xml(fault, &game.build.inventory.files))
        },
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "unplayed-recording",
        severity: WARNING,
        what: "No group of the mod or the game names the SNDD that `build` makes of a recording. \
               Without a base, no group of the game is known.",
        why: "It goes into the package, but the player never hears it.",
        help: "Give it the name of the stock sound that it replaces, or make a group for it with \
               `osbd-lint new`. If it is no part of the mod, move it into a folder called \
               `_noimport`.",
        example: Example {
            note: "The game's sound is `step1.aif`.",
            faulty: "
                osbd-lint.toml
                    [build]
                my first take.wav",
            mended: "
                osbd-lint.toml
                    [build]
                step1.wav",
        },
        check: unplayed_recording,
        skip_reasons: NEVER_SKIPPED,
    },
];

fn bad_recording(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::Unbuildable(Unbuildable::Recording(why)) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, ReadersFault::new("cannot be made of this recording: ", why)))
}

#[derive(Debug)]
struct DuplicateSource {
    first: Place,
    first_name: String,
}

fn duplicate_source(fault: &FileFault, files: &Files) -> Option<Draft> {
    let FileFaultKind::Unbuildable(Unbuildable::Twin { first }) = fault.kind else { return None };
    let facts = DuplicateSource { first: first.whole(), first_name: files[first].shown_path() };
    Some(Draft::of_fault(fault, facts))
}

impl Facts for DuplicateSource {
    fn word(&self) -> Wording {
        let wording = Wording::new("", format!("has another source too: `{}`", self.first_name));
        Wording { file_lead: "what this file becomes ", ..wording }
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::named(self.first, "the other source")]
    }
}

#[derive(Debug)]
struct UnconvertedXml {
    file_name: String,
}

fn unconverted_xml(fault: &FileFault, files: &Files) -> Option<Draft> {
    let FileFaultKind::Unbuildable(Unbuildable::NeedsOniSplit) = fault.kind else { return None };
    Some(Draft::of_fault(fault, UnconvertedXml { file_name: files[fault.place.file].name() }))
}

impl Facts for UnconvertedXml {
    fn word(&self) -> Wording {
        let help = |name: &str| {
            format!(
                "In its folder, run `OniSplit -create . {name}`, and keep the `.oni` that it makes among the sources."
            )
        };
        let name = super::building::quoted(&self.file_name).unwrap_or_else(|| "FILE.xml".into());
        let wording = Wording::new("", "is XML that only OniSplit converts, and has no `.oni`");
        Wording {
            file_lead: "this file ",
            ..wording.help(help(&name)).general_help(help("FILE.xml"))
        }
    }
}

#[derive(Debug)]
struct UnplayedRecording {
    /// The game may well play it, but was not given.
    lacks_base: bool,
}

/// Returns the SNDDs that are made of recordings, and that no group names.
fn unplayed<'a>(game: &Game<'a>) -> impl Iterator<Item = &'a Sound> {
    let files = &game.build.inventory.files;
    let built = game.build.layers().filter(|layer| layer.is_built).flat_map(|layer| &layer.sounds);
    built.filter(move |sound| {
        game.build.holds(sound.origin)
            && files[sound.id.file].kind().is_some_and(|kind| kind.is_recording())
            && sound.audio.is_some()
            && !game.is_in_a_group(sound.name.untagged())
    })
}

fn unplayed_recording(game: &Game<'_>) -> Vec<Draft> {
    let sounds: Vec<&Sound> = unplayed(game).collect();
    if sounds.is_empty() || game.has_unread_uses() {
        return Vec::new();
    }
    let missed = replacements::missed_replacement(game);
    let misnamed: HashSet<FileId> = missed.iter().map(|draft| draft.place.file).collect();
    let drafts =
        sounds.into_iter().filter(|sound| !misnamed.contains(&sound.id.file)).map(|sound| {
            Draft::on_sound(
                sound,
                UnplayedRecording { lacks_base: !game.is_closed_for(sound.origin) },
            )
        });
    drafts.collect()
}

impl Facts for UnplayedRecording {
    fn word(&self) -> Wording {
        if !self.lacks_base {
            return Wording::new("", "is made of this recording, but no group names it");
        }
        Wording::new("", "is made of this recording, but no group of the mod names it")
            .effect(
                "If it replaces a stock sound, its letter case and its channels are guesses. With \
                 the wrong case it is never heard, and with the wrong channels at the wrong speed.",
            )
            .help("Give `--base` your GameDataFolder, and any package that the mod depends on.")
    }
}
