//! Applies and renews a baseline. A run speaks only for the entries that it could have matched.

use std::cell::LazyCell;
use std::path::PathBuf;

use foldhash::{HashMap, HashSet};

use super::{Baseline, Entry};
use crate::failure::Failure;
use crate::formats::Name;
use crate::input::storage::Storage;
use crate::input::{FileId, Hearing, Layer, Named, Origin};
use crate::lint::{Session, Verdict};
use crate::{limits, rules, stored};

/// This rule judges a game's audio only if that is decoded.
const DECODING_RULE: &str = "bad-audio-data";

/// Says what a run does with a baseline file.
#[derive(Clone, Debug)]
pub enum BaselineUse {
    /// It hides the findings that the file lists.
    Apply(PathBuf),
    /// It lists its own findings, and keeps the file's entries for what it did not check.
    Renew(PathBuf),
}

impl BaselineUse {
    pub fn path(&self) -> &PathBuf {
        let (Self::Apply(path) | Self::Renew(path)) = self;
        path
    }

    pub(in crate::lint) fn read(&self, storage: &dyn Storage) -> Result<Baseline, Failure> {
        let path = self.path();
        if matches!(self, Self::Renew(_)) && storage.kind(path).is_err() {
            return Ok(Baseline::default());
        }
        match (self, stored::read(storage, path, limits::STORED_FILE_BYTES)?) {
            (Self::Renew(_), bytes) if bytes.trim_ascii().is_empty() => Ok(Baseline::default()),
            (_, bytes) => Baseline::parse(&bytes, path),
        }
    }
}

impl Session {
    pub(in crate::lint) fn apply_stored_baseline(&self, verdict: &mut Verdict) {
        if let (Some(BaselineUse::Apply(_)), Some(known)) = (&self.options.baseline, &self.baseline)
        {
            let unmatched = verdict.remove_known(known.clone());
            [verdict.stale_baseline, _] = self.split_by_reach(unmatched, verdict);
        }
    }

    /// Makes the baseline that is to be written, if the options ask for one, and applies it.
    pub(crate) fn renew_baseline(&self, verdict: &mut Verdict) -> Option<Baseline> {
        let Some(BaselineUse::Renew(_)) = self.options.baseline else { return None };
        let mut unmatched = self.baseline.clone()?.into_allowance();
        verdict.findings.iter().for_each(|finding| _ = unmatched.take(finding));
        let [_, kept] = self.split_by_reach(unmatched.into_entries(), verdict);
        let mut renewed = Baseline::of(&verdict.findings);
        verdict.remove_known(renewed.clone());
        renewed.findings.extend(kept);
        Some(Baseline { findings: renewed.into_allowance().into_entries() })
    }

    /// Returns the entries that this run would have matched if their faults were still there, and
    /// then the others.
    fn split_by_reach(&self, entries: Vec<Entry>, verdict: &Verdict) -> [Vec<Entry>; 2] {
        let files = &self.inventory.files;
        let sees_whole_mod = LazyCell::new(|| self.sees_whole_mod());
        let holders = LazyCell::new(|| self.holders());
        let undecoded = LazyCell::new(|| self.undecoded_sounds());
        let (checked, others) = entries.into_iter().partition(|Entry { key, .. }| {
            let is_off = rules::find(&key.rule)
                .is_ok_and(|rule| self.options.policy.severity(rule).is_none());
            let is_unjudged = verdict.skipped_rules.iter().any(|skipped| skipped.rule == key.rule)
                || key.rule == DECODING_RULE && undecoded.contains(&key.resource)
                || key.target.is_some() && verdict.unchecked_links > 0;
            let is_linted = || {
                let all = holders.get(&key.resource.to_ascii_lowercase()).into_iter().flatten();
                let mut fitting = all.filter(|(_, origin)| {
                    (key.platform.is_none() || origin.is_for(key.platform))
                        && key.level.is_none_or(|level| level == 0 || level == origin.level)
                });
                fitting.clone().next().is_some()
                    && fitting.all(|(file, _)| files.is_linted(file.whole()))
            };
            !is_off
                && !is_unjudged
                && key.platform.is_none_or(|platform| verdict.platforms.contains(&platform))
                && (is_linted() || *sees_whole_mod)
        });
        [checked, others]
    }

    /// Tells whether the run has read the whole mod. That is what the config names, or else the
    /// folder that holds the baseline. Failing both, any sound data nearby may be a part of it.
    fn sees_whole_mod(&self) -> bool {
        let real_path = |path: &PathBuf| self.storage.real_path(path).ok();
        let baseline = self.options.baseline.as_ref().and_then(|usage| real_path(usage.path()));
        let holds_baseline = baseline.is_some_and(|baseline| {
            self.options.paths.iter().filter_map(real_path).any(|path| baseline.starts_with(path))
        });
        !self.is_partial
            && (self.has_context || holds_baseline || self.surroundings().outside.is_empty())
    }

    fn undecoded_sounds(&self) -> HashSet<String> {
        let sounds = self.inventory.own_layers().flat_map(|layer| &layer.sounds);
        let undecoded = sounds.filter(|sound| matches!(sound.hearing, Hearing::NotDecoded));
        undecoded.map(|sound| sound.name.to_string()).collect()
    }

    /// Returns the files that hold each subject of a finding, by its name in lower case.
    fn holders(&self) -> HashMap<String, Vec<(FileId, Origin)>> {
        let mut holders: HashMap<_, Vec<_>> = HashMap::default();
        for layer in self.inventory.own_layers() {
            let named =
                resources(layer).map(|(name, file, origin)| (name.to_string(), file, origin));
            let files = (layer.files.iter())
                .map(|&(file, origin)| (self.inventory.files[file].name(), file, origin));
            for (name, file, origin) in named.chain(files) {
                holders.entry(name.to_ascii_lowercase()).or_default().push((file, origin));
            }
        }
        holders
    }
}

fn resources(layer: &Layer) -> impl Iterator<Item = (&Name, FileId, Origin)> {
    fn of(resource: &impl Named) -> (&Name, FileId, Origin) {
        (resource.name(), resource.id().file, resource.origin())
    }
    (layer.osbds.iter().map(of))
        .chain(layer.sounds.iter().map(of))
        .chain(layer.referrers.iter().map(of))
        .chain(layer.scripts.iter().map(of))
        .chain(layer.patches.iter().map(|patch| (&patch.target, patch.file, patch.origin)))
}
