//! Holds the rules that judge a script's calls by what the level's other scripts define and start.

use std::collections::BTreeSet;

use super::scripts::{OUTLINED, UNREAD, reasons_of_scripts, why_unknown};
use super::{Draft, ERROR, Edit, Example, Facts, Rule, Safety, WARNING, Wording};
use crate::formats::osbd::Kind;
use crate::formats::script::{self, Action, Command, Control, UnknownCall};
use crate::formats::{Field, Name};
use crate::game::{self, Game, LiveScript, Neighbours, Space, Spellings};
use crate::limits;

pub const RULES: &[Rule] = &[
    Rule {
        name: "unknown-sound-command",
        severity: ERROR,
        what: "A script calls a `sound_*` name that is neither a command nor a function of its \
               level's scripts. A word alone on its line gets a warning, and so does one that a \
               script which was not given may define.",
        why: "The function ends there, and so do its callers. Without parentheses that happens \
              even in a branch that is not taken.",
        help: "Correct the command's name, or define the function in one of the level's scripts.",
        example: Example {
            note: "Dialogue is played, but music is started.",
            faulty: "
                IGMD/lab/lab_main.bsl
                    sound_music_play mus_fight",
            mended: "
                IGMD/lab/lab_main.bsl
                    sound_music_start mus_fight",
        },
        check: unknown_sound_command,
        skip_reasons: |game| reasons_of_scripts(game, why_commands_are_unjudged),
    },
    Rule {
        name: "never-started",
        severity: WARNING,
        what: "A script stops or fades an ambient that no script of its level can start.",
        why: "The call does nothing. If another name was meant, that sound plays on.",
        help: "Use the name that the sound was started with, or remove the call.",
        example: Example {
            note: "The name of the music was changed in one line and not in the other, so it never \
                   stops.",
            faulty: "
                IGMD/lab/lab_main.bsl
                    sound_music_start mus_fight
                    sleep 600
                    sound_music_stop mus_chase",
            mended: "
                IGMD/lab/lab_main.bsl
                    sound_music_start mus_fight
                    sleep 600
                    sound_music_stop mus_fight",
        },
        check: never_started,
        skip_reasons: |game| reasons_of_scripts(game, why_stops_are_unjudged),
    },
];

#[derive(Debug)]
struct UnknownCommand {
    callee: Name,
    stands_alone: bool,
    nearest: Option<&'static str>,
    /// Tells whether a script that was not given may define it.
    may_be_defined: bool,
}

fn why_commands_are_unjudged(game: &Game<'_>, live: &LiveScript<'_>) -> Option<&'static str> {
    let neighbours = game.scripts.around(live);
    let calls = &live.script.content.unknown_calls;
    if calls.iter().all(|call| neighbours.has_function(&call.callee.value)) {
        None
    } else if live.outlined_original.is_some() {
        Some(OUTLINED)
    } else {
        (!game.has_read_declarations(live)).then_some(UNREAD)
    }
}

fn unknown_sound_command(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for live in &game.scripts.live {
        let neighbours = game.scripts.around(live);
        if !game.has_read_declarations(live) {
            continue;
        }
        for call in &live.script.content.unknown_calls {
            let Field { value: callee, span } = &call.callee;
            if neighbours.has_function(callee)
                || neighbours.has_variable(callee)
                || may_be_inherited(live, call)
            {
                continue;
            }
            let facts = UnknownCommand::new(call, game.is_closed_for(live.script.origin));
            let is_doubtful = facts.stands_alone || facts.may_be_defined || game.is_unloaded(live);
            let draft = Draft::in_script(live.script, *span, facts).target(callee);
            drafts.push(draft.at_most_warning(is_doubtful));
        }
    }
    drafts
}

/// Tells whether the base's script may have the same call. An index of version 1 has no unknown
/// calls, but it has the strings that they were given.
fn may_be_inherited(live: &LiveScript<'_>, call: &UnknownCall) -> bool {
    live.outlined_original.is_some_and(|original| {
        call.first_string.as_ref().is_none_or(|string| original.content.values.contains(string))
    })
}

impl UnknownCommand {
    fn new(call: &UnknownCall, knows_all_scripts: bool) -> Self {
        let callee = call.callee.value.clone();
        let written = callee.to_string();
        let nearest = game::nearest(&written, script::command_names());
        // A function may well be named `sound_music_stop2`, but not `sound_music_strat`.
        let is_misspelt = nearest.is_some_and(|command| {
            !written.starts_with(command)
                && strsim::osa_distance(&written.to_ascii_lowercase(), command) <= 1
        });
        let may_be_defined = !knows_all_scripts && !is_misspelt;
        Self { callee, stands_alone: call.stands_alone, nearest, may_be_defined }
    }
}

