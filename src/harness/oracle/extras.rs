//! Puts faulty files of one encoding beside the game's own.

use super::answer::{Case, Expected, Place};
use super::dice::Dice;
use super::encoding::Encoding;
use crate::harness::fixture::{
    Edition, Group, Impulse, Level, Mark, Referrer, Resource, Sound, Tree,
};
use crate::input::Platform;

/// Adds a faulty file. `number` is that of a level which the case does not have, and goes into the
/// new names.
pub fn add(case: &mut Case, number: u8, encoding: Encoding, dice: &mut Dice<'_>) {
    match encoding {
        Encoding::Packed(edition) if dice.one_in(2) => add_plugin(case, number, edition, dice),
        Encoding::Packed(edition) => add_level(case, number, edition, dice),
        Encoding::Sources if dice.one_in(2) => add_audio_source(case, number, dice),
        Encoding::Sources | Encoding::Singles if dice.one_in(2) => add_bad_name(case, number, dice),
        Encoding::Sources | Encoding::Singles => add_misnamed_file(case, number, dice),
        Encoding::Package if dice.one_in(4) => add_cut_zip(case, number),
        Encoding::Package => add_common_sound(case, number, dice),
    }
}

/// Adds a plugin of level 0 that holds a valid group and its SNDD, but for one fault.
fn add_plugin(case: &mut Case, number: u8, edition: Edition, dice: &mut Dice<'_>) {
    let sound = spare_sound(number);
    let second = Resource::sound(&format!("second{number}"), Sound::MONO);
    let key = format!("spare{number}");
    let group = Resource::osbd(&format!("{key}.grp"), Group::of([&key, &key]));
    let impulse = Resource::osbd(&format!("{key}.imp"), Impulse::of(&key));
    let mut plugin = Level::new(0, [group.clone(), impulse, sound.clone(), second.clone()])
        .plugin(&format!("Spare{number}"))
        .on(edition);
    match dice.roll(0..=5) {
        0 => {
            plugin.suffix += "_with_a_name_too_long";
            let file = format!("level0_{}.dat", plugin.suffix);
            plugin.pack(&mut case.tree);
            case.expected.push(Expected::error("bad-level-name", file));
        }
        1 => {
            plugin.resources[1].name = format!("OSBD{key}.amb");
            plugin.pack(&mut case.tree);
            case.expect_warning("suffix-mismatch", &format!("OSBD{key}.amb tag"));
        }
        2 => {
            plugin.pack(&mut case.tree);
            case.tree.patch_number(&format!("{} size", sound.name), Sound::MONO.size + 1);
            case.expect_warning("overlapping-data", &format!("{} offset", second.name));
        }
        3 => {
            let of_level =
                Level::new(number, [Resource::sound(&key, Sound::STEREO)]).plugin("Spare");
            Level::new(number, []).on(edition).pack(&mut case.tree);
            plugin.pack(&mut case.tree);
            of_level.on(edition).pack(&mut case.tree);
            case.expect_warning("shadowed-sound", &format!("{} name", sound.name));
        }
        // Only the Windows form of a SNDD has a rate.
        4 if edition == Edition::Windows => {
            plugin.pack(&mut case.tree);
            case.tree.patch_number(&format!("{} rate", sound.name), 44_100);
            case.expect_error("sample-rate", &format!("{} 1.sound", group.name));
        }
        _ => {
            plugin.pack(&mut case.tree);
            case.tree.patch_number(&format!("{} count", group.name), 1);
            let start = case.tree.mark(&format!("{} 2.weight", group.name));
            case.expected.push(Expected::warning("trailing-data", Mark { length: 52, ..start }));
        }
    }
}

fn add_misnamed_file(case: &mut Case, number: u8, dice: &mut Dice<'_>) {
    let path = format!("OSBDspare{number}.grp.{}", dice.pick(&["xml.txt", "oni.txt"]));
    case.tree.add(&path, "<Oni />");
    case.expected.push(Expected::warning("ignored-file", path));
}

/// OniSplit takes an escaped `%`, but no bare one and no letter outside ASCII.
fn add_bad_name(case: &mut Case, number: u8, dice: &mut Dice<'_>) {
    let (flaw, is_bad) = dice.pick(&[("%", true), ("é", true), ("%4", true), ("%25", false)]);
    let name = format!("spare{number}{flaw}");
    let door = Resource::referrer(&name, Referrer::Door([String::new(), String::new()]));
    case.tree.add_oni("", &door, Edition::Windows);
    case.expected.extend(is_bad.then(|| Expected::error("bad-name", format!("DOOR{name}.oni"))));
}

