//! `--fix`, `--unsafe-fixes` and `--diff`, and the advice that they follow.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use osbd_lint::harness::oracle;
use serde_json::json;

use crate::support::*;

const SCRIPT: &str = "IGMD/global/main.bsl";

/// The sources of [`beep`] and of these.
fn beep_and(resources: impl IntoIterator<Item = Resource>) -> Tree {
    sources(beep().into_iter().chain(resources))
}

fn stereo(name: &str) -> Resource {
    Resource::sound(name, Sound { channels: 2, ..Sound::MONO })
}

fn stereo_group(key: &str, sounds: &[&str]) -> Resource {
    Resource::osbd(&format!("{key}.grp"), Group { channels: 2, ..Group::of(sounds) })
}

fn with_script(statements: &str) -> Tree {
    beep_and([ambient("hum", "beep"), ambient("a-b", "beep")])
        .with_file(SCRIPT, format!("func void main(void)\n{{\n{statements}\n}}\n"))
}

#[track_caller]
fn assert_holds(folder: &Folder, subfolder: &str, expected: &Tree) {
    let listed = |tree: &Tree| -> Vec<String> {
        tree.files.iter().map(|(path, bytes)| format!("{path}: {}", bytes.escape_ascii())).collect()
    };
    assert_eq!(listed(&Tree::read(&folder.path(subfolder)).unwrap()), listed(expected));
}

/// `--fix` gives `after`, and reports what a later run does.
#[track_caller]
fn assert_fixed_with(args: &str, before: &Tree, after: &Tree) -> Report {
    let folder = Folder::of(before);
    let report = folder.lint(&format!(". --fix {args}"));
    assert_holds(&folder, "", after);
    assert_eq!(report.findings(), folder.lint(&format!(". --fix {args}")).findings());
    assert_holds(&folder, "", after);
    report
}

#[track_caller]
fn assert_fixed(before: &Tree, after: &Tree) {
    assert_eq!(assert_fixed_with("--standalone", before, after).rules(), NOTHING);
}

/// There is a finding, and not even `--unsafe-fixes` changes anything.
#[track_caller]
fn assert_left_alone(tree: &Tree) -> Report {
    let report = assert_fixed_with("--standalone --unsafe-fixes", tree, tree);
    assert_ne!(report.rules(), NOTHING);
    assert!(report.findings().iter().all(|finding| finding["fix"].is_null()));
    report
}

#[test]
fn blanks_that_overfill_a_field_go_only_if_the_name_then_fits() {
    let named = |key: &str| beep_and([group(key, &["beep.aif"]), impulse("user", key)]);
    let padded = |key: &str| named(key).with_edit("OSBDuser.imp.xml", key, &format!(" {key} "));
    let longest = "a".repeat(31);
    assert_fixed(&padded(&longest), &named(&longest));
    assert_left_alone(&padded(&"a".repeat(32)));
}

#[test]
fn a_spoilt_mod_is_mended_to_the_same_bytes() {
    let mut state = 0x2545_F491_4F6C_DD1D_u64;
    let mut next_byte = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    };
    let mut mended = BTreeSet::new();
    for _ in 0..40 {
        mended.extend(oracle::fixes::check(&(0..3000).map(|_| next_byte()).collect::<Vec<_>>()));
    }
    for rule in [
        "bad-script",
        "bad-xml",
        "case-mismatch",
        "channel-mismatch",
        "invalid-value",
        "missing-alternate",
        "missing-group",
        "missing-sound",
        "unknown-sound",
    ] {
        assert!(mended.contains(rule), "no `{rule}` among {mended:?}");
    }
}

#[test]
fn a_name_is_mended_in_an_osbd_and_in_a_referrer() {
    for wrong in [
        "Beep",
        " beep\t",
        "beep\u{A0}",
        "\u{200B}beep.grp",
        "beep.grp",
        "OSBDbeep.grp.xml",
        "\n                beep\n            ",
    ] {
        let tree = |name| beep_and([impulse("beep", name), door(name)]);
        assert_fixed(&tree(wrong), &tree("beep"));
    }
}

