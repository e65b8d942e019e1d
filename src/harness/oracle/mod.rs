//! A fuzzer that knows the right answer.
//!
//! It generates a valid game, which must lint clean and decode to what was generated. Then it
//! plants faults, and the linter must report exactly those, at exactly those fields. The answer
//! comes from how the game was built: only `verdict` calls the linter.

mod answer;
mod damage;
mod dice;
mod encoding;
mod errors;
mod valid;
mod verdict;
mod world;

use std::collections::BTreeSet;

use super::fixture::Edition;
use super::memory::{self, Base};
use answer::{Case, Planted};
use dice::Dice;
use encoding::Encoding;
use verdict::{assert_decoded, assert_findings};
use world::World;

/// Panics if the linter is wrong. Returns the rules whose faults were planted and found.
pub fn check(data: &[u8]) -> BTreeSet<&'static str> {
    let dice = &mut Dice::new(data);
    let valid = valid::world(dice);
    let clean = Case::new(dice.pick(&Encoding::ALL).write(&valid), &[]);
    assert_decoded(&assert_findings(&clean, None), &valid);

    let mut faulty = valid.clone();
    let planted = plant(&mut faulty, dice);
    let mut rules = BTreeSet::new();
    for encoding in Encoding::ALL {
        let mut case = Case::new(encoding.write(&faulty), &planted);
        damage::inflict(&mut case, faulty.clone(), encoding, dice);
        assert_findings(&case, None);
        rules.extend(case.expected.iter().map(|expected| expected.rule));
    }

    // As a mod on the valid game, the changes alone bring the same faults.
    if !planted.is_empty() {
        let encoding = dice.pick(&[Encoding::Singles, Encoding::Sources]);
        let case = Case::new(encoding.write(&faulty.changes_since(&valid)), &planted);
        let game = Encoding::Packed(dice.pick(&[Edition::Windows, Edition::Mac])).write(&valid);
        let index = memory::index_of(&game).expect("a valid game is a base");
        assert_findings(&case, Some(Base::Folder(&game)));
        assert_findings(&case, Some(Base::Index(&index)));
    }
    rules
}

fn plant(world: &mut World, dice: &mut Dice<'_>) -> Vec<Planted> {
    (0..dice.roll(0..=6)).filter_map(|_| dice.pick(errors::PLANTERS)(world, dice)).collect()
}
