//! Holds the rule for a resource that was meant to replace one of the base's, but has another name.

use std::cell::LazyCell;

use foldhash::HashSet;

use super::building::Rebuild;
use super::{Draft, Edit, Example, Facts, NEVER_SKIPPED, Rule, WARNING, Wording};
use crate::formats::Name;
use crate::formats::osbd::{self, Kind};
use crate::game::{Difference, Game, NearMiss, Node, Space, plain_name};
use crate::input::{FileKind, Noted, Reason};

pub const RULES: &[Rule] = &[Rule {
    name: "missed-replacement",
    severity: WARNING,
    what: "Nothing plays a mod's resource or recording (an MP3 too), and its name is a near miss or \
           the one likely misspelling of one of the game's.",
    why: "A resource replaces only one of exactly its name, so the player still hears the game's.",
    help: "Give the file the name of the resource that it replaces.",
    example: Example {
        note: "The game's sound is `step1.aif`. The first file makes a new one, called `step1`.",
        faulty: "
            SNDDstep1.wav",
        mended: "
            SNDDstep1.aif.wav",
    },
    check: missed_replacement,
    skip_reasons: NEVER_SKIPPED,
}];

#[derive(Debug)]
struct MissedReplacement {
    /// This is the base's resource, with its tag.
    meant: Name,
    /// This is a second resource of the base that fits as well.
    rival: Option<Name>,
    is_misspelt: bool,
    own: Own,
}

/// Says what the mod has in place of a replacement.
#[derive(Debug)]
enum Own {
    Osbd,
    /// The name has no tag. A source has its extension here, and a packed SNDD has `oni`.
    Sound {
        name: Name,
        extension: String,
    },
    /// OniSplit makes no SNDD of the file, as it is or where it lies.
    Recording {
        rebuild: Option<Rebuild>,
    },
}

impl MissedReplacement {
    fn new(game: &Game<'_>, NearMiss { difference, meant, rival }: NearMiss, own: Own) -> Self {
        let stock = match meant.space {
            Space::Osbd(kind) => game.osbd(kind, &meant.key).map(|osbd| osbd.name.clone()),
            Space::Sound => None,
        };
        let is_misspelt = difference == Difference::Spelling;
        Self {
            meant: stock.unwrap_or_else(|| meant.space.instance_name(&meant.key)),
            rival,
            is_misspelt,
            own,
        }
    }
}

pub fn missed_replacement(game: &Game<'_>) -> Vec<Draft> {
    if !game.build.layers().any(|layer| layer.is_base) {
        return Vec::new();
    }
    // The game may well have a sound that nothing plays, and another of nearly its name.
    let stock_names: LazyCell<HashSet<&Name>, _> = LazyCell::new(|| {
        let layers = || game.build.layers().filter(|layer| layer.is_base);
        let osbds = layers().flat_map(|layer| &layer.osbds).map(|osbd| &osbd.name);
        osbds.chain(layers().flat_map(|layer| &layer.sounds).map(|sound| &sound.name)).collect()
    });
    let is_new = |name: &Name| !stock_names.contains(name);
    let mut drafts = missed_sounds(game, is_new);
    for kind in Kind::ALL {
        let stock = game.stock_matcher(Space::Osbd(kind));
        let own = game.osbds().filter(|osbd| !osbd.origin.is_base && osbd.kind() == Some(kind));
        drafts.extend(own.filter_map(|osbd| {
            let key = osbd::key_of(&osbd.name);
            // One that has lost its key has `duplicate-name` or `outside-level0`.
            let is_idle = game.osbd(kind, &key)?.id == osbd.id
                && game.above(Node::Osbd(osbd)).is_empty()
                && !game.is_played(osbd);
            let near_miss = is_idle.then(|| stock(&key))??;
            let target = near_miss.meant.key.clone();
            is_new(&osbd.name).then(|| {
                Draft::on_resource(
                    osbd,
                    osbd.place,
                    MissedReplacement::new(game, near_miss, Own::Osbd),
                )
                .target(&target)
            })
        }));
    }
    drafts
}

