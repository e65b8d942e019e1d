//! Holds the rules for a mod's sources, and for links that leave it.

use super::asking::Asking;
use super::faults::{NeedsConverting, ReadersFault, from_faults, unread};
use super::wording::GIVE_DEPENDENCY;
use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, Rule, WARNING, Wording};
use crate::formats::Name;
use crate::formats::xml::Misplaced;
use crate::game::{Dangling, Game};
use crate::input::{FileFault, FileFaultKind, FileForm, Platform};

const SETTLE_LINK: &str = "Pass `--base` with the GameDataFolder or an index of it, or \
                           `--standalone` if the mod needs nothing from the game.";

pub const RULES: &[Rule] = &[
    Rule {
        name: "unresolved-link",
        severity: WARNING,
        what: "A link leaves a mod, and neither `--base` nor `--standalone` says what lies \
               outside; or a package that the mod depends on was not given.",
        why: "The link was not checked. It is silent unless the game has a sound of that name.",
        help: SETTLE_LINK,
        example: Example {
            note: "The impulse plays the game's group `steps`, which osbd-lint can only see if it is \
                   given the game.",
            faulty: "
                OSBDstomp.imp.xml
                    <Group>steps</Group>
                > osbd-lint MyMod",
            mended: "
                OSBDstomp.imp.xml
                    <Group>steps</Group>
                > osbd-lint MyMod --base GameDataFolder",
        },
        check: unresolved_link,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "bad-xml",
        severity: ERROR,
        what: "OniSplit would fail on an XML file: it is not well-formed, lacks a field, or has a \
               bad number, an unknown priority or flag, or too long a name.",
        why: "OniSplit stops at this file and makes no `.oni` of it, so the resource is missing \
              from the mod.",
        help: "Correct the XML. An export by OniSplit shows every field, in order.",
        example: Example {
            note: "A number needs a decimal point, whatever the language of your computer.",
            faulty: "
                OSBDhorn.grp.xml
                    <Volume>0,5</Volume>",
            mended: "
                OSBDhorn.grp.xml
                    <Volume>0.5</Volume>",
        },
        check: |game| from_faults(game, bad_xml),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "misplaced-element",
        severity: ERROR,
        what: "An XML element is not the one that OniSplit will read in that place. One that is \
               only misnamed gets a warning.",
        why: "OniSplit reads fields by position and ignores their names, so a value ends up in \
              another field.",
        help: "Put the elements in the order of an export by OniSplit.",
        example: Example {
            note: "OniSplit takes the first number for the volume, so this group plays at half volume \
                   and at its usual pitch.",
            faulty: "
                OSBDhorn.grp.xml
                    <Pitch>0.5</Pitch>
                    <Volume>1</Volume>",
            mended: "
                OSBDhorn.grp.xml
                    <Volume>1</Volume>
                    <Pitch>0.5</Pitch>",
        },
        check: |game| {
            let in_sources = from_faults(game, misplaced_element);
            in_sources.into_iter().chain(super::patches::misplaced_elements(game)).collect()
        },
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "bad-audio-file",
        severity: ERROR,
        what: "OniSplit would skip or fail on a WAV or AIFC file, or an MP3, Ogg or FLAC file \
               stands in its place.",
        why: "OniSplit makes no SNDD of it, so the groups that name it are silent.",
        help: "Make the package with `osbd-lint build`, which converts it.",
        example: Example {
            note: "The audio came from a video, at a rate that OniSplit refuses.",
            faulty: "
                SNDDstep1.aif.wav
                    16-bit PCM, mono, 48,000 Hz",
            mended: "
                SNDDstep1.aif.wav
                    16-bit PCM, mono, 22,050 Hz",
        },
        check: |game| from_faults(game, |fault| bad_audio_file(game, fault)),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "wrong-platform",
        severity: ERROR,
        what: "A package puts one platform's SNDD into the other's build.",
        why: "A Windows SNDD makes the Mac build fail. A Mac SNDD in a Windows build is \
              relabelled but not converted, and plays as noise.",
        help: "Keep Windows SNDDs in `oni/win_only` and Mac SNDDs in `oni/mac_only`, one of each.",
        example: Example {
            note: "What is in `common` goes to Mac players too.",
            faulty: "
                80100Horn/oni/common/level0_Final/SNDDhorn.aif.oni
                    packed for Windows",
            mended: "
                80100Horn/oni/win_only/level0_Final/SNDDhorn.aif.oni
                    packed for Windows
                80100Horn/oni/mac_only/level0_Final/SNDDhorn.aif.oni
                    packed for the Mac",
        },
        check: wrong_platform,
        skip_reasons: NEVER_SKIPPED,
    },
];

