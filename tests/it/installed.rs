//! A player's Oni folder, and a base that holds mods.

use crate::support::*;

const PACKAGES: &str = "Oni/AE/AEInstaller/packages";

/// The stock game has a fault of its own, and `far.aif` in level 2 alone.
fn stock_resources() -> Vec<Resource> {
    let far = [ambient("far", "far"), group("far", &["far.aif"])];
    let own = [impulse("bang", "beep"), impulse("lost", "absent"), ambient("hum", "beep")];
    beep().into_iter().chain(far).chain(own).collect()
}

fn stock() -> Tree {
    let levels = [Level::new(1, [lab()]), Level::new(2, [mono("far.aif")])];
    Tree::of_levels([Level::new(0, stock_resources())].into_iter().chain(levels))
        .with_file("IGMD/lab/main.bsl", "func void main(void)\n{\nsound_impulse_play bang\n}")
}

/// The game that the installer builds, with these resources in place of the stock ones.
fn played(changed: &[Resource], numbers: &[u32]) -> Tree {
    let mut resources = stock_resources();
    resources.push(mono("far.aif"));
    resources.retain(|own| changed.iter().all(|other| other.name != own.name));
    resources.extend(changed.iter().cloned());
    let list: String = numbers.iter().map(|number| format!("  <int>{number}</int>\r\n")).collect();
    Tree::of_levels([Level::new(0, resources), Level::new(1, [lab()]), Level::new(2, [])])
        .with_file("IGMD/lab/main.bsl", stock().files["IGMD/lab/main.bsl"].clone())
        .with_file("installed_mods.xml", format!("\u{FEFF}<list>\r\n{list}</list>"))
}

fn package(platform: &str, resources: &[Resource]) -> Tree {
    Tree::default().with_tree(&format!("oni/{platform}/level0_Final/"), singles(resources.to_vec()))
}

fn oni(played: &Tree, packages: &[(&str, Tree)]) -> Folder {
    let folder =
        Folder::empty().with("Oni/GameDataFolder", &stock()).with("Oni/AE/GameDataFolder", played);
    packages
        .iter()
        .fold(folder, |folder, (name, tree)| folder.with(&format!("{PACKAGES}/{name}"), tree))
}

fn patch(target: &str, options: &str) -> Tree {
    let text = format!(
        "@XML_TOOLS Version \"2.0\"\n@COMMAND Options \"--replace-all-values {options}\"\n"
    );
    Tree::default().with_file(&format!("patches/common/level0_Final/{target}.oni-patch"), text)
}

#[test]
fn the_played_game_is_linted_and_each_fault_names_its_package() {
    let broken = [impulse("bang", "typo")];
    let packages = [
        ("10000Low", package("common", &[impulse("bang", "beep")])),
        ("20000Winner", package("win_only", &broken)),
        ("30000ForMac", package("mac_only", &broken)),
        ("40000NotChosen", package("common", &[impulse("bang", "other")])),
    ];
    let folder = oni(&played(&broken, &[30_000, 20_000, 10_000]), &packages);
    for (from, path) in [("", "Oni"), ("", "Oni/AE"), ("Oni", "."), ("Oni/AE", ".")] {
        let args = format!("{path} --format json");
        let report = Run::of(&mut command_in(&folder.path(from), &args)).report();
        assert_eq!(
            report.list("rule resource package"),
            ["missing-group OSBDbang.imp 20000Winner"]
        );
        assert!(report.list("message")[0].ends_with("(from the package `20000Winner`)"));
        assert!(report.has_note("1 fault that the base has too"));
        assert_eq!(*report.summary("platforms"), serde_json::json!(["Windows"]));
    }
}

