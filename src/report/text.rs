//! Text for a terminal. Whatever comes from a file goes through [`printable`] first.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::rules::Severity;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const NOTE: Style = AnsiColor::Cyan.on_default().bold();

pub fn style_of(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD,
        Severity::Warning => DOUBTFUL,
    }
}

/// Spells out the characters that would steer a terminal, reorder a line, or be illegal in XML.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_invisible = matches!(
            character,
            '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}'
        );
        if character.is_control() || is_invisible {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    // GitHub's runner takes this for a command anywhere in a line of a job's output.
    match shown.contains("##[") {
        true => shown.replace("##[", "##\\["),
        false => shown,
    }
}

/// Such as "1 error" or "2 errors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Writes `lead` in `style`, then `text`, wrapped so that it stays clear of the lead.
pub fn paragraph(
    out: &mut dyn Write,
    style: Style,
    lead: &str,
    text: &str,
    width: Option<usize>,
) -> io::Result<()> {
    const NARROWEST: usize = 30;
    let (text, indent) = (printable(text), lead.chars().count());
    let lines = match width {
        Some(width) => {
            let options = textwrap::Options::new(width.saturating_sub(indent).max(NARROWEST));
            textwrap::wrap(
                &text,
                options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation),
            )
        }
        None => vec![text.as_str().into()],
    };
    writeln!(out, "{style}{lead}{style:#}{}", lines.join(&format!("\n{:indent$}", "")))
}
