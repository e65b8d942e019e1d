//! For each rule: input that fires it, the finding as a user sees it, and a near miss.
//!
//! To test a new rule, write this in any test file, and accept the snapshot `rule-NAME`:
//!
//! ```text
//! use crate::rules::rule;
//!
//! #[test]
//! fn empty_group() {
//!     rule("empty-group")
//!         .fires_on(game([group("g", &[])]))
//!         .at("OSBDg.grp count")
//!         .but_not_on(game([group("g", &["beep.aif"])]));
//! }
//! ```
//!
//! Nothing has to be listed here. Only [`Firing::but_not_on`] takes that snapshot, a test below
//! asks for one for every rule, and `ci/test` fails on a snapshot that no test took.

mod heard;
mod level_files;
mod links;
mod mods;
mod packages;
mod plays;
mod records;
mod values;

use std::fs;

use osbd_lint::harness;

use crate::support::*;

pub fn rule(name: &'static str) -> RuleCase {
    RuleCase { name, args: "", base: None }
}

#[must_use = "nothing is checked before `but_not_on`"]
pub struct RuleCase {
    name: &'static str,
    args: &'static str,
    base: Option<Tree>,
}

impl RuleCase {
    /// Options for every run of the case, separated by spaces.
    pub fn with_args(self, args: &'static str) -> Self {
        Self { args, ..self }
    }

    /// The game that every run of the case gets as `--base`.
    pub fn on_base(self, game: Tree) -> Self {
        Self { base: Some(game), ..self }
    }

    /// The input must give one finding, of this rule.
    pub fn fires_on(self, input: Tree) -> Firing {
        Firing { case: self, input, mark: None }
    }

    fn run(&self, input: &Tree, more_args: &str) -> Run {
        let mut folder = Folder::empty().with("input", input);
        let mut args = format!(". {} {more_args}", self.args);
        if let Some(game) = &self.base {
            folder = folder.with("game", game);
            args += " --base ../game";
        }
        Run::of(&mut command_in(&folder.path("input"), &args))
    }

    fn lint(&self, input: &Tree, more_args: &str) -> Report {
        self.run(input, &format!("{more_args} --format json")).report()
    }
}

#[must_use = "nothing is checked before `but_not_on`"]
pub struct Firing {
    case: RuleCase,
    input: Tree,
    mark: Option<&'static str>,
}

impl Firing {
    /// The finding must point at the field that has this mark in the input.
    pub fn at(self, mark: &'static str) -> Self {
        Self { mark: Some(mark), ..self }
    }

    /// Runs the case. The near miss must give no finding, and `-A` must switch the rule off.
    #[track_caller]
    pub fn but_not_on(self, near_miss: Tree) {
        let Self { case, input, mark } = self;
        let report = case.lint(&input, "");
        assert_eq!(report.rules(), [case.name], "{:#?}", report.list("message"));
        if let Some(mark) = mark {
            report.assert_at(&input, &[(case.name, mark)]);
        }
        snapshot(&format!("rule-{}", case.name), &case.run(&input, "").stdout);
        assert_eq!(case.lint(&near_miss, "").list("message"), NOTHING, "on the near miss");
        assert_eq!(case.lint(&input, &format!("-A {}", case.name)).rules(), NOTHING, "with -A");
    }
}

#[test]
fn every_rule_has_a_firing_case_and_a_near_miss() {
    let untested: Vec<_> = harness::rules()
        .into_iter()
        .map(|(name, _)| name)
        .filter(|name| !repository(&format!("snapshots/rule-{name}.snap")).exists())
        .collect();
    assert_eq!(untested, NOTHING, "tests/it/rules/mod.rs says how to add a case");
}

#[test]
fn rules_page_is_current() {
    let path = repository("docs/rules.md");
    let page = harness::rules_page();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page,
        "docs/rules.md is stale: run UPDATE_DOCS=1 cargo test rules_page"
    );
}
