//! Words the summary's notes: what was not checked or not shown, and why.

use std::collections::{BTreeMap, BTreeSet};

use super::Summary;
use crate::input::{FileId, Files, Reason};
use crate::lint::baseline::BaselineUse;
use crate::lint::policy::Policy;
use crate::lint::{Overwrite, Session, Verdict};
use crate::outcome::Outcome;
use crate::prose::{count, first_few};

/// A game with this many errors is told of baselines.
const MANY_ERRORS: usize = 10;
/// Says how many overwritten resources are named, and for how many pairs of packages.
const RESOURCES_NAMED: usize = 3;
const OVERWRITES_LISTED: usize = 20;

/// `has_game` tells whether a whole game is among what was linted.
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
            "Not checked: whether the mod's SNDDs have the names, channels and loudness of the stock \
             sounds that they replace. To check that, give your GameDataFolder to `--base`."
                .into(),
        );
    }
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
        if summary.scripts == 0 {
            notes.push("Not checked: scripts, as none were found under `IGMD`.".into());
        }
        if summary.errors >= MANY_ERRORS && verdict.baselined.is_none() {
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
