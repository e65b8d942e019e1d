//! `rules`, `explain` and the rules page, all from the registry.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::JSON_VERSION;
use super::text::{BOLD, DIM, NOTE, paragraph, style_of};
use crate::rules::{self, FAMILIES, Rule};

pub fn write_list(width: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    let name_width = rules::all().map(|rule| rule.name.len()).max().unwrap_or(0);
    for family in &FAMILIES {
        writeln!(out, "{BOLD}{}{BOLD:#}", family.title)?;
        for rule in family.rules() {
            let lead = format!("  {:name_width$}  {:9}", rule.name, rule.level_word());
            paragraph(out, rule.level.map_or(DIM, style_of), &lead, rule.what, width)?;
        }
        writeln!(out)?;
    }
    writeln!(out, "`osbd-lint explain RULE` says what the game does, and how to fix it.")
}

pub fn write_explanation(rule: &Rule, width: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#} (default: {})\n", rule.name, rule.level_word())?;
    paragraph(out, NOTE, "Fires when:  ", rule.what, width)?;
    paragraph(out, NOTE, "The result:  ", rule.why, width)?;
    paragraph(out, NOTE, "To fix it:   ", rule.fix, width)
}

pub fn write_json<'a>(
    rules: impl Iterator<Item = &'a Rule>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let rules = rules.map(|it| json!({"name": it.name, "level": it.level_word(), "what": it.what, "why": it.why, "fix": it.fix}));
    super::write_json(out, &json!({"version": JSON_VERSION, "rules": rules.collect::<Value>()}))
}

/// The text of `docs/rules.md`.
#[cfg(feature = "harness")]
pub fn page() -> String {
    let mut page = String::from(
        "# Rules\n\n\
         <!-- Made from src/rules. To update: UPDATE_DOCS=1 cargo test rules_page -->\n\n\
         An **error** means that the game refuses the file, crashes, or plays nothing or the wrong thing.\n\
         A **warning** means that it works, but probably not as meant. `-A`, `-W` and `-D` change a rule's level.\n",
    );
    for family in &FAMILIES {
        page += &format!("\n## {}\n", family.title);
        for rule in family.rules() {
            let Rule { name, what, why, fix, .. } = rule;
            page += &format!(
                "\n### {name}\n\nDefault: {}. {what}\n\n{why}\n\n**Fix:** {fix}\n",
                rule.level_word()
            );
        }
    }
    page
}
