//! Both sides of each limit, and input that would be ruinous if any cost were quadratic.
//!
//! Nothing here is timed. On Linux each run is capped in processor time and address space, far
//! above what it needs and far below what a quadratic run would.

use std::fs::OpenOptions;
use std::io::Write;

use osbd_lint::harness::limits::*;

use crate::support::*;

fn capped(folder: &Folder, args: &str) -> Run {
    let mut command = command_in(&folder.path(""), &format!("{args} --threads 2"));
    if cfg!(target_os = "linux") {
        let plain = command;
        command = std::process::Command::new("sh");
        command.args(["-c", "ulimit -t 60 && ulimit -v 1500000 && exec \"$@\"", "sh"]);
        command.arg(plain.get_program()).args(plain.get_args()).current_dir(folder.path(""));
    }
    Run::of(&mut command)
}

#[derive(Debug, PartialEq)]
struct Counts {
    findings: usize,
    /// How many of them name a limit.
    refusals: usize,
}

const CLEAN: Counts = Counts { findings: 0, refusals: 0 };
const ONE_FAULT: Counts = Counts { findings: 1, refusals: 0 };
const REFUSED: Counts = Counts { findings: 1, refusals: 1 };

fn counts(folder: &Folder) -> Counts {
    let output = capped(folder, ". --standalone --format concise").stdout;
    let findings =
        output.lines().filter(|line| line.contains(": error[") || line.contains(": warning["));
    assert!(output.contains("Checked"), "{output}");
    Counts {
        findings: findings.clone().count(),
        refusals: findings.filter(|line| line.contains("limit of")).count(),
    }
}

#[track_caller]
fn assert_limit(limit: usize, make: impl Fn(usize) -> Folder) {
    assert_eq!(counts(&make(limit)), CLEAN, "at the limit");
    assert_eq!(counts(&make(limit + 1)), REFUSED, "past the limit");
}

fn grown(tree: &Tree, path: &str, len: usize) -> Folder {
    let folder = Folder::of(tree);
    OpenOptions::new().write(true).open(folder.path(path)).unwrap().set_len(len as u64).unwrap();
    folder
}

fn empty_level() -> Tree {
    Tree::of_levels([Level::new(0, [])])
}

#[test]
fn instances_and_names() {
    assert_limit(INSTANCES as usize, |count| {
        grown(
            &empty_level().with_number("level0_Final instance_count", count as u32),
            "level0_Final.dat",
            64 + 20 * count,
        )
    });
    assert_limit(NAME_BLOCK_BYTES as usize, |size| {
        grown(
            &empty_level().with_number("level0_Final names_size", size as u32),
            "level0_Final.dat",
            64 + size,
        )
    });
    assert_limit(INSTANCE_NAME_BYTES, |len| {
        Folder::of(&game([Resource::osbd(
            &format!("a.{}", "x".repeat(len - 6)),
            Impulse::of("beep"),
        )]))
    });
}

#[test]
fn record_bytes() {
    assert_limit(RECORD_BYTES as usize, |size| {
        let tree = Tree::of_levels([Level::new(
            0,
            [Resource::referrer("Sound", Referrer::Placed(vec![]))],
        )]);
        grown(&tree.with_number("BINACJBOSound size", size as u32), "level0_Final.raw", 32 + size)
    });
}

/// A level's master file, whose elements are not judged.
fn master(inside: &str) -> Folder {
    Folder::of(Tree::default().add("dam.xml", format!("<Oni><Level>{inside}</Level></Oni>")))
}

#[test]
fn xml_bytes() {
    let frame = "<Oni><Level></Level></Oni>".len();
    assert_limit(XML_BYTES as usize, |size| master(&" ".repeat(size - frame)));
    // Unrelated XML may be of any size.
    assert_eq!(
        counts(&grown(&sources(beep()).with_file("map.xml", "<map>"), "map.xml", 1 << 30)),
        CLEAN
    );
}

#[test]
fn xml_structure() {
    assert_limit(XML_NODES as usize, |nodes| master(&"<a/>".repeat(nodes - 3)));
    let nested = |depth: usize| master(&("<a>".repeat(depth - 2) + &"</a>".repeat(depth - 2)));
    assert_limit(XML_DEPTH, nested);
    assert_eq!(counts(&nested(200_000)), REFUSED);
    assert_limit(XML_ATTRIBUTES, |count| {
        master(&format!(
            "<a{}/>",
            String::from_iter((0..count).map(|number| format!(" a{number}=''")))
        ))
    });
    assert_limit(XML_ATTRIBUTES, |count| master(&"<a xmlns='b'/>".repeat(count)));
}

#[test]
fn script_bytes_and_audio_chunks() {
    assert_limit(SCRIPT_BYTES as usize, |size| grown(&scripted(""), "IGMD/lab/main.bsl", size));
    assert_limit(AUDIO_CHUNKS, |chunks| {
        let mut tree = sources([mono("a")]);
        let form_size = tree.get_number("SNDDa form_size") + 8 * (chunks as u32 - 2);
        tree.patch_number("SNDDa form_size", form_size);
        tree.file("SNDDa.wav").splice(12..12, b"junk\0\0\0\0".repeat(chunks - 2));
        Folder::of(&tree)
    });
}

#[test]
fn stored_file_bytes() {
    let run = |size| {
        let folder = Folder::of(&sources(beep()));
        assert_eq!(folder.run(". --write-baseline b.json").code, 0);
        let padding = vec![b' '; size - folder.read("b.json").len()];
        OpenOptions::new()
            .append(true)
            .open(folder.path("b.json"))
            .unwrap()
            .write_all(&padding)
            .unwrap();
        capped(&folder, ". --baseline b.json")
    };
    assert_eq!(run(STORED_FILE_BYTES as usize).code, 0);
    run(STORED_FILE_BYTES as usize + 1).assert_refused("limit of 64 MiB");
}

