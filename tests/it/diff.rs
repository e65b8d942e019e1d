//! `diff`, the text conversion for Git, and the action's summary.

use std::process::Command;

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
    let expected = json!([{"field": "volume", "permutation": null, "old": 1.0, "new": 0.5}]);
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
    assert_eq!(document["changes"][0]["fields"], expected);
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
    assert_eq!(document["changes"][0]["fields"], expected);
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
        assert_eq!(diff(&folder, &format!("mod --base {base}"))["changes"][0]["fields"], expected);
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
    assert_eq!(document["changes"][1]["fields"], expected);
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

/// Runs Git in `folder`, apart from the user's own settings. `args` are separated by spaces.
fn git(folder: &Folder, args: &str) -> String {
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

fn commit(folder: &Folder) -> String {
    git(folder, "add -A");
    git(folder, "commit -qm change");
    git(folder, "rev-parse HEAD").trim().into()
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

#[cfg(unix)]
mod action {
    use super::*;

    fn step(folder: &Folder, script: &str, inputs: &[(&str, &str)]) -> Run {
        let mut bash = Command::new("bash");
        bash.arg(repository(script)).arg(env!("CARGO_BIN_EXE_osbd-lint"));
        bash.env("GITHUB_WORKSPACE", folder.path("")).envs(inputs.iter().copied());
        Run::of(bash.current_dir(folder.path("")))
    }

    fn summary(folder: &Folder, base: &str, paths: &str) -> String {
        let path = folder.path(".git/summary");
        folder.write(".git/summary", "");
        let inputs = [
            ("GITHUB_STEP_SUMMARY", path.to_str().unwrap()),
            ("BASE_SHA", base),
            ("INPUT_PATHS", paths),
            ("INPUT_ARGS", "--deny-warnings --platform mac -W unused-sound"),
        ];
        assert_eq!(step(folder, "ci/action/summary", &inputs).code, 0);
        folder.read(".git/summary")
    }

    #[test]
    fn the_summary_lists_what_a_pull_request_changes() {
        let folder = Folder::empty();
        git(&folder, "init -q");
        folder.write("README.md", "A mod");
        let empty = commit(&folder);
        let folder = folder.with("", &Tree::read(&repository("corpus/example-mod")).unwrap());
        let first = commit(&folder);
        assert!(summary(&folder, &empty, "").contains("4 changes on Mac: 4 added."));

        let path = "sounds/OSBDstomp.imp.xml";
        folder.write(path, folder.read(path).replace("foot_step", "foot_stop"));
        commit(&folder);
        for paths in ["", path] {
            assert!(summary(&folder, &first, paths).contains("`foot_step` → `foot_stop`"));
        }
        assert!(summary(&folder, &first, "sounds/OSBDhorn.amb.xml").contains("No change"));
        assert!(summary(&folder, &first, "absent").contains("could not be compared"));
        assert_eq!(git(&folder, "worktree list").lines().count(), 1);
    }

    #[test]
    fn the_page_is_made_whatever_the_verdict_but_not_of_a_failed_run() {
        let folder = Folder::of(&sources([impulse("bang", "gone")]));
        let make_page = |paths| {
            let args = ("INPUT_ARGS", "--standalone --format sarif");
            let inputs = [("INPUT_PATHS", paths), ("INPUT_OUTPUT", "report.html"), args];
            assert_eq!(step(&folder, "ci/action/page", &inputs).code, 0);
        };
        make_page(".");
        assert!(folder.read("report.html").contains("<h1>Failed: 1 error"));
        make_page("absent");
        assert!(!folder.path("report.html").exists());
    }

    #[test]
    fn the_package_is_built_into_a_folder_of_its_own() {
        let folder = Folder::of(&Tree::read(&repository("corpus/example-mod")).unwrap());
        let outputs = folder.path(".git/outputs");
        let inputs = [
            ("GITHUB_OUTPUT", outputs.to_str().unwrap()),
            ("INPUT_PACKAGE", "80100Horn.zip"),
            ("INPUT_ARGS", "-W unused-sound --platform mac"),
        ];
        let mut inputs = inputs.to_vec();
        let scratch = folder.path(".git");
        inputs.push(("TMPDIR", scratch.to_str().unwrap()));
        assert_eq!(step(&folder, "ci/action/package", &inputs).code, 0);
        let outputs = folder.read(".git/outputs");
        let made =
            outputs.strip_prefix("folder=").unwrap().strip_suffix("\nname=80100Horn\n").unwrap();
        let files = Tree::read(made.as_ref()).unwrap().files;
        assert!(
            files.contains_key("80100Horn/oni/mac_only/level0_Final/SNDDhorn.aif.oni"),
            "{:?}",
            files.keys()
        );
    }

    #[test]
    fn one_file_is_linted_with_the_rest_of_the_mod() {
        let folder = Folder::of(&Tree::read(&repository("corpus/example-mod")).unwrap());
        let lint =
            || step(&folder, "ci/action/lint", &[("INPUT_PATHS", "sounds/OSBDhorn.amb.xml")]);
        assert_eq!(lint().code, 0);
        std::fs::remove_file(folder.path("sounds/OSBDhorn.grp.xml")).unwrap();
        assert!(lint().stdout.starts_with("::error file=sounds/OSBDhorn.amb.xml,"));
    }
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
        diff(&folder, "old new")["changes"][0]["fields"],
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
