//! Decides which resources a patch edits.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::members::Members;
use super::referrers;
use crate::formats::Name;
use crate::formats::osbd::Kind;
use crate::formats::referrers::ReferrerKind;
use crate::input::{
    Hides, LayerKind, Named, Noted, Origin, Osbd, Patch, Reason, Referrer, ResourceId,
};

/// Says why a patch has no result that we can check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotApplied {
    NoBase,
    /// A package that was not given may hold the target.
    MissingDependency,
    /// The target, or a file that may hold it, could not be read.
    UnreadTarget,
    /// The target is a door, an animation or the like, and its sounds do not tell the result.
    UnknownEffect,
    /// The target may be one that an old index leaves out.
    OldIndex,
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
    Found(Vec<Target<'a>>),
    Unknown(NotApplied),
    None(NoTarget),
}

#[derive(Clone, Copy)]
pub enum Resource<'a> {
    Osbd(&'a Osbd),
    /// Each of its sounds has a fixed field.
    Referrer(ReferrerKind, &'a Referrer),
}

/// Represents a resource that we can apply a patch to.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub resource: Resource<'a>,
    pub id: ResourceId,
    pub name: &'a Name,
    pub origin: Origin,
    /// Holds the level that it is installed in.
    pub level: u8,
}

impl<'a> Target<'a> {
    fn new(resource: Resource<'a>, named: &'a impl Named, level: u8) -> Self {
        Self { resource, id: named.id(), name: named.name(), origin: named.origin(), level }
    }
}

/// Holds the OSBDs, or else the referrers, of a build before any patch.
pub struct Targets<'a, 'm> {
    members: &'m Members<'a>,
    /// The winners are sorted by name and level.
    winners: Vec<Target<'a>>,
    /// This is built only once a patch does not name its target exactly.
    substrings: OnceCell<SubstringIndex>,
    /// Says why a target that is not among them may still exist.
    gap: Option<NotApplied>,
}

impl<'a, 'm> Targets<'a, 'm> {
    pub fn of_osbds(members: &'m Members<'a>) -> Self {
        let placed = members.resources(|layer| &layer.osbds).into_iter().rev();
        let targets =
            placed.map(|osbd| Target::new(Resource::Osbd(osbd.item), osbd.item, osbd.level));
        Self::new(members, targets.collect(), Hides::Level)
    }

    pub fn of_referrers(members: &'m Members<'a>) -> Self {
        let targets = referrers::install(members, &[]).0.into_iter().filter_map(|placed| {
            let kind =
                ReferrerKind::of_name(&placed.item.name).filter(|kind| kind.has_fixed_sounds())?;
            Some(Target::new(Resource::Referrer(kind, placed.item), placed.item, placed.level))
        });
        let mut targets = Self::new(members, targets.collect(), Hides::Plays);
        let mut gaps = members.inventory.unchecked.iter();
        if gaps.any(|gap| gap.reason == Reason::Noted(Noted::OldIndex)) {
            targets.gap.get_or_insert(NotApplied::OldIndex);
        }
        targets
    }

    /// What was not checked may hold a target if it hides at least `hiding`.
    fn new(members: &'m Members<'a>, mut winners: Vec<Target<'a>>, hiding: Hides) -> Self {
        winners.sort_by_key(|target| {
            (target.name, target.level, Reverse(members.rank(target.origin)))
        });
        winners.dedup_by_key(|target| (target.name, target.level));
        let mut unchecked = members.inventory.unchecked.iter();
        let has_gaps = unchecked.any(|gap| gap.hides >= hiding && members.is_affected_by(gap));
        Self {
            members,
            winners,
            substrings: OnceCell::new(),
            gap: has_gaps.then_some(NotApplied::UnreadTarget),
        }
    }

