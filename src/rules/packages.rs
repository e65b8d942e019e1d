//! Holds the rules for packages that install, but not as meant.

use foldhash::{HashMap, HashSet};

use super::faults::ReadersFault;
use super::wording::HIDDEN_TXT;
use super::{
    Draft, ERROR, Example, Facts, NEVER_SKIPPED, Related, Rule, Subject, WARNING, Wording, stale,
};
use crate::formats::Name;
use crate::game::{Game, Levels};
use crate::input::{FileFaultKind, Layer, LayerId, LayerKind, Named, PackageFault, Place, Reach};
use crate::install::{Loss, LossCause};

pub const RULES: &[Rule] = &[
    Rule {
        name: "bad-package",
        severity: WARNING,
        what: "A package installs, but probably not as meant: its `Mod_Info.cfg` is misnamed or \
               has a bad value, it has a `noimport` folder, two files of one name or SNDDs for a \
               level that does not exist, or its scripts leave a level without `main`, or shut \
               out another package's without `HasBSL` saying so.",
        why: "The installer says nothing, and the player gets other sounds or scripts than you \
              tested.",
        help: "Mend the file or folder that is named.",
        example: Example {
            note: "The installer knows `Addon` only without a hyphen.",
            faulty: "
                80100Horn/Mod_Info.cfg
                    HasBSL -> Add-on
                80100Horn/bsl/common/lab/horn.bsl
                    sound_ambient_start alarm",
            mended: "
                80100Horn/Mod_Info.cfg
                    HasBSL -> Addon
                80100Horn/bsl/common/lab/horn.bsl
                    sound_ambient_start alarm",
        },
        check: bad_package,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "incompatible-packages",
        severity: ERROR,
        what: "A package names another that was given in its `IncompatibleWith`.",
        why: "The two are not meant to be installed together, so no player gets what was checked.",
        help: "Lint them one at a time. If they do work together, take the number out of \
               `IncompatibleWith`.",
        example: Example {
            note: "The two packages are alternatives, so each is linted alone.",
            faulty: "
                80100Horn/Mod_Info.cfg
                    IncompatibleWith -> 80200
                80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni
                80200Siren/oni/common/level0_Final/OSBDhorn.imp.oni
                > osbd-lint MyMod --base GameDataFolder",
            mended: "
                80100Horn/Mod_Info.cfg
                    IncompatibleWith -> 80200
                80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni
                80200Siren/oni/common/level0_Final/OSBDhorn.imp.oni
                > osbd-lint MyMod/80100Horn --base GameDataFolder",
        },
        check: incompatible_packages,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "stale-package",
        severity: WARNING,
        what: "A source and the packed resource of its name differ, or the package beside the \
               sources lacks it.",
        why: "The installer takes only the `.oni`, so the player does not get what the source \
              says.",
        help: "Make the package again with `osbd-lint build`. Or convert the source with \
               OniSplit's `-create`, and put the new `.oni` in the package.",
        example: Example {
            note: "The volume was lowered in the XML after the `.oni` was made.",
            faulty: "
                sources/OSBDhorn.grp.xml
                    <Volume>0.5</Volume>
                80100Horn/oni/common/level0_Final/OSBDhorn.grp.oni
                    volume: 1.0",
            mended: "
                sources/OSBDhorn.grp.xml
                    <Volume>0.5</Volume>
                80100Horn/oni/common/level0_Final/OSBDhorn.grp.oni
                    volume: 0.5",
        },
        check: stale::stale_package,
        skip_reasons: NEVER_SKIPPED,
    },
];

#[derive(Debug)]
enum BadPackage {
    InfoMisnamed,
    NoImportFolder,
    NoSuchLevel {
        level: u8,
        known: Levels,
    },
    /// The package's scripts take the place of the one that defined a level's `main`.
    NoMain {
        folder: Name,
        lost: Name,
        is_scenario: bool,
    },
    SameName {
        other: Place,
    },
    /// A package without `HasBSL` counts as a scenario, and another has scripts for that folder.
    UndeclaredScenario {
        folder: Name,
        other: String,
        wins: bool,
    },
}

fn bad_package(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for fault in game.build.faults() {
        let FileFaultKind::Package(kind) = &fault.kind else { continue };
        drafts.push(match kind {
            PackageFault::InfoMisnamed => Draft::of_fault(fault, BadPackage::InfoMisnamed),
            PackageFault::NoImportFolder => Draft::of_fault(fault, BadPackage::NoImportFolder),
            PackageFault::InfoValue(value) => {
                Draft::of_fault(fault, ReadersFault::new("", value)).field_of(value)
            }
        });
    }
    drafts.extend(sounds_of_no_level(game));
    drafts.extend(unmeant_losses(game));
    drafts.extend(levels_without_main(game));
    drafts
}

