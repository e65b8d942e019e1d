//! Lints, which is what happens when no command is named.

use std::path::Path;
use std::sync::Arc;

use super::args::{InputArgs, LintArgs};
use super::config::Config;
use super::disk::{self, Disk, Replaces};
use super::fixing;
use super::output::Output;
use super::progress::while_showing;
use crate::failure::Failure;
use crate::input::with_slashes;
use crate::lint::baseline::{self, BaselineUse};
use crate::lint::{Options, Session};
use crate::outcome::Outcome;
use crate::report::text::paragraph;
use crate::report::{Format, Viewer};
use crate::rules::{self, Severity};

/// Returns whether the run passed.
pub fn run(
    args: &LintArgs,
    input: InputArgs,
    severities: &[(&str, Option<Severity>)],
    output: &Output,
) -> Result<bool, Failure> {
    use Format::{Concise, Html, Json, Pretty, Sarif};
    if args.fixing.diff {
        output.require("`--diff`", &[Pretty, Concise, Json, Sarif])?;
    }
    if let Some(path) = &args.output {
        if output.format != Html {
            return Err(Failure::new("`-o` is for `--format html`")
                .help("Add `--format html`. To save another format, redirect it: `> FILE`."));
        }
        Replaces::Page.check(path)?;
    }
    let baseline_file = Replaces::Stored(&baseline::FORMAT);
    if let Some(path) = &args.write_baseline {
        baseline_file.check(path)?;
    }
    let options = options_for(args, input, severities, output.format)?;
    let outcome = while_showing(|progress| Session::run(Arc::new(Disk), options, progress))?;

    if let Some(repairs) = &outcome.repairs {
        if args.fixing.diff {
            fixing::print_diff(repairs, &outcome, output)?;
            return Ok(repairs.passed_before);
        }
        disk::fixes::save(&repairs.changes)?;
    }
    if let Some((path, baseline)) = args.write_baseline.as_ref().zip(outcome.new_baseline.as_ref())
    {
        baseline_file.write(path, &baseline::FORMAT.to_bytes(baseline)?)?;
    }
    let viewer = output.viewer();
    match &args.output {
        Some(path) => save_page(&outcome, &viewer, path, output)?,
        None => output.write(|out| outcome.write(output.format, &viewer, out))?,
    }

    let passed = outcome.verdict.passed();
    // The process ends here, and freeing every record first would only cost time.
    std::mem::forget(outcome);
    Ok(passed)
}

/// Writes the page to a file, and the summary to the terminal.
fn save_page(
    outcome: &Outcome,
    viewer: &Viewer,
    path: &Path,
    output: &Output,
) -> Result<(), Failure> {
    let mut page = Vec::new();
    let written = outcome.write(Format::Html, viewer, &mut page);
    written.map_err(|error| Failure::cannot("write", path, error))?;
    Replaces::Page.write(path, &page)?;
    output.for_people().write(|out| {
        outcome.summary().write(output.width, out)?;
        let text = format!("Wrote {}. Open it in a browser.", with_slashes(path));
        paragraph(out, anstyle::Style::new(), "", &text, output.width)
    })
}

fn options_for(
    args: &LintArgs,
    input: InputArgs,
    severities: &[(&str, Option<Severity>)],
    format: Format,
) -> Result<Options, Failure> {
    let mut overrides = Vec::new();
    for &(name, severity) in severities {
        overrides.push((rules::find(name)?.name, severity));
    }
    let mut config = Config::for_run(input, args.paths.clone())?;
    config.policy.severities.extend(overrides);
    config.audio |= args.audio;
    config.policy.deny_warnings |= args.deny_warnings;
    let applied = args.baseline.clone().or(config.baseline.take()).map(BaselineUse::Apply);
    Ok(Options {
        baseline: args.write_baseline.clone().map(BaselineUse::Renew).or(applied),
        boldest_fix: args.fixing.boldest(format),
        hides_outer_folders: format == Format::Html,
        ..config.options()
    })
}