#[test]
fn a_name_is_escaped_for_xml() {
    let tree = |name| beep_and([group("r&é", &["beep.aif"]), impulse("a", name)]);
    let assert_fixed = |before: &Tree, after: &Tree| {
        assert_eq!(assert_fixed_with("--standalone -A bad-name", before, after).rules(), NOTHING);
    };
    assert_fixed(&tree("R&é"), &tree("r&é"));
    let latin = |tree: Tree| tree.with_edit("OSBDa.imp.xml", "utf-8", "windows-1252");
    let after = latin(tree("r&é")).with_edit("OSBDa.imp.xml", "é", "&#233;");
    assert_fixed(&latin(tree("R&é")), &after);
}

#[test]
fn a_comment_or_cdata_inside_a_name_is_never_lost() {
    for written in ["Be<!-- why -->ep", "<![CDATA[Beep]]>", "Be<![CDATA[ep]]>"] {
        assert_left_alone(&beep_and([impulse("a", "X")]).with_edit("OSBDa.imp.xml", "X", written));
    }
}

#[test]
fn a_name_in_a_script_gets_quotes_only_if_it_needs_them() {
    for (before, after) in [
        ("sound_music_start Hum 0.5", "sound_music_start hum 0.5"),
        ("sound_music_start Hum.amb 0.5", "sound_music_start hum 0.5"),
        ("sound_music_start(Hum);", "sound_music_start(hum);"),
        ("sound_music_start(\" hum.amb\"); # é", "sound_music_start(\"hum\"); # é"),
        ("sound_music_start(\"A-b\");", "sound_music_start(\"a-b\");"),
        ("var int hum;\nsound_music_start(Hum);", "var int hum;\nsound_music_start(\"hum\");"),
    ] {
        assert_fixed(&with_script(before), &with_script(after));
    }
}

#[test]
fn a_stop_is_mended_with_its_start() {
    let calls = |name| with_script(&format!("sound_music_start {name}\nsound_music_stop {name}"));
    assert_fixed(&calls("\"hum.amb\""), &calls("\"hum\""));
    assert_fixed(&calls("hum.amb"), &calls("hum"));
    assert_fixed_with("--standalone --unsafe-fixes", &calls("humm"), &calls("hum"));
}

#[test]
fn a_script_keeps_its_encoding() {
    let ansi = |name| {
        let call = format!("\r\nsound_music_start {name}");
        with_script("").with_file(SCRIPT, [b"# caf\xE9 \xF0\x9F", call.as_bytes()].concat())
    };
    assert_fixed(&ansi("Hum"), &ansi("hum"));
    let wide = "\u{FEFF}sound_music_start Hum".encode_utf16().flat_map(u16::to_le_bytes);
    assert_left_alone(&with_script("").with_file(SCRIPT, wide.collect::<Vec<_>>()));
}

#[test]
fn nothing_is_fixed_where_two_answers_fit() {
    let twins = |key| {
        sources([
            group("Beep", &["s.aif"]),
            group("bEEp", &["s.aif"]),
            mono("s.aif"),
            impulse("a", key),
        ])
    };
    let report = assert_left_alone(&twins("beep"));
    assert!(report.list("help")[0].contains("Both `Beep` and `bEEp`"));
    assert_left_alone(&beep_and([
        ambient("Hum", "beep"),
        ambient("hUm", "beep"),
        placed(&["hum"]),
    ]));
    assert_left_alone(&beep_and([]).with_edit("OSBDbeep.grp.xml", "<Pitch>1<", "<Pitch>1,250<"));
}

#[test]
fn a_link_that_works_on_one_platform_is_kept() {
    let tree = sources([group("g", &["Bell.aif"]), mono("bell.aif")]);
    let tree = tree.with_source("mac/", &mono("Bell.aif"), Mac);
    assert_left_alone(&tree);
    assert_fixed_with("--standalone --platform windows", &tree, &tree);
}

