//! What must not change a verdict, and what must.

use crate::support::*;

#[test]
fn a_baseline_tells_levels_apart() {
    let door_in = |level| {
        Tree::of_levels([level0([]), Level::new(1, []), Level::new(2, [])])
            .with_level(Level::new(level, [door("absent")]))
    };
    let folder = Folder::of(&door_in(1));
    folder.run(". --write-baseline known.json");
    let report = folder.with("", &door_in(2)).lint(". --baseline known.json");
    assert_eq!(report.list("rule file"), ["unknown-sound level2_Final.dat"]);
    assert_eq!(report.summary("stale_baseline")[0]["level"], 1);
}

#[test]
fn names_above_the_repository_change_nothing() {
    let tree = sources([ambient("hum", "beep")].into_iter().chain(beep()))
        .with_file("scripts/lab/a.bsl", "sound_music_start huM");
    for above in ["IGMD", "oni/mac_only", "level3_Final", "80100Mod/oni/common/level3_Final"] {
        for has_repository in [true, false] {
            let scratch = tempfile::TempDir::new().unwrap();
            let top = scratch.path().join(above).join("repo");
            tree.write(&top).unwrap();
            if has_repository {
                std::fs::create_dir(top.join(".git")).unwrap();
            } else if above.starts_with("80100") {
                // Without a repository, this folder is simply part of that package.
                continue;
            }
            let inside = Run::of(&mut command_in(&top, ". --format json")).report();
            let by_full_path =
                Run::of(command_in(scratch.path(), "--format json").arg(&top)).report();
            assert_eq!(inside.rules(), ["unknown-sound"], "{above}");
            assert_eq!(by_full_path.rules(), ["unknown-sound"], "{above}");
        }
    }
}

#[test]
fn the_order_of_the_paths_changes_nothing() {
    let plugin = |suffix, group| Level::new(0, [impulse("a", group)]).plugin(suffix);
    let folder = Folder::of(&Tree::of_levels([plugin("A", "first"), plugin("B", "last")]))
        .with("more", &sources([impulse("b", "")]));
    let forwards = folder.run("level0_A.dat level0_B.dat more --standalone").stdout;
    assert_eq!(folder.run("more level0_B.dat level0_A.dat --standalone").stdout, forwards);
    assert!(forwards.contains("`last`") && !forwards.contains("`first`"));
}

fn configured(config: &str) -> Folder {
    let sounds =
        sources(beep().into_iter().chain([impulse("good", "beep"), impulse("bad", "absent")]));
    let folder = Folder::empty().with("sounds", &sounds);
    folder.write("osbd-lint.toml", config);
    folder
}

#[test]
fn one_file_of_a_configured_mod_is_judged_with_its_neighbours() {
    for config in ["standalone = true\npaths = ['sounds', 'not_built_yet']", "standalone = true"] {
        let folder = configured(config);
        let good = folder.lint("sounds/OSBDgood.imp.xml");
        assert_eq!((good.rules().len(), good.summary("files")), (0, &1.into()));
        assert!(good.has_note("The rest of the mod was read too"));
        let bad = folder.lint("sounds/OSBDbad.imp.xml sounds/OSBDbeep.grp.xml");
        assert_eq!(bad.list("rule file"), ["missing-group sounds/OSBDbad.imp.xml"]);
    }
}

#[test]
fn a_file_outside_the_configured_paths_is_judged_alone() {
    let folder = configured("standalone = true\npaths = ['sounds']")
        .with("other", &sources([impulse("a", "beep")]));
    assert_eq!(folder.lint("other/OSBDa.imp.xml").rules(), ["missing-group"]);
}

#[test]
fn linting_one_file_calls_no_baseline_entry_stale() {
    let folder = configured("standalone = true\npaths = ['sounds']");
    folder.run("--write-baseline known.json");
    let report = folder.lint("sounds/OSBDgood.imp.xml --baseline known.json");
    assert_eq!(report.summary("stale_baseline"), &serde_json::json!([]));
}

#[test]
fn a_neighbour_that_cannot_be_read_is_shown_if_a_link_may_lead_into_it() {
    let folder = configured("standalone = true\npaths = ['sounds']");
    folder.write("sounds/more.zip", "PK");
    assert_eq!(folder.lint("sounds/OSBDbad.imp.xml").rules(), ["unreadable-input"]);
}

#[test]
fn a_plugin_inside_its_base_is_not_taken_for_stock() {
    let folder =
        Folder::of(&game([]).with_level(Level::new(0, [impulse("a", "absent")]).plugin("Mod")));
    assert_eq!(folder.lint("level0_Mod.dat --base .").rules(), ["missing-group"]);
}

#[test]
fn a_level_file_may_have_a_name_of_31_bytes() {
    let with_suffix =
        |suffix: &str| lint(&game([]).with_level(Level::new(0, []).plugin(suffix))).rules();
    assert_eq!(with_suffix(&"x".repeat(20)), NOTHING);
    assert_eq!(with_suffix(&"x".repeat(21)), ["bad-level-name"]);
    // Its letters add up to 0, which is the id of `Final`.
    assert_eq!(with_suffix("2G"), ["bad-level-name"]);
}

