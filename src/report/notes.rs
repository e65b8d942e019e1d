//! The summary's notes: what was not checked or not shown, and why.

use std::collections::{BTreeMap, BTreeSet};

use super::text::{count, first_few};
use crate::input::{FileId, Files, Reason, with_slashes};
use crate::lint::policy::Policy;
use crate::lint::{Outcome, Overwrite, Session};

/// How many overwritten resources are named, and for how many pairs of packages.
const RESOURCES_NAMED: usize = 3;
const OVERWRITES_LISTED: usize = 20;

pub fn of(session: &Session, outcome: &Outcome) -> Vec<String> {
    let mut notes = unchecked_files(outcome, &session.inventory.files);
    notes.extend(counted(outcome));
    notes.extend(overwrites(&outcome.overwrites));
    for skipped in &outcome.skipped_rules {
        notes.push(format!("Not checked: `{}`, as {}.", skipped.rule, skipped.reason));
    }
    if outcome.lacks_base {
        let path = session.options.paths.first().map_or("MOD".into(), |path| with_slashes(path));
        notes.push(format!(
            "Not checked: whether the mod's SNDDs have the names, channels and loudness of the stock \
             sounds that they replace. To check that, run \
             `osbd-lint \"{path}\" --base path/to/GameDataFolder`."
        ));
    }
    if outcome.is_partial {
        notes.push("The rest of the mod was read too, but its findings are not shown.".into());
    }
    notes.extend(switched_off(&session.options.policy));
    for ignore in &outcome.ignored.unused {
        notes.push(format!(
            "The config's ignore of `{}` on `{}` matches nothing.",
            ignore.rule, ignore.resource
        ));
    }
    notes
}

/// One note for each reason, but none for a file whose finding says the same.
fn unchecked_files(outcome: &Outcome, files: &Files) -> Vec<String> {
    let with_findings: BTreeSet<FileId> =
        outcome.findings.iter().map(|finding| finding.place.file).collect();
    let mut by_reason: BTreeMap<Reason, BTreeSet<FileId>> = BTreeMap::new();
    for unchecked in &outcome.unchecked {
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

fn counted(outcome: &Outcome) -> impl Iterator<Item = String> {
    let counts = [
        (
            outcome.unchecked_links,
            "Not checked",
            "link",
            "that a file which could not be read might satisfy",
        ),
        (outcome.replaced, "Not checked for links and values", "resource", "that another replaces"),
        (outcome.inherited, "Not shown", "fault", "that the base has too"),
        (outcome.ignored.findings, "Not shown", "finding", "that the config ignores"),
        (outcome.baselined.unwrap_or(0), "Not shown", "finding", "that the baseline lists"),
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
