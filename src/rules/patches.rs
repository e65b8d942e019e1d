//! Rules for a package's `.oni-patch` files.

use super::{Draft, Facts, Rule, Subject, WARNING, Wording};
use crate::game::Game;
use crate::input::Reach;

pub const RULES: &[Rule] = &[Rule {
    name: "unchecked-patch",
    severity: WARNING,
    what: "A `.oni-patch` edits an OSBD.",
    why: "The installer applies it to the player's own data. osbd-lint does not, so its result was not checked.",
    help: "Lint a GameDataFolder with the mod installed, or ship the whole OSBD in place of a patch.",
    check: unchecked_patch,
}];

#[derive(Debug)]
struct UncheckedPatch;

fn unchecked_patch(game: &Game<'_>) -> Vec<Draft> {
    let patches =
        game.build.layers().filter(|layer| !layer.is_base).flat_map(|layer| &layer.patches);
    let installed = patches
        .filter(|patch| game.build.holds(patch.origin) && patch.origin.reach == Reach::Installed);
    let drafts = installed.map(|patch| Draft {
        subject: Some(Subject::Resource(patch.target.clone())),
        ..Draft::on_file(patch.file.whole(), patch.origin, UncheckedPatch)
    });
    drafts.collect()
}

impl Facts for UncheckedPatch {
    fn word(&self) -> Wording {
        Wording::new("", "is patched, and the result was not checked")
    }
}
