//! BSL. The game has the ambients `hum` and `far` and the impulse `bang`.

use crate::support::*;

fn outcome(script: &str) -> String {
    lint(&scripted(script)).list("rule line target").join(", ")
}

#[track_caller]
fn assert_outcomes(cases: &[(&str, &str)]) {
    for (script, expected) in cases {
        assert_eq!(outcome(script), *expected, "{script:?}");
    }
}

#[test]
fn both_call_styles_pass_the_name() {
    for call in [
        "sound_music_start x 0.5",
        "sound_ambient_start \"x\"",
        "sound_dialog_play(x)",
        "sound_dialog_play_interrupt (\"x\");",
        "sound_dialog_play_block x",
        "sound_impulse_play(x, 1.0);",
        "chr_talk 0 x 100 0",
        "chr_talk(pick(1, 2), \"x\", 0, 0);",
        "fork sound_music_start x",
        "if (a eq (1)) sound_music_start x",
        "if (a) dmsg(\"a\"); else sound_music_start(x);",
        "a = 1; sound_music_start x",
        "sleep(d); sound_music_start x",
        "schedule f() repeat n every d; sound_music_start x",
        "sound_dialog_play_block; sound_music_start x",
        "schedule sound_music_start(x) repeat 2 every 60;",
        "func void main(void) { sound_music_start(x); }",
        "sound_music_start \"x",
    ] {
        assert_eq!(outcome(call), "unknown-sound 1 x", "{call}");
    }
    assert_eq!(outcome("sound_music_start(\n\t\"a#b\",\n1);"), "unknown-sound 2 a#b");
}

#[test]
fn what_is_no_play_is_silent() {
    for script in [
        "sound_dialog_play_block pause",
        "sound_dialog_play_block(\"pause\");",
        "sound_dialog_play_block\n(x)",
        "sound_dialog_play_block;",
        "sound_dialog_play_block()",
        "sound_dialog_play \"\"",
        "# sound_music_start x",
        "dmsg sound_music_start x",
        "dmsg \"sound_music_start x\"",
        "if (a <= -1 | !b >= 2) { a = b + f1.5 - [c]: }",
    ] {
        assert_eq!(outcome(script), "", "{script:?}");
    }
    let controls = "sound_music_stop x\nsound_ambient_volume(x, 0, .5);";
    assert_eq!(outcome(controls), "never-started 1 x, never-started 2 x");
    assert_eq!(outcome("sound_dialog_play pause"), "unknown-sound 1 pause");
}

#[test]
fn a_variable_is_never_a_false_error() {
    assert_outcomes(&[
        ("var string v = \"x\";\nsound_music_start(v);", ""),
        ("func void f(string p)\n{\nsound_music_start(p);\n}", ""),
        ("func f(void)\n{\nif (a) { }\nvar string v;\nsound_music_start(v);\n}", ""),
        ("sound_music_start(pick(1));", ""),
        // Old style takes a word as it stands, and a local ends with its function.
        ("var string v;\nsound_music_start v", "unknown-sound 2 v"),
        (
            "func f(string p)\n{\nvar string v;\n}\nfunc g(void)\n{\nsound_music_start(v);\nsound_music_start(p);\n}",
            "unknown-sound 7 v, unknown-sound 8 p",
        ),
        ("func void hum(void)\n{\nsound_music_start(hum);\n}", "bad-sound-call 3 hum"),
    ]);
    for (other_file, rules) in
        [("IGMD/lab/other.bsl", 0), ("IGMD/global/other.bsl", 0), ("IGMD/cut/other.bsl", 1)]
    {
        let tree = scripted("sound_music_start(v);")
            .with_file(other_file, "func f(void) { }\nvar string v;");
        assert_eq!(lint(&tree).rules().len(), rules, "{other_file}");
    }
}

#[test]
fn a_string_that_could_reach_a_variable_counts_as_used() {
    let is_used = |main: &str, global: &str| {
        let tree = scripted(main).with_file("IGMD/global/g.bsl", global);
        !lint_with(&tree, "-W unused-sound").list("resource").contains(&"OSBDhum.amb".into())
    };
    let player = "func play(string p) { sound_music_start(p); }\n";
    for flow in [
        "play hum",
        "play(\"hum\");",
        "var string v = hum;",
        "v = \"hum\"",
        "func f(string p = hum) { }",
        "return hum;",
    ] {
        assert!(
            is_used(&format!("{player}{flow}"), "")
                && is_used(flow, player)
                && is_used(player, flow),
            "{flow}"
        );
        assert!(!is_used(flow, ""), "{flow}");
    }
    assert!(is_used("var string v = hum;\nsound_music_start(v);", ""));
    assert!(!is_used("var string v = hum;\nsound_music_stop(v);\nsound_music_stop hum", ""));
}

#[test]
fn quoting_mistakes_are_warnings() {
    assert_outcomes(&[
        ("sound_dialog_play f1_x", "bad-sound-call 1"),
        ("sound_music_stop 12", "bad-sound-call 1"),
        ("sound_dialog_play(2nd);", "bad-sound-call 1"),
        ("sound_music_start hum.amb", "bad-sound-call 1"),
        ("sound_music_start(hum.amb);", "bad-sound-call 1"),
        ("sound_music_start hum .5", ""),
        ("sound_music_start \"hum.amb\"", "unknown-sound 1 hum.amb"),
        ("sound_music_start fx", "unknown-sound 1 fx"),
    ]);
}

