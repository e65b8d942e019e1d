//! A `.oni`: one resource, named by its file.

use super::stores::Stores;
use super::{Class, Container, Instance, read_header, read_instances};
use crate::formats::container::{self, Form, Tables};
use crate::formats::osbd::Kind;
use crate::formats::{Bytes, Fault, Name, Span};
use crate::input::{Defect, Platform, SourceFile, Unit};

pub fn read_single(file: &SourceFile, unit: &mut Unit) {
    let stem = file.stem();
    let Err(fault) = try_read_single(file, &stem, unit) else {
        return;
    };
    // The file's name is the resource's, so it still counts as present.
    let name = Name::of_file("", &stem);
    let name = if name.starts_with(b"SNDD") || name.ends_with(b".aif") {
        unit.sounds.clear();
        unit.add_sound(Name::of_file("SNDD", &stem), Span::NONE).name.clone()
    } else if name.starts_with(b"OSBD") || Kind::of_suffix(&name).is_some() {
        unit.osbds.clear();
        unit.add_osbd(Name::of_file("OSBD", &stem), Span::NONE).name.clone()
    } else {
        unit.has_unread_plays = true;
        name
    };
    unit.flaw(Some(&name), fault.span, Defect::Container(fault));
}

fn try_read_single(file: &SourceFile, stem: &str, unit: &mut Unit) -> Result<(), Fault> {
    let reader = file.open()?;
    let header = read_header(&reader, Form::Single)?;
    let first_row = reader.read(header.descriptors.first(container::DESCRIPTOR_BYTES))?;
    let tables = Tables::new(
        Bytes::new(&first_row, header.descriptors.start),
        Bytes::default(),
        Bytes::default(),
    );
    let descriptor = tables.descriptors().next().filter(|it| !it.is_placeholder());
    let descriptor = descriptor.ok_or_else(|| {
        let span =
            Some(header.descriptors.first(container::DESCRIPTOR_BYTES)).filter(|it| it.len > 0);
        Fault::new(span.unwrap_or(Span::new(0x14, 4)), "no data", "the file holds no resource")
    })?;
    let Some(class) = Class::of(descriptor.tag()) else {
        return Ok(());
    };
    if let Class::Sound = class {
        unit.holds_audio_for(Platform::of(header.edition));
    }
    let name = Name::of_file(&descriptor.tag().to_string(), stem);
    let data = descriptor.data(header.data_block)?.first(class.bytes());
    let instance =
        Instance { class, descriptor, name: &name, name_span: descriptor.span(), data: Some(data) };
    let container = Container {
        edition: header.edition,
        instances: vec![instance],
        data: reader.read_ranges([data])?,
    };
    let mut stores = Stores::of_single(unit.file, reader, header.raw_block);
    read_instances(&container, &mut stores, file, unit)
}
