//! The resources that name sounds.

use crate::support::*;

#[test]
fn every_field_is_found_with_its_subtype_in_bytes_and_in_xml() {
    let names = std::fs::read_to_string(repository("corpus/samples/referrers/names.tsv")).unwrap();
    let findings_of = |sample: &str| {
        let mut findings =
            lint_in("corpus/samples/referrers", sample).list("severity rule message");
        findings.sort();
        findings
    };
    let found = findings_of("windows");
    for sample in ["mac", "xml --standalone", "oni --standalone"] {
        assert_eq!(findings_of(sample), found, "{sample}");
    }
    let rows: Vec<_> = names.lines().skip(1).collect();
    assert_eq!(found.len(), rows.len());
    for row in rows {
        let [_, name, suffix, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a short row: {row}")
        };
        let words = format!("the {} `{name}`", if suffix == "amb" { "ambient" } else { "impulse" });
        assert!(found.iter().any(|finding| finding.contains(&words)), "{words}");
    }
    snapshot("referrer-fields", &found.join("\n"));
}

#[test]
fn each_finding_points_at_its_name() {
    let report = lint_in("corpus/samples", "referrers/mac");
    for finding in report.findings() {
        let bytes =
            std::fs::read(repository("corpus/samples").join(finding["file"].as_str().unwrap()))
                .unwrap();
        assert!(
            bytes[finding["offset"].as_u64().unwrap() as usize..]
                .starts_with(finding["target"].as_str().unwrap().as_bytes())
        );
    }
}

fn sample_xml(name: &str) -> Tree {
    Tree::default().with_file(
        name,
        std::fs::read(repository("corpus/samples/referrers/xml").join(name)).unwrap(),
    )
}

fn standalone(tree: &Tree) -> Report {
    lint_with(tree, "--standalone")
}

#[test]
fn only_game_settings_is_read_and_its_match_is_exact() {
    let mut tree = sample_xml("ONGSgame_settings.xml");
    tree.files
        .extend(sources(beep().into_iter().chain([impulse("REF_ongs_00_imp", "beep")])).files);
    assert_eq!(standalone(&tree).list("rule target")[0], "unknown-sound ref_ongs_00_imp");
    assert_eq!(
        standalone(&tree.renamed(|path| path.replace("game_settings", "other"))).rules(),
        NOTHING
    );
}

#[test]
fn a_placeholder_may_dangle_only_in_its_own_field() {
    let file = "BINACJBONeutral.xml";
    let mut tree = sample_xml(file);
    for (field, placeholder) in [
        ("trigger", "hey_konoko"),
        ("abort", "see_you_later"),
        ("enemy", "what_the"),
        ("line1", "talking"),
        ("line2", "what_the"),
    ] {
        tree.replace(file, &format!("ref_neut_{field}_amb"), placeholder);
    }
    assert_eq!(standalone(&tree).list("field target"), ["NEUT:3:line what_the"]);
}

#[test]
fn a_place_that_never_plays_gets_a_warning() {
    let frames = Referrer::Animation(vec![("a".into(), 9), ("b".into(), 9), ("c".into(), 10)]);
    let resources = [
        Resource::referrer("walk", frames),
        Resource::referrer("alone", Referrer::Particle("d".into(), vec![])),
        Resource::referrer("busy", Referrer::Particle("e".into(), vec![String::new()])),
    ];
    let expected = ["a error", "b warning", "c warning", "d warning", "e error"];
    for mut found in [game(resources.clone()), sources(resources)]
        .map(|tree| standalone(&tree).list("target severity"))
    {
        found.sort();
        assert_eq!(found, expected);
    }
}

#[test]
fn a_particle_names_a_sound_only_in_a_parameter_of_type_6() {
    let tree =
        game([Resource::referrer("p", Referrer::Particle(String::new(), vec!["absent".into()]))]);
    assert_findings(&tree, &[("unknown-sound", "BINA3RAPp sound1")]);
    assert_clean(&tree.with_number("BINA3RAPp parameter1", 0));
}

#[test]
fn a_name_that_fills_its_field_is_reported() {
    let tree = |name: &str| {
        game([
            impulse(name, "beep"),
            Resource::referrer("p", Referrer::Particle(String::new(), vec![name.into()])),
        ])
    };
    assert_clean(&tree("fifteen_letters"));
    assert_findings(&tree("sixteen_letters_"), &[("name-truncated", "BINA3RAPp sound1")]);
}

