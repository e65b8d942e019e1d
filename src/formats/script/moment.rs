//! Follows what a run of statements has started, while it is certain how much time has passed.

use super::HastyLine;
use super::calls::{Call, Launch};
use super::commands::{Action, PAUSE};
use super::parameters;

/// Lists commands that are common between two lines of dialogue and return at once. Most have a
/// `_block` twin that waits. Any other command or function may wait, for all we know.
const NEVER_WAITING: [&str; 20] = [
    "ai2_spawn",
    "chr_animate",
    "chr_envanim",
    "cinematic_start",
    "cinematic_stop",
    "cm_anim",
    "cm_interpolate",
    "cm_reset",
    "dmsg",
    "door_jam",
    "door_open",
    "door_unlock",
    "dprint",
    "env_anim",
    "env_setanim",
    "env_show",
    "fade_in",
    "fade_out",
    "particle",
    "playback",
];

#[derive(Default)]
pub struct Moment<'t> {
    /// Holds the line of dialogue that was started last.
    line: Option<&'t str>,
    /// The script has slept for this many ticks since that line started.
    ticks_since_line: u32,
    /// Holds the ambient that was started last.
    ambient: Option<Started<'t>>,
}

struct Started<'t> {
    name: &'t str,
    volume: f64,
}

impl<'t> Moment<'t> {
    /// Forgets everything, as time may pass or another branch may begin.
    pub fn end(&mut self) {
        *self = Self::default();
    }

    /// Returns the line that `call` asks for, if that comes a known time after another.
    pub fn hasty_line(&self, call: &Call<'t>) -> Option<HastyLine> {
        if call.command.action != Action::Say || !call.launch.is_in_line() {
            return None;
        }
        Some(HastyLine {
            line: call.name()?.to_name(),
            previous: self.line?.into(),
            ticks_after: self.ticks_since_line,
        })
    }

    /// Returns the volume of the ambient that `call` names, if that is known.
    pub fn volume_before(&self, call: &Call<'t>) -> Option<f64> {
        let started = self.ambient.as_ref().filter(|_| call.launch.is_in_line())?;
        started.name.eq_ignore_ascii_case(call.name()?.text).then_some(started.volume)
    }

    pub fn after_sound_call(&mut self, call: &Call<'t>) {
        if call.launch != Launch::Direct {
            return self.end();
        }
        let name = call.name().map(|name| name.text);
        match call.command.action {
            Action::Start => {
                let volume = parameters::starting_volume(call);
                self.ambient = name.zip(volume).map(|(name, volume)| Started { name, volume });
            }
            Action::Stop | Action::SetVolume => self.ambient = None,
            Action::Say | Action::SayNow => (self.line, self.ticks_since_line) = (name, 0),
            Action::SayNext => {
                *self = Self { line: name.filter(|&name| name != PAUSE), ..Self::default() };
            }
            Action::ArkInterrupt => self.line = None,
            Action::PlayImpulse | Action::Talk | Action::ArkOverlap => {}
        }
    }

    /// Notes a `sleep`, whose length is `None` if the text does not tell it.
    pub fn after_sleep(&mut self, ticks: Option<u32>) {
        let Some(ticks) = ticks else { return self.end() };
        self.ticks_since_line = self.ticks_since_line.saturating_add(ticks);
        self.ambient = None;
    }

    pub fn after_other_call(&mut self, callee: &str) {
        if !NEVER_WAITING.contains(&callee) {
            self.end();
        }
    }
}
