//! Splits the arguments of a sound call, in either of the two styles.

use super::commands::Command;
use super::cursor::depth_after;
use super::fault::{ScriptFault, excerpt};
use super::tokens::{Class, Token};
use crate::formats::Fault;

/// The tokens of one argument.
pub type Argument<'t> = Vec<Token<'t>>;

/// Old-style arguments stand between blanks: `sound_music_start hum 0.5`.
pub fn split_old_style<'t>(
    command: Command,
    tokens: &[Token<'t>],
) -> Result<Vec<Argument<'t>>, Fault> {
    let arguments: Vec<Argument<'t>> = tokens.chunk_by(Token::touches).map(Vec::from).collect();
    let name = arguments.get(command.name_position()).and_then(|name| name.first());
    let keyword_as_name = name.filter(|name| name.class == Class::Keyword);
    match keyword_as_name.or_else(|| tokens.iter().find(|token| is_refused_in_old_style(token))) {
        Some(refused) => Err(refusal(command.name.into(), refused)),
        None => Ok(arguments),
    }
}

pub fn is_refused_in_old_style(token: &Token<'_>) -> bool {
    token.class == Class::Keyword && !token.is_bool() || token.is_any(&[",", ";", "}"])
}

/// The syntax error of a token that cannot be an argument of `callee`.
pub fn refusal(callee: String, token: &Token<'_>) -> Fault {
    let text = excerpt(&[*token]);
    let fault = match token.class {
        Class::Keyword => ScriptFault::KeywordAsArgument { callee, keyword: text },
        _ => ScriptFault::MarkAsArgument { callee, mark: text },
    };
    fault.at(token.span)
}

/// New-style arguments are expressions between commas: `sound_music_start("hum", 0.5);`.
pub fn split_new_style<'t>(
    command: Command,
    tokens: &[Token<'t>],
) -> Result<Vec<Argument<'t>>, Fault> {
    refuse_commands(tokens)?;
    let mut arguments = Vec::new();
    let mut argument = Argument::new();
    let mut depth = 0;
    for token in tokens.iter().filter(|token| token.class != Class::LineEnd) {
        depth = depth_after(token, depth);
        let ends_argument = depth == 0 && token.is(",");
        match argument.last() {
            None if ends_argument => {
                return Err(ScriptFault::EmptyArgument { command: command.name }.at(token.span));
            }
            None if token.class == Class::Keyword && !token.is_bool() && !token.is("void") => {
                return Err(refusal(command.name.into(), token));
            }
            Some(_) if ends_argument => arguments.push(std::mem::take(&mut argument)),
            Some(previous) if lacks_comma(previous, token) => {
                return Err(ScriptFault::MissingComma { command: command.name }.at(token.span));
            }
            _ => argument.push(*token),
        }
    }
    if !argument.is_empty() {
        arguments.push(argument);
    }
    Ok(arguments)
}

/// Fails at the first sound command among tokens where no call can stand.
pub fn refuse_commands(tokens: &[Token<'_>]) -> Result<(), Fault> {
    tokens.iter().try_for_each(|token| match Command::of(token) {
        Some(command) => {
            Err(ScriptFault::MisplacedCommand { command: command.name }.at(token.span))
        }
        None => Ok(()),
    })
}

fn lacks_comma(left: &Token<'_>, right: &Token<'_>) -> bool {
    let is_quoted = left.class == Class::String || right.class == Class::String;
    // `hum.amb` and `2nd` are meant as one name, and `level -1` as a subtraction.
    let is_one_value = !is_quoted && (left.touches(right) || right.text.starts_with('-'));
    (left.is_operand() || left.is(")")) && right.is_operand() && !is_one_value
}
