//! Packages, as the Anniversary Edition's installer builds them.

use crate::support::*;

const LEVEL0: &str = "oni/common/level0_Final/";

/// A game with `beep` in level 0, `far.aif` in level 2, and the script `lab/main.bsl`.
fn stock() -> Tree {
    scripted("func void main(void)\n{\n\tsound_impulse_play bang\n}")
}

/// A package that has these resources in level 0 on both platforms.
fn package(name: &str, resources: impl IntoIterator<Item = Resource>) -> Tree {
    let mut tree = Tree::default();
    for resource in resources {
        if matches!(resource.body, Body::Sound(_)) {
            tree.add_oni(&format!("{name}/oni/win_only/level0_Final/"), &resource, Windows);
            tree.add_oni(&format!("{name}/oni/mac_only/level0_Final/"), &resource, Mac);
        } else {
            tree.add_oni(&format!("{name}/{LEVEL0}"), &resource, Windows);
        }
    }
    tree
}

fn on_stock(packages: &Tree) -> Report {
    Folder::empty().with("mods", packages).with("game", &stock()).lint("mods --base game")
}

#[test]
fn each_way_of_missing_the_installer_says_where_the_file_belongs() {
    let kick = impulse("kick", "beep");
    let mut lines = Vec::new();
    for folder in [
        "oni/windows/level0_Final/",
        "oni/common/level0/",
        "oni/common/",
        "oni/",
        "patches/common/level0_Final/",
        "onis/common/level0_Final/",
        "",
    ] {
        let tree = Tree::default().with_file("80100Mod/Mod_Info.cfg", "");
        lines.extend(
            on_stock(&tree.with_oni(&format!("80100Mod/{folder}"), &kick, Windows))
                .list("rule message help"),
        );
    }
    for path in [
        "bsl/a.bsl",
        "bsl/common/lab/old/a.bsl",
        "bsl/common/lab/a.bsl.txt",
        "bsl/common/labs/a.bsl",
    ] {
        let tree =
            Tree::default().with_file(&format!("80100Mod/{path}"), "sound_impulse_play bang");
        lines.extend(on_stock(&tree).list("rule message help"));
    }
    let source = Tree::default().with_source(&format!("80100Mod/{LEVEL0}"), &mono("beep.aif"), Mac);
    lines.extend(on_stock(&source).list("rule message help"));
    assert_eq!(lines.len(), 12);
    snapshot("not-installed", &lines.join("\n"));
}

#[test]
fn a_misspelt_folder_is_one_finding_and_what_it_holds_counts_as_present() {
    let tree = package("80100Mod", [impulse("a", "g")])
        .with_oni("80100Mod/oni/comon/level0_Final/", &group("g", &["new.aif"]), Windows)
        .with_oni("80100Mod/oni/comon/level0_Final/more/", &mono("new.aif"), Windows);
    let report = on_stock(&tree);
    assert_eq!(report.rules(), ["not-installed"]);
    assert!(report.list("message")[0].contains("1 more file"));
}

#[test]
fn what_has_nothing_to_do_with_sound_may_lie_anywhere() {
    let texture = Resource { name: "TXMPwall".into(), body: Body::Filler(8) };
    let tree = package("80100Mod", [impulse("a", "beep")])
        .with_oni("80100Mod/oni/comon/", &texture, Windows)
        .with_source(&format!("80100Mod/{LEVEL0}"), &door(""), Windows)
        .with_file("80100Mod/plain/win_only/SNDDa.aif.wav", "junk");
    assert_eq!(on_stock(&tree).rules(), NOTHING);
}

#[test]
fn a_wav_needs_a_oni_for_windows_and_not_only_for_the_mac() {
    let tree = Tree::default()
        .with_oni("80100Mod/oni/mac_only/level0_Final/", &mono("beep.aif"), Mac)
        .with_source("80100Mod/oni/win_only/level0_Final/", &mono("beep.aif"), Windows);
    assert_eq!(on_stock(&tree).list("rule platform"), ["not-installed windows"]);
}