#[test]
fn a_sound_that_only_one_platform_has_is_still_the_answer() {
    let tree = |name| beep_and([group("g", &[name])]).with_source("", &mono("bell.aif"), Mac);
    assert_fixed_with("--standalone", &tree("Bell.aif"), &tree("bell.aif"));
}

#[test]
fn no_fix_closes_a_cycle_of_alternates() {
    assert_left_alone(&beep_and([alternating("step", 1, "Step")]));
    assert_left_alone(&beep_and([alternating("one", 1, "Two"), alternating("two", 1, "One")]));
}

#[test]
fn a_guess_needs_its_flag() {
    for guessed in ["beeep", "beep.2"] {
        let before = beep_and([impulse("a", guessed)]);
        let report = assert_fixed_with("--standalone", &before, &before);
        assert_eq!(report.findings()[0]["fix"]["safe"], false);
        assert_eq!(report.summary("unsafe_fixable"), 1);
        assert_fixed_with(
            "--standalone --unsafe-fixes",
            &before,
            &beep_and([impulse("a", "beep")]),
        );
    }
    Folder::of(&beep_and([])).run(". --unsafe-fixes").assert_refused("--fix");
}

#[test]
fn a_name_that_may_be_the_games_is_not_guessed_at() {
    let tree = beep_and([impulse("a", "beeep")]);
    assert_eq!(assert_fixed_with("--unsafe-fixes", &tree, &tree).rules(), ["unresolved-link"]);
}

#[test]
fn another_number_or_side_is_missing_and_not_misspelt() {
    for (asked, known) in
        [("step4", ["step3", "x"]), ("foot_l", ["foot_r", "x"]), ("bill", ["ball", "bell"])]
    {
        let groups = known.map(|key| group(key, &["beep.aif"]));
        let report = assert_left_alone(&beep_and(groups.into_iter().chain([impulse("a", asked)])));
        assert!(
            report.list("help")[0]
                .ends_with(&format!("Add `OSBD{asked}.grp` to level 0, or correct the name."))
        );
    }
}

#[test]
fn an_absent_name_is_not_given_a_second_tag() {
    let report = assert_left_alone(&beep_and([impulse("a", "OSBDgone")]));
    assert!(report.list("help")[0].ends_with("its tag. Check, too, that the group exists."));
}

#[test]
fn each_folded_finding_has_its_own_suggestion() {
    let keys = ["door", "horn", "siren", "whistle"];
    let chain = |key: &str| {
        let capitals = impulse(&format!("{key}_loud"), &key.to_ascii_uppercase());
        [
            group(key, &["beep.aif"]),
            impulse(key, &format!("{key}{}", &key[key.len() - 1..])),
            capitals,
        ]
    };
    let run = Folder::of(&beep_and(keys.into_iter().flat_map(chain))).run(". --standalone");
    snapshot("folded-suggestions", &run.stdout);
}

#[test]
fn a_channel_count_follows_sounds_that_agree() {
    let sounds = || [stereo("a.aif"), stereo("b.aif"), stereo_group("lead", &["a.aif"])];
    let tracks = || Resource::osbd("hum.amb", Ambient::of_tracks(["", "lead", "", "g", ""]));
    for user in [ambient("hum", "g"), tracks()] {
        let tree = |group| sources(sounds().into_iter().chain([user.clone(), group]));
        let names = ["a.aif", "b.aif"];
        assert_fixed(&tree(group("g", &names)), &tree(stereo_group("g", &names)));
    }
}

#[test]
fn a_channel_count_stays_if_anything_needs_it() {
    let report =
        assert_left_alone(&beep_and([stereo("a.aif"), group("g", &["a.aif", "beep.aif"])]));
    assert!(report.list("help")[0].contains("Another SNDD of the group needs"));
    assert_left_alone(&sources([stereo("a.aif"), group("g", &["a.aif", "gone.aif"])]));
    let windows_only = sources([stereo("a.aif"), group("g", &["a.aif"])]);
    assert_left_alone(&windows_only.with_source("", &mono("a.aif"), Mac));
    let fast = Resource::sound("fast.aif", Sound { rate: 44_100, ..Sound::MONO });
    assert_left_alone(&beep_and([fast, stereo_group("g", &["beep.aif", "fast.aif"])]));
    let tracks = Resource::osbd("hum.amb", Ambient::of_tracks(["", "g", "", "beep", ""]));
    assert_left_alone(&beep_and([stereo("a.aif"), group("g", &["a.aif"]), tracks]));
}