#[test]
fn a_fault_is_traced_to_the_patch_the_sound_or_the_script_that_causes_it() {
    let blamed = |played: Tree, packages: &[(&str, Tree)]| {
        oni(&played, packages).lint("Oni").list("rule package")
    };
    let broken = [impulse("bang", "typo")];
    let both = [10_000, 20_000];
    let sound_copy = ("10000Copy", package("common", &[impulse("bang", "beep")]));
    let bad_patch = ("20000Patch", patch("OSBDbang.imp", "-e Group -n typo"));
    assert_eq!(
        blamed(played(&broken, &both), &[sound_copy, bad_patch]),
        ["missing-group 20000Patch"]
    );
    let bad_copy = ("10000Copy", package("common", &broken));
    let sound_patch = ("20000Patch", patch("OSBDbang.imp", "-e Priority -n High"));
    assert_eq!(
        blamed(played(&broken, &both), &[bad_copy, sound_patch]),
        ["missing-group 10000Copy"]
    );

    let stereo = [Resource::sound("far.aif", Sound::STEREO)];
    let wide = ("10000Wide", package("win_only", &stereo));
    assert_eq!(blamed(played(&stereo, &[10_000]), &[wide]), ["channel-mismatch 10000Wide"]);

    for (sound, rule) in [("typo", "unknown-sound"), ("lost", "silent-stock-sound")] {
        let script = format!("func void main(void)\n{{\nsound_impulse_play {sound}\n}}");
        let scenario = Tree::default().with_file("bsl/common/lab/main.bsl", script.clone());
        let game = played(&[], &[10_000]).with_file("IGMD/lab/main.bsl", script);
        assert_eq!(blamed(game, &[("10000Story", scenario)]), [format!("{rule} 10000Story")]);
    }
}

#[test]
fn a_fault_of_no_known_package_is_still_reported() {
    let report = oni(&played(&[impulse("bang", "typo")], &[70_000]), &[]).lint("Oni");
    assert_eq!(report.list("rule package"), ["missing-group"]);
    assert!(
        report.findings()[0]["package"].is_null() && report.has_note("No fault is traced to 70000")
    );
}

#[test]
fn the_stock_game_supplies_nothing_that_the_played_game_lacks() {
    let mut resources = stock_resources();
    resources.retain(|resource| resource.name != "OSBDfar.grp");
    let game = played(&[], &[]).with_level(Level::new(0, resources));
    assert_eq!(oni(&game, &[]).lint("Oni").list("rule target"), ["missing-group far"]);
}

#[test]
fn an_oni_folder_without_the_anniversary_edition_is_its_stock_game() {
    let folder = Folder::empty().with("Oni/GameDataFolder", &stock());
    assert_eq!(folder.lint("Oni").list("rule resource"), ["missing-group OSBDlost.imp"]);
}

#[test]
fn as_a_base_an_oni_folder_is_its_stock_game() {
    let tested = [group("new", &["beep.aif"])];
    let folder = oni(&played(&tested, &[10_000]), &[]).with("mod", &sources([impulse("a", "new")]));
    assert_eq!(folder.run("index Oni -o index.json").code, 0);
    for base in ["Oni", "Oni/AE", "index.json"] {
        assert_eq!(folder.lint(&format!("mod --base {base}")).rules(), ["missing-group"], "{base}");
    }
}

#[test]
fn a_run_that_skipped_a_whole_game_is_never_green() {
    let folder = Folder::of(&sources(beep())).with("backup", &stock());
    for options in ["", "-A ignored-file"] {
        let run = folder.run(&format!(". {options}"));
        assert!(
            run.code == 1 && run.stdout.contains("a whole game was not checked"),
            "{}",
            run.stdout
        );
    }
    assert_eq!(folder.run(". --base backup").code, 0);
}

#[test]
fn show_and_diff_say_which_package_changed_or_muted_a_sound() {
    let silence = [Resource::sound("beep.aif", Sound { signal: Signal::Silence, ..Sound::MONO })];
    let changed = [impulse("bang", "far")];
    let packages =
        [("10000Mute", package("win_only", &silence)), ("20000Bang", package("common", &changed))];
    let folder = oni(&played(&[&silence[..], &changed].concat(), &[10_000, 20_000]), &packages);
    for args in ["diff Oni", "diff Oni/GameDataFolder Oni"] {
        let changes = Report(
            serde_json::json!({"findings": folder.run(&format!("{args} --format json")).json()["changes"]}),
        );
        assert_eq!(
            changes.list("resource package muted"),
            ["OSBDbang.imp 20000Bang false", "SNDDbeep.aif 10000Mute true"]
        );
    }
    assert!(folder.run("diff Oni").stdout.contains("muted by the package `10000Mute`"));
    assert!(folder.run("show hum Oni").stdout.contains("muted by the package `10000Mute`"));
    assert!(folder.run("show bang Oni").stdout.contains("from the package `20000Bang`"));
    assert!(!folder.run("show far Oni").stdout.contains("10000Mute"));
}

/// Returns the findings on the base's folder, which must be those on its index.
fn on_base(base: &Tree, name: &str, own: &Tree) -> Vec<String> {
    let folder = Folder::empty().with("game", base).with(name, own);
    folder.run("index game -o index.json");
    let found = |base| folder.lint(&format!("{name} --base {base}")).list("rule field");
    assert_eq!(found("game"), found("index.json"));
    let mut found = found("game");
    found.sort();
    found
}

