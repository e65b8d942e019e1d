//! Follows more than one link: up to who hears a node, and down to all that it leads to.

use foldhash::HashSet;

use super::{Game, Implicit, Node, Site};
use crate::formats::Name;
use crate::formats::osbd::Kind;
use crate::input::{Osbd, RecordId};
use crate::limits;

/// Holds all that can bring the game to a node, through links that it does follow.
#[derive(Default)]
pub struct Audience<'g, 'a> {
    pub sites: Vec<&'g Site<'a>>,
    pub implicit: Vec<Implicit>,
    /// Tells whether there were too many to follow.
    pub is_partial: bool,
}

/// Holds the nodes that earlier walks down the graph have come to.
#[derive(Default)]
pub struct Reached<'a> {
    names: HashSet<&'a Name>,
    records: HashSet<RecordId>,
}

impl Reached<'_> {
    pub fn contains(&self, node: Node<'_>) -> bool {
        self.names.contains(node.name())
    }
}

impl<'a> Game<'a> {
    /// Follows every link from an OSBD down, and returns the nodes that were not reached before.
    pub fn reach(&self, start: &'a Osbd, reached: &mut Reached<'a>) -> Vec<Node<'a>> {
        let mut found = Vec::new();
        let mut pending = vec![Node::Osbd(start)];
        while let Some(node) = pending.pop() {
            if reached.names.insert(node.name()) {
                found.push(node);
            }
            if let Node::Osbd(osbd) = node
                && reached.records.insert(osbd.record_id)
            {
                pending.extend(self.below(osbd).iter().filter_map(|link| link.target.ok()));
            }
        }
        found
    }

    /// Climbs from a node to what plays it, over at most `most_steps` links and sites.
    pub fn audience(&self, node: Node<'a>, most_steps: usize) -> Audience<'_, 'a> {
        let mut audience = Audience::default();
        let mut steps_left = most_steps;
        let mut seen = HashSet::from_iter([node.id()]);
        let mut tier = vec![node];
        // Two tiers lead from a SNDD to an impulse, and any further ones along alternates.
        for _ in 0..=2 + limits::ALTERNATES {
            for node in std::mem::take(&mut tier) {
                if let Node::Osbd(osbd) = node {
                    let how = self.implicit(osbd).filter(|how| !audience.implicit.contains(how));
                    audience.implicit.extend(how);
                    let sites = self.sites_of(osbd).take(steps_left).inspect(|_| steps_left -= 1);
                    audience.sites.extend(sites.filter(|site| site.is_reached()));
                }
                let followed = self.above(node).iter().filter(|link| link.chance > 0.0);
                let users = followed.flat_map(|link| self.sharers(link.owner));
                let users = users.take(steps_left).inspect(|_| steps_left -= 1);
                tier.extend(
                    users.filter(|user| seen.insert(user.id)).map(|&user| Node::Osbd(user)),
                );
            }
        }
        audience.is_partial = steps_left == 0 || !tier.is_empty();
        audience
    }

    /// Returns the highest nodes of the chains that hold a node: the ambients and impulses above
    /// it, or a group or SNDD that nothing uses. Each comes once.
    pub fn tops(&self, nodes: impl IntoIterator<Item = Node<'a>>) -> Vec<Node<'a>> {
        let is_start = |osbd: &Osbd| osbd.kind() != Some(Kind::Group);
        let mut tops = Vec::new();
        let mut seen = HashSet::default();
        let mut tier = Vec::from_iter(nodes);
        while !tier.is_empty() {
            for node in std::mem::take(&mut tier).into_iter().filter(|node| seen.insert(node.id()))
            {
                if matches!(node, Node::Osbd(osbd) if is_start(osbd)) || self.above(node).is_empty()
                {
                    tops.push(node);
                } else {
                    let mut records = HashSet::default();
                    let links = self.above(node).iter();
                    let owners = links.filter(|link| records.insert(link.owner.record_id));
                    let users = owners.flat_map(|link| self.sharers(link.owner));
                    tier.extend(users.map(|&user| Node::Osbd(user)));
                }
            }
        }
        tops
    }
}
