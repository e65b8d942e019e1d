//! `diff`, and the text conversion for Git.

use serde_json::{Value, json};

use crate::support::*;

const LEVEL0: &str = "80100Mod/oni/common/level0_Final/";

fn pair(old: &Tree, new: &Tree) -> Folder {
    Folder::empty().with("old", old).with("new", new)
}

fn diff(folder: &Folder, args: &str) -> Value {
    let run = folder.run(&format!("diff {args} --format json"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.json()
}

/// Each change as "verb resource [platform] [portion]", and the fields of a changed resource.
fn outline(document: &Value) -> Vec<String> {
    let line = |change: &Value| {
        let keys = ["change", "resource", "platform", "only_in"];
        let mut words: Vec<&str> = keys.iter().filter_map(|key| change[key].as_str()).collect();
        if change["change"] == "changed" {
            let fields = change["fields"].as_array().unwrap();
            words.extend(fields.iter().map(|field| field["field"].as_str().unwrap()));
        }
        words.join(" ")
    };
    document["changes"].as_array().unwrap().iter().map(line).collect()
}

/// The fields of a change, with what each was and is.
fn values(change: &Value) -> Value {
    let keys = ["field", "permutation", "old", "new"];
    let fields = change["fields"].as_array().unwrap().iter();
    fields.map(|field| Value::from_iter(keys.map(|key| (key, field[key].clone())))).collect()
}

fn between(old: &Tree, new: &Tree) -> Vec<String> {
    outline(&diff(&pair(old, new), "old new"))
}

#[track_caller]
fn assert_same(folder: &Folder, args: &str) {
    let document = diff(folder, args);
    assert_eq!((&document["changes"], &document["complete"]), (&json!([]), &json!(true)));
}

fn quiet(key: &str, sounds: &[&str]) -> Resource {
    Resource::osbd(&format!("{key}.grp"), Group { volume: 0.5, ..Group::of(sounds) })
}

/// Of the same size and format as [`mono`].
fn other_audio(name: &str) -> Resource {
    Resource::sound(name, Sound { signal: Signal::Tone { amplitude: 900 }, ..Sound::MONO })
}

fn named_door(name: &str, open: &str) -> Resource {
    Resource::referrer(name, Referrer::Door([open.into(), String::new()]))
}

/// Three doors and level 1's script play the group `beep`. Level 2 alone has `far.aif`.
fn stock() -> Tree {
    let doors = ["a", "b", "c"].map(|name| named_door(name, "bang"));
    let level0 = level0([impulse("bang", "beep"), ambient("hum", "beep")].into_iter().chain(doors));
    let level2 = Level::new(2, [mono("far.aif"), named_door("far", "hush")]);
    Tree::of_levels([level0, Level::new(1, [lab()]), level2])
        .with_file("IGMD/lab/main.bsl", "sound_music_start hum 0.5\n")
}

fn on_stock(tree: &Tree) -> Folder {
    Folder::empty().with("game", &stock()).with("mod", tree)
}

#[test]
fn a_field_has_its_old_and_new_value() {
    let folder = pair(&singles([group("g", &["a.aif"])]), &sources([quiet("g", &["a.aif"])]));
    let decibels = json!({
        "old": {"windows": [0.0, 0.0], "mac": [0.0, 0.0]},
        "new": {"windows": [-16.7, -16.7], "mac": [-6.0, -6.0]},
    });
    let expected = json!([{
        "field": "volume", "permutation": null, "old": 1.0, "new": 0.5,
        "decibels": decibels, "platform": null,
    }]);
    for args in ["old new", "old/OSBDg.grp.oni new/OSBDg.grp.xml"] {
        let document = diff(&folder, args);
        assert_eq!(outline(&document), ["changed OSBDg.grp volume"]);
        assert_eq!(
            (&document["version"], &document["changes"][0]["fields"]),
            (&json!(1), &expected)
        );
    }
}

#[test]
fn every_format_says_what_a_mod_does_and_to_whom() {
    let resources = [
        quiet("beep", &["boop.aif", "beep.aif"]),
        mono("boop.aif"),
        other_audio("beep.aif"),
        named_door("far", "thud"),
        impulse("thud", "thud"),
    ];
    let script = "sound_music_start hum\nsound_impulse_play thud\n";
    let folder = on_stock(&singles(resources).with_file("IGMD/lab/main.bsl", script));
    let [text, markdown, json] = ["pretty", "markdown", "json"]
        .map(|format| folder.run(&format!("diff mod --base game --format {format}")).stdout);
    snapshot("diff", &format!("{text}\n{markdown}"));
    snapshot("diff-json", &json);

    let page = std::fs::read_to_string(repository("docs/diff.md")).unwrap();
    let example = page.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(text.contains(example), "{text}");
}

#[test]
fn what_cannot_be_heard_is_no_change() {
    let old = game([
        impulse("a", "g"),
        group("g", &["x", "beep.aif", "b.aif", "y"]).at_version(5),
        mono("b.aif"),
    ]);
    // Only the first and the last place have chances of their own.
    let shuffled = [
        mono("b.aif"),
        group("g", &["x", "b.aif", "beep.aif", "y"]).at_version(4),
        impulse("a", "g"),
    ];
    assert_same(&pair(&old, &game(shuffled)), "old new");
    assert_same(
        &pair(
            &singles(beep()).without_file("SNDDbeep.aif.oni"),
            &sources([group("beep", &["beep.aif"])]),
        ),
        "old new",
    );
}

#[test]
fn permutations_are_matched_by_their_sound() {
    let of = |sounds: &[&str]| singles([group("g", sounds)]);
    let old = of(&["a", "b", "b", "c"]);
    let one = |field: &str| [format!("changed OSBDg.grp {field}")];
    assert_eq!(between(&old, &of(&["new", "a", "b", "b", "c"])), one("permutations"));
    assert_eq!(between(&old, &of(&["a", "b", "c"])), one("permutations"));
    assert_eq!(between(&old, &of(&["a", "b", "x", "c"])), one("permutations.sound"));

    let mut heavier = Group::of(["a", "b", "b", "c"]);
    heavier.permutations[1].weight = 30;
    let document = diff(&pair(&old, &singles([Resource::osbd("g.grp", heavier)])), "old new");
    let expected =
        json!([{"field": "permutations.weight", "permutation": "b", "old": 10, "new": 30}]);
    assert_eq!(values(&document["changes"][0]), expected);
}

#[test]
fn audio_of_the_same_size_and_format_is_told_apart() {
    let old = game([mono("a.aif")]);
    assert_eq!(between(&old, &game([other_audio("a.aif")])), ["changed SNDDa.aif audio"]);
    let stereo = game([Resource::sound("a.aif", Sound::STEREO)]);
    assert_eq!(between(&old, &stereo), ["changed SNDDa.aif audio channels size"]);
}

#[test]
fn a_sound_that_changes_in_one_level_names_it() {
    let with =
        |third| Tree::of_levels([level0([]), Level::new(2, [mono("a")]), Level::new(3, third)]);
    let document = diff(&pair(&with(vec![mono("a")]), &with(vec![other_audio("a")])), "old new");
    assert_eq!(outline(&document), ["changed SNDDa audio"]);
    assert_eq!(document["changes"][0]["levels"], json!([3]));
    assert_eq!(between(&with(vec![mono("a")]), &with(vec![])), ["changed SNDDa levels"]);
}

#[test]
fn a_package_is_compared_as_the_installer_builds_it() {
    let package = Tree::default()
        .with_oni(LEVEL0, &quiet("beep", &["beep.aif"]), Windows)
        .with_oni("80100Mod/oni/mac_only/level0_Final/", &impulse("mac", "beep"), Mac)
        .with_oni("80100Mod/oni/win_only/level0_Final/", &mono("far.aif"), Windows)
        .with_oni("80100Mod/oni/win_only/level2_Final/", &other_audio("beep.aif"), Windows)
        .with_source(LEVEL0, &impulse("unconverted", "beep"), Windows);
    let folder = on_stock(&package.clone().with_file("backup.rar", ""));
    folder.write("80100Mod.zip", package.zip());
    for args in ["mod --base game", "80100Mod.zip --base game", "game mod --base game"] {
        let document = diff(&folder, args);
        assert_eq!(outline(&document), ["changed OSBDbeep.grp volume", "added OSBDmac.imp mac"]);
        let notes = document["notes"].to_string();
        assert!(
            notes.contains("Never heard") && notes.contains("OSBDunconverted.imp.xml"),
            "{notes}"
        );
    }
    let windows = diff(&folder, "mod --base game --platform windows");
    assert_eq!(outline(&windows), ["changed OSBDbeep.grp volume"]);
    assert_same(&folder, "mod 80100Mod.zip --base game");
}

#[test]
fn a_replacement_that_is_dropped_brings_the_stock_resource_back() {
    let new = singles([impulse("own", "beep")]);
    let old = new.clone().with_oni("", &quiet("beep", &["beep.aif"]), Windows);
    let folder = pair(&old, &new).with("game", &stock());
    assert_eq!(outline(&diff(&folder, "old new")), ["removed OSBDbeep.grp"]);
    assert_eq!(outline(&diff(&folder, "old new --base game")), ["changed OSBDbeep.grp volume"]);
}

#[test]
fn sources_and_their_package_are_compared_apart() {
    let with = |source: Resource, packed: Resource| {
        Tree::default().with_source("src/", &source, Windows).with_oni(LEVEL0, &packed, Windows)
    };
    let old = with(group("g", &[]), group("g", &[]));
    let unpacked = with(quiet("g", &[]), group("g", &[]));
    assert_eq!(between(&old, &unpacked), ["changed OSBDg.grp loose-files volume"]);
    assert_eq!(
        between(&old, &with(quiet("g", &[]), quiet("g", &[]))),
        ["changed OSBDg.grp volume"]
    );
}

#[test]
fn one_file_of_a_package_leaves_the_rest_out() {
    let with = |of: fn(&str, &[&str]) -> Resource| {
        Tree::default().with_oni(LEVEL0, &of("a", &[]), Windows).with_oni(
            LEVEL0,
            &of("b", &[]),
            Windows,
        )
    };
    let args = format!("old/{LEVEL0}OSBDa.grp.oni new/{LEVEL0}OSBDa.grp.oni");
    assert_eq!(
        outline(&diff(&pair(&with(group), &with(quiet)), &args)),
        ["changed OSBDa.grp volume"]
    );
}

#[test]
fn an_index_stands_for_its_game() {
    let folder = on_stock(&singles([quiet("beep", &["beep.aif"]), other_audio("beep.aif")]));
    assert_eq!(folder.run("index game -o index.json").code, 0);
    assert_same(&folder, "index.json game");
    assert_eq!(diff(&folder, "mod --base index.json"), diff(&folder, "mod --base game"));
}

#[test]
fn a_version_1_index_cannot_vouch_for_audio() {
    let document = run_on_samples("diff ../stored-v1/index.json game/windows --format json").json();
    assert_eq!(outline(&document), NOTHING);
    assert_eq!(document["complete"], false);
    let doubt = json!({"resource": "SNDDac5lp1.aif", "reason": "audio-unknown"});
    assert_eq!(document["uncompared"][0], doubt);
}

#[test]
fn a_script_is_compared_by_what_it_starts_and_stops() {
    let old = scripted("sound_music_start hum\nsound_music_stop hum\n");
    let document = diff(&pair(&old, &scripted("sound_music_start far\n")), "old new");
    let expected = json!([
        {"field": "sound_music_start", "permutation": null, "old": "hum", "new": "far"},
        {"field": "sound_music_stop", "permutation": null, "old": "hum", "new": null},
    ]);
    assert_eq!(values(&document["changes"][0]), expected);
}

#[test]
fn a_script_is_compared_by_its_volumes_and_fades() {
    let old = scripted("sound_music_start hum\nsound_music_volume hum 0.5 2\n");
    let new = "sound_music_start(\"hum\", 0.75);\nsound_music_volume hum 0.50 3\n";
    let folder = Folder::empty()
        .with("game", &old)
        .with("mod", &Tree::default().with_file("lab/main.bsl", new));
    assert_eq!(folder.run("index game -o index.json").code, 0);
    let expected = json!([
        {"field": "volume of sound_music_start hum", "permutation": null, "old": 1.0, "new": 0.75},
        {"field": "seconds of sound_music_volume hum", "permutation": null, "old": 2.0, "new": 3.0},
    ]);
    for base in ["game", "index.json"] {
        assert_eq!(values(&diff(&folder, &format!("mod --base {base}"))["changes"][0]), expected);
    }
}

#[test]
fn calls_that_change_alike_share_a_line() {
    let folder = pair(&scripted(&"sound_music_stop hum\n".repeat(3)), &scripted(""));
    let text = folder.run("diff old new").stdout;
    assert!(text.contains("\n  sound_music_stop: no longer `hum` (3 times)\n\n"), "{text}");
}

#[test]
fn a_huge_record_that_is_shared_is_listed_once() {
    let tree = game([group("a", &["beep.aif"; 200]), group("b", &[])]);
    let shared = ["size", "offset"].into_iter().fold(tree, |tree, field| {
        let number = tree.get_number(&format!("OSBDa.grp {field}"));
        tree.with_number(&format!("OSBDb.grp {field}"), number)
    });
    let document = diff(&pair(&game([]), &shared), "old new");
    let expected =
        json!([{"field": "same_as", "permutation": null, "old": null, "new": "OSBDa.grp"}]);
    assert_eq!(values(&document["changes"][1]), expected);
}

#[test]
fn a_patch_shows_as_what_it_changes_or_as_not_applied() {
    let with_patch = |directive: &str| {
        let path = "80100Mod/patches/common/level0_Final/OSBDbeep.grp.oni-patch";
        on_stock(
            &Tree::default().with_file(path, format!("@XML_TOOLS Version \"2.0\"\n{directive}\n")),
        )
    };
    let folder = with_patch("@COMMAND Options \"--replace-all-values -e Weight -n 30\"");
    let document = diff(&folder, "mod --base game");
    assert_eq!(outline(&document), ["changed OSBDbeep.grp permutations.weight"]);
    assert_eq!(document["complete"], true);
    assert_eq!(diff(&folder, "mod mod")["complete"], false);

    let document = diff(&with_patch("@CUSTOM_CODE\n<code>\nrun();\n</code>"), "mod --base game");
    assert_eq!(document["complete"], false);
    assert!(document["notes"].to_string().contains("OSBDbeep.grp.oni-patch"), "{document}");
}

#[test]
fn a_game_stands_alone_whatever_the_base() {
    let folder = pair(&game([impulse("a", "beep")]), &game([]));
    folder.write("osbd-lint.toml", "base = 'old'");
    for args in ["old new", "new"] {
        assert_eq!(outline(&diff(&folder, args)), ["removed OSBDa.imp"]);
    }
}

#[test]
fn what_could_not_be_read_is_neither_removed_nor_the_same() {
    let cases = [
        (stock(), stock().with_file("level2_Final.dat", ""), "SNDDfar.aif", "maybe-unread"),
        (
            singles([impulse("a", "b")]),
            Tree::default().with_file("OSBDa.imp.oni", "?"),
            "OSBDa.imp",
            "undecoded",
        ),
        (
            singles([door("a")]),
            Tree::default().with_file("DOORgate.oni", "?"),
            "DOORgate",
            "undecoded",
        ),
        (
            stock(),
            stock().with_edit("IGMD/lab/main.bsl", "sound_", "sleep 60\nsound_"),
            "lab/main.bsl",
            "script-text",
        ),
    ];
    for (old, new, resource, reason) in cases {
        let folder = pair(&old, &new);
        for args in ["old new", "new old"] {
            let document = diff(&folder, args);
            assert_eq!(outline(&document), NOTHING);
            let uncompared = document["uncompared"].as_array().unwrap();
            assert!(
                uncompared.contains(&json!({"resource": resource, "reason": reason})),
                "{document}"
            );
            let text = folder.run(&format!("diff {args}")).stdout;
            assert!(text.contains(resource) && !text.contains("No change"), "{text}");
        }
    }
    assert_same(&pair(&stock(), &stock().with_edit("IGMD/lab/main.bsl", "\n", "\r\n")), "old new");
}

#[test]
fn a_door_of_an_unknown_edition_is_not_taken_for_removed() {
    let unknown = game([door("a")]).with_number("level0_Final checksum", 7);
    let document = diff(&pair(&game([door("a")]), &unknown), "old new");
    assert_eq!(outline(&document), NOTHING);
    let doubt = json!({"resource": "DOORgate", "reason": "maybe-unread"});
    assert!(document["uncompared"].as_array().unwrap().contains(&doubt), "{document}");
}

#[test]
fn a_wrong_path_is_refused() {
    let folder = pair(&stock(), &stock());
    folder.run("diff old absent").assert_refused("cannot read `absent`");
    folder.run("diff old").assert_refused("nothing to compare with");
    folder.run("diff old new --only absent").assert_refused("cannot read `old/absent`");
    folder.run("diff old new --format sarif").assert_refused("pretty, json, markdown");
}

#[test]
fn a_name_stays_text_in_markdown() {
    let new = game([group("a`<img src=x>@all", &["``[x](y)\n# z"])]);
    let markdown = pair(&game([]), &new).run("diff old new --format markdown").stdout;
    assert!(
        markdown.contains("- **added** `` OSBDa`<img src=x>@all.grp `` (group)\n"),
        "{markdown}"
    );
    assert!(markdown.contains("permutation ``` ``[x](y)\\n# z ``` (weight"), "{markdown}");
}

#[test]
fn a_huge_summary_is_cut_to_what_github_takes() {
    let many = game((0..9_000).map(|number| impulse(&format!("step{number}"), "beep")));
    let markdown = pair(&game([]), &many).run("diff old new --format markdown").stdout;
    assert!(markdown.len() < 1 << 20 && markdown.contains("9000 changes"));
    assert!(markdown.ends_with(" more changes, which `osbd-lint diff` lists\n"));
}

#[test]
fn a_long_change_is_cut_in_markdown_but_keeps_who_hears_it() {
    let names: Vec<_> = (0..60).map(|number| format!("take{number}")).collect();
    let mut sounds: Vec<_> = names.iter().map(String::as_str).collect();
    sounds.push("beep.aif");
    let with = |sounds: &[&str]| game([group("g", sounds), impulse("bang", "g"), door("bang")]);
    let folder = pair(&with(&["beep.aif"]), &with(&sounds));
    let markdown = folder.run("diff old new --format markdown").stdout;
    let details: Vec<_> = markdown.lines().filter_map(|line| line.strip_prefix("  - ")).collect();
    assert_eq!(details.len(), 50);
    assert_eq!(details[48..], ["12 more lines", "heard in the door `DOORgate`"]);
}

#[test]
fn a_permutation_is_named_by_its_sound() {
    let mut heavier = Group::of(["a"]);
    heavier.permutations[0].weight = 25;
    let folder = pair(&game([group("g", &["a", "b"])]), &game([Resource::osbd("g.grp", heavier)]));
    let text = folder.run("diff old new").stdout;
    assert!(text.contains("permutation `a`, weight: 10 → 25"), "{text}");
    assert!(text.contains("permutation removed: `b`"), "{text}");
}

#[test]
fn the_game_itself_hears_its_menu_sounds() {
    let with = |group| game([group, impulse("button_click", "g")]);
    let folder = pair(&with(group("g", &["beep.aif"])), &with(quiet("g", &["beep.aif"])));
    let text = folder.run("diff old new").stdout;
    assert!(text.contains("heard in the game's own menus or consoles"), "{text}");
}

#[test]
fn only_needs_a_path_inside_a_folder() {
    let folder = pair(&game([]), &game([]));
    folder.run("diff --only src").assert_refused("`--only` needs a folder to look in");
    folder.run("diff old/level0_Final.dat new --only src").assert_refused("needs a folder");
    let absolute = format!("diff old new --only {}", folder.path("new").display());
    folder.run(&absolute).assert_refused("it would be the same on both sides");
}

#[test]
fn with_no_path_the_configured_mod_is_compared_with_its_base() {
    let folder =
        Folder::empty().with("game", &game([])).with("mod", &sources([impulse("a", "beep")]));
    folder.write("osbd-lint.toml", "paths = ['mod']\nbase = 'game'\n");
    assert_eq!(outline(&diff(&folder, "")), ["added OSBDa.imp"]);
}

#[test]
fn git_shows_only_what_changed_in_a_oni_file() {
    let texture = |size| Resource { name: "TXMPwall".into(), body: Body::Filler(size) };
    let old = singles([group("g", &["a", "b"]), mono("a"), placed(&["hum"]), texture(8)]);
    let new =
        singles([quiet("g", &["x", "a", "b"]), other_audio("a"), placed(&["buzz"]), texture(16)]);
    let folder = Folder::empty().with(LEVEL0, &old);
    folder.write(".gitattributes", "*.oni -text diff=oni\n");
    git(&folder, "init -q");
    commit(&folder);
    let folder = folder.with(LEVEL0, &new);

    let patch = git(&folder, "diff -U0");
    let is_change = |line: &&str| line.starts_with(['+', '-']) && !line.ends_with(".oni");
    snapshot("diff-git", &patch.lines().filter(is_change).collect::<Vec<_>>().join("\n"));

    let name = "BINACJBOSound.oni";
    folder.write(&format!("Ab12Cd_{name}"), &new.files[name]);
    let dump = |path: String| folder.run(&format!("dump --format concise {path}")).stdout;
    assert_eq!(dump(format!("Ab12Cd_{name}")), dump(format!("{LEVEL0}{name}")));
}

fn weighted(sounds: [&str; 2], weight: u32) -> Tree {
    let mut pair = Group::of(sounds);
    pair.permutations.iter_mut().for_each(|permutation| permutation.weight = weight);
    game([
        Resource::osbd("pair.grp", pair),
        mono("a.aif"),
        mono("b.aif"),
        impulse("bang", "pair"),
        door("bang"),
    ])
}

#[test]
fn an_order_that_shifts_the_chances_is_a_change() {
    let folder = pair(&weighted(["a.aif", "b.aif"], 1), &weighted(["b.aif", "a.aif"], 1));
    let shift = |sound, old, new| json!({"field": "permutations.chance", "permutation": sound, "old": old, "new": new});
    assert_eq!(
        values(&diff(&folder, "old new")["changes"][0]),
        json!([shift("a.aif", 1.0, 0.0), shift("b.aif", 0.0, 1.0)])
    );
    assert!(folder.run("diff old new").stdout.contains("`a.aif`, chance: 100% → 0%"));
}

#[test]
fn a_sound_that_is_never_drawn_is_heard_by_nobody() {
    let hearers = |weight| {
        let the_mod = sources([other_audio("b.aif")]);
        let folder = pair(&weighted(["a.aif", "b.aif"], weight), &the_mod);
        diff(&folder, "new --base old")["changes"][0]["heard_in"].as_array().unwrap().len()
    };
    assert_eq!([hearers(1), hearers(10)], [0, 1]);
}

#[test]
fn any_nan_equals_that_of_an_index() {
    let nan = f32::from_bits(0xffc0_0001);
    let mut odd = Group { volume: nan, ..Group::of(["beep.aif"]) };
    odd.permutations[0].pitch = [nan, 1.0];
    let folder = Folder::empty().with("game", &game([Resource::osbd("odd.grp", odd)]));
    folder.run("index game -o index.json");
    assert_same(&folder, "game index.json");
}

#[test]
fn a_volume_is_heard_with_the_others_that_it_is_multiplied_by() {
    let with = |group_volume, own: [f32; 2], call: &str| {
        let mut group = Group { volume: group_volume, ..Group::of(["beep.aif"]) };
        group.permutations[0].volume = own;
        sources([Resource::osbd("beep.grp", group), ambient("hum", "beep")])
            .with_file("lab/main.bsl", format!("sound_music_start hum {call}\n"))
    };
    let old = with(0.5, [1.0; 2], "1");
    for (new, line) in [
        (
            with(0.5, [0.1, 1.0], "1"),
            "volume: 1 → 0.1 to 1 (heard: -16.7 dB → silent to -16.7 dB on Windows, -6 dB → -26.6 \
             to -6 dB on Mac)",
        ),
        (
            with(0.5, [1.0; 2], "0.5"),
            "hum: 1 → 0.5 (heard: -16.7 dB → -25 dB on Windows, -6 dB → -12 dB on Mac)",
        ),
        (with(0.0, [1.0; 2], "1"), "(heard: -16.7 dB → silent on Windows, -6 dB → silent on Mac)"),
    ] {
        let text = pair(&old, &new).run("diff old new").stdout;
        assert!(text.contains(line), "{text}");
    }
    let added = pair(&sources([mono("beep.aif")]), &old).run("diff old new").stdout;
    assert!(added.contains("volume 0.5 (heard: -16.7 dB on Windows, -6 dB on Mac)"), "{added}");
}

#[test]
fn a_line_that_is_replaced_on_both_platforms_is_one_entry() {
    let take = |name, ticks| Resource::sound(name, Sound::MONO.playing(Signal::TONE, ticks));
    let package = |mac_ticks| {
        let folder = |platform| format!("80100Dub/oni/{platform}/level0_Final/");
        Tree::default()
            .with_oni(&folder("win_only"), &take("beep.aif", 60), Windows)
            .with_oni(&folder("win_only"), &take("far.aif", 60), Windows)
            .with_oni(&folder("mac_only"), &take("beep.aif", mac_ticks), Mac)
    };
    let folder = on_stock(&package(60));
    let document = diff(&folder, "mod --base game");
    let names = ["resource", "platform"];
    let changes = document["changes"].as_array().unwrap();
    let entries: Vec<_> =
        changes.iter().map(|change| names.map(|key| change[key].as_str())).collect();
    assert_eq!(entries, [[Some("SNDDbeep.aif"), None], [Some("SNDDfar.aif"), Some("windows")]]);
    let fields = changes[0]["fields"].as_array().unwrap().iter();
    let platforms = |key| {
        let own = fields.clone().filter(|field| field["field"] == key);
        own.map(|field| field["platform"].as_str()).collect::<Vec<_>>()
    };
    assert_eq!(platforms("audio"), [Some("windows"), Some("mac")]);
    assert_eq!(platforms("duration"), [None]);

    let second_line = |folder: Folder| {
        folder.run("diff mod --base game").stdout.lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(second_line(folder), "  the audio was replaced; duration: 0.50 s → 1.00 s");
    assert_eq!(
        second_line(on_stock(&package(90))),
        "  the audio was replaced; duration: 0.50 s → 1.00 s on Windows; duration: 0.50 s → 1.50 s \
         on Mac"
    );
}

#[test]
fn the_search_for_hearers_says_when_it_has_reached_its_limit() {
    let is_cut = |users: usize| {
        let stock = game((0..users).map(|number| impulse(&format!("i{number}"), "beep")));
        let folder = pair(&stock, &sources([other_audio("beep.aif")]));
        diff(&folder, "new --base old")["changes"][0]["heard_in_more"].as_bool().unwrap()
    };
    // The step to the group counts too.
    let steps = osbd_lint::harness::limits::DIFF_STEPS;
    assert_eq!([is_cut(steps - 2), is_cut(steps)], [false, true]);
}

mod since {
    use super::*;

    fn committed(tree: &Tree) -> Folder {
        let folder = Folder::of(tree);
        git(&folder, "init -q");
        commit(&folder);
        folder
    }

    fn louder_before() -> Folder {
        committed(&Tree::default().with_tree("sounds/", sources(beep())))
            .with("sounds", &sources([quiet("beep", &["beep.aif"])]))
    }

    #[test]
    fn the_working_tree_is_compared_and_the_repository_stays() {
        let folder = louder_before().with("sounds", &sources([impulse("bang", "beep")]));
        git(&folder, "add sounds/OSBDbang.imp.xml");
        let before = Tree::read(&folder.path("")).unwrap().files;
        let changes = outline(&diff(&folder, "--since HEAD sounds"));
        assert_eq!(changes, ["changed OSBDbeep.grp volume", "added OSBDbang.imp"]);
        let inside = command_in(&folder.path("sounds"), "diff --since HEAD . --format json");
        assert_eq!(outline(&Run::of(&mut { inside }).json()), changes);
        assert_eq!(Tree::read(&folder.path("")).unwrap().files, before);

        commit(&folder);
        assert_same(&folder, "--since HEAD sounds");
        assert_eq!(outline(&diff(&folder, "--since HEAD~1 sounds")), changes);
    }

    #[test]
    fn each_side_is_read_by_its_own_config() {
        let config = |path| format!("paths = ['{path}']");
        let tree = Tree::default().with_tree("old/", sources(beep()));
        let folder = committed(&tree.with_file("osbd-lint.toml", config("old")));
        git(&folder, "mv old new");
        folder.write("osbd-lint.toml", config("new"));
        assert_same(&folder, "--since HEAD");
    }

    #[test]
    fn a_side_without_sounds_is_empty() {
        let folder = committed(&Tree::default().with_file("sounds/README.md", "Soon"));
        let folder = folder.with("sounds", &sources([impulse("bang", "beep")]));
        assert_eq!(outline(&diff(&folder, "--since HEAD .")), ["added OSBDbang.imp"]);
        commit(&folder);
        for removed in ["sounds/OSBDbang.imp.xml", "sounds"] {
            git(&folder, &format!("rm -qr {removed}"));
            assert_eq!(outline(&diff(&folder, "--since HEAD sounds")), ["removed OSBDbang.imp"]);
        }
    }

    #[test]
    fn recordings_are_compared_as_they_will_be_built() {
        let take = |seconds| Take::tone(44_100, 440.0, seconds).wav();
        let folder = committed(
            &stock().renamed(|path| format!("game/{path}")).with_file("beep.wav", take(1.0)),
        );
        folder.write(
            "osbd-lint.toml",
            "version = 2\nbase = 'game'\n[build]\noutput = '80100Dub.zip'",
        );
        assert_eq!(folder.run("build").code, 0);
        assert_same(&folder, "--since HEAD");
        folder.write("beep.wav", take(2.0));
        let text = folder.run("diff --since HEAD").stdout;
        assert!(text.contains("the audio was replaced; duration: 1.00 s → 2.00 s"), "{text}");
        assert!(text.ends_with("1 change on Windows and Mac: 1 changed.\n"), "{text}");
    }

    #[test]
    fn a_committed_base_is_no_part_of_the_mod() {
        let other = singles([impulse("theirs", "beep")]);
        let tree = sources(beep()).with_tree("80000Other/oni/common/level0_Final/", other);
        assert_same(&committed(&tree), "--since HEAD . --base 80000Other");
    }

    #[test]
    fn a_mod_may_lie_inside_its_base() {
        let package = "AE/AEInstaller/packages/80100Mod";
        let own = singles([impulse("mine", "beep")]);
        let oni = Tree::default()
            .with_tree("GameDataFolder/", stock())
            .with_tree("AE/GameDataFolder/", stock())
            .with_tree(&format!("{package}/oni/common/level0_Final/"), own);
        assert_same(&committed(&oni), &format!("--since HEAD {package} --base ."));
    }

    #[test]
    fn a_submodule_is_read_at_its_commit() {
        let folder = Folder::empty().with("sounds", &sources(beep()));
        for args in ["init -q", "-C sounds init -q", "-C sounds add -A", "-C sounds commit -qm a"] {
            git(&folder, args);
        }
        commit(&folder);
        assert_same(&folder, "--since HEAD .");
    }

    #[test]
    fn a_file_of_the_commit_is_named_as_git_names_it() {
        let folder = committed(&sources(beep()).with_file("broken.zip", "no zip"));
        git(&folder, "rm -q broken.zip");
        let document = diff(&folder, "--since HEAD .");
        assert_eq!(document["omitted"][0]["file"], "HEAD:broken.zip");
        assert_eq!(document["complete"], false);
    }

    #[test]
    fn what_cannot_be_compared_is_refused() {
        let folder = louder_before();
        folder.run("diff --since nope sounds").assert_refused("has no commit `nope`");
        folder.run("diff --since=--all sounds").assert_refused("has no commit `--all`");
        folder.run("diff --since HEAD absent").assert_refused("cannot read `absent`");
        folder.run("diff --since HEAD sounds ..").assert_refused("outside the Git repository");
        let plain = Folder::of(&sources(beep()));
        let mut outside = command_in(&plain.path(""), "diff --since HEAD .");
        outside.env("GIT_CEILING_DIRECTORIES", std::env::temp_dir());
        Run::of(&mut outside).assert_refused("in the mod's repository");
        let mut without_git = command_in(&folder.path(""), "diff --since HEAD sounds");
        Run::of(without_git.env("PATH", folder.path("sounds"))).assert_refused("cannot run `git`");
    }
}
