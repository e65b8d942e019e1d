//! A mod answers for what it makes worse, with a game and with its index alike.

use super::rule;
use crate::support::*;

const SCRIPT: &str = "IGMD/lab/main.bsl";
const TWO_LINES: &str =
    "sound_dialog_play hello\nsleep f30\ncm_reset\nsleep 15\nsound_dialog_play bye\n";

fn take(name: &str, ticks: u16) -> Resource {
    Resource::sound(name, Sound::PCM.playing(Signal::TONE, ticks))
}

fn line(key: &str) -> [Resource; 3] {
    let sound = format!("{key}.aif");
    let once = Ambient { flags: 2, ..Ambient::of(key) };
    [Resource::osbd(&format!("{key}.amb"), once), group(key, &[&sound]), take(&sound, 30)]
}

/// It has two lines, and the music `lost`, whose SNDD never shipped.
fn stock(script: &str) -> Tree {
    let lost = [ambient("lost", "lost"), impulse("lost", "lost"), group("lost", &["lost.aif"])];
    let level0 = level0([line("hello"), line("bye")].into_iter().flatten().chain(lost));
    Tree::of_levels([level0, Level::new(3, [lab()]), Level::new(14, [])]).with_file(SCRIPT, script)
}

/// Lints on the game and on its index, which must agree. Returns the report for the game.
#[track_caller]
fn lint_on(game: &Tree, the_mod: &Tree) -> Report {
    let folder = Folder::empty().with("game", game).with("mod", the_mod);
    assert_eq!(folder.run("index game -o index.json").code, 0);
    let [report, of_index] =
        ["game", "index.json"].map(|base| folder.lint(&format!("mod --base {base}")));
    let keys = "severity rule resource target file line message";
    assert_eq!(report.list(keys), of_index.list(keys));
    report
}

fn script(path: &str, text: &str) -> Tree {
    Tree::default().with_file(path, text)
}

#[test]
fn a_take_may_fill_the_sleeps_and_no_more() {
    let game = stock(TWO_LINES);
    assert_eq!(lint_on(&game, &sources([take("hello.aif", 45)])).rules(), NOTHING);
    let report = lint_on(&game, &sources([take("hello.aif", 47)]));
    assert_eq!(report.list("rule target file"), ["dropped-dialogue bye mod/SNDDhello.aif.wav"]);
    assert!(report.list("help")[0].contains("Cut the take of `hello` to 0.75 s"));
}

#[test]
fn a_higher_pitch_frees_the_line_sooner() {
    let fast = Group { pitch: 2.0, ..Group::of(["hello.aif"]) };
    let the_mod = sources([take("hello.aif", 80), Resource::osbd("hello.grp", fast)]);
    assert_eq!(lint_on(&stock(TWO_LINES), &the_mod).rules(), NOTHING);
}

#[test]
fn a_line_that_the_stock_take_drops_too_is_not_the_mods_fault() {
    let game = stock(&TWO_LINES.replace("f30", "1"));
    assert_eq!(lint_on(&game, &sources([take("hello.aif", 47)])).rules(), NOTHING);
}

#[test]
fn a_script_that_waits_for_the_longer_take_is_clean() {
    let waiting = TWO_LINES.replace("play bye", "play_block bye");
    let the_mod = sources([take("hello.aif", 47)]).with_file(SCRIPT, waiting);
    assert_eq!(lint_on(&stock(TWO_LINES), &the_mod).rules(), NOTHING);
}

#[test]
fn an_index_without_timed_lines_says_what_it_cannot_tell() {
    let folder = Folder::empty()
        .with("game", &stock(TWO_LINES))
        .with("mod", &sources([take("hello.aif", 47)]));
    folder.run("index game -o index.json");
    folder.write("index.json", folder.read("index.json").replace("timed_lines", "unknown_key"));
    let report = folder.lint("mod --base index.json");
    assert!(report.findings().is_empty() && report.has_note("which stock lines a longer take"));
}

#[test]
fn silent_stock_sound() {
    rule("silent-stock-sound")
        .on_base(stock(""))
        .fires_on(script("lab/extra.bsl", "sound_music_start lost\n"))
        .but_not_on(
            sources([take("lost.aif", 6)]).with_file("lab/extra.bsl", "sound_music_start lost\n"),
        );
}

#[test]
fn a_resource_or_osbd_that_names_a_silent_stock_sound_is_an_error() {
    let the_mod = sources([door("lost"), impulse("own", "lost"), alternating("busy", 2, "lost")]);
    let found = lint_on(&stock(""), &the_mod).list("severity rule target");
    assert_eq!(found, ["error silent-stock-sound lost"; 3]);
}

#[test]
fn a_copy_may_keep_a_silent_play_or_link_but_not_add_one() {
    let line = "sound_music_start lost\n";
    let game = stock(line);
    let copies = with_a_new_sound(sources([impulse("lost", "lost")]).with_file(SCRIPT, line));
    assert_eq!(lint_on(&game, &copies).rules(), NOTHING);
    assert_eq!(lint_on(&game, &script(SCRIPT, &line.repeat(2))).rules(), ["silent-stock-sound"]);
}

#[test]
fn a_stock_sound_that_is_only_partly_silent_may_be_played() {
    let partly = [ambient("part", "part"), group("part", &["beep.aif", "gone.aif"])];
    let game = Tree::of_levels([level0(partly), Level::new(3, [lab()])]).with_file(SCRIPT, "");
    assert_eq!(
        lint_on(&game, &script("lab/extra.bsl", "sound_music_start part\n")).rules(),
        NOTHING
    );
}

