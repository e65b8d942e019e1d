//! Describes what can be wrong with a script.

use super::commands::{Action, Command};
use super::tokens::Token;
use crate::formats::Span;
use crate::formats::fault::{Fault, FaultKind};
use crate::formats::osbd::Kind;

/// Says what is wrong with a script. In each variant, `command` is the sound command at fault.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ScriptFault {
    // These stop the game from loading the script.
    #[error("it starts with a {encoding} byte order mark")]
    ByteOrderMark { encoding: &'static str },
    #[error("it is saved as UTF-16, and the game stops reading at its first NUL byte")]
    Utf16,
    #[error("the game stops reading at a NUL byte, and there is text after it")]
    TextAfterNul,
    #[error("{} is not allowed outside a string or comment", describe(*.0))]
    StrayCharacter(char),
    #[error("a `(` is never closed")]
    UnclosedParenthesis,
    #[error("a `{{` is never closed")]
    UnclosedBrace,
    #[error("`{keyword}` is a syntax error among the arguments of `{callee}`")]
    KeywordAsArgument { callee: String, keyword: String },
    #[error("`{mark}` is a syntax error among the arguments of `{callee}`")]
    MarkAsArgument { callee: String, mark: String },
    #[error("a comma is missing between the arguments of `{command}`")]
    MissingComma { command: &'static str },
    #[error("an argument of `{command}` is empty")]
    EmptyArgument { command: &'static str },
    #[error("the call of `{callee}` goes on after its `)`")]
    UnendedCall { callee: String },
    #[error("`{command}` stands in the middle of another statement")]
    MisplacedCommand { command: &'static str },

    // With these the script loads, but a call does not do what it seems to.
    #[error("`{command}` gets a number for its name, which ends the script")]
    NumberAsName { command: &'static str, number: String, written: String },
    #[error("`{command}` gets the dot in `{written}` as a number: a volume of 0, if it takes one")]
    DotInName { command: &'static str, stem: String, written: String },
    #[error("the comment after `{callee}` swallows the next line")]
    SwallowedLine { callee: String },
    #[error("`{command}` is passed to `{callee}` as text, and does not run")]
    CommandAsArgument { command: &'static str, callee: String },
    #[error("`{command}` gets no name, and plays nothing")]
    NoName { command: &'static str },
    #[error("`{command}` gets no volume, and takes that as 0")]
    NoVolume { command: &'static str },
    #[error("`{command}` drops the volume `{written}`, and plays at full volume")]
    DroppedVolume { command: &'static str, written: String },
    #[error("`{command}` gets `{written}` for its volume, which ends the function and its callers")]
    RefusedVolume { command: &'static str, written: String },
    #[error("`{command}` drops the fade time `{written}`, and changes the volume at once")]
    DroppedSeconds { command: &'static str, written: String },
    #[error(
        "`{command}` takes a volume from 0 to 1, so {volume} counts as {}",
        volume.clamp(0.0, 1.0)
    )]
    VolumeOutOfRange { command: &'static str, volume: f64 },
    #[error("a fade to {volume} over {seconds} seconds is too slow for the game, and never moves")]
    SlowFade { volume: f64, seconds: f64, longest: f64 },
    #[error("`{}` drops `{written}`, which is one argument too many", command.name)]
    ExtraArgument { command: Command, written: String },
    #[error("`chr_talk` with a priority plays nothing, or plays at a priority left to chance")]
    TalkPriority,
    #[error("`sound_dialog_play_block` cannot wait here, and probably crashes the game")]
    CannotWait,
}

impl ScriptFault {
    pub(super) fn at(self, span: Span) -> Fault {
        Fault::at(span, self)
    }

    /// Returns a code that baselines and indexes store, so it never changes.
    fn code(&self) -> &'static str {
        match self {
            Self::ByteOrderMark { .. } => "byte-order-mark",
            Self::Utf16 => "utf-16",
            Self::TextAfterNul => "text-after-nul",
            Self::StrayCharacter(_) => "stray-character",
            Self::UnclosedParenthesis | Self::UnclosedBrace => "unclosed-bracket",
            Self::KeywordAsArgument { .. }
            | Self::MarkAsArgument { .. }
            | Self::MissingComma { .. }
            | Self::EmptyArgument { .. }
            | Self::UnendedCall { .. }
            | Self::MisplacedCommand { .. } => "syntax",
            Self::NumberAsName { .. } => "number-as-name",
            Self::DotInName { .. } => "dot-in-name",
            Self::SwallowedLine { .. } => "swallowed-line",
            Self::CommandAsArgument { .. } => "command-as-argument",
            Self::NoName { .. } => "no-name",
            Self::NoVolume { .. } => "no-volume",
            Self::DroppedVolume { .. } | Self::RefusedVolume { .. } => "volume-not-a-number",
            Self::DroppedSeconds { .. } => "seconds-not-a-number",
            Self::VolumeOutOfRange { .. } => "volume-out-of-range",
            Self::SlowFade { .. } => "slow-fade",
            Self::ExtraArgument { .. } => "extra-argument",
            Self::TalkPriority => "talk-priority",
            Self::CannotWait => "cannot-wait",
        }
    }
}

impl FaultKind for ScriptFault {
    fn label(&self) -> String {
        let label = match self {
            Self::ByteOrderMark { .. } => "an invisible mark precedes this",
            Self::Utf16 => "each character takes two bytes",
            Self::TextAfterNul => "the game reads no further",
            Self::StrayCharacter(_) => "stray character",
            Self::UnclosedParenthesis | Self::UnclosedBrace => "opened here",
            Self::KeywordAsArgument { .. } | Self::MarkAsArgument { .. } => "not allowed here",
            Self::MissingComma { .. } => "no comma before this",
            Self::EmptyArgument { .. } => "nothing before this comma",
            Self::UnendedCall { .. } => "expected `;` or a line end",
            Self::MisplacedCommand { .. } | Self::CommandAsArgument { .. } => "not read as a call",
            Self::NumberAsName { number, .. } => return format!("`{number}` is read as a number"),
            Self::DotInName { .. } => "the name ends at the dot",
            Self::SwallowedLine { .. } => "this comment takes the line end with it",
            Self::NoName { .. } => "needs a name",
            Self::NoVolume { .. } => "needs a volume",
            Self::DroppedVolume { .. }
            | Self::RefusedVolume { .. }
            | Self::DroppedSeconds { .. } => "not a number",
            Self::VolumeOutOfRange { .. } => "out of range",
            Self::SlowFade { .. } => "too long",
            Self::ExtraArgument { .. } => "has no effect",
            Self::TalkPriority => "the game mishandles this",
            Self::CannotWait => "forked, or scheduled at 0",
        };
        label.into()
    }

    fn help(&self) -> Option<String> {
        Some(match self {
            Self::ByteOrderMark { .. } | Self::Utf16 => {
                "Save the file as ANSI, or as UTF-8 without a byte order mark (BOM).".into()
            }
            Self::TextAfterNul => "Remove the NUL byte, which many editors do not show.".into(),
            Self::StrayCharacter(character) => help_with_stray(*character).into(),
            Self::UnclosedParenthesis => {
                "Add the `)`. If it is there, look for a string that lacks its closing `\"`.".into()
            }
            Self::UnclosedBrace => "Add the `}` of this block, or of one inside it.".into(),
            Self::KeywordAsArgument { keyword, .. } => {
                format!("`{keyword}` is a keyword. As a name, it needs quotes.")
            }
            Self::MarkAsArgument { callee, mark } => format!(
                "Without parentheses, a call runs to the line end. Write `{callee}(...);`, or \
                 drop the `{mark}`."
            ),
            Self::MissingComma { .. } => {
                "Put a comma between arguments, and quotes around a name that has a blank.".into()
            }
            Self::EmptyArgument { .. } => "Add the argument, or drop the comma.".into(),
            Self::UnendedCall { .. } => {
                "Put all the arguments inside the parentheses, and end the call with `;`.".into()
            }
            Self::MisplacedCommand { .. } => {
                "Put the call on a line of its own, and look for a missing `)` before it.".into()
            }
            Self::NumberAsName { written, .. } => {
                format!("If this is the sound's name, quote it: `\"{written}\"`.")
            }
            Self::DotInName { stem, .. } => format!("Leave off the extension: `{stem}`."),
            Self::SwallowedLine { .. } => {
                "Move the comment to a line of its own, or end the call with `(...);`.".into()
            }
            Self::CommandAsArgument { .. } => {
                "Put the call on a line of its own. If it is meant as text, quote it.".into()
            }
            Self::NoName { .. } => "Give the sound's name, on the same line.".into(),
            Self::NoVolume { .. } => "Add a volume from 0 to 1 after the name.".into(),
            Self::DroppedVolume { command, .. }
            | Self::RefusedVolume { command, .. }
            | Self::DroppedSeconds { command, .. } => format!(
                "Write a number without quotes. A variable is read only inside parentheses: \
                 `{command}(...);`."
            ),
            Self::VolumeOutOfRange { .. } => "Write 1 for full volume, and 0 for silence.".into(),
            Self::SlowFade { longest, .. } => format!(
                "A fade must move by 0.06 a second or more. Give this one at most {longest} \
                 seconds, or fade in steps."
            ),
            Self::ExtraArgument { command, .. } => match command.action {
                Action::Start | Action::Stop => "Remove it. To fade a sound, use \
                                                 `sound_music_volume NAME VOLUME SECONDS`."
                    .into(),
                _ => "Remove it.".into(),
            },
            Self::TalkPriority => "Remove the fifth argument.".into(),
            Self::CannotWait => "Put the call in a function, and fork that function.".into(),
        })
    }

    fn replacement(&self) -> Option<String> {
        let Self::DotInName { stem, written, .. } = self else { return None };
        let suffix = written.strip_prefix(stem.as_str())?;
        Kind::ALL
            .iter()
            .any(|kind| suffix.eq_ignore_ascii_case(kind.suffix()))
            .then(|| stem.clone())
    }

    fn wrong_name(&self) -> Option<&str> {
        let Self::DotInName { written, .. } = self else { return None };
        Some(written)
    }

    fn field(&self) -> Option<&str> {
        Some(self.code())
    }
}

/// Returns the text of some tokens, cut to a length that suits a message.
pub fn excerpt(tokens: &[Token<'_>]) -> String {
    tokens.iter().flat_map(|token| token.text.chars()).take(64).collect()
}

fn describe(character: char) -> String {
    match character {
        '!'..='~' => format!("`{character}`"),
        char::REPLACEMENT_CHARACTER => "a byte that is not ASCII".into(),
        _ => format!("U+{:04X}", u32::from(character)),
    }
}

fn help_with_stray(character: char) -> &'static str {
    match character {
        '/' => "A comment starts with `#`; BSL has no `//` or `/* */`.",
        '\'' | '\u{2018}' | '\u{2019}' | '\u{201C}' | '\u{201D}' => {
            "Use straight double quotes: `\"`."
        }
        '\u{A0}' => "Replace this no-break space with a plain one.",
        _ => "Remove it, or put it in a string or after a `#`.",
    }
}
