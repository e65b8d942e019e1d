//! Holds the rules for the chain from an ambient or impulse, through its groups, to their SNDDs.

use super::asking::Asking;
use super::consequence::{Consequence, PlayedBy};
use super::diagnosis::Diagnosis;
use super::{Draft, ERROR, Edit, Example, Facts, NEVER_SKIPPED, Related, Rule, WARNING, Wording};
use crate::formats::osbd::{self, Kind, Record};
use crate::game::{Dangling, Game, Link, Space};
use crate::input::Place;

pub const RULES: &[Rule] = &[
    Rule {
        name: "no-group",
        severity: ERROR,
        what: "An ambient or impulse names no group at all.",
        why: "It has nothing to play, and is silent.",
        help: "Name a group: in an impulse's `Group`, or in an ambient's `BaseTrack1` or another \
               of its tracks.",
        example: Example {
            note: "The impulse's `Group` was never filled in.",
            faulty: "
                OSBDhorn.imp.xml
                    <Group></Group>
                OSBDhorn.grp.xml",
            mended: "
                OSBDhorn.imp.xml
                    <Group>horn</Group>
                OSBDhorn.grp.xml",
        },
        check: no_group,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "missing-group",
        severity: ERROR,
        what: "An ambient or impulse names a group that does not exist.",
        why: "That track is silent. The game compares the field byte for byte with the group's \
              name, less `OSBD` and the suffix.",
        help: "Correct the name, or add the group to level 0.",
        example: Example {
            note: "A link to a group leaves out `OSBD` and `.grp`.",
            faulty: "
                OSBDhorn.imp.xml
                    <Group>horn.grp</Group>
                OSBDhorn.grp.xml",
            mended: "
                OSBDhorn.imp.xml
                    <Group>horn</Group>
                OSBDhorn.grp.xml",
        },
        check: |game| missing(game, Space::Osbd(Kind::Group)),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "missing-sound",
        severity: ERROR,
        what: "A permutation's SNDD is in no level, or its name is empty.",
        why: "The group is silent whenever it draws that permutation. The name is compared byte \
              for byte, `.aif` included.",
        help: "Correct the name, or add the SNDD to level 0 or to the levels that play it.",
        example: Example {
            note: "A link to a SNDD leaves out `SNDD` and `.wav`, but keeps `.aif`.",
            faulty: "
                OSBDhorn.grp.xml
                    <Sound>horn</Sound>
                SNDDhorn.aif.wav",
            mended: "
                OSBDhorn.grp.xml
                    <Sound>horn.aif</Sound>
                SNDDhorn.aif.wav",
        },
        check: |game| missing(game, Space::Sound),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "missing-alternate",
        severity: ERROR,
        what: "An impulse's threshold (`Treshold` in XML) is above 0, and the alternate that it \
               names does not exist.",
        why: "When enough copies are playing, the game turns to an impulse that is not there.",
        help: "Name an impulse, not a group, or set the threshold to 0.",
        example: Example {
            note: "`volley` is only a group. An alternate must be an impulse, which can then play \
                   that group.",
            faulty: "
                OSBDshot.imp.xml
                    <Treshold>3</Treshold>
                    <Impulse>volley</Impulse>
                OSBDvolley.grp.xml",
            mended: "
                OSBDshot.imp.xml
                    <Treshold>3</Treshold>
                    <Impulse>volley</Impulse>
                OSBDvolley.imp.xml
                    <Group>volley</Group>
                OSBDvolley.grp.xml",
        },
        check: |game| missing(game, Space::Osbd(Kind::Impulse)),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "outside-level0",
        severity: ERROR,
        what: "An OSBD is stored in a level other than 0. Plugins of level 0 count as level 0.",
        why: "The game links ambients, groups and impulses once, when level 0 loads. One that \
              comes later is silent, or displaces level 0's until the game restarts.",
        help: "Move the OSBD to level 0 or a plugin of it. Only SNDDs may stay in their level.",
        example: Example {
            note: "The horn is only heard in level 3, but its impulse belongs in level 0 all the \
                   same.",
            faulty: "
                80100Horn/oni/common/level3_Final/OSBDhorn.imp.oni",
            mended: "
                80100Horn/oni/common/level0_Final/OSBDhorn.imp.oni",
        },
        check: outside_level0,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "empty-group",
        severity: WARNING,
        what: "A group has no permutation.",
        why: "It has nothing to play, and is silent.",
        help: "Add a permutation that names a SNDD, or remove the group.",
        example: Example {
            note: "The group lists nothing to play.",
            faulty: "
                OSBDhorn.grp.xml
                    <Permutations>
                    </Permutations>
                SNDDhorn.aif.wav",
            mended: "
                OSBDhorn.grp.xml
                    <Permutations>
                        <Permutation>
                            <Weight>10</Weight>
                            <Volume><Min>1</Min><Max>1</Max></Volume>
                            <Pitch><Min>1</Min><Max>1</Max></Pitch>
                            <Sound>horn.aif</Sound>
                        </Permutation>
                    </Permutations>
                SNDDhorn.aif.wav",
        },
        check: empty_group,
        skip_reasons: NEVER_SKIPPED,
    },
];

