//! The steps of the GitHub Action, and the pre-commit hook.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::*;

fn step(folder: &Folder, script: &str, inputs: &[(&str, &str)]) -> Run {
    let mut bash = Command::new("bash");
    bash.arg(repository(script)).arg(env!("CARGO_BIN_EXE_osbd-lint"));
    bash.env("GITHUB_WORKSPACE", folder.path("")).envs(inputs.iter().copied());
    Run::of(bash.current_dir(folder.path("")))
}

fn summary(folder: &Folder, base: &str, paths: &str) -> String {
    let path = folder.path(".git/summary");
    folder.write(".git/summary", "");
    let inputs = [
        ("GITHUB_STEP_SUMMARY", path.to_str().unwrap()),
        ("BASE_SHA", base),
        ("INPUT_PATHS", paths),
        ("INPUT_ARGS", "--deny-warnings --platform mac -W unused-sound"),
    ];
    assert_eq!(step(folder, "ci/action/summary", &inputs).code, 0);
    folder.read(".git/summary")
}

#[test]
fn the_summary_lists_what_a_pull_request_changes() {
    let folder = Folder::empty();
    git(&folder, "init -q");
    folder.write("README.md", "A mod");
    let empty = commit(&folder);
    let folder = folder.with("", &Tree::read(&repository("corpus/example-mod")).unwrap());
    let first = commit(&folder);
    assert!(summary(&folder, &empty, "").contains("4 changes on Mac: 4 added."));

    let path = "sounds/OSBDstomp.imp.xml";
    folder.write(path, folder.read(path).replace("foot_step", "foot_stop"));
    commit(&folder);
    for paths in ["", path] {
        assert!(summary(&folder, &first, paths).contains("`foot_step` → `foot_stop`"));
    }
    assert!(summary(&folder, &first, "sounds/OSBDhorn.amb.xml").contains("No change"));
    assert!(summary(&folder, &first, "absent").contains("could not be compared"));
    assert_eq!(git(&folder, "worktree list").lines().count(), 1);
}

#[test]
fn the_page_is_made_whatever_the_verdict_but_not_of_a_failed_run() {
    let folder = Folder::of(&sources([impulse("bang", "gone")]));
    let make_page = |paths| {
        let args = ("INPUT_ARGS", "--standalone --format sarif");
        let inputs = [("INPUT_PATHS", paths), ("INPUT_OUTPUT", "report.html"), args];
        assert_eq!(step(&folder, "ci/action/page", &inputs).code, 0);
    };
    make_page(".");
    assert!(folder.read("report.html").contains("<h1>Failed: 1 error"));
    make_page("absent");
    assert!(!folder.path("report.html").exists());
}

#[test]
fn the_package_is_built_into_a_folder_of_its_own() {
    let folder = Folder::of(&Tree::read(&repository("corpus/example-mod")).unwrap());
    let outputs = folder.path(".git/outputs");
    let inputs = [
        ("GITHUB_OUTPUT", outputs.to_str().unwrap()),
        ("INPUT_PACKAGE", "80100Horn.zip"),
        ("INPUT_ARGS", "-W unused-sound --platform mac"),
    ];
    let mut inputs = inputs.to_vec();
    let scratch = folder.path(".git");
    inputs.push(("TMPDIR", scratch.to_str().unwrap()));
    assert_eq!(step(&folder, "ci/action/package", &inputs).code, 0);
    let outputs = folder.read(".git/outputs");
    let made = outputs.strip_prefix("folder=").unwrap().strip_suffix("\nname=80100Horn\n").unwrap();
    let files = Tree::read(made.as_ref()).unwrap().files;
    assert!(
        files.contains_key("80100Horn/oni/mac_only/level0_Final/SNDDhorn.aif.oni"),
        "{:?}",
        files.keys()
    );
}

#[test]
fn one_file_is_linted_with_the_rest_of_the_mod() {
    let folder = Folder::of(&Tree::read(&repository("corpus/example-mod")).unwrap());
    let lint = || step(&folder, "ci/action/lint", &[("INPUT_PATHS", "sounds/OSBDhorn.amb.xml")]);
    assert_eq!(lint().code, 0);
    std::fs::remove_file(folder.path("sounds/OSBDhorn.grp.xml")).unwrap();
    assert!(lint().stdout.starts_with("::error file=sounds/OSBDhorn.amb.xml,"));
}

const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));
const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const LINUX: &str = "osbd-lint-x86_64-unknown-linux-musl.tar.gz";

/// A sealed release in `release`, whose binaries are words, and a `cargo` that notes its arguments.
fn release() -> Folder {
    let windows = Tree::default().with_file("osbd-lint.exe", "for Windows").zip();
    let tree = Tree::default()
        .with_file("osbd-lint", "for Linux")
        .with_file("release/osbd-lint-windows.zip", windows)
        .with_file("tools/cargo", "#!/bin/sh\necho \"$*\" >\"$(dirname \"$0\")/arguments\"");
    let folder = Folder::of(&tree);
    std::fs::set_permissions(folder.path("tools/cargo"), PermissionsExt::from_mode(0o755)).unwrap();
    let script = format!("tar -czf release/{LINUX} osbd-lint && \"$0\" release {COMMIT}");
    let mut bash = Command::new("bash");
    bash.args(["-c", &script]).arg(repository("ci/release/seal")).current_dir(folder.path(""));
    assert_eq!(Run::of(&mut bash).code, 0);
    folder
}

