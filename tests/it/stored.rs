//! The files that each release stored still give their verdicts.
//!
//! The releases wrote every baseline and index in `corpus/stored-v1` and `corpus/stored-v2`, from
//! the inputs there. Never write them again: they stand for the files in users' repositories.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::*;

/// The folders of `corpus/stored-v1/baselines`.
const BASELINES: [&str; 8] = [
    "damaged-game",
    "damaged-sources",
    "game",
    "one-platform",
    "package",
    "sources",
    "unknown-platform",
    "unused",
];

fn entries_of(case: &str) -> Vec<Value> {
    let path = repository(&format!("corpus/stored-v1/baselines/{case}/baseline.json"));
    let baseline: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    baseline["findings"].as_array().unwrap().clone()
}

/// The baselines hold an entry of each.
fn rules_of_version_1() -> BTreeSet<String> {
    let entries = BASELINES.into_iter().flat_map(entries_of);
    entries.map(|entry| entry["rule"].as_str().unwrap().to_owned()).collect()
}

/// Sorted, and without the findings of later rules.
fn verdict(report: &Report) -> Vec<String> {
    let known = rules_of_version_1();
    let mut findings = report.list("rule resource target");
    findings.retain(|finding| known.contains(finding.split(' ').next().unwrap()));
    findings.sort();
    findings
}

#[test]
fn a_config_opens_with_its_index_and_baseline() {
    let report = lint_in("corpus/stored-v1", "");
    assert_eq!(report.list("severity rule target"), ["warning missing-group foot_stepp"]);
    assert_eq!(report.summary("baselined"), 1);
    assert_eq!(report.summary("ignored"), 1);
}

#[test]
fn a_baseline_still_matches_an_entry_of_every_rule() {
    assert_eq!(rules_of_version_1().len(), 47);
    for case in BASELINES {
        let folder = format!("corpus/stored-v1/baselines/{case}");
        let report = lint_in(&folder, "--baseline baseline.json");
        let entries = entries_of(case);
        let known: u64 = entries.iter().map(|entry| entry["count"].as_u64().unwrap()).sum();
        assert_eq!(verdict(&report), NOTHING, "{case}");
        assert_eq!(*report.summary("stale_baseline"), Value::Array(Vec::new()), "{case}");
        assert_eq!(report.summary("baselined"), known, "{case}");
    }
}

#[test]
fn a_baseline_of_version_2_matches_the_same_inputs() {
    for case in BASELINES {
        let report = lint_in(
            &format!("corpus/stored-v1/baselines/{case}"),
            &format!("--baseline ../../../stored-v2/baselines/{case}.json"),
        );
        assert_eq!(verdict(&report), NOTHING, "{case}");
        assert_eq!(*report.summary("stale_baseline"), Value::Array(Vec::new()), "{case}");
    }
}

/// The mod has a play in every kind of field, each of which version 2 stored by its label.
fn plays_of_version_2() -> Folder {
    Folder::of(&Tree::read(&repository("corpus/stored-v2/plays")).unwrap())
}

#[test]
fn the_labels_of_version_2_still_name_their_plays() {
    let folder = plays_of_version_2();
    let on_index = folder.lint("");
    assert_eq!(on_index.rules(), NOTHING);
    assert!(on_index.has_note("59 faults that the base has too"));
    folder.write("osbd-lint.toml", "standalone = true");
    let baselined = folder.lint("mod --baseline baseline.json");
    assert_eq!(baselined.rules(), NOTHING);
    assert_eq!(baselined.summary("baselined"), 59);
}

#[test]
fn a_known_fault_stays_known_when_its_play_moves() {
    let folder = plays_of_version_2();
    folder.write("osbd-lint.toml", "standalone = true");
    folder.lint("mod --write-baseline new.json");
    let neutral = folder.read("mod/BINACJBONeutral.xml");
    let line = "<DialogLines><DialogLine><Flags/><Anim>0</Anim><OtherAnim>0</OtherAnim>\
                <SpeechName>talking</SpeechName></DialogLine>";
    folder.write("mod/BINACJBONeutral.xml", neutral.replace("<DialogLines>", line));
    let animation = folder.read("mod/TRAMref_anim.xml");
    folder.write("mod/TRAMref_anim.xml", animation.replace("<Start>2<", "<Start>1<"));
    assert_ne!(folder.read("mod/TRAMref_anim.xml"), animation);
    for baseline in ["baseline.json", "new.json"] {
        let report = folder.lint(&format!("mod --baseline {baseline}"));
        assert_eq!(report.rules(), NOTHING, "{baseline}");
        assert_eq!(report.summary("baselined"), 59, "{baseline}");
    }
}

/// A mod in `every-row` gets this verdict on each index, and on the game that it was made from.
#[track_caller]
fn assert_verdict(mod_folder: &str, expected: &[&str]) {
    for base in ["index.json", "../../stored-v2/every-row.json", "game"] {
        let report = lint_in("corpus/stored-v1/every-row", &format!("{mod_folder} --base {base}"));
        assert_eq!(verdict(&report), expected, "on {base}");
    }
}

/// The mod also links to rows that are shared, damaged, of no kind, escaped and without audio.
#[test]
fn the_rows_of_an_index_resolve_a_mods_links() {
    assert_verdict(
        "links",
        &[
            "case-mismatch TRAMrun Bang",
            "channel-mismatch OSBDto_pcm.grp pcm.aif",
            "missing-group OSBDto_nothing.imp absent",
            "missing-sound OSBDto_sounds.grp gone.aif",
            "mixed-channels OSBDto_wide.amb",
            "sample-rate OSBDto_fast.grp fast.aif",
            "unknown-sound TRAMrun misplaced",
        ],
    );
}

#[test]
fn the_rows_of_an_index_show_what_a_mod_breaks() {
    assert_verdict(
        "replacements",
        &[
            "channel-mismatch OSBDwhole.grp pcm.aif",
            "sound-not-in-level BINACJBOSound hum",
            "sound-not-in-level Hum",
            "sound-not-in-level hum",
            "suffix-mismatch OSBDbang.imp",
            "unknown-sound BINA3RAPspark bang",
            "unknown-sound DOORgate Bang",
            "unknown-sound bang",
        ],
    );
}

/// The mod copies faulty records and scripts of the game, and adds one faulty script.
#[test]
fn an_index_knows_its_own_faults_again() {
    assert_verdict("copies", &["sound-not-in-level far"]);
    for (copies, index) in [("scripts/IGMD", "index-scripts"), ("xml", "index-referrers")] {
        let args = format!("samples/referrers/{copies} --base stored-v1/{index}.json");
        let report = lint_in("corpus", &args);
        assert_eq!(verdict(&report), NOTHING, "{index}");
        assert!(report.has_note("faults that the base has too"), "{index}");
    }
}
