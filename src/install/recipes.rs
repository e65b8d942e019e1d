//! Says which layers are installed together, in which order, and for which platforms.
//!
//! Packages are installed together. A mod's loose files are a build of their own, and so are
//! those of each zip: what lies beside a package does not mend it, nor the package its sources.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::members::Members;
use super::{Leftovers, Patching};
use crate::input::{Inventory, Layer, LayerId, LayerKind, Origin, Platform, Reach};

#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    pub standalone: bool,
    pub platform: Option<Platform>,
}

#[derive(Clone, Debug)]
pub struct Recipe {
    /// A game alone has no platform, and neither has a mod without audio.
    pub platform: Option<Platform>,
    /// Says whether the same layers are also built for the other platform.
    pub has_sibling: bool,
    /// The lowest step comes first.
    pub(super) steps: Vec<Step>,
    /// Says whether the Anniversary Edition's installer makes it, which first moves the stock
    /// sounds into level 0.
    pub is_anniversary: bool,
    /// Says whether the game under the mod is known, or the mod needs none. A name that is not
    /// found in a closed build does not exist.
    pub is_closed: bool,
    /// The build is this Arklite map, on top of the game.
    pub map: Option<LayerId>,
    /// Holds the layers that depend on a package which was not given.
    pub awaiting: HashSet<LayerId>,
    /// Maps each package to the files that its installer does not take.
    pub leftovers: Arc<HashMap<LayerId, Leftovers>>,
    pub patching: Arc<Patching>,
    /// Says what the base's own patches come to without the mod.
    pub(super) base_patching: Arc<Patching>,
}

impl Recipe {
    /// Returns the same build as a player gets it: without the files that the installer does not
    /// take.
    pub fn without_stand_ins(&self) -> Self {
        let leftovers = self.leftovers.iter().map(|(&id, files)| (id, files.without_stand_ins()));
        Self { leftovers: Arc::new(leftovers.collect()), ..self.clone() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub layer: LayerId,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// Stands for all that the game or the installer takes.
    Whole,
    /// Stands for the sources that lie in a package's folder beside the installer's, as loose
    /// files.
    Sources,
}

fn whole(layer: &&Layer) -> Step {
    Step { layer: layer.id, part: Part::Whole }
}

/// Holds the layers of a mod that go on top of a game together.
#[derive(Default)]
struct Stack<'a> {
    packages: Vec<&'a Layer>,
    loose: Vec<Step>,
    map: Option<LayerId>,
}

/// Returns every build of the input. With `--platform` the other platform's builds are still among
/// them, to tell which findings hold on both.
pub fn recipes(inventory: &Inventory, scope: Scope) -> Vec<Recipe> {
    let of_kind = |kind, is_base| -> Vec<&Layer> {
        let layers = inventory.layers.iter();
        layers.filter(|layer| layer.kind == kind && layer.is_base == is_base).collect()
    };
    let base_games = of_kind(LayerKind::Game, true);
    let base_packages = of_kind(LayerKind::Package, true);
    let own_packages = of_kind(LayerKind::Package, false);
    let leftovers = (base_packages.iter().chain(&own_packages))
        .map(|package| (package.id, Leftovers::of(package)))
        .collect::<HashMap<_, _>>();
    let leftovers = Arc::new(leftovers);

    let mut stacks = package_stacks(&own_packages);
    stacks.extend(loose_stacks(inventory, &own_packages));
    let maps = of_kind(LayerKind::Map, false);
    let mut own_games: Vec<Option<&Layer>> =
        of_kind(LayerKind::Game, false).into_iter().map(Some).collect();
    if stacks.is_empty() && (maps.is_empty() || !own_games.is_empty()) {
        stacks.push(Stack::default());
    }
    stacks.extend(maps.iter().map(|map| Stack {
        packages: Vec::new(),
        loose: vec![whole(map)],
        map: Some(map.id),
    }));
    if own_games.is_empty() {
        own_games.push(None);
    }

    let mut recipes = Vec::new();
    for stack in &stacks {
        let mut packages = [base_packages.as_slice(), &stack.packages].concat();
        packages.sort_by_key(|package| (order_of(package), !package.is_base, &package.name));
        let platforms = platforms_of(inventory, stack, !packages.is_empty(), scope);
        let awaiting = awaiting_layers(stack, &packages, &own_packages);
        for own_game in &own_games {
            let games: Vec<&Layer> = base_games.iter().chain(own_game).copied().collect();
            let installed = games.iter().chain(&packages).map(whole);
            let steps: Vec<Step> = installed.chain(stack.loose.iter().copied()).collect();
            recipes.extend(platforms.iter().map(|&platform| Recipe {
                platform,
                has_sibling: platforms.len() > 1,
                steps: steps.clone(),
                // Arklite runs only in the Anniversary Edition.
                is_anniversary: !packages.is_empty() || stack.map.is_some(),
                map: stack.map,
                is_closed: scope.standalone || !games.is_empty(),
                awaiting: awaiting.clone(),
                leftovers: Arc::clone(&leftovers),
                patching: Arc::default(),
                base_patching: Arc::default(),
            }));
        }
    }
    recipes.par_iter_mut().for_each(|recipe| {
        recipe.patching = Patching::of(&Members::all(inventory, recipe)).into();
        recipe.base_patching = Patching::of(&Members::of_base(inventory, recipe)).into();
    });
    recipes
}

/// Packages are installed by number. A mod without one, such as a checkout named for its
/// repository, goes on top, so that all of it is judged.
fn order_of(package: &Layer) -> u32 {
    package.number.unwrap_or(if package.is_base { 0 } else { u32::MAX })
}

/// Returns one stack of all packages. A second copy of one, such as its zip, makes a second stack.
fn package_stacks<'a>(packages: &[&'a Layer]) -> Vec<Stack<'a>> {
    let mut copies: BTreeMap<_, Vec<&Layer>> = BTreeMap::new();
    let zipped_numbers: HashSet<u32> = (packages.iter())
        .filter(|package| package.archive.is_some())
        .filter_map(|package| package.number)
        .collect();
    for &package in packages {
        // A zip's wrapper folder need not have the name of the folder that it was made from.
        let is_known_by_number =
            package.number.is_some_and(|number| zipped_numbers.contains(&number));
        let name = if is_known_by_number { String::new() } else { package.name.to_lowercase() };
        copies.entry((package.number, name)).or_default().push(package);
    }
    let most_copies = copies.values().map(Vec::len).max().unwrap_or(0);
    let stacks = (0..most_copies).map(|round| {
        let packages = copies.values().map(|copies| *copies.get(round).unwrap_or(&copies[0]));
        Stack { packages: packages.collect(), ..Stack::default() }
    });
    stacks.collect()
}

