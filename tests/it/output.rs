//! The report formats.

use std::process::Stdio;

use crate::support::*;

/// A finding in text, one in bytes, and one on a whole file.
fn mixed() -> Folder {
    let mut tree = sources(beep().into_iter().chain([impulse("a", "Beep")]));
    tree.add_oni("", &group("hollow", &[]), Windows).add("OSBDb.amb.oni-patch", "");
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
    let folder = Folder::of(&game([impulse(name, name)]));
    assert_eq!(folder.lint(".").findings()[0]["target"], name);
    for args in [
        ".",
        ". --format concise",
        ". --format github",
        ". --format junit",
        "dump .",
        "show beep .",
    ] {
        let output = folder.run(args).stdout;
        assert!(
            !output.contains(['\x1b', '\u{202E}'])
                && !output.contains("\n::error::")
                && !output.contains("##["),
            "{args}: {output}"
        );
    }
    assert!(folder.run(". --format github").stdout.contains("%250A"));
    assert!(folder.run(". --format junit").stdout.contains("&lt;&amp;&quot;"));
}

#[test]
fn a_very_long_line_is_windowed() {
    let script = format!(
        "{}sound_music_start(absent); {}",
        "dmsg(é); ".replace('é', "\"é\"").repeat(9000),
        "a = 1; ".repeat(50)
    );
    let output = Folder::of(&scripted(&script)).run(".").stdout;
    assert!(
        output.contains("main.bsl:1:99019]")
            && output.lines().all(|line| line.chars().count() < 200),
        "{output}"
    );
}

#[test]
fn repeats_of_one_cause_fold() {
    let users = |count| game((0..count).map(|it| impulse(&format!("a{it}"), "absent")));
    assert_eq!(Folder::of(&users(3)).run(".").stdout.matches("error[missing-group]").count(), 3);
    snapshot("folded", &Folder::of(&users(13)).run(".").stdout);
    assert_eq!(lint(&users(13)).findings().len(), 13);

    let habit = game((0..4).flat_map(|it| {
        [group(&format!("g{it}"), &[&format!("s{it}")]), mono(&format!("s{it}.aif"))]
    }));
    assert_eq!(Folder::of(&habit).run(".").stdout.matches("error[missing-sound]").count(), 1);
    let unrelated = game((0..120).map(|it| impulse(&format!("a{it}"), &format!("absent{it}"))));
    assert_eq!(Folder::of(&unrelated).run(".").stdout.matches("error[missing-group]").count(), 100);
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
