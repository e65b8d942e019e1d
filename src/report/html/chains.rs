//! Lays each chain out as cards with words on them: players, the root, its groups, and their SNDDs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::landings::{Landings, Merit};
use super::panels::Playing;
use crate::formats::osbd::{Kind, Track};
use crate::game::{Dangling, Space};
use crate::input::{Platform, ResourceId};
use crate::lint::Finding;
use crate::lint::chains::{Chain, Chains};
use crate::lint::tree::{
    NodeFinding, NodeFindings, NodeKind, Player, PlayerKind, Status, TreeNode,
};
use crate::prose::percent;
use crate::report::text::printable;
use crate::rules::Severity;

const FROM_THE_BASE: &str = "From the base";

pub struct Picture {
    pub name: String,
    /// It is `error`, `warning` or `clean`.
    pub tone: &'static str,
    /// Holds the only platform on which the chain is like this.
    pub platform: Option<Platform>,
    /// It is set if the page has chains of several builds, such as sources and their package.
    pub build_name: Option<String>,
    pub players: Cards,
    /// This is shown if there is no player.
    pub unplayed: &'static str,
    pub root: Card,
}

pub struct Cards {
    pub kept: Vec<Card>,
    pub omitted: usize,
}

pub struct Card {
    /// A card with findings has a number, for their links.
    pub number: Option<usize>,
    /// Holds the class that says how the card, and the line to it, are drawn.
    pub look: &'static str,
    /// Says what it is, and how the chain comes to it.
    pub caption: String,
    pub name: String,
    pub remark: Option<String>,
    pub badges: Vec<Badge>,
    /// Holds the names of its files, which the filter searches.
    pub file_names: String,
    pub playings: Vec<Playing>,
    pub children: Cards,
}

/// Holds the findings of one rule, severity and platform on a card.
pub struct Badge {
    pub rule: &'static str,
    pub severity: &'static str,
    pub platform: Option<Platform>,
    pub count: usize,
    /// Holds the first of them that is on the page.
    pub finding: Option<usize>,
}

/// Returns a picture of each chain, and the cards that findings link to. `shown` holds the findings
/// that can be linked to.
pub fn pictures(
    chains: &Chains,
    findings: &[Finding],
    shown: &HashSet<usize>,
) -> (Vec<Picture>, Landings) {
    let recordings = chains.recordings.iter().enumerate();
    let recordings = recordings.map(|(position, recording)| (recording.id, position)).collect();
    let platforms: HashSet<_> = chains.chains.iter().flat_map(|chain| &chain.platforms).collect();
    let builds: HashSet<_> = chains.chains.iter().map(|chain| &chain.build_name).collect();
    let mut maker = CardMaker {
        chains,
        findings,
        shown,
        recordings,
        has_two_platforms: platforms.len() > 1,
        has_several_builds: builds.len() > 1,
        landings: Landings::default(),
    };
    let pictures = chains.chains.iter().map(|chain| maker.picture(chain)).collect();
    (pictures, maker.landings)
}

struct CardMaker<'a> {
    chains: &'a Chains,
    findings: &'a [Finding],
    shown: &'a HashSet<usize>,
    recordings: HashMap<ResourceId, usize>,
    has_two_platforms: bool,
    has_several_builds: bool,
    landings: Landings,
}

