//! Says how the game matches the name in a field with a resource.

use foldhash::HashMap;

use super::Game;
use crate::formats::Name;
use crate::formats::osbd::{self, Group, Kind};
use crate::formats::play::Matching;
use crate::input::{Osbd, Sound};
use crate::install::{Copies, Placed};

pub(super) type LooseKeys<'a> = HashMap<Vec<u8>, &'a Osbd>;

impl<'a> Game<'a> {
    /// Returns the OSBDs that may end up in the game, in load order.
    pub fn osbds(&self) -> impl DoubleEndedIterator<Item = &'a Osbd> {
        self.build.osbds.live.iter().copied()
    }

    /// Returns the exact match, as links between OSBDs use it. The OSBD may be outside level 0.
    pub fn osbd(&self, kind: Kind, key: &[u8]) -> Option<&'a Osbd> {
        self.build.osbds.get(kind, key)
    }

    /// Returns the groups among [`Game::records`].
    pub fn groups(&self) -> impl Iterator<Item = (&'a Osbd, &'a Group)> {
        self.records.iter().filter_map(|&(osbd, record)| Some((osbd, record.as_group()?)))
    }

    /// Returns the SNDDs that a permutation's field finds.
    pub fn sound(&self, name: &Name) -> Option<&Copies<'a>> {
        self.build.sounds.get(name.cut())
    }

    /// Returns the SNDDs of a node's name that some level plays.
    pub fn copies(&self, sound: &Sound) -> &[Placed<'a, Sound>] {
        self.build.sounds.get(sound.name.untagged()).map_or(&[], Copies::audible)
    }

    /// Returns the ambient that a script gets for this name.
    pub fn find_ambient(&self, name: &Name) -> Option<&'a Osbd> {
        self.find(Kind::Ambient, name, Matching::Loose)
    }

    /// Returns the ambient or impulse that a resource or script gets for this name.
    pub fn find(&self, kind: Kind, name: &Name, matching: Matching) -> Option<&'a Osbd> {
        let asked = compared_part(name, matching);
        let exact = self.osbd(kind, asked);
        if exact.is_some() || matching == Matching::Exact {
            return exact;
        }
        let loose_keys = self.loose_keys[kind as usize].get_or_init(|| {
            let of_kind = self.osbds().filter(|osbd| osbd.kind().is_none_or(|own| own == kind));
            of_kind.map(|osbd| (loose_key(&osbd::key_of(&osbd.name)), osbd)).collect()
        });
        loose_keys.get(&loose_key(asked)).copied()
    }
}

/// Returns as much of a play's name as the game looks up.
pub(super) fn compared_part(name: &Name, matching: Matching) -> &[u8] {
    if matching == Matching::Loose { name } else { name.cut() }
}

/// Returns the form that names share if the loose match takes them for one. The game ignores case
/// when it compares, but its hash sees the case of the last byte, unless the length is a multiple
/// of 7.
fn loose_key(name: &[u8]) -> Vec<u8> {
    let mut key = name.to_vec();
    let folded = name.len() - usize::from(!name.len().is_multiple_of(7));
    key[..folded].make_ascii_lowercase();
    key
}

#[cfg(test)]
mod tests {
    use super::loose_key;

    #[test]
    fn the_loose_match_sees_the_case_of_the_last_byte() {
        assert_eq!(loose_key(b"DOOR_a"), loose_key(b"door_a"));
        assert_ne!(loose_key(b"door_A"), loose_key(b"door_a"));
    }

    #[test]
    fn a_length_of_7_or_14_hides_the_last_byte_too() {
        assert_eq!(loose_key(b"doors_A"), loose_key(b"doors_a"));
        assert_eq!(loose_key(b"doors_doors__A"), loose_key(b"doors_doors__a"));
        assert_eq!(loose_key(b""), b"");
    }
}