/// Serves the release on loopback, and returns the server's address.
fn serve(folder: &Folder, status_of_the_rest: u16) -> String {
    let files = Tree::read(&folder.path("release")).unwrap().files;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let path = request[0].split(' ').nth(1).unwrap();
            let name = path.strip_prefix(&format!("/us/osbd-lint/releases/download/{TAG}/"));
            let file = name.and_then(|name| files.get(name));
            let status = if file.is_some() { 200 } else { status_of_the_rest };
            let body = file.map_or(&[][..], Vec::as_slice);
            write!(stream, "HTTP/1.0 {status} -\r\nContent-Length: {}\r\n\r\n", body.len())
                .unwrap();
            stream.write_all(body).unwrap();
        }
    });
    address
}

fn install(folder: &Folder, server: &str, action_ref: &str, runner: [&str; 2]) -> Run {
    let path = format!("{}:{}", folder.path("tools").display(), std::env::var("PATH").unwrap());
    let mut bash = Command::new("bash");
    bash.arg(repository("ci/action/install")).arg(folder.path("root"));
    bash.env("GITHUB_ACTION_PATH", repository("")).envs([
        ("PATH", path.as_str()),
        ("no_proxy", "*"),
        ("GITHUB_SERVER_URL", server),
        ("ACTION_REPOSITORY", "us/osbd-lint"),
        ("ACTION_REF", action_ref),
        ("RUNNER_OS", runner[0]),
        ("RUNNER_ARCH", runner[1]),
    ]);
    Run::of(&mut bash)
}

#[test]
fn a_release_is_downloaded_by_its_tag_or_its_commit() {
    for (action_ref, system, file) in [
        (TAG, "Linux", "osbd-lint"),
        (COMMIT, "Linux", "osbd-lint"),
        (TAG, "Windows", "osbd-lint.exe"),
    ] {
        let folder = release();
        let run = install(&folder, &serve(&folder, 404), action_ref, [system, "X64"]);
        assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
        assert_eq!(folder.read(&format!("root/bin/{file}")), format!("for {system}"));
        assert!(!folder.path("tools/arguments").exists());
    }
}

#[test]
fn what_is_no_release_is_built_from_source() {
    let other_commit = COMMIT.replace('0', "f");
    for (action_ref, processor, is_published) in [
        ("main", "X64", true),
        ("", "X64", true),
        (other_commit.as_str(), "X64", true),
        (TAG, "ARM64", true),
        (TAG, "X64", false),
    ] {
        let folder = release();
        if !is_published {
            std::fs::remove_file(folder.path("release/SHA256SUMS")).unwrap();
        }
        let run = install(&folder, &serve(&folder, 404), action_ref, ["Linux", processor]);
        assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
        assert!(run.stdout.starts_with("::notice::osbd-lint is built from its source"));
        assert!(folder.read("tools/arguments").starts_with("install --locked --force --path ."));
    }
}

#[test]
fn a_download_that_fails_or_differs_installs_nothing() {
    let fails = |folder: &Folder, status, words: &str| {
        let run = install(folder, &serve(folder, status), TAG, ["Linux", "X64"]);
        assert!(run.code == 1 && run.stdout.contains(words), "{}{}", run.stdout, run.stderr);
        assert!(!folder.path("root").exists() && !folder.path("tools/arguments").exists());
    };
    let folder = release();
    let archive = format!("release/{LINUX}");
    folder.write(&archive, [std::fs::read(folder.path(&archive)).unwrap(), vec![0]].concat());
    fails(&folder, 404, "does not have the SHA-256");
    folder.write("release/SHA256SUMS", "");
    fails(&folder, 404, "does not have the SHA-256");
    std::fs::remove_file(folder.path(&archive)).unwrap();
    fails(&folder, 404, &format!("has no {LINUX}"));
    std::fs::remove_file(folder.path("release/SHA256SUMS")).unwrap();
    fails(&folder, 403, "SHA256SUMS (403)");
}

/// The pattern is in Python's syntax, as pre-commit reads it.
#[test]
fn the_hook_is_given_every_kind_of_sound_data() {
    let manifest = std::fs::read_to_string(repository(".pre-commit-hooks.yaml")).unwrap();
    let pattern =
        manifest.split("  files: |\n").nth(1).unwrap().split("  require_").next().unwrap();
    let matching = |paths: &[String]| {
        let script = "import re, sys; print(*filter(re.compile(sys.argv[1]).search, sys.argv[2:]))";
        let mut python = Command::new("python3");
        Run::of(python.args(["-c", script, pattern.trim_start()]).args(paths)).stdout
    };
    let tagged = "OSBD BINA TRAM DOOR TRIG TURR ONWC ONCC ONGS ONLV".split(' ');
    let others =
        "Mod_Info.cfg 80100A/mod_info.CFG a.grp.xml a.oni a.oni-patch lab/main.bsl a.WAV a.mp3";
    let wanted: Vec<String> = tagged
        .map(|tag| format!("xml/{tag}a.xml"))
        .chain(others.split(' ').map(Into::into))
        .collect();
    assert_eq!(matching(&wanted).trim(), wanted.join(" "));
    assert_eq!(matching(&["pom.xml", "TXMPwall.xml", "my.cfg", "a.oni.md"].map(Into::into)), "\n");
}
