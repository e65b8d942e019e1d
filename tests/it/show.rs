//! `show`.

use crate::support::*;

fn folder() -> Folder {
    let resources = [
        Resource::osbd("clang.imp", Impulse::of("metal").with_alternate(2, "tap")),
        alternating("tap", 1, "clang"),
        Resource::osbd("metal.amb", Ambient::of_tracks(["absent", "metal", "", "", ""])),
        group("metal", &["beep.aif", "far.aif", "far.aif", "gone.aif"]),
        group("idle", &["beep.aif"]),
        mono("stray.aif"),
        door("clang"),
    ];
    let mut tree = Tree::of_levels([
        level0(resources),
        Level::new(1, [lab()]),
        Level::new(2, [mono("far.aif")]),
        Level::new(3, [mono("far.aif")]),
    ]);
    Folder::of(tree.add("IGMD/lab/main.bsl", "\nsound_music_start metal\nsound_music_start metla"))
}

#[test]
fn a_tree_runs_from_the_players_to_the_sounds() {
    let folder = folder();
    snapshot(
        "show",
        &["metal.grp", "idle", "stray"]
            .map(|name| folder.run(&format!("show {name} .")).stdout)
            .join("\n"),
    );
    snapshot("show-dot", &folder.run("show metal . --format dot").stdout);
    snapshot("show-json", &folder.run("show idle . --format json").stdout);
}

