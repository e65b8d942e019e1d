//! Whose laws of volume and pitch a build is heard by.

use super::Game;
use crate::audio::mix::Law;
use crate::formats::sndd::Codec;
use crate::input::Platform;

impl From<Platform> for Law {
    fn from(platform: Platform) -> Self {
        match platform {
            Platform::Windows => Self::Windows,
            Platform::Mac => Self::Mac,
        }
    }
}

impl Game<'_> {
    /// The platform to play its sounds as. An index states none, so there the audio's form decides.
    pub fn heard_on(&self) -> Option<Platform> {
        self.platform.or_else(|| {
            let audio = self.build.sounds.iter().find_map(|copies| copies.first().audio)?;
            Some(if audio.codec == Codec::Compressed { Platform::Mac } else { Platform::Windows })
        })
    }
}
