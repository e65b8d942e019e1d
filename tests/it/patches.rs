//! `.oni-patch` files, applied as the installer applies them.

use serde_json::{Value, json};

use crate::support::*;

const GROUP: &str = "OSBDsteps.grp";
const AMBIENT: &str = "OSBDhum.amb";
const PERMUTATION: &str = "<Permutation><Weight>5</Weight>
<Volume><Min>1</Min><Max>1</Max></Volume><Pitch><Min>1</Min><Max>1</Max></Pitch>
<Sound>beep.aif</Sound></Permutation>";

fn stock() -> Tree {
    let steps = group("steps", &["step1.aif", "step2.aif"]);
    let sounds = [mono("step1.aif"), mono("step2.aif")];
    let users = [ambient("hum", "beep"), impulse("step", "steps"), door("step")];
    let level0 = level0([steps].into_iter().chain(sounds).chain(users));
    Tree::of_levels([level0, Level::new(1, [lab(), placed(&["hum"])])])
}

fn path(package: &str, target: &str) -> String {
    format!("{package}/patches/common/level0_Final/{target}.oni-patch")
}

/// A patch whose `directives` start on line 2.
fn text(directives: &str) -> String {
    format!("@XML_TOOLS Version \"2.0\"\n{directives}\n")
}

fn command(options: &str) -> String {
    format!("@COMMAND Options \"{options}\"")
}

fn add(parent: &str, elements: &str) -> String {
    format!("@ADD_INSIDE_NODES ElementName \"{parent}\"\n<xml>\n{elements}\n</xml>")
}

fn patch(target: &str, directives: &str) -> Tree {
    Tree::default().with_file(&path("80100Mod", target), text(directives))
}

fn on_stock(packages: &Tree) -> Folder {
    Folder::empty().with("mod", packages).with("game", &stock())
}

fn lint_on_stock(packages: &Tree) -> Report {
    on_stock(packages).lint("mod --base game")
}

/// Each finding's rule and line.
fn findings(target: &str, directives: &str) -> Vec<String> {
    lint_on_stock(&patch(target, directives)).list("rule line")
}

/// The fields of each record of that name that `dump` lists.
fn dumped(packages: &Tree, name: &str) -> Vec<Value> {
    let dump = on_stock(packages).run("dump mod --base game --format json").json();
    let records = dump["resources"].as_array().unwrap().iter();
    records.filter(|record| record["name"] == name).map(|record| record["fields"].clone()).collect()
}

#[track_caller]
fn assert_only(packages: &Tree, rule_and_line: &str, words: &str) {
    let report = lint_on_stock(packages);
    let said = report.list("message help").join("\n");
    assert_eq!(report.list("rule line"), [rule_and_line], "{said}");
    assert!(said.contains(words), "`{words}` is not in: {said}");
}

#[test]
fn a_good_patch_is_clean_and_dump_lists_its_result_last() {
    let directives = [
        add("Permutations", PERMUTATION),
        "@REMOVE_NODES XPathExpression \"//Permutation[Sound='step1.aif']\" Files \"x.xml\"".into(),
        "# @REMOVE_NODES ElementName \"Permutation\"".into(),
        command("-u -e Weight -d -2"),
    ];
    let packages = patch(GROUP, &directives.join("\n"));
    assert_eq!(lint_on_stock(&packages).rules(), NOTHING);
    let [old, new] = dumped(&packages, GROUP).try_into().unwrap();
    let drawn = |fields: &Value| -> Vec<Value> {
        let permutations = fields["permutations"].as_array().unwrap().iter();
        permutations.map(|each| json!([each["sound"], each["weight"]])).collect()
    };
    assert_eq!(drawn(&old), [json!(["step1.aif", 10]), json!(["step2.aif", 10])]);
    assert_eq!(drawn(&new), [json!(["step2.aif", 12]), json!(["beep.aif", 7])]);
}

