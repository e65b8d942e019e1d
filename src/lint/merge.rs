//! Makes one finding of those that several builds share.

use std::cmp::Reverse;

use super::{Finding, FindingKey};
use crate::input::{Place, Platform};
use crate::install::Recipe;

/// Represents a finding of one build.
struct BuildFinding {
    finding: Finding,
    /// Holds its number among the findings of that build with the same place and key. The places in
    /// an index have no offsets to tell them apart.
    occurrence: u32,
    platform: Option<Platform>,
    /// Says whether its files are built for the other platform too.
    has_sibling: bool,
}

fn identity(finding: &Finding) -> (Place, &FindingKey) {
    (finding.base_place.unwrap_or(finding.place), &finding.key)
}

#[derive(Default)]
pub struct Merger {
    of_all_builds: Vec<BuildFinding>,
}

impl Merger {
    pub fn add(&mut self, recipe: &Recipe, mut findings: Vec<Finding>) {
        findings.sort_by(|one, other| identity(one).cmp(&identity(other)));
        let first_of_build = self.of_all_builds.len();
        self.of_all_builds.reserve_exact(findings.len());
        for finding in findings {
            let previous = self.of_all_builds[first_of_build..].last();
            let twin =
                previous.filter(|previous| identity(&previous.finding) == identity(&finding));
            let occurrence = twin.map_or(0, |twin| twin.occurrence + 1);
            let Recipe { platform, has_sibling, .. } = *recipe;
            self.of_all_builds.push(BuildFinding { finding, occurrence, platform, has_sibling });
        }
    }

    /// Returns the findings that hold on a platform that `is_wanted`, by file and then by position.
    pub fn finish(self, is_wanted: impl Fn(Option<Platform>) -> bool) -> Vec<Finding> {
        // Of equal ones the first is kept: the wanted platform's, and the more severe.
        let preference = |of_build: &BuildFinding| {
            (
                of_build.occurrence,
                !is_wanted(of_build.platform),
                Reverse(of_build.finding.severity),
                of_build.platform,
            )
        };
        let mut of_all_builds = self.of_all_builds;
        of_all_builds.sort_unstable_by(|one, other| {
            (identity(&one.finding), preference(one))
                .cmp(&(identity(&other.finding), preference(other)))
        });
        of_all_builds.dedup_by(|next, kept| kept.absorb(next, &is_wanted));
        of_all_builds.retain(|of_build| is_wanted(of_build.platform));
        let mut findings: Vec<Finding> =
            of_all_builds.into_iter().map(BuildFinding::into_finding).collect();
        findings.sort_unstable_by(|one, other| report_order(one).cmp(&report_order(other)));
        findings
    }
}

fn report_order(finding: &Finding) -> impl Ord {
    (finding.place, finding.rule.name, identity(finding))
}

impl BuildFinding {
    /// Takes `other` in if it is the same finding in another build, and returns whether it is.
    fn absorb(&mut self, other: &mut Self, is_wanted: impl Fn(Option<Platform>) -> bool) -> bool {
        let is_same = identity(&other.finding) == identity(&self.finding)
            && other.occurrence == self.occurrence;
        if is_same && other.platform != self.platform {
            self.platform = None;
            // One platform may have the sound that was meant, and the other none.
            if is_wanted(other.platform)
                && self.finding.facts.edit().is_none()
                && other.finding.facts.edit().is_some()
            {
                std::mem::swap(&mut self.finding.facts, &mut other.finding.facts);
            }
        }
        is_same
    }

    fn into_finding(self) -> Finding {
        Finding { platform: self.platform.filter(|_| self.has_sibling), ..self.finding }
    }
}