#[test]
fn a_name_may_have_its_tag_and_suffix() {
    let folder = folder();
    let roots = |name: &str| {
        let shown = folder.run(&format!("show {name} . --format json")).json();
        Vec::from_iter(
            shown["builds"][0]["trees"]
                .as_array()
                .unwrap()
                .iter()
                .map(|root| root["name"].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(roots("OSBDmetal.amb"), ["OSBDmetal.amb"]);
    assert_eq!(roots("metal"), ["OSBDmetal.amb", "OSBDclang.imp"]);
    assert_eq!(roots("SNDDfar.aif"), ["OSBDclang.imp", "OSBDmetal.amb"]);
    assert_eq!(roots("tap"), ["OSBDtap.imp", "OSBDclang.imp"]);
    for (loose, exact) in [
        ("METAL", "metal"),
        ("osbdMetal.AMB", "metal.amb"),
        ("FAR", "far"),
        ("mod/OSBDmetal.amb.xml", "metal.amb"),
        ("mod\\SNDDfar.aif.wav", "far"),
    ] {
        assert_eq!(roots(loose), roots(exact), "{loose}");
    }
    folder.run("show metal.imp .").assert_refused("there is no sound");
}

#[test]
fn an_unknown_name_gets_suggestions_and_who_asks_for_it() {
    let run = folder().run("show metla .");
    run.assert_refused("Did you mean the ambient `metal` or the group `metal`?");
    run.assert_refused("by `lab/main.bsl`");
    folder().run("show nothing_alike .").assert_refused("`osbd-lint list PATH --name");
}

#[test]
fn builds_that_differ_are_shown_apart() {
    snapshot(
        "show-package",
        &run_on_samples("show horn.amb mod/80200BrokenHorn --base game/windows").stdout,
    );
    assert!(
        run_on_samples("show stomp mod/sources")
            .stdout
            .contains("? group `foot_step`: not in what was read")
    );
}

#[test]
fn a_huge_group_is_not_repeated_for_each_user() {
    let users = (0..9).map(|number| impulse(&format!("user{number}"), "g"));
    let folder = Folder::of(&game(users.chain([group("g", &["beep.aif"; 5000])])));
    assert_eq!(folder.run("show g . --format json").json()["builds"][0]["omitted"], 7);
}

#[test]
fn a_permutation_has_its_true_chance_and_its_level_by_each_law() {
    let mut group =
        Group { volume: 0.5, pitch: 2.0, prevent_repeats: true, ..Group::of(["a.aif"; 2]) };
    group.permutations[0].weight = 7;
    group.permutations[1] =
        Permutation { weight: 3, volume: [0.1, 3.0], pitch: [0.5, 0.6], sound: "a.aif".into() };
    let folder = Folder::of(&sources([Resource::osbd("g.grp", group)]));
    let shown = folder.run("show g . --format json").json();
    let second = &shown["builds"][0]["trees"][0]["children"][1];
    assert_eq!(second["chance"], 0.2);
    assert!((second["permutation"]["share"].as_f64().unwrap() - 3.0 / 11.0).abs() < 1e-9);
    let decibels = serde_json::json!({"windows": [null, 0.0], "mac": [-26.6, 0.0]});
    assert_eq!(second["permutation"]["decibels"], decibels);

    let text = |args: &str| folder.run(&format!("show g . {args}")).stdout;
    assert!(text("").contains("volume 1 (heard: -16.7 dB on Windows, -6 dB on Mac)"));
    assert!(
        text("--platform mac").contains(
            "weight 7 (72.7% of many plays), volume 1 (heard: -6 dB), pitch 1 (heard: 2)"
        )
    );
}

#[test]
fn a_tree_may_start_from_a_referrer_a_script_or_a_level() {
    let script = "sound_music_start hum\nsound_dialog_play_block pause\nsound_dialog_play hum\nsound_impulse_play gone";
    let levels = [
        level0([ambient("hum", "beep"), impulse("bang", "beep")]),
        Level::new(1, [lab(), door("bang")]),
        Level::new(2, [door("bang")]),
        Level::new(3, [door("")]),
    ];
    let folder = Folder::of(&Tree::of_levels(levels).with_file("IGMD/lab/main.bsl", script));
    let text = |name: &str| folder.run(&format!("show {name} .")).stdout;
    snapshot("show-players", &["DOORgate", "level1"].map(text).join("\n"));

    for name in ["gate", "doorGATE"] {
        assert_eq!(text(name), text("DOORgate"));
    }
    for name in ["lab", "ONLVlab", "level1_Final"] {
        assert_eq!(text(name), text("level1"));
    }
    for name in ["main", "Main.bsl", "lab/main.bsl", "IGMD\\lab\\main.bsl"] {
        assert!(text(name).starts_with("lab/main.bsl (script; level 1)"), "{name}");
    }
    folder.run("show level9 .").assert_refused("there is no sound, resource, script or level");
}

#[test]
fn a_sound_goes_before_a_referrer_of_its_name() {
    let text = Folder::of(&game([impulse("gate", "beep"), door("gate")])).run("show gate .").stdout;
    assert!(text.starts_with("played by DOORgate"), "{text}");
    assert!(text.ends_with("The name also fits `DOORgate`.\n"), "{text}");
}

#[test]
fn an_index_shows_what_its_game_does_but_for_files_and_lines() {
    let folder = folder();
    folder.run("index . -o index.json");
    let text = |args: &str| {
        let run = folder.run(&format!("show {args}"));
        assert_eq!(run.code, 0, "{}", run.stderr);
        let lines = run
            .stdout
            .lines()
            .filter(|line| !line.contains("  in ") && !line.starts_with("Unless a file"));
        lines.collect::<Vec<_>>().join("\n").replace(" at line 2", "").replace(" at line 3", "")
    };
    for name in ["clang", "gate", "level1"] {
        assert_eq!(text(&format!("{name} index.json")), text(&format!("{name} .")));
    }
}

#[test]
fn the_text_fits_the_terminal() {
    let folder = folder();
    for args in ["show level1 .", "show clang .", "list .", "render metal . -o out.wav"] {
        let run = Run::of(command_in(&folder.path(""), args).env("COLUMNS", "44"));
        let widest = run.stdout.lines().map(|line| line.chars().count()).max();
        assert!(widest.is_some_and(|columns| columns <= 44), "{}", run.stdout);
    }
}

#[test]
fn a_patched_record_names_its_patch() {
    let sample = repository("corpus/samples/packages/good-patch");
    let text = Run::of(&mut command_in(&sample, "show step.grp 80100Horn --base game")).stdout;
    let patch = "80100Horn/patches/common/level0_Final/OSBDstep.grp.oni-patch";
    assert!(text.contains(&format!("in game/level0_Final.raw, patched by {patch}")), "{text}");
}

#[test]
fn a_script_is_shown_with_all_of_its_findings() {
    let script = "sound_music_strat hum\nsound_music_stop other\n\
                  sound_dialog_play hum\nsound_dialog_play Hum\n";
    let levels = [level0([ambient("hum", "beep")]), Level::new(1, [lab()])];
    let folder = Folder::of(&Tree::of_levels(levels).with_file("IGMD/lab/main.bsl", script));
    let shown = folder.run("show main . --format json").json();
    let rules = |findings: &serde_json::Value| {
        let findings = findings.as_array().unwrap().iter();
        let mut rules: Vec<_> = findings.map(|finding| finding["rule"].to_string()).collect();
        rules.sort();
        rules.join(" ").replace('"', "")
    };
    let tree = &shown["builds"][0]["trees"][0];
    assert_eq!(rules(&tree["findings"]), "never-started unknown-sound-command");
    assert_eq!(
        rules(&tree["children"][1]["play"]["findings"]),
        "case-mismatch dropped-dialogue endless-dialogue"
    );
}

#[test]
fn a_finding_gives_the_chance_that_the_tree_gives() {
    let mut rare = Group::of(["beep.aif", "gone.aif", "beep.aif"]);
    for (permutation, weight) in rare.permutations.iter_mut().zip([499, 2, 499]) {
        permutation.weight = weight;
    }
    let folder = Folder::of(&game([Resource::osbd("rare.grp", rare)]));
    assert!(folder.run("show rare .").stdout.contains("0.2%: ✗"));
    assert!(folder.run(".").stdout.contains("silent 0.2% of the time"));
}

#[test]
fn a_file_that_holds_most_of_a_tree_is_named_once() {
    let sounds = ["a.aif", "b.aif", "c.aif"];
    let levels =
        [level0([impulse("i", "g"), group("g", &sounds)]), Level::new(1, sounds.map(mono))];
    let folder = Folder::empty()
        .with("game", &Tree::of_levels(levels))
        .with("mod", &singles([mono("c.aif")]));
    let text = folder.run("show i mod --base game").stdout;
    let with_files: Vec<_> =
        text.lines().filter(|line| line.contains(" in ")).map(str::trim).collect();
    let last = "Unless a file is named above, the SNDDs are in game/level1_Final.dat, and the rest is \
                in game/level0_Final.dat.";
    assert_eq!(with_files, ["in mod/SNDDc.aif.oni", last]);
}
