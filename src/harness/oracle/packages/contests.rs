//! Has several packages bring one name. Each copy has a fault, and only the winner's is reported.

use std::collections::BTreeMap;

use super::{Installation, Scripts};
use crate::harness::fixture::{Blob, Impulse, Mark, Resource, Sound};
use crate::harness::oracle::answer::Expected;
use crate::harness::oracle::dice::Dice;
use crate::harness::oracle::world::{FIRST_LEVEL, LAST_LEVEL, Script};
use crate::input::Platform;

/// The higher package wins, and within a package the platform's folder beats `common`.
pub fn over_an_impulse(installation: &mut Installation, dice: &mut Dice<'_>) {
    let key = installation.game.add_chain(Sound::MONO, 0, dice);
    let name = format!("{key}.imp");
    installation.game.add(0, Resource::osbd(&name, Impulse::of(&key)));

    let mut on_windows = None;
    let mut on_mac = None;
    for package in installation.packages.clone() {
        for platform in ["common", "win_only", "mac_only"] {
            if !dice.one_in(3) {
                continue;
            }
            let group = format!("absent_{}_{platform}", package.number);
            let impulse = Resource::osbd(&name, Impulse::of(&group));
            installation.add_oni(&package.level_folder(platform, 0), &impulse);
            let mark = installation.case.tree.mark(&format!("{} group", impulse.name));
            if platform != "mac_only" {
                on_windows = Some(mark.clone());
            }
            if platform != "win_only" {
                on_mac = Some(mark);
            }
        }
    }

    let dangling = |mark| Expected::error("missing-group", mark);
    let expected = &mut installation.case.expected;
    if on_windows == on_mac {
        expected.extend(on_windows.map(dangling));
    } else {
        expected.extend(on_windows.map(|mark| dangling(mark).only_on(Platform::Windows)));
        expected.extend(on_mac.map(|mark| dangling(mark).only_on(Platform::Mac)));
    }
}

/// Says where a script names what may not be there.
struct Calls {
    /// Holds an ambient that nothing has.
    absent: Mark,
    /// Holds a variable that only the game's own `variables.bsl` declares.
    variable: Mark,
}

/// The highest scenario replaces the game's folder. Add-ons go on top, file by file.
pub fn over_scripts(installation: &mut Installation, dice: &mut Dice<'_>) {
    let mut text = Blob::default();
    text.line("var string tune;");
    installation.game.scripts.push(Script { level: FIRST_LEVEL, stem: "variables".into(), text });
    // The installer moves its SNDD to level 0, so that every level may play it.
    let far = installation.game.add_chain(Sound::MONO, LAST_LEVEL, dice);

    let mut scenarios = Vec::new();
    let mut add_ons = BTreeMap::new();
    for package in installation.packages.clone() {
        let mut own = BTreeMap::new();
        for stem in ["main", "music", "doors"] {
            if dice.one_in(2) {
                let folder = dice.pick(&["dir", "DIR"]);
                let path = format!("{}bsl/common/{folder}{FIRST_LEVEL}/{stem}.bsl", package.root);
                own.insert(stem, add_script(installation, &path, &[&far, &package.key]));
            }
        }
        match package.scripts {
            Scripts::AddOn => add_ons.extend(own),
            Scripts::Scenario if own.is_empty() => {}
            Scripts::Scenario => scenarios.push((package, own)),
        }
    }

    if scenarios.len() > 1 {
        for (package, _) in &scenarios {
            let info = installation.case.tree.files.get(&package.info_file());
            if !info.is_some_and(|info| info.starts_with(b"HasBSL")) {
                // It never said that it is a scenario, and may be meant as an add-on.
                let scripts = format!("{}bsl/", package.root);
                installation.case.expected.push(Expected::warning("bad-package", scripts));
            }
        }
    }

    // None of these scripts defines `main`, which the game's `main.bsl` did.
    let culprit = match scenarios.last() {
        Some((package, _)) => Some(format!("{}bsl/", package.root)),
        None => add_ons.get("main").map(|calls| calls.absent.file.clone()),
    };
    installation.case.expected.extend(culprit.map(|path| Expected::warning("bad-package", path)));

    let scenario = scenarios.pop().map(|(_, scripts)| scripts);
    let has_variables = scenario.is_none();
    let installed: BTreeMap<_, _> = scenario.into_iter().flatten().chain(add_ons).collect();
    for Calls { absent, variable } in installed.into_values() {
        installation.case.expected.push(Expected::error("unknown-sound", absent));
        if !has_variables {
            installation.case.expected.push(Expected::error("unknown-sound", variable));
        }
    }
}

fn add_script(installation: &mut Installation, path: &str, valid_ambients: &[&str]) -> Calls {
    let mut text = Blob::default();
    for key in valid_ambients {
        text.line(&format!("sound_ambient_start(\"{key}\");"));
    }
    text.put("", b"sound_ambient_start ").put("absent", b"absent").line("");
    text.put("", b"sound_ambient_start(").put("variable", b"tune").line(");");
    let tree = installation.case.tree.add_blob(path, "script ", text);
    Calls { absent: tree.mark("script absent"), variable: tree.mark("script variable") }
}
