//! Rules for the chain from an ambient or impulse, through its groups, to their SNDDs.

use foldhash::HashMap;

use super::{ERROR, Finding, Rule, WARNING, dangling};
use crate::formats::osbd::{self, Kind, Record};
use crate::formats::{Field, Name};
use crate::game::{Dangling, Game, Space};
use crate::input::Osbd;

pub const RULES: &[Rule] = &[
    Rule {
        name: "no-group",
        level: ERROR,
        what: "An ambient or impulse names no group at all.",
        why: "It has nothing to play, and is silent.",
        fix: "Name a group: in an impulse's `Group`, or in an ambient's `BaseTrack1` or another of its tracks.",
        check: no_group,
    },
    Rule {
        name: "missing-group",
        level: ERROR,
        what: "An ambient or impulse names a group that does not exist.",
        why: "That track is silent. The game compares the field byte for byte with the group's name, less `OSBD` and the suffix.",
        fix: "Correct the name, or add the group to level 0.",
        check: |game| missing(game, Space::Osbd(Kind::Group), "which does not exist"),
    },
    Rule {
        name: "missing-sound",
        level: ERROR,
        what: "A permutation's SNDD is in no level, or its name is empty.",
        why: "The group is silent whenever it draws that permutation. The name is compared byte for byte, `.aif` included.",
        fix: "Correct the name, or add the SNDD to level 0 or to the levels that play it.",
        check: |game| missing(game, Space::Sound, "which no level holds"),
    },
    Rule {
        name: "missing-alternate",
        level: ERROR,
        what: "An impulse's threshold is above 0, and the alternate that it names does not exist.",
        why: "When enough copies are playing, the game turns to an impulse that is not there.",
        fix: "Name an impulse, not a group, or set the threshold to 0.",
        check: |game| missing(game, Space::Osbd(Kind::Impulse), "which does not exist"),
    },
    Rule {
        name: "alternate-cycle",
        level: ERROR,
        what: "Alternates with thresholds above 0 lead back to their start.",
        why: "When enough copies of each are playing, the game follows them for ever, and hangs or crashes.",
        fix: "End the chain: set the threshold of its last impulse to 0.",
        check: alternate_cycle,
    },
    Rule {
        name: "outside-level0",
        level: ERROR,
        what: "An OSBD is stored in a level other than 0. Plugins of level 0 count as level 0.",
        why: "The game links ambients, groups and impulses once, when level 0 loads. One that comes later is silent, or displaces level 0's until the game restarts.",
        fix: "Move the OSBD to level 0 or a plugin of it. Only SNDDs may stay in their level.",
        check: outside_level0,
    },
    Rule {
        name: "empty-group",
        level: WARNING,
        what: "A group has no permutation.",
        why: "It has nothing to play, and is silent.",
        fix: "Add a permutation that names a SNDD, or remove the group.",
        check: empty_group,
    },
];

fn no_group(game: &Game<'_>) -> Vec<Finding> {
    let silent = game.osbds.records.iter().filter(|(_, record)| record.tracks().next().is_none());
    let findings = silent.filter_map(|&(osbd, record)| {
        let (span, label, help) = match record {
            Record::Ambient(it) => (
                it.base_track1.span,
                "base_track1, empty like the other tracks",
                "Name a group in `BaseTrack1`, or in another track.",
            ),
            Record::Impulse(it) => (it.group.span, "group: empty", "Name a group in `Group`."),
            Record::Group(_) => return None,
        };
        let effect = format!("It is silent.{}", dangling::played_by(game, &[osbd]));
        Some(Finding::in_record(osbd, span, label, "names no group").effect(effect).help(help))
    });
    findings.collect()
}

fn missing(game: &Game<'_>, space: Space, outcome: &str) -> Vec<Finding> {
    let links = game.dangling_links().iter();
    let missing = links.filter(|(link, state)| link.space == space && *state == Dangling::Missing);
    let findings = missing.map(|(link, _)| {
        let finding = dangling::at_link(link, outcome).effect(dangling::silence(game, link));
        dangling::with_cause(finding, game, space, link.name.value.cut(), Some(link.owner.place))
    });
    findings.collect()
}

