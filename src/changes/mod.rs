//! Finds what differs in the sound of two inputs. It compares the winners of their builds, so how a
//! resource is stored makes no difference.

mod audience;
mod change;
mod comparison;
mod omissions;
mod pairing;
mod players;
mod records;
mod side;
mod sounds;
mod value;

use std::collections::{BTreeMap, BTreeSet};

use crate::formats::Name;
use crate::input::Platform;
pub use crate::input::{Digest, digest_of};
use crate::lint::Session;
pub use audience::{Audience, Hearers};
pub use change::{Change, FieldChange, Subject, Uncertainty, Uncompared, Verb};
pub use comparison::Both;
use comparison::Comparison;
pub use omissions::{OmitReason, Omitted};
pub use pairing::Portion;
use pairing::{Builds, Occasion};
pub use records::fields_of;
pub use side::{Input, Side};
pub use value::Value;

#[derive(Debug, Default)]
pub struct Changes {
    /// They are sorted by kind, then by name.
    pub list: Vec<Change>,
    /// Holds the resources of which it is not known whether they changed.
    pub uncompared: BTreeSet<Uncompared>,
    /// Holds the files that were left out, in whole or in part.
    pub omitted: BTreeSet<Omitted>,
    /// It is empty where the inputs are the same on every platform.
    pub platforms: Vec<Platform>,
}

/// Represents a change, and the pairs of builds that have it.
struct ChangeInBuilds {
    change: Change,
    occasions: Vec<Occasion>,
}

impl Changes {
    /// Without `platform`, it compares for each platform that either input is built for.
    pub fn between(old: &Session, new: &Session, platform: Option<Platform>) -> Self {
        let platforms = pairing::platforms([old, new], platform);
        let shares_base = old.options.bases == new.options.bases;
        let mut changes =
            Self { platforms: platforms.iter().copied().flatten().collect(), ..Self::default() };
        let mut occasions = Vec::new();
        let mut by_resource: BTreeMap<(Subject, Name), Vec<ChangeInBuilds>> = BTreeMap::new();
        for platform in platforms {
            let old_builds = Builds::of(old, platform);
            let new_builds = Builds::of(new, platform);
            let old_games = old_builds.games();
            let new_games = new_builds.games();
            changes.omitted.extend(omissions::of(Side::Old, &old_builds, &old_games, shares_base));
            changes.omitted.extend(omissions::of(Side::New, &new_builds, &new_games, shares_base));
            for pair in pairing::pairs(&old_games, &new_games) {
                let occasion = Occasion { platform, portion: pair.portion };
                occasions.push(occasion);
                let found = Comparison::of(pair.old, pair.new, shares_base);
                changes.uncompared.extend(found.uncompared);
                for change in found.changes {
                    let key = (change.subject, change.resource.clone());
                    record(by_resource.entry(key).or_default(), change, occasion);
                }
            }
        }
        for of_resource in by_resource.into_values() {
            let qualified = of_resource.into_iter().map(|change| change.qualified(&occasions));
            changes.list.extend(sounds::join_platforms(qualified));
        }
        if let Some(suppliers) = changes.list.first().and_then(|_| new.suppliers()) {
            for change in &mut changes.list {
                change.supplier = suppliers.supplier(&change.resource, change.levels.iter().next());
            }
        }
        changes
    }

    pub fn count(&self, verb: Verb) -> usize {
        self.list.iter().filter(|change| change.verb == verb).count()
    }

    /// Tells whether nothing can differ but what is listed.
    pub fn is_complete(&self) -> bool {
        self.uncompared.is_empty() && self.omitted.iter().all(|omitted| !omitted.may_hide_changes)
    }
}

fn record(of_resource: &mut Vec<ChangeInBuilds>, change: Change, occasion: Occasion) {
    match of_resource.iter_mut().find(|known| known.change.is_same_as(&change)) {
        Some(known) => {
            known.occasions.push(occasion);
            if change.audience.size() > known.change.audience.size() {
                known.change.audience = change.audience;
            }
        }
        None => of_resource.push(ChangeInBuilds { change, occasions: vec![occasion] }),
    }
}

impl ChangeInBuilds {
    /// Names the platform and the portion, where the change holds for one of several.
    fn qualified(self, all: &[Occasion]) -> Change {
        Change {
            platform: only_one(&self.occasions, all, |occasion| occasion.platform),
            portion: only_one(&self.occasions, all, |occasion| occasion.portion),
            ..self.change
        }
    }
}

/// Returns the platform or portion that a change is confined to: all of `seen` have it, and some of
/// `all` do not.
fn only_one<T: PartialEq>(
    seen: &[Occasion],
    all: &[Occasion],
    aspect: impl Fn(&Occasion) -> Option<T>,
) -> Option<T> {
    let first = aspect(seen.first()?);
    let is_shared = |occasions: &[Occasion]| occasions.iter().all(|other| aspect(other) == first);
    if is_shared(seen) && !is_shared(all) { first } else { None }
}