impl Facts for UnknownCommand {
    fn word(&self) -> Wording {
        let callee = &self.callee;
        let scripts = if self.may_be_defined { "the scripts given" } else { "the level's scripts" };
        let mut wording = Wording::new(
            "no such command",
            format!("`{callee}` is neither a command nor a function of {scripts}"),
        );
        if self.stands_alone {
            wording = wording.effect("The game steps over a word that it does not know.");
        }
        if self.may_be_defined {
            wording = wording
                .help("If one of the game's scripts defines it, give the game with `--base`.");
        }
        match self.nearest {
            Some(nearest) => (wording.help(format!("Did you mean `{nearest}`?")))
                .general_help("Correct the command's name."),
            None => wording,
        }
    }
}

#[derive(Debug)]
struct NeverStarted {
    command: Command,
    name: Name,
    /// Holds a name like it that the level does start.
    nearest: Option<Name>,
    /// Says how sure it is that `nearest` is meant, if that is the key of an ambient.
    safety: Option<Safety>,
}

fn why_stops_are_unjudged(game: &Game<'_>, live: &LiveScript<'_>) -> Option<&'static str> {
    let neighbours = game.scripts.around(live);
    let controls = &live.script.content.controls;
    if controls.iter().all(|control| neighbours.can_start(&control.name.value)) {
        None
    } else if live.outlined_original.is_some() {
        Some(OUTLINED)
    } else {
        (!game.knows_calls_around(live)).then(|| why_unknown(game, live))
    }
}

fn never_started(game: &Game<'_>) -> Vec<Draft> {
    let is_ambient = |name: &Name| game.find_ambient(name).is_some();
    let mut drafts = Vec::new();
    for live in game.scripts.live.iter().filter(|live| live.outlined_original.is_none()) {
        let neighbours = game.scripts.around(live);
        let knows_starts = game.knows_calls_around(live);
        for control in &live.script.content.controls {
            let Field { value: name, span } = &control.name;
            if !name.is_empty() && (!knows_starts || may_have_effect(control, neighbours)) {
                continue;
            }
            let similar = similar_started(name, neighbours);
            // The slip is then in the call that starts it, which has its own finding.
            if is_ambient(name) && similar.iter().any(|start| !is_ambient(start)) {
                continue;
            }
            let command = control.command;
            let ambient = started_ambient(game, name, neighbours);
            let safety = ambient.as_ref().map(|&(_, safety)| safety);
            let nearest = ambient.map(|(key, _)| key).or_else(|| only_nearest(name, &similar));
            let facts = NeverStarted { command, name: name.clone(), nearest, safety };
            drafts
                .push(Draft::in_script(live.script, *span, facts).field(command.name).target(name));
        }
    }
    drafts
}

fn may_have_effect(control: &Control, neighbours: Neighbours<'_>) -> bool {
    let name = &control.name.value;
    // A function's name is a `bad-sound-call`.
    let is_declared = || neighbours.has_variable(name) || neighbours.has_function(name);
    neighbours.can_start(name) || control.is_bare_word && is_declared()
}

fn similar_started<'s>(name: &Name, neighbours: Neighbours<'s>) -> Vec<&'s Name> {
    let name = name.to_ascii_lowercase();
    let tried = neighbours.started().take(limits::SPELLINGS_OF_STARTS);
    let similar: BTreeSet<_> =
        tried.filter(|started| game::slips(&name, started).is_some()).collect();
    Vec::from_iter(similar)
}

fn only_nearest(name: &Name, similar: &[&Name]) -> Option<Name> {
    let spellings = Spellings::new(similar.iter().map(|started| &started[..]));
    Some(similar[spellings.meant_by(&name.to_ascii_lowercase())?].clone())
}

/// Returns the key of the ambient that `name` is a slip for, if the level starts that one.
fn started_ambient(
    game: &Game<'_>,
    name: &Name,
    neighbours: Neighbours<'_>,
) -> Option<(Name, Safety)> {
    let space = Space::Osbd(Kind::Ambient);
    let cause = game.near_miss(space, name).or_else(|| game.misspelling(space, name))?;
    let safety = if cause.is_certain(name) { Safety::Safe } else { Safety::Unsafe };
    (cause.rival.is_none() && neighbours.can_start(&cause.meant.key))
        .then_some((cause.meant.key, safety))
}

impl Facts for NeverStarted {
    fn word(&self) -> Wording {
        let Self { command, name, nearest, .. } = self;
        let verb = if command.action == Action::Stop { "stops" } else { "fades" };
        let command = command.name;
        if name.is_empty() {
            return Wording::new(
                "needs a name",
                format!("`{command}` gets no name, so it {verb} nothing"),
            );
        }
        let wording = Wording::new(
            "the name",
            format!("`{command}` {verb} `{name}`, which no script of its level starts"),
        );
        match nearest {
            Some(nearest) => (wording
                .help(format!("Did you mean `{nearest}`, which the level does start?")))
            .general_help("Use the name that the sound was started with.")
            .suggestion(format!("did you mean `{nearest}`?")),
            None => wording,
        }
    }

    /// A stop must follow its start when that is mended, or the sound would play on.
    fn edit(&self) -> Option<Edit> {
        Some(Edit::Name {
            wrong: self.name.clone(),
            right: self.nearest.clone()?,
            safety: self.safety?,
        })
    }
}
