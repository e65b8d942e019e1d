//! Holds everything that was read, layer by layer. Which of two resources wins is not decided here.

use std::ops::Index;
use std::path::PathBuf;

use super::{
    Batches, FileFault, FileId, Files, LayerId, LayerKind, LevelFile, Origin, Osbd, Patch,
    Referrer, Script, Sound, Unchecked,
};
use crate::formats::mod_info::ModInfo;

#[derive(Debug)]
pub struct Inventory {
    /// These paths were given, or are the packages that the given ones lie in.
    pub roots: Vec<PathBuf>,
    pub files: Files,
    pub layers: Vec<Layer>,
    pub unchecked: Vec<Unchecked>,
}

impl Index<LayerId> for Inventory {
    type Output = Layer;

    fn index(&self, id: LayerId) -> &Layer {
        &self.layers[id.position()]
    }
}

impl Inventory {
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
    pub name: String,
    /// It lies in the zip that has this real path.
    pub archive: Option<PathBuf>,
    pub number: Option<u32>,
    pub info: Option<PackageInfo>,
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
    pub(super) fn new(id: LayerId, kind: LayerKind, is_base: bool) -> Self {
        Self {
            id,
            kind,
            is_base,
            name: String::new(),
            archive: None,
            number: None,
            info: None,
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
