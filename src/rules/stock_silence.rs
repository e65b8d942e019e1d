//! Holds the rule for a mod that plays a sound of the game which cannot be heard.

use std::cell::LazyCell;

use super::asking::Asking;
use super::{Draft, ERROR, Example, Facts, NEVER_SKIPPED, Rule, Wording};
use crate::formats::osbd;
use crate::game::{Game, Link, Silence};
use crate::input::Osbd;
use crate::install::Build;

pub const RULES: &[Rule] = &[Rule {
    name: "silent-stock-sound",
    severity: ERROR,
    what: "A mod's script, resource or OSBD newly names one of the base's OSBDs through which no \
           audio can be heard.",
    why: "The game names about 85 sounds whose audio never shipped, so it plays nothing there.",
    help: "Play another sound, or add the audio that the game lacks to your mod.",
    example: Example {
        note: "The game has the ambient `mus_lost` and its group, but not their SNDD.",
        faulty: "
            IGMD/lab/lab_main.bsl
                sound_music_start mus_lost",
        mended: "
            IGMD/lab/lab_main.bsl
                sound_music_start mus_lost
            SNDDmus_lost.aif.wav",
    },
    check: silent_stock_sound,
    skip_reasons: NEVER_SKIPPED,
}];

#[derive(Debug)]
struct SilentStock {
    asking: Asking,
    is_play: bool,
    /// It is `None` if all the links hold, and only the volume is too low.
    silence: Option<Silence>,
}

impl SilentStock {
    fn of<'a>(game: &Game<'a>, target: &'a Osbd, asking: Asking, is_play: bool) -> Option<Self> {
        let build = &game.build;
        let may_be_stock = target.origin.is_base || build.inventory.installation.is_some();
        let heard = may_be_stock.then(|| game.heard(target))?;
        // Where the mod's own group is the silent one, that has the finding.
        let is_stock = |link: &Link<'_>| link.target_osbd().is_none_or(|osbd| build.is_stock(osbd));
        let mut tracks = game.below(target).iter().take_while(|link| link.track().is_some());
        (heard.is_silent() && build.is_stock(target) && tracks.all(is_stock)).then(|| Self {
            asking,
            is_play,
            silence: heard.silences().next().cloned(),
        })
    }
}

fn silent_stock_sound(game: &Game<'_>) -> Vec<Draft> {
    let sites = game.plays.iter().filter(|site| !site.origin.is_base);
    let at_sites = sites.filter_map(|site| {
        let facts = SilentStock::of(game, site.target.ok()?, Asking::of_site(site), true)?;
        Some(Draft::at_site(site, facts))
    });
    let base = LazyCell::new(|| game.build.without_mod());
    let links = game.links().iter().filter(|link| !link.owner.origin.is_base && link.chance > 0.0);
    let at_links = links.filter_map(|link| {
        let facts = SilentStock::of(game, link.target_osbd()?, Asking::of_link(link), false)?;
        let is_new = base.as_ref().is_none_or(|base| !has_link(base, link));
        is_new.then(|| Draft::at_link(link, facts))
    });
    at_sites.chain(at_links).collect()
}

/// Tells whether the OSBD that the link's owner replaces has the same name in the same field.
fn has_link(base: &Build<'_>, link: &Link<'_>) -> bool {
    let original =
        link.owner.kind().and_then(|kind| base.osbds.get(kind, &osbd::key_of(&link.owner.name)));
    let Some(record) = original.and_then(|osbd| osbd.record.as_deref()) else { return false };
    let name = match link.track() {
        Some(track) => record.tracks().find(|&(own, _)| own == track).map(|(_, name)| name),
        None => record.live_alternate(),
    };
    name.is_some_and(|name| name.value.cut() == link.key())
}

impl Facts for SilentStock {
    fn is_of_silent_play(&self) -> bool {
        self.is_play
    }

    fn word(&self) -> Wording {
        let wording = self.asking.word("which the game has, but which is silent");
        let Some(Silence { name, reason }) = &self.silence else {
            let effect =
                wording.effect.clone().unwrap_or("Its volume is too low to be heard.".into());
            return wording
                .effect(effect)
                .help("Play another sound, or give your mod a louder copy of its group.");
        };
        let effect =
            wording.effect.clone().unwrap_or_else(|| format!("The game's `{name}` {reason}."));
        let wording = wording
            .effect(effect)
            .general_help("Play another sound, or add what the game lacks to your mod.");
        if name.starts_with(b"SNDD") {
            wording.help(format!(
                "Play another sound, or add a recording of your own as `{name}.wav`."
            ))
        } else {
            wording.help(format!("Play another sound, or give your mod a working `{name}`."))
        }
    }
}