#[test]
fn the_sources_of_both_platforms_are_renamed() {
    let tree = |link, name| {
        sources([group("g", &[link]), mono(name)]).with_source("mac/", &mono(name), Mac)
    };
    assert_fixed(&tree("Bell.aif", "bell"), &tree("bell.aif", "bell.aif"));
}

#[test]
fn a_file_that_is_given_by_name_is_followed_through_its_rename() {
    let tree = |name| sources([group("g", &["bell.aif"]), mono(name)]);
    let folder = Folder::of(&tree("bell"));
    assert_eq!(folder.lint("OSBDg.grp.xml ./SNDDbell.wav --standalone --fix").rules(), NOTHING);
    assert_holds(&folder, "", &tree("bell.aif"));
}

#[test]
fn a_new_file_name_escapes_what_windows_forbids() {
    let tree = |file_name: &str| {
        let audio = sources([mono("any")]).renamed(|_| file_name.into());
        sources([group("g", &["why?.aif"])]).with_tree("", audio)
    };
    assert_fixed(&tree("SNDDwhy%3F.wav"), &tree("SNDDwhy%3F.aif.wav"));
}

#[test]
fn a_source_that_a_link_finds_keeps_its_name() {
    let tree = sources([group("g", &["bell.aif"]), group("works", &["bell"]), mono("bell")]);
    assert_left_alone(&tree);
    assert_left_alone(&tree.with_edit("OSBDworks.grp.xml", "</Pitch>", ""));
}

#[test]
fn a_rename_never_overwrites() {
    let tree = sources([group("g", &["bell.aif"]), mono("bell")]);
    assert_left_alone(&tree.with_file("SNDDbell.aif.wav/notes.md", "mine"));
}

/// A mod of these sources on the game that has [`beep`].
fn on_base(own: &Tree) -> Folder {
    Folder::empty().with("game", &game([])).with("mod", own)
}

#[test]
fn a_missed_replacement_is_renamed_even_if_only_its_case_changes() {
    for (before, after) in [("SNDDBeep.aif.wav", "SNDDbeep.aif.wav"), ("beep.WAV", "beep.aif.WAV")]
    {
        let tree = |path: &str| with_a_new_sound(sources([mono("a")]).renamed(|_| path.into()));
        let folder = on_base(&tree(before));
        assert_eq!(folder.lint("mod --base game --fix").rules(), ["missed-replacement"]);
        assert_eq!(folder.lint("mod --base game --fix --unsafe-fixes").rules(), NOTHING);
        assert_holds(&folder, "mod", &tree(after));
    }
}

#[test]
fn of_two_sources_that_want_one_name_neither_gets_it() {
    let tree = sources([mono("beep"), mono("beep.wav")]);
    let folder = on_base(&tree);
    assert_eq!(folder.lint("mod --base game --fix").rules(), ["missed-replacement"; 2]);
    assert_holds(&folder, "mod", &tree);
}

/// A package whose patch edits the group of [`beep`].
fn patch(directives: &str) -> Tree {
    let path = "80100Mod/patches/common/level0_Final/OSBDbeep.grp.oni-patch";
    Tree::default().with_file(path, format!("@XML_TOOLS Version \"2.0\"\r\n{directives}\r\n"))
}

fn adding(volume: &str, sound: &str) -> String {
    format!(
        "@ADD_INSIDE_NODES ElementName \"Permutations\"\r\n<xml>\r\n<Permutation><Weight>5</Weight>\
         <Volume><Min>{volume}</Min><Max>1</Max></Volume><Pitch><Min>1</Min><Max>1</Max></Pitch>\r\n\
         <Sound>{sound}</Sound></Permutation>\r\n</xml>"
    )
}

