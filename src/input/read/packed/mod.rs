//! Reads level files and `.oni` files: the tables first, then only the instances that concern
//! sound.

mod level;
mod osbds;
mod overlaps;
mod referrers;
mod single;
mod sounds;
mod stores;

use foldhash::HashSet;

use super::FileAtHand;
use crate::formats::container::{self, Descriptor, Edition, Form, Header};
use crate::formats::referrers::templates::{self, Template};
use crate::formats::{Bytes, Fault, Span, Tag, sndd};
use crate::input::storage::Ranges;
use crate::input::{
    FileFault, FileFaultKind, FileForm, Hides, Noted, Platform, ReadError, Reader, Reason,
    ResourceId, Resources,
};
pub use level::read_level;
pub use single::read_single;
use stores::{Region, Stores};

/// An OSBD or BINA holds only the preamble, a size and an offset.
const POINTER_BYTES: u32 = 16;

/// Names a kind of instance that concerns sound.
#[derive(Clone, Copy)]
enum Class {
    Osbd,
    Sound,
    Binary,
    Animation,
    Template(&'static Template),
}

impl Class {
    // Runs for every row of every instance table, and a mere hint leaves it a call.
    #[inline(always)]
    fn of(tag: Tag) -> Option<Self> {
        match &tag.0 {
            b"OSBD" => Some(Self::Osbd),
            b"SNDD" => Some(Self::Sound),
            b"BINA" => Some(Self::Binary),
            b"TRAM" => Some(Self::Animation),
            _ => Template::of(tag).map(Self::Template),
        }
    }

    fn is_referrer(self) -> bool {
        !matches!(self, Self::Osbd | Self::Sound)
    }

    /// Returns how much of an instance is read.
    fn bytes(self) -> u32 {
        match self {
            Self::Osbd | Self::Binary => POINTER_BYTES,
            Self::Sound => sndd::LONG_BYTES,
            Self::Animation => templates::TRAM_BYTES,
            Self::Template(template) => template.bytes(),
        }
    }

    /// Returns what is left unread when an instance of this class cannot be decoded.
    fn hides(self) -> Hides {
        match self {
            Self::Sound => Hides::Content,
            Self::Osbd => Hides::Links,
            Self::Binary | Self::Animation | Self::Template(_) => Hides::Plays,
        }
    }
}

/// Represents an instance that concerns sound.
struct Instance<'a> {
    class: Class,
    descriptor: Descriptor<'a>,
    name: &'a [u8],
    name_span: Span,
    /// Covers the part that is read. It is `None` if the descriptor points outside the data block.
    data: Option<Span>,
}

/// Represents one container, with the instances that concern sound in memory.
struct Container<'a> {
    at_hand: FileAtHand,
    edition: Edition,
    instances: Vec<Instance<'a>>,
    data: Ranges,
}

impl Container<'_> {
    fn bytes(&self, instance: &Instance<'_>) -> Option<Bytes<'_>> {
        Some(self.data.get(instance.data?))
    }

    fn id_of(&self, instance: &Instance<'_>) -> ResourceId {
        ResourceId { file: self.at_hand.file, number: instance.descriptor.index }
    }

    /// Returns a fault that keeps an instance from being decoded.
    fn fault_of(&self, instance: &Instance<'_>, span: Span, kind: FileFaultKind) -> FileFault {
        self.at_hand.fault_of(instance.name, span, kind, instance.class.hides())
    }

    fn too_small(&self, instance: &Instance<'_>) -> FileFault {
        let fault = instance.descriptor.too_small();
        self.fault_of(instance, fault.span, FileFaultKind::Container(fault))
    }
}

/// Says why nothing could be had of a container.
enum ContainerError {
    Unreadable(ReadError),
    Damaged(Fault),
}

impl From<ReadError> for ContainerError {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error)
    }
}

impl From<Fault> for ContainerError {
    fn from(fault: Fault) -> Self {
        Self::Damaged(fault)
    }
}

impl ContainerError {
    fn into_fault(self, at_hand: FileAtHand, hides: Hides) -> FileFault {
        match self {
            Self::Unreadable(error) => at_hand.fault(
                Span::NONE,
                FileFaultKind::Unreadable(FileForm::Container, error),
                hides,
            ),
            Self::Damaged(fault) => {
                at_hand.fault(fault.span, FileFaultKind::Container(fault), hides)
            }
        }
    }
}

fn read_header(reader: &Reader, form: Form) -> Result<Header, ContainerError> {
    let head = reader.read_head(container::HEADER_BYTES)?;
    Ok(Header::parse(&head, reader.len(), form)?)
}

/// Says what was made of the instances of one class.
struct ClassReading<'a, T> {
    resources: Vec<T>,
    faults: Vec<FileFault>,
    /// Holds the data that they have outside the data block.
    regions: Vec<Region<'a>>,
}

impl<T> Default for ClassReading<'_, T> {
    fn default() -> Self {
        Self { resources: Vec::new(), faults: Vec::new(), regions: Vec::new() }
    }
}

struct Unpacked {
    resources: Resources,
    faults: Vec<FileFault>,
    skipped: Vec<(Reason, Hides)>,
}

fn read_instances(container: &Container<'_>, stores: &Stores) -> Result<Unpacked, ReadError> {
    let has_known_referrers = !matches!(container.edition, Edition::Unknown(_));
    let osbds = osbds::read(container, stores)?;
    let sounds = sounds::read(container, stores);
    let referrers = if has_known_referrers {
        referrers::read(container, stores)?
    } else {
        ClassReading::default()
    };

    let mut skipped = Vec::new();
    if Platform::of(container.edition).is_none() && !sounds.resources.is_empty() {
        skipped.push((Reason::Noted(Noted::SoundsByNameAlone), Hides::Nothing));
    }
    let resources = Resources {
        osbds: osbds.resources,
        sounds: sounds.resources,
        referrers: referrers.resources,
    };
    let mut regions = osbds.regions;
    regions.extend(sounds.regions.into_iter().chain(referrers.regions));
    let overlaps = overlaps::find(container.at_hand, regions);
    let mut faults = osbds.faults;
    faults.extend(sounds.faults.into_iter().chain(referrers.faults).chain(overlaps));
    if !has_known_referrers {
        let kind = FileFaultKind::UnknownEdition(container.edition);
        faults.push(container.at_hand.fault(container::CHECKSUM_FIELD, kind, Hides::Nothing));
        if container.instances.iter().any(|instance| instance.class.is_referrer()) {
            skipped.push((Reason::Noted(Noted::ReferrersOfUnknownEdition), Hides::Plays));
        }
    }
    Ok(Unpacked { resources, faults: once_per_companion(faults), skipped })
}

/// A missing file is one fault, at the first instance that needs it.
fn once_per_companion(mut faults: Vec<FileFault>) -> Vec<FileFault> {
    let mut reported = HashSet::default();
    faults.retain(|fault| match &fault.kind {
        FileFaultKind::MissingCompanion(missing) => reported.insert(missing.file_name.clone()),
        _ => true,
    });
    faults
}