#[test]
fn a_finding_points_at_the_text_that_set_the_field() {
    let added = add("Permutations", &PERMUTATION.replace("beep", "boop"));
    let set = command("--replace-value -e Sound -c step2.aif -n step9.aif");
    let folder = on_stock(&patch(GROUP, &format!("{added}\n{set}")));
    assert_eq!(folder.run("index game -o index.json").code, 0);
    for base in ["game", "index.json"] {
        let report = folder.lint(&format!("mod --base {base}"));
        let file = path("mod/80100Mod", GROUP);
        assert_eq!(
            report.list("rule resource target file line column"),
            [
                format!("missing-sound {GROUP} boop.aif {file} 6 8"),
                format!("missing-sound {GROUP} step9.aif {file} 8 60"),
            ]
        );
    }
}

#[test]
fn a_fault_that_the_patch_leaves_alone_stays_in_its_own_file() {
    let oni = "80200Top/oni/common/level0_Final/";
    let packages = patch(GROUP, &command("--replace-all-values -e Weight -n 3"));
    let packages = packages.with_oni(oni, &group("steps", &["gone.aif"]), Windows);
    let report = lint_on_stock(&packages);
    assert_eq!(report.list("rule file"), [format!("missing-sound mod/{oni}{GROUP}.oni")]);

    let broken_game = game([group("steps", &["gone.aif"])]);
    let packages = patch(GROUP, &command("--replace-all-values -e Weight -n 3"));
    let folder = Folder::empty().with("mod", &packages).with("game", &broken_game);
    assert_eq!(folder.lint("mod --base game").rules(), NOTHING);
}

#[test]
fn patches_pile_up_by_package_and_then_by_platform() {
    let replace =
        |old, new| text(&command(&format!("--replace-value -e Weight -c {old} -n {new}")));
    let windows = path("80100Mod", GROUP).replace("common", "win_only");
    let packages = Tree::default()
        .with_file(&path("80100Mod", GROUP), replace(10, 11))
        .with_file(&windows, replace(11, 12))
        .with_file(&path("80200Top", GROUP), replace(12, 13));
    let report = lint_on_stock(&packages);
    let top = path("mod/80200Top", GROUP);
    assert_eq!(report.list("rule platform file"), [format!("idle-patch mac {top}")]);
}

#[test]
fn each_error_of_xmltools_is_a_bad_patch() {
    let cases = [
        ("@REMOVE_NODES ElementName \"permutation\"".into(), "Did you mean `Permutation`?"),
        ("@REMOVE_NODES ElementName \"Min\" XPathExpression \"//Max\"".into(), "both"),
        ("@REMOVE_NODES Elementname \"Min\"".into(), "neither"),
        ("@REMOVE_NODES ElementName \"Min\" AttributeName \"Id\"".into(), "without the other"),
        ("@REMOVE_NODES XPathExpression \"//Min[\"".into(), "not valid"),
        ("@REMOVE_NODES XPathExpression \"count(//Min)\"".into(), "not elements"),
        ("@REMOVE_NODES XPathExpression \"/\"".into(), "whole document"),
        ("@REMOVE_NODES XPathExpression \"//Pitch/..\"".into(), "crashes"),
        ("@ADD_INSIDE_NODES ElementName \"Min\"\n<xml><A/></xml>".into(), "no element"),
        ("@COMMAND \"-i -e Min\"".into(), "no `Options`"),
        (command("-i -x //None[ends-with(.,1)]"), "unknown function"),
        (command("--replace-all -e Min -n 1"), "not an option"),
        (command("--invert-elements=1 -e Min"), "takes no value"),
        (command("-a -e Sound -n 'a -p b'"), "not allowed"),
        (command("-a -e Sound -n 'a b"), "never closed"),
        (command("-e Min -n 1"), "no operation"),
        (command("--replace-value -e Min -n 1"), "`--current-val`"),
        (command("--replace-all-values -e Min -n 1 --positions 1"), "positions"),
        (command("-u -e Sound -d 1"), "`step1.aif` is not a number"),
        (command("-u -e Min -d '1 1'"), "unequal"),
        (command("-u -x //None -d 1"), "matches nothing"),
    ];
    for (directive, words) in cases {
        assert_only(&patch(GROUP, &directive), "bad-patch 2", words);
    }
    assert_only(&patch(GROUP, &add("Permutations", "<A>\n</B>")), "bad-patch 5", "closed by");
    let whole = |text: &str| Tree::default().with_file(&path("80100Mod", GROUP), text);
    assert_only(&whole(&command("-i -e Sound")), "bad-patch 1", "@XML_TOOLS");
    assert_only(&whole("#\n@XML_TOOLS Version \"1.0\""), "bad-patch 2", "version");
}

