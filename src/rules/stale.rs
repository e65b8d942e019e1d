//! Compares a mod's sources with the resources that were packed from them.

use foldhash::{HashMap, HashSet};

use super::{Draft, Facts, Related, Wording};
use crate::formats::Name;
use crate::formats::osbd::Record;
use crate::formats::sndd::Audio;
use crate::game::Game;
use crate::input::{Layer, LayerKind, Named, Osbd, Place, Reach, Referrer, Sound};

/// The first thing in which a source differs from its packed resource.
#[derive(Debug)]
enum Difference {
    Kind,
    Field {
        title: String,
        source: String,
        packed: String,
    },
    Audio {
        source: Audio,
        packed: Audio,
    },
    /// The format and the length are the same.
    Samples,
    Plays,
}

#[derive(Debug)]
struct Stale {
    package: String,
    packed: Place,
    difference: Difference,
}

/// A resource that is made from a source.
trait Packable: Named {
    /// Whether `packed` could have been made from this source, to judge by where the two are.
    fn could_give(&self, packed: &Self) -> bool;

    /// The first difference, and its place in the source. What cannot be decoded has none.
    fn difference(&self, packed: &Self) -> Option<(Difference, Place)>;
}

impl Packable for Osbd {
    fn could_give(&self, packed: &Self) -> bool {
        self.origin.only_on.is_none() || packed.origin.is_for(self.origin.only_on)
    }

    fn difference(&self, packed: &Self) -> Option<(Difference, Place)> {
        if self.kind() != packed.kind() {
            return self
                .record
                .as_ref()
                .and(packed.record.as_ref())
                .map(|_| (Difference::Kind, self.place));
        }
        let own: &Record = self.record.as_ref()?;
        let (entry, other) = (own.entries().into_iter())
            .zip(packed.record.as_ref()?.entries())
            .find(|(entry, other)| !entry.value.is_same_as(&other.value))?;
        let difference = Difference::Field {
            title: entry.title(),
            source: entry.value.to_string(),
            packed: other.value.to_string(),
        };
        Some((difference, self.at(entry.span)))
    }
}

impl Packable for Sound {
    fn could_give(&self, packed: &Self) -> bool {
        self.platform == packed.platform
    }

    fn difference(&self, packed: &Self) -> Option<(Difference, Place)> {
        let signatures = self.signature().zip(packed.signature());
        let source = self.audio?;
        let packed = packed.audio?;
        // Builds of OniSplit round the duration in different ways.
        if (Audio { duration: packed.duration, ..source }) != packed {
            return Some((Difference::Audio { source, packed }, self.id.file.whole()));
        }
        let (own, other) = signatures?;
        (own.digest != other.digest).then_some((Difference::Samples, self.id.file.whole()))
    }
}

impl Packable for Referrer {
    fn could_give(&self, packed: &Self) -> bool {
        self.origin.level == packed.origin.level || !self.is_collection()
    }

    fn difference(&self, packed: &Self) -> Option<(Difference, Place)> {
        // OniSplit reorders some lists, and drops sounds that could never play.
        let names = |referrer: &Self| {
            let plays = referrer.content.plays.iter().filter(|play| play.dormant.is_none());
            let mut names: Vec<Name> = plays.map(|play| play.name.value.clone()).collect();
            names.sort();
            names.dedup();
            names
        };
        (names(self) != names(packed)).then_some((Difference::Plays, self.id.file.whole()))
    }
}

pub fn stale_package(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = stale_in(game, |layer| &layer.osbds);
    drafts.extend(stale_in(game, |layer| &layer.sounds));
    drafts.extend(stale_in(game, |layer| &layer.referrers));
    drafts
}

fn stale_in<T: Packable>(game: &Game<'_>, list: fn(&Layer) -> &Vec<T>) -> Vec<Draft> {
    let inventory = game.build.inventory;
    let packages: Vec<&Layer> = game.build.packages().filter(|package| !package.is_base).collect();
    if packages.is_empty() {
        return Vec::new();
    }
    let with_faults: HashSet<_> = inventory
        .own_layers()
        .flat_map(|layer| &layer.faults)
        .map(|fault| fault.place.file)
        .collect();
    let is_whole = |resource: &&T| !with_faults.contains(&resource.id().file);
    let mut sources: HashMap<&Name, Vec<&T>> = HashMap::default();
    for source in inventory.own_layers().flat_map(list).filter(is_whole) {
        let origin = source.origin();
        if origin.kind == LayerKind::Loose || origin.reach != Reach::Installed {
            sources.entry(source.name()).or_default().push(source);
        }
    }
    let packed = packages.iter().flat_map(|package| list(package)).filter(is_whole);
    let mut pairings: HashMap<&Name, Vec<&T>> = HashMap::default();
    for resource in packed.filter(|resource| resource.origin().reach == Reach::Installed) {
        if game.build.holds(resource.origin()) && sources.contains_key(resource.name()) {
            pairings.entry(resource.name()).or_default().push(resource);
        }
    }

    let mut drafts = Vec::new();
    for (name, packed) in pairings {
        // A source inside another package is that package's own.
        let belong_together = |source: &T, packed: &T| {
            source.could_give(packed)
                && (source.origin().kind == LayerKind::Loose
                    || source.origin().layer == packed.origin().layer)
        };
        let are_equal = |source: &T, packed: &T| {
            belong_together(source, packed) && source.difference(packed).is_none()
        };
        // Several packages may each have a resource of this name, so any one that fits will do.
        for &source in sources[name]
            .iter()
            .filter(|source| !packed.iter().any(|packed| are_equal(source, packed)))
        {
            let Some(&resource) = packed.iter().rfind(|packed| belong_together(source, packed))
            else {
                continue;
            };
            let Some((difference, place)) = source.difference(resource) else { continue };
            let package = inventory[resource.origin().layer].name.clone();
            let facts = Stale { package, packed: resource.id().file.whole(), difference };
            drafts.push(Draft::on_resource(source, place, facts));
        }
    }
    drafts
}

impl Facts for Stale {
    fn word(&self) -> Wording {
        let (label, detail) = match &self.difference {
            Difference::Kind => ("its kind".into(), "it is another kind of sound there".into()),
            Difference::Field { title, source, packed } => (
                format!("packed as {packed}"),
                format!("its {title} is {source} here, and {packed} there"),
            ),
            Difference::Audio { source, packed } => {
                (String::new(), format!("it is {source} here, and {packed} there"))
            }
            Difference::Samples => (String::new(), "it holds other audio there".into()),
            Difference::Plays => (String::new(), "it names other sounds there".into()),
        };
        Wording::new(label, format!("is not what `{}` holds: {detail}", self.package))
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::named(self.packed, "what the player gets")]
    }
}
