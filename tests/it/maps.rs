//! Arklite's maps, and the Catwalk projects that they are built from.

use crate::support::*;

/// It has its own ambient and script, and was packed under another number than its file's.
fn map(level: u8, script: &str) -> Tree {
    let own = [ambient("wind", "wind"), group("wind", &["wind.aif"]), mono("wind.aif")];
    let master = Resource::referrer("yard", Referrer::Level("Yard".into()));
    Tree::of_levels([Level::new(77, own.into_iter().chain([master, placed(&["wind", "hum"])]))])
        .renamed(|file| file.replace("77", &level.to_string()))
        .with_file("IGMD/yard/main.bsl", script)
}

fn stock() -> Tree {
    scripted("sound_impulse_play bang")
}

#[test]
fn a_map_may_have_its_own_ambients_and_any_number() {
    // The game has the levels 1 and 2. In the Anniversary Edition, every level has `far`.
    for level in [1, 2, 50] {
        for (sound, expected) in [("far", &[][..]), ("typo", &["error unknown-sound typo"])] {
            let bare =
                map(level, &format!("sound_ambient_start wind\nsound_ambient_start {sound}"));
            let marked = bare.clone().with_file("LEVEL.INI", "");
            let folder = Folder::empty()
                .with("game", &stock())
                .with("Yard", &marked)
                .with("CustomLevels/Yard", &bare);
            folder.write("Yard.zip", Tree::default().with_tree("Yard/", marked).zip());
            folder.run("index game -o index.json");
            for path in [
                "Yard",
                "Yard.zip",
                "CustomLevels",
                "CustomLevels/Yard",
                "CustomLevels/Yard/IGMD/yard/main.bsl",
            ] {
                for base in ["game", "index.json"] {
                    let report = folder.lint(&format!("{path} --base {base}"));
                    assert_eq!(
                        report.list("severity rule target"),
                        expected,
                        "{level} {path} {base}"
                    );
                }
            }
            let installed = folder.with("game/CustomLevels/Yard", &bare);
            assert_eq!(installed.lint("game").list("severity rule target"), expected);
        }
    }
}

#[test]
fn without_level_ini_it_is_a_lone_level() {
    let folder = Folder::empty().with("game", &stock()).with("Yard", &map(50, ""));
    assert_eq!(
        folder.lint("Yard --base game").rules(),
        ["bad-instance-id", "outside-level0", "outside-level0"]
    );
}

#[test]
fn each_map_runs_alone_and_is_no_part_of_a_base() {
    let other = Tree::of_levels([Level::new(50, [placed(&["wind"])])]);
    let game = stock()
        .with_tree("CustomLevels/Yard/", map(50, ""))
        .with_tree("CustomLevels/Other/", other);
    let folder = Folder::empty().with("game", &game).with("mod", &sources([impulse("a", "wind")]));
    assert_eq!(
        folder.lint("game").list("rule file"),
        ["unknown-sound game/CustomLevels/Other/level50_Final.raw"]
    );
    assert_eq!(folder.lint("mod --base game").rules(), ["missing-group"]);
    assert_eq!(folder.run("index game -o index.json").code, 0);
    assert!(folder.run("diff game index.json").stdout.contains("No change"));
}

#[test]
fn a_map_must_be_whole_and_for_windows() {
    let found = |level: Level| {
        lint_with(
            &Tree::of_levels([level])
                .with_tree("", Tree::default().with_file("level.ini", ""))
                .renamed(|file| format!("CustomLevels/Yard/{file}")),
            "--standalone",
        )
        .rules()
    };
    assert_eq!(found(Level::new(50, beep())), NOTHING);
    assert_eq!(found(Level::new(50, beep()).on(Mac)), ["mixed-platforms"]);
    assert_eq!(found(Level::new(50, beep()).plugin("Yard")), ["bad-level-name"]);
}

#[test]
fn a_catwalk_projects_own_ambients_exist_only_once_it_is_built() {
    let script =
        "sound_ambient_start rec_zap01\nsound_ambient_start wind\nsound_ambient_start typo";
    let sources = Tree::default().with_file("scripts/lab/main.bsl", script);
    let project = (sources.clone().with_file("project.json", "{}"))
        .with_file("ambients.json", "\u{FEFF}{\"v\": 1, \"ambients\": [{\"name\": \"wind\"}]}");
    let folder =
        Folder::empty().with("game", &stock()).with("Yard", &project).with("mod", &sources);
    for path in ["Yard", "Yard/scripts", "Yard/scripts/lab/main.bsl"] {
        let report = folder.lint(&format!("{path} --base game"));
        assert_eq!(report.list("rule target"), ["unknown-sound typo"]);
        assert!(report.has_note("2 plays of ambients that exist only once Catwalk has built"));
    }
    assert_eq!(folder.lint("mod --base game").list("target"), ["rec_zap01", "wind", "typo"]);
}
