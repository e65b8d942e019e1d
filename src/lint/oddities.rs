//! One cause, one finding: a slip in a patch's directive explains the findings on that directive.

use std::collections::{BTreeMap, BTreeSet};

use super::Finding;
use crate::formats::Fault;
use crate::game::Game;
use crate::install::RemarkKind;
use crate::rules::{Facts, Related, Wording};

const SLIP_RULE: &str = "idle-patch";

/// Puts each slip into the help of the findings that it may have caused, in place of its own
/// finding.
pub fn fold(findings: Vec<Finding>, game: &Game<'_>) -> Vec<Finding> {
    let remarks = game.build.patching().remarks.iter();
    let by_directive: BTreeMap<_, _> = remarks
        .filter_map(|remark| match &remark.kind {
            RemarkKind::Oddity(oddity) => {
                Some(((remark.place.file, oddity.directive.start), oddity))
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
        match nearest.filter(|(_, oddity)| place.span.end() <= oddity.directive.end()) {
            Some((_, oddity)) if finding.rule.name != SLIP_RULE && place.span.len > 0 => {
                folded.insert(place.file.at(oddity.slip.span));
                let facts = Explained { facts: finding.facts, slip: oddity.slip.clone() };
                Finding { facts: Box::new(facts), ..finding }
            }
            _ => finding,
        }
    };
    let mut findings: Vec<_> = findings.into_iter().map(explain).collect();
    findings.retain(|finding| finding.rule.name != SLIP_RULE || !folded.contains(&finding.place));
    findings
}

#[derive(Debug)]
struct Explained {
    facts: Box<dyn Facts>,
    slip: Fault,
}

impl Facts for Explained {
    fn word(&self) -> Wording {
        let mut help = format!("In the patch, {}.", self.slip);
        help.extend(self.slip.kind.help().map(|mend| format!(" {mend}")));
        Wording { help: Some(help), general_help: None, ..self.facts.word() }
    }

    fn related(&self) -> Vec<Related> {
        self.facts.related()
    }
}