#[test]
fn a_result_that_onisplit_refuses_is_a_bad_patch() {
    let harmless = command("-i -e Sound");
    let cases = [
        ("@REMOVE_NODES ElementName \"Weight\"".into(), "`<Weight>` is missing"),
        ("@REMOVE_NODES ElementName \"Min\"".into(), "`<Min>` is missing"),
        (command("--replace-all-values -e Volume -n 0.5"), "text"),
        (command("--replace-all-values -x /Oni/*/Pitch -n 1,5"), "decimal point"),
        (command("--replace-all-values -x /Oni/*/Pitch -n a&b"), "well-formed"),
    ];
    for (directive, words) in cases {
        let packages = patch(GROUP, &format!("{harmless}\n{directive}\n{harmless}"));
        assert_only(&packages, "bad-patch 3", words);
    }
}

#[test]
fn an_error_keeps_what_came_before_it_and_loses_later_patches() {
    let directives = [
        command("--replace-value -e Sound -c step1.aif -n gone.aif"),
        "@REMOVE_NODES ElementName \"None\"".into(),
        command("--replace-all-values -e Weight -n 1"),
    ];
    let later = text(&command("--replace-all-values -e BaseTrack1 -n steps"));
    let packages =
        patch(GROUP, &directives.join("\n")).with_file(&path("80200Top", AMBIENT), later);
    let report = lint_on_stock(&packages);
    assert_eq!(report.list("rule line"), ["missing-sound 2", "bad-patch 3"]);
    assert!(report.list("message")[1].contains("1 later patch"));
    assert_eq!(dumped(&packages, GROUP)[1]["permutations"][0]["weight"], 10);
    assert!(dumped(&packages, AMBIENT).iter().all(|fields| fields["base_track1"] == "beep"));
}

#[test]
fn a_patch_needs_its_target_in_its_own_level() {
    let directive = command("-i -e Sound");
    assert_only(&patch("OSBDSteps.grp", &directive), "bad-patch 1", "`OSBDsteps.grp`");
    assert_only(&patch("SNDDbeep.aif", &directive), "bad-patch 1", "cannot be patched");
    let in_level1 = patch(GROUP, &directive).renamed(|path| path.replace("level0", "level1"));
    assert_only(&in_level1, "bad-patch 1", "level0_Final");
}

#[test]
fn a_hyphen_is_tried_as_a_wildcard() {
    let packages = patch("OSBD-.grp", &command("--replace-value -e Sound -c beep.aif -n gone.aif"));
    assert_eq!(lint_on_stock(&packages).list("rule resource"), ["missing-sound OSBDbeep.grp"]);
    assert_eq!(findings("OSBDnone-.grp", &command("-i -e Sound")), ["bad-patch 1"]);
}

#[test]
fn a_directive_that_is_skipped_or_changes_nothing_is_idle() {
    let remove = "@REMOVE_NODES ElementName \"Permutation\"";
    let cases = [
        (format!(" {remove}"), "does not start its line"),
        (remove.replace("NODES", "NODE"), "Did you mean `@REMOVE_NODES`?"),
        (remove.to_lowercase(), "Did you mean `@REMOVE_NODES`?"),
        (remove.replace('@', ""), "Did you mean `@REMOVE_NODES`?"),
        (command("--replace-all-values -e weight -n 1"), "Did you mean `Weight`?"),
        (command("--replace-all-values -x //Permutation[3]/Weight -n 1"), "matches nothing"),
        (command("--replace-value -e Sound -c step1 -n beep"), "the word `step1`"),
        (command("--replace-all-values -e Weight -n 10"), "already"),
    ];
    for (directive, words) in cases {
        assert_only(&patch(GROUP, &directive), "idle-patch 2", words);
    }
    let whole = |text: String| Tree::default().with_file(&path("80100Mod", GROUP), text);
    assert_only(&whole(format!("{remove}\n{}", text(""))), "idle-patch 1", "above");
    assert_only(&whole(text(remove).replace('\n', "\r")), "idle-patch 2", "carriage return");
    assert_only(&whole(text("# to do")), "idle-patch 1", "no directive");
    let unended = add("Permutations", PERMUTATION).replace("</xml>", remove);
    assert_only(&patch(GROUP, &unended), "idle-patch 7", "has not ended");
}

