//! The command line, and what the docs show of it.

use std::collections::BTreeMap;

use crate::support::*;

#[test]
fn the_interface() {
    snapshot("help", &run_on_samples("--help").stdout.replace("osbd-lint.exe", "osbd-lint"));
    snapshot("rule-list", &run_on_samples("rules").stdout);
    snapshot("explain", &run_on_samples("explain missing-sound").stdout);
    assert_eq!(run_on_samples("rules --format json").json()["rules"][0]["name"], "bad-container");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run_on_samples(&format!("completions {shell}")).stdout.contains("write-baseline"));
    }
}

#[test]
fn each_commands_help_lists_its_own_formats() {
    for (command, formats) in [
        ("", "pretty concise json sarif github junit html"),
        ("build", "pretty concise json sarif github junit"),
        ("list", "pretty json csv"),
        ("show", "pretty json dot"),
        ("diff", "pretty json markdown"),
        ("dump", "pretty concise json"),
        ("render", "pretty json"),
        ("init", ""),
        ("new music", ""),
    ] {
        let help = run_on_samples(&format!("{command} --help")).stdout;
        let values = help.split("--format <FORMAT>").nth(1).unwrap_or("").lines().map(str::trim);
        let listed = values.take_while(|line| !line.starts_with("--"));
        let names = listed.filter_map(|line| Some(line.strip_prefix("- ")?.split_once(':')?.0));
        assert_eq!(names.collect::<Vec<_>>().join(" "), formats, "{command}");
    }
    let [before, after] =
        ["--format csv list game/mac", "list game/mac --format csv"].map(run_on_samples);
    assert!(
        after.stdout.contains(",ambient,") && before.stdout == after.stdout,
        "{}",
        after.stdout
    );
}

#[test]
fn usage_mistakes_exit_with_2() {
    run_on_samples("explain missing-sond").assert_refused("Did you mean `missing-sound`?");
    run_on_samples("game/mac -D nonsense").assert_refused("`osbd-lint rules` lists them all");
    run_on_samples("game/mac --format dot").assert_refused("has no format `dot`");
    run_on_samples("dump game/mac --format sarif").assert_refused("Use one of: pretty, json");
    run_on_samples("--standalone dump game/mac").assert_refused("Put the command first");
    run_on_samples("mod/sources --standalone --base game/mac")
        .assert_refused("cannot be used with");
}

#[test]
fn severities_decide_the_exit_code() {
    let folder = Folder::of(&game([group("hollow", &[])]));
    for (args, code) in [
        ("", 0),
        ("--deny-warnings", 1),
        ("-D empty-group", 1),
        ("-D empty-group -W empty-group", 0),
        ("-A empty-group -D no-group,empty-group", 1),
        ("-A empty-group --deny-warnings", 0),
    ] {
        assert_eq!(folder.run(&format!(". {args}")).code, code, "{args}");
    }
    assert!(folder.lint(". -A empty-group").has_note("Switched off: `empty-group`"));
}

#[test]
fn the_last_format_counts() {
    assert_eq!(
        run_on_samples("game/mac --format github --format sarif").json()["version"],
        "2.1.0"
    );
}

const WRITING_COMMANDS: [&str; 2] = ["game --write-baseline", "index game -o"];

#[test]
fn only_a_file_of_its_kind_or_an_empty_one_is_replaced() {
    for command in WRITING_COMMANDS {
        let folder = Folder::empty().with("game", &game([]));
        for other in
            ["# My mod\n", "{\"name\": \"mod\"}", "{\"format\": \"other\", \"version\": 1}"]
        {
            folder.write("README.md", other);
            folder.run(&format!("{command} README.md")).assert_refused("cannot write `README.md`");
            assert_eq!(folder.read("README.md"), other);
        }
        folder.run(&format!("{command} game")).assert_refused("it is a folder");

        folder.write("empty.json", "");
        for _first_and_again in 0..2 {
            assert_eq!(folder.run(&format!("{command} empty.json")).code, 0);
            assert!(folder.read("empty.json").contains("osbd-lint"));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_permissions_are_kept() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    for command in WRITING_COMMANDS {
        let folder = Folder::empty().with("game", &game([]));
        let write = || folder.run(&format!("{command} links/link.json"));
        let real = folder.path("real.json");
        fs::create_dir(folder.path("links")).unwrap();
        symlink("../real.json", folder.path("links/link.json")).unwrap();
        assert_eq!(write().code, 0, "the link may lead to a file that is not there yet");

        folder.write("real.json", "");
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        assert_eq!(write().code, 0);
        assert!(folder.path("links/link.json").is_symlink());
        assert!(folder.read("real.json").contains("osbd-lint"));
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&real, Permissions::from_mode(0o440)).unwrap();
        folder
            .run_unprivileged(&format!("{command} links/link.json"))
            .assert_refused("it is read-only");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_killed_while_it_writes_leaves_the_old_file_whole() {
    use std::os::unix::process::ExitStatusExt;

    let folder = Folder::empty().with("game", &game([]));
    folder.run("index game -o index.json");
    let old = folder.read("index.json");
    // The system kills a process at its first byte over the limit on a file's size.
    let script = r#"ulimit -c 0; ulimit -f 0; exec "$0" index game -o index.json"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_osbd-lint")]).current_dir(folder.path(""));
    assert!(shell.output().unwrap().status.signal().is_some());
    assert_eq!(folder.read("index.json"), old);
}

#[test]
fn dump_fails_on_a_file_that_it_cannot_list() {
    let run = Folder::of(&changed(game([]), |tree| tree.add("level1_Final.dat", ""))).run("dump .");
    run.assert_refused("cannot dump all of `level1_Final.dat`");
    assert!(run.stdout.contains("OSBDbeep.grp"));
}

#[test]
fn dump_agrees_with_onisplits_export() {
    let fields = |path: &str| {
        let dump = run_on_samples(&format!("dump {path} --format json")).json();
        let resources = dump["resources"].as_array().unwrap();
        let osbds = resources.iter().filter(|resource| resource["kind"] != "sound");
        BTreeMap::from_iter(osbds.map(|osbd| (osbd["name"].to_string(), osbd["fields"].clone())))
    };
    let exported = fields("game/decoded");
    assert_eq!(exported.len(), 14);
    assert_eq!(fields("game/windows"), exported);
    assert_eq!(fields("game/mac"), exported);
}

#[test]
fn the_samples() {
    let samples = [
        "game/windows",
        "game/mac",
        "game/broken-bytes",
        "game/broken-links",
        "game/broken-values",
        "mod/sources",
        "mod/broken-sources",
        "mod/80100Horn",
        "mod/80200BrokenHorn --base game/windows",
        "referrers/scripts",
    ];
    snapshot(
        "samples",
        &samples.map(|args| run_on_samples(&format!("{args} --format concise")).stdout).join("\n"),
    );
}

#[test]
fn explain_gives_one_rule_as_json() {
    let explained = Folder::empty().run("explain no-group --format json").json();
    let [rule] = explained["rules"].as_array().unwrap().as_slice() else { panic!("{explained}") };
    assert_eq!([&rule["name"], &rule["level"]], ["no-group", "error"]);
}

#[test]
fn only_a_game_can_be_indexed() {
    let folder = Folder::empty().with("mod", &singles(beep()));
    folder.run("index mod -o game.json").assert_refused("it holds no level0_Final.dat");
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_no_place_to_write() {
    let folder = Folder::of(&game([]));
    std::os::unix::fs::symlink("known.json", folder.path("known.json")).unwrap();
    folder.run(". --write-baseline known.json").assert_refused("symbolic links");
}
