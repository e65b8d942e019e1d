//! Holds everything that was read, layer by layer. Which of two resources wins is not decided here.

use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::catwalk::Project;
use super::{
    Batches, FileFault, FileId, Files, Installation, LayerId, LayerKind, LevelFile, Origin, Osbd,
    Patch, Referrer, Root, Script, Sound, Source, Unchecked,
};
use crate::formats::mod_info::ModInfo;

#[derive(Debug)]
pub struct Inventory {
    /// These paths were given, or are the packages that the given ones lie in.
    pub roots: Vec<Root>,
    pub(super) hides_outer_folders: bool,
    /// It is set if an Oni folder is linted.
    pub installation: Option<Installation>,
    pub files: Files,
    pub layers: Vec<Layer>,
    pub unchecked: Vec<Unchecked>,
    /// Lists the files of a package that is yet to be built.
    pub sources: Vec<Source>,
}

impl Index<LayerId> for Inventory {
    type Output = Layer;

    fn index(&self, id: LayerId) -> &Layer {
        &self.layers[id.position()]
    }
}

impl IndexMut<LayerId> for Inventory {
    fn index_mut(&mut self, id: LayerId) -> &mut Layer {
        &mut self.layers[id.position()]
    }
}

impl Inventory {
    pub fn files_and_layer(&mut self, id: LayerId) -> (&mut Files, &mut Layer) {
        (&mut self.files, &mut self.layers[id.position()])
    }

    /// From now on, no path that is shown names a folder above those that were given.
    pub fn hide_outer_folders(&mut self) {
        self.hides_outer_folders = true;
        self.files.hide_folders_above(&self.roots);
    }

    /// Returns a path that was given as a report may show it.
    pub fn shown(&self, path: &Path) -> String {
        match path.file_name() {
            Some(name) if self.hides_outer_folders => name.to_string_lossy().into(),
            _ if self.hides_outer_folders || path.as_os_str().is_empty() => ".".into(),
            _ => super::with_slashes(path),
        }
    }

    /// Takes all that was read from these files out of a layer.
    pub fn forget(&mut self, id: LayerId, files: &HashSet<FileId>) {
        let is_kept = |file: FileId| !files.contains(&file);
        self.unchecked.retain(|unchecked| is_kept(unchecked.place.file));
        let layer = &mut self[id];
        layer.osbds.retain(|osbd| is_kept(osbd.id.file));
        layer.sounds.retain(|sound| is_kept(sound.id.file));
        layer.referrers.retain(|referrer| is_kept(referrer.id.file));
        layer.scripts.retain(|script| is_kept(script.id.file));
        layer.patches.retain(|patch| is_kept(patch.file));
        layer.faults.retain(|fault| is_kept(fault.place.file));
    }

    pub fn own_layers(&self) -> impl Iterator<Item = &Layer> + Clone {
        self.layers.iter().filter(|layer| !layer.is_base)
    }
}

/// Holds files that are installed together: a game, a package, or a mod's loose files.
///
/// Its lists are in the order of the levels, and within a level in the game's load order.
#[derive(Debug)]
pub struct Layer {
    pub id: LayerId,
    pub kind: LayerKind,
    pub is_base: bool,
    /// Tells whether it is the package that `build` would make of a mod's sources.
    pub is_built: bool,
    pub name: String,
    /// It lies in the zip that has this real path.
    pub archive: Option<PathBuf>,
    pub number: Option<u32>,
    pub info: Option<PackageInfo>,
    /// This is `None` only for an index of version 1 or 2, which does not list them.
    pub additions: Option<Additions>,
    /// Its files belong to these Catwalk projects.
    pub projects: Vec<Project>,
    pub level_files: Vec<LevelFile>,
    pub osbds: Batches<Osbd>,
    pub sounds: Batches<Sound>,
    pub referrers: Batches<Referrer>,
    pub scripts: Batches<Script>,
    pub patches: Vec<Patch>,
    /// Holds the files of a package that the installer does not take.
    pub stranded: Vec<Stranded>,
    pub faults: Vec<FileFault>,
    /// Lists the files that hold any of the above.
    pub files: Vec<(FileId, Origin)>,
}

impl Layer {
    /// Tells whether it is a package that `build` wrote in an earlier run.
    pub fn is_from_build(&self) -> bool {
        self.info.as_ref().is_some_and(|info| info.content.is_from_build)
    }

    pub(super) fn new(id: LayerId, kind: LayerKind, is_base: bool) -> Self {
        Self {
            id,
            kind,
            is_base,
            is_built: false,
            name: String::new(),
            archive: None,
            number: None,
            info: None,
            additions: Some(Additions::default()),
            projects: Vec::new(),
            level_files: Vec::new(),
            osbds: Batches::new(),
            sounds: Batches::new(),
            referrers: Batches::new(),
            scripts: Batches::new(),
            patches: Vec::new(),
            stranded: Vec::new(),
            faults: Vec::new(),
            files: Vec::new(),
        }
    }

    pub fn origin(&self) -> Origin {
        Origin::new(self.id, self.kind, self.is_base)
    }
}

/// Lists the mods that a game is known to hold. The field names are keys of an index.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Additions {
    /// Its `installed_mods.xml` lists the packages of these numbers.
    pub packages: Vec<u32>,
    /// Holds the names of the plugins' `.dat` files.
    pub plugins: Vec<String>,
}

#[derive(Debug)]
pub struct PackageInfo {
    pub file: FileId,
    pub content: ModInfo,
}

/// Represents a file of a package that the installer does not take.
#[derive(Clone, Debug)]
pub struct Stranded {
    pub file: FileId,
    pub origin: Origin,
    pub why: Stranding,
    /// Holds the folder at fault, or else the file's own, from the top of the package.
    pub folder: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stranding {
    /// It is XML or audio, and only `.oni` files are packed.
    Source,
    /// Its name ends in `.txt` or the like.
    SavedAsText,
    /// A folder stands where `common`, `win_only` or `mac_only` belongs.
    UnknownPlatform,
    /// A folder stands where `level<N>_Final` belongs.
    UnknownLevel,
    NoLevelFolder,
    NoScriptFolder,
    ScriptSubfolder,
    /// It is not under the given one of `oni`, `patches` and `bsl`.
    OutsideSection(&'static str),
}
