//! How names resolve, and what is said of those that do not.

use crate::support::*;

const LONG: &str = "a_name_that_is_longer_than_the_game_keeps";

#[test]
fn each_cause_has_its_help() {
    let groups = [
        "Beep",
        " beep",
        "beep.grp",
        "foot fall",
        "OSBDbeep",
        "hum",
        "beep.aif",
        "bepe",
        "foot_fawn",
        "absent",
        "no such.grp",
    ];
    let sounds = [
        "beep",
        "beep.wav",
        "BEEP.aif",
        "beep.aif ",
        "SNDDbeep.aif",
        "gears.aif",
        "gears.wav",
        "two_words.aif",
        "hum",
        "foot_fall.aif",
        "bep.aif",
        &LONG[..31],
        "",
    ];
    let players = ["step.imp", "hum", &LONG[..32], "STEP"];
    let mut resources = vec![
        group("foot fall", &["beep.aif"]),
        ambient("hum", "beep"),
        impulse("step", "beep"),
        impulse(LONG, "beep"),
        mono("gears"),
        mono("two words.aif"),
        mono(LONG),
        group("g", &sounds),
    ];
    resources.extend(
        groups.iter().zip(0..).map(|(name, number)| impulse(&format!("user{number}"), name)),
    );
    resources.push(Resource::referrer(
        "walk",
        Referrer::Animation(
            players.iter().zip(0..).map(|(name, frame)| (name.to_string(), frame)).collect(),
        ),
    ));
    snapshot(
        "causes",
        &lint_with(&game(resources), "-A name-truncated").list("rule target help").join("\n"),
    );
}

#[test]
fn a_resource_is_not_its_own_suggestion() {
    let help = lint(&game([ambient("horn", "horn")])).list("help").concat();
    assert!(help.ends_with("Add `OSBDhorn.grp` to level 0, or correct the name."), "{help}");
}

#[test]
fn a_spelling_is_suggested_only_if_it_is_near() {
    let known =
        ["ab", "engine", "engine_room_loop", "engine_room_start", "xengine_hall_loop", "zebra"];
    for (typed, meant) in [
        ("ax", Some("ab")),
        ("ac", None),
        ("cd", None),
        ("ngine", Some("engine")),
        ("engien", Some("engine")),
        ("engiyy", Some("engine")),
        ("engyyy", None),
        ("yengine_room_loop", Some("engine_room_loop")),
        ("engine_room_staXt", Some("engine_room_start")),
        ("engine_room_stXXt", None),
        ("enXine_roXm_staXt", Some("engine_room_start")),
        ("eXXine_roXm_staXt", None),
        ("engine_room_start2", None),
    ] {
        let tree = game(
            known.map(|key| group(key, &["beep.aif"])).into_iter().chain([impulse("user", typed)]),
        );
        let help = lint(&tree).list("help").concat();
        assert_eq!(
            help.split_once("Did you mean `").map(|(_, rest)| rest.trim_end_matches("`?")),
            meant,
            "{typed}"
        );
    }
}

#[test]
fn a_dangling_link_says_what_goes_silent() {
    let users = ["a", "b", "c", "d"].map(|key| impulse(key, "crowded"));
    let mut weightless = Group::of(["gone1", "gone2"]);
    for permutation in &mut weightless.permutations {
        permutation.weight = 0;
    }
    let resources = [
        group("crowded", &["absent"]),
        group("part", &["beep.aif", "beep.aif", "beep.aif", "absent"]),
        Resource::osbd("weightless.grp", weightless),
        Resource::osbd("two.amb", Ambient::of_tracks(["", "part", "", "absent", ""])),
        impulse("button_click", "absent"),
        Resource::osbd("both.imp", Impulse::of("absent").with_alternate(3, "absent")),
        Resource::referrer(
            "walk",
            Referrer::Animation(vec![
                ("both".into(), 1),
                ("both".into(), 2),
                ("both".into(), 3),
                ("both".into(), 99),
            ]),
        ),
        door("a"),
    ];
    let report = lint_with(&game(resources.into_iter().chain(users)), "-A unreachable-permutation");
    snapshot("silences", &report.list("resource field help").join("\n"));
}

#[test]
fn keys_are_cut_at_31_bytes_and_at_the_first_dot() {
    let tree = game([
        group(LONG, &["beep.aif"]),
        impulse("a", &LONG[..31]),
        impulse("b", &LONG[..32]),
        group("x.y", &["beep.aif"]),
        impulse("c", "x"),
    ]);
    assert_findings(
        &tree,
        &[
            ("name-truncated", &format!("OSBD{LONG}.grp name")),
            ("name-truncated", "OSBDb.imp group"),
        ],
    );
    assert_clean(&game([group("g", &[&LONG[..31]]), mono(&LONG[..31])]));
    assert_findings(
        &game([mono(&LONG[..32])]),
        &[("name-truncated", &format!("SNDD{} name", &LONG[..32]))],
    );
}

#[test]
fn the_loose_match_sees_the_last_letter_unless_the_length_is_a_multiple_of_7() {
    for (key, asked, rule) in [
        ("door_a", "DOOR_a", "case-mismatch"),
        ("door_a", "door_A", "unknown-sound"),
        ("door_ab", "DOOR_AB", "case-mismatch"),
        ("Door_abc", "door_abC", "unknown-sound"),
        ("fourteen_bytes", "fourteen_byteS", "case-mismatch"),
        ("door1", "DOOR1", "case-mismatch"),
    ] {
        assert_eq!(lint(&game([impulse(key, "beep"), door(asked)])).rules(), [rule], "{asked}");
    }
    // An ambient of that name is no match.
    assert_eq!(lint(&game([ambient("door_a", "beep"), door("DOOR_a")])).rules(), ["unknown-sound"]);
}

