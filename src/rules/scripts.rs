//! Holds the rules for the text of a BSL script.

use super::faults::{ReadersFault, from_faults, unread};
use super::{
    Draft, ERROR, Edit, Example, Facts, NEEDS_BASE, NEVER_SKIPPED, Rule, WARNING, Wording,
};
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
        example: Example {
            note: "A comment in Oni's scripts starts with `#`.",
            faulty: "
                IGMD/lab/lab_main.bsl
                    // Sound the alarm.
                    sound_ambient_start alarm",
            mended: "
                IGMD/lab/lab_main.bsl
                    # Sound the alarm.
                    sound_ambient_start alarm",
        },
        check: bad_script,
        skip_reasons: NEVER_SKIPPED,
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
        example: Example {
            note: "After a call without parentheses, a comment swallows the next line too.",
            faulty: "
                IGMD/lab/lab_main.bsl
                    sound_ambient_start alarm # Sound the alarm.
                    sleep 60",
            mended: "
                IGMD/lab/lab_main.bsl
                    # Sound the alarm.
                    sound_ambient_start alarm
                    sleep 60",
        },
        check: bad_sound_call,
        skip_reasons: |game| reasons_of_scripts(game, why_calls_are_unjudged),
    },
];

/// These are the faults of calls that an index of version 1 records.
const CODES_IN_AN_OUTLINE: [&str; 3] = ["number-as-name", "dot-in-name", "swallowed-line"];

pub const OUTLINED: &str = "an index of version 1 cannot tell a stock script's faults from those \
                            of its copy (write the index again)";
pub const UNREAD: &str = "a script of the level could not be read whole";

/// Gathers the reasons why a rule could not judge each of the mod's scripts.
pub fn reasons_of_scripts(
    game: &Game<'_>,
    reason: impl Fn(&Game<'_>, &LiveScript<'_>) -> Option<&'static str>,
) -> Vec<&'static str> {
    let own = game.scripts.live.iter().filter(|live| !live.script.origin.is_base);
    own.filter_map(|live| reason(game, live)).collect()
}

/// Says why not all the scripts beside this one are known.
pub fn why_unknown(game: &Game<'_>, live: &LiveScript<'_>) -> &'static str {
    if game.is_closed_for(live.script.origin) { UNREAD } else { NEEDS_BASE }
}

fn why_calls_are_unjudged(game: &Game<'_>, live: &LiveScript<'_>) -> Option<&'static str> {
    let content = &live.script.content;
    let neighbours = game.scripts.around(live);
    let has_words =
        content.words_as_numbers.iter().any(|passed| !neighbours.has_variable(&passed.word));
    if live.outlined_original.is_some() && (has_words || !content.bad_calls.is_empty()) {
        return Some(OUTLINED);
    }
    (has_words && !knows_variables(game, live)).then(|| why_unknown(game, live))
}

fn knows_variables(game: &Game<'_>, live: &LiveScript<'_>) -> bool {
    game.is_closed_for(live.script.origin) && game.has_read_declarations(live)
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

/// Returns the faults of a script's calls that are certain, and cannot be the base's own unseen.
fn call_faults<'a>(game: &Game<'_>, live: &LiveScript<'a>) -> impl Iterator<Item = &'a Fault> {
    let content = &live.script.content;
    let neighbours = game.scripts.around(live);
    let knows_variables = knows_variables(game, live);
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
