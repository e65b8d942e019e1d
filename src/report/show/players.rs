//! Builds the trees that start from the other end: a referrer, a script or a level.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Node, Play};
use super::tree::{Grower, not_found};
use crate::formats::play::PlayField;
use crate::formats::{Name, referrers};
use crate::game::{Levels, Playing, Space};
use crate::input::FileId;

/// A referrer or script in the levels that load it.
struct Member<'g, 'a> {
    name: &'a Name,
    is_script: bool,
    file: FileId,
    levels: Vec<u8>,
    plays: Vec<&'g Playing<'a>>,
}

/// What a copy of a referrer plays, and with which findings.
type Content<'a> = Vec<(&'a Name, &'a PlayField, Play)>;

impl<'g, 'a: 'g> Grower<'g, 'a> {
    /// The referrers that the level holds, and the scripts that it loads. Those of level 0 are
    /// loaded in every level, and stand under level 0 alone.
    pub fn level(&mut self, level: u8) -> Node {
        let mut members = self.members(|_, levels| levels.contains(level));
        members.retain(|member| !member.plays.is_empty());
        let children = members.iter().map(|member| self.member(member)).collect();
        Node { kind: "level", name: format!("level{level}"), children, ..Node::default() }
    }

    /// Copies of a referrer that are alike in several levels make one tree.
    pub fn players_named(&mut self, names: &BTreeSet<&Name>) -> Vec<Node> {
        let mut distinct: Vec<(Member<'g, 'a>, Content<'a>)> = Vec::new();
        for member in self.members(|name, _| names.contains(name)) {
            let plays = member.plays.iter();
            let content: Content<'a> = plays
                .map(|playing| (&playing.play.name.value, &playing.play.field, self.play(playing)))
                .collect();
            let mut namesakes =
                distinct.iter_mut().rev().take_while(|(earlier, _)| earlier.name == member.name);
            match namesakes.find(|(_, earlier)| *earlier == content) {
                Some((twin, _)) => twin.levels.extend(member.levels),
                None => distinct.push((member, content)),
            }
        }
        distinct.iter().map(|(member, _)| self.member(member)).collect()
    }

    /// The referrers and then the scripts, each by name.
    fn members(&self, is_wanted: impl Fn(&Name, Levels) -> bool) -> Vec<Member<'g, 'a>> {
        let game = self.game;
        let referrers = game.build.referrers.iter().map(|placed| {
            (false, &placed.item.name, Levels::NONE.with(placed.level), placed.item.id.file)
        });
        let scripts = (game.scripts.live.iter())
            .map(|live| (true, &live.script.name, live.levels, live.script.id.file));
        let mut members = BTreeMap::new();
        for (is_script, name, levels, file) in referrers.chain(scripts) {
            if is_wanted(name, levels) {
                let member = Member {
                    name,
                    is_script,
                    file,
                    levels: levels.iter().collect(),
                    plays: Vec::new(),
                };
                members.insert((is_script, name, levels.iter().next()), member);
            }
        }
        for playing in game.plays.iter().filter(|playing| !playing.is_placeholder()) {
            let key = (playing.is_script, playing.player, playing.levels.iter().next());
            if let Some(member) = members.get_mut(&key) {
                member.plays.push(playing);
            }
        }
        for script in members.values_mut().filter(|member| member.is_script) {
            script.plays.sort_by_key(|playing| playing.place);
        }
        members.into_values().collect()
    }

    fn member(&mut self, member: &Member<'g, 'a>) -> Node {
        Node {
            kind: if member.is_script { "script" } else { referrers::noun(member.name) },
            name: member.name.to_string(),
            file: Some(self.path_of(member.file)),
            levels: member.levels.clone(),
            findings: self.own_findings(member.name),
            children: member.plays.iter().map(|playing| self.playing(playing)).collect(),
            ..Node::default()
        }
    }

    fn playing(&mut self, playing: &Playing<'a>) -> Node {
        let play = playing.play;
        let node = match (playing.target, self.game.judge_playing(playing)) {
            (Some(target), None) => self.played(target.osbd),
            (_, state) => not_found(Space::Osbd(play.kind), &play.name.value, state),
        };
        Node { field: Some(play.field.to_string()), play: Some(self.play(playing)), ..node }
    }
}