#[test]
fn sources_inside_a_package_are_checked_and_must_have_been_packed() {
    let tree = package("80100Mod", [impulse("a", "beep")]);
    let with_source =
        |resource| on_stock(&tree.clone().with_source("80100Mod/src/", &resource, Windows)).rules();
    assert_eq!(with_source(impulse("a", "beep")), NOTHING);
    assert_eq!(with_source(impulse("a", "absent")), ["missing-group", "stale-package"]);
    assert_eq!(with_source(impulse("b", "beep")), ["not-installed"]);
}

#[test]
fn the_source_of_a_door_may_have_been_packed_under_another_name() {
    let door = Resource::referrer("gate", Referrer::Door(["bang".into(), "bang".into()]));
    let tree = package("80100Mod", [impulse("a", "beep")]);
    let with_door_in = |folder: &str| on_stock(&tree.clone().with_source(folder, &door, Windows));
    assert_eq!(with_door_in("80100Mod/src/").rules(), NOTHING);
    assert_eq!(with_door_in(&format!("80100Mod/{LEVEL0}")).rules(), ["not-installed"]);
}

#[test]
fn a_part_of_a_package_is_judged_with_the_rest() {
    let tree = package("80100Mod", [impulse("a", "g"), group("g", &["absent.aif"])]).with_source(
        &format!("80100Mod/{LEVEL0}"),
        &impulse("a", "g"),
        Windows,
    );
    let folder = Folder::of(&tree).with("game", &stock());
    for file in ["OSBDa.imp.xml", "OSBDa.imp.oni"] {
        assert_eq!(folder.lint(&format!("80100Mod/{LEVEL0}{file} --base game")).rules(), NOTHING);
    }
    assert_eq!(folder.lint("80100Mod/oni --base game").rules(), ["missing-sound"]);
}

#[test]
fn the_installer_packs_noimport_folders_and_the_files_that_macos_leaves() {
    let tree = package("80100Mod", [impulse("a", "beep")]);
    let old_copy = tree.clone().with_oni(
        &format!("80100Mod/{LEVEL0}noimport/"),
        &impulse("a", "absent"),
        Windows,
    );
    assert_eq!(on_stock(&old_copy).rules(), ["bad-package", "bad-package", "missing-group"]);
    let leftover = tree.with_file(&format!("80100Mod/{LEVEL0}._OSBDa.imp.oni"), "junk");
    assert!(
        on_stock(&leftover)
            .list("rule message")
            .concat()
            .starts_with("bad-container it is a file that macOS")
    );
}

#[test]
fn the_outermost_level_folder_gives_the_level() {
    let in_folder = |folder| {
        on_stock(&Tree::default().with_oni(folder, &impulse("a", "beep"), Windows)).rules()
    };
    assert_eq!(in_folder("80100Mod/oni/common/level0_Final/level3_Final/"), NOTHING);
    assert_eq!(in_folder("80100Mod/oni/common/level3_Final/level0_Final/"), ["outside-level0"]);
}

#[test]
fn a_replacement_in_another_letter_case_replaces_nothing() {
    let report = on_stock(&package("80100Mod", [group("Beep", &["beep.aif"])]));
    assert_eq!(report.list("rule resource target"), ["missed-replacement OSBDBeep.grp beep"]);
    let played = package("80100Mod", [group("Beep", &["beep.aif"]), impulse("a", "Beep")]);
    assert_eq!(on_stock(&played).rules(), NOTHING);
}

#[test]
fn a_new_sound_in_a_level_folder_plays_in_that_level_only() {
    let in_level = |level| {
        let mut tree = package("80100Mod", [impulse("bang", "g"), group("g", &["new.aif"])]);
        for (platform, edition) in [("win_only", Windows), ("mac_only", Mac)] {
            tree.add_oni(
                &format!("80100Mod/oni/{platform}/level{level}_Final/"),
                &mono("new.aif"),
                edition,
            );
        }
        on_stock(&tree).rules()
    };
    assert_eq!(in_level(1), NOTHING);
    assert_eq!(in_level(2), ["sound-not-in-level"]);
}

#[test]
fn several_packages_show_who_overwrites_whom() {
    let tree = package("20000Low", [impulse("a", "beep"), impulse("b", "beep")])
        .with_tree("", package("90000High", [impulse("a", "beep")]));
    let report = on_stock(&tree);
    assert!(report.has_note("`90000High` overwrites `20000Low`: `OSBDa.imp`."));
    assert_eq!(report.summary("overwrites")[0]["resources"], serde_json::json!(["OSBDa.imp"]));
}

