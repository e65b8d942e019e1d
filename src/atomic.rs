//! Replaces a file in one step, so that an interrupted run leaves the old one whole.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

/// A longer chain of symbolic links is taken for a loop, as on Linux.
const MOST_LINKS: usize = 40;
const TEMPORARY_PREFIX: &str = ".osbd-lint-";

/// Makes `bytes` the content of the file at `path`, which need not exist yet.
///
/// A symbolic link is written through, and the file keeps its permissions and owner. A read-only
/// file, a folder and a device are refused.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path)?;
    let draft = Draft { bytes, replaced: file_to_replace(&target)? };
    // A bare file name has an empty parent, which is not a folder that can be opened.
    let folder = Path::new(".").join(target.parent().unwrap_or(&target));
    Ok(draft.save_in(&folder)?.persist(&target)?)
}

/// Writes a new file, and any folders above it. Whatever is already at `path` is refused.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(&folder)?;
    Ok(Draft { bytes, replaced: None }.save_in(&folder)?.persist_noclobber(path)?)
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

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        if !target.is_symlink() {
            return Ok(target);
        }
        target = target.with_file_name(fs::read_link(&target)?);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn file_to_replace(target: &Path) -> io::Result<Option<Metadata>> {
    match require_writable(target) {
        Ok(()) => fs::metadata(target).map(Some),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// A run under `sudo`, or in a container, must not take a file from its owner.
#[cfg(unix)]
fn keep_owner(file: &File, replaced: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    // Only root may give a file away. Anyone else's copy stays theirs, as an editor's would.
    let _ = fchown(file, None, Some(replaced.gid()));
    let _ = fchown(file, Some(replaced.uid()), None);
}

/// The new file, before it takes the old one's place.
struct Draft<'a> {
    bytes: &'a [u8],
    /// A file that replaces none gets the system's usual permissions.
    replaced: Option<Metadata>,
}

impl Draft<'_> {
    /// Saves it under a temporary name. The file is deleted when that name is dropped.
    fn save_in(&self, folder: &Path) -> io::Result<TempPath> {
        // Not every file system has unnamed files. Any other error comes up again below.
        #[cfg(target_os = "linux")]
        if let Ok(saved) = self.save_then_name(folder) {
            return Ok(saved);
        }
        let named = Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(folder, |name| File::create_new(name))?;
        self.fill(named.as_file())?;
        Ok(named.into_temp_path())
    }

    /// The file has no name until it is whole, so even a process that is killed leaves nothing.
    #[cfg(target_os = "linux")]
    fn save_then_name(&self, folder: &Path) -> io::Result<TempPath> {
        use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
        use std::os::fd::AsRawFd;

        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666))?);
        self.fill(&file)?;
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        let named = Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |name| {
            Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
        })?;
        Ok(named.into_temp_path())
    }

    fn fill(&self, mut file: &File) -> io::Result<()> {
        if let Some(replaced) = &self.replaced {
            #[cfg(unix)]
            keep_owner(file, replaced);
            file.set_permissions(replaced.permissions())?;
        }
        file.write_all(self.bytes)?;
        file.sync_all()
    }
}
