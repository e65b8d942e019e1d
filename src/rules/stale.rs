//! Compares a mod's sources with the resources that were packed from them.

use foldhash::{HashMap, HashSet};

use super::{Draft, Facts, Related, Wording};
use crate::formats::Name;
use crate::formats::sndd::Audio;
use crate::game::Game;
use crate::input::{
    Batches, FileId, Inventory, Layer, LayerKind, Named, Osbd, Place, Reach, Referrer, Sound,
};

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
        let own = self.record.as_ref()?;
        let other = packed.record.as_ref()?;
        if self.kind() != packed.kind() {
            return Some((Difference::Kind, self.place));
        }
        let mut pairs = own.entries().into_iter().zip(other.entries());
        let (entry, other) = pairs.find(|(entry, other)| !entry.value.is_same_as(&other.value))?;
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
    if game.build.packages().all(|package| package.is_base) {
        return Vec::new();
    }
    let faults = game.build.inventory.own_layers().flat_map(|layer| &layer.faults);
    let faulty: HashSet<FileId> = faults.map(|fault| fault.place.file).collect();
    let mut drafts = stale_in(game, &faulty, |layer| &layer.osbds);
    drafts.extend(stale_in(game, &faulty, |layer| &layer.sounds));
    drafts.extend(stale_in(game, &faulty, |layer| &layer.referrers));
    drafts
}

/// Judges one list of each layer. The `faulty` files have findings already, and are left out.
fn stale_in<T: Packable>(
    game: &Game<'_>,
    faulty: &HashSet<FileId>,
    list: fn(&Layer) -> &Batches<T>,
) -> Vec<Draft> {
    let build = &game.build;
    let is_whole = |resource: &&T| !faulty.contains(&resource.id().file);
    let mut packed: HashMap<&Name, Vec<&T>> = HashMap::default();
    let packages = build.packages().filter(|package| !package.is_base);
    for resource in packages.flat_map(list).filter(is_whole) {
        if resource.origin().reach == Reach::Installed && build.holds(resource.origin()) {
            packed.entry(resource.name()).or_default().push(resource);
        }
    }
    let is_source = |resource: &&T| {
        resource.origin().kind == LayerKind::Loose || resource.origin().reach != Reach::Installed
    };
    let sources = build.inventory.own_layers().flat_map(list).filter(is_whole).filter(is_source);
    sources
        .filter_map(|source| judge(source, packed.get(source.name())?, build.inventory))
        .collect()
}

/// Several packages may each have a resource of the source's name, and any one that fits will do.
fn judge<T: Packable>(source: &T, namesakes: &[&T], inventory: &Inventory) -> Option<Draft> {
    let origin = source.origin();
    let mut draft = None;
    for packed in namesakes {
        // A source inside another package is that package's own.
        let is_near = origin.kind == LayerKind::Loose || origin.layer == packed.origin().layer;
        if is_near && source.could_give(packed) {
            let (difference, place) = source.difference(packed)?;
            let package = inventory[packed.origin().layer].name.clone();
            let facts = Stale { package, packed: packed.id().file.whole(), difference };
            draft = Some(Draft::on_resource(source, place, facts));
        }
    }
    draft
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
