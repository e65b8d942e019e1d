//! Builds the sound graph. Every link of a build is resolved here, once, and everything else
//! follows the links with [`Game::below`] and [`Game::above`].

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::{HashMap, HashMapExt};

use super::{Dangling, Game, Site, Space, draw};
use crate::formats::osbd::{Ambient, Group, Kind, Permutation, Record, Track};
use crate::formats::{Field, Name};
use crate::input::{Osbd, Place, RecordId, ResourceId, Sound};

/// Represents a resource that a link can lead to.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Osbd(&'a Osbd),
    /// The SNDD of the lowest level stands for all of its name. [`Game::copies`] has the others.
    Sound(&'a Sound),
}

impl<'a> Node<'a> {
    pub fn id(self) -> ResourceId {
        match self {
            Self::Osbd(osbd) => osbd.id,
            Self::Sound(sound) => sound.id,
        }
    }

    /// Returns the instance name, with its tag.
    pub fn name(self) -> &'a Name {
        match self {
            Self::Osbd(osbd) => &osbd.name,
            Self::Sound(sound) => &sound.name,
        }
    }
}

/// Names the field of a record that holds a link.
#[derive(Clone, Copy, Debug)]
pub enum LinkField<'a> {
    Track(Track),
    Alternate,
    Permutation(&'a Permutation),
}

impl LinkField<'_> {
    /// Returns the field's key in `dump --format json`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Track(track) => track.key(),
            Self::Alternate => "alternate",
            Self::Permutation(_) => "sound",
        }
    }

    /// Returns the name space in which the game looks the field's name up.
    pub fn space(self) -> Space {
        match self {
            Self::Track(_) => Space::Osbd(Kind::Group),
            Self::Alternate => Space::Osbd(Kind::Impulse),
            Self::Permutation(_) => Space::Sound,
        }
    }
}

/// Represents an edge of the graph: a field of an OSBD that names another OSBD or a SNDD.
#[derive(Clone, Copy, Debug)]
pub struct Link<'a> {
    /// Where several OSBDs share one record, this is the first of them.
    pub owner: &'a Osbd,
    pub field: LinkField<'a>,
    pub name: &'a Field<Name>,
    pub target: Result<Node<'a>, Dangling>,
    /// Says how likely the game is to follow the link when it comes to the owner, from 0 to 1.
    pub chance: f64,
    /// This is the channel count that a track is played with. It is `None` if each SNDD keeps its
    /// own count, or if the count is not known.
    pub channel: Option<u32>,
}

impl<'a> Link<'a> {
    pub fn place(&self) -> Place {
        self.owner.at(self.name.span)
    }

    /// Returns the name as the game uses it.
    pub fn key(&self) -> &'a [u8] {
        self.name.value.cut()
    }

    pub fn track(&self) -> Option<Track> {
        match self.field {
            LinkField::Track(track) => Some(track),
            _ => None,
        }
    }

    pub fn target_osbd(&self) -> Option<&'a Osbd> {
        match self.target {
            Ok(Node::Osbd(osbd)) => Some(osbd),
            _ => None,
        }
    }

    /// Returns the group that a track leads to, if that could be decoded.
    pub fn target_group(&self) -> Option<(&'a Osbd, &'a Group)> {
        let osbd = self.target_osbd()?;
        Some((osbd, osbd.record.as_ref()?.as_group()?))
    }

    /// Tells whether an ambient draws from the link's group again and again.
    pub fn loops(&self) -> bool {
        self.track().is_some_and(Track::is_base)
            && matches!(self.owner.record.as_deref(), Some(Record::Ambient(ambient)) if !ambient.plays_once())
    }

    /// Tells whether the game finds the target, or may find it in what we were not given.
    fn may_be_found(&self) -> bool {
        !matches!(self.target, Err(Dangling::Missing))
    }
}

#[derive(Default)]
pub(super) struct Graph<'a> {
    links: Vec<Link<'a>>,
    by_record: HashMap<RecordId, Range<usize>>,
    /// A game without faults is only ever read downwards, so this is built on first use.
    backwards: OnceLock<Backwards<'a>>,
}

/// Holds the edges, by where they lead.
#[derive(Default)]
struct Backwards<'a> {
    links: HashMap<ResourceId, Vec<Link<'a>>>,
    /// The lists hold positions in the game's sites.
    sites: HashMap<ResourceId, Vec<usize>>,
    owners: HashMap<RecordId, Vec<&'a Osbd>>,
}

impl<'a> Graph<'a> {
    pub fn resolve(game: &Game<'a>) -> Self {
        let mut links = Vec::with_capacity(2 * game.records.len());
        let mut by_record = HashMap::with_capacity(game.records.len());
        for &(owner, record) in &game.records {
            let start = links.len();
            let link = |field: LinkField<'a>, name: &'a Field<Name>, chance| {
                let target = game.resolve(field.space(), name.value.cut(), owner.origin);
                Link { owner, field, name, target, chance, channel: None }
            };
            let tracks = record.tracks();
            links.extend(tracks.map(|(track, name)| link(LinkField::Track(track), name, 1.0)));
            links.extend(record.live_alternate().map(|name| link(LinkField::Alternate, name, 1.0)));
            match record {
                Record::Ambient(ambient) => schedule(ambient, &mut links[start..]),
                Record::Group(group) => {
                    let drawn = group.permutations.value.iter().zip(draw::chances(group));
                    links.extend(drawn.map(|(permutation, chance)| {
                        link(LinkField::Permutation(permutation), &permutation.sound, chance)
                    }));
                }
                Record::Impulse(_) => {}
            }
            by_record.insert(owner.record_id, start..links.len());
        }
        Self { links, by_record, backwards: OnceLock::new() }
    }
}

