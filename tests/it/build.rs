//! `build`: what goes in, what comes out, and what is refused.

use std::fs;

use crate::rules::rule;
use crate::support::*;

const PLAY_ONCE: u32 = 2;
const CONFIG: &str = "[build]\n";

fn take() -> Take {
    Take::tone(44_100, 440.0, 0.2)
}

/// ffmpeg made each of these from a tenth of a second of a sine.
fn seed(name: &str) -> Vec<u8> {
    fs::read(repository(&format!("corpus/recording/seed-{name}"))).unwrap()
}

/// An ambient with these flags, and its group, which names `KEY.aif`.
fn records(key: &str, flags: u32, channels: u32) -> [Resource; 2] {
    let ambient = Resource::osbd(&format!("{key}.amb"), Ambient { flags, ..Ambient::of(key) });
    let group = Group { channels, ..Group::of([format!("{key}.aif")]) };
    [ambient, Resource::osbd(&format!("{key}.grp"), group)]
}

/// A game with the mono lines `Line1` to `Line5`, and the stereo loop `hum`.
fn stock() -> Tree {
    let tone = |sound: Sound| sound.playing(Signal::Tone { amplitude: 6000 }, 12);
    let keys = (1..=5).map(|number| format!("Line{number}"));
    let lines = keys.clone().flat_map(|key| records(&key, PLAY_ONCE, 1));
    let hum = [Resource::sound("hum.aif", tone(Sound::STEREO))];
    let audio = keys.map(|key| Resource::sound(&format!("{key}.aif"), tone(Sound::MONO)));
    let level0 = level0(lines.chain(records("hum", 0, 2)).chain(hum));
    Tree::of_levels([level0, Level::new(3, audio.chain([lab()]))])
}

fn with_stock(the_mod: Tree) -> Folder {
    Folder::empty().with("game", &stock()).with("mod", &the_mod)
}

fn one_file(path: &str, bytes: impl Into<Vec<u8>>) -> Tree {
    Tree::default().with_file(path, bytes)
}

fn build(folder: &Folder, more_args: &str) -> Report {
    folder.lint(&format!("build mod --base game -o 80100Mod {more_args}"))
}

fn package(folder: &Folder) -> Tree {
    Tree::read(&folder.path("80100Mod")).unwrap()
}

fn paths(tree: &Tree) -> Vec<&str> {
    tree.files.keys().map(String::as_str).collect()
}

fn sound_path(platform: &str, key: &str) -> String {
    format!("oni/{platform}_only/level0_Final/SNDD{key}.aif.oni")
}

/// The line of `dump` that describes a SNDD of the package.
fn described(folder: &Folder, platform: &str, key: &str) -> String {
    folder.run(&format!("dump 80100Mod/{} --format concise", sound_path(platform, key))).stdout
}

fn entries_of(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect();
    names.sort();
    names
}

fn mixed_dub() -> Tree {
    one_file("line1.wav", Take { bits: 24, ..Take::tone(48_000, 400.0, 0.2).with_right(0.5) }.wav())
        .with_file("level3_takes/SNDDline2.aif.mp3", seed("mp3"))
        .with_file("LINE3.FLAC", seed("flac"))
        .with_file("line4.ogg", seed("vorbis"))
        .with_file("Line5.aif", take().aiff())
}

