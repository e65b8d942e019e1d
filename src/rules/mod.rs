//! Holds the registry, and the rules: small functions from the game to findings.
//!
//! A rule is an entry in its file's `RULES`, the function that the entry names, and a struct of
//! the [`Facts`] that it found. The entry's text and example feed `rules`, `explain`, SARIF and
//! `docs/rules.md`.

mod asking;
mod audio;
mod building;
mod consequence;
mod cycles;
mod diagnosis;
mod dialogue;
mod draft;
mod draws;
mod edit;
mod example;
mod faults;
mod file_names;
mod files;
mod ignored;
mod installation;
mod level_names;
mod links;
mod modded_base;
mod mods;
mod names;
mod packages;
mod patches;
mod platform_gap;
mod plays;
mod records;
mod replacements;
mod script_calls;
mod scripts;
mod sources;
mod speed;
mod stale;
mod stock_silence;
mod unused;
mod values;
mod volumes;
mod wording;

use serde::Serialize;

use crate::failure::Failure;
use crate::game::{self, Game};
pub use audio::Mark;
pub use building::quoted;
pub use draft::{Draft, Subject};
pub use edit::{Edit, Safety};
pub use example::Example;
pub use modded_base::on_excused;
pub use wording::{Facts, Related, Wording};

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
    /// It is `None` if the rule is off by default.
    pub severity: Option<Severity>,
    /// Says when it fires, in one sentence.
    pub what: &'static str,
    /// Says what the game then does. A finding with nothing more exact to say shows this and
    /// `help`.
    pub why: &'static str,
    pub help: &'static str,
    pub example: Example,
    pub check: fn(&Game<'_>) -> Vec<Draft>,
    /// Says why the rule could not judge something in a game. Each reason follows the word "as".
    pub skip_reasons: SkipReasons,
}

type SkipReasons = fn(&Game<'_>) -> Vec<&'static str>;

const NEVER_SKIPPED: SkipReasons = |_| Vec::new();
const NEEDS_BASE: &str = "it needs `--base` or `--standalone`";

impl Rule {
    pub fn skipped(&self, game: &Game<'_>) -> impl Iterator<Item = Skipped> {
        (self.skip_reasons)(game).into_iter().map(|reason| Skipped { rule: self.name, reason })
    }

    pub fn severity_word(&self) -> &'static str {
        self.severity.map_or("off", Severity::word)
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

pub static FAMILIES: &[Family] = &[
    Family {
        title: "Level files",
        parts: &[files::RULES, level_names::RULES, file_names::RULES, ignored::RULES],
    },
    Family { title: "Records", parts: &[records::RULES] },
    Family {
        title: "Links",
        parts: &[links::RULES, cycles::RULES, stock_silence::RULES, names::RULES],
    },
    Family { title: "Values", parts: &[values::RULES, volumes::RULES, draws::RULES, speed::RULES] },
    Family { title: "Audio", parts: &[audio::RULES] },
    Family {
        title: "Mods",
        parts: &[mods::RULES, replacements::RULES, platform_gap::RULES, modded_base::RULES],
    },
    Family { title: "Packages", parts: &[installation::RULES, packages::RULES, patches::RULES] },
    Family { title: "Building", parts: &[sources::RULES] },
    Family {
        title: "Who plays what",
        parts: &[plays::RULES, scripts::RULES, script_calls::RULES, dialogue::RULES, unused::RULES],
    },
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

/// Represents a rule that had something to judge in a game, but could not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skipped {
    pub rule: &'static str,
    pub reason: &'static str,
}