#[test]
fn each_cycle_is_one_finding() {
    let ring = (0..8)
        .map(|number| alternating(&format!("r{number}"), 1, &format!("r{}", (number + 1) % 8)));
    let six = (0..6)
        .map(|number| alternating(&format!("s{number}"), 1, &format!("s{}", (number + 1) % 6)));
    let others = [
        alternating("lead_in", 1, "r5"),
        alternating("own", 1, "own"),
        alternating("late", 1, "r2"),
    ];
    let report = lint(&game(others.into_iter().chain(ring).chain(six)));
    snapshot("cycles", &report.list("rule message").join("\n"));
    assert_eq!(
        Vec::from_iter(
            report.findings().iter().map(|finding| finding["related"].as_array().unwrap().len())
        ),
        [0, 1, 1]
    );
}

#[test]
fn an_osbd_outside_level_0_stands_for_the_links_to_it() {
    let elsewhere = [
        group("far", &["beep.aif"]),
        beep()[0].clone(),
        impulse("a", "absent"),
        ambient("new", "far"),
    ];
    let report = lint(&Tree::of_levels([level0([impulse("a", "far")]), Level::new(2, elsewhere)]));
    snapshot("outside-level0-effects", &report.list("rule resource help").join("\n"));
}

#[test]
fn only_the_winner_of_a_key_is_judged() {
    let tree = game([
        impulse("door open", "absent"),
        impulse("door_open", "beep"),
        impulse("door_open.2", "beep"),
    ]);
    assert_findings(&tree, &[("duplicate-name", "OSBDdoor_open.2.imp name")]);
    let tree = game([impulse("a.1", "beep"), impulse("a.2", "beep")])
        .with_number("OSBDa.2.imp chunk_size", 0);
    assert_eq!(lint(&tree).rules(), ["size-mismatch"]);
    let tree = game([impulse("a", "absent"), Resource::osbd("a.x", Impulse::of(""))])
        .with_number("OSBDa.x tag", 0);
    assert_eq!(lint(&tree).rules(), ["missing-group", "invalid-tag"]);
}

#[test]
fn level_0_hides_a_levels_sound_unless_a_plugin_put_it_there() {
    let local = || Level::new(2, [Resource::sound("s", Sound::STEREO)]);
    let users = || [group("g", &["s"]), ambient("a", "g")];
    let plugin = Level::new(0, [mono("s")]).plugin("Mod");
    assert_clean(&Tree::of_levels([level0(users()), plugin.clone(), local()]));
    assert_eq!(
        lint(&Tree::of_levels([level0(users()), plugin, Level::new(2, []), local().plugin("Mod")]))
            .rules(),
        ["shadowed-sound"]
    );
    // Without one in level 0, each level's own is heard.
    assert_eq!(
        lint(&Tree::of_levels([level0(users()), Level::new(1, [mono("s")]), local()])).rules(),
        ["channel-mismatch"]
    );
}

fn unused(tree: &Tree) -> Report {
    lint_with(tree, "-W unused-sound")
}

#[test]
fn only_the_head_of_an_unused_chain_is_reported_with_its_bytes() {
    let resources = [
        group("a_group", &["own.aif", "own.aif", "beep.aif"]),
        Resource::osbd("head.imp", Impulse::of("a_group").with_alternate(1, "alt")),
        impulse("alt", "beep"),
        group("lone", &["lone.aif"]),
        mono("lone.aif"),
        mono("own.aif"),
        Resource::sound("stray.aif", Sound { size: 7, ..Sound::MONO }),
        Resource::osbd("used.imp", Impulse::of("beep").with_alternate(0, "off")),
        impulse("off", "beep"),
        ambient("main_menu_win", "beep"),
        impulse("Button_click", "beep"),
        impulse("Pause_screen_open", "beep"),
        door("used"),
    ];
    let report = unused(&Tree::of_levels([
        level0(resources),
        Level::new(1, [mono("two.aif")]),
        Level::new(2, [mono("two.aif")]),
    ]));
    snapshot("unused", &report.list("message help").join("\n"));
}

#[test]
fn an_unused_cycle_is_reported_once() {
    let report = unused(&game([alternating("ping", 1, "pong"), alternating("pong", 1, "ping")]));
    assert_eq!(
        report.list("rule resource"),
        ["alternate-cycle OSBDping.imp", "unused-sound OSBDping.imp"]
    );
    let misplaced = Tree::of_levels([level0([]), Level::new(1, [ambient("a", "beep")])]);
    assert_eq!(unused(&misplaced).rules(), ["outside-level0"]);
}

#[test]
fn nothing_is_called_unused_while_a_user_may_be_hidden() {
    let tree = Tree::of_levels([level0([impulse("a", "beep"), door("")]), Level::new(1, [])]);
    assert_eq!(unused(&tree).rules(), ["unused-sound"]);
    let hidden = [
        tree.clone().with_number("DOORgate instance_size", 16),
        tree.clone().with_number("OSBDa.imp tag", 0),
        tree.with_number("level1_Final file_version", 0),
        sources(beep()),
    ];
    for report in hidden.iter().map(unused) {
        assert!(
            !report.rules().contains(&"unused-sound".into())
                && report.has_note("Not checked: `unused-sound`")
        );
    }
}
