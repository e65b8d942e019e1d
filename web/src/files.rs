//! Lays the files that the user chose out as a storage.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use osbd_lint::{Entry, EntryKind, Failure, FileTree, ReadError, Reader, Storage, Zip};

use crate::host::HostFile;

/// Relative paths start here. It lies deep enough that nothing around the mod is the game.
const WORKING_FOLDER: &str = "/chosen/mod";

#[derive(Debug)]
enum Content {
    Chosen { file: HostFile, len: u64 },
    Zipped { zip: Arc<Zip>, path: PathBuf },
}

#[derive(Debug)]
pub struct Files(FileTree<Content>);

/// Returns a path from the top, without its leading slash.
fn from_top(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in Path::new(WORKING_FOLDER).join(path).components() {
        match part {
            Component::Normal(name) => resolved.push(name),
            Component::ParentDir => drop(resolved.pop()),
            _ => {}
        }
    }
    resolved
}

/// Returns the paths of all files at or below `path`, in order.
pub fn below(storage: &dyn Storage, path: &Path) -> Result<Vec<PathBuf>, Failure> {
    let cannot_read = |error| Failure::cannot("read", path, error);
    if storage.kind(path).map_err(cannot_read)? != EntryKind::Folder {
        return Ok(vec![path.into()]);
    }
    let mut paths = Vec::new();
    for entry in storage.list(path).map_err(cannot_read)? {
        paths.extend(below(storage, &path.join(entry.name))?);
    }
    Ok(paths)
}

impl Files {
    /// Takes each file's path and length, in the order in which the script holds them.
    pub fn new(chosen: &[(PathBuf, u64)]) -> Self {
        let mut tree = FileTree::new();
        for (position, &(ref path, len)) in chosen.iter().enumerate() {
            let content = Content::Chosen { file: HostFile(position), len };
            tree.insert(from_top(path), EntryKind::File, content);
        }
        Self(tree)
    }

    /// Shows a zip's files as if it had been unpacked, and returns their folder.
    pub fn unpack(&mut self, path: &Path) -> Result<PathBuf, Failure> {
        let zip = self.open(path).and_then(|reader| Zip::open(path, reader, |_| true));
        let zip = Arc::new(zip.map_err(|error| Failure::cannot("read", path, error))?);
        let mut paths = below(&*zip, path)?;
        // The Mac's zips have a second folder, of file attributes.
        paths.retain(|file| !file.starts_with(path.join("__MACOSX")));
        let first_top = paths.first().and_then(|file| file.strip_prefix(path).ok()?.iter().next());
        let wrapper = first_top.map(|name| path.join(name)).filter(|wrapper| {
            paths.iter().all(|file| file != wrapper && file.starts_with(wrapper))
        });
        let (top, folder) = match wrapper {
            Some(wrapper) => (wrapper.clone(), wrapper.file_name().unwrap_or_default().into()),
            None => (path.into(), path.with_extension("")),
        };
        if self.kind(&folder).is_ok() {
            let reason = format!("`{}` was chosen too", folder.display());
            return Err(Failure::cannot("unpack", path, reason).help("Choose only one of the two."));
        }
        for file in paths {
            let unpacked = folder.join(file.strip_prefix(&top).unwrap_or(&file));
            let content = Content::Zipped { zip: Arc::clone(&zip), path: file };
            self.0.insert(from_top(&unpacked), EntryKind::File, content);
        }
        Ok(folder)
    }
}

impl Storage for Files {
    fn kind(&self, path: &Path) -> Result<EntryKind, ReadError> {
        self.0.kind(&from_top(path))
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, ReadError> {
        self.0.list(&from_top(folder))
    }

    fn real_path(&self, path: &Path) -> Result<PathBuf, ReadError> {
        self.kind(path).map(|_| Path::new("/").join(from_top(path)))
    }

    fn open(&self, path: &Path) -> Result<Reader, ReadError> {
        match self.0.file(&from_top(path))? {
            Content::Chosen { file, len } => Reader::new(*file, *len),
            Content::Zipped { zip, path } => zip.open(path),
        }
    }
}
