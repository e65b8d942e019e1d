//! The rules that listen to the samples, and whose audio is decoded.

use crate::rules::rule;
use crate::support::*;

const PLAY_ONCE: u32 = 2;

/// The SNDD `hum.aif`, with this many ticks of the signal.
fn hum(signal: Signal, ticks: u16) -> Resource {
    Resource::sound("hum.aif", Sound::MONO.playing(signal, ticks))
}

fn hum_at(amplitude: u32) -> Resource {
    hum(Signal::Tone { amplitude }, 12)
}

/// An ambient with these flags, its group, and `sound`, which is `hum.aif`.
fn chain(flags: u32, sound: Resource) -> [Resource; 3] {
    let ambient = Resource::osbd("hum.amb", Ambient { flags, ..Ambient::of("hum") });
    [ambient, group("hum", &["hum.aif"]), sound]
}

fn looped(signal: Signal) -> Tree {
    sources(chain(0, hum(signal, 12)))
}

/// A game that has `hum.aif` as a tone of this amplitude.
fn stock(amplitude: u32) -> Tree {
    game(chain(0, hum_at(amplitude)))
}

fn lint_on(game: &Tree, the_mod: &Tree) -> Report {
    Folder::empty().with("game", game).with("mod", the_mod).lint("mod --base game")
}

fn with_bad_predictor(tree: Tree) -> Tree {
    tree.with_bytes("SNDDhum.aif samples", &[7])
}

#[test]
fn bad_audio_data() {
    let valid = looped(Signal::TONE);
    rule("bad-audio-data").fires_on(with_bad_predictor(valid.clone())).but_not_on(valid);
}

#[test]
fn bad_data_is_blamed_on_its_byte_and_a_bad_header_on_its_field() {
    let plugin = Tree::of_levels([Level::new(0, [hum_at(8000)]).plugin("Mod")]);
    for valid in [sources([hum_at(8000)]), singles([hum_at(8000)]), plugin] {
        let samples = valid.mark("SNDDhum.aif samples");
        let mut damaged = valid.clone();
        damaged.file(&samples.file)[samples.offset + 1024] = 7;
        assert_eq!(
            lint(&damaged).list("rule file offset length"),
            [format!("bad-audio-data {} {} 1", samples.file, samples.offset + 1024)]
        );
        let field = "SNDDhum.aif block_frames";
        assert_findings(&valid.with_number(field, 2036), &[("bad-audio-data", field)]);
    }
}

/// The source of `hum.aif` for this edition, without so many bytes at its end.
fn source_lacking(bytes: usize, edition: Edition) -> Tree {
    let mut tree = Tree::default();
    tree.add_source("", &hum_at(8000), edition);
    let file = tree.file(&tree.mark("SNDDhum.aif samples").file);
    file.truncate(file.len() - bytes);
    tree
}

#[test]
fn truncated_audio() {
    rule("truncated-audio")
        .fires_on(source_lacking(513, Windows))
        .but_not_on(source_lacking(512, Windows));
}

#[test]
fn an_aifc_file_that_is_cut_short_is_reported_too() {
    assert_eq!(lint(&source_lacking(1000, Mac)).rules(), ["truncated-audio"]);
}

#[test]
fn silent_audio() {
    rule("silent-audio")
        .fires_on(looped(Signal::Silence))
        .but_not_on(looped(Signal::Tone { amplitude: 60 }));
}

#[test]
fn silence_may_mute_a_stock_sound() {
    let muted = sources([hum(Signal::Silence, 12)]);
    assert_eq!(lint_on(&stock(8000), &muted).rules(), NOTHING);
    assert_eq!(lint_on(&game([]), &muted).rules(), ["silent-audio"]);
    assert_eq!(Folder::of(&muted).lint(".").rules(), NOTHING, "without a base it may be a mute");
}

#[test]
fn loop_seam() {
    let padded = Signal::Padded { frames: 700 };
    rule("loop-seam")
        .fires_on(looped(padded))
        .but_not_on(sources(chain(PLAY_ONCE, hum(padded, 12))));
}

