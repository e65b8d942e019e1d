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
    /// The whole sound is this much louder than the one that it replaces.
    Louder {
        decibels: f32,
    },
    /// The game takes the sound to end here.
    StoredEnd {
        seconds: f64,
    },
    /// The same sound ends here on Windows.
    WindowsEnd {
        seconds: f64,
    },
}