/// A game whose one BINA has this payload after its class tag and size.
fn with_payload(name: &str, class: &str, body: &Blob) -> Tree {
    let mut payload = Blob::default();
    payload.tag("", class).u32("", body.bytes.len() as u32 - 8).put("", &body.bytes[8..]);
    let resource =
        Resource { name: name.into(), ..Resource::referrer("", Referrer::Placed(vec![])) };
    let mut tree =
        game([resource]).with_number(&format!("{name} size"), payload.bytes.len() as u32);
    let start = tree.mark(&format!("{name} class")).offset;
    tree.file("level0_Final.raw").splice(start.., payload.bytes);
    tree
}

fn outcome(name: &str, class: &str, body: &Blob) -> Vec<String> {
    lint(&with_payload(name, class, body)).list("rule target")
}

#[test]
fn old_particles_have_their_actions_earlier() {
    let starts = [
        (11, 0x1EC),
        (12, 0x1F0),
        (13, 0x200),
        (14, 0x280),
        (15, 0x2D4),
        (16, 0x2D8),
        (17, 0x2F4),
        (10, 0x1EC),
        (19, 0x30C),
    ];
    for (version, variables_at) in starts {
        let action = variables_at + 2 * 0x34;
        let mut body = Blob::default();
        body.pad_to(0x0A).u16("", version).pad_to(0x18).u16("", 2).u16("", 1).pad_to(0xA0).name(
            "",
            b"no_fly_by",
            16,
        );
        body.pad_to(action)
            .u32("", 20)
            .pad_to(action + 0xC8)
            .u32("", 6)
            .name("", b"old", 16)
            .pad_to(action + 0x1A8);
        let expected = match version {
            10 => "unchecked-referrer",
            19 => "bad-referrer",
            _ => "unknown-sound old",
        };
        assert_eq!(outcome("BINA3RAPp", "PAR3", &body), [expected], "version {version}");
    }
}

#[test]
fn old_neutrals_have_no_enemy_speech_and_shorter_lines() {
    let collection = |version, lines: u16, lines_at: usize, line_bytes: usize, name_at: usize| {
        let mut record = Blob::default();
        record
            .tag("", "NEUT")
            .pad_to(0x46)
            .u16("", lines)
            .pad_to(0x5C)
            .name("", b"", 32)
            .name("", b"", 32)
            .name("", b"enemy", 32);
        for line in 0..usize::from(lines) {
            record.pad_to(lines_at + line * line_bytes + name_at).name(
                "",
                if line == 1 { b"line" } else { b"" },
                32,
            );
        }
        let mut body = Blob::default();
        body.pad_to(8)
            .u32("", version)
            .u32("", record.bytes.len() as u32)
            .append("", record)
            .u32("", 0);
        outcome("BINACJBONeutral", "OBJC", &body)
    };
    assert_eq!(collection(25, 10, 0x100, 0x28, 8), ["unknown-sound enemy", "unknown-sound line"]);
    assert_eq!(collection(24, 2, 0xE0, 0x28, 8), ["unknown-sound line"]);
    assert_eq!(collection(23, 2, 0xE0, 0x24, 4), ["unknown-sound line"]);
    assert_eq!(collection(24, 11, 0xE0, 0x28, 8), ["bad-referrer", "unknown-sound line"]);
    assert_eq!(collection(6, 2, 0xE0, 0x24, 4), ["unchecked-referrer"]);
}

#[test]
fn impact_tables_must_fill_their_payload() {
    let effects = |version, row_bytes: usize, pointed_row, spare: usize| {
        let mut body = Blob::default();
        body.pad_to(8);
        for number in [version, 0, 0, 0, 2, 1, 0] {
            body.u32("", number);
        }
        body.name("", b"first", 32).pad_to(0x24 + row_bytes).name("", b"second", 32);
        body.pad_to(0x24 + 2 * row_bytes + 0x0C).u32("", pointed_row).put("", &vec![0; 4 + spare]);
        lint(&with_payload("BINAEINOx", "ONIE", &body)).list("severity rule target")
    };
    assert_eq!(
        effects(1, 0x28, 1, 0),
        ["warning unknown-sound first", "error unknown-sound second"]
    );
    assert_eq!(
        effects(2, 0x30, u32::MAX, 0),
        ["warning unknown-sound first", "warning unknown-sound second"]
    );
    assert_eq!(effects(2, 0x30, 1, 1), ["error bad-referrer"]);
    assert_eq!(effects(2, 0x30, 2, 0), ["error bad-referrer"]);
    assert_eq!(effects(3, 0x30, 1, 0), ["warning unchecked-referrer"]);
}

