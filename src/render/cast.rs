//! Gathers the groups and the audio that one mix may draw on.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::{Cause, Silence};
use crate::audio::mix::{Clip, Part, Pool};
use crate::audio::{DecodeError, Decoder};
use crate::failure::Failure;
use crate::formats::osbd::{Kind, Record};
use crate::formats::{Name, Span};
use crate::game::{Dangling, Game, Link, Space, draw};
use crate::input::{FileId, LayerKind, Osbd, ReadError, Reader, ResourceId, Samples, Sound};
use crate::limits::{self, RENDER_AUDIO_BYTES};

pub struct Cast<'g, 'a> {
    pub game: &'g Game<'a>,
    pub parts: Vec<(Part, &'a Osbd)>,
    pub sounds: Vec<&'a Sound>,
    /// One for each name.
    pub silences: Vec<Silence>,
    silent_names: HashSet<Name>,
    clips: HashMap<ResourceId, Option<Rc<Clip>>>,
    /// The last file that was read. Opening one in a zip unpacks all of it.
    open_file: Option<(FileId, Reader)>,
    /// How many more bytes of decoded audio may be held.
    room: usize,
}

/// Why a sound was not decoded.
enum Undecoded {
    Silent(Cause),
    OverLimit,
}

impl From<ReadError> for Undecoded {
    fn from(error: ReadError) -> Self {
        Self::Silent(Cause::Unreadable(error.to_string()))
    }
}

impl<'g, 'a> Cast<'g, 'a> {
    pub fn new(game: &'g Game<'a>) -> Self {
        Self {
            game,
            parts: Vec::new(),
            sounds: Vec::new(),
            silences: Vec::new(),
            silent_names: HashSet::default(),
            clips: HashMap::default(),
            open_file: None,
            room: RENDER_AUDIO_BYTES as usize,
        }
    }

    pub fn note(&mut self, name: &Name, cause: Cause) {
        if self.silent_names.insert(name.clone()) {
            self.silences.push(Silence { name: name.clone(), cause });
        }
    }

    /// The record, if the game can play it.
    pub fn record_of(&mut self, osbd: &'a Osbd) -> Option<&'a Record> {
        let cause = match (osbd.record.as_deref(), osbd.origin.level) {
            (Some(record), 0) => return Some(record),
            (Some(_), level) => Cause::OutsideLevel0(level),
            (None, _) => Cause::Undecoded,
        };
        self.note(&osbd.name, cause);
        None
    }

    /// The group that an ambient or impulse names for a part.
    pub fn linked_pool(
        &mut self,
        owner: &'a Osbd,
        part: Part,
    ) -> Result<Option<Pool<'a>>, Failure> {
        let mut links = owner.record.iter().flat_map(|record| Link::all_of(owner, record));
        let Some(link) = links.find(|link| link.field == part.key()) else { return Ok(None) };
        match self.game.osbd(Kind::Group, link.key()) {
            Some(group) => self.pool(group, part),
            None => {
                self.note_dangling(&link);
                Ok(None)
            }
        }
    }

    /// A group, with the audio of each permutation that can be drawn.
    pub fn pool(&mut self, osbd: &'a Osbd, part: Part) -> Result<Option<Pool<'a>>, Failure> {
        let Some(record @ Record::Group(group)) = self.record_of(osbd) else { return Ok(None) };
        if group.permutations.value.is_empty() {
            self.note(&osbd.name, Cause::EmptyGroup);
        }
        let clips = Link::all_of(osbd, record).map(|link| self.linked_clip(&link));
        let clips = clips.collect::<Result<_, _>>()?;
        self.parts.push((part, osbd));
        Ok(Some(Pool::new(&osbd.name, group, draw::chances(group), clips)))
    }

    fn linked_clip(&mut self, link: &Link<'a>) -> Result<Option<Rc<Clip>>, Failure> {
        match self.game.sound(&link.name.value) {
            _ if link.chance == Some(0.0) => {}
            _ if link.key().is_empty() => self.note(&link.owner.name, Cause::Unnamed),
            Some(copies) => return self.decode(copies.first()),
            None => self.note_dangling(link),
        }
        Ok(None)
    }

    fn note_dangling(&mut self, link: &Link<'a>) {
        let key = link.key();
        let asker = link.owner.name.clone();
        let cause = match self.game.judge_link(link) {
            _ if link.space == Space::Sound && self.game.other_platform_has(key) => {
                Cause::OnOtherPlatform(asker)
            }
            Some(Dangling::Outside) => Cause::Outside,
            Some(Dangling::Unchecked) => Cause::Unchecked,
            Some(Dangling::Missing) | None => Cause::Missing(asker),
        };
        let name = match link.space {
            Space::Sound => [b"SNDD", key].concat(),
            Space::Osbd(kind) => [b"OSBD", key, kind.suffix().as_bytes()].concat(),
        };
        self.note(&name.as_slice().into(), cause);
    }

    /// `None` if it has no audio that we can play.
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
            Err(Undecoded::Silent(cause)) => {
                self.note(&sound.name, cause);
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
                Cause::InIndex
            } else {
                Cause::Undecoded
            }));
        };
        let mut coded = self.read(place.file, place.span)?;
        let mut damage = None;
        loop {
            let decoder = Decoder::new(coding, coded.len() as u32, coded.as_slice());
            match decoder.and_then(|decoder| decode_within(decoder, self.room)) {
                Ok(clip) => {
                    if let Some(fault) = damage {
                        self.note(&sound.name, Cause::CutShort(fault));
                    }
                    return clip.ok_or(Undecoded::OverLimit);
                }
                // The game plays what comes before the damage.
                Err(DecodeError::Data { offset, fault }) if damage.is_none() => {
                    damage = Some(fault);
                    coded.truncate(offset as usize);
                }
                Err(_) => {
                    return Err(Undecoded::Silent(damage.map_or(Cause::Undecoded, Cause::BadData)));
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

/// `None` if the samples would take more than `room` bytes.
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