fn spare_sound(number: u8) -> Resource {
    Resource::sound(&format!("spare{number}"), Sound::MONO)
}

/// Adds a level of its own, and damages that.
fn add_level(case: &mut Case, number: u8, edition: Edition, dice: &mut Dice<'_>) {
    let stem = format!("level{number}_Final");
    let sound = spare_sound(number);
    let collection = Resource::referrer("Neutral", Referrer::Placed(vec![String::new()]));
    let level = Level::new(number, [sound.clone(), collection]);
    if dice.one_in(7) {
        let other = if edition == Edition::Mac { Edition::Windows } else { Edition::Mac };
        level.on(other).pack(&mut case.tree);
        return case.expect_error("mixed-platforms", &format!("{stem} checksum"));
    }

    if dice.one_in(7) {
        let suffix = dice.pick(&["final", "FINAL", "Sounds"]);
        level.plugin(suffix).on(edition).pack(&mut case.tree);
        let file = format!("level{number}_{suffix}.dat");
        return case.expected.push(Expected::error("bad-level-name", file));
    }

    level.on(edition).pack(&mut case.tree);
    match dice.roll(0..=5) {
        0 => {
            case.tree.files.remove(&format!("{stem}.raw"));
            // On Windows the collection needs the file too, but sounds are read first.
            case.expect_error("missing-companion", &format!("{} offset", sound.name));
        }
        1 => {
            let first = case.tree.get_number(&format!("{stem} entry0"));
            let second = case.tree.get_number(&format!("{stem} entry1"));
            case.tree.patch_number(&format!("{stem} entry0"), second);
            case.break_field("unsorted-names", &format!("{stem} entry1"), first);
        }
        2 => case.break_field("bad-audio-format", &format!("{} size", sound.name), 0),
        3 => case.break_field("bad-referrer", "BINACJBONeutral length1", 1 << 20),
        4 => case.break_field("bad-instance-id", &format!("{} lev_id", sound.name), 1),
        _ => {
            // The unreadable level might hold any SNDD.
            case.expected.retain(|expected| expected.rule != "missing-sound");
            let field = dice.pick(&["file_version", "instance_count", "names_size"]);
            case.break_field("bad-container", &format!("{stem} {field}"), 1 << 24);
        }
    }
}

fn add_audio_source(case: &mut Case, number: u8, dice: &mut Dice<'_>) {
    let sound = spare_sound(number);
    case.tree.add_source("", &sound, Edition::Windows);
    let field = format!("{} {}", sound.name, dice.pick(&["format", "channels", "rate"]));
    case.break_field("bad-audio-file", &field, dice.roll(3..=255));
}

/// Either form of SNDD is wrong for one of the platforms that `common` serves.
fn add_common_sound(case: &mut Case, number: u8, dice: &mut Dice<'_>) {
    let sound = spare_sound(number);
    let (edition, wrong_on) =
        dice.pick(&[(Edition::Windows, Platform::Mac), (Edition::Mac, Platform::Windows)]);
    case.tree.add_oni("80100Mod/oni/common/level0_Final/", &sound, edition);
    let instance = Mark { length: 24, ..case.tree.mark(&format!("{} res_id", sound.name)) };
    case.expected.push(Expected::error("wrong-platform", instance).only_on(wrong_on));
}

/// The zip might hold anything, so it leaves the links that it could satisfy unchecked.
fn add_cut_zip(case: &mut Case, number: u8) {
    case.expected.retain(|expected| match expected.rule {
        "missing-group" => {
            matches!(&expected.place, Place::Field(mark) if no_key_can_be(&case.tree, mark))
        }
        "missing-sound" | "missing-alternate" | "unknown-sound" | "sound-not-in-level" => false,
        // One of its scripts might define the function.
        "unknown-sound-command" => false,
        _ => true,
    });
    let file = format!("{number}00Other.zip");
    case.tree.add(&file, "PK");
    case.expected.push(Expected::error("unreadable-input", file));
}

/// Returns whether the name in a field has a dot or a blank.
fn no_key_can_be(tree: &Tree, mark: &Mark) -> bool {
    let field = &tree.files[&mark.file][mark.offset..][..mark.length];
    field.iter().take_while(|&&byte| byte != 0).any(|byte| b". ".contains(byte))
}
