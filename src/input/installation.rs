//! Finds the games and the installed packages in a player's Oni folder.

use std::path::{Path, PathBuf};

use super::plan::names;
use super::storage::Storage;
use super::{FileKind, Role, Root, survey};
use crate::{limits, stored};

/// The Anniversary Edition's installer lists the packages that it has installed in this file.
pub(super) const INSTALLED_MODS: &str = "installed_mods.xml";
/// OniX uses the second name.
const DATA_FOLDERS: [&str; 2] = ["GameDataFolder", "GameDataFolderX"];
/// A folder with one of these is where Oni is installed, whatever it is called.
const PROGRAMS: [&str; 3] = ["Oni.exe", "OniX.exe", "Oni.app"];

/// Represents an Oni folder, with or without the Anniversary Edition.
#[derive(Clone, Debug)]
pub struct Installation {
    /// The player hears this GameDataFolder.
    pub played: PathBuf,
    /// The Anniversary Edition was made from this GameDataFolder.
    pub stock: Option<PathBuf>,
    /// The Anniversary Edition lies in this folder.
    edition: Option<PathBuf>,
}

/// Returns the path of the first of `names` that a folder holds, in any letter case.
fn child(storage: &dyn Storage, folder: &Path, names: &[&str]) -> Option<PathBuf> {
    let entries = storage.list(folder).ok()?;
    let entry = names.iter().find_map(|name| entries.iter().find(|entry| entry.is_called(name)))?;
    Some(folder.join(&entry.name))
}

fn game_in(storage: &dyn Storage, folder: &Path) -> Option<PathBuf> {
    let mut candidates = DATA_FOLDERS.iter().filter_map(|name| child(storage, folder, &[name]));
    candidates.find(|candidate| survey::is_game(storage, candidate))
}

/// Returns the numbers in the `<int>` elements of an `installed_mods.xml`.
pub(super) fn package_numbers(bytes: &[u8]) -> Vec<u32> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let elements = text.split("<int>").skip(1);
    elements.filter_map(|rest| rest.split('<').next()?.trim().parse().ok()).collect()
}

impl Installation {
    /// Recognises an Oni folder, or the `AE` folder in one. A mod that merely has a GameDataFolder
    /// in it is neither.
    pub fn at(storage: &dyn Storage, path: &Path) -> Option<Self> {
        if FileKind::of(path).is_some() {
            return None;
        }
        child(storage, path, &[DATA_FOLDERS[0], DATA_FOLDERS[1], "AE"])?;
        let own = game_in(storage, path);
        if let Some(edition) = child(storage, path, &["AE"])
            && let Some(played) = game_in(storage, &edition)
        {
            return Some(Self { played, stock: own, edition: Some(edition) });
        }
        let played = own?;
        let real_path = storage.real_path(path).ok()?;
        let is_called =
            |name| real_path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        if is_called("AE") || child(storage, path, &["AEInstaller"]).is_some() {
            let above = path.parent().filter(|_| path.file_name() == real_path.file_name());
            let stock = game_in(storage, &above.map_or_else(|| path.join(".."), Into::into));
            return Some(Self { played, stock, edition: Some(path.into()) });
        }
        let is_oni = is_called("Oni") || child(storage, path, &PROGRAMS).is_some();
        is_oni.then_some(Self { played, stock: None, edition: None })
    }

    /// Tells whether a file lies in the game that the Anniversary Edition has built.
    pub fn is_of_played_game(file: &Path) -> bool {
        let mut folders = file.iter().rev().skip(1);
        folders.next().is_some_and(|name| name.eq_ignore_ascii_case(DATA_FOLDERS[0]))
            && folders.next().is_some_and(|name| name.eq_ignore_ascii_case("AE"))
    }

    /// Returns the game that it stands for as a base.
    pub fn into_base(self) -> PathBuf {
        self.stock.unwrap_or(self.played)
    }

    /// Returns each installed package's number, and its folder if that is still there.
    pub fn packages(&self, storage: &dyn Storage) -> Vec<(u32, Option<PathBuf>)> {
        let list = child(storage, &self.played, &[INSTALLED_MODS]);
        let bytes = list.and_then(|list| stored::read(storage, &list, limits::XML_BYTES).ok());
        let installer = self.edition.as_ref().and_then(|top| child(storage, top, &["AEInstaller"]));
        let store = installer.and_then(|installer| child(storage, &installer, &["packages"]));
        let mut entries =
            store.as_ref().and_then(|store| storage.list(store).ok()).unwrap_or_default();
        entries.retain(|entry| entry.is_folder());
        entries.sort_by(|one, other| one.name.cmp(&other.name));
        let folder_of = |number: u32| {
            let mut all = entries.iter();
            let entry = all.find(|entry| {
                names::package_number(&entry.name.to_string_lossy()) == Some(number)
            })?;
            Some(store.as_ref()?.join(&entry.name))
        };
        let numbers = package_numbers(&bytes.unwrap_or_default());
        numbers.into_iter().map(|number| (number, folder_of(number))).collect()
    }
}

/// Puts a game in the place of each Oni folder. Returns the one that is linted, if there is one.
pub(super) fn resolve(storage: &dyn Storage, roots: &mut Vec<Root>) -> Option<Installation> {
    let mut linted = None;
    for root in roots.iter_mut() {
        let Some(installation) = Installation::at(storage, &root.path) else { continue };
        if root.role == Role::Base {
            root.path = installation.into_base();
        } else {
            root.path.clone_from(&installation.played);
            linted = Some(installation);
        }
    }
    let stock = linted.as_ref().and_then(|installation| installation.stock.clone());
    if roots.iter().all(|root| root.role != Role::Base) {
        roots.extend(stock.map(|path| Root { path, role: Role::Base }));
    }
    linted
}