#[test]
fn a_part_of_a_directive_that_is_ignored_is_reported() {
    let cases = [
        (
            "@REMOVE_NODES XPathExpression \"//Permutation[1]\" ParentElementName \"A\"".into(),
            "XPath",
        ),
        (command("--replace-all-values -e Sound -n beep.aif loud"), "`loud` is ignored"),
        (command("--replace-all-values -e Weight -n 3 -i"), "one operation"),
        (command("-u -e Weight -d +2"), "subtracts"),
    ];
    for (directive, words) in cases {
        assert_only(&patch(GROUP, &directive), "idle-patch 2", words);
    }
}

#[test]
fn a_misspelt_parent_key_hits_every_element() {
    let harmless = add("Permutations", PERMUTATION).replacen('\n', " ParentElement \"A\"\n", 1);
    assert_only(&patch(GROUP, &harmless), "idle-patch 2", "`ParentElement` is ignored");
    let harmful = "@REMOVE_NODES ElementName \"Volume\" ParentName \"Permutation\"";
    assert_only(&patch(GROUP, harmful), "bad-patch 2", "`ParentName` is ignored");
}

#[test]
fn a_field_that_is_added_back_is_misplaced() {
    let remove = |name| format!("@REMOVE_NODES ElementName \"{name}\"");
    let threshold =
        format!("{}\n{}", remove("Treshold"), add("AmbientSound", "<Treshold>4</Treshold>"));
    assert_only(&patch(AMBIENT, &threshold), "misplaced-element 2", "Treshold");
    let last = add("AmbientSound", "<MinOcclusion>0.5</MinOcclusion>");
    assert_eq!(findings(AMBIENT, &format!("{}\n{last}", remove("MinOcclusion"))), NOTHING);
}

#[test]
fn a_name_that_a_command_garbles_dangles_and_says_why() {
    let cases = [
        ("-a -e BaseTrack1 -n steps", "beep steps", "keeps the old value"),
        ("--replace-all-values -e BaseTrack1 -n ''", "'", "apostrophe"),
        ("--replace-all-values -e BaseTrack1 -n \"steps\"", "--no-backups", "ends `Options`"),
        ("--replace-all-values -e BaseTrack1 -n loud steps", "loud", "`steps` is ignored"),
    ];
    for (options, target, words) in cases {
        let packages = patch(AMBIENT, &command(options));
        assert_only(&packages, "missing-group 2", words);
        assert_eq!(lint_on_stock(&packages).list("target"), [target]);
    }
    assert_eq!(findings(AMBIENT, &command("-a -e InSound -n steps")), NOTHING);
}

#[test]
fn a_difference_that_was_meant_to_raise_a_value_lowers_it() {
    let raise = |difference| command(&format!("-u -x /Oni/*/Pitch -d {difference}"));
    assert_only(&patch(GROUP, &raise("1.2")), "invalid-value 2", "subtracts");
    assert_only(&patch(GROUP, &raise("+0.2")), "idle-patch 2", "subtracts");
    assert_eq!(findings(GROUP, &raise("0.2")), NOTHING);
}

