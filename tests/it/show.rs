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
}

#[test]
fn an_unknown_name_gets_suggestions_and_who_asks_for_it() {
    let run = folder().run("show metla .");
    run.assert_refused("Did you mean the ambient `metal` or the group `metal`?");
    run.assert_refused("by `lab/main.bsl`");
    folder().run("show nothing_alike .").assert_refused("`osbd-lint dump` lists every name");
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
