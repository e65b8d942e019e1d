//! Holds the rules for names that clash, or that the game cuts.

use super::asking::Asking;
use super::{Draft, Example, Facts, NEVER_SKIPPED, Related, Rule, WARNING, Wording};
use crate::formats::osbd::{self, Kind, Value};
use crate::formats::sndd::Audio;
use crate::formats::{LINK_BYTES, Name};
use crate::game::Game;
use crate::input::{LayerKind, Place, Sound};
use crate::install::Placed;

pub const RULES: &[Rule] = &[
    Rule {
        name: "duplicate-name",
        severity: WARNING,
        what: "Two ambients, two groups or two impulses have different names that the game takes \
               for the same.",
        why: "The game cuts a name at 31 bytes and at its first dot, and turns spaces into `_`. \
              Of two with one key, it plays only the last loaded.",
        help: "Rename one of them. To replace a sound, use its very name.",
        example: Example {
            note: "The game cuts both names at the first dot, and is left with `gate` twice.",
            faulty: "
                OSBDgate.open.imp.xml
                OSBDgate.shut.imp.xml",
            mended: "
                OSBDgate_open.imp.xml
                OSBDgate_shut.imp.xml",
        },
        check: duplicate_name,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "name-truncated",
        severity: WARNING,
        what: "An OSBD's name before its first dot, or a SNDD's name, is over 31 bytes; or a name \
               fills its field and has no zero byte to end it.",
        why: "The game keeps 31 bytes of a name, and 15 in a particle.",
        help: "Shorten the name, and each link to it.",
        example: Example {
            note: "Between `OSBD` and `.imp` the name has 34 characters.",
            faulty: "
                OSBDwarehouse_forklift_reversing_beeps.imp.xml",
            mended: "
                OSBDforklift_beeps.imp.xml",
        },
        check: name_truncated,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "shadowed-sound",
        severity: WARNING,
        what: "A level's SNDD is hidden by a different one of the same name in level 0, or a \
               package has a stock SNDD's name outside level 0. Not when a mod or plugin put \
               level 0's there to replace it.",
        why: "The game searches level 0 first, so the level's own SNDD never plays.",
        help: "Rename one of them, or replace the one in level 0.",
        example: Example {
            note: "The package is meant to replace the game's `step1.aif`, which is in level 0.",
            faulty: "
                80100Steps/oni/win_only/level3_Final/SNDDstep1.aif.oni",
            mended: "
                80100Steps/oni/win_only/level0_Final/SNDDstep1.aif.oni",
        },
        check: shadowed_sound,
        skip_reasons: NEVER_SKIPPED,
    },
];

#[derive(Debug)]
struct DuplicateKey {
    kind: Kind,
    key: Name,
    rival: Name,
    rival_place: Place,
}

fn duplicate_name(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for kind in Kind::ALL {
        for (key, slot) in game.build.osbds.slots(kind) {
            let winner = slot.winner;
            if let Some(rival) =
                slot.rival.filter(|rival| rival.record.is_some() && winner.record.is_some())
            {
                let facts = DuplicateKey {
                    kind,
                    key: key.into(),
                    rival: rival.name.clone(),
                    rival_place: rival.place,
                };
                drafts.push(Draft::on_resource(winner, winner.place, facts).target(key));
            }
        }
    }
    drafts
}

impl Facts for DuplicateKey {
    fn word(&self) -> Wording {
        let Self { kind, key, rival, .. } = self;
        Wording::new(
            "loaded last, so it wins",
            format!("and `{rival}` are both the {kind} `{key}` to the game"),
        )
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::shown(self.rival_place, "never played")]
    }
}

