//! Says where a fault shows on a sound's waveform.

use crate::audio::Seam;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Seam(Seam),
    /// It lies wherever the samples reach full scale.
    Clipping,
    Silence,
    /// The file ends before its samples do.
    CutShort,
    /// The whole sound is so much louder than the one that it replaces.
    Louder {
        decibels: f32,
    },
    /// Where the game takes the sound to end.
    StoredEnd {
        seconds: f64,
    },
    /// Where the same sound ends on Windows.
    WindowsEnd {
        seconds: f64,
    },
}
