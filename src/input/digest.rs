//! Tells one piece of audio from another of the same size and format.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Files, ReadError, Reader, Sound};
use crate::formats::Span;

const BATCH_BYTES: u32 = 64 << 10;

/// Holds the CRC-32 of some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(u32);

impl Digest {
    pub fn of(reader: &Reader, span: Span) -> Result<Self, ReadError> {
        let mut hasher = crc32fast::Hasher::new();
        let mut buffer = vec![0; span.len.min(BATCH_BYTES) as usize];
        for done in (0..span.len).step_by(BATCH_BYTES as usize) {
            let batch = span.part(done, BATCH_BYTES.min(span.len - done));
            let bytes = &mut buffer[..batch.len as usize];
            reader.fill(batch.start, bytes)?;
            hasher.update(bytes);
        }
        Ok(Self(hasher.finalize()))
    }
}

/// Returns the digest of a sound's coded audio, which is the same in a source and in the SNDD made
/// of it. It is `None` if the audio is not at hand.
pub fn digest_of(sound: &Sound, files: &Files) -> Option<Digest> {
    if let Some(signature) = sound.signature() {
        return Some(Digest(signature.digest));
    }
    let place = sound.samples?.place;
    files[place.file].open().and_then(|reader| Digest::of(&reader, place.span)).ok()
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(crc) = self;
        write!(f, "{crc:08x}")
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn audio_of_several_batches_is_hashed_to_its_last_byte_and_no_further() {
        let file: Vec<u8> = (0..3 * BATCH_BYTES).map(|offset| (offset % 251) as u8).collect();
        let audio = Span::new(7, BATCH_BYTES + 100);
        let expected = Digest(crc32fast::hash(&file[audio.range()]));
        assert_eq!(Digest::of(&Reader::Memory(file.into()), audio).unwrap(), expected);
    }
}
