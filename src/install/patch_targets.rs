//! Decides which OSBDs a patch edits.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::members::Members;
use crate::formats::Name;
use crate::input::{Hides, LayerKind, Osbd, Patch};

/// Says why a patch has no result that we can check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotApplied {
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

/// Says why the installer finds nothing to patch.
#[derive(Clone, Debug)]
pub enum NoTarget {
    IsSound,
    InOtherLevel(u8),
    /// No resource has the name. One may differ only in letter case, or by its tag or suffix.
    Missing(Option<Name>),
}

pub enum Search<'a> {
    Found(Vec<&'a Osbd>),
    Unknown(NotApplied),
    None(NoTarget),
}

/// Holds the OSBDs of a build before any patch.
pub struct Targets<'a, 'm> {
    members: &'m Members<'a>,
    /// They are sorted by name and level.
    winners: Vec<&'a Osbd>,
    /// This is built only once a patch does not name its target exactly.
    substrings: OnceCell<SubstringIndex>,
    has_gaps: bool,
}

impl<'a, 'm> Targets<'a, 'm> {
    pub fn new(members: &'m Members<'a>) -> Self {
        let candidates = members.resources(|layer| &layer.osbds).into_iter().rev();
        let mut winners: Vec<_> = candidates.map(|placed| placed.item).collect();
        winners.sort_by_key(|&osbd| (name_and_level(osbd), Reverse(members.rank(osbd.origin))));
        winners.dedup_by_key(|osbd| name_and_level(osbd));
        let mut unchecked = members.inventory.unchecked.iter();
        let has_gaps =
            unchecked.any(|gap| gap.hides >= Hides::Level && members.is_affected_by(gap));
        Self { members, winners, substrings: OnceCell::new(), has_gaps }
    }

    pub fn search(&self, patch: &Patch) -> Search<'a> {
        if patch.target.starts_with(b"SNDD") {
            return Search::None(NoTarget::IsSound);
        }
        if patch.hides != Hides::Links {
            return Search::Unknown(NotApplied::NotOsbd);
        }
        let named = self.by_name(patch);
        let is_in_package = named.is_some_and(|osbd| osbd.origin.kind != LayerKind::Game);
        if !is_in_package && !self.members.recipe.is_closed {
            return Search::Unknown(NotApplied::NoBase);
        }
        if !is_in_package && self.members.recipe.awaiting.contains(&patch.origin.layer) {
            return Search::Unknown(NotApplied::MissingDependency);
        }
        let found: Vec<_> = match named {
            Some(osbd) => vec![osbd],
            None => self
                .holding(patch.target.split(|&byte| byte == b'-'))
                .filter(|osbd| osbd.origin.level == patch.origin.level)
                .filter(|osbd| fits_wildcard(&patch.target, &osbd.name))
                .collect(),
        };
        if found.iter().any(|osbd| osbd.record.is_none()) || found.is_empty() && self.has_gaps {
            Search::Unknown(NotApplied::UnreadTarget)
        } else if found.is_empty() {
            Search::None(self.explain(patch))
        } else {
            Search::Found(found)
        }
    }

    /// Returns, in order, at least those whose names hold every piece in some letter case.
    fn holding<'p>(
        &self,
        pieces: impl IntoIterator<Item = &'p [u8]>,
    ) -> impl Iterator<Item = &'a Osbd> {
        let names = || self.winners.iter().map(|osbd| osbd.name.to_ascii_lowercase()).collect();
        let index = self.substrings.get_or_init(|| SubstringIndex::of(names()));
        let rarest =
            pieces.into_iter().map(|piece| index.find(piece)).min_by_key(|hits| hits.len());
        let numbers: BTreeSet<_> = rarest.into_iter().flatten().map(|&(name, _)| name).collect();
        numbers.into_iter().map(|number| self.winners[number as usize])
    }

    fn named(&self, name: &Name) -> impl Iterator<Item = &'a Osbd> {
        let first = self.winners.partition_point(|osbd| osbd.name < *name);
        self.winners[first..].iter().copied().take_while(move |osbd| osbd.name == *name)
    }

    /// OniSplit picks a stock resource out in exact case. A package's is a file, found in any case.
    fn by_name(&self, patch: &Patch) -> Option<&'a Osbd> {
        let is_in_level = |osbd: &&Osbd| osbd.origin.level == patch.origin.level;
        self.named(&patch.target).find(is_in_level).or_else(|| {
            self.holding([&*patch.target]).filter(is_in_level).find(|osbd| {
                osbd.origin.kind != LayerKind::Game && osbd.name.eq_ignore_ascii_case(&patch.target)
            })
        })
    }

    fn explain(&self, patch: &Patch) -> NoTarget {
        let wanted = &*patch.target;
        if let Some(osbd) = self.named(&patch.target).next() {
            return NoTarget::InOtherLevel(osbd.origin.level);
        }
        let mut names = self.holding([patch.target.untagged()]).map(|osbd| &osbd.name);
        let similar = names.find(|name| {
            let unsuffixed = name.len().checked_sub(".grp".len()).and_then(|len| name.get(..len));
            let forms = [Some(&***name), Some(name.untagged()), unsuffixed];
            forms.into_iter().flatten().any(|form| form.eq_ignore_ascii_case(wanted))
                || wanted.get("OSBD".len()..) == Some(name.untagged())
        });
        NoTarget::Missing(similar.cloned())
    }
}

fn name_and_level(osbd: &Osbd) -> (&Name, u8) {
    (&osbd.name, osbd.origin.level)
}

/// Represents a suffix array, so that no patch costs a pass over every name.
struct SubstringIndex {
    lower_names: Vec<Vec<u8>>,
    /// Each is a name's number and an offset in it. They are sorted by the text from there on.
    suffixes: Vec<(u32, u32)>,
}

impl SubstringIndex {
    fn of(lower_names: Vec<Vec<u8>>) -> Self {
        let starts =
            |(number, name): (u32, &Vec<u8>)| (0..name.len() as u32).map(move |at| (number, at));
        let mut suffixes: Vec<_> = (0..).zip(&lower_names).flat_map(starts).collect();
        suffixes.sort_unstable_by_key(|&(name, at)| &lower_names[name as usize][at as usize..]);
        Self { lower_names, suffixes }
    }

    fn find(&self, piece: &[u8]) -> &[(u32, u32)] {
        let piece = piece.to_ascii_lowercase();
        let text = |&(name, at): &(u32, u32)| &self.lower_names[name as usize][at as usize..];
        let rest =
            &self.suffixes[self.suffixes.partition_point(|suffix| text(suffix) < &piece[..])..];
        &rest[..rest.partition_point(|suffix| text(suffix).starts_with(&piece))]
    }
}

/// Returns whether `pattern` has a `-`, and fits `name` if each stands for any text.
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
