//! What each command does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::CommandFactory;

use super::args::{Cli, Command, InputArgs, LintArgs};
use super::browse;
use super::config::Config;
use super::dropped;
use super::fixing;
use super::output::Output;
use super::page;
use super::progress::while_showing;
use crate::failure::Failure;
use crate::fix::{Fixes, Mended};
use crate::input::storage::Disk;
use crate::input::{Progress, index, with_slashes};
use crate::lint::baseline::{self, Baseline};
use crate::lint::chains::Chains;
use crate::lint::{Options, Session};
use crate::report::show::Shown;
use crate::report::text::{count, printable};
use crate::report::{FixCounts, Format, Report, Summary, dump, rule_docs, textconv};
use crate::rules::{self, Severity};
use crate::stored;

fn open(options: Options, progress: &Progress) -> Result<Session, Failure> {
    Session::open(Arc::new(Disk), options, progress)
}

/// Returns whether the run passed.
pub fn lint(
    args: LintArgs,
    input: InputArgs,
    severities: &[(&str, Option<Severity>)],
    output: &Output,
) -> Result<bool, Failure> {
    use Format::{Concise, Github, Html, Json, Junit, Pretty, Sarif};
    output.require("linting", &[Pretty, Concise, Json, Sarif, Github, Junit, Html])?;
    if let Some(path) = &args.output {
        page::check_destination(path, output)?;
    }
    let mut overrides = Vec::new();
    for &(name, severity) in severities {
        overrides.push((rules::find(name)?.name, severity));
    }
    let mut config = match &args.dropped_on {
        Some(script) => dropped::config(script, input, args.paths)?,
        None => Config::for_run(input, args.paths)?,
    };
    config.policy.severities.extend(overrides);
    config.audio |= args.audio;
    config.policy.deny_warnings |= args.deny_warnings;
    let mut baseline = match args.baseline.as_ref().or(config.baseline.as_ref()) {
        Some(path) if args.write_baseline.is_none() => {
            Some(Baseline::parse(&stored::read(path)?, path)?)
        }
        _ => None,
    };

    // JSON and SARIF hold the edits anyway, so `--diff` leaves them as they are.
    if args.fixing.diff && !matches!(output.format, Json | Sarif) {
        output.require("`--diff`", &[Pretty, Concise, Json, Sarif])?;
        let mended = args.fixing.mend(config.options(), baseline.as_ref())?;
        fixing::print_diff(&mended, &config.options().paths, output)?;
        return Ok(mended.passed_before);
    }

    let mut fix_counts = FixCounts::default();
    let (session, mut outcome) = if args.fixing.fix && !args.fixing.diff {
        let Mended { session, outcome, changes, fixed, .. } =
            args.fixing.mend(config.options(), baseline.take().as_ref())?;
        changes.save()?;
        fix_counts = FixCounts::of_made(fixed, changes.file_count());
        (session, outcome)
    } else {
        while_showing(|progress| {
            let session = open(config.options(), progress)?;
            let outcome = session.lint();
            Ok::<_, Failure>((session, outcome))
        })?
    };
    if let Some(path) = &args.write_baseline {
        baseline::FORMAT.write(baseline.insert(Baseline::of(&outcome.findings)), path)?;
    }
    if let Some(baseline) = baseline {
        outcome.apply_baseline(baseline, &config.policy);
    }

    let mut summary = Summary::new(&session, &outcome);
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
    let fixes = Fixes::of(&session, &outcome.findings);
    summary.count_fixes(fix_counts.with_left(&fixes));
    let chains =
        if output.format == Html { session.chains(&outcome.findings) } else { Chains::default() };
    let report = Report {
        findings: &outcome.findings,
        fixes: &fixes,
        summary: &summary,
        chains: &chains,
        files: &session.inventory.files,
        workspace: &workspace(),
        width: output.width,
    };
    match &args.output {
        Some(path) => page::save(&report, path, output)?,
        None => output.write(|out| report.write(output.format, out))?,
    }
    let passed = outcome.passed();
    // The process ends here, and freeing every record first would only cost time.
    std::mem::forget((session, outcome));
    Ok(passed)
}

/// The folder from which CI services expect paths.
fn workspace() -> PathBuf {
    let workspace = std::env::var_os("GITHUB_WORKSPACE").map_or(".".into(), PathBuf::from);
    workspace.canonicalize().unwrap_or(workspace)
}

pub fn run(command: Command, output: &Output) -> Result<(), Failure> {
    match command {
        Command::Show { name, paths, input } => show(&name, paths, input, output),
        Command::List(args) => super::list::run(args, output),
        Command::Render(args) => super::render::run(args, output),
        Command::Dump { paths, bases } => dump(paths, bases, output),
        Command::Index { game, output: path } => write_index(&game, &path, output),
        Command::Diff(args) => super::diff::run(args, output),
        Command::Init(args) => super::init::run(&args, output),
        Command::Rules => list_rules(output),
        Command::Explain { rule } => explain(&rule, output),
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "osbd-lint", &mut script);
            output.write(|out| out.write_all(&script))
        }
    }
}

fn show(name: &str, paths: Vec<PathBuf>, input: InputArgs, output: &Output) -> Result<(), Failure> {
    output.require("`show`", &[Format::Pretty, Format::Json, Format::Dot])?;
    let shown = while_showing(|progress| {
        let session = browse::open(paths, input, progress)?;
        let builds: Vec<_> = session.games().map(|game| session.judge(game)).collect();
        Shown::new(name, &builds)
    })?;
    output.write(|out| shown.write(output.format, output.width, out))
}

fn dump(paths: Vec<PathBuf>, bases: Vec<PathBuf>, output: &Output) -> Result<(), Failure> {
    output.require("`dump`", &[Format::Pretty, Format::Json, Format::Concise])?;
    if let (Format::Concise, [path]) = (output.format, paths.as_slice())
        && super::textconv::is_single(path)
    {
        return super::textconv::run(path, output);
    }
    let session =
        while_showing(|progress| open(Options { paths, bases, ..Options::default() }, progress))?;
    let write = match output.format {
        Format::Json => dump::write_json,
        Format::Concise => textconv::write_all,
        _ => dump::write_text,
    };
    output.write(|out| write(&session, out))?;
    browse::require_whole(&session.inventory, "dump all of")
}

fn write_index(game: &Path, path: &Path, output: &Output) -> Result<(), Failure> {
    output.require("`index`", &[Format::Pretty])?;
    let index = while_showing(|progress| Session::index(Arc::new(Disk), game, progress))?;
    index::FORMAT.write(&index, path)?;
    let path = printable(&path.to_string_lossy());
    let osbds = count(index.osbd_count(), "OSBD");
    let sounds = count(index.sound_name_count(), "SNDD name");
    output.write(|out| writeln!(out, "Wrote {path}: {osbds}, {sounds}. Pass it to `--base`."))
}

fn list_rules(output: &Output) -> Result<(), Failure> {
    output.require("`rules`", &[Format::Pretty, Format::Json])?;
    output.write(|out| match output.format {
        Format::Json => rule_docs::write_json(rules::all(), out),
        _ => rule_docs::write_list(output.width, out),
    })
}

fn explain(rule: &str, output: &Output) -> Result<(), Failure> {
    output.require("`explain`", &[Format::Pretty, Format::Json])?;
    let rule = rules::find(rule)?;
    output.write(|out| match output.format {
        Format::Json => rule_docs::write_json([rule].into_iter(), out),
        _ => rule_docs::write_explanation(rule, output.width, out),
    })
}
