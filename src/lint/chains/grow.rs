//! Follows the links from a root down to its SNDDs.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::anchors::Anchors;
use super::own_audio::OwnAudio;
use super::roots::Root;
use super::{Chain, Node, NodeKind, Nodes, Status};
use crate::formats::Name;
use crate::formats::osbd::{Kind, Record};
use crate::game::{Dangling, Game, Link, Playing, Space};
use crate::input::{Origin, Osbd, ResourceId};
use crate::install::Copies;
use crate::limits;

pub struct Grower<'g, 'a> {
    game: &'g Game<'a>,
    anchors: &'g Anchors<'a>,
    own_audio: &'g OwnAudio<'a>,
    /// The groups grown so far: one may be large, and in many chains.
    groups: HashMap<ResourceId, Node>,
}

fn status_of(origin: Origin) -> Status {
    if origin.is_base { Status::InBase } else { Status::Found }
}

fn is_looped(link: &Link<'_>) -> bool {
    let Some(Record::Ambient(ambient)) = link.owner.record.as_deref() else { return false };
    !ambient.plays_once() && matches!(link.field, "base_track1" | "base_track2")
}

impl<'g, 'a> Grower<'g, 'a> {
    pub fn new(game: &'g Game<'a>, anchors: &'g Anchors<'a>, own_audio: &'g OwnAudio<'a>) -> Self {
        Self { game, anchors, own_audio, groups: HashMap::default() }
    }

    pub fn chain(&mut self, root: &Root<'g, 'a>) -> Chain {
        let game = self.game;
        let mut players = Vec::new();
        let root =
            match *root {
                Root::Osbd(osbd) => {
                    players.extend(game.usage().implicit(osbd).map(|how| {
                        Node::new(NodeKind::Implicit(how), Name::default(), Status::Found)
                    }));
                    players.extend(self.players(game.players(osbd)));
                    self.with_links(osbd)
                }
                Root::Sound(copies) => self.sound(copies),
                Root::Unfound { kind, name, state, ref plays } => {
                    players.extend(self.players(plays.iter().copied()));
                    let kind = NodeKind::Resource(Space::Osbd(kind));
                    Node::new(kind, name.clone(), Status::Dangling(state))
                }
            };
        Chain {
            platforms: game.build.recipe.platform.into_iter().collect(),
            players: Nodes::at_most(limits::PAGE_PLAYERS, players),
            root,
        }
    }

    /// One node for each field or command of each player, however often it plays the sound.
    fn players(&self, plays: impl Iterator<Item = &'g Playing<'a>>) -> Vec<Node> {
        let mut players = BTreeMap::new();
        for playing in plays {
            let Playing { play, player, origin, .. } = *playing;
            let node =
                players.entry((player, &play.field, play.dormant.is_some())).or_insert_with(|| {
                    let kind =
                        if playing.is_script { NodeKind::Script } else { NodeKind::Referrer };
                    let status = play.dormant.map_or(status_of(origin), Status::Dormant);
                    let field = Some(play.field.to_string());
                    Node { field, ..Node::new(kind, player.clone(), status) }
                });
            node.findings.extend(self.anchors.on_playing(playing));
        }
        players.into_values().collect()
    }

    fn without_links(&self, osbd: &Osbd) -> Node {
        let kind =
            osbd.kind().map_or(NodeKind::UnknownOsbd, |kind| NodeKind::Resource(Space::Osbd(kind)));
        let status = if osbd.record.is_some() { status_of(osbd.origin) } else { Status::Undecoded };
        let findings = self.anchors.on_resource(&osbd.name);
        Node { findings, ..Node::new(kind, osbd.name.clone(), status) }
    }

    fn with_links(&mut self, osbd: &'a Osbd) -> Node {
        let links = osbd.record.iter().flat_map(|record| Link::all_of(osbd, record));
        let children = links.map(|link| self.far_end(&link)).collect();
        let children = Nodes::at_most(limits::PAGE_PERMUTATIONS, children);
        Node { children, ..self.without_links(osbd) }
    }

    fn far_end(&mut self, link: &Link<'a>) -> Node {
        let state = self.game.judge_link(link);
        let found = if state.is_none() { self.target(link) } else { None };
        let node = found.unwrap_or_else(|| {
            let status = Status::Dangling(state.unwrap_or(Dangling::Missing));
            let findings = self.anchors.on_dangling(link);
            Node {
                findings,
                ..Node::new(NodeKind::Resource(link.space), link.key().into(), status)
            }
        });
        Node { field: Some(link.field.into()), chance: link.chance, loops: is_looped(link), ..node }
    }

    /// An alternate is not followed, so that a chain has a fixed depth and no cycle.
    fn target(&mut self, link: &Link<'a>) -> Option<Node> {
        let game = self.game;
        let Space::Osbd(kind) = link.space else {
            return Some(self.sound(game.build.sounds.get(link.key())?));
        };
        let osbd = game.osbd(kind, link.key())?;
        if kind != Kind::Group {
            return Some(self.without_links(osbd));
        }
        if !self.groups.contains_key(&osbd.id) {
            let group = self.with_links(osbd);
            self.groups.insert(osbd.id, group);
        }
        self.groups.get(&osbd.id).cloned()
    }

    fn sound(&self, copies: &Copies<'a>) -> Node {
        let audible = || copies.audible().iter().map(|placed| placed.item);
        let sound = audible().find(|sound| !sound.origin.is_base).unwrap_or(copies.first());
        let kind = NodeKind::Resource(Space::Sound);
        let is_own = |id: &ResourceId| self.own_audio.contains_key(id);
        Node {
            audio: sound.audio.filter(|_| !is_own(&sound.id)),
            recordings: audible().map(|sound| sound.id).filter(is_own).collect(),
            findings: self.anchors.on_resource(&sound.name),
            ..Node::new(kind, sound.name.clone(), status_of(sound.origin))
        }
    }
}
