//! Writes the changes to disk. Whatever goes wrong, each file is either as it was, or mended.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use rayon::prelude::*;
use tempfile::TempPath;

use super::{Changes, Move, Rewrite};
use crate::atomic;
use crate::failure::Failure;

const RETRY: &str = "Mend that, and run `--fix` again.";

/// What keeps a file from being changed.
#[derive(Debug, thiserror::Error)]
enum Obstacle {
    #[error("it has changed since it was read")]
    Changed,
    #[error("a file of the new name exists")]
    NameTaken,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// One file's change.
#[derive(Clone, Copy)]
enum Step<'a> {
    Rewrite(&'a Rewrite),
    Move(&'a Move),
}

impl Changes {
    /// Fixes build on each other, so nothing is written unless every file looks ready for it.
    pub fn save(&self) -> Result<(), Failure> {
        let moves = self.moves.iter().map(Step::Move);
        let steps: Vec<Step<'_>> = self.rewrites.iter().map(Step::Rewrite).chain(moves).collect();
        let total = steps.len();
        let blocked = failures(&steps, Step::check);
        let blocked_count = blocked.len();
        if let Some(first) = blocked.into_iter().next() {
            return Err(first.help(format!(
                "No file was changed. Files that cannot be: {blocked_count} of {total}. {RETRY}"
            )));
        }
        let failed = failures(&steps, Step::take);
        let saved = total - failed.len();
        match failed.into_iter().next() {
            Some(first) => Err(first.help(format!(
                "Files fixed: {saved} of {total}. The rest are as they were. {RETRY}"
            ))),
            None => Ok(()),
        }
    }
}

fn failures<'a>(steps: &[Step<'a>], attempt: fn(Step<'a>) -> Result<(), Obstacle>) -> Vec<Failure> {
    let failure_of = |&step: &Step<'a>| {
        let obstacle = attempt(step).err()?;
        Some(match step {
            Step::Rewrite(rewrite) => Failure::cannot("fix", &rewrite.path, obstacle),
            Step::Move(step) => Failure::cannot("rename", &step.path, obstacle),
        })
    };
    steps.par_iter().filter_map(failure_of).collect()
}

impl Step<'_> {
    fn check(self) -> Result<(), Obstacle> {
        match self {
            Self::Rewrite(Rewrite { real_path, old, .. }) => {
                atomic::require_writable(real_path)?;
                if fs::read(real_path)? == **old { Ok(()) } else { Err(Obstacle::Changed) }
            }
            Self::Move(step) => Ok(atomic::require_writable(&step.from)?),
        }
    }

    fn take(self) -> Result<(), Obstacle> {
        // Saving thousands of files takes long enough for an editor to get in between.
        self.check()?;
        match self {
            Self::Rewrite(rewrite) => Ok(atomic::write(&rewrite.real_path, &rewrite.new)?),
            Self::Move(Move { from, to, .. }) => rename(from, to).map_err(|error| {
                if error.kind() == ErrorKind::AlreadyExists {
                    Obstacle::NameTaken
                } else {
                    error.into()
                }
            }),
        }
    }
}

/// Where letter case is ignored, a file is in its own way, so a change of case takes two steps.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    if !from.as_os_str().eq_ignore_ascii_case(to) {
        return rename_unless_taken(from, to);
    }
    let halfway = from.with_added_extension("renaming");
    rename_unless_taken(from, &halfway)?;
    rename_unless_taken(&halfway, to).or_else(|error| {
        rename_unless_taken(&halfway, from).map_err(|_| {
            io::Error::other(format!("{error}; it is now called `{}`", halfway.display()))
        })?;
        Err(error)
    })
}

/// `fs::rename` would overwrite. This has the system refuse that, in the same step.
fn rename_unless_taken(from: &Path, to: &Path) -> io::Result<()> {
    let mut file = TempPath::try_from_path(from)?;
    file.disable_cleanup(true);
    file.persist_noclobber(to).map_err(|refusal| refusal.error)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use tempfile::TempDir;

    use crate::fix::{self, Changes};
    use crate::harness::fixture::{Edition, Group, Impulse, Resource, Sound, Tree};
    use crate::input::Progress;
    use crate::input::storage::Disk;
    use crate::lint::Options;
    use crate::rules::Safety;

    /// A mod on disk, and its changes: an edit of `OSBDa.imp.xml` and a rename of `SNDDbell.wav`.
    fn planned() -> (TempDir, Changes) {
        let mut tree = Tree::default();
        for resource in [
            Resource::osbd("a.imp", Impulse::of("G")),
            Resource::osbd("g.grp", Group::of(["bell.aif"])),
            Resource::sound("bell", Sound::MONO),
        ] {
            tree.add_source("", &resource, Edition::Windows);
        }
        let folder = TempDir::new().unwrap();
        tree.write(folder.path()).unwrap();
        let options = Options { paths: vec![folder.path().into()], ..Options::default() };
        let mended = fix::mend(Arc::new(Disk), options, None, Safety::Safe, &Progress::default());
        (folder, mended.unwrap().changes)
    }

    #[test]
    fn a_file_that_changed_since_it_was_read_stops_the_run() {
        let (folder, changes) = planned();
        let mut edited = Tree::read(folder.path()).unwrap();
        edited.replace("OSBDa.imp.xml", "<Group>G", "<Group>H").write(folder.path()).unwrap();
        let failure = changes.save().unwrap_err();
        assert!(failure.message.ends_with("OSBDa.imp.xml`: it has changed since it was read"));
        assert_eq!(Tree::read(folder.path()).unwrap().files, edited.files);
    }

    #[test]
    fn a_file_that_has_taken_the_new_name_meanwhile_is_kept() {
        let (folder, changes) = planned();
        let before = Tree::read(folder.path()).unwrap().with_file("SNDDbell.aif.wav", "mine");
        before.write(folder.path()).unwrap();
        let failure = changes.save().unwrap_err();
        assert!(failure.message.ends_with("SNDDbell.wav`: a file of the new name exists"));
        let after = Tree::read(folder.path()).unwrap();
        for path in ["SNDDbell.wav", "SNDDbell.aif.wav"] {
            assert_eq!(after.files[path], before.files[path]);
        }
    }

    /// Only Linux can hold both files.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_change_of_case_that_is_refused_is_undone() {
        let folder = TempDir::new().unwrap();
        let before = Tree::default().with_file("A.wav", "one").with_file("a.wav", "other");
        before.write(folder.path()).unwrap();
        super::rename(&folder.path().join("A.wav"), &folder.path().join("a.wav")).unwrap_err();
        assert_eq!(Tree::read(folder.path()).unwrap().files, before.files);
    }
}
