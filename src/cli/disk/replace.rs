//! Writes files, for every command. It replaces nothing that is the user's work.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Disk;
use crate::failure::Failure;
use crate::input::mark;
use crate::input::storage::Storage;
use crate::input::{FileKind, ReadError, Reader};
use crate::report::PAGE_OPENING;
use crate::{build, limits, stored};

/// A longer chain of symbolic links is taken for a loop, as on Linux.
const MOST_LINKS: usize = 40;
/// What is being written has a hidden name until it is whole.
pub const DRAFT_PREFIX: &str = ".osbd-lint-";

/// Says which existing file a command may replace.
#[derive(Clone, Copy)]
pub enum Replaces<'a> {
    /// The file must be new. Any folders above it are made too.
    Nothing,
    /// It replaces a file that still holds exactly these bytes.
    Content(&'a [u8]),
    /// It replaces a baseline or index of this format, unless a later release wrote that.
    Stored(&'a stored::Format),
    /// It replaces an earlier HTML report that has not been changed since.
    Page,
    /// It replaces an earlier rendering that has not been changed since.
    Rendering,
    /// It replaces the zip of an earlier package that has not been changed since. Any folders
    /// above it are made too.
    Package,
}

impl Replaces<'_> {
    pub const NOT_AS_BUILT: &'static str =
        "it may be your own work: it is not a package that `build` made, or was changed since";

    /// Makes `bytes` the content of the file at `path` in one step, if [`Self::check`] allows it.
    /// A symbolic link is written through, and the file keeps its permissions and owner.
    pub fn write(self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        self.write_with(path, |file| file.write_all(bytes))
    }

    /// Does as [`Self::write`] does, with the content that `fill` writes.
    pub fn write_with(
        self,
        path: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.check(path)?;
        self.save(path, fill).map_err(|error| Failure::cannot(self.verb(), path, error))
    }

    /// Fails if the file at `path` may not be written. A command asks before it starts long work.
    pub fn check(self, path: &Path) -> Result<(), Failure> {
        self.check_name(path)?;
        let objection = match (self, require_writable(path)) {
            (Self::Content(_), Err(error)) => Some(error.to_string()),
            (_, Err(error)) if error.kind() == ErrorKind::NotFound => None,
            (_, Err(error)) => Some(error.to_string()),
            (_, Ok(())) => (Disk.open(path).and_then(|old| self.objection_to(&old)))
                .unwrap_or_else(|error| Some(error.to_string())),
        };
        objection.map_or(Ok(()), |reason| {
            Err(Failure::cannot(self.verb(), path, reason)
                .help("Give another file name, or move that file away first."))
        })
    }

    fn verb(self) -> &'static str {
        if matches!(self, Self::Content(_)) { "fix" } else { "write" }
    }

    /// Refuses a name under which the game, OniSplit or the next run would misread the file.
    fn check_name(self, path: &Path) -> Result<(), Failure> {
        let is_game_data = FileKind::of(path).is_some();
        let is_wav = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("wav"));
        let (reason, extension) = match self {
            Self::Stored(_) if is_game_data => ("that is a name for game data", "json"),
            Self::Page if is_game_data => ("that is a name for game data", "html"),
            Self::Rendering if !is_wav => ("`render` writes only WAV files", "wav"),
            _ => return Ok(()),
        };
        Err(Failure::cannot("write", path, reason)
            .help(format!("Give a file name that ends in `.{extension}`.")))
    }

    /// Returns why the `old` file must stay, if it must.
    fn objection_to(self, old: &Reader) -> Result<Option<String>, ReadError> {
        let (is_replaceable, objection) = match self {
            Self::Nothing => (false, "it is already there"),
            Self::Content(bytes) => (
                old.len() as usize == bytes.len() && old.read_head(old.len())? == bytes,
                "it has changed since it was read",
            ),
            _ if old.len() == 0 => return Ok(None),
            Self::Stored(format) => {
                return Ok(format.objection_to(&old.read_whole(limits::STORED_FILE_BYTES)?));
            }
            Self::Page if old.read_head(PAGE_OPENING.len() as u32)? != PAGE_OPENING.as_bytes() => {
                (false, "it is not an osbd-lint report")
            }
            Self::Page => (
                mark::is_intact_page(old)?,
                "it may be your own work: the report was changed since it was written, or an older \
                 osbd-lint wrote it",
            ),
            Self::Package => (build::is_unchanged_zip(old.stream_from(0)), Self::NOT_AS_BUILT),
            Self::Rendering => (
                mark::is_intact_wav(old)?,
                "it may be your own work: it is not a rendering, or was changed since",
            ),
        };
        Ok((!is_replaceable).then(|| objection.into()))
    }

    fn save(self, path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let target = follow_links(path)?;
        // A bare file name has an empty parent, which is not a folder that can be opened.
        let folder = Path::new(".").join(target.parent().unwrap_or(&target));
        if matches!(self, Self::Nothing | Self::Package) {
            fs::create_dir_all(&folder)?;
        }
        let mut draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder, |name| File::create_new(name))?;
        if let Ok(old) = fs::metadata(&target) {
            keep_access(draft.as_file(), &old)?;
        }
        fill(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        match self {
            Self::Nothing => draft.persist_noclobber(path)?,
            _ => draft.persist(target)?,
        };
        Ok(())
    }
}

/// Refuses a file that this user may not write to. To replace or rename one takes only the right
/// to change its folder, so the system is asked: it alone knows of owners, access lists and locks.
pub fn require_writable(path: &Path) -> io::Result<()> {
    // Opening a FIFO would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is a folder or a device"));
    }
    match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            Err(io::Error::other("it is read-only"))
        }
        opened => opened.map(drop),
    }
}

/// Follows symbolic links. Unlike `canonicalize`, it follows one to a file that does not exist yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        if !target.is_symlink() {
            return Ok(target);
        }
        target = target.with_file_name(fs::read_link(&target)?);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Gives a file the owner and permissions of the `old` one. A run under `sudo`, or in a container,
/// must not take a file from its owner.
fn keep_access(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away. Anyone else's copy stays theirs, as an editor's would.
        let _ = fchown(file, None, Some(old.gid()));
        let _ = fchown(file, Some(old.uid()), None);
    }
    file.set_permissions(old.permissions())
}
