//! Runs `init`, which sets up the mod in the working directory. It replaces no file.

mod discovery;
mod templates;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anstyle::Style;
use clap::Args;

use super::commands::index_of;
use super::config::{self, Config};
use super::output::Output;
use super::progress::while_showing;
use super::upwards;
use crate::cli::disk::{Disk, Replaces};
use crate::failure::Failure;
use crate::input::index::{self, Index};
use crate::input::{Progress, survey, with_slashes};
use crate::lint::{Options, Session};
use crate::report::text::{BOLD, NOTE, paragraph};
use crate::{limits, stored};
use discovery::Discovery;

const INDEX_NAME: &str = "oni-index.json";
const WORKFLOW_PATH: &str = ".github/workflows/sounds.yml";

#[derive(Debug, Args)]
pub struct InitArgs {
    /// The game's GameDataFolder, to write an index of; or an index, or a package that the mod
    /// builds on
    #[arg(long = "base", value_name = "GAME")]
    bases: Vec<PathBuf>,

    /// Also write a GitHub workflow that checks each push and pull request
    #[arg(long)]
    action: bool,

    /// Set the mod up for `osbd-lint build`, even if OniSplit could import its audio
    #[arg(long)]
    build: bool,
}

struct NewFile {
    path: PathBuf,
    bytes: Vec<u8>,
    description: String,
}

/// Holds all that a run will do. Nothing is written until the whole of it is known to be possible.
#[derive(Default)]
struct Setup {
    files: Vec<NewFile>,
    kept: Vec<PathBuf>,
    notes: Vec<String>,
    /// Says what the user has to do to the config before the first run.
    config_edit: Option<String>,
    /// Names the package, if the mod is to be built.
    package: Option<String>,
}

pub fn run(args: &InitArgs, output: &Output) -> Result<(), Failure> {
    let mut setup = Setup::default();
    while_showing(|progress| {
        let bases = setup.add_index(&args.bases, progress)?;
        setup.add_config(&bases, args, progress)
    })?;
    if args.action {
        setup.add_workflow()?;
    }
    if setup.files.is_empty() {
        let kept: Vec<_> = setup.kept.iter().map(|path| with_slashes(path)).collect();
        let message = format!("nothing was written, as this is already there: {}", kept.join(", "));
        return Err(Failure::new(message).help(
            "`init` overwrites nothing. To lint, run `osbd-lint`. To start again, delete what is \
             there.",
        ));
    }
    for NewFile { path, bytes, .. } in &setup.files {
        Replaces::Nothing.write(path, bytes)?;
    }
    setup.report(output)
}

/// A link that leads nowhere counts too.
fn is_taken(path: impl AsRef<Path>) -> bool {
    path.as_ref().symlink_metadata().is_ok()
}

/// Returns a path as the config and the workflow write it, which every system must read alike.
fn portable(path: &Path) -> Result<String, Failure> {
    let text = with_slashes(path);
    let obstacle = match path.to_str() {
        None => "its name is not Unicode",
        Some(_) if text.contains('\\') => "a `\\` in its name would be taken for a `/`",
        Some(_) => return Ok(text),
    };
    Err(Failure::cannot("set up", path, obstacle).help("Rename it, and run `init` again."))
}

impl Setup {
    /// Returns the bases as the config names them, with the index for a GameDataFolder.
    fn add_index(
        &mut self,
        given: &[PathBuf],
        progress: &Progress,
    ) -> Result<Vec<String>, Failure> {
        if !given.is_empty() {
            // So that a base which linting would refuse gets the same words, now.
            let options = Options { bases: given.into(), ..Options::default() };
            Session::open(Arc::new(Disk), options, progress)?;
        }
        let is_game = |path: &&PathBuf| survey::stock_game(&Disk, path).is_some();
        let game = given.iter().find(is_game);
        let names_index = given.iter().any(|path| survey::is_index(&Disk, path));
        let path = Path::new(INDEX_NAME);
        let has_index = is_taken(path) && !names_index;
        if has_index {
            index::FORMAT
                .parse::<Index>(&stored::read(&Disk, path, limits::STORED_FILE_BYTES)?, path)?;
            self.kept.push(path.into());
            self.notes.extend(game.map(|game| {
                let game = with_slashes(game);
                format!("To renew the index, run `osbd-lint index \"{game}\" -o {INDEX_NAME}`.")
            }));
        } else if let Some(game) = game {
            let (bytes, content) = index_of(game, progress)?;
            self.files.push(NewFile { path: path.into(), bytes, description: content });
        }

        let others = given.iter().filter(|path| !is_game(path));
        for outside in others.clone().filter(|path| path.is_absolute() || path.starts_with("..")) {
            let outside = with_slashes(outside);
            self.notes.push(format!("Another computer may have no `{outside}`, which is a base."));
        }
        let index = (has_index || game.is_some()).then(|| INDEX_NAME.to_owned());
        index.into_iter().map(Ok).chain(others.map(|path| portable(path))).collect()
    }

