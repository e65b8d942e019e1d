//! The numbers in a record.

use crate::support::*;

fn with_float(resource: Resource, field: &str, value: f32) -> (Tree, String) {
    let field = format!("{} {field}", resource.name);
    (game([resource]).with_number(&field, value.to_bits()), field)
}

#[test]
fn each_float_has_its_own_range() {
    let fields = [
        (
            ambient("a", "beep"),
            &["detail_radius", "detail_time.min", "distance.min"][..],
            &["min_occlusion"][..],
        ),
        (
            impulse("a", "beep"),
            &["distance.min"],
            &["angle.min", "angle.max", "min_attenuation", "impact_velocity", "min_occlusion"],
        ),
        (
            group("a", &["beep.aif"]),
            &["volume", "pitch", "1.volume.min", "1.pitch.min", "1.volume.max"],
            &[],
        ),
    ];
    for (resource, never_negative, any_sign) in fields {
        for field in never_negative.iter().chain(any_sign) {
            for value in [f32::NAN, f32::INFINITY, -0.5] {
                let (tree, mark) = with_float(resource.clone(), field, value);
                if value.is_finite() && any_sign.contains(field) {
                    assert_clean(&tree);
                } else {
                    assert_findings(&tree, &[("invalid-value", &mark)]);
                }
            }
        }
    }
    let (tree, mark) = with_float(group("a", &["beep.aif"]), "pitch", 0.0);
    assert_findings(&tree, &[("invalid-value", &mark)]);
}

#[test]
fn integers_have_their_ranges() {
    let tree = game([impulse("a", "beep"), ambient("b", "beep")]);
    assert_clean(
        &tree.clone().with_number("OSBDa.imp priority", 3).with_number("OSBDb.amb flags", u32::MAX),
    );
    for (field, value) in [
        ("OSBDa.imp priority", 4),
        ("OSBDb.amb priority", 4),
        ("OSBDbeep.grp channels", 0),
        ("OSBDbeep.grp channels", 3),
    ] {
        assert_findings(&tree.clone().with_number(field, value), &[("invalid-value", field)]);
    }
}

#[test]
fn a_permutations_range_is_named_as_such() {
    let tree = game([group_with("beep.aif", |group| {
        group.permutations[0].volume = [1.0, 0.0];
        group.permutations[0].pitch = [2.0, 1.0];
    })]);
    let report = assert_findings(
        &tree,
        &[("inverted-range", "OSBDg.grp 1.volume"), ("inverted-range", "OSBDg.grp 1.pitch")],
    );
    assert_eq!(report.list("field"), ["permutation volume", "permutation pitch"]);
}

#[test]
fn channels_matter_unless_only_impulses_and_detail_tracks_use_the_group() {
    let detail = || Resource::osbd("d.amb", Ambient::of_tracks(["g", "", "", "", ""]));
    let rules = |users: Vec<Resource>| {
        lint(&game(
            [group("g", &["s", "s"]), Resource::sound("s", Sound::STEREO)].into_iter().chain(users),
        ))
        .rules()
    };
    assert_eq!(rules(vec![impulse("i", "g"), detail()]), NOTHING);
    assert_eq!(rules(vec![]), ["channel-mismatch"]);
    for track in 1..5 {
        let mut tracks = [""; 5];
        tracks[track] = "g";
        assert_eq!(
            rules(vec![Resource::osbd("a.amb", Ambient::of_tracks(tracks)), impulse("i", "g")]),
            ["channel-mismatch"]
        );
    }
    assert!(run_on_samples("game/broken-values").stdout.contains("that SNDD plays at half speed"));
}

#[test]
fn the_first_wrong_sound_is_named() {
    let sounds = ["a", "b"].map(|name| Resource::sound(name, Sound::STEREO));
    assert_eq!(
        lint(&game([group("g", &["beep.aif", "a", "b"])].into_iter().chain(sounds))).list("target"),
        ["a"]
    );
}

#[test]
fn a_mono_lead_halves_the_speed_of_a_stereo_track() {
    let resources = [
        Resource::osbd("a.amb", Ambient::of_tracks(["", "", "", "beep", "g"])),
        group_with("s", |group| group.channels = 2),
        Resource::sound("s", Sound::STEREO),
        group("", &["beep.aif"]),
    ];
    let report = assert_findings(&game(resources), &[("mixed-channels", "OSBDa.amb out_sound")]);
    assert!(
        report.list("help")[0].starts_with(
            "They share one mono channel, on which a stereo SNDD plays at half speed."
        )
    );
}

