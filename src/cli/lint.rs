//! Linting, which is what runs when no command is named.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::{InputArgs, LintArgs};
use super::config::Config;
use super::disk::{self, Disk, Replaces};
use super::output::Output;
use super::progress::while_showing;
use super::{dropped, fixing, page};
use crate::failure::Failure;
use crate::fix::{Fixes, Mended};
use crate::input::with_slashes;
use crate::lint::baseline::{self, Baseline};
use crate::lint::chains::Chains;
use crate::lint::{Outcome, Session};
use crate::report::{FixCounts, Format, Report, Summary};
use crate::rules::{self, Severity};

/// A finished run, before it is reported.
struct Linted {
    session: Session,
    outcome: Outcome,
    fix_counts: FixCounts,
}

/// Returns whether the run passed.
pub fn run(
    args: &LintArgs,
    input: InputArgs,
    severities: &[(&str, Option<Severity>)],
    output: &Output,
) -> Result<bool, Failure> {
    use Format::{Concise, Github, Html, Json, Junit, Pretty, Sarif};
    output.require("linting", &[Pretty, Concise, Json, Sarif, Github, Junit, Html])?;
    if let Some(path) = &args.output {
        page::check_destination(path, output)?;
    }
    let config = config_for(args, input, severities)?;
    let baseline = match args.baseline.as_ref().or(config.baseline.as_ref()) {
        Some(path) if args.write_baseline.is_none() => Some(baseline::FORMAT.read(&Disk, path)?),
        _ => None,
    };

    // JSON and SARIF hold the edits anyway, so `--diff` leaves them as they are.
    if args.fixing.diff && !matches!(output.format, Json | Sarif) {
        output.require("`--diff`", &[Pretty, Concise, Json, Sarif])?;
        let mended = args.fixing.mend(config.options(), baseline.as_ref())?;
        fixing::print_diff(&mended, config.paths_to_lint(), output)?;
        return Ok(mended.passed_before);
    }
    let Linted { session, mut outcome, fix_counts } = if args.fixing.fix && !args.fixing.diff {
        Linted::after_fixing(args.fixing.mend(config.options(), baseline.as_ref())?)?
    } else {
        Linted::as_it_is(&config, baseline)?
    };
    if let Some(path) = &args.write_baseline {
        let baseline = Baseline::of(&outcome.findings);
        Replaces::Stored(&baseline::FORMAT).write(path, &baseline::FORMAT.to_bytes(&baseline)?)?;
        outcome.apply_baseline(baseline, &config.policy);
    }
    let fixes = Fixes::of(&session, &outcome.findings);
    let mut summary = Summary::new(&session, &outcome);
    note_paths(&mut summary, args, &config);
    summary.count_fixes(fix_counts.with_left(&fixes));
    write_report(&session, &outcome, &fixes, &summary, args.output.as_deref(), output)?;

    let passed = outcome.passed();
    // The process ends here, and freeing every record first would only cost time.
    std::mem::forget((session, outcome));
    Ok(passed)
}

fn config_for(
    args: &LintArgs,
    input: InputArgs,
    severities: &[(&str, Option<Severity>)],
) -> Result<Config, Failure> {
    let mut overrides = Vec::new();
    for &(name, severity) in severities {
        overrides.push((rules::find(name)?.name, severity));
    }
    let paths = args.paths.clone();
    let mut config = match &args.dropped_on {
        Some(script) => dropped::config(script, input, paths)?,
        None => Config::for_run(input, paths)?,
    };
    config.policy.severities.extend(overrides);
    config.audio |= args.audio;
    config.policy.deny_warnings |= args.deny_warnings;
    Ok(config)
}

impl Linted {
    fn as_it_is(config: &Config, baseline: Option<Baseline>) -> Result<Self, Failure> {
        while_showing(|progress| {
            let session = Session::open(Arc::new(Disk), config.options(), progress)?;
            let mut outcome = session.lint();
            if let Some(baseline) = baseline {
                outcome.apply_baseline(baseline, &config.policy);
            }
            Ok(Self { session, outcome, fix_counts: FixCounts::default() })
        })
    }

    /// Saves the fixes.
    fn after_fixing(mended: Mended) -> Result<Self, Failure> {
        let Mended { session, outcome, changes, fixed, .. } = mended;
        disk::fixes::save(&changes)?;
        Ok(Self { session, outcome, fix_counts: FixCounts::of_made(fixed, changes.file_count()) })
    }
}

/// Names the files that the run took or wrote besides its input.
fn note_paths(summary: &mut Summary, args: &LintArgs, config: &Config) {
    for (lead, paths) in [
        ("The config is", config.file.as_slice()),
        ("The base is", &config.bases),
        ("Wrote the baseline", args.write_baseline.as_slice()),
    ] {
        if !paths.is_empty() {
            let paths: Vec<String> = paths.iter().map(|path| with_slashes(path)).collect();
            summary.note(format!("{lead} {}.", paths.join(" with ")));
        }
    }
}

/// Without `page_path`, it goes to standard output.
fn write_report(
    session: &Session,
    outcome: &Outcome,
    fixes: &Fixes,
    summary: &Summary,
    page_path: Option<&Path>,
    output: &Output,
) -> Result<(), Failure> {
    let chains = match output.format {
        Format::Html => session.chains(&outcome.findings),
        _ => Chains::default(),
    };
    let report = Report {
        findings: &outcome.findings,
        fixes,
        summary,
        chains: &chains,
        files: &session.inventory.files,
        workspace: &workspace(),
        width: output.width,
    };
    match page_path {
        Some(path) => page::save(&report, path, output),
        None => output.write(|out| report.write(output.format, out)),
    }
}

/// The folder from which CI services expect paths.
fn workspace() -> PathBuf {
    let workspace = std::env::var_os("GITHUB_WORKSPACE").map_or(".".into(), PathBuf::from);
    workspace.canonicalize().unwrap_or(workspace)
}
