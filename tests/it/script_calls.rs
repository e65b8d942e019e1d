//! What a script's calls do: unknown commands, stops, dialogue and arguments.

use crate::rules::rule;
use crate::support::*;

const PLAY_ONCE: u32 = 2;

/// An ambient with these tracks that plays once.
fn line(key: &str, tracks: [&str; 5]) -> Resource {
    Resource::osbd(
        &format!("{key}.amb"),
        Ambient { flags: PLAY_ONCE, ..Ambient::of_tracks(tracks) },
    )
}

/// A game whose level 1 runs `script`. It has the looping ambient `hum`, the lines `hello` and
/// `goodbye`, and the line `chime`, which has only an in sound.
fn talking(script: &str) -> Tree {
    let ambients = [
        ambient("hum", "beep"),
        line("hello", ["", "beep", "", "", ""]),
        line("goodbye", ["", "beep", "", "", ""]),
        line("chime", ["", "", "", "beep", ""]),
    ];
    Tree::of_levels([level0(ambients), Level::new(1, [lab()])])
        .with_file("IGMD/lab/main.bsl", script)
}

fn found(tree: &Tree) -> Vec<String> {
    lint(tree).list("severity rule line")
}

fn only_script(path: &str, script: &str) -> Tree {
    Tree::default().with_file(path, script)
}

/// Lints a mod on a game and on its index, which must agree.
fn found_on_base(mod_files: &Tree, game: &Tree) -> Vec<String> {
    let folder = Folder::empty().with("mod", mod_files).with("game", game);
    assert_eq!(folder.run("index game -o index.json").code, 0);
    let by_game = folder.lint("mod --base game");
    assert_eq!(by_game.findings(), folder.lint("mod --base index.json").findings());
    by_game.list("rule line")
}

#[test]
fn unknown_sound_command() {
    rule("unknown-sound-command")
        .fires_on(talking("sound_music_strat hum\n"))
        .but_not_on(talking("sound_alarm hum\nfunc void sound_alarm(string tune) { }\n"));
}

#[test]
fn never_started() {
    rule("never-started")
        .fires_on(talking("sound_music_start hum\nsound_music_stop humm\n"))
        .but_not_on(talking("sound_music_start hum\nsound_ambient_stop HUM\n"));
}

#[test]
fn dropped_dialogue() {
    rule("dropped-dialogue")
        .fires_on(talking("sound_dialog_play hello\nsound_dialog_play goodbye\n"))
        .but_not_on(talking("sound_dialog_play hello\nsound_dialog_play_block goodbye\n"));
}

#[test]
fn endless_dialogue() {
    rule("endless-dialogue")
        .fires_on(talking("sound_dialog_play hum\n"))
        .but_not_on(talking("sound_dialog_play hello\nsound_ambient_start hum\n"));
}

#[test]
fn an_unknown_command_is_an_error_only_with_arguments_or_parentheses() {
    for call in ["sound_stop_all()", "Sound_Music_Start hum", "done = sound_wait(1);"] {
        assert_eq!(found(&talking(call)), ["error unknown-sound-command 1"], "{call}");
    }
    assert_eq!(found(&talking("sound_dialog_play_pause")), ["warning unknown-sound-command 1"]);
}

#[test]
fn other_things_may_be_named_like_commands() {
    for script in [
        "sound_objects_reset\nsound_list_broken_links\nsound_show_debug = 1\nsound_show_debug 1",
        "var int sound_count;\nsound_count = sound_count + 1\nsleep sound_count",
        "dprint sound_dialog_pause\nalarm_sound_script 1",
    ] {
        assert_eq!(found(&talking(script)), NOTHING, "{script}");
    }
}

#[test]
fn a_level_shares_its_functions_and_starts_with_the_global_folder_alone() {
    let defining = "func void sound_alarm(int times) { sound_music_start(hum); }";
    let using = "sound_alarm 2\nsound_music_stop hum";
    assert_eq!(found(&talking(using).with_file("IGMD/lab/other.bsl", defining)), NOTHING);
    assert_eq!(found(&talking(using).with_file("IGMD/global/other.bsl", defining)), NOTHING);
    assert_eq!(found(&talking(defining).with_file("IGMD/global/other.bsl", using)), NOTHING);
    assert_eq!(
        found(&talking(using).with_file("IGMD/cut/other.bsl", defining)),
        ["error unknown-sound-command 1", "warning never-started 2"]
    );
}

#[test]
fn a_name_may_be_started_or_stopped_through_a_variable() {
    for script in [
        "func void play(string tune) { sound_music_start(tune); }\nplay hum\nsound_music_stop hum",
        "var string tune = \"hum\";\nsound_music_start(tune);\nsound_music_volume hum 0 1",
        "var string tune;\nsound_music_stop(tune);",
    ] {
        assert_eq!(found(&talking(script)), NOTHING, "{script}");
    }
    let never_played = "var string tune = \"hum\";\nsound_music_stop hum";
    assert_eq!(found(&talking(never_played)), ["warning never-started 2"]);
    let old_style = "var string tune;\nsound_music_stop tune";
    assert_eq!(found(&talking(old_style)), ["warning never-started 2"]);
    assert_eq!(found(&talking("sound_music_stop")), ["warning never-started 1"]);
}