#[derive(Debug)]
struct NoGroup {
    kind: Kind,
    played_by: PlayedBy,
}

fn no_group(game: &Game<'_>) -> Vec<Draft> {
    let silent = game.records.iter().filter(|(_, record)| record.tracks().next().is_none());
    let drafts = silent.filter_map(|&(osbd, record)| {
        let (kind, span) = match record {
            Record::Ambient(ambient) => (Kind::Ambient, ambient.base_track1.span),
            Record::Impulse(impulse) => (Kind::Impulse, impulse.group.span),
            Record::Group(_) => return None,
        };
        Some(Draft::in_record(osbd, span, NoGroup { kind, played_by: PlayedBy::of(game, osbd) }))
    });
    drafts.collect()
}

impl Facts for NoGroup {
    fn word(&self) -> Wording {
        let wording = if self.kind == Kind::Ambient {
            Wording::new("base_track1, empty like the other tracks", "names no group")
                .help("Name a group in `BaseTrack1`, or in another track.")
        } else {
            Wording::new("group: empty", "names no group").help("Name a group in `Group`.")
        };
        wording.effect(format!("It is silent.{}", self.played_by))
    }
}

#[derive(Debug)]
struct MissingTarget {
    asking: Asking,
    diagnosis: Diagnosis,
    consequence: Consequence,
}

fn missing(game: &Game<'_>, space: Space) -> Vec<Draft> {
    let is_missing = |link: &&Link<'_>| {
        link.field.space() == space && matches!(link.target, Err(Dangling::Missing))
    };
    let drafts = game.links().iter().filter(is_missing).map(|link| {
        let asking = Asking::of_link(link);
        let diagnosis = Diagnosis::of(game, &asking, Some(link.owner.place));
        Draft::at_link(
            link,
            MissingTarget { asking, diagnosis, consequence: Consequence::of(game, link) },
        )
    });
    drafts.collect()
}

impl Facts for MissingTarget {
    fn word(&self) -> Wording {
        let outcome = if self.asking.space == Space::Sound {
            "which no level holds"
        } else {
            "which does not exist"
        };
        self.diagnosis
            .advise(&self.asking, self.asking.word(outcome).effect(self.consequence.to_string()))
    }

    fn related(&self) -> Vec<Related> {
        self.diagnosis.related()
    }

    fn edit(&self) -> Option<Edit> {
        self.diagnosis.edit(&self.asking)
    }
}

#[derive(Debug)]
struct OutsideLevel0 {
    kind: Kind,
    level: u8,
    /// Holds the OSBD of level 0 that has the same key.
    twin: Option<Place>,
}

fn outside_level0(game: &Game<'_>) -> Vec<Draft> {
    let outside = game.osbds().filter(|osbd| osbd.origin.level != 0 && osbd.record.is_some());
    let drafts = outside.filter_map(|osbd| {
        let kind = osbd.kind()?;
        let twin = game.osbd(kind, &osbd::key_of(&osbd.name)).filter(|twin| twin.origin.level == 0);
        let facts =
            OutsideLevel0 { kind, level: osbd.origin.level, twin: twin.map(|twin| twin.place) };
        Some(Draft::on_resource(osbd, osbd.place, facts))
    });
    drafts.collect()
}

impl Facts for OutsideLevel0 {
    fn word(&self) -> Wording {
        let level = self.level;
        let effect = match (self.kind, self.twin) {
            (Kind::Group, None) => {
                "Groups are linked when level 0 loads, so nothing ever plays it."
            }
            (Kind::Group, Some(_)) => {
                "Once its level has loaded, it replaces level 0's group of that name until the \
                 game restarts."
            }
            (_, None) => {
                "It never gets its groups, which are linked when level 0 loads, and is silent."
            }
            (_, Some(_)) => {
                "It never gets its groups, and silences level 0's sound of that name until the \
                 game restarts."
            }
        };
        Wording::new(
            format!("in level {level}"),
            format!("is stored in level {level}, not in level 0"),
        )
        .effect(effect)
    }

    fn related(&self) -> Vec<Related> {
        Vec::from_iter(self.twin.map(|twin| Related::shown(twin, "level 0's")))
    }
}

#[derive(Debug)]
struct EmptyGroup;

fn empty_group(game: &Game<'_>) -> Vec<Draft> {
    let empty = game.groups().filter(|(_, group)| group.permutations.value.is_empty());
    empty.map(|(osbd, group)| Draft::in_record(osbd, group.permutations.span, EmptyGroup)).collect()
}

impl Facts for EmptyGroup {
    fn word(&self) -> Wording {
        Wording::new("permutations: 0", "has no permutation")
    }
}
