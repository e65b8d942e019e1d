//! Decides which files take part in one build, and the rank of each.

use foldhash::HashMap;

use super::recipes::{Part, Recipe, Step};
use super::{Patching, Placed};
use crate::input::{
    Batches, Hides, Inventory, Layer, LayerId, LayerKind, Named, Origin, Reach, Unchecked,
};

/// Of two resources of one name and level, that of the higher rank replaces the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    layer: usize,
    /// In a package, a platform's own file beats the one in `common`.
    is_for_one_platform: bool,
}

pub struct Members<'a> {
    pub inventory: &'a Inventory,
    pub recipe: &'a Recipe,
    steps: Vec<Step>,
    positions: HashMap<LayerId, usize>,
    has_mod: bool,
}

impl<'a> Members<'a> {
    pub fn all(inventory: &'a Inventory, recipe: &'a Recipe) -> Self {
        Self::new(inventory, recipe, true)
    }

    pub fn of_base(inventory: &'a Inventory, recipe: &'a Recipe) -> Self {
        Self::new(inventory, recipe, false)
    }

    fn new(inventory: &'a Inventory, recipe: &'a Recipe, has_mod: bool) -> Self {
        let mut steps = recipe.steps.clone();
        // A game that is played is whole. The stock game under it would hide what it lacks.
        let has_base = !has_mod || inventory.installation.is_none();
        steps.retain(|step| if inventory[step.layer].is_base { has_base } else { has_mod });
        let positions = steps.iter().enumerate().map(|(position, step)| (step.layer, position));
        Self { inventory, recipe, positions: positions.collect(), steps, has_mod }
    }

    pub fn layers(&self) -> impl Iterator<Item = &'a Layer> {
        self.steps.iter().map(|step| &self.inventory[step.layer])
    }

    pub fn packages(&self) -> impl Iterator<Item = &'a Layer> {
        let installed = self.steps.iter().filter(|step| step.part == Part::Whole);
        let layers = installed.map(|step| &self.inventory[step.layer]);
        layers.filter(|layer| layer.kind == LayerKind::Package)
    }

    pub fn patching(&self) -> &'a Patching {
        if self.has_mod { &self.recipe.patching } else { &self.recipe.base_patching }
    }

    fn part_of(&self, origin: Origin) -> Option<Part> {
        self.positions.get(&origin.layer).map(|&position| self.steps[position].part)
    }

    pub fn holds(&self, origin: Origin) -> bool {
        let is_in_part = |part| part == Part::Whole || origin.reach == Reach::Beside;
        origin.is_for(self.recipe.platform) && self.part_of(origin).is_some_and(is_in_part)
    }

    /// A folder or zip that could not be listed may be a package, and so part of any build.
    pub fn is_affected_by(&self, unchecked: &Unchecked) -> bool {
        let may_be_package = unchecked.hides == Hides::Anything
            && unchecked.origin.kind == LayerKind::Loose
            && self.packages().any(|package| !package.is_base);
        self.holds(unchecked.origin) || self.has_mod && may_be_package
    }

    /// Returns whether a file counts as a loose one here. Nothing orders loose files among
    /// themselves.
    pub fn is_loose(&self, origin: Origin) -> bool {
        origin.kind == LayerKind::Loose || self.part_of(origin) == Some(Part::Sources)
    }

    pub fn rank(&self, origin: Origin) -> Rank {
        if self.is_loose(origin) {
            return Rank { layer: usize::MAX, is_for_one_platform: false };
        }
        Rank {
            layer: self.positions.get(&origin.layer).copied().unwrap_or(0),
            is_for_one_platform: origin.kind == LayerKind::Package && origin.only_on.is_some(),
        }
    }

    /// Returns whether a resource takes part. One that the installer does not take has a finding
    /// that says so, and stands in for what was meant, so that the links to it get none.
    fn takes(&self, part: Part, resource: &impl Named) -> bool {
        let origin = resource.origin();
        if !origin.is_for(self.recipe.platform) || self.gives_way_to_map(resource) {
            return false;
        }
        let leftovers = || &self.recipe.leftovers[&origin.layer];
        match (part, origin.reach) {
            (Part::Whole, Reach::Installed) => true,
            (Part::Whole, _) => leftovers().stands_in(resource.id().file),
            (Part::Sources, Reach::Beside) => leftovers().is_working_copy(resource.id().file),
            (Part::Sources, _) => false,
        }
    }

    /// Arklite gives a map a free number. Here it keeps its own, and the game's level goes.
    fn gives_way_to_map(&self, resource: &impl Named) -> bool {
        let Some(map) = self.recipe.map else { return false };
        let Origin { kind, level, .. } = resource.origin();
        kind == LayerKind::Game
            && level != 0
            && self.inventory[map].level_files.iter().any(|file| file.origin.level == level)
            && !self.is_moved_to_level0(resource)
    }

    /// Returns the resources of one list of each layer, lowest layer first, with their own levels.
    pub fn resources<T: Named>(
        &self,
        list: impl Fn(&'a Layer) -> &'a Batches<T>,
    ) -> Vec<Placed<'a, T>> {
        let mut placed = Vec::new();
        for step in &self.steps {
            let resources = list(&self.inventory[step.layer]);
            placed.reserve(resources.count());
            let taken = resources.iter().filter(|item| self.takes(step.part, *item));
            placed.extend(taken.map(|item| Placed { item, level: item.origin().level }));
        }
        placed
    }

    /// Returns whether the installer moves this stock resource to level 0 before it adds any
    /// package.
    pub fn is_moved_to_level0(&self, resource: &impl Named) -> bool {
        let is_global = |tag: &&[u8; 4]| resource.name().starts_with(*tag);
        self.recipe.is_anniversary
            && resource.origin().kind == LayerKind::Game
            && [b"SNDD", b"ONCC", b"TRAM"].iter().any(is_global)
    }
}
