//! Plants mistakes that the installer takes without complaint, and near misses that are no mistake.

use super::{Installation, Package, Scripts};
use crate::harness::fixture::{Edition, Group, Impulse, Referrer, Resource, Sound};
use crate::harness::oracle::answer::Expected;
use crate::harness::oracle::dice::Dice;
use crate::harness::oracle::world::{FIRST_LEVEL, LAST_LEVEL};
use crate::input::Platform;

/// Changes a package. Returns the finding, unless it made the near miss.
type Mistake = fn(&mut Installation, &Package, &mut Dice<'_>) -> Option<Expected>;

const MISTAKES: &[Mistake] = &[
    resource_not_installed,
    script_not_installed,
    bad_info,
    stray_copy,
    incompatible,
    stale_source,
    missed_replacement,
    stock_name_in_a_level,
];

/// Makes each mistake at most once, as one cause gets one finding however often it is there.
pub fn make(installation: &mut Installation, package: &Package, dice: &mut Dice<'_>) {
    for mistake in MISTAKES {
        if dice.one_in(6) {
            let expected = mistake(installation, package, dice);
            installation.case.expected.extend(expected);
        }
    }
}

/// Returns a valid impulse with a new key.
fn new_impulse(installation: &mut Installation, package: &Package) -> (String, Resource) {
    let key = format!("i{}", installation.game.new_number());
    let impulse = Resource::osbd(&format!("{key}.imp"), Impulse::of(&package.key));
    (key, impulse)
}

/// What never reaches the game still counts as present, so the door that plays it stays quiet.
fn resource_not_installed(
    installation: &mut Installation,
    package: &Package,
    dice: &mut Dice<'_>,
) -> Option<Expected> {
    let (key, impulse) = new_impulse(installation, package);
    let door = Referrer::Door([key.clone(), String::new()]);
    installation.add_common(package, &Resource::referrer(&key, door));

    let path = if dice.one_in(3) {
        let folder = package.level_folder("common", 0);
        installation.case.tree.add_source(&folder, &impulse, Edition::Windows);
        format!("{folder}{}.xml", impulse.name)
    } else {
        let folder =
            dice.pick(&["oni/comon/level0_Final/", "oni/common/", "oni/common/lvl0_Final/"]);
        installation.add_oni(&format!("{}{folder}", package.root), &impulse)
    };
    Some(Expected::error("not-installed", path))
}

fn script_not_installed(
    installation: &mut Installation,
    package: &Package,
    dice: &mut Dice<'_>,
) -> Option<Expected> {
    let file = dice
        .pick(&[format!("dir{LAST_LEVEL}/more.bsl.txt"), format!("{}/more.bsl", package.number)]);
    let path = format!("{}bsl/common/{file}", package.root);
    installation.case.tree.add(&path, format!("sound_ambient_start(\"{}\");\n", package.key));
    Some(Expected::error("not-installed", path))
}

/// Without its `Mod_Info.cfg` a package is a scenario, so only a scenario may lose it.
fn bad_info(
    installation: &mut Installation,
    package: &Package,
    dice: &mut Dice<'_>,
) -> Option<Expected> {
    let mut path = package.info_file();
    if package.scripts == Scripts::Scenario && dice.one_in(2) {
        let info = installation.case.tree.files.remove(&path)?;
        path += ".txt";
        installation.case.tree.add(&path, info);
    } else {
        installation.case.tree.file(&path).extend(b"UnlockLevel -> the lab\n");
    }
    Some(Expected::warning("bad-package", path))
}

/// The installer packs every subfolder.
fn stray_copy(
    installation: &mut Installation,
    package: &Package,
    dice: &mut Dice<'_>,
) -> Option<Expected> {
    let (_, impulse) = new_impulse(installation, package);
    let folder = package.level_folder("common", 0);
    match dice.roll(0..=2) {
        0 => installation.add_oni(&format!("{folder}noimport/"), &impulse),
        1 => {
            installation.add_oni(&format!("{folder}old/"), &impulse);
            installation.add_oni(&folder, &impulse)
        }
        _ => {
            installation.add_oni(&format!("{folder}impulses/"), &impulse);
            return None;
        }
    };
    Some(Expected::warning("bad-package", folder))
}

/// Only a lower package is named, so that no pair names each other.
fn incompatible(
    installation: &mut Installation,
    package: &Package,
    dice: &mut Dice<'_>,
) -> Option<Expected> {
    let other = dice.pick(&installation.packages).number;
    let is_given = other < package.number;
    let line = format!("IncompatibleWith -> 99998, {}\n", if is_given { other } else { 99_999 });
    installation.case.tree.files.get_mut(&package.info_file())?.extend(line.bytes());
    is_given.then(|| Expected::error("incompatible-packages", package.info_file()))
}

fn stale_source(
    installation: &mut Installation,
    package: &Package,
    dice: &mut Dice<'_>,
) -> Option<Expected> {
    let name = format!("g{}.grp", installation.game.new_number());
    let packed = Group::of([&package.key]);
    let is_edited = !dice.one_in(3);
    let source = Group { volume: if is_edited { 0.5 } else { packed.volume }, ..packed.clone() };
    let folder = package.level_folder("common", 0);
    installation.add_oni(&folder, &Resource::osbd(&name, packed).at_version(dice.roll(2..=6)));
    installation.case.tree.add_source(&folder, &Resource::osbd(&name, source), Edition::Windows);
    is_edited.then(|| Expected::warning("stale-package", format!("{folder}OSBD{name}.")))
}

fn missed_replacement(
    installation: &mut Installation,
    package: &Package,
    dice: &mut Dice<'_>,
) -> Option<Expected> {
    let stock = installation.game.add_chain(Sound::MONO, 0, dice);
    let is_missed = !dice.one_in(3);
    let key = if is_missed { stock.to_ascii_uppercase() } else { stock };
    let group = Resource::osbd(&format!("{key}.grp"), Group::of([&package.key]));
    let path = installation.add_common(package, &group);
    is_missed.then(|| Expected::warning("missed-replacement", path))
}

/// The installer moves the stock SNDD to level 0, where it is found first.
fn stock_name_in_a_level(
    installation: &mut Installation,
    package: &Package,
    dice: &mut Dice<'_>,
) -> Option<Expected> {
    let stock = installation.game.add_chain(Sound::MONO, dice.pick(&[0, FIRST_LEVEL]), dice);
    let level = dice.pick(&[FIRST_LEVEL, LAST_LEVEL, 0]);
    let folder = package.level_folder("win_only", level);
    let path = installation.add_oni(&folder, &Resource::sound(&stock, Sound::MONO));
    Some(match level {
        0 => Expected::warning("platform-gap", path).only_on(Platform::Mac),
        _ => Expected::warning("shadowed-sound", path).only_on(Platform::Windows),
    })
}
