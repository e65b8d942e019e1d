//! Each chain as cards with words on them: players, the root, its groups, and their SNDDs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::formats::osbd::Kind;
use crate::game::{Dangling, Space};
use crate::input::{Platform, ResourceId};
use crate::lint::chains::Chain;
use crate::lint::tree::{NodeFindings, NodeKind, Player, PlayerKind, Status, TreeNode};
use crate::report::Report;
use crate::report::figures::percent;
use crate::report::text::printable;
use crate::rules::Severity;

const FROM_THE_BASE: &str = "From the base";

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
    /// Positions among the page's panels.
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
    let maker = CardMaker { report, shown, recordings };
    report.chains.chains.iter().map(|chain| maker.picture(chain)).collect()
}

struct CardMaker<'a> {
    report: &'a Report<'a>,
    shown: &'a HashSet<usize>,
    recordings: HashMap<ResourceId, usize>,
}

impl CardMaker<'_> {
    fn picture(&self, chain: &Chain) -> Picture {
        let is_on_one_of_two =
            self.report.summary.platforms.len() > 1 && chain.platforms.len() == 1;
        Picture {
            name: printable(&chain.root.name.to_string()),
            tone: chain
                .root
                .all_findings()
                .map(|(_, finding)| finding.severity)
                .max()
                .map_or("clean", Severity::word),
            platform: chain.platforms.first().filter(|_| is_on_one_of_two).map(Platform::to_string),
            players: Cards {
                kept: chain.root.players().iter().map(|player| self.player(player)).collect(),
                omitted: chain.omitted_players,
            },
            unplayed: match chain.root.kind {
                NodeKind::Resource(Space::Sound) => "No group that was read names it",
                NodeKind::Resource(Space::Osbd(Kind::Group)) => "Nothing that was read uses it",
                _ => "No script or object that was read plays it",
            },
            root: self.card(&chain.root),
        }
    }

    fn player(&self, player: &Player) -> Card {
        let Player { play, field, is_base, .. } = player;
        let (noun, name) = match player.kind {
            PlayerKind::Script => ("script".into(), player.name.to_string()),
            PlayerKind::Referrer => ("object".into(), player.name.to_string()),
            PlayerKind::Impulse => ("impulse".into(), player.name.to_string()),
            PlayerKind::Implicit(_) => (player.name.to_string(), String::new()),
        };
        let dormant = play.dormant.map(|why| format!("Never plays: {why}"));
        Card {
            look: look(&play.findings, *is_base || dormant.is_some()),
            caption: printable(
                &Vec::from_iter([noun].into_iter().chain(field.clone())).join(" · "),
            ),
            name: printable(&name),
            remark: dormant.or(is_base.then(|| FROM_THE_BASE.into())),
            badges: self.badges(&play.findings),
            recordings: Vec::new(),
            children: Cards { kept: Vec::new(), omitted: 0 },
        }
    }

    fn card(&self, node: &TreeNode) -> Card {
        let mut recordings =
            Vec::from_iter(node.sounds().filter_map(|id| self.recordings.get(&id).copied()));
        recordings
            .sort_by_key(|&position| (self.report.chains.recordings[position].platform, position));
        recordings.dedup();
        Card {
            look: match node.status {
                Status::Dangling(Dangling::Missing) => "broken",
                Status::Dangling(_) => "unknown",
                Status::Found | Status::Undecoded => look(&node.findings, node.is_base),
            },
            caption: printable(&caption(node)),
            name: printable(&node.name.to_string()),
            remark: remark(node, recordings.is_empty()),
            badges: self.badges(&node.findings),
            recordings,
            children: Cards {
                kept: node.children.iter().map(|child| self.card(child)).collect(),
                omitted: node.omitted_children,
            },
        }
    }

    fn badges(&self, findings: &NodeFindings) -> Vec<Badge> {
        let mut badges = BTreeMap::new();
        for (&position, finding) in &findings.0 {
            let rule = finding.rule;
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

fn look(findings: &NodeFindings, is_faint: bool) -> &'static str {
    findings.worst().map_or(if is_faint { "faint" } else { "plain" }, Severity::word)
}

fn caption(node: &TreeNode) -> String {
    let noun = match node.kind {
        NodeKind::Resource(space) => space.noun(),
        kind => kind.noun(),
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

/// A SNDD that has no recording on the page says what its audio is.
fn remark(node: &TreeNode, describes_audio: bool) -> Option<String> {
    let audio = node.audio.first().filter(|_| describes_audio).and_then(|variant| variant.audio);
    let status = match node.status {
        Status::Found if node.is_base => FROM_THE_BASE,
        Status::Found => return audio.map(|audio| audio.to_string()),
        Status::Undecoded => "What it plays is not known",

        Status::Dangling(Dangling::Missing) => "Missing",
        Status::Dangling(Dangling::Outside) => "Not checked: it is outside the mod",
        Status::Dangling(Dangling::Unchecked) => "Not checked: it may be in an unread file",
    };
    Some(audio.map_or(status.into(), |audio| format!("{status}: {audio}")))
}
