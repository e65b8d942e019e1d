//! What files hold: resources, scripts and patches, before any name is resolved.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::{FileId, Hides, Origin, Place, Platform};
use crate::audio::{Measurement, Signature};
use crate::formats::coding::Coding;
use crate::formats::container::Edition;
use crate::formats::osbd::{Kind, Record};
use crate::formats::sndd::Audio;
use crate::formats::{Field, Name, Span, patch, referrers, script};

/// Tells one resource from all others of a run, whatever their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResourceId {
    /// The file that defines it.
    pub file: FileId,
    /// Its number in that file.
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

/// An ambient, impulse or group.
#[derive(Clone, Debug)]
pub struct Osbd {
    pub id: ResourceId,
    /// With its tag.
    pub name: Name,
    pub origin: Origin,
    /// Where it gets its name.
    pub place: Place,
    /// The file that the spans of `stated_kind` and `record` are in.
    pub data_file: FileId,
    pub stated_kind: Option<Field<Kind>>,
    pub version: Option<u32>,
    /// `None` if it cannot be decoded.
    pub record: Option<Arc<Record>>,
    pub record_id: RecordId,
    /// Where its spans lead, if it is the result of patches.
    pub trace: Option<Arc<Trace>>,
}

/// How the spans of a patched record lead back to the patches, and to the original's `data_file`.
#[derive(Debug)]
pub struct Trace {
    pub map: patch::SourceMap,
    /// The patches that changed it, by the numbers that `map` knows them by.
    pub patches: BTreeMap<usize, FileId>,
}

impl Osbd {
    /// An OSBD of which only the name is known.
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

    /// What its 4CC says, or else its suffix.
    pub fn kind(&self) -> Option<Kind> {
        self.stated_kind.map(|kind| kind.value).or_else(|| Kind::of_suffix(&self.name))
    }

    /// The place of a span of its record.
    pub fn at(&self, span: Span) -> Place {
        let Some(trace) = &self.trace else { return self.data_file.at(span) };
        if self.stated_kind.is_some_and(|kind| kind.span == span) {
            return self.place;
        }
        match trace.map.origin(span) {
            patch::Origin::Original(span) => self.data_file.at(span),
            patch::Origin::Patch(edit) => trace.patches[&edit.patch].at(edit.span),
        }
    }
}

/// A SNDD.
#[derive(Debug)]
pub struct Sound {
    pub id: ResourceId,
    /// With its tag.
    pub name: Name,
    pub origin: Origin,
    /// Where it gets its name.
    pub place: Place,
    /// The instance, or a source's description of its audio, in the same file.
    pub header: Span,
    /// `None` if its description cannot be read.
    pub audio: Option<Audio>,
    /// `None` also for a sound of an index.
    pub samples: Option<Samples>,
    pub hearing: Hearing,
    /// The platform whose form it has.
    pub platform: Option<Platform>,
}

/// Where a sound's audio lies, and how it is coded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Samples {
    pub place: Place,
    pub coding: Coding,
}

/// What is known of a sound's samples.
#[derive(Debug)]
pub enum Hearing {
    NotDecoded,
    /// A fault of its layer says why.
    Undecodable,
    /// Boxed, as most of a game's sounds are never decoded.
    Measured(Box<Measurement>),
    /// All that an index keeps.
    Indexed(Signature),
}

impl Sound {
    /// A SNDD of which only the name is known.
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
            platform: None,
        }
    }

    pub fn measurement(&self) -> Option<&Measurement> {
        match &self.hearing {
            Hearing::Measured(measurement) => Some(measurement),
            _ => None,
        }
    }

    /// The digest and loudness of its audio, if that was decoded now or for an index.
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

/// A resource that names ambients or impulses, such as a door.
#[derive(Debug)]
pub struct Referrer {
    pub id: ResourceId,
    /// With its tag.
    pub name: Name,
    pub origin: Origin,
    /// The file that the spans in `content` are in.
    pub data_file: FileId,
    pub content: referrers::Referrer,
}

impl Referrer {
    /// Whether its file gives it a name. We call the others by their numbers.
    pub fn has_name(&self) -> bool {
        self.name.first().is_some_and(u8::is_ascii_uppercase)
    }

    /// Whether it is a collection of objects, of which each level has its own under one name.
    pub fn is_collection(&self) -> bool {
        referrers::ReferrerKind::of_name(&self.name) == Some(referrers::ReferrerKind::Objects)
    }
}

/// The resources of one file.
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
    /// `folder/file.bsl`, in lower case: the game ignores the case of file names.
    pub name: Name,
    pub origin: Origin,
    pub content: script::Script,
    pub detail: Detail,
}

/// How much is known of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Its file could not be read.
    Nothing,
    /// What an index of version 1 holds: its declarations, its strings and the sounds it plays.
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

/// A `.oni-patch`.
#[derive(Debug)]
pub struct Patch {
    pub file: FileId,
    /// The name of the resource that it edits, with its tag.
    pub target: Name,
    pub origin: Origin,
    /// `None` if the file could not be read.
    pub content: Option<patch::Patch>,
    /// What it may hide if it is not applied: an OSBD's links, a referrer's plays, or nothing.
    pub hides: Hides,
}

/// A `.dat`.
#[derive(Debug)]
pub struct LevelFile {
    pub file: FileId,
    pub origin: Origin,
    pub edition: Edition,
    pub file_name: String,
    /// What follows `level<N>_`. `None` if the game would not take the file for a level.
    pub suffix: Option<String>,
    /// The real path of its folder.
    pub folder: PathBuf,
}

/// What OSBDs, SNDDs, referrers and scripts have in common.
pub trait Named {
    fn id(&self) -> ResourceId;
    fn name(&self) -> &Name;
    fn origin(&self) -> Origin;

    /// Most referrers, such as a silent animation, do not.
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
