//! Says what files hold: resources, scripts and patches, before any name is resolved.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::{FileId, Hides, Origin, Place, Platform};
use crate::audio::{Measurement, Signature};
use crate::formats::coding::Coding;
use crate::formats::container::Edition;
use crate::formats::osbd::{Kind, Record};
use crate::formats::recording::LoopPoints;
use crate::formats::sndd::Audio;
use crate::formats::{Field, Name, Span, patch, referrers, script};

/// Tells one resource from all others of a run, whatever their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResourceId {
    pub file: FileId,
    pub number: u32,
}

impl ResourceId {
    pub fn only_one_in(file: FileId) -> Self {
        Self { file, number: 0 }
    }
}

/// Tells one decoded record from all others. OSBDs that share their bytes have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordId(pub ResourceId);

/// Represents an ambient, impulse or group.
#[derive(Clone, Debug)]
pub struct Osbd {
    pub id: ResourceId,
    /// The name includes the tag.
    pub name: Name,
    pub origin: Origin,
    pub place: Place,
    /// Holds the file that the spans of `stated_kind` and `record` are in.
    pub data_file: FileId,
    pub stated_kind: Option<Field<Kind>>,
    pub version: Option<u32>,
    /// An OSBD that cannot be decoded has no record.
    pub record: Option<Arc<Record>>,
    pub record_id: RecordId,
    /// Says where its spans lead, if it is the result of patches.
    pub trace: Option<Arc<Trace>>,
}

/// Says how the spans of a patched record lead back to the patches, and to the original's
/// `data_file`.
#[derive(Debug)]
pub struct Trace {
    pub map: patch::SourceMap,
    /// Holds the patches that changed it, by the numbers that `map` knows them by.
    pub patches: BTreeMap<usize, FileId>,
}

impl Trace {
    fn place(&self, span: Span, data_file: FileId) -> Place {
        match self.map.origin(span) {
            patch::Origin::Original(span) => data_file.at(span),
            patch::Origin::Patch(edit) => self.patches[&edit.patch].at(edit.span),
        }
    }
}

impl Osbd {
    /// Returns an OSBD of which only the name is known.
    pub fn named(id: ResourceId, name: Name, origin: Origin, span: Span) -> Self {
        Self {
            id,
            name,
            origin,
            place: id.file.at(span),
            data_file: id.file,
            stated_kind: None,
            version: None,
            record: None,
            record_id: RecordId(id),
            trace: None,
        }
    }

    /// Returns what its 4CC says, or else its suffix.
    pub fn kind(&self) -> Option<Kind> {
        self.stated_kind.map(|kind| kind.value).or_else(|| Kind::of_suffix(&self.name))
    }

    /// Returns the place of a span of its record.
    pub fn at(&self, span: Span) -> Place {
        let Some(trace) = &self.trace else { return self.data_file.at(span) };
        if self.stated_kind.is_some_and(|kind| kind.span == span) {
            return self.place;
        }
        trace.place(span, self.data_file)
    }
}

#[derive(Debug)]
pub struct Sound {
    pub id: ResourceId,
    /// The name includes the tag.
    pub name: Name,
    pub origin: Origin,
    pub place: Place,
    /// Covers the instance, or a source's description of its audio, in the same file.
    pub header: Span,
    /// It is `None` if the description cannot be read.
    pub audio: Option<Audio>,
    /// It is `None` if the audio is not at hand, as for a sound of an index.
    pub samples: Option<Samples>,
    pub hearing: Hearing,
    /// Holds its recording's loop points, if they leave a part of it out. No SNDD keeps them.
    pub loop_points: Option<Box<LoopPoints>>,
    /// Holds the platform whose form it has.
    pub platform: Option<Platform>,
}

/// Says where a sound's audio lies, and how it is coded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Samples {
    pub place: Place,
    pub coding: Coding,
}

/// Says what is known of a sound's samples.
#[derive(Debug)]
pub enum Hearing {
    NotDecoded,
    /// A fault of its layer says why.
    Undecodable,
    /// The measurement is boxed, as most of a game's sounds are never decoded.
    Measured(Box<Measurement>),
    /// An index keeps only the signature.
    Indexed(Signature),
}

impl Sound {
    /// Returns a SNDD of which only the name is known.
    pub fn named(id: ResourceId, name: Name, origin: Origin, span: Span) -> Self {
        let place = id.file.at(span);
        Self {
            id,
            name,
            origin,
            place,
            header: span,
            audio: None,
            samples: None,
            hearing: Hearing::NotDecoded,
            loop_points: None,
            platform: None,
        }
    }

    pub fn measurement(&self) -> Option<&Measurement> {
        match &self.hearing {
            Hearing::Measured(measurement) => Some(measurement),
            _ => None,
        }
    }

