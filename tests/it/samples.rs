//! The samples in `corpus/samples`, against their answers in `expected.json`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::support::*;

/// The families that must pass. `SAMPLES=PREFIX cargo test the_samples_give` tries any others.
const FAMILIES: &[&str] = &[
    "fixes/",
    "game/",
    "harm/",
    "heard/",
    "listening/",
    "mod/",
    "packages/",
    "referrers/",
    "verdicts/",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    /// Where it runs, from `corpus/samples`.
    #[serde(default)]
    cwd: String,
    args: Vec<String>,
    exit: i32,
    /// Each is some keys of a finding that must be there.
    #[serde(default)]
    findings: Vec<Map<String, Value>>,
    /// The rules that may have other findings.
    #[serde(default)]
    allow: Vec<String>,
    #[serde(default)]
    summary: Map<String, Value>,
    /// The folder, from `cwd`, that a copy of `cwd` must equal after the run.
    fixed: Option<String>,
}

impl Sample {
    fn differences(&self) -> Vec<String> {
        let folder = repository("corpus/samples").join(&self.cwd);
        let Some(fixed) = &self.fixed else {
            let mut command = command_in(&folder, "");
            return self.differences_of(&Run::of(command.args(&self.args).arg("--format=json")));
        };

        let copy = Folder::empty().with("copy", &Tree::read(&folder).unwrap());
        let mut command = command_in(&copy.path("copy"), "");
        for arg in &self.args {
            // What lies outside the folder was not copied.
            command.arg(if arg.starts_with("..") { folder.join(arg) } else { arg.into() });
        }
        let mut differences = self.differences_of(&Run::of(command.arg("--format=json")));
        let found = Tree::read(&copy.path("copy")).unwrap().files;
        let expected = Tree::read(&folder.join(fixed)).unwrap().files;
        for path in found.keys().chain(expected.keys()).collect::<BTreeSet<_>>() {
            if found.get(path) != expected.get(path) {
                differences.push(format!("{path} differs after the fix"));
            }
        }
        differences
    }

    fn differences_of(&self, run: &Run) -> Vec<String> {
        let mut differences = Vec::new();
        if run.code != self.exit {
            differences.push(format!("exit {}, expected {}. {}", run.code, self.exit, run.stderr));
        }
        if run.code == 2 {
            return differences;
        }

        let report = run.report();
        let mut unmatched = report.findings().to_vec();
        for expected in &self.findings {
            let matches = |found: &Value| expected.iter().all(|(key, value)| found[key] == *value);
            if let Some(position) = unmatched.iter().position(matches) {
                unmatched.remove(position);
            } else {
                differences.push(format!("missing {}", Value::from(expected.clone())));
            }
        }
        for finding in unmatched {
            if !self.allow.iter().any(|rule| finding["rule"] == *rule) {
                differences.push(format!("unexpected {}: {}", finding["rule"], finding["message"]));
            }
        }
        for (key, expected) in &self.summary {
            let found = report.summary(key);
            if found != expected {
                differences.push(format!("summary {key} is {found}, expected {expected}"));
            }
        }
        differences
    }
}

#[test]
fn the_samples_give_their_answers() {
    let answers = std::fs::read(repository("corpus/samples/expected.json")).unwrap();
    let samples: BTreeMap<String, Sample> = serde_json::from_slice(&answers).unwrap();
    let chosen = std::env::var("SAMPLES").ok();
    let families = chosen.as_deref().map_or(FAMILIES.to_vec(), |prefix| vec![prefix]);

    let mut wrong = Vec::new();
    for family in families {
        let members: Vec<_> = samples.iter().filter(|(name, _)| name.starts_with(family)).collect();
        assert!(!members.is_empty(), "no sample's name starts with `{family}`");
        for (name, sample) in members {
            wrong.extend(sample.differences().iter().map(|line| format!("{name}: {line}")));
        }
    }
    assert!(wrong.is_empty(), "\n{}\n", wrong.join("\n"));
}