fn replacing(sound: &str) -> String {
    format!("@COMMAND Options \"--replace-all-values -e Sound -n {sound}\"")
}

#[test]
fn a_patch_is_mended_in_its_xml_and_in_its_commands() {
    for (before, after) in [
        (adding("0,5", "Beep"), adding("0.5", "beep.aif")),
        (replacing("Horn.aif"), replacing("horn.aif")),
        (replacing("'Horn.aif'"), replacing("'horn.aif'")),
    ] {
        let base = game([mono("horn.aif")]);
        let folder = Folder::empty().with("game", &base).with("mod", &patch(&before));
        assert_eq!(folder.lint("mod --base game --fix").rules(), NOTHING);
        assert_holds(&folder, "mod", &patch(&after));
    }
}

#[test]
fn a_patch_is_left_alone_where_a_new_name_would_change_what_it_does() {
    let after_adding = |directive| format!("{}\r\n{directive}", adding("1", "Beep"));
    for directives in [
        replacing("big_horn.aif"),
        "@COMMAND Options \"-a -e Sound -n .wav\"".into(),
        after_adding("@REMOVE_NODES XPathExpression \"//Permutation[Sound!='Beep']\""),
        after_adding("@COMMAND Options \"--replace-value -e Sound -c beep.aif -n 'big horn.aif'\""),
    ] {
        let base = game([mono("big horn.aif")]);
        let folder = Folder::empty().with("game", &base).with("mod", &patch(&directives));
        assert_eq!(folder.lint("mod --base game --fix").rules(), ["missing-sound"]);
        assert_holds(&folder, "mod", &patch(&directives));
    }
}

#[test]
fn zips_and_binary_files_are_never_changed() {
    let spoilt = || [impulse("a", "G"), group("g", &["bell.aif"]), mono("bell")];
    assert_left_alone(&singles(spoilt()));
    assert_left_alone(&Tree::default().with_file("mod.zip", sources(spoilt()).zip()));
}

#[cfg(unix)]
#[test]
fn the_base_is_not_changed_through_a_link() {
    let base = game([ambient("hum", "beep")]).with_file("notes/main.bsl", "sound_music_start Hum");
    let folder = Folder::empty().with("game", &base);
    fs::create_dir_all(folder.path("mod/IGMD/global")).unwrap();
    std::os::unix::fs::symlink(folder.path("game/notes/main.bsl"), folder.path("mod").join(SCRIPT))
        .unwrap();
    assert_eq!(folder.lint("mod --base game --fix").rules(), ["case-mismatch"]);
    assert_holds(&folder, "game", &base);
}

#[test]
fn a_finding_that_is_hidden_is_not_fixed() {
    let tree = beep_and([impulse("a", "Beep")]);
    assert_fixed_with("-A missing-group", &tree, &tree);
    let folder = Folder::empty().with("mod", &tree);
    folder.run("mod --write-baseline known.json");
    assert_eq!(folder.lint("mod --baseline known.json --fix").summary("baselined"), 1);
    assert_holds(&folder, "mod", &tree);
}

/// It needs two edits and a rename.
fn messy() -> Tree {
    sources([impulse("a", "G"), impulse("b", "g.grp"), group("g", &["bell.aif"]), mono("bell")])
}

#[test]
fn a_read_only_file_stops_the_run_before_anything_is_written() {
    for path in ["OSBDb.imp.xml", "SNDDbell.wav"] {
        let folder = Folder::of(&messy());
        let mut permissions = fs::metadata(folder.path(path)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path(path), permissions).unwrap();
        folder
            .run_unprivileged(". --standalone --fix")
            .assert_refused(&format!("`{path}`: it is read-only"));
        assert_holds(&folder, "", &messy());
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_file_whole_and_no_other_behind() {
    let tree = beep_and([impulse("a", "Beep")]);
    let folder = Folder::of(&tree);
    let linter = command_in(&folder.path(""), "");
    // No file may grow, as on a full disk.
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" . --standalone --fix"])
        .arg(linter.get_program());
    let run = Run::of(limited.current_dir(folder.path("")));
    run.assert_refused("cannot fix `OSBDa.imp.xml`");
    run.assert_refused("Files fixed: 0 of 1.");
    assert_holds(&folder, "", &tree);
}

