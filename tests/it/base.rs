//! A mod on a game, or on its index; and baselines.

use crate::support::*;

/// Lints `tree` on the game and on its index, which must agree in every key.
fn on_base(tree: &Tree, base: &Tree, args: &str) -> Report {
    let folder = Folder::empty().with("mod", tree).with("game", base);
    assert_eq!(folder.run("index game -o index.json").code, 0);
    let [by_game, by_index] =
        ["game", "index.json"].map(|base| folder.lint(&format!("mod --base {base} {args}")));
    let on_game = serde_json::to_string(by_game.findings()).unwrap();
    let on_index = serde_json::to_string(by_index.findings()).unwrap();
    assert_eq!(on_game.replace("--base game", "--base index.json"), on_index);
    by_index
}

#[test]
fn the_bases_own_faults_are_not_reported() {
    let base = game([
        impulse("a", "absent"),
        group("damaged", &[]),
        alternating("loop", 1, "loop"),
        door("absent"),
    ])
    .with_number("OSBDdamaged.grp tag", 0);
    let report = on_base(&sources([impulse("b", "damaged"), impulse("c", "absent")]), &base, "");
    assert_eq!(report.list("rule resource"), ["missing-group OSBDc.imp"]);
    assert_eq!(report.summary("impulses"), 2);
}

#[test]
fn a_copy_may_keep_a_stock_fault_but_not_add_one() {
    let base = game([group("g", &["absent.aif"])]);
    let kept = on_base(&sources([group("g", &["beep.aif", "absent.aif"])]), &base, "");
    assert!(kept.rules().is_empty() && kept.has_note("1 fault that the base has too"));
    assert_eq!(
        on_base(&sources([group("g", &["absent.aif", "absent.aif", "new.aif"])]), &base, "")
            .list("target"),
        ["absent.aif", "new.aif"]
    );
}

#[test]
fn a_copy_of_one_member_of_a_stock_cycle_is_not_blamed_for_it() {
    let base = game([alternating("ping", 1, "pong"), alternating("pong", 1, "ping")]);
    for copy in [alternating("ping", 2, "pong"), alternating("pong", 2, "ping")] {
        assert_eq!(on_base(&sources([copy]), &base, "").rules(), NOTHING);
    }
    let new_cycle = sources([alternating("pong", 1, "pong")]);
    assert_eq!(on_base(&new_cycle, &base, "").rules(), ["alternate-cycle"]);
}

#[test]
fn a_fault_that_the_mod_causes_in_the_base_points_into_the_mod() {
    let wide = [
        Resource::osbd("three.amb", Ambient::of_tracks(["", "beep", "", "g", ""])),
        group("g", &["beep.aif"]),
        alternating("ping", 1, "pong"),
        impulse("pong", "beep"),
        group("loose", &["two.aif"]),
        Resource::sound("two.aif", Sound::STEREO),
        impulse("user", "loose"),
    ];
    let base = game(wide);
    let found = |resources: Vec<Resource>| {
        on_base(&sources(resources), &base, "").list("rule resource file")
    };
    assert_eq!(
        found(vec![group("g", &["s"]), mono("s"), Resource::sound("beep.aif", Sound::STEREO)]),
        ["channel-mismatch OSBDbeep.grp mod/SNDDbeep.aif.wav"]
    );
    assert_eq!(
        found(vec![group_with("two.aif", |group| group.channels = 2)]),
        ["mixed-channels OSBDthree.amb mod/OSBDg.grp.xml"]
    );
    assert_eq!(
        found(vec![ambient("new", "loose")]),
        ["channel-mismatch OSBDloose.grp mod/OSBDnew.amb.xml"]
    );
    assert_eq!(
        found(vec![alternating("pong", 1, "ping")]),
        ["alternate-cycle OSBDpong.imp mod/OSBDpong.imp.xml"]
    );
    let base = scripted("sound_music_start hum");
    assert_eq!(
        on_base(&sources([ambient("hum", "far")]), &base, "").list("rule file"),
        ["sound-not-in-level mod/OSBDhum.amb.xml"]
    );
}

#[test]
fn a_mods_sound_replaces_the_bases_unless_level_0_hides_it() {
    let base = Tree::of_levels([
        level0([group("g", &["far.aif"])]),
        Level::new(2, [Resource::sound("far.aif", Sound::STEREO)]),
    ]);
    let in_level = |folder: &str, name: &str| {
        on_base(&Tree::default().with_source(folder, &mono(name), Windows), &base, "").rules()
    };
    assert_eq!(in_level("", "far.aif"), NOTHING);
    assert_eq!(in_level("level2_Final/", "far.aif"), NOTHING);
    assert_eq!(in_level("level2_Final/", "beep.aif"), ["shadowed-sound"]);
}

