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

/// Whether it would steer a terminal, reorder a line, or be illegal in XML.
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
    match shown.contains("##[") {
        true => shown.replace("##[", "##\\["),
        false => shown,
    }
}

/// Makes JSON as safe to print as [`printable`] text, without changing what it means.
///
/// serde_json writes each run of a string's unescaped characters in one call.
pub struct JsonEscaper<W>(pub W);

impl<W: Write> Write for JsonEscaper<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|&byte| byte < 0x7F && byte != b'#') {
            return self.0.write(bytes);
        }
        for character in String::from_utf8_lossy(bytes).replace("##[", "##\\u005b").chars() {
            match is_unprintable(character) {
                true => write!(self.0, "\\u{:04x}", u32::from(character))?,
                false => write!(self.0, "{character}")?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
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
