//! For each rule's example, doing what the finding's help says gives a clean run.
//!
//! Where the help comes with a fix or a `build` command, that is run. Any other help must be what
//! the example's mended listing does, which another test lints.

use std::collections::BTreeSet;

use super::{Rule, folder_of, rules, the_game};

/// These helps name no value to write. Each is given with the words that the mended listing obeys.
const IN_WORDS: &[(&str, &str)] = &[
    ("bad-container", "Restore the file"),
    ("missing-companion", "Put the file beside its `.dat`"),
    ("mixed-platforms", "Pack it again"),
    ("unknown-platform", "pack it again"),
    ("bad-instance-id", "pack it again under the new one"),
    ("unsorted-names", "Pack the file again"),
    ("bad-level-name", "under a name of 31 bytes or fewer"),
    ("ignored-file", "Rename it to `OSBDhorn.grp.xml`"),
    ("bad-name", "Rename the file with plain letters"),
    ("modded-base", "Give the stock game to `--base`"),
    ("unreadable-input", "Check that it is there and whole"),
    ("out-of-bounds", "Restore both"),
    ("overlapping-data", "pack the level again"),
    ("size-mismatch", "Build the OSBD again"),
    ("truncated-data", "Build the OSBD again"),
    ("trailing-data", "raise the version"),
    ("unknown-version", "Set the version"),
    ("suffix-mismatch", "End its name in `.imp`"),
    ("no-group", "Name a group in `Group`"),
    ("missing-alternate", "add one of this name"),
    ("outside-level0", "Move the OSBD to level 0"),
    ("empty-group", "Add a permutation"),
    ("alternate-cycle", "set the threshold of its last impulse to 0"),
    ("duplicate-name", "Rename one of them"),
    ("name-truncated", "Shorten the name"),
    ("invalid-value", "Use a finite number above 0"),
    ("inverted-range", "Swap the two values"),
    ("never-audible", "Set `Treshold` to 1 or more"),
    ("too-loud", "Keep their product at 1 or less"),
    ("unreachable-permutation", "Multiply all the weights by 10"),
    ("mixed-channels", "mono or stereo alike"),
    ("bad-audio-data", "Export it again"),
    ("truncated-audio", "export the file again"),
    ("silent-audio", "Export it again"),
    ("wrong-duration", "stores the true duration"),
    ("platform-lengths", "makes the sounds of both platforms from the one that is left"),
    ("clipped-audio", "Export it again at a lower volume"),
    ("misplaced-element", "Put `<Volume>` here"),
    ("platform-gap", "Make an `ima4` AIFC of the same recording, and give it the same name"),
    ("not-installed", "put the `.oni` in `oni/common/level0_Final`"),
    ("incompatible-packages", "Lint them one at a time"),
    ("stale-package", "put the new `.oni` in the package"),
    ("bad-patch", "Compare it with the XML"),
    ("idle-patch", "Words are compared whole and exactly"),
    ("bad-recording", "export it again"),
    ("unconverted-xml", "keep the `.oni` that it makes among the sources"),
    ("unplayed-recording", "Give it the name of the stock sound"),
    ("sound-not-in-level", "Add `SNDDsiren.aif` to level 3"),
    ("bad-referrer", "Build the resource again"),
    ("unchecked-referrer", "Build it again from XML"),
    ("bad-sound-call", "Move the comment to a line of its own"),
    ("unknown-sound-command", "Correct the command's name"),
    ("never-started", "Use the name that the sound was started with"),
    ("unused-sound", "play it from a script"),
];

fn words(text: &str) -> BTreeSet<&str> {
    let words = text.split(|letter: char| letter.is_whitespace() || "<>/`\"(),".contains(letter));
    words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty()).collect()
}

#[test]
fn following_the_help_of_each_example_gives_a_clean_run() {
    let game = the_game();
    let mut wrong = Vec::new();
    for Rule { name, example } in rules() {
        let (folder, args) = folder_of(&example.faulty, &game);
        let finding = folder.lint(args).findings()[0].clone();
        let help = finding["help"].as_str().unwrap();
        let quoted = || help.split('`').skip(1).step_by(2);
        let command = quoted()
            .find_map(|text| text.strip_prefix("osbd-lint ").filter(|rest| rest.contains(" -o ")));
        let is_followed = if !finding["fix"].is_null() {
            folder.lint(&format!("{args} --fix --unsafe-fixes")).findings().is_empty()
        } else if let Some((_, instruction)) = IN_WORDS.iter().find(|(rule, _)| *rule == name) {
            help.contains(instruction)
        } else if let Some(command) = command {
            folder.lint(command).findings().is_empty()
        } else {
            let added = &words(&example.mended) - &words(&example.faulty);
            quoted().any(|text| !words(text).is_disjoint(&added))
        };
        if !is_followed {
            wrong.push(format!("{name}: {help}\n{}", example.mended));
        }
    }
    assert!(wrong.is_empty(), "\n{}\n", wrong.join("\n"));
}
