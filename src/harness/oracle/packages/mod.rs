//! Lays numbered packages over a game, with the answer that the installer's rules give.

mod contests;
mod mistakes;

use super::answer::Case;
use super::dice::Dice;
use super::encoding::Encoding;
use super::valid;
use super::world::World;
use crate::harness::fixture::{Ambient, Edition, Group, Resource, Sound};

/// Says what a package's `Mod_Info.cfg` makes of its scripts.
#[derive(Clone, Copy, PartialEq)]
enum Scripts {
    Scenario,
    AddOn,
}

#[derive(Clone)]
struct Package {
    number: u32,
    /// This ends in a `/`.
    root: String,
    scripts: Scripts,
    /// Holds the key of its own valid ambient, group and SNDD.
    key: String,
}

/// Represents a game and its packages, while they are built.
struct Installation {
    game: World,
    /// They are sorted by rising number.
    packages: Vec<Package>,
    case: Case,
}

pub fn generate(dice: &mut Dice<'_>) -> Case {
    let mut installation =
        Installation { game: valid::world(dice), packages: Vec::new(), case: Case::default() };
    let mut number = 10_000;
    for _ in 0..dice.roll(1..=4) {
        number += dice.roll(1..=20_000);
        installation.add_package(number, dice);
    }
    for package in installation.packages.clone() {
        mistakes::make(&mut installation, &package, dice);
    }
    for _ in 0..dice.roll(0..=2) {
        contests::over_an_impulse(&mut installation, dice);
    }
    if !dice.one_in(3) {
        contests::over_scripts(&mut installation, dice);
    }
    let edition = dice.pick(&[Edition::Windows, Edition::Mac]);
    installation.case.on(Encoding::Packed(edition).write(&installation.game))
}

impl Package {
    fn level_folder(&self, platform: &str, level: u8) -> String {
        format!("{}oni/{platform}/level{level}_Final/", self.root)
    }

    fn info_file(&self) -> String {
        format!("{}Mod_Info.cfg", self.root)
    }
}

impl Installation {
    fn add_package(&mut self, number: u32, dice: &mut Dice<'_>) {
        // The folders above the packages are in another order than their numbers.
        let root = format!("{}{number}Mod/", dice.pick(&["", "a/", "z/"]));
        let scripts = dice.pick(&[Scripts::Scenario, Scripts::AddOn]);
        let package = Package { number, root, scripts, key: self.game.new_key(dice) };
        let info = match scripts {
            Scripts::Scenario => dice.pick(&["HasBSL -> Yes\n", "NameOfMod -> A mod\r\n"]),
            Scripts::AddOn => dice.pick(&["HasBSL -> Addon\n", "\u{FEFF}hasbsl->Addon \r\n"]),
        };
        self.case.tree.add(&package.info_file(), info);

        let key = &package.key;
        self.add_sound(&package, 0, &Resource::sound(key, Sound::MONO));
        self.add_common(&package, &Resource::osbd(&format!("{key}.grp"), Group::of([key])));
        self.add_common(&package, &Resource::osbd(&format!("{key}.amb"), Ambient::of(key)));
        self.packages.push(package);
    }

    /// Adds a resource, and returns its file's path.
    fn add_oni(&mut self, folder: &str, resource: &Resource) -> String {
        self.case.tree.add_oni(folder, resource, Edition::Windows);
        format!("{folder}{}.oni", resource.name)
    }

    /// Adds a resource, and returns its file's path.
    fn add_common(&mut self, package: &Package, resource: &Resource) -> String {
        self.add_oni(&package.level_folder("common", 0), resource)
    }

    /// Adds a SNDD for both platforms.
    fn add_sound(&mut self, package: &Package, level: u8, sound: &Resource) {
        self.case.tree.add_oni(&package.level_folder("mac_only", level), sound, Edition::Mac);
        self.add_oni(&package.level_folder("win_only", level), sound);
    }
}