#[test]
fn a_comment_swallows_its_line_end() {
    assert_outcomes(&[
        (
            "sound_music_start hum # a\r\n# b\r\nsound_music_start x\r\nsound_music_start y",
            "bad-sound-call 1, unknown-sound 4 y",
        ),
        ("sound_dialog_play_block # a\nx", "bad-sound-call 1"),
        ("sound_music_start(hum) # a\ndmsg x", "bad-sound-call 1"),
        ("dmsg x # a\nsound_music_start hum", "bad-sound-call 1"),
        ("sound_music_start(hum); # a\nsound_music_start x", "unknown-sound 2 x"),
        ("sound_music_start hum # a", ""),
        ("sleep(d); # a\nsound_music_start x", "unknown-sound 2 x"),
        ("sound_dialog_play_block # a\n}", "bad-sound-call 1"),
        ("dmsg x # a\ndmsg y", ""),
    ]);
}

#[test]
fn every_line_end_gives_the_same_lines() {
    for end in ["\n", "\r\n", "\r", "\n\r"] {
        let script = ["# é", "dmsg a", "\tsound_music_start x", ""].join(end);
        assert_eq!(lint(&scripted(&script)).list("line column"), ["3 20"], "{end:?}");
    }
    let ansi = scripted("")
        .with_file("IGMD/lab/main.bsl", b"dmsg \"\xE9\" # \xFF\n\nsound_music_start x".as_slice());
    assert_eq!(lint(&ansi).list("rule line"), ["unknown-sound 3"]);
}

#[test]
fn a_script_that_does_not_load_is_one_finding() {
    assert_outcomes(&[
        ("\u{FEFF}sound_music_start x\n//", "bad-script 1"),
        (
            "sound_music_start x\nsound_music_start y’\nsound_music_start z *",
            "unknown-sound 1 x, bad-script 2",
        ),
        ("sound_music_start(x'", "bad-script 1"),
        ("sound_dialog_play hum;", "bad-script 1"),
        ("sound_music_start hum, 1", "bad-script 1"),
        ("sound_music_start over", "bad-script 1"),
    ]);
    let utf16: Vec<u8> = "\u{FEFF}dmsg a".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let report = lint(&scripted("").with_file("IGMD/lab/main.bsl", utf16));
    assert!(report.list("message")[0].contains("UTF-16LE byte order mark"));
}

#[test]
fn chr_talk_alone_cuts_a_long_name() {
    let name = "a_name_that_is_longer_than_the_game_keeps";
    let mut tree = scripted(&format!("chr_talk 0 {name} 0 0\nsound_dialog_play {name}"));
    Level::new(0, [ambient(&name[..31], "beep")]).plugin("Mod").pack(&mut tree);
    assert_eq!(lint_with(&tree, "-A endless-dialogue").list("rule line"), ["unknown-sound 2"]);
}

#[test]
fn a_folder_that_no_level_loads_gets_warnings_at_most() {
    let found = |path: &str| {
        lint(&scripted("").with_file(path, "sound_music_start x\nsound_music_start far\n*"))
            .list("severity rule")
    };
    assert_eq!(found("IGMD/cut/a.bsl"), ["warning unknown-sound", "warning bad-script"]);
    assert_eq!(found("IGMD/global/a.BSL"), ["error unknown-sound", "error bad-script"]);
    assert_eq!(found("IGMD/lab/old/a.bsl"), ["warning ignored-file"]);
    assert_eq!(found("IGMD/a.bsl"), ["warning ignored-file"]);
    let mac =
        Tree::of_levels([level0([]).on(Mac)]).with_file("IGMD/global/a.bsl", "sound_music_start x");
    assert_eq!(lint(&mac).list("severity"), ["warning"]);
}

#[test]
fn a_script_of_several_levels_gets_one_finding_for_a_place() {
    let mut tree = scripted("sound_music_start far");
    Level::new(2, [lab()]).plugin("Mod").pack(&mut tree);
    Level::new(5, [lab()]).pack(&mut tree);
    assert_eq!(
        lint(&tree).list("message"),
        ["`sound_music_start` plays the ambient `far`, whose SNDD `far.aif` is not in levels 1, 5"]
    );
}

#[test]
fn text_that_a_nul_hides_is_an_error_that_names_the_cause() {
    let message = |script: &str| lint(&scripted(script)).list("rule message").join("");
    let wide: String = "sound_music_start x\n".chars().flat_map(|letter| [letter, '\0']).collect();
    assert!(message(&wide).starts_with("bad-script") && message(&wide).contains("UTF-16"));
    assert!(message("dmsg a\0\nsound_music_start x").contains("at a NUL byte"));
    assert_eq!(message("sound_music_start hum\n\0\0\n"), "");
}

#[test]
fn a_slip_that_hides_a_sound_call_is_an_error() {
    assert_outcomes(&[
        ("func void main(void)\n{\ndmsg(\"hi\"\nsound_music_start x\n}", "bad-script 3"),
        ("sound_music_start(\"x\" 0.5);", "bad-script 1"),
    ]);
}

#[test]
fn a_script_that_does_not_load_may_declare_the_variable() {
    let mut tree =
        scripted("sound_music_start(tune);\nsound_music_start(Hum);\nsound_music_start(x);");
    tree.add("IGMD/lab/vars.bsl", "\u{FEFF}var string tune = hum;");
    assert_eq!(
        lint(&tree).list("rule target"),
        ["case-mismatch Hum", "unknown-sound x", "bad-script"]
    );
}

#[test]
fn a_near_miss_in_a_mods_script_is_an_error_unless_its_folder_is_known_not_to_load() {
    let mut tree = sources(beep().into_iter().chain([ambient("hum", "beep")]));
    tree.add("IGMD/lab/a.bsl", "sound_music_start huM");
    assert_eq!(lint(&tree).list("severity rule"), ["error unknown-sound"]);
    assert_eq!(lint_with(&tree, "--standalone").list("severity rule"), ["warning unknown-sound"]);
}
