//! Says where a name leads, and what to make of one that leads nowhere.

use super::{Game, Node, Space};
use crate::formats::osbd::{self, Kind};
use crate::input::{Origin, Osbd};

/// Says what is known of a name that was not found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dangling {
    /// The game will not find it either.
    Missing,
    /// It may be in the game that the mod is for, or in a package that the mod depends on.
    Outside,
    /// It may be in a file that could not be read, or in a map that Catwalk has yet to build.
    Unchecked,
}

impl<'a> Game<'a> {
    /// Looks a link's name up, byte for byte.
    pub(super) fn resolve(
        &self,
        space: Space,
        key: &[u8],
        asker: Origin,
    ) -> Result<Node<'a>, Dangling> {
        let found = match space {
            _ if key.is_empty() => None,
            Space::Sound => self.build.sounds.get(key).map(|copies| Node::Sound(copies.first())),
            Space::Osbd(kind) => {
                self.osbd(kind, key).filter(|osbd| satisfies(osbd)).map(Node::Osbd)
            }
        };
        found.ok_or_else(|| self.why_not_found(space, key, asker))
    }

    pub(super) fn why_not_found(&self, space: Space, name: &[u8], asker: Origin) -> Dangling {
        let (could_exist, may_be_in_gap) = match space {
            Space::Sound => (!name.is_empty(), !self.gaps.is_empty()),
            Space::Osbd(_) => (osbd::could_be_key(name), self.gaps.contains(0)),
        };
        if could_exist && (may_be_in_gap || self.is_unbuilt(space, name, asker)) {
            Dangling::Unchecked
        } else if could_exist && !self.is_closed_for(asker) && self.near_miss(space, name).is_none()
        {
            Dangling::Outside
        } else {
            Dangling::Missing
        }
    }

    fn is_unbuilt(&self, space: Space, name: &[u8], asker: Origin) -> bool {
        let mut projects = self.build.inventory[asker.layer].projects.iter();
        space == Space::Osbd(Kind::Ambient) && projects.any(|project| project.makes(name))
    }

    /// Counts the sites that play an ambient which Catwalk has yet to make.
    pub fn unbuilt_play_count(&self) -> usize {
        let unchecked =
            self.plays.iter().filter(|site| site.dangling() == Some(Dangling::Unchecked));
        unchecked
            .filter(|site| {
                self.is_unbuilt(Space::Osbd(site.play.kind), &site.play.name.value, site.origin)
            })
            .count()
    }

    /// Counts the links and sites outside the base that may lead into what could not be read.
    pub fn unchecked_link_count(&self) -> usize {
        let links = self.links().iter().map(|link| (link.owner.origin, link.target.err()));
        let sites = self.plays.iter().map(|site| (site.origin, site.dangling()));
        let all = links.chain(sites);
        all.filter(|&(origin, state)| !origin.is_base && state == Some(Dangling::Unchecked)).count()
            - self.unbuilt_play_count()
    }
}

/// Tells whether a name that finds this OSBD needs no finding.
///
/// A mod's OSBD outside level 0 has its own finding, which stands for the links to it. The base's
/// is never shown, so there each link gets one. Even the base's own links do, so that a mod's copy
/// of such a link is known to inherit the fault.
pub(super) fn satisfies(target: &Osbd) -> bool {
    target.origin.level == 0 || !target.origin.is_base
}
