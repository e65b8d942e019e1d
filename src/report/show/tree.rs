//! Builds the trees that lead to, and from, the resources that the user named.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::lookup::Found;
use super::{Forest, Node, NodeFinding, Player, Recording, Status};
use crate::formats::Name;
use crate::formats::osbd::Kind;
use crate::game::{Dangling, Game, Implicit, Link, Playing, Space};
use crate::input::{Files, Osbd};
use crate::install::Copies;
use crate::lint::{Finding, Judged};
use crate::report::locate::Locator;

const MOST_TREES: usize = 50;
/// No tree is begun once those before it have this many nodes.
const MOST_NODES: usize = 10_000;
/// How far a chain of alternates is followed.
const MOST_ALTERNATES: usize = 8;
/// The rules that are about a link's far end, and so are shown there.
const LINK_RULES: [&str; 4] =
    ["missing-group", "missing-sound", "missing-alternate", "unresolved-link"];

pub fn grow<'a>(build: &Judged<'a>, found: &Found<'_, 'a>) -> Forest {
    let game = &build.game;
    let groups_of_sound = found.sound.map_or(Vec::new(), |copies| {
        owners(game.usage().links_to(Space::Sound, copies.first().name.untagged()))
    });
    let roots = roots_above(game, found.osbds.iter().chain(&groups_of_sound).copied());

    let mut grower = Grower::new(build);
    let mut trees = Vec::new();
    let mut nodes = 0;
    for root in roots.iter().take(MOST_TREES) {
        nodes += size(trees.push_mut(grower.root(root)));
        if nodes >= MOST_NODES {
            break;
        }
    }
    let omitted = roots.len() - trees.len();
    let lone_sound = found.sound.filter(|_| groups_of_sound.is_empty());
    trees.extend(lone_sound.map(|copies| grower.sound(copies)));
    Forest { platform: game.build.recipe.platform, trees, omitted }
}

fn owners<'a>(links: &[Link<'a>]) -> Vec<&'a Osbd> {
    links.iter().map(|link| link.owner).collect()
}

/// A group is shown under what uses it, or alone if nothing does.
fn roots_above<'a>(game: &Game<'a>, osbds: impl Iterator<Item = &'a Osbd>) -> Vec<&'a Osbd> {
    let mut roots = Vec::new();
    let mut seen = HashSet::default();
    for osbd in osbds.filter(|osbd| seen.insert(&osbd.name)) {
        let users = owners(game.usage().links_to_osbd(osbd));
        if osbd.kind() != Some(Kind::Group) || users.is_empty() {
            roots.push(osbd);
        }
        roots.extend(users);
    }
    seen.clear();
    roots.retain(|root| seen.insert(&root.name));
    roots
}

fn size(tree: &Node) -> usize {
    1 + tree.children.iter().map(size).sum::<usize>()
}

/// A resource or script, and the name that it asks for if a finding is about that.
type Anchor<'a> = (&'a [u8], Option<&'a [u8]>);

struct Grower<'g, 'a> {
    game: &'g Game<'a>,
    files: &'a Files,
    locator: Locator<'a>,
    findings: HashMap<Anchor<'g>, Vec<&'g Finding>>,
}

