//! Holds the rule for a replacement that only one platform gets.

use foldhash::HashSet;

use super::{Draft, Example, Facts, NEVER_SKIPPED, Rule, WARNING, Wording};
use crate::game::Game;
use crate::input::{LayerKind, Platform, Sound};

pub const RULES: &[Rule] = &[Rule {
    name: "platform-gap",
    severity: WARNING,
    what: "A mod has audio for both platforms, but replaces a stock SNDD on only one.",
    why: "Players on the other platform still hear the stock sound there.",
    help: "Give the other platform a SNDD of the same name. `osbd-lint build` makes both from one \
           recording.",
    example: Example {
        note: "The mod replaces both of the game's steps on Windows, and only one on the Mac.",
        faulty: "
            windows/SNDDstep1.aif.wav
            windows/SNDDstep2.aif.wav
            mac/SNDDstep1.aif.aif
                ima4",
        mended: "
            windows/SNDDstep1.aif.wav
            windows/SNDDstep2.aif.wav
            mac/SNDDstep1.aif.aif
                ima4
            mac/SNDDstep2.aif.aif
                ima4",
    },
    check: platform_gap,
    skip_reasons: NEVER_SKIPPED,
}];

#[derive(Debug)]
struct PlatformGap {
    lacking: Platform,
    is_in_package: bool,
}

/// Reports the other platform's file, in the build that lacks the sound.
fn platform_gap(game: &Game<'_>) -> Vec<Draft> {
    let Some(lacking) = game.build.recipe.platform else { return Vec::new() };
    let is_stock_here = |sound: &&Sound| {
        let copies = game.build.sounds.get(sound.name.untagged());
        copies.is_some_and(|copies| copies.all().iter().all(|copy| copy.item.origin.is_base))
    };
    let mut drafts = Vec::new();
    for layer in game.build.layers().filter(|layer| !layer.is_base) {
        let is_in_package = layer.kind == LayerKind::Package;
        // A package's SNDD outside level 0 replaces nothing, and has its own finding.
        let sounds = layer.sounds.iter().filter(|sound| {
            !is_in_package || sound.origin.is_installed_from_package() && sound.origin.level == 0
        });
        let (own, others): (Vec<&Sound>, _) =
            sounds.partition(|sound| sound.origin.is_for(Some(lacking)));
        if own.is_empty() {
            continue;
        }
        let mut seen = HashSet::default();
        let gaps =
            others.into_iter().filter(is_stock_here).filter(|sound| seen.insert(&sound.name));
        drafts.extend(
            gaps.map(|sound| Draft::on_sound(sound, PlatformGap { lacking, is_in_package })),
        );
    }
    drafts
}

impl Facts for PlatformGap {
    fn word(&self) -> Wording {
        let lacking = self.lacking;
        let source = match lacking {
            Platform::Windows => "a WAV",
            Platform::Mac => "an `ima4` AIFC",
        };
        let place = match self.is_in_package {
            true => format!("pack it into `oni/{}/level0_Final`", lacking.folder()),
            false => "give it the same name".into(),
        };
        Wording::new("", format!("replaces a stock sound, but has no {lacking} version"))
            .effect(format!("{lacking} players hear the stock sound, among the mod's others."))
            .help(format!(
                "Leave this file where it is. Make {source} of the same recording, and {place}; or \
                 let `osbd-lint build` make both platforms' sounds from your recordings."
            ))
    }
}