/// Returns one stack for the loose files on disk, and one for those of each zip.
fn loose_stacks<'a>(inventory: &'a Inventory, packages: &[&'a Layer]) -> Vec<Stack<'a>> {
    let with_unchecked: HashSet<LayerId> =
        inventory.unchecked.iter().map(|unchecked| unchecked.origin.layer).collect();
    let mut by_archive: BTreeMap<Option<&Path>, Vec<Step>> = BTreeMap::new();
    for kind in [LayerKind::LevelFiles, LayerKind::Loose, LayerKind::Package] {
        for layer in inventory.own_layers().filter(|layer| layer.kind == kind) {
            let (part, is_needed) = if kind == LayerKind::Package {
                let is_beside = |(_, origin): &(_, Origin)| origin.reach == Reach::Beside;
                (Part::Sources, layer.files.iter().any(is_beside))
            } else {
                (Part::Whole, !layer.files.is_empty() || with_unchecked.contains(&layer.id))
            };
            if is_needed {
                let steps = by_archive.entry(layer.archive.as_deref()).or_default();
                steps.push(Step { layer: layer.id, part });
            }
        }
    }
    // Sources build on whatever the packages that are made from them depend on.
    let wanted: HashSet<u32> = packages.iter().flat_map(|package| dependencies(package)).collect();
    let mut needed: Vec<&Layer> = packages.to_vec();
    needed.retain(|package| package.number.is_some_and(|number| wanted.contains(&number)));
    let stacks = by_archive.into_values().map(|loose| {
        let is_apart = |package: &&Layer| loose.iter().all(|step| step.layer != package.id);
        Stack { packages: needed.iter().copied().filter(is_apart).collect(), loose, map: None }
    });
    stacks.collect()
}

fn dependencies(package: &Layer) -> impl Iterator<Item = u32> {
    package.info.iter().flat_map(|info| &info.content.depends_on).map(|number| number.value)
}

/// Packages are built for both platforms, and loose files for those that they hold audio for.
fn platforms_of(
    inventory: &Inventory,
    stack: &Stack<'_>,
    has_packages: bool,
    scope: Scope,
) -> Vec<Option<Platform>> {
    let mut platforms = BTreeSet::new();
    for step in &stack.loose {
        let origins = inventory[step.layer].files.iter().map(|&(_, origin)| origin);
        let loose =
            origins.filter(|origin| step.part == Part::Whole || origin.reach == Reach::Beside);
        platforms.extend(loose.filter_map(|origin| origin.only_on));
    }
    if platforms.is_empty() && has_packages {
        platforms.extend(Platform::BOTH);
    }
    platforms.extend(scope.platform);
    if platforms.is_empty() { vec![None] } else { platforms.into_iter().map(Some).collect() }
}

/// Returns the layers whose links a package that was not given might satisfy.
fn awaiting_layers(stack: &Stack<'_>, installed: &[&Layer], own: &[&Layer]) -> HashSet<LayerId> {
    let all = || installed.iter().chain(own);
    let given: HashSet<u32> = all().filter_map(|package| package.number).collect();
    let mut dependants: HashMap<u32, Vec<&Layer>> = HashMap::default();
    for &package in all() {
        for number in dependencies(package) {
            dependants.entry(number).or_default().push(package);
        }
    }
    let mut awaited: Vec<u32> =
        dependants.keys().copied().filter(|number| !given.contains(number)).collect();
    let mut awaiting = HashSet::default();
    while let Some(number) = awaited.pop() {
        for package in dependants.remove(&number).into_iter().flatten() {
            awaiting.insert(package.id);
            awaited.extend(package.number);
        }
    }
    if !awaiting.is_empty() {
        awaiting.extend(stack.loose.iter().map(|step| step.layer));
    }
    awaiting
}
