use std::collections::BTreeSet;

use super::{Fault, Name, parse};

/// Returns a fault's code, and the text that it points at.
fn describe(fault: &Fault, text: &str) -> String {
    format!("{} at {}", fault.kind.field().unwrap(), &text[fault.span.range()])
}

fn load_fault(text: &str) -> String {
    parse(text.as_bytes()).load_fault.map_or("loads".into(), |fault| describe(&fault, text))
}

fn bad_calls(text: &str) -> Vec<String> {
    assert_eq!(load_fault(text), "loads");
    parse(text.as_bytes()).bad_calls.iter().map(|fault| describe(fault, text)).collect()
}

fn plays(text: &str) -> Vec<String> {
    assert_eq!(load_fault(text), "loads");
    parse(text.as_bytes()).plays.iter().map(|play| play.name.value.to_string()).collect()
}

fn listed(names: &BTreeSet<Name>) -> Vec<String> {
    names.iter().map(Name::to_string).collect()
}

#[test]
fn an_unclosed_parenthesis_stops_the_load() {
    for text in [
        "func main(void)\n{\ndmsg(\"hi\"\nsound_music_start hum\n}",
        "dmsg(\"hi);\nsound_music_start hum",
        "if (a eq (1)\n{\n}",
        "func main(void\n{\n}",
        "a = (1 + 2\nsleep 1",
        "sound_music_start(\"hum\";",
    ] {
        assert_eq!(load_fault(text), "unclosed-bracket at (", "{text:?}");
    }
}

#[test]
fn an_unclosed_brace_stops_the_load() {
    assert_eq!(load_fault("func a(void)\n{\nif (b) {\n}\n"), "unclosed-bracket at {");
    assert_eq!(load_fault("func a(void)\n{\nfunc b(void)\n{\n}\n}"), "unclosed-bracket at {");
}

#[test]
fn a_bracket_that_is_text_or_is_closed_later_is_no_fault() {
    for text in [
        "dmsg sad :(",
        "dmsg \"{(\" # {(",
        "func void\nIntro(\nvoid)\n{\n}",
        "a = pick(1,\n2)",
        "func a(void) { dmsg hi }",
        "func a(void)\n{\ndmsg hi # the brace is swallowed\n}",
        "for (a = 0; a < 2; a = a + 1) { }",
    ] {
        assert_eq!(load_fault(text), "loads", "{text:?}");
    }
}

#[test]
fn a_slip_in_a_sound_call_stops_the_load() {
    assert_eq!(load_fault("sound_music_start(\"hum\" 0.5);"), "syntax at 0.5");
    assert_eq!(load_fault("sound_music_start(hum\n0.5);"), "syntax at 0.5");
    assert_eq!(load_fault("chr_talk(pick(1) \"hum\", 0, 0);"), "syntax at \"hum\"");
    assert_eq!(load_fault("sound_music_start(, \"hum\");"), "syntax at ,");
    assert_eq!(load_fault("sound_music_start(\"hum\"), 0.5"), "syntax at ,");
    assert_eq!(load_fault("sound_music_start(over);"), "syntax at over");
    assert_eq!(load_fault("sound_music_start true"), "syntax at true");
    assert_eq!(load_fault("sound_music_start hum, 0.5"), "syntax at ,");
    assert_eq!(load_fault("{ sound_music_start hum }"), "syntax at }");
    assert_eq!(load_fault("sound_music_start = hum"), "syntax at =");
    assert_eq!(load_fault("sound_music_start [hum]"), "syntax at [");
}

#[test]
fn a_slip_that_hides_a_sound_call_stops_the_load() {
    assert_eq!(load_fault("dmsg hi; sound_music_start hum"), "syntax at ;");
    assert_eq!(load_fault("if (a) dmsg hi else sound_music_start hum"), "syntax at else");
    for text in [
        "dmsg(\"hi\") sound_music_start hum",
        "dmsg(\"hi\"\nsound_music_start hum\npick(1))",
        "a = 1 sound_music_start hum",
        "var int\nsound_music_start hum",
        "func void\nsound_music_start hum",
        "sound_dialog_play(sound_music_start(hum));",
    ] {
        assert_eq!(load_fault(text), "syntax at sound_music_start", "{text:?}");
    }
}

#[test]
fn a_slip_far_from_any_sound_call_is_not_judged() {
    assert_eq!(plays("fade(1 2);\ndmsg hi;\nsound_music_start hum"), ["hum"]);
}

#[test]
fn a_call_inside_an_expression_is_read() {
    assert_eq!(
        plays("a = sound_music_start(\"x\");\nif (sound_dialog_play(\"y\")) { }"),
        ["x", "y"]
    );
}