#[test]
fn after_custom_code_only_what_always_fails_is_judged() {
    let code = "@CUSTOM_CODE\n<code>\nthrow 1;\n</code>";
    let may_work = "@REMOVE_NODES ElementName \"AddedByTheCode\"";
    let packages = patch(GROUP, &format!("{code}\n{may_work}"));
    assert_only(&packages, "unchecked-patch 2", "custom code");
    let piled = packages.with_file(&path("80200Top", GROUP), text(may_work));
    assert_eq!(lint_on_stock(&piled).rules(), ["unchecked-patch", "unchecked-patch"]);
    let directives = format!("{code}\n{}", command("--bogus"));
    assert_eq!(findings(GROUP, &directives), ["unchecked-patch 2", "bad-patch 6"]);
}

#[test]
fn without_a_base_only_a_target_in_the_packages_is_patched() {
    let packages = patch(GROUP, &command("--replace-all-values -e Weight -n x"));
    assert_eq!(lint(&packages).rules(), ["unchecked-patch"]);
    let oni = "80100Mod/oni/common/level0_Final/";
    let packages = packages.with_oni(oni, &group("steps", &["a.aif"]), Windows);
    assert_eq!(lint_with(&packages, "-A unresolved-link").rules(), ["bad-patch"]);
}

#[test]
fn a_sound_that_a_patch_gives_to_a_door_is_used() {
    let oni = "80100Mod/oni/common/level0_Final/";
    let unused = |target, options| {
        let packages =
            patch(target, &command(options)).with_oni(oni, &impulse("creak", "beep"), Windows);
        on_stock(&packages).lint("mod --base game -W unused-sound").rules()
    };
    assert_eq!(unused("DOORgate", "--replace-all-values -e CloseSound -n creak"), NOTHING);
    assert_eq!(unused("DOORgate", "--replace-all-values -x //*[8] -n creak"), ["unchecked-patch"]);
    assert_eq!(unused("TXMPwall", "--replace-all-values -e Flags -n creak"), ["unused-sound"]);
}

#[test]
fn a_patch_on_a_texture_matters_only_if_it_stops_a_sound_patch() {
    let sound = text(&command("-i -e Sound"));
    let texture = patch("TXMPwall", &command("--bogus"));
    let earlier = texture.clone().with_file(&path("80000Low", GROUP), sound.clone());
    assert_eq!(lint_on_stock(&earlier).rules(), NOTHING);
    assert_only(
        &texture.clone().with_file(&path("80200Top", GROUP), sound.clone()),
        "bad-patch 2",
        "1 later patch",
    );
    let two_later = texture
        .with_file(&path("80200Top", GROUP), sound.clone())
        .with_file(&path("80300Top", GROUP), sound);
    assert_only(&two_later, "bad-patch 2", "2 later patches");
}

#[test]
fn a_patch_reads_alike_however_it_was_saved() {
    let plain = text(&add("Permutations", &PERMUTATION.replace("beep", "béep")));
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let whole = |bytes: Vec<u8>| Tree::default().with_file(&path("80100Mod", GROUP), bytes);
    let marked = format!("\u{FEFF}{}", plain.replace('\n', "\r\n"));
    for bytes in [plain.clone().into(), marked.clone().into(), wide(&marked)] {
        assert_only(&whole(bytes), "missing-sound 6", "béep.aif");
    }
    assert_only(&whole(wide(&plain)), "bad-patch 1", "UTF-16");
}

#[test]
fn a_patch_over_a_limit_is_refused_and_one_under_it_is_applied() {
    let remove = |xpath: &str| format!("@REMOVE_NODES XPathExpression \"{xpath}\"");
    let padded = |bytes: usize| remove(&format!("{:bytes$}", "//Permutation[1]"));
    assert_eq!(findings(GROUP, &padded(1000)), NOTHING);
    assert_only(&patch(GROUP, &padded(1001)), "unchecked-patch 2", "1000 bytes");

    let costly = format!("{}.{}", "//*[count(".repeat(8), ")]".repeat(8));
    assert_only(&patch(GROUP, &remove(&costly)), "unchecked-patch 2", "steps");

    let wide = add("Permutations", &"<A/>".repeat(1000));
    assert_only(
        &patch(GROUP, &format!("{wide}\n{}", add("A", &"<B/>".repeat(1000)))),
        "unchecked-patch 6",
        "1 MiB",
    );
    let deep = format!("{}{}", "<A>".repeat(65), "</A>".repeat(65));
    assert_only(&patch(GROUP, &add("Oni", &deep)), "unchecked-patch 2", "nesting");

    let of_size = |bytes: usize| {
        let start = text(&command("-i -e Sound"));
        let filled = format!("{start}{}", "#".repeat(bytes - start.len()));
        lint_on_stock(&Tree::default().with_file(&path("80100Mod", GROUP), filled)).rules()
    };
    assert_eq!(of_size(4 << 20), NOTHING);
    assert_eq!(of_size((4 << 20) + 1), ["unreadable-input"]);
}