#[test]
fn a_base_osbd_outside_level_0_satisfies_no_link() {
    let base = Tree::of_levels([
        level0([impulse("own", "far")]),
        Level::new(2, [group("far", &["beep.aif"])]),
    ]);
    assert!(
        on_base(&sources([impulse("a", "far")]), &base, "")
            .list("rule help")
            .concat()
            .ends_with("`far` is stored in level 2. An OSBD works only in level 0.")
    );
}

#[test]
fn an_addons_scripts_join_the_bases_and_a_scenarios_replace_them() {
    let base = scripted("var string track;\nsound_music_start stock_typo")
        .with_file("IGMD/lab/old.bsl", "sound_impulse_play bang");
    let script = "sound_music_start(track);\nsound_music_start far\nsound_music_start x";
    let package = Tree::default().with_file("80100Mod/bsl/common/LAB/new.bsl", script);
    assert_eq!(
        on_base(&package, &base, "").list("rule line"),
        ["unknown-sound 1", "unknown-sound 3"]
    );
    let addon = package.clone().with_file("80100Mod/Mod_Info.cfg", "HasBSL -> Addon");
    assert_eq!(on_base(&addon, &base, "").list("rule line"), ["unknown-sound 3"]);
    let open = lint(&package);
    assert!(open.rules() == ["unresolved-link"; 3] && open.has_note("`sound-not-in-level`"));
    let emptied = Tree::default().with_file("80100Mod/bsl/common/lab/Old.bsl", "");
    assert_eq!(
        on_base(&emptied, &base, "-W unused-sound").list("rule resource"),
        ["unused-sound OSBDbang.imp"]
    );
}

#[test]
fn a_copy_may_keep_a_link_to_a_base_osbd_outside_level_0() {
    let base = Tree::of_levels([
        level0([impulse("own", "far")]),
        Level::new(2, [group("far", &["beep.aif"])]),
    ]);
    let copy = with_a_new_sound(sources([impulse("own", "far")]));
    assert_eq!(on_base(&copy, &base, "").rules(), NOTHING);
}

#[test]
fn what_the_base_plays_is_used() {
    let base = game([impulse("a", "beep"), door("a"), impulse("idle", "beep")]);
    let found = |resources: Vec<Resource>| {
        on_base(&sources(resources), &base, "-W unused-sound").list("resource")
    };
    assert_eq!(found(vec![impulse("a", "beep"), impulse("new", "beep")]), ["OSBDnew.imp"]);
    assert_eq!(found(vec![impulse("new", "beep"), door("new")]), ["OSBDa.imp"]);
}

#[test]
fn a_base_that_is_not_whole_is_refused() {
    let tree = Tree::of_levels([level0([]), Level::new(1, [])]);
    let folder = Folder::of(&sources(beep()))
        .with("cut", &tree.clone().with_number("level1_Final file_version", 0))
        .with("bare", &tree.clone().without_file("level0_Final.raw"))
        .with("Oni/GDF", &tree);
    folder.run(". --base cut").assert_refused("level1_Final.dat cannot be read whole");
    folder.run("index bare -o a.json").assert_refused("level0_Final.dat cannot be read whole");
    folder.run(". --base Oni").assert_refused("GDF");
    folder
        .write("notes.txt", "")
        .run(". --base notes.txt")
        .assert_refused("not a valid osbd-lint index");
    folder.run(". --base OSBDbeep.grp.xml").assert_refused("cannot be a base");
    folder.run("Oni/GDF --base Oni/GDF").assert_refused("its own base");
}

#[test]
fn an_index_is_the_same_after_a_repack_and_keeps_odd_values() {
    let odd = Resource::osbd(
        "100% é.imp",
        Impulse { distance: [f32::NAN, 0.1], angle: [-0.0, 70_000.0], ..Impulse::of("beep") },
    );
    let mut resources = vec![odd, ambient("a", "beep"), door("100%_é"), lab(), mono("z.aif")];
    let index_of = |resources: &[Resource]| {
        let tree = Tree::of_levels([level0(resources.to_vec()), Level::new(3, [mono("z.aif")])])
            .with_file("IGMD/lab/a.bsl", "var string v = x;\nchr_talk(0, a);");
        let folder = Folder::of(&tree);
        assert_eq!(
            folder.run("index . -o index.json").stdout,
            "Wrote index.json: the game's 3 OSBDs and 2 SNDD names. Pass it to `--base`.\n"
        );
        folder.read("index.json")
    };
    let first = index_of(&resources);
    resources.reverse();
    assert_eq!(index_of(&resources), first);
    snapshot("index", &first);
}

