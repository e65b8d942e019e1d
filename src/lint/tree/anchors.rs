//! Says where in a build's graph each finding belongs: on a node, on a dangling link or on a site.

use foldhash::{HashMap, HashSet};

use crate::formats::Name;
use crate::game::{Game, Link, Site};
use crate::input::{FileId, Place};
use crate::lint::Finding;
use crate::rules::Severity;

/// Represents a field that asks for a name. The places in an index are all alike, so the rest
/// counts too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge<'a> {
    subject: &'a Name,
    level: u8,
    place: Place,
    target: &'a [u8],
}

impl<'a> Edge<'a> {
    fn of_link(link: &Link<'a>) -> Self {
        let owner = link.owner;
        Self {
            subject: &owner.name,
            level: owner.origin.level,
            place: link.place(),
            target: link.key(),
        }
    }

    fn of_site(site: &Site<'a>) -> Self {
        let level = site.key_level();
        Self { subject: site.player, level, place: site.place, target: &site.play.name.value }
    }

    fn of_finding(finding: &'a Finding) -> Option<Self> {
        Some(Self {
            subject: finding.key.subject.name(),
            level: finding.key.level,
            place: finding.base_place.unwrap_or(finding.place),
            target: finding.key.target.as_deref()?,
        })
    }
}

/// Holds the findings that hold in one build, by their positions in `findings`.
pub struct Anchors<'a> {
    pub findings: &'a [Finding],
    by_edge: HashMap<Edge<'a>, Vec<usize>>,
    by_node: HashMap<&'a Name, Vec<usize>>,
    worst_by_subject: HashMap<&'a Name, Option<Severity>>,
}

impl<'a> Anchors<'a> {
    pub fn new<'b: 'a>(game: &Game<'b>, findings: &'a [Finding]) -> Self {
        let build = &game.build;
        // Sources and the package that is made of them have the same names, but are two builds.
        let files = build.inventory.own_layers().flat_map(|layer| &layer.files);
        let of_other_builds: HashSet<FileId> =
            files.filter(|&&(_, origin)| !build.holds(origin)).map(|&(file, _)| file).collect();
        let dangling = game.links().iter().filter(|link| link.target.is_err());
        let edges = dangling.map(Edge::of_link).chain(game.plays.iter().map(Edge::of_site));
        let mut anchors = Self {
            findings,
            by_edge: edges.map(|edge| (edge, Vec::new())).collect(),
            by_node: HashMap::default(),
            worst_by_subject: HashMap::default(),
        };
        for (position, finding) in findings.iter().enumerate() {
            let is_for_platform =
                finding.platform.is_none_or(|only| Some(only) == build.recipe.platform);
            if !is_for_platform || of_other_builds.contains(&finding.place.file) {
                continue;
            }
            let subject = finding.key.subject.name();
            let worst = anchors.worst_by_subject.entry(subject).or_default();
            *worst = Some(finding.severity).max(*worst);
            match Edge::of_finding(finding).and_then(|edge| anchors.by_edge.get_mut(&edge)) {
                // In an index, one edge stands for all of a player's places that ask for a name.
                Some(known)
                    if known.iter().any(|&at| findings[at].key.rule == finding.key.rule) => {}
                Some(known) => known.push(position),
                None => anchors.by_node.entry(subject).or_default().push(position),
            }
        }
        anchors
    }

    pub fn on_node(&self, name: &Name) -> &[usize] {
        self.by_node.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn on_dangling(&self, link: &Link<'a>) -> &[usize] {
        self.by_edge.get(&Edge::of_link(link)).map_or(&[], Vec::as_slice)
    }

    pub fn on_site(&self, site: &Site<'a>) -> &[usize] {
        self.by_edge.get(&Edge::of_site(site)).map_or(&[], Vec::as_slice)
    }

    /// Returns the worst severity among the findings about a resource or its links.
    pub fn worst_of(&self, name: &Name) -> Option<Severity> {
        *self.worst_by_subject.get(name)?
    }

    pub fn worst_of_site(&self, site: &Site<'a>) -> Option<Severity> {
        self.on_site(site).iter().map(|&position| self.findings[position].severity).max()
    }
}
