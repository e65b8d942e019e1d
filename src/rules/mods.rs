//! Rules for a mod's sources and packages.

use super::finding::{from_flaws, shown};
use super::{ERROR, Finding, Rule, WARNING, dangling};
use crate::game::{Dangling, Game, Space};
use crate::input::{Defect, Platform};

const SETTLE_LINK: &str = "Pass `--base` with the GameDataFolder or an index of it, or `--standalone` if the mod needs nothing from the game.";

pub const RULES: &[Rule] = &[
    Rule {
        name: "unresolved-link",
        level: WARNING,
        what: "A link leaves a mod, and neither `--base` nor `--standalone` says what lies outside.",
        why: "The link was not checked. It is silent unless the game has a sound of that name.",
        fix: SETTLE_LINK,
        check: unresolved_link,
    },
    Rule {
        name: "bad-xml",
        level: ERROR,
        what: "OniSplit would fail on an XML file: it is not well-formed, lacks a field, or has a bad number, a bad enum or too long a name.",
        why: "OniSplit makes no `.oni` of it, and still exits with 0, so the resource is missing from the mod.",
        fix: "Correct the XML. An export by OniSplit shows every field, in order.",
        check: bad_xml,
    },
    Rule {
        name: "misplaced-element",
        level: ERROR,
        what: "An XML element is not the one that OniSplit will read in that place. One that is only misnamed gets a warning.",
        why: "OniSplit reads fields by position and ignores their names, so a value ends up in another field.",
        fix: "Put the elements in the order of an export by OniSplit.",
        check: misplaced_element,
    },
    Rule {
        name: "bad-audio-file",
        level: ERROR,
        what: "OniSplit would skip or fail on a WAV or AIFC file.",
        why: "OniSplit makes no SNDD of it, so the groups that name it are silent.",
        fix: "Convert it, with 1 or 2 channels. For Windows: `ffmpeg -i IN -ar 22050 -c:a adpcm_ms OUT.wav`. For the Mac: `ffmpeg -i IN -ar 22050 -c:a adpcm_ima_qt OUT.aif`.",
        check: bad_audio_file,
    },
    Rule {
        name: "wrong-platform",
        level: ERROR,
        what: "A package puts one platform's SNDD into the other's build.",
        why: "A Windows SNDD makes the Mac build fail. A Mac SNDD in a Windows build is relabelled but not converted, and plays as noise.",
        fix: "Keep Windows SNDDs in `oni/win_only` and Mac SNDDs in `oni/mac_only`, one of each.",
        check: wrong_platform,
    },
    Rule {
        name: "unchecked-patch",
        level: WARNING,
        what: "A `.oni-patch` edits an OSBD.",
        why: "The installer applies it to the player's own data. osbd-lint does not, so its result was not checked.",
        fix: "Lint a GameDataFolder with the mod installed, or ship the whole OSBD in place of a patch.",
        check: unchecked_patch,
    },
    Rule {
        name: "unreadable-input",
        level: ERROR,
        what: "A zip, folder or file in a mod cannot be read, or is over a limit.",
        why: "It may hold any sound, so links that it might satisfy were not checked either.",
        fix: "Mend or remove it, or move it to a folder called `_noimport`.",
        check: unreadable_input,
    },
];

fn unresolved_link(game: &Game<'_>) -> Vec<Finding> {
    let outcome = "which is not in the mod";
    let links = game.dangling_links().iter().filter(|(_, state)| *state == Dangling::Outside);
    let links = links
        .map(|(link, _)| (dangling::at_link(link, outcome), link.space, link.name.value.cut()));
    let plays =
        game.plays.all.iter().filter(|it| game.judge_playing(it) == Some(Dangling::Outside));
    let plays = plays.map(|it| {
        (dangling::at_playing(it, outcome), Space::Osbd(it.play.kind), &*it.play.name.value)
    });
    let findings = links.chain(plays).map(|(finding, space, name)| {
        // Here it matters little whether the place runs, so `-D` may make it an error.
        let finding = Finding { effect: None, at_most_warning: false, ..finding };
        match game.misspelling(space, name) {
            Some(cause) => finding.help(format!(
                "Did you mean the mod's `{}`? If not: {SETTLE_LINK}",
                shown(&cause.meant.key)
            )),
            None => finding.cause("no base"),
        }
    });
    findings.collect()
}

fn bad_xml(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| match &flaw.defect {
        Defect::Xml(fault) => Some(Finding::of_malformed(flaw, "cannot be imported: ", fault)),
        _ => None,
    })
}

fn misplaced_element(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| {
        let Defect::Misplaced(it) = &flaw.defect else {
            return None;
        };
        let (found, expected) = (&it.found, it.expected);
        let predicate = format!("has `<{found}>` where OniSplit reads `<{expected}>`");
        let finding = Finding::of_flaw(flaw, format!("read as `<{expected}>`"), &predicate)
            .field(found)
            .cause(predicate);
        Some(match it.harmless {
            true => finding
                .effect(format!("OniSplit goes by position, so it takes this for `<{expected}>` all the same."))
                .help(format!("If that is meant, call it `<{expected}>`."))
                .at_most_warning(true),
            false => finding
                .effect(format!("OniSplit goes by position and ignores names, so it takes this for `<{expected}>`."))
                .help(format!("Put `<{expected}>` here, and keep the order of an export by OniSplit.")),
        })
    })
}

fn bad_audio_file(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| match &flaw.defect {
        Defect::AudioFile(fault) => Some(
            Finding::of_malformed(flaw, "cannot be imported: ", fault).cause(fault.to_string()),
        ),
        _ => None,
    })
}

fn wrong_platform(game: &Game<'_>) -> Vec<Finding> {
    let sounds = game.sounds.iter().flat_map(|(_, copies)| copies.all());
    let findings = sounds
        .filter(|sound| sound.origin.layer.is_package() && sound.audio.is_some())
        .filter_map(|sound| {
            let (own, build) =
                sound.platform.zip(game.platform).filter(|(own, build)| own != build)?;
            let (effect, folder) = match own {
                Platform::Windows => ("The Mac build fails on it.", "win_only"),
                Platform::Mac => (
                    "The Windows build labels its IMA4 bytes as MS ADPCM, and it plays as noise.",
                    "mac_only",
                ),
            };
            let predicate =
                format!("is a {own} SNDD, but the package puts it into the {build} build");
            let finding = Finding::about(
                &sound.name,
                sound.header_place(),
                format!("a {own} SNDD"),
                &predicate,
            );
            Some(
                finding
                    .effect(effect)
                    .help(format!("Move it to `oni/{folder}`, and give {build} a SNDD of its own."))
                    .cause(folder),
            )
        });
    findings.collect()
}

fn unchecked_patch(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| {
        matches!(flaw.defect, Defect::Patch).then(|| {
            Finding::of_flaw(flaw, "", "is patched, and the result was not checked").cause("patch")
        })
    })
}

fn unreadable_input(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| match &flaw.defect {
        Defect::Unreadable(fault) => {
            let finding = Finding::of_malformed(flaw, "", fault);
            Some(Finding { message: format!("this was not checked: {}", fault), ..finding })
        }
        _ => None,
    })
}