    pub fn search(&self, patch: &Patch) -> Search<'a> {
        let named = self.by_name(patch);
        let is_in_package = named.is_some_and(|target| target.origin.kind != LayerKind::Game);
        if !is_in_package && !self.members.recipe.is_closed {
            return Search::Unknown(NotApplied::NoBase);
        }
        if !is_in_package && self.members.recipe.awaiting.contains(&patch.origin.layer) {
            return Search::Unknown(NotApplied::MissingDependency);
        }
        let found: Vec<_> = match named {
            Some(target) => vec![target],
            None => self
                .holding(patch.target.split(|&byte| byte == b'-'))
                .filter(|target| {
                    is_in_reach(target, patch) && fits_wildcard(&patch.target, target.name)
                })
                .collect(),
        };
        let is_unread = |target: &Target<'_>| matches!(target.resource, Resource::Osbd(osbd) if osbd.record.is_none());
        match (found.is_empty(), self.gap) {
            (false, _) if found.iter().any(is_unread) => Search::Unknown(NotApplied::UnreadTarget),
            (false, _) => Search::Found(found),
            (true, Some(gap)) => Search::Unknown(gap),
            (true, None) if leaves_tag_open(&patch.target) => {
                Search::Unknown(NotApplied::UnknownEffect)
            }
            (true, None) => Search::None(self.explain(patch)),
        }
    }

    /// Returns, in order, at least those whose names hold every piece in some letter case.
    fn holding<'p>(
        &self,
        pieces: impl IntoIterator<Item = &'p [u8]>,
    ) -> impl Iterator<Item = Target<'a>> {
        let names = || self.winners.iter().map(|target| target.name.to_ascii_lowercase()).collect();
        let index = self.substrings.get_or_init(|| SubstringIndex::of(names()));
        let rarest =
            pieces.into_iter().map(|piece| index.find(piece)).min_by_key(|hits| hits.len());
        let numbers: BTreeSet<_> = rarest.into_iter().flatten().map(|&(name, _)| name).collect();
        numbers.into_iter().map(|number| self.winners[number as usize])
    }

    fn named(&self, name: &Name) -> impl Iterator<Item = Target<'a>> {
        let first = self.winners.partition_point(|target| target.name < name);
        self.winners[first..].iter().copied().take_while(move |target| target.name == name)
    }

    /// OniSplit picks a stock resource out in exact case. A package's is a file, found in any case.
    fn by_name(&self, patch: &Patch) -> Option<Target<'a>> {
        let is_in_level = |target: &Target<'_>| is_in_reach(target, patch);
        self.named(&patch.target).find(is_in_level).or_else(|| {
            self.holding([&*patch.target]).filter(is_in_level).find(|target| {
                target.origin.kind != LayerKind::Game
                    && target.name.eq_ignore_ascii_case(&patch.target)
            })
        })
    }

    fn explain(&self, patch: &Patch) -> NoTarget {
        let wanted = &*patch.target;
        if let Some(target) = self.named(&patch.target).next() {
            return NoTarget::InOtherLevel(target.level);
        }
        let mut names = self.holding([patch.target.untagged()]).map(|target| target.name);
        let similar = names.find(|name| {
            let unsuffixed = name.len().checked_sub(".grp".len()).and_then(|len| name.get(..len));
            let forms = [Some(&***name), Some(name.untagged()), unsuffixed];
            forms.into_iter().flatten().any(|form| form.eq_ignore_ascii_case(wanted))
                || wanted.get("OSBD".len()..) == Some(name.untagged())
        });
        NoTarget::Missing(similar.cloned())
    }
}

/// Returns whether a target is in the patch's level. No list says which of the stock referrers the
/// installer moves to level 0, so a patch there is taken to find any of them.
fn is_in_reach(target: &Target<'_>, patch: &Patch) -> bool {
    let is_stock_referrer =
        matches!(target.resource, Resource::Referrer(..)) && target.origin.kind == LayerKind::Game;
    target.level == patch.origin.level || is_stock_referrer && patch.origin.level == 0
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

/// Returns whether a wildcard stands for all or a part of the tag, and no suffix shows that an OSBD
/// is meant. Such a pattern may fit a resource of any kind.
fn leaves_tag_open(pattern: &[u8]) -> bool {
    let after_capitals = pattern.iter().take(4).find(|byte| !byte.is_ascii_uppercase());
    after_capitals == Some(&b'-') && Kind::of_suffix(pattern).is_none()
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
