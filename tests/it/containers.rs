//! Level files and `.oni` files: their headers, tables and names.

use crate::support::*;

fn texture(name: &str) -> Resource {
    Resource { name: format!("TXMP{name}"), body: Body::Filler(8) }
}

#[test]
fn each_header_field_is_blamed_for_itself() {
    let fields = [
        "file_version",
        "record_sizes",
        "instance_count",
        "name_count",
        "template_count",
        "data_offset",
        "data_size",
        "names_offset",
        "names_size",
        "entry1",
    ];
    let messages = fields.map(|field| {
        let field = format!("level0_Final {field}");
        assert_findings(&game([]).with_number(&field, 70_000), &[("bad-container", &field)])
            .list("message")
            .concat()
    });
    snapshot("container-faults", &messages.join("\n"));
}

#[test]
fn files_that_are_not_level_files_say_what_they_are() {
    let cases: [(&[u8], &str); 3] = [
        (b"VR31", "byte-swapped"),
        (b"23RV", "a `.oni` file under"),
        (b"junk", "not one of Oni's"),
    ];
    for (version, words) in cases {
        let report = lint(&game([]).with_bytes("level0_Final file_version", version));
        assert!(report.list("rule message")[0].contains(words), "{:?}", report.list("message"));
    }
    for (content, words) in [
        ("", "has 0 bytes"),
        (&"x".repeat(63), "has 63 bytes"),
        ("version https://git-lfs.github.com/spec/v1", "Git LFS"),
    ] {
        let report = lint(&game([]).with_file("level0_Final.dat", content));
        assert_eq!(report.rules(), ["bad-container"]);
        assert!(report.list("message")[0].contains(words));
    }
    assert_clean(&Tree::of_levels([Level::new(0, [])]));
}

#[test]
fn a_bad_descriptor_leaves_the_others_checked() {
    let tree = game([impulse("a", "absent"), impulse("b", "beep"), texture("wall")]);
    for (resource, field, value) in [
        ("OSBDbeep.grp", "data_offset", 9000),
        ("OSBDbeep.grp", "data_offset", 4),
        ("OSBDbeep.grp", "instance_size", 9000),
        ("OSBDbeep.grp", "instance_size", 12),
        ("SNDDbeep.aif", "instance_size", 0x44),
        ("TXMPwall", "data_offset", 9000),
        ("TXMPwall", "name_offset", 9000),
    ] {
        let field = format!("{resource} {field}");
        assert_findings(
            &tree.clone().with_number(&field, value),
            &[("bad-container", &field), ("missing-group", "OSBDa.imp group")],
        );
    }
}

#[test]
fn the_blocks_end_where_they_say() {
    let tree = game([texture("wall")]);
    let data = tree.get_number("level0_Final data_size");
    let names = tree.get_number("level0_Final names_size");
    for (field, last_inside) in
        [("TXMPwall data_offset", data), ("TXMPwall name_offset", names - 1)]
    {
        assert!(
            !lint(&tree.clone().with_number(field, last_inside))
                .rules()
                .contains(&"bad-container".into())
        );
    }
    for (field, outside) in [
        ("TXMPwall data_offset", data + 8),
        ("TXMPwall name_offset", names),
        ("OSBDbeep.grp data_offset", data + 8),
    ] {
        assert_findings(&tree.clone().with_number(field, outside), &[("bad-container", field)]);
    }
    let at_end = tree
        .clone()
        .with_number("level0_Final names_offset", tree.files["level0_Final.dat"].len() as u32);
    assert_findings(&at_end, &[("bad-container", "level0_Final names_size")]);
}

#[test]
fn a_name_that_cannot_be_read_leaves_links_unchecked() {
    for offset in [9000, 1] {
        let tree = game([impulse("a", "beep")]).with_number("OSBDbeep.grp name_offset", offset);
        let report = assert_findings(&tree, &[("bad-container", "OSBDbeep.grp name_offset")]);
        assert_eq!(report.summary("unchecked_links"), 1);
    }
    let tree = game([]);
    let unterminated = tree
        .clone()
        .with_number("level0_Final names_size", tree.get_number("level0_Final names_size") - 1);
    assert_findings(&unterminated, &[("bad-container", "SNDDbeep.aif name_offset")]);
}

#[test]
fn many_bad_descriptors_are_one_finding() {
    let report =
        lint(&game([mono("a"), mono("b"), mono("c")]).with_number("level0_Final data_size", 8));
    assert_eq!(report.rules(), ["bad-container"]);
    assert!(report.list("message")[0].ends_with("and 4 more descriptors are bad"));
}