#[test]
fn a_dub_from_mixed_formats_becomes_a_zip_that_lints_clean_on_both_platforms() {
    let folder = with_stock(mixed_dub());
    let run = folder.run("build mod --base game -o 80100Dub.zip");
    assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
    snapshot("build-dub", &run.stdout);
    let report = folder.lint("80100Dub.zip --base game --deny-warnings");
    assert_eq!((report.rules().len(), report.summary("decoded_sounds")), (0, &10.into()));
    assert_eq!(report.summary("platforms").to_string(), r#"["Windows","Mac"]"#);
    assert_eq!(Tree::read(&folder.path("mod")).unwrap().files, mixed_dub().files);
}

#[test]
fn the_same_sources_give_the_same_bytes_on_any_number_of_threads() {
    let folder = with_stock(mixed_dub());
    let zip = |threads: u8| {
        assert_eq!(
            folder.run(&format!("build mod --base game -o 80100Dub.zip --threads {threads}")).code,
            0
        );
        fs::read(folder.path("80100Dub.zip")).unwrap()
    };
    assert!(zip(1) == zip(4));
}

#[test]
fn each_source_goes_where_the_installer_takes_it() {
    let patch = "@XML_TOOLS Version \"2.0\"\n@COMMAND Options \"--replace-all-values -e Priority -n High\"\n";
    let the_mod = Tree::default()
        .with_tree("level3_Final/", sources(records("new", PLAY_ONCE, 1)))
        .with_file("level3_Final/new.wav", take().wav())
        .with_file("level3_Final/line1.wav", take().wav())
        .with_file("level3_Final/OSBDhum.amb.oni-patch", patch)
        .with_oni("level3_Final/", &placed(&["new"]), Windows)
        .with_oni("", &impulse("bang", "new"), Windows)
        .with_file("scripts/Lab/more.bsl", "func more {\n\tsound_ambient_start new\n}\n")
        .with_file("notes.txt", "not for the game");
    let folder = with_stock(the_mod.clone());
    assert_eq!(build(&folder, "").list("message"), NOTHING);
    let package = package(&folder);
    let expected = [
        "Mod_Info.cfg",
        "bsl/common/Lab/more.bsl",
        "oni/common/level0_Final/OSBDbang.imp.oni",
        "oni/common/level0_Final/OSBDnew.amb.oni",
        "oni/common/level0_Final/OSBDnew.grp.oni",
        "oni/common/level3_Final/BINACJBOSound.oni",
        "oni/mac_only/level0_Final/SNDDLine1.aif.oni",
        "oni/mac_only/level3_Final/SNDDnew.aif.oni",
        "oni/win_only/level0_Final/SNDDLine1.aif.oni",
        "oni/win_only/level3_Final/SNDDnew.aif.oni",
        "patches/common/level0_Final/OSBDhum.amb.oni-patch",
    ];
    assert_eq!(paths(&package), expected);
    assert_eq!(package.files[expected[2]], the_mod.files["OSBDbang.imp.oni"]);
    let info = "AEInstallVersion -> 2.0\nNameOfMod -> Mod\nModVersion -> 1.0\nHasBSL -> Addon\nBuiltBy -> ";
    assert!(folder.read("80100Mod/Mod_Info.cfg").starts_with(info));
    assert_eq!(folder.lint("80100Mod --base game").rules(), NOTHING);
}

#[test]
fn a_recording_gets_the_channels_and_the_rate_that_play_it_as_it_was_recorded() {
    let fast = Resource::osbd("fast.grp", Group { pitch: 2.0, ..Group::of(["fast.aif"]) });
    let [fast_ambient, _] = records("fast", PLAY_ONCE, 1);
    let stereo = Take::tone(48_000, 400.0, 0.5).with_right(0.5).wav();
    let the_mod =
        sources([fast, fast_ambient, group("free", &["free.aif"]), impulse("free", "free")])
            .with_file("hum.wav", take().wav())
            .with_file("line1.wav", stereo.clone())
            .with_file("free.wav", stereo.clone())
            .with_file("fast.wav", stereo)
            .with_file("lab/talk.bsl", "func talk {\n\tsound_dialog_play fast\n}\n");
    let folder = with_stock(the_mod);
    assert_eq!(build(&folder, "").list("message"), NOTHING);
    for (platform, key, expected) in [
        ("win", "hum", "MS ADPCM stereo, 22050 Hz, 0.20 s, 4470 bytes"),
        ("mac", "hum", "compressed stereo, 22050 Hz, 0.20 s, 4692 bytes"),
        ("win", "Line1", "MS ADPCM mono, 22050 Hz, 0.50 s, 5579 bytes"),
        ("win", "free", "MS ADPCM stereo, 22050 Hz, 0.50 s"),
        ("win", "fast", "MS ADPCM mono, 44100 Hz, 0.50 s"),
        ("mac", "fast", "compressed mono, 22050 Hz, 0.50 s, 11730 bytes"),
    ] {
        let described = described(&folder, platform, key);
        assert!(described.contains(expected), "{described}");
    }
    assert_eq!(build(&folder, "--pcm").rules(), NOTHING);
    assert!(described(&folder, "win", "Line1").contains("PCM mono, 22050 Hz, 0.50 s, 22050 bytes"));
}

#[test]
fn audio_that_is_fit_for_a_platform_keeps_its_bytes_unless_an_option_changes_it() {
    let line = Resource::sound("Line1.aif", Sound::MONO.playing(Signal::TONE, 12));
    let pair = [(Windows, "win"), (Mac, "mac")].map(|(edition, platform)| {
        let source = Tree::default().with_source("", &line, edition);
        (source.get("SNDDLine1.aif samples"), source, platform)
    });
    let folder = with_stock(pair[0].1.clone().with_tree("", pair[1].1.clone()));
    for (args, is_kept) in [("", true), ("--mend-loops", true), ("--match-loudness", false)] {
        assert_eq!(build(&folder, args).rules(), NOTHING);
        for (samples, _, platform) in &pair {
            assert_eq!(
                package(&folder).files[&sound_path(platform, "Line1")].ends_with(samples),
                is_kept,
                "{args}"
            );
        }
    }
}

#[test]
fn a_package_for_one_platform_gives_the_other_nothing() {
    let folder = with_stock(sources(records("new", 0, 1)).with_file("new.wav", take().wav()));
    assert_eq!(build(&folder, "--platform mac").rules(), NOTHING);
    assert!(paths(&package(&folder))[1..].iter().all(|path| path.starts_with("oni/mac_only/")));
    assert_eq!(folder.lint("80100Mod --base game").rules(), NOTHING);
}

#[test]
fn a_source_takes_the_place_of_the_oni_that_was_made_of_it() {
    let [ambient, group] = records("new", 0, 1);
    let old = singles([group.clone(), mono("new.aif")]).with_number("OSBDnew.grp channels", 7);
    let folder = with_stock(
        sources([ambient, group]).with_file("new.wav", take().wav()).with_tree("old/", old),
    );
    let report = build(&folder, "");
    assert_eq!(report.rules(), NOTHING);
    assert!(
        report.has_note("Left out, as a source makes the same resource: `mod/old/OSBDnew.grp.oni`")
    );
}

fn configured(tree: Tree) -> Tree {
    tree.with_file("osbd-lint.toml", CONFIG)
}

#[test]
fn bad_recording() {
    let whole = seed("flac");
    rule("bad-recording")
        .on_base(stock())
        .fires_on(configured(one_file("line1.flac", &whole[..whole.len() / 2])))
        .but_not_on(configured(one_file("line1.flac", whole)));
}

#[test]
fn duplicate_source() {
    let two =
        |first, second| configured(one_file(first, take().wav()).with_file(second, take().wav()));
    rule("duplicate-source")
        .on_base(stock())
        .fires_on(two("line1.wav", "old/SNDDLine1.aif.wav"))
        .but_not_on(two("win_only/line1.wav", "mac_only/line1.wav"));
}

#[test]
fn unconverted_xml() {
    let door = configured(sources([door("")]));
    rule("unconverted-xml").on_base(stock()).fires_on(door.clone()).but_not_on(door.with_oni(
        "",
        &crate::support::door(""),
        Windows,
    ));
    let texture =
        one_file("TXMPwall.xml", "<Oni><Texture/></Oni>").with_file("pom.xml", "<project/>");
    let report = build(&with_stock(texture.with_file("line1.wav", take().wav())), "");
    assert_eq!(report.list("rule file"), ["unconverted-xml mod/TXMPwall.xml"]);
}

#[test]
fn xml_that_was_edited_after_onisplit_converted_it_is_stale() {
    let the_mod = sources([door("bang"), impulse("bang", "beep")]).with_oni("", &door(""), Windows);
    assert_eq!(
        build(&with_stock(the_mod), "").list("rule file"),
        ["stale-package mod/DOORgate.xml"]
    );
}

#[test]
fn unplayed_recording() {
    rule("unplayed-recording")
        .on_base(stock())
        .fires_on(configured(one_file("my first take.wav", take().wav())))
        .but_not_on(configured(one_file("line1.wav", take().wav())));
}

#[test]
fn without_the_game_a_replacement_is_a_guess() {
    let report = with_stock(one_file("line1.wav", take().wav())).lint("build mod -o 80100Mod");
    assert_eq!(report.rules(), ["unplayed-recording"]);
    assert!(report.list("help")[0].contains("Give `--base` your GameDataFolder"));
}

#[test]
fn a_recording_with_a_name_that_onisplit_cannot_pack_is_an_error() {
    let report = build(&with_stock(one_file("réplique.wav", take().wav())), "");
    assert!(report.list("rule file").contains(&"bad-name mod/réplique.wav".into()));
}

#[test]
fn an_error_lies_on_its_source_and_leaves_the_last_package_whole() {
    let folder = with_stock(sources(records("new", 0, 1)).with_file("new.wav", take().wav()));
    assert_eq!(build(&folder, "").rules(), NOTHING);
    let before = package(&folder);
    folder.write(
        "mod/OSBDnew.grp.xml",
        folder.read("mod/OSBDnew.grp.xml").replace("new.aif", "other.aif"),
    );
    folder.write("mod/new.wav", "");
    let report = build(&folder, "");
    assert_eq!(
        report.list("rule file"),
        ["missing-sound mod/OSBDnew.grp.xml", "bad-recording mod/new.wav"]
    );
    assert_eq!(report.summary("build")["written"], false);
    assert_eq!(package(&folder).files, before.files);
    assert_eq!(entries_of(&folder), [".git", "80100Mod", "game", "mod"]);
}

#[test]
fn a_package_that_lacks_a_source_is_not_written_even_with_the_rule_off() {
    let folder = with_stock(one_file("line1.wav", ""));
    folder.write("osbd-lint.toml", "[rules]\nbad-recording = 'off'");
    folder.run("build mod --base game -o 80100Mod").assert_refused("nothing could be made of");
    assert!(!folder.path("80100Mod").exists());
}

#[test]
fn an_earlier_package_is_replaced_whole_and_is_no_source() {
    let folder = with_stock(one_file("line1.wav", take().wav()));
    let build_here = |output: &str| {
        let args = format!("build --base ../game --deny-warnings -o {output}");
        assert_eq!(Run::of(&mut command_in(&folder.path("mod"), &args)).code, 0);
    };
    ["80100Mod", "80100Mod.zip"].into_iter().for_each(build_here);
    fs::rename(folder.path("mod/line1.wav"), folder.path("mod/line2.wav")).unwrap();
    folder.write("mod/80100Mod/.DS_Store", "");
    ["80100Mod/", "80100Mod.zip"].into_iter().for_each(build_here);
    let package = Tree::read(&folder.path("mod/80100Mod")).unwrap();
    assert_eq!(
        paths(&package),
        ["Mod_Info.cfg", &sound_path("mac", "Line2"), &sound_path("win", "Line2")]
    );
    let under_another_name = folder.lint("build mod --base game -o 80200Other");
    assert_eq!(
        under_another_name.list("rule file"),
        ["ignored-file mod/80100Mod", "ignored-file mod/80100Mod.zip"]
    );
}

#[test]
fn anything_else_in_the_packages_place_is_refused() {
    let changes: [fn(&Folder); 4] = [
        |folder| _ = folder.write("80100Mod/oni/readme.txt", "mine"),
        |folder| _ = folder.write(&format!("80100Mod/{}", sound_path("win", "Line1")), "mine"),
        |folder| {
            _ = folder.write(
                "80100Mod/Mod_Info.cfg",
                folder.read("80100Mod/Mod_Info.cfg") + "Creator -> me\n",
            )
        },
        |folder| fs::remove_file(folder.path("80100Mod/Mod_Info.cfg")).unwrap(),
    ];
    for change in changes {
        let folder = with_stock(one_file("line1.wav", take().wav()));
        assert_eq!(build(&folder, "").rules(), NOTHING);
        change(&folder);
        let changed = package(&folder);
        folder.write("80100Mod.zip", Tree::default().with_tree("80100Mod/", changed.clone()).zip());
        for output in ["80100Mod", "80100Mod.zip"] {
            folder
                .run(&format!("build mod --base game -o {output}"))
                .assert_refused("may be your own work");
        }
        assert_eq!(package(&folder).files, changed.files);
    }
}

#[test]
fn a_wrong_command_says_what_to_change() {
    let folder = with_stock(one_file("line1.wav", take().wav()));
    assert_eq!(build(&folder, "").rules(), NOTHING);
    folder.write("80200File", "mine").write("old.zip", "");
    fs::create_dir(folder.path("empty")).unwrap();
    for (args, words) in [
        ("mod", "Add `-o 80100MyMod.zip`"),
        ("mod -o MyMod.zip", "five digits"),
        ("mod -o 80200File", "it is a file"),
        ("80100Mod -o 80100Mod", "which is read"),
        ("game -o 80100Mod", "is a game"),
        ("old.zip -o 80100Mod", "Unpack it"),
        ("empty -o 80100Mod", "nothing to build in `empty`"),
        ("mod -o 80100Mod --match-loudness", "needs the stock sounds"),
    ] {
        folder.run(&format!("build {args}")).assert_refused(words);
    }
}

/// The limit on the size of a file stands in for a disk that fills up.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_last_package_whole() {
    for (output, large) in
        [("80100Mod", "line2.wav"), ("80100Mod", "TXMPwall.oni"), ("80100Mod.zip", "SNDDx.aif.oni")]
    {
        let folder = with_stock(one_file("line1.wav", take().wav()));
        let args = format!("build mod --base game --platform windows -o {output}");
        assert_eq!(folder.run(&args).code, 0);
        let before = Tree::read(&folder.path("")).unwrap();
        let bytes = match large {
            "line2.wav" => Take::tone(22_050, 441.0, 3.0).wav(),
            "TXMPwall.oni" => {
                singles([Resource { name: "TXMPwall".into(), body: Body::Filler(40_000) }])
                    .file(large)
                    .clone()
            }
            _ => singles([Resource::sound("x.aif", Sound::PCM.playing(Signal::TONE, 60))])
                .file(large)
                .clone(),
        };
        folder.write(&format!("mod/{large}"), &bytes);
        let linter = command_in(&folder.path(""), &args);
        let mut limited = std::process::Command::new("sh");
        limited
            .args(["-c", "trap '' XFSZ; ulimit -f 24; exec \"$@\"", "sh"])
            .arg(linter.get_program());
        Run::of(limited.args(linter.get_args()).current_dir(folder.path("")))
            .assert_refused(&format!("cannot write `{output}`"));
        assert!(
            Tree::read(&folder.path("")).unwrap().files
                == before.with_file(&format!("mod/{large}"), bytes).files
        );
    }
}

