//! Defines the fuzz targets that need the whole linter.

use std::path::Path;

use super::{SEPARATOR, Target};
use crate::config::Config;
use crate::harness::fixture::{Ambient, Edition, Group, Impulse, Referrer, Resource, Tree};
use crate::harness::invariants::{
    assert_diff_valid, assert_dump_and_show_valid, assert_list_and_render_valid,
    assert_reports_valid, assert_spans_inside,
};
use crate::harness::memory::{self, Base, Run, STANDALONE};
use crate::harness::{building, decoding, oracle};
use crate::install::Scope;
use crate::lint::baseline::{self, Baseline};
use crate::outcome::Outcome;

/// One finding takes about 1 KiB, and may come from a few bytes; deflate packs 1,000 to 1.
pub const TARGETS: &[Target] = &[
    Target::new("xml", xml, 256, 256),
    Target::new("script", script, 256, 512),
    Target::new("audio", audio, 256, 32),
    Target::new("mod_info", mod_info, 4 << 10, 256),
    Target::new("container", container, 16 << 10, 512),
    Target::new("decoder", decoding::check, 8 << 10, 64),
    Target::new("recording", building::check_recording, 1 << 20, 1024),
    Target::new("patch", patch, 96 << 10, 1024),
    Target::new("archive", archive, 16 << 10, 8192),
    Target::new("stored", stored, 1 << 10, 8192),
    Target::new("render", render, 32 << 10, 4096),
    Target::new("oracle", oracle::check, 8 << 10, 0),
    Target::new("fixes", |data| _ = oracle::fixes::check(data), 8 << 10, 1024),
];

/// Keeps all work on the calling thread: memory is counted by thread, and coverage is steadier.
pub fn use_one_thread() {
    thread_local! {
        static POOL: Option<rayon::ThreadPool> =
            rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
    }
    POOL.with(|pool| assert!(pool.is_some(), "this thread is already in a pool"));
}

fn parts(mut data: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(at) = data.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        parts.push(&data[..at]);
        data = &data[at + SEPARATOR.len()..];
    }
    parts.push(data);
    parts
}

fn tree_of<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Tree {
    let mut tree = Tree::default();
    files.into_iter().for_each(|(path, bytes)| _ = tree.add(path, bytes));
    tree
}

fn lint(tree: &Tree, scope: Scope) -> Option<Outcome> {
    let linted = Run::new(tree, scope).with_every_rule().lint()?;
    assert_spans_inside(&linted);
    Some(linted)
}

/// Lints a `.dat` with its `.raw` and `.sep`, and then those of a second level; or a `.oni`.
fn container(data: &[u8]) {
    let names = [
        "level0_Final.dat",
        "level0_Final.raw",
        "level0_Final.sep",
        "level1_Mod.dat",
        "level1_Mod.raw",
    ];
    let game = tree_of(names.into_iter().zip(parts(data)));
    lint(&game, Scope::default()).expect("a level file is always something to lint");
    if let Some(index) = memory::index_of(&game) {
        lint_on(&index).expect("an index that was written can be used");
    }
    let name = ["OSBDa.amb.oni", "SNDDa.aif.oni", "a.oni"][data.len() % 3];
    lint(&tree_of([(name, data)]), Scope::default());
}

fn xml(data: &[u8]) {
    for name in ["OSBDa.xml", "BINACJBOa.xml", "game_settings.xml"] {
        lint(&tree_of([(name, data)]), STANDALONE);
    }
}

/// Lints patches that pile up on each kind of target, one package to each part of the input.
fn patch(data: &[u8]) {
    let mut tree = Tree::default();
    let group = Group::of(["kettle1.aif", "kettle2.aif", "kettle3.aif"]);
    for resource in [
        Resource::osbd("kettle.amb", Ambient::of("kettle")),
        Resource::osbd("kettle.grp", group),
        Resource::referrer("gate", Referrer::Door(["creak".into(), String::new()])),
        Resource::referrer("walk", Referrer::Animation(Vec::new())),
    ] {
        tree.add_oni("80000Low/oni/common/level0_Final/", &resource, Edition::Windows);
        for (number, part) in parts(data).into_iter().take(3).enumerate() {
            tree.add(
                &format!("8010{number}Mod/patches/common/level0_Final/{}.oni-patch", resource.name),
                part,
            );
        }
    }
    let linted = lint(&tree, STANDALONE).expect("a package is something to lint");
    assert_dump_and_show_valid(&linted);
}

