//! Builds the trees that start from the other end: a referrer, a script or a level.

use std::collections::{BTreeMap, BTreeSet};

use super::{NodeKind, Play, TreeBuilder, TreeNode};
use crate::formats::play::PlayField;
use crate::formats::{Name, referrers};
use crate::game::{Levels, Site};
use crate::input::FileId;

/// Represents a referrer or script in the levels that load it.
struct Member<'g, 'a> {
    name: &'a Name,
    is_script: bool,
    file: FileId,
    levels: Vec<u8>,
    plays: Vec<&'g Site<'a>>,
}

/// Says what a copy of a referrer plays, and with which findings.
type Content<'a> = Vec<(&'a Name, &'a PlayField, Play)>;

impl<'g, 'a: 'g> TreeBuilder<'g, 'a> {
    /// Builds the referrers that the level holds, and the scripts that it loads. Those of level 0 are
    /// loaded in every level, and stand under level 0 alone.
    pub fn level(&mut self, level: u8) -> TreeNode {
        let mut members = self.members(|_, levels| levels.contains(level));
        members.retain(|member| !member.plays.is_empty());
        let children = members.iter().map(|member| self.member(member)).collect();
        TreeNode {
            children,
            ..TreeNode::new(NodeKind::Level, format!("level{level}").as_str().into())
        }
    }

    /// Copies of a referrer that are alike in several levels make one tree.
    pub fn players_named(&mut self, names: &BTreeSet<&Name>) -> Vec<TreeNode> {
        let mut distinct: Vec<(Member<'g, 'a>, Content<'a>)> = Vec::new();
        for member in self.members(|name, _| names.contains(name)) {
            let plays = member.plays.iter();
            let content: Content<'a> = plays
                .map(|site| (&site.play.name.value, &site.play.field, self.play(site)))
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

    /// Returns the referrers and then the scripts, each by name.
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
        for site in game.plays.iter().filter(|site| !site.is_placeholder()) {
            let key = (site.is_script, site.player, site.levels.iter().next());
            if let Some(member) = members.get_mut(&key) {
                member.plays.push(site);
            }
        }
        for script in members.values_mut().filter(|member| member.is_script) {
            script.plays.sort_by_key(|site| site.place);
        }
        members.into_values().collect()
    }

    fn member(&mut self, member: &Member<'g, 'a>) -> TreeNode {
        let kind = if member.is_script {
            NodeKind::Script
        } else {
            NodeKind::Referrer(referrers::noun(member.name))
        };
        let children = member.plays.iter().map(|site| TreeNode {
            field: Some(site.play.field.to_string()),
            play: Some(self.play(site)),
            ..self.target_of(site)
        });
        TreeNode {
            children: children.collect(),
            file: Some(self.path_of(member.file)),
            levels: member.levels.clone(),
            findings: self.findings_on(member.name),
            ..TreeNode::new(kind, member.name.clone())
        }
    }
}