#[test]
fn the_index_of_a_stock_sized_game_is_under_1_mb() {
    let folder = Folder::of(&osbd_lint::harness::stock::game_with_referrers());
    let report = folder.lint(".");
    assert_eq!(report.rules(), NOTHING);
    assert_eq!(report.summary("sounds"), 7386);
    assert_eq!(report.summary("referrers"), 5000);
    assert_eq!(folder.run("index . -o index.json").code, 0);
    assert!(folder.read("index.json").len() < 1_000_000, "{}", folder.read("index.json").len());
}

#[test]
fn a_baseline_survives_a_repack_and_lets_new_faults_through() {
    let mut resources =
        vec![impulse("a", "absent"), group("g", &["gone.aif"]), group("hollow", &[])];
    let folder = Folder::of(&game(resources.clone()));
    assert_eq!(folder.run(". --write-baseline known.json").code, 0);
    snapshot("baseline", &folder.read("known.json"));

    resources.reverse();
    resources[1] = group("g", &["beep.aif", "gone.aif"]);
    let folder = folder.with("", &Tree::of_levels([level0(resources.clone()).on(Mac)]));
    let report = folder.lint(". --baseline known.json");
    assert_eq!(report.rules(), NOTHING);
    assert_eq!(report.summary("baselined"), 3);

    resources[1] = group("g", &["gone.aif", "gone.aif"]);
    resources[2] = impulse("a", "other");
    let folder = folder.with("", &game(resources));
    let report = folder.lint(". --baseline known.json -A empty-group");
    assert_eq!(report.list("target"), ["gone.aif", "other"]);
    assert_eq!(report.summary("stale_baseline").as_array().unwrap().len(), 1);
    for format in ["pretty", "concise", "github", "sarif", "junit"] {
        assert!(
            folder
                .run(&format!(". --baseline known.json --format {format}"))
                .stdout
                .contains("stale: missing-group on `OSBDa.imp` (`absent`)")
        );
    }
}

#[test]
fn a_baseline_follows_a_script_line_that_moves() {
    let folder = Folder::of(&scripted("sound_music_start x"));
    folder.run(". --write-baseline known.json");
    folder.write("IGMD/lab/main.bsl", "\n\nsound_music_start x\nsound_music_start y");
    folder.write(
        "known.json",
        format!("\u{FEFF}{}", folder.read("known.json").replace('\n', "\r\n")),
    );
    assert_eq!(folder.lint(". --baseline known.json").list("target"), ["y"]);
}

#[test]
fn a_game_with_many_errors_is_told_of_baselines() {
    let has_hint =
        |errors| lint(&game([group("g", &vec!["absent"; errors])])).has_note("--write-baseline");
    assert!(has_hint(10) && !has_hint(9));
}