    fn add_config(
        &mut self,
        bases: &[String],
        args: &InitArgs,
        progress: &Progress,
    ) -> Result<(), Failure> {
        let path = Path::new(config::FILE_NAME);
        if is_taken(path) {
            let Config { bases: known, build, .. } = Config::read(path)?;
            self.package = build.map(|settings| settings.name()).filter(|name| !name.is_empty());
            if bases.iter().any(|base| !known.contains(&base.into())) {
                let line = templates::base_line(bases);
                self.config_edit = Some(format!("set `{line}`"));
            }
            self.kept.push(path.into());
            return Ok(());
        }
        let Discovery { paths, package } = discovery::discover(&args.bases, args.build, progress)?;
        self.package = package;
        let is_game = survey::is_game(&Disk, Path::new("."));
        self.config_edit = paths.is_empty().then(|| "put your mod's folder into `paths`".into());
        if let Some(outer) = upwards::config_file() {
            let outer = with_slashes(&outer);
            self.notes.push(format!("In this folder, the new config takes the place of {outer}."));
        }
        if bases.is_empty() && !is_game {
            self.notes.push(
                "There is no base, so links into the game are not checked. To add one, run \
                 `osbd-lint init --base path/to/GameDataFolder`."
                    .into(),
            );
        }
        let description = match paths.as_slice() {
            [] => "no sound data was found here, so it has no `paths` yet".into(),
            paths => format!("it lints `{}`", paths.join("`, `")),
        };
        let description = match &self.package {
            Some(package) if !paths.is_empty() => {
                format!("{description}, and builds `{package}.zip`")
            }
            _ => description,
        };
        let bytes = templates::config(&paths, bases, self.package.as_deref()).into();
        self.files.push(NewFile { path: path.into(), bytes, description });
        Ok(())
    }

    /// GitHub looks for workflows at the repository's root, which may lie above the mod.
    fn add_workflow(&mut self) -> Result<(), Failure> {
        let root = upwards::repository_root().unwrap_or_else(|| {
            self.notes.push("This folder is in no Git repository yet.".into());
            PathBuf::new()
        });
        let path = root.join(WORKFLOW_PATH);
        if is_taken(&path) {
            self.kept.push(path);
            return Ok(());
        }
        let here = std::env::current_dir()
            .map_err(|error| Failure::cannot("read", Path::new("."), error))?;
        let above_mod = here.iter().count() - root.iter().count();
        let folder = portable(&here.iter().skip(above_mod).collect::<PathBuf>())?;
        let uses_lfs = [root.as_path(), Path::new("")].iter().any(|folder| {
            let attributes =
                stored::read(&Disk, &folder.join(".gitattributes"), limits::CONFIG_BYTES);
            attributes.is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains("filter=lfs"))
        });
        if templates::action().starts_with("OWNER/") {
            let note = "In the workflow, put the account that hosts osbd-lint in place of `OWNER`.";
            self.notes.push(note.into());
        }
        let bytes = templates::workflow(&folder, uses_lfs, self.package.as_deref())?.into();
        let description = "it checks each push and pull request".into();
        self.files.push(NewFile { path, bytes, description });
        Ok(())
    }

    fn report(&self, output: &Output) -> Result<(), Failure> {
        let next = match &self.config_edit {
            Some(edit) => format!("in {}, {edit}, then run `osbd-lint`", config::FILE_NAME),
            None if self.package.is_some() => "run `osbd-lint build`".into(),
            None => "run `osbd-lint`".into(),
        };
        output.write(|out| {
            let mut line =
                |style, lead, text: &str| paragraph(out, style, lead, text, output.width);
            for NewFile { path, description, .. } in &self.files {
                line(Style::new(), "Wrote ", &format!("{}: {description}.", with_slashes(path)))?;
            }
            for path in &self.kept {
                let text = format!("{}, which was already there.", with_slashes(path));
                line(Style::new(), "Kept ", &text)?;
            }
            for note in &self.notes {
                line(NOTE, "  note: ", note)?;
            }
            line(BOLD, "Next: ", &next)
        })
    }
}
