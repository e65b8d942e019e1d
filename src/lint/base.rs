//! Tells the faults that a mod brings from those of the game under it.

use foldhash::HashMap;

use super::{Finding, FindingKey};
use crate::input::Files;
use crate::rules::{Severity, Subject};

/// Holds the findings that the base has without the mod.
pub struct BaseFindings {
    /// They are held by their keys with level 0, since a loose file does not know the level of what
    /// it replaces.
    by_key: HashMap<FindingKey, Vec<Occurrence>>,
    /// Holds the worst finding at each field, whatever name it holds.
    by_field: HashMap<FindingKey, Severity>,
}

struct Occurrence {
    level: u8,
    severity: Severity,
    /// Tells whether a finding in the mod's own files has been put down to it.
    is_inherited: bool,
}

fn in_any_level(key: &FindingKey) -> FindingKey {
    FindingKey { level: 0, ..key.clone() }
}

/// Returns the key of the place at fault. A resource's field is one place, whatever name it holds.
/// A script's command may be many, which their names tell apart.
fn field_of(key: &FindingKey) -> FindingKey {
    let target = key.target.clone().filter(|_| matches!(key.subject, Subject::Script(_)));
    FindingKey { target, ..key.clone() }
}

impl BaseFindings {
    pub fn new(findings: Vec<Finding>) -> Self {
        let mut known = Self { by_key: HashMap::default(), by_field: HashMap::default() };
        for Finding { key, severity, .. } in
            findings.into_iter().filter(|finding| !finding.facts.is_of_silent_play())
        {
            let occurrence = Occurrence { level: key.level, severity, is_inherited: false };
            known.by_key.entry(in_any_level(&key)).or_default().push(occurrence);
            let worst = known.by_field.entry(field_of(&key)).or_insert(severity);
            *worst = severity.max(*worst);
        }
        known
    }

    /// Drops the findings that the base has anyway. Returns how many lay in the mod's own files.
    pub fn drop_from(mut self, findings: &mut Vec<Finding>, files: &Files) -> usize {
        let mut inherited = 0;
        findings.retain(|finding| {
            if files.is_in_base(finding.place) {
                return !self.has_in_base(finding, files);
            }
            let is_inherited = self.take_inherited(finding);
            inherited += usize::from(is_inherited);
            !is_inherited
        });
        inherited
    }

    fn has_in_base(&self, finding: &Finding, files: &Files) -> bool {
        let is_same = |known: &Occurrence| {
            known.level == finding.key.level && known.severity >= finding.severity
        };
        let occurrences = self.by_key.get(&in_any_level(&finding.key));
        if occurrences.is_some_and(|occurrences| occurrences.iter().any(is_same)) {
            return true;
        }
        // What is left of a fault that the mod mends in part has another target, but is not new.
        self.by_field.get(&field_of(&finding.key)).is_some_and(|&worst| worst >= finding.severity)
            && finding.related(files).is_empty()
    }

    /// Tells whether a finding in the mod's own files is one of the base's. Each of those counts
    /// once: a mod's copy of a resource may keep a fault, but not add a second like it.
    fn take_inherited(&mut self, finding: &Finding) -> bool {
        let level = finding.key.level;
        let Some(occurrences) = self.by_key.get_mut(&in_any_level(&finding.key)) else {
            return false;
        };
        let fitting = occurrences.iter_mut().find(|known| {
            !known.is_inherited
                && known.severity >= finding.severity
                && (level == 0 || level == known.level)
        });
        let Some(known) = fitting else { return false };
        known.is_inherited = true;
        true
    }
}