#[test]
fn a_base_that_holds_the_mod_excuses_nothing() {
    let faulty = [impulse("horn", "typo")];
    let expected = ["missing-group group", "modded-base holds"];
    let grown = package("common", &[faulty[0].clone(), impulse("more", "beep")]);
    assert_eq!(on_base(&played(&faulty, &[80_100]), "80100Horn", &grown), expected);

    let plugin = |resources: &[Resource]| Level::new(0, resources.to_vec()).plugin("Horn");
    let newer = Tree::of_levels([plugin(&[faulty[0].clone(), impulse("more", "beep")])]);
    assert_eq!(on_base(&stock().with_level(plugin(&faulty)), "mod", &newer), expected);

    let all = [faulty[0].clone(), mono("horn.aif")];
    let both_platforms = sources(all.clone()).with_source("", &all[1], Mac);
    assert_eq!(on_base(&played(&all, &[]), "mod", &both_platforms), expected);
}

#[test]
fn modded_base() {
    let copy = || sources([impulse("lost", "absent"), impulse("new", "beep")]);
    assert_eq!(on_base(&stock(), "mod", &copy()), NOTHING);
    assert_eq!(on_base(&played(&[], &[10_000]), "mod", &copy()), ["modded-base excuses"]);
    crate::rules::rule("modded-base")
        .on_base(played(&[], &[10_000]))
        .fires_on(copy())
        .but_not_on(sources([impulse("new", "beep")]));
}

#[test]
fn an_older_index_cannot_tell_what_mods_its_game_has() {
    let note = |base| {
        lint_in("corpus/stored-v1/every-row", &format!("links --base {base}"))
            .has_note("which mods its game has")
    };
    assert!(note("index.json") && !note("game"));
}

#[test]
fn a_game_is_checked_on_its_own_platform_and_a_lost_list_of_packages_is_named() {
    let folder = oni(&played(&[], &[]).with_file("installed_mods.xml", "junk"), &[]);
    let report = folder.lint("Oni --platform mac");
    assert!(report.has_note("`installed_mods.xml` lists none"));
    assert!(!report.has_note("Not checked: Windows") && !report.has_note("Not checked: Mac"));
}

#[test]
fn a_scenario_without_main_is_found_in_the_played_game_and_among_loose_files() {
    let script = "func void other(void)\n{\n}\n";
    let game = played(&[], &[20_000])
        .without_file("IGMD/lab/main.bsl")
        .with_file("IGMD/lab/x.bsl", script);
    let folder =
        oni(&game, &[("20000Story", Tree::default().with_file("bsl/common/lab/x.bsl", script))]);
    assert_eq!(folder.lint("Oni").list("rule package"), ["bad-package 20000Story"]);
    let folder = folder.with("loose", &Tree::default().with_file("lab/main.bsl", script));
    assert_eq!(folder.lint("loose --base Oni").rules(), ["bad-package"]);
}

#[test]
fn an_installed_take_at_the_wrong_rate_is_its_packages_error() {
    let fast = [Resource::sound("beep.aif", Sound { rate: 44_100, ..Sound::MONO })];
    let folder = oni(&played(&fast, &[20_000]), &[("20000Fast", package("win_only", &fast))]);
    assert_eq!(folder.lint("Oni").list("severity rule package"), ["error sample-rate 20000Fast"]);
}

#[test]
fn an_installed_take_that_drops_a_line_names_its_package() {
    let take = |ticks| [Resource::sound("beep.aif", Sound::PCM.playing(Signal::TONE, ticks))];
    let script = "sound_dialog_play hum\nsleep 45\nsound_dialog_play far\n";
    let with_script = |tree: Tree| tree.with_file("IGMD/lab/main.bsl", script);
    let folder = oni(
        &with_script(played(&take(60), &[20_000])),
        &[("20000Long", package("win_only", &take(60)))],
    );
    let folder = folder.with("Oni/GameDataFolder", &with_script(stock()));
    assert_eq!(folder.lint("Oni").list("rule package"), ["dropped-dialogue 20000Long"]);
}

#[test]
fn an_oni_folder_in_a_zip_is_refused() {
    let both = Tree::default()
        .with_tree("Oni/GameDataFolder/", stock())
        .with_tree("Oni/AE/GameDataFolder/", played(&[], &[]));
    Folder::empty().write("Oni.zip", both.zip()).run("Oni.zip").assert_refused("Unpack the zip");
}
