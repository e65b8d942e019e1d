//! Which XML files are judged, and how many findings each one gets.

use crate::support::*;

const GROUP: &str = "<Oni>
<SoundGroup>
<Volume>1</Volume>
<Pitch>1</Pitch>
<Flags></Flags>
<NumberOfChannels>1</NumberOfChannels>
<Permutations>
<Permutation>
<Weight>10</Weight>
<Volume><Min>1</Min><Max>1</Max></Volume>
<Pitch><Min>1</Min><Max>1</Max></Pitch>
<Sound>beep.aif</Sound>
</Permutation>
</Permutations>
</SoundGroup>
</Oni>
";

const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 500\n";

/// Lints a clean mod with one more file.
fn lint_beside_a_clean_mod(file: &str, text: impl AsRef<[u8]>) -> Report {
    Folder::of(&sources(beep())).write(file, text).lint(". --standalone")
}

#[test]
fn what_follows_the_root_is_not_read() {
    for after in ["<!-- was: <Oni></Oni> -->", "</Oni>", GROUP] {
        let report = lint_beside_a_clean_mod("OSBDbell.grp.xml", format!("{GROUP}{after}"));
        assert_eq!(report.rules(), NOTHING, "{after}");
        assert_eq!(report.summary("groups"), 2);
    }
}

#[test]
fn apostrophes_in_a_comment_are_not_attributes() {
    let text = GROUP.replace("<Oni>", &format!("<Oni><!-- {} -->", "it's ".repeat(5_000)));
    assert_eq!(lint_beside_a_clean_mod("OSBDbell.grp.xml", text).rules(), NOTHING);
}

#[test]
fn a_file_with_a_resources_name_must_hold_one() {
    for (text, cause) in [
        (LFS_POINTER, "Git LFS pointer"),
        ("", "blank"),
        ("\u{FEFF}\r\n", "blank"),
        ("404: Not Found", "not well-formed"),
        ("<DOOR><OpenSound /></DOOR>", "not `<Oni>`"),
        ("<Oni><Door /></Oni>", "`<Door>` is not a kind of resource"),
    ] {
        let report = lint_beside_a_clean_mod("DOORgate.xml", text);
        assert_eq!(report.list("rule resource"), ["bad-xml DOORgate"], "{text}");
        assert!(report.list("message").concat().contains(cause), "{text}");
    }
}

#[test]
fn the_help_on_broken_xml_says_what_to_write() {
    for (text, help) in [
        (String::new(), "Restore what it held, or delete it."),
        (
            GROUP.replace("</Weight>", "</Wieght>"),
            "Write `</Weight>`, or add the `<Wieght>` that is missing above.",
        ),
        (GROUP.replace("beep", "R & B"), "Write `&` as `&amp;`."),
        (format!("<!DOCTYPE Oni []>{GROUP}"), "Remove the `<!DOCTYPE>`."),
    ] {
        let given = lint_beside_a_clean_mod("OSBDbell.grp.xml", text).list("help").concat();
        assert!(given.ends_with(help), "{given}");
    }
}

#[test]
fn an_oni_document_is_judged_under_any_name() {
    let utf16_without_mark = GROUP.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        GROUP.replacen("SoundGroup", "SoundGrup", 1).into_bytes(),
        GROUP.replace("SoundGroup", "SoundGrup").into_bytes(),
        GROUP.replace("Oni", "oni").into_bytes(),
        utf16_without_mark,
        b"<Oni><Texture></Oni>".to_vec(),
    ] {
        assert_eq!(lint_beside_a_clean_mod("horn.xml", bytes).rules(), ["bad-xml"]);
    }
}

#[test]
fn a_link_that_an_unreadable_document_may_satisfy_is_not_reported() {
    let folder = Folder::of(&sources([impulse("horn", "horn")]));
    folder.write("horn.xml", GROUP.replace("SoundGroup", "SoundGrup"));
    assert_eq!(folder.lint(". --standalone").rules(), ["bad-xml"]);
}

#[test]
fn other_xml_is_none_of_our_business() {
    for (file, text) in [
        ("DOORS.xml", "<doors><door name='Oni'></doors>"),
        ("notes.xml", ""),
        ("wall.xml", "<Oni><Texture><Image>wall.tga</Image></Texture></Oni>"),
        ("DOORS.xml", "<Oni><Physics /></Oni>"),
        ("dam_corpses.xml", "<Oni><Corpses /></Oni>"),
        ("diary.xml", "<Oni><DPge id='0' /></Oni>"),
    ] {
        assert_eq!(lint_beside_a_clean_mod(file, text).rules(), NOTHING, "{file}: {text}");
    }
}

#[test]
fn each_bad_value_has_a_finding() {
    let text = GROUP.replace("<Volume>1", "<Volume>0,5").replace("<Min>1", "<Min>one");
    assert_eq!(
        lint_beside_a_clean_mod("OSBDbell.grp.xml", text).list("rule line column"),
        ["bad-xml 3 9", "bad-xml 10 14", "bad-xml 11 13",]
    );
}

#[test]
fn one_file_has_at_most_a_hundred_bad_values() {
    for (count, findings) in [(100, 100), (101, 100)] {
        let target = "<Target><Type>Run</Type><Frame>soon</Frame></Target>";
        let list = format!("<Assignment>{target}<Sound>step</Sound></Assignment>\n").repeat(count);
        let text = format!("<Oni><SoundAnimation>{list}</SoundAnimation></Oni>");
        assert_eq!(
            lint_beside_a_clean_mod("BINADBASany.xml", text).rules(),
            vec!["bad-xml"; findings]
        );
    }
}

#[test]
fn a_levels_master_file_names_its_script_folder() {
    let mut tree = Tree::default();
    tree.add("level5_Final/master.xml", "<Oni><Level Name='dam'><Sky>clear</Sky></Level></Oni>");
    tree.add("IGMD/dam/main.bsl", "func void main(void)\n{\nsound_music_start absent\n}\n");
    let folder = Folder::empty().with("mod", &tree).with("game", &game([lab()]));
    assert_eq!(
        folder.lint("mod --base game").list("severity rule target"),
        ["error unknown-sound absent"]
    );
}