#[test]
fn the_mods_own_broken_group_is_the_one_finding() {
    let the_mod = sources([group("hello", &["gone.aif"])])
        .with_file("lab/extra.bsl", "sound_music_start hello\n");
    assert_eq!(lint_on(&stock(""), &the_mod).rules(), ["missing-sound"]);
}

#[test]
fn a_level_that_was_silent_already_is_not_blamed_on_a_mod_that_mends_another() {
    let line = "sound_music_start lost\n";
    let mending = Tree::default().with_tree("level14_Final/", sources([take("lost.aif", 6)]));
    assert_eq!(lint_on(&stock(line), &mending).rules(), NOTHING);
    assert_eq!(lint_on(&stock(line), &mending.clone().with_file(SCRIPT, line)).rules(), NOTHING);
    assert_eq!(
        lint_on(&stock(""), &mending.with_file(SCRIPT, line)).rules(),
        ["sound-not-in-level"]
    );
}

#[test]
fn a_stock_play_that_the_mod_takes_out_of_its_level_is_an_error() {
    let moved = sources([group("hello", &["far.aif"])])
        .with_tree("level14_Final/", sources([take("far.aif", 6)]));
    assert_eq!(
        lint_on(&stock("sound_music_start hello\n"), &moved).rules(),
        ["sound-not-in-level"]
    );
}

#[test]
fn a_misspelt_replacement_names_the_sound_that_was_meant() {
    let the_mod = sources([take("helllo.aif", 30), ambient("helo", "beep"), take("other.aif", 30)]);
    let found = lint_on(&stock(""), &the_mod).list("rule resource target");
    assert_eq!(
        found,
        ["missed-replacement OSBDhelo.amb hello", "missed-replacement SNDDhelllo.aif hello.aif"]
    );
}

#[test]
fn a_recording_with_a_stock_name_is_reported_unless_it_is_a_master() {
    let with_mp3 = |path: &str| sources([take("bye.aif", 20)]).with_file(path, "ID3");
    for path in ["hello.mp3", "takes/Hello.flac", "helllo.ogg"] {
        assert_eq!(
            lint_on(&stock(""), &with_mp3(path)).list("rule target"),
            ["missed-replacement hello.aif"],
            "{path}"
        );
    }
    for path in ["masters/bye.mp3", "docs/preview.mp3"] {
        assert_eq!(lint_on(&stock(""), &with_mp3(path)).rules(), NOTHING, "{path}");
    }
}

#[test]
fn only_a_mods_own_audio_at_the_wrong_rate_is_an_error() {
    let fast = |ticks| {
        Resource::sound(
            "fast.aif",
            Sound { rate: 44_100, ..Sound::PCM }.playing(Signal::TONE, ticks),
        )
    };
    let stock = game([group("fast", &["fast.aif"]), fast(30)]);
    assert_eq!(lint(&stock).list("severity rule"), ["warning sample-rate"]);
    assert_eq!(lint_on(&stock, &with_a_new_sound(sources([fast(30)]))).rules(), NOTHING);
    assert_eq!(lint_on(&stock, &sources([fast(20)])).list("severity rule"), ["error sample-rate"]);
    assert_eq!(
        lint_on(&stock, &sources([group("own", &["fast.aif"])])).list("severity rule"),
        ["warning sample-rate"]
    );
}

#[test]
fn platform_gap() {
    let package = |mac: &[&str]| {
        let mut tree = Tree::default();
        for (folder, edition, names) in
            [("win_only", Windows, &["hello.aif", "bye.aif"][..]), ("mac_only", Mac, mac)]
        {
            for name in names {
                let audio = Resource::sound(name, Sound::MONO.playing(Signal::TONE, 30));
                tree.add_oni(&format!("80100Dub/oni/{folder}/level0_Final/"), &audio, edition);
            }
        }
        tree
    };
    assert_eq!(lint_on(&stock(""), &package(&[])).rules(), NOTHING);
    assert_eq!(
        lint_on(&stock(""), &package(&["hello.aif"])).list("resource platform"),
        ["SNDDbye.aif mac"]
    );
    rule("platform-gap")
        .on_base(stock(""))
        .fires_on(package(&["hello.aif"]))
        .but_not_on(package(&["hello.aif", "bye.aif"]));
}

#[test]
fn a_replacement_under_the_name_of_a_copy_is_missed() {
    for name in ["hello.aiff", "hello (1).aif", "hello.aif - Copy", "hello copy.aif"] {
        let found = lint_on(&stock(""), &sources([take(name, 30)])).list("rule target");
        assert_eq!(found, ["missed-replacement hello.aif"], "{name}");
    }
    let beside_the_real_one = sources([take("hello.aif", 30), take("hello (1).aif", 30)]);
    assert_eq!(lint_on(&stock(""), &beside_the_real_one).rules(), NOTHING);
}

#[test]
fn a_silent_play_is_excused_only_in_the_level_that_had_it() {
    let lost = [ambient("lost", "lost"), group("lost", &["lost.aif"])];
    let game =
        Tree::of_levels([level0(lost), Level::new(3, [placed(&["lost"])]), Level::new(4, [])]);
    let rules_in = |level: u8| {
        let folder = format!("level{level}_Final/");
        let copy = Tree::default().with_oni(&folder, &placed(&["lost"]), Windows);
        lint_on(&game, &with_a_new_sound(copy)).rules()
    };
    assert_eq!(rules_in(3), NOTHING);
    assert_eq!(rules_in(4), ["silent-stock-sound"]);
}
