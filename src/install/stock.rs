//! Says which sound of the game a mod's SNDD takes the place of.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Build;
use crate::formats::Name;
use crate::input::Sound;

/// Holds the SNDDs of a build that no modder made, whether or not they win.
pub struct StockSounds<'b, 'a> {
    build: &'b Build<'a>,
    by_name: HashMap<&'a Name, Vec<&'a Sound>>,
}

impl<'b, 'a> StockSounds<'b, 'a> {
    pub fn of(build: &'b Build<'a>) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
        for sound in build.layers().flat_map(|layer| &layer.sounds) {
            if !sound.origin.is_in_mod() && build.holds(sound.origin) {
                by_name.entry(&sound.name).or_default().push(sound);
            }
        }
        Self { build, by_name }
    }

    /// Returns the one of its name with the highest rank. Among those, it is the one of the same
    /// level, or else of the lowest.
    pub fn replaced_by(&self, sound: &Sound) -> Option<&'a Sound> {
        self.by_name.get(&sound.name)?.iter().copied().min_by_key(|stock| {
            let level = stock.origin.level;
            (Reverse(self.build.rank(stock.origin)), level != sound.origin.level, level)
        })
    }
}
