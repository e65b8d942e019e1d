//! Finds the likely reason that a name was not found.

use std::cell::LazyCell;
use std::sync::OnceLock;

use super::spelling::Spellings;
use super::{Game, Space};
use crate::formats::osbd::{self, Kind};
use crate::formats::{LINK_BYTES, Name};
use crate::input::{Origin, Place};

pub(super) const AUDIO_EXTENSIONS: [&[u8]; 4] = [b".aif", b".aifc", b".afc", b".wav"];
pub(super) const FILE_EXTENSIONS: [&[u8]; 2] = [b".xml", b".oni"];

/// Represents a resource that a dangling name may have been meant for.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub space: Space,
    /// Says what a link must say to find it.
    pub key: Name,
    pub place: Place,
    pub origin: Origin,
}

impl Candidate {
    /// Returns the name that a mod's SNDD should have, if it lacks the `.aif` that is asked for.
    pub fn better_name(&self, asked: &[u8]) -> Option<Name> {
        let has_aif = |name: &[u8]| trimmed(name).to_ascii_lowercase().ends_with(b".aif");
        let is_own_sound = self.space == Space::Sound && !self.origin.is_base;
        (is_own_sound && has_aif(asked) && !has_aif(&self.key))
            .then(|| [without_audio_extensions(trimmed(&self.key)), b".aif"].concat()[..].into())
    }
}

/// Says how a name differs from the one that was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// The name is right, but the OSBD is stored outside level 0.
    Misplaced,
    Blanks,
    Case,
    /// One of the two is longer than the game keeps.
    Cut,
    Extension,
    Spaces,
    /// The name starts with `OSBD` or `SNDD`.
    Tag,
    Subtype,
    Spelling,
}

#[derive(Clone, Debug)]
pub struct NearMiss {
    pub difference: Difference,
    pub meant: Candidate,
    /// Holds another name that fits as well, so that which was meant is not known.
    pub rival: Option<Name>,
}

impl NearMiss {
    /// Tells whether `asked` can only be a slip for `meant`, so that it is safe to correct.
    pub fn is_certain(&self, asked: &[u8]) -> bool {
        // The game knows `step.1` and `step.2` as one, but the modder does not.
        let mut suffixes = trimmed(asked).split(|&byte| byte == b'.').skip(1);
        let is_usual = |suffix: &[u8]| {
            let suffix = [b".", suffix].concat().to_ascii_lowercase();
            Kind::of_suffix(&suffix).is_some()
                || AUDIO_EXTENSIONS.iter().chain(&FILE_EXTENSIONS).any(|known| *known == suffix)
        };
        self.rival.is_none()
            && !matches!(
                self.difference,
                Difference::Misplaced
                    | Difference::Cut
                    | Difference::Subtype
                    | Difference::Spelling
            )
            && (self.meant.space == Space::Sound || suffixes.all(is_usual))
    }
}

/// Holds the resources of one name space.
pub(super) struct Candidates {
    /// Each is held under its [`plain_name`], and sorted by that.
    by_plain_name: Vec<(Vec<u8>, Candidate)>,
    spellings: OnceLock<Spellings>,
}

/// Returns the form that names share if they differ only by blanks, tag, case, extension or the
/// cut.
pub fn plain_name(space: Space, name: &[u8]) -> Vec<u8> {
    let name = trimmed(name);
    let untagged = if has_tag(name) { &name[4..] } else { name };
    let mut plain = untagged[..untagged.len().min(LINK_BYTES)].to_ascii_lowercase();
    if space == Space::Sound {
        plain.truncate(without_audio_extensions(&plain).len());
    } else {
        plain.truncate(plain.len() - from_first_dot(&plain).len());
    }
    plain.into_iter().map(|byte| if byte == b' ' { b'_' } else { byte }).collect()
}

/// Tells whether a name starts like the instance name of an OSBD or a SNDD.
pub fn has_tag(name: &[u8]) -> bool {
    name.starts_with(b"OSBD") || name.starts_with(b"SNDD")
}

