//! Has miette draw the bytes or lines around a place, with the field underlined and named.

mod hex;
mod lines;

use std::io::{self, Write};
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents, ThemeStyles,
};
use textwrap::core::display_width;

use super::locate::{Content, Locator};
use super::text::printable;
use super::wrap;
use crate::input::Place;
use crate::rules::Severity;

/// An excerpt has this width where there is no terminal. miette fails on a very long line.
const WIDEST: usize = 160;
/// The gutter takes this many columns besides its line number, as in ` 12 │ `.
const GUTTER_FRAME: usize = 4;
/// miette puts this many columns before a heading (`  → `) and before a label (`╰── `).
const MARKER: usize = 4;

pub struct Excerpt<'a> {
    pub place: Place,
    pub label: &'a str,
    /// Holds the name that the field there is known to hold.
    pub name: Option<&'a [u8]>,
    /// A related place has no severity.
    pub severity: Option<Severity>,
    /// Says whether a binary file's bytes are drawn.
    pub shows_bytes: bool,
}

/// Represents a printable line of an excerpt, cut where the field starts and ends.
pub struct Line {
    /// A row of a hex dump has no number.
    pub number: Option<usize>,
    pub before: String,
    /// It is empty, as is `after`, in a line above or below the field.
    pub field: String,
    pub after: String,
}

impl Excerpt<'_> {
    /// Returns the content at the place, for a format that draws it in its own way.
    pub fn lines(&self, locator: &mut Locator<'_>, width: usize) -> Vec<Line> {
        let Some(snippet) = self.snippet(locator, width) else { return Vec::new() };
        let is_text = matches!(locator.content(self.place.file), Content::Text(_));
        let mut lines = Vec::new();
        let mut start = 0;
        for (number, text) in (snippet.lines_above + 1..).zip(snippet.text.lines()) {
            let end = start + text.len();
            let underline = snippet.underlines.iter().find(|own| (start..end).contains(&own.start));
            let field = underline.cloned().unwrap_or(end..end);
            lines.push(Line {
                number: is_text.then_some(number),
                before: snippet.text[start..field.start].into(),
                after: snippet.text[field.end..end].into(),
                field: snippet.text[field].into(),
            });
            start = end + 1;
        }
        lines
    }

    /// Writes the location, and below it the content, if the file has any to show there.
    pub fn write(
        &self,
        locator: &mut Locator<'_>,
        width: Option<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let location = locator.locate(self.place);
        let mut heading = location.to_string();
        let mut label = Some(printable(self.label));
        if location.file.is_audio_source() || !self.shows_bytes {
            heading.extend(
                label.take().filter(|label| !label.is_empty()).map(|label| format!(": {label}")),
            );
        }
        let snippet = self.snippet(locator, width.unwrap_or(WIDEST));
        let room = width.zip(snippet.as_ref()).map(|(width, snippet)| snippet.label_room(width));
        if let Some(too_long) =
            label.take_if(|label| room.is_some_and(|room| display_width(label) > room))
        {
            heading += &format!(": {too_long}");
        }
        if let Some(room) = width.map(|width| width.saturating_sub(MARKER)) {
            heading = wrap::lines(&heading, room, room).join("\n");
        }

        let mut drawn = String::new();
        GraphicalReportHandler::new_themed(theme(self.severity))
            .without_primary_span_start()
            .with_wrap_lines(false)
            .render_report(&mut drawn, &Drawing { heading, snippet, label })
            .map_err(io::Error::other)?;
        out.write_all(drawn.as_bytes())
    }

    fn snippet(&self, locator: &mut Locator<'_>, width: usize) -> Option<Snippet> {
        let span = self.place.span;
        // Nobody mends a WAV in a hex editor, and the finding gives its format in words.
        if span.len == 0 || !self.shows_bytes || locator.locate(self.place).file.is_audio_source() {
            return None;
        }
        let mut snippet = match locator.content(self.place.file) {
            Content::Text(text) => lines::snippet(text, span, width)?,
            Content::Binary(reader) => hex::snippet(reader, span, self.name, width)?,
            Content::Unreadable => return None,
        };
        // GitHub's runner takes this for a command. The stand-in is as long, so no underline moves.
        snippet.text = snippet.text.replace("##[", "##.");
        Some(snippet)
    }
}

fn theme(severity: Option<Severity>) -> GraphicalTheme {
    let mut theme =
        GraphicalTheme { styles: ThemeStyles::ansi(), ..GraphicalTheme::unicode_nocolor() };
    let style = match severity {
        Some(Severity::Error) => theme.styles.error,
        Some(Severity::Warning) => theme.styles.warning,
        None => theme.styles.advice,
    };
    theme.styles.highlights = vec![style];
    // miette marks every heading as an error's, as a drawing states no severity.
    theme.styles.error = style;
    theme.characters.error = "→".into();
    theme
}

/// Returns the columns to the left of lines whose numbers go up to `last_line`.
fn gutter_width(last_line: usize) -> usize {
    last_line.to_string().len() + GUTTER_FRAME
}

/// Represents a few printable lines that fit the width.
#[derive(Debug, Default)]
struct Snippet {
    text: String,
    /// Says how many lines of the file come before these.
    lines_above: usize,
    /// Holds bytes of `text`, each range within one line. The label hangs from the last.
    underlines: Vec<Range<usize>>,
}

impl Snippet {
    /// Returns the columns that are left for the label, which starts below the middle of its
    /// underline.
    fn label_room(&self, width: usize) -> usize {
        let Some(underline) = self.underlines.last() else { return 0 };
        let line_start = self.text[..underline.start].rfind('\n').map_or(0, |end| end + 1);
        let before = display_width(&self.text[line_start..underline.start]);
        let middle = before + display_width(&self.text[underline.clone()]) / 2;
        let gutter = gutter_width(self.lines_above + self.text.lines().count());
        width.saturating_sub(gutter + middle + MARKER)
    }
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let found = self.text.read_span(span, lines_before, lines_after)?;
        Ok(Box::new(MietteSpanContents::new(
            found.data(),
            *found.span(),
            self.lines_above + found.line(),
            found.column(),
            found.line_count(),
        )))
    }
}

/// Represents an excerpt in the form that miette draws.
#[derive(Debug, thiserror::Error)]
#[error("{heading}")]
struct Drawing {
    heading: String,
    snippet: Option<Snippet>,
    label: Option<String>,
}

impl miette::Diagnostic for Drawing {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.snippet.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let (last, earlier) = self.snippet.as_ref()?.underlines.split_last()?;
        let labelled = LabeledSpan::new_with_span(self.label.clone(), last.clone());
        Some(Box::new(earlier.iter().cloned().map(LabeledSpan::underline).chain([labelled])))
    }
}
