//! Describes what one player ends up with: base, packages and plugins laid over each other for a
//! platform.
//!
//! This is the only place that decides which of two resources wins, and it keeps who lost.

mod contest;
mod leftovers;
mod members;
mod modded;
mod osbds;
mod patch_targets;
mod patched;
mod patches;
mod recipes;
mod referrers;
mod scripts;
mod sounds;
mod stock;

use std::cmp::Reverse;

use crate::input::{
    FileFault, Inventory, Layer, LevelFile, Origin, Platform, Referrer, Script, Unchecked,
};
pub use contest::{Loss, LossCause, Placed};
pub use leftovers::Leftovers;
use members::Members;
pub use members::Rank;
pub use modded::Holding;
pub use osbds::Osbds;
pub use patch_targets::{NoTarget, NotApplied};
pub use patched::Patched;
pub use patches::{PatchNote, PatchNoteKind, Patching, Setter};
pub use recipes::{Recipe, Scope, recipes};
pub use sounds::{Copies, Sounds};
pub use stock::StockSounds;

/// Holds the resources and scripts that are installed together.
pub struct Build<'a> {
    pub inventory: &'a Inventory,
    pub recipe: &'a Recipe,
    members: Members<'a>,
    pub osbds: Osbds<'a>,
    pub sounds: Sounds<'a>,
    pub referrers: Vec<Placed<'a, Referrer>>,
    pub scripts: Vec<&'a Script>,
    pub losses: Vec<Loss<'a>>,
}

impl<'a> Build<'a> {
    pub fn new(inventory: &'a Inventory, recipe: &'a Recipe) -> Self {
        Self::of_members(Members::all(inventory, recipe))
    }

    /// Returns the same build without the mod, if it has a base.
    pub fn without_mod(&self) -> Option<Self> {
        let has_base = self.recipe.steps.iter().any(|step| self.inventory[step.layer].is_base);
        has_base.then(|| Self::of_members(Members::of_base(self.inventory, self.recipe)))
    }

    fn of_members(members: Members<'a>) -> Self {
        let ((osbds, mut losses), (sounds, sound_losses)) =
            rayon::join(|| Osbds::install(&members), || Sounds::install(&members));
        let (referrers, referrer_losses) =
            referrers::install(&members, &members.patching().referrers);
        let (scripts, script_losses) = scripts::install(&members);
        losses.extend([sound_losses, referrer_losses, script_losses].into_iter().flatten());
        let Members { inventory, recipe, .. } = members;
        Self { inventory, recipe, members, osbds, sounds, referrers, scripts, losses }
    }

    /// Returns the layers that it takes files from, lowest first.
    pub fn layers(&self) -> impl Iterator<Item = &'a Layer> {
        self.members.layers()
    }

    /// Returns the packages that are installed, lowest first.
    pub fn packages(&self) -> impl Iterator<Item = &'a Layer> {
        self.members.packages()
    }

    /// Returns whether files of this origin are part of the build, whether or not they win.
    pub fn holds(&self, origin: Origin) -> bool {
        self.members.holds(origin)
    }

    /// Returns an origin's rank. Of two resources of one name, that of the higher rank wins.
    pub fn rank(&self, origin: Origin) -> Rank {
        self.members.rank(origin)
    }

    /// Of several resources that share a fault, the first in this order gets the finding: a mod's
    /// before the base's, and then that of the highest rank.
    pub fn blame_order(&self, origin: Origin) -> impl Ord + use<> {
        (origin.is_base, Reverse(self.rank(origin)))
    }

    /// Returns the platform that it is built for, or else that of the game's level 0.
    pub fn platform(&self) -> Option<Platform> {
        let level0 = || self.level_files().find(|file| !file.origin.is_plugin);
        self.recipe.platform.or_else(|| Platform::of(level0()?.edition))
    }

    /// Returns the mod's or game's own level files. Of an index none are known, so no base gives
    /// any.
    pub fn level_files(&self) -> impl Iterator<Item = &'a LevelFile> {
        let own = self.layers().filter(|layer| !layer.is_base);
        own.flat_map(|layer| &layer.level_files).filter(|file| self.holds(file.origin))
    }

    /// Returns what reading found wrong with the files that are not the base's.
    pub fn faults(&self) -> impl Iterator<Item = &'a FileFault> {
        let own = self.layers().filter(|layer| !layer.is_base);
        own.flat_map(|layer| &layer.faults).filter(|fault| self.holds(fault.origin))
    }

    /// Returns what was not checked of its files, and of any folder or zip that may hold more of
    /// them.
    pub fn unchecked(&self) -> impl Iterator<Item = &'a Unchecked> {
        let read = self.inventory.unchecked.iter();
        read.filter(|unchecked| self.members.is_affected_by(unchecked))
            .chain(&self.patching().unchecked)
    }

    pub fn patching(&self) -> &'a Patching {
        self.members.patching()
    }
}
