//! Says what the name of one file or folder means to the game, to OniSplit and to the installer.

use std::path::Path;

use crate::formats::osbd::Kind;
use crate::formats::referrers::{self, bina};
use crate::input::files::{extension_of, text_of};
use crate::input::{FileKind, Platform};

/// This file makes a folder a GameDataFolder.
pub const LEVEL0: &str = "level0_Final.dat";

/// Editors add these to a name when they are not told otherwise.
const TEXT_EXTENSIONS: [&str; 4] = ["txt", "rtf", "doc", "docx"];

/// Says what a file is meant to be, even if its extension is amiss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileName {
    pub kind: FileKind,
    /// Says whether `.txt` or the like follows the extension that gives the type.
    pub is_saved_as_text: bool,
}

impl FileName {
    /// Returns `None` for a file that is plainly not Oni's sound data.
    pub fn of(path: &Path) -> Option<Self> {
        if let Some(kind) = FileKind::of(path) {
            return Some(Self { kind, is_saved_as_text: false });
        }
        let stem = text_of(path.file_stem());
        let extension = extension_of(path);
        let is_text = TEXT_EXTENSIONS.contains(&extension.as_str());
        match FileKind::of(Path::new(&stem)).filter(|_| is_text) {
            Some(FileKind::Xml) if !has_sound_tag(&stem) => None,
            Some(kind) if kind.is_text() => Some(Self { kind, is_saved_as_text: true }),
            Some(FileKind::Single) if has_sound_tag(&stem) => {
                Some(Self { kind: FileKind::Misnamed, is_saved_as_text: false })
            }
            None if is_text && stem.eq_ignore_ascii_case("Mod_Info") => {
                Some(Self { kind: FileKind::ModInfo, is_saved_as_text: true })
            }
            None if is_misnamed_osbd(&stem, &extension) => {
                Some(Self { kind: FileKind::Misnamed, is_saved_as_text: false })
            }
            _ => None,
        }
    }
}

/// Recognises `OSBDx.grp`, `OSBDx.grp.txt` and `OSBDx.grp.xlm`, but no backup of a source.
fn is_misnamed_osbd(stem: &str, extension: &str) -> bool {
    let is_suffix = |extension: &str| Kind::ALL.iter().any(|kind| kind.suffix()[1..] == *extension);
    let is_slip = TEXT_EXTENSIONS.contains(&extension)
        || matches!(extension, "xlm" | "patch" | "onipatch" | "oni_patch");
    stem.starts_with("OSBD")
        && (is_suffix(extension) || is_slip && is_suffix(&extension_of(Path::new(stem))))
}

/// Tells whether the name starts with the tag of a resource that is a sound or names one.
pub fn has_sound_tag(stem: &str) -> bool {
    ["OSBD", "SNDD"].into_iter().chain(referrers::tags()).any(|tag| stem.starts_with(tag))
}

/// Tells whether the name ends as that of an OSBD or a SNDD does.
pub fn has_sound_suffix(stem: &str) -> bool {
    Kind::of_suffix(stem.as_bytes()).is_some() || extension_of(Path::new(stem)) == "aif"
}

/// Tells whether the name starts with the tag of something else, such as a texture.
pub fn has_other_tag(stem: &str) -> bool {
    let is_tag = |tag: &str| tag.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9'));
    stem.get(..4).is_some_and(is_tag) && !has_sound_tag(stem)
}

/// Tells whether the name is that of a stock BINA, such as a level's characters, that names no
/// sound.
pub fn is_silent_binary(stem: &str) -> bool {
    bina::is_silent_collection(stem) || stem.starts_with("BINADBMT")
}

/// Tells whether an entry of unknown kind, such as a link that leads nowhere, may be a folder.
pub fn may_be_folder(path: &Path) -> bool {
    let extension = extension_of(path);
    extension.is_empty() || !extension.starts_with(|first: char| first.is_ascii_alphabetic())
}

