//! Decodes the audio that one mix may draw on.

use std::rc::Rc;

use foldhash::HashMap;

use crate::audio::mix::{Clip, Pool};
use crate::audio::{DecodeError, Decoder};
use crate::failure::Failure;
use crate::formats::Span;
use crate::game::{Game, HeardTrack, Node, Silence, SilenceReason};
use crate::input::{FileId, LayerKind, ReadError, Reader, ResourceId, Samples, Sound};
use crate::limits::{self, RENDER_AUDIO_BYTES};

pub struct Clips<'g, 'a> {
    game: &'g Game<'a>,
    pub sounds: Vec<&'a Sound>,
    /// Says why some audio could not be decoded, in whole or in part.
    pub silences: Vec<Silence>,
    clips: HashMap<ResourceId, Option<Rc<Clip>>>,
    /// The last file that was read stays open, since opening one in a zip unpacks all of it.
    open_file: Option<(FileId, Reader)>,
    /// Says how many more bytes of decoded audio may be held.
    room: usize,
}

/// Says why a sound was not decoded.
enum Undecoded {
    Silent(SilenceReason),
    OverLimit,
}

impl From<ReadError> for Undecoded {
    fn from(error: ReadError) -> Self {
        Self::Silent(SilenceReason::Unreadable(error.to_string()))
    }
}

impl<'g, 'a> Clips<'g, 'a> {
    pub fn new(game: &'g Game<'a>) -> Self {
        Self {
            game,

            sounds: Vec::new(),
            silences: Vec::new(),

            clips: HashMap::default(),
            open_file: None,
            room: RENDER_AUDIO_BYTES as usize,
        }
    }

    /// Returns a track's group, with the audio of each permutation that can be drawn.
    pub fn pool(&mut self, track: &HeardTrack<'a>) -> Result<Pool<'a>, Failure> {
        let links = self.game.below(track.osbd);
        let clips = links.iter().map(|link| match link.target {
            Ok(Node::Sound(sound)) if link.chance > 0.0 => self.decode(sound),
            _ => Ok(None),
        });
        let clips = clips.collect::<Result<_, _>>()?;
        Ok(Pool::new(&track.osbd.name, track.group, links.iter().map(|link| link.chance), clips))
    }

    /// Returns `None` if the SNDD has no audio that we can play.
    pub fn decode(&mut self, sound: &'a Sound) -> Result<Option<Rc<Clip>>, Failure> {
        if let Some(known) = self.clips.get(&sound.id) {
            return Ok(known.clone());
        }
        let clip = match self.decode_anew(sound) {
            Ok(clip) => {
                self.room -= size_of_val(clip.samples.as_slice());
                self.sounds.push(sound);
                Some(Rc::new(clip))
            }
            Err(Undecoded::Silent(reason)) => {
                self.silences.push(reason.of(&sound.name));
                None
            }
            Err(Undecoded::OverLimit) => {
                return Err(Failure::new(format!(
                    "cannot render `{}`: with it, the decoded audio is over the limit of {}",
                    sound.name,
                    limits::mib(RENDER_AUDIO_BYTES)
                )));
            }
        };
        self.clips.insert(sound.id, clip.clone());
        Ok(clip)
    }

    fn decode_anew(&mut self, sound: &Sound) -> Result<Clip, Undecoded> {
        let Some(Samples { place, coding, .. }) = sound.samples else {
            let layer = &self.game.build.inventory[sound.origin.layer];
            let is_index = layer.kind == LayerKind::Game && layer.level_files.is_empty();
            return Err(Undecoded::Silent(if is_index {
                SilenceReason::InIndex
            } else {
                SilenceReason::Undecoded
            }));
        };
        let mut coded = self.read(place.file, place.span)?;
        let mut damage = None;
        loop {
            let decoder = Decoder::new(coding, coded.len() as u32, coded.as_slice());
            match decoder.and_then(|decoder| decode_within(decoder, self.room)) {
                Ok(clip) => {
                    if let Some(fault) = damage {
                        self.silences.push(SilenceReason::CutShort(fault).of(&sound.name));
                    }
                    return clip.ok_or(Undecoded::OverLimit);
                }
                // The game plays what comes before the damage.
                Err(DecodeError::Data { offset, fault }) if damage.is_none() => {
                    damage = Some(fault);
                    coded.truncate(offset as usize);
                }
                Err(_) => {
                    return Err(Undecoded::Silent(
                        damage.map_or(SilenceReason::Undecoded, SilenceReason::BadData),
                    ));
                }
            }
        }
    }

    fn read(&mut self, file: FileId, span: Span) -> Result<Vec<u8>, Undecoded> {
        if span.len as usize > self.room {
            return Err(Undecoded::OverLimit);
        }
        let reader = match self.open_file.take() {
            Some((open, reader)) if open == file => reader,
            _ => self.game.build.inventory.files[file].open()?,
        };
        let bytes = reader.read(span);
        self.open_file = Some((file, reader));
        Ok(bytes?)
    }
}

/// Returns `None` if the samples would take more than `room` bytes.
fn decode_within(mut decoder: Decoder<&[u8]>, room: usize) -> Result<Option<Clip>, DecodeError> {
    let mut clip = Clip { channel_count: decoder.channel_count(), samples: Vec::new() };
    while let Some(frames) = decoder.next_frames()? {
        clip.samples.extend(frames.interleaved());
        if size_of_val(clip.samples.as_slice()) > room {
            return Ok(None);
        }
    }
    Ok(Some(clip))
}
