//! Copies the graph below a node into a tree.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{
    Abridged, Anchors, AudioVariant, NodeFinding, NodeFindings, NodeKind, PermutationValues, Play,
    Player, PlayerKind, Status, TreeNode, Values,
};
use crate::formats::Name;
use crate::formats::osbd::Kind;
use crate::game::{Dangling, Game, Implicit, Link, LinkField, Node, Site, Space};
use crate::input::{FileId, Osbd, Place, ResourceId, Sound};
use crate::limits;

/// Says how much of the graph a tree holds.
#[derive(Clone, Copy)]
pub struct Breadth {
    pub alternates: usize,
    pub permutations: usize,
}

/// Gives the line of a place in a text file.
pub type LineFinder<'g> = Box<dyn FnMut(Place) -> Option<usize> + 'g>;

pub struct TreeBuilder<'g, 'a> {
    pub game: &'g Game<'a>,
    anchors: &'g Anchors<'g>,
    breadth: Breadth,
    line_of: LineFinder<'g>,
    node_count: usize,
    /// Holds the groups built so far. One may be large, and in many trees.
    groups: HashMap<ResourceId, TreeNode>,
    /// Holds the ambients and impulses whose trees stand below some referrer or script.
    played: HashSet<ResourceId>,
}

impl<'g, 'a> TreeBuilder<'g, 'a> {
    pub fn new(
        game: &'g Game<'a>,
        anchors: &'g Anchors<'g>,
        breadth: Breadth,
        line_of: LineFinder<'g>,
    ) -> Self {
        let (groups, played) = Default::default();
        Self { game, anchors, breadth, line_of, node_count: 0, groups, played }
    }

    pub fn is_full(&self) -> bool {
        self.node_count >= limits::TREE_NODES
    }

    pub(super) fn path_of(&self, file: FileId) -> String {
        self.game.build.inventory.files[file].shown_path()
    }

    pub(super) fn findings_on(&self, name: &Name) -> NodeFindings {
        self.worded(self.anchors.on_node(name))
    }

    fn worded(&self, positions: &[usize]) -> NodeFindings {
        let worded = positions.iter().map(|&position| {
            let finding = &self.anchors.findings[position];
            let words = finding.words(&self.game.build.inventory.files);
            let (rule, severity) = (finding.rule.name, finding.severity);
            (
                position,
                NodeFinding { rule, severity, message: words.message, help: words.help.into() },
            )
        });
        NodeFindings(worded.collect())
    }

    /// Builds the tree below a node. An ambient or impulse gets all that plays it, too.
    pub fn root(&mut self, node: Node<'a>) -> TreeNode {
        let played_by = match node {
            Node::Osbd(osbd) if osbd.kind() != Some(Kind::Group) => Some(self.players_of(osbd)),
            _ => None,
        };
        TreeNode { played_by, ..self.node(node, &mut Vec::new()) }
    }

