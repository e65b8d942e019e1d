//! The two styles of call, and the commands that take a sound's name.

use super::tokens::{Class, Token};
use super::{BareWord, Parser, nest};
use crate::formats::osbd::Kind;
use crate::formats::play::{Matching, Play};
use crate::formats::{Fault, Field};

struct Command {
    name: &'static str,
    /// Which argument is the sound's name.
    position: usize,
    /// `None` if it only controls a sound that is playing.
    plays: Option<Kind>,
}

impl Command {
    fn of(word: &Token<'_>) -> Option<Self> {
        const COMMANDS: [(&str, usize, Option<Kind>); 11] = [
            ("sound_music_start", 0, Some(Kind::Ambient)),
            ("sound_ambient_start", 0, Some(Kind::Ambient)),
            ("sound_dialog_play", 0, Some(Kind::Ambient)),
            ("sound_dialog_play_block", 0, Some(Kind::Ambient)),
            ("sound_dialog_play_interrupt", 0, Some(Kind::Ambient)),
            ("sound_impulse_play", 0, Some(Kind::Impulse)),
            ("chr_talk", 1, Some(Kind::Ambient)),
            ("sound_music_stop", 0, None),
            ("sound_ambient_stop", 0, None),
            ("sound_music_volume", 0, None),
            ("sound_ambient_volume", 0, None),
        ];
        let (name, position, plays) = COMMANDS.into_iter().find(|it| word.is(it.0))?;
        Some(Self { name, position, plays })
    }

    fn play(&self, argument: &Token<'_>) -> Option<Play> {
        let (value, span) = (argument.text.into(), argument.span);
        let mut play = Play::new(self.plays?, Field { value, span }, self.name);
        play.level_bound = true;
        // The stock scripts wait for the current line this way.
        play.optional = self.name == "sound_dialog_play_block" && argument.text == "pause";
        if self.name == "chr_talk" {
            play.matching = Matching::CutThenLoose;
        }
        Some(play).filter(|play| !play.name.value.is_empty())
    }
}

impl<'t> Parser<'t> {
    /// Not the `d` of `sleep(d);` or `repeat d every 60`, nor a word that is assigned to.
    pub(super) fn starts_old_style_call(&self, word: &Token<'t>) -> bool {
        self.rest.first().is_some_and(|next| match next.class {
            Class::Punctuation => next.after_comment.is_some() && !next.is("="),
            Class::Keyword => Command::of(word).is_some() || next.after_comment.is_some(),
            _ => true,
        })
    }

