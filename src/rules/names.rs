//! Rules for names that clash, or that the game cuts.

use super::finding::shown;
use super::{Finding, Rule, WARNING, dangling};
use crate::formats::LINK_BYTES;
use crate::formats::osbd::{self, Kind, Value};
use crate::game::Game;
use crate::input::Sound;

pub const RULES: &[Rule] = &[
    Rule {
        name: "duplicate-name",
        level: WARNING,
        what: "Two differently named OSBDs of one subtype get the same key.",
        why: "The game cuts a name at 31 bytes and at its first dot, and turns spaces into `_`. Of two with one key, it plays only the last loaded.",
        fix: "Rename one of them. To replace a sound, use its very name.",
        check: duplicate_name,
    },
    Rule {
        name: "name-truncated",
        level: WARNING,
        what: "An OSBD's name before its first dot, or a SNDD's name, is over 31 bytes; or a name field has no NUL.",
        why: "The game keeps 31 bytes of a name, and 15 in a particle.",
        fix: "Shorten the name, and each link to it.",
        check: name_truncated,
    },
    Rule {
        name: "shadowed-sound",
        level: WARNING,
        what: "A level's SNDD is hidden by one of the same name in level 0 that differs in size, format or duration. Not when a mod or plugin put that one there to replace it.",
        why: "The game searches level 0 first, so the level's own SNDD never plays.",
        fix: "Rename one of them, or replace the one in level 0.",
        check: shadowed_sound,
    },
];

fn duplicate_name(game: &Game<'_>) -> Vec<Finding> {
    let slots =
        Kind::ALL.into_iter().flat_map(|kind| game.osbds.slots(kind).map(move |slot| (kind, slot)));
    let findings = slots.filter_map(|(kind, (key, slot))| {
        let rival =
            slot.rival.filter(|rival| rival.record.is_some() && slot.winner.record.is_some())?;
        let (winner, key_text) = (slot.winner, shown(key));
        let predicate =
            format!("and `{}` are both the {kind} `{key_text}` to the game", rival.name);
        let finding =
            Finding::about(&winner.name, winner.place, "loaded last, so it wins", &predicate);
        Some(finding.target(key).related(rival.place, "never played"))
    });
    findings.collect()
}

fn name_truncated(game: &Game<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for osbd in game.osbds.live.iter().filter(|osbd| osbd.record.is_some()) {
        let len = osbd::stem_of(&osbd.name).len();
        if len > LINK_BYTES {
            let finding = Finding::about(
                &osbd.name,
                osbd.place,
                format!("{len} bytes before the dot"),
                "has a name over 31 bytes",
            );
            findings.push(
                finding.effect(format!(
                    "The game knows it as `{}`.",
                    shown(&osbd::key_of(&osbd.name))
                )),
            );
        }
    }
    for (sound, _) in
        game.sounds.iter().filter(|(sound, _)| sound.name.untagged().len() > LINK_BYTES)
    {
        let label = format!("{} bytes after the tag", sound.name.untagged().len());
        let finding = Finding::about(&sound.name, sound.place, label, "has a name over 31 bytes");
        findings.push(finding.effect("A group holds 31 bytes of a name, so none can play it."));
    }
    for &(osbd, record) in &game.osbds.records {
        record.for_each_entry(|entry| match entry.value {
            Value::Name(name) if name.len() > LINK_BYTES => {
                let finding = Finding::in_record(
                    osbd,
                    entry.span,
                    format!("{}: no NUL", entry.title()),
                    &format!("has a name that fills all 32 bytes of its {}", entry.key),
                );
                findings.push(
                    finding
                        .field(entry.key)
                        .target(name.cut())
                        .effect(format!("The game cuts it to `{}`.", shown(name.cut()))),
                );
            }
            _ => {}
        });
    }
    // Where such a name is not found either, `unknown-sound` says so.
    for playing in game.plays.all.iter().filter(|it| it.play.fills_field && it.target.is_some()) {
        let finding =
            dangling::at_playing(playing, "a name that leaves no room for a NUL in its field");
        findings.push(
            finding
                .effect("The game may read on into the next field, and then not find the sound."),
        );
    }
    findings
}

/// Whether putting `first` in level 0 was a way to replace `hidden`.
fn is_meant_to_replace(first: &Sound, hidden: &Sound) -> bool {
    (first.origin.layer, first.origin.is_plugin) > (hidden.origin.layer, hidden.origin.is_plugin)
}

fn shadowed_sound(game: &Game<'_>) -> Vec<Finding> {
    let in_level0 = game.sounds.iter().filter(|(first, _)| first.origin.level == 0);
    let pairs = in_level0.flat_map(|(first, copies)| {
        copies.all().iter().skip(1).map(move |&hidden| (first, hidden))
    });
    let findings = pairs.filter(|(first, hidden)| !is_meant_to_replace(first, hidden)).filter_map(
        |(first, hidden)| {
            let (heard, unheard) =
                first.audio.zip(hidden.audio).filter(|(heard, unheard)| heard != unheard)?;
            let level = hidden.origin.level;
            let predicate = format!("of level {level} is hidden by a different one in level 0");
            let finding =
                Finding::about(&hidden.name, hidden.place, unheard.to_string(), &predicate);
            Some(
                finding
                    .related(first.place, format!("plays instead: {heard}"))
                    .field(format!("level {level}"))
                    .cause(hidden.name.to_string()),
            )
        },
    );
    findings.collect()
}