#[test]
fn sound_animations_are_read_chunk_by_chunk() {
    let chunks = |version, tag: &[u8], size| {
        let mut body = Blob::default();
        body.pad_to(8)
            .put("", b"SAFT")
            .u32("", 4)
            .u32("", version)
            .put("", tag)
            .u32("", size)
            .pad_to(28 + 0x64)
            .name("", b"hit", 32);
        outcome("BINADBASAny", "SABD", &body)
    };
    assert_eq!(chunks(6, b"SASA", 0x84), ["unknown-sound hit"]);
    assert_eq!(chunks(5, b"SASA", 0x84), ["unchecked-referrer"]);
    for (tag, size) in [(b"SASA", 0x85), (b"SASA", 0x83), (b"JUNK", 0x84)] {
        assert_eq!(chunks(6, tag, size), ["bad-referrer"]);
    }
}

#[test]
fn the_class_is_the_payloads_and_the_collection_needs_a_known_name() {
    let placed = |name: &str| {
        game([Resource {
            name: name.into(),
            ..Resource::referrer("", Referrer::Placed(vec!["absent".into()]))
        }])
    };
    assert_eq!(lint(&placed("BINACJBOTrigger Volume")).rules(), ["unknown-sound"]);
    assert_eq!(lint(&placed("BINACJBOsound")).rules(), ["unchecked-referrer"]);
    assert_eq!(outcome("BINADBMTtextures", "TMBD", Blob::default().pad_to(20)), NOTHING);
    assert_eq!(outcome("BINADBASAny", "TMBD", Blob::default().pad_to(20)), ["bad-referrer"]);

    let xml = sources([Resource::referrer("sound", Referrer::Placed(vec!["absent".into()]))]);
    assert_eq!(standalone(&xml).rules(), ["unchecked-referrer"]);
    assert_eq!(standalone(&xml.renamed(|_| "Sounds.xml".into())).rules(), ["unknown-sound"]);
}

#[test]
fn a_damaged_referrer_is_reported_as_such() {
    let resources = [
        door(""),
        Resource::referrer("walk", Referrer::Animation(vec![(String::new(), 0)])),
        Resource::referrer("p", Referrer::Particle(String::new(), vec![])),
    ];
    let tree = Tree::of_levels([level0(resources).on(Mac)]);
    for (field, value) in [
        ("DOORgate instance_size", 0x63),
        ("TRAMwalk instance_size", 0x16D),
        ("TRAMwalk count", u32::MAX),
        ("TRAMwalk offset", 9000),
        ("BINA3RAPp size", 9000),
        ("BINA3RAPp size", 0),
        ("BINA3RAPp payload_size", 9000),
        ("BINA3RAPp variables", 1),
        ("BINA3RAPp actions", 1),
    ] {
        assert_findings(&tree.clone().with_number(field, value), &[("bad-referrer", field)]);
    }
    // Either at 0 means that there is no list.
    assert_clean(
        &tree.clone().with_number("TRAMwalk offset", 0).with_number("TRAMwalk count", 9000),
    );
    assert_clean(&tree.with_number("TRAMwalk offset", 9000).with_number("TRAMwalk count", 0));
}

#[test]
fn a_template_is_read_from_xml_by_position() {
    let edited = |old, new| {
        standalone(&sources([door("absent")]).with_edit("DOORgate.xml", old, new))
            .list("severity rule")
    };
    assert_eq!(edited("<Animation />", "<Animation /><Extra />"), ["error bad-xml"]);
    let swapped = "<CloseSound>absent</CloseSound><OpenSound />";
    assert_eq!(
        edited("<OpenSound>absent</OpenSound>\n<CloseSound />", swapped),
        ["error misplaced-element"]
    );
    assert_eq!(edited("<CloseSound />", ""), ["error bad-xml"]);
    assert_eq!(
        edited("<CloseSound />", "<Shut />"),
        ["error unknown-sound", "warning misplaced-element"]
    );
    let instance = sources([door("absent")])
        .with_edit("DOORgate.xml", "<DOOR", "<Instance type=\"DOOR\"")
        .with_edit("DOORgate.xml", "</DOOR>", "</Instance>");
    assert_eq!(
        standalone(&instance.renamed(|_| "gate.xml".into())).list("resource target"),
        ["DOORgate absent"]
    );
}