#[test]
fn of_two_plugins_the_last_collection_and_the_first_door_count() {
    let with = |suffix, resource: fn(&str) -> Resource| {
        let stock = Level::new(1, [resource("stock")]);
        lint(&Tree::of_levels([
            level0([]),
            stock,
            Level::new(1, [resource("plugin")]).plugin(suffix),
        ]))
        .list("target")
    };
    assert_eq!(with("Later", |name| placed(&[name])), ["plugin"]);
    assert_eq!(with("Early", |name| placed(&[name])), ["stock"]);
    assert_eq!(with("Later", door), ["stock"]);
    assert_eq!(with("Early", door), ["plugin"]);
}

#[test]
fn a_value_that_does_no_harm_is_only_a_warning() {
    let severity = |change: fn(&mut Ambient)| {
        let mut ambient = Ambient::of("beep");
        change(&mut ambient);
        lint(&game([Resource::osbd("a.amb", ambient)])).list("severity").concat()
    };
    assert_eq!(severity(|ambient| ambient.priority = 4), "warning");
    assert_eq!(severity(|ambient| ambient.detail_time = [f32::NAN, 1.0]), "warning");
    assert_eq!(severity(|ambient| ambient.distance = [f32::NAN, 1.0]), "error");
    let with_details = |ambient: &mut Ambient| {
        ambient.tracks[0] = "beep".into();
        ambient.detail_time = [f32::NAN, 1.0];
    };
    assert_eq!(severity(with_details), "error");
}

#[test]
fn an_in_sound_is_not_judged_while_the_base_track_is_unknown() {
    let ambient = Resource::osbd("a.amb", Ambient::of_tracks(["", "stock", "", "g", ""]));
    let tree =
        sources([ambient, group("g", &["two.aif"]), Resource::sound("two.aif", Sound::STEREO)]);
    assert_eq!(lint(&tree).rules(), ["unresolved-link"]);
    assert_eq!(lint_with(&tree, "--standalone").rules(), ["missing-group", "channel-mismatch"]);
}

#[test]
fn a_last_permutation_of_weight_1_is_never_drawn() {
    let with_weights = |weights: [u32; 2]| {
        let mut group = Group::of(["beep.aif"; 2]);
        for (permutation, weight) in group.permutations.iter_mut().zip(weights) {
            permutation.weight = weight;
        }
        lint(&game([Resource::osbd("g.grp", group)])).rules()
    };
    assert_eq!(with_weights([1, 1]), ["unreachable-permutation"]);
    assert_eq!(with_weights([1, 2]), NOTHING);
    assert_eq!(with_weights([0, 2]), NOTHING);
}

#[test]
fn only_a_mods_own_loud_group_is_too_loud() {
    let loud = group_with("beep.aif", |group| group.volume = 1.5);
    assert_eq!(lint(&game([loud.clone()])).rules(), NOTHING);
    let on = |base: Tree| {
        Folder::empty()
            .with("mod", &with_a_new_sound(sources([loud.clone()])))
            .with("game", &base)
            .lint("mod --base game")
            .rules()
    };
    assert_eq!(on(game([])), ["too-loud"]);
    assert_eq!(on(game([loud.clone()])), NOTHING);
}

fn baselined(folder: &Folder) -> Vec<String> {
    let baseline: serde_json::Value = serde_json::from_str(&folder.read("known.json")).unwrap();
    Report(baseline).list("resource")
}

#[test]
fn a_baseline_that_is_written_for_a_part_keeps_the_entries_of_the_rest() {
    let faulty = |key| sources([impulse(key, "absent")]);
    for config in ["", "paths = ['mod']"] {
        for part in ["mod/one/OSBDa.imp.xml", "mod/one"] {
            let folder =
                Folder::empty().with("mod/one", &faulty("a")).with("mod/two", &faulty("b"));
            if !config.is_empty() {
                folder.write("osbd-lint.toml", config);
            }
            let renew = |paths: &str| {
                folder.run(&format!("{paths} --standalone --write-baseline known.json"));
                baselined(&folder)
            };
            assert_eq!(renew("mod"), ["OSBDa.imp", "OSBDb.imp"]);
            assert_eq!(renew(part), ["OSBDa.imp", "OSBDb.imp"]);
            assert_eq!(renew("mod -A missing-group"), ["OSBDa.imp", "OSBDb.imp"]);
            let report = folder.lint(&format!("{part} --standalone --baseline known.json"));
            assert!(!report.has_note("stale") && report.summary("stale_baseline")[0].is_null());

            sources([impulse("a", "beep")].into_iter().chain(beep()))
                .write(&folder.path("mod/one"))
                .unwrap();
            assert_eq!(renew("mod/one"), ["OSBDb.imp"]);
            std::fs::remove_dir_all(folder.path("mod/two")).unwrap();
            assert_eq!(renew("mod"), NOTHING);
        }
    }
}

#[test]
fn a_baseline_that_is_written_for_one_platform_keeps_the_others_entries() {
    let folder = Folder::of(&sources(beep()).with_source("", &mono("other.aif"), Mac));
    for platform in ["", "--platform windows"] {
        folder.run(&format!(". --standalone {platform} --write-baseline known.json"));
        assert_eq!(baselined(&folder), ["OSBDbeep.grp"]);
    }
}