    /// Returns the digest and loudness of its audio, if that was decoded now or for an index.
    pub fn signature(&self) -> Option<Signature> {
        match &self.hearing {
            Hearing::Measured(measured) => {
                Some(Signature { digest: measured.digest, loudness: measured.loudness })
            }
            Hearing::Indexed(signature) => Some(*signature),
            Hearing::NotDecoded | Hearing::Undecodable => None,
        }
    }

    pub fn header_place(&self) -> Place {
        self.place.file.at(self.header)
    }
}

/// Represents a resource that names ambients or impulses, such as a door.
#[derive(Debug)]
pub struct Referrer {
    pub id: ResourceId,
    /// The name includes the tag.
    pub name: Name,
    pub origin: Origin,
    /// Holds the file that the spans in `content` are in.
    pub data_file: FileId,
    pub content: referrers::Referrer,
    /// This is set if patches made it.
    pub trace: Option<Box<Trace>>,
}

impl Referrer {
    /// Returns the place of a span of its content.
    pub fn at(&self, span: Span) -> Place {
        self.trace
            .as_ref()
            .map_or(self.data_file.at(span), |trace| trace.place(span, self.data_file))
    }

    /// Tells whether its file gives it a name. We call the others by their numbers.
    pub fn has_name(&self) -> bool {
        self.name.first().is_some_and(u8::is_ascii_uppercase)
    }

    /// Tells whether it is a collection of objects, of which each level has its own under one name.
    pub fn is_collection(&self) -> bool {
        referrers::ReferrerKind::of_name(&self.name) == Some(referrers::ReferrerKind::Objects)
    }
}

#[derive(Debug, Default)]
pub struct Resources {
    pub osbds: Vec<Osbd>,
    pub sounds: Vec<Sound>,
    pub referrers: Vec<Referrer>,
}

impl Resources {
    pub fn is_empty(&self) -> bool {
        self.osbds.is_empty() && self.sounds.is_empty() && self.referrers.is_empty()
    }
}

impl From<Osbd> for Resources {
    fn from(osbd: Osbd) -> Self {
        Self { osbds: vec![osbd], ..Self::default() }
    }
}

impl From<Sound> for Resources {
    fn from(sound: Sound) -> Self {
        Self { sounds: vec![sound], ..Self::default() }
    }
}

impl From<Referrer> for Resources {
    fn from(referrer: Referrer) -> Self {
        Self { referrers: vec![referrer], ..Self::default() }
    }
}

#[derive(Debug)]
pub struct Script {
    pub id: ResourceId,
    /// The name is `folder/file.bsl`, in lower case: the game ignores the case of file names.
    pub name: Name,
    pub origin: Origin,
    pub content: script::Script,
    pub detail: Detail,
}

/// Says how much is known of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Its file could not be read.
    Nothing,
    /// An index of version 1 holds only its declarations, its strings and the sounds it plays.
    Outline,
    Full,
}

impl Script {
    pub fn folder(&self) -> &[u8] {
        self.name.split(|&byte| byte == b'/').next().unwrap_or(&self.name)
    }

    pub fn at(&self, span: Span) -> Place {
        self.id.file.at(span)
    }
}

#[derive(Debug)]
pub struct Patch {
    pub file: FileId,
    /// Holds the name of the resource that it edits, with its tag.
    pub target: Name,
    pub origin: Origin,
    /// A file that could not be read has no content.
    pub content: Option<patch::Patch>,
    /// Says what it may hide if it is not applied: an OSBD's links, a referrer's plays, or nothing.
    pub hides: Hides,
}

#[derive(Debug)]
pub struct LevelFile {
    pub file: FileId,
    pub origin: Origin,
    pub edition: Edition,
    pub file_name: String,
    /// Says what follows `level<N>_`. It is `None` if the game would not take the file for a level.
    pub suffix: Option<String>,
    pub folder: PathBuf,
}

/// Says what OSBDs, SNDDs, referrers and scripts have in common.
pub trait Named {
    fn id(&self) -> ResourceId;
    fn name(&self) -> &Name;
    fn origin(&self) -> Origin;

    /// Tells whether it is a sound or may play one. Most referrers, such as a silent animation, do
    /// not bear on sound.
    fn bears_on_sound(&self) -> bool;
}

macro_rules! impl_named {
    ($type:ty, $bears_on_sound:expr) => {
        impl Named for $type {
            fn id(&self) -> ResourceId {
                self.id
            }

            fn name(&self) -> &Name {
                &self.name
            }

            fn origin(&self) -> Origin {
                self.origin
            }

            fn bears_on_sound(&self) -> bool {
                $bears_on_sound(self)
            }
        }
    };
}

impl_named!(Osbd, |_| true);
impl_named!(Sound, |_| true);
impl_named!(Script, |_| true);
impl_named!(Referrer, |referrer: &Referrer| !referrer.content.plays.is_empty());
