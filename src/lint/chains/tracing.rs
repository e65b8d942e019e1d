//! Decodes sounds again, for their waveforms and samples.

use rayon::prelude::*;

use super::NoWaveform;
use crate::audio::{self, DecodeError, Decoder, Tracing, Waveform};
use crate::input::{Files, Reader, Samples, Sound};

/// Represents a sound that is to be decoded.
pub struct Order<'a> {
    /// Holds its position among the recordings.
    pub position: usize,
    pub sound: &'a Sound,
    pub samples: Samples,
    pub seam_frames: Option<u64>,
    pub keeps_samples: bool,
}

/// Holds the result of an [`Order`]. Its fields are those of a recording.
pub struct Traced {
    pub position: usize,
    pub intact_share: Option<f64>,
    pub waveform: Result<Waveform, NoWaveform>,
}

impl From<DecodeError> for NoWaveform {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Read(error) => Self::Unread(error.to_string()),
            DecodeError::Data { .. } | DecodeError::Coding => Self::Undecodable,
        }
    }
}

/// Decodes the sounds. Each file is opened once, since one in a zip is unpacked for that.
pub fn trace_all(mut orders: Vec<Order<'_>>, files: &Files) -> Vec<Traced> {
    let file_of = |order: &Order<'_>| order.samples.place.file;
    orders.sort_by_key(file_of);
    let by_file = orders.par_chunk_by(|order, next| file_of(order) == file_of(next));
    let traced = by_file.flat_map_iter(|orders| {
        let reader = files[file_of(&orders[0])].open();
        orders.iter().map(move |order| match &reader {
            Ok(reader) => order.trace(reader),
            Err(error) => Traced {
                position: order.position,
                intact_share: None,
                waveform: Err(NoWaveform::Unread(error.to_string())),
            },
        })
    });
    traced.collect()
}

impl Order<'_> {
    fn trace(&self, reader: &Reader) -> Traced {
        let Samples { place, coding } = self.samples;
        let measure = |len| audio::measure(coding, len, reader.section(place.span.first(len)));
        let mut len = place.span.len;
        let mut intact_share = None;
        let mut measured = self.sound.measurement().copied().map_or_else(|| measure(len), Ok);
        if let Err(DecodeError::Data { offset, .. }) = measured {
            intact_share = Some(f64::from(offset) / f64::from(len.max(1)));
            len = offset;
            measured = measure(len);
        }
        let waveform = measured.and_then(|measured| {
            let Self { seam_frames, keeps_samples, .. } = *self;
            let decoder = Decoder::new(coding, len, reader.section(place.span.first(len)))?;
            Waveform::trace(
                decoder,
                Tracing { frames: measured.frames, seam_frames, keeps_samples },
            )
        });
        Traced {
            position: self.position,
            intact_share,
            waveform: waveform.map_err(NoWaveform::from),
        }
    }
}
