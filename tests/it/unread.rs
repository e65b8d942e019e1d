//! Nothing is passed over in silence: what cannot be read is a finding, and is never green.

use osbd_lint::harness::limits::{FOLDER_DEPTH, SCRIPT_BYTES};

use crate::support::*;

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_may_have_been_a_folder() {
    let found = |link: &str| {
        let folder = Folder::of(&sources(beep()));
        std::os::unix::fs::symlink("gone", folder.path(link)).unwrap();
        folder.lint(". --standalone").rules()
    };
    assert_eq!(found("sounds"), ["unreadable-input"]);
    assert_eq!(found("sounds-1.2"), ["unreadable-input"]);
    assert_eq!(found("notes.md"), NOTHING);
}

#[cfg(unix)]
#[test]
fn one_folder_may_serve_both_platforms_through_a_link() {
    let tree = Tree::default().with_oni("80100Mod/oni/win_only/level0_Final/", &mono("a"), Windows);
    let folder = Folder::of(&tree);
    std::os::unix::fs::symlink("win_only", folder.path("80100Mod/oni/mac_only")).unwrap();
    assert_eq!(folder.lint(".").list("rule platform"), ["wrong-platform mac"]);
}

#[test]
fn a_script_over_the_limit_is_an_error_even_where_no_level_loads_it() {
    let report =
        lint(&scripted("").with_file("IGMD/cut/a.bsl", "\n".repeat(SCRIPT_BYTES as usize + 1)));
    assert_eq!(report.list("severity rule"), ["error bad-script"]);
    assert!(
        report.list("message")[0]
            .contains("was not checked: it is over osbd-lint's limit of 4 MiB")
    );
}

#[test]
fn folders_are_entered_down_to_the_limit() {
    let at_depth = |depth| {
        let tree = sources(beep()).with_source(&"a/".repeat(depth), &impulse("deep", ""), Windows);
        lint(&tree).rules()
    };
    assert_eq!(at_depth(FOLDER_DEPTH), ["no-group"]);
    assert_eq!(at_depth(FOLDER_DEPTH + 1), ["unreadable-input"]);
}

fn lint_seed_as_zip(seed: &str) -> Report {
    let bytes = std::fs::read(repository("corpus/archive").join(seed)).unwrap();
    Folder::empty().write("mod.zip", bytes).lint("mod.zip --standalone")
}

#[test]
fn a_zip_packed_with_deflate64_is_read() {
    assert_eq!(lint_seed_as_zip("seed-deflate64").rules(), ["missing-sound", "missing-group"]);
}

#[test]
fn a_zip_that_we_cannot_unpack_is_not_blamed_on_the_mod() {
    for (seed, method) in [("seed-bzip2", "bzip2"), ("seed-lzma", "LZMA")] {
        let message = format!(
            "this was not checked: osbd-lint cannot unpack a zip that is packed with {method}"
        );
        assert_eq!(
            lint_seed_as_zip(seed).list("rule message"),
            [format!("unreadable-input {message}")]
        );
    }
}

#[test]
fn a_zip_with_a_password_is_not_checked() {
    let mut zip = singles(beep()).zip();
    let entry = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    // The lowest of the entry's flags says that it is encrypted.
    zip[entry + 8] |= 1;
    assert_eq!(
        lint(&Tree::default().with_file("mod.zip", zip)).list("message"),
        ["this was not checked: osbd-lint cannot unpack a zip that is packed with a password"]
    );
}

#[test]
fn a_zip_inside_a_zip_is_reported() {
    let outer = singles(beep()).with_file("inner.zip", singles([mono("more.aif")]).zip());
    assert_eq!(
        lint(&Tree::default().with_file("mod.zip", outer.zip())).list("rule message"),
        ["ignored-file this zip lies inside a zip, and was not checked"]
    );
}

#[test]
fn two_zip_entries_of_one_path_must_be_equal() {
    let good = sources([impulse("a", "beep")]).files["OSBDa.imp.xml"].clone();
    let with_twin = |twin: &[u8]| {
        let tree = sources(beep())
            .with_file("x/OSBDa.imp.xml", good.clone())
            .with_file("x\\OSBDa.imp.xml", twin);
        Folder::empty().write("mod.zip", tree.zip()).lint("mod.zip --standalone").list("message")
    };
    assert_eq!(with_twin(&good), NOTHING);
    assert_eq!(
        with_twin(b"<Oni>"),
        ["`OSBDa.imp` was not checked: the zip holds two different files under this path"]
    );
}