#[test]
fn a_base_package_of_a_higher_number_beats_the_mod() {
    let folder = Folder::of(&package("20000Mod", [impulse("a", "absent")]))
        .with("", &package("90000High", [impulse("a", "beep")]))
        .with("game", &stock());
    let report = folder.lint("20000Mod --base 90000High --base game");
    assert!(report.rules().is_empty() && report.has_note("`90000High` overwrites `20000Mod`"));
    folder
        .with("other", &stock())
        .run("20000Mod --base game --base other")
        .assert_refused("more than one game");
}

#[test]
fn a_link_waits_for_the_packages_that_a_dependency_depends_on() {
    let tree = package("80100Mod", [impulse("a", "deep")])
        .with_file("80100Mod/Mod_Info.cfg", "DependsOn -> 70000")
        .with_file("70000Middle/Mod_Info.cfg", "DependsOn -> 60000")
        .with_tree("", package("60000Deep", [group("deep", &["beep.aif"])]))
        .with_source("src/", &impulse("a", "deep"), Windows);
    let folder = Folder::of(&tree).with("game", &stock());
    let found = |bases: &str| folder.lint(&format!("80100Mod src --base game {bases}")).rules();
    assert_eq!(found(""), ["unresolved-link"; 2]);
    assert_eq!(found("--base 70000Middle"), ["unresolved-link"; 2]);
    assert_eq!(found("--base 70000Middle --base 60000Deep"), NOTHING);
    assert_eq!(folder.lint(". --base game").rules(), NOTHING);
}

#[test]
fn an_old_zip_of_a_package_does_not_mend_it() {
    let old = package("Mod", [impulse("a", "g"), group("g", &["beep.aif"])]);
    let tree = package("80100Mod", [impulse("a", "g")]).with_file("80100Mod.zip", old.zip());
    assert_eq!(
        on_stock(&tree).list("rule file"),
        [format!("missing-group mods/80100Mod/{LEVEL0}OSBDa.imp.oni")]
    );
}

fn scripts(name: &str, info: &str, file: &str, sound: &str) -> Tree {
    Tree::default().with_file(&format!("{name}/Mod_Info.cfg"), info).with_file(
        &format!("{name}/bsl/common/lab/{file}"),
        format!("func void main(void)\n{{\nsound_impulse_play {sound}\n}}"),
    )
}

#[test]
fn the_highest_scenario_shuts_out_the_others_and_an_addon_goes_on_top() {
    let tree = scripts("10000Addon", "HasBSL -> Addon", "main.bsl", "of_addon")
        .with_tree("", scripts("20000Low", "HasBSL -> Yes", "low.bsl", "of_low"))
        .with_tree("", scripts("30000High", "HasBSL -> Yes", "main.bsl", "replaced"))
        .with_tree("", scripts("30000High", "HasBSL -> Yes", "high.bsl", "of_high"));
    assert_eq!(on_stock(&tree).list("target"), ["of_addon", "of_high"]);
}

#[test]
fn scripts_without_hasbsl_that_meet_a_scenario_get_a_warning() {
    let beside = |info| {
        let tree = scripts("20000Low", "HasBSL -> Yes", "main.bsl", "bang");
        on_stock(&tree.with_tree("", scripts("30000Mod", info, "more.bsl", "bang"))).list("message")
    };
    assert_eq!(beside(""), ["this package's scripts in `lab` shut out those of `20000Low`"]);
    assert_eq!(beside("HasBSL -> Addon"), NOTHING);
}

#[test]
fn a_script_folder_needs_a_level_unless_one_may_come_with_a_dependency() {
    let in_folder = |folder: &str, info: &str| {
        let tree =
            package("80100Mod", [impulse("a", "beep"), group("beep", &["s.aif"]), mono("s.aif")])
                .with_file("80100Mod/Mod_Info.cfg", info)
                .with_file(&format!("80100Mod/bsl/common/{folder}/a.bsl"), "sound_impulse_play a");
        lint(&tree).rules()
    };
    assert_eq!(in_folder("Airport_III", ""), NOTHING);
    assert_eq!(in_folder("global", ""), NOTHING);
    assert_eq!(in_folder("dam", ""), ["not-installed"]);
    assert_eq!(in_folder("dam", "DependsOn -> 70000"), NOTHING);
}

