//! Reads the folders of an Anniversary Edition package as its installer does.

use std::path::Path;

use super::names::{self, FileName, LevelName, PlatformFolder};
use crate::input::storage::{Entry, Storage};
use crate::input::{FileKind, Platform, Reach, Stranding};

/// Names a folder at the top of a package from which the installer takes sound data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Oni,
    Patches,
    Bsl,
}

impl Section {
    pub fn parse(name: &str) -> Option<Self> {
        let mut sections = [Self::Oni, Self::Patches, Self::Bsl].into_iter();
        sections.find(|section| name.eq_ignore_ascii_case(section.folder()))
    }

    fn folder(self) -> &'static str {
        match self {
            Self::Oni => "oni",
            Self::Patches => "patches",
            Self::Bsl => "bsl",
        }
    }
}

pub fn has_info(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| is_of_kind(entry, FileKind::ModInfo))
}

fn is_of_kind(entry: &Entry, wanted: FileKind) -> bool {
    FileName::of(entry.name.as_ref()).is_some_and(|name| name.kind == wanted)
}

/// Tells whether the folder at `path`, which has this `name` and these `entries`, is a package.
pub fn is_package(storage: &dyn Storage, path: &Path, name: &str, entries: &[Entry]) -> bool {
    is_declared(name, entries)
        || has_layout(storage, path, entries)
        || names::package_number(name).is_some() && leads_to_packed_files(storage, path, entries, 0)
}

/// Tells whether a level folder with `.oni` files lies where a missing or misspelt `oni` would
/// leave it: in this folder, in a subfolder, or in a platform's folder in that.
fn leads_to_packed_files(storage: &dyn Storage, path: &Path, entries: &[Entry], depth: u8) -> bool {
    entries.iter().filter(|entry| entry.is_folder()).any(|entry| {
        let name = entry.name.to_string_lossy();
        let is_level = LevelName::parse(&name).is_some_and(LevelName::is_final);
        let is_on_the_way = match depth {
            0 => names::package_number(&name).is_none() && !names::is_hidden(&name),
            1 => PlatformFolder::parse(&name).is_some(),
            _ => false,
        };
        if !is_level && !is_on_the_way {
            return false;
        }
        let path = path.join(&entry.name);
        // A folder that cannot be listed gets its finding when it is entered.
        storage.list(&path).is_ok_and(|inner| {
            if is_level {
                inner.iter().any(|entry| is_of_kind(entry, FileKind::Single))
            } else {
                !has_info(&inner) && leads_to_packed_files(storage, &path, &inner, depth + 1)
            }
        })
    })
}

/// Tells whether a folder says that it is a package: by its `Mod_Info.cfg`, or by its number and
/// one of the installer's folders.
pub fn is_declared(name: &str, entries: &[Entry]) -> bool {
    let is_installers = |entry: &Entry| {
        let name = entry.name.to_string_lossy();
        entry.is_folder()
            && (Section::parse(&name).is_some() || PlatformFolder::parse(&name).is_some())
    };
    has_info(entries) || names::package_number(name).is_some() && entries.iter().any(is_installers)
}

/// Tells whether a folder holds the like of `oni/common`. The game's own folder is called `Oni`
/// too, so that name alone makes no package.
pub fn has_layout(storage: &dyn Storage, folder: &Path, entries: &[Entry]) -> bool {
    let is_section = |entry: &&Entry| {
        entry.is_folder() && Section::parse(&entry.name.to_string_lossy()).is_some()
    };
    let is_platform =
        |entry: &Entry| PlatformFolder::parse(&entry.name.to_string_lossy()).is_some();
    entries.iter().filter(is_section).any(|section| {
        // A section that cannot be listed gets its finding when it is entered.
        storage.list(&folder.join(&section.name)).is_ok_and(|inner| inner.iter().any(is_platform))
    })
}

/// Says what the installer makes of one folder of a package.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PackageFolder {
    pub section: Option<Section>,
    pub only_on: Option<Platform>,
    pub level: u8,
    /// Says what is wrong with its path, and how many names of the path lead to the folder at
    /// fault.
    pub fault: Option<(Stranding, usize)>,
}

