//! Decoding OSBDs and SNDDs.

use serde_json::json;

use crate::support::*;

/// No two fields have the same value, so that one read in another's place shows.
fn distinct_records() -> [(&'static str, Record); 3] {
    let ambient = Ambient {
        priority: 2,
        flags: 5,
        detail_radius: 1.5,
        detail_time: [2.5, 3.5],
        distance: [4.5, 5.5],
        threshold: 7,
        min_occlusion: 0.25,
        ..Ambient::of_tracks(["detail", "one", "two", "in", "out"])
    };
    let impulse = Impulse {
        priority: 3,
        distance: [1.5, 2.5],
        angle: [90.0, 180.0],
        min_attenuation: 0.5,
        impact_velocity: 35.0,
        min_occlusion: 0.25,
        ..Impulse::of("main").with_alternate(4, "other")
    };
    let mut group = Group {
        volume: 0.75,
        pitch: 1.25,
        prevent_repeats: true,
        channels: 2,
        ..Group::of(["a.aif", "b.aif"])
    };
    group.permutations[1] = Permutation {
        weight: 3,
        volume: [0.5, 0.625],
        pitch: [0.875, 1.125],
        sound: "b.aif".into(),
    };
    [("ambient", ambient.into()), ("impulse", impulse.into()), ("group", group.into())]
}

#[test]
fn every_subtype_decodes_at_every_version() {
    for (kind, record) in distinct_records() {
        for version in 1..=6 {
            let level = Level::new(0, [Resource::osbd(kind, record.clone()).at_version(version)]);
            snapshot(
                &format!("decoded-{kind}-v{version}"),
                &Folder::of(&Tree::of_levels([level])).run("dump .").stdout,
            );
        }
    }
}

#[test]
fn xml_and_oni_files_decode_to_the_same_fields() {
    let resources = distinct_records().map(|(kind, record)| Resource::osbd(kind, record));
    let from_oni = singles(resources.clone());
    let fields = |tree: &Tree| {
        let dump = Folder::of(tree).run("dump . --format json").json();
        Vec::from_iter(
            dump["resources"].as_array().unwrap().iter().map(|resource| resource["fields"].clone()),
        )
    };
    let from_xml = sources(resources);
    assert_eq!(fields(&from_oni), fields(&from_xml));
    snapshot("decoded-json", &Folder::of(&from_xml).run("dump . --format json").stdout);
}

#[test]
fn both_sndd_forms_decode() {
    let resources = [
        mono("a.aif"),
        Resource::sound("b.aif", Sound { rate: 44_100, duration: 90, size: 70, ..Sound::STEREO }),
    ];
    let levels = [Windows, Mac, OniX]
        .into_iter()
        .zip(1..)
        .map(|(edition, number)| Level::new(number, resources.clone()).on(edition));
    snapshot("decoded-sounds", &Folder::of(&Tree::of_levels(levels)).run("dump .").stdout);
}

fn first_fields(tree: &Tree) -> serde_json::Value {
    Folder::of(tree).run("dump . --format json").json()["resources"][0]["fields"].clone()
}

#[test]
fn an_old_group_prevents_repeats_from_four_permutations_on() {
    for (count, prevents) in [(3, false), (4, true)] {
        let tree = Tree::of_levels([Level::new(0, [group("g", &vec!["a"; count]).at_version(5)])]);
        assert_eq!(first_fields(&tree)["prevent_repeats"], prevents);
    }
    let other_flags = game([]).with_number("OSBDbeep.grp flags", 0xFFFE);
    assert_eq!(first_fields(&other_flags)["prevent_repeats"], false);
}

#[test]
fn sndd_flags_give_the_codec() {
    let cases = [
        (Windows, 1, json!(["pcm", null])),
        (Windows, 2, json!(["pcm", null])),
        (Windows, 4, json!(["ima4", null])),
        (Windows, 12, json!(["ms-adpcm", 1])),
        (Mac, 0, json!(["pcm", 1])),
        (Mac, 2, json!(["pcm", 2])),
        (Mac, 3, json!(["compressed", 2])),
    ];
    for (edition, flags, expected) in cases {
        let tree = Tree::of_levels([Level::new(0, [mono("a")]).on(edition)])
            .with_number("SNDDa flags", flags);
        let fields = first_fields(&tree);
        assert_eq!(json!([fields["codec"], fields["channels"]]), expected, "flags {flags}");
    }
}

#[test]
fn a_bad_sndd_is_not_judged_further() {
    for (field, value) in [("format", 17), ("channels", 0), ("channels", 3), ("size", 0)] {
        let field = format!("SNDDbeep.aif {field}");
        let tree = game([]).with_number(&field, value).with_number("SNDDbeep.aif offset", u32::MAX);
        assert_findings(&tree, &[("bad-audio-format", &field)]);
    }
}

#[test]
fn a_late_wave_header_names_its_cause() {
    assert!(run_on_samples("mod/late-header").stdout.contains("4 bytes late"));
}

#[test]
fn an_undecodable_record_is_present_and_gets_one_finding() {
    let users = [impulse("a", "beep"), alternating("b", 1, "nameless"), impulse("c", "nameless")];
    let nameless = Resource::osbd("nameless", Impulse::of("absent"));
    let tree = game(users.into_iter().chain([nameless]))
        .with_number("OSBDbeep.grp tag", 0)
        .with_number("OSBDnameless tag", 0);
    assert_findings(
        &tree,
        &[("invalid-tag", "OSBDbeep.grp tag"), ("invalid-tag", "OSBDnameless tag")],
    );

    // Its suffix says what it is present as.
    let tree = game([alternating("b", 1, "beep")]).with_number("OSBDbeep.grp tag", 0);
    assert_findings(
        &tree,
        &[("invalid-tag", "OSBDbeep.grp tag"), ("missing-alternate", "OSBDb.imp alternate")],
    );

    let elsewhere = Tree::of_levels([
        level0([]),
        Level::new(1, [Resource::osbd(&"x".repeat(40), Impulse::of(""))]),
    ]);
    let field = format!("OSBD{} chunk_size", "x".repeat(40));
    assert_findings(&elsewhere.with_number(&field, 0), &[("size-mismatch", &field)]);
}

#[test]
fn a_chunk_without_room_for_its_header_is_truncated() {
    for size in [0, 3, 4, 11] {
        assert_findings(
            &game([]).with_number("OSBDbeep.grp size", size),
            &[("truncated-data", "OSBDbeep.grp size")],
        );
    }
}

#[test]
fn the_permutation_count_must_fit() {
    let report = assert_findings(
        &game([]).with_number("OSBDbeep.grp count", 2),
        &[("truncated-data", "OSBDbeep.grp count")],
    );
    assert_eq!(
        report.list("message"),
        ["`OSBDbeep.grp` has 84 bytes, but needs 136 for 2 permutations"]
    );
    let cut =
        game([]).with_number("OSBDbeep.grp size", 28).with_number("OSBDbeep.grp chunk_size", 20);
    assert_findings(&cut, &[("truncated-data", "OSBDbeep.grp version")]);
    let fewer = lint(&game([group("g", &["beep.aif"; 2])]).with_number("OSBDg.grp count", 1));
    assert_eq!(fewer.list("rule length"), ["trailing-data 52"]);
}

#[test]
fn version_0_is_read_as_1_and_still_checked() {
    let tree = game([impulse("a", "absent")]).with_number("OSBDa.imp version", 0);
    let report = assert_findings(
        &tree,
        &[("unknown-version", "OSBDa.imp version"), ("missing-group", "OSBDa.imp group")],
    );
    assert!(report.list("help")[0].contains("as version 1"));
}

#[test]
fn a_large_group_is_read_whole() {
    let mut sounds = vec!["beep.aif"; 500];
    sounds.push("absent.aif");
    assert_findings(&game([group("g", &sounds)]), &[("missing-sound", "OSBDg.grp 501.sound")]);
}

#[test]
fn an_offset_that_wraps_is_out_of_bounds() {
    for resource in ["OSBDbeep.grp", "SNDDbeep.aif"] {
        let field = format!("{resource} offset");
        let report = assert_findings(
            &game([]).with_number(&field, u32::MAX - 8),
            &[("out-of-bounds", &field)],
        );
        assert!(report.list("message")[0].ends_with("and past 32 bits"));
    }
}

#[test]
fn one_size_too_large_is_one_overlap() {
    let tree =
        game([mono("a"), mono("b"), mono("c"), mono("d")]).with_number("SNDDbeep.aif size", 160);
    let report = assert_findings(&tree, &[("overlapping-data", "SNDDa offset")]);
    assert_eq!(
        report.list("message"),
        ["`SNDDa` starts inside the data of `SNDDbeep.aif`, and so do 1 more"]
    );
    let chained = tree.with_number("SNDDb size", 65);
    assert_findings(
        &chained,
        &[("overlapping-data", "SNDDa offset"), ("overlapping-data", "SNDDc offset")],
    );
    // On the Mac, audio and records are in different files.
    assert_clean(&Tree::of_levels([level0([]).on(Mac)]));
}

#[test]
fn instances_that_share_a_chunk_get_one_finding_and_both_exist() {
    let tree = game([group("a", &["absent"]), group("b", &["beep.aif"]), impulse("user", "b")]);
    let offset = tree.get_number("OSBDa.grp offset");
    assert_findings(
        &tree.with_number("OSBDb.grp offset", offset),
        &[("missing-sound", "OSBDa.grp 1.sound")],
    );
}