#[test]
fn a_start_that_is_at_fault_causes_no_finding_at_its_stop() {
    for (start, finding) in [
        ("sound_music_strat hum", "error unknown-sound-command 1"),
        ("sound_music_start humm", "error unknown-sound 1"),
        ("dmsg hi # swallows\nsound_music_start hum", "warning bad-sound-call 1"),
    ] {
        assert_eq!(found(&talking(&format!("{start}\nsound_music_stop hum"))), [finding]);
    }
    let broken =
        talking("sound_music_stop hum").with_file("IGMD/lab/a.bsl", "*\nsound_music_start hum");
    let report = lint(&broken);
    assert_eq!(report.rules(), ["bad-script"]);
    assert!(report.has_note("`never-started`, as a script of the level could not be read"));
}

#[test]
fn a_line_that_has_no_base_track_or_does_not_exist_holds_up_no_other() {
    assert_eq!(found(&talking("sound_dialog_play chime\nsound_dialog_play hello")), NOTHING);
    let after_absent = talking("sound_dialog_play absent\nsound_dialog_play hello");
    assert_eq!(found(&after_absent), ["error unknown-sound 1"]);
}

#[test]
fn every_command_that_speaks_needs_a_line_that_ends() {
    for call in
        ["chr_talk 0 hum 0 0", "sound_dialog_play_block(hum);", "ark_sound_dialog_play_overlap hum"]
    {
        assert_eq!(found(&talking(call)), ["warning endless-dialogue 1"], "{call}");
    }
}

#[test]
fn a_mod_that_makes_a_stock_line_loop_is_shown_its_own_ambient() {
    let folder = Folder::empty()
        .with("mod", &sources([ambient("hello", "beep")]))
        .with("game", &talking("sound_dialog_play hello"));
    let findings = folder.lint("mod --base game").list("rule file");
    assert_eq!(findings, ["endless-dialogue mod/OSBDhello.amb.xml"]);
}

#[test]
fn a_word_in_parentheses_is_a_volume_only_if_the_level_has_such_a_variable() {
    let call = "sound_music_start(hum, loud);";
    assert_eq!(found(&talking(call)), ["warning bad-sound-call 1"]);
    assert_eq!(found(&talking(call).with_file("IGMD/lab/vars.bsl", "var float loud;")), NOTHING);
    let old_style = "var float loud;\nsound_music_start hum loud";
    assert_eq!(found(&talking(old_style)), ["warning bad-sound-call 2"]);
}

#[test]
fn without_a_base_only_a_plain_misspelling_is_an_error() {
    let script = "sound_music_strat hum\nsound_alarm 2\nsound_music_stop2 hum\nsound_music_volume(tune, loud);";
    let report = lint(&only_script("IGMD/lab/main.bsl", script));
    assert_eq!(
        report.list("severity rule line"),
        [
            "error unknown-sound-command 1",
            "warning unknown-sound-command 2",
            "warning unknown-sound-command 3"
        ]
    );
    assert!(report.has_note("`never-started`, as it needs `--base`"));
    assert!(report.has_note("`bad-sound-call`, as it needs `--base`"));
}

const FAULTY_STOCK: &str = "sound_dialog_play_pause
sound_music_strat hello
sound_music_stop goodbye 3
sound_music_volume(hum, loud);
sound_music_start hum
sound_dialog_play hello
sound_dialog_play goodbye
sound_ambient_stop absent
sound_dialog_play_block hum
";

#[test]
fn a_copy_of_a_stock_script_is_blamed_only_for_what_it_adds() {
    let game = talking(FAULTY_STOCK);
    assert_eq!(lint(&game).rules().len(), 7);
    assert_eq!(found_on_base(&only_script("IGMD/lab/main.bsl", FAULTY_STOCK), &game), NOTHING);
    let longer = format!("{FAULTY_STOCK}sound_ambient_stop absent\nsound_music_stop hum 3");
    assert_eq!(
        found_on_base(&only_script("IGMD/lab/main.bsl", &longer), &game),
        ["never-started 10", "bad-sound-call 11"]
    );
}

#[test]
fn a_mods_script_may_rely_on_the_bases() {
    let game = talking(
        "var float loud;\nfunc void sound_play(string tune) { sound_music_start(tune); }\nsound_play hum",
    );
    let added =
        only_script("IGMD/lab/added.bsl", "sound_play hello\nsound_music_volume(hum, loud);");
    assert_eq!(found_on_base(&added, &game), NOTHING);
}

#[test]
fn an_index_holds_no_message_of_a_script() {
    let folder = Folder::of(&talking("dmsg \"top secret\"\nsound_say \"for your eyes\""));
    assert_eq!(folder.run("index . -o index.json").code, 0);
    let index = folder.read("index.json");
    assert!(index.contains("sound_say") && !index.contains("secret") && !index.contains("eyes"));
}

/// The fixture's `ref_scripts/main.bsl` starts `mus_intro`, and has the string `track`.
fn lint_on_version_1(file: &str, script: &str) -> Report {
    let folder =
        Folder::empty().with("mod", &only_script(&format!("IGMD/ref_scripts/{file}"), script));
    folder.write(
        "index.json",
        std::fs::read(repository("corpus/stored-v1/index-scripts.json")).unwrap(),
    );
    folder.lint("mod --base index.json")
}

#[test]
fn an_index_of_version_1_blames_a_copy_only_for_what_cannot_be_stock() {
    let script =
        "sound_dialog_play_pause\nsound_music_stop absent 3\nsound_play track\nsound_play other";
    let copy = lint_on_version_1("main.bsl", script);
    assert_eq!(copy.list("rule line"), ["unknown-sound-command 4"]);
    assert!(copy.has_note("`bad-sound-call`, as an index of version 1"));
    assert_eq!(
        lint_on_version_1("added.bsl", script).list("rule line"),
        [
            "unknown-sound-command 1",
            "bad-sound-call 2",
            "unknown-sound-command 3",
            "unknown-sound-command 4"
        ]
    );
}
