//! Lists what was not checked. The summary, the muted links and the exit code all follow from this
//! list.

use super::{Origin, Place};

#[derive(Clone, Debug)]
pub struct Unchecked {
    pub place: Place,
    pub origin: Origin,
    pub reason: Reason,
    pub hides: Hides,
}

/// Says what may be in something that was not checked, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hides {
    /// It hides nothing that bears on the rest.
    Nothing,
    /// It hides only its own content, which names nothing.
    Content,
    /// It hides the links of OSBDs whose names are known.
    Links,
    /// It hides places that play sounds.
    Plays,
    /// It may hide any resource of its own level.
    Level,
    /// It may hide any resource of any level.
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// It could not be read, or only in part. A finding says why.
    Unread,
    /// It looks meant for the game, which will not read it. It gets an `ignored-file` finding.
    Ignored(Ignored),
    /// Stands for a patch that was not applied, or not to its end. A finding says why.
    Patch,
    /// It is no fault, and the summary mentions it.
    Noted(Noted),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ignored {
    /// The file is called `OSBDx.grp.xml.txt`, or the like.
    WrongExtension,
    /// Stands for a `.raw` or `.sep` without its `.dat`.
    LoneCompanion,
    NotNamedAsLevel,
    /// Stands for a source, `.oni` or zip in a GameDataFolder.
    BesideLevels,
    /// Stands for a subfolder of a GameDataFolder, with sound data in it.
    GameSubfolder,
    GameInsideMod,
    ScriptOutOfPlace,
    OtherArchive,
    ZipInsideZip,
    /// Stands for a zip among the files that a package installs.
    ZipInPackage,
    /// Stands for a package, zip or level file among the sources of a package that is to be built.
    NoSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Noted {
    ToolsFile,
    NoImportFolder,
    /// Stands for audio that is no source of the mod, such as `docs/preview.wav`.
    StrayAudio,
    /// The form of a SNDD is not documented for the file's edition.
    SoundsByNameAlone,
    /// The forms of referrers are not documented for the file's edition.
    ReferrersOfUnknownEdition,
    /// A SNDD does not state its channels or its byte order.
    AudioOfUnstatedCoding,
    /// So many SNDDs overlap that decoding them all could take for ever.
    OverlappingAudio,
    /// An index of version 1 or 2 leaves out the doors and the like that play no sound.
    OldIndex,
}

impl Reason {
    /// Returns the start of a sentence about the file, up to a colon.
    pub fn lead(self) -> &'static str {
        match self {
            Self::Unread => "Not checked whole, as it could not be read",
            Self::Patch => "Not checked, as a patch that could not be applied",
            Self::Ignored(why) => why.lead(),
            Self::Noted(why) => why.lead(),
        }
    }
}

impl Ignored {
    fn lead(self) -> &'static str {
        match self {
            Self::WrongExtension => "Not checked, as no tool takes a file with this extension",
            Self::LoneCompanion => "Not checked, as no `.dat` of its name was given",
            Self::NotNamedAsLevel => "Not checked, as not named `level<N>_<suffix>.dat`",
            Self::BesideLevels => "Not checked, as the game loads only level files and scripts",
            Self::GameSubfolder => "Not checked, as the game does not look in subfolders",
            Self::GameInsideMod => "Not checked, as a game folder inside a mod",
            Self::ScriptOutOfPlace => "Not checked, as the game loads no script from there",
            Self::OtherArchive => "Not checked, as an archive that is not a zip",
            Self::NoSource => {
                "Not checked, as `build` takes no package, zip or level file for a source"
            }
            Self::ZipInsideZip => "Not checked, as a zip inside a zip",
            Self::ZipInPackage => "Not checked, as the installer unpacks no zip inside a package",
        }
    }
}

impl Noted {
    fn lead(self) -> &'static str {
        match self {
            Self::ToolsFile => "Not checked, as the game skips `_Tools` files",
            Self::NoImportFolder => "Not checked, as OniSplit imports no such folder",
            Self::StrayAudio => "Not checked, as audio that is no source of a SNDD",
            Self::SoundsByNameAlone => {
                "SNDDs taken by name alone, as their form on this platform is not documented"
            }
            Self::AudioOfUnstatedCoding => {
                "Audio not decoded, as its SNDD does not state its channels or its byte order"
            }
            Self::OldIndex => {
                "Not applied, as an index of version 1 or 2 lacks the doors, characters and weapons that play no sound"
            }
            Self::OverlappingAudio => "Audio not decoded, as too many SNDDs overlap in it",
            Self::ReferrersOfUnknownEdition => {
                "Resources that play sounds not checked, as their form on this platform is not documented"
            }
        }
    }
}