#[test]
fn only_a_levels_own_objects_need_their_audio_there() {
    let far =
        || [ambient("far", "far"), impulse("far", "far"), group("far", &["beep.aif", "far.aif"])];
    let levels = [
        level0(far().into_iter().chain([placed(&["far"])])),
        Level::new(2, [mono("far.aif"), placed(&["far"])]),
        Level::new(1, [placed(&["far"]), door("far")]),
    ];
    let tree = Tree::of_levels(levels);
    assert_findings(&tree, &[("sound-not-in-level", "BINACJBOSound sound1")]);
    assert_eq!(
        lint(&tree.clone().with_number("OSBDfar.grp 2.weight", 0)).rules(),
        ["unreachable-permutation"]
    );
    assert_eq!(lint(&tree.with_file("level1_Mod.dat", "")).rules(), ["bad-container"]);
}

/// Each answer is OniSplit's: it imports the same names, or fails.
#[test]
fn a_renamed_element_hides_no_name() {
    for (file, taken, refused) in [
        ("BINACJBOSound.xml", "OSD Class", ""),
        ("BINACJBONeutral.xml", "OSD Speech Abort SpeechName", "DialogLines DialogLine"),
        ("BINADBASAny.xml", "", "Assignment Target Sound"),
        ("BINAEINOimpact_effects.xml", "", "ImpactEffect Name"),
        ("TRAMref_anim.xml", "Sounds", "Sound Name"),
    ] {
        let original = sample_xml(file);
        let with_renamed = |element: &str| {
            let text = String::from_utf8(original.files[file].clone()).unwrap();
            let text = text.replace(&format!("<{element}>"), "<Zed>");
            standalone(Tree::default().add(file, text.replace(&format!("</{element}>"), "</Zed>")))
        };
        let expected = standalone(&original).list("severity rule target");
        for element in taken.split_whitespace() {
            let mut found = with_renamed(element).list("severity rule target");
            found.retain(|finding| finding != "warning misplaced-element");
            assert_eq!(found, expected, "{element}");
        }
        for element in refused.split_whitespace() {
            assert!(with_renamed(element).rules().contains(&"bad-xml".into()), "{element}");
        }
    }
}

#[test]
fn a_oni_file_may_lack_its_last_padding_but_none_of_its_data() {
    let door = std::fs::read(repository("corpus/samples/referrers/oni/DOORref_door.oni")).unwrap();
    let rules = |len: usize| standalone(Tree::default().add("DOORa.oni", &door[..len])).rules();
    assert_eq!(rules(door.len()), ["unknown-sound"; 2]);
    for cut in [1, 12, 44, 150] {
        assert_eq!(rules(door.len() - cut), ["bad-container"], "{cut}");
    }
}

/// Returns what is said of a sample with one edit, apart from its sounds that do not exist.
fn faults_after(file: &str, old: &str, new: &str) -> Vec<String> {
    let text = String::from_utf8(sample_xml(file).files[file].clone()).unwrap();
    let text = String::from_iter(text.lines().map(str::trim));
    let tree = Tree::default().with_file(file, text).with_edit(file, old, new);
    let mut findings = standalone(&tree).list("rule message help");
    findings.retain(|finding| !finding.starts_with("unknown-sound"));
    findings
}

