//! Starts each command, and holds those that are too short for a file of their own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::{self, Command, InputArgs};
use super::browse;
use super::disk::{Disk, Replaces};
use super::output::Output;
use super::progress::while_showing;
use crate::failure::Failure;
use crate::input::{Progress, index};
use crate::lint::{Options, Session};
use crate::prose::count;
use crate::report::show::Shown;
use crate::report::text::printable;
use crate::report::{Format, dump, rule_docs, textconv};
use crate::rules;

/// Returns whether the run passed. Only `build` has findings that can fail it.
pub fn run(command: Command, output: &Output) -> Result<bool, Failure> {
    match command {
        Command::Build(args) => return super::build::run(args, output),
        Command::Show { name, paths, input } => show(&name, paths, input, output),
        Command::New(command) => super::new::run(command, output),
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
            clap_complete::generate(shell, &mut args::definition(), "osbd-lint", &mut script);
            output.write(|out| out.write_all(&script))
        }
    }?;
    Ok(true)
}

fn show(name: &str, paths: Vec<PathBuf>, input: InputArgs, output: &Output) -> Result<(), Failure> {
    let shown = while_showing(|progress| {
        let session = browse::open(paths, input, progress)?;
        let builds: Vec<_> = session.games().map(|game| session.judge(game)).collect();
        Shown::new(name, &builds, session.suppliers().as_ref())
    })?;
    output.write(|out| shown.write(output.format, output.width, out))
}

fn dump(paths: Vec<PathBuf>, bases: Vec<PathBuf>, output: &Output) -> Result<(), Failure> {
    if let (Format::Concise, [path]) = (output.format, paths.as_slice())
        && super::textconv::is_single(path)
    {
        return super::textconv::run(path, output);
    }
    let options = Options { paths, bases, ..Options::default() };
    let session = while_showing(|progress| Session::open(Arc::new(Disk), options, progress))?;
    let write = match output.format {
        Format::Json => dump::write_json,
        Format::Concise => textconv::write_all,
        _ => dump::write_text,
    };
    output.write(|out| write(&session, out))?;
    browse::require_whole(&session.inventory, "dump all of")
}

fn write_index(game: &Path, path: &Path, output: &Output) -> Result<(), Failure> {
    let (bytes, content) = while_showing(|progress| index_of(game, progress))?;
    Replaces::Stored(&index::FORMAT).write(path, &bytes)?;
    let path = printable(&path.to_string_lossy());
    output.write(|out| writeln!(out, "Wrote {path}: {content}. Pass it to `--base`."))
}

/// Returns the bytes of a game's index, and what it holds in words.
pub fn index_of(game: &Path, progress: &Progress) -> Result<(Vec<u8>, String), Failure> {
    let index = Session::index(Arc::new(Disk), game, progress)?;
    let osbds = count(index.osbd_count(), "OSBD");
    let sounds = count(index.sound_name_count(), "SNDD name");
    Ok((index::FORMAT.to_bytes(&index)?, format!("the game's {osbds} and {sounds}")))
}

fn list_rules(output: &Output) -> Result<(), Failure> {
    output.write(|out| match output.format {
        Format::Json => rule_docs::write_json(rules::all(), out),
        _ => rule_docs::write_list(output.width, out),
    })
}

fn explain(rule: &str, output: &Output) -> Result<(), Failure> {
    let rule = rules::find(rule)?;
    output.write(|out| match output.format {
        Format::Json => rule_docs::write_json([rule].into_iter(), out),
        _ => rule_docs::write_explanation(rule, output.width, out),
    })
}
