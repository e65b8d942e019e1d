//! Holds the rule for a base that is not the stock game.

use super::{Draft, Example, Facts, Rule, WARNING, Wording};
use crate::game::Game;
use crate::input::{Layer, LayerKind, Origin};
use crate::install::Holding;
use crate::prose::count;

pub const RULES: &[Rule] = &[Rule {
    name: "modded-base",
    severity: WARNING,
    what: "The base already holds the mod; or it is known to hold other mods, and has excused a \
           fault in the mod's own files.",
    why: "What the mod lacks, such a base may supply. So the mod can pass here, and be silent for \
          a player.",
    help: "Give the stock game to `--base`: your Oni folder, or the GameDataFolder directly in \
           it, and not the one in `AE`.",
    example: Example {
        note: "The first base is the game in which the package was tested.",
        faulty: "
            80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni
            Modded/level0_Final.dat
                OSBDhorn.imp
                OSBDsteps.grp
                SNDDstep1.aif
                SNDDstep2.aif
            Modded/level0_Final.raw
            > osbd-lint MyMod/80100Horn --base MyMod/Modded",
        mended: "
            80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni
            > osbd-lint MyMod/80100Horn --base GameDataFolder",
    },
    check: held_mods,
    skip_reasons: |game| {
        let is_old = |layer: &Layer| layer.kind == LayerKind::Game && layer.additions.is_none();
        let reason = "the index is of an older osbd-lint, and does not say which mods its game has";
        Vec::from_iter(game.build.layers().any(is_old).then_some(reason))
    },
}];

#[derive(Debug)]
enum ModdedBase {
    HoldsMod(Holding),
    /// The base holds other mods, and this many of the mod's faults were put down to it.
    Excuses(usize),
}

/// Places the finding on the file that stands for a whole layer.
fn draft(layer: &Layer, facts: ModdedBase) -> Option<Draft> {
    let field = if matches!(facts, ModdedBase::HoldsMod(_)) { "holds" } else { "excuses" };
    let first_file = || layer.files.first().map(|&(file, _)| file);
    let file = layer.info.as_ref().map(|info| info.file).or_else(first_file)?;
    Some(Draft::on_file(file.whole(), layer.origin(), facts).field(field))
}

fn held_mods(game: &Game<'_>) -> Vec<Draft> {
    let held = game.build.layers_in_base().into_iter();
    held.filter_map(|(layer, holding)| draft(layer, ModdedBase::HoldsMod(holding))).collect()
}

/// Returns the rule and its finding, if the base that has excused some faults of the mod at
/// `origin` holds other mods.
pub fn on_excused(
    game: &Game<'_>,
    faults: usize,
    origin: Origin,
) -> Option<(&'static Rule, Draft)> {
    let bases = game.build.layers().filter(|layer| layer.is_base);
    let mut additions = bases.flat_map(|base| &base.additions);
    additions.find(|known| !known.packages.is_empty() || !known.plugins.is_empty())?;
    Some((&RULES[0], draft(&game.build.inventory[origin.layer], ModdedBase::Excuses(faults))?))
}

impl Facts for ModdedBase {
    fn word(&self) -> Wording {
        match self {
            Self::HoldsMod(holding) => {
                let sign = match holding {
                    Holding::Listed => "its `installed_mods.xml` lists the package",
                    Holding::Plugin => "it has a plugin of the same name",
                    Holding::Unchanged => "it has all of the mod's OSBDs and SNDDs, unchanged",
                };
                let wording = Wording::new("", format!("the base already holds this mod: {sign}"));
                match holding {
                    Holding::Unchanged => wording.effect(
                        "Either the mod is installed in it, or its files are copies that are yet \
                         to be edited.",
                    ),
                    Holding::Listed | Holding::Plugin => wording,
                }
            }
            Self::Excuses(faults) => {
                let faults = count(*faults, "fault");
                Wording::new(
                    "",
                    format!("the base holds other mods, and has excused {faults} in this mod"),
                )
                .effect("Such a fault may not be the stock game's, and so may be new to a player.")
            }
        }
    }
}