#[test]
fn a_click_is_a_seam_only_where_a_sound_follows_itself() {
    let cut = || hum(Signal::CutAtItsPeak, 12);
    assert_eq!(
        lint(&looped(Signal::CutAtItsPeak)).list("message"),
        ["`SNDDhum.aif` jumps by 24% of full scale where the loop joins"]
    );
    assert_eq!(lint_on(&stock(8000), &sources([cut()])).rules(), ["loop-seam"]);
    let parts = group("hum", &["hum.aif", "next.aif"]);
    assert_clean(&sources([ambient("hum", "hum"), parts, cut(), mono("next.aif")]));
}

#[test]
fn a_gap_is_placed_at_the_start_or_the_end_of_a_loop() {
    let silent_at = |spans: &[(usize, usize)]| {
        let sound = Resource::sound("hum.aif", Sound::PCM.playing(Signal::TONE, 60));
        let mut tree = sources(chain(0, sound));
        let Mark { file, offset, .. } = tree.mark("SNDDhum.aif samples");
        for (start, end) in spans {
            tree.file(&file)[offset..][2 * start..2 * end].fill(0);
        }
        lint(&tree).list("message").join("")
    };
    assert_eq!(silent_at(&[(0, 450)]), "`SNDDhum.aif` has 20 ms of silence at the loop's start");
    assert_eq!(
        silent_at(&[(0, 450), (21_600, 22_050)]),
        "`SNDDhum.aif` has 40 ms of silence at the loop's end and start"
    );
}

#[test]
fn padding_is_a_gap_only_at_an_end_that_another_piece_joins() {
    let messages = |tracks: [&str; 5], flags| {
        let ambient = Resource::osbd("song.amb", Ambient { flags, ..Ambient::of_tracks(tracks) });
        let padded = hum(Signal::Padded { frames: 700 }, 12);
        let groups = [group("hum", &["hum.aif"]), group("both", &["hum.aif", "beep.aif"])];
        lint(&sources(groups.into_iter().chain(beep()).chain([ambient, padded]))).list("message")
    };
    let gap = ["`SNDDhum.aif` has 31 ms of silence at its end, where another piece joins it"];
    assert_eq!(messages(["", "both", "", "", ""], 0), gap);
    assert_eq!(messages(["", "beep", "", "hum", ""], 0), gap);
    assert_eq!(messages(["", "hum", "", "", "beep"], PLAY_ONCE), gap);
    assert_eq!(messages(["", "both", "", "", ""], PLAY_ONCE), NOTHING);
    assert_eq!(messages(["", "beep", "", "", "hum"], 0), NOTHING);
    assert_eq!(messages(["hum", "beep", "", "", ""], 0), NOTHING);
}

#[test]
fn loop_points_are_lost_unless_they_hold_the_whole_loop() {
    let messages = |flags, frames| {
        let take = Take { loop_points: Some(frames), ..Take::tone(22_050, 441.0, 1.0) };
        lint(&sources(chain(flags, mono("hum.aif"))).with_file("SNDDhum.aif.wav", take.wav()))
            .list("message")
    };
    let lost = ["`SNDDhum.aif` has loop points at 0.50 s and 1.00 s, which the game ignores"];
    assert_eq!(messages(0, 11_025..22_050), lost);
    assert_eq!(messages(0, 0..22_049), NOTHING);
    assert_eq!(messages(PLAY_ONCE, 11_025..22_050), NOTHING);
}

/// A line of one second, with this stored duration, and a script that runs `command` on it.
fn line(command: &str, ticks: u32) -> Tree {
    singles(chain(PLAY_ONCE, hum(Signal::TONE, 60)))
        .with_number("SNDDhum.aif duration", ticks)
        .with_file("IGMD/global/talk.bsl", format!("func main {{\n\t{command} hum\n}}\n"))
}

#[test]
fn wrong_duration() {
    rule("wrong-duration")
        .fires_on(line("sound_dialog_play", 56))
        .but_not_on(line("sound_dialog_play", 57));
    assert_clean(&line("sound_dialog_play", 0));
    assert_clean(&line("sound_ambient_start", 30));
}

