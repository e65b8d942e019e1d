//! From what the user typed to the referrers, scripts or level that it may mean.

use std::collections::BTreeSet;

use crate::formats::{Name, referrers};
use crate::game::Game;

/// What a tree starts from, if not from a sound.
#[derive(Default)]
pub struct Starts<'a> {
    pub levels: BTreeSet<u8>,
    /// The names of referrers and scripts.
    pub players: BTreeSet<&'a Name>,
}

impl<'a> Starts<'a> {
    /// Letter case does not matter, and a tag, a folder and `.bsl` may be left off.
    pub fn named(game: &Game<'a>, typed: &str) -> Self {
        let typed = typed.to_ascii_lowercase().replace('\\', "/");
        let is_typed = |name: &[u8]| name.eq_ignore_ascii_case(typed.as_bytes());
        let mut starts = Self::default();
        starts.levels.extend(level_number(&typed).filter(|&level| has_level(game, level)));
        for placed in &game.build.referrers {
            let name = &placed.item.name;
            if is_typed(name) || is_typed(referrers::untagged(name)) {
                match placed.item.content.script_folder {
                    Some(_) => starts.levels.insert(placed.level),
                    None => starts.players.insert(name),
                };
            }
        }
        for live in &game.scripts.live {
            let script = live.script;
            let is_in_folder = is_typed(script.folder());
            if is_in_folder && !live.levels.is_empty() && !live.levels.contains(0) {
                starts.levels.extend(live.levels.iter());
            } else if is_in_folder || is_path_of(&typed, &script.name) {
                starts.players.insert(&script.name);
            }
        }
        starts
    }
}

/// From `level3` or `level3_final`, with or without `.dat`.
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

/// Whether `typed` is a script's file name, or a path that ends with its folder and file name.
fn is_path_of(typed: &str, script: &Name) -> bool {
    let typed = format!("/{}.bsl", typed.strip_suffix(".bsl").unwrap_or(typed));
    let script = format!("/{script}");
    script.ends_with(&typed) || typed.ends_with(&script)
}
