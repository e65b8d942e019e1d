//! `--fix`, `--unsafe-fixes` and `--diff`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{ArgGroup, Args};

use super::disk::Disk;
use super::output::Output;
use super::progress::while_showing;
use super::upwards;
use crate::failure::Failure;
use crate::fix::{self, Diff, Mended};
use crate::input::with_slashes;
use crate::lint::Options;
use crate::lint::baseline::Baseline;
use crate::report::text::{count, printable};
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
    /// Makes the fixes in memory.
    pub fn mend(&self, options: Options, baseline: Option<&Baseline>) -> Result<Mended, Failure> {
        let boldest = if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe };
        while_showing(|progress| fix::mend(Arc::new(Disk), options, baseline, boldest, progress))
    }
}

/// The patch goes to standard output alone, so that it can be piped.
pub fn print_diff(mended: &Mended, paths: &[PathBuf], output: &Output) -> Result<(), Failure> {
    // Anywhere in a repository, git takes the paths of a patch from its top.
    let top = upwards::repository_root().map_or(".".into(), |root| root.join("."));
    let git_top = top.canonicalize().map_err(|error| Failure::cannot("read", &top, error))?;
    let mut folders = vec![git_top.clone()];
    folders.extend(paths.iter().filter_map(|path| path.canonicalize().ok()));
    let diff = Diff::new(&mended.changes, &folders);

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
        count(mended.fixed, "finding"),
        count(mended.changes.file_count(), "file"),
        mended.outcome.findings.len()
    ));
    Ok(())
}
