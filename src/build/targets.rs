//! Says how the game plays each name of a SNDD, which decides what a recording must become.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::names::KnownNames;
use crate::audio::Joins;
use crate::formats::Name;
use crate::formats::sndd::GAME_RATE;
use crate::game::Game;
use crate::input::{Inventory, LayerId, Origin, Platform, ResourceId};
use crate::install::{self, Build, Scope};

/// Says how one platform plays the SNDD of one name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Use {
    /// Tells whether a mono channel plays it, and whether a stereo one does.
    on_channel: [bool; 2],
    /// Tells whether a permutation has a pitch that makes up for 44,100 Hz, and whether one has
    /// another.
    is_doubled: bool,
    is_undoubled: bool,
    pub joins: Joins,
    /// Holds the sound of the base that has its name.
    pub replaced: Option<ResourceId>,
    replaced_channels: Option<u8>,
    /// Tells whether one of the mod's own groups names it.
    is_named_by_mod: bool,
    /// Tells whether a group names it that the base lacks.
    is_named_by_new_group: bool,
}

impl Use {
    /// Returns the channel count that it must have, unless the recording's own will do.
    pub fn channels(self) -> Option<u8> {
        match self.on_channel {
            [true, false] => Some(1),
            [false, true] => Some(2),
            _ => self.replaced_channels,
        }
    }

    /// Tells whether it takes a stock sound's place, though it seems to be meant as a new one.
    pub fn is_new_and_replaces(self) -> bool {
        self.is_named_by_new_group && self.replaced.is_some()
    }

    pub fn rate(self) -> u32 {
        if self.is_doubled && !self.is_undoubled { 2 * GAME_RATE } else { GAME_RATE }
    }
}

#[derive(Default)]
pub struct Uses {
    pub names: KnownNames,
    /// The names have no tag.
    by_platform: BTreeMap<Platform, HashMap<Name, Use>>,
    /// Tells whether all names of the game under the mod are known.
    is_closed: bool,
}

impl Uses {
    /// Looks at the game as it is with the package's records and patches, before it has its audio.
    pub fn of(inventory: &Inventory, package: LayerId, scope: Scope) -> Self {
        let mut uses = Self::default();
        for recipe in install::recipes(inventory, scope) {
            let Some(platform) = recipe.platform else { continue };
            let build = Build::new(inventory, &recipe);
            let origin = inventory[package].origin();
            if build.holds(origin) && !uses.by_platform.contains_key(&platform) {
                let game = Game::new(build);
                uses.is_closed = game.is_closed_for(origin);
                let of_platform = uses_in(&game, package);
                of_platform.keys().for_each(|name| uses.names.add(name));
                uses.by_platform.insert(platform, of_platform);
            }
        }
        uses
    }

    /// `name` has its tag.
    pub fn get(&self, name: &Name, platform: Platform) -> Use {
        let found = self.by_platform.get(&platform).and_then(|uses| uses.get(name.untagged()));
        found.copied().unwrap_or_default()
    }

    /// Returns the level that gets a SNDD whose source has this origin. A replacement is heard
    /// only from level 0, so a sound that may be one goes there.
    pub fn level_of(&self, name: &Name, origin: Origin) -> u8 {
        let uses = Platform::BOTH.map(|platform| self.get(name, platform));
        let is_new = uses.iter().all(|usage| usage.replaced.is_none())
            && (self.is_closed || uses.iter().any(|usage| usage.is_named_by_mod));
        if is_new { origin.level } else { 0 }
    }
}

fn uses_in(game: &Game<'_>, package: LayerId) -> HashMap<Name, Use> {
    let mut uses: HashMap<Name, Use> = HashMap::default();
    let stock = game.build.layers().filter(|layer| layer.is_base).flat_map(|layer| &layer.sounds);
    // The highest layer's wins, and within a layer that of the lowest level.
    let mut seen = HashSet::default();
    for sound in stock.filter(|sound| game.build.holds(sound.origin)) {
        if seen.insert((&sound.name, sound.origin.layer)) {
            let usage = uses.entry(sound.name.untagged().into()).or_default();
            usage.replaced = Some(sound.id);
            usage.replaced_channels = sound.audio.and_then(|audio| audio.channels);
        }
    }
    let bases = game.build.layers().filter(|layer| layer.is_base);
    let stock_osbds: HashSet<&Name> =
        bases.flat_map(|layer| &layer.osbds).map(|osbd| &osbd.name).collect();
    for &(osbd, record) in &game.records {
        let Some(group) = record.as_group() else { continue };
        let mut channels: HashSet<u32> =
            game.tracks_playing(osbd).filter_map(|track| track.channel).collect();
        // What nothing plays yet may be meant for an ambient.
        if game.tracks_playing(osbd).next().is_none() {
            channels.extend(group.channel_count());
        }
        for link in game.below(osbd) {
            let usage = uses.entry(link.key().into()).or_default();
            usage.on_channel[0] |= channels.contains(&1);
            usage.on_channel[1] |= channels.contains(&2);
            let is_doubled = link.is_doubled();
            usage.is_doubled |= is_doubled;
            usage.is_undoubled |= !is_doubled;
            usage.is_named_by_mod |= osbd.origin.layer == package;
            usage.is_named_by_new_group |= !stock_osbds.contains(&osbd.name);
        }
    }
    for (name, joined) in game.joined_sounds() {
        uses.entry(name.into()).or_default().joins = joined.joins;
    }
    uses
}