/// Cuts off the blanks around a name. One that was copied from a web page may bring a no-break or
/// zero-width space with it.
fn trimmed(name: &[u8]) -> &[u8] {
    let is_blank = |character: char| character.is_whitespace() || character == '\u{200B}';
    str::from_utf8(name).map_or(name.trim_ascii(), |text| text.trim_matches(is_blank).as_bytes())
}

fn without_audio_extensions(mut name: &[u8]) -> &[u8] {
    while let Some(dot) = name.iter().rposition(|&byte| byte == b'.')
        && AUDIO_EXTENSIONS.iter().any(|known| name[dot..].eq_ignore_ascii_case(known))
    {
        name = &name[..dot];
    }
    name
}

/// Cuts off what a file manager or an export adds to a name, as in `step (1)`, `step - Copy`,
/// `step copy` and `step.aiff`.
fn before_remarks(name: &[u8]) -> &[u8] {
    let remarks: [&[u8]; 4] = [b".", b" (", b" - ", b" copy"];
    let start =
        (0..name.len()).find(|&at| remarks.iter().any(|remark| name[at..].starts_with(remark)));
    &name[..start.unwrap_or(name.len())]
}

fn from_first_dot(name: &[u8]) -> &[u8] {
    &name[name.iter().position(|&byte| byte == b'.').unwrap_or(name.len())..]
}

impl Difference {
    /// Returns the difference between two names that have the same [`plain_name`].
    pub fn between(asked: &[u8], key: &[u8]) -> Self {
        if asked == key {
            Self::Misplaced
        } else if trimmed(asked) != asked {
            Self::Blanks
        } else if asked.len().max(key.len()) > LINK_BYTES {
            Self::Cut
        } else if asked.eq_ignore_ascii_case(key) {
            Self::Case
        } else if from_first_dot(asked) != from_first_dot(key) {
            Self::Extension
        } else if has_tag(asked) {
            Self::Tag
        } else {
            Self::Spaces
        }
    }
}

impl Candidates {
    fn new(game: &Game<'_>, space: Space, is_wanted: impl Fn(Origin) -> bool) -> Self {
        let candidate = |key: &[u8], place, origin| {
            (plain_name(space, key), Candidate { space, key: key.into(), place, origin })
        };
        let mut by_plain_name: Vec<_> = match space {
            Space::Osbd(kind) => (game.build.osbds.slots(kind))
                .map(|(key, slot)| candidate(key, slot.winner.place, slot.winner.origin))
                .collect(),
            Space::Sound => (game.build.sounds.iter().map(|copies| copies.first()))
                .map(|sound| candidate(sound.name.untagged(), sound.place, sound.origin))
                .collect(),
        };
        by_plain_name.retain(|(_, candidate)| is_wanted(candidate.origin));
        by_plain_name.sort_unstable_by(|(plain, candidate), (other_plain, other)| {
            (plain, &candidate.key).cmp(&(other_plain, &other.key))
        });
        Self { by_plain_name, spellings: OnceLock::new() }
    }

    fn same(&self, plain: Vec<u8>) -> impl Iterator<Item = &Candidate> {
        let first = self.by_plain_name.partition_point(|(name, _)| *name < plain);
        let same = self.by_plain_name[first..].iter().take_while(move |(name, _)| *name == plain);
        same.map(|(_, candidate)| candidate)
    }

    fn near_miss(&self, space: Space, name: &[u8]) -> Option<NearMiss> {
        let mut fitting = self.same(plain_name(space, name));
        let meant = fitting.next()?.clone();
        let rival = fitting.next().map(|rival| rival.key.clone());
        Some(NearMiss { difference: Difference::between(name, &meant.key), meant, rival })
    }

    fn misspelling(&self, space: Space, name: &[u8]) -> Option<NearMiss> {
        let names = self.by_plain_name.iter().map(|(name, _)| name.as_slice());
        let spellings = self.spellings.get_or_init(|| Spellings::new(names));
        let (_, meant) = self.by_plain_name.get(spellings.meant_by(&plain_name(space, name))?)?;
        Some(NearMiss { difference: Difference::Spelling, meant: meant.clone(), rival: None })
    }
}

