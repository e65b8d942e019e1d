//! The report formats.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Stdio;

use crate::support::*;

/// A finding in text, one in bytes, and one on a whole file.
fn mixed() -> Folder {
    let mut tree = sources(beep().into_iter().chain([impulse("a", "Beep")]));
    tree.add_oni("", &group("hollow", &[]), Windows)
        .add("OSBDb.amb.oni-patch", "@XML_TOOLS Version \"2.0\"\n@CUSTOM_CODE");
    Folder::of(&tree)
}

#[test]
fn each_format() {
    for format in ["concise", "json", "github", "junit"] {
        snapshot(&format!("format-{format}"), &mixed().run(&format!(". --format {format}")).stdout);
    }
    let mut sarif = mixed().run(". --format sarif").json();
    let driver = sarif["runs"][0]["tool"]["driver"].take();
    for result in sarif["runs"][0]["results"].as_array().unwrap() {
        assert_eq!(
            driver["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
            result["ruleId"]
        );
    }
    snapshot("format-sarif", &format!("{sarif:#}"));
}

#[test]
fn ci_formats_give_paths_from_the_workspace_and_name_a_zip_itself() {
    let tree = sources([impulse("a", "")]);
    let folder = Folder::empty().with("my mod, v2", &tree);
    folder.write("my mod, v2/b.zip", tree.zip());
    let in_subfolder = |format| {
        Run::of(
            command_in(&folder.path("my mod, v2"), &format!(". --format {format}"))
                .env("GITHUB_WORKSPACE", folder.path("")),
        )
        .stdout
    };
    let github = in_subfolder("github");
    assert!(
        github.contains("::error file=my mod%2C v2/OSBDa.imp.xml,line=4,")
            && github.contains("::error file=my mod%2C v2/b.zip,title="),
        "{github}"
    );
    assert!(in_subfolder("sarif").contains(r#""uri": "my%20mod%2C%20v2/OSBDa.imp.xml""#));
}

#[test]
fn text_from_a_file_stays_text() {
    let name = "\x1b[2J\n::error::%0A<&\"\u{202E}##[x]";
    let folder = Folder::of(&game([impulse(name, name), impulse("a", name)]));
    assert_eq!(folder.lint(".").findings()[0]["target"], name);
    for args in [
        ".",
        ". --format concise",
        ". --format github",
        ". --format junit",
        "dump .",
        "show a .",
        "show a . --format dot",
    ] {
        let output = folder.run(args).stdout;
        assert!(output.contains("u{1b}[2J"), "`{args}` does not show the name: {output}");
        for raw in ["\x1b", "\u{202E}", "\n::error::", "##["] {
            assert!(!output.contains(raw), "`{args}` prints {raw:?}: {output}");
        }
    }
    assert!(folder.run(". --format github").stdout.contains("%250A"));
    assert!(folder.run(". --format junit").stdout.contains("&lt;&amp;&quot;"));
}

fn sarif_fingerprints(folder: &Folder) -> Vec<String> {
    let sarif = folder.run(". --format sarif").json();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    let fingerprint = |result: &serde_json::Value| {
        assert!(result["locations"][0]["physicalLocation"]["region"]["startLine"].is_u64());
        result["partialFingerprints"]["osbdLintFinding/v1"].as_str().unwrap().to_owned()
    };
    results.iter().map(fingerprint).collect()
}

#[test]
fn sarif_results_have_a_line_and_a_fingerprint_that_outlasts_a_repack() {
    let twice = || group("g", &["absent", "absent"]);
    let fingerprints = sarif_fingerprints(&Folder::of(&game([twice()])));
    assert_eq!(BTreeSet::from_iter(&fingerprints).len(), 2);

    let repacked = Folder::of(&game([impulse("a", "beep"), twice()]));
    assert_eq!(sarif_fingerprints(&repacked), fingerprints);

    let zipped = Folder::empty();
    zipped.write("mod.zip", sources([impulse("a", "")]).zip());
    assert_eq!(sarif_fingerprints(&zipped).len(), 1);
}

fn junit_names(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    cases.map(|case| case.attribute("name").unwrap().into()).collect()
}

#[test]
fn junit_names_are_unique() {
    // The mod's one SNDD breaks two groups of the base, and is blamed for both.
    let folder = Folder::empty()
        .with(
            "game",
            &game([group("other", &["beep.aif"]), ambient("a", "beep"), ambient("b", "other")]),
        )
        .with("mod", &sources([Resource::sound("beep.aif", Sound::STEREO)]));
    let names = junit_names(&folder.run("mod --base game --format junit").stdout);
    assert_eq!(BTreeSet::from_iter(&names).len(), names.len(), "{names:?}");
    assert!(names.iter().any(|name| name.contains(" (2): ")), "no two share a place: {names:?}");
}

#[test]
fn junit_lists_every_finding_of_a_huge_report_in_few_cases() {
    let folder = Folder::of(&game([group("g", &["absent"; 11_500])]));
    let xml = folder.run(". -A unreachable-permutation --format junit").stdout;
    assert_eq!(BTreeSet::from_iter(junit_names(&xml)).len(), 10_002);
    assert_eq!(xml.matches("error[missing-sound]").count(), 11_500);
    assert_eq!(xml.matches("<failure").count(), 10_002);
}

#[test]
fn a_hex_excerpt_underlines_only_the_name() {
    let folder = Folder::of(&game([impulse("a", "gone")]));
    let output = folder.run(".").stdout;
    let underline = output.lines().find(|line| line.contains('┬')).unwrap();
    assert_eq!(underline.trim_start_matches([' ', '·']).chars().count(), "67 6f 6e 65".len());
    assert_eq!(folder.lint(".").list("length"), ["32"]);
}

fn at_width(folder: &Path, args: &str, columns: usize) -> String {
    let run = Run::of(command_in(folder, args).env("COLUMNS", columns.to_string()));
    run.stdout + &run.stderr
}

#[test]
fn all_text_fits_the_width_but_a_command() {
    let samples = repository("corpus/samples");
    let repeats = Folder::of(&game((0..13).map(|number| impulse(&format!("a{number}"), "absent"))));
    let long_line =
        Folder::of(&scripted(&format!("{0}sound_music_start(absent); {0}", "a = 1;\t".repeat(40))));
    let replacement = Folder::of(&sources([mono("beep.aif")]));
    let runs = [
        (&samples, "game/broken-links game/broken-bytes game/broken-values"),
        (&samples, "mod/broken-sources referrers/scripts -W unused-sound --deny-warnings"),
        (&samples, "show gears game/broken-links"),
        (&samples, "rules"),
        (&samples, "explain unreachable-permutation"),
        (&samples, "no/such/folder/with/a/path/that/is/longer/than/the/narrowest/terminal"),
        (&samples, ""),
        (&repeats.path(""), "."),
        (&repeats.path(""), ". --format html -o a-report-with-a-name-that-is-rather-long.html"),
        (&replacement.path(""), "."),
        (&long_line.path(""), "."),
    ];
    for (folder, args) in runs {
        for columns in [32, 50, 80] {
            let output = at_width(folder, args, columns);
            assert!(output.lines().count() > 1 || columns > 32, "`{args}` wraps nothing: {output}");
            let is_command = |line: &str| line.starts_with("`osbd-lint ");
            for line in output.lines().filter(|line| !is_command(line.trim())) {
                assert!(line.chars().count() <= columns, "`{args}` at {columns} columns: {line}");
            }
        }
    }
    assert!(at_width(&samples, "", 32).contains("`osbd-lint path/to/GameDataFolder`"));
    snapshot("narrow", &at_width(&mixed().path(""), ".", 50));
}

#[test]
fn a_very_long_line_is_windowed() {
    let script = format!(
        "{}sound_music_start(absent); {}",
        "dmsg(\"é\"); ".repeat(9000),
        "a = 1; ".repeat(50)
    );
    let output = Folder::of(&scripted(&script)).run(".").stdout;
    assert!(
        output.contains("main.bsl:1:99019\n")
            && output.lines().all(|line| line.chars().count() <= 160),
        "{output}"
    );
}

#[test]
fn repeats_of_one_cause_fold() {
    let users = |count| game((0..count).map(|number| impulse(&format!("a{number}"), "absent")));
    assert_eq!(Folder::of(&users(3)).run(".").stdout.matches("error[missing-group]").count(), 3);
    snapshot("folded", &Folder::of(&users(13)).run(".").stdout);
    assert_eq!(lint(&users(13)).findings().len(), 13);
    let is_cut_short = |count| Folder::of(&users(count)).run(".").stdout.contains("… and ");
    assert_eq!([11, 12].map(is_cut_short), [false, true]);

    let habit = game((0..4).flat_map(|number| {
        [group(&format!("g{number}"), &[&format!("s{number}")]), mono(&format!("s{number}.aif"))]
    }));
    assert_eq!(Folder::of(&habit).run(".").stdout.matches("error[missing-sound]").count(), 1);
    // Each of these has help of its own: the name that is of the wrong kind.
    let unrelated = game(
        (0..120).map(|number| impulse(&format!("a{number}"), &format!("a{}", (number + 1) % 120))),
    );
    let report = Folder::of(&unrelated).run(".").stdout;
    assert_eq!(report.matches("error[missing-group]").count(), 100);
    assert!(report.contains("20 more of this rule, with other causes"));
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let folder = mixed();
    let is_coloured = |args, variables: &[(&str, &str)]| {
        Run::of(command_in(&folder.path(""), args).envs(variables.iter().copied()))
            .stdout
            .contains('\x1b')
    };
    assert!(!is_coloured(".", &[]));
    assert!(is_coloured(". --color always", &[("NO_COLOR", "1")]));
    assert!(is_coloured(".", &[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(".", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(!is_coloured(". --color never", &[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(". --color always --format github", &[]));
}

#[test]
fn a_closed_pipe_keeps_the_exit_code_and_says_nothing() {
    let folder = Folder::of(&game([group("g", &["absent"; 3000])]));
    for (args, code) in
        [(". --format concise", 1), (". --format json", 1), ("dump .", 0), ("completions zsh", 0)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(command_in(&folder.path(""), args).stdout(Stdio::from(writer)));
        assert_eq!((run.code, run.stderr.as_str()), (code, ""), "{args}");
    }
}

#[test]
fn the_output_is_the_same_for_any_thread_count() {
    let args = "game/broken-links game/broken-values mod referrers/xml -W unused-sound";
    let alone = run_on_samples(&format!("{args} --threads 1")).stdout;
    assert!(alone.contains("Failed"));
    for threads in [2, 3, 16] {
        assert!(run_on_samples(&format!("{args} --threads {threads}")).stdout == alone);
    }
}

#[test]
fn json_is_safe_to_print_and_keeps_its_meaning() {
    let name = "é##[error]\u{9B}\u{202E}\u{7F}";
    let folder = Folder::of(&game([impulse("a", name)]));
    for args in
        [". --format json", ". --format sarif", "dump . --format json", "show a . --format json"]
    {
        let output = folder.run(args).stdout;
        assert!(
            !output.contains(['\u{9B}', '\u{202E}', '\u{7F}']) && !output.contains("##["),
            "{args}"
        );
    }
    assert_eq!(folder.lint(".").list("target"), [name]);
}

#[cfg(unix)]
#[test]
fn sarif_gives_a_file_outside_the_repository_as_a_file_uri() {
    let elsewhere = Folder::of(&sources([impulse("a b", "")]));
    let args = format!("{} --format sarif", elsewhere.path("").display());
    let sarif = Folder::empty().run(&args).json();
    let location = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    let uri = format!("file://{}", elsewhere.path("OSBDa%20b.imp.xml").display());
    assert_eq!(location["artifactLocation"]["uri"], uri);
}

#[test]
fn an_empty_file_may_be_replaced_by_any_output() {
    let folder = Folder::empty().with("game", &game([]));
    for (args, path) in [
        ("game --format html -o", "report.html"),
        ("game --write-baseline", "known.json"),
        ("index game -o", "index.json"),
        ("render beep game -o", "heard.wav"),
    ] {
        folder.write(path, "");
        assert_eq!(folder.run(&format!("{args} {path}")).code, 0, "{args}");
        assert_ne!(folder.path(path).metadata().unwrap().len(), 0, "{args}");
    }
}
