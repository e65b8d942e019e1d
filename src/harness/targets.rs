//! The logic of the fuzz targets. `fuzz/` only calls [`run`], and so does `cargo test`.

use std::path::Path;

use super::fixture::{Ambient, Edition, Group, Impulse, Record, Resource, Tree};
use super::invariants::{
    assert_diff_valid, assert_dump_and_show_valid, assert_list_and_render_valid,
    assert_reports_valid, assert_spans_inside,
};
use super::memory::{self, Base, Linted, Run, STANDALONE};
use super::oracle;
use crate::cli::config::Config;
use crate::formats::osbd::chunk::{self, ChunkFault};
use crate::formats::referrers::templates::{Animation, Template};
use crate::formats::referrers::{Referrer, bina};
use crate::formats::{Bytes, Span, Tag};
use crate::install::Scope;
use crate::lint::baseline::{self, Baseline};

/// Stands between the files of an input that holds several.
pub const SEPARATOR: &[u8] = b"--8<--";

pub struct Target {
    pub name: &'static str,
    check: fn(&[u8]),
    /// The most memory that it may hold at once: so many KiB, and so many bytes for each of input.
    allowance: (u64, u64),
}

/// One finding takes about 1 KiB, and may come from a few bytes; deflate packs 1,000 to 1.
pub const TARGETS: &[Target] = &[
    Target { name: "subtype_parser", check: subtype_parser, allowance: (16, 64) },
    Target { name: "container", check: container, allowance: (16 << 10, 512) },
    Target { name: "xml", check: xml, allowance: (256, 256) },
    Target { name: "audio", check: audio, allowance: (256, 32) },
    Target { name: "decoder", check: super::decoding::check, allowance: (8 << 10, 64) },
    Target { name: "script", check: script, allowance: (256, 512) },
    Target { name: "referrers", check: referrers, allowance: (16, 32) },
    Target { name: "mod_info", check: mod_info, allowance: (4 << 10, 256) },
    Target { name: "patch", check: patch, allowance: (96 << 10, 1024) },
    Target { name: "archive", check: archive, allowance: (16 << 10, 8192) },
    Target { name: "stored", check: stored, allowance: (1 << 10, 8192) },
    Target { name: "render", check: render, allowance: (32 << 10, 4096) },
    Target { name: "oracle", check: oracle::check, allowance: (8 << 10, 0) },
    Target {
        name: "fixes",
        check: |data| _ = oracle::fixes::check(data),
        allowance: (8 << 10, 1024),
    },
];

/// Panics if the linter fails on `data` in any way that the target can tell.
pub fn run(name: &str, data: &[u8]) {
    thread_local! {
        // Memory is counted by thread, and coverage is steadier on one.
        static ALONE: Option<rayon::ThreadPool> = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
    }
    ALONE.with(|pool| assert!(pool.is_some(), "this thread is already in a pool"));
    let target = TARGETS.iter().find(|target| target.name == name).expect("there is such a target");
    let peak = allocation_counter::measure(|| (target.check)(data)).bytes_max;
    let allowed = (target.allowance.0 << 10) + target.allowance.1 * data.len() as u64;
    assert!(peak <= allowed, "{} bytes of input took {peak} bytes of memory", data.len());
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

fn lint(tree: &Tree, scope: Scope) -> Option<Linted> {
    let linted = Run::new(tree, scope).with_every_rule().lint()?;
    assert_spans_inside(&linted);
    Some(linted)
}

/// An OSBD's chunk. What decodes must encode again to an equal record.
fn subtype_parser(data: &[u8]) {
    const BASE: u32 = 0x1000;
    let (bytes, size) = (Bytes::new(data, BASE), data.len() as u32);
    let needed = bytes
        .slice(0, chunk::bytes_to_decode(bytes, size))
        .expect("it needs no more than there is");
    let decoded = chunk::decode(needed, size);
    let assert_inside = |span: Span| {
        assert!(
            span.len == 0 || span.start >= BASE && span.fits(BASE + size),
            "{span:?} is outside"
        )
    };
    match &decoded.fault {
        Some(ChunkFault::InvalidTag(tag)) => assert_inside(tag.span),
        Some(
            ChunkFault::SizeMismatch(field)
            | ChunkFault::UnknownVersion(field)
            | ChunkFault::Truncated { by: field, .. },
        ) => assert_inside(field.span),
        Some(ChunkFault::Trailing(span)) => assert_inside(*span),
        Some(ChunkFault::NoHeader) => assert!(size < 12),
        None => assert!(decoded.record.is_some()),
    }
    let (Some(record), Some(version)) = (&decoded.record, decoded.version) else { return };
    record.for_each_entry(|entry| assert_inside(entry.span));

    let values = Record::of_parsed(record);
    let encoded = values.chunk(version).bytes;
    assert!(
        encoded.len() == data.len() || decoded.fault.is_some(),
        "bytes went unread, and unreported"
    );
    let again = chunk::decode(Bytes::new(&encoded, 0), encoded.len() as u32);
    assert!(matches!(again.fault, None | Some(ChunkFault::UnknownVersion(_))));
    // Debug text, as NaN is not equal to itself.
    assert_eq!(
        format!("{:?}", again.record.as_deref().map(Record::of_parsed)),
        format!("{:?}", Some(values))
    );
}

/// A `.dat` with its `.raw` and `.sep`, and then those of a second level; or a `.oni`.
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

/// Patches that pile up on an ambient and on a group, one package to each part of the input.
fn patch(data: &[u8]) {
    let mut tree = Tree::default();
    let group = Group::of(["kettle1.aif", "kettle2.aif", "kettle3.aif"]);
    for resource in
        [Resource::osbd("kettle.amb", Ambient::of("kettle")), Resource::osbd("kettle.grp", group)]
    {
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
            linted.outcome.count(crate::rules::Severity::Error) > 0,
            "a source is either decoded or reported"
        );
    }
}

