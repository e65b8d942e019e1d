//! Holds the rules for lines of dialogue. Scripts share one line, which is busy while an ambient
//! speaks.

use super::scripts::{OUTLINED, reasons_of_scripts};
use super::{Draft, Example, Facts, NEVER_SKIPPED, Related, Rule, WARNING, Wording};
use crate::formats::osbd::{Ambient, Record, Track};
use crate::formats::script::{Command, HastyLine};
use crate::formats::sndd::TICKS_PER_SECOND;
use crate::formats::{Field, Name};
use crate::game::{Game, Link, Site};
use crate::input::{Osbd, Place, Script};

pub const RULES: &[Rule] = &[
    Rule {
        name: "dropped-dialogue",
        severity: WARNING,
        what: "`sound_dialog_play` comes directly after another line was started, with nothing \
               between them that waits but `sleep`s that are shorter than that line. If a mod's \
               longer audio is the cause, the finding points at that file.",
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
        skip_reasons: why_lines_are_unjudged,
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

/// Returns the record of an ambient that can be heard, which one outside level 0 cannot.
fn audible_ambient(osbd: &Osbd) -> Option<&Ambient> {
    match osbd.record.as_deref()? {
        Record::Ambient(ambient) if osbd.origin.level == 0 => Some(ambient),
        _ => None,
    }
}

const UNTIMED: &str = "the index does not say which stock lines a longer take would drop (write it \
                       again with `osbd-lint index`)";

#[derive(Debug)]
struct DroppedLine {
    line: Name,
    previous: Name,
    /// It is `None` if no time passes between the two lines.
    overrun: Option<Overrun>,
}

/// A line is still busy when the `sleep`s after it have ended.
#[derive(Debug)]
struct Overrun {
    busy_ticks: f64,
    slept_ticks: u32,
    /// This is the line's SNDD, and where it gets its name.
    sound: (Name, Place),
    is_in_stock_script: bool,
}

/// Tells whether a line keeps the next from playing, unless its ambient or group is not known.
fn keeps_line_busy(game: &Game<'_>, name: &Name) -> Option<bool> {
    let osbd = game.find_ambient(name).filter(|osbd| audible_ambient(osbd).is_some())?;
    if let Some(link) = game.track(osbd, Track::BaseTrack1) {
        link.target_group()?;
    }
    Some(game.heard(osbd).timing_sound().is_some())
}

fn has_untimed_base(game: &Game<'_>) -> bool {
    let mut scripts = game.build.layers().flat_map(|layer| &layer.scripts);
    scripts.any(|script| script.content.lacks_timed_lines)
}

fn why_lines_are_unjudged(game: &Game<'_>) -> Vec<&'static str> {
    let mut reasons = reasons_of_scripts(game, |_, live| {
        let has_lines = !live.script.content.hasty_lines.is_empty();
        (has_lines && live.outlined_original.is_some()).then_some(OUTLINED)
    });
    let mut lines = game.plays.iter().filter(|site| site.dialogue_command().is_some());
    let is_replaced = |site: &Site<'_>| -> Option<bool> {
        let sound = game.heard(game.find_ambient(&site.play.name.value)?).timing_sound()?;
        Some(site.origin.is_base && !sound.origin.is_base)
    };
    if has_untimed_base(game) && lines.any(|site| is_replaced(site) == Some(true)) {
        reasons.push(UNTIMED);
    }
    reasons
}

fn dropped_dialogue(game: &Game<'_>) -> Vec<Draft> {
    // Such a base cannot tell whether a copy of its script has dropped a stock line all along.
    let judges_stock_audio = !has_untimed_base(game);
    let mut drafts = Vec::new();
    for live in game.scripts.live.iter().filter(|live| live.outlined_original.is_none()) {
        let script = live.script;
        // Without a base, a line that the mod lacks is one of the game's.
        let may_be_stock = !game.is_closed_for(script.origin);
        for hasty in &script.content.hasty_lines {
            let overrun = Overrun::of(game, hasty, script, judges_stock_audio);
            let is_at_once = hasty.ticks_after == 0;
            if overrun.is_some()
                || is_at_once && keeps_line_busy(game, &hasty.previous).unwrap_or(may_be_stock)
            {
                let Field { value: line, span } = &hasty.line;
                let facts =
                    DroppedLine { line: line.clone(), previous: hasty.previous.clone(), overrun };
                drafts.push(Draft::in_script(script, *span, facts).target(line));
            }
        }
    }
    drafts
}

impl Overrun {
    fn of(
        game: &Game<'_>,
        hasty: &HastyLine,
        script: &Script,
        judges_stock_audio: bool,
    ) -> Option<Self> {
        let slept_ticks = Some(hasty.ticks_after).filter(|&ticks| ticks > 0)?;
        let heard = game.heard(game.find_ambient(&hasty.previous)?);
        let sound =
            heard.timing_sound().filter(|sound| judges_stock_audio || !sound.origin.is_base)?;
        Some(Self {
            busy_ticks: heard.busy_ticks().filter(|&ticks| ticks > f64::from(slept_ticks))?,
            slept_ticks,
            sound: (sound.name.clone(), sound.place),
            is_in_stock_script: !script.origin.is_in_mod(),
        })
    }
}

impl Facts for DroppedLine {
    fn word(&self) -> Wording {
        let Self { line, previous, overrun } = self;
        let Some(Overrun { busy_ticks, slept_ticks, is_in_stock_script, .. }) = overrun else {
            let predicate = format!(
                "`sound_dialog_play` drops `{line}`, as nothing waits for `{previous}` to end"
            );
            return Wording::new("never heard", predicate);
        };
        let [length, room] =
            [*busy_ticks, f64::from(*slept_ticks)].map(|ticks| ticks / f64::from(TICKS_PER_SECOND));
        let predicate = format!(
            "`sound_dialog_play` drops `{line}`, as `{previous}` lasts {length:.2} s and the script sleeps for only {room:.2} s"
        );
        let (script, general) = match is_in_stock_script {
            true => (
                "ship a copy of the script",
                "Shorten the take, or ship a copy of the script that waits for it.",
            ),
            false => ("change the script", "Shorten the take, or make the script wait for it."),
        };
        let help = format!(
            "Cut the take of `{previous}` to {:.2} s, or {script} to play `{line}` with `sound_dialog_play_block`.",
            (room * 100.0).floor() / 100.0
        );
        Wording::new("never heard", predicate).help(help).general_help(general)
    }

    fn related(&self) -> Vec<Related> {
        let sounds = self.overrun.iter().map(|overrun| &overrun.sound);
        sounds
            .map(|(name, place)| Related::named(*place, format!("`{name}` is too long")))
            .collect()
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
        let loops = game.below(osbd).iter().any(Link::loops);
        let ambient = audible_ambient(osbd).filter(|_| loops)?;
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
