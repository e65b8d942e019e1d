//! For each rule: input that fires it, the rendered diagnostic, and a near miss that does not.

use osbd_lint::harness;

use crate::support::*;

/// `at` is the mark of the field at fault, where the fixture has one.
#[track_caller]
fn check(rule: &str, at: Option<&str>, args: &str, firing: &Tree, near_miss: &Tree) {
    let report = lint_with(firing, args);
    assert_eq!(report.rules(), [rule], "{:#?}", report.list("message"));
    at.inspect(|at| report.assert_at(firing, &[(rule, at)]));
    snapshot(&format!("rule-{rule}"), &Folder::of(firing).run(&format!(". {args}")).stdout);
    assert_eq!(lint_with(near_miss, args).list("message"), NOTHING);
    assert_eq!(lint_with(firing, &format!("{args} -A {rule}")).rules(), NOTHING);
}

macro_rules! rules {
    ($($rule:ident $($args:literal)? $(at $at:literal)?: $firing:expr, $near_miss:expr;)*) => {
        $(#[test]
        fn $rule() {
            let at = [$($at)?].first().copied();
            check(&stringify!($rule).replace('_', "-"), at, concat!($($args)?), &$firing, &$near_miss);
        })*

        #[test]
        fn every_rule_is_here() {
            let tested = [$(stringify!($rule).replace('_', "-")),*];
            assert_eq!(Vec::from_iter(harness::rules().into_iter().map(|rule| rule.0)), tested);
        }
    };
}

fn step() -> Tree {
    game([impulse("step", "beep")])
}

fn with_level1(edition: Edition) -> Tree {
    Tree::of_levels([level0([]), Level::new(1, [mono("one.aif")]).on(edition)])
}

fn step_sized(change: i32) -> Tree {
    let size = 112_u32.wrapping_add_signed(change);
    let tree = game([impulse("step", "beep"), mono("last.aif")]);
    patched(patched(tree, "OSBDstep.imp size", size), "OSBDstep.imp chunk_size", size - 8)
}

fn stereo_hum(sound: Sound) -> Tree {
    game([
        ambient("hum", "g"),
        group_with("s.aif", |it| it.channels = 2),
        Resource::sound("s.aif", sound),
    ])
}

fn fast(pitch: f32) -> Tree {
    game([
        group_with("s.aif", |it| it.pitch = pitch),
        Resource::sound("s.aif", Sound { rate: 44_100, ..Sound::MONO }),
    ])
}

fn wide_ambient(tracks: [&str; 5]) -> Tree {
    game([
        Resource::osbd("hum.amb", Ambient::of_tracks(tracks)),
        group_with("s.aif", |it| it.channels = 2),
        Resource::sound("s.aif", Sound::STEREO),
    ])
}

fn distances(distance: [f32; 2]) -> Tree {
    game([Resource::osbd("step.imp", Impulse { distance, ..Impulse::of("beep") })])
}

fn weights(weights: [u32; 2]) -> Tree {
    let mut group = Group::of(["beep.aif"; 2]);
    (group.permutations[0].weight, group.permutations[1].weight) = weights.into();
    game([Resource::osbd("g.grp", group)])
}

fn twice(second: Sound) -> Tree {
    Tree::of_levels([level0([]), Level::new(2, [Resource::sound("beep.aif", second)])])
}

fn edited(old: &str, new: &str) -> Tree {
    changed(sources(beep()), |it| it.replace("OSBDbeep.grp.xml", old, new))
}

fn packaged(platform: &str) -> Tree {
    changed(Tree::default(), |it| {
        it.add_oni(&format!("80100Mod/oni/{platform}/level0_Final/"), &mono("horn.aif"), Windows)
    })
}

fn with_file(path: &str, bytes: impl Into<Vec<u8>>) -> Tree {
    changed(sources(beep()), |it| it.add(path, bytes))
}

fn placed() -> Tree {
    game([
        ambient("hum", "beep"),
        Resource::referrer("Sound", Referrer::Placed(vec!["hum".into()])),
    ])
}

const LONG: &str = "a_name_of_exactly_thirty_two_byt";

