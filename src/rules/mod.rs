//! The registry, and the rules: small functions from the game's model to findings.
//!
//! A rule is one entry in its family's `RULES`, and the function that the entry names. The
//! entry's text feeds `rules`, `explain`, SARIF and `docs/rules.md`.

mod dangling;
mod files;
mod finding;
mod links;
mod mods;
mod names;
mod plays;
mod records;
mod scripts;
mod speed;
mod unused;
mod values;

use serde::Serialize;

use crate::failure::Failure;
use crate::game::{self, Game};
pub use finding::Finding;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It works, but probably not as meant.
    Warning,
    /// The game refuses the file, crashes, or plays nothing or the wrong thing.
    Error,
}

impl Severity {
    pub fn word(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

const ERROR: Option<Severity> = Some(Severity::Error);
const WARNING: Option<Severity> = Some(Severity::Warning);
const OFF: Option<Severity> = None;

#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    /// `None` if it is off by default.
    pub level: Option<Severity>,
    /// When it fires, in one sentence.
    pub what: &'static str,
    /// What the game then does. A finding with nothing more exact to say shows this and `fix`.
    pub why: &'static str,
    pub fix: &'static str,
    pub check: fn(&Game<'_>) -> Vec<Finding>,
}

impl Rule {
    pub fn level_word(&self) -> &'static str {
        self.level.map_or("off", Severity::word)
    }
}

pub struct Family {
    pub title: &'static str,
    parts: &'static [&'static [Rule]],
}

impl Family {
    pub fn rules(&self) -> impl Iterator<Item = &'static Rule> + use<> {
        self.parts.iter().copied().flatten()
    }
}

pub static FAMILIES: [Family; 6] = [
    Family { title: "Level files", parts: &[files::RULES] },
    Family { title: "Records", parts: &[records::RULES] },
    Family { title: "Links", parts: &[links::RULES, names::RULES] },
    Family { title: "Values", parts: &[values::RULES, speed::RULES] },
    Family { title: "Mods", parts: &[mods::RULES] },
    Family { title: "Who plays what", parts: &[plays::RULES, scripts::RULES, unused::RULES] },
];

pub fn all() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(Family::rules)
}

pub fn find(name: &str) -> Result<&'static Rule, Failure> {
    all().find(|rule| rule.name == name).ok_or_else(|| {
        let help = match game::nearest(name, all().map(|rule| rule.name)) {
            Some(nearest) => format!("Did you mean `{nearest}`?"),
            None => "`osbd-lint rules` lists them all.".into(),
        };
        Failure::new(format!("there is no rule called `{name}`")).help(help)
    })
}