#[test]
fn a_slip_beside_a_sound_loses_the_resource() {
    let first_sound = "<Name>ref_tram_imp</Name><Start>0</Start>";
    let sphere = "<Sphere><MinRadius>5</MinRadius><MaxRadius>20</MaxRadius></Sphere>";
    let action = "<Sound>ref_par3_amb</Sound>";
    let slips = [
        ("DOORref_door.xml", " id=\"0\"", ""),
        ("DOORref_door.xml", ">All<", ">all<"),
        ("DOORref_door.xml", "<AISoundDistance>0</AISoundDistance>", ""),
        ("ONGSgame_settings.xml", "</Sounds>", "<String>more</String></Sounds>"),
        ("TRAMref_anim.xml", first_sound, "<Start>0</Start><Name>a</Name>"),
        ("TRAMref_anim.xml", first_sound, "<Name>a</Name><Start>-1</Start>"),
        ("TRAMref_anim.xml", "<Sounds>", "<Sounds>steps"),
        ("TRAMref_anim.xml", "<Footsteps />", ""),
        ("BINAEINOimpact_effects.xml", "<Sound />", "<Sound></Sound>"),
        ("BINAEINOimpact_effects.xml", "<Sound />", "<Sound><Name>a</Name></Sound>"),
        ("BINACJBOSound.xml", "0.5", "0,5"),
        ("BINACJBOSound.xml", "-1 -1 -1", "-1,-1,-1"),
        (
            "BINACJBOSound.xml",
            &format!("{sphere}<Volume>0.5</Volume>"),
            &format!("<Volume>1</Volume>{sphere}"),
        ),
        ("BINACJBOSound.xml", "<SNDG Id=\"1\"", "<SNDG Type=\"Sound\""),
        ("BINACJBOSound.xml", "Id=\"1\"", "Id=\"one\""),
        ("BINACJBONeutral.xml", "<Ammo>0", "<Ammo>300"),
        ("BINADBASAny.xml", "<Frame>0</Frame>", ""),
        ("BINADBASAny.xml", "Punch", "Startle"),
        ("BINA3RAPref_particle.xml", "<EndAmbientSound />", "<endAmbientSound />"),
        ("BINA3RAPref_particle.xml", action, "ref_par3_amb"),
    ];
    let mut said = Vec::new();
    for (file, old, new) in slips {
        let [finding] = &faults_after(file, old, new)[..] else { panic!("{file}: {new}") };
        let (message, rest) = finding.split_once(" OniSplit stops at").unwrap();
        said.push(format!("{message}\n    {}", rest.split_once("the mod. ").unwrap().1));
    }
    snapshot("referrer-slips", &said.join("\n"));
}

#[test]
fn what_onisplit_takes_is_no_slip() {
    for (file, old, new) in [
        ("BINACJBOSound.xml", "<SNDG Id=\"1\"", "<SNDG Type=\"sndg\""),
        ("BINAEINOimpact_effects.xml", ">Damage<", ">damage<"),
        ("DOORref_door.xml", ">All<", ">2<"),
        ("BINADBASAny.xml", "Punch", "Starle"),
        ("BINA3RAPref_particle.xml", ">1<", "><Random Min='1' Max='2' /><"),
    ] {
        assert_eq!(faults_after(file, old, new), NOTHING, "{new}");
    }
}

#[test]
fn the_level_importer_reads_objects_by_name() {
    let object = |volume| {
        let data = format!("<OSD><Class>hum</Class><Volume>{volume}</Volume><Spheres /></OSD>");
        let text = format!("<Oni><Objects><Sound>{data}</Sound></Objects></Oni>");
        standalone(Tree::default().add("sounds.xml", text)).rules()
    };
    assert_eq!(object("0.5"), ["unknown-sound"]);
    assert_eq!(object("0,5"), ["bad-xml"]);
}

#[test]
fn the_sounds_in_an_events_second_block_are_lost() {
    let second = "<Start><ImpulseSound><Sound>pop</Sound></ImpulseSound></Start></Events>";
    let [finding] = &faults_after("BINA3RAPref_particle.xml", "</Events>", second)[..] else {
        panic!("not one finding")
    };
    assert!(finding.contains("keeps only the first block"), "{finding}");
}

/// Each answer is OniSplit's.
#[test]
fn a_whole_number_has_the_bounds_and_the_sign_that_onisplit_takes() {
    for (file, before, taken, refused) in [
        ("TURRref_turret.xml", "<MinShotDelay>", "-1 +1 32767", "32768"),
        ("TRIGref_trigger.xml", "<TimeOn>", "65535", "+1 -0 65536"),
        ("TRIGref_trigger.xml", "<Color>", "255", "+1 256"),
        ("BINACJBONeutral.xml", "<Ammo>", "255", "+1"),
        ("TRAMref_anim.xml", "<FirstLevel>", "+65535", "-1 70000"),
        ("TRAMref_anim.xml", "<Atomic><Start>", "65535", "-1 70000"),
        ("TRAMref_anim.xml", "<Invulnerable><Start>", "255", "-1 300"),
    ] {
        let faults_with =
            |number| faults_after(file, &format!("{before}0"), &format!("{before}{number}"));
        for number in taken.split(' ') {
            assert_eq!(faults_with(number), NOTHING, "{before}{number}");
        }
        for number in refused.split(' ') {
            let fault = faults_with(number).concat();
            assert!(fault.starts_with("bad-xml"), "{before}{number}: {fault}");
        }
    }
}
