//! Words the summary's notes: what was not checked or not shown, and why.

use std::collections::{BTreeMap, BTreeSet};

use super::Summary;
use crate::input::{FileId, Files, LayerKind, Platform, Reason};
use crate::lint::baseline::BaselineUse;
use crate::lint::policy::Policy;
use crate::lint::{Overwrite, Session, Verdict};
use crate::outcome::Outcome;
use crate::prose::{all_of, count, first_few};

/// A game with this many errors is told of baselines.
const MANY_ERRORS: usize = 10;
/// Says how many overwritten resources are named, and for how many pairs of packages.
const RESOURCES_NAMED: usize = 3;
const OVERWRITES_LISTED: usize = 20;

/// Returns the notes of a run. `has_game` tells whether a whole game is among what was linted.
pub fn of(outcome: &Outcome, summary: &Summary, has_game: bool) -> Vec<String> {
    let Outcome { session, verdict, .. } = outcome;
    let mut notes = unchecked_files(verdict, &session.inventory.files);
    notes.extend(counted(verdict));
    notes.extend(overwrites(&verdict.overwrites));
    for skipped in &verdict.skipped_rules {
        notes.push(format!("Not checked: `{}`, as {}.", skipped.rule, skipped.reason));
    }
    if verdict.lacks_base {
        notes.push(
            "No base was given, so the mod was not checked against the game's sounds. Give your \
             Oni folder or its GameDataFolder to `--base`."
                .into(),
        );
    }
    notes.extend(platforms(session, verdict));
    notes.extend(installation(session));
    if verdict.is_partial {
        notes.push("The rest of the mod was read too, but its findings are not shown.".into());
    }
    notes.extend(switched_off(&session.options.policy));
    for ignore in &verdict.ignored.unused {
        notes.push(format!(
            "The config's ignore of `{}` on `{}` matches nothing.",
            ignore.rule, ignore.resource
        ));
    }
    if has_game && !verdict.is_partial {
        let has_stock = session.inventory.layers.iter().any(|layer| layer.is_base);
        if summary.scripts == 0 {
            notes.push("Not checked: scripts, as none were found under `IGMD`.".into());
        }
        if summary.errors >= MANY_ERRORS && verdict.baselined.is_none() && !has_stock {
            notes.push("The stock game has faults of its own. To see only yours, run `--write-baseline FILE` on an unmodded game, then `--baseline FILE` on this one.".into());
        }
    }
    notes.extend(other_files(session));
    notes.extend(summary.fixes.notes());
    match &summary.build {
        Some(built) => notes.extend(built.notes()),
        None if session.package.is_some() => {
            notes.push("The sources were judged as `osbd-lint build` would pack them.".into());
        }
        None => {}
    }
    notes
}

/// Names each platform that a mod was not checked for, or has no audio for.
fn platforms(session: &Session, verdict: &Verdict) -> Vec<String> {
    let layers = || session.inventory.own_layers().filter(|layer| layer.kind != LayerKind::Game);
    // A game is of one platform, whichever was asked for.
    if layers().next().is_none() {
        return Vec::new();
    }
    let sounds = layers().flat_map(|layer| &layer.sounds);
    let with_audio: BTreeSet<_> =
        sounds.filter_map(|sound| sound.platform.or(sound.origin.only_on)).collect();
    let is_map = layers().all(|layer| layer.kind == LayerKind::Map);
    let note = |platform: Platform| {
        let is_checked = verdict.platforms.is_empty() || verdict.platforms.contains(&platform);
        let lacks_audio = !with_audio.is_empty() && !with_audio.contains(&platform);
        let reason = if session.options.scope.platform.is_some_and(|asked| asked != platform) {
            "as only the other platform was asked for"
        } else if is_map && !is_checked {
            "as Arklite maps do not run there"
        } else if lacks_audio && is_checked {
            return Some(format!(
                "The mod has no audio for {platform}, so players there hear none of its recordings."
            ));
        } else if lacks_audio {
            "as the mod has no audio for it"
        } else {
            (!is_checked).then_some("as the mod has no files for it")?
        };
        Some(format!("Not checked: {platform}, {reason}."))
    };
    Platform::BOTH.into_iter().filter_map(note).collect()
}

