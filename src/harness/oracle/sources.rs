//! Generates a mod whose recordings and XML are judged as `build` would pack them.

use super::answer::{Case, Expected};
use super::dice::Dice;
use super::encoding::add_scripts;
use super::valid;
use super::world::Stored;
use crate::build::Settings;
use crate::harness::fixture::{Ambient, Body, Edition, Group, Referrer, Resource, Take, Tree};

type Planter = fn(&mut Case, &str, &mut Dice<'_>);
const PLANTERS: &[Planter] = &[damaged, duplicate, door_without_its_oni, unplayed, seam];

pub fn generate(dice: &mut Dice<'_>) -> Case {
    let world = valid::world(dice);
    let mut tree = Tree::default();
    for Stored { level, resource } in &world.resources {
        let folder = format!("level{level}_src/");
        match resource.body {
            Body::Sound(_) => {
                let stem = &resource.name["SNDD".len()..resource.name.len() - ".aif".len()];
                add_recording(&mut tree, &format!("{folder}{stem}"), &short_tone(dice), dice);
            }
            Body::Osbd(..) if !dice.one_in(4) => {
                _ = tree.add_source(&folder, resource, Edition::Windows)
            }
            _ => _ = tree.add_oni(&folder, resource, Edition::Windows),
        }
    }
    add_scripts(&mut tree, "scripts", &world);
    let settings = Settings {
        sources: vec![".".into()],
        output: "80100Mod".into(),
        mends_loops: dice.one_in(2),
        is_pcm: dice.one_in(4),
        ..Settings::default()
    };
    let mut case = Case { tree, build: Some(settings), ..Case::default() };
    for number in 0..dice.roll(0..=2) {
        dice.pick(PLANTERS)(&mut case, &format!("take{number}"), dice);
    }
    case
}

/// Returns whole cycles, at any rate and in either channel count.
fn short_tone(dice: &mut Dice<'_>) -> Take {
    let take = Take::tone(dice.pick(&[22_050, 44_100, 11_025, 48_000]), 400.0, 0.04);
    let take = Take { bits: dice.pick(&[16, 24, 32]), ..take.scaled(dice.float(0.1, 3.9).into()) };
    if dice.one_in(2) { take.with_right(0.5) } else { take }
}

/// Adds a recording, and returns its path.
fn add_recording(tree: &mut Tree, stem: &str, take: &Take, dice: &mut Dice<'_>) -> String {
    let suffix = dice.pick(&["", ".aif"]);
    let (extension, bytes) =
        if dice.one_in(3) { ("aiff", take.aiff()) } else { ("wav", take.wav()) };
    let path = format!("{stem}{suffix}.{extension}");
    tree.add(&path, bytes);
    path
}

/// Adds a recording, and an ambient that loops it. Returns the recording's path.
fn add_loop(case: &mut Case, key: &str, take: &Take, dice: &mut Dice<'_>) -> String {
    let group = Group { channels: dice.roll(1..=2), ..Group::of([format!("{key}.aif")]) };
    case.tree.add_source("", &Resource::osbd(&format!("{key}.grp"), group), Edition::Windows);
    case.tree.add_source(
        "",
        &Resource::osbd(&format!("{key}.amb"), Ambient::of(key)),
        Edition::Windows,
    );
    add_recording(&mut case.tree, key, take, dice)
}

fn damaged(case: &mut Case, key: &str, dice: &mut Dice<'_>) {
    let path = add_loop(case, key, &short_tone(dice), dice);
    case.tree.file(&path).truncate(dice.roll(0..=200));
    case.expected.push(Expected::error("bad-recording", path));
}

fn duplicate(case: &mut Case, key: &str, dice: &mut Dice<'_>) {
    add_loop(case, key, &short_tone(dice), dice);
    let path = add_recording(&mut case.tree, &format!("version 2/{key}"), &short_tone(dice), dice);
    case.expected.push(Expected::error("duplicate-source", path));
}

fn door_without_its_oni(case: &mut Case, key: &str, _: &mut Dice<'_>) {
    let door = Resource::referrer(key, Referrer::Door(Default::default()));
    case.tree.add_source("", &door, Edition::Windows);
    case.expected.push(Expected::error("unconverted-xml", format!("{}.xml", door.name)));
}

fn unplayed(case: &mut Case, key: &str, dice: &mut Dice<'_>) {
    let path = add_recording(&mut case.tree, key, &short_tone(dice), dice);
    case.expected.push(Expected::warning("unplayed-recording", path));
}

fn seam(case: &mut Case, key: &str, dice: &mut Dice<'_>) {
    let take = Take::tone(22_050, 441.0, 0.2).padded(0.0, dice.float(0.02, 0.1).into());
    let path = add_loop(case, key, &take, dice);
    if case.build.as_ref().is_some_and(|settings| !settings.mends_loops) {
        case.expected.push(Expected::warning("loop-seam", path));
    }
}
