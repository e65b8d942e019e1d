//! The rule for sounds that nothing reaches.

use foldhash::HashSet;

use super::{Draft, Example, Facts, NEEDS_BASE, OFF, Rule, Wording};
use crate::formats::Name;
use crate::formats::osbd::Kind;
use crate::game::{Game, Link, Space};
use crate::input::{Osbd, RecordId};
use crate::install::Copies;

pub const RULES: &[Rule] = &[Rule {
    name: "unused-sound",
    severity: OFF,
    what: "Nothing reaches an ambient, impulse, group or SNDD. Only the head of an unused chain \
           is reported.",
    why: "It is never heard, and its audio takes room. A patched game or another mod may still \
          play it.",
    help: "Remove it with what only it leads to, or play it from a script or resource.",
    example: Example {
        note: "The mod adds an ambient, and nothing starts it.",
        faulty: "
            OSBDsiren.amb.xml
            > osbd-lint MyMod --base GameDataFolder -W unused-sound",
        mended: "
            OSBDsiren.amb.xml
            IGMD/lab/lab_main.bsl
                sound_ambient_start siren
            > osbd-lint MyMod --base GameDataFolder -W unused-sound",
    },
    check: unused_sound,
    skip_reasons,
}];

#[derive(Debug)]
struct Unused {
    space: Option<Space>,
    /// The bytes of the audio that only it leads to.
    wasted_bytes: u64,
}

fn audio_bytes(copies: &Copies<'_>) -> u64 {
    copies
        .all()
        .iter()
        .filter_map(|placed| placed.item.audio)
        .map(|audio| u64::from(audio.size))
        .sum()
}

/// What has been reached so far.
#[derive(Default)]
struct Reached<'a> {
    osbds: HashSet<&'a Name>,
    records: HashSet<RecordId>,
    sounds: HashSet<&'a [u8]>,
}

impl<'a> Reached<'a> {
    /// Follows every link from `start`. Returns the audio bytes that are reached for the first
    /// time.
    fn follow(&mut self, game: &Game<'a>, start: &'a Osbd) -> u64 {
        let mut bytes = 0;
        let mut pending = vec![start];
        while let Some(osbd) = pending.pop() {
            self.osbds.insert(&osbd.name);
            let Some(record) =
                osbd.record.as_deref().filter(|_| self.records.insert(osbd.record_id))
            else {
                continue;
            };
            for link in Link::all_of(osbd, record) {
                match link.space {
                    Space::Osbd(kind) => pending.extend(game.osbd(kind, link.key())),
                    Space::Sound if self.sounds.insert(link.key()) => {
                        bytes += game.build.sounds.get(link.key()).map_or(0, audio_bytes);
                    }
                    Space::Sound => {}
                }
            }
        }
        bytes
    }
}

fn skip_reasons(game: &Game<'_>) -> Vec<&'static str> {
    let recipe = game.build.recipe;
    let reason = if !recipe.is_closed {
        NEEDS_BASE
    } else if !recipe.awaiting.is_empty() {
        "a package that the mod depends on was not given"
    } else if game.has_unread_uses() {
        "something that may play sounds could not be read"
    } else {
        return Vec::new();
    };
    vec![reason]
}

fn unused_sound(game: &Game<'_>) -> Vec<Draft> {
    if !skip_reasons(game).is_empty() {
        return Vec::new();
    }
    // A misplaced OSBD has its own finding, and the base's undecoded ones cannot be judged.
    let is_excused = |osbd: &Osbd| osbd.origin.level != 0 || osbd.record.is_none();
    let (roots, mut others): (Vec<&Osbd>, Vec<&Osbd>) =
        game.osbds().partition(|osbd| game.is_played(osbd) || is_excused(osbd));
    let mut reached = Reached::default();
    for root in roots {
        reached.follow(game, root);
    }

    // Heads come first. What is then left is a cycle of alternates, which has none.
    others.sort_by_cached_key(|osbd| {
        let is_linked = !game.usage().links_to_osbd(osbd).is_empty();
        (is_linked, osbd.kind() == Some(Kind::Group), &osbd.name)
    });
    let mut drafts = Vec::new();
    for osbd in others {
        if !reached.osbds.contains(&osbd.name) {
            let facts = Unused {
                space: osbd.kind().map(Space::Osbd),
                wasted_bytes: reached.follow(game, osbd),
            };
            drafts.push(Draft::on_resource(osbd, osbd.place, facts));
        }
    }
    for copies in game.build.sounds.iter() {
        let sound = copies.first();
        if !reached.sounds.contains(sound.name.untagged()) {
            let facts = Unused { space: Some(Space::Sound), wasted_bytes: audio_bytes(copies) };
            drafts.push(Draft::on_resource(sound, sound.place, facts));
        }
    }
    drafts
}

impl Facts for Unused {
    fn word(&self) -> Wording {
        let predicate =
            if self.space == Some(Space::Sound) { "is in no group" } else { "is never played" };
        let wording =
            Wording::new(format!("this {}", self.space.map_or("OSBD", Space::noun)), predicate);
        match self.wasted_bytes {
            0 => wording.effect("It is never heard. It leads to no audio of its own."),
            bytes => {
                wording.effect(format!("It is never heard, and wastes {bytes} bytes of audio."))
            }
        }
    }
}
