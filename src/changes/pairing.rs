//! Says which build of the old input is compared with which of the new.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::game::Game;
use crate::input::{Inventory, LayerKind, Platform};
use crate::install::{Build, Recipe};
use crate::lint::Session;

/// A mod's packages and its loose files are built apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Portion {
    Packages,
    LooseFiles,
}

impl Portion {
    /// Returns `None` for a game or a base alone.
    fn of(game: &Game<'_>) -> Option<Self> {
        let build = &game.build;
        let layers = build.layers().filter(|layer| !layer.is_base && layer.kind != LayerKind::Game);
        match layers.count() {
            0 => None,
            all if all == build.packages().filter(|package| !package.is_base).count() => {
                Some(Self::Packages)
            }
            _ => Some(Self::LooseFiles),
        }
    }
}

/// Says what one pair of builds is for.
#[derive(Clone, Copy)]
pub struct Occasion {
    pub platform: Option<Platform>,
    pub portion: Option<Portion>,
}

/// Returns the platforms to compare for: the one that was asked for, or else those that either
/// input is built for. `None` stands for a build that is the same on both.
pub fn platforms(sessions: [&Session; 2], asked: Option<Platform>) -> Vec<Option<Platform>> {
    let recipes = sessions.into_iter().flat_map(|session| session.recipes_for(None));
    let built: BTreeSet<Platform> = recipes.filter_map(|recipe| recipe.platform).collect();
    if asked.is_some() || built.is_empty() {
        vec![asked]
    } else {
        built.into_iter().map(Some).collect()
    }
}

/// Represents one input's builds for one platform.
pub struct Builds<'a> {
    pub inventory: &'a Inventory,
    /// These are the builds as they are linted, where a file that the installer does not take stands in.
    pub recipes: Vec<Recipe>,
    /// These are the builds as a player gets them.
    installed: Vec<Recipe>,
}

impl<'a> Builds<'a> {
    pub fn of(session: &'a Session, platform: Option<Platform>) -> Self {
        let recipes = session.recipes_for(platform);
        let installed = recipes.iter().map(Recipe::without_stand_ins).collect();
        Self { inventory: &session.inventory, recipes, installed }
    }

    pub fn games(&self) -> Vec<Game<'_>> {
        self.installed.iter().map(|recipe| Game::new(Build::new(self.inventory, recipe))).collect()
    }
}

pub struct Pair<'g, 'a> {
    pub old: &'g Game<'a>,
    pub new: &'g Game<'a>,
    pub portion: Option<Portion>,
}

/// Pairs like with like, in order. A build that has no like on the other side gets that side's
/// first, so that a package is compared with the sources that it is made of.
pub fn pairs<'g, 'a>(old: &'g [Game<'a>], new: &'g [Game<'a>]) -> Vec<Pair<'g, 'a>> {
    let old = worth_comparing(old);
    let new = worth_comparing(new);
    let mut pairs = Vec::new();
    let mut unpaired = old.clone();
    for &game in &new {
        let portion = Portion::of(game);
        let like = unpaired.iter().position(|other| Portion::of(other) == portion);
        let partner = like.map(|position| unpaired.remove(position)).or(old.first().copied());
        pairs.extend(partner.map(|old| Pair { old, new: game, portion }));
    }
    // A side's only build has been paired by now.
    if let ([_, _, ..], [new, ..]) = (old.as_slice(), new.as_slice()) {
        pairs.extend(unpaired.into_iter().map(|old| Pair { old, new, portion: Portion::of(old) }));
    }
    pairs
}

/// Files that are only passed over, such as a `.rar` beside a package, make a build of nothing.
fn worth_comparing<'g, 'a>(games: &'g [Game<'a>]) -> Vec<&'g Game<'a>> {
    let has_files = |game: &&Game<'_>| {
        let mut layers = game.build.layers();
        layers
            .any(|layer| !layer.is_base && layer.kind != LayerKind::Game && !layer.files.is_empty())
    };
    let filled: Vec<_> = games.iter().filter(has_files).collect();
    if filled.is_empty() { games.iter().collect() } else { filled }
}
