//! What the names of files and folders mean to the game, to OniSplit and to the AE installer.

use std::ffi::OsStr;
use std::path::Path;

use super::{Layer, Origin, Platform};

/// Marks the root of a package.
pub const MOD_INFO: &str = "Mod_Info.cfg";

const EXTENSIONS: [&str; 13] = [
    "dat",
    "raw",
    "sep",
    "oni",
    "xml",
    "wav",
    "aif",
    "aifc",
    "aiff",
    "afc",
    "bsl",
    "oni-patch",
    "zip",
];

pub fn may_concern_sound(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))
        || path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MOD_INFO))
}

/// Hidden files, macOS's `._` files, and the folders that OniSplit does not import.
pub fn is_passed_over(name: &OsStr) -> bool {
    let is_called = |it: &&str| name.eq_ignore_ascii_case(it);
    name.as_encoded_bytes().starts_with(b".")
        || ["noimport", "_noimport", "__MACOSX"].iter().any(is_called)
}

/// The file that makes a folder a GameDataFolder.
pub fn is_level0(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case("level0_Final.dat")
}

/// The level and suffix in `level<N>_<suffix>`.
pub fn level_of(name: &str) -> Option<(u8, &str)> {
    let (prefix, rest) = name.split_at_checked("level".len())?;
    let (number, suffix) = rest.split_once('_')?;
    let is_level =
        prefix.eq_ignore_ascii_case("level") && number.bytes().all(|it| it.is_ascii_digit());
    Some((number.parse().ok().filter(|&level| is_level && level < 128)?, suffix))
}

/// What a folder means for the files in it.
#[derive(Clone, Copy, Debug)]
pub struct Folder {
    pub origin: Origin,
    /// Whether the game would load scripts from here. It reads no subfolder of a script folder.
    pub loads_scripts: bool,
}

/// Interprets an absolute path. `has_mod_info` says whether a folder holds a `Mod_Info.cfg`.
pub fn interpret(
    folder: &Path,
    repository: Option<&Path>,
    has_mod_info: impl Fn(&Path) -> bool,
) -> Folder {
    let names: Vec<String> =
        folder.iter().map(|it| it.to_string_lossy().to_ascii_lowercase()).collect();
    let name = |index: usize| names.get(index).map_or("", String::as_str);
    let platform_folder = |index: usize| match name(index) {
        "common" => Some(None),
        "win_only" => Some(Some(Platform::Windows)),
        "mac_only" => Some(Some(Platform::Mac)),
        _ => None,
    };
    // The game's own folder is called `Oni` too, so that name alone makes no package.
    let section = (1..names.len()).rev().find(|&index| {
        let root = || folder.iter().take(index).collect::<std::path::PathBuf>();
        matches!(name(index), "oni" | "bsl" | "patches")
            && (platform_folder(index + 1).is_some()
                || package_number(name(index - 1)).is_some()
                    && (name(index) != "oni" || level_of(name(index + 1)).is_some())
                || has_mod_info(&root()))
    });

    // A repository or zip called `level1_remake` is no level folder.
    let outside = repository.map_or(0, |it| it.iter().count()).max(section.unwrap_or(0));
    let inside = names.iter().skip(outside).rev().filter(|it| !it.ends_with(".zip"));
    let level = inside.filter_map(|it| level_of(it)).next().map_or(0, |it| it.0);
    let mut origin = Origin { level, ..Origin::new(Layer::Loose) };
    let mut scripts_root = names.iter().rposition(|it| it == "igmd");
    if let Some(index) = section {
        let platform = platform_folder(index + 1);
        origin.only_on = platform.flatten();
        origin.layer = Layer::Package {
            number: names[..index]
                .iter()
                .rev()
                .take(2)
                .find_map(|it| package_number(it))
                .unwrap_or(0),
            for_one_platform: origin.only_on.is_some(),
        };
        if name(index) == "bsl" {
            scripts_root = scripts_root.max(Some(index + usize::from(platform.is_some())));
        }
    }
    let loads_scripts = scripts_root.is_none_or(|root| root + 2 == names.len());
    Folder { origin, loads_scripts }
}

/// The number in `NNNNNName`.
fn package_number(name: &str) -> Option<u32> {
    let (digits, rest) = name.split_at_checked(5)?;
    let is_numbered = digits.bytes().all(|it| it.is_ascii_digit()) && !rest.is_empty();
    digits.parse().ok().filter(|_| is_numbered)
}
