//! Pairs a mod's decoded sounds with the sounds of the game that they replace.

use super::Game;
use crate::audio::Measurement;
use crate::formats::sndd::Audio;
use crate::input::Sound;
use crate::install::StockSounds;

/// Represents a sound of a mod that the player can hear, and that was decoded.
#[derive(Clone, Copy)]
pub struct Decoded<'a> {
    pub sound: &'a Sound,
    pub audio: Audio,
    pub measurement: &'a Measurement,
    /// Says what the player would hear under its name without the mod.
    pub replaced: Option<&'a Sound>,
}

impl<'a> Decoded<'a> {
    /// Wraps a decoded sound, whatever it may replace.
    pub fn of(sound: &'a Sound) -> Option<Self> {
        Some(Self { sound, audio: sound.audio?, measurement: sound.measurement()?, replaced: None })
    }

    /// Returns its length at the rate that it states.
    pub fn seconds(&self) -> f64 {
        self.measurement.frames as f64 / f64::from(self.audio.rate.max(1))
    }

    fn is_copy_of_replaced(&self) -> bool {
        self.replaced.is_some_and(|replaced| {
            replaced.audio == Some(self.audio) && replaced.signature() == self.sound.signature()
        })
    }
}

/// Returns the mod's decoded sounds, less its unchanged copies of stock sounds, whose faults are
/// the base's.
pub(super) fn all<'a>(game: &Game<'a>) -> Vec<Decoded<'a>> {
    let build = &game.build;
    let audible = build.sounds.iter().flat_map(|copies| copies.audible()).map(|placed| placed.item);
    let mut decoded: Vec<_> =
        audible.filter(|sound| sound.origin.is_in_mod()).filter_map(Decoded::of).collect();
    if decoded.is_empty() {
        return decoded;
    }
    let stock = StockSounds::of(build);
    for decoded in &mut decoded {
        decoded.replaced = stock.replaced_by(decoded.sound);
    }
    decoded.retain(|decoded| !decoded.is_copy_of_replaced());
    decoded
}

impl Game<'_> {
    /// Tells whether a modder made a SNDD, which is then more than a copy of the one that it
    /// replaces.
    pub fn is_mods_own(&self, sound: &Sound) -> bool {
        let is_copy = || {
            sound.measurement().is_some()
                && self.decoded().iter().all(|own| own.sound.id != sound.id)
        };
        // The installer packs a mod's sounds into the level files of the game that is played.
        let inventory = self.build.inventory;
        let was_installed = || {
            let mut stock = inventory
                .layers
                .iter()
                .filter(|layer| layer.is_base)
                .flat_map(|layer| &layer.sounds)
                .peekable();
            stock.peek().is_some()
                && !stock.any(|stock| stock.name == sound.name && stock.audio == sound.audio)
        };
        if sound.origin.is_in_mod() {
            !is_copy()
        } else {
            inventory.installation.is_some() && was_installed()
        }
    }
}
