//! Compares a mod's plays with the base's. A play that the base has too is the mod's fault only if
//! less of it is heard than before, whichever rule reported it there.

use foldhash::HashMap;

use super::Finding;
use crate::game::{Game, Site};

/// Sums of chances that differ by less than this are equal.
const ROUNDING: f64 = 1e-9;

/// Drops the findings on silent plays that were as silent in `base`. Returns how many of them lay
/// in the mod's own files.
pub fn drop_unworsened(findings: &mut Vec<Finding>, game: &Game<'_>, base: &Game<'_>) -> usize {
    if !findings.iter().any(|finding| finding.facts.is_of_silent_play()) {
        return 0;
    }
    let identity = |site: &Site<'_>| {
        (site.player.clone(), site.play.field.code().to_string(), site.play.name.value.clone())
    };
    let mut originals: HashMap<_, Vec<&Site<'_>>> = HashMap::default();
    for site in &base.plays {
        originals.entry(identity(site)).or_default().push(site);
    }
    let sites: HashMap<_, _> = game
        .plays
        .iter()
        .map(|site| ((identity(site), site.place, site.key_level()), site))
        .collect();

    let mut inherited = 0;
    let mut take_original = |finding: &Finding| {
        let key = &finding.key;
        let identity =
            (key.subject.name().clone(), key.field.as_deref()?.to_owned(), key.target.clone()?);
        let site = sites.get(&(identity.clone(), finding.place, key.level))?;
        // Each of the base's plays excuses one: a mod's copy may keep it, but not add another.
        let originals = originals.get_mut(&identity)?;
        let position =
            originals.iter().position(|original| is_no_worse(site, game, original, base))?;
        originals.swap_remove(position);
        inherited += usize::from(!site.origin.is_base);
        Some(())
    };
    findings
        .retain(|finding| !finding.facts.is_of_silent_play() || take_original(finding).is_none());
    inherited
}

fn is_no_worse<'a, 'b>(
    site: &Site<'a>,
    game: &Game<'a>,
    original: &Site<'b>,
    base: &Game<'b>,
) -> bool {
    // A loose file does not know the level of what it replaces, and is then in level 0.
    let runs_with_original =
        |level| level == 0 || original.levels.is_empty() || original.levels.reaches(level);
    if !site.levels.iter().all(runs_with_original) || site.is_reached() && !original.is_reached() {
        return false;
    }
    let (Ok(played), Ok(played_before)) = (site.target, original.target) else { return true };
    let (heard, before) = (game.heard(played), base.heard(played_before));
    let levels = if site.levels.is_empty() { site.levels.with(0) } else { site.levels };
    levels.iter().all(|level| {
        let share_before = |track| before.audible_share(track, level);
        before.started().all(|track| share_before(track.track) == 0.0)
            || heard
                .started()
                .map(|track| track.track)
                .chain(before.started().map(|track| track.track))
                .all(|track| {
                    let is_new = base.track(played_before, track).is_none();
                    heard.audible_share(track, level) + ROUNDING
                        >= if is_new { 1.0 } else { share_before(track) }
                })
    })
}