    /// Arguments are the tokens up to the line end, and a bare word is always a string.
    pub(super) fn old_style_call(&mut self, word: &Token<'t>) -> Result<(), Fault> {
        let all = self.take_while(|token| token.class != Class::LineEnd && !token.is("{"));
        let own = all.iter().take_while(|it| it.after_comment.is_none()).count();
        let (arguments, swallowed) = all.split_at_checked(own).unwrap_or_default();
        let command = Command::of(word);
        if command.is_some() || swallowed.iter().any(|it| Command::of(it).is_some()) {
            self.note_swallowed(word, swallowed);
        }
        let closed = all.iter().filter(|token| token.is("}")).count();
        self.open_braces = self.open_braces.saturating_sub(closed);
        let Some(command) = command else {
            self.note_values(all);
            return Ok(());
        };
        let is_refused = |it: &&Token<'_>| {
            it.class == Class::Keyword || [",", ";", "}"].iter().any(|text| it.is(text))
        };
        if let Some(refused) = arguments.iter().find(is_refused) {
            return Err(refused_argument(&command, refused));
        }
        if self.is_cut_short && self.rest.is_empty() {
            return Ok(());
        }
        let from_name = arguments.get(command.position..).unwrap_or_default();
        if let Some(name) = self.literal_name(&command, from_name) {
            self.script.plays.extend(command.play(name));
        }
        Ok(())
    }

    /// Arguments are expressions between commas.
    pub(super) fn new_style_call(&mut self, word: &Token<'t>) {
        let inside = self.parenthesized();
        let Some(command) = Command::of(word) else {
            return self.note_values(inside);
        };
        if self.is_cut_short && self.rest.is_empty() {
            return;
        }
        let is_open = self.rest.first().is_some_and(|it| it.class != Class::LineEnd && !it.is(";"));
        if is_open {
            self.note_swallowed(word, self.rest);
        }
        let mut depth = 0;
        let mut arguments = inside.split(|token| {
            depth = nest(depth, token);
            depth == 0 && token.is(",")
        });
        let argument = arguments.nth(command.position).unwrap_or_default();
        let argument: Vec<_> =
            argument.iter().copied().filter(|it| it.class != Class::LineEnd).collect();
        let literal = self.literal_name(&command, &argument);
        match (literal, argument.as_slice()) {
            (Some(word), [_]) if word.class == Class::String => {
                self.script.plays.extend(command.play(word))
            }
            (Some(word), [_]) if !self.locals.contains(word.text) => {
                let (value, span) = (word.text.into(), word.span);
                self.script
                    .bare_words
                    .push(BareWord { word: Field { value, span }, play: command.play(word) });
            }
            (_, []) => {}
            _ => {
                self.script.plays_computed_name |= command.plays.is_some();
                self.note_values(inside);
            }
        }
    }

    /// The token that is passed as the name, unless it is a number. Notes the faults of quoting.
    fn literal_name<'a>(
        &mut self,
        command: &Command,
        tokens: &'a [Token<'t>],
    ) -> Option<&'a Token<'t>> {
        let first = tokens.first()?;
        // What the author meant as one name: the tokens with no blank between them.
        let touching = tokens.windows(2).take_while(|pair| match pair {
            [left, right] => left.span.end() == u64::from(right.span.start),
            _ => false,
        });
        let written = tokens.get(..=touching.count())?;
        let span = first.span.through(written.last()?.span);
        let meant: String = written.iter().flat_map(|it| it.text.chars()).take(64).collect();
        let call = command.name;
        let has_dot =
            written.get(1).is_some_and(|it| it.class == Class::Number && it.text.starts_with('.'));
        let fault = match first.class {
            Class::Number => {
                let problem = format!("`{call}` gets a number for its name, which ends the script");
                Fault::new(span, format!("`{}` is read as a number", first.text), problem)
                    .fix(format!("If this is the sound's name, quote it: `\"{meant}\"`."))
            }
            Class::Word if has_dot => {
                let problem = format!(
                    "`{call}` gets the dot in `{meant}` as a number: a volume of 0, if it takes one"
                );
                Fault::new(span, "the name ends at the dot", problem)
                    .fix(format!("Leave off the extension: `{}`.", first.text))
            }
            _ => return Some(first).filter(|it| it.is_text()),
        };
        self.script.bad_calls.push(fault);
        Some(first).filter(|it| it.is_text())
    }

    fn note_swallowed(&mut self, word: &Token<'t>, following: &[Token<'t>]) {
        if let Some(comment) = following.first().and_then(|token| token.after_comment) {
            let problem = format!("the comment after `{}` swallows the next line", word.text);
            let fault = Fault::new(comment, "this comment takes the line end with it", problem)
                .fix("Move the comment to a line of its own, or end the call with `(...);`.");
            self.script.bad_calls.push(fault);
        }
    }
}

fn refused_argument(command: &Command, token: &Token<'_>) -> Fault {
    let (call, text) = (command.name, token.text);
    let problem = format!("`{text}` is a syntax error among the arguments of `{call}`");
    let fix = match token.class {
        Class::Keyword => format!("`{text}` is a keyword. As a name, it needs quotes."),
        _ => format!(
            "Without parentheses, a call runs to the line end. Write `{call}(...);`, or drop the `{text}`."
        ),
    };
    Fault::new(token.span, "not allowed here", problem).fix(fix)
}