fn folder_of(script: &dyn Named) -> Name {
    script.name().split(|&byte| byte == b'/').next().unwrap_or(&[]).into()
}

/// Reports each script folder that had a `main` until a mod replaced its script.
fn levels_without_main(game: &Game<'_>) -> Vec<Draft> {
    let main = Name::from("main");
    let build = &game.build;
    // The stock game is no part of the build of a game that is played, but tells what that has
    // lost.
    let is_played = build.inventory.installation.is_some();
    let stock = build.inventory.layers.iter().filter(|layer| is_played && layer.is_base);
    let scripts = build.layers().chain(stock).flat_map(|layer| &layer.scripts);
    let mut reported = HashSet::default();
    let mut drafts = Vec::new();
    for lost in scripts.filter(|script| script.content.functions.contains(&main)) {
        let folder = Name::from(lost.folder());
        let mut all = game.scripts.live.iter();
        let Some(live) = all.find(|live| *live.script.folder() == *folder) else { continue };
        if game.scripts.around(live).has_function(&main) {
            continue;
        }
        let loss = build.losses.iter().find(|loss| loss.loser.id() == lost.id);
        let winner: &dyn Named = match loss {
            Some(loss) => loss.winner,
            None if is_played => live.script,
            None => continue,
        };
        let (file, origin) = (winner.id().file, winner.origin());
        let lacks_main = !origin.is_base
            && origin.reach == Reach::Installed
            && !live.levels.is_empty()
            && game.knows_calls_around(live);
        if lacks_main && reported.insert(folder.clone()) {
            let facts = BadPackage::NoMain {
                folder: folder.clone(),
                lost: lost.name.clone(),
                is_scenario: loss.is_none_or(|loss| loss.cause == LossCause::ShutOut),
            };
            let subject = Some(Subject::Script(winner.name().clone()));
            let draft = Draft { subject, ..Draft::on_file(file.whole(), origin, facts) };
            drafts.push(draft.field("main").target(&folder));
        }
    }
    drafts
}

/// Returns the files of packages that lose to another by chance, or for lack of `HasBSL`.
fn unmeant_losses(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let is_packed = |resource: &dyn Named| resource.origin().is_installed_from_package();
    let mut reported_folders = HashSet::default();
    for loss in
        game.build.losses.iter().filter(|loss| is_packed(loss.loser) && is_packed(loss.winner))
    {
        match loss.cause {
            LossCause::Undecided if loss.loser.bears_on_sound() => {
                let facts = BadPackage::SameName { other: loss.winner.id().file.whole() };
                drafts.push(Draft::on_resource(loss.loser, loss.loser.id().file.whole(), facts));
            }
            LossCause::ShutOut => {
                drafts.extend(undeclared_scenarios(game, loss, &mut reported_folders))
            }
            _ => {}
        }
    }
    drafts
}

/// Returns one finding for each package and level. An OSBD there gets `outside-level0`.
fn sounds_of_no_level(game: &Game<'_>) -> Vec<Draft> {
    let games = || game.build.layers().filter(|layer| layer.kind == LayerKind::Game);
    if games().next().is_none() || game.build.packages().next().is_none() || !game.gaps.is_empty() {
        return Vec::new();
    }
    let with_scripts = game.scripts.folders.values().flat_map(|levels| levels.iter());
    let with_sounds = games().flat_map(|layer| &layer.sounds).map(|sound| sound.origin.level);
    let known: Levels = with_scripts.chain(with_sounds).filter(|&level| level != 0).collect();

    let mut reported = HashSet::default();
    let mut drafts = Vec::new();
    for sound in game.build.packages().flat_map(|package| &package.sounds) {
        let origin = sound.origin;
        let level = origin.level;
        let is_lost = level != 0
            && !known.contains(level)
            && origin.is_installed_from_package()
            && game.build.holds(origin)
            && game.is_closed_for(origin);
        if is_lost && reported.insert((origin.layer, level)) {
            drafts.push(
                Draft::on_sound(sound, BadPackage::NoSuchLevel { level, known }).field("level"),
            );
        }
    }
    drafts
}

/// `reported` holds the packages and folders that have a finding already.
fn undeclared_scenarios(
    game: &Game<'_>,
    loss: &Loss<'_>,
    reported: &mut HashSet<(LayerId, Name)>,
) -> Vec<Draft> {
    let inventory = game.build.inventory;
    let mut drafts = Vec::new();
    for (script, other, wins) in [(loss.winner, loss.loser, true), (loss.loser, loss.winner, false)]
    {
        let origin = script.origin();
        let is_declared = inventory[origin.layer]
            .info
            .as_ref()
            .is_some_and(|info| info.content.scripts.is_some());
        let folder = folder_of(script);
        if !origin.is_base && !is_declared && reported.insert((origin.layer, folder.clone())) {
            let other = inventory[other.origin().layer].name.clone();
            let facts = BadPackage::UndeclaredScenario { folder: folder.clone(), other, wins };
            drafts.push(
                Draft::on_file(script.id().file.whole(), origin, facts)
                    .field("HasBSL")
                    .target(&folder),
            );
        }
    }
    drafts
}