fn audio(data: &[u8]) {
    for name in ["a.wav", "a.aif"] {
        let linted = lint(&tree_of([(name, data)]), Scope::default())
            .expect("audio is always something to lint");
        let sound = linted.session.inventory.layers[0].sounds.iter().next();
        let is_decoded = sound.expect("even a refused source is present").measurement().is_some();
        assert_ne!(
            is_decoded,
            linted.verdict.count(crate::rules::Severity::Error) > 0,
            "a source is either decoded or reported"
        );
    }
}

/// Lints the scripts of one folder.
fn script(data: &[u8]) {
    let mut tree = tree_of(
        ["IGMD/a/main.bsl", "IGMD/a/more.bsl", "IGMD/global/g.bsl"].into_iter().zip(parts(data)),
    );
    tree.add_oni("", &Resource::osbd("bang.imp", Impulse::of("")), Edition::Windows);
    lint(&tree, STANDALONE);
}

/// Lints a package's `Mod_Info.cfg`, beside a script and a second package that it may name.
fn mod_info(data: &[u8]) {
    let script = b"sound_music_start theme".as_slice();
    let files = [
        ("80100Mod/Mod_Info.cfg", data),
        ("80100Mod/bsl/common/lab/main.bsl", script),
        ("70000Other/bsl/common/lab/main.bsl", script),
    ];
    assert_reports_valid(&lint(&tree_of(files), STANDALONE).expect("there are scripts to lint"));
}

/// Lints the input as a zip. Then packs it as a package's file, which must give the same findings
/// in a zip as in a folder.
fn archive(data: &[u8]) {
    lint(&tree_of([("80100Mod.zip", data)]), Scope::default());

    let package = tree_of([("80100Mod/bsl/common/lab/main.bsl", data)]).with_oni(
        "80100Mod/oni/common/level0_Final/",
        &Resource::osbd("bang.imp", Impulse::of("gone")),
        Edition::Windows,
    );
    let keys = |tree: &Tree| {
        let findings = lint(tree, STANDALONE).expect("a package can be linted").verdict.findings;
        findings.into_iter().map(|finding| finding.key).collect::<Vec<_>>()
    };
    let zipped = keys(&tree_of([("80100Mod.zip", package.zip().as_slice())]));
    assert!(zipped.iter().any(|key| key.rule == "missing-group"), "the zip went unread");
    assert_eq!(zipped, keys(&package));
}

/// Lints a small mod on a base. Returns `None` if the index is refused.
fn lint_on(index: &[u8]) -> Option<Outcome> {
    let mut tree = Tree::default();
    tree.add_oni(
        "",
        &Resource::osbd("step.imp", Impulse::of("beep").with_alternate(1, "step_soft")),
        Edition::Windows,
    );
    let linted = Run::on_base(&tree, Base::Index(index)).with_every_rule().lint()?;
    assert_spans_inside(&linted);
    Some(linted)
}

/// Reads the input as an index, a baseline or a config.
fn stored(data: &[u8]) {
    let path = Path::new("stored");
    lint_on(data);
    if let Ok(baseline) = Baseline::parse(data, path) {
        let written = baseline::FORMAT.to_bytes(&baseline).expect("a baseline can be written");
        let again = Baseline::parse(&written, path).expect("a baseline can be read back");
        assert_eq!(baseline::FORMAT.to_bytes(&again).ok(), Some(written));
        let mut run =
            Run::new(&tree_of([("OSBDa.amb.xml", &b""[..]), (".known", data)]), STANDALONE);
        run.options.baseline = Some(baseline::BaselineUse::Apply(".known".into()));
        let verdict = run.lint().expect("it is there").verdict;
        assert_eq!(verdict.baselined, Some(1 - verdict.findings.len()));
    }
    if let Err(failure) = Config::parse(data, path) {
        assert!(failure.message.contains("stored"), "a failure names its file");
    }
}

/// Takes paths and contents in turn, lints them, and writes every format.
fn render(data: &[u8]) {
    let mut tree = Tree::default();
    for file in parts(data).chunks_exact(2).take(8) {
        // File systems take no longer name.
        let path: String = String::from_utf8_lossy(file[0]).chars().take(255).collect();
        // Memory stands for one folder, and zips have a target of their own.
        if !path.starts_with('/') && !path.to_ascii_lowercase().contains(".zip") {
            tree.add(&path, file[1]);
        }
    }
    let scope = Scope { standalone: data.len().is_multiple_of(2), platform: None };
    if let Some(linted) = lint(&tree, scope) {
        assert_reports_valid(&linted);
        assert_dump_and_show_valid(&linted);
        assert_diff_valid(&linted);
        assert_list_and_render_valid(&linted);
    }
}
