//! The rules on level files.

use super::rule;
use crate::support::*;

#[test]
fn bad_container() {
    let valid = game([impulse("step", "beep")]);
    // Only a `.oni` has a raw block.
    rule("bad-container")
        .fires_on(valid.clone().with_number("level0_Final instance_count", 9000))
        .at("level0_Final instance_count")
        .but_not_on(valid.with_number("level0_Final raw_size", 9000));
}

#[test]
fn missing_companion() {
    let only_audio = Level::new(0, [mono("a.aif")]);
    rule("missing-companion")
        .fires_on(Tree::of_levels([level0([]).on(Mac)]).without_file("level0_Final.sep"))
        .at("OSBDbeep.grp offset")
        .but_not_on(Tree::of_levels([only_audio.on(Mac)]).without_file("level0_Final.sep"));
}

#[test]
fn mixed_platforms() {
    let level1 = Level::new(1, [mono("one.aif")]);
    rule("mixed-platforms")
        .fires_on(Tree::of_levels([level0([]).on(Windows), level1.clone().on(Mac)]))
        .at("level1_Final checksum")
        .but_not_on(Tree::of_levels([level0([]).on(Windows), level1.on(Windows)]));
}

#[test]
fn unknown_platform() {
    rule("unknown-platform")
        .fires_on(game([impulse("step", "beep")]).with_number("level0_Final checksum", 7))
        .at("level0_Final checksum")
        .but_not_on(Tree::of_levels([level0([]).on(OniX)]));
}

#[test]
fn bad_instance_id() {
    const SHARES_DATA: u32 = 4;
    let wrong_id = game([impulse("step", "beep")]).with_number("OSBDstep.imp res_id", 1);
    rule("bad-instance-id")
        .fires_on(wrong_id.clone())
        .at("OSBDstep.imp res_id")
        .but_not_on(wrong_id.with_number("OSBDstep.imp instance_flags", SHARES_DATA));
}

#[test]
fn unsorted_names() {
    let swapped = game([impulse("step", "beep")])
        .with_number("level0_Final entry0", 2)
        .with_number("level0_Final entry1", 0);
    rule("unsorted-names")
        .fires_on(swapped)
        .at("level0_Final entry1")
        .but_not_on(game([impulse("Z", "beep"), impulse("a", "beep")]));
}

#[test]
fn bad_level_name() {
    let plugins = |suffixes: [&str; 2]| {
        let plugins = suffixes.map(|suffix| Level::new(0, []).plugin(suffix));
        Tree::of_levels([level0([])].into_iter().chain(plugins))
    };
    rule("bad-level-name").fires_on(plugins(["BD", "DC"])).but_not_on(plugins(["BD", "DB"]));
}

#[test]
fn ignored_file() {
    rule("ignored-file")
        .fires_on(sources(beep()).with_file("OSBDring.imp.xml.txt", ""))
        .but_not_on(sources(beep()).with_file("OSBDring.imp.xml.bak", ""));
}

#[test]
fn bad_name() {
    let named = |key| sources(beep().into_iter().chain([impulse(key, "beep")]));
    rule("bad-name").fires_on(named("vol50%")).but_not_on(named("vol50%25"));
    for (name, is_bad) in
        [("é", true), ("%2", true), ("%+1", true), ("%C3%A9", true), ("%E9", false)]
    {
        let texture = Resource { name: format!("TXMP{name}"), body: Body::Filler(40) };
        for file in [
            sources([impulse(name, "beep")]),
            singles([mono(name)]),
            sources([mono(&format!("{name}.aif"))]),
            singles([texture]),
        ] {
            let found = lint(&sources(beep()).with_tree("", file)).rules();
            assert_eq!(found, &["bad-name"][..usize::from(is_bad)], "{name}");
        }
    }
}

#[test]
fn a_game_that_was_skipped_is_a_failure_in_junit_too() {
    let folder = Folder::of(&sources(beep())).with("backup", &game([]));
    for options in ["", "-A ignored-file", "--deny-warnings"] {
        let run = folder.run(&format!(". --format junit {options}"));
        assert_eq!((run.code, run.stdout.matches("<failure").count()), (1, 1), "{}", run.stdout);
    }
}

#[test]
fn a_baseline_keeps_the_entries_that_a_run_could_not_judge() {
    let assert_kept = |before: &Tree, options: &str, after: &Tree, rule: &str| {
        let folder = Folder::empty().with("linted", before);
        folder.run(&format!("linted {options} --write-baseline known.json"));
        let folder = folder.with("linted", after);
        let report = folder.lint("linted --baseline known.json");
        assert_eq!(report.summary("stale_baseline"), &serde_json::json!([]), "{rule}");
        folder.run("linted --write-baseline known.json");
        assert!(folder.read("known.json").contains(rule), "{rule}");
    };
    let bad_audio = game([]).with_bytes("SNDDbeep.aif samples", &[7]);
    assert_kept(&bad_audio, "--audio", &bad_audio, "bad-audio-data");

    let dangling = Tree::of_levels([level0([group("g", &["absent.aif"])]), Level::new(1, [])]);
    let damaged = dangling.clone().with_number("level1_Final file_version", 0);
    assert_kept(&dangling, "", &damaged, "missing-sound");

    let stop = Tree::default().with_file("IGMD/global/stop.bsl", "sound_music_stop theme\n");
    assert_kept(&stop, "--standalone", &stop, "never-started");
}
