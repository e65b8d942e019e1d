//! Holds the rules for the resources and script lines that play a sound.

use super::asking::Asking;
use super::diagnosis::Diagnosis;
use super::faults::{ReadersFault, from_faults};
use super::{
    Draft, ERROR, Edit, Example, Facts, NEEDS_BASE, NEVER_SKIPPED, Related, Rule, Safety, WARNING,
    Wording,
};
use crate::formats::Name;
use crate::formats::osbd;
use crate::game::{Dangling, Game, Levels, Site};
use crate::input::{FileFault, FileFaultKind, Place};

pub const RULES: &[Rule] = &[
    Rule {
        name: "unknown-sound",
        severity: ERROR,
        what: "A resource or script names an ambient or impulse that the game would not find. A \
               place that the game may never reach gets a warning.",
        why: "The game plays nothing there.",
        help: "Correct the name: it is the OSBD's, without `OSBD` and the suffix. Or add the \
               sound to level 0.",
        example: Example {
            note: "A script names an ambient without `OSBD` and `.amb`.",
            faulty: r#"
                OSBDsiren.amb.xml
                IGMD/lab/lab_main.bsl
                    sound_ambient_start("OSBDsiren")"#,
            mended: r#"
                OSBDsiren.amb.xml
                IGMD/lab/lab_main.bsl
                    sound_ambient_start("siren")"#,
        },
        check: unknown_sound,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "case-mismatch",
        severity: WARNING,
        what: "A resource or script finds its sound only because the game matches loosely.",
        why: "It plays, but by luck: the game overlooks letter case in some names and not in \
              others.",
        help: "Write the name in the sound's own letter case.",
        example: Example {
            note: "The script has a capital letter that the file lacks.",
            faulty: "
                OSBDsiren.amb.xml
                IGMD/lab/lab_main.bsl
                    sound_ambient_start Siren",
            mended: "
                OSBDsiren.amb.xml
                IGMD/lab/lab_main.bsl
                    sound_ambient_start siren",
        },
        check: case_mismatch,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "sound-not-in-level",
        severity: ERROR,
        what: "A level's script, placed sound (SNDG) or neutral character (NEUT) plays a sound \
               whose SNDD is in other levels, but not in that one or in level 0.",
        why: "Only level 0 and the current level are loaded, so there the sound is silent.",
        help: "Add the SNDD to that level, or to level 0.",
        example: Example {
            note: "The scripts in `lab` run in level 3, and the audio is in level 2.",
            faulty: "
                IGMD/lab/lab_main.bsl
                    sound_ambient_start siren
                OSBDsiren.amb.xml
                    <BaseTrack1>siren</BaseTrack1>
                OSBDsiren.grp.xml
                    <Sound>siren.aif</Sound>
                level2_Final/SNDDsiren.aif.wav",
            mended: "
                IGMD/lab/lab_main.bsl
                    sound_ambient_start siren
                OSBDsiren.amb.xml
                    <BaseTrack1>siren</BaseTrack1>
                OSBDsiren.grp.xml
                    <Sound>siren.aif</Sound>
                level3_Final/SNDDsiren.aif.wav",
        },
        check: sound_not_in_level,
        skip_reasons: |game| Vec::from_iter(is_level_unjudged(game).then_some(NEEDS_BASE)),
    },
    Rule {
        name: "bad-referrer",
        severity: ERROR,
        what: "A resource that names sounds is damaged: it is too short, or its sizes and counts \
               do not fit its data.",
        why: "The game refuses it or reads past its end. The sounds that it names were not all \
              checked.",
        help: "Build the resource again from its XML with OniSplit.",
        example: Example {
            note: "The file holds a level's placed sounds. Its one record has 104 bytes, but claims \
                   more.",
            faulty: "
                level3_Final/BINACJBOSound.oni
                    record length: 400",
            mended: "
                level3_Final/BINACJBOSound.oni
                    record length: 104",
        },
        check: |game| from_faults(game, bad_referrer),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "unchecked-referrer",
        severity: WARNING,
        what: "A resource that names sounds has a version that osbd-lint does not know, or is an \
               object collection that the game does not load.",
        why: "The sounds that it names were not checked.",
        help: "Build it again from XML with OniSplit, which writes a known version.",
        example: Example {
            note: "The file holds a level's placed sounds, in a version later than the game's.",
            faulty: "
                level3_Final/BINACJBOSound.oni
                    version: 40",
            mended: "
                level3_Final/BINACJBOSound.oni
                    version: 39",
        },
        check: |game| from_faults(game, unchecked_referrer),
        skip_reasons: NEVER_SKIPPED,
    },
];

#[derive(Debug)]
struct UnknownSound {
    asking: Asking,
    diagnosis: Diagnosis,
}