rules! {
    bad_container at "level0_Final instance_count": patched(step(), "level0_Final instance_count", 9000), patched(step(), "level0_Final raw_size", 9000);
    missing_companion at "OSBDbeep.grp offset": without(Tree::of_levels([level0([]).on(Mac)]), "level0_Final.sep"), without(Tree::of_levels([Level::new(0, [mono("a.aif")]).on(Mac)]), "level0_Final.sep");
    mixed_platforms at "level1_Final checksum": with_level1(Mac), with_level1(Windows);
    unknown_platform at "level0_Final checksum": patched(step(), "level0_Final checksum", 7), Tree::of_levels([level0([]).on(OniX)]);
    bad_instance_id at "OSBDstep.imp res_id": patched(step(), "OSBDstep.imp res_id", 1), patched(patched(step(), "OSBDstep.imp res_id", 1), "OSBDstep.imp instance_flags", 4);
    unsorted_names at "level0_Final entry1": patched(patched(step(), "level0_Final entry0", 2), "level0_Final entry1", 0), game([impulse("Z", "beep"), impulse("a", "beep")]);
    out_of_bounds at "OSBDstep.imp size": patched(step(), "OSBDstep.imp size", 113), step();
    overlapping_data at "SNDDb.aif offset": patched(game([mono("b.aif")]), "SNDDbeep.aif size", 65), patched(game([mono("b.aif")]), "SNDDb.aif offset", 128);
    invalid_tag at "OSBDstep.imp tag": changed(step(), |it| it.patch("OSBDstep.imp tag", b"OSIm")), changed(step(), |it| it.patch("OSBDstep.imp tag", b"mISO"));
    size_mismatch at "OSBDstep.imp chunk_size": patched(step(), "OSBDstep.imp chunk_size", 112), patched(step(), "OSBDstep.imp chunk_size", 104);
    truncated_data at "OSBDstep.imp version": step_sized(-1), patched(step_sized(-4), "OSBDstep.imp version", 5);
    trailing_data: step_sized(1), step_sized(0);
    unknown_version at "OSBDstep.imp version": patched(step(), "OSBDstep.imp version", 7), game([impulse("step", "beep").at_version(1)]);
    suffix_mismatch at "OSBDstep.amb tag": game([Resource::osbd("step.amb", Impulse::of("beep"))]), game([Resource::osbd("step.amb.x", Impulse::of("beep"))]);
    bad_audio_format at "SNDDbeep.aif flags": patched(step(), "SNDDbeep.aif flags", 16), patched(step(), "SNDDbeep.aif format", 1);
    no_group at "OSBDstep.imp group": game([impulse("step", ""), door("step")]), game([Resource::osbd("hum.amb", Ambient::of_tracks(["", "", "", "", "beep"]))]);
    missing_group at "OSBDstep.imp group": game([impulse("step", "bepe"), door("step")]), game([impulse("step", "foot_fall"), group("foot fall", &["beep.aif"])]);
    missing_sound at "OSBDgears.grp 2.sound": game([group("gears", &["beep.aif", "gears.aif"]), mono("gears"), impulse("grind", "gears"), door("grind")]), changed(with_level1(Windows), |it| it.patch("OSBDbeep.grp 1.sound", b"one.aif\0"));
    missing_alternate at "OSBDstep.imp alternate": game([alternating("step", 1, "beep")]), game([alternating("step", 0, "beep"), alternating("hop", 1, "")]);
    alternate_cycle at "OSBDping.imp alternate": game([alternating("pong", 1, "ping"), alternating("ping", 2, "pong")]), game([alternating("pong", 0, "ping"), alternating("ping", 2, "pong")]);
    outside_level0 at "OSBDhum.amb name": Tree::of_levels([level0([]), Level::new(2, [ambient("hum", "beep")])]), Tree::of_levels([level0([]), Level::new(0, [ambient("hum", "beep")]).plugin("Mod")]);
    empty_group at "OSBDg.grp count": game([group("g", &[])]), game([group("g", &["beep.aif"])]);
    duplicate_name at "OSBDdoor.shut.imp name": game([impulse("door.open", "beep"), impulse("door.shut", "beep")]), game([impulse("door.open", "beep"), ambient("door.shut", "beep")]);
    name_truncated at "OSBDa_name_of_exactly_thirty_two_byt.imp name": game([impulse(LONG, "beep")]), game([impulse(&LONG[1..], "beep")]);
    shadowed_sound at "SNDDbeep.aif name": twice(Sound { duration: 31, ..Sound::MONO }), twice(Sound::MONO);
    invalid_value at "OSBDstep.imp distance.max": distances([1.0, -1.0]), distances([0.0, 0.0]);
    inverted_range at "OSBDstep.imp distance": distances([50.0, 10.0]), distances([10.0, 10.0]);
    never_audible at "OSBDg.grp volume": game([group_with("beep.aif", |it| it.volume = 0.05)]), game([group_with("beep.aif", |it| it.volume = 0.051)]);
    unreachable_permutation at "OSBDg.grp 2.weight": weights([1, 0]), weights([0, 65_535]);
    channel_mismatch at "OSBDg.grp channels": stereo_hum(Sound::MONO), stereo_hum(Sound { rate: 44_100, ..Sound::MONO });
    mixed_channels at "OSBDhum.amb out_sound": wide_ambient(["", "g", "", "g", "beep"]), wide_ambient(["beep", "g", "beep", "g", "g"]);
    sample_rate at "OSBDg.grp 1.sound": fast(0.5), fast(2.0);
    unresolved_link at "OSBDstep.imp group": sources([impulse("step", "beep")]), sources([impulse("step", "beep"), beep()[0].clone(), mono("beep.aif")]);
    bad_xml at "OSBDbeep.grp volume": edited("<Volume>1<", "<Volume>0,5<"), edited("<Volume>1<", "<Volume> 0.5 <");
    misplaced_element: edited("<Volume>1</Volume>\n<Pitch>1</Pitch>", "<Pitch>1</Pitch>\n<Volume>1</Volume>"), edited("<Pitch>", "<!-- <Volume> --><Pitch>");
    bad_audio_file at "SNDDbeep.aif rate": patched(sources(beep()), "SNDDbeep.aif rate", 48_000), patched(sources(beep()), "SNDDbeep.aif format", 1);
    wrong_platform: packaged("common"), packaged("win_only");
    unchecked_patch: with_file("OSBDhum.amb.oni-patch", "@XML_TOOLS"), with_file("TXMPwall.oni-patch", "@XML_TOOLS");
    unreadable_input: with_file("more.zip", "PK"), with_file("more.zip", sources([mono("more.aif")]).zip());
    unknown_sound at "DOORgate sound1": game([impulse("door_a", "beep"), door("door_A")]), game([impulse("door_a", "beep"), door("door_a")]);
    case_mismatch at "DOORgate sound1": game([impulse("door_a", "beep"), door("DOOR_a")]), game([impulse("door_a", "beep"), impulse("DOOR_a", "beep"), door("DOOR_a")]);
    sound_not_in_level: scripted("sound_music_start far\n"), scripted("sound_music_stop far\n");
    bad_referrer at "BINACJBOSound length1": patched(placed(), "BINACJBOSound length1", 0x6D), patched(placed(), "BINACJBOSound length1", 0x6C);
    unchecked_referrer at "BINACJBOSound version": patched(placed(), "BINACJBOSound version", 40), patched(placed(), "BINACJBOSound version", 7);
    bad_script: scripted("dmsg hello\n// louder\n"), scripted("dmsg \"//\"\n# // é\n");
    bad_sound_call: scripted("sound_music_start hum # loud\nsleep 60\n"), scripted("sound_music_start hum # loud\n\nsleep 60\n");
    unused_sound "-W unused-sound" at "OSBDstep.imp name": step(), game([impulse("step", "beep"), door("step")]);
}

#[test]
fn rules_page_is_current() {
    let (path, page) = (repository("docs/rules.md"), harness::rules_page());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "docs/rules.md is stale: run UPDATE_DOCS=1 cargo test rules_page"
    );
}