impl CardMaker<'_> {
    fn platform_of(&self, chain: &Chain) -> Option<Platform> {
        let is_on_one_of_two = self.has_two_platforms && chain.platforms.len() == 1;
        chain.platforms.first().copied().filter(|_| is_on_one_of_two)
    }

    fn picture(&mut self, chain: &Chain) -> Picture {
        let players = chain.root.players().iter();
        Picture {
            name: printable(&chain.root.name.to_string()),
            tone: chain
                .root
                .all_findings()
                .map(|(_, finding)| finding.severity)
                .max()
                .map_or("clean", Severity::word),
            platform: self.platform_of(chain),
            build_name: self.has_several_builds.then(|| printable(&chain.build_name)),
            players: Cards {
                kept: players.map(|player| self.player(chain, player)).collect(),
                omitted: chain.omitted_players,
            },
            unplayed: match chain.root.kind {
                NodeKind::Resource(Space::Sound) => "No group that was read names it",
                NodeKind::Resource(Space::Osbd(Kind::Group)) => "Nothing that was read uses it",
                _ => "No script or object that was read plays it",
            },
            root: self.card(chain, &chain.root, None),
        }
    }

    fn player(&mut self, chain: &Chain, player: &Player) -> Card {
        let Player { play, field, is_base, .. } = player;
        let (noun, name) = match player.kind {
            PlayerKind::Script => ("script".into(), player.name.to_string()),
            PlayerKind::Referrer => ("object".into(), player.name.to_string()),
            PlayerKind::Impulse => ("impulse".into(), player.name.to_string()),
            PlayerKind::Implicit(_) => (player.name.to_string(), String::new()),
        };
        let dormant = play.dormant.map(|why| format!("Never plays: {why}"));
        let merit = Merit::of(chain, None);
        Card {
            number: self.landings.add(&play.findings, self.platform_of(chain), merit),
            look: look(&play.findings, *is_base || dormant.is_some()),
            caption: printable(
                &Vec::from_iter([noun].into_iter().chain(field.clone())).join(" · "),
            ),
            name: printable(&name),
            remark: dormant.or(is_base.then(|| FROM_THE_BASE.into())),
            badges: self.badges(&play.findings),
            file_names: file_names(&player.file),
            playings: Vec::new(),
            children: Cards { kept: Vec::new(), omitted: 0 },
        }
    }

    fn card(&mut self, chain: &Chain, node: &TreeNode, parent: Option<&TreeNode>) -> Card {
        let recordings = &self.chains.recordings;
        let mut positions =
            Vec::from_iter(node.sounds().filter_map(|id| self.recordings.get(&id).copied()));
        positions.sort_by_key(|&position| (recordings[position].platform, position));
        positions.dedup();
        let playing =
            |&position: &usize| Playing::new(position, &recordings[position], node, parent);
        let mut children = Vec::from_iter(&node.children);
        children.sort_by_key(|child| track_of(child).map_or(Track::ALL.len(), |(order, _)| order));
        let audio_files = node.audio.iter().flat_map(|variant| &variant.files);
        let findings = self.findings_on(node, parent);
        let merit = Merit::of(chain, Some(node));
        Card {
            number: self.landings.add(&findings, self.platform_of(chain), merit),
            look: match node.status {
                Status::Dangling(Dangling::Missing) => "broken",
                Status::Dangling(_) => "unknown",
                Status::Found | Status::Undecoded => look(&findings, node.is_base),
            },
            caption: printable(&caption(node)),
            name: printable(&node.name.to_string()),
            remark: remark(node, positions.is_empty()),
            badges: self.badges(&findings),
            file_names: file_names(node.file.iter().chain(&node.patches).chain(audio_files)),
            playings: positions.iter().map(playing).collect(),
            children: Cards {
                kept: children.iter().map(|child| self.card(chain, child, Some(node))).collect(),
                omitted: node.omitted_children,
            },
        }
    }

    /// Returns the findings that mark a node. A group's finding about one of its SNDDs, such as a
    /// wrong rate, marks that SNDD too.
    fn findings_on(&self, node: &TreeNode, parent: Option<&TreeNode>) -> NodeFindings {
        let is_about_node = |position: usize| {
            self.findings[position].key.target.as_deref() == Some(node.name.untagged())
        };
        let of_group = parent.filter(|_| !node.audio.is_empty()).map(|group| &group.findings.0);
        let shared =
            of_group.into_iter().flatten().filter(|&(&position, _)| is_about_node(position));
        let all = node.findings.0.iter().chain(shared);
        NodeFindings(all.map(|(&position, finding)| (position, finding.clone())).collect())
    }

    fn badges(&self, findings: &NodeFindings) -> Vec<Badge> {
        let mut badges = BTreeMap::new();
        for (&position, &NodeFinding { rule, severity, .. }) in &findings.0 {
            let platform = self.findings[position].platform;
            let empty =
                Badge { rule, severity: severity.word(), platform, count: 0, finding: None };
            let badge = badges.entry((Reverse(severity), rule, platform)).or_insert(empty);
            badge.count += 1;
            badge.finding = badge.finding.or(self.shown.get(&position).copied());
        }
        badges.into_values().collect()
    }
}

fn file_names<'a>(paths: impl IntoIterator<Item = &'a String>) -> String {
    let names: BTreeSet<&str> =
        paths.into_iter().flat_map(|path| path.rsplit('/').next()).collect();
    printable(&Vec::from_iter(names).join("/"))
}

/// Returns the track that leads to a group, and its place in the order in which tracks are heard.
fn track_of(node: &TreeNode) -> Option<(usize, Track)> {
    Track::ALL.into_iter().enumerate().find(|(_, track)| node.field.as_deref() == Some(track.key()))
}

fn field_in_words(node: &TreeNode) -> Option<&str> {
    Some(match track_of(node).map(|(_, track)| track) {
        Some(Track::InSound) => "in sound, played first",
        Some(Track::BaseTrack1) => "base track 1",
        Some(Track::BaseTrack2) => "base track 2",
        Some(Track::DetailTrack) => "detail track",
        Some(Track::OutSound) => "out sound, played last",
        Some(Track::Group) | None => node.field.as_deref()?,
    })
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
        None => parts.extend(field_in_words(node).filter(|&field| field != noun).map(String::from)),
    }
    if node.loops {
        parts.push("loops".into());
    }
    parts.join(" · ")
}

/// Returns the remark on a card. A SNDD that has no recording on the page says what its audio is.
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
