//! `init`, and a run with no path and no config.

use crate::support::*;

const CONFIG: &str = "osbd-lint.toml";
const WORKFLOW: &str = ".github/workflows/sounds.yml";

fn package(name: &str, resource: &Resource) -> Tree {
    Tree::default().with_oni(&format!("{name}/oni/common/level0_Final/"), resource, Windows)
}

/// The settings of the config, without its comments.
fn settings(folder: &Folder) -> Vec<String> {
    let is_setting = |line: &&str| !line.is_empty() && !line.starts_with('#');
    folder.read(CONFIG).lines().filter(is_setting).skip(1).map(String::from).collect()
}

fn run_in(folder: &Folder, subfolder: &str, args: &str) -> Run {
    Run::of(&mut command_in(&folder.path(subfolder), args))
}

#[test]
fn one_command_sets_up_a_repository() {
    let folder = Folder::of(&package("80100Mod", &impulse("a", "beep")))
        .with("my sounds/steps", &sources([impulse("a", "beep")]))
        .with("docs", &Tree::default().with_file("notes.txt", "").with_file("preview.mp3", ""))
        .with("Oni/GameDataFolder", &game([]));
    folder.write("80100Mod.zip", package("80100Mod", &impulse("a", "beep")).zip());
    let run = folder.run("init --base Oni/GameDataFolder --action");
    let lines = run.stdout.lines().filter(|line| !line.contains("OWNER"));
    snapshot("init", &lines.collect::<Vec<_>>().join("\n"));
    assert_eq!(
        settings(&folder),
        [r#"paths = ["80100Mod", "my sounds"]"#, r#"base = "oni-index.json""#]
    );
    assert_eq!(folder.lint("--deny-warnings").rules(), NOTHING);
    let address = env!("CARGO_PKG_REPOSITORY").strip_prefix("https://github.com/").unwrap();
    let version = env!("CARGO_PKG_VERSION");
    assert!(folder.read(WORKFLOW).ends_with(&format!("- uses: {address}@v{version}\n")));
}

#[test]
fn each_commented_setting_is_valid() {
    let folder =
        Folder::empty().with("sounds", &sources([impulse("a", "beep")])).with("game", &game([]));
    folder.run("init --base game");
    let uncomment = |line: &'_ str| {
        let is_setting = line.contains(" = ") || line.ends_with(']');
        format!("{}\n", if is_setting { line.trim_start_matches("# ") } else { line })
    };
    folder.write(CONFIG, folder.read(CONFIG).lines().map(uncomment).collect::<String>());
    assert_eq!(settings(&folder).len(), 6);
    assert!(folder.lint("").rules().contains(&"unused-sound".to_owned()));
}

