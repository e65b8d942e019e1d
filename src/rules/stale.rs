//! Compares a mod's sources with the resources that were packed from them.

use foldhash::{HashMap, HashSet};

use super::{Draft, Facts, Related, Wording};
use crate::formats::Name;
use crate::formats::sndd::Audio;
use crate::game::Game;
use crate::input::{
    Batches, FileId, FileKind, Inventory, Layer, LayerKind, Named, Osbd, Place, Platform, Reach,
    Referrer, Sound,
};

/// Names the first thing in which a source differs from its packed resource.
#[derive(Debug)]
enum Staleness {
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
    difference: Staleness,
}

/// Represents a resource that is made from a source.
trait Packable: Named {
    /// Tells whether `packed` could have been made from this source, to judge by where the two are.
    fn could_give(&self, packed: &Self) -> bool;

    /// Returns the first difference, and its place in the source. What cannot be decoded has none.
    fn difference(&self, packed: &Self) -> Option<(Staleness, Place)>;
}

impl Packable for Osbd {
    fn could_give(&self, packed: &Self) -> bool {
        self.origin.only_on.is_none() || packed.origin.is_for(self.origin.only_on)
    }

    fn difference(&self, packed: &Self) -> Option<(Staleness, Place)> {
        let own = self.record.as_ref()?;
        let other = packed.record.as_ref()?;
        if self.kind() != packed.kind() {
            return Some((Staleness::Kind, self.place));
        }
        let mut pairs = own.entries().into_iter().zip(other.entries());
        let (entry, other) = pairs.find(|(entry, other)| !entry.value.is_same_as(&other.value))?;
        let difference = Staleness::Field {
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

    fn difference(&self, packed: &Self) -> Option<(Staleness, Place)> {
        let signatures = self.signature().zip(packed.signature());
        let source = self.audio?;
        let packed = packed.audio?;
        // Builds of OniSplit round the duration in different ways.
        if (Audio { duration: packed.duration, ..source }) != packed {
            return Some((Staleness::Audio { source, packed }, self.id.file.whole()));
        }
        let (own, other) = signatures?;
        (own.digest != other.digest).then_some((Staleness::Samples, self.id.file.whole()))
    }
}

impl Packable for Referrer {
    fn could_give(&self, packed: &Self) -> bool {
        self.origin.level == packed.origin.level || !self.is_collection()
    }

    fn difference(&self, packed: &Self) -> Option<(Staleness, Place)> {
        // OniSplit reorders some lists, and drops sounds that could never play.
        let names = |referrer: &Self| {
            let plays = referrer.content.plays.iter().filter(|play| play.dormant.is_none());
            let mut names: Vec<Name> = plays.map(|play| play.name.value.clone()).collect();
            names.sort();
            names.dedup();
            names
        };
        (names(self) != names(packed)).then_some((Staleness::Plays, self.id.file.whole()))
    }
}

pub fn stale_package(game: &Game<'_>) -> Vec<Draft> {
    if game.build.packages().all(|package| package.is_base) {
        return Vec::new();
    }
    let faults = game.build.inventory.own_layers().flat_map(|layer| &layer.faults);
    let faulty: HashSet<FileId> = faults.map(|fault| fault.place.file).collect();
    let mut drafts = stale_in(game, &faulty, |layer| &layer.osbds);
    drafts.extend(stale_in(game, &faulty, |layer| &layer.referrers));
    // `build` converts and renames recordings, so they cannot be held against what it wrote.
    if !game.build.inventory.own_layers().any(Layer::is_from_build) {
        drafts.extend(stale_in(game, &faulty, |layer| &layer.sounds));
    }
    drafts.extend(never_packed(game, &faulty));
    drafts
}

#[derive(Debug)]
struct NeverPacked {
    package: String,
    folder: String,
}

/// Returns a layer's OSBDs and SNDDs, each with the only platform that can use it. A level's other
/// sources are packed under other names than their own.
fn sound_data(layer: &Layer) -> impl Iterator<Item = (&dyn Named, Option<Platform>)> {
    let osbds = layer.osbds.iter().map(|osbd| (osbd as &dyn Named, osbd.origin.only_on));
    let sounds = layer.sounds.iter();
    osbds.chain(sounds.map(|sound| (sound as _, sound.platform.or(sound.origin.only_on))))
}

/// Reports the loose sources that no package has, if one is made of the others.
fn never_packed(game: &Game<'_>, faulty: &HashSet<FileId>) -> Vec<Draft> {
    let build = &game.build;
    let is_loose = |layer: &&Layer| layer.kind == LayerKind::Loose && layer.archive.is_none();
    let loose = || build.inventory.own_layers().filter(is_loose).flat_map(sound_data);
    let packages = || build.packages().filter(|package| !package.is_base);
    let names: HashSet<&Name> = loose().map(|(source, _)| source.name()).collect();
    let is_made_of_them = |package: &&Layer| {
        !names.is_empty() && sound_data(package).any(|(packed, _)| names.contains(packed.name()))
    };
    let Some(package) = packages().find(is_made_of_them).filter(|_| game.gaps.is_empty()) else {
        return Vec::new();
    };
    let is_here =
        |&(_, platform): &(_, Option<Platform>)| platform.is_none() || platform == game.platform;
    let packed: HashSet<&Name> = (packages().flat_map(sound_data))
        // One for the wrong platform has a finding of its own.
        .filter(|(packed, _)| build.holds(packed.origin()))
        .map(|(packed, _)| packed.name())
        .collect();
    let lacking = loose().filter(is_here).filter(|(source, _)| {
        let is_converted = package.is_from_build()
            && build.inventory.files[source.id().file].kind().is_some_and(FileKind::is_recording);
        !is_converted && !packed.contains(source.name()) && !faulty.contains(&source.id().file)
    });
    let drafts = lacking.map(|(source, platform)| {
        let home = platform.map_or("common", Platform::folder);
        let folder = format!("oni/{home}/level{}_Final", source.origin().level);
        let facts = NeverPacked { package: package.name.clone(), folder };
        Draft::on_resource(source, source.id().file.whole(), facts).field("unpacked")
    });
    drafts.collect()
}

impl Facts for NeverPacked {
    fn word(&self) -> Wording {
        let Self { package, folder } = self;
        Wording::new("", format!("was never packed: `{package}` lacks it"))
            .effect("The installer takes only what is in the package, so the player never gets it.")
            .help(format!(
                "Make the package with `osbd-lint build`, or convert it with OniSplit's `-create` and \
                 put the `.oni` in `{folder}`. If it is not meant for the game, move it to a folder called `_noimport`."
            ))
    }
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

/// Reports a source that none of its packed namesakes fits. Several packages may each have one.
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
            Staleness::Kind => ("its kind".into(), "it is another kind of sound there".into()),
            Staleness::Field { title, source, packed } => (
                format!("packed as {packed}"),
                format!("its {title} is {source} here, and {packed} there"),
            ),
            Staleness::Audio { source, packed } => {
                (String::new(), format!("it is {source} here, and {packed} there"))
            }
            Staleness::Samples => (String::new(), "it holds other audio there".into()),
            Staleness::Plays => (String::new(), "it names other sounds there".into()),
        };
        Wording::new(label, format!("is not what `{}` holds: {detail}", self.package))
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::named(self.packed, "what the player gets")]
    }
}
