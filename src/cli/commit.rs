//! Copies a commit's files into a temporary folder, for `diff --since`. The repository is only read.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::failure::Failure;
use crate::input::with_slashes;

/// Holds the files of one commit, until it is dropped.
pub struct Commit {
    revision: String,
    /// This is the real path of the working tree's top folder.
    repository: PathBuf,
    /// The copy has the working tree's name, which may be a package's.
    copy: PathBuf,
    _scratch: TempDir,
}

impl Commit {
    /// Copies a commit of the repository that `inside` lies in.
    pub fn copy(revision: &str, inside: &Path) -> Result<Self, Failure> {
        let folder = inside.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let up = output_of(git(folder).args(["rev-parse", "--show-cdup"]))?;
        let top = folder.join(up.trim_end());
        let repository =
            top.canonicalize().map_err(|error| Failure::cannot("read", &top, error))?;

        let name = format!("{revision}^{{commit}}");
        let id = output_of(git(&top).args(["rev-parse", "--verify", "--end-of-options", &name]));
        let id = id.map_err(|_| {
            Failure::new(format!("the repository has no commit `{revision}`"))
                .help("Name a branch, a tag or a commit, such as `main` or `HEAD`.")
        })?;

        let unwritable = |error| Failure::cannot("write in", &std::env::temp_dir(), error);
        let scratch = TempDir::new().map_err(unwritable)?;
        let copy = scratch.path().join(repository.file_name().unwrap_or(OsStr::new("repository")));
        // With a `.git`, the names of the folders above it count for nothing.
        fs::create_dir_all(copy.join(".git")).map_err(unwritable)?;
        copy_files(&top, id.trim_end(), &copy, &copy.join(".git/index"))?;
        Ok(Self { revision: revision.into(), repository, copy, _scratch: scratch })
    }

    /// Returns the place in the copy for a path of the working tree. Neither need exist.
    pub fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        let absolute = std::path::absolute(path).ok()?;
        let real = absolute.ancestors().find_map(|existing| {
            let real = existing.canonicalize().ok()?;
            let absent = absolute.strip_prefix(existing).ok()?;
            Some(PathBuf::from_iter(real.iter().chain(absent)))
        })?;
        let inside = real.strip_prefix(&self.repository).ok()?;
        let is_plain = inside.iter().all(|part| part != "..");
        is_plain.then(|| self.copy.iter().chain(inside).collect())
    }

    /// Takes what the working tree has at `path` out of the copy.
    pub fn leave_out(&self, path: &Path) -> Result<(), Failure> {
        let Some(copy) = self.real_counterpart(path) else { return Ok(()) };
        let removal =
            if copy.is_dir() { fs::remove_dir_all(&copy) } else { fs::remove_file(&copy) };
        removal.map_err(|error| Failure::cannot("remove", &copy, error))
    }

    /// Puts a file of the working tree into the copy, unless the commit has its own. Returns its
    /// place there, or `None` if it is in no folder of the commit.
    pub fn supply(&self, file: &Path) -> Result<Option<PathBuf>, Failure> {
        let Some(copy) = self.counterpart(file) else { return Ok(None) };
        if copy.symlink_metadata().is_err() {
            if self.real_counterpart(&file.with_file_name(".")).is_none() {
                return Ok(None);
            }
            fs::copy(file, &copy).map_err(|error| Failure::cannot("write", &copy, error))?;
        }
        Ok(Some(copy))
    }

    /// Returns a counterpart that exists, and that no link of the commit leads out of the copy.
    fn real_counterpart(&self, path: &Path) -> Option<PathBuf> {
        let real = self.counterpart(path)?.canonicalize().ok()?;
        real.starts_with(self.copy.canonicalize().ok()?).then_some(real)
    }

    /// Words the paths of the copy in a text as Git does, such as `main:sounds/horn.wav`.
    pub fn with_git_paths(&self, text: &str) -> String {
        let in_git = format!("{}:", self.revision);
        let native = self.copy.join("").display().to_string();
        text.replace(&native, &in_git).replace(&format!("{}/", with_slashes(&self.copy)), &in_git)
    }
}

/// Writes a commit's files as a checkout would, with its line ends, large files and submodules.
fn copy_files(top: &Path, commit: &str, copy: &Path, index: &Path) -> Result<(), Failure> {
    let run = |args: &[&str]| output_of(git(top).env("GIT_INDEX_FILE", index).args(args));
    run(&["read-tree", "--no-recurse-submodules", commit])?;
    run(&["checkout-index", "--all", &format!("--prefix={}/", with_slashes(copy))])?;
    let entries = run(&["ls-files", "--stage", "-z"])?;
    let submodules = entries
        .split('\0')
        .filter_map(|entry| entry.strip_prefix("160000 ")?.split_once(" 0\t"))
        // One that was never fetched is empty in the working tree too.
        .filter(|(_, folder)| top.join(folder).join(".git").exists());
    for (commit, folder) in submodules {
        copy_files(&top.join(folder), commit, &copy.join(folder), index)?;
    }
    Ok(())
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder);
    git
}

fn output_of(git: &mut Command) -> Result<String, Failure> {
    let output = git.output().map_err(|error| {
        Failure::new(format!("cannot run `git`, which `--since` needs: {error}"))
            .help("Install Git, or compare two folders: `osbd-lint diff OLD NEW`.")
    })?;
    if !output.status.success() {
        let reason = String::from_utf8_lossy(&output.stderr);
        return Err(Failure::new(format!("Git cannot give the commit's files: {}", reason.trim()))
            .help("Run `--since` in the mod's repository, or compare two folders: `osbd-lint diff OLD NEW`."));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