impl<'g, 'a: 'g> Grower<'g, 'a> {
    fn new(build: &'g Judged<'a>) -> Self {
        let mut findings: HashMap<Anchor<'g>, Vec<&Finding>> = HashMap::default();
        for finding in &build.findings {
            let subject = finding.key.subject.name();
            let is_at_far_end = LINK_RULES.contains(&finding.rule.name)
                || !subject.starts_with(b"OSBD") && !subject.starts_with(b"SNDD");
            let target = finding.key.target.as_deref().filter(|_| is_at_far_end);
            findings.entry((subject, target)).or_default().push(finding);
        }
        let files = &build.game.build.inventory.files;
        Self { game: &build.game, files, locator: Locator::new(files), findings }
    }

    fn findings_at(&self, subject: &'g Name, target: Option<&'g [u8]>) -> &[&'g Finding] {
        self.findings.get(&(&**subject, target)).map_or(&[], Vec::as_slice)
    }

    fn worded<'f>(&self, findings: impl IntoIterator<Item = &'f &'f Finding>) -> Vec<NodeFinding> {
        let worded = findings.into_iter().map(|finding| {
            let words = finding.words(self.files);
            NodeFinding {
                rule: finding.rule.name,
                severity: finding.severity,
                message: words.message,
                help: words.help.into(),
            }
        });
        worded.collect()
    }

    fn root(&mut self, osbd: &'a Osbd) -> Node {
        let game = self.game;
        let implicit = game.usage().implicit(osbd).map(|how| Player {
            name: match how {
                Implicit::Engine => "the game itself".into(),
                Implicit::ScriptVariable => "perhaps a script's variable".into(),
            },
            field: None,
            levels: Vec::new(),
            line: None,
            dormant: None,
            findings: Vec::new(),
        });
        let mut players = Vec::from_iter(implicit);
        players.extend(game.players(osbd).map(|playing| self.player(playing)));
        let played_by = (osbd.kind() != Some(Kind::Group)).then_some(players);
        Node { played_by, ..self.osbd(osbd, &mut Vec::new()) }
    }

    fn player(&mut self, playing: &Playing<'a>) -> Player {
        let Playing { play, player, place, .. } = *playing;
        let start = if playing.origin.is_base { None } else { self.locator.locate(place).start() };
        let of_name = self.findings_at(player, Some(&play.name.value));
        Player {
            name: player.to_string(),
            field: Some(play.field.to_string()),
            levels: playing.levels.iter().collect(),
            line: start.map(|start| start.line),
            dormant: play.dormant.map(|why| why.reason()),
            findings: self.worded(of_name.iter().find(|finding| finding.place == place)),
        }
    }

    /// `above` holds the impulses that led here.
    fn osbd(&self, osbd: &'a Osbd, above: &mut Vec<&'a Name>) -> Node {
        let mut node = Node {
            kind: osbd.kind().map_or("OSBD", Kind::noun),
            name: osbd.name.to_string(),
            status: if osbd.record.is_some() { Status::Found } else { Status::Undecoded },
            ..Node::default()
        };
        let is_too_deep = above.len() > MOST_ALTERNATES && osbd.kind() == Some(Kind::Impulse);
        if !above.contains(&&osbd.name) && !is_too_deep {
            node.findings = self.worded(self.findings_at(&osbd.name, None));
            above.push(&osbd.name);
            let links = osbd.record.iter().flat_map(|record| Link::all_of(osbd, record));
            node.children = links.map(|link| self.link(&link, above)).collect();
            above.pop();
        }
        node
    }

    fn link(&self, link: &Link<'a>, above: &mut Vec<&'a Name>) -> Node {
        let key = link.key();
        let state = self.game.judge_link(link);
        let found = match link.space {
            _ if state.is_some() => None,
            Space::Osbd(kind) => self.game.osbd(kind, key).map(|osbd| self.osbd(osbd, above)),
            Space::Sound => self.game.build.sounds.get(key).map(|copies| self.sound(copies)),
        };
        let node = found.unwrap_or_else(|| Node {
            kind: if link.space == Space::Sound { "sound" } else { link.space.noun() },
            name: Name::from(key).to_string(),
            status: if state == Some(Dangling::Missing) {
                Status::Missing
            } else {
                Status::Unknown
            },
            findings: self.worded(self.findings_at(&link.owner.name, Some(key)).first()),
            ..Node::default()
        });
        Node { field: Some(link.field), chance: link.chance, ..node }
    }

    fn sound(&self, copies: &Copies<'a>) -> Node {
        let mut levels: BTreeMap<_, Vec<u8>> = BTreeMap::new();
        for placed in copies.audible() {
            levels.entry(placed.item.audio).or_default().push(placed.level);
        }
        let recordings = levels.into_iter().map(|(audio, levels)| Recording {
            levels,
            audio,
            seconds: audio.map(|audio| audio.seconds()),
        });
        let name = &copies.first().name;
        Node {
            kind: "sound",
            name: name.to_string(),
            audio: recordings.collect(),
            findings: self.worded(self.findings_at(name, None)),
            ..Node::default()
        }
    }
}