impl Facts for BadPackage {
    fn word(&self) -> Wording {
        match self {
            Self::InfoMisnamed => Wording::new(
                "",
                "the installer looks for `Mod_Info.cfg`, and does not read this file",
            )
            .effect(
                "The package installs with no name and no dependencies, and its scripts count as \
                 a scenario.",
            )
            .help(format!("Rename it to `Mod_Info.cfg`. {HIDDEN_TXT}")),
            Self::NoImportFolder => {
                Wording::new("", "the installer packs this folder, whatever its name")
                    .effect(
                        "What it holds is installed, and an old copy in it may beat the new one.",
                    )
                    .help("Move it out of the package's `oni` folder.")
            }
            Self::NoSuchLevel { level, known } => {
                Wording::new("", format!("is installed into level {level}, which does not exist"))
                    .effect("No level loads the SNDDs of this folder, so they are never heard.")
                    .help(format!(
                        "Move them to `level0_Final`, or to the folder of one of {known}. From \
                         chapter 5 on, a level's number is not its chapter's."
                    ))
            }
            Self::NoMain { folder, lost, is_scenario } => {
                let predicate = format!("this mod leaves the scripts in `{folder}` without `main`");
                let (cause, help) = if *is_scenario {
                    (
                        "A scenario replaces the whole folder",
                        "If its scripts go on top of the level's, write `HasBSL -> Addon` in \
                         `Mod_Info.cfg`. If they replace them, add a `func void main(void)`.",
                    )
                } else {
                    (
                        "This file replaces the one of its name",
                        "Give the file another name, or add a `func void main(void)`.",
                    )
                };
                let effect = format!(
                    "{cause}, and `main` was in `{lost}`. Without it the level starts no script, \
                     so its music and cutscenes are gone."
                );
                Wording::new("", predicate).effect(effect).help(help)
            }
            Self::SameName { .. } => Wording::new("", "is in the package twice for one level")
                .effect("The player's file system decides which of the two is installed.")
                .help("Remove the old one."),
            Self::UndeclaredScenario { folder, other, wins } => {
                let outcome = if *wins { "shut out" } else { "are shut out by" };
                Wording::new(
                    "",
                    format!("this package's scripts in `{folder}` {outcome} those of `{other}`"),
                )
                .effect(
                    "Without `HasBSL`, scripts count as a scenario, and a level runs only the \
                     highest scenario.",
                )
                .help(
                    "Write `HasBSL -> Addon` in `Mod_Info.cfg` if they go on top of a level's \
                     scripts, or `HasBSL -> Yes` if they replace them.",
                )
            }
        }
    }

    fn related(&self) -> Vec<Related> {
        match self {
            Self::SameName { other } => vec![Related::named(*other, "the other file")],
            _ => Vec::new(),
        }
    }
}

#[derive(Debug)]
struct Incompatible {
    package: String,
    other: String,
}

/// Reports each pair once, at a package that is not the base's where there is one.
fn incompatible_packages(game: &Game<'_>) -> Vec<Draft> {
    let by_number: HashMap<u32, &Layer> =
        game.build.packages().filter_map(|package| Some((package.number?, package))).collect();
    let mut packages: Vec<&Layer> = game.build.packages().collect();
    packages.sort_by_key(|package| package.is_base);
    let mut reported = HashSet::default();
    let mut drafts = Vec::new();
    for package in packages {
        let Some(info) = &package.info else { continue };
        for number in &info.content.incompatible_with {
            let Some(other) = by_number.get(&number.value).filter(|other| other.id != package.id)
            else {
                continue;
            };
            if reported.insert((package.id.min(other.id), package.id.max(other.id))) {
                let facts =
                    Incompatible { package: package.name.clone(), other: other.name.clone() };
                let draft = Draft::on_file(info.file.at(number.span), package.origin(), facts);
                drafts.push(
                    draft.field("IncompatibleWith").target(number.value.to_string().as_bytes()),
                );
            }
        }
    }
    drafts
}

impl Facts for Incompatible {
    fn word(&self) -> Wording {
        let Self { package, other } = self;
        Wording::new(
            "its number",
            format!("`{package}` says that it is incompatible with `{other}`"),
        )
    }
}