#[test]
fn the_folder_itself_is_the_path_if_it_holds_the_mod() {
    for tree in [sources(beep()), package(".", &impulse("a", "b")), game([])] {
        let folder = Folder::of(&tree);
        assert_eq!(folder.run("init").code, 0);
        assert_eq!(settings(&folder), [r#"paths = ["."]"#]);
    }
}

#[test]
fn an_empty_folder_gets_a_config_to_fill_in() {
    let folder = Folder::empty();
    assert!(folder.run("init").stdout.contains("Next: in osbd-lint.toml, put your mod's folder"));
    assert_eq!(settings(&folder), NOTHING);
}

#[test]
fn a_config_that_hides_another_says_so() {
    let folder = Folder::empty().with("sounds", &sources(beep()));
    assert!(!folder.run("init").stdout.contains("takes the place"));
    let stdout = run_in(&folder, "sounds", "init").stdout;
    assert!(stdout.contains("takes the place of ../osbd-lint.toml"), "{stdout}");
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::empty().with("sounds", &sources(beep())).with("game", &game([]));
    folder.write(CONFIG, "paths = ['sounds']");
    let run = folder.run("init --base game --action");
    assert!(run.stdout.contains("set `base = \"oni-index.json\"`, then run"), "{}", run.stdout);
    assert_eq!(folder.read(CONFIG), "paths = ['sounds']");

    folder.write(WORKFLOW, "mine");
    let folder = folder.with("game", &game([impulse("newer", "beep")]));
    let before = Tree::read(&folder.path("")).unwrap().files;
    folder.run("init --base game --action").assert_refused("nothing was written");
    assert_eq!(Tree::read(&folder.path("")).unwrap().files, before);
}

#[test]
fn a_failure_writes_nothing() {
    let folder = Folder::empty().with("sounds", &sources(beep())).with("game", &game([]));
    folder.run("init --action --base absent").assert_refused("cannot read `absent`");
    folder.run("init --action --base sounds").assert_refused("cannot be a base");
    run_in(&folder, "game", "init --base .").assert_refused("its own base");
    folder.write("oni-index.json", "notes");
    folder.run("init --action --base game").assert_refused("not a valid osbd-lint index");
    for path in [CONFIG, WORKFLOW, "game/oni-index.json"] {
        assert!(!folder.path(path).exists(), "{path}");
    }
}

#[test]
fn a_package_to_build_on_is_a_base_and_no_path() {
    let folder = Folder::of(&package("70000Lib", &group("lib", &["beep.aif"])))
        .with("sounds", &sources([impulse("a", "lib")]))
        .with("game", &game([]));
    folder.run("init --base game --base 70000Lib");
    assert_eq!(
        settings(&folder),
        [r#"paths = ["sounds"]"#, r#"base = ["oni-index.json", "70000Lib"]"#]
    );
    assert_eq!(folder.lint("").rules(), NOTHING);
}

#[test]
fn the_workflow_goes_to_the_root_and_fetches_large_files() {
    let folder = Folder::empty().with("mods/horn/sounds", &sources(beep()));
    folder.write(".gitattributes", "*.wav filter=lfs diff=lfs merge=lfs -text");
    assert_eq!(run_in(&folder, "mods/horn", "init --action").code, 0);
    let workflow = folder.read(WORKFLOW);
    assert!(workflow.contains("checkout@v6\n        with:\n          lfs: true\n"), "{workflow}");
    assert!(
        workflow.ends_with("with:\n          working-directory: \"mods/horn\"\n"),
        "{workflow}"
    );
}

#[test]
fn a_run_inside_a_game_or_package_lints_it() {
    let folder = Folder::of(&package("80100Mod", &impulse("a", "")))
        .with("game", &game([impulse("a", "")]).with_file("IGMD/lab/main.bsl", ""))
        .with("loose", &sources(beep()));
    for subfolder in ["game", "game/IGMD/lab", "80100Mod", "80100Mod/oni/common"] {
        assert_eq!(run_in(&folder, subfolder, "--format json").report().rules(), ["no-group"]);
    }
    for subfolder in ["", "loose"] {
        run_in(&folder, subfolder, "").assert_refused("osbd-lint init");
    }
}

/// Windows allows few of these names.
#[cfg(unix)]
#[test]
fn a_folders_name_stays_text_or_is_refused() {
    let with_mod_in = |name: &str| Folder::empty().with(name, &sources(beep()));
    for (name, quoted) in [("a\" #: b", r#""a\" #: b""#), ("$x {{ é }}", r#""$x {{ é }}""#)] {
        let folder = with_mod_in(name);
        assert_eq!(run_in(&folder, name, "init --action").code, 0);
        assert!(folder.read(WORKFLOW).ends_with(&format!("working-directory: {quoted}\n")));
    }
    for (name, reason) in [
        ("${{ x }}", "GitHub would run as code"),
        ("a\nb", "invisible character"),
        ("a\u{2028}b", "invisible character"),
        ("a\\", "would be taken for a `/`"),
    ] {
        let folder = with_mod_in(name);
        run_in(&folder, name, "init --action").assert_refused(reason);
        assert!(!folder.path(".github").exists() && !folder.path(name).join(CONFIG).exists());
    }
    with_mod_in("a\\").run("init").assert_refused("would be taken for a `/`");
    for name in ["${{ x }}", "a\nb"] {
        let folder = with_mod_in(name);
        assert_eq!(folder.run("init --action").code, 0);
        assert_eq!(folder.lint("").summary("groups"), 1);
    }
}

#[test]
fn a_wrong_base_is_refused_beside_a_config_too() {
    let folder = Folder::of(&sources(beep()).with_file(CONFIG, "paths = ['.']"));
    folder.run("init --action --base absent").assert_refused("cannot read `absent`");
    assert!(!folder.path(WORKFLOW).exists());
}
