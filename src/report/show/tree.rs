//! Builds the trees that lead to, and from, the resources that the user named.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::lookup::Found;
use super::{Node, Player, Problem, Recording, Status};
use crate::formats::Name;
use crate::formats::osbd::Kind;
use crate::game::{Copies, Dangling, Game, Implicit, Link, Playing, Space};
use crate::input::{Files, Layer, Osbd};
use crate::lint::policy::Policy;
use crate::lint::{self, Diagnostic};
use crate::report::locate::Locator;

const MOST_TREES: usize = 50;
/// No tree is begun once those before it have this many nodes.
const MOST_NODES: usize = 10_000;
/// How far a chain of alternates is followed.
const MOST_ALTERNATES: usize = 8;
/// The rules that are about a link's far end, and so are shown there.
const LINK_RULES: [&str; 4] =
    ["missing-group", "missing-sound", "missing-alternate", "unresolved-link"];

/// Returns the trees, and the number left out.
pub fn grow<'a>(
    game: &Game<'a>,
    found: &Found<'_, 'a>,
    files: &Files,
    policy: &Policy,
) -> (Vec<Node>, usize) {
    let usage = game.usage();
    let owners = |links: &[Link<'a>]| links.iter().map(|link| link.owner).collect::<Vec<_>>();
    let first_copy = found.sound.map(|copies| copies.all()[0]);
    let groups_of_sound = first_copy
        .map_or(Vec::new(), |it| owners(usage.links_to(Space::Sound, it.name.untagged())));

    // A group is shown under what uses it, or alone if nothing does.
    let (mut roots, mut seen) = (Vec::new(), HashSet::default());
    for &osbd in found.osbds.iter().chain(&groups_of_sound).filter(|it| seen.insert(&it.name)) {
        let users = owners(usage.links_to_osbd(osbd));
        roots.extend((osbd.kind() != Some(Kind::Group) || users.is_empty()).then_some(osbd));
        roots.extend(users);
    }
    seen.clear();
    roots.retain(|it| seen.insert(&it.name));

    let diagnostics = lint::run_rules(game, policy);
    let mut grower = Grower { game, locator: Locator::new(files), problems: HashMap::default() };
    for diagnostic in &diagnostics {
        let finding = &diagnostic.finding;
        if let Some(subject) = finding.resource.as_ref().or(finding.script.as_ref()) {
            let is_at_far_end =
                LINK_RULES.contains(&diagnostic.rule.name) || !subject.starts_with(b"OSBD");
            let target = finding.target.as_deref().filter(|_| is_at_far_end);
            grower.problems.entry((subject, target)).or_default().push(diagnostic);
        }
    }
    let (mut trees, mut nodes) = (Vec::new(), 0);
    for root in roots.iter().take(MOST_TREES) {
        nodes += size(trees.push_mut(grower.root(root)));
        if nodes >= MOST_NODES {
            break;
        }
    }
    let omitted = roots.len() - trees.len();
    trees.extend(
        found.sound.filter(|_| groups_of_sound.is_empty()).map(|copies| grower.sound(copies)),
    );
    (trees, omitted)
}

fn size(tree: &Node) -> usize {
    1 + tree.children.iter().map(size).sum::<usize>()
}

/// A resource or script, and the name that it asks for if the finding is about that.
type Subject<'d> = (&'d [u8], Option<&'d [u8]>);

struct Grower<'g, 'a> {
    game: &'g Game<'a>,
    locator: Locator<'g>,
    problems: HashMap<Subject<'g>, Vec<&'g Diagnostic>>,
}

fn problem(diagnostic: &Diagnostic) -> Problem {
    Problem {
        rule: diagnostic.rule.name,
        severity: diagnostic.severity,
        message: diagnostic.finding.message.clone(),
        help: diagnostic.help().into(),
    }
}

impl<'g, 'a: 'g> Grower<'g, 'a> {
    fn problems(
        &self,
        subject: &'g Name,
        target: Option<&'g [u8]>,
    ) -> impl Iterator<Item = &'g Diagnostic> {
        self.problems.get(&(&**subject, target)).into_iter().flatten().copied()
    }

    fn root(&mut self, osbd: &'a Osbd) -> Node {
        let usage = self.game.usage();
        let implicit = usage.implicit(osbd).map(|how| Player {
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
        let mut players: Vec<Player> = implicit.into_iter().collect();
        players.extend(usage.players(self.game, osbd).map(|playing| self.player(playing)));
        let played_by = (osbd.kind() != Some(Kind::Group)).then_some(players);
        Node { played_by, ..self.osbd(osbd, &mut Vec::new()) }
    }

    fn player(&mut self, playing: &Playing<'a>) -> Player {
        let Playing { play, player, place, .. } = *playing;
        let start = self.locator.locate(place).start().filter(|_| playing.layer != Layer::Base);
        let own =
            self.problems(player, Some(&play.name.value)).find(|it| it.finding.place == place);
        Player {
            name: player.to_string(),
            field: Some(play.field.to_string()),
            levels: playing.levels.iter().collect(),
            line: start.map(|start| start.line),
            dormant: play.dormant.map(|it| it.reason()),
            findings: own.into_iter().map(problem).collect(),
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
            node.findings = self.problems(&osbd.name, None).map(problem).collect();
            above.push(&osbd.name);
            let links = osbd.record.iter().flat_map(|record| Link::all_of(osbd, record));
            node.children = links.map(|link| self.link(&link, above)).collect();
            above.pop();
        }
        node
    }

    fn link(&self, link: &Link<'a>, above: &mut Vec<&'a Name>) -> Node {
        let (name, state) = (link.name.value.cut(), self.game.judge_link(link));
        let found = match link.space {
            _ if state.is_some() => None,
            Space::Osbd(kind) => self.game.osbds.get(kind, name).map(|osbd| self.osbd(osbd, above)),
            Space::Sound => self.game.sounds.by_exact_name(name).map(|copies| self.sound(copies)),
        };
        let node = found.unwrap_or_else(|| Node {
            kind: if link.space == Space::Sound { "sound" } else { link.space.noun() },
            name: Name::from(name).to_string(),
            status: if state == Some(Dangling::Missing) {
                Status::Missing
            } else {
                Status::Unknown
            },
            findings: self.problems(&link.owner.name, Some(name)).take(1).map(problem).collect(),
            ..Node::default()
        });
        Node { field: Some(link.field), chance: link.chance, ..node }
    }

    fn sound(&self, copies: &Copies<'a>) -> Node {
        let mut levels: BTreeMap<_, Vec<u8>> = BTreeMap::new();
        copies
            .audible()
            .iter()
            .for_each(|it| levels.entry(it.audio).or_default().push(it.origin.level));
        let recordings = levels.into_iter().map(|(audio, levels)| Recording {
            levels,
            audio,
            seconds: audio.map(|it| it.seconds()),
        });
        let name = &copies.all()[0].name;
        Node {
            kind: "sound",
            name: name.to_string(),
            audio: recordings.collect(),
            findings: self.problems(name, None).map(problem).collect(),
            ..Node::default()
        }
    }
}
