//! Lists the files of one run, and names places in them.

use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;

use super::storage::{Generated, ReadError, Reader, Storage};
use super::{FileKind, Root};
use crate::formats::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    pub fn at(self, span: Span) -> Place {
        Place { file: self, span }
    }

    pub fn whole(self) -> Place {
        self.at(Span::NONE)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: FileId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The user asked about it.
    Linted,
    /// It is the rest of the mod, around a file that the user asked about.
    Context,
    /// The mod is installed on top of it.
    Base,
}

/// Represents a file, or a folder that something is to be said about.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path is spelt as the user would write it. The path of a zip's entry goes on from the
    /// zip's.
    pub path: PathBuf,
    pub role: Role,
    /// It is an error if its folder's listing already showed that it cannot be opened.
    storage: Result<Arc<dyn Storage>, ReadError>,
    /// This many parts at the start of the path are not shown.
    hidden_parts: usize,
}

impl SourceFile {
    pub(super) fn new(
        path: PathBuf,
        role: Role,
        storage: Result<Arc<dyn Storage>, ReadError>,
    ) -> Self {
        Self { path, role, storage, hidden_parts: 0 }
    }

    pub fn shown_path(&self) -> String {
        let mut parts = self.path.components();
        parts.by_ref().take(self.hidden_parts).for_each(drop);
        with_slashes(parts.as_path())
    }

    pub fn name(&self) -> String {
        text_of(self.path.file_name())
    }

    pub fn stem(&self) -> String {
        text_of(self.path.file_stem())
    }

    pub fn archive(&self) -> Option<&Path> {
        self.storage.as_ref().ok()?.archive()
    }

    pub fn kind(&self) -> Option<FileKind> {
        FileKind::of(&self.path)
    }

    /// Tells whether spans in this file count in its decoded text.
    pub fn is_text(&self) -> bool {
        self.kind().map_or_else(|| extension_of(&self.path) == "txt", FileKind::is_text)
    }

    /// Tells whether it is a WAV or AIFC file.
    pub fn is_audio_source(&self) -> bool {
        matches!(self.kind(), Some(FileKind::Audio(_)))
    }

    /// Tells whether its name shows that it is meant to become a SNDD.
    pub fn is_named_as_sound(&self) -> bool {
        let stem = self.stem().to_ascii_lowercase();
        stem.starts_with("sndd") || stem.ends_with(".aif")
    }

    pub fn real_path(&self) -> Result<PathBuf, ReadError> {
        self.storage.as_ref().map_err(Clone::clone)?.real_path(&self.path)
    }

    pub fn open(&self) -> Result<Reader, ReadError> {
        self.storage.as_ref().map_err(Clone::clone)?.open(&self.path)
    }

    /// Returns the whole file, if it has no more than `limit` bytes.
    pub fn read_whole(&self, limit: u32) -> Result<Vec<u8>, ReadError> {
        self.open()?.read_whole(limit)
    }
}

/// Returns a part of a path as text. A part that is absent gives the empty text.
pub(super) fn text_of(part: Option<&std::ffi::OsStr>) -> String {
    part.map_or_else(String::new, |part| part.to_string_lossy().into())
}

/// Returns the extension in lower case.
pub(super) fn extension_of(path: &Path) -> String {
    text_of(path.extension()).to_ascii_lowercase()
}

/// Returns a path with `/` between its folders, so that output is the same on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

#[derive(Debug, Default)]
pub struct Files(Vec<SourceFile>);

impl Files {
    pub(super) fn add(&mut self, file: SourceFile) -> FileId {
        self.0.push(file);
        FileId(self.0.len() as u32 - 1)
    }

    /// Shows each path from the name of the outermost of `roots` that holds it.
    pub(super) fn hide_folders_above(&mut self, roots: &[Root]) {
        let roots: HashSet<&Path> = roots
            .iter()
            .map(|root| &root.path)
            .map(|root| root.strip_prefix(".").unwrap_or(root))
            .collect();
        for file in &mut self.0 {
            // A path such as `../game` does not lie in the folder that it starts from.
            let holders = file.path.ancestors().take_while(|above| above.file_name().is_some());
            let top = file.path.ancestors().nth(holders.clone().count());
            let root = holders.chain(top).filter(|above| roots.contains(above)).last();
            let root = root.unwrap_or(&file.path);
            file.hidden_parts = root.components().count() - usize::from(root.file_name().is_some());
        }
    }

    /// Adds a file that exists nowhere. `make` gives its bytes each time that it is opened.
    pub fn add_generated(
        &mut self,
        path: PathBuf,
        make: impl Fn() -> Result<Vec<u8>, ReadError> + Send + Sync + 'static,
    ) -> FileId {
        self.add(SourceFile::new(path, Role::Linted, Ok(Arc::new(Generated(make)))))
    }

    pub fn is_in_base(&self, place: Place) -> bool {
        self[place.file].role == Role::Base
    }

    pub fn is_linted(&self, place: Place) -> bool {
        self[place.file].role == Role::Linted
    }
}

impl Index<FileId> for Files {
    type Output = SourceFile;

    fn index(&self, id: FileId) -> &SourceFile {
        &self.0[id.0 as usize]
    }
}

impl IndexMut<FileId> for Files {
    fn index_mut(&mut self, id: FileId) -> &mut SourceFile {
        &mut self.0[id.0 as usize]
    }
}
