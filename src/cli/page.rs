//! `-o FILE`: the HTML page goes to a file, and the summary to the terminal.

use std::path::Path;

use anstyle::Style;

use super::disk::Replaces;
use super::output::Output;
use crate::failure::Failure;
use crate::input::with_slashes;
use crate::outcome::Outcome;
use crate::report::text::paragraph;
use crate::report::{Format, Viewer};

/// Refuses another format, and a file that holds anything but an earlier page.
pub fn check_destination(path: &Path, output: &Output) -> Result<(), Failure> {
    if output.format != Format::Html {
        return Err(Failure::new("`-o` is for `--format html`")
            .help("Add `--format html`. To save another format, redirect it: `> FILE`."));
    }
    Replaces::Page.check(path)
}

pub fn save(
    outcome: &Outcome,
    viewer: &Viewer,
    path: &Path,
    output: &Output,
) -> Result<(), Failure> {
    let mut page = Vec::new();
    outcome
        .write(Format::Html, viewer, &mut page)
        .map_err(|error| Failure::cannot("write", path, error))?;
    Replaces::Page.write(path, &page)?;
    output.for_people().write(|out| {
        outcome.summary().write(output.width, out)?;
        let text = format!("Wrote {}. Open it in a browser.", with_slashes(path));
        paragraph(out, Style::new(), "", &text, output.width)
    })
}