#[test]
fn a_command_that_is_passed_as_text_is_a_bad_call_unless_it_is_printed() {
    let passed = ["command-as-argument at sound_music_start"];
    assert_eq!(bad_calls("Fork sound_music_start hum"), passed);
    assert_eq!(bad_calls("dmsg hi sound_music_start hum"), passed);
    assert_eq!(bad_calls("sound_music_stop hum sound_music_start hum"), passed);
    assert!(bad_calls("dprint sound_music_start").is_empty());
}

#[test]
fn a_name_that_needs_quotes_is_a_bad_call() {
    assert_eq!(bad_calls("sound_dialog_play f1_x"), ["number-as-name at f1_x"]);
    assert_eq!(bad_calls("sound_dialog_play(2nd);"), ["number-as-name at 2nd"]);
    assert_eq!(bad_calls("sound_music_start hum.amb"), ["dot-in-name at hum.amb"]);
    assert_eq!(bad_calls("chr_talk 0 hum.amb 0 0"), ["dot-in-name at hum.amb"]);
    assert!(bad_calls("sound_music_start hum .5").is_empty());
}

#[test]
fn swallowed_lines_are_one_bad_call_and_play_nothing() {
    let text = "dmsg a # 1\nsound_music_start x # 2\nsound_music_start y\nsound_music_start z";
    assert_eq!(bad_calls(text), ["swallowed-line at #"]);
    assert_eq!(plays(text), ["z"]);
    assert_eq!(plays("sleep ticks # 1\nsound_music_start x"), ["x"]);
}

#[test]
fn a_stray_character_is_the_fault_even_in_an_open_bracket() {
    assert_eq!(load_fault("{ sound_music_start(a * 2"), "stray-character at *");
}

#[test]
fn text_after_a_nul_stops_the_load() {
    assert_eq!(load_fault("{ dmsg(a\0); }"), "text-after-nul at \0");
    assert_eq!(load_fault("dmsg a\n\0\0\n"), "loads");
}

#[test]
fn a_script_in_any_wide_or_marked_encoding_names_it_and_keeps_its_declarations() {
    let text = "var string tune;\nfunc void\nplay(void) { }";
    let little_endian = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(Vec<u8>, &str); 4] = [
        (format!("\u{FEFF}{text}").into(), "byte-order-mark"),
        (little_endian(&format!("\u{FEFF}{text}")), "byte-order-mark"),
        (little_endian(text), "utf-16"),
        (text.encode_utf16().flat_map(u16::to_be_bytes).collect(), "utf-16"),
    ];
    for (bytes, code) in files {
        let script = parse(&bytes);
        assert_eq!(script.load_fault.unwrap().kind.field(), Some(code));
        assert_eq!(listed(&script.globals), ["tune"]);
        assert_eq!(listed(&script.functions), ["play"]);
    }
}

#[test]
fn a_function_header_may_span_lines() {
    let script = parse(b"func void\nplay(\nstring tune = hum)\n{\nsound_music_start(tune);\n}");
    assert_eq!(listed(&script.functions), ["play"]);
    assert_eq!(listed(&script.values), ["hum", "tune"]);
    assert!(script.plays_computed_name && script.bare_words.is_empty());
}

#[test]
fn a_volume_or_fade_time_that_is_no_number_is_a_bad_call() {
    assert_eq!(bad_calls("sound_music_start hum loud"), ["volume-not-a-number at loud"]);
    assert_eq!(bad_calls("sound_impulse_play(tap, \"1\");"), ["volume-not-a-number at \"1\""]);
    assert_eq!(bad_calls("sound_music_volume hum true"), ["volume-not-a-number at true"]);
    assert_eq!(bad_calls("sound_music_volume hum 0 slow"), ["seconds-not-a-number at slow"]);
    assert_eq!(bad_calls("sound_music_volume hum"), ["no-volume at sound_music_volume"]);
    assert!(bad_calls("sound_music_volume(hum, level - 1, pick(2));").is_empty());
}

#[test]
fn a_word_for_a_number_in_parentheses_may_be_a_variable() {
    let script = parse(b"func a(float own) { sound_music_volume(hum, own, other); }");
    let words: Vec<_> =
        script.words_as_numbers.iter().map(|passed| passed.word.to_string()).collect();
    assert_eq!(words, ["other"]);
    assert!(script.bad_calls.is_empty());
}

#[test]
fn a_volume_is_from_0_to_1() {
    assert_eq!(bad_calls("sound_music_start hum 1.01"), ["volume-out-of-range at 1.01"]);
    assert_eq!(bad_calls("sound_music_volume(hum, -1);"), ["volume-out-of-range at -1"]);
    assert!(bad_calls("sound_music_start hum 1\nsound_music_volume hum 0 2").is_empty());
}

