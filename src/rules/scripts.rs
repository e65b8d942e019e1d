//! Rules for the text of a BSL script.

use super::files::{from_faults, unread};
use super::wording::ReadersFault;
use super::{Draft, ERROR, Facts, Rule, WARNING, Wording};
use crate::formats::{Fault, Name};
use crate::game::Game;
use crate::input::FileForm;

pub const RULES: &[Rule] = &[
    Rule {
        name: "bad-script",
        severity: ERROR,
        what: "A byte order mark, UTF-16, a NUL, a stray character, an unclosed bracket or a syntax error at a sound call stops the game from loading a script. In a folder that no level loads, it gets a warning.",
        why: "The game drops the rest of the file, and the folder's remaining scripts. The rest of the file was not checked.",
        help: "Mend the place that is shown, or save the file as UTF-8 without a byte order mark.",
        check: bad_script,
    },
    Rule {
        name: "bad-sound-call",
        severity: WARNING,
        what: "A sound call gets a number or a function for its name, or an unquoted name with a dot; or a comment swallows the line after a sound call, or a line that holds one.",
        why: "The script does something other than it seems to say.",
        help: "Quote the name, and put comments on lines of their own.",
        check: bad_sound_call,
    },
];

#[derive(Debug)]
struct DoesNotLoad {
    fault: Fault,
    is_unloaded: bool,
}

fn bad_script(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = from_faults(game, |fault| unread(fault, FileForm::Script));
    for live in &game.scripts.live {
        let Some(fault) = &live.script.content.load_fault else { continue };
        let is_unloaded = game.is_unloaded(live);
        let draft = Draft::in_script(
            live.script,
            fault.span,
            DoesNotLoad { fault: fault.clone(), is_unloaded },
        );
        drafts.push(draft.field_of(fault).at_most_warning(is_unloaded));
    }
    drafts
}

impl Facts for DoesNotLoad {
    fn word(&self) -> Wording {
        let fault = &self.fault;
        let wording =
            Wording::new(fault.kind.label(), format!("this script does not load: {fault}"));
        let effect = self
            .is_unloaded
            .then(|| "No level is known to load this folder. One that did would stop here.".into());
        Wording { effect, help: fault.kind.help(), ..wording }
    }
}

#[derive(Debug)]
struct FunctionAsName(Name);

fn bad_sound_call(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for live in &game.scripts.live {
        let script = live.script;
        for fault in &script.content.bad_calls {
            drafts.push(
                Draft::in_script(script, fault.span, ReadersFault::new("", fault)).field_of(fault),
            );
        }
        for word in live.passed_functions.iter().map(|bare| &bare.word) {
            drafts.push(
                Draft::in_script(script, word.span, FunctionAsName(word.value.clone()))
                    .target(&word.value),
            );
        }
    }
    drafts
}

impl Facts for FunctionAsName {
    fn word(&self) -> Wording {
        let Self(name) = self;
        Wording::new(
            "a function's name",
            format!("`{name}` is a function, so it cannot be passed as a sound's name"),
        )
        .help(format!("Quote it: `\"{name}\"`."))
    }
}
