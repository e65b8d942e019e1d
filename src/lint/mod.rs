//! Runs the rules on each build of the input, and keeps the findings that are the user's to mend.

mod base;
pub mod baseline;
pub mod builds;
mod check;
pub mod policy;

use crate::input::{Files, Platform};
use crate::rules::{Finding, Rule, Severity};
pub use check::{Outcome, check, run_rules};

/// A finding, with what the run adds to it.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub severity: Severity,
    /// The only one of two builds in which it holds.
    pub platform: Option<Platform>,
    pub finding: Finding,
    /// Set if the finding was moved out of the base, where places have no offsets: its number among
    /// those of its kind there.
    pub base_place: Option<usize>,
}

impl Diagnostic {
    pub fn effect(&self) -> &str {
        self.finding.effect.as_deref().unwrap_or(self.rule.why)
    }

    pub fn help(&self) -> &str {
        self.finding.help.as_deref().unwrap_or(self.rule.fix)
    }

    /// The effect and the help as one text, for formats that have room for one.
    pub fn advice(&self) -> String {
        format!("{} {}", self.effect(), self.help())
    }

    /// The message, with the platform if it holds on one only.
    pub fn headline(&self) -> String {
        match self.platform {
            Some(platform) => format!("{} ({platform} only)", self.finding.message),
            None => self.finding.message.clone(),
        }
    }

    /// What baselines and ignores know it by: its resource, else its script, else its file's name.
    pub fn subject(&self, files: &Files) -> String {
        let named = self.finding.resource.as_ref().or(self.finding.script.as_ref());
        named.map_or_else(|| files[self.finding.place.file].name(), ToString::to_string)
    }
}