#[test]
fn a_fade_is_too_slow_if_it_is_so_from_any_volume_that_the_sound_may_have() {
    assert_eq!(bad_calls("sound_music_volume hum 0 16.7"), ["slow-fade at 16.7"]);
    assert_eq!(bad_calls("sound_music_volume hum .5 9"), ["slow-fade at 9"]);
    assert!(bad_calls("sound_music_volume hum 0 16.6\nsound_music_volume hum .6 10").is_empty());

    let after = |before: &str| bad_calls(&format!("{before}\nsound_music_volume hum .2 5"));
    assert_eq!(after("sound_music_start hum 0"), ["slow-fade at 5"]);
    assert!(after("sound_music_start hum").is_empty());
    assert!(after("sound_music_start hum .2").is_empty());
    assert!(after("sound_music_start other 0").is_empty());
    assert!(after("sound_music_start hum 0\nsleep 60").is_empty());
}

#[test]
fn a_call_with_too_many_or_too_few_arguments_is_a_bad_call() {
    assert_eq!(bad_calls("sound_music_start hum 1 3 4"), ["extra-argument at 3"]);
    assert_eq!(bad_calls("sound_music_stop(hum, 3);"), ["extra-argument at 3"]);
    assert_eq!(bad_calls("chr_talk 0 line 0 0 high"), ["talk-priority at high"]);
    assert_eq!(bad_calls("sound_music_start\n(hum)"), ["no-name at sound_music_start"]);
    assert!(bad_calls("chr_talk 0 line 0 0\nsound_dialog_play_interrupt").is_empty());
}

#[test]
fn a_forked_call_cannot_wait() {
    let cannot_wait = ["cannot-wait at sound_dialog_play_block"];
    assert_eq!(bad_calls("fork sound_dialog_play_block line"), cannot_wait);
    assert_eq!(bad_calls("schedule sound_dialog_play_block(line) at 0;"), cannot_wait);
    assert!(bad_calls("schedule sound_dialog_play_block(line) at 1;").is_empty());
    assert!(bad_calls("fork sound_dialog_play line\nsound_dialog_play_block").is_empty());
}

#[test]
fn arklites_commands_are_read() {
    let text = "ark_sound_dialog_play_overlap a\nark_sound_dialog_play_interrupt b true\n\
                ark_sound_dialog_stop_all true";
    assert_eq!(plays(text), ["a", "b"]);
    assert!(bad_calls(text).is_empty() && parse(text.as_bytes()).unknown_calls.is_empty());
}

/// Returns whether the line `second` is noted as coming on top of another.
fn is_hasty(before: &str) -> bool {
    let script = parse(format!("{before}\nsound_dialog_play second").as_bytes());
    script.hasty_lines.iter().any(|hasty| *hasty.line.value == *b"second")
}

#[test]
fn a_line_is_hasty_if_nothing_since_the_last_one_can_wait() {
    for before in [
        "sound_dialog_play first",
        "sound_dialog_play_block first",
        "sound_dialog_play_interrupt(first);",
        "sound_dialog_play first\ncm_interpolate camera 60\ncount = 1\nsound_music_stop hum",
        "sound_dialog_play first\nif (count eq 1)",
    ] {
        assert!(is_hasty(before), "{before:?}");
    }
}

#[test]
fn a_line_is_not_hasty_after_a_wait_or_in_another_branch() {
    for before in [
        "sound_dialog_play first\nsleep count",
        "sound_dialog_play first\nsleep 60 + count",
        "sound_dialog_play first\nif (count eq 1) sleep 60",
        "sound_dialog_play first\nsound_dialog_play_block pause",
        "sound_dialog_play first\nsound_dialog_play_block",
        "sound_dialog_play first\ncm_interpolate_block camera 60",
        "sound_dialog_play first\na_function",
        "sound_dialog_play first\ncount = a_function();",
        "sound_dialog_play first\nark_sound_dialog_stop_all",
        "sound_dialog_play first\nreturn",
        "if (count eq 1) sound_dialog_play first\nif (count eq 2)",
        "if (count eq 1)\nsound_dialog_play first\nelse",
        "if (count eq 1) {\nsound_dialog_play first\n}",
        "schedule sound_dialog_play(first) at 600;",
        "chr_talk 0 first 0 0",
        "ark_sound_dialog_play_overlap first",
    ] {
        assert!(!is_hasty(before), "{before:?}");
    }
}

#[test]
fn the_sleeps_between_two_lines_add_up() {
    let text = "sound_dialog_play a\nsleep 5\nsound_dialog_play b\nsleep f30\ndoor_open 1\nsleep(12);\nsound_dialog_play c";
    let ticks = parse(text.as_bytes()).hasty_lines.into_iter().map(|line| line.ticks_after);
    assert_eq!(Vec::from_iter(ticks), [5, 42]);
}