#[test]
fn a_zip_may_not_hold_one_path_twice_in_any_spelling() {
    let [good, bad] = ["beep", "absent"]
        .map(|group| sources([impulse("a", group)]).files["OSBDa.imp.xml"].clone());
    for twin in ["x/OSBDa.imp.xml", "X/OSBDa.imp.xml"] {
        for [first, second] in [[&good, &bad], [&bad, &good], [&good, &good]] {
            let tree = sources(beep()).with_file("x/OSBDa.imp.xml", first.clone());
            let mut zip = tree.with_file("y/OSBDa.imp.xml", second.clone()).zip();
            // No zip writer takes one name twice.
            while let Some(start) =
                zip.windows(twin.len()).position(|name| name == b"y/OSBDa.imp.xml")
            {
                zip[start..][..twin.len()].copy_from_slice(twin.as_bytes());
            }
            let report = Folder::empty().write("mod.zip", zip).lint("mod.zip --standalone");
            let is_reported = report.list("message").concat().contains("two different files");
            assert_eq!(is_reported, first != second, "{twin}");
            assert_eq!(report.summary("passed"), first == second);
        }
    }
}

#[test]
fn what_looks_meant_for_the_game_gets_a_warning() {
    for path in [
        "OSBDa.grp",
        "main.bsl.txt",
        "level3_Final.sep",
        "level_3.dat",
        "80100Mod.7z",
        "IGMD/a.bsl",
    ] {
        let report = lint(&sources(beep()).with_file(path, ""));
        assert_eq!(report.list("rule file"), [format!("ignored-file {path}")]);
    }
    for path in ["save.dat", "photo.raw", "OSBD notes.txt", "theme.mp3"] {
        assert_eq!(lint(&sources(beep()).with_file(path, "")).rules(), NOTHING, "{path}");
    }
}

/// A game whose level 1 cannot be read, with a baseline of that.
fn with_known_damage() -> Folder {
    let levels = Tree::of_levels([level0([]), Level::new(1, [])]);
    let folder = Folder::of(&levels.with_number("level1_Final file_version", 0));
    assert_eq!(folder.run(". --write-baseline known.json").code, 0);
    folder
}

#[test]
fn a_baseline_does_not_hide_a_file_behind_which_a_link_goes_unchecked() {
    let folder = with_known_damage();
    assert_eq!(folder.lint(". --baseline known.json").rules(), NOTHING);
    let folder = folder.with("", &game([group("new", &["absent.aif"])]));
    let report = folder.lint(". --baseline known.json");
    assert_eq!(report.rules(), ["bad-container"]);
    assert_eq!(report.summary("unchecked_links"), 1);
}

#[test]
fn nothing_makes_an_unread_file_green_where_warnings_are_denied() {
    let folder = with_known_damage();
    let ignore =
        "[[ignore]]\nrule = 'bad-container'\nresources = ['LEVEL1_Final.dat']\nreason = 'old'";
    folder.write("ignore.toml", ignore);
    for hiding in ["--baseline known.json", "-A bad-container", "--config ignore.toml"] {
        assert_eq!(folder.run(&format!(". {hiding}")).code, 0, "{hiding}");
        let denied = folder.run(&format!(". {hiding} --deny-warnings"));
        assert_eq!(denied.code, 1, "{hiding}");
        assert!(denied.stdout.contains("could not be read: level1_Final.dat"), "{}", denied.stdout);
        assert!(denied.stdout.contains("but 1 file could not be read whole"));
    }
    let junit = folder.run(". -A bad-container --deny-warnings --format junit").stdout;
    assert!(junit.contains("failures=\"1\""), "{junit}");
}

#[test]
fn a_misnamed_file_is_told_its_right_name() {
    for (wrong, right) in [
        ("OSBDa.grp.xml.txt", "OSBDa.grp.xml"),
        ("OSBDa.grp", "OSBDa.grp.xml"),
        ("OSBDa.grp.xlm", "OSBDa.grp.xml"),
        ("OSBDa.grp.patch", "OSBDa.grp.oni-patch"),
        ("main.bsl.txt", "main.bsl"),
    ] {
        let help = lint(&sources(beep()).with_file(wrong, "")).list("help").concat();
        assert!(help.contains(&format!("Rename it to `{right}`.")), "{help}");
    }
}

#[test]
fn every_summary_says_if_there_is_no_base_and_names_a_platform_that_was_left_out() {
    let notes = |tree: &Tree, args| {
        let report = lint_with(tree, args);
        Vec::from_iter(
            report
                .summary("notes")
                .as_array()
                .unwrap()
                .iter()
                .map(|note| note.as_str().unwrap().to_owned()),
        )
    };
    let both = sources(beep()).with_source("", &mono("beep.aif"), Mac);
    assert_eq!(notes(&both, "--standalone"), NOTHING);
    assert!(notes(&both, "").concat().contains("to `--base`"));
    assert_eq!(
        notes(&sources(beep()), "--standalone"),
        ["Not checked: Mac, as the mod has no audio for it."]
    );
    assert_eq!(
        notes(&both, "--standalone --platform mac"),
        ["Not checked: Windows, as only the other platform was asked for."]
    );
    let package =
        Tree::default().with_oni("80100Mod/oni/win_only/level0_Final/", &mono("a.aif"), Windows);
    assert!(notes(&package, "--standalone").concat().starts_with("The mod has no audio for Mac"));
}
