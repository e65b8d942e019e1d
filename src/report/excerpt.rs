//! The bytes or lines around a place, drawn by miette with the field underlined and named.

use std::fmt::{self, Write as _};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents, ThemeStyles,
};

use super::locate::{Content, Locator, Text};
use super::text::printable;
use crate::formats::Span;
use crate::input::{Place, Reader};
use crate::rules::Severity;

const ROW_BYTES: u32 = 16;
/// The rows of a field that are shown. A name of 32 bytes may lie on three.
const FIELD_ROWS: u32 = 3;
/// A line is cut to this many characters before, in and after the field: miette fails on long ones.
const WINDOW_CHARACTERS: usize = 70;

/// `severity` is `None` for a related place.
pub fn render(
    locator: &mut Locator<'_>,
    place: Place,
    label: &str,
    severity: Option<Severity>,
) -> String {
    let name = locator.locate(place).to_string();
    let label = printable(label);
    let excerpt = (place.span.len > 0).then(|| match locator.content(place.file) {
        Content::Text(text) => of_text(text, place.span, &label),
        Content::Binary(reader) => of_bytes(reader, place.span, &label),
        Content::Unreadable => None,
    });
    let drawn = excerpt
        .flatten()
        .and_then(|excerpt| Excerpt { name: name.clone(), ..excerpt }.draw(severity));
    drawn.unwrap_or_else(|| format!("   ─[{name}]\n"))
}

#[derive(Debug, Default)]
struct Excerpt {
    name: String,
    text: String,
    /// The number of the first line, from 0; `None` for rows of bytes, which carry their offsets.
    first_line: Option<usize>,
    labels: Vec<LabeledSpan>,
}

fn of_bytes(reader: &Reader, span: Span, label: &str) -> Option<Excerpt> {
    let field_row = span.start / ROW_BYTES;
    let last_byte = span.start.saturating_add(span.len - 1).min(reader.len().checked_sub(1)?);
    let last_row = (last_byte / ROW_BYTES).min(field_row + FIELD_ROWS - 1);
    let mut excerpt = Excerpt::default();
    // A field within one row gets the row before it for company.
    for row in field_row.min(last_row.saturating_sub(1))..=last_row {
        let start = row * ROW_BYTES;
        let bytes = reader.read(Span::new(start, reader.len() - start).first(ROW_BYTES)).ok()?;
        let hex: Vec<String> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        let ascii = bytes
            .iter()
            .map(|&byte| if matches!(byte, b' '..=b'~') { char::from(byte) } else { '.' });
        write!(excerpt.text, "{start:08x}  ").ok()?;
        if row >= field_row {
            let (first, last) =
                (span.start.max(start) - start, (last_byte - start).min(ROW_BYTES - 1));
            let (at, len) = (
                excerpt.text.len() + 3 * first as usize,
                3 * last.checked_sub(first)? as usize + 2,
            );
            excerpt.labels.push(LabeledSpan::new((row == last_row).then(|| label.into()), at, len));
        }
        writeln!(excerpt.text, "{:47}  {}", hex.join(" "), ascii.collect::<String>()).ok()?;
    }
    Some(excerpt)
}

fn head(text: &str) -> String {
    let cut = text.char_indices().nth(WINDOW_CHARACTERS).map_or(text.len(), |it| it.0);
    shown(&text[..cut]) + if cut < text.len() { "…" } else { "" }
}

fn tail(text: &str) -> String {
    let cut = text.char_indices().nth_back(WINDOW_CHARACTERS - 1).map_or(0, |it| it.0);
    format!("{}{}", if cut > 0 { "…" } else { "" }, shown(&text[cut..]))
}

fn shown(text: &str) -> String {
    printable(&text.replace('\t', "    "))
}

fn of_text(text: &Text, span: Span, label: &str) -> Option<Excerpt> {
    let number = text.position(span.range().start).line;
    let line = text.line(number)?;
    let [start, end] =
        [span.range().start, span.range().end].map(|it| text.clamp(it).clamp(line.start, line.end));
    let neighbour = |number| text.line(number).map(|line| head(&text.text[line]) + "\n");

    let mut shown = neighbour(number - 1).unwrap_or_default();
    shown += &tail(&text.text[line.start..start]);
    let field =
        Some(head(&text.text[start..end])).filter(|it| !it.is_empty()).unwrap_or(" ".into());
    let labels = vec![LabeledSpan::new(Some(label.into()), shown.len(), field.len())];
    writeln!(shown, "{field}{}", head(&text.text[end..line.end])).ok()?;
    shown += &neighbour(number + 1).filter(|it| it != "\n").unwrap_or_default();
    Some(Excerpt {
        text: shown,
        first_line: Some(number.saturating_sub(2)),
        labels,
        ..Excerpt::default()
    })
}

impl Excerpt {
    fn draw(&self, severity: Option<Severity>) -> Option<String> {
        let mut theme =
            GraphicalTheme { styles: ThemeStyles::ansi(), ..GraphicalTheme::unicode_nocolor() };
        let styles = &mut theme.styles;
        styles.highlights = vec![match severity {
            Some(Severity::Error) => styles.error,
            Some(Severity::Warning) => styles.warning,
            None => styles.advice,
        }];
        styles.link = ThemeStyles::none().link;
        if self.first_line.is_none() {
            styles.linum = ThemeStyles::none().linum;
        }
        let mut drawn = String::new();
        let handler = GraphicalReportHandler::new_themed(theme).without_primary_span_start();
        handler.with_context_lines(1).render_report(&mut drawn, self).ok()?;

        // What `printable` guards against, where it spans the parts of a line or lies in bytes.
        let drawn = drawn.replace("##[", "##.");
        // The heading is the caller's, and rows of bytes need no line numbers.
        let frame = drawn.lines().skip_while(|line| !line.contains('╭'));
        let lines = frame.map(|line| match line.split_once('│') {
            Some((gutter, row))
                if self.first_line.is_none() && gutter.trim().parse::<u8>().is_ok() =>
            {
                format!("   │{row}\n")
            }
            _ => format!("{}\n", line.trim_end()),
        });
        Some(lines.collect()).filter(|it: &String| !it.is_empty())
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Excerpt {}

impl miette::Diagnostic for Excerpt {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let found = self.text.read_span(span, before, after)?;
        let line = found.line() + self.first_line.unwrap_or(0);
        let named = MietteSpanContents::new_named(
            self.name.clone(),
            found.data(),
            *found.span(),
            line,
            found.column(),
            found.line_count(),
        );
        Ok(Box::new(named))
    }
}