/// A zip of one good WAV, and empty entries that claim these names and sizes.
fn zip_claiming(entries: impl IntoIterator<Item = (String, usize)>) -> Folder {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut sizes = Vec::new();
    let wav = Sound::MONO.wav().bytes;
    for (name, size) in entries {
        zip.start_file(&name, stored).unwrap();
        zip.write_all(if name.ends_with(".wav") { &wav } else { &[] }).unwrap();
        sizes.push(size as u32);
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    let headers: Vec<usize> =
        (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"PK\x01\x02")).collect();
    for (at, size) in headers.into_iter().zip(sizes).filter(|&(_, size)| size > 0) {
        bytes[at + 24..][..4].copy_from_slice(&size.to_le_bytes());
    }
    Folder::of(sources([mono("b")]).add("a.zip", bytes))
}

#[test]
fn zips() {
    assert_limit(ZIP_ENTRIES, |count| {
        zip_claiming((0..count).map(|number| (format!("{number}.txt"), 0)))
    });
    assert_limit(ZIP_ENTRY_BYTES as usize, |size| zip_claiming([("SNDDa.wav".into(), size)]));
    assert_limit(ZIP_UNPACKED_BYTES as usize, |size| zip_claiming([("a.raw".into(), size)]));
    // An entry that unpacks to more than it claims is not followed.
    assert_eq!(counts(&zip_claiming([("SNDDa.wav".into(), 10)])), ONE_FAULT);
}

fn large_game(resources: impl IntoIterator<Item = Resource>) -> Folder {
    Folder::of(&Tree::of_levels([Level { is_marked: false, ..level0(resources) }]))
}

/// 20,000 groups whose offsets lead into one chunk of 20,000 permutations. From a group's number
/// and the chunk's size, `place` gives the group's size and how far into the chunk it starts.
fn pointing_at_one_chunk(place: impl Fn(u32, u32) -> [u32; 2]) -> Folder {
    let mut large = Group::of(vec!["beep.aif"; 20_000]);
    for permutation in &mut large.permutations {
        permutation.weight = 2;
    }
    let sharers = (0..20_000).map(|number| group(&format!("g{number}"), &[]));
    let mut tree = game([Resource::osbd("large.grp", large)].into_iter().chain(sharers));
    let (size, offset) =
        (tree.get_number("OSBDlarge.grp size"), tree.get_number("OSBDlarge.grp offset"));
    for number in 0..20_000 {
        let [own_size, skipped] = place(number, size);
        tree.patch_number(&format!("OSBDg{number}.grp size"), own_size)
            .patch_number(&format!("OSBDg{number}.grp offset"), offset + skipped);
    }
    Folder::of(&tree)
}

#[test]
fn many_descriptors_may_share_one_large_chunk() {
    let folder = pointing_at_one_chunk(|_, size| [size, 0]);
    assert_eq!(counts(&folder), CLEAN);
    assert_eq!(capped(&folder, ". -W unused-sound --format concise").code, 0);
    assert_eq!(capped(&folder, "index . -o index.json").code, 0);
}

#[test]
fn many_descriptors_that_overlap_one_large_chunk_are_refused() {
    assert_eq!(counts(&pointing_at_one_chunk(|number, size| [size - number, number])).refusals, 1);
}

#[test]
fn a_huge_count_in_a_tiny_file() {
    for field in [
        "OSBDbeep.grp count",
        "level0_Final instance_count",
        "level0_Final name_count",
        "level0_Final names_size",
    ] {
        assert_eq!(
            counts(&Folder::of(&game([]).with_number(field, u32::MAX))),
            ONE_FAULT,
            "{field}"
        );
    }
}

#[test]
fn a_long_chain_of_alternates() {
    let folder = large_game((0..50_000).map(|number| {
        alternating(&format!("a{number}"), 1, &format!("a{}", (number + 1) % 50_000))
    }));
    assert_eq!(counts(&folder), ONE_FAULT);
    assert_eq!(capped(&folder, "show a7 .").code, 0);
    assert!(capped(&folder, ". -W unused-sound").stdout.ends_with("Failed: 1 error, 1 warning.\n"));
}

#[test]
fn many_dangling_links_each_get_a_suggestion() {
    let pairs = (0..15_000).flat_map(|number| {
        [
            impulse(&format!("i{number}"), &format!("grop_{number:05}")),
            group(&format!("group_{number:05}"), &["beep.aif"]),
        ]
    });
    let output = capped(&large_game(pairs), ". --format json").stdout;
    assert_eq!(output.matches("Did you mean `group_").count(), 15_000);
}

#[test]
fn many_patches_with_wildcards_or_without_a_target() {
    let count = 15_000;
    let mut tree = game((0..count).map(|number| impulse(&format!("n{number}n"), "beep")))
        .renamed(|path| format!("game/{path}"));
    // A patch that finds its target is told that it has no directive.
    let patch = "@XML_TOOLS Version \"2.0\"";
    for number in 0..count {
        let name = match number % 4 {
            0 => format!("OSBDn{number}n-"),
            1 => format!("-n{number}n.imp"),
            2 => format!("OSBD-n{number}n-.imp"),
            _ => format!("OSBDN{number}N.imp"),
        };
        tree.add(&format!("80100Mod/patches/common/level0_Final/{name}.oni-patch"), patch);
    }
    let output = capped(&Folder::of(&tree), "80100Mod --base game --format concise").stdout;
    assert_eq!(output.matches("warning[idle-patch]").count(), count / 4 * 3);
    assert_eq!(output.matches("error[bad-patch]").count(), count / 4);
}
