//! Defines a fuzzer that knows the right answer.
//!
//! It generates a valid game, which must lint clean and decode to what was generated. Then it
//! plants faults, and the linter must report exactly those, at exactly those fields. The answer
//! comes from how the game was built: only `verdict` calls the linter.

mod answer;
mod audio;
mod damage;
mod dice;
mod encoding;
mod errors;
mod extras;
pub mod fixes;
mod layers;
mod packages;
mod patches;
mod plugins;
mod properties;
mod scripts;
mod sources;
mod spoiling;
mod valid;
mod verdict;
mod warnings;
mod world;

use std::collections::BTreeSet;

use super::fixture::Edition;
use answer::{Case, Planted};
use dice::Dice;
use encoding::Encoding;
use world::World;

/// Represents a way to build input with a known answer.
pub struct Scenario {
    pub name: &'static str,
    generate: fn(&mut Dice<'_>) -> Case,
}

pub const SCENARIOS: [Scenario; 9] = [
    Scenario { name: "valid", generate: valid_game },
    Scenario { name: "one fault", generate: game_with_one_fault },
    Scenario { name: "many faults", generate: game_with_many_faults },
    Scenario { name: "plugins", generate: game_with_plugins },
    Scenario { name: "faulty base", generate: layers::mod_on_faulty_game },
    Scenario { name: "packages", generate: packages::generate },
    Scenario { name: "patches", generate: patches::generate },
    Scenario { name: "audio", generate: audio::generate },
    Scenario { name: "sources", generate: sources::generate },
];

impl Scenario {
    /// Returns the rules whose faults these choices plant.
    pub fn rules(&self, choices: &[u8]) -> BTreeSet<&'static str> {
        let case = (self.generate)(&mut Dice::new(choices));
        case.expected.iter().map(|expected| expected.rule).collect()
    }

    /// Panics if the linter is wrong.
    pub fn check(&self, choices: &[u8]) {
        let dice = &mut Dice::new(choices);
        let case = (self.generate)(dice);
        verdict::assert_findings(&case);
        if let Some(settings) = &case.build {
            super::building::assert_built_as_judged(&case.tree, settings);
        }
        properties::assert_that_it_stays_red(&case, dice);
        properties::assert_that_order_is_nothing(&case, dice);
    }
}

/// The first byte chooses the scenario.
pub fn check(data: &[u8]) {
    if let Some((&first, choices)) = data.split_first() {
        SCENARIOS[usize::from(first) % SCENARIOS.len()].check(choices);
    }
}

fn plant(world: &mut World, count: usize, dice: &mut Dice<'_>) -> Vec<Planted> {
    let planters = [errors::PLANTERS, warnings::PLANTERS, scripts::PLANTERS].concat();
    (0..count).filter_map(|_| dice.pick(&planters)(world, dice)).collect()
}

fn valid_game(dice: &mut Dice<'_>) -> Case {
    let world = valid::world(dice);
    let case = Case::new(dice.pick(&Encoding::ALL).write(&world), &[]);
    verdict::assert_decoded(&case, &world);
    case
}

/// With no second fault, hiding the first is all that it takes to turn the run green.
fn game_with_one_fault(dice: &mut Dice<'_>) -> Case {
    let mut world = valid::world(dice);
    let encoding = dice.pick(&Encoding::ALL);
    if dice.one_in(2) {
        let planted = plant(&mut world, 1, dice);
        return Case::new(encoding.write(&world), &planted);
    }
    let mut case = Case::new(encoding.write(&world), &[]);
    if dice.one_in(2) {
        damage::inflict(&mut case, &mut world, encoding, dice);
    } else {
        extras::add(&mut case, 100, encoding, dice);
    }
    case
}

fn game_with_many_faults(dice: &mut Dice<'_>) -> Case {
    let mut world = valid::world(dice);
    let planted = plant(&mut world, dice.roll(0..=8), dice);
    let encoding = dice.pick(&Encoding::ALL);
    let mut case = Case::new(encoding.write(&world), &planted);
    for _ in 0..dice.roll(0..=2) {
        damage::inflict(&mut case, &mut world, encoding, dice);
    }
    for spare_level in 100..dice.roll(100..=102) {
        extras::add(&mut case, spare_level, encoding, dice);
    }
    case
}

fn game_with_plugins(dice: &mut Dice<'_>) -> Case {
    let mut world = valid::world(dice);
    let planted = plant(&mut world, dice.roll(0..=4), dice);
    let edition = dice.pick(&[Edition::Windows, Edition::Mac]);
    Case::new(plugins::spread(&world, edition, dice), &planted)
}
