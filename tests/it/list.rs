//! `list`.

use crate::support::*;

fn folder() -> Folder {
    let resources = [
        impulse("Door_open", "door wood"),
        group("door wood", &["door1.aif", "door2.aif", "beep.aif", "slam.aif"]),
        ambient("siren", "beep"),
        door("Door_open"),
    ];
    let levels = [
        level0(resources),
        Level::new(1, [lab(), mono("door1.aif")]),
        Level::new(2, [mono("door1.aif")]),
    ];
    let game = Tree::of_levels(levels).with_file("IGMD/lab/main.bsl", "sound_music_start siren");
    let own = sources([ambient("siren", "beep"), impulse("door_shut", "beep")]);
    let folder = Folder::empty().with("game", &game).with("mod", &own);
    assert_eq!(folder.run("index game -o index.json").code, 0);
    folder
}

fn names(folder: &Folder, args: &str) -> Vec<String> {
    let listing = folder.run(&format!("list {args} --format json")).json();
    let rows = listing["resources"].as_array().unwrap();
    rows.iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_name_has_one_line() {
    let folder = folder();
    let runs =
        ["game", "mod --base game --name *r*n*", "game --kind referrer,script", "game --name door"];
    snapshot("list", &runs.map(|args| folder.run(&format!("list {args}")).stdout).join("\n"));
    snapshot("list-json", &folder.run("list game --name door1 --format json").stdout);
}

#[test]
fn a_glob_ignores_case_and_may_have_the_tag_and_suffix() {
    let folder = folder();
    for glob in
        ["door_OPEN", "osbddoor_open", "door_open.IMP", "OSBDdoor_open.imp", "*_op?n", "[a-d]*.imp"]
    {
        assert_eq!(names(&folder, &format!("game --name {glob}")), ["OSBDDoor_open.imp"], "{glob}");
    }
    assert_eq!(names(&folder, "game --name door_wood"), ["OSBDdoor wood.grp"]);
    assert_eq!(names(&folder, "game --name s*"), ["OSBDsiren.amb"], "no tag matches by chance");
    assert_eq!(names(&folder, "game --name SNDD*"), ["SNDDbeep.aif", "SNDDdoor1.aif"]);
    assert_eq!(names(&folder, "game --name door"), NOTHING);
    folder.run("list game --name [a").assert_refused("--name");
}

#[test]
fn a_suffix_counts_only_if_the_glob_asks_for_one() {
    let folder = folder();
    for glob in ["*imp*", "*amb*", "door*p", "siren????"] {
        assert_eq!(names(&folder, &format!("game --name {glob}")), NOTHING, "{glob}");
    }
    for glob in ["*amb", "*.am?", "siren.*"] {
        assert_eq!(names(&folder, &format!("game --name {glob}")), ["OSBDsiren.amb"], "{glob}");
    }
}

#[test]
fn a_kind_narrows_the_list() {
    let folder = folder();
    assert_eq!(names(&folder, "game --kind sound --name *door*"), ["SNDDdoor1.aif"]);
    assert_eq!(
        names(&folder, "game --kind impulse --kind ambient"),
        ["OSBDsiren.amb", "OSBDDoor_open.imp"]
    );
    assert_eq!(
        names(&folder, "game --kind referrer,script --name ?a*"),
        ["DOORgate", "lab/main.bsl"]
    );
}

#[test]
fn an_index_lists_what_its_game_does() {
    let folder = folder();
    let text = |args: &str| folder.run(&format!("list {args}")).stdout;
    for args in ["index.json", "--base index.json", "index.json --platform mac", "game --base game"]
    {
        assert_eq!(text(args), text("game"), "{args}");
    }
    assert_eq!(text("mod index.json"), text("mod --base game"));
    folder.write("osbd-lint.toml", "paths = [\"mod\"]\nbase = \"index.json\"");
    assert_eq!(names(&folder, "--kind impulse"), ["OSBDDoor_open.imp", "OSBDdoor_shut.imp"]);
    assert_eq!(names(&folder, "index.json --kind impulse"), ["OSBDDoor_open.imp"]);
}

#[test]
fn a_list_that_may_lack_names_fails() {
    let folder = folder();
    folder.write("game/level2_Final.dat", "damaged");
    let run = folder.run("list game");
    run.assert_refused("cannot list all of");
    assert!(run.stdout.contains("OSBDsiren.amb"));
    folder
        .write("other.json", "{}")
        .run("list other.json")
        .assert_refused("not a valid osbd-lint index");
}

#[test]
fn a_closed_pipe_is_no_failure_for_a_long_sheet() {
    let impulses = (0..3000).map(|number| impulse(&format!("a_rather_long_name_{number}"), "beep"));
    let folder = Folder::of(&game(impulses));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(command_in(&folder.path(""), "list . --format csv").stdout(writer));
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}