#[test]
fn an_unreadable_level_hides_only_the_links_that_it_might_satisfy() {
    let levels = [
        level0([impulse("a", "absent"), group("g", &["far.aif"]), door("absent")]),
        Level::new(1, []),
        Level::new(0, []).plugin("Mod"),
    ];
    let tree = Tree::of_levels(levels);
    let report = lint(&tree.clone().with_file("level1_Final.dat", ""));
    assert_eq!(report.rules(), ["missing-group", "unknown-sound", "bad-container"]);
    assert_eq!(report.summary("unchecked_links"), 1);
    let report = lint(&tree.with_file("level0_Mod.dat", ""));
    assert_eq!(report.rules(), ["bad-container"]);
    assert_eq!(report.summary("unchecked_links"), 3);
}

#[test]
fn placeholders_and_unnamed_instances_define_nothing() {
    for (field, value) in
        [("instance_flags", 2), ("instance_flags", 1), ("instance_size", 0), ("data_offset", 0)]
    {
        let tree = game([]).with_number(&format!("SNDDbeep.aif {field}"), value);
        assert_findings(&tree, &[("missing-sound", "OSBDbeep.grp 1.sound")]);
    }
    assert_clean(&game([]).with_number("SNDDbeep.aif instance_flags", 0xFFFF_0008));
    let unnamed_door = game([door("absent")]).with_number("DOORgate instance_flags", 1);
    assert_findings(&unnamed_door, &[("unknown-sound", "DOORgate sound1")]);
}

#[test]
fn a_missing_companion_is_one_finding() {
    let tree = game([impulse("a", "beep"), mono("b")]).without_file("level0_Final.raw");
    assert_eq!(lint(&tree).list("rule target"), ["missing-companion level0_Final.raw"]);
    let mac = Tree::of_levels([level0([]).on(Mac)])
        .without_file("level0_Final.raw")
        .without_file("level0_Final.sep");
    assert_eq!(lint(&mac).list("target"), ["level0_Final.sep", "level0_Final.raw"]);
}

#[test]
fn a_renamed_level_is_one_finding() {
    let tree = Tree::of_levels([
        level0([]),
        Level::new(3, [mono("a"), mono("b")]),
        Level::new(3, [mono("c")]).plugin("My_Mod2"),
    ]);
    assert_clean(&tree);
    for (old, new, words) in [
        ("level3_Final", "level4_Final", "`level3_Final`"),
        ("level3_Final", "level3_Copy", "`level3_Final`"),
        ("My_Mod2", "My_Mod", "another plugin of level 3"),
    ] {
        let report = lint(&tree.clone().renamed(|path| path.replace(old, new)));
        assert_eq!(
            report.list("rule message"),
            [format!("bad-instance-id this file was packed as {words}")]
        );
    }
}

#[test]
fn letter_case_of_file_names_changes_nothing_but_for_final() {
    let mut tree = scripted("sound_music_start absent\n");
    Level::new(0, [impulse("bang", "absent")]).plugin("Mod").pack(&mut tree);
    let expected = lint(&tree).list("rule target offset line");
    assert_eq!(expected.len(), 2);
    for rename in [str::to_uppercase, str::to_lowercase] {
        assert_eq!(
            lint_with(&tree.clone().renamed(rename), "-A bad-level-name")
                .list("rule target offset line"),
            expected
        );
    }
}

#[test]
fn files_load_in_name_order() {
    for (suffix, plugin_is_last) in [("Early", false), ("Later", true), ("early", false)] {
        let plugin =
            Level::new(0, [impulse("a", "absent"), Resource::sound("beep.aif", Sound::STEREO)])
                .plugin(suffix);
        let report =
            lint(&Tree::of_levels([level0([impulse("a", "beep"), ambient("b", "beep")]), plugin]));
        // The last OSBD wins, and the first SNDD.
        assert_eq!(
            report.rules(),
            [if plugin_is_last { "missing-group" } else { "channel-mismatch" }]
        );
        assert!(report.has_note("2 resources that another replaces"));
    }
}

#[test]
fn files_that_the_game_skips_are_named() {
    let mut tree = game([]);
    for path in [
        "level0_Tools.dat",
        "level128_Final.dat",
        "backup/level1_Final.dat",
        "OSBDloose.amb.xml",
        "._level1_Final.dat",
    ] {
        tree.add(path, "junk");
    }
    let report = lint(tree.add("persist.dat", "junk").add("intro.bik", "junk"));
    assert_eq!(
        report.list("rule file"),
        [
            "ignored-file OSBDloose.amb.xml",
            "ignored-file backup",
            "ignored-file level128_Final.dat"
        ]
    );
    assert!(report.has_note("level0_Tools.dat"));
    assert_clean(&Tree::of_levels([level0([]), Level::new(127, [mono("a")])]));
}