/// Recognises a name that starts with a dot, and the folder that macOS adds to a zip.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.eq_ignore_ascii_case("__MACOSX")
}

/// Recognises the folders that OniSplit's `-import` skips.
pub fn is_noimport(name: &str) -> bool {
    name.eq_ignore_ascii_case("noimport") || name.eq_ignore_ascii_case("_noimport")
}

/// Represents a name of the form `level<N>_<suffix>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelName<'a> {
    pub level: u8,
    pub suffix: &'a str,
}

impl<'a> LevelName<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let (prefix, rest) = name.split_at_checked("level".len())?;
        let (digits, suffix) = rest.split_once('_')?;
        if !prefix.eq_ignore_ascii_case("level") || !is_number(digits) {
            return None;
        }
        let level = digits.parse().ok().filter(|&level| level < 128)?;
        Some(Self { level, suffix })
    }

    pub fn is_final(self) -> bool {
        self.suffix.eq_ignore_ascii_case("Final")
    }
}

fn is_number(digits: &str) -> bool {
    digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Returns the number in `NNNNNName`.
pub fn package_number(name: &str) -> Option<u32> {
    let (digits, rest) = name.split_at_checked(5)?;
    let is_numbered = is_number(digits) && rest.starts_with(|next: char| !next.is_ascii_digit());
    digits.parse().ok().filter(|_| is_numbered)
}

/// Represents a package's `common`, `win_only` or `mac_only`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlatformFolder {
    pub only_on: Option<Platform>,
}

impl PlatformFolder {
    pub fn parse(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case("common") {
            return Some(Self { only_on: None });
        }
        let mut platforms = Platform::BOTH.into_iter();
        let platform = platforms.find(|platform| name.eq_ignore_ascii_case(platform.folder()))?;
        Some(Self { only_on: Some(platform) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn type_of(name: &str) -> Option<(FileKind, bool)> {
        FileName::of(Path::new(name)).map(|name| (name.kind, name.is_saved_as_text))
    }

    #[test]
    fn an_extension_counts_in_any_letter_case() {
        assert_eq!(type_of("OSBDa.grp.XML"), Some((FileKind::Xml, false)));
        assert_eq!(type_of("MOD_INFO.CFG"), Some((FileKind::ModInfo, false)));
        assert_eq!(type_of("other.cfg"), None);
    }

    #[test]
    fn what_notepad_renames_is_recognised() {
        assert_eq!(type_of("OSBDa.grp.xml.txt"), Some((FileKind::Xml, true)));
        assert_eq!(type_of("main.bsl.txt"), Some((FileKind::Script, true)));
        assert_eq!(type_of("Mod_Info.txt"), Some((FileKind::ModInfo, true)));
        assert_eq!(type_of("OSBDa.grp.txt"), Some((FileKind::Misnamed, false)));
        assert_eq!(type_of("SNDDa.aif.oni.txt"), Some((FileKind::Misnamed, false)));
        assert_eq!(type_of("OSBDa.grp"), Some((FileKind::Misnamed, false)));
    }

    #[test]
    fn notes_and_backups_are_not_sound_data() {
        for name in ["OSBD notes.txt", "pom.xml.txt", "OSBDa.grp.xml.bak", "SNDDa.aif.wav.txt"] {
            assert_eq!(type_of(name), None, "{name}");
        }
    }

    #[test]
    fn a_level_has_a_number_below_128() {
        assert_eq!(LevelName::parse("LEVEL127_a_b"), Some(LevelName { level: 127, suffix: "a_b" }));
        for name in ["level128_Final", "level_Final", "level+1_Final", "level3", "levels3_Final"] {
            assert_eq!(LevelName::parse(name), None, "{name}");
        }
    }

    #[test]
    fn a_package_has_exactly_five_digits() {
        assert_eq!(package_number("80100Horn"), Some(80_100));
        for name in ["80100", "8010Horn", "20260101_backup"] {
            assert_eq!(package_number(name), None, "{name}");
        }
    }
}
