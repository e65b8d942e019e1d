//! The rule for sounds that nothing reaches.

use foldhash::HashSet;

use super::{Finding, OFF, Rule};
use crate::formats::osbd::{Kind, Record};
use crate::game::{Game, Link, Space};
use crate::input::Osbd;

pub const RULES: &[Rule] = &[Rule {
    name: "unused-sound",
    level: OFF,
    what: "Nothing reaches an ambient, impulse, group or SNDD. Only the head of an unused chain is reported.",
    why: "It is never heard, and its audio takes room. A patched game or another mod may still play it.",
    fix: "Remove it with what only it leads to, or play it from a script or resource.",
    check: unused_sound,
}];

/// What has been reached so far.
#[derive(Default)]
struct Reached<'a> {
    osbds: HashSet<&'a [u8]>,
    records: HashSet<*const Record>,
    sounds: HashSet<&'a [u8]>,
}

impl<'a> Reached<'a> {
    /// Follows every link from `start`. Returns the audio bytes that are reached for the first time.
    fn follow(&mut self, game: &Game<'a>, start: &'a Osbd) -> u64 {
        let (mut bytes, mut pending) = (0, vec![start]);
        while let Some(osbd) = pending.pop() {
            self.osbds.insert(&osbd.name);
            let record = osbd.record.as_deref().filter(|&it| self.records.insert(it));
            for link in record.into_iter().flat_map(|record| Link::all_of(osbd, record)) {
                let name = link.name.value.cut();
                match link.space {
                    Space::Osbd(kind) => pending.extend(game.osbds.get(kind, name)),
                    Space::Sound if self.sounds.insert(name) => {
                        bytes += game.sounds.by_exact_name(name).map_or(0, |it| it.bytes())
                    }
                    Space::Sound => {}
                }
            }
        }
        bytes
    }
}

fn unused_sound(game: &Game<'_>) -> Vec<Finding> {
    if game.hides_uses().is_some() {
        return Vec::new();
    }
    let usage = game.usage();
    let mut reached = Reached::default();
    let is_played = |osbd: &Osbd| {
        usage.implicit(osbd).is_some()
            || usage.players(game, osbd).any(|it| it.play.dormant.is_none())
    };
    // A misplaced OSBD has its own finding, and the base's undecoded ones cannot be judged.
    let is_excused = |osbd: &Osbd| osbd.origin.level != 0 || osbd.record.is_none();
    let (roots, mut others): (Vec<&Osbd>, Vec<&Osbd>) =
        game.osbds.live.iter().partition(|it| is_played(it) || is_excused(it));
    for root in roots {
        reached.follow(game, root);
    }

    // Heads come first. What is then left is a cycle of alternates, which has none.
    others.sort_by_cached_key(|it| {
        (!usage.links_to_osbd(it).is_empty(), it.kind() == Some(Kind::Group), &it.name)
    });
    let mut findings = Vec::new();
    for osbd in others {
        if !reached.osbds.contains(&*osbd.name) {
            let noun = osbd.kind().map_or("sound", Kind::noun);
            let finding =
                Finding::about(&osbd.name, osbd.place, format!("this {noun}"), "is never played");
            findings.push(with_waste(finding, reached.follow(game, osbd)));
        }
    }
    for (sound, copies) in
        game.sounds.iter().filter(|(it, _)| !reached.sounds.contains(it.name.untagged()))
    {
        let finding = Finding::about(&sound.name, sound.place, "this SNDD", "is in no group");
        findings.push(with_waste(finding, copies.bytes()));
    }
    findings
}

fn with_waste(finding: Finding, bytes: u64) -> Finding {
    finding.effect(match bytes {
        0 => "It is never heard. It leads to no audio of its own.".into(),
        _ => format!("It is never heard, and wastes {bytes} bytes of audio."),
    })
}