#[test]
fn a_mod_that_only_replaces_sounds_is_told_to_give_a_base() {
    let report = lint(&sources([mono("beep.aif")]));
    assert!(report.has_note("No base was given") && report.has_note("to `--base`"));
}

#[test]
fn a_mod_without_a_number_goes_on_top_of_its_dependency() {
    let folder = Folder::of(&package("checkout", [impulse("a", "absent")]))
        .with("", &package("70000Low", [impulse("a", "beep")]))
        .with("game", &stock());
    assert_eq!(folder.lint("checkout --base game --base 70000Low").rules(), ["missing-group"]);
}

#[test]
fn a_number_and_packed_levels_make_a_package_whose_oni_folder_is_wrong() {
    let kick = impulse("kick", "beep");
    for folder in ["level0_Final", "onis/level0_Final", "onis/common/level0_Final"] {
        let path = format!("80100Mod/{folder}/");
        let packed = Tree::default().with_oni(&path, &kick, Windows);
        assert_eq!(on_stock(&packed).rules(), ["not-installed"], "{folder}");
        let sources = Tree::default().with_source(&path, &kick, Windows);
        assert_eq!(on_stock(&sources).rules(), NOTHING, "{folder}");
    }
}

#[test]
fn a_package_inside_another_must_tell_itself_apart() {
    let with_info = |tree: Tree| on_stock(&tree.with_file("80100Mod/Mod_Info.cfg", "")).rules();
    let inner = |path| package(path, [impulse("a", "beep")]);
    assert_eq!(with_info(inner("80100Mod/80100Mod")), ["not-installed"]);
    assert_eq!(with_info(inner("80100Mod/files")), ["not-installed"]);
    assert_eq!(with_info(inner("80100Mod/70000Other")), NOTHING);
    assert_eq!(on_stock(&inner("80100Mod/80100Mod")).rules(), NOTHING);
    let mirror = format!("80100Mod/src/{LEVEL0}");
    assert_eq!(
        with_info(inner("80100Mod").with_source(&mirror, &impulse("a", "beep"), Windows)),
        NOTHING
    );
}

#[test]
fn a_zip_among_the_installed_files_is_not_unpacked() {
    let zip = singles([impulse("b", "beep")]).zip();
    let tree = package("80100Mod", [impulse("a", "beep")])
        .with_file(&format!("80100Mod/{LEVEL0}b.zip"), zip);
    assert_eq!(on_stock(&tree).rules(), ["ignored-file"]);
}

#[test]
fn a_source_beside_its_misplaced_oni_gets_no_second_finding() {
    let path = "80100Mod/oni/comon/level0_Final/";
    let kick = impulse("kick", "beep");
    let tree = Tree::default().with_oni(path, &kick, Windows).with_source(path, &kick, Windows);
    assert_eq!(
        on_stock(&tree).list("rule file"),
        [format!("not-installed mods/{path}OSBDkick.imp.oni")]
    );
}

#[test]
fn sounds_for_a_level_that_does_not_exist_are_never_heard() {
    let path = |level| format!("80100Mod/oni/win_only/level{level}_Final/");
    let in_level = |level| {
        Tree::default().with_oni(&path(level), &mono("a"), Windows).with_oni(
            &path(level),
            &mono("b"),
            Windows,
        )
    };
    assert_eq!(on_stock(&in_level(5)).list("rule resource"), ["bad-package SNDDa"]);
    assert_eq!(on_stock(&in_level(6)).rules(), NOTHING);
    let dam = Resource::referrer("dam", Referrer::Level("dam".into()));
    assert_eq!(on_stock(&in_level(5).with_oni(&path(5), &dam, Windows)).rules(), NOTHING);
    let dependant = in_level(5).with_file("80100Mod/Mod_Info.cfg", "DependsOn -> 70000");
    assert_eq!(on_stock(&dependant).rules(), NOTHING);
}

#[test]
fn a_script_that_only_stops_a_sound_needs_a_level_too() {
    let tree = Tree::default().with_file("80100Mod/bsl/common/labs/a.bsl", "sound_music_stop hum");
    assert!(on_stock(&tree).rules().contains(&"not-installed".into()));
}

