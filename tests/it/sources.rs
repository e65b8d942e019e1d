//! XML and audio sources. Which spellings OniSplit 0.9.99.2 takes was found by running it on them.

use crate::support::*;

const FILE: &str = "OSBDhum.amb.xml";

fn hum() -> Tree {
    sources(beep().into_iter().chain([ambient("hum", "beep")]))
}

fn edited(old: &str, new: &str) -> Tree {
    hum().with_edit(FILE, old, new)
}

fn fields(tree: &Tree) -> serde_json::Value {
    Folder::of(tree).run(&format!("dump {FILE} --format json")).json()["resources"][0]["fields"]
        .clone()
}

#[test]
fn spellings_that_onisplit_takes_have_their_values() {
    type Spellings = &'static [(&'static str, f64)];
    let cases: [(&str, &str, Spellings); 4] = [
        (
            "<SphereRadius>10",
            "detail_radius",
            &[(" 2 ", 2.0), ("+2", 2.0), (".5", 0.5), ("5.", 5.0), ("1E+2", 100.0), ("\n1\n", 1.0)],
        ),
        (
            "<Treshold>3",
            "threshold",
            &[(" 4 ", 4.0), ("007", 7.0), ("4294967295", 4_294_967_295.0)],
        ),
        (
            "<Flags>CanPan",
            "flags",
            &[
                ("", 0.0),
                (" ", 0.0),
                ("None", 0.0),
                ("6", 6.0),
                ("-0", 0.0),
                ("PlayOnce,CanPan", 6.0),
                ("PlayOnce\n InterruptTracksOnStop", 3.0),
                ("CanPan CanPan", 4.0),
            ],
        ),
        ("<Priority>Normal", "priority", &[(" High ", 2.0), ("3", 3.0), ("Low", 0.0)]),
    ];
    for (old, key, spellings) in cases {
        for (text, value) in spellings {
            let new = format!("{}>{text}", old.split('>').next().unwrap());
            assert_eq!(fields(&edited(old, &new))[key].as_f64(), Some(*value), "{new}");
        }
    }
}

#[test]
fn spellings_that_onisplit_refuses_are_bad_xml() {
    let cases: [(&str, &[&str]); 5] = [
        ("<SphereRadius>10", &["inf", "nan", "1e40", "1f", "", "1,000", "+INF"]),
        ("<Treshold>3", &["+3", "-1", "3.0", "4294967296", ""]),
        ("<Flags>CanPan", &["PlayOnce  CanPan", "PlayOnce, CanPan", "canpan", "2 4", "-1"]),
        ("<Priority>Normal", &["", "normal"]),
        ("<BaseTrack1>beep", &["<a>beep</a>", "a_name_of_thirty_three_characters"]),
    ];
    for (old, spellings) in cases {
        for text in spellings {
            let new = format!("{}>{text}", old.split('>').next().unwrap());
            assert_eq!(
                lint(&edited(old, &new)).list("rule resource"),
                ["bad-xml OSBDhum.amb"],
                "{new}"
            );
        }
    }
    for text in ["NaN", "INF", "-Infinity"] {
        assert_eq!(
            lint(&edited("<SphereRadius>10", &format!("<SphereRadius>{text}"))).rules(),
            ["invalid-value"]
        );
    }
}