fn unknown_sound(game: &Game<'_>) -> Vec<Draft> {
    let missing = game.plays.iter().filter(|site| site.dangling() == Some(Dangling::Missing));
    let drafts = missing.map(|site| {
        let asking = Asking::of_site(site);
        let diagnosis = Diagnosis::of(game, &asking, None);
        Draft::at_site(site, UnknownSound { asking, diagnosis })
    });
    drafts.collect()
}

impl Facts for UnknownSound {
    fn word(&self) -> Wording {
        self.diagnosis.advise(&self.asking, self.asking.word("which does not exist"))
    }

    fn related(&self) -> Vec<Related> {
        self.diagnosis.related()
    }

    fn edit(&self) -> Option<Edit> {
        self.diagnosis.edit(&self.asking)
    }
}

#[derive(Debug)]
struct CaseMismatch {
    asking: Asking,
    /// Holds the OSBD that the loose match finds.
    found: Name,
    found_place: Place,
}

fn case_mismatch(game: &Game<'_>) -> Vec<Draft> {
    let drafts = game.plays.iter().filter(|site| !site.play.optional).filter_map(|site| {
        let osbd = site.loose_target()?;
        let facts = CaseMismatch {
            asking: Asking::of_site(site),
            found: osbd.name.clone(),
            found_place: osbd.place,
        };
        Some(Draft::at_site(site, facts))
    });
    drafts.collect()
}

impl Facts for CaseMismatch {
    fn word(&self) -> Wording {
        let key = Name::from(&*osbd::key_of(&self.found));
        (self.asking.word(&format!("which is called `{key}`")))
            .help(format!("Write `{key}`."))
            .general_help("Write the name in the sound's own letter case.")
            .suggestion(format!("write `{key}`"))
    }

    fn edit(&self) -> Option<Edit> {
        let right = Name::from(&*osbd::key_of(&self.found));
        Some(Edit::Name { wrong: self.asking.name.clone(), right, safety: Safety::Safe })
    }

    fn related(&self) -> Vec<Related> {
        vec![Related::named(self.found_place, format!("`{}`", self.found))]
    }
}

#[derive(Debug)]
struct NotInLevel {
    asking: Asking,
    sound: Name,
    lacking: Levels,
    holding: Levels,
    /// Holds the group that names the SNDD, and that field of it.
    group: (Name, Place),
    /// Holds the ambient or impulse that is played.
    played: (Name, Place),
}

fn is_judged_for_level(game: &Game<'_>, site: &Site<'_>) -> bool {
    // The game under a mod may hold the SNDD in any level.
    site.play.level_bound && game.is_closed_for(site.origin)
}

fn is_level_unjudged(game: &Game<'_>) -> bool {
    game.plays.iter().any(|site| site.play.level_bound && !is_judged_for_level(game, site))
}

fn sound_not_in_level(game: &Game<'_>) -> Vec<Draft> {
    let judged = game.plays.iter().filter(|site| is_judged_for_level(game, site));
    let drafts = judged.filter_map(|site| Some(Draft::at_site(site, NotInLevel::of(game, site)?)));
    drafts.collect()
}

impl NotInLevel {
    /// Returns `None` if each level that plays the sound has all of its SNDDs.
    fn of<'a>(game: &Game<'a>, site: &Site<'a>) -> Option<Self> {
        let played = site.target.ok()?;
        let heard = game.heard(played);
        // What level 0 holds may run in any level.
        let judged = site.levels.iter().filter(|&level| level != 0 && !game.gaps.reaches(level));
        let lacking: Levels = judged.filter(|&level| heard.lacking_in(level).is_some()).collect();
        let (link, holding) = heard.lacking_in(lacking.iter().next()?)?;
        Some(Self {
            asking: Asking::of_site(site),
            sound: link.name.value.clone(),
            lacking,
            holding,
            group: (link.owner.name.clone(), link.place()),
            played: (played.name.clone(), played.place),
        })
    }
}

impl Facts for NotInLevel {
    fn is_of_silent_play(&self) -> bool {
        true
    }

    fn word(&self) -> Wording {
        let Self { sound, lacking, holding, .. } = self;
        (self.asking.word(&format!("whose SNDD `{sound}` is not in {lacking}")))
            .effect(format!("`{sound}` is only in {holding}, so here it is silent."))
            .help(format!("Add `SNDD{sound}` to {lacking}, or to level 0."))
            .general_help(format!("Add the SNDD to {lacking}, or to level 0."))
    }

    fn related(&self) -> Vec<Related> {
        let (group, group_place) = &self.group;
        let (played, played_place) = &self.played;
        vec![
            Related::named(*group_place, format!("`{group}` names the SNDD")),
            Related::named(*played_place, format!("`{played}`")),
        ]
    }
}

fn bad_referrer(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::DamagedReferrer(damage) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, ReadersFault::new("is damaged: ", damage)))
}

fn unchecked_referrer(fault: &FileFault) -> Option<Draft> {
    let FileFaultKind::UncheckedReferrer(why) = &fault.kind else { return None };
    Some(Draft::of_fault(fault, ReadersFault::new("was not checked: ", why)))
}
