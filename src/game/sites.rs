//! Finds where the graph begins: every place that plays a sound, with the levels in which it does.

use foldhash::HashMap;

use super::dangling::satisfies;
use super::lookup::compared_part;
use super::{Dangling, Game, Levels, Space};
use crate::formats::Name;
use crate::formats::osbd::{self, Kind};
use crate::formats::play::{Matching, Play};
use crate::formats::script::Command;
use crate::input::{Hides, Origin, Osbd, Place, ResourceId};

/// These are the sounds that the engine plays by name.
const FIXED_NAMES: [(Kind, &str, Matching); 8] = [
    (Kind::Ambient, "main_menu_win", Matching::Loose),
    (Kind::Ambient, "loss_screen_music", Matching::Loose),
    (Kind::Impulse, "button_click", Matching::Exact),
    (Kind::Impulse, "pause_screen_open", Matching::Loose),
    (Kind::Impulse, "pause_screen_close", Matching::Loose),
    (Kind::Impulse, "console_activate", Matching::Exact),
    (Kind::Impulse, "console_locked", Matching::Exact),
    (Kind::Impulse, "console_already_used", Matching::Exact),
];

/// Represents a way to be played that has no place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implicit {
    Engine,
    ScriptVariable,
}

/// Represents a play as it is installed: a field of a referrer, or a call in a script, with what it
/// finds.
pub struct Site<'a> {
    pub play: &'a Play,
    /// Holds the name of the referrer or script.
    pub player: &'a Name,
    pub is_script: bool,
    pub place: Place,
    pub origin: Origin,
    /// The set is empty for a script in a folder that no level is known to load.
    pub levels: Levels,
    /// Tells whether it is in a script that no level loads.
    pub is_unloaded: bool,
    pub target: Result<&'a Osbd, Dangling>,
}

impl<'a> Site<'a> {
    /// Returns the target, if only the game's loose match finds it.
    pub fn loose_target(&self) -> Option<&'a Osbd> {
        let asked = compared_part(&self.play.name.value, self.play.matching);
        self.target.ok().filter(|osbd| *osbd::key_of(&osbd.name) != *asked)
    }

    /// Tells whether its name is an idiom or an editor's default, which is meant to play nothing.
    pub fn is_placeholder(&self) -> bool {
        self.play.optional && self.target.is_err()
    }

    /// Says why the name leads nowhere, if it is meant to lead somewhere.
    pub fn dangling(&self) -> Option<Dangling> {
        self.target.err().filter(|_| !self.play.optional)
    }

    /// Returns the level in the keys of its findings. A script's folder is in its name, so it has
    /// 0.
    pub fn key_level(&self) -> u8 {
        if self.is_script { 0 } else { self.origin.level }
    }

    /// Tells whether the game ever comes to this place.
    pub fn is_reached(&self) -> bool {
        self.play.dormant.is_none() && !self.is_unloaded
    }

    /// Returns the script's command, if it plays a line of dialogue.
    pub fn dialogue_command(&self) -> Option<Command> {
        self.play.field.command().filter(|command| command.is_dialogue())
    }
}

pub(super) fn resolve<'a>(game: &Game<'a>) -> Vec<Site<'a>> {
    let target = |play: &Play, asker| {
        let name = &play.name.value;
        let found = game.find(play.kind, name, play.matching).filter(|osbd| satisfies(osbd));
        found.ok_or_else(|| game.why_not_found(Space::Osbd(play.kind), name, asker))
    };
    let mut sites = Vec::new();
    for placed in &game.build.referrers {
        let referrer = placed.item;
        sites.extend(referrer.content.plays.iter().map(|play| Site {
            play,
            player: &referrer.name,
            is_script: false,
            place: referrer.at(play.name.span),
            origin: referrer.origin,
            levels: Levels::NONE.with(placed.level),
            is_unloaded: false,
            target: target(play, referrer.origin),
        }));
    }
    for live in &game.scripts.live {
        let script = live.script;
        sites.extend(live.plays.iter().map(|&play| Site {
            play,
            player: &script.name,
            is_script: true,
            place: script.at(play.name.span),
            origin: script.origin,
            levels: live.levels,
            is_unloaded: game.is_unloaded(live),
            target: target(play, script.origin),
        }));
    }
    sites
}

fn implicitly_played(game: &Game<'_>) -> HashMap<ResourceId, Implicit> {
    let of_variables = game.scripts.possible_names().flat_map(|name| {
        [Kind::Ambient, Kind::Impulse]
            .map(|kind| (game.find(kind, name, Matching::Loose), Implicit::ScriptVariable))
    });
    let of_engine = FIXED_NAMES
        .map(|(kind, name, matching)| (game.find(kind, &name.into(), matching), Implicit::Engine));
    of_variables.chain(of_engine).filter_map(|(osbd, how)| Some((osbd?.id, how))).collect()
}

impl Game<'_> {
    pub fn implicit(&self, osbd: &Osbd) -> Option<Implicit> {
        self.implicit.get_or_init(|| implicitly_played(self)).get(&osbd.id).copied()
    }

    /// Tells whether a resource, a script or the engine can start this ambient or impulse.
    pub fn is_played(&self, osbd: &Osbd) -> bool {
        self.implicit(osbd).is_some() || self.sites_of(osbd).any(|site| site.play.dormant.is_none())
    }

    /// Tells whether something that may use a sound could not be read. An OSBD of the base that
    /// cannot be decoded does not count, or no mod for that game could be judged.
    pub fn has_unread_uses(&self) -> bool {
        self.build.unchecked().any(|unchecked| {
            let least = if unchecked.origin.is_base { Hides::Plays } else { Hides::Links };
            unchecked.hides >= least
        })
    }
}
