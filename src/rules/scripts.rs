//! Rules for the text of a BSL script.

use super::{ERROR, Finding, Rule, WARNING};
use crate::formats::Fault;
use crate::game::{Game, LiveScript};

pub const RULES: &[Rule] = &[
    Rule {
        name: "bad-script",
        level: ERROR,
        what: "A byte order mark, UTF-16, a NUL, a stray character, an unclosed bracket or a syntax error at a sound call stops the game from loading a script. In a folder that no level loads, it gets a warning.",
        why: "The game drops the rest of the file, and the folder's remaining scripts. The rest of the file was not checked.",
        fix: "Mend the place that is shown, or save the file as UTF-8 without a byte order mark.",
        check: bad_script,
    },
    Rule {
        name: "bad-sound-call",
        level: WARNING,
        what: "A sound call gets a number or a function for its name, or an unquoted name with a dot; or a comment swallows the line after a sound call, or a line that holds one.",
        why: "The script does something other than it seems to say.",
        fix: "Quote the name, and put comments on lines of their own.",
        check: bad_sound_call,
    },
];

fn in_script(live: &LiveScript<'_>, lead: &str, fault: &Fault) -> Finding {
    let finding =
        Finding::new(live.unit.file.at(fault.span), fault.kind.label(), format!("{lead}{}", fault));
    Finding { script: Some(live.script.name.clone()), help: fault.kind.help(), ..finding }
}

fn bad_script(game: &Game<'_>) -> Vec<Finding> {
    let findings = game.plays.scripts.iter().filter_map(|live| {
        let fault = live.script.content.load_fault.as_ref()?;
        let finding = in_script(live, "this script does not load: ", fault)
            .cause(fault.kind.field().unwrap_or("unreadable"));
        Some(match live.is_unloaded {
            true => finding
                .effect("No level is known to load this folder. One that did would stop here.")
                .at_most_warning(true),
            false => finding,
        })
    });
    findings.collect()
}

fn bad_sound_call(game: &Game<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for live in &game.plays.scripts {
        findings.extend(
            live.script
                .content
                .bad_calls
                .iter()
                .map(|fault| in_script(live, "", fault).field(fault.kind.label())),
        );
        for word in live.passed_functions.iter().map(|it| &it.word) {
            let problem =
                format!("`{}` is a function, so it cannot be passed as a sound's name", word.value);
            let fault = Fault::new(word.span, "a function's name", problem)
                .fix(format!("Quote it: `\"{}\"`.", word.value));
            findings.push(in_script(live, "", &fault).target(&word.value));
        }
    }
    findings
}
