//! Finds where a mod causes a fault in the base, so that the fault is shown there.

use std::cell::LazyCell;

use foldhash::HashMap;

use super::{Finding, FindingKey};
use crate::formats::Name;
use crate::formats::osbd::{self, Kind};
use crate::game::{Game, Node};
use crate::input::Place;
use crate::rules::Subject;

/// Moves each finding in the base to its cause in the mod. `game` has the mod installed, and `base`
/// has not.
pub fn move_into_mod(findings: &mut [Finding], game: &Game<'_>, base: &Game<'_>) {
    let files = &game.build.inventory.files;
    let own = LazyCell::new(|| OwnPlaces::new(game));
    for finding in findings.iter_mut().filter(|finding| files.is_in_base(finding.place)) {
        let related = finding.related(files).first().map(|related| related.place);
        finding.base_place = Some(finding.place);
        finding.place =
            related.or_else(|| own.culprit(&finding.key, base)).unwrap_or(finding.place);
    }
}

/// Says where the mod defines each of its resources and scripts.
#[derive(Default)]
struct OwnPlaces {
    /// They are held by name, in lower case.
    by_name: HashMap<Vec<u8>, Place>,
    /// Holds an ONLV or script, by the script folder that it names or lies in.
    by_script_folder: HashMap<Vec<u8>, Place>,
    /// Holds the mod's first file, which is blamed where nothing more exact is known.
    first: Option<Place>,
}

impl OwnPlaces {
    fn new(game: &Game<'_>) -> Self {
        let mut own = Self::default();
        let build = &game.build;
        for osbd in game.osbds().filter(|osbd| !osbd.origin.is_base) {
            own.by_name.insert(osbd.name.to_ascii_lowercase(), osbd.place);
        }
        for script in build.scripts.iter().filter(|script| !script.origin.is_base) {
            own.by_name.insert(script.name.to_vec(), script.id.file.whole());
            own.by_script_folder.insert(script.folder().into(), script.id.file.whole());
        }
        let referrers = build.referrers.iter().map(|placed| placed.item);
        for referrer in referrers.filter(|referrer| !referrer.origin.is_base) {
            let file = referrer.id.file.whole();
            own.by_name.insert(referrer.name.to_ascii_lowercase(), file);
            let folder = referrer.content.script_folder.as_ref();
            own.by_script_folder.extend(folder.map(|folder| (folder.to_ascii_lowercase(), file)));
        }
        // A script of the base that the mod shuts out is gone because of the script that won.
        for loss in build.losses.iter().filter(|loss| !loss.winner.origin().is_base) {
            own.by_name
                .entry(loss.loser.name().to_ascii_lowercase())
                .or_insert(loss.winner.id().file.whole());
        }
        let mut files =
            build.layers().filter(|layer| !layer.is_base).flat_map(|layer| &layer.files);
        own.first = files.next().map(|(file, _)| file.whole());
        own
    }

    /// Returns the place in the mod that most likely causes a finding: its patch to the resource at
    /// fault, or else its copy of one of the [`suspects`], or else what it has for the script's
    /// folder.
    fn culprit(&self, key: &FindingKey, base: &Game<'_>) -> Option<Place> {
        let replaced = suspects(key, base)
            .into_iter()
            .find_map(|name| self.by_name.get(&name.to_ascii_lowercase()));
        let in_folder = || match &key.subject {
            Subject::Script(name) => {
                self.by_script_folder.get(name.split(|&byte| byte == b'/').next()?)
            }
            _ => None,
        };
        // The mod has a resource whose field lies in the base only if it patches that resource.
        let patched = key.resource().and_then(|name| self.by_name.get(&name.to_ascii_lowercase()));
        patched.or(replaced).or_else(in_folder).copied().or(self.first)
    }
}

/// Returns the names of the base's resources and scripts whose replacement could cause a finding.
fn suspects<'a>(key: &FindingKey, base: &Game<'a>) -> Vec<&'a Name> {
    let of_any_kind = |key: &[u8]| Kind::ALL.map(|kind| base.osbd(kind, key)).into_iter().flatten();
    let mut suspects = Vec::new();
    if let Some(target) = &key.target {
        suspects.extend(of_any_kind(target.cut()).map(|osbd| &osbd.name));
    }
    if let Some(resource) = key.resource() {
        for osbd in of_any_kind(&osbd::key_of(resource)) {
            suspects.extend(base.above(Node::Osbd(osbd)).iter().map(|link| &link.owner.name));
            suspects.extend(base.sites_of(osbd).map(|site| site.player));
        }
        let sound = base.build.sounds.get(resource.untagged());
        let links = sound.map_or(&[][..], |copies| base.above(Node::Sound(copies.first())));
        suspects.extend(links.iter().map(|link| &link.owner.name));
    }
    suspects
}
