//! Writes `rules`, `explain` and the rules page, all from the registry.

use std::io::{self, Write};

use anstyle::Style;
use serde::Serialize;

use super::JSON_VERSION;
use super::text::{BAD, BOLD, DIM, GOOD, NOTE, paragraph, style_of};
use super::wrap;
use crate::rules::Example;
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
    let hint =
        "`osbd-lint explain RULE` says what the game does and how to fix it, with an example.";
    wrap::write(out, "", "", hint, width)
}

pub fn write_explanation(rule: &Rule, width: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    let title = format!("{BOLD}{}{BOLD:#} (default: {})", rule.name, rule.severity_word());
    wrap::write(out, "", "", &title, width)?;
    writeln!(out)?;
    paragraph(out, NOTE, "Fires when:  ", rule.what, width)?;
    paragraph(out, NOTE, "The result:  ", rule.why, width)?;
    paragraph(out, NOTE, "To fix it:   ", rule.help, width)?;

    let example = &rule.example;
    let faulty = example.faulty();
    let mended = example.mended();
    writeln!(out)?;
    paragraph(out, NOTE, "Example:     ", example.note, width)?;
    write_listing(&faulty, &mended, BAD, width, out)?;
    writeln!(out, "\n{NOTE}Use instead:{NOTE:#}")?;
    write_listing(&mended, &faulty, GOOD, width, out)
}

/// Writes `listing` after a blank line. The lines that `other` lacks get the style `changed`.
fn write_listing(
    listing: &str,
    other: &str,
    changed: Style,
    width: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out)?;
    for line in listing.lines() {
        let is_in_both = other.lines().any(|other_line| other_line == line);
        let style = if is_in_both { Style::new() } else { changed };
        let text = line.trim_start();
        let margin = " ".repeat(4 + line.len() - text.len());
        // A command is there to be copied, so it is never broken.
        let width = width.filter(|_| !text.starts_with(Example::PROMPT));
        wrap::write(
            out,
            &format!("{margin}{style}"),
            &format!("{margin}  "),
            &format!("{text}{style:#}"),
            width,
        )?;
    }
    Ok(())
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
    example: ExampleEntry,
}

#[derive(Serialize)]
struct ExampleEntry {
    note: &'static str,
    faulty: String,
    mended: String,
}

impl ExampleEntry {
    fn of(rule: &Rule) -> Self {
        let example = &rule.example;
        Self { note: example.note, faulty: example.faulty(), mended: example.mended() }
    }
}

pub fn write_json<'a>(
    rules: impl Iterator<Item = &'a Rule>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let entry = |rule: &Rule| {
        let Rule { name, what, why, help, .. } = *rule;
        Entry {
            name,
            level: rule.severity_word(),
            what,
            why,
            fix: help,
            example: ExampleEntry::of(rule),
        }
    };
    super::write_json(out, &Document { version: JSON_VERSION, rules: rules.map(entry).collect() })
}

/// Returns the text of `docs/rules.md`.
#[cfg(feature = "harness")]
pub fn page() -> String {
    let mut page = String::from(
        "# Rules\n\n\
         <!-- Made from src/rules. To update: UPDATE_DOCS=1 cargo test rules_page -->\n\n\
         Each finding names its rule, and `osbd-lint explain RULE` prints that rule's text. A **SNDD** is one recording, and an\n\
         **OSBD** is an ambient, an impulse or a group: the [tutorial](tutorial.md#how-oni-finds-a-sound) has a picture.\n\n\
         An **error** means that the game refuses the file, crashes, or plays nothing or the wrong thing.\n\
         A **warning** means that it works, but probably not as meant. `-A`, `-W` and `-D` change a rule's severity.\n\n\
         An example lists files. Below a text file are the lines that matter, with `...` where some are left out. Below audio or\n\
         a packed file is a description of it. The files lie in a folder `MyMod`, which is linted with `--base GameDataFolder`\n\
         unless it is a game itself, or a line that starts with `>` gives another command. The sounds' names are made up.\n",
    );
    for family in FAMILIES {
        page += &format!("\n## {}\n", family.title);
        for rule in family.rules() {
            let Rule { name, what, why, help, .. } = rule;
            page += &format!(
                "\n### {name}\n\nDefault: {}. {what}\n\n{why}\n\n**Fix:** {help}\n",
                rule.severity_word()
            );
            let ExampleEntry { note, faulty, mended } = ExampleEntry::of(rule);
            page += &format!("\n**Example:** {note}\n\n```text\n{faulty}\n```\n");
            page += &format!("\nUse instead:\n\n```text\n{mended}\n```\n");
        }
    }
    page
}
