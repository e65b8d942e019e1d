//! Each rule's example, as `rules --format json` shows it, is made into files and linted.

mod described;
mod following;
mod listing;
mod xml;

use serde::Deserialize;

use crate::support::*;

#[derive(Deserialize)]
struct Rule {
    name: String,
    example: Example,
}

#[derive(Deserialize)]
struct Example {
    faulty: String,
    mended: String,
}

fn rules() -> Vec<Rule> {
    serde_json::from_value(run_on_samples("rules --format json").json()["rules"].take()).unwrap()
}

/// The game that the examples speak of. The fields that they do not show link to `steps`.
fn the_game() -> Tree {
    // An example's mod differs from this game, which would otherwise seem to hold it.
    let signal = Signal::Tone { amplitude: 7900 };
    let sound = |name| Resource::sound(name, Sound { signal, ..described::USUAL_SOUND });
    let line = |name: &str| {
        let once = Ambient { flags: 2, ..Ambient::of("line_01") };
        Resource::osbd(&format!("{name}.amb"), once)
    };
    let level0 = [
        group("steps", &["step2.aif", "step1.aif"]),
        sound("step1.aif"),
        sound("step2.aif"),
        ambient("alarm", "steps"),
        ambient("mus_fight", "steps"),
        ambient("mus_chase", "steps"),
        ambient("mus_lost", "mus_lost"),
        group("mus_lost", &["mus_lost.aif"]),
        line("line_01"),
        line("line_02"),
        group("line_01", &["line_01.aif"]),
        sound("line_01.aif"),
    ];
    Tree::of_levels([Level::new(0, level0), Level::new(2, []), Level::new(3, [lab()])])
}

/// Without a command of its own, a listing is linted as a mod of [`the_game`], or as a game.
fn folder_of<'a>(shown: &'a str, game: &Tree) -> (Folder, &'a str) {
    let (paths, args) = match shown.split_once("\n> osbd-lint ") {
        Some(parts) => parts,
        None if shown.starts_with("level0_Final.dat") => (shown, "MyMod"),
        None => (shown, "MyMod --base GameDataFolder"),
    };
    let folder = Folder::empty().with("GameDataFolder", game);
    (folder.with("MyMod", &listing::files(paths)), args)
}

fn lint_listing(shown: &str, game: &Tree) -> Report {
    let (folder, args) = folder_of(shown, game);
    folder.lint(args)
}

#[test]
fn each_faulty_example_gives_its_rule_alone_and_each_mended_one_nothing() {
    let game = the_game();
    let mut wrong = Vec::new();
    for Rule { name, example } in rules() {
        let faulty = lint_listing(&example.faulty, &game);
        if faulty.rules() != [name.as_str()] {
            wrong.push(format!("the faulty {name} gives {:#?}", faulty.list("rule message")));
        }
        let mended = lint_listing(&example.mended, &game);
        if !mended.findings().is_empty() {
            wrong.push(format!("the mended {name} gives {:#?}", mended.list("rule message")));
        }
    }
    assert!(wrong.is_empty(), "\n{}\n", wrong.join("\n"));
}

fn explained(rule: &str, columns: usize) -> String {
    let mut command = command_in(&repository(""), &format!("explain {rule}"));
    Run::of(command.env("COLUMNS", columns.to_string())).stdout
}

#[test]
fn explain_shows_each_example_unbroken_in_80_columns() {
    for Rule { name, example } in rules() {
        let page = explained(&name, 80);
        for listing in [example.faulty, example.mended] {
            assert!(page.contains(&textwrap::indent(&listing, "    ")), "{page}");
        }
        assert!(page.lines().all(|line| line.chars().count() <= 80), "{page}");
    }
}

#[test]
fn explain_fits_a_narrow_terminal_but_for_commands() {
    let is_command = |line: &str| {
        ["> ", "`--", "`osbd-lint "].iter().any(|start| line.trim().starts_with(start))
    };
    for Rule { name, .. } in rules() {
        let page = explained(&name, 32);
        assert!(page.lines().all(|line| line.chars().count() <= 32 || is_command(line)), "{page}");
    }
    assert!(explained("unresolved-link", 32).contains("> osbd-lint MyMod --base GameDataFolder\n"));
}

#[test]
fn explain_colours_the_lines_that_differ() {
    let page = run_on_samples("explain missing-sound --color always").stdout;
    assert!(page.contains("\x1b[31m<Sound>horn</Sound>"), "{page}");
    assert!(page.contains("\x1b[32m<Sound>horn.aif</Sound>"), "{page}");
    assert_eq!(page.matches("\n    SNDDhorn.aif.wav\n").count(), 2, "{page}");
}
