//! Tells whether the base already has the mod in it, as the game in which a modder tests does.

use std::cell::LazyCell;

use foldhash::HashMap;

use super::Build;
use crate::formats::Name;
use crate::input::{Batches, Layer, LayerKind, Named, Osbd, Platform, Reach, Sound};

/// Says how it shows that the base holds a mod.
#[derive(Clone, Copy, Debug)]
pub enum Holding {
    /// Its `installed_mods.xml` lists the package.
    Listed,
    /// It has a plugin of the same file name.
    Plugin,
    /// It has every OSBD and SNDD of the mod, unchanged, and a script of each name.
    Unchanged,
}

type ByName<'a, T> = HashMap<&'a Name, Vec<&'a T>>;

impl<'a> Build<'a> {
    /// Returns those of the mod's layers that the base holds.
    pub fn layers_in_base(&self) -> Vec<(&'a Layer, Holding)> {
        let additions =
            self.layers().filter(|layer| layer.is_base).find_map(|base| base.additions.as_ref());
        let osbds = LazyCell::new(|| self.in_base(|layer| &layer.osbds));
        let sounds = LazyCell::new(|| self.in_base(|layer| &layer.sounds));
        let scripts = LazyCell::new(|| self.in_base(|layer| &layer.scripts));
        let holding = |layer: &'a Layer| {
            let packages = additions.map_or(&[][..], |known| &known.packages);
            let mut plugins = additions.into_iter().flat_map(|known| &known.plugins);
            let has_file = |name: &String| {
                layer.level_files.iter().any(|file| file.file_name.eq_ignore_ascii_case(name))
            };
            if layer.number.is_some_and(|number| packages.contains(&number)) {
                Some(Holding::Listed)
            } else if plugins.any(has_file) {
                Some(Holding::Plugin)
            } else {
                // The base has the audio of one platform.
                let mut platforms = Platform::BOTH.into_iter();
                let is_held = platforms
                    .any(|platform| is_unchanged(layer, platform, &osbds, &sounds))
                    && layer.scripts.iter().all(|own| scripts.contains_key(&own.name));
                is_held.then_some(Holding::Unchanged)
            }
        };
        let has_base = self.layers().any(|layer| layer.is_base);
        let own = self
            .layers()
            .filter(|layer| has_base && !layer.is_base && layer.kind != LayerKind::Game);
        own.filter_map(|layer| Some((layer, holding(layer)?))).collect()
    }

    /// Tells whether an OSBD is the base's. A played game has a copy of each that no package
    /// changed.
    pub fn is_stock(&self, osbd: &Osbd) -> bool {
        let mut stock = self
            .inventory
            .layers
            .iter()
            .filter(|layer| layer.is_base)
            .flat_map(|layer| &layer.osbds);
        osbd.origin.is_base
            || self.inventory.installation.is_some()
                && stock.any(|other| other.name == osbd.name && is_same_osbd(osbd, other))
    }

    fn in_base<T: Named>(&self, list: fn(&Layer) -> &Batches<T>) -> ByName<'a, T> {
        let mut by_name = ByName::default();
        for resource in self.layers().filter(|layer| layer.is_base).flat_map(list) {
            by_name.entry(resource.name()).or_default().push(resource);
        }
        by_name
    }
}

fn is_unchanged<'a>(
    layer: &Layer,
    platform: Platform,
    osbds: &ByName<'a, Osbd>,
    sounds: &ByName<'a, Sound>,
) -> bool {
    let is_installed = |resource: &dyn Named| {
        resource.origin().reach == Reach::Installed && resource.origin().is_for(Some(platform))
    };
    let own_osbds = layer.osbds.iter().filter(|osbd| is_installed(*osbd));
    let own_sounds = layer.sounds.iter().filter(|sound| is_installed(*sound));
    // Audio that is only for the other platform shows nothing of what the base holds.
    let has_evidence = own_sounds.clone().next().is_some()
        || own_osbds.clone().next().is_some() && layer.sounds.count() == 0;
    has_evidence
        && own_osbds.into_iter().all(|own| has_twin(own, osbds, is_same_osbd))
        && own_sounds.into_iter().all(|own| has_twin(own, sounds, is_same_sound))
}

fn has_twin<T: Named>(own: &T, base: &ByName<'_, T>, is_same: fn(&T, &T) -> bool) -> bool {
    // A mod may copy a resource of the game into another level, where the game lacks it.
    let fits = |other: &T| [0, other.origin().level].contains(&own.origin().level);
    let mut namesakes = base.get(own.name()).into_iter().flatten();
    namesakes.any(|other| fits(other) && is_same(own, other))
}

fn is_same_osbd(own: &Osbd, other: &Osbd) -> bool {
    let Some((own, other)) = own.record.as_ref().zip(other.record.as_ref()) else { return false };
    let (own, other) = (own.entries(), other.entries());
    own.len() == other.len()
        && own.iter().zip(&other).all(|(own, other)| own.value.is_same_as(&other.value))
}

fn is_same_sound(own: &Sound, other: &Sound) -> bool {
    let format = |sound: &Sound| sound.audio.map(|audio| (audio.channels, audio.rate, audio.size));
    let digests = own.signature().zip(other.signature());
    format(own) == format(other) && digests.is_some_and(|(own, other)| own.digest == other.digest)
}