impl Game<'_> {
    /// Tells whether something that was not given may have a resource of this very name. No stock
    /// name has blanks around it or a second tag, and that of every stock SNDD ends in `.aif`.
    pub fn may_be_stock(&self, space: Space, name: &[u8], asker: Origin) -> bool {
        let is_of_stock_form = match space {
            Space::Sound => name.ends_with(b".aif"),
            Space::Osbd(_) => osbd::could_be_key(name),
        };
        !self.is_closed_for(asker) && is_of_stock_form && trimmed(name) == name && !has_tag(name)
    }

    fn candidates(&self, space: Space) -> &Candidates {
        self.candidates[space.position()].get_or_init(|| Candidates::new(self, space, |_| true))
    }

    /// Finds a resource whose name differs only in case, blanks, extension, tag or the cut.
    pub fn near_miss(&self, space: Space, name: &[u8]) -> Option<NearMiss> {
        self.candidates(space).near_miss(space, name)
    }

    /// Returns a function that finds the resource of the base which a name is a near miss or a
    /// misspelling of.
    pub fn stock_matcher(&self, space: Space) -> impl Fn(&[u8]) -> Option<NearMiss> {
        let stock = LazyCell::new(move || Candidates::new(self, space, |origin| origin.is_base));
        move |name| {
            let of_copy = || {
                Some(NearMiss {
                    difference: Difference::Spelling,
                    ..stock.near_miss(space, before_remarks(name))?
                })
            };
            stock.near_miss(space, name).or_else(|| stock.misspelling(space, name)).or_else(of_copy)
        }
    }

    /// Finds the one resource whose name is a typing mistake away, and has the same number and
    /// side.
    pub fn misspelling(&self, space: Space, name: &[u8]) -> Option<NearMiss> {
        self.candidates(space).misspelling(space, name)
    }

    /// Returns a resource of this name in another name space. The one at `asker` does not count,
    /// since an ambient is often named like its group.
    fn of_other_subtype(
        &self,
        space: Space,
        name: &[u8],
        asker: Option<Place>,
    ) -> Option<NearMiss> {
        let others = Space::ALL.into_iter().filter(|&other| other != space);
        let mut found =
            others.filter_map(|other| self.candidates(other).same(plain_name(other, name)).next());
        // A group and its SNDD share a name as a rule, so only the very name counts there.
        let meant = found.find(|candidate| {
            Some(candidate.place) != asker && (space != Space::Sound || *candidate.key == *name)
        })?;
        Some(NearMiss { difference: Difference::Subtype, meant: meant.clone(), rival: None })
    }

    /// Finds the resource that a dangling name was most likely meant for. `asker` is the place of
    /// the OSBD that asks for the name, if one does.
    pub fn cause(&self, space: Space, name: &[u8], asker: Option<Place>) -> Option<NearMiss> {
        if name.is_empty() {
            return None;
        }
        (self.near_miss(space, name))
            .or_else(|| self.of_other_subtype(space, name, asker))
            .or_else(|| self.misspelling(space, name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_name_has_no_tag_case_blanks_or_extension() {
        assert_eq!(plain_name(Space::Osbd(Kind::Group), b" OSBDBig Door.v2.grp "), b"big_door");
        assert_eq!(plain_name(Space::Sound, b"SNDDstep.1.AIF.wav"), b"step.1");
    }

    #[test]
    fn each_slip_is_told_from_the_others() {
        assert_eq!(Difference::between(b"door ", b"door"), Difference::Blanks);
        assert_eq!(Difference::between(b"Door", b"door"), Difference::Case);
        assert_eq!(Difference::between(b"door.grp", b"door"), Difference::Extension);
        assert_eq!(Difference::between(b"OSBDdoor", b"door"), Difference::Tag);
        assert_eq!(Difference::between(b"big door", b"big_door"), Difference::Spaces);
        assert_eq!(Difference::between(&[b'a'; 31], &[b'a'; 32]), Difference::Cut);
    }
}
