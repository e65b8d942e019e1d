//! Holds the rule for sounds that nothing reaches.

use super::{Draft, Example, Facts, NEEDS_BASE, OFF, Rule, Wording};

use crate::formats::osbd::Kind;
use crate::game::{Game, Node, Reached, Space};
use crate::input::{Osbd, Sound};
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
    /// Holds the bytes of the audio that only it leads to.
    wasted_bytes: u64,
}

fn audio_bytes(game: &Game<'_>, sound: &Sound) -> u64 {
    let copies = game.build.sounds.get(sound.name.untagged()).map_or(&[][..], Copies::all);
    copies.iter().filter_map(|copy| copy.item.audio).map(|audio| u64::from(audio.size)).sum()
}

/// Counts the bytes of audio among some nodes.
fn bytes_of(game: &Game<'_>, nodes: Vec<Node<'_>>) -> u64 {
    let bytes = nodes.into_iter().map(|node| match node {
        Node::Sound(sound) => audio_bytes(game, sound),
        Node::Osbd(_) => 0,
    });
    bytes.sum()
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
        game.reach(root, &mut reached);
    }

    // Heads come first. What is then left is a cycle of alternates, which has none.
    others.sort_by_cached_key(|osbd| {
        let is_linked = !game.above(Node::Osbd(osbd)).is_empty();
        (is_linked, osbd.kind() == Some(Kind::Group), &osbd.name)
    });
    let mut drafts = Vec::new();
    for osbd in others {
        if !reached.contains(Node::Osbd(osbd)) {
            let facts = Unused {
                space: osbd.kind().map(Space::Osbd),
                wasted_bytes: bytes_of(game, game.reach(osbd, &mut reached)),
            };
            drafts.push(Draft::on_resource(osbd, osbd.place, facts));
        }
    }
    for copies in game.build.sounds.iter() {
        let sound = copies.first();
        if !reached.contains(Node::Sound(sound)) {
            let facts =
                Unused { space: Some(Space::Sound), wasted_bytes: audio_bytes(game, sound) };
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
