//! Reads a `.oni`, which holds one resource and names it by its file.

use super::stores::Stores;
use super::{Class, Container, ContainerError, Instance, read_header, read_instances};
use crate::formats::container::{self, Form, Tables};
use crate::formats::osbd::Kind;
use crate::formats::{Bytes, Fault, FaultKind, Name, Span};
use crate::input::read::{Content, FileAtHand, Reading};
use crate::input::{FileFault, Hides, Osbd, Platform, ResourceId, Resources, Sound, SourceFile};

const INSTANCE_COUNT_FIELD: Span = Span::new(0x14, 4);

#[derive(Debug, thiserror::Error)]
enum SingleFault {
    #[error("the file holds no resource")]
    Empty,
    #[error("it is a file that macOS leaves behind, and the installer takes it for a resource")]
    MacLeftover,
}

impl FaultKind for SingleFault {
    fn label(&self) -> String {
        "no data".into()
    }

    fn help(&self) -> Option<String> {
        matches!(self, Self::MacLeftover)
            .then(|| "Delete it: with such a file, the installer builds no level at all.".into())
    }
}

pub fn read_single(at_hand: FileAtHand, file: &SourceFile) -> Reading {
    let stem = file.stem();
    if stem.starts_with("._") {
        let error = ContainerError::Damaged(Fault::of_whole_file(SingleFault::MacLeftover));
        let fault = error.into_fault(at_hand, Hides::Nothing);
        return Reading::new(at_hand.origin, Content::Nothing, vec![fault]);
    }
    unpack(at_hand, file, &stem).unwrap_or_else(|error| by_name_alone(at_hand, &stem, error))
}

/// The file's name is the resource's, so one that cannot be read still counts as present.
fn by_name_alone(at_hand: FileAtHand, stem: &str, error: ContainerError) -> Reading {
    let id = ResourceId::only_one_in(at_hand.file);
    let as_written = Name::of_file("", stem);
    let (name, resource, hides);
    if as_written.starts_with(b"SNDD") || as_written.ends_with(b".aif") {
        name = Name::of_file("SNDD", stem);
        resource = Sound::named(id, name.clone(), at_hand.origin, Span::NONE).into();
        hides = Hides::Content;
    } else if as_written.starts_with(b"OSBD") || Kind::of_suffix(&as_written).is_some() {
        name = Name::of_file("OSBD", stem);
        resource = Osbd::named(id, name.clone(), at_hand.origin, Span::NONE).into();
        hides = Hides::Links;
    } else {
        name = as_written;
        resource = Resources::default();
        hides = Hides::Plays;
    }
    let fault = FileFault { resource: Some(name), ..error.into_fault(at_hand, hides) };
    Reading::new(at_hand.origin, Content::Resources(resource), vec![fault])
}

fn unpack(
    mut at_hand: FileAtHand,
    file: &SourceFile,
    stem: &str,
) -> Result<Reading, ContainerError> {
    let reader = file.open()?;
    let header = read_header(&reader, Form::Single)?;
    let row_span = header.descriptors.first(container::DESCRIPTOR_BYTES);
    let row = reader.read(row_span)?;
    let tables = Tables::new(Bytes::new(&row, row_span.start), Bytes::default(), Bytes::default());
    let Some(descriptor) = tables.descriptors().find(|descriptor| !descriptor.is_placeholder())
    else {
        let blamed = if row.is_empty() { INSTANCE_COUNT_FIELD } else { row_span };
        return Err(Fault::at(blamed, SingleFault::Empty).into());
    };
    let Some(class) = Class::of(descriptor.tag()) else {
        return Ok(Reading::new(at_hand.origin, Content::Nothing, Vec::new()));
    };
    if let Class::Sound = class {
        at_hand.origin = at_hand.origin.with_audio_for(Platform::of(header.edition));
    }
    let name = Name::of_file(&descriptor.tag().to_string(), stem);
    let data = descriptor.data(header.data_block)?.first(class.bytes());
    let instance =
        Instance { class, descriptor, name: &name, name_span: descriptor.span(), data: Some(data) };
    let container = Container {
        at_hand,
        edition: header.edition,
        instances: vec![instance],
        data: reader.read_ranges([data])?,
    };
    let stores = Stores::of_single(at_hand.file, reader, header.raw_block);
    let unpacked = read_instances(&container, &stores)?;
    let content = match unpacked.resources {
        none if none.is_empty() => Content::Nothing,
        resources => Content::Resources(resources),
    };
    Ok(Reading {
        origin: at_hand.origin,
        content,
        faults: unpacked.faults,
        skipped: unpacked.skipped,
    })
}