/// Says what was made of an Oni folder.
fn installation(session: &Session) -> Vec<String> {
    let Some(installation) = &session.inventory.installation else { return Vec::new() };
    let shown = |path| session.inventory.shown(path);
    let mut notes = vec![format!("The game that is played is {}.", shown(&installation.played))];
    if let Some(stock) = installation.stock.as_ref().filter(|_| session.options.bases.is_empty()) {
        notes.push(format!("The base is the stock game, {}.", shown(stock)));
    }
    let packages = installation.packages(&*session.storage).into_iter();
    if packages.len() == 0 && installation.stock.is_some() {
        notes.push("No fault is traced to a package, as `installed_mods.xml` lists none.".into());
    }
    let gone: Vec<u32> =
        packages.filter(|(_, folder)| folder.is_none()).map(|(number, _)| number).collect();
    if !gone.is_empty() {
        let numbers = all_of(gone);
        notes.push(format!(
            "No fault is traced to {numbers}, which `AEInstaller/packages` no longer holds."
        ));
    }
    notes
}

/// Names the files that the run took or wrote besides its input.
fn other_files(session: &Session) -> impl Iterator<Item = String> {
    let options = &session.options;
    let written = match &options.baseline {
        Some(BaselineUse::Renew(path)) => std::slice::from_ref(path),
        _ => &[],
    };
    let lists = [
        ("The config is", options.config_file.as_slice()),
        ("The base is", &options.bases),
        ("Wrote the baseline", written),
    ];
    lists.into_iter().filter(|(_, paths)| !paths.is_empty()).map(|(lead, paths)| {
        let paths: Vec<String> = paths.iter().map(|path| session.inventory.shown(path)).collect();
        format!("{lead} {}.", paths.join(" with "))
    })
}

/// Returns one note for each reason, but none for a file whose finding says the same.
fn unchecked_files(verdict: &Verdict, files: &Files) -> Vec<String> {
    let with_findings: BTreeSet<FileId> =
        verdict.findings.iter().map(|finding| finding.place.file).collect();
    let mut by_reason: BTreeMap<Reason, BTreeSet<FileId>> = BTreeMap::new();
    for unchecked in &verdict.unchecked {
        let file = unchecked.place.file;
        if matches!(unchecked.reason, Reason::Noted(_)) || !with_findings.contains(&file) {
            by_reason.entry(unchecked.reason).or_default().insert(file);
        }
    }
    let notes = by_reason.into_iter().map(|(reason, ids)| {
        let paths = first_few(1, ids.into_iter().map(|id| files[id].shown_path()));
        format!("{}: {paths}.", reason.lead())
    });
    notes.collect()
}

fn counted(verdict: &Verdict) -> impl Iterator<Item = String> {
    let counts = [
        (
            verdict.unchecked_links,
            "Not checked",
            "link",
            "that a file which could not be read might satisfy",
        ),
        (
            verdict.unbuilt_plays,
            "Not checked",
            "play",
            "of ambients that exist only once Catwalk has built the map",
        ),
        (verdict.replaced, "Not checked for links and values", "resource", "that another replaces"),
        (verdict.inherited, "Not shown", "fault", "that the base has too"),
        (verdict.ignored.findings, "Not shown", "finding", "that the config ignores"),
        (verdict.baselined.unwrap_or(0), "Not shown", "finding", "that the baseline lists"),
    ];
    let present = counts.into_iter().filter(|&(number, ..)| number > 0);
    present.map(|(number, lead, noun, rest)| format!("{lead}: {} {rest}.", count(number, noun)))
}

fn overwrites(overwrites: &[Overwrite]) -> Vec<String> {
    let listed =
        overwrites.iter().take(OVERWRITES_LISTED).map(|Overwrite { winner, loser, resources }| {
            let names =
                first_few(RESOURCES_NAMED, resources.iter().map(|name| format!("`{name}`")));
            format!("`{winner}` overwrites `{loser}`: {names}.")
        });
    let mut notes: Vec<String> = listed.collect();
    if overwrites.len() > OVERWRITES_LISTED {
        notes.push(format!(
            "`--format json` lists all {} such pairs of packages.",
            overwrites.len()
        ));
    }
    notes
}

fn switched_off(policy: &Policy) -> Option<String> {
    let rules: Vec<String> =
        policy.allowed_rules().map(|rule| format!("`{}`", rule.name)).collect();
    (!rules.is_empty()).then(|| format!("Switched off: {}.", rules.join(", ")))
}