fn missed_sounds(game: &Game<'_>, is_new: impl Fn(&Name) -> bool) -> Vec<Draft> {
    let stock = game.stock_matcher(Space::Sound);
    let own = || {
        game.build.sounds.iter().map(|copies| copies.first()).filter(|sound| !sound.origin.is_base)
    };
    let idle = own().filter(|sound| game.above(Node::Sound(sound)).is_empty());
    let mut drafts = Vec::from_iter(idle.filter_map(|sound| {
        let name = sound.name.untagged();
        let near_miss = stock(name).filter(|_| is_new(&sound.name))?;
        let target = near_miss.meant.key.clone();
        let file = &game.build.inventory.files[sound.id.file];
        let extension =
            file.path.extension().filter(|_| file.kind().is_some_and(FileKind::is_recording));
        let extension =
            extension.map_or("oni".into(), |extension| extension.to_string_lossy().into());
        let facts =
            MissedReplacement::new(game, near_miss, Own::Sound { name: name.into(), extension });
        Some(Draft::on_resource(sound, sound.place, facts).target(&target))
    }));

    // A master recording may lie anywhere beside the SNDD that was made of it, for either platform.
    let made = LazyCell::new(|| {
        let sounds = game.build.inventory.own_layers().flat_map(|layer| &layer.sounds);
        HashSet::from_iter(sounds.map(|sound| plain_name(Space::Sound, sound.name.untagged())))
    });
    let files = &game.build.inventory.files;
    let strays = game
        .build
        .unchecked()
        .filter(|file| file.reason == Reason::Noted(Noted::StrayAudio) && !file.origin.is_base);
    drafts.extend(strays.filter_map(|stray| {
        let name = Name::of_file("", &files[stray.place.file].stem());
        let near_miss = stock(&name)?;
        let target = near_miss.meant.key.clone();
        let is_master =
            [&name, &target].iter().any(|name| made.contains(&plain_name(Space::Sound, name)));
        let own = Own::Recording { rebuild: Rebuild::unless_in_base(game, stray.place.file) };
        (!is_master).then(|| {
            Draft::on_file(stray.place, stray.origin, MissedReplacement::new(game, near_miss, own))
                .target(&target)
        })
    }));
    drafts
}

impl Facts for MissedReplacement {
    fn word(&self) -> Wording {
        let meant = &self.meant;
        let predicate = format!("is never played, and does not replace the base's `{meant}`");
        let wording =
            Wording { file_lead: "this recording ", ..Wording::new("its name", predicate) };
        let call = match (&self.rival, self.is_misspelt) {
            (Some(rival), _) => format!("`{rival}` is as near. If the first is meant, call"),
            (None, true) => "If that is meant, call".into(),
            (None, false) => "Call".into(),
        };
        match &self.own {
            Own::Osbd => wording
                .help(format!(
                    "{call} the file `{meant}.xml` or `{meant}.oni`, in this letter case."
                ))
                .general_help("Name the file exactly as the base's OSBD, in the same letter case."),
            Own::Sound { extension, .. } => wording
                .help(format!(
                    "{call} the file `{meant}.{extension}`. A SNDD's name is \
                     its file's without the last extension."
                ))
                .general_help(
                    "Name the file exactly as the base's SNDD, `.aif` included, and then add its \
                     own extension.",
                ),
            Own::Recording { rebuild } => {
                let wording = wording
                    .effect("No SNDD is made of it, so the player still hears the game's sound.");
                let name = Name::from(meant.untagged());
                match rebuild {
                    Some(rebuild) if !self.is_misspelt => {
                        rebuild.advise(wording, None, "makes the SNDD of it")
                    }
                    _ => wording.help(format!(
                        "{call} the file `{name}` before its extension, and make the package with \
                         `osbd-lint build`."
                    )),
                }
            }
        }
    }

    fn edit(&self) -> Option<Edit> {
        let Own::Sound { name: old, .. } = &self.own else { return None };
        let rename = Edit::RenameSound { old: old.clone(), new: self.meant.untagged().into() };
        self.rival.is_none().then_some(rename)
    }
}
