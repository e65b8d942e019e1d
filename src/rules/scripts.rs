//! Rules for the text of a BSL script.

use super::faults::{ReadersFault, from_faults, unread};
use super::{Draft, ERROR, Edit, Facts, NEEDS_BASE, Rule, Skipped, WARNING, Wording};
use crate::formats::{Fault, Name};
use crate::game::{Game, LiveScript};
use crate::input::FileForm;

pub const RULES: &[Rule] = &[
    Rule {
        name: "bad-script",
        severity: ERROR,
        what: "A byte order mark, UTF-16, a NUL, a stray character, an unclosed bracket or a \
               syntax error at a sound call stops the game from loading a script. In a folder \
               that no level loads, it gets a warning.",
        why: "The game drops the rest of the file, and the folder's remaining scripts. The rest \
              of the file was not checked.",
        help: "Mend the place that is shown, or save the file as UTF-8 without a byte order mark.",
        check: bad_script,
    },
    Rule {
        name: "bad-sound-call",
        severity: WARNING,
        what: "A sound call gets no name, a number or a function for its name, or an unquoted \
               name with a dot; a volume is no number or is out of range; an argument is dropped; \
               a fade is too slow to move; `sound_dialog_play_block` is forked; or a comment or a \
               missing line end keeps a call from running.",
        why: "The script does something other than it seems to say.",
        help: "Quote the name, give a volume from 0 to 1, and put comments on lines of their own.",
        check: bad_sound_call,
    },
];

/// The faults of calls that an index of version 1 records.
const CODES_IN_AN_OUTLINE: [&str; 3] = ["number-as-name", "dot-in-name", "swallowed-line"];

const OUTLINED: &str = "an index of version 1 cannot tell a stock script's faults from those of \
                        its copy (write the index again)";
const UNREAD: &str = "a script of the level could not be read whole";

/// The rules for script calls that had something to judge, but could not.
pub fn skipped(game: &Game<'_>) -> Vec<Skipped> {
    let mut skipped = Vec::new();
    for live in game.scripts.live.iter().filter(|live| !live.script.origin.is_base) {
        let content = &live.script.content;
        let neighbours = game.scripts.around(live);
        let is_closed = game.is_closed_for(live.script.origin);
        let has_declarations = game.has_read_declarations(live);
        let has_controls =
            content.controls.iter().any(|call| !neighbours.can_start(&call.name.value));
        let has_unknown_calls =
            content.unknown_calls.iter().any(|call| !neighbours.has_function(&call.callee.value));
        let has_words =
            content.words_as_numbers.iter().any(|passed| !neighbours.has_variable(&passed.word));

        let mut skip = |rule, reason, applies: bool| {
            skipped.extend(applies.then_some(Skipped { rule, reason }));
        };
        if live.outlined_original.is_some() {
            skip("bad-sound-call", OUTLINED, has_words || !content.bad_calls.is_empty());
            skip("unknown-sound-command", OUTLINED, has_unknown_calls);
            skip("never-started", OUTLINED, has_controls);
            skip("dropped-dialogue", OUTLINED, !content.hasty_lines.is_empty());
        }
        let reason = if is_closed { UNREAD } else { NEEDS_BASE };
        skip("bad-sound-call", reason, has_words && !(is_closed && has_declarations));
        skip("unknown-sound-command", UNREAD, has_unknown_calls && !has_declarations);
        skip("never-started", reason, has_controls && !game.knows_calls_around(live));
    }
    skipped
}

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

    fn edit(&self) -> Option<Edit> {
        (self.fault.kind.field() == Some("byte-order-mark")).then_some(Edit::DropByteOrderMark)
    }
}

#[derive(Debug)]
struct FunctionAsName(Name);

fn bad_sound_call(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for live in &game.scripts.live {
        let script = live.script;
        for fault in call_faults(game, live) {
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

/// The faults of a script's calls that are certain, and cannot be the base's own unseen.
fn call_faults<'a>(game: &Game<'_>, live: &LiveScript<'a>) -> impl Iterator<Item = &'a Fault> {
    let content = &live.script.content;
    let neighbours = game.scripts.around(live);
    let knows_variables =
        game.is_closed_for(live.script.origin) && game.has_read_declarations(live);
    let words = (content.words_as_numbers.iter())
        .filter(move |passed| knows_variables && !neighbours.has_variable(&passed.word));
    content.bad_calls.iter().chain(words.map(|passed| &passed.fault)).filter(|fault| {
        live.outlined_original.is_none()
            || fault.kind.field().is_some_and(|code| CODES_IN_AN_OUTLINE.contains(&code))
    })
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
