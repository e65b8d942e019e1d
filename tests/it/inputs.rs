//! What a path is taken for: games, folders, packages and zips.

use crate::support::*;

#[test]
fn a_path_with_nothing_to_lint_never_looks_clean() {
    let mut unrelated = Tree::default();
    unrelated.add("README.md", "# Mod").add("pom.xml", "<project").add_oni(
        "",
        &Resource { name: "TXMPa".into(), body: Body::Filler(8) },
        Windows,
    );
    let folder = Folder::empty().with("Oni/GameDataFolder", &game([])).with("other", &unrelated);
    folder.run("absent").assert_refused("cannot read `absent`");
    folder.run("other").assert_refused("nothing to lint in `other`");
    folder.run("Oni/GameDataFolder other").assert_refused("nothing to lint in `other`");
    folder.run(".").assert_refused("GameDataFolder\"");
    folder.run("Oni/GameDataFolder/level0_Final.raw").assert_refused("Give the `.dat`");
    folder.run("").assert_refused("no path was given");
}

#[test]
fn nothing_to_lint_says_why_a_file_was_passed_over() {
    for (path, why) in [
        ("IGMD/main.bsl", "the game loads no script from there"),
        ("level0_Tools.dat", "the game skips `_Tools` files"),
        ("OSBDa.grp.xml.txt", "no tool takes a file with this extension"),
    ] {
        let mut tree = Tree::default();
        tree.add(path, "");
        let mut other = sources(beep());
        other.add("other.aiff", "");
        let folder = Folder::empty().with("mod", &tree).with("other", &other);
        folder.run("other mod").assert_refused(&format!("{why}: `mod/{path}`"));
    }
}

#[test]
fn unrelated_and_hidden_files_are_passed_over() {
    let mut tree = sources(beep());
    for path in [
        ".hidden/OSBDa.amb.xml",
        "._OSBDa.amb.xml",
        "_noimport/OSBDa.amb.xml",
        "x/NoImport/a.wav",
        "DOORS.xml",
        "notes.xml",
        "persist.dat",
    ] {
        tree.add(path, "<junk");
    }
    tree.add("TXMPwall.xml", "<Oni><Texture /></Oni>");
    let folder = Folder::of(&tree).with("game", &game([impulse("a", "absent")]));
    let report = folder.lint(".");
    assert_eq!(report.list("rule file"), ["ignored-file game"]);
    assert!(report.has_note("_noimport and 1 more"));
    assert_eq!(folder.lint(". --base game -A modded-base").rules(), NOTHING);
    // A path that the user names is read, hidden or not.
    assert_eq!(folder.lint(".hidden").rules(), ["bad-xml"]);
}

#[test]
fn a_file_is_linted_once_however_many_paths_lead_to_it() {
    let folder = Folder::empty().with("mod", &sources([impulse("a", "")]));
    assert_eq!(folder.lint("mod mod/OSBDa.imp.xml ./mod").rules(), ["no-group"]);
}