#[derive(Debug)]
struct Unresolved {
    asking: Asking,
    /// Holds a name in the mod that it may be a misspelling of.
    similar: Option<Name>,
    /// Tells whether the game is known, so that only a package can be missing.
    awaits_package: bool,
}

fn unresolved_link(game: &Game<'_>) -> Vec<Draft> {
    let facts = |asking: Asking| Unresolved {
        similar: game.misspelling(asking.space, &asking.name).map(|cause| cause.meant.key),
        awaits_package: game.build.recipe.is_closed,
        asking,
    };
    let links = game.links().iter().filter(|link| matches!(link.target, Err(Dangling::Outside)));
    let links = links.map(|link| Draft::at_link(link, facts(Asking::of_link(link))));
    let plays = game.plays.iter().filter(|site| site.dangling() == Some(Dangling::Outside));
    // Here it matters little whether the place runs, so `-D` may make it an error.
    let plays =
        plays.map(|site| Draft::at_site(site, facts(Asking::of_site(site))).at_most_warning(false));
    links.chain(plays).collect()
}

impl Facts for Unresolved {
    fn word(&self) -> Wording {
        let (outcome, effect, settle) = if self.awaits_package {
            let effect = "The link was not checked. It is silent unless a package that the mod \
                          depends on has a sound of that name.";
            ("which is in neither the mod nor its base", Some(effect.into()), GIVE_DEPENDENCY)
        } else {
            ("which is not in the mod", None, SETTLE_LINK)
        };
        let wording = Wording { effect, ..self.asking.word(outcome) };
        match &self.similar {
            Some(similar) => wording
                .help(format!("Did you mean the mod's `{similar}`? If not: {settle}"))
                .general_help(format!(
                    "Each is spelt nearly like one of the mod's. If that is not meant: {settle}"
                ))
                .suggestion(format!("did you mean `{similar}`?")),
            None => wording.help(settle),
        }
    }
}

fn bad_xml(fault: &FileFault) -> Option<Draft> {
    match &fault.kind {
        FileFaultKind::Xml(xml) => Some(
            Draft::of_fault(fault, ReadersFault::new("cannot be imported: ", xml)).field_of(xml),
        ),
        _ => unread(fault, FileForm::Xml),
    }
}

fn misplaced_element(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::Misplaced(misplaced) = &fault.kind else { return None };
    Some(
        Draft::of_fault(fault, misplaced.clone())
            .field(misplaced.found.clone())
            .at_most_warning(misplaced.harmless),
    )
}

impl Facts for Misplaced {
    fn word(&self) -> Wording {
        let Self { found, expected, .. } = self;
        let wording = Wording::new(
            format!("read as `<{expected}>`"),
            format!("has `<{found}>` where OniSplit reads `<{expected}>`"),
        );
        if self.harmless {
            wording
                .effect(format!(
                    "OniSplit goes by position, so it takes this for `<{expected}>` all the same."
                ))
                .help(format!("If that is meant, call it `<{expected}>`."))
        } else {
            wording
                .effect(format!(
                    "OniSplit goes by position and ignores names, so it takes this for \
                     `<{expected}>`."
                ))
                .help(format!(
                    "Put `<{expected}>` here, and keep the order of an export by OniSplit."
                ))
        }
    }
}

fn bad_audio_file(game: &Game<'_>, fault: &FileFault) -> Option<Draft> {
    match &fault.kind {
        FileFaultKind::AudioFile(audio) => Some(NeedsConverting::draft(
            game,
            fault,
            ReadersFault::new("cannot be imported: ", audio),
        )),
        _ => unread(fault, FileForm::Audio),
    }
}

#[derive(Debug)]
struct WrongPlatform {
    own: Platform,
    build: Platform,
}

fn wrong_platform(game: &Game<'_>) -> Vec<Draft> {
    let sounds = game.build.sounds.of_every_level();
    let packed = sounds.filter(|sound| sound.origin.is_installed_from_package());
    let drafts = packed.filter(|sound| sound.audio.is_some()).filter_map(|sound| {
        let (own, build) = sound.platform.zip(game.platform).filter(|(own, build)| own != build)?;
        Some(Draft::on_resource(sound, sound.header_place(), WrongPlatform { own, build }))
    });
    drafts.collect()
}

impl Facts for WrongPlatform {
    fn word(&self) -> Wording {
        let Self { own, build } = *self;
        Wording::new(
            format!("a {own} SNDD"),
            format!("is a {own} SNDD, but the package puts it into the {build} build"),
        )
        .effect(match own {
            Platform::Windows => "The Mac build fails on it.",
            Platform::Mac => {
                "The Windows build labels its IMA4 bytes as MS ADPCM, and it plays as noise."
            }
        })
        .help(format!("Move it to `oni/{}`, and give {build} a SNDD of its own.", own.folder()))
    }
}