#[test]
fn other_platforms_have_their_records_checked_and_their_sounds_taken_by_name() {
    let onix = Tree::of_levels([level0([impulse("a", "absent")]).on(OniX)])
        .with_number("SNDDbeep.aif size", 0);
    assert!(
        assert_findings(
            &onix.clone().without_file("level0_Final.raw"),
            &[("missing-group", "OSBDa.imp group")]
        )
        .has_note("by name alone")
    );

    let ps2 = onix.with_bytes("level0_Final checksum", &0x0003_BA70_A8D8_AE11_u64.to_le_bytes());
    let report = assert_findings(
        &ps2,
        &[("unknown-platform", "level0_Final checksum"), ("missing-group", "OSBDa.imp group")],
    );
    assert_eq!(report.summary("platforms")[0], "PlayStation 2");

    let odd_level = Tree::of_levels([level0([]), Level::new(1, [door("absent")])])
        .with_number("level1_Final checksum", 7);
    assert!(
        assert_findings(&odd_level, &[("unknown-platform", "level1_Final checksum")])
            .has_note("play sounds not checked")
    );
}

#[test]
fn mixed_platforms_are_judged_by_level0_final_alone() {
    let tree = Tree::of_levels([
        level0([]),
        Level::new(0, [mono("a")]).plugin("Zed").on(Mac),
        Level::new(1, []),
    ]);
    assert_findings(&tree, &[("mixed-platforms", "level0_Zed checksum")]);
}

#[test]
fn names_out_of_order_are_one_finding() {
    let mut tree = game([mono("c"), mono("d")]);
    for (entry, index) in [3, 2, 1, 0].into_iter().enumerate() {
        tree.patch_number(&format!("level0_Final entry{entry}"), index);
    }
    assert_findings(&tree, &[("unsorted-names", "level0_Final entry1")]);
    assert_clean(&game([mono("twin"), mono("twin")]));
}

#[test]
fn a_oni_file_is_named_by_its_file_name() {
    let tree = singles([impulse("a", "b_c"), group("x", &["s/1.aif"]), mono("y")]);
    let tree = tree
        .renamed(|path| path.replace("OSBDx.grp", "b%20c.grp").replace("SNDDy", "SNDDs%2F1.aif"));
    assert_eq!(lint_with(&tree, "--standalone").rules(), NOTHING);
    // OniSplit does not check these in a `.oni`.
    assert_clean(&singles(beep()).with_number("SNDDbeep.aif record_sizes", 0));
}

#[test]
fn a_damaged_oni_file_is_still_present() {
    let tree = singles(beep().into_iter().chain([impulse("a", "beep")]));
    for field in ["OSBDbeep.grp raw_size", "SNDDbeep.aif file_version", "OSBDbeep.grp data_offset"]
    {
        let tree = tree.clone().with_number(field, 9000);
        let report = lint_with(&tree, "--standalone");
        assert_eq!(report.list("rule resource"), [format!("bad-container {}", &field[..12])]);
    }
    assert_findings(
        &tree.clone().with_number("OSBDa.imp instance_count", 0),
        &[("bad-container", "OSBDa.imp instance_count")],
    );
    let level_inside = tree.with_bytes("OSBDa.imp file_version", b"13RV");
    assert!(lint(&level_inside).list("message")[0].contains("a level file under"));
}

#[test]
fn a_changed_checksum_is_one_finding() {
    let level1 = Level::new(1, [Resource::sound("s", Sound::STEREO), mono("t"), door("")]);
    let plugin = Level::new(0, [group_with("s", |group| group.channels = 2)]).plugin("Mod");
    for (edition, other) in [(Windows, Mac), (Mac, Windows)] {
        let on = |edition| {
            Tree::of_levels(
                [level0([]), plugin.clone(), level1.clone()].map(|level| level.on(edition)),
            )
        };
        for field in ["level1_Final checksum", "level0_Mod checksum"] {
            let tree = on(edition).with_bytes(field, &on(other).get(field));
            assert_eq!(
                assert_findings(&tree, &[("mixed-platforms", field)]).summary("unread_files"),
                1
            );
        }
    }
}

#[test]
fn a_level_without_a_final_file_is_an_error() {
    let with = |level: Level| lint(&game([]).with_level(level)).list("severity rule file");
    for suffix in ["final", "FINAL", "Sounds"] {
        let level = Level::new(3, [mono("far.aif")]).plugin(suffix);
        assert_eq!(with(level), [format!("error bad-level-name level3_{suffix}.dat")]);
    }
    assert_eq!(with(Level::new(3, [mono("far.aif")])), NOTHING);
    let lone_plugin = Tree::of_levels([Level::new(3, [mono("far.aif")]).plugin("Sounds")]);
    assert_clean(&lone_plugin);
}