    /// Builds the tree of a name that these sites ask for in vain.
    pub fn unfound(&mut self, first: &Site<'a>, sites: &[&Site<'a>]) -> TreeNode {
        let played_by = Some(sites.iter().map(|site| self.player(site)).collect());
        TreeNode { played_by, ..self.target_of(first) }
    }

    fn players_of(&mut self, osbd: &'a Osbd) -> Vec<Player> {
        let game = self.game;
        let unplaced = |kind, name| Player {
            kind,
            name,
            is_base: false,
            field: None,
            levels: Vec::new(),
            file: None,
            play: Play::default(),
        };
        let implicit = game.implicit(osbd).map(|how| {
            let name = match how {
                Implicit::Engine => "the game itself",
                Implicit::ScriptVariable => "perhaps a script's variable",
            };
            unplaced(PlayerKind::Implicit(how), name.into())
        });
        let mut players = Vec::from_iter(implicit);
        players.extend(game.sites_of(osbd).map(|site| self.player(site)));
        players.extend(game.users(Node::Osbd(osbd)).map(|user| Player {
            is_base: user.origin.is_base,
            field: Some(LinkField::Alternate.key().into()),
            file: Some(self.path_of(user.place.file)),
            ..unplaced(PlayerKind::Impulse, user.name.clone())
        }));
        players
    }

    fn player(&mut self, site: &Site<'a>) -> Player {
        Player {
            kind: if site.is_script { PlayerKind::Script } else { PlayerKind::Referrer },
            name: site.player.clone(),
            is_base: site.origin.is_base,
            field: Some(site.play.field.to_string()),
            levels: site.levels.iter().collect(),
            file: Some(self.path_of(site.place.file)),
            play: self.play(site),
        }
    }

    pub(super) fn play(&mut self, site: &Site<'a>) -> Play {
        Play {
            line: (self.line_of)(site.place),
            dormant: site.play.dormant.map(|why| why.reason()),
            findings: self.worded(self.anchors.on_site(site)),
        }
    }

    /// Builds what a site plays. The tree of each ambient or impulse is given only the first time.
    pub(super) fn target_of(&mut self, site: &Site<'a>) -> TreeNode {
        match site.target {
            Err(state) => dangling(Space::Osbd(site.play.kind), &site.play.name.value, state),
            Ok(osbd) if self.played.contains(&osbd.id) => abridged(osbd, Abridged::Repeat),
            Ok(osbd) if self.is_full() => abridged(osbd, Abridged::Limit),
            Ok(osbd) => {
                self.played.insert(osbd.id);
                self.node(Node::Osbd(osbd), &mut Vec::new())
            }
        }
    }

    /// `above` holds the OSBDs that led here.
    fn node(&mut self, node: Node<'a>, above: &mut Vec<ResourceId>) -> TreeNode {
        self.node_count += 1;
        let osbd = match node {
            Node::Osbd(osbd) => osbd,
            Node::Sound(sound) => return self.sound(sound),
        };
        if above.contains(&osbd.id) {
            return abridged(osbd, Abridged::Repeat);
        }
        if osbd.kind() != Some(Kind::Group) {
            if above.len() > self.breadth.alternates {
                let findings = self.findings_on(&osbd.name);
                return TreeNode { findings, ..abridged(osbd, Abridged::Limit) };
            }
            return self.with_links(osbd, above);
        }
        if let Some(known) = self.groups.get(&osbd.id) {
            self.node_count += known.children.len();
            return known.clone();
        }
        let group = self.with_links(osbd, above);
        self.groups.insert(osbd.id, group.clone());
        group
    }

    fn with_links(&mut self, osbd: &'a Osbd, above: &mut Vec<ResourceId>) -> TreeNode {
        let game = self.game;
        let record = osbd.record.as_deref();
        let group = record.and_then(|record| record.as_group());
        let mut permutations = group.into_iter().flat_map(PermutationValues::all_of);
        let mut links: Vec<_> =
            game.below(osbd).iter().map(|link| (link, permutations.next())).collect();
        let omitted_children = keep_at_most(self.breadth.permutations, &mut links, |(link, _)| {
            link.target.map_or(true, |target| !self.anchors.on_node(target.name()).is_empty())
        });
        above.push(osbd.id);
        let children = links.into_iter().map(|(link, values)| self.link(link, values, above));
        let children = children.collect();
        above.pop();
        // A patched OSBD has its place in a patch, and its data where the original's is.
        let file = if osbd.trace.is_some() { osbd.data_file } else { osbd.place.file };
        let patches = osbd.trace.iter().flat_map(|trace| trace.patches.values());
        TreeNode {
            file: Some(self.path_of(file)),
            patches: patches.map(|&patch| self.path_of(patch)).collect(),
            values: record.map(Values::from),
            findings: self.findings_on(&osbd.name),
            children,
            omitted_children,
            ..heading(osbd)
        }
    }

    fn link(
        &mut self,
        link: &Link<'a>,
        permutation: Option<PermutationValues>,
        above: &mut Vec<ResourceId>,
    ) -> TreeNode {
        let node = match link.target {
            Ok(target) => self.node(target, above),
            Err(state) => {
                self.node_count += 1;
                let findings = self.worded(self.anchors.on_dangling(link));
                TreeNode { findings, ..dangling(link.field.space(), link.key(), state) }
            }
        };
        TreeNode {
            field: Some(link.field.key().into()),
            chance: permutation.is_some().then_some(link.chance),
            permutation,
            loops: link.loops(),
            channel: link.channel,
            ..node
        }
    }

    fn sound(&self, first: &'a Sound) -> TreeNode {
        let copies = self.game.copies(first);
        let mut variants = BTreeMap::new();
        for copy in copies {
            let audio = copy.item.audio;
            let variant = variants.entry(audio).or_insert_with(|| AudioVariant {
                levels: Vec::new(),
                files: Vec::new(),
                audio,
                seconds: audio.map(|audio| audio.seconds()),
                sounds: Vec::new(),
            });
            variant.levels.push(copy.level);
            variant.sounds.push(copy.item.id);
            variant.files.push(self.path_of(copy.item.place.file));
            variant.files.dedup();
        }
        TreeNode {
            is_base: copies.iter().all(|copy| copy.item.origin.is_base),
            audio: variants.into_values().collect(),
            findings: self.findings_on(&first.name),
            ..TreeNode::new(NodeKind::Resource(Space::Sound), first.name.clone())
        }
    }
}

/// Makes an OSBD's node with nothing in it or below it.
fn heading(osbd: &Osbd) -> TreeNode {
    let kind =
        osbd.kind().map_or(NodeKind::UnknownOsbd, |kind| NodeKind::Resource(Space::Osbd(kind)));
    TreeNode {
        status: if osbd.record.is_some() { Status::Found } else { Status::Undecoded },
        is_base: osbd.origin.is_base,
        ..TreeNode::new(kind, osbd.name.clone())
    }
}

fn abridged(osbd: &Osbd, why: Abridged) -> TreeNode {
    TreeNode { abridged: Some(why), ..heading(osbd) }
}

fn dangling(space: Space, name: &[u8], state: Dangling) -> TreeNode {
    let node = TreeNode::new(NodeKind::Resource(space), name.into());
    TreeNode { status: Status::Dangling(state), ..node }
}

/// Shortens a list in its order, sparing the notable items first. Returns how many went.
pub fn keep_at_most<T>(most: usize, items: &mut Vec<T>, is_notable: impl Fn(&T) -> bool) -> usize {
    let omitted = items.len().saturating_sub(most);
    let mut room = most.saturating_sub(items.iter().filter(|item| is_notable(item)).count());
    items.retain(|item| {
        is_notable(item) || room.checked_sub(1).inspect(|&left| room = left).is_some()
    });
    items.truncate(most);
    omitted
}