#[test]
fn a_lost_patch_still_has_its_own_errors_reported() {
    let failing = "@REMOVE_NODES ElementName \"None\"";
    let packages = patch(GROUP, failing).with_file(&path("80200Top", AMBIENT), text(failing));
    assert_eq!(
        lint_on_stock(&packages).list("rule resource"),
        [GROUP, AMBIENT].map(|name| format!("bad-patch {name}"))
    );
}

#[test]
fn a_base_packages_patch_is_applied_and_its_error_counts_once_it_loses_the_mods() {
    let run = |base_directive: &str, own: Tree| {
        let low = Tree::default().with_file(&path("80000Low", GROUP), text(base_directive));
        on_stock(&own).with("", &low).lint("mod --base game --base 80000Low").list("rule file")
    };
    let own = patch(GROUP, &command("--replace-value -e Weight -c 11 -n 12"));
    assert_eq!(run(&command("-u -e Weight -d -1"), own), NOTHING);

    let failing = "@REMOVE_NODES ElementName \"None\"";
    let own = patch(GROUP, &command("-i -e Sound"));
    assert_eq!(run(failing, own), [format!("bad-patch {}", path("mod/80100Mod", GROUP))]);
    let no_patch = Tree::default().with_oni(
        "80100Mod/oni/common/level0_Final/",
        &impulse("a", "beep"),
        Windows,
    );
    assert_eq!(run(failing, no_patch), NOTHING);
}

#[test]
fn a_stock_target_is_not_judged_while_a_dependency_is_missing() {
    let packages = patch(GROUP, "@REMOVE_NODES XPathExpression \"//Permutation[9]\"");
    assert_only(
        &packages.with_file("80100Mod/Mod_Info.cfg", "DependsOn -> 80000"),
        "unchecked-patch 1",
        "`DependsOn`",
    );
}

#[test]
fn a_fault_that_a_patch_causes_in_another_field_points_at_the_patch() {
    let game = game([
        ambient("hum", "beep"),
        Resource::sound("wide.aif", Sound { channels: 2, ..Sound::MONO }),
    ]);
    let packages = patch("OSBDbeep.grp", &command("--replace-all-values -e Sound -n wide.aif"));
    let folder = Folder::empty().with("mod", &packages).with("game", &game);
    assert_eq!(folder.run("index game -o index.json").code, 0);
    for base in ["game", "index.json"] {
        assert_eq!(
            folder.lint(&format!("mod --base {base}")).list("rule line"),
            ["channel-mismatch 2"]
        );
    }
}

#[test]
fn a_patch_outside_a_package_is_applied_too() {
    let loose =
        Tree::default().with_file("OSBDsteps.grp.oni-patch", text(&command("-a -e Sound -n x")));
    assert_eq!(lint_on_stock(&loose).rules(), ["missing-sound", "missing-sound"]);
}

#[test]
fn diff_shows_what_a_patch_changes() {
    let folder = on_stock(&patch(GROUP, &command("-u -x /Oni/*/Volume -d 0.5")));
    let changes = &folder.run("diff mod --base game --format json").json()["changes"];
    assert_eq!(changes.as_array().unwrap().len(), 1);
    assert_eq!(changes[0]["resource"], GROUP);
    let field = &changes[0]["fields"][0];
    assert_eq!(json!([field["field"], field["old"], field["new"]]), json!(["volume", 1.0, 0.5]));
}