#[test]
fn files_of_a_newer_version_or_another_kind_are_refused_and_kept() {
    let folder = Folder::empty().with("game", &game([])).with("mod", &sources(beep()));
    for (kind, reading, writing) in [
        ("index", "mod --base f.json", "index game -o f.json"),
        ("baseline", "mod --baseline f.json", "mod --write-baseline f.json"),
    ] {
        let newer = format!(r#"{{"format": "osbd-lint {kind}", "version": 4, "rows": 1}}"#);
        folder.write("f.json", &newer);
        folder.run(reading).assert_refused("format version is 4");
        folder.run(writing).assert_refused("Upgrade osbd-lint");
        assert_eq!(folder.read("f.json"), newer);
    }
    folder.run("mod --base f.json").assert_refused("its format is `osbd-lint baseline`");
    folder.run("index game -o game/level0_Final.dat").assert_refused("a name for game data");
    folder.run("mod --baseline absent.json").assert_refused("cannot read `absent.json`");
    folder.run("mod --write-baseline absent/f.json").assert_refused("cannot write");
}

#[test]
fn what_is_left_of_a_fault_that_the_mod_mends_in_part_is_the_bases() {
    let stereo = ["p", "q"].map(|name| Resource::sound(name, Sound::STEREO));
    let base =
        game(stereo.into_iter().chain([group("g", &["p", "q", "beep.aif"]), ambient("a", "g")]));
    assert_eq!(on_base(&sources([mono("p")]), &base, "").rules(), NOTHING);
    let worse = sources([Resource::sound("beep.aif", Sound::STEREO), impulse("i", "beep")]);
    assert_eq!(on_base(&worse, &base, "").list("rule target"), ["channel-mismatch beep.aif"]);
}

#[test]
fn a_fault_in_the_base_is_traced_to_what_the_mod_replaced() {
    let mut base = scripted("sound_music_start hum\nsound_impulse_play bang");
    base.add("IGMD/lab/more.bsl", "sound_music_start hum").add("IGMD/cut/a.bsl", "chr_talk 0 x");
    let found = |resource: Resource, args: &str| {
        let mut tree = sources([Resource::referrer("a", Referrer::Animation(vec![]))]);
        tree.add_source("z/", &resource, Windows);
        on_base(&tree, &base, &format!("-A suffix-mismatch {args}"))
    };
    let report = found(Resource::osbd("hum.amb", Impulse::of("beep")), "");
    assert_eq!(report.list("rule file"), ["unknown-sound mod/z/OSBDhum.amb.xml"; 2]);
    assert!(report.list("message")[1].contains("in the base's `lab/more.bsl`"));

    let level = Resource::referrer("cut", Referrer::Level("CUT".into()));
    assert_eq!(found(level, "").list("severity target file"), ["error x mod/z/ONLVcut.xml"]);

    let unused = |resource| found(resource, "-W unused-sound").list("resource file");
    assert_eq!(unused(ambient("far", "beep")), ["OSBDfar.grp mod/z/OSBDfar.amb.xml"]);
    assert_eq!(unused(group("far", &["beep.aif"])), ["SNDDfar.aif mod/z/OSBDfar.grp.xml"]);
}

#[test]
fn a_baseline_hides_no_worse_fault_of_the_same_rule() {
    let both = sources(beep()).with_source("", &mono("other.aif"), Mac);
    let folder = Folder::of(&both.with_source("", &mono("more.aif"), Windows));
    folder.run(". --standalone --write-baseline b.json");
    assert_eq!(folder.lint(". --standalone --baseline b.json").rules(), NOTHING);
    assert!(
        !folder.run(". --standalone --baseline b.json --platform windows").stdout.contains("stale")
    );
    std::fs::remove_file(folder.path("SNDDbeep.aif.wav")).unwrap();
    assert_eq!(folder.lint(". --standalone --baseline b.json").rules(), ["missing-sound"]);
    // The other way round, it is mended in part.
    folder.run(". --standalone --write-baseline b.json");
    let folder = folder.with("", &sources(beep()));
    assert_eq!(folder.lint(". --standalone --baseline b.json").rules(), NOTHING);

    let edited = |new: &str| {
        let old = "<Volume>1</Volume>\n<Pitch>1</Pitch>";
        sources(beep()).with_edit("OSBDbeep.grp.xml", old, new)
    };
    let folder = Folder::of(&edited("<Loud>1</Loud><Pitch>1</Pitch>"));
    folder.run(". --write-baseline b.json");
    let folder = folder.with("", &edited("<Pitch>1</Pitch><Volume>1</Volume>"));
    assert_eq!(folder.lint(". --baseline b.json").rules(), ["misplaced-element"]);
}

#[test]
fn a_fault_in_the_base_is_one_finding_for_each_place_on_both_platforms() {
    let base = scripted("sound_music_start hum\nsound_music_start hum");
    assert_eq!(
        on_base(&sources([ambient("hum", "far")]), &base, "").rules(),
        ["sound-not-in-level"; 2]
    );
    let stereo = Resource::sound("beep.aif", Sound::STEREO);
    let both = sources([stereo.clone()]).with_source("", &stereo, Mac);
    assert_eq!(on_base(&both, &base, "").list("rule platform"), ["channel-mismatch"]);
}

#[test]
fn a_copy_of_a_stock_script_may_keep_its_faults() {
    let stock = "sound_music_start hum.amb\n";
    let base = scripted(stock).with_file("IGMD/lab/vars.bsl", "*\nvar string tune;");
    let mut package = Tree::default();
    let script = format!("{stock}sound_music_start(tune);\nsound_music_start f1");
    package
        .add("80100Mod/bsl/common/lab/main.bsl", script)
        .add("80100Mod/Mod_Info.cfg", "HasBSL -> Addon");
    assert_eq!(on_base(&package, &base, "").list("rule line"), ["bad-sound-call 3"]);
}