#[test]
fn faults_of_shape_say_what_is_wrong_and_where() {
    let edits = [
        ("<InSound />\n", ""),
        ("<MinOcclusion>0</MinOcclusion>\n", ""),
        ("<InSound />", "<Extra /><InSound />"),
        ("<InSound />", "<InSound />text"),
        ("<InSound />", "<OutSound />"),
        ("<Treshold>3</Treshold>", "<Threshold>3</Threshold>"),
        (
            "<Priority>Normal</Priority>\n<Flags>CanPan</Flags>",
            "<Flags>CanPan</Flags>\n<Priority>Normal</Priority>",
        ),
        ("<Min>10</Min>\n", ""),
        ("</Oni>", "<AmbientSound /></Oni>"),
        ("</Oni>", ""),
        ("<Oni>", "<!DOCTYPE Oni><Oni>"),
        ("<?xml", "\n<?xml"),
        (">beep<", ">a&b<"),
        ("utf-8", "utf-16"),
    ];
    let mut found = edits
        .map(|(old, new)| {
            lint(&edited(old, new)).list("severity rule line column message").join("; ")
        })
        .to_vec();
    for text in ["", "<Other />", "<Oni />", "<Oni><Ambient /></Oni>"] {
        found.push(
            lint(&hum().with_file(FILE, text)).list("severity rule line column message").join("; "),
        );
    }
    snapshot("xml-faults", &found.join("\n"));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_findings() {
    let clean = String::from_utf8(edited(">beep<", ">Beep<").files[FILE].clone()).unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(
            format!("\u{FEFF}{}", clean.replace("utf-8", "utf-16")).encode_utf16().flat_map(bytes),
        )
    };
    let latin1 = clean
        .replace("utf-8", "ISO-8859-1")
        .replace("<Oni>", "<Oni><!-- é -->")
        .chars()
        .map(|letter| letter as u8)
        .collect();
    let variants: [Vec<u8>; 10] = [
        format!("\u{FEFF}{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        latin1,
        clean.replace("<Oni>", "<Oni Version=\"0.9\" xmlns=\"urn:x\"><!-- <SoundGroup> -->").into(),
        clean.replace(">Beep<", ">Be<!-- -->&#101;p<").into(),
        clean.replace("<InSound />", "<InSound> </InSound>").into(),
        clean.replace("<?xml version=\"1.0\" encoding=\"utf-8\"?>", "").into(),
        format!("{clean}\u{1A}").into(),
    ];
    for (number, variant) in variants.into_iter().enumerate() {
        let tree = hum()
            .with_file(FILE, variant)
            .renamed(|path| path.replace("OSBDhum.amb.xml", "hum.amb.XML"));
        assert_eq!(
            lint(&tree).list("rule resource target line column"),
            ["missing-group OSBDhum.amb Beep 20 13"],
            "variant {number}"
        );
    }
}

#[test]
fn bytes_that_are_not_the_declared_text_name_their_cause() {
    let clean = String::from_utf8(hum().files[FILE].clone()).unwrap();
    let ansi: Vec<u8> =
        clean.replace("<Oni>", "<Oni><!-- é -->").chars().map(|letter| letter as u8).collect();
    let wide = |text: String| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for (bytes, words) in [
        (ansi, "not UTF-8"),
        (wide(format!("\u{FEFF}{clean}")), "saved as UTF-16LE, but declares UTF-8"),
        (wide(clean), "not UTF-8"),
    ] {
        let found = lint(&hum().with_file(FILE, bytes)).list("rule message").concat();
        assert!(found.starts_with("bad-xml") && found.contains(words), "{found}");
    }
}

#[test]
fn permutations_may_be_none_and_must_be_alike() {
    let empty = sources([group("g", &[])]).with_edit(
        "OSBDg.grp.xml",
        "<Permutations>\n</Permutations>",
        "<Permutations/>",
    );
    assert_eq!(lint(&empty).rules(), ["empty-group"]);
    let unlike =
        sources(beep()).with_edit("OSBDbeep.grp.xml", "</Permutations>", "<Other/></Permutations>");
    assert_eq!(lint(&unlike).rules(), ["bad-xml"]);
}

fn audio(edition: Edition) -> Tree {
    Tree::default().with_source("", &mono("a.aif"), edition)
}

#[test]
fn audio_that_onisplit_skips_is_blamed_at_its_field() {
    let cases: [(Edition, &str, &[u8]); 12] = [
        (Windows, "format", &[0xFE, 0xFF]),
        (Windows, "channels", &[6]),
        (Windows, "rate", &[0x11, 0x2B]),
        (Windows, "extension_size", &[33]),
        (Windows, "size", &[0xFF; 4]),
        (Windows, "size", &[0; 4]),
        (Mac, "form", b"AIFF"),
        (Mac, "format", b"sowt"),
        (Mac, "rate", &[0x40, 0x0E]),
        (Mac, "channels", &[0, 3]),
        (Mac, "size", &[0, 0, 0, 8]),
        (Mac, "size", &[0x80, 0, 0, 0]),
    ];
    for (edition, field, bytes) in cases {
        let field = format!("SNDDa.aif {field}");
        assert_findings(&audio(edition).with_bytes(&field, bytes), &[("bad-audio-file", &field)]);
    }
    let misnamed = audio(Windows).renamed(|path| path.replace(".wav", ".aifc"));
    assert!(lint(&misnamed).list("message")[0].contains("a WAV file under an AIFC name"));
    assert!(
        lint(&audio(Windows).with_bytes("SNDDa.aif data", b"junk")).list("message")[0]
            .contains("no `data` chunk")
    );
}

#[test]
fn an_extra_wav_chunk_matters_only_if_a_pad_byte_follows_it() {
    for (chunk, is_refused) in [
        (&b"LIST\x04\0\0\0abcd"[..], false),
        (b"LIST\x03\0\0\0abc", false),
        (b"LIST\x03\0\0\0abc\0", true),
    ] {
        let mut tree = audio(Windows);
        let form_size = tree.get_number("SNDDa.aif form_size") + chunk.len() as u32;
        tree.patch_number("SNDDa.aif form_size", form_size)
            .file("SNDDa.aif.wav")
            .splice(12..12, chunk.iter().copied());
        assert_eq!(lint(&tree).list("rule") == ["bad-audio-file"], is_refused);
    }
}

#[test]
fn a_sources_audio_is_described_as_its_sndd_would_be() {
    let mut tree = Tree::default();
    tree.add_source("", &Resource::sound("a", Sound { size: 44_100, ..Sound::STEREO }), Windows)
        .add_source("", &Resource::sound("b", Sound::STEREO), Mac);
    snapshot("decoded-sources", &Folder::of(&tree).run("dump .").stdout);
}

#[test]
fn an_aif_loses_its_extension_as_in_onisplit() {
    let tree = sources([group("g", &["a.aif"])])
        .with_source("", &mono("a.aif"), Mac)
        .renamed(|path| path.replace(".aif.aif", ".aif"));
    assert!(lint(&tree).list("rule help")[0].contains("the name must end in `.aif`"));
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    for (typed, code) in [("1\u{A0}", "U+00A0"), ("\u{2212}1", "U+2212"), ("１", "U+FF11")] {
        let new = format!("<Pitch>{typed}<");
        let tree = sources(beep()).with_edit("OSBDbeep.grp.xml", "<Pitch>1<", &new);
        assert!(lint(&tree).list("rule help").concat().contains(code), "{typed}");
    }
}

#[test]
fn declarations_and_type_attributes_are_judged_as_onisplit_judges_them() {
    let rules = |edits: &[(&str, &str)]| {
        let mut tree = sources(beep());
        for (old, new) in edits {
            tree.replace("OSBDbeep.grp.xml", old, new);
        }
        lint(&tree).rules()
    };
    for edit in [("utf-8", "utf8"), ("utf-8", "ANSI"), ("\"1.0", "\"1.1")] {
        assert_eq!(rules(&[edit]), ["bad-xml"], "{edit:?}");
    }
    let instance = [("<SoundGroup", "<Instance type='SoundGroup'"), ("</SoundGroup", "</Instance")];
    assert_eq!(rules(&instance), ["bad-xml"]);
    assert_eq!(rules(&[("<SoundGroup", "<SoundGroup type=\"DOOR\"")]), NOTHING);
}
