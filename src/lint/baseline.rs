//! Known faults. An entry holds no offset, line or folder, so a repack does not disturb it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Diagnostic;
use super::policy::Policy;
use crate::failure::Failure;
use crate::input::{Files, Platform};
use crate::stored::Format;

pub const FORMAT: Format = Format {
    name: "osbd-lint baseline",
    version: 1,
    made_by: "osbd-lint --write-baseline FILE PATH",
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key {
    rule: String,
    resource: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    /// Set if the fault is known on one platform only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub platform: Option<Platform>,
}

impl Key {
    fn of(diagnostic: &Diagnostic, files: &Files) -> Self {
        let finding = &diagnostic.finding;
        // The names of files and folders come in any letter case; those of resources do not.
        let fold = |name: String| {
            if finding.resource.is_some() { name } else { name.to_ascii_lowercase() }
        };
        Self {
            rule: diagnostic.rule.name.into(),
            resource: fold(diagnostic.subject(files)),
            field: finding.field.clone(),
            target: finding.target.as_ref().map(ToString::to_string),
            platform: diagnostic.platform,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on `{}`", self.rule, self.resource)?;
        self.target.as_ref().or(self.field.as_ref()).map_or(Ok(()), |it| write!(f, " (`{it}`)"))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub key: Key,
    /// One more finding of the same key is a new one.
    pub count: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Baseline {
    findings: Vec<Entry>,
}

fn entries(counts: BTreeMap<Key, u32>) -> impl Iterator<Item = Entry> {
    counts.into_iter().filter(|it| it.1 > 0).map(|(key, count)| Entry { key, count })
}

fn counts(entries: impl Iterator<Item = (Key, u32)>) -> BTreeMap<Key, u32> {
    let mut counts = BTreeMap::<_, u32>::new();
    for (key, count) in entries {
        let total = counts.entry(key).or_default();
        *total = total.saturating_add(count);
    }
    counts
}

impl Baseline {
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Failure> {
        FORMAT.parse(bytes, path)
    }

    pub fn of(diagnostics: &[Diagnostic], files: &Files) -> Self {
        let counts = counts(diagnostics.iter().map(|it| (Key::of(it, files), 1)));
        Self { findings: entries(counts).collect() }
    }

    /// Removes the known diagnostics. Returns the entries that matched nothing, of rules that ran.
    pub fn apply(
        self,
        diagnostics: &mut Vec<Diagnostic>,
        files: &Files,
        policy: &Policy,
    ) -> Vec<Entry> {
        let mut left = counts(self.findings.into_iter().map(|it| (it.key, it.count)));
        diagnostics.retain(|it| {
            let mut take = |key: Key| {
                let count = left.get_mut(&key).filter(|count| **count > 0);
                count.map(|count| *count -= 1).is_some()
            };
            let key = Key::of(it, files);
            !take(key.clone()) && !take(Key { platform: None, ..key })
        });
        let is_off =
            |name: &str| crate::rules::all().any(|rule| rule.name == name) && !policy.is_on(name);
        entries(left).filter(|entry| !is_off(&entry.key.rule)).collect()
    }
}
