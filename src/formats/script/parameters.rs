//! Checks the arguments that follow the name in a sound call: volumes, fade times and extras.

use super::calls::{Call, Style};
use super::commands::{Action, Parameter};
use super::fault::{ScriptFault, excerpt};
use super::tokens::{Class, Token, span_of};
use super::{Script, Volume, WordAsNumber};

/// A fade that would change the volume by less than this in a second never moves.
const SLOWEST_FADE: f64 = 0.06;

/// Returns the volume at which a `_start` call plays, if the text tells.
pub fn starting_volume(call: &Call<'_>) -> Option<f64> {
    match call.argument(Parameter::Volume) {
        Some(volume) => Some(number(volume)?.clamp(0.0, 1.0)),
        None => Some(1.0),
    }
}

/// Returns the call's volume, if the command takes one and the text gives it as a number.
fn volume_of(call: &Call<'_>) -> Option<Volume> {
    let command = call.command;
    let volume = match command.action {
        Action::Start | Action::PlayImpulse => starting_volume(call)?,
        _ => number(call.argument(Parameter::Volume)?)?.clamp(0.0, 1.0),
    };
    let seconds = call.argument(Parameter::Seconds).map_or(Some(0.0), number)? as f32;
    let name = call.name()?.text.into();
    seconds.is_finite().then_some(Volume { command, name, volume: volume as f32, seconds })
}

impl Script {
    /// Adds the volume and faults of a call whose name is in order. `is_local` tells the function's
    /// own variables, and `volume_before` is the volume of the sound that the call names.
    pub(super) fn check_parameters(
        &mut self,
        call: &Call<'_>,
        is_local: impl Fn(&str) -> bool,
        volume_before: Option<f64>,
    ) {
        let command = call.command;
        self.volumes.extend(volume_of(call));
        for (&parameter, argument) in command.parameters().iter().zip(&call.arguments) {
            let [token] = argument.as_slice() else { continue };
            let Some(fault) = value_fault(call, parameter, token) else { continue };
            let fault = fault.at(token.span);
            if call.style == Style::Old || token.class != Class::Word {
                self.bad_calls.push(fault);
            } else if !is_local(token.text) {
                self.words_as_numbers.push(WordAsNumber { word: token.text.into(), fault });
            }
        }
        if command.action == Action::SetVolume && call.argument(Parameter::Volume).is_none() {
            self.bad_calls.push(ScriptFault::NoVolume { command: command.name }.at(call.span));
        }
        if let Some(seconds) = call.argument(Parameter::Seconds) {
            let fault = slow_fade(call, volume_before);
            self.bad_calls.extend(fault.map(|fault| fault.at(span_of(seconds))));
        }
        if let Some(extra) = call.arguments.get(command.parameters().len()) {
            let fault = match command.action {
                Action::Talk => ScriptFault::TalkPriority,
                _ => ScriptFault::ExtraArgument { command, written: excerpt(extra) },
            };
            self.bad_calls.push(fault.at(span_of(extra)));
        }
    }
}

/// Returns what is wrong with `token` as the value of `parameter`, taking a bare word as a string.
fn value_fault(call: &Call<'_>, parameter: Parameter, token: &Token<'_>) -> Option<ScriptFault> {
    let command = call.command.name;
    let is_no_number = token.is_text() || token.is_bool();
    let written = excerpt(&[*token]);
    match parameter {
        Parameter::Volume if is_no_number && call.command.action == Action::SetVolume => {
            Some(ScriptFault::RefusedVolume { command, written })
        }
        Parameter::Volume if is_no_number => Some(ScriptFault::DroppedVolume { command, written }),
        Parameter::Volume => {
            let volume = number(&[*token]).filter(|volume| !(0.0..=1.0).contains(volume))?;
            Some(ScriptFault::VolumeOutOfRange { command, volume })
        }
        Parameter::Seconds if is_no_number => {
            Some(ScriptFault::DroppedSeconds { command, written })
        }
        Parameter::Seconds | Parameter::Name | Parameter::Other => None,
    }
}

fn slow_fade(call: &Call<'_>, volume_before: Option<f64>) -> Option<ScriptFault> {
    let seconds = number(call.argument(Parameter::Seconds)?)?;
    let volume = number(call.argument(Parameter::Volume)?).map(|volume| volume.clamp(0.0, 1.0))?;
    // From an unknown volume, the fade is given the longest way that it could have.
    let distance = volume_before.map_or(volume.max(1.0 - volume), |before| (before - volume).abs());
    // The margin keeps a fade of exactly the slowest speed from being rounded below it.
    let limit = distance / SLOWEST_FADE + 1e-6;
    let longest = (limit * 10.0).floor() / 10.0;
    (distance > 0.0 && seconds > limit).then_some(ScriptFault::SlowFade {
        volume,
        seconds,
        longest,
    })
}

/// Returns the value of an argument that is a plain number.
fn number(argument: &[Token<'_>]) -> Option<f64> {
    match argument {
        [token] if token.class == Class::Number => token.text.trim_start_matches('f').parse().ok(),
        _ => None,
    }
}