#[test]
fn a_slip_in_dependson_does_not_break_the_links_to_that_package() {
    for value in ["70000Brass", "60000 70000", "70000, brass"] {
        let tree = package("80100Mod", [impulse("a", "brass")])
            .with_file("80100Mod/Mod_Info.cfg", format!("DependsOn -> {value}"));
        assert_eq!(on_stock(&tree).rules(), ["bad-package", "unresolved-link"], "{value}");
    }
}

#[test]
fn a_package_without_sound_may_be_given_beside_one_with() {
    let tree = package("80100Mod", [impulse("a", "beep")])
        .with_file("70000Walls/Mod_Info.cfg", "IncompatibleWith -> 80100");
    let folder = Folder::of(&tree).with("game", &stock());
    assert_eq!(folder.lint("70000Walls 80100Mod --base game").rules(), ["incompatible-packages"]);
    folder.run("70000Walls --base game").assert_refused("nothing to lint");
}

#[test]
fn a_game_in_a_zip_is_refused_as_a_base() {
    let folder = Folder::of(&package("80100Mod", [impulse("a", "beep")]));
    folder
        .write("game.zip", stock().zip())
        .run("80100Mod --base game.zip")
        .assert_refused("Unpack it");
}

/// The messages for a package that holds `packed`, and has `source` in its `src` folder.
fn messages_on_source(source: Resource, packed: Resource) -> Vec<String> {
    let tree = package("80100Mod", [packed]).with_source("80100Mod/src/", &source, Windows);
    on_stock(&tree).list("message")
}

#[test]
fn a_stale_package_says_how_its_audio_differs() {
    let of_ticks = |ticks| Resource::sound("new.aif", Sound::MONO.playing(Signal::TONE, ticks));
    let messages = messages_on_source(of_ticks(30), of_ticks(60));
    let stale = messages.iter().find(|message| message.contains("is not what"));
    assert_eq!(
        stale.unwrap(),
        "`SNDDnew.aif` is not what `80100Mod` holds: it is MS ADPCM mono, 22050 Hz, 0.50 s, \
         5577 bytes here, and MS ADPCM mono, 22050 Hz, 1.00 s, 11155 bytes there"
    );
}

#[test]
fn a_package_is_stale_if_its_door_names_another_sound() {
    assert_eq!(messages_on_source(door("bang"), door("bang")), NOTHING);
    assert_eq!(
        messages_on_source(door("bang"), door("")),
        ["`DOORgate` is not what `80100Mod` holds: it names other sounds there"]
    );
}

#[test]
fn a_package_is_stale_if_its_osbd_is_of_another_kind() {
    let source = Resource::osbd("new", Impulse::of("beep"));
    let packed = Resource::osbd("new", Ambient::of("beep"));
    assert_eq!(
        messages_on_source(source, packed),
        ["`OSBDnew` is not what `80100Mod` holds: it is another kind of sound there"]
    );
}

#[test]
fn a_source_that_the_package_beside_it_lacks_was_never_packed() {
    let packed = package("80100Mod", [impulse("a", "beep"), mono("beep.aif")]);
    let with = |own: Tree| on_stock(&packed.clone().with_tree("src/", own));
    let lacking = with(sources([impulse("a", "beep"), group("g", &["new.aif"]), mono("new.aif")]));
    let expected = ["stale-package OSBDg.grp", "stale-package SNDDnew.aif windows"];
    assert_eq!(lacking.list("rule resource platform"), expected);
    assert!(lacking.list("help")[1].contains("in `oni/win_only/level0_Final`"));
    assert_eq!(with(sources([impulse("a", "beep"), mono("beep.aif")])).rules(), NOTHING);
    // Nothing ties these sources to the package.
    assert_eq!(with(sources([impulse("b", "beep")])).rules(), NOTHING);
}