impl PackageFolder {
    /// `names` lead from the top of the package to the folder.
    pub fn parse(names: &[String]) -> Self {
        let section = names.first().and_then(|name| Section::parse(name));
        let platform = names.get(1).and_then(|name| PlatformFolder::parse(name));
        // The installer's `pack` reads all subfolders, so the outermost level folder decides.
        let level = names.iter().find_map(|name| LevelName::parse(name));
        let depth = if platform.is_some() { 2 } else { 1 };
        let below = names.get(depth..).unwrap_or(&[]);
        let fault = match section {
            None => None,
            Some(Section::Bsl) => script_fault(below, platform.is_some()),
            Some(Section::Oni | Section::Patches) => level_fault(below, platform.is_some()),
        };
        Self {
            section,
            only_on: platform.filter(|_| section.is_some()).and_then(|folder| folder.only_on),
            level: level.map_or(0, |name| name.level),
            fault: fault.map(|(why, names_below)| (why, depth + names_below)),
        }
    }

    /// Tells whether the installer packs every `.oni` here, whatever its name or subfolder.
    pub fn is_packed(self) -> bool {
        self.section == Some(Section::Oni) && self.fault.is_none()
    }

    /// Returns why the installer does not take a file of this folder, if it does not.
    pub fn stranding(self, name: FileName) -> Option<(Stranding, Reach)> {
        let home = match name.kind {
            FileKind::Script => Section::Bsl,
            FileKind::Patch => Section::Patches,
            _ => Section::Oni,
        };
        let is_source = !matches!(name.kind, FileKind::Single | FileKind::Script | FileKind::Patch);
        let why = match self.fault {
            _ if is_source => Stranding::Source,
            _ if self.section != Some(home) => Stranding::OutsideSection(home.folder()),
            Some((why, _)) => why,
            None if name.is_saved_as_text => Stranding::SavedAsText,
            None => return None,
        };
        Some((why, if self.section.is_some() { Reach::Stranded } else { Reach::Beside }))
    }
}

/// `below` follows the section and any platform folder. The oldest packages have none.
fn level_fault(below: &[String], has_platform: bool) -> Option<(Stranding, usize)> {
    let Some(first) = below.first() else { return Some((Stranding::NoLevelFolder, 0)) };
    if LevelName::parse(first).is_some_and(LevelName::is_final) {
        None
    } else if has_platform || first.to_ascii_lowercase().starts_with("level") {
        Some((Stranding::UnknownLevel, 1))
    } else {
        Some((Stranding::UnknownPlatform, 1))
    }
}

fn script_fault(below: &[String], has_platform: bool) -> Option<(Stranding, usize)> {
    match below {
        [] => Some((Stranding::NoScriptFolder, 0)),
        [_] => None,
        [_, _, ..] if has_platform => Some((Stranding::ScriptSubfolder, 2)),
        [_, _, ..] => Some((Stranding::UnknownPlatform, 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(path: &str) -> PackageFolder {
        PackageFolder::parse(&path.split('/').map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn the_outermost_level_folder_gives_the_level() {
        let parsed = folder("ONI/Mac_Only/level3_final/level0_Final/noimport");
        assert_eq!((parsed.level, parsed.only_on, parsed.fault), (3, Some(Platform::Mac), None));
    }

    #[test]
    fn an_old_package_has_no_platform_folder() {
        assert_eq!(folder("oni/level2_Final").fault, None);
        assert_eq!(folder("bsl/lab").fault, None);
    }

    #[test]
    fn the_folder_at_fault_is_the_first_that_the_installer_does_not_know() {
        assert_eq!(folder("oni/windows/level0_Final").fault, Some((Stranding::UnknownPlatform, 2)));
        assert_eq!(folder("oni/common/level0/x").fault, Some((Stranding::UnknownLevel, 3)));
        assert_eq!(folder("oni/common/level0_Finl").fault, Some((Stranding::UnknownLevel, 3)));
        assert_eq!(folder("patches/common").fault, Some((Stranding::NoLevelFolder, 2)));
        assert_eq!(folder("bsl/common").fault, Some((Stranding::NoScriptFolder, 2)));
        assert_eq!(folder("bsl/common/lab/old").fault, Some((Stranding::ScriptSubfolder, 4)));
    }
}
