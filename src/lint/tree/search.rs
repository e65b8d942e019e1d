//! Holds the trees that a typed name stands for: a sound's, or a referrer's, script's or level's.

use std::collections::BTreeSet;

use serde::Serialize;

use super::builder::LineFinder;
use super::{Anchors, Breadth, TreeBuilder, TreeNode};
use crate::formats::Name;
use crate::game::{Forms, Game, Node};
use crate::input::Platform;
use crate::limits;
use crate::lint::Judged;

/// Sets how many other things of the same name are mentioned.
const NAMESAKES_LISTED: usize = 5;

/// Holds the trees of one build, or of several that do not differ.
#[derive(Debug, Serialize)]
pub struct Forest {
    /// It is set only if the builds differ.
    pub platform: Option<Platform>,
    /// Holds the platforms whose volume laws apply. Both do, where nothing says which.
    pub heard_on: Vec<Platform>,
    pub trees: Vec<TreeNode>,
    /// Says how many trees are beyond the limit.
    pub omitted: usize,
    /// Holds the resources and scripts that the name also fits, and that are not shown.
    pub namesakes: Vec<String>,
}

impl Forest {
    /// A sound goes before a referrer, script or level of the same name.
    pub fn named<'a>(build: &'a Judged<'_>, typed: &str, line_of: LineFinder<'a>) -> Self {
        let game = &build.game;
        let anchors = Anchors::new(game, &build.findings);
        let breadth = Breadth { alternates: limits::ALTERNATES, permutations: usize::MAX };
        let mut builder = TreeBuilder::new(game, &anchors, breadth, line_of);
        let mut forest = Self {
            platform: game.build.recipe.platform,
            heard_on: game.heard_on().map_or(Platform::BOTH.into(), |platform| vec![platform]),
            trees: Vec::new(),
            omitted: 0,
            namesakes: Vec::new(),
        };
        let named = game.named(typed);
        // An impulse is also heard through those that turn to it.
        let users = named.iter().flat_map(|&node| game.users(node)).map(Node::Osbd);
        let tops = game.tops(named.iter().copied().chain(users));
        let starts = Starts::named(game, typed);
        if tops.is_empty() {
            forest.trees.extend(starts.levels.iter().map(|&level| builder.level(level)));
            forest.trees.extend(builder.players_named(&starts.players));
            return forest;
        }
        for &top in tops.iter().take(limits::SHOW_TREES) {
            if !builder.is_full() {
                forest.trees.push(builder.root(top));
            }
        }
        forest.omitted = tops.len() - forest.trees.len();
        let levels = starts.levels.iter().map(|level| format!("level{level}"));
        let players = starts.players.iter().map(ToString::to_string);
        forest.namesakes.extend(levels.chain(players).take(NAMESAKES_LISTED));
        forest
    }
}

/// Says what a tree starts from, if not from a sound.
#[derive(Default)]
struct Starts<'a> {
    levels: BTreeSet<u8>,
    /// Holds the names of referrers and scripts.
    players: BTreeSet<&'a Name>,
}

impl<'a> Starts<'a> {
    fn named(game: &Game<'a>, typed: &str) -> Self {
        let typed = typed.to_ascii_lowercase().replace('\\', "/");

        let mut starts = Self::default();
        starts.levels.extend(level_number(&typed).filter(|&level| has_level(game, level)));
        for placed in &game.build.referrers {
            let name = &placed.item.name;
            if Forms::of(name).fit(&typed) {
                match placed.item.content.script_folder {
                    Some(_) => starts.levels.insert(placed.level),
                    None => starts.players.insert(name),
                };
            }
        }
        for live in &game.scripts.live {
            let script = live.script;
            let is_in_folder = script.folder() == typed.as_bytes();
            if is_in_folder && !live.levels.is_empty() && !live.levels.contains(0) {
                starts.levels.extend(live.levels.iter());
            } else if is_in_folder || Forms::of(&script.name).fit(folder_and_file(&typed)) {
                starts.players.insert(&script.name);
            }
        }
        starts
    }
}

/// Reads `level3` or `level3_final`, with or without `.dat`.
fn level_number(typed: &str) -> Option<u8> {
    let stem = typed.strip_suffix(".dat").unwrap_or(typed);
    let number = stem.strip_suffix("_final").unwrap_or(stem).strip_prefix("level")?;
    number.trim_start().parse().ok()
}

fn has_level(game: &Game<'_>, level: u8) -> bool {
    let mut sounds = game.build.sounds.iter().flat_map(|copies| copies.all());
    game.osbds().any(|osbd| osbd.origin.level == level)
        || sounds.any(|placed| placed.item.origin.level == level)
        || game.build.referrers.iter().any(|placed| placed.item.origin.level == level)
        || game.scripts.live.iter().any(|live| live.levels.contains(level))
}

/// Returns the last two parts of a path, which are all that a script's name has.
fn folder_and_file(path: &str) -> &str {
    path.rmatch_indices('/').nth(1).map_or(path, |(slash, _)| &path[slash + 1..])
}