#[test]
fn a_rate_is_made_up_for_by_pitch_or_channels() {
    let rules = |rate, user: Resource, change: &dyn Fn(&mut Group)| {
        lint(&game([
            group_with("s", change),
            Resource::sound("s", Sound { rate, ..Sound::MONO }),
            user,
        ]))
        .list("rule")
        .concat()
    };
    for (rate, group_pitch, pitch, expected) in [
        (44_100, 1.0, [1.0, 1.0], "sample-rate"),
        (44_100, 0.5, [4.0, 4.0], ""),
        (44_100, 1.0, [1.8, 2.2], ""),
        (44_100, 1.0, [1.9, 1.9], ""),
        (44_100, 1.0, [2.1, 2.1], ""),
        (44_100, 1.0, [1.85, 1.85], "sample-rate"),
        (44_100, 2.0, [1.1, 1.1], "sample-rate"),
        (11_025, 0.5, [1.0, 1.0], ""),
        (22_050, 3.0, [1.0, 1.0], ""),
        (44_100, 0.0, [1.0, 1.0], "invalid-value"),
        (44_100, 1.0, [0.0, 1.0], "invalid-value"),
    ] {
        let change = |group: &mut Group| {
            group.pitch = group_pitch;
            group.permutations[0].pitch = pitch;
        };
        assert_eq!(
            rules(rate, ambient("a", "g"), &change),
            expected,
            "{rate} Hz at {group_pitch} x {pitch:?}"
        );
    }
    // An impulse follows the SNDD's own channel count, so two channels make up for nothing.
    assert_eq!(rules(44_100, impulse("a", "g"), &|group| group.channels = 2), "sample-rate");
}

#[test]
fn the_quieter_factor_is_blamed_for_silence() {
    let quiet = |volume, ends| {
        group_with("beep.aif", |group| {
            group.volume = volume;
            group.permutations[0].volume = ends;
        })
    };
    assert_findings(&game([quiet(0.5, [0.0, 0.1])]), &[("never-audible", "OSBDg.grp 1.volume")]);
    assert_findings(
        &game([quiet(1.0, [0.0, 0.01]).at_version(1)]),
        &[("never-audible", "OSBDg.grp 1.volume")],
    );
    assert_clean(&game([quiet(0.5, [0.0, 0.11])]));
    let mut one_loud = Group::of(["beep.aif"; 3]);
    one_loud.permutations[0].volume = [0.0, 0.0];
    one_loud.permutations[2].volume = [0.0, 0.0];
    assert_clean(&game([Resource::osbd("g.grp", one_loud)]));
    assert_findings(
        &game([ambient("a", "beep")]).with_number("OSBDa.amb threshold", 0),
        &[("never-audible", "OSBDa.amb threshold")],
    );
}

#[test]
fn weights_past_16_bits_are_one_finding() {
    let tree = game([group("g", &["beep.aif"; 4])]).with_number("OSBDg.grp 1.weight", 65_525);
    let report = assert_findings(&tree, &[("unreachable-permutation", "OSBDg.grp 3.weight")]);
    assert!(report.list("message")[0].contains("add up to 65555"));
}

#[test]
fn each_group_that_shares_a_record_has_its_own_users() {
    let groups = ["g1", "g2", "g3"].map(|key| group(key, &["s"]));
    let users = [impulse("i", "g1"), ambient("a", "g2"), Resource::sound("s", Sound::STEREO)];
    let mut tree = game(groups.into_iter().chain(users));
    let offset = tree.get_number("OSBDg1.grp offset");
    tree.patch_number("OSBDg2.grp offset", offset).patch_number("OSBDg3.grp offset", offset);
    assert_eq!(lint(&tree).list("rule resource"), ["channel-mismatch OSBDg2.grp"]);
}

#[test]
fn a_group_whose_user_cannot_be_read_gets_no_error_for_its_channels() {
    let resources = [group("g", &["s"]), Resource::sound("s", Sound::STEREO), impulse("i", "g")];
    let tree = Tree::of_levels([level0(resources), Level::new(0, []).plugin("Mod")]);
    let severity = |tree: Tree| lint_with(&tree, "-A invalid-tag,bad-container").list("severity");
    assert_eq!(severity(tree.clone().with_number("OSBDi.imp tag", 0)), ["warning"]);
    let unused = tree.with_bytes("OSBDi.imp group", b"beep\0");
    assert_eq!(severity(unused.clone().with_number("level0_Mod file_version", 0)), ["warning"]);
    assert_eq!(severity(unused.with_number("OSBDbeep.grp tag", 0)), ["error"]);
}
