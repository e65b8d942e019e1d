//! The command line, and what the docs show of it.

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
fn levels_decide_the_exit_code() {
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
fn dump_fails_on_a_file_that_it_cannot_list() {
    let run = Folder::of(&changed(game([]), |it| it.add("level1_Final.dat", ""))).run("dump .");
    run.assert_refused("cannot dump all of `level1_Final.dat`");
    assert!(run.stdout.contains("OSBDbeep.grp"));
}

#[test]
fn dump_agrees_with_onisplits_export() {
    let fields = |path: &str| {
        let dump = run_on_samples(&format!("dump {path} --format json")).json();
        let osbds = dump["resources"].as_array().unwrap().iter().filter(|it| it["kind"] != "sound");
        std::collections::BTreeMap::from_iter(
            osbds.map(|it| (it["name"].to_string(), it["fields"].clone())),
        )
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
        &samples.map(|it| run_on_samples(&format!("{it} --format concise")).stdout).join("\n"),
    );
}
