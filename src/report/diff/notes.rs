//! Words the end of a comparison: what was not compared, and the verdict.

use std::collections::{BTreeMap, BTreeSet};

use super::{Quote, wording};
use crate::changes::{Changes, OmitReason, Uncertainty, Verb};
use crate::prose::{all_of, count, first_few};

/// Sets how many resources or files a note names.
const NAMED: usize = 5;

fn lead_of_doubt(doubt: Uncertainty) -> &'static str {
    match doubt {
        Uncertainty::Undecoded => "Not compared, as it could not be decoded",
        Uncertainty::MaybeUnread => {
            "Not compared, as one side may have it in a file that could not be read"
        }
        Uncertainty::AudioUnknown => {
            "Audio not compared, as the size is the same and one side's samples are not at hand \
             (an old index has no digest of them)"
        }
        Uncertainty::ScriptText => {
            "Names the same sounds, but its text may differ in when or how they play"
        }
    }
}

pub fn lead_of_omission(why: OmitReason) -> &'static str {
    match why {
        OmitReason::Unchecked(reason) => reason.lead(),
        OmitReason::NotInstalled => "Left out, as the installer does not take it",
        OmitReason::Hidden => "Never heard, as the game first finds level 0's SNDD of that name",
    }
}

/// Returns one note for each reason.
pub fn notes(changes: &Changes, quote: Quote) -> Vec<String> {
    let mut by_lead: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for uncompared in &changes.uncompared {
        let names = by_lead.entry(lead_of_doubt(uncompared.doubt)).or_default();
        names.insert(uncompared.resource.to_string());
    }
    for omitted in &changes.omitted {
        by_lead.entry(lead_of_omission(omitted.why)).or_default().insert(omitted.file.clone());
    }
    let note = |(lead, names): (&str, BTreeSet<String>)| {
        format!("{lead}: {}.", first_few(NAMED, names.iter().map(|name| quote(name))))
    };
    by_lead.into_iter().map(note).collect()
}

pub fn verdict(changes: &Changes) -> String {
    let platforms: Vec<String> = changes.platforms.iter().map(ToString::to_string).collect();
    let scope = match platforms.as_slice() {
        [] => String::new(),
        names => format!(" on {}", all_of(names)),
    };
    let counts = [Verb::Added, Verb::Changed, Verb::Removed].into_iter().filter_map(|verb| {
        let number = changes.count(verb);
        (number > 0).then(|| format!("{number} {}", wording::verb(verb)))
    });
    let counts = counts.collect::<Vec<_>>().join(", ");
    let total = count(changes.list.len(), "change");
    match (changes.list.is_empty(), changes.is_complete()) {
        (true, true) => format!("No change to the sound{scope}."),
        (true, false) => format!("Not all could be compared{scope}, so the sound may differ."),
        (false, true) => format!("{total}{scope}: {counts}."),
        (false, false) => {
            format!("{total}{scope}: {counts}. Not all could be compared, so there may be more.")
        }
    }
}
