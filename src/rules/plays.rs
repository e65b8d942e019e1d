//! Rules for the resources and script lines that play a sound.

use foldhash::HashMap;

use super::finding::{from_flaws, shown};
use super::{ERROR, Finding, Rule, WARNING, dangling};
use crate::formats::osbd::{self, Group, Permutation};
use crate::formats::referrers::ReferrerFault;
use crate::game::{Copies, Dangling, Game, Levels, Playing, Space};
use crate::input::{Defect, Osbd};

pub const RULES: &[Rule] = &[
    Rule {
        name: "unknown-sound",
        level: ERROR,
        what: "A resource or script names an ambient or impulse that the game would not find. A place that the game may never reach gets a warning.",
        why: "The game plays nothing there.",
        fix: "Correct the name: it is the OSBD's, without `OSBD` and the suffix. Or add the sound to level 0.",
        check: unknown_sound,
    },
    Rule {
        name: "case-mismatch",
        level: WARNING,
        what: "A resource or script finds its sound only because the game matches loosely.",
        why: "It plays, but by luck: the game overlooks letter case in some names and not in others.",
        fix: "Write the name in the sound's own letter case.",
        check: case_mismatch,
    },
    Rule {
        name: "sound-not-in-level",
        level: ERROR,
        what: "A level's script, SNDG or NEUT plays a sound whose SNDD is in other levels, but not in that one or in level 0.",
        why: "Only level 0 and the current level are loaded, so there the sound is silent.",
        fix: "Add the SNDD to that level, or to level 0.",
        check: sound_not_in_level,
    },
    Rule {
        name: "bad-referrer",
        level: ERROR,
        what: "A resource that names sounds is damaged: it is too short, or its sizes and counts do not fit its data.",
        why: "The game refuses it or reads past its end. The sounds that it names were not all checked.",
        fix: "Build the resource again from its XML with OniSplit.",
        check: bad_referrer,
    },
    Rule {
        name: "unchecked-referrer",
        level: WARNING,
        what: "A resource that names sounds has a version that osbd-lint does not know, or is an object collection that the game does not load.",
        why: "The sounds that it names were not checked.",
        fix: "Build it again from XML with OniSplit, which writes a known version.",
        check: unchecked_referrer,
    },
];

fn unknown_sound(game: &Game<'_>) -> Vec<Finding> {
    let missing =
        game.plays.all.iter().filter(|it| game.judge_playing(it) == Some(Dangling::Missing));
    let findings = missing.map(|playing| {
        let finding = dangling::at_playing(playing, "which does not exist");
        dangling::with_cause(
            finding,
            game,
            Space::Osbd(playing.play.kind),
            &playing.play.name.value,
            None,
        )
    });
    findings.collect()
}

fn case_mismatch(game: &Game<'_>) -> Vec<Finding> {
    let findings = game.plays.all.iter().filter(|it| !it.play.optional).filter_map(|playing| {
        let (osbd, _) = playing.target.filter(|&(_, is_loose)| is_loose)?;
        let key = osbd::key_of(&osbd.name);
        let key = shown(&key);
        let finding = dangling::at_playing(playing, &format!("which is called `{key}`"));
        Some(
            finding
                .help(format!("Write `{key}`."))
                .see(osbd.place, format!("`{}`", osbd.name))
                .cause(key),
        )
    });
    findings.collect()
}

/// A permutation whose SNDD a level lacks, with its group.
type Absent<'g, 'a> = (&'a Osbd, &'a Permutation, &'g Copies<'a>);

fn sound_not_in_level(game: &Game<'_>) -> Vec<Finding> {
    // The game under a mod may hold the SNDD in any level.
    if !game.is_closed {
        return Vec::new();
    }
    let mut known: HashMap<(*const Group, u8), _> = HashMap::default();
    let mut absent_from = |sound: &Osbd, level: u8| {
        let groups = sound.record.iter().flat_map(|it| it.tracks());
        groups.filter_map(|track| game.osbds.group(&track.group.value)).find_map(
            |(owner, group)| {
                let absent = known.entry((group, level)).or_insert_with(|| {
                    let found = group
                        .drawable()
                        .filter_map(|it| Some((it, game.sounds.get(&it.sound.value)?)));
                    found.into_iter().find(|(_, copies)| !copies.levels().reaches(level))
                });
                absent.map(|(permutation, copies)| (owner, permutation, copies))
            },
        )
    };
    let findings = game.plays.all.iter().filter(|it| it.play.level_bound).filter_map(|playing| {
        let (sound, _) = playing.target.filter(|(sound, _)| sound.origin.level == 0)?;
        // What level 0 holds may run in any level.
        let levels = playing.levels.iter().filter(|&level| level != 0 && !game.gaps.reaches(level));
        let lacking: Vec<_> =
            levels.filter_map(|level| Some((level, absent_from(sound, level)?))).collect();
        Some(not_in_level(
            playing,
            sound,
            lacking.first()?.1,
            lacking.iter().map(|it| it.0).collect(),
        ))
    });
    findings.collect()
}

fn not_in_level(
    playing: &Playing<'_>,
    sound: &Osbd,
    (group, permutation, copies): Absent<'_, '_>,
    lacking: Levels,
) -> Finding {
    let (name, holding) = (&permutation.sound.value, copies.levels());
    dangling::at_playing(playing, &format!("whose SNDD `{name}` is not in {lacking}"))
        .effect(format!("`{name}` is only in {holding}, so here it is silent."))
        .help(format!("Add `SNDD{name}` to {lacking}, or to level 0."))
        .see(group.at(permutation.sound.span), format!("`{}` names the SNDD", group.name))
        .see(sound.place, format!("`{}`", sound.name))
        .cause(format!("{name} {lacking}"))
}

fn bad_referrer(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| match &flaw.defect {
        Defect::Referrer(ReferrerFault::Damaged(fault)) => {
            Some(Finding::of_malformed(flaw, "is damaged: ", fault).cause(fault.to_string()))
        }
        _ => None,
    })
}

fn unchecked_referrer(game: &Game<'_>) -> Vec<Finding> {
    from_flaws(game, |flaw| match &flaw.defect {
        Defect::Referrer(ReferrerFault::Unchecked(fault)) => {
            Some(Finding::of_malformed(flaw, "was not checked: ", fault).cause(fault.to_string()))
        }
        _ => None,
    })
}
