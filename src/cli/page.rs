//! `-o FILE`: the HTML page goes to a file, and the summary to the terminal.

use std::io::ErrorKind;
use std::path::Path;

use anstyle::Style;

use super::output::Output;
use crate::failure::Failure;
use crate::input::with_slashes;
use crate::report::text::paragraph;
use crate::report::{Format, Report, html};
use crate::{atomic, stored};

/// Refuses another format, and a file that holds anything but an earlier page.
pub fn check_destination(path: &Path, output: &Output) -> Result<(), Failure> {
    if output.format != Format::Html {
        return Err(Failure::new("`-o` is for `--format html`")
            .help("Add `--format html`. To save another format, redirect it: `> FILE`."));
    }
    stored::refuse_game_name(path, "html")?;
    let reason = match stored::first_bytes(path, html::OPENING.len()) {
        Ok(Some(opening)) if opening.is_empty() || opening == html::OPENING.as_bytes() => {
            return Ok(());
        }
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Ok(_) => "it is not an osbd-lint report".into(),
        Err(error) => error.to_string(),
    };
    Err(Failure::cannot("replace", path, reason)
        .help("Give another file name, or delete that file first."))
}

pub fn save(report: &Report<'_>, path: &Path, output: &Output) -> Result<(), Failure> {
    let mut page = Vec::new();
    (report.write(Format::Html, &mut page))
        .and_then(|()| atomic::write(path, &page))
        .map_err(|error| Failure::cannot("write", path, error))?;
    output.for_people().write(|out| {
        report.summary.write(output.width, out)?;
        let text = format!("Wrote {}. Open it in a browser.", with_slashes(path));
        paragraph(out, Style::new(), "", &text, output.width)
    })
}
