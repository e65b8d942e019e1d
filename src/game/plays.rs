//! Every place that plays a sound, with the levels in which it does.

use super::{Game, Levels, Target};
use crate::formats::Name;
use crate::formats::play::Play;
use crate::formats::script::Command;
use crate::input::{Origin, Place};

/// A field of a referrer, or a call in a script, that names an ambient or impulse.
pub struct Playing<'a> {
    pub play: &'a Play,
    /// The name of the referrer or script.
    pub player: &'a Name,
    pub is_script: bool,
    pub place: Place,
    pub origin: Origin,
    /// Empty for a script in a folder that no level is known to load.
    pub levels: Levels,
    /// Whether it is in a script that no level loads.
    pub is_unloaded: bool,
    pub target: Option<Target<'a>>,
}

impl Playing<'_> {
    /// Whether its name is an idiom or an editor's default, which is not meant to play anything.
    pub fn is_placeholder(&self) -> bool {
        self.play.optional && self.target.is_none()
    }

    /// The script's command, if it plays a line of dialogue.
    pub fn dialogue_command(&self) -> Option<Command> {
        self.play.field.command().filter(|command| command.is_dialogue())
    }
}

pub(super) fn all<'a>(game: &Game<'a>) -> Vec<Playing<'a>> {
    let mut plays = Vec::new();
    for placed in &game.build.referrers {
        let referrer = placed.item;
        plays.extend(referrer.content.plays.iter().map(|play| Playing {
            play,
            player: &referrer.name,
            is_script: false,
            place: referrer.data_file.at(play.name.span),
            origin: referrer.origin,
            levels: Levels::NONE.with(placed.level),
            is_unloaded: false,
            target: game.find(play.kind, &play.name.value, play.matching),
        }));
    }
    for live in &game.scripts.live {
        let script = live.script;
        plays.extend(live.plays.iter().map(|&play| Playing {
            play,
            player: &script.name,
            is_script: true,
            place: script.at(play.name.span),
            origin: script.origin,
            levels: live.levels,
            is_unloaded: game.is_unloaded(live),
            target: game.find(play.kind, &play.name.value, play.matching),
        }));
    }
    plays
}
