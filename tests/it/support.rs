//! Runs the real binary on files that a test has made.

use std::path::{Path, PathBuf};
use std::process::Command;

pub use osbd_lint::harness::fixture::Edition::{Mac, OniX, Windows};
pub use osbd_lint::harness::fixture::*;
use serde_json::Value;
use tempfile::TempDir;

pub const NOTHING: [&str; 0] = [];

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(repository("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().expect("it was not killed"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("no JSON; stderr: {}", self.stderr))
    }

    /// The report of a run with `--format json`, whose verdict must be that of the exit code.
    pub fn report(&self) -> Report {
        let report = Report(self.json());
        assert_eq!(self.code, i32::from(report.summary("passed") != true));
        report
    }

    /// The run itself failed, and said `words`.
    #[track_caller]
    pub fn assert_refused(&self, words: &str) {
        assert_eq!(self.code, 2, "{}{}", self.stdout, self.stderr);
        assert!(self.stderr.contains(words), "`{words}` is not in: {}", self.stderr);
    }
}

/// `args` are separated by spaces.
pub fn command_in(folder: &Path, args: &str) -> Command {
    // `ci/install` names the binary that it has installed.
    let installed = std::env::var_os("OSBD_LINT_BINARY");
    let mut command = Command::new(installed.unwrap_or(env!("CARGO_BIN_EXE_osbd-lint").into()));
    for variable in ["COLUMNS", "GITHUB_WORKSPACE", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
        command.env_remove(variable);
    }
    command.current_dir(folder).args(args.split_whitespace());
    command
}

pub fn run_on_samples(args: &str) -> Run {
    Run::of(&mut command_in(&repository("corpus/samples"), args))
}

/// A scratch repository.
pub struct Folder(TempDir);

impl Folder {
    pub fn of(tree: &Tree) -> Self {
        let folder = Self(TempDir::new().unwrap());
        std::fs::create_dir(folder.path(".git")).unwrap();
        folder.with("", tree)
    }

    pub fn empty() -> Self {
        Self::of(&Tree::default())
    }

    pub fn with(self, subfolder: &str, tree: &Tree) -> Self {
        tree.write(&self.path(subfolder)).unwrap();
        self
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(relative), bytes).unwrap();
        self
    }

    pub fn read(&self, relative: &str) -> String {
        std::fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn run(&self, args: &str) -> Run {
        Run::of(&mut command_in(self.0.path(), args))
    }

    /// Like [`Self::run`], but file permissions count even if the tests run as root.
    pub fn run_unprivileged(&self, args: &str) -> Run {
        #[cfg(target_os = "linux")]
        if std::os::unix::fs::MetadataExt::uid(&self.path("").metadata().unwrap()) == 0 {
            let linter = command_in(self.0.path(), args);
            let mut command = Command::new("setpriv");
            command.arg("--bounding-set=-dac_override").arg(linter.get_program());
            return Run::of(command.args(linter.get_args()).current_dir(self.0.path()));
        }
        self.run(args)
    }

    pub fn lint(&self, args: &str) -> Report {
        self.run(&format!("{args} --format json")).report()
    }
}

pub struct Report(pub Value);

impl Report {
    pub fn findings(&self) -> &[Value] {
        self.0["findings"].as_array().unwrap()
    }

    pub fn summary(&self, key: &str) -> &Value {
        &self.0["summary"][key]
    }

    pub fn has_note(&self, words: &str) -> bool {
        self.summary("notes").to_string().contains(words)
    }

    /// For each finding, the values of those of `keys` that it has, between spaces.
    pub fn list(&self, keys: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), Into::into);
        let line = |finding: &Value| {
            let values = keys.split(' ').map(|key| &finding[key]).filter(|value| !value.is_null());
            values.map(text).collect::<Vec<_>>().join(" ")
        };
        self.findings().iter().map(line).collect()
    }

    pub fn rules(&self) -> Vec<String> {
        self.list("rule")
    }

    /// The findings are exactly these rules, at the fields that have these marks.
    #[track_caller]
    pub fn assert_at(&self, tree: &Tree, expected: &[(&str, &str)]) {
        let place = |&(rule, field): &(&str, &str)| {
            let Mark { file, offset, length } = tree.mark(field);
            if !file.ends_with(".xml") && !file.ends_with(".bsl") {
                return format!("{rule} {file} {offset} {length}");
            }
            let lines: Vec<_> = tree.files[&file][..offset].split(|&byte| byte == b'\n').collect();
            format!("{rule} {file} {} {}", lines.len(), lines[lines.len() - 1].len() + 1)
        };
        let mut found = self.list("rule file offset length line column");
        let mut expected: Vec<_> = expected.iter().map(place).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{:#?}", self.list("message"));
    }
}

/// Lints a folder of samples, or whatever else is in the repository.
pub fn lint_in(folder: &str, args: &str) -> Report {
    Run::of(&mut command_in(&repository(folder), &format!("{args} --format json"))).report()
}

pub fn lint(tree: &Tree) -> Report {
    lint_with(tree, "")
}

pub fn lint_with(tree: &Tree, args: &str) -> Report {
    Folder::of(tree).lint(&format!(". {args}"))
}

