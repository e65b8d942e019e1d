//! Everything that was read, before any name is resolved.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::defect::{Defect, Flaw};
use super::source::{FileId, Files, Place};
use crate::formats::container::Edition;
use crate::formats::osbd::{Kind, Record};
use crate::formats::sndd::Audio;
use crate::formats::{Field, Name, Span, referrers, script};

/// The two builds that a mod is made for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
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
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Windows => "Windows",
            Self::Mac => "Mac",
        })
    }
}

/// Precedence: a resource replaces those of its name in lower layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// From `--base`. It is not itself linted.
    Base,
    /// A GameDataFolder, numbered by its place on the command line.
    Game(u32),
    /// A level or plugin outside a GameDataFolder.
    LevelFile,
    Loose,
    Package {
        number: u32,
        for_one_platform: bool,
    },
}

impl Layer {
    pub fn is_package(self) -> bool {
        matches!(self, Self::Package { .. })
    }

    /// Whether the game's load order decides among its files. Nothing does among loose ones.
    pub fn is_ordered(self) -> bool {
        self < Self::Loose
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub layer: Layer,
    pub level: u8,
    /// The only build that holds it.
    pub only_on: Option<Platform>,
    pub is_plugin: bool,
}

impl Origin {
    pub fn new(layer: Layer) -> Self {
        Self { layer, level: 0, only_on: None, is_plugin: false }
    }
}

#[derive(Debug)]
pub struct Osbd {
    /// With its tag.
    pub name: Name,
    pub origin: Origin,
    /// Where it gets its name.
    pub place: Place,
    /// The file that the spans of `stated_kind` and `record` are in.
    pub data_file: FileId,
    pub stated_kind: Option<Field<Kind>>,
    pub version: Option<u32>,
    /// `None` if it cannot be decoded. Instances that share their bytes share this too.
    pub record: Option<Arc<Record>>,
}

impl Osbd {
    pub fn kind(&self) -> Option<Kind> {
        self.stated_kind.map(|kind| kind.value).or_else(|| Kind::of_suffix(&self.name))
    }

    pub fn at(&self, span: Span) -> Place {
        self.data_file.at(span)
    }
}

/// A SNDD.
#[derive(Debug)]
pub struct Sound {
    /// With its tag.
    pub name: Name,
    pub origin: Origin,
    /// Where it gets its name.
    pub place: Place,
    /// The instance, or a source's description of its audio, in the same file.
    pub header: Span,
    /// `None` if it cannot be decoded.
    pub audio: Option<Audio>,
    pub platform: Option<Platform>,
}

impl Sound {
    pub fn header_place(&self) -> Place {
        self.place.file.at(self.header)
    }
}

#[derive(Debug)]
pub struct Referrer {
    /// With its tag.
    pub name: Name,
    /// The file that the spans in `content` are in.
    pub data_file: FileId,
    pub content: referrers::Referrer,
}

#[derive(Debug)]
pub struct Script {
    /// `folder/file.bsl`
    pub name: Name,
    pub content: script::Script,
}

impl Script {
    /// In lower case: the game ignores the case of file names.
    pub fn folder(&self) -> Vec<u8> {
        let folder = self.name.split(|&byte| byte == b'/').next();
        folder.unwrap_or_default().to_ascii_lowercase()
    }
}

#[derive(Debug)]
pub struct LevelFile {
    pub edition: Edition,
    pub folder: PathBuf,
    /// The `level0_Final` beside it, if that is for another edition.
    pub unlike: Option<(FileId, Edition)>,
}

/// Resources whose very names could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    OwnLevel,
    AnyLevel,
}

/// What one file holds, with its companions.
#[derive(Debug)]
pub struct Unit {
    pub file: FileId,
    pub origin: Origin,
    pub level_file: Option<LevelFile>,
    pub osbds: Vec<Osbd>,
    pub sounds: Vec<Sound>,
    pub referrers: Vec<Referrer>,
    pub script: Option<Script>,
    pub flaws: Vec<Flaw>,
    pub gap: Option<Gap>,
    /// Whether it may play sounds that could not be read from it.
    pub has_unread_plays: bool,
    pub(super) notes: Vec<Note>,
}

impl Unit {
    pub(super) fn new(file: FileId, origin: Origin) -> Self {
        Self {
            file,
            origin,
            level_file: None,
            osbds: Vec::new(),
            sounds: Vec::new(),
            referrers: Vec::new(),
            script: None,
            flaws: Vec::new(),
            gap: None,
            has_unread_plays: false,
            notes: Vec::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.osbds.is_empty()
            && self.sounds.is_empty()
            && self.referrers.is_empty()
            && self.flaws.is_empty()
            && self.script.is_none()
            && self.level_file.is_none()
    }

    pub(super) fn flaw(&mut self, resource: Option<&Name>, span: Span, defect: Defect) {
        self.flaw_at(resource, self.file.at(span), defect);
    }

    pub(super) fn flaw_at(&mut self, resource: Option<&Name>, place: Place, defect: Defect) {
        let resource = resource.cloned();
        self.flaws.push(Flaw { resource, place, defect });
    }

    /// Adds an OSBD of which only the name is known so far.
    pub(super) fn add_osbd(&mut self, name: Name, span: Span) -> &mut Osbd {
        self.osbds.push_mut(Osbd {
            name,
            origin: self.origin,
            place: self.file.at(span),
            data_file: self.file,
            stated_kind: None,
            version: None,
            record: None,
        })
    }

    /// Adds a SNDD of which only the name is known so far.
    pub(super) fn add_sound(&mut self, name: Name, span: Span) -> &mut Sound {
        self.sounds.push_mut(Sound {
            name,
            origin: self.origin,
            place: self.file.at(span),
            header: span,
            audio: None,
            platform: None,
        })
    }

    /// Outside a package, a file with one platform's audio belongs to that platform's build.
    pub(super) fn holds_audio_for(&mut self, platform: Option<Platform>) {
        if matches!(self.origin.layer, Layer::Loose | Layer::LevelFile) {
            self.origin.only_on = platform;
        }
    }
}

/// Something for the summary to say of a file, such as that it was not checked.
#[derive(Clone, Debug)]
pub struct Note {
    pub text: &'static str,
    pub path: PathBuf,
}

impl Note {
    pub(super) fn new(text: &'static str, path: &Path) -> Self {
        Self { text, path: path.into() }
    }
}

#[derive(Debug)]
pub struct Inventory {
    pub files: Files,
    /// By layer, then in load order.
    pub units: Vec<Unit>,
    pub notes: Vec<Note>,
}

impl Inventory {
    /// The units that are linted: all but the base's.
    pub fn own_units(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.origin.layer != Layer::Base)
    }
}
