//! Rules for lines of dialogue. Scripts share one line, which is busy while an ambient speaks.

use foldhash::HashMap;

use super::scripts::{OUTLINED, reasons_of_scripts};
use super::{Draft, Example, Facts, NEVER_SKIPPED, Related, Rule, WARNING, Wording};
use crate::formats::osbd::{Ambient, Record};
use crate::formats::script::Command;
use crate::formats::{Field, Name};
use crate::game::{Game, LiveScript};
use crate::input::{Osbd, Place, RecordId};

pub const RULES: &[Rule] = &[
    Rule {
        name: "dropped-dialogue",
        severity: WARNING,
        what: "`sound_dialog_play` comes directly after another line was started, with nothing \
               between them that waits.",
        why: "The first line is still playing, so the game drops the second.",
        help: "Use `sound_dialog_play_block` to wait for the first line, or \
               `sound_dialog_play_interrupt` to cut it off.",
        example: Example {
            note: "The second line must wait for the first.",
            faulty: "
                IGMD/lab/lab_main.bsl
                    sound_dialog_play line_01
                    sound_dialog_play line_02",
            mended: "
                IGMD/lab/lab_main.bsl
                    sound_dialog_play line_01
                    sound_dialog_play_block line_02",
        },
        check: dropped_dialogue,
        skip_reasons: |game| reasons_of_scripts(game, why_lines_are_unjudged),
    },
    Rule {
        name: "endless-dialogue",
        severity: WARNING,
        what: "A script plays an ambient that lacks `PlayOnce` as a line of dialogue.",
        why: "The line loops on. Once its duration has passed, no dialogue command can stop it.",
        help: "Add `PlayOnce` to the ambient's flags. If it is meant to loop, start it with \
               `sound_ambient_start`.",
        example: Example {
            note: "The line's ambient was copied from one that loops.",
            faulty: "
                OSBDgreeting.amb.xml
                    <Flags>CanPan</Flags>
                IGMD/lab/lab_main.bsl
                    sound_dialog_play greeting",
            mended: "
                OSBDgreeting.amb.xml
                    <Flags>PlayOnce CanPan</Flags>
                IGMD/lab/lab_main.bsl
                    sound_dialog_play greeting",
        },
        check: endless_dialogue,
        skip_reasons: NEVER_SKIPPED,
    },
];

/// The record of an ambient that can be heard, which one outside level 0 cannot.
fn audible_ambient(osbd: &Osbd) -> Option<&Ambient> {
    match osbd.record.as_deref()? {
        Record::Ambient(ambient) if osbd.origin.level == 0 => Some(ambient),
        _ => None,
    }
}

#[derive(Debug)]
struct DroppedLine {
    line: Name,
    previous: Name,
}

/// Tells which ambients keep the line busy. It remembers each group, since many may share one.
struct Speakers<'g, 'a> {
    game: &'g Game<'a>,
    has_audio: HashMap<RecordId, bool>,
}

impl Speakers<'_, '_> {
    /// The line is free again at once unless base track 1 has a SNDD. `None` if the ambient or
    /// that group is not known.
    fn keeps_line_busy(&mut self, name: &Name) -> Option<bool> {
        let game = self.game;
        let track = &audible_ambient(game.find_ambient(name)?)?.base_track1.value;
        if track.is_empty() {
            return Some(false);
        }
        let (osbd, group) = game.group(track)?;
        let has_audio = || game.timing_sound(group).is_some();
        Some(*self.has_audio.entry(osbd.record_id).or_insert_with(has_audio))
    }
}

fn why_lines_are_unjudged(_: &Game<'_>, live: &LiveScript<'_>) -> Option<&'static str> {
    let has_lines = !live.script.content.hasty_lines.is_empty();
    (has_lines && live.outlined_original.is_some()).then_some(OUTLINED)
}

fn dropped_dialogue(game: &Game<'_>) -> Vec<Draft> {
    let mut speakers = Speakers { game, has_audio: HashMap::default() };
    let mut drafts = Vec::new();
    for live in game.scripts.live.iter().filter(|live| live.outlined_original.is_none()) {
        // Without a base, a line that the mod lacks is one of the game's.
        let may_be_stock = !game.is_closed_for(live.script.origin);
        for hasty in &live.script.content.hasty_lines {
            if speakers.keeps_line_busy(&hasty.previous).unwrap_or(may_be_stock) {
                let Field { value: line, span } = &hasty.line;
                let facts = DroppedLine { line: line.clone(), previous: hasty.previous.clone() };
                drafts.push(Draft::in_script(live.script, *span, facts).target(line));
            }
        }
    }
    drafts
}

impl Facts for DroppedLine {
    fn word(&self) -> Wording {
        let Self { line, previous } = self;
        Wording::new(
            "never heard",
            format!("`sound_dialog_play` drops `{line}`, as nothing waits for `{previous}` to end"),
        )
    }
}

#[derive(Debug)]
struct EndlessLine {
    command: Command,
    line: Name,
    ambient: Name,
    flags: Place,
}

fn endless_dialogue(game: &Game<'_>) -> Vec<Draft> {
    let drafts = game.plays.iter().filter_map(|playing| {
        let command = playing.dialogue_command()?;
        let osbd = playing.target?.osbd;
        let ambient = audible_ambient(osbd).filter(|ambient| loops(ambient))?;
        let facts = EndlessLine {
            command,
            line: playing.play.name.value.clone(),
            ambient: osbd.name.clone(),
            flags: osbd.at(ambient.flags.span),
        };
        Some(Draft::at_playing(playing, facts))
    });
    drafts.collect()
}

/// Only the base tracks repeat.
fn loops(ambient: &Ambient) -> bool {
    let has_base_track =
        !ambient.base_track1.value.is_empty() || !ambient.base_track2.value.is_empty();
    has_base_track && !ambient.plays_once()
}

impl Facts for EndlessLine {
    fn word(&self) -> Wording {
        let Self { command, line, .. } = self;
        Wording::new(
            "loops without end",
            format!("`{}` plays the ambient `{line}`, which lacks `PlayOnce`", command.name),
        )
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::shown(self.flags, format!("the flags of `{}`", self.ambient))]
    }
}
