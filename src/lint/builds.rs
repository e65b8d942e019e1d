//! The sets of resources that could be installed together: each game, on each platform.

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::game::Game;
use crate::input::{Inventory, Layer, Platform, Unit};

/// What the command line says about the input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    pub standalone: bool,
    pub platform: Option<Platform>,
}

#[derive(Clone, Copy, Debug)]
pub struct Build {
    /// `None` for a game alone, or for a mod without audio.
    pub platform: Option<Platform>,
    game: Option<Layer>,
    /// Which of a loose file and its twin in a package is taken. They are likely a source and what
    /// was once built from it, so each goes with its own kind.
    takes_loose: bool,
}

impl Build {
    /// Whether the unit is for this build's platform.
    fn holds(self, unit: &Unit) -> bool {
        unit.origin.only_on.is_none_or(|it| Some(it) == self.platform)
    }

    fn drop_twins(self, units: &mut Vec<&Unit>) {
        let is_loose = |unit: &Unit| unit.origin.layer == Layer::Loose;
        let identity = |unit: &Unit| {
            // Only a file that holds one resource or script has a twin.
            if unit.level_file.is_some() || unit.origin.layer < Layer::Loose {
                return None;
            }
            let script = unit.script.as_ref().map(|it| it.name.to_ascii_lowercase());
            let name = unit.osbds.first().map(|it| &it.name);
            let name = name.or(unit.sounds.first().map(|it| &it.name));
            let name = name.or(unit.referrers.first().map(|it| &it.name));
            Some((name.map(|it| it.to_vec()).or(script)?, unit.origin.level))
        };
        let taken = units.iter().filter(|it| is_loose(it) == self.takes_loose);
        let taken: HashSet<_> = taken.filter_map(|it| identity(it)).collect();
        units.retain(|it| {
            is_loose(it) == self.takes_loose || identity(it).is_none_or(|it| !taken.contains(&it))
        });
    }
}

pub struct Builds<'a> {
    inventory: &'a Inventory,
    scope: Scope,
    /// The platforms that files outside packages are checked for.
    loose: BTreeSet<Platform>,
    platforms: BTreeSet<Platform>,
    /// Whether there are both packages and loose files.
    has_both_kinds: bool,
}

impl<'a> Builds<'a> {
    pub fn new(inventory: &'a Inventory, scope: Scope) -> Self {
        let (packaged, loose): (Vec<&Unit>, _) =
            inventory.own_units().partition(|it| it.origin.layer.is_package());
        let has_both_kinds =
            !packaged.is_empty() && loose.iter().any(|it| it.origin.layer == Layer::Loose);
        let loose: BTreeSet<_> =
            loose.iter().filter_map(|unit| unit.origin.only_on).chain(scope.platform).collect();
        let platforms = if packaged.is_empty() { loose.clone() } else { Platform::BOTH.into() };
        Self { inventory, scope, loose, platforms, has_both_kinds }
    }

    /// With `--platform` the other build is still here, to tell which findings hold on both.
    pub fn all(&self) -> Vec<Build> {
        fn or_none<T>(items: BTreeSet<T>) -> Vec<Option<T>> {
            if items.is_empty() { vec![None] } else { items.into_iter().map(Some).collect() }
        }
        let layers = self.inventory.units.iter().map(|unit| unit.origin.layer);
        let games = or_none(layers.filter(|it| matches!(it, Layer::Game(_))).collect());
        let platforms = or_none(self.platforms.clone());
        let mut builds = Vec::new();
        for game in games {
            for &platform in &platforms {
                builds.push(Build { platform, game, takes_loose: false });
                if self.has_both_kinds {
                    builds.push(Build { platform, game, takes_loose: true });
                }
            }
        }
        builds
    }

    pub fn is_reported(&self, platform: Option<Platform>) -> bool {
        platform.zip(self.scope.platform).is_none_or(|(own, wanted)| own == wanted)
    }

    /// The platforms that a layer's files are checked for; empty if there is only one build.
    pub fn platforms_of(&self, layer: Layer) -> &BTreeSet<Platform> {
        if layer.is_package() || self.loose.is_empty() { &self.platforms } else { &self.loose }
    }

    pub fn reported_platforms(&self) -> impl Iterator<Item = Platform> {
        self.platforms.iter().copied().filter(|&it| self.is_reported(Some(it)))
    }

    pub fn game(&self, build: Build) -> Game<'a> {
        let mut game = self.game_of(build, |_| true);
        let others = self.inventory.units.iter().filter(|it| !build.holds(it));
        game.other_builds_sounds =
            others.flat_map(|it| &it.sounds).map(|it| it.name.untagged()).collect();
        game
    }

    /// The same build without the mod, if there is a base.
    pub fn base(&self, build: Build) -> Option<Game<'a>> {
        self.has_base().then(|| self.game_of(build, |layer| layer == Layer::Base))
    }

    fn has_base(&self) -> bool {
        self.inventory.units.first().is_some_and(|unit| unit.origin.layer == Layer::Base)
    }

    fn game_of(&self, build: Build, keeps: impl Fn(Layer) -> bool) -> Game<'a> {
        let units = self.inventory.units.iter().filter(|unit| {
            let layer = unit.origin.layer;
            let is_in_game = !matches!(layer, Layer::Game(_)) || Some(layer) == build.game;
            keeps(layer) && is_in_game && build.holds(unit)
        });
        let mut units: Vec<_> = units.collect();
        if self.has_both_kinds {
            build.drop_twins(&mut units);
        }
        let level0 = units
            .iter()
            .filter(|unit| !unit.origin.is_plugin)
            .find_map(|unit| unit.level_file.as_ref());
        let platform = build.platform.or(level0.and_then(|it| Platform::of(it.edition)));
        Game::new(units, platform, self.scope.standalone || self.has_base() || build.game.is_some())
    }
}
