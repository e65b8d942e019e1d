//! The likely reason that a name was not found.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::spelling::{self, Spellings};
use super::{Game, Space};
use crate::formats::LINK_BYTES;
use crate::input::Place;

const AUDIO_EXTENSIONS: [&[u8]; 4] = [b".aif", b".aifc", b".afc", b".wav"];
/// How many close spellings are measured for one name.
const MEASURED_SPELLINGS: usize = 12;
/// How many names on each side of it in the alphabet are measured too.
const NEIGHBOURS: usize = 4;

/// A resource that a dangling name may have been meant for.
pub struct Candidate<'a> {
    pub space: Space,
    /// What a link must say to find it.
    pub key: Cow<'a, [u8]>,
    pub place: Place,
    pub level: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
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

pub struct Cause<'g, 'a> {
    pub slip: Slip,
    pub meant: &'g Candidate<'a>,
}

pub(super) struct Candidates<'a> {
    /// Each under its plain form, and sorted by it.
    by_plain_name: Vec<(Vec<u8>, Candidate<'a>)>,
    spellings: OnceLock<Spellings>,
}

/// A name without all that people get wrong about one, spelling aside.
fn plain(space: Space, name: &[u8]) -> Vec<u8> {
    let name = name.trim_ascii();
    let untagged = name.strip_prefix(b"OSBD").or(name.strip_prefix(b"SNDD")).unwrap_or(name);
    let mut plain = untagged[..untagged.len().min(LINK_BYTES)].to_ascii_lowercase();
    if space == Space::Sound {
        while let Some(extension) = AUDIO_EXTENSIONS.iter().find(|it| plain.ends_with(it)) {
            plain.truncate(plain.len() - extension.len());
        }
    } else {
        plain.truncate(plain.iter().take_while(|&&byte| byte != b'.').count());
    }
    plain.iter_mut().filter(|byte| **byte == b' ').for_each(|byte| *byte = b'_');
    plain
}

fn slip_between(asked: &[u8], key: &[u8]) -> Slip {
    let extension =
        |name: &'_ [u8]| name.iter().skip_while(|&&it| it != b'.').copied().collect::<Vec<_>>();
    if asked == key {
        Slip::Misplaced
    } else if asked.trim_ascii() != asked {
        Slip::Blanks
    } else if asked.len().max(key.len()) > LINK_BYTES {
        Slip::Cut
    } else if asked.eq_ignore_ascii_case(key) {
        Slip::Case
    } else if extension(asked) != extension(key) {
        Slip::Extension
    } else if asked.starts_with(b"OSBD") || asked.starts_with(b"SNDD") {
        Slip::Tag
    } else {
        Slip::Spaces
    }
}

impl<'a> Candidates<'a> {
    fn new(game: &Game<'a>, space: Space) -> Self {
        let candidate = |key, place, level| Candidate { space, key, place, level };
        let all: Vec<_> = match space {
            Space::Osbd(kind) => game
                .osbds
                .slots(kind)
                .map(|(key, it)| candidate(key.clone(), it.winner.place, it.winner.origin.level))
                .collect(),
            Space::Sound => game
                .sounds
                .iter()
                .map(|(it, _)| candidate(it.name.untagged().into(), it.place, it.origin.level))
                .collect(),
        };
        let mut by_plain_name: Vec<_> =
            all.into_iter().map(|it| (plain(space, &it.key), it)).collect();
        by_plain_name.sort_unstable_by(|a, b| (&a.0, &a.1.key).cmp(&(&b.0, &b.1.key)));
        Self { by_plain_name, spellings: OnceLock::new() }
    }

    fn position(&self, plain: &[u8]) -> usize {
        self.by_plain_name.partition_point(|it| it.0.as_slice() < plain)
    }

    fn same(&self, plain: &[u8]) -> Option<&Candidate<'a>> {
        let found = self.by_plain_name.get(self.position(plain));
        found.filter(|it| it.0 == plain).map(|it| &it.1)
    }

    fn nearest(&self, plain: &[u8]) -> Option<&Candidate<'a>> {
        let names = self.by_plain_name.iter().map(|it| it.0.as_slice());
        let spellings = self.spellings.get_or_init(|| Spellings::new(names));
        // Its neighbours in the alphabet catch a name that goes wrong twice, late on.
        let position = self.position(plain);
        let tried = spellings
            .close_to(plain)
            .take(MEASURED_SPELLINGS)
            .chain(position.saturating_sub(NEIGHBOURS)..position + NEIGHBOURS);
        let tried = tried.filter_map(|position| self.by_plain_name.get(position));
        let measured = tried.filter_map(|(name, it)| Some((spelling::slips(plain, name)?, it)));
        measured.min_by_key(|&(slips, it)| (slips, &it.key)).map(|it| it.1)
    }
}

impl<'a> Game<'a> {
    fn candidates(&self, space: Space) -> &Candidates<'a> {
        self.candidates[space.index()].get_or_init(|| Candidates::new(self, space))
    }

    /// A resource whose name differs only in case, blanks, extension, tag or the cut.
    pub fn near_miss(&self, space: Space, name: &[u8]) -> Option<Cause<'_, 'a>> {
        let meant = self.candidates(space).same(&plain(space, name))?;
        Some(Cause { slip: slip_between(name, &meant.key), meant })
    }

    pub fn misspelling(&self, space: Space, name: &[u8]) -> Option<Cause<'_, 'a>> {
        let meant = self.candidates(space).nearest(&plain(space, name))?;
        Some(Cause { slip: Slip::Spelling, meant })
    }

    /// `own` is the place of the resource that asks. It has often the name of what it asks for.
    pub fn cause(&self, space: Space, name: &[u8], own: Option<Place>) -> Option<Cause<'_, 'a>> {
        if name.is_empty() {
            return None;
        }
        let other_subtype = || {
            let others = Space::ALL.into_iter().filter(|&other| other != space);
            let mut found =
                others.filter_map(|other| self.candidates(other).same(&plain(other, name)));
            // A group and its SNDD share a name as a rule, so only the very name counts here.
            let meant = found
                .find(|it| Some(it.place) != own && (space != Space::Sound || *it.key == *name))?;
            Some(Cause { slip: Slip::Subtype, meant })
        };
        self.near_miss(space, name).or_else(other_subtype).or_else(|| self.misspelling(space, name))
    }
}
