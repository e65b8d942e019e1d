//! Says what each platform makes of a volume and a pitch.

use std::f64::consts::LN_10;
use std::ops::RangeInclusive;

use crate::formats::sndd::GAME_RATE;

/// Windows plays nothing at this volume or below.
const WINDOWS_SILENCE: f32 = 0.05;
/// Windows would take away this many decibels at a volume of 0.
const WINDOWS_DECIBELS: f64 = 100.0 / 3.0;
/// These are the rates in Hz that Windows accepts for a channel.
const WINDOWS_RATES: RangeInclusive<f64> = 100.0..=100_000.0;
const MAC_VOLUME_STEPS: f64 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Law {
    Windows,
    Mac,
}

impl Law {
    /// Returns the factor by which samples are multiplied. `volume` is the product of all the
    /// volumes.
    pub fn gain(self, volume: f64) -> f64 {
        match self {
            _ if self.silences(volume) => 0.0,
            Self::Windows => 1.0 / exp(WINDOWS_DECIBELS * (1.0 - volume.min(1.0)) / 20.0 * LN_10),
            Self::Mac => (volume * MAC_VOLUME_STEPS).floor() / MAC_VOLUME_STEPS,
        }
    }

    pub fn silences(self, volume: f64) -> bool {
        match self {
            _ if volume.is_nan() => true,
            // The game's floats have 32 bits, so 0.1 times 0.5 is not above 0.05.
            Self::Windows => volume as f32 <= WINDOWS_SILENCE,
            Self::Mac => volume * MAC_VOLUME_STEPS < 1.0,
        }
    }

    pub fn refuses_volume(self, volume: f64) -> bool {
        self == Self::Windows && volume as f32 > 1.0
    }

    pub fn accepts_pitch(self, pitch: f64) -> bool {
        match self {
            Self::Windows => WINDOWS_RATES.contains(&(f64::from(GAME_RATE) * pitch)),
            Self::Mac => pitch.is_finite() && pitch > 0.0,
        }
    }
}

/// The game clamps a permutation's volume, and neither its group's nor their product.
pub fn permutation_volume(drawn: f64) -> f64 {
    drawn.clamp(0.0, 2.0)
}

/// Returns a gain in dB, to a tenth. `None` is silence.
pub fn decibels(gain: f64) -> Option<f64> {
    // Adding 0 turns -0 into 0.
    (gain > 0.0).then(|| (200.0 * gain.log10()).round() / 10.0 + 0.0)
}

/// Raises e to a power from 0 to 4. The last bits of `f64::exp` differ between systems.
fn exp(power: f64) -> f64 {
    (1..=32).rev().fold(1.0, |rest, term| 1.0 + rest * power / f64::from(term))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gains(law: Law, volumes: [f64; 5]) -> [Option<f64>; 5] {
        volumes.map(|volume| decibels(law.gain(volume)))
    }

    #[test]
    fn windows_is_linear_in_decibels_between_its_cut_and_1() {
        let found = gains(Law::Windows, [0.05, 0.06, 0.5, 1.0, 2.0]);
        assert_eq!(found, [None, Some(-31.3), Some(-16.7), Some(0.0), Some(0.0)]);
    }

    #[test]
    fn the_mac_multiplies_in_steps_and_amplifies() {
        let found = gains(Law::Mac, [0.003, 0.05, 0.5, 1.0, 2.0]);
        assert_eq!(found, [None, Some(-26.6), Some(-6.0), Some(0.0), Some(6.0)]);
    }

    #[test]
    fn our_exp_agrees_with_the_systems() {
        for power in [0.0, 0.5, 4.0] {
            assert!((exp(power) / f64::exp(power) - 1.0).abs() < 1e-14);
        }
    }
}
