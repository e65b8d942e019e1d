//! Takes the generator's choices from the fuzzer's bytes.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use arbitrary::unstructured::Int;

/// Makes choices from bytes. When they run out, every choice is the first one.
pub struct Dice<'a>(Unstructured<'a>);

impl<'a> Dice<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Unstructured::new(bytes))
    }

    pub fn roll<T: Int>(&mut self, range: RangeInclusive<T>) -> T {
        self.0.int_in_range(range).expect("missing bytes are taken as zeros")
    }

    pub fn one_in(&mut self, times: u8) -> bool {
        self.roll(1..=times) == times
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.0.choose_index(len).expect("there is something to choose")
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.roll(0..=last));
        }
    }

    /// Returns a number from `low` to `high`.
    pub fn float(&mut self, low: f32, high: f32) -> f32 {
        (low + (high - low) * f32::from(self.roll(0..=u8::MAX)) / 255.0).min(high)
    }

    /// Returns a minimum and a maximum from `low` to `high`.
    pub fn range(&mut self, low: f32, high: f32) -> [f32; 2] {
        let min = self.float(low, high);
        [min, self.float(min, high)]
    }
}
