//! Lets a mistake in a patch's directive explain the findings on that directive, so that one cause
//! has one finding.

use std::collections::{BTreeMap, BTreeSet};

use super::Finding;
use crate::formats::Fault;
use crate::game::Game;
use crate::install::PatchNoteKind;
use crate::rules::{Facts, Related, Wording};

const MISTAKE_RULE: &str = "idle-patch";

/// Puts each mistake into the help of the findings that it may have caused, in place of its own
/// finding.
pub fn fold(findings: Vec<Finding>, game: &Game<'_>) -> Vec<Finding> {
    let notes = game.build.patching().notes.iter();
    let by_directive: BTreeMap<_, _> = notes
        .filter_map(|note| match &note.kind {
            PatchNoteKind::Suspect(suspect) => {
                Some(((note.place.file, suspect.directive.start), suspect))
            }
            _ => None,
        })
        .collect();
    if by_directive.is_empty() {
        return findings;
    }
    let mut folded = BTreeSet::new();
    let explain = |finding: Finding| {
        let place = finding.place;
        let nearest =
            by_directive.range((place.file, 0)..=(place.file, place.span.start)).next_back();
        match nearest.filter(|(_, suspect)| place.span.end() <= suspect.directive.end()) {
            Some((_, suspect)) if finding.rule.name != MISTAKE_RULE && place.span.len > 0 => {
                folded.insert(place.file.at(suspect.mistake.span));
                let facts = Explained { facts: finding.facts, mistake: suspect.mistake.clone() };
                Finding { facts: Box::new(facts), ..finding }
            }
            _ => finding,
        }
    };
    let mut findings: Vec<_> = findings.into_iter().map(explain).collect();
    findings
        .retain(|finding| finding.rule.name != MISTAKE_RULE || !folded.contains(&finding.place));
    findings
}

#[derive(Debug)]
struct Explained {
    facts: Box<dyn Facts>,
    mistake: Fault,
}

impl Facts for Explained {
    fn word(&self) -> Wording {
        let mut help = format!("In the patch, {}.", self.mistake);
        help.extend(self.mistake.kind.help().map(|mend| format!(" {mend}")));
        Wording { help: Some(help), general_help: None, ..self.facts.word() }
    }

    fn related(&self) -> Vec<Related> {
        self.facts.related()
    }
}
