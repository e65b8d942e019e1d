//! `new`, the sheet for a dub, and `render` of a list.

use serde_json::json;

use crate::support::*;

const SCRIPT: &str =
    "sound_dialog_play hello\nsleep 45\nsound_dialog_play bye\nsound_music_start hello\n";

fn spoken(name: &str, ticks: u16) -> Resource {
    Resource::sound(name, Sound::PCM.playing(Signal::TONE, ticks))
}

fn line(key: &str, sound: &str) -> [Resource; 3] {
    let once = Ambient { flags: 2, ..Ambient::of(key) };
    [Resource::osbd(&format!("{key}.amb"), once), group(key, &[sound]), spoken(sound, 30)]
}

fn stock() -> Tree {
    let lines = [line("hello", "hello.aif"), line("bye", "bye.aif"), line("odd", "a;=b/\"c\".aif")];
    let level0 = level0(lines.into_iter().flatten().chain([impulse("bang", "beep"), door("")]));
    Tree::of_levels([level0, Level::new(3, [lab()])])
        .with_file("IGMD/lab/main.bsl", SCRIPT)
        .with_file("IGMD/global/=sum.bsl", "chr_talk 0 odd 0 0\n")
}

/// The mod's folder is the working directory of [`in_mod`].
fn with_takes(takes: &[(&str, Take)]) -> Folder {
    let others = Tree::default().with_file("readme.txt", "").with_file("lab/mine.bsl", "");
    let folder = Folder::empty().with("game", &stock()).with("mod", &others);
    for (name, take) in takes {
        folder.write(&format!("mod/{name}"), take.wav());
    }
    folder
}

fn in_mod(folder: &Folder, args: &str) -> Run {
    Run::of(&mut command_in(&folder.path("mod"), args))
}

fn take() -> Take {
    Take::tone(44_100, 440.0, 0.2)
}

/// Runs the `build` command that `new` printed, and lints its package.
#[track_caller]
fn assert_builds_clean(folder: &Folder, printed: &str) {
    let command = printed.lines().last().unwrap().trim().strip_prefix("osbd-lint ").unwrap();
    let built = in_mod(folder, &command.replace("path/to/GameDataFolder", "../game"));
    assert_eq!(built.code, 0, "{}{}", built.stdout, built.stderr);
    let report = folder.lint("mod/80100MyMod.zip --base game -W unused-sound");
    assert_eq!(report.list("rule message"), NOTHING);
    assert_eq!(*report.summary("platforms"), json!(["Windows", "Mac"]));
}

#[test]
fn each_kind_of_new_sound_builds_clean_with_the_lines_that_it_prints() {
    let stereo = take().with_right(0.5);
    for args in [
        "music 9theme a.wav b.wav --in SNDDin.aif.wav --out ../out.wav",
        "loop rain a.wav",
        "dialogue mine a.wav",
        "impulse creak a.wav b.wav",
    ] {
        let takes = [
            ("a.wav", take()),
            ("b.wav", stereo.clone()),
            ("SNDDin.aif.wav", take()),
            ("../out.wav", take()),
        ];
        let folder =
            with_takes(&Vec::from_iter(takes.into_iter().filter(|(name, _)| args.contains(name))));
        let printed = in_mod(&folder, &format!("new {args}")).stdout;
        let starting = |start: &str| {
            Vec::from_iter(printed.lines().map(str::trim).filter(|line| line.starts_with(start)))
                .join("\n")
        };
        folder.write(
            "mod/lab/mine.bsl",
            format!("func void mine(void)\n{{\n{}\n}}\n", starting("sound_")),
        );
        if args.starts_with("impulse") {
            folder.write("mod/DOORgate.oni-patch", starting("@"));
        }
        assert_builds_clean(&folder, &printed);
    }
}

#[test]
fn new_music_has_its_tracks_and_the_channels_of_its_recordings() {
    let folder = with_takes(&[("a.wav", take()), ("end.wav", take().with_right(0.5))]);
    snapshot("new", &in_mod(&folder, "new music theme a.wav --out end.wav").stdout);
    let ambient = folder.read("mod/OSBDtheme.amb.xml");
    assert!(ambient.contains("<OutSound>theme_out</OutSound>") && !ambient.contains("PlayOnce"));
    assert!(folder.read("mod/OSBDtheme.grp.xml").contains("<NumberOfChannels>2<"));
}

