//! Builds the tree below an ambient, impulse or group.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::model::{Abridged, Node, NodeFinding, Play, Player, Recording, Status, Values};
use super::values;
use crate::formats::Name;
use crate::formats::osbd::Kind;
use crate::game::{Dangling, Game, Implicit, Link, Playing, Space};
use crate::input::{FileId, Files, Osbd, ResourceId};
use crate::install::Copies;
use crate::limits;
use crate::lint::{Finding, Judged};
use crate::report::locate::Locator;

/// The rules that are about a link's far end, and so are shown there.
const LINK_RULES: [&str; 4] =
    ["missing-group", "missing-sound", "missing-alternate", "unresolved-link"];

/// A resource or script, and the name that it asks for if a finding is about that.
type Anchor<'a> = (&'a [u8], Option<&'a [u8]>);

pub struct Grower<'g, 'a> {
    pub game: &'g Game<'a>,
    files: &'a Files,
    locator: Locator<'a>,
    findings: HashMap<Anchor<'g>, Vec<&'g Finding>>,
    nodes: usize,
    /// The ambients and impulses whose trees stand below some referrer or script.
    shown: HashSet<ResourceId>,
}

impl<'g, 'a: 'g> Grower<'g, 'a> {
    pub fn new(build: &'g Judged<'a>) -> Self {
        let mut findings: HashMap<Anchor<'g>, Vec<&Finding>> = HashMap::default();
        let plays = build.game.plays.iter();
        let plays: HashSet<_> =
            plays.map(|playing| (playing.place, &*playing.play.name.value)).collect();
        for finding in &build.findings {
            let subject = finding.key.subject.name();
            let target = finding.key.target.as_deref().filter(|&target| {
                LINK_RULES.contains(&finding.rule.name) || plays.contains(&(finding.place, target))
            });
            findings.entry((subject, target)).or_default().push(finding);
        }
        let files = &build.game.build.inventory.files;
        let locator = Locator::new(files);
        Self { game: &build.game, files, locator, findings, nodes: 0, shown: HashSet::default() }
    }

    pub fn is_full(&self) -> bool {
        self.nodes >= limits::SHOW_NODES
    }

    pub fn path_of(&self, file: FileId) -> String {
        self.files[file].shown_path()
    }

    fn findings_at(&self, subject: &'g Name, target: Option<&'g [u8]>) -> &[&'g Finding] {
        self.findings.get(&(&**subject, target)).map_or(&[], Vec::as_slice)
    }

    /// The findings on a resource or script itself, and not on a name that it asks for.
    pub fn own_findings(&self, subject: &'g Name) -> Vec<NodeFinding> {
        self.worded(self.findings_at(subject, None))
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

    /// An OSBD with all that plays it.
    pub fn root(&mut self, osbd: &'a Osbd) -> Node {
        let game = self.game;
        let implicit = game.usage().implicit(osbd).map(|how| Player {
            name: match how {
                Implicit::Engine => "the game itself".into(),
                Implicit::ScriptVariable => "perhaps a script's variable".into(),
            },
            ..Player::default()
        });
        let mut players = Vec::from_iter(implicit);
        players.extend(game.players(osbd).map(|playing| Player {
            name: playing.player.to_string(),
            field: Some(playing.play.field.to_string()),
            levels: playing.levels.iter().collect(),
            file: Some(self.path_of(playing.place.file)),
            play: self.play(playing),
        }));
        let played_by = (osbd.kind() != Some(Kind::Group)).then_some(players);
        Node { played_by, ..self.osbd(osbd, &mut Vec::new()) }
    }

    pub fn play(&mut self, playing: &Playing<'a>) -> Play {
        let Playing { play, player, place, origin, .. } = *playing;
        let start = self.locator.locate(place).start();
        let is_here = |finding: &&&Finding| {
            finding.place == place && (playing.is_script || finding.key.level == origin.level)
        };
        let of_name = self.findings_at(player, Some(&play.name.value));
        // All the places in an index are the same, so a rule may have several findings here.
        let mut rules = HashSet::default();
        let here = of_name.iter().filter(is_here).filter(|finding| rules.insert(finding.rule.name));
        Play {
            line: start.map(|start| start.line),
            dormant: play.dormant.map(|why| why.reason()),
            findings: self.worded(here),
        }
    }

    /// An ambient or impulse below a referrer or script. Its tree is given only the first time.
    pub fn played(&mut self, osbd: &'a Osbd) -> Node {
        if self.shown.contains(&osbd.id) {
            Node { abridged: Some(Abridged::Repeat), ..heading(osbd) }
        } else if self.is_full() {
            Node { abridged: Some(Abridged::Limit), ..heading(osbd) }
        } else {
            self.shown.insert(osbd.id);
            self.osbd(osbd, &mut Vec::new())
        }
    }

    /// `above` holds the impulses that led here.
    fn osbd(&mut self, osbd: &'a Osbd, above: &mut Vec<&'a Name>) -> Node {
        self.nodes += 1;
        if above.contains(&&osbd.name) {
            return Node { abridged: Some(Abridged::Repeat), ..heading(osbd) };
        }
        if above.len() > limits::SHOW_ALTERNATES && osbd.kind() == Some(Kind::Impulse) {
            return Node { abridged: Some(Abridged::Limit), ..heading(osbd) };
        }
        let record = osbd.record.as_deref();
        above.push(&osbd.name);
        let links = record.into_iter().flat_map(|record| Link::all_of(osbd, record));
        let mut children: Vec<Node> = links.map(|link| self.link(&link, above)).collect();
        above.pop();
        let group = record.and_then(|record| record.as_group());
        let permutations = group.into_iter().flat_map(values::permutations);
        for (child, permutation) in children.iter_mut().zip(permutations) {
            child.permutation = Some(permutation);
        }
        // A patched OSBD has its place in a patch, and its data where the original's is.
        let file = if osbd.trace.is_some() { osbd.data_file } else { osbd.place.file };
        let patches = osbd.trace.iter().flat_map(|trace| trace.patches.values());
        Node {
            file: Some(self.path_of(file)),
            patches: patches.map(|&patch| self.path_of(patch)).collect(),
            values: record.map(Values::from),
            findings: self.own_findings(&osbd.name),
            children,
            ..heading(osbd)
        }
    }

    fn link(&mut self, link: &Link<'a>, above: &mut Vec<&'a Name>) -> Node {
        let game = self.game;
        let key = link.key();
        let state = game.judge_link(link);
        let found = match link.space {
            _ if state.is_some() => None,
            Space::Osbd(kind) => game.osbd(kind, key).map(|osbd| self.osbd(osbd, above)),
            Space::Sound => game.build.sounds.get(key).map(|copies| self.sound(copies)),
        };
        let node = found.unwrap_or_else(|| {
            self.nodes += 1;
            let findings = self.worded(self.findings_at(&link.owner.name, Some(key)).first());
            Node { findings, ..not_found(link.space, key, state) }
        });
        Node { field: Some(link.field.into()), chance: link.chance, ..node }
    }

    pub fn sound(&mut self, copies: &Copies<'a>) -> Node {
        self.nodes += 1;
        let mut recordings = BTreeMap::new();
        for placed in copies.audible() {
            let audio = placed.item.audio;
            let recording = recordings.entry(audio).or_insert_with(|| Recording {
                levels: Vec::new(),
                files: Vec::new(),
                audio,
                seconds: audio.map(|audio| audio.seconds()),
            });
            recording.levels.push(placed.level);
            recording.files.push(self.path_of(placed.item.place.file));
            recording.files.dedup();
        }
        let name = &copies.first().name;
        Node {
            kind: "sound",
            name: name.to_string(),
            audio: recordings.into_values().collect(),
            findings: self.own_findings(name),
            ..Node::default()
        }
    }
}

/// An OSBD's node with nothing in it or below it.
fn heading(osbd: &Osbd) -> Node {
    Node {
        kind: osbd.kind().map_or("OSBD", Kind::noun),
        name: osbd.name.to_string(),
        status: if osbd.record.is_some() { Status::Found } else { Status::Undecoded },
        ..Node::default()
    }
}

pub fn not_found(space: Space, name: &[u8], state: Option<Dangling>) -> Node {
    Node {
        kind: if space == Space::Sound { "sound" } else { space.noun() },
        name: Name::from(name).to_string(),
        status: if state == Some(Dangling::Missing) { Status::Missing } else { Status::Unknown },
        ..Node::default()
    }
}
