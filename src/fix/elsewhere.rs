//! Tells which names a link may find in files that were not given: in the game, or in the rest of
//! the mod. Such a link may well work, so any fix to it is a guess.

use std::path::Path;

use foldhash::HashSet;

use crate::formats::Name;
use crate::formats::osbd::{self, Kind};
use crate::game::{Game, Space};
use crate::input::{FileKind, Inventory, Origin, Place, Surroundings};

/// Holds the names that the files around the given paths define, to judge by their own names.
pub struct Elsewhere(HashSet<(Space, Name)>);

impl Elsewhere {
    pub fn of(surroundings: &Surroundings, inventory: &Inventory) -> Self {
        // A folder that has one of the mod's own records is a copy of the mod, and not its rest.
        let osbds = inventory.own_layers().flat_map(|layer| &layer.osbds);
        let own: HashSet<_> =
            osbds.map(|osbd| inventory.files[osbd.id.file].path.file_name()).collect();
        let twins = surroundings.outside.iter().filter(|path| own.contains(&path.file_name()));
        let copies: HashSet<_> = twins.filter_map(|path| path.parent()).collect();
        let is_in_copy = |path: &Path| path.ancestors().any(|folder| copies.contains(folder));

        let mut names = HashSet::default();
        for path in surroundings.outside.iter().filter(|path| !is_in_copy(path)) {
            let Some(kind) = FileKind::of(path) else { continue };
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            if kind.is_recording() || stem.starts_with("SNDD") {
                names.insert((Space::Sound, Name::of_file("SNDD", &stem).untagged().into()));
            } else if matches!(kind, FileKind::Xml | FileKind::Single) {
                let name = Name::of_file("OSBD", &stem);
                let kinds = Kind::of_suffix(&name).map_or(Kind::ALL.to_vec(), |kind| vec![kind]);
                let key = Name::from(&*osbd::key_of(&name));
                names.extend(kinds.into_iter().map(|kind| (Space::Osbd(kind), key.clone())));
            }
        }
        Self(names)
    }

    pub fn may_have(&self, game: &Game<'_>, space: Space, name: &[u8], asker: Origin) -> bool {
        let Self(nearby) = self;
        game.may_be_stock(space, name, asker) || nearby.contains(&(space, name.into()))
    }

    /// Returns the places of the links and sites that ask for such a name.
    pub fn askers(&self, games: &[Game<'_>]) -> HashSet<Place> {
        let mut places = HashSet::default();
        for game in games {
            let links = game.links().iter().filter(|link| {
                self.may_have(game, link.field.space(), link.key(), link.owner.origin)
            });
            let sites = game.plays.iter().filter(|site| {
                self.may_have(game, Space::Osbd(site.play.kind), &site.play.name.value, site.origin)
            });
            places.extend(links.map(|link| link.place()).chain(sites.map(|site| site.place)));
        }
        places
    }
}
