//! Stores a script's calls in an index, beside the sounds that they play.
//!
//! The rules need these to know a stock fault again in a mod's copy of the script, and `diff`
//! to compare the two.

use serde::{Deserialize, Serialize};

use super::cells::Text;
use super::scripts::FaultCell;
use crate::formats::script::{
    Command, Control, HastyLine, Script, UnknownCall, Volume, WordAsNumber,
};
use crate::formats::{Field, Name};

#[derive(Debug, Serialize, Deserialize)]
pub struct Calls {
    /// Holds the command, the name that it stops or fades, and whether that may be a variable.
    controls: Vec<(Command, Text, bool)>,
    /// Holds the command, the name, the volume and the seconds of a fade.
    volumes: Vec<(Command, Text, f32, f32)>,
    /// Holds the callee, and whether it stands alone.
    unknown: Vec<(Text, bool)>,
    /// Holds the line, and the one before it.
    hasty_lines: Vec<(Text, Text)>,
    /// Holds the line, the one before it, and the ticks between them. Version 2 has none.
    timed_lines: Option<Vec<(Text, Text, u32)>>,
    /// Holds the word, and its fault if it is no variable.
    words_as_numbers: Vec<(Text, FaultCell)>,
    meant_names: Vec<Text>,
}

impl Calls {
    pub fn of(script: &Script, names_a_sound: impl Fn(&Name) -> bool) -> Self {
        let text = |field: &Field<Name>| Text::from(&field.value);
        Self {
            controls: (script.controls.iter())
                .map(|call| (call.command, text(&call.name), call.is_bare_word))
                .collect(),
            volumes: (script.volumes.iter())
                .map(|call| (call.command, Text::from(&call.name), call.volume, call.seconds))
                .collect(),
            unknown: (script.unknown_calls.iter())
                .map(|call| (text(&call.callee), call.stands_alone))
                .collect(),
            hasty_lines: (script.hasty_lines.iter())
                .filter(|hasty| hasty.ticks_after == 0)
                .map(|hasty| (text(&hasty.line), Text::from(&hasty.previous)))
                .collect(),
            timed_lines: Some(
                (script.hasty_lines.iter())
                    .filter(|hasty| hasty.ticks_after > 0)
                    .map(|hasty| {
                        (text(&hasty.line), Text::from(&hasty.previous), hasty.ticks_after)
                    })
                    .collect(),
            ),
            words_as_numbers: (script.words_as_numbers.iter())
                .map(|passed| (Text::from(&passed.word), FaultCell::from(&passed.fault)))
                .collect(),
            meant_names: (script.meant_names.iter())
                .filter(|name| names_a_sound(name))
                .map(Text::from)
                .collect(),
        }
    }

    /// Returns a script that holds these calls and nothing else.
    pub fn to_script(&self) -> Script {
        let field = |text: &Text| Field::implied(Name::from(text));
        let controls = self.controls.iter().map(|&(command, ref name, is_bare_word)| Control {
            command,
            name: field(name),
            is_bare_word,
        });
        let volumes = self.volumes.iter().map(|&(command, ref name, volume, seconds)| Volume {
            command,
            name: name.into(),
            volume,
            seconds,
        });
        let unknown_calls = self.unknown.iter().map(|(callee, stands_alone)| UnknownCall {
            callee: field(callee),
            stands_alone: *stands_alone,
            first_string: None,
        });
        let at_once = self.hasty_lines.iter().map(|(line, previous)| (line, previous, 0));
        let timed = self
            .timed_lines
            .iter()
            .flatten()
            .map(|(line, previous, ticks)| (line, previous, *ticks));
        let hasty_lines = at_once.chain(timed).map(|(line, previous, ticks_after)| HastyLine {
            line: field(line),
            previous: previous.into(),
            ticks_after,
        });
        Script {
            controls: controls.collect(),
            volumes: volumes.collect(),
            unknown_calls: unknown_calls.collect(),
            hasty_lines: hasty_lines.collect(),
            lacks_timed_lines: self.timed_lines.is_none(),
            words_as_numbers: (self.words_as_numbers.iter())
                .map(|(word, fault)| WordAsNumber { word: word.into(), fault: fault.into() })
                .collect(),
            meant_names: self.meant_names.iter().map(Name::from).collect(),
            ..Script::default()
        }
    }
}
