//! Rules for lines of dialogue. Scripts share one line, which is busy while an ambient speaks.

use super::scripts::{OUTLINED, reasons_of_scripts};
use super::{Draft, Example, Facts, NEVER_SKIPPED, Related, Rule, WARNING, Wording};
use crate::formats::osbd::{Ambient, Record, Track};
use crate::formats::script::Command;
use crate::formats::{Field, Name};
use crate::game::{Game, LiveScript};
use crate::input::{Osbd, Place};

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

/// Tells whether a line keeps the next from playing, unless its ambient or group is not known.
fn keeps_line_busy(game: &Game<'_>, name: &Name) -> Option<bool> {
    let osbd = game.find_ambient(name).filter(|osbd| audible_ambient(osbd).is_some())?;
    if let Some(link) = game.track(osbd, Track::BaseTrack1) {
        link.target_group()?;
    }
    Some(game.heard(osbd).timing_sound().is_some())
}

fn why_lines_are_unjudged(_: &Game<'_>, live: &LiveScript<'_>) -> Option<&'static str> {
    let has_lines = !live.script.content.hasty_lines.is_empty();
    (has_lines && live.outlined_original.is_some()).then_some(OUTLINED)
}

fn dropped_dialogue(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for live in game.scripts.live.iter().filter(|live| live.outlined_original.is_none()) {
        // Without a base, a line that the mod lacks is one of the game's.
        let may_be_stock = !game.is_closed_for(live.script.origin);
        for hasty in &live.script.content.hasty_lines {
            if keeps_line_busy(game, &hasty.previous).unwrap_or(may_be_stock) {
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
    let drafts = game.plays.iter().filter_map(|site| {
        let command = site.dialogue_command()?;
        let osbd = site.target.ok()?;
        let ambient = audible_ambient(osbd).filter(|ambient| loops(ambient))?;
        let facts = EndlessLine {
            command,
            line: site.play.name.value.clone(),
            ambient: osbd.name.clone(),
            flags: osbd.at(ambient.flags.span),
        };
        Some(Draft::at_site(site, facts))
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
