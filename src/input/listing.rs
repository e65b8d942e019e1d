//! The files under one path of the command line.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use foldhash::HashSet;
use walkdir::WalkDir;

use super::source::{SourceFile, Storage, unreadable};
use super::{Note, layout};
use crate::failure::Failure;
use crate::formats::Fault;

#[derive(Clone, Debug)]
pub struct Entry {
    pub file: SourceFile,
    /// The absolute path, whose folders give the file its level, package and platform.
    pub location: PathBuf,
    /// Why a file or folder could not be listed.
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    File,
    Folder,
    GameDataFolder,
}

#[derive(Clone, Debug)]
pub struct Listing {
    pub(super) root: PathBuf,
    pub(super) shape: Shape,
    pub(super) entries: Vec<Entry>,
    /// Game folders further down. They are no part of a mod, and are not entered.
    pub(super) inner_games: Vec<PathBuf>,
    pub(super) notes: Vec<Note>,
}

impl Listing {
    fn new(root: &Path, shape: Shape) -> Self {
        Self {
            root: root.into(),
            shape,
            entries: Vec::new(),
            inner_games: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn of_path(root: &Path) -> Result<Self, Failure> {
        let list = || {
            let metadata = fs::metadata(root)?;
            if metadata.is_dir() {
                Self::of_folder(root)
            } else if metadata.is_file() {
                Self::of_file(root)
            } else {
                Err(io::Error::other("it is neither a file nor a folder"))
            }
        };
        list().map_err(|error| Failure::cannot("read", root, error))
    }

    /// A folder that exists only in memory. The paths are relative to `root`.
    #[cfg(feature = "harness")]
    pub fn of_memory<'a>(
        root: &Path,
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Self {
        let mut listing = Self::new(root, Shape::Folder);
        for (path, bytes) in files {
            if layout::is_level0(path.as_ref()) {
                listing.shape = Shape::GameDataFolder;
            }
            let storage = Storage::Memory(bytes.to_vec().into());
            listing.add(root.join(path), root.join(path), storage, None);
        }
        listing
    }

    fn add(&mut self, path: PathBuf, location: PathBuf, storage: Storage, fault: Option<Fault>) {
        let file = SourceFile::new(path, storage);
        self.entries.push(Entry { file, location, fault });
    }

    /// The file comes first. A level file brings its companions.
    fn of_file(path: &Path) -> io::Result<Self> {
        let parent = path.parent().unwrap_or(Path::new(""));
        let folder = fs::canonicalize(Path::new(".").join(parent))?;
        let mut names = vec![path.file_name().unwrap_or_default().to_owned()];
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("dat")) {
            let companions = ["raw", "sep"].map(|it| Path::new(&names[0]).with_extension(it));
            for sibling in fs::read_dir(&folder)? {
                let name = sibling?.file_name();
                if companions.iter().any(|it| name.eq_ignore_ascii_case(it))
                    && !is_special(&folder.join(&name))
                {
                    names.push(name);
                }
            }
        }
        let mut listing = Self::new(path, Shape::File);
        for name in names {
            listing.add(parent.join(&name), folder.join(&name), Storage::Disk, None);
        }
        Ok(listing)
    }

    fn of_folder(root: &Path) -> io::Result<Self> {
        let is_game = holds_game(root)?;
        let mut listing =
            Self::new(root, if is_game { Shape::GameDataFolder } else { Shape::Folder });
        let absolute = fs::canonicalize(root)?;
        // Entering each real folder once ends link loops, and mazes of links too.
        let mut entered = HashSet::from_iter([absolute.clone()]);
        let walk = WalkDir::new(root).min_depth(1).follow_links(true);
        // Real folders go first, so that files are known by their own paths.
        let order = |it: &walkdir::DirEntry| (it.path_is_symlink(), it.file_name().to_owned());
        let mut walk = walk.sort_by_key(order).into_iter();
        while let Some(step) = walk.next() {
            let (path, file_type, fault) = match &step {
                Ok(entry) => (entry.path(), Some(entry.file_type()), None),
                Err(error) => (error.path().unwrap_or(root), None, error.io_error()),
            };
            let relative = path.strip_prefix(root).unwrap_or(path);
            // `osbd-lint .` names files as the repository does.
            let shown = path.strip_prefix(".").unwrap_or(path);
            let name = relative.file_name().unwrap_or_default();
            let is_wanted = !layout::is_passed_over(name);
            if file_type.is_some_and(|it| it.is_dir()) {
                let is_read = is_wanted && (!is_game || is_in_script_folders(relative));
                if is_wanted && !is_read {
                    let text = "Not checked, as the game does not look in subfolders";
                    listing.notes.push(Note::new(text, shown));
                }
                if !is_read || !listing.enter(path, &mut entered) {
                    walk.skip_current_dir();
                }
                continue;
            }
            let is_named = layout::may_concern_sound(path);
            let is_listed = match fault {
                Some(_) => is_named || path.is_dir(),
                None => is_named && file_type.is_some_and(|it| it.is_file()),
            };
            if is_wanted && is_listed {
                listing.add(
                    shown.into(),
                    absolute.join(relative),
                    Storage::Disk,
                    fault.map(unreadable),
                );
            }
        }
        Ok(listing)
    }

    fn enter(&mut self, folder: &Path, entered: &mut HashSet<PathBuf>) -> bool {
        if fs::canonicalize(folder).is_ok_and(|real| !entered.insert(real)) {
            return false;
        }
        let is_game = holds_game(folder).unwrap_or(false);
        if is_game {
            self.inner_games.push(folder.into());
            self.notes.push(Note::new("Not checked, as a game folder inside a mod", folder));
        }
        !is_game
    }
}

/// A pipe or device, which could keep a reader waiting for ever.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| !it.is_file())
}

fn holds_game(folder: &Path) -> io::Result<bool> {
    Ok(fs::read_dir(folder)?.flatten().any(|entry| layout::is_level0(&entry.file_name())))
}

fn is_in_script_folders(relative: &Path) -> bool {
    relative.iter().next().is_some_and(|it: &OsStr| it.eq_ignore_ascii_case("IGMD"))
}
