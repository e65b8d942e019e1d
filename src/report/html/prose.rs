//! Splits sentences at the backticks that stand around names and commands.

use super::options::Usage;
use crate::report::text::printable;

pub struct Prose {
    pub pieces: Vec<Piece>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Piece {
    Words(String),
    Code(String),
    /// Stands for a command or option of osbd-lint. It links to the explanation with this id.
    Usage {
        code: String,
        id: String,
    },
    /// It is to be copied, so one click selects it.
    Command(String),
}

impl Prose {
    pub fn new(text: &str) -> Self {
        let text = printable(text);
        // A name with a backtick of its own would turn the rest inside out.
        if text.matches('`').count() % 2 == 1 {
            return Self { pieces: vec![Piece::Words(text)] };
        }
        let mut pieces = Vec::new();
        for (position, piece) in text.split('`').enumerate() {
            pieces.push(match pieces.last() {
                // A command has a line to itself, and the next must not start with a comma.
                Some(Piece::Command(_)) => {
                    Piece::Words(piece.trim_start_matches([',', '.']).into())
                }
                _ if position % 2 == 0 => Piece::Words(piece.into()),
                _ if piece.starts_with("osbd-lint build ") && piece.contains(" -o ") => {
                    Piece::Command(piece.into())
                }
                _ => match Usage::mentioned_in(piece) {
                    Some(usage) => Piece::Usage { code: piece.into(), id: usage.id() },
                    None => Piece::Code(piece.into()),
                },
            });
        }
        Self { pieces }
    }
}

#[cfg(test)]
mod tests {
    use super::Piece::{Code, Command, Words};
    use super::Prose;

    #[test]
    fn only_paired_backticks_mark_code() {
        let paired = [Words("see ".into()), Code("a".into()), Words(".".into())];
        assert_eq!(Prose::new("see `a`.").pieces, paired);
        assert_eq!(Prose::new("see `a`b`.").pieces, [Words("see `a`b`.".into())]);
    }

    #[test]
    fn a_command_stands_apart_from_its_sentence() {
        let expected =
            [Words("Run ".into()), Command("osbd-lint build a -o b".into()), Words(" then".into())];
        assert_eq!(Prose::new("Run `osbd-lint build a -o b`, then").pieces, expected);
    }
}