#[test]
fn the_config_holds_the_output_the_options_and_the_details() {
    let config = r#"
        version = 2
        paths = ["mod"]
        base = "game"
        [build]
        output = "dist/80100Mod"
        pcm = true
        name = "My dub"
        creator = "Me"
        readme = "One.\nTwo."
        incompatible-with = [70000, 70001]
        scripts = "scenario"
    "#;
    let own_info = "Creator -> Someone\r\nUnlockLevel -> 5\r\n";
    let folder = with_stock(one_file("line1.mp3", seed("mp3")).with_file("Mod_Info.cfg", own_info));
    folder.write("osbd-lint.toml", config);
    assert_eq!(
        folder.lint("build").summary("build")["recordings"][0]["codecs"]["windows"],
        "16-bit PCM"
    );
    snapshot(
        "build-mod-info",
        folder.read("dist/80100Mod/Mod_Info.cfg").split("BuiltBy").next().unwrap(),
    );
    folder
        .write("osbd-lint.toml", "[build]\noutput = 'Dub.zip'")
        .run("build")
        .assert_refused("osbd-lint.toml:2");
}

#[test]
fn under_the_table_every_command_takes_recordings_as_they_will_be_built() {
    let folder = with_stock(
        one_file("hum.wav", take().padded(0.0, 0.05).wav()).with_file("line1.mp3", seed("mp3")),
    );
    folder.write(
        "osbd-lint.toml",
        "paths = ['mod']\nbase = 'game'\n[build]\noutput = 'mod/80100Mod.zip'",
    );
    let built = folder.lint("build");
    assert_eq!(built.list("rule file"), ["loop-seam mod/hum.wav"]);
    assert_eq!(folder.lint("").findings(), built.findings());
    assert_eq!(folder.lint("mod/hum.wav").findings(), built.findings());
    assert_eq!(folder.lint("mod/line1.mp3").rules(), NOTHING);
    assert!(
        folder
            .lint("mod/80100Mod.zip")
            .list("file")
            .iter()
            .all(|file| file.starts_with("mod/80100Mod.zip/"))
    );

    let changes = folder.run("diff --format json").json();
    assert_eq!(changes["changes"][0]["resource"], "SNDDLine1.aif");
    assert_eq!(folder.run("render SNDDLine1.aif -o source.wav").code, 0);
    assert_eq!(folder.run("render SNDDLine1.aif mod/80100Mod.zip -o built.wav").code, 0);
    assert!(
        fs::read(folder.path("source.wav")).unwrap() == fs::read(folder.path("built.wav")).unwrap()
    );
}