#[cfg(unix)]
#[test]
fn a_fixed_file_keeps_its_permissions_and_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = Folder::of(&messy());
    let path = folder.path("OSBDa.imp.xml");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    if fs::metadata(&path).unwrap().uid() == 0 {
        chown(&path, Some(1000), Some(100)).unwrap();
    }
    let access = || fs::metadata(&path).map(|file| (file.mode(), file.uid(), file.gid())).unwrap();
    let before = access();
    assert_eq!(folder.lint(". --standalone --fix").summary("fixed_files"), 3);
    assert_eq!(access(), before);
}

#[test]
fn the_summary_counts_what_would_be_fixed_and_what_was() {
    let folder = Folder::of(&messy());
    assert!(folder.lint(". --standalone").has_note("`--fix` would mend 3 findings"));
    assert!(folder.lint(". --standalone --fix").has_note("Fixed 3 findings in 3 files."));
}

#[test]
fn json_carries_the_edits_in_the_files_own_bytes() {
    let tree = messy().with_edit("OSBDa.imp.xml", "<?xml", "\u{FEFF}<?xml");
    let report = lint_with(&tree, "--standalone");
    let edit = json!({
        "file": "OSBDa.imp.xml", "offset": tree.mark("OSBDa.imp group").offset + 3, "length": 1,
        "line": 4, "column": 8, "end_line": 4, "end_column": 9, "text": "g",
    });
    let fix = json!({"safe": true, "message": "Write `g`.", "edits": [edit], "renames": []});
    assert_eq!(report.findings()[0]["fix"], fix);
    let rename = json!({"from": "SNDDbell.wav", "to": "SNDDbell.aif.wav"});
    assert_eq!(report.findings()[2]["fix"]["renames"], json!([rename]));
}

#[test]
fn sarif_carries_the_edits() {
    let tree = beep_and([impulse("a", "Beep")]).with_file(SCRIPT, "\u{FEFF}# x");
    let log = Folder::of(&tree).run(". --format sarif").json();
    let replacement = |result: usize| {
        &log["runs"][0]["results"][result]["fixes"][0]["artifactChanges"][0]["replacements"][0]
    };
    assert_eq!(*replacement(0), json!({"deletedRegion": {"byteOffset": 0, "byteLength": 3}}));
    let region = json!({"startLine": 4, "startColumn": 8, "endLine": 4, "endColumn": 12});
    assert_eq!(
        *replacement(1),
        json!({"deletedRegion": region, "insertedContent": {"text": "beep"}})
    );
}

