//! Says where a file stands: in which game, package or folder of loose files, and for which level.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::formats::container::Edition;

/// Names one of the two systems that a mod is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Windows,
    Mac,
}

impl Platform {
    pub const BOTH: [Self; 2] = [Self::Windows, Self::Mac];

    pub fn of(edition: Edition) -> Option<Self> {
        match edition {
            Edition::Windows => Some(Self::Windows),
            Edition::Mac => Some(Self::Mac),
            Edition::OniX | Edition::Unknown(_) => None,
        }
    }

    /// Returns the folder of a package that only this platform installs.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Windows => "win_only",
            Self::Mac => "mac_only",
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Windows => "Windows",
            Self::Mac => "Mac",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId(pub(super) u32);

impl LayerId {
    pub(super) fn position(self) -> usize {
        let Self(position) = self;
        position as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LayerKind {
    /// Stands for a GameDataFolder, or an index of one.
    Game,
    /// Stands for levels and plugins outside a GameDataFolder.
    LevelFiles,
    /// Stands for sources, `.oni` files and scripts outside a package.
    Loose,
    Package,
    /// Stands for a map that the Arklite patch loads by itself, on top of level 0.
    Map,
}

/// Says whether a file of a package gets into the game. Any other file is `Installed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Installed,
    /// It lies in one of the installer's folders, but the installer does not take it.
    Stranded,
    /// It lies in another folder of the package, such as `src`.
    Beside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub layer: LayerId,
    pub kind: LayerKind,
    pub is_base: bool,
    /// Its file or folder is named for this level.
    pub level: u8,
    /// If this is set, no other platform installs it.
    pub only_on: Option<Platform>,
    pub is_plugin: bool,
    pub reach: Reach,
}

impl Origin {
    pub(super) fn new(layer: LayerId, kind: LayerKind, is_base: bool) -> Self {
        let reach = Reach::Installed;
        Self { layer, kind, is_base, level: 0, only_on: None, is_plugin: false, reach }
    }

    /// Where no folder decides, a file with one platform's audio is for that platform.
    pub(super) fn with_audio_for(self, platform: Option<Platform>) -> Self {
        let is_loose = matches!(self.kind, LayerKind::Loose | LayerKind::LevelFiles);
        if is_loose || self.reach == Reach::Beside {
            Self { only_on: platform, ..self }
        } else {
            self
        }
    }

    /// Tells whether a modder made it, as against the base or the game's own level files.
    pub fn is_in_mod(self) -> bool {
        !self.is_base && !self.is_in_games_own_file()
    }

    /// Tells whether it is a file of a package, and the installer takes it.
    pub fn is_installed_from_package(self) -> bool {
        self.kind == LayerKind::Package && self.reach == Reach::Installed
    }

    /// Tells whether it lies in a game's `Final` files or scripts, as all that is installed does.
    pub fn is_in_games_own_file(self) -> bool {
        self.kind == LayerKind::Game && !self.is_plugin
    }

    pub fn is_for(self, platform: Option<Platform>) -> bool {
        self.only_on.is_none() || self.only_on == platform
    }
}
