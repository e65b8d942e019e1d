//! A mod answers for what it makes worse, with a game and with its index alike.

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
    assert_eq!(report.findings(), of_index.findings());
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
