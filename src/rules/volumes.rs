//! Holds the rules for sounds that are too quiet or too loud to be played.

use super::{Draft, Example, Facts, NEVER_SKIPPED, Rule, WARNING, Wording};
use crate::audio::mix::{Law, permutation_volume};
use crate::formats::Span;
use crate::formats::osbd::{Group, Measure, Record};
use crate::game::Game;

/// A product this little above 1 comes of rounding, as in 0.8 times 1.25.
const ROUNDING: f32 = 1e-5;

pub const RULES: &[Rule] = &[
    Rule {
        name: "never-audible",
        severity: WARNING,
        what: "An ambient's threshold (`Treshold` in XML) is 0, or no permutation of a group can \
               be louder than 0.05.",
        why: "An ambient of which no copy may play never starts, and a volume of 0.05 or less is \
              silence.",
        help: "Raise the threshold or the volume.",
        example: Example {
            note: "An ambient's `Treshold` is how many copies of it may play at once. 0 does not mean \
                   \"any number\".",
            faulty: "
                OSBDhum.amb.xml
                    <Treshold>0</Treshold>",
            mended: "
                OSBDhum.amb.xml
                    <Treshold>3</Treshold>",
        },
        check: never_audible,
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "too-loud",
        severity: WARNING,
        what: "A mod's group can give a volume above 1.",
        why: "Windows refuses such a volume, so the sound plays at whatever volume its channel \
              had last, which is often silence.",
        help: "A volume is a factor from 0 to 1, and the game multiplies the group's by the \
               permutation's. Keep their product at 1 or less. To make a sound louder, make its \
               audio louder.",
        example: Example {
            note: "The volume was written as a percentage.",
            faulty: "
                OSBDhorn.grp.xml
                    <Volume>80</Volume>",
            mended: "
                OSBDhorn.grp.xml
                    <Volume>0.8</Volume>",
        },
        check: too_loud,
        skip_reasons: NEVER_SKIPPED,
    },
];

/// Holds the two factors of the highest volume that a group can give.
#[derive(Clone, Copy, Debug)]
struct Loudest {
    of_group: f32,
    of_permutation: f32,
    /// Tells whether the finding points at the group's factor.
    blames_group: bool,
}

impl Loudest {
    /// Finds the loudest volume, and the span of the factor to blame: the group's, if `is_worse`
    /// holds for it and the permutation's. An empty group or an invalid volume has its own rule,
    /// and gives `None`.
    fn of(group: &Group, is_worse: fn(f32, f32) -> bool) -> Option<(Self, Span)> {
        let mut ranges = group.permutations.value.iter().map(|permutation| permutation.volume);
        let loudest =
            ranges.clone().max_by(|one, other| one.highest().total_cmp(&other.highest()))?;
        let is_valid = Measure::Magnitude.allows_float(group.volume.value)
            && ranges.all(|range| Measure::Magnitude.allows_range(range));
        let of_group = group.volume.value;
        let of_permutation = loudest.highest();
        // Version 1 has no volume of its own to point at.
        let blames_group = group.volume.span.len > 0 && is_worse(of_group, of_permutation);
        let span = if blames_group { group.volume.span } else { loudest.span() };
        is_valid.then_some((Self { of_group, of_permutation, blames_group }, span))
    }

    fn volume(self) -> f32 {
        self.of_group * permutation_volume(self.of_permutation.into()) as f32
    }

    fn label(self) -> String {
        if self.blames_group {
            format!("volume: {}", self.of_group)
        } else {
            format!("the loudest permutation's volume: up to {}", self.of_permutation)
        }
    }
}

#[derive(Debug)]
enum NeverAudible {
    NoCopyAllowed,
    TooQuiet(Loudest),
}

fn never_audible(game: &Game<'_>) -> Vec<Draft> {
    let drafts = game.records.iter().filter_map(|&(osbd, record)| match record {
        Record::Ambient(ambient) if ambient.threshold.value == 0 => Some(
            Draft::in_record(osbd, ambient.threshold.span, NeverAudible::NoCopyAllowed)
                .field("threshold"),
        ),
        Record::Group(group) => {
            let (loudest, span) = Loudest::of(group, |own, other| own <= other)?;
            Law::Windows.silences(loudest.volume().into()).then(|| {
                Draft::in_record(osbd, span, NeverAudible::TooQuiet(loudest)).field("volume")
            })
        }
        _ => None,
    });
    drafts.collect()
}

impl Facts for NeverAudible {
    fn word(&self) -> Wording {
        match self {
            Self::NoCopyAllowed => Wording::new("threshold: 0", "allows no copy of itself to play")
                .effect("It never starts.")
                .help("Set `Treshold` to 1 or more; 3 is usual."),
            Self::TooQuiet(loudest) => {
                Wording::new(loudest.label(), format!("is never louder than {}", loudest.volume()))
                    .effect("On Windows, a volume of 0.05 or less is silence.")
                    .help(
                        "Raise the group's volume or its permutations': the game multiplies the \
                         two.",
                    )
            }
        }
    }
}

#[derive(Debug)]
struct TooLoud(Loudest);

fn too_loud(game: &Game<'_>) -> Vec<Draft> {
    // The base's groups are judged too, so that a mod's copy of one is not blamed for it.
    let of_mods = game.groups().filter(|(osbd, _)| osbd.origin.is_base || osbd.origin.is_in_mod());
    let drafts = of_mods.filter_map(|(osbd, group)| {
        let (loudest, span) = Loudest::of(group, |own, other| own >= other)?;
        (loudest.volume() > 1.0 + ROUNDING)
            .then(|| Draft::in_record(osbd, span, TooLoud(loudest)).field("volume"))
    });
    drafts.collect()
}

impl Facts for TooLoud {
    fn word(&self) -> Wording {
        let Self(loudest) = self;
        Wording::new(
            loudest.label(),
            format!("can give a volume of {}, and the highest is 1", loudest.volume()),
        )
    }
}
