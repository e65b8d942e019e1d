//! Reads level files and `.oni` files: the tables first, then only the instances that concern sound.

mod level;
mod records;
mod referrers;
mod single;
mod stores;

use super::source::{Ranges, Reader, SourceFile};
use super::{Defect, Note, Platform, Unit};
use crate::formats::container::{self, Descriptor, Edition, Form, Header};
use crate::formats::referrers::templates::{self, Template};
use crate::formats::{Bytes, Fault, Span, Tag, sndd};
pub use level::{mark_odd_editions, read_level};
pub use single::read_single;
use stores::Stores;

/// The preamble, a size and an offset: all of an OSBD or BINA.
const POINTER_BYTES: u32 = 16;

#[derive(Clone, Copy)]
enum Class {
    Osbd,
    Sound,
    Binary,
    Animation,
    Template(&'static Template),
}

impl Class {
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

    /// How much of an instance is read.
    fn bytes(self) -> u32 {
        match self {
            Self::Osbd | Self::Binary => POINTER_BYTES,
            Self::Sound => sndd::LONG_BYTES,
            Self::Animation => templates::TRAM_BYTES,
            Self::Template(template) => template.bytes(),
        }
    }
}

/// An instance that concerns sound.
struct Instance<'a> {
    class: Class,
    descriptor: Descriptor<'a>,
    name: &'a [u8],
    name_span: Span,
    /// The part that is read; `None` if the descriptor points outside the data block.
    data: Option<Span>,
}

/// One container, with the instances that concern sound in memory.
struct Container<'a> {
    edition: Edition,
    instances: Vec<Instance<'a>>,
    data: Ranges,
}

impl Container<'_> {
    fn bytes(&self, instance: &Instance<'_>) -> Option<Bytes<'_>> {
        Some(self.data.get(instance.data?))
    }
}

fn read_header(reader: &Reader, form: Form) -> Result<Header, Fault> {
    let head = reader.read(Span::new(0, reader.len()).first(container::HEADER_BYTES))?;
    Header::parse(&head, reader.len(), form)
}

fn read_instances(
    container: &Container<'_>,
    stores: &mut Stores,
    file: &SourceFile,
    unit: &mut Unit,
) -> Result<(), Fault> {
    let note = |text| Note::new(text, &file.path);
    records::read(container, stores, unit)?;
    if Platform::of(container.edition).is_none() && !unit.sounds.is_empty() {
        unit.notes.push(note(
            "SNDDs taken by name alone, as their form on this platform is not documented",
        ));
    }
    if let Edition::Unknown(_) = container.edition {
        unit.flaw(None, container::CHECKSUM_FIELD, Defect::UnknownEdition(container.edition));
        if container.instances.iter().any(|it| it.class.is_referrer()) {
            unit.notes.push(note("Resources that play sounds not checked, as their form on this platform is not documented"));
            unit.has_unread_plays = true;
        }
    } else {
        referrers::read(container, stores, unit)?;
    }
    stores.report_missing(unit);
    Ok(())
}
