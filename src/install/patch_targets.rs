//! Which OSBDs a patch edits.

use std::collections::BTreeMap;

use super::members::Members;
use crate::formats::Name;
use crate::input::{Hides, LayerKind, Osbd, Patch};

/// Why a patch has no result that we can check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NoBase,
    /// A package that was not given may hold the target.
    MissingDependency,
    /// The target, or a file that may hold it, could not be read.
    UnreadTarget,
    /// The target is a door, a character or the like, of which we read only a part.
    NotOsbd,
    CustomCode,
    /// The result of an earlier patch to the target is not known.
    EarlierPatch,
}

/// Why the installer finds nothing to patch.
#[derive(Clone, Debug)]
pub enum NoTarget {
    IsSound,
    InOtherLevel(u8),
    /// With a name that differs only in letter case, or by its tag or suffix.
    Missing(Option<Name>),
}

pub enum Search<'a> {
    Found(Vec<&'a Osbd>),
    Unknown(Obstacle),
    None(NoTarget),
}

/// The OSBDs of a build before any patch, by name and level.
pub struct Targets<'a, 'm> {
    members: &'m Members<'a>,
    winners: BTreeMap<(&'a [u8], u8), &'a Osbd>,
    has_gaps: bool,
}

impl<'a, 'm> Targets<'a, 'm> {
    pub fn new(members: &'m Members<'a>) -> Self {
        let mut candidates = members.resources(|layer| &layer.osbds);
        candidates.sort_by_key(|placed| members.rank(placed.item.origin));
        let mut winners = BTreeMap::new();
        for placed in candidates {
            winners.insert((&*placed.item.name, placed.level), placed.item);
        }
        let mut unchecked = members.inventory.unchecked.iter();
        let has_gaps =
            unchecked.any(|gap| gap.hides >= Hides::Level && members.is_affected_by(gap));
        Self { members, winners, has_gaps }
    }

    pub fn search(&self, patch: &Patch) -> Search<'a> {
        if patch.target.starts_with(b"SNDD") {
            return Search::None(NoTarget::IsSound);
        }
        if patch.hides != Hides::Links {
            return Search::Unknown(Obstacle::NotOsbd);
        }
        let named = self.by_name(patch);
        let is_in_package = named.is_some_and(|osbd| osbd.origin.kind != LayerKind::Game);
        if !is_in_package && !self.members.recipe.is_closed {
            return Search::Unknown(Obstacle::NoBase);
        }
        if !is_in_package && self.members.recipe.awaiting.contains(&patch.origin.layer) {
            return Search::Unknown(Obstacle::MissingDependency);
        }
        let found: Vec<_> = match named {
            Some(osbd) => vec![osbd],
            None => self
                .in_level_of(patch)
                .filter(|osbd| fits_wildcard(&patch.target, &osbd.name))
                .collect(),
        };
        if found.iter().any(|osbd| osbd.record.is_none()) || found.is_empty() && self.has_gaps {
            Search::Unknown(Obstacle::UnreadTarget)
        } else if found.is_empty() {
            Search::None(self.explain(patch))
        } else {
            Search::Found(found)
        }
    }

    fn in_level_of(&self, patch: &Patch) -> impl Iterator<Item = &'a Osbd> {
        self.winners.values().copied().filter(|osbd| osbd.origin.level == patch.origin.level)
    }

    /// OniSplit picks a stock resource out in exact case. A package's is a file, found in any case.
    fn by_name(&self, patch: &Patch) -> Option<&'a Osbd> {
        self.winners.get(&(&*patch.target, patch.origin.level)).copied().or_else(|| {
            let mut files =
                self.in_level_of(patch).filter(|osbd| osbd.origin.kind != LayerKind::Game);
            files.find(|osbd| osbd.name.eq_ignore_ascii_case(&patch.target))
        })
    }

    fn explain(&self, patch: &Patch) -> NoTarget {
        let wanted = &*patch.target;
        if let Some((&(_, level), _)) = self.winners.range((wanted, 0)..=(wanted, u8::MAX)).next() {
            return NoTarget::InOtherLevel(level);
        }
        let mut names = self.winners.values().map(|osbd| &osbd.name);
        let similar = names.find(|name| {
            let unsuffixed = name.len().checked_sub(".grp".len()).and_then(|len| name.get(..len));
            let forms = [Some(&***name), Some(name.untagged()), unsuffixed];
            forms.into_iter().flatten().any(|form| form.eq_ignore_ascii_case(wanted))
                || wanted.get("OSBD".len()..) == Some(name.untagged())
        });
        NoTarget::Missing(similar.cloned())
    }
}

/// Whether `pattern` has a `-`, and fits `name` if each stands for any text.
fn fits_wildcard(pattern: &[u8], name: &[u8]) -> bool {
    let mut pieces = pattern.split(|&byte| byte == b'-');
    let (Some(first), Some(last)) = (pieces.next(), pieces.next_back()) else { return false };
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let after_pieces = middle.and_then(|middle| {
        pieces.try_fold(middle, |rest, piece| {
            (0..=rest.len()).find_map(|at| rest[at..].strip_prefix(piece))
        })
    });
    after_pieces.is_some()
}

#[cfg(test)]
mod tests {
    use super::fits_wildcard;

    #[test]
    fn a_hyphen_stands_for_any_text() {
        for pattern in ["-", "OSBD-", "-.grp", "OSBDs-p-.grp", "OSBDstep--.grp"] {
            assert!(fits_wildcard(pattern.as_bytes(), b"OSBDstep.grp"), "{pattern}");
        }
        for pattern in ["OSBDstep.grp", "-.amb", "OSBD-p-s-.grp", "OSBDstep-p.grp"] {
            assert!(!fits_wildcard(pattern.as_bytes(), b"OSBDstep.grp"), "{pattern}");
        }
    }
}