#[test]
fn init_sets_a_folder_of_recordings_up_for_building() {
    let folder = with_stock(Tree::default()).with("My Dub/takes", &mixed_dub());
    let run = |args| Run::of(&mut command_in(&folder.path("My Dub"), args));
    let init = run("init --base ../game");
    assert!(init.stdout.contains("Next: run `osbd-lint build`"), "{}", init.stdout);
    assert_eq!(run("--deny-warnings").code, 0);
    assert_eq!(run("build --deny-warnings").code, 0);
    assert_eq!(run("80100MyDub.zip --deny-warnings").code, 0);
}

/// Lints the mod, runs the command in the help of its one finding, and lints what that wrote.
#[track_caller]
fn assert_that_the_help_mends(rule: &str, the_mod: Tree) {
    let folder = with_stock(the_mod);
    let report = folder.lint("mod --base game");
    assert_eq!(report.rules(), [rule]);
    let help = report.list("help").remove(0);
    let command = help.split('`').find_map(|part| part.strip_prefix("osbd-lint ")).expect(&help);
    assert_eq!(folder.lint(command).list("message"), NOTHING, "{command}");
    assert_eq!(folder.lint("80100MyMod.zip --base game").list("message"), NOTHING, "{command}");
}

#[test]
fn each_audio_finding_names_the_command_that_mends_it() {
    let at_game_rate = || Take::tone(22_050, 440.0, 0.2);
    let hum = |take: Take| one_file("SNDDhum.aif.wav", take.with_right(1.0).wav());
    let line = |take: Take| one_file("SNDDLine1.aif.wav", take.wav());
    assert_that_the_help_mends("loop-seam", hum(at_game_rate().padded(0.01, 0.04)));
    assert_that_the_help_mends("loop-seam", hum(Take::tone(22_050, 100.0, 0.2025)));
    assert_that_the_help_mends(
        "loop-seam",
        hum(Take { loop_points: Some(0..2205), ..at_game_rate() }),
    );
    assert_that_the_help_mends("loudness-change", line(at_game_rate().scaled(0.05)));
    assert_that_the_help_mends("loudness-change", line(at_game_rate().scaled(3.9)));
    assert_that_the_help_mends("sample-rate", line(take()));
    assert_that_the_help_mends("channel-mismatch", line(at_game_rate().with_right(1.0)));
    assert_that_the_help_mends("bad-audio-format", line(Take { bits: 24, ..at_game_rate() }));
    assert_that_the_help_mends("bad-audio-file", line(Take::tone(48_000, 400.0, 0.2)));
    assert_that_the_help_mends("bad-audio-file", one_file("SNDDLine1.aif.mp3", seed("mp3")));

    let pieces = [ambient("song", "song"), group("song", &["first.aif", "second.aif"])];
    let padded = Sound::MONO.playing(Signal::Padded { frames: 700 }, 14);
    let song = sources(pieces.into_iter().chain([Resource::sound("first.aif", padded)]));
    assert_that_the_help_mends(
        "loop-seam",
        song.with_file("SNDDsecond.aif.wav", at_game_rate().wav()),
    );

    let overstated = Sound { duration: 60, ..Sound::MONO.playing(Signal::TONE, 12) };
    let talk = one_file("lab/talk.bsl", "func talk {\n\tsound_dialog_play Line1\n}\n");
    assert_that_the_help_mends(
        "wrong-duration",
        talk.with_source("", &Resource::sound("Line1.aif", overstated), Mac),
    );
}

