//! Saves the fixes. Whatever goes wrong, each file is either as it was, or mended.

use std::io::{self, ErrorKind};
use std::path::Path;

use rayon::prelude::*;
use tempfile::TempPath;

use super::replace::{Replaces, require_writable};
use crate::failure::Failure;
use crate::fix::{Changes, Move, Rewrite};

const RETRY: &str = "Mend that, and run `--fix` again.";

/// Writes the changes. Fixes build on each other, so nothing is written unless every file looks
/// ready for it.
pub fn save(changes: &Changes) -> Result<(), Failure> {
    let total = changes.file_count();
    let blocked = failures(
        changes,
        |rewrite| Replaces::Content(&rewrite.old).check(&rewrite.path),
        |step| require_writable(&step.from),
    );
    if let Some((first, count)) = blocked {
        return Err(first.help(format!(
            "No file was changed. Files that cannot be: {count} of {total}. {RETRY}"
        )));
    }
    let failed = failures(
        changes,
        |rewrite| Replaces::Content(&rewrite.old).write(&rewrite.path, &rewrite.new),
        |step| rename(&step.from, &step.to),
    );
    failed.map_or(Ok(()), |(first, count)| {
        let saved = total - count;
        Err(first
            .help(format!("Files fixed: {saved} of {total}. The rest are as they were. {RETRY}")))
    })
}

/// Attempts every change, and returns the first failure with the number of them.
fn failures(
    changes: &Changes,
    on_rewrite: fn(&Rewrite) -> Result<(), Failure>,
    on_move: fn(&Move) -> io::Result<()>,
) -> Option<(Failure, usize)> {
    let rewrites = changes.rewrites.par_iter().filter_map(|rewrite| on_rewrite(rewrite).err());
    let moves = (changes.moves.par_iter())
        .filter_map(|step| Some(Failure::cannot("rename", &step.path, on_move(step).err()?)));
    let failures: Vec<Failure> = rewrites.chain(moves).collect();
    let count = failures.len();
    failures.into_iter().next().map(|first| (first, count))
}

/// Renames a file. Where letter case is ignored, a file is in its own way, so a change of case
/// takes two steps.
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

/// Renames a file, and has the system refuse in the same step if the name is taken. `fs::rename`
/// would overwrite.
fn rename_unless_taken(from: &Path, to: &Path) -> io::Result<()> {
    let mut file = TempPath::try_from_path(from)?;
    file.disable_cleanup(true);
    file.persist_noclobber(to).map_err(|refusal| match refusal.error.kind() {
        ErrorKind::AlreadyExists => io::Error::other("a file of the new name exists"),
        _ => refusal.error,
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use tempfile::TempDir;

    use crate::cli::disk::Disk;
    use crate::fix::{self, Changes};
    use crate::harness::fixture::{Edition, Group, Impulse, Resource, Sound, Tree};
    use crate::input::Progress;
    use crate::lint::Options;
    use crate::rules::Safety;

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
        let mended = fix::mend(Arc::new(Disk), options, Safety::Unsafe, &Progress::default());
        (folder, mended.unwrap().repairs.changes)
    }

    #[test]
    fn a_file_that_changed_since_it_was_read_stops_the_run() {
        let (folder, changes) = planned();
        let mut edited = Tree::read(folder.path()).unwrap();
        edited.replace("OSBDa.imp.xml", "<Group>G", "<Group>H").write(folder.path()).unwrap();
        let failure = super::save(&changes).unwrap_err();
        assert!(failure.message.ends_with("OSBDa.imp.xml`: it has changed since it was read"));
        assert_eq!(Tree::read(folder.path()).unwrap().files, edited.files);
    }

    #[test]
    fn a_file_that_has_taken_the_new_name_meanwhile_is_kept() {
        let (folder, changes) = planned();
        let before = Tree::read(folder.path()).unwrap().with_file("SNDDbell.aif.wav", "mine");
        before.write(folder.path()).unwrap();
        let failure = super::save(&changes).unwrap_err();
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
