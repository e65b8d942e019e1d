//! Stores known faults. An entry holds no wording, offset, line or folder, so a repack does not
//! disturb it.

mod usage;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Finding, FindingKey};
use crate::failure::Failure;
use crate::formats::referrers;
use crate::input::Platform;
use crate::input::index::{code_of_version_1_label, field_of_version_2_label};
use crate::stored::Format;
pub use usage::BaselineUse;

pub const FORMAT: Format = Format {
    name: "osbd-lint baseline",
    version: 3,
    made_by: "osbd-lint --write-baseline FILE PATH",
};

/// Represents a [`FindingKey`] as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StoredKey {
    pub rule: String,
    /// Holds the subject: a resource, script or file.
    resource: String,
    /// Version 1 has none, and its entries hold in any level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    /// It is set if the fault is known on one platform only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub platform: Option<Platform>,
}

impl StoredKey {
    fn of(finding: &Finding) -> Self {
        let FindingKey { rule, subject, level, field, target } = &finding.key;
        Self {
            rule: (*rule).into(),
            resource: subject.name().to_string(),
            level: Some(*level),
            field: field.as_deref().map(String::from),
            target: target.as_ref().map(ToString::to_string),
            platform: finding.platform,
        }
    }

    /// Returns the key that version 1 would have stored for the same finding.
    fn in_version_1(&self) -> Self {
        let mut key = Self { level: None, ..self.clone() };
        match self.rule.as_str() {
            "bad-xml" | "bad-script" => key.field = None,
            "invalid-value" | "inverted-range" => key.target = None,
            _ => {}
        }
        key
    }

    /// Puts a code in place of the label that an older version stored as the field.
    fn replace_label(&mut self, version: u64) {
        let Some(field) = &mut self.field else { return };
        let is_referrer = referrers::has_known_tag(self.resource.as_bytes());
        if version == 1 && self.rule == "bad-sound-call" {
            *field = code_of_version_1_label(field).into();
        } else if version <= 2 && is_referrer && self.target.is_some() {
            *field = field_of_version_2_label(field).code().into();
        }
    }
}

impl fmt::Display for StoredKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on `{}`", self.rule, self.resource)?;
        if let Some(level) = self.level.filter(|&level| level != 0) {
            write!(f, " of level {level}")?;
        }
        match self.target.as_ref().or(self.field.as_ref()) {
            Some(detail) => write!(f, " (`{detail}`)"),
            None => Ok(()),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub key: StoredKey,
    /// One more finding of the same key is a new one.
    pub count: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "StoredBaseline")]
pub struct Baseline {
    findings: Vec<Entry>,
}

/// Represents a baseline of any version, before it is migrated.
#[derive(Deserialize)]
struct StoredBaseline {
    version: u64,
    findings: Vec<Entry>,
}

impl From<StoredBaseline> for Baseline {
    fn from(StoredBaseline { version, mut findings }: StoredBaseline) -> Self {
        findings.iter_mut().for_each(|entry| entry.key.replace_label(version));
        Self { findings }
    }
}

/// Says how many findings of each key a baseline has yet to account for.
#[derive(Default)]
pub(super) struct Allowance(BTreeMap<StoredKey, u32>);

impl Allowance {
    fn add(&mut self, key: StoredKey, count: u32) {
        let total = self.0.entry(key).or_default();
        *total = total.saturating_add(count);
    }

    /// Tells whether the baseline lists this finding. Each entry accounts for its `count` of them.
    pub fn take(&mut self, finding: &Finding) -> bool {
        let key = StoredKey::of(finding);
        let old_key = key.in_version_1();
        let on_both = |key: &StoredKey| StoredKey { platform: None, ..key.clone() };
        [&key, &on_both(&key), &old_key, &on_both(&old_key)].into_iter().any(|key| {
            match self.0.get_mut(key) {
                Some(count @ 1..) => {
                    *count -= 1;
                    true
                }
                _ => false,
            }
        })
    }

    pub fn into_entries(self) -> Vec<Entry> {
        let left = self.0.into_iter().filter(|&(_, count)| count > 0);
        left.map(|(key, count)| Entry { key, count }).collect()
    }
}

impl Baseline {
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Failure> {
        FORMAT.parse(bytes, path)
    }

    pub fn of(findings: &[Finding]) -> Self {
        let mut allowance = Allowance::default();
        for finding in findings {
            allowance.add(StoredKey::of(finding), 1);
        }
        Self { findings: allowance.into_entries() }
    }

    pub(super) fn into_allowance(self) -> Allowance {
        let mut allowance = Allowance::default();
        for Entry { key, count } in self.findings {
            allowance.add(key, count);
        }
        allowance
    }
}