#[test]
fn new_writes_nothing_if_a_file_is_there_or_a_name_cannot_work() {
    let long = format!("{}.wav", "a".repeat(28));
    let folder = with_takes(&[("a.wav", take()), ("é.wav", take()), (&long, take())]);
    folder.write("mod/OSBDmine.grp.xml", "my work").write("mod/text.wav", "no audio");
    let before = Tree::read(&folder.path("mod")).unwrap().files;
    for (args, words) in [
        ("loop mine a.wav", "already there"),
        ("loop ../up a.wav", "cannot be the name"),
        ("loop a.wav a.wav", "cannot be the name"),
        ("music a_name_of_twenty_nine_letters a.wav --in a.wav", "longer than"),
        (&format!("loop x {long}"), "longer than"),
        ("loop x é.wav", "cannot pack"),
        ("loop x a.wav ./a.wav", "two of the recordings"),
        ("loop x text.wav", "cannot use `text.wav`"),
        ("loop x readme.txt", "not named as a recording"),
        ("copy hello", "no game"),
        ("copy helo --base ../game", "Did you mean"),
    ] {
        in_mod(&folder, &format!("new {args}")).assert_refused(words);
    }
    assert!(Tree::read(&folder.path("mod")).unwrap().files == before);
}

#[test]
fn a_copy_of_a_stock_record_changes_nothing_until_it_is_edited() {
    let folder = with_takes(&[]);
    folder.run("index game -o index.json");
    assert!(
        in_mod(&folder, "new copy hello --base ../index.json")
            .stdout
            .starts_with("Wrote OSBDhello.amb.xml and OSBDhello.grp.xml.")
    );
    assert!(in_mod(&folder, "new copy bang --base ../game").stdout.contains("OSBDbang.imp.xml"));
    assert_eq!(folder.run("diff mod --base game --format json").json()["changes"], json!([]));
}

#[test]
fn the_sheet_has_each_line_with_its_room_and_each_platforms_take() {
    let folder =
        Folder::empty().with("game", &stock()).with("mod", &sources([spoken("hello.aif", 42)]));
    let rows = folder.run("list mod --base game --kind dialogue --level 3 --format json").json();
    let keys =
        ["name", "line", "stock_seconds", "seconds_until_next", "windows_seconds", "mac_seconds"];
    let rows =
        rows["resources"].as_array().unwrap().iter().map(|row| json!(keys.map(|key| &row[key])));
    assert_eq!(
        Vec::from_iter(rows),
        [
            json!(["SNDDhello.aif", 1, 0.5, 0.75, 0.7, null]),
            json!(["SNDDbye.aif", 3, 0.5, null, null, null])
        ]
    );
    let [text, csv] = ["pretty", "csv"].map(|format| {
        folder.run(&format!("list mod --base game --kind dialogue --format {format}")).stdout
    });
    assert!(csv.starts_with("\u{FEFF}Level,") && csv.ends_with("missing,missing\r\n"));
    snapshot("sheet", &format!("{text}\n{}", csv.replace(['\r', '\u{FEFF}'], "")));
}

#[test]
fn no_name_in_a_csv_file_becomes_a_formula() {
    let tree = sources([impulse("a", "=1+1"), impulse("b", "x;@y")]);
    let csv = Folder::of(&tree).run("list . --format csv").stdout;
    assert!(csv.contains(",'=1+1\r\n") && csv.contains(",x;'@y\r\n"), "{csv}");
}

#[test]
fn a_list_is_rendered_under_the_names_of_its_takes_and_spares_a_recording() {
    let folder = Folder::empty().with("game", &stock());
    let render = || folder.run("render * game --kind dialogue -o lines");
    assert_eq!((render().code, render().code), (0, 0));
    let written = Tree::read(&folder.path("lines")).unwrap().files;
    assert_eq!(Vec::from_iter(written.keys()), ["a;=b%2F%22c%22.wav", "bye.wav", "hello.wav"]);
    folder.run("render SNDDhello.aif game -o one.wav");
    assert_eq!(written["hello.wav"], std::fs::read(folder.path("one.wav")).unwrap());

    folder.write("lines/hello.wav", take().wav());
    render().assert_refused("your own work");
    folder.run("index game -o index.json");
    folder.run("render * index.json --kind dialogue -o none").assert_refused("holds no audio");
}

#[test]
fn linting_bare_recordings_leads_to_build() {
    let folder = with_takes(&[]);
    let flac = std::fs::read(repository("corpus/recording/seed-flac")).unwrap();
    folder.write("mod/lab/piece.flac", &flac);
    std::fs::remove_file(folder.path("mod/lab/mine.bsl")).unwrap();
    folder.run("mod --base game").assert_refused("`osbd-lint build PATH");

    // The package beside the sources does not hide what they lack.
    in_mod(&folder, "new dialogue piece lab/piece.flac");
    assert_eq!(in_mod(&folder, "build . -o 80100Mod.zip --base ../game").code, 0);
    let report = folder.lint("mod --base game");
    assert_eq!(report.list("rule file"), ["bad-audio-file mod/lab/piece.flac"]);
    assert!(report.list("help")[0].contains("osbd-lint build"));
}

#[test]
fn a_star_or_a_kind_alone_makes_a_list() {
    for choice in ["hello*", "hello --kind sound"] {
        let folder = with_takes(&[]);
        assert_eq!(folder.run(&format!("render {choice} game -o lines")).code, 0, "{choice}");
        let written = Tree::read(&folder.path("lines")).unwrap().files;
        assert!(written.contains_key("hello.wav"), "{:?}", written.keys());
    }
}