#[test]
fn an_unedited_rendering_stays_out_of_the_package() {
    let folder = with_stock(one_file("Line1.wav", take().wav()));
    assert_eq!(folder.run("render SNDDLine2.aif game -o mod/Line2.wav").code, 0);
    let stdout = folder.run("build mod --base game -o 80100Mod --format concise").stdout;
    assert!(stdout.contains("has not been edited since: `mod/Line2.wav`"), "{stdout}");
    let expected = ["Mod_Info.cfg".into(), sound_path("mac", "Line1"), sound_path("win", "Line1")];
    assert_eq!(paths(&package(&folder)), expected);
}

#[test]
fn audio_under_a_rarer_extension_is_read_or_refused_but_never_dropped() {
    let folder = with_stock(one_file("Line1.wave", take().wav()));
    assert_eq!(build(&folder, "").rules(), NOTHING);
    assert!(package(&folder).files.contains_key(&sound_path("win", "Line1")));
    folder.write("mod/Line2.aac", "not a format that is read");
    assert_eq!(build(&folder, "").list("rule file"), ["bad-recording mod/Line2.aac"]);
}

#[test]
fn an_rf64_gives_the_same_sound_as_its_wav() {
    let wav = take().wav();
    let data = wav.windows(4).position(|tag| tag == b"data").unwrap();
    let sizes = [b"ds64\x1c\0\0\0", &[0; 8][..], &wav[data + 4..data + 8], &[0; 16]].concat();
    let rf64 = [
        &b"RF64\xff\xff\xff\xffWAVE"[..],
        &sizes,
        &wav[12..data + 4],
        &[0xFF; 4],
        &wav[data + 8..],
        b"note\x04\0\0\0text",
    ];
    let [plain, wide] = [wav.clone(), rf64.concat()].map(|bytes| {
        let folder = with_stock(one_file("Line1.wav", bytes));
        assert_eq!(build(&folder, "").rules(), NOTHING);
        package(&folder).files
    });
    assert!(plain == wide);
}

