//! How the game matches the name in a field with a resource.

use foldhash::HashMap;

use super::{Game, Levels};
use crate::formats::Name;
use crate::formats::osbd::{self, Group, Kind};
use crate::formats::play::Matching;
use crate::input::Osbd;
use crate::install::Copies;

pub(super) type LooseKeys<'a> = HashMap<Vec<u8>, &'a Osbd>;

/// What a resource or script gets for the name that it plays.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub osbd: &'a Osbd,
    /// Whether only the loose match finds it.
    pub is_loose: bool,
}

impl<'a> Game<'a> {
    /// The OSBDs that may end up in the game, in load order.
    pub fn osbds(&self) -> impl DoubleEndedIterator<Item = &'a Osbd> {
        self.build.osbds.live.iter().copied()
    }

    /// The exact match, as links between OSBDs use it. The OSBD may be outside level 0.
    pub fn osbd(&self, kind: Kind, key: &[u8]) -> Option<&'a Osbd> {
        self.build.osbds.get(kind, key)
    }

    /// The group that a field names, if it could be decoded.
    pub fn group(&self, name: &Name) -> Option<(&'a Osbd, &'a Group)> {
        let osbd = self.osbd(Kind::Group, name.cut())?;
        Some((osbd, osbd.record.as_ref()?.as_group()?))
    }

    /// The groups among [`Game::records`].
    pub fn groups(&self) -> impl Iterator<Item = (&'a Osbd, &'a Group)> {
        self.records.iter().filter_map(|&(osbd, record)| Some((osbd, record.as_group()?)))
    }

    /// The SNDDs that a permutation's field finds.
    pub fn sound(&self, name: &Name) -> Option<&Copies<'a>> {
        self.build.sounds.get(name.cut())
    }

    /// The SNDD whose duration a line of dialogue takes, if this is its base track 1: the first
    /// that exists, whichever is drawn.
    pub fn timing_sound(&self, group: &'a Group) -> Option<&'a Name> {
        let mut names = group.permutations.value.iter().map(|permutation| &permutation.sound.value);
        names.find(|name| self.sound(name).is_some())
    }

    /// The ambient that a script gets for this name.
    pub fn find_ambient(&self, name: &Name) -> Option<&'a Osbd> {
        Some(self.find(Kind::Ambient, name, Matching::Loose)?.osbd)
    }

    pub(super) fn find(&self, kind: Kind, name: &Name, matching: Matching) -> Option<Target<'a>> {
        let asked = if matching == Matching::Loose { name } else { name.cut() };
        if let Some(osbd) = self.osbd(kind, asked) {
            return Some(Target { osbd, is_loose: false });
        }
        if matching == Matching::Exact {
            return None;
        }
        let loose_keys = self.loose_keys[kind as usize].get_or_init(|| {
            let of_kind = self.osbds().filter(|osbd| osbd.kind().is_none_or(|own| own == kind));
            of_kind.map(|osbd| (loose_key(&osbd::key_of(&osbd.name)), osbd)).collect()
        });
        loose_keys.get(&loose_key(asked)).map(|&osbd| Target { osbd, is_loose: true })
    }
}

impl From<&Copies<'_>> for Levels {
    fn from(copies: &Copies<'_>) -> Self {
        copies.all().iter().map(|placed| placed.level).collect()
    }
}

/// The game ignores case when it compares, but its hash sees the case of the last byte, unless
/// the length is a multiple of 7.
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
