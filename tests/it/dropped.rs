//! A run from `Check a mod.cmd`. `ci/windows/wine` runs the script itself.

use std::fs::File;

use crate::support::*;

/// A mod whose one link leads into the game.
fn mod_on_the_game() -> Tree {
    Tree::default().with_source("", &impulse("kick", "beep"), Windows)
}

/// Runs as the script does, and types `answers` if asked.
fn drop_on_script(folder: &Folder, paths: &str, answers: &str) -> Run {
    folder.write("answers", answers);
    let mut command =
        command_in(&folder.path(""), &format!("--dropped-on a.cmd --format json {paths}"));
    command.env("APPDATA", folder.path("settings"));
    command.env_remove("ProgramFiles").env_remove("ProgramFiles(x86)");
    Run::of(command.stdin(File::open(folder.path("answers")).unwrap()))
}

#[test]
fn the_game_is_asked_for_once() {
    let folder = Folder::empty()
        .with("mod", &mod_on_the_game())
        .with("Jeux é/GameDataFolder", &scripted(""));

    let first = drop_on_script(&folder, "mod", "mod\r\n\"Jeux é\" \r\n");
    assert!(first.stderr.contains("Where is Oni?") && first.stderr.contains("Try another."));
    assert_eq!(first.report().list("rule"), NOTHING);

    let second = drop_on_script(&folder, "mod", "");
    assert_eq!(second.stderr, "");
    assert_eq!(second.report().list("rule"), NOTHING);
}

#[test]
fn without_a_game_links_stay_unresolved_and_it_is_asked_for_again() {
    let folder = Folder::empty().with("mod", &mod_on_the_game());
    for answers in ["\n", ""] {
        let run = drop_on_script(&folder, "mod", answers);
        assert!(run.stderr.contains("Where is Oni?"));
        assert_eq!(run.report().list("rule"), ["unresolved-link"]);
    }
}

#[test]
fn the_stock_game_above_a_package_is_found_and_forgotten_when_it_moves() {
    let folder = Folder::empty()
        .with("Oni/AE/packages/mod", &mod_on_the_game())
        .with("Oni/AE/GameDataFolder", &scripted(""))
        .with("Oni/GameDataFolder", &scripted(""));
    let run = drop_on_script(&folder, "Oni/AE/packages/mod", "");
    assert!(run.report().has_note("/Oni/GameDataFolder."), "{}", run.stdout);

    std::fs::rename(folder.path("Oni"), folder.path("Moved")).unwrap();
    let run = drop_on_script(&folder, "Moved/AE/packages/mod", "");
    assert!(run.report().has_note("/Moved/GameDataFolder."), "{}", run.stdout);
}

#[test]
fn a_game_or_a_mod_that_names_its_base_is_not_asked_for_one() {
    let configured = mod_on_the_game().with_file("osbd-lint.toml", "standalone = true");
    let folder = Folder::empty().with("mod", &configured).with("Oni/GameDataFolder", &scripted(""));
    for (path, rules) in [("Oni/GameDataFolder", &[][..]), ("mod", &["missing-group"])] {
        let run = drop_on_script(&folder, path, "");
        assert_eq!(run.stderr, "");
        assert_eq!(run.report().list("rule"), rules);
    }
}

#[test]
fn a_double_click_says_what_to_do() {
    drop_on_script(&Folder::empty(), "", "")
        .assert_refused("Drag a mod's folder or zip onto `a.cmd`");
}