#[test]
fn a_new_groups_recording_that_replaces_a_stock_sound_gets_a_note() {
    let is_noted = |key: &str| {
        let group = Resource::osbd(&format!("{key}.grp"), Group::of(["Line1.aif"]));
        let folder = with_stock(sources([group]).with_file("Line1.wav", take().wav()));
        let stdout = folder.run("build mod --base game -o 80100Mod --format concise").stdout;
        assert!(stdout.contains("Wrote 80100Mod"), "{stdout}");
        stdout.contains("also replaces the stock sound")
    };
    assert_eq!([is_noted("mine"), is_noted("Line1")], [true, false]);
}

#[test]
fn a_mod_info_among_the_sources_keeps_its_meaning_and_its_letters() {
    let the_mod = one_file("Mod_Info.cfg", b"NameOfMod -> Caf\xE9\r\n".to_vec())
        .with_file("lab/main.bsl", "func void main(void)\n{\n}\n");
    let folder = with_stock(the_mod);
    build(&folder, "");
    let info = folder.read("80100Mod/Mod_Info.cfg");
    assert!(info.contains("NameOfMod -> Café\n") && !info.contains("HasBSL"), "{info}");
}

#[test]
fn a_package_that_was_built_beside_its_recordings_leads_to_the_build_table() {
    let folder = Folder::empty().with("game", &stock());
    folder.write("SNDDLine1.aif.wav", Take { bits: 16, ..take() }.wav());
    folder.run("build SNDDLine1.aif.wav --base game -o 80123Dub.zip");
    let report = folder.lint("SNDDLine1.aif.wav 80123Dub.zip --base game");
    assert_eq!(report.rules(), ["sample-rate"]);
    assert!(report.list("help")[0].contains("`osbd-lint init --build`"));

    folder.run("init --base game");
    assert!(folder.read("osbd-lint.toml").contains("output = \"80123Dub.zip\""));
}

