//! Chooses the trees that a name stands for in one build.

use foldhash::HashSet;

use super::lookup::Starts;
use super::model::Forest;
use super::tree::Grower;
use crate::formats::osbd::Kind;
use crate::game::{Game, Link, Named, Space};
use crate::input::{Osbd, Platform};
use crate::limits;
use crate::lint::Judged;

/// How many other things of the same name are mentioned.
const NAMESAKES_LISTED: usize = 5;

/// A sound goes before a referrer, script or level of the same name.
pub fn grow(build: &Judged<'_>, typed: &str) -> Forest {
    let game = &build.game;
    let mut forest = Forest {
        platform: game.build.recipe.platform,
        heard_on: game.heard_on().map_or(Platform::BOTH.into(), |platform| vec![platform]),
        trees: Vec::new(),
        omitted: 0,
        namesakes: Vec::new(),
    };
    let named = game.named(typed);
    let starts = Starts::named(game, typed);
    let mut grower = Grower::new(build);
    if named.is_empty() {
        forest.trees.extend(starts.levels.iter().map(|&level| grower.level(level)));
        forest.trees.extend(grower.players_named(&starts.players));
    } else {
        add_sounds(&mut forest, &mut grower, &named);
        let levels = starts.levels.iter().map(|level| format!("level{level}"));
        let players = starts.players.iter().map(ToString::to_string);
        forest.namesakes.extend(levels.chain(players).take(NAMESAKES_LISTED));
    }
    forest
}

fn add_sounds<'a>(forest: &mut Forest, grower: &mut Grower<'_, 'a>, named: &Named<'_, 'a>) {
    let game = grower.game;
    let groups_of_sound = named.sound.map_or(Vec::new(), |copies| {
        owners(game.usage().links_to(Space::Sound, copies.first().name.untagged()))
    });
    let roots = roots_above(game, named.osbds.iter().chain(&groups_of_sound).copied());
    for root in roots.iter().take(limits::SHOW_TREES) {
        forest.trees.push(grower.root(root));
        if grower.is_full() {
            break;
        }
    }
    forest.omitted = roots.len() - forest.trees.len();
    let lone_sound = named.sound.filter(|_| groups_of_sound.is_empty());
    forest.trees.extend(lone_sound.map(|copies| grower.sound(copies)));
}

fn owners<'a>(links: &[Link<'a>]) -> Vec<&'a Osbd> {
    links.iter().map(|link| link.owner).collect()
}

/// A group is shown under what uses it, or alone if nothing does.
fn roots_above<'a>(game: &Game<'a>, osbds: impl Iterator<Item = &'a Osbd>) -> Vec<&'a Osbd> {
    let mut roots = Vec::new();
    let mut seen = HashSet::default();
    for osbd in osbds.filter(|osbd| seen.insert(&osbd.name)) {
        let users = owners(game.usage().links_to_osbd(osbd));
        if osbd.kind() != Some(Kind::Group) || users.is_empty() {
            roots.push(osbd);
        }
        roots.extend(users);
    }
    seen.clear();
    roots.retain(|root| seen.insert(&root.name));
    roots
}
