//! `rules`, `explain` and the rules page, all from the registry.

use std::io::{self, Write};

use serde::Serialize;

use super::JSON_VERSION;
use super::text::{BOLD, DIM, NOTE, paragraph, style_of};
use super::wrap;
use crate::rules::{self, FAMILIES, Rule};

pub fn write_list(width: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    let name_width = rules::all().map(|rule| rule.name.len()).max().unwrap_or(0);
    for family in FAMILIES {
        writeln!(out, "{BOLD}{}{BOLD:#}", family.title)?;
        for rule in family.rules() {
            let lead = format!("  {:name_width$}  {:9}", rule.name, rule.severity_word());
            paragraph(out, rule.severity.map_or(DIM, style_of), &lead, rule.what, width)?;
        }
        writeln!(out)?;
    }
    let hint = "`osbd-lint explain RULE` says what the game does, and how to fix it.";
    wrap::write(out, "", "", hint, width)
}

pub fn write_explanation(rule: &Rule, width: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    let title = format!("{BOLD}{}{BOLD:#} (default: {})", rule.name, rule.severity_word());
    wrap::write(out, "", "", &title, width)?;
    writeln!(out)?;
    paragraph(out, NOTE, "Fires when:  ", rule.what, width)?;
    paragraph(out, NOTE, "The result:  ", rule.why, width)?;
    paragraph(out, NOTE, "To fix it:   ", rule.help, width)
}

/// The field names are the keys of `rules --format json`.
#[derive(Serialize)]
struct Document {
    version: u32,
    rules: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    level: &'static str,
    what: &'static str,
    why: &'static str,
    fix: &'static str,
}

pub fn write_json<'a>(
    rules: impl Iterator<Item = &'a Rule>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let entry = |rule: &Rule| {
        let Rule { name, what, why, help, .. } = *rule;
        Entry { name, level: rule.severity_word(), what, why, fix: help }
    };
    super::write_json(out, &Document { version: JSON_VERSION, rules: rules.map(entry).collect() })
}

/// The text of `docs/rules.md`.
#[cfg(feature = "harness")]
pub fn page() -> String {
    let mut page = String::from(
        "# Rules\n\n\
         <!-- Made from src/rules. To update: UPDATE_DOCS=1 cargo test rules_page -->\n\n\
         An **error** means that the game refuses the file, crashes, or plays nothing or the wrong thing.\n\
         A **warning** means that it works, but probably not as meant. `-A`, `-W` and `-D` change a rule's severity.\n",
    );
    for family in FAMILIES {
        page += &format!("\n## {}\n", family.title);
        for rule in family.rules() {
            let Rule { name, what, why, help, .. } = rule;
            page += &format!(
                "\n### {name}\n\nDefault: {}. {what}\n\n{why}\n\n**Fix:** {help}\n",
                rule.severity_word()
            );
        }
    }
    page
}