#[test]
fn each_line_of_the_mods_own_info_is_kept_whatever_ends_it() {
    let own = ["NameOfMod -> Dub", "HasBSL -> Addon", "UnlockLevel -> 5", "UnlockLevel -> 7", ""];
    let start = "AEInstallVersion -> 2.0\nNameOfMod -> Dub\nModVersion -> 1.0\nHasBSL -> Addon\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let the_mod = one_file("line1.wav", take().wav());
        let folder = with_stock(the_mod.with_file("Mod_Info.cfg", own.join(line_end)));
        let info = || {
            build(&folder, "");
            folder.read("80100Mod/Mod_Info.cfg").split("BuiltBy").next().unwrap().to_owned()
        };
        assert_eq!(info(), format!("{start}UnlockLevel -> 5\nUnlockLevel -> 7\n"));
        folder.write("osbd-lint.toml", "[build]\nunlock-levels = [9]\n");
        assert_eq!(info(), format!("{start}UnlockLevel -> 9\n"));
    }
}

#[test]
fn a_package_for_one_platform_has_no_copy_of_the_others_files() {
    let sources = Tree::default()
        .with_oni("win_only/", &impulse("here", "beep"), Windows)
        .with_oni("mac_only/", &impulse("there", "beep"), Mac);
    let folder = with_stock(sources);
    assert_eq!(build(&folder, "--platform windows").rules(), NOTHING);
    assert_eq!(
        paths(&package(&folder)),
        ["Mod_Info.cfg", "oni/win_only/level0_Final/OSBDhere.imp.oni"]
    );
}
