//! Handles `--fix`, `--unsafe-fixes` and `--diff`.

use std::io::{self, IsTerminal};

use clap::{ArgGroup, Args};

use super::output::Output;
use super::upwards;
use crate::failure::Failure;
use crate::fix::{Diff, Repairs};
use crate::input::with_slashes;
use crate::outcome::Outcome;
use crate::prose::count;
use crate::report::Format;
use crate::report::text::printable;
use crate::rules::Safety;

#[derive(Debug, Default, PartialEq, Args)]
#[command(group = ArgGroup::new("fixing").multiple(true))]
pub struct FixArgs {
    /// Mend what has one right answer, then report the rest
    #[arg(long, group = "fixing", help_heading = "Fixes")]
    pub fix: bool,

    /// Write nothing, and print the fixes as a patch for `git apply`
    #[arg(long, group = "fixing", conflicts_with = "write_baseline", help_heading = "Fixes")]
    pub diff: bool,

    /// With `--fix` or `--diff`: follow guesses too, such as the nearest spelling
    #[arg(long, requires = "fixing", help_heading = "Fixes")]
    unsafe_fixes: bool,
}

impl FixArgs {
    /// Returns the boldest kind of fix that is to be made in memory.
    pub fn boldest(&self, format: Format) -> Option<Safety> {
        // JSON and SARIF hold the edits anyway, so `--diff` leaves them as they are.
        let is_asked =
            if self.diff { !matches!(format, Format::Json | Format::Sarif) } else { self.fix };
        is_asked.then_some(if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe })
    }
}

/// The patch goes to standard output alone, so that it can be piped.
pub fn print_diff(repairs: &Repairs, outcome: &Outcome, output: &Output) -> Result<(), Failure> {
    let paths = &outcome.session.options.paths;
    // Anywhere in a repository, git takes the paths of a patch from its top.
    let top = upwards::repository_root().map_or(".".into(), |root| root.join("."));
    let git_top = top.canonicalize().map_err(|error| Failure::cannot("read", &top, error))?;
    let mut folders = vec![git_top.clone()];
    folders.extend(paths.iter().filter_map(|path| path.canonicalize().ok()));
    let diff = Diff::new(&repairs.changes, &folders);

    output.write_bytes(|out| {
        if !io::stdout().is_terminal() {
            return diff.write(out);
        }
        let mut patch = Vec::new();
        diff.write(&mut patch)?;
        let patch = String::from_utf8_lossy(&patch).replace('\t', "    ");
        patch.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
    })?;

    for path in diff.left_out() {
        output.write_note(&format!(
            "The patch lacks `{}`, as it cannot show UTF-16. `--fix` mends that file too.",
            with_slashes(path)
        ));
    }
    if diff.top != git_top {
        output.write_note(&format!("The patch's paths start from `{}`.", with_slashes(&diff.top)));
    }
    output.write_note(&format!(
        "Nothing was written. Fixing would mend {} in {}, and leave {}.",
        count(repairs.fixed, "finding"),
        count(repairs.changes.file_count(), "file"),
        outcome.verdict.findings.len()
    ));
    Ok(())
}