fn alternate_of(osbd: &Osbd) -> Option<&Field<Name>> {
    osbd.record.as_ref()?.live_alternate()
}

/// Each impulse has one alternate, so one walk from each that is not yet seen finds every cycle.
fn alternate_cycle(game: &Game<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut seen = HashMap::default();
    let starts = game.osbds.live.iter().filter(|osbd| alternate_of(osbd).is_some());
    for (walk, &start) in starts.enumerate() {
        let (mut path, mut next) = (Vec::new(), Some(start));
        while let Some(osbd) = next {
            if let Some(&(seen_in, position)) = seen.get(&std::ptr::from_ref(osbd)) {
                findings.extend((seen_in == walk).then(|| cycle(&mut path[position..])).flatten());
                break;
            }
            seen.insert(std::ptr::from_ref(osbd), (walk, path.len()));
            path.push(osbd);
            next =
                alternate_of(osbd).and_then(|name| game.osbds.get(Kind::Impulse, name.value.cut()));
        }
    }
    findings
}

fn cycle(members: &mut [&Osbd]) -> Option<Finding> {
    const SHOWN: usize = 6;
    // Whichever was loaded first, the same member of the highest layer is blamed.
    let blamed = members
        .iter()
        .enumerate()
        .min_by_key(|(_, it)| (std::cmp::Reverse(it.origin.layer), &it.name))?
        .0;
    members.rotate_left(blamed);
    let (first, last) = (*members.first()?, *members.last()?);
    let key = |osbd: &Osbd| format!("`{}`", Name::from(&*osbd::key_of(&osbd.name)));
    let mut steps: Vec<String> = members.iter().take(SHOWN).map(|it| key(it)).collect();
    steps.extend((members.len() > SHOWN).then(|| format!("{} more", members.len() - SHOWN)));
    let predicate =
        format!("has alternates that lead back to it: {} → {}", steps.join(" → "), key(first));
    let alternate = alternate_of(first)?;
    let finding = Finding::in_record(first, alternate.span, "alternate", &predicate)
        .field("alternate")
        .target(alternate.value.cut());
    Some(match members.len() {
        1 => finding,
        _ => finding
            .related(last.at(alternate_of(last)?.span), format!("{} closes the cycle", key(last))),
    })
}

fn outside_level0(game: &Game<'_>) -> Vec<Finding> {
    let outside =
        game.osbds.live.iter().filter(|osbd| osbd.origin.level != 0 && osbd.record.is_some());
    let findings = outside.filter_map(|osbd| {
        let (kind, level) = (osbd.kind()?, osbd.origin.level);
        let twin = game.osbds.get(kind, &osbd::key_of(&osbd.name));
        let twin = twin.filter(|it| it.origin.level == 0);
        let effect = effect_outside_level0(kind, twin.is_some());
        let predicate = format!("is stored in level {level}, not in level 0");
        let finding =
            Finding::about(&osbd.name, osbd.place, format!("in level {level}"), &predicate)
                .effect(effect)
                .cause(format!("{level} {effect}"));
        Some(twin.into_iter().fold(finding, |finding, it| finding.related(it.place, "level 0's")))
    });
    findings.collect()
}

fn effect_outside_level0(kind: Kind, has_twin: bool) -> &'static str {
    match (kind, has_twin) {
        (Kind::Group, false) => "Groups are linked when level 0 loads, so nothing ever plays it.",
        (Kind::Group, true) => {
            "Once its level has loaded, it replaces level 0's group of that name until the game restarts."
        }
        (_, false) => {
            "It never gets its groups, which are linked when level 0 loads, and is silent."
        }
        (_, true) => {
            "It never gets its groups, and silences level 0's sound of that name until the game restarts."
        }
    }
}

fn empty_group(game: &Game<'_>) -> Vec<Finding> {
    let empty = game.osbds.groups().filter(|(_, group)| group.permutations.value.is_empty());
    empty
        .map(|(osbd, group)| {
            Finding::in_record(
                osbd,
                group.permutations.span,
                "permutations: 0",
                "has no permutation",
            )
        })
        .collect()
}
