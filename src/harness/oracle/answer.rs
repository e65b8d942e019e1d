//! Describes what the linter must say of the faults that were planted.

use std::collections::BTreeSet;

use crate::build::Settings;
use crate::harness::fixture::{Mark, Tree};
use crate::input::Platform;
use crate::rules::Severity;

/// Represents a fault in a game's content, before the game is written to files.
#[derive(Clone, Debug)]
pub struct Planted {
    rule: &'static str,
    severity: Severity,
    /// Holds the name of the mark at which the finding must point.
    field: String,
}

impl Planted {
    pub fn error(rule: &'static str, field: impl Into<String>) -> Self {
        Self { rule, severity: Severity::Error, field: field.into() }
    }

    pub fn warning(rule: &'static str, field: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(rule, field) }
    }

    fn located_in(&self, tree: &Tree) -> Expected {
        Expected { severity: self.severity, ..Expected::error(self.rule, tree.mark(&self.field)) }
    }
}

/// Represents a finding that the linter must report.
#[derive(Clone, Debug)]
pub struct Expected {
    pub rule: &'static str,
    pub severity: Severity,
    pub place: Place,
    /// This is set if the fault is on one platform only.
    pub platform: Option<Platform>,
}

#[derive(Clone, Debug)]
pub enum Place {
    Field(Mark),
    /// The finding may be anywhere in a file whose path starts so.
    Within(String),
}

impl From<Mark> for Place {
    fn from(mark: Mark) -> Self {
        Self::Field(mark)
    }
}

impl From<String> for Place {
    fn from(path: String) -> Self {
        Self::Within(path)
    }
}

impl Place {
    pub fn is_in(&self, file: &str) -> bool {
        match self {
            Self::Field(mark) => mark.file == file,
            Self::Within(path) => file.starts_with(path),
        }
    }

    pub fn holds(&self, found: &Mark) -> bool {
        match self {
            Self::Field(mark) => mark == found,
            Self::Within(_) => self.is_in(&found.file),
        }
    }
}

impl Expected {
    pub fn error(rule: &'static str, place: impl Into<Place>) -> Self {
        Self { rule, severity: Severity::Error, place: place.into(), platform: None }
    }

    pub fn warning(rule: &'static str, place: impl Into<Place>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(rule, place) }
    }

    pub fn only_on(self, platform: Platform) -> Self {
        Self { platform: Some(platform), ..self }
    }
}

/// Holds files, and every finding that they must give.
#[derive(Clone, Default)]
pub struct Case {
    pub tree: Tree,
    /// Holds the game that the files go on top of. Without one they stand alone.
    pub base: Option<Tree>,
    /// Holds the path of a file that is listed, but cannot be opened.
    pub unreadable: Option<String>,
    /// With these settings, the files are judged as `build` would pack them.
    pub build: Option<Settings>,
    pub expected: Vec<Expected>,
}

impl Case {
    pub fn new(tree: Tree, planted: &[Planted]) -> Self {
        let expected = planted.iter().map(|fault| fault.located_in(&tree)).collect();
        Self { tree, expected, ..Self::default() }
    }

    pub fn on(self, base: Tree) -> Self {
        Self { base: Some(base), ..self }
    }

    /// Sets a field to a value that is an error of this rule.
    pub fn break_field(&mut self, rule: &'static str, field: &str, value: u32) {
        self.tree.patch_number(field, value);
        self.expect_error(rule, field);
    }

    pub fn expect_error(&mut self, rule: &'static str, field: &str) {
        self.expected.push(Expected::error(rule, self.tree.mark(field)));
    }

    pub fn expect_warning(&mut self, rule: &'static str, field: &str) {
        self.expected.push(Expected::warning(rule, self.tree.mark(field)));
    }

    /// Returns the files and folders at the top of the tree, but those that go with a `.dat`.
    pub fn top_paths(&self) -> Vec<String> {
        let paths = self.tree.files.keys().filter_map(|path| path.split('/').next());
        let named = paths.filter(|path| !path.ends_with(".raw") && !path.ends_with(".sep"));
        BTreeSet::from_iter(named).into_iter().map(String::from).collect()
    }
}