fn git(folder: &Folder, subfolder: &str, args: &str) {
    let mut git = Command::new("git");
    git.args(["-c", "core.autocrlf=false"])
        .args(args.split(' '))
        .current_dir(folder.path(subfolder));
    let output = git.output().expect("this test needs git");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn git_applies_the_diff_to_the_same_result_as_fix() {
    let mut tree = sources([
        impulse("é one", "\n g\n"),
        impulse("crlf", "G"),
        group("g", &["my bell.aif"]),
        mono("my bell"),
    ]);
    let crlf = String::from_utf8_lossy(tree.file("OSBDcrlf.imp.xml")).replace('\n', "\r\n");
    tree.add("OSBDcrlf.imp.xml", crlf);
    tree.add(SCRIPT, b"\xEF\xBB\xBF# caf\xE9 \x1B[0m\nsound_impulse_play Crlf".as_slice());
    let folder = Folder::empty().with("patched", &tree).with("fixed", &tree);
    git(&folder, "", "init");

    let output = command_in(&folder.path("patched"), ". --standalone --diff").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_holds(&folder, "patched", &tree);
    folder.write("fixes.patch", output.stdout);
    git(&folder, "patched", "apply ../fixes.patch");

    assert_eq!(folder.lint("fixed --standalone --fix -A bad-name").rules(), NOTHING);
    assert_holds(&folder, "patched", &Tree::read(&folder.path("fixed")).unwrap());
}

#[test]
fn the_diff_says_which_file_it_cannot_show() {
    let mut tree = messy().with_edit("OSBDa.imp.xml", "utf-8", "utf-16");
    let text = format!("\u{FEFF}{}", String::from_utf8_lossy(tree.file("OSBDa.imp.xml")));
    tree.add("OSBDa.imp.xml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let run = Folder::of(&tree).run(". --standalone --diff");
    snapshot("fix-diff", &format!("{}\n{}", run.stdout, run.stderr));
}

#[test]
fn each_rename_is_named() {
    let run = Folder::of(&messy()).run(". --standalone --fix");
    assert!(run.stdout.contains("Renamed `SNDDbell.wav` to `SNDDbell.aif.wav`."), "{}", run.stdout);
    let renamed = serde_json::json!([{"from": "SNDDbell.wav", "to": "SNDDbell.aif.wav"}]);
    assert_eq!(*Folder::of(&messy()).lint(". --standalone --fix").summary("renamed"), renamed);
}

/// The group `g` asks for `bell.aif`, so its source could be renamed.
fn misnamed_bell() -> Tree {
    sources([group("g", &["bell.aif"]), mono("bell")])
}

#[test]
fn fixing_one_folder_renames_no_file_that_the_rest_needs() {
    let needy = [
        sources([group("other", &["bell"])]),
        singles([group("other", &["bell"])]),
        sources([group("other", &["bell"])]).with_edit("OSBDother.grp.xml", "</Oni>", ""),
        Tree::default().with_file("OSBDx.grp.oni-patch", replacing("bell")),
    ];
    let content = (needy.into_iter().map(|rest| (rest, false)))
        .chain([(sources([impulse("a", "bell"), group("bell", &["other"])]), true)]);
    for (rest, is_renamed) in content {
        for (from, path, has_repository) in
            [("", "mod/new", true), ("", "mod/new", false), ("mod/new", ".", false)]
        {
            let folder = Folder::empty().with("mod/new", &misnamed_bell()).with("mod/old/x", &rest);
            if !has_repository {
                fs::remove_dir(folder.path(".git")).unwrap();
            }
            Run::of(&mut command_in(&folder.path(from), &format!("{path} --standalone --fix")));
            assert_eq!(folder.path("mod/new/SNDDbell.aif.wav").exists(), is_renamed, "{path}");
        }
    }
}

#[cfg(unix)]
#[test]
fn no_link_is_left_dangling() {
    for link in ["mod/take.wav", "mod/take", "elsewhere.wav"] {
        let folder = Folder::empty().with("mod", &misnamed_bell());
        std::os::unix::fs::symlink(folder.path("mod/SNDDbell.wav"), folder.path(link)).unwrap();
        assert_eq!(folder.lint("mod --fix").summary("fixed"), 0, "{link}");
        assert!(folder.path(link).exists());
    }
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_given_paths_changes_through_a_link() {
    let links =
        [("OSBDa.imp.xml", "mod"), ("OSBDa.imp.xml", "mod/OSBDa.imp.xml mod/own"), ("", "mod")];
    for (target, paths) in links {
        let own = sources([group("g", &["beep.aif"]), mono("beep.aif")]);
        let shared = sources([impulse("a", "G"), group("h", &["bell.aif"]), mono("bell")]);
        let folder = Folder::empty().with("shared", &shared).with("mod/own", &own);
        let link = folder.path("mod").join(if target.is_empty() { "linked" } else { target });
        std::os::unix::fs::symlink(folder.path("shared").join(target), link).unwrap();
        let report = folder.lint(&format!("{paths} --fix"));
        assert!(report.rules().contains(&"missing-group".into()) && report.summary("fixable") == 0);
        assert_holds(&folder, "shared", &shared);
    }
}

#[cfg(unix)]
#[test]
fn a_mod_that_is_given_by_a_link_is_fixed_and_so_is_a_link_to_a_master() {
    let folder = Folder::empty().with("mod", &messy());
    fs::rename(folder.path("mod/SNDDbell.wav"), folder.path("master.wav")).unwrap();
    std::os::unix::fs::symlink("../master.wav", folder.path("mod/SNDDbell.wav")).unwrap();
    std::os::unix::fs::symlink("mod", folder.path("link")).unwrap();
    assert_eq!(folder.lint("link --standalone --fix").summary("fixed_files"), 3);
    assert!(folder.path("mod/SNDDbell.aif.wav").exists() && folder.path("master.wav").exists());
}

#[test]
fn git_applies_a_diff_with_many_hunks_and_fewer_lines() {
    let names =
        (0..300).map(|number| ["Beep.aif", "beep.aif", "\nbeep.aif\n"][number * number % 7 % 3]);
    let tree = sources([group("g", &Vec::from_iter(names)), mono("beep.aif")]);
    let [fixed, patched] = [Folder::of(&tree), Folder::of(&tree)];
    assert!(fixed.lint(". --standalone --fix").summary("fixed").as_u64() > Some(100));
    git(&patched, "", "init --quiet");
    patched.write(".git/patch", patched.run(". --standalone --diff").stdout);
    git(&patched, "", "apply .git/patch");
    assert_eq!(patched.read("OSBDg.grp.xml"), fixed.read("OSBDg.grp.xml"));
}

#[test]
fn a_count_that_the_pitch_makes_up_for_stays_while_a_name_beside_it_is_mended() {
    let slow = Group { channels: 2, pitch: 0.5, ..Group::of(["beep.aif"]) };
    let with = |link: &str| {
        beep_and([
            Resource::osbd("slow.grp", slow.clone()),
            ambient("hum", "slow"),
            impulse("bang", link),
        ])
    };
    let report = assert_fixed_with("--standalone --unsafe-fixes", &with("Beep"), &with("beep"));
    assert_eq!(report.rules(), ["channel-mismatch"]);
}

#[test]
fn a_mended_link_may_not_change_the_speed_of_the_in_sound() {
    let theme = Resource::osbd("theme.amb", Ambient::of_tracks(["", "Wide", "", "beep", ""]));
    let tree = beep_and([theme, stereo_group("wide", &["wide.aif"]), stereo("wide.aif")]);
    assert_eq!(assert_fixed_with("--standalone", &tree, &tree).findings()[0]["fix"]["safe"], false);
}

#[test]
fn without_the_game_a_name_that_it_may_have_is_only_guessed_at() {
    let safety = |resources: Vec<Resource>, args: &str| {
        let report = Folder::of(&beep_and(resources)).lint(&format!(". {args}"));
        report.findings()[0]["fix"]["safe"].as_bool().unwrap()
    };
    for open_case in [
        vec![impulse("a", "Beep")],
        vec![group("g", &["BEEP.aif"])],
        vec![group("g", &["own.aif"]), mono("own")],
        vec![impulse("a", "beep"), door("A")],
    ] {
        assert!(!safety(open_case.clone(), "") && safety(open_case, "--standalone"));
    }
    assert!(safety(vec![impulse("a", "beep.grp")], "") && safety(vec![group("g", &["beep"])], ""));
}

#[test]
fn a_link_that_the_rest_of_the_mod_may_satisfy_has_no_safe_fix() {
    let cases = [
        (vec![group("g", &["Song.aif"]), mono("song.aif")], mono("Song.aif")),
        (vec![group("g", &["song.aif"]), mono("song")], mono("song.aif")),
        (vec![impulse("i", "Beep")], group("Beep", &["beep.aif"])),
    ];
    for (given, other) in cases {
        let whole = Tree::default()
            .with_tree("mod/one/", beep_and(given))
            .with_tree("mod/two/", sources([other]));
        let folder = Folder::of(&whole);
        let report = folder.lint("mod/one --standalone --fix");
        assert_eq!(report.findings()[0]["fix"]["safe"], false);
        assert_holds(&folder, "", &whole);
    }
}