/// The scripts of one folder.
fn script(data: &[u8]) {
    let mut tree = tree_of(
        ["IGMD/a/main.bsl", "IGMD/a/more.bsl", "IGMD/global/g.bsl"].into_iter().zip(parts(data)),
    );
    tree.add_oni("", &Resource::osbd("bang.imp", Impulse::of("")), Edition::Windows);
    lint(&tree, STANDALONE);
}

/// The same bytes as a BINA's payload, and as an instance of each template.
fn referrers(data: &[u8]) {
    let bytes = Bytes::new(data, 0);
    let assert_inside = |span: Span| assert!(span.fits(data.len() as u32), "{span:?} is outside");
    let check =
        |referrer: Referrer| referrer.plays.iter().for_each(|play| assert_inside(play.name.span));
    for name in ["BINACJBOSound", "BINAother"] {
        let Some(parsed) = bina::parse(name.as_bytes(), bytes) else { continue };
        parsed.fault.iter().for_each(|fault| assert_inside(fault.span()));
        check(parsed.referrer);
    }
    for tag in [b"DOOR", b"TRIG", b"TURR", b"ONWC", b"ONCC", b"ONGS", b"ONLV"] {
        let template = Template::of(Tag(*tag)).expect("it is in the table");
        let referrer = template.parse(bytes);
        assert_eq!(
            referrer.is_ok(),
            data.len() >= template.bytes() as usize,
            "it reads what it says that it needs"
        );
        referrer.into_iter().for_each(check);
    }
    Animation::parse(bytes).into_iter().for_each(|animation| check(animation.read_sounds(bytes)));
}

/// A package's `Mod_Info.cfg`, beside a script and a second package that it may name.
fn mod_info(data: &[u8]) {
    let script = b"sound_music_start theme".as_slice();
    let files = [
        ("80100Mod/Mod_Info.cfg", data),
        ("80100Mod/bsl/common/lab/main.bsl", script),
        ("70000Other/bsl/common/lab/main.bsl", script),
    ];
    assert_reports_valid(&lint(&tree_of(files), STANDALONE).expect("there are scripts to lint"));
}

fn archive(data: &[u8]) {
    lint(&tree_of([("80100Mod.zip", data)]), Scope::default());
}

/// Lints a small mod on a base. `None` if the index is refused.
fn lint_on(index: &[u8]) -> Option<Linted> {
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

/// An index, a baseline or a config.
fn stored(data: &[u8]) {
    let path = Path::new("stored");
    lint_on(data);
    if let Ok(baseline) = Baseline::parse(data, path) {
        let written = baseline::FORMAT.to_bytes(&baseline).expect("a baseline can be written");
        let again = Baseline::parse(&written, path).expect("a baseline can be read back");
        assert_eq!(baseline::FORMAT.to_bytes(&again).ok(), Some(written));
        let mut linted =
            lint(&tree_of([("OSBDa.amb.xml", &b""[..])]), STANDALONE).expect("it is there");
        linted.outcome.apply_baseline(again, &linted.session.options.policy);
        assert_eq!(linted.outcome.baselined, Some(1 - linted.outcome.findings.len()));
    }
    if let Err(failure) = Config::parse(data, path) {
        assert!(failure.message.contains("stored"), "a failure names its file");
    }
}

/// Paths and contents in turn, linted and written in every format.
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
