//! Reads the English labels that older indexes and baselines stored in place of codes.

use crate::formats::play::{PlayField, Speech};
use crate::formats::script::Command;

/// Returns the code of the script fault that indexes and baselines of version 1 knew by this label.
pub fn code_of_version_1_label(label: &str) -> &str {
    match label {
        "the name ends at the dot" => "dot-in-name",
        "this comment takes the line end with it" => "swallowed-line",
        "an invisible mark precedes this" => "byte-order-mark",
        "stray character" => "stray-character",
        "not allowed here" => "syntax",
        _ if label.ends_with("` is read as a number") => "number-as-name",
        _ => label,
    }
}

/// Returns the field of a play that versions 1 and 2 knew by this label.
pub fn field_of_version_2_label(label: &str) -> PlayField {
    let number = |word: &str| word.parse().unwrap_or_default();
    let speech = |id: &str, speech| PlayField::Speech(id.into(), speech);
    match label.split(' ').collect::<Vec<_>>()[..] {
        ["frame", frame] => PlayField::Frame(number(frame)),
        ["action", action] => PlayField::Action(number(action)),
        ["SNDG", ref id @ ..] => PlayField::Placed(id.join(" ")),
        ["NEUT", ref id @ .., "trigger", "speech"] => speech(&id.join(" "), Speech::Trigger),
        ["NEUT", ref id @ .., "abort", "speech"] => speech(&id.join(" "), Speech::Abort),
        ["NEUT", ref id @ .., "enemy", "speech"] => speech(&id.join(" "), Speech::Enemy),
        ["NEUT", ref id @ .., "line", line] => speech(&id.join(" "), Speech::Line(number(line))),
        ["assignment", target] => PlayField::Assignment(target.into()),
        ["sound", "row"] => PlayField::ImpactRow,
        ["fly-by", "sound"] => PlayField::FlyBy,
        [event, "event"] => PlayField::Event(event.into()),
        _ => match (label.split_once(" on "), Command::named(label)) {
            (Some((impact, material)), _) => PlayField::Impact(impact.into(), material.into()),
            (None, Some(command)) => PlayField::Command(command),
            _ if label.starts_with(char::is_uppercase) => {
                PlayField::Element(label.to_owned().into())
            }
            _ => PlayField::Setting(label.replace(' ', "_").into()),
        },
    }
}
