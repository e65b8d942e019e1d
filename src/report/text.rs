//! Styles and escapes text for a terminal. Whatever comes from a file goes through [`printable`]
//! first.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::wrap;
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

/// Words a tag such as `error[missing-sound]`, in the severity's colour.
pub fn tag(severity: Severity, rule: &str) -> String {
    let style = style_of(severity);
    format!("{style}{}[{rule}]{style:#}", severity.word())
}

/// Tells whether the character would steer a terminal, reorder a line, or be illegal in XML.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Spells out the unprintable characters.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    // GitHub's runner takes this for a command anywhere in a line of a job's output.
    shown.replace("##[", "##\\[")
}

/// Makes text [`printable`] at the start of a line, where `::` would be a workflow command.
pub fn printable_first(text: &str) -> String {
    let guard = if text.trim_start().starts_with("::") { "\\" } else { "" };
    format!("{guard}{}", printable(text))
}

/// Makes JSON as safe to print as [`printable`] text, without changing what it means.
///
/// serde_json writes each run of a string's unescaped characters in one call.
pub struct JsonEscaper<W>(pub W);

impl<W: Write> Write for JsonEscaper<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Self(out) = self;
        if bytes.iter().all(|&byte| byte < 0x7F && byte != b'#') {
            return out.write(bytes);
        }
        for character in String::from_utf8_lossy(bytes).replace("##[", "##\\u005b").chars() {
            if is_unprintable(character) {
                write!(out, "\\u{:04x}", u32::from(character))?;
            } else {
                write!(out, "{character}")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let Self(out) = self;
        out.flush()
    }
}

/// Writes `lead` in `style`, then `text`, wrapped so that it stays clear of the lead.
pub fn paragraph(
    out: &mut dyn Write,
    style: Style,
    lead: &str,
    text: &str,
    width: Option<usize>,
) -> io::Result<()> {
    wrap::hanging(out, style, lead, &printable(text), width)
}