#[test]
fn a_package_may_not_leave_a_level_without_main() {
    let main = "func void main(void)\n{\n}";
    let other = "func void other(void)\n{\n\tsound_impulse_play bang\n}";
    for (info, file, script, lacks_main) in [
        ("", "lab/extra.bsl", other, true),
        ("HasBSL -> Yes", "LAB/extra.bsl", other, true),
        ("HasBSL -> Addon", "lab/main.bsl", other, true),
        ("HasBSL -> Addon", "lab/extra.bsl", other, false),
        ("HasBSL -> Yes", "lab/extra.bsl", main, false),
        ("HasBSL -> Yes", "global/extra.bsl", other, false),
    ] {
        let own = Tree::default()
            .with_file("Mod_Info.cfg", info)
            .with_file(&format!("bsl/common/{file}"), script);
        let folder = Folder::empty().with("80100Mod", &own).with("game", &stock());
        folder.run("index game -o index.json");
        for base in ["game", "index.json"] {
            let found = folder.lint(&format!("80100Mod --base {base}")).list("rule field");
            assert_eq!(found, &["bad-package main"][..usize::from(lacks_main)], "{info} {file}");
        }
    }
}

#[test]
fn the_one_right_folder_or_name_is_given() {
    let own = impulse("a", "beep");
    for (folder, right) in [
        ("oni/comon/level0_Final/", "to `common`."),
        ("oni/Windows/level0_Final/", "to `win_only`."),
        ("oni/mac/level0_Final/", "to `mac_only`."),
        ("oni/common/level0/", "to `level0_Final`."),
        ("oni/common/lvl_0_Finl/", "to `level0_Final`."),
        ("oni/common/sounds/", "to `level0_Final`."),
        ("onis/common/level0_Final/", "to `oni/common/level0_Final`."),
    ] {
        let tree = Tree::default().with_oni(&format!("80100Mod/{folder}"), &own, Windows);
        let help = on_stock(&tree.with_file("80100Mod/Mod_Info.cfg", "")).list("help").concat();
        assert!(help.contains(right), "{folder}: {help}");
    }
    let far = Tree::default().with_oni("80100Mod/oni/win_only/level2/", &mono("new.aif"), Windows);
    assert!(on_stock(&far).list("help")[0].contains("to `level2_Final`."));
    let script = Tree::default()
        .with_file("80100Mod/bsl/common/lab/more.bsl.txt", "sound_impulse_play bang");
    assert!(on_stock(&script).list("help")[0].contains("to `more.bsl`."));
}

#[test]
fn nobody_is_told_to_move_a_windows_sound_to_the_macs_folder() {
    let tree = package("80100Mod", [group("g", &["new.aif"])]).with_oni(
        "80100Mod/oni/win_only/level0_Final/",
        &mono("new.aif"),
        Windows,
    );
    let help = &on_stock(&tree).list("help")[0];
    assert!(help.contains("Leave that file where it is, and make a second"), "{help}");
}

#[test]
fn a_fault_in_a_oni_names_its_source_and_shows_bytes_only_if_they_are_the_point() {
    let faulty = package("80100Mod", [impulse("a", "absent")]);
    let shown = |tree: &Tree| Folder::of(tree).run(". --standalone").stdout;
    let alone = shown(&faulty);
    assert!(
        alone.contains("its source, `OSBDa.imp.xml`") && !alone.contains("61 62 73"),
        "{alone}"
    );
    let with_source = faulty.clone().with_tree("src/", sources([impulse("a", "absent")]));
    assert!(shown(&with_source).contains("its source, `src/OSBDa.imp.xml`"));
    let damaged = shown(&faulty.with_bytes("OSBDa.imp tag", b"xxxx"));
    assert!(damaged.contains("78 78 78 78") && !damaged.contains("its source"), "{damaged}");
}

#[test]
fn a_loose_script_goes_over_that_of_any_package() {
    let script = |name| format!("func void main(void)\n{{\n\tsound_impulse_play {name}\n}}");
    for kind in ["Yes", "Addon"] {
        let below = Tree::default()
            .with_file("Mod_Info.cfg", format!("HasBSL -> {kind}"))
            .with_file("bsl/common/lab/main.bsl", script("bang"));
        let folder = Folder::empty()
            .with("game", &stock())
            .with("80000Below", &below)
            .with("mod", &Tree::default().with_file("lab/main.bsl", script("nowhere")));
        let report = folder.lint("mod --base game --base 80000Below");
        assert_eq!(report.list("rule file"), ["unknown-sound mod/lab/main.bsl"]);
    }
}
