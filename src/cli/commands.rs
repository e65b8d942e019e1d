//! What each command does.

use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::args::{Cli, Command, InputArgs, LintArgs};
use super::config::Config;
use super::output::Output;
use super::progress::while_showing;
use crate::failure::Failure;
use crate::input::index::{self, Index};
use crate::input::{self, Inventory, Listing, Progress};
use crate::lint::baseline::{self, Baseline};
use crate::lint::builds::Scope;
use crate::report::show::Shown;
use crate::report::text::{count, printable};
use crate::report::{Format, Report, Summary, dump, rule_docs};
use crate::rules::{self, Severity};
use crate::stored;

/// The config, with the command line laid over it.
fn settings(input: InputArgs, paths: Vec<PathBuf>) -> Result<Config, Failure> {
    let mut config = Config::load(input.config.as_deref(), paths.first().map(PathBuf::as_path))?;
    if !input.bases.is_empty() || input.standalone {
        config.bases = input.bases;
        config.standalone = input.standalone;
    }
    if config.bases.len() > 1 {
        return Err(Failure::new("only one base can be used"));
    }
    config.platform = input.platform.or(config.platform);
    config.command_line_paths = paths;
    if config.paths_to_lint().is_empty() {
        return Err(Failure::new("nothing to lint: no path was given")
            .help("Try `osbd-lint path/to/GameDataFolder` or `osbd-lint path/to/mod`, or set `paths` in osbd-lint.toml. `--help` says more."));
    }
    Ok(config)
}

fn load(paths: &[PathBuf], progress: &Progress) -> Result<Inventory, Failure> {
    let listings: Result<_, _> = paths.iter().map(|path| Listing::of_path(path)).collect();
    input::load(listings?, progress)
}

impl Config {
    fn scope(&self) -> Scope {
        Scope { standalone: self.standalone, platform: self.platform }
    }

    fn load_with_base(&self, progress: &Progress) -> Result<Inventory, Failure> {
        let mut inventory = load(self.paths_to_lint(), progress)?;
        if let Some(platform) = self.platform
            && inventory
                .units
                .iter()
                .all(|unit| unit.origin.only_on.is_some_and(|it| it != platform))
        {
            return Err(Failure::new(format!(
                "nothing to lint for {platform}: every file is for the other platform"
            )));
        }
        if let Some(path) = self.bases.first() {
            if self.paths_to_lint().iter().any(|it| is_same_file(it, path)) {
                return Err(Failure::new(format!(
                    "`{}` is its own base, which would hide all its faults",
                    path.display()
                ))
                .help("To lint the game itself, pass `--standalone` in place of a base."));
            }
            input::load_base(path, progress)?.put_under(&mut inventory, path)?;
        }
        Ok(inventory)
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Returns whether the run passed.
pub fn lint(
    args: LintArgs,
    input: InputArgs,
    levels: &[(&str, Option<Severity>)],
    output: &Output,
) -> Result<bool, Failure> {
    use Format::{Concise, Github, Json, Junit, Pretty, Sarif};
    output.require("linting", &[Pretty, Concise, Json, Sarif, Github, Junit])?;
    let levels: Result<Vec<_>, Failure> =
        levels.iter().map(|&(name, level)| Ok((rules::find(name)?.name, level))).collect();
    let levels = levels?;
    let mut config = settings(input, args.paths)?;
    config.policy.levels.extend(levels);
    config.policy.deny_warnings |= args.deny_warnings;
    let policy = &config.policy;
    let known = args
        .baseline
        .as_ref()
        .or(config.baseline.as_ref())
        .filter(|_| args.write_baseline.is_none());
    let mut baseline = known.map(|path| Baseline::parse(&stored::read(path)?, path)).transpose()?;

    let (inventory, mut outcome) = while_showing(|progress| {
        let inventory = config.load_with_base(progress)?;
        let outcome = crate::lint::check(&inventory, config.scope(), policy);
        Ok::<_, Failure>((inventory, outcome))
    })?;
    let files = &inventory.files;
    if let Some(path) = &args.write_baseline {
        baseline::FORMAT.write(baseline.insert(Baseline::of(&outcome.diagnostics, files)), path)?;
    }
    if let Some(baseline) = baseline {
        outcome.apply_baseline(baseline, files, policy);
    }

    let mut summary = Summary::new(&inventory, &outcome, policy);
    for (lead, path) in [
        ("The config is", &config.file),
        ("The base is", &config.bases.first().cloned()),
        ("Wrote the baseline", &args.write_baseline),
    ] {
        path.iter().for_each(|path| summary.note(format!("{lead} {}.", input::with_slashes(path))));
    }
    let workspace = std::env::var_os("GITHUB_WORKSPACE").map_or(".".into(), PathBuf::from);
    let workspace = &workspace.canonicalize().unwrap_or(workspace);
    let report = Report {
        diagnostics: &outcome.diagnostics,
        summary: &summary,
        files,
        workspace,
        width: output.width,
    };
    output.write(|out| report.write(output.format, out))?;
    // The process ends here, and freeing every record first would only cost time.
    std::mem::forget((inventory, outcome));
    Ok(summary.passed)
}

pub fn run(command: Command, output: &Output) -> Result<(), Failure> {
    use Format::{Dot, Json, Pretty};
    let is_json = output.format == Json;
    match command {
        Command::Show { name, paths, input } => {
            output.require("`show`", &[Pretty, Json, Dot])?;
            let config = settings(input, paths)?;
            let shown = while_showing(|progress| {
                Shown::new(&name, &config.load_with_base(progress)?, config.scope(), &config.policy)
            })?;
            output.write(|out| shown.write(output.format, output.width, out))
        }
        Command::Dump { paths } => {
            output.require("`dump`", &[Pretty, Json])?;
            let inventory = while_showing(|progress| load(&paths, progress))?;
            let write = if is_json { dump::write_json } else { dump::write_text };
            output.write(|out| write(&inventory, out))?;
            match inventory.units.iter().find(|unit| unit.gap.is_some()) {
                Some(unit) => Err(Failure::cannot(
                    "dump all of",
                    &inventory.files[unit.file].path,
                    "it is damaged",
                )
                .help("Lint it to see why.")),
                None => Ok(()),
            }
        }
        Command::Index { game, output: path } => {
            output.require("`index`", &[Pretty])?;
            let index =
                while_showing(|progress| Index::of_game(Listing::of_path(&game)?, progress))?;
            index::FORMAT.write(&index, &path)?;
            let ((osbds, sounds), path) = (index.counts(), printable(&path.to_string_lossy()));
            output.write(|out| {
                writeln!(
                    out,
                    "Wrote {path}: {}, {}. Pass it to `--base`.",
                    count(osbds, "OSBD"),
                    count(sounds, "SNDD name")
                )
            })
        }
        Command::Rules => {
            output.require("`rules`", &[Pretty, Json])?;
            output.write(|out| {
                if is_json {
                    rule_docs::write_json(rules::all(), out)
                } else {
                    rule_docs::write_list(output.width, out)
                }
            })
        }
        Command::Explain { rule } => {
            output.require("`explain`", &[Pretty, Json])?;
            let rule = rules::find(&rule)?;
            output.write(|out| match is_json {
                true => rule_docs::write_json([rule].into_iter(), out),
                false => rule_docs::write_explanation(rule, output.width, out),
            })
        }
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "osbd-lint", &mut script);
            output.write(|out| out.write_all(&script))
        }
    }
}
