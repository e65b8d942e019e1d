//! Gathers the findings that have one cause, so that one help line is true of them all.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::input::Files;
use crate::lint::Finding;
use crate::rules::Severity;

/// From this many findings of one cause on, they are shown as one.
const FOLDED_FROM: usize = 4;
/// After this many folds of one rule, the rest are only listed, whatever their causes.
const FOLDS_PER_RULE: usize = 100;

/// Represents a finding that is shown in full, and those that are only listed under it, by their
/// positions.
pub struct Fold {
    pub first: usize,
    /// They have the same cause.
    pub repeats: Vec<usize>,
    /// They have only the rule in common with it.
    pub others: Vec<usize>,
}

/// Returns a hash that stands for a finding's cause, so that the words of all findings are never
/// held at once.
fn cause_of(finding: &Finding, files: &Files) -> u64 {
    let words = finding.words(files);
    FixedState::default().hash_one((finding.rule.name, finding.severity, words.common_help))
}

pub fn of(findings: &[Finding], files: &Files) -> Vec<Fold> {
    let causes: Vec<u64> = findings.iter().map(|finding| cause_of(finding, files)).collect();
    let mut counts: HashMap<u64, usize> = HashMap::default();
    for &cause in &causes {
        *counts.entry(cause).or_default() += 1;
    }

    let mut folds: Vec<Fold> = Vec::new();
    // Both maps hold positions in `folds`.
    let mut by_cause: HashMap<u64, usize> = HashMap::default();
    let mut by_rule: HashMap<(&str, Severity), Vec<usize>> = HashMap::default();
    for (number, (finding, cause)) in findings.iter().zip(causes).enumerate() {
        let of_rule = by_rule.entry((finding.rule.name, finding.severity)).or_default();
        if let Some(&position) = by_cause.get(&cause) {
            folds[position].repeats.push(number);
        } else if let Some(&last) = of_rule.get(FOLDS_PER_RULE - 1) {
            folds[last].others.push(number);
        } else {
            of_rule.push(folds.len());
            if counts[&cause] >= FOLDED_FROM {
                by_cause.insert(cause, folds.len());
            }
            folds.push(Fold { first: number, repeats: Vec::new(), others: Vec::new() });
        }
    }
    folds
}