#[test]
fn loudness_change() {
    rule("loudness-change")
        .on_base(stock(2000))
        .fires_on(sources([hum_at(10_000)]))
        .but_not_on(sources([hum_at(6000)]));
}

#[test]
fn a_sound_is_compared_with_the_one_in_any_level_unless_that_is_silent() {
    let in_level_3 = |sound| Tree::of_levels([level0([]), Level::new(3, [sound])]);
    let quiet = sources([hum_at(2000)]);
    let report = lint_on(&in_level_3(hum_at(20_000)), &quiet);
    assert!(report.list("message")[0].contains("is 20 dB quieter"), "{:?}", report.list("message"));
    assert_eq!(lint_on(&in_level_3(hum(Signal::Silence, 12)), &quiet).rules(), NOTHING);
}

#[test]
fn an_index_has_the_loudness_and_one_of_version_1_says_that_it_has_not() {
    let folder = Folder::empty().with("game", &stock(2000)).with("mod", &sources([hum_at(10_000)]));
    assert_eq!(folder.run("index game -o new.json").code, 0);
    let on_index = folder.lint("mod --base new.json");
    assert_eq!(on_index.rules(), ["loudness-change"]);
    assert_eq!(on_index.list("message"), folder.lint("mod --base game").list("message"));

    let old = r#"{"format": "osbd-lint index", "version": 1, "has_unread_plays": false, "osbds": [],
        "sounds": [["SNDDhum.aif", [0], ["ms-adpcm", 1, 22050, 12, 2231]]],
        "referrers": [], "scripts": []}"#;
    let on_old = folder.write("old.json", old).lint("mod --base old.json");
    assert_eq!(on_old.rules(), NOTHING);
    assert!(on_old.has_note("`loudness-change`, as the index lacks the loudness"));
}

#[test]
fn an_unchanged_copy_of_a_stock_sound_brings_no_fault() {
    let padded = |frames| hum(Signal::Padded { frames }, 12);
    let game = game(chain(0, padded(700)));
    assert_eq!(lint_on(&game, &with_a_new_sound(singles([padded(700)]))).rules(), NOTHING);
    assert_eq!(lint_on(&game, &singles([padded(800)])).rules(), ["loop-seam"]);
}

#[test]
fn platform_lengths() {
    let with_mac = |ticks| looped(Signal::TONE).with_source("", &hum(Signal::TONE, ticks), Mac);
    rule("platform-lengths").fires_on(with_mac(20)).but_not_on(with_mac(18));
}

#[test]
fn clipped_audio() {
    let pcm = |amplitude| {
        sources([Resource::sound("shot.aif", Sound::PCM.playing(Signal::Tone { amplitude }, 6))])
    };
    rule("clipped-audio")
        .with_args("-W clipped-audio")
        .fires_on(pcm(40_000))
        .but_not_on(pcm(32_767));
    assert_clean(&pcm(40_000));
}

#[test]
fn a_games_audio_is_decoded_on_request() {
    let folder = Folder::of(&with_bad_predictor(stock(8000)));
    let unasked = folder.lint(".");
    assert_eq!((unasked.rules().len(), unasked.summary("decoded_sounds")), (0, &0.into()));
    let asked = folder.lint(". --audio");
    assert_eq!(asked.rules(), ["bad-audio-data"]);
    assert_eq!(asked.summary("decoded_sounds"), 2);
    assert_eq!(
        folder.write("osbd-lint.toml", "audio = true").lint(".").rules(),
        ["bad-audio-data"]
    );
}

#[test]
fn in_a_game_only_plugins_get_the_warnings() {
    let padded = || hum(Signal::Padded { frames: 700 }, 12);
    assert_eq!(lint_with(&game(chain(0, padded())), "--audio").rules(), NOTHING);
    let [ambient, group, sound] = chain(0, padded());
    let with_plugin = game([ambient, group]).with_level(Level::new(0, [sound]).plugin("Mod"));
    assert_eq!(lint_with(&with_plugin, "--audio").rules(), ["loop-seam"]);
}

