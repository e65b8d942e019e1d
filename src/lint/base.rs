//! Tells the faults that a mod brings from those of the game under it.

use std::cell::LazyCell;
use std::hash::Hash;

use foldhash::HashMap;

use super::Diagnostic;
use crate::formats::Span;
use crate::formats::osbd::{self, Kind};
use crate::game::{Game, Space};
use crate::input::{Files, Layer, Place};
use crate::rules::Finding;

fn is_in_base(place: Place, files: &Files) -> bool {
    files[place.file].layer == Layer::Base
}

/// What a finding is about. A resource's field is one place; a script's command may be many.
fn spot(it: &Diagnostic) -> impl Hash + Eq + use<> {
    let Finding { resource, script, field, target, .. } = it.finding.clone();
    let script = script.map(|script| (script.to_ascii_lowercase(), target));
    (it.rule.name, resource, script, field)
}

/// Drops what the base has without the mod. Returns how many of those lay in the mod's own files.
pub fn drop_known(
    diagnostics: &mut Vec<Diagnostic>,
    of_base: &[Diagnostic],
    files: &Files,
) -> usize {
    let worded = |it: &Diagnostic| (spot(it), it.finding.message.clone());
    let (mut counts, mut severities) = (HashMap::<_, usize>::default(), HashMap::default());
    for known in of_base {
        *counts.entry(worded(known)).or_default() += 1;
        let severity = severities.entry(spot(known)).or_insert(known.severity);
        *severity = known.severity.max(*severity);
    }
    let mut inherited = 0;
    diagnostics.retain(|it| {
        if severities.get(&spot(it)).is_none_or(|&known| known < it.severity) {
            return true;
        }
        let count = counts.get_mut(&worded(it));
        if is_in_base(it.finding.place, files) {
            // What is left of a fault that the mod mends in part has other words, but is not new.
            let involves_mod = it.finding.related.iter().any(|it| !is_in_base(it.place, files));
            return count.is_none() && involves_mod;
        }
        // A mod's copy of a resource may keep a fault, but not add a second like it.
        let Some(count) = count.filter(|count| **count > 0) else { return true };
        (*count, inherited) = (*count - 1, inherited + 1);
        false
    });
    inherited
}

/// A fault that the mod causes in the base is shown where the mod causes it.
pub fn move_into_mod(
    diagnostics: &mut [Diagnostic],
    game: &Game<'_>,
    base: &Game<'_>,
    files: &Files,
) {
    let own = LazyCell::new(|| OwnPlaces::new(game));
    let mut counts = HashMap::<_, usize>::default();
    for diagnostic in diagnostics {
        diagnostic.finding.related.retain(|related| !is_in_base(related.place, files));
        if !is_in_base(diagnostic.finding.place, files) {
            continue;
        }
        let count = counts.entry(spot(diagnostic)).or_default();
        diagnostic.base_place = Some(*count);
        *count += 1;
        let finding = &mut diagnostic.finding;
        if finding.related.is_empty() {
            finding.place = own.culprit(finding, base).unwrap_or(finding.place);
            finding.label = "this changes the base".into();
        } else {
            let cause = finding.related.remove(0);
            (finding.place, finding.label) = (cause.place, cause.label);
        }
        let script = finding.script.as_ref().map_or_else(String::new, |it| format!("'s `{it}`"));
        finding.message += &format!(" (in the base{script}, once the mod is installed)");
    }
}

/// Where the mod defines each of its resources and scripts.
#[derive(Default)]
struct OwnPlaces {
    /// By name, in lower case.
    by_name: HashMap<Vec<u8>, Place>,
    /// An ONLV, by the script folder that it names, in lower case.
    by_script_folder: HashMap<Vec<u8>, Place>,
    first: Option<Place>,
}

impl OwnPlaces {
    fn new(game: &Game<'_>) -> Self {
        let mut own = Self::default();
        for unit in game.units.iter().filter(|unit| unit.origin.layer != Layer::Base) {
            let file = unit.file.at(Span::NONE);
            let players = unit.referrers.iter().map(|it| &it.name);
            let players = players.chain(unit.script.as_ref().map(|it| &it.name));
            let named = unit.osbds.iter().map(|it| (&it.name, it.place));
            let named = named.chain(players.map(|name| (name, file)));
            own.by_name.extend(named.map(|(name, place)| (name.to_ascii_lowercase(), place)));
            let folders = unit.referrers.iter().filter_map(|it| it.content.script_folder.as_ref());
            own.by_script_folder.extend(folders.map(|it| (it.to_ascii_lowercase(), file)));
            own.first.get_or_insert(file);
        }
        own
    }

    /// What the mod replaced to cause a finding: what the link found in the base, or what led to
    /// the resource there, or the level that runs the script.
    fn culprit(&self, finding: &Finding, base: &Game<'_>) -> Option<Place> {
        let (usage, mut suspects) = (base.usage(), Vec::new());
        for kind in Kind::ALL {
            let found = finding.target.as_ref().and_then(|it| base.osbds.get(kind, it.cut()));
            suspects.extend(found.map(|it| &it.name));
        }
        if let Some(name) = &finding.resource {
            let key = osbd::key_of(name);
            for osbd in Kind::ALL.into_iter().filter_map(|kind| base.osbds.get(kind, &key)) {
                suspects.extend(usage.links_to_osbd(osbd).iter().map(|it| &it.owner.name));
                suspects.extend(usage.players(base, osbd).map(|it| it.player));
            }
            let groups = usage.links_to(Space::Sound, name.untagged());
            suspects.extend(groups.iter().map(|it| &it.owner.name));
        }
        let replaced = suspects.iter().find_map(|it| self.by_name.get(&it.to_ascii_lowercase()));
        let folder = finding.script.as_ref().and_then(|it| it.split(|&byte| byte == b'/').next());
        let level = folder.and_then(|it| self.by_script_folder.get(&it.to_ascii_lowercase()));
        replaced.or(level).copied().or(self.first)
    }
}
