//! Holds the user's choice of which findings count, and how much.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Finding, FindingKey};
use crate::rules::{self, Rule, Severity};

/// Switches one rule off for one resource, script or file.
#[derive(Clone, Debug)]
pub struct Ignore {
    pub rule: &'static str,
    pub resource: String,
}

impl Ignore {
    /// The names of files come in any letter case. Those of resources do not.
    fn covers(&self, key: &FindingKey) -> bool {
        self.rule == key.rule
            && key.resource().is_none_or(|resource| resource.to_string() == self.resource)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// Holds the severities that differ from the rules' own. `None` switches a rule off.
    pub severities: BTreeMap<&'static str, Option<Severity>>,
    pub ignores: Vec<Ignore>,
    pub deny_warnings: bool,
}

/// Says what became of the ignores.
#[derive(Debug, Default)]
pub struct IgnoreTally {
    pub findings: usize,
    /// Holds the ignores of rules that are on, which matched nothing.
    pub unused: Vec<Ignore>,
}

impl Policy {
    pub fn severity(&self, rule: &Rule) -> Option<Severity> {
        self.severities.get(rule.name).copied().unwrap_or(rule.severity)
    }

    pub fn is_on(&self, rule_name: &str) -> bool {
        rules::all().any(|rule| rule.name == rule_name && self.severity(rule).is_some())
    }

    /// Returns the rules that would have run, had the user not switched them off.
    pub fn allowed_rules(&self) -> impl Iterator<Item = &'static Rule> {
        rules::all().filter(|rule| rule.severity.is_some() && self.severity(rule).is_none())
    }

    /// Removes the findings that an ignore covers.
    pub(super) fn apply_ignores(&self, findings: &mut Vec<Finding>) -> IgnoreTally {
        if self.ignores.is_empty() {
            return IgnoreTally::default();
        }
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::default();
        for (position, ignore) in self.ignores.iter().enumerate() {
            by_name.entry(ignore.resource.to_ascii_lowercase()).or_default().push(position);
        }
        let mut is_used = vec![false; self.ignores.len()];
        let before = findings.len();
        findings.retain(|finding| {
            let subject = &finding.key.subject;
            let named = by_name.get(&subject.name().to_string().to_ascii_lowercase());
            let mut is_ignored = false;
            for &position in named.into_iter().flatten() {
                if self.ignores[position].covers(&finding.key) {
                    is_used[position] = true;
                    is_ignored = true;
                }
            }
            !is_ignored
        });
        let unused = self
            .ignores
            .iter()
            .zip(is_used)
            .filter(|&(ignore, is_used)| !is_used && self.is_on(ignore.rule));
        IgnoreTally {
            findings: before - findings.len(),
            unused: unused.map(|(ignore, _)| ignore.clone()).collect(),
        }
    }
}