#[test]
fn a_replaced_sound_that_cannot_be_decoded_is_noted() {
    let report = lint_on(&with_bad_predictor(stock(2000)), &sources([hum_at(10_000)]));
    assert_eq!(report.rules(), NOTHING);
    assert!(report.has_note("the audio of a replaced sound could not be decoded"));
}

#[test]
fn audio_whose_coding_is_not_stated_is_noted() {
    let report = assert_clean(&singles([hum_at(8000)]).with_number("SNDDhum.aif flags", 4));
    assert!(report.has_note("Audio not decoded, as its SNDD does not state"));
}

#[test]
fn audio_that_overlaps_without_end_is_not_passed_as_checked() {
    let names = (0..8).map(|number| format!("s{number}.aif"));
    let sound = Sound::PCM.playing(Signal::TONE, 6);
    let sounds = names.clone().map(|name| Resource::sound(&name, sound));
    let mut plugin = Tree::of_levels([Level::new(0, sounds).plugin("Mod")]);
    for (name, offset) in names.zip((32..).step_by(2)) {
        plugin.patch_number(&format!("SNDD{name} offset"), offset);
    }
    let report = lint_with(&plugin, "-A overlapping-data --deny-warnings");
    assert!(report.has_note("too many SNDDs overlap"));
    assert_eq!(report.summary("passed"), false);
}

#[test]
fn a_package_is_stale_if_only_the_samples_differ() {
    let package = |amplitude| {
        sources([hum_at(8000)]).with_oni(
            "80100Mod/oni/win_only/level0_Final/",
            &hum_at(amplitude),
            Windows,
        )
    };
    assert_eq!(lint_with(&package(8000), "--platform windows").rules(), NOTHING);
    assert_eq!(
        lint_with(&package(7000), "--platform windows").list("message"),
        ["`SNDDhum.aif` is not what `80100Mod` holds: it holds other audio there"]
    );
}

#[test]
fn a_command_names_the_folder_only_if_that_is_safe() {
    let help = |name: &str| {
        let folder = Folder::empty().with(name, &Tree::default().with_file("SNDDbell.mp3", "ID3"));
        Run::of(command_in(&folder.path(""), "--format json").arg(name))
            .report()
            .list("help")
            .remove(0)
    };
    assert!(help("My Mod").contains(r#"`osbd-lint build "My Mod" -o 80100MyMod.zip`"#));
    assert!(help("$5 Mod").contains("`osbd-lint build path/to/sources -o "));
}

#[test]
fn an_end_that_one_ambient_joins_counts_whatever_the_others_do() {
    for [leading, trailing] in [["a", "b"], ["b", "a"]] {
        let song =
            |key: &str, tracks| Resource::osbd(&format!("{key}.amb"), Ambient::of_tracks(tracks));
        let songs = [
            song(leading, ["", "beep", "", "hum", ""]),
            song(trailing, ["", "beep", "", "", "hum"]),
        ];
        let padded = [group("hum", &["hum.aif"]), hum(Signal::Padded { frames: 700 }, 12)];
        let report = lint(&sources(songs.into_iter().chain(padded).chain(beep())));
        assert_eq!(report.list("rule resource"), ["loop-seam SNDDhum.aif"]);
    }
}

#[test]
fn a_sound_that_one_ambient_loops_is_a_loop_whatever_the_others_do() {
    for [looping, leading] in [["a", "b"], ["b", "a"]] {
        let tracks = Ambient::of_tracks(["", "beep", "", "hum", ""]);
        let songs = [ambient(looping, "hum"), Resource::osbd(&format!("{leading}.amb"), tracks)];
        let clicking = [group("hum", &["hum.aif"]), hum(Signal::CutAtItsPeak, 12)];
        let report = lint(&sources(songs.into_iter().chain(clicking).chain(beep())));
        assert_eq!(report.list("rule resource"), ["loop-seam SNDDhum.aif"]);
    }
}
