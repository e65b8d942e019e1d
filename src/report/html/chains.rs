//! Each chain as cards with words on them: players, the root, its groups, and their SNDDs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::formats::osbd::Kind;
use crate::game::{Dangling, Implicit, Space};
use crate::input::{Platform, ResourceId};
use crate::lint::chains::{Chain, Node, NodeKind, Nodes, Status};
use crate::report::Report;
use crate::report::figures::percent;
use crate::report::text::printable;
use crate::rules::Severity;

pub struct Picture {
    pub name: String,
    /// `error`, `warning` or `clean`.
    pub tone: &'static str,
    /// The only platform on which the chain is like this.
    pub platform: Option<String>,
    pub players: Cards,
    /// What to say if there is no player.
    pub unplayed: &'static str,
    pub root: Card,
}

pub struct Cards {
    pub kept: Vec<Card>,
    pub omitted: usize,
}

pub struct Card {
    /// The class that says how the card, and the line to it, are drawn.
    pub look: &'static str,
    /// What it is, and how the chain comes to it.
    pub caption: String,
    pub name: String,
    pub remark: Option<String>,
    pub badges: Vec<Badge>,
    /// Positions among the page's decks.
    pub recordings: Vec<usize>,
    pub children: Cards,
}

/// The findings of one rule and severity on a card.
pub struct Badge {
    pub rule: &'static str,
    pub severity: &'static str,
    pub count: usize,
    /// The first of them that is on the page.
    pub finding: Option<usize>,
}

/// `shown` holds the findings that can be linked to.
pub fn pictures(report: &Report<'_>, shown: &HashSet<usize>) -> Vec<Picture> {
    let recordings = report.chains.recordings.iter().enumerate();
    let recordings = recordings.map(|(position, recording)| (recording.id, position)).collect();
    let painter = Painter { report, shown, recordings };
    report.chains.chains.iter().map(|chain| painter.picture(chain)).collect()
}

struct Painter<'a> {
    report: &'a Report<'a>,
    shown: &'a HashSet<usize>,
    recordings: HashMap<ResourceId, usize>,
}

impl Painter<'_> {
    fn worst<'n>(&self, nodes: impl IntoIterator<Item = &'n Node>) -> Option<Severity> {
        let findings = nodes.into_iter().flat_map(|node| &node.findings);
        findings.map(|&position| self.report.findings[position].severity).max()
    }

    fn picture(&self, chain: &Chain) -> Picture {
        let is_on_one_of_two =
            self.report.summary.platforms.len() > 1 && chain.platforms.len() == 1;
        Picture {
            name: printable(&chain.root.name.to_string()),
            tone: self.worst(chain.nodes()).map_or("clean", Severity::word),
            platform: chain.platforms.first().filter(|_| is_on_one_of_two).map(Platform::to_string),
            players: self.cards(&chain.players),
            unplayed: match chain.root.kind {
                NodeKind::Resource(Space::Sound) => "No group that was read names it",
                NodeKind::Resource(Space::Osbd(Kind::Group)) => "Nothing that was read uses it",
                _ => "No script or object that was read plays it",
            },
            root: self.card(&chain.root),
        }
    }

    fn cards(&self, nodes: &Nodes) -> Cards {
        Cards {
            kept: nodes.kept.iter().map(|node| self.card(node)).collect(),
            omitted: nodes.omitted,
        }
    }

    fn card(&self, node: &Node) -> Card {
        let mut recordings: Vec<usize> =
            node.recordings.iter().map(|id| self.recordings[id]).collect();
        recordings.sort_by_key(|&position| self.report.chains.recordings[position].platform);
        Card {
            look: match (node.status, self.worst([node])) {
                (Status::Dangling(Dangling::Missing), _) => "broken",
                (Status::Dangling(_), _) => "unknown",
                (_, Some(severity)) => severity.word(),
                (Status::InBase | Status::Dormant(_), None) => "faint",
                (Status::Found | Status::Undecoded, None) => "plain",
            },
            caption: printable(&caption(node)),
            name: printable(&node.name.to_string()),
            remark: remark(node),
            badges: self.badges(node),
            recordings,
            children: self.cards(&node.children),
        }
    }

    fn badges(&self, node: &Node) -> Vec<Badge> {
        let mut badges = BTreeMap::new();
        for &position in &node.findings {
            let finding = &self.report.findings[position];
            let rule = finding.rule.name;
            let severity = finding.severity.word();
            let badge = (badges.entry((Reverse(finding.severity), rule))).or_insert(Badge {
                rule,
                severity,
                count: 0,
                finding: None,
            });
            badge.count += 1;
            badge.finding = badge.finding.or(self.shown.get(&position).copied());
        }
        badges.into_values().collect()
    }
}

fn caption(node: &Node) -> String {
    let noun = match node.kind {
        NodeKind::Script => "script",
        NodeKind::Referrer => "object",
        NodeKind::Implicit(Implicit::Engine) => "the game itself",
        NodeKind::Implicit(Implicit::ScriptVariable) => "perhaps a script's variable",
        NodeKind::Resource(space) => space.noun(),
        NodeKind::UnknownOsbd => "OSBD",
    };
    let mut parts = vec![noun.to_owned()];
    match node.chance {
        Some(1.0) => {}
        Some(chance) => parts.push(format!("{} of draws", percent(chance))),
        None => parts.extend(node.field.clone().filter(|field| field != noun)),
    }
    if node.loops {
        parts.push("loops".into());
    }
    parts.join(" · ")
}

fn remark(node: &Node) -> Option<String> {
    let status = match node.status {
        Status::Found => return node.audio.map(|audio| audio.to_string()),
        Status::InBase => "From the base",
        Status::Undecoded => "What it plays is not known",
        Status::Dormant(why) => return Some(format!("Never plays: {}", why.reason())),
        Status::Dangling(Dangling::Missing) => "Missing",
        Status::Dangling(Dangling::Outside) => "Not checked: it is outside the mod",
        Status::Dangling(Dangling::Unchecked) => "Not checked: it may be in an unread file",
    };
    Some(node.audio.map_or(status.into(), |audio| format!("{status}: {audio}")))
}
