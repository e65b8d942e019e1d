//! For each rule, a faulty input and its mended form, as `explain` and the rules page show them.
//!
//! Both are listings. A line at the margin is a file's path, and the lines below it are what the
//! file holds: the lines that matter of a text file, and a description of any other. A line that
//! starts with [`PROMPT`] is the command to lint them with. `tests/it/examples` makes real files
//! of each listing and lints them, so it has to know each phrase of a description.

mod audio;
mod level_files;
mod links;
mod mods;
mod packages;
mod plays;
mod records;
mod values;

use super::Rule;

pub const PROMPT: &str = "> ";

#[derive(Debug)]
pub struct Example {
    rule: &'static str,
    /// What went wrong, or what a reader must know to see it.
    pub note: &'static str,
    faulty: &'static str,
    mended: &'static str,
}

const FAMILIES: &[&[Example]] = &[
    level_files::EXAMPLES,
    records::EXAMPLES,
    links::EXAMPLES,
    values::EXAMPLES,
    audio::EXAMPLES,
    mods::EXAMPLES,
    packages::EXAMPLES,
    plays::EXAMPLES,
];

fn all() -> impl Iterator<Item = &'static Example> {
    FAMILIES.iter().copied().flatten()
}

impl Example {
    pub fn of(rule: &Rule) -> &'static Self {
        all().find(|example| example.rule == rule.name).expect("every rule has an example")
    }

    pub fn faulty(&self) -> String {
        at_the_margin(self.faulty)
    }

    pub fn mended(&self) -> String {
        at_the_margin(self.mended)
    }
}

fn at_the_margin(listing: &str) -> String {
    textwrap::dedent(listing.trim_start_matches('\n'))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_rule_has_one_example() {
        let mut shown: Vec<_> = super::all().map(|example| example.rule).collect();
        let mut rules: Vec<_> = crate::rules::all().map(|rule| rule.name).collect();
        shown.sort_unstable();
        rules.sort_unstable();
        assert_eq!(shown, rules, "add the example in src/rules/examples");
    }
}