#[test]
fn a_patch_with_a_mistyped_tag_is_not_taken_for_a_textures() {
    let report = lint_on_stock(&patch("OSDBsteps.grp", &add("Permutations", PERMUTATION)));
    assert_eq!(report.rules(), ["bad-patch"]);
    assert!(report.list("help")[0].ends_with("Did you mean `OSBDsteps.grp`? Rename the patch."));
}

#[test]
fn a_working_copy_of_an_installed_patch_is_no_fault() {
    let directive = add("Permutations", PERMUTATION);
    let with_copy = |target| {
        let tree = patch(GROUP, &directive)
            .with_file(&format!("80100Mod/src/{target}.oni-patch"), text(&directive));
        lint_on_stock(&tree).rules()
    };
    assert_eq!(with_copy(GROUP), NOTHING);
    assert_eq!(with_copy("OSBDbeep.grp"), ["not-installed"]);
}

#[test]
fn the_concise_dump_lists_a_patched_record_after_its_original() {
    let folder = on_stock(&patch(GROUP, &add("Permutations", PERMUTATION)));
    let dump = folder.run("dump mod --base game --format concise").stdout;
    let (original, patched) =
        dump.split_once("resource `OSBDsteps.grp`, level 0, patched\n").unwrap();
    assert!(original.starts_with("resource `OSBDsteps.grp`, level 0\n"), "{dump}");
    assert!(!original.contains("beep.aif") && patched.contains("`beep.aif` (weight 5"), "{dump}");
}

#[test]
fn a_name_that_also_fits_a_section_is_told_how_to_narrow_it() {
    let set = |target, options| patch(target, &command(&format!("--replace-all-values {options}")));
    for element in ["-e Volume -n 0.5", "-e Pitch -n 1.1"] {
        assert_only(&set(GROUP, element), "bad-patch 2", "Add `--parent-element-name SoundGroup`.");
    }
    let followed = set(GROUP, "-e Volume -n 0.5 --parent-element-name SoundGroup");
    assert_eq!(lint_on_stock(&followed).rules(), NOTHING);
    assert_only(&set(AMBIENT, "-e Volume -n 0.5"), "bad-patch 2", "such as `Min`");
}

#[test]
fn an_idle_directive_gives_the_value_that_it_met_and_who_set_it() {
    let weight = |value| command(&format!("--replace-all-values -e Weight -n {value}"));
    assert_only(&patch(GROUP, &weight(10)), "idle-patch 2", "meets `10` already");
    assert_only(&patch(GROUP, &weight(10)), "idle-patch 2", "That comes from the game.");
    let twice = patch(GROUP, &format!("{0}\n{0}", weight(7)));
    assert_only(&twice, "idle-patch 3", "An earlier directive of this patch set that.");

    let rename = |new| command(&format!("--replace-value -e Sound -c step1.aif -n {new}"));
    let late = patch(GROUP, &rename("step2.aif"));
    let patched = late.clone().with_file(&path("70000Low", GROUP), text(&rename("beep.aif")));
    let words = "meets `beep.aif`, `step2.aif` and not the word `step1.aif`";
    assert_only(&patched, "idle-patch 2", words);
    assert_only(&patched, "idle-patch 2", "A patch of `70000Low` set that.");
    let replaced =
        late.with_oni("70000Low/oni/common/level0_Final/", &group("steps", &["beep.aif"]), Windows);
    assert_only(&replaced, "idle-patch 2", "The package `70000Low` set that.");
}

#[test]
fn a_wildcard_in_place_of_the_tag_may_fit_a_resource_that_is_no_osbd() {
    let rules = |target| lint_on_stock(&patch(target, &command("-i -e OpenSound"))).rules();
    for target in ["-gate", "DO-gate"] {
        assert_eq!(rules(target), ["unchecked-patch"], "{target}");
    }
    for target in ["-gate.grp", "OSBD-gate", "my-patch"] {
        assert_eq!(rules(target), ["bad-patch"], "{target}");
    }
}
