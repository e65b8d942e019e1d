//! Holds the rule for permutations that the game never draws.

use super::{Draft, Example, Facts, NEVER_SKIPPED, Rule, WARNING, Wording};
use crate::formats::Name;
use crate::game::Game;

pub const RULES: &[Rule] = &[Rule {
    name: "unreachable-permutation",
    severity: WARNING,
    what: "A permutation can never be drawn: after the first, its weight is 0, or it is the last \
           with a weight and that is 1. Or the weights add up to more than 65,535.",
    why: "The game draws by weight, in 16 bits, and gives one share of the last permutation to \
          the first.",
    help: "Give each permutation a weight such as 10, and keep their sum under 65,536.",
    example: Example {
        note: "Weights of 1 and 1 look like an even chance, but the game always draws the first.",
        faulty: "
            OSBDsteps.grp.xml
                <Permutation>
                    <Weight>1</Weight>
                    <Volume><Min>1</Min><Max>1</Max></Volume>
                    <Pitch><Min>1</Min><Max>1</Max></Pitch>
                    <Sound>step1.aif</Sound>
                </Permutation>
                <Permutation>
                    <Weight>1</Weight>
                    <Volume><Min>1</Min><Max>1</Max></Volume>
                    <Pitch><Min>1</Min><Max>1</Max></Pitch>
                    <Sound>step2.aif</Sound>
                </Permutation>",
        mended: "
            OSBDsteps.grp.xml
                <Permutation>
                    <Weight>10</Weight>
                    <Volume><Min>1</Min><Max>1</Max></Volume>
                    <Pitch><Min>1</Min><Max>1</Max></Pitch>
                    <Sound>step1.aif</Sound>
                </Permutation>
                <Permutation>
                    <Weight>10</Weight>
                    <Volume><Min>1</Min><Max>1</Max></Volume>
                    <Pitch><Min>1</Min><Max>1</Max></Pitch>
                    <Sound>step2.aif</Sound>
                </Permutation>",
    },
    check: unreachable_permutation,
    skip_reasons: NEVER_SKIPPED,
}];

#[derive(Debug)]
enum Unreachable {
    /// `number` counts from 1.
    NeverDrawn {
        number: usize,
        weight: u32,
        sound: Name,
    },
    PastLimit {
        total_weight: u64,
    },
}

fn unreachable_permutation(game: &Game<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for (osbd, group) in game.groups() {
        let mut running_total = 0;
        let permutations = group.permutations.value.iter().zip(game.below(osbd));
        for (number, (permutation, link)) in (1..).zip(permutations) {
            let weight = permutation.weight;
            running_total += u64::from(weight.value);
            if running_total > u16::MAX.into() {
                let facts = Unreachable::PastLimit { total_weight: group.total_weight() };
                drafts.push(Draft::in_record(osbd, weight.span, facts).field("weight"));
                break;
            } else if link.chance == 0.0 {
                let sound = &permutation.sound.value;
                let facts =
                    Unreachable::NeverDrawn { number, weight: weight.value, sound: sound.clone() };
                drafts.push(
                    Draft::in_record(osbd, weight.span, facts).field("weight").target(sound.cut()),
                );
            }
        }
    }
    drafts
}

impl Facts for Unreachable {
    fn word(&self) -> Wording {
        match self {
            Self::NeverDrawn { number, weight, sound } => {
                let wording = Wording::new(
                    format!("weight: {weight}"),
                    format!("never draws its permutation {number}"),
                )
                .effect(format!("`{sound}` is never heard from this group."));
                wording.help(if *weight == 0 {
                    "Give it a weight such as 10, or remove it."
                } else {
                    "The game gives one share of the last permutation to the first. Multiply all \
                     the weights by 10."
                })
            }
            Self::PastLimit { total_weight } => Wording::new(
                "this weight passes the limit",
                format!("has weights that add up to {total_weight}, over 65535"),
            )
            .help("Scale the weights down: only their ratios count."),
        }
    }
}