#[cfg(unix)]
#[test]
fn link_loops_end_and_pipes_are_reported_unread() {
    use std::os::unix::fs::symlink;
    let folder = Folder::empty().with("mod/real", &sources([impulse("a", "")]));
    for (target, link) in [
        ("..", "mod/real/up"),
        ("real", "mod/alias"),
        ("itself", "mod/itself"),
        ("gone", "mod/notes.txt"),
    ] {
        symlink(target, folder.path(link)).unwrap();
    }
    assert!(
        std::process::Command::new("mkfifo")
            .arg(folder.path("mod/OSBDpipe.amb.xml"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        folder.lint("mod").list("rule file"),
        [
            "bad-xml mod/OSBDpipe.amb.xml",
            "unreadable-input mod/itself",
            "no-group mod/real/OSBDa.imp.xml"
        ]
    );
    folder.run("mod/OSBDpipe.amb.xml").assert_refused("neither a file nor a folder");
    symlink("gone", folder.path("mod/OSBDb.amb.oni")).unwrap();
    assert_eq!(folder.lint("mod").list("rule resource")[0], "bad-container OSBDb.amb");
}

#[test]
fn a_lone_plugin_is_a_mod() {
    let folder = Folder::of(&Tree::of_levels([
        level0([]),
        Level::new(0, [impulse("a", "beep")]).plugin("Mod"),
    ]));
    assert_eq!(folder.lint("level0_Mod.dat").rules(), ["unresolved-link"]);
    assert_eq!(folder.lint("level0_Mod.dat --base .").rules(), NOTHING);
}

#[test]
fn two_games_are_linted_apart_and_a_mod_on_top_of_a_game() {
    let folder = Folder::empty()
        .with("one", &game([impulse("a", "g")]))
        .with("two", &game([group("g", &["beep.aif"])]))
        .with("mod", &sources([group("g", &["beep.aif"])]));
    assert_eq!(folder.lint("one two").list("rule file"), ["missing-group one/level0_Final.raw"]);
    assert_eq!(folder.lint("one mod").rules(), NOTHING);
}

#[test]
fn a_near_miss_inside_a_mod_is_an_error_without_a_base() {
    let users = ["Beep", "beep ", "beep.grp", "stock.grp", "bepe", "stock"]
        .map(|name| impulse(&name.replace([' ', '.'], "_").replace('B', "x"), name));
    let mut found = lint(&sources(
        beep().into_iter().chain(users).chain([group("g", &["", "beep", "stock.aif"])]),
    ))
    .list("target rule");
    found.sort();
    let expected = [
        " missing-sound",
        "Beep missing-group",
        "beep  missing-group",
        "beep missing-sound",
        "beep.grp missing-group",
        "bepe unresolved-link",
        "stock unresolved-link",
        "stock.aif unresolved-link",
        "stock.grp missing-group",
    ];
    assert_eq!(found, expected);
}

#[test]
fn an_unresolved_link_can_be_denied_even_where_it_may_never_run() {
    let past_last_frame = Resource::referrer("walk", Referrer::Animation(vec![("x".into(), 99)]));
    let tree = Tree::default().with_oni("", &past_last_frame, Windows);
    let found = |args| lint_with(&tree, args).list("severity rule");
    assert_eq!(found("--standalone"), ["warning unknown-sound"]);
    assert_eq!(found("-D unresolved-link"), ["error unresolved-link"]);
}

#[test]
fn a_files_level_is_that_of_its_nearest_level_folder() {
    for (folder, is_outside) in [
        ("level3_final/level3_Final/extra/", true),
        ("LEVEL3_x/level0_Final/", false),
        ("level3/", false),
        ("levels_3/", false),
    ] {
        let tree = sources(beep()).with_oni(folder, &impulse("a", "beep"), Windows);
        assert_eq!(lint(&tree).rules().len(), usize::from(is_outside), "{folder}");
    }
}

#[test]
fn a_source_and_its_built_file_are_both_checked() {
    let tree = sources([impulse("a", "")]).with_oni("built/", &impulse("a", "absent"), Windows);
    assert_eq!(lint(&tree).rules(), ["no-group", "unresolved-link"]);
}

fn horn(package: &str, platforms: &[(&str, Edition)]) -> Tree {
    let mut tree = Tree::default();
    tree.add_oni(
        &format!("{package}/oni/common/level0_Final/"),
        &group("horn", &["horn.aif"]),
        Windows,
    );
    for (platform, edition) in platforms {
        tree.add_oni(
            &format!("{package}/oni/{platform}/level0_Final/"),
            &mono("horn.aif"),
            *edition,
        );
    }
    tree
}

#[test]
fn a_package_is_checked_for_each_platform() {
    let found = |platforms: &[_], args: &str| {
        lint_with(&horn("80100Horn", platforms), &format!("--standalone {args}"))
            .list("rule platform")
    };
    assert_eq!(found(&[("win_only", Windows), ("mac_only", Mac)], ""), NOTHING);
    assert_eq!(found(&[("common", Mac), ("win_only", Windows)], ""), NOTHING);
    assert_eq!(found(&[], ""), ["missing-sound"]);
    assert_eq!(found(&[], "--platform mac"), ["missing-sound"]);
    assert_eq!(found(&[("win_only", Windows)], ""), ["missing-sound mac"]);
    assert_eq!(found(&[("win_only", Windows)], "--platform windows"), NOTHING);
    assert_eq!(found(&[("common", Windows)], ""), ["wrong-platform mac"]);
    assert_eq!(found(&[("win_only", Mac), ("mac_only", Mac)], ""), ["wrong-platform windows"]);
    let report = lint_with(&horn("Horn", &[("win_only", Windows)]), "--standalone");
    assert!(report.list("help")[0].contains("Only Windows has `SNDDhorn.aif`"));
}

#[test]
fn a_fault_of_both_platforms_is_worded_for_the_one_asked_about() {
    let near_miss = mono("Horn.aif");
    let tree = horn("80100Horn", &[]).with_oni(
        "80100Horn/oni/win_only/level0_Final/",
        &near_miss,
        Windows,
    );
    let suggests = |platform: &str| {
        let report = lint_with(&tree, &format!("--standalone --platform {platform}"));
        report.list("help").concat().contains("Horn.aif")
    };
    assert!(suggests("windows"));
    assert!(!suggests("mac"));
}

#[test]
fn sources_left_in_a_package_count_as_present_on_both_platforms() {
    let mut tree = horn("80100Horn", &[]);
    for edition in [Windows, Mac] {
        tree.add_source("80100Horn/oni/common/level0_Final/", &mono("horn.aif"), edition);
    }
    assert_eq!(lint(&tree).rules(), ["not-installed"; 2]);
}

#[test]
fn loose_files_are_checked_for_the_platforms_that_they_hold_audio_for() {
    let tree = sources(beep());
    assert_eq!(lint_with(&tree, "--standalone").rules(), NOTHING);
    assert_eq!(
        lint_with(&tree, "--standalone --platform mac").list("rule platform"),
        ["missing-sound mac"]
    );
    let both = tree.clone().with_source("", &mono("other.aif"), Mac);
    assert_eq!(lint_with(&both, "--standalone").list("rule platform"), ["missing-sound mac"]);
    let beside_package =
        Folder::of(&tree).with("", &horn("80100Horn", &[("win_only", Windows), ("mac_only", Mac)]));
    assert_eq!(beside_package.lint(". --standalone").rules(), NOTHING);
    Folder::of(&sources([mono("a")]))
        .run(". --platform mac")
        .assert_refused("nothing to lint for Mac");
}

#[test]
fn an_old_package_has_no_platform_folder() {
    let old = |root: &str| {
        Tree::default().with_oni(&format!("{root}/oni/level0_Final/"), &mono("a"), Windows)
    };
    assert_eq!(lint(&old("20100Old")).rules(), ["wrong-platform"]);
    assert_eq!(lint(&old("Old").with_file("Old/Mod_Info.cfg", "")).rules(), ["wrong-platform"]);
    assert_eq!(lint(&old("Games")).rules(), NOTHING);
    let dated = old("20260101").renamed(|path| path.replace("oni/level0_Final", "Oni/mod"));
    assert_eq!(lint(&dated).rules(), NOTHING);
}

#[test]
fn the_higher_package_wins_in_any_order() {
    let package = |name: &str, group: &str| {
        Tree::default().with_oni(
            &format!("{name}/oni/common/level0_Final/"),
            &impulse("a", group),
            Windows,
        )
    };
    let folder = Folder::of(&package("90000High", "high")).with("", &package("20000Low", "low"));
    for paths in ["90000High 20000Low", "20000Low 90000High", "."] {
        assert_eq!(folder.lint(paths).list("target"), ["high"]);
    }
}

#[test]
fn a_zip_gives_what_its_folder_gives() {
    let mut tree = horn("80100Horn", &[("common", Windows)]);
    tree.add("80100Horn/bsl/common/lab/a.bsl", "\n*")
        .add("__MACOSX/80100Horn/._a.oni", "junk")
        .add_source("80100Horn/oni/common/level2_Final/", &impulse("a", "horn"), Windows);
    let folder = Folder::empty().with("unpacked", &tree);
    let expected = folder.lint("unpacked").list("severity rule offset line platform");
    assert_eq!(expected.len(), 4);
    let variants = [
        tree.clone(),
        tree.clone().renamed(|path| path.replace('/', "\\")),
        tree.renamed(|path| path.replace("80100Horn/", "../")),
    ];
    for variant in variants {
        folder.write("80100Horn.zip", variant.zip());
        assert_eq!(
            folder.lint("80100Horn.zip").list("severity rule offset line platform"),
            expected
        );
    }
    assert!(folder.run("80100Horn.zip").stdout.contains("2 │ *"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 3, "nothing is unpacked");
}

#[test]
fn a_damaged_entry_is_a_finding_and_the_rest_is_checked() {
    let mut zip = sources([impulse("a", "x"), impulse("b", "")]).zip();
    zip[60] ^= 0xFF;
    assert_eq!(
        Folder::empty().write("mod.zip", zip).lint("mod.zip").list("rule resource"),
        ["bad-xml OSBDa.imp", "no-group OSBDb.imp"]
    );
}

#[test]
fn a_source_is_checked_beside_the_package_that_was_built_from_it() {
    let mut tree = sources([impulse("a", "typo"), door("typo")]);
    tree.add("scripts/lab/a.bsl", "chr_talk 0 typo").add("80100Mod/bsl/common/lab/a.bsl", "");
    for resource in [impulse("a", "beep"), door("a")] {
        tree.add_oni("80100Mod/oni/common/level0_Final/", &resource, Windows);
    }
    let folder = Folder::empty().with("mod", &tree).with("game", &game([]));
    assert_eq!(folder.lint("mod --base game -A stale-package").list("target"), ["typo"; 3]);
}

#[test]
fn sources_in_a_game_folder_are_reported_as_ignored() {
    let mut tree = game([]);
    tree.add("OSBDa.amb.xml", "<junk").add("src/OSBDb.amb.xml", "<junk");
    tree.add("TXMPwall.xml", "").add("movies/intro.bik", "");
    assert_eq!(lint(&tree).list("rule file"), ["ignored-file OSBDa.amb.xml", "ignored-file src"]);
}

#[test]
fn the_name_of_a_repository_or_zip_gives_no_level() {
    let tree = sources(beep());
    let folder = Folder::empty().with("level1_remake/sounds", &tree);
    assert_eq!(folder.lint("level1_remake").rules(), ["outside-level0"]);
    std::fs::create_dir(folder.path("level1_remake/.git")).unwrap();
    assert_eq!(folder.lint("level1_remake").rules(), NOTHING);
    assert_eq!(
        folder.write("level3_sounds.zip", tree.zip()).lint("level3_sounds.zip").rules(),
        NOTHING
    );
}

#[test]
fn audio_that_is_no_source_is_passed_over() {
    let with = |path: &str| sources(beep()).with_file(path, "junk");
    for stray in ["docs/preview.wav", "takes/first.aif"] {
        let report = lint_with(&with(stray), "--standalone");
        assert!(report.rules().is_empty() && report.has_note(stray), "{stray}");
    }
    for source in ["preview.wav", "a/SNDDx.wav", "a/x.aif.wav", "a/Beep.wav", "level2_Final/x.wav"]
    {
        assert_eq!(lint(&with(source)).rules(), ["bad-audio-file"], "{source}");
    }
    let folder = Folder::of(&with("docs/preview.wav")).with("docs/GameDataFolder", &game([]));
    folder.run("docs").assert_refused("There is a game folder inside it");
    assert_eq!(folder.lint(". docs/preview.wav").rules(), ["ignored-file", "bad-audio-file"]);
    assert_eq!(lint(&with("SNDDx.aif.aiff")).rules(), ["bad-audio-file"]);
    // A master recording may lie beside its source.
    assert_eq!(lint(&with("SNDDbeep.aif.flac")).rules(), NOTHING);
}

#[test]
fn a_misnamed_source_is_the_cause_though_the_other_platform_has_the_sound() {
    let tree = sources(beep()).with_source("", &mono("beep"), Mac);
    assert!(lint(&tree).list("platform help").concat().contains("The SNDD is called `beep`"));
}

#[test]
fn sources_and_the_package_beside_them_each_go_with_their_own_audio() {
    let rules = |channels, sound: Sound| {
        let mut tree = horn("80100Horn", &[("win_only", Windows), ("mac_only", Mac)]);
        let mut group = Group::of(["horn.aif"]);
        group.channels = channels;
        tree.add_source("src/", &Resource::osbd("horn.grp", group), Windows);
        let report = lint_with(
            tree.add_source("src/", &Resource::sound("horn.aif", sound), Windows),
            "-A stale-package",
        );
        assert!(!report.has_note("replaces"));
        report.list("rule file")
    };
    assert_eq!(rules(2, Sound::STEREO), NOTHING);
    assert_eq!(rules(1, Sound::STEREO), ["channel-mismatch src/OSBDhorn.grp.xml"]);
}

#[test]
fn a_file_of_the_mod_without_sound_may_be_given_beside_one_with() {
    let tree = sources(beep()).with_file("TXMPwall.xml", "<Oni><Texture/></Oni>");
    let folder = Folder::empty().with("mod", &tree);
    let args = "mod/OSBDbeep.grp.xml mod/TXMPwall.xml";
    folder.run(args).assert_refused("nothing to lint in `mod/TXMPwall.xml`");
    folder.write("osbd-lint.toml", "paths = ['mod']");
    assert_eq!(folder.lint(args).rules(), NOTHING);
}

#[test]
fn a_sound_whose_name_starts_like_a_tag_is_not_passed_over_in_silence() {
    let mut tree = game([]);
    tree.add("AK47.imp.xml", "").add("MP5K.aif.oni", "").add("TXMPwall.xml", "");
    let expected = ["ignored-file AK47.imp.xml", "ignored-file MP5K.aif.oni"];
    assert_eq!(lint(&tree).list("rule file"), expected);
}