#[track_caller]
pub fn assert_findings(tree: &Tree, expected: &[(&str, &str)]) -> Report {
    let report = lint(tree);
    report.assert_at(tree, expected);
    report
}

#[track_caller]
pub fn assert_clean(tree: &Tree) -> Report {
    assert_findings(tree, &[])
}

/// The SNDD `beep.aif`, and the group `beep` that plays it.
pub fn beep() -> [Resource; 2] {
    [Resource::osbd("beep.grp", Group::of(["beep.aif"])), Resource::sound("beep.aif", Sound::MONO)]
}

/// Level 0 with [`beep`] and these.
pub fn level0(resources: impl IntoIterator<Item = Resource>) -> Level {
    Level::new(0, beep().into_iter().chain(resources))
}

/// A Windows game whose one level is [`level0`].
pub fn game(resources: impl IntoIterator<Item = Resource>) -> Tree {
    Tree::of_levels([level0(resources)])
}

/// An impulse that plays `group`.
pub fn impulse(key: &str, group: &str) -> Resource {
    Resource::osbd(&format!("{key}.imp"), Impulse::of(group))
}

/// An impulse that plays `beep`, and has an alternate.
pub fn alternating(key: &str, threshold: u32, alternate: &str) -> Resource {
    Resource::osbd(&format!("{key}.imp"), Impulse::of("beep").with_alternate(threshold, alternate))
}

/// An ambient that plays `group` as its base track 1.
pub fn ambient(key: &str, group: &str) -> Resource {
    Resource::osbd(&format!("{key}.amb"), Ambient::of(group))
}

pub fn group(key: &str, sounds: &[&str]) -> Resource {
    Resource::osbd(&format!("{key}.grp"), Group::of(sounds))
}

/// The group `g`, which plays `sound`, after `change`.
pub fn group_with(sound: &str, change: impl FnOnce(&mut Group)) -> Resource {
    let mut group = Group::of([sound]);
    change(&mut group);
    Resource::osbd("g.grp", group)
}

pub fn mono(name: &str) -> Resource {
    Resource::sound(name, Sound::MONO)
}

/// The DOOR `gate`, which plays this impulse when it opens.
pub fn door(open: &str) -> Resource {
    Resource::referrer("gate", Referrer::Door([open.into(), String::new()]))
}

/// A level's collection of placed sounds, which play these ambients.
pub fn placed(ambients: &[&str]) -> Resource {
    let ambients = ambients.iter().map(ToString::to_string).collect();
    Resource::referrer("Sound", Referrer::Placed(ambients))
}

/// An ONLV that names the script folder `lab`.
pub fn lab() -> Resource {
    Resource::referrer("lab", Referrer::Level("Lab".into()))
}

/// A game whose level 1 runs `script`. It has the impulse `bang`, the ambient `hum`, and the
/// ambient `far`, whose audio is in level 2 alone.
pub fn scripted(script: &str) -> Tree {
    let far = [ambient("far", "far"), group("far", &["far.aif"])];
    let level0 = level0([ambient("hum", "beep"), impulse("bang", "beep")].into_iter().chain(far));
    Tree::of_levels([level0, Level::new(1, [lab()]), Level::new(2, [mono("far.aif")])])
        .with_file("IGMD/lab/main.bsl", script)
}

/// XML and WAV files.
pub fn sources(resources: impl IntoIterator<Item = Resource>) -> Tree {
    let add = |tree: Tree, resource| tree.with_source("", &resource, Windows);
    resources.into_iter().fold(Tree::default(), add)
}

/// `.oni` files.
pub fn singles(resources: impl IntoIterator<Item = Resource>) -> Tree {
    let add = |tree: Tree, resource| tree.with_oni("", &resource, Windows);
    resources.into_iter().fold(Tree::default(), add)
}

pub fn changed(mut tree: Tree, change: impl FnOnce(&mut Tree) -> &mut Tree) -> Tree {
    change(&mut tree);
    tree
}

/// Adds a new sound to a mod of copies, so that the base does not seem to hold the mod already.
pub fn with_a_new_sound(copies: Tree) -> Tree {
    copies.with_source("", &mono("brand_new_voice.aif"), Windows)
}

/// Runs Git in `folder`, apart from the user's own settings. `args` are separated by spaces.
pub fn git(folder: &Folder, args: &str) -> String {
    let binary = env!("CARGO_BIN_EXE_osbd-lint");
    let mut git = Command::new("git");
    git.env_clear()
        .envs(std::env::vars_os().filter(|(key, _)| !key.to_string_lossy().starts_with("GIT_")));
    git.env("GIT_CONFIG_GLOBAL", folder.path("absent")).env("GIT_CONFIG_NOSYSTEM", "1");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c"]);
    git.arg(format!("diff.oni.textconv='{binary}' dump --format concise"));
    let run = Run::of(git.current_dir(folder.path("")).args(args.split(' ')));
    assert_eq!(run.code, 0, "git {args}: {}", run.stderr);
    run.stdout
}

pub fn commit(folder: &Folder) -> String {
    git(folder, "add -A");
    git(folder, "commit -qm change");
    git(folder, "rev-parse HEAD").trim().into()
}