/// Gives each track of an ambient its channel, and takes the chance from those that never start.
fn schedule(ambient: &Ambient, tracks: &mut [Link<'_>]) {
    let existing = |track| {
        tracks.iter().find(|link| link.track() == Some(track) && link.may_be_found()).copied()
    };
    let count_of = |link: Option<Link<'_>>| link?.target_group()?.1.channel_count();
    let lead = Track::SHARING_A_CHANNEL.into_iter().find_map(existing);
    let second = existing(Track::BaseTrack2);
    // Details wait for a base track, unless they are all that the ambient has.
    let has_idle_details =
        second.is_none() && lead.is_some_and(|lead| lead.track() != Some(Track::BaseTrack1));
    for link in tracks {
        link.channel = match link.track() {
            Some(Track::DetailTrack) => None,
            Some(Track::BaseTrack2) => count_of(second),
            _ => count_of(lead),
        };
        let is_idle = has_idle_details && link.track() == Some(Track::DetailTrack);
        if is_idle || ambient.threshold.value == 0 {
            link.chance = 0.0;
        }
    }
}

impl<'a> Backwards<'a> {
    fn of(game: &Game<'a>) -> Self {
        let mut backwards = Self::default();
        for link in game.links() {
            if let Ok(target) = link.target {
                backwards.links.entry(target.id()).or_default().push(*link);
            }
        }
        for (position, site) in game.plays.iter().enumerate() {
            if let Ok(target) = site.target {
                backwards.sites.entry(target.id).or_default().push(position);
            }
        }
        for osbd in game.osbds() {
            backwards.owners.entry(osbd.record_id).or_default().push(osbd);
        }
        backwards
    }
}

impl<'a> Game<'a> {
    fn backwards(&self) -> &Backwards<'a> {
        self.graph.backwards.get_or_init(|| Backwards::of(self))
    }

    /// Returns every link, in load order. Those of a shared record come once.
    pub fn links(&self) -> &[Link<'a>] {
        &self.graph.links
    }

    /// Returns the links that lead from an OSBD.
    pub fn below(&self, osbd: &Osbd) -> &[Link<'a>] {
        let range = self.graph.by_record.get(&osbd.record_id);
        range.map_or(&[], |range| &self.graph.links[range.clone()])
    }

    /// Returns the links that lead to a node, lowest layer first.
    pub fn above(&self, node: Node<'_>) -> &[Link<'a>] {
        self.backwards().links.get(&node.id()).map_or(&[], Vec::as_slice)
    }

    /// Returns an OSBD and all others that share its record, and therefore its links.
    pub fn sharers(&self, osbd: &Osbd) -> &[&'a Osbd] {
        self.backwards().owners.get(&osbd.record_id).map_or(&[], Vec::as_slice)
    }

    /// Returns the OSBDs that have a link to a node.
    pub fn users(&self, node: Node<'_>) -> impl Iterator<Item = &'a Osbd> + use<'_, 'a> {
        self.above(node).iter().flat_map(|link| self.sharers(link.owner)).copied()
    }

    /// Returns the places in resources and scripts that name an ambient or impulse.
    pub fn sites_of(&self, osbd: &Osbd) -> impl Iterator<Item = &Site<'a>> + use<'_, 'a> {
        let positions = self.backwards().sites.get(&osbd.id).into_iter().flatten();
        positions.map(|&position| &self.plays[position])
    }

    pub fn track(&self, osbd: &Osbd, track: Track) -> Option<&Link<'a>> {
        self.below(osbd).iter().take(Track::ALL.len()).find(|link| link.track() == Some(track))
    }

    /// Returns the link that sets the channel of an ambient's track, or that its details wait for.
    pub fn channel_lead(&self, ambient: &Osbd, track: Track) -> Option<&Link<'a>> {
        let leads =
            if track == Track::BaseTrack2 { &[track][..] } else { &Track::SHARING_A_CHANNEL };
        leads.iter().filter_map(|&lead| self.track(ambient, lead)).find(|link| link.target.is_ok())
    }

    pub fn alternate(&self, impulse: &Osbd) -> Option<&Link<'a>> {
        self.below(impulse).last().filter(|link| matches!(link.field, LinkField::Alternate))
    }

    /// Returns the tracks that play a group's record, under whichever name.
    pub fn tracks_playing(&self, group: &Osbd) -> impl Iterator<Item = &Link<'a>> + use<'_, 'a> {
        self.sharers(group).iter().flat_map(|&sharer| self.above(Node::Osbd(sharer)))
    }

    /// Tells whether a permutation of some group finds a SNDD. The name has no tag.
    pub fn is_in_a_group(&self, name: &[u8]) -> bool {
        let copies = self.build.sounds.get(name);
        copies.is_some_and(|copies| !self.above(Node::Sound(copies.first())).is_empty())
    }
}
