//! Splits the arguments of a sound call, in either of the two styles.

use super::commands::Command;
use super::cursor::depth_after;
use super::fault::{ScriptFault, excerpt};
use super::tokens::{Class, Token};
use crate::formats::Fault;

/// Holds the tokens of one argument.
pub type Argument<'t> = Vec<Token<'t>>;

/// Lists the commands that print their first argument, which may well be a sound command's name.
const PRINTING_COMMANDS: [&str; 2] = ["dprint", "dmsg"];

/// Splits a call such as `sound_music_start hum 0.5`, in which each token is an argument. Tokens
/// that touch are kept together up to the name, so that a name which lacks its quotes can be told.
pub fn split_old_style<'t>(
    command: Command,
    tokens: &[Token<'t>],
) -> Result<Vec<Argument<'t>>, Fault> {
    let mut written = tokens.chunk_by(Token::touches);
    let through_name = written.by_ref().take(command.name_position().saturating_add(1));
    let mut arguments: Vec<Argument<'t>> = through_name.map(Vec::from).collect();
    arguments.extend(written.flatten().map(|token| vec![*token]));

    let name = arguments.get(command.name_position()).and_then(|name| name.first());
    let refused = (tokens.first().filter(|first| first.class == Class::Punctuation))
        .or(name.filter(|name| name.class == Class::Keyword))
        .or_else(|| tokens.iter().find(|token| is_refused_in_old_style(token)));
    match refused {
        Some(refused) => Err(refusal(command.name.into(), refused)),
        None => Ok(arguments),
    }
}

/// Returns the fault of a sound command among the old-style arguments of `callee`. Fails if what
/// comes with it stops the script from loading.
pub fn passed_command(callee: &Token<'_>, tokens: &[Token<'_>]) -> Result<Option<Fault>, Fault> {
    let printed = usize::from(callee.is_any(&PRINTING_COMMANDS));
    let passed = tokens.iter().skip(printed).find_map(|token| Some((Command::of(token)?, token)));
    let Some((command, word)) = passed else { return Ok(None) };
    let callee = excerpt(&[*callee]);
    match tokens.iter().find(|token| is_refused_in_old_style(token)) {
        Some(refused) => Err(refusal(callee, refused)),
        None => {
            Ok(Some(ScriptFault::CommandAsArgument { command: command.name, callee }.at(word.span)))
        }
    }
}

fn is_refused_in_old_style(token: &Token<'_>) -> bool {
    token.class == Class::Keyword && !token.is_bool() || token.is_any(&[",", ";", "}"])
}

/// Returns the syntax error of a token that cannot be an argument of `callee`.
fn refusal(callee: String, token: &Token<'_>) -> Fault {
    let text = excerpt(&[*token]);
    let fault = match token.class {
        Class::Keyword => ScriptFault::KeywordAsArgument { callee, keyword: text },
        _ => ScriptFault::MarkAsArgument { callee, mark: text },
    };
    fault.at(token.span)
}

/// Splits a call such as `sound_music_start("hum", 0.5);` at the commas between its expressions.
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
