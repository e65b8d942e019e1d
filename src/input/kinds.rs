//! Holds the one table that says what a file is by its extension.

use std::path::Path;

use super::files::{extension_of, text_of};
use super::plan::names;
use crate::formats::audio;

/// Says what a file is, to judge by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Level,
    /// Stands for the `.raw` or `.sep` that holds a level file's data.
    Companion,
    /// Stands for a `.oni` file, which holds one resource.
    Single,
    Xml,
    Audio(audio::Format),
    /// Stands for audio that OniSplit does not import, such as MP3.
    ForeignAudio,
    Script,
    Patch,
    ModInfo,
    Zip,
    OtherArchive,
    /// Stands for a file with a resource's name, but with no extension that a tool takes.
    Misnamed,
}

impl FileKind {
    /// Returns the kind that the last extension gives, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = extension_of(path);
        Some(match extension.as_str() {
            "dat" => Self::Level,
            "raw" | "sep" => Self::Companion,
            "oni" => Self::Single,
            "xml" => Self::Xml,
            "wav" => Self::Audio(audio::Format::Wav),
            "aif" | "aifc" | "afc" => Self::Audio(audio::Format::Aifc),
            "bsl" => Self::Script,
            "oni-patch" => Self::Patch,
            "cfg" if path.file_stem()?.eq_ignore_ascii_case("Mod_Info") => Self::ModInfo,
            "zip" => Self::Zip,
            "7z" | "rar" | "tar" | "gz" | "tgz" | "bz2" | "xz" | "sit" | "sitx" => {
                Self::OtherArchive
            }
            _ => return audio::foreign_format(&extension).map(|_| Self::ForeignAudio),
        })
    }

    /// Tells whether a file of this kind that is not read is worth a word.
    pub fn is_sound_data(self, path: &Path) -> bool {
        let name = text_of(path.file_name());
        match self {
            // `AK47.imp.xml` starts like a tag, and its suffix shows that it is none.
            Self::Single | Self::Xml | Self::Patch => {
                !names::has_other_tag(&name) || names::has_sound_suffix(&text_of(path.file_stem()))
            }
            Self::ForeignAudio => names::has_sound_tag(&name),
            Self::ModInfo | Self::OtherArchive => false,
            _ => true,
        }
    }

    /// Tells whether it is audio that is not packed yet.
    pub fn is_recording(self) -> bool {
        matches!(self, Self::Audio(_) | Self::ForeignAudio)
    }

    /// Tells whether people edit such a file as text.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Xml | Self::Script | Self::Patch | Self::ModInfo)
    }
}
