//! Says which scripts end up in each folder of `IGMD`.

use foldhash::HashMap;

use super::contest::{self, Loss, LossCause, Placed, Tie};
use super::members::Members;
use crate::formats::mod_info::Scripts;
use crate::input::{LayerKind, Reach, Script};

/// Scripts of a later tier replace those of an earlier one, whatever their packages' numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Stock,
    Scenario,
    Addon,
    Loose,
}

fn tier(members: &Members<'_>, script: &Script) -> Tier {
    let info = members.inventory[script.origin.layer].info.as_ref();
    if members.is_loose(script.origin) {
        Tier::Loose
    } else if !matches!(script.origin.kind, LayerKind::Package | LayerKind::Map) {
        Tier::Stock
    } else if info.is_some_and(|info| info.content.scripts == Some(Scripts::Addon)) {
        Tier::Addon
    } else {
        Tier::Scenario
    }
}

pub fn install<'a>(members: &Members<'a>) -> (Vec<&'a Script>, Vec<Loss<'a>>) {
    let candidates = members.resources(|layer| &layer.scripts);
    // Candidates come lowest layer first, so each folder ends up with its highest scenario.
    let scenarios: HashMap<&[u8], &Script> = (candidates.iter().map(|placed| placed.item))
        .filter(|script| script.origin.reach == Reach::Installed)
        .filter(|script| tier(members, script) == Tier::Scenario)
        .map(|script| (script.folder(), script))
        .collect();

    let mut losses = Vec::new();
    let mut admitted = Vec::new();
    for Placed { item: script, .. } in candidates {
        let scenario = scenarios.get(script.folder()).filter(|scenario| {
            tier(members, script) <= Tier::Scenario && scenario.origin.layer != script.origin.layer
        });
        match scenario {
            Some(&scenario) => losses.push(Loss::new(script, scenario, LossCause::ShutOut)),
            // Its folder ties a script to a level, whatever level folder lies above that.
            None => admitted.push(Placed { item: script, level: 0 }),
        }
    }
    let rank = |script: &Script| (tier(members, script), members.rank(script.origin));
    let (winners, replaced) = contest::by_name(admitted, rank, |_, _| Tie::Undecided);
    losses.extend(replaced);
    (winners.into_iter().map(|placed| placed.item).collect(), losses)
}
