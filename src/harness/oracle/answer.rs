//! What the linter must say of the faults that were planted.

use crate::harness::fixture::{Mark, Tree};
use crate::rules::Severity;

/// A fault in a game's content, before the game is written to files.
#[derive(Clone, Debug)]
pub struct Planted {
    rule: &'static str,
    severity: Severity,
    /// The name of the mark at which the finding must point.
    field: String,
}

impl Planted {
    pub fn error(rule: &'static str, field: impl Into<String>) -> Self {
        Self { rule, severity: Severity::Error, field: field.into() }
    }

    pub fn located_in(&self, tree: &Tree) -> Expected {
        Expected { rule: self.rule, severity: self.severity, mark: tree.mark(&self.field) }
    }
}

/// A finding that the linter must report.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Expected {
    pub rule: &'static str,
    pub severity: Severity,
    pub mark: Mark,
}

impl Expected {
    pub fn error(rule: &'static str, mark: Mark) -> Self {
        Self { rule, severity: Severity::Error, mark }
    }
}

/// Files, and every finding that they must give.
#[derive(Clone)]
pub struct Case {
    pub tree: Tree,
    pub expected: Vec<Expected>,
}

impl Case {
    pub fn new(tree: Tree, planted: &[Planted]) -> Self {
        let expected = planted.iter().map(|fault| fault.located_in(&tree)).collect();
        Self { tree, expected }
    }

    /// Sets a field to a value that is an error of this rule.
    pub fn break_field(&mut self, rule: &'static str, field: &str, value: u32) {
        self.tree.patch_number(field, value);
        self.expect_error(rule, field);
    }

    pub fn expect_error(&mut self, rule: &'static str, field: &str) {
        self.expected.push(Expected::error(rule, self.tree.mark(field)));
    }
}
