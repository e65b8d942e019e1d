//! Says how the game draws a permutation of a group.

use crate::formats::osbd::Group;

/// The game's random number has 16 bits.
const RANDOM_VALUES: u64 = 1 << 16;

/// Returns the chance of each permutation at one draw, from 0 to 1.
pub fn chances(group: &Group) -> impl Iterator<Item = f64> {
    let weights = group.permutations.value.iter().map(|permutation| permutation.weight.value);
    chances_of(weights, group.total_weight())
}

/// Returns the share of many draws that each permutation gets, from 0 to 1.
///
/// `PreventRepeat` draws once more after a repeat. That settles at shares in proportion to
/// p / (1 + p), for the chances p at one draw.
pub fn shares(group: &Group) -> Vec<f64> {
    if !group.prevent_repeats.value {
        return chances(group).collect();
    }
    let evened = || chances(group).map(|chance| chance / (1.0 + chance));
    let total: f64 = evened().sum();
    evened().map(|share| share / total).collect()
}

/// The game picks a number below the total weight, and takes the first permutation whose running
/// total is at least that number. So the first gets one value more than its weight, and the last
/// one fewer.
fn chances_of(weights: impl Iterator<Item = u32>, total_weight: u64) -> impl Iterator<Item = f64> {
    let values = total_weight.clamp(1, RANDOM_VALUES);
    let mut running_total = 0;
    let mut values_taken = 0;
    weights.map(move |weight| {
        running_total += u64::from(weight);
        let values_reached = (running_total + 1).min(values);
        let own_values = values_reached - values_taken;
        values_taken = values_reached;
        own_values as f64 / values as f64
    })
}

#[cfg(test)]
mod tests {
    fn chances(weights: &[u32]) -> Vec<f64> {
        let total = weights.iter().copied().map(u64::from).sum();
        super::chances_of(weights.iter().copied(), total).collect()
    }

    #[test]
    fn the_first_gains_what_the_last_loses() {
        assert_eq!(chances(&[10, 10]), [0.55, 0.45]);
        assert_eq!(chances(&[2, 4, 4]), [0.3, 0.4, 0.3]);
    }

    #[test]
    fn a_last_weight_of_1_is_never_drawn() {
        assert_eq!(chances(&[1, 1]), [1.0, 0.0]);
        assert_eq!(chances(&[3, 1, 0]), [1.0, 0.0, 0.0]);
    }

    #[test]
    fn a_first_weight_of_0_is_still_drawn() {
        assert_eq!(chances(&[0, 4]), [0.25, 0.75]);
        assert_eq!(chances(&[0, 0]), [1.0, 0.0]);
    }

    #[test]
    fn weights_past_16_bits_are_out_of_reach() {
        assert_eq!(chances(&[65_535, 1000]), [1.0, 0.0]);
    }
}
