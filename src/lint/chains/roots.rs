//! Chooses the sounds that get a chain.

use std::collections::BTreeMap;

use foldhash::HashSet;

use crate::formats::Name;
use crate::game::{Game, Node, Site};
use crate::input::Named;
use crate::lint::tree::Anchors;
use crate::rules::Severity;

/// Says what stands at the top of a chain, below its players.
pub enum Root<'g, 'a> {
    Found(Node<'a>),
    /// These sites, of which there is at least one, ask for one name in vain.
    Unfound(Vec<&'g Site<'a>>),
}

impl Root<'_, '_> {
    pub fn name(&self) -> &Name {
        match self {
            Self::Found(node) => node.name(),
            Self::Unfound(sites) => &sites[0].play.name.value,
        }
    }
}

/// Returns the roots of one build, each with the worst finding in its chain.
pub fn of<'g, 'a>(
    game: &'g Game<'a>,
    anchors: &Anchors<'g>,
) -> Vec<(Root<'g, 'a>, Option<Severity>)> {
    let files = &game.build.inventory.files;
    let is_own = |resource: &dyn Named| {
        resource.origin().is_in_mod() && files.is_linted(resource.id().file.whole())
    };
    let osbds = game.osbds().map(|osbd| (Node::Osbd(osbd), is_own(osbd)));
    let sounds = game.build.sounds.iter().map(|copies| {
        (Node::Sound(copies.first()), copies.audible().iter().any(|copy| is_own(copy.item)))
    });
    let mut by_worst: BTreeMap<Option<Severity>, Vec<Node<'a>>> = BTreeMap::new();
    for (node, is_own) in osbds.chain(sounds) {
        let worst = anchors.worst_of(node.name());
        if worst.is_some() || is_own {
            by_worst.entry(worst).or_default().push(node);
        }
    }
    let mut unfound: BTreeMap<_, Vec<&Site<'a>>> = BTreeMap::new();
    for site in &game.plays {
        match (anchors.worst_of_site(site), site.target) {
            (None, _) => {}
            (worst, Ok(osbd)) => by_worst.entry(worst).or_default().push(Node::Osbd(osbd)),
            (_, Err(_)) => {
                unfound.entry((site.play.kind, &site.play.name.value)).or_default().push(site)
            }
        }
    }

    let mut roots = Vec::new();
    let mut seen = HashSet::default();
    for (worst, nodes) in by_worst.into_iter().rev() {
        let tops = game.tops(nodes).into_iter().filter(|top| seen.insert(top.id()));
        roots.extend(tops.map(|top| (Root::Found(top), worst)));
    }
    for sites in unfound.into_values() {
        let worst = sites.iter().filter_map(|site| anchors.worst_of_site(site)).max();
        roots.push((Root::Unfound(sites), worst));
    }
    roots
}
