//! The links read backwards: what leads to each sound.

use foldhash::HashMap;

use super::{Game, Link, Playing, Space};
use crate::formats::osbd::{self, Kind};
use crate::formats::play::{Matching, Play};
use crate::formats::{Field, Name};
use crate::input::{Layer, Osbd};

/// The sounds that the engine plays by name.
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

/// A way to be played that has no place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implicit {
    Engine,
    ScriptVariable,
}

#[derive(Default)]
pub struct Usage<'a> {
    links: HashMap<(Space, Name), Vec<Link<'a>>>,
    /// For each group that something names: a link that plays it with its own channel count.
    fixed_channels: HashMap<&'a [u8], Option<Link<'a>>>,
    /// Positions in the game's plays, by the instance name of what they find.
    plays: HashMap<&'a Name, Vec<usize>>,
    implicit: HashMap<&'a Name, Implicit>,
}

impl<'a> Usage<'a> {
    pub(super) fn new(game: &Game<'a>) -> Self {
        let mut usage = Self::default();
        // A shared group's permutations are listed once; the other records are small.
        let sounds =
            game.osbds.live.iter().filter_map(|&osbd| Some((osbd, osbd.record.as_deref()?)));
        let groups = game.osbds.records.iter().copied().filter(|it| it.1.as_group().is_some());
        for (owner, record) in sounds.filter(|it| it.1.as_group().is_none()).chain(groups) {
            for link in Link::all_of(owner, record) {
                usage
                    .links
                    .entry((link.space, link.name.value.cut().into()))
                    .or_default()
                    .push(link);
            }
            for (track, link) in record.tracks().zip(Link::all_of(owner, record)) {
                let user = usage.fixed_channels.entry(track.group.value.cut()).or_default();
                *user = Some(link).filter(|_| track.fixed_channels).or(*user);
            }
        }
        for (position, playing) in game.plays.all.iter().enumerate() {
            if let Some((osbd, _)) = playing.target {
                usage.plays.entry(&osbd.name).or_default().push(position);
            }
        }

        let mut note = |kind, name: Name, matching, how| {
            let play = Play { matching, ..Play::new(kind, Field::implied(name), "") };
            usage.implicit.extend(game.osbds.find(&play).map(|(osbd, _)| (&osbd.name, how)));
        };
        for &name in &game.plays.possible_names {
            for kind in [Kind::Ambient, Kind::Impulse] {
                note(kind, name.clone(), Matching::Loose, Implicit::ScriptVariable);
            }
        }
        for (kind, name, matching) in FIXED_NAMES {
            note(kind, name.into(), matching, Implicit::Engine);
        }
        usage
    }

    /// The links that ask for this key or SNDD name, whether or not it exists.
    pub fn links_to(&self, space: Space, key: &[u8]) -> &[Link<'a>] {
        self.links.get(&(space, key.into())).map_or(&[], Vec::as_slice)
    }

    pub fn links_to_osbd(&self, osbd: &Osbd) -> &[Link<'a>] {
        osbd.kind().map_or(&[], |kind| self.links_to(Space::Osbd(kind), &osbd::key_of(&osbd.name)))
    }

    /// Whether the group is used, and only in ways that follow each SNDD's own channel count.
    pub fn follows_sound_channels(&self, group: &Osbd) -> bool {
        self.fixed_channels.get(&*osbd::key_of(&group.name)).is_some_and(Option::is_none)
    }

    /// The last link that plays the group with the group's channel count.
    pub fn fixed_channel_link(&self, group: &Osbd) -> Option<Link<'a>> {
        *self.fixed_channels.get(&*osbd::key_of(&group.name))?
    }

    pub fn players<'g>(
        &'g self,
        game: &'g Game<'a>,
        osbd: &Osbd,
    ) -> impl Iterator<Item = &'g Playing<'a>> + use<'a, 'g> {
        let positions = self.plays.get(&osbd.name).into_iter().flatten();
        positions.map(|&position| &game.plays.all[position])
    }

    pub fn implicit(&self, osbd: &Osbd) -> Option<Implicit> {
        self.implicit.get(&osbd.name).copied()
    }
}

impl Game<'_> {
    /// Why unused sounds cannot be told from used ones, if they cannot.
    pub fn hides_uses(&self) -> Option<&'static str> {
        let has_undecoded =
            self.osbds.live.iter().any(|it| it.record.is_none() && it.origin.layer != Layer::Base);
        if !self.is_closed {
            Some("it needs `--base` or `--standalone`")
        } else if has_undecoded
            || !self.gaps.is_empty()
            || self.units.iter().any(|unit| unit.has_unread_plays)
        {
            Some("something that may play sounds could not be read")
        } else {
            None
        }
    }
}
