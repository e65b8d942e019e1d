//! The user's word on which findings count, and how much.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Diagnostic;
use crate::input::Files;
use crate::rules::{self, Rule, Severity};

/// One rule, switched off for one resource.
#[derive(Clone, Debug)]
pub struct Ignore {
    pub rule: &'static str,
    pub resource: String,
}

#[derive(Debug, Default)]
pub struct Policy {
    /// The levels that differ from the rules' own. `None` is off.
    pub levels: BTreeMap<&'static str, Option<Severity>>,
    pub ignores: Vec<Ignore>,
    pub deny_warnings: bool,
}

impl Policy {
    pub fn level(&self, rule: &Rule) -> Option<Severity> {
        self.levels.get(rule.name).copied().unwrap_or(rule.level)
    }

    pub fn is_on(&self, rule_name: &str) -> bool {
        rules::all().any(|rule| rule.name == rule_name && self.level(rule).is_some())
    }

    /// The rules that would have run, had the user not switched them off.
    pub fn allowed_rules(&self) -> impl Iterator<Item = &'static Rule> {
        rules::all().filter(|rule| rule.level.is_some() && self.level(rule).is_none())
    }

    /// Removes the ignored diagnostics. Returns their number, and the ignores that matched none.
    pub fn apply_ignores(
        &self,
        diagnostics: &mut Vec<Diagnostic>,
        files: &Files,
    ) -> (usize, Vec<Ignore>) {
        let key = |ignore: &Ignore| (ignore.rule, ignore.resource.clone());
        let mut matches: HashMap<_, usize> = self.ignores.iter().map(|it| (key(it), 0)).collect();
        if !matches.is_empty() {
            diagnostics.retain(|it| {
                matches
                    .get_mut(&(it.rule.name, it.subject(files)))
                    .map(|count| *count += 1)
                    .is_none()
            });
        }
        let unused = self
            .ignores
            .iter()
            .filter(|it| matches.get(&key(it)) == Some(&0) && self.is_on(it.rule));
        (matches.values().sum(), unused.cloned().collect())
    }
}