#[derive(Debug)]
enum Truncated {
    OsbdName { bytes: usize, key: Name },
    SoundName { bytes: usize },
    Field { title: String, field: &'static str, cut: Name },
    Played(Asking),
}

fn name_truncated(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = long_instance_names(game);
    drafts.extend(full_fields(game));
    // Where such a name is not found either, `unknown-sound` says so.
    let found = game.plays.iter().filter(|site| site.target.is_ok());
    for site in found.filter(|site| site.play.fills_field) {
        drafts.push(Draft::at_site(site, Truncated::Played(Asking::of_site(site))));
    }
    drafts
}

fn long_instance_names(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for osbd in game.osbds().filter(|osbd| osbd.record.is_some()) {
        let bytes = osbd::stem_of(&osbd.name).len();
        if bytes > LINK_BYTES {
            let key = Name::from(&*osbd::key_of(&osbd.name));
            drafts.push(Draft::on_resource(osbd, osbd.place, Truncated::OsbdName { bytes, key }));
        }
    }
    for sound in game.build.sounds.iter().map(|copies| copies.first()) {
        let bytes = sound.name.untagged().len();
        if bytes > LINK_BYTES {
            drafts.push(Draft::on_resource(sound, sound.place, Truncated::SoundName { bytes }));
        }
    }
    drafts
}

/// Returns the names in records that leave no room for a NUL.
fn full_fields(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for &(osbd, record) in &game.records {
        record.for_each_entry(|entry| {
            if let Value::Name(name) = entry.value
                && name.len() > LINK_BYTES
            {
                let facts = Truncated::Field {
                    title: entry.title(),
                    field: entry.key,
                    cut: name.cut().into(),
                };
                drafts.push(
                    Draft::in_record(osbd, entry.span, facts).field(entry.key).target(name.cut()),
                );
            }
        });
    }
    drafts
}

impl Facts for Truncated {
    fn word(&self) -> Wording {
        match self {
            Self::OsbdName { bytes, key } => {
                Wording::new(format!("{bytes} bytes before the dot"), "has a name over 31 bytes")
                    .effect(format!("The game knows it as `{key}`."))
            }
            Self::SoundName { bytes } => {
                Wording::new(format!("{bytes} bytes after the tag"), "has a name over 31 bytes")
                    .effect("A group holds 31 bytes of a name, so none can play it.")
            }
            Self::Field { title, field, cut } => Wording::new(
                format!("{title}: no NUL"),
                format!("has a name that fills all 32 bytes of its {field}"),
            )
            .effect(format!("The game cuts it to `{cut}`.")),
            Self::Played(asking) => asking
                .word("a name that leaves no room for a NUL in its field")
                .effect("The game may read on into the next field, and then not find the sound."),
        }
    }
}

#[derive(Debug)]
enum Shadowed {
    ByOther {
        level: u8,
        unheard: Audio,
        heard: Audio,
        heard_place: Place,
    },
    /// The Anniversary Edition has moved the stock sound of this name into level 0.
    ByStock {
        level: u8,
    },
}

fn shadowed_sound(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for copies in game.build.sounds.iter() {
        let [Placed { item: heard, level: 0 }, hidden @ ..] = copies.all() else { continue };
        for &Placed { item: sound, level } in hidden {
            if let Some(facts) = shadowing(game, heard, sound, level) {
                drafts.push(
                    Draft::on_resource(sound, sound.place, facts).field(format!("level {level}")),
                );
            }
        }
    }
    drafts
}

fn shadowing(game: &Game<'_>, heard: &Sound, hidden: &Sound, level: u8) -> Option<Shadowed> {
    if heard.origin.kind == LayerKind::Game && hidden.origin.kind == LayerKind::Package {
        return Some(Shadowed::ByStock { level });
    }
    // Putting a SNDD into level 0 is how a mod or plugin replaces those of the levels.
    let precedence = |sound: &Sound| (game.build.rank(sound.origin), sound.origin.is_plugin);
    if precedence(heard) > precedence(hidden) || heard.audio == hidden.audio {
        return None;
    }
    Some(Shadowed::ByOther {
        level,
        unheard: hidden.audio?,
        heard: heard.audio?,
        heard_place: heard.place,
    })
}

impl Facts for Shadowed {
    fn word(&self) -> Wording {
        match self {
            Self::ByOther { level, unheard, .. } => Wording::new(
                unheard.to_string(),
                format!("of level {level} is hidden by a different one in level 0"),
            ),
            Self::ByStock { level } => Wording::new(
                format!("in level {level}"),
                format!("of level {level} is hidden by the stock sound of its name"),
            )
            .effect(
                "The Anniversary Edition keeps every stock sound in level 0, which the game \
                 searches first. The player hears the stock sound.",
            )
            .help(
                "To replace the stock sound, move the file to `level0_Final`. To add a sound for \
                 one level, give it a new name.",
            ),
        }
    }

    fn related(&self) -> Vec<Related> {
        match self {
            Self::ByOther { heard, heard_place, .. } => {
                vec![Related::shown(*heard_place, format!("plays instead: {heard}"))]
            }
            Self::ByStock { .. } => Vec::new(),
        }
    }
}
