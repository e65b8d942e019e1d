//! Reads level files and `.oni` files: the tables first, then only the instances that concern sound.

mod records;
mod referrers;
mod stores;

use super::plan::LevelJob;
use super::source::{Files, Ranges, Reader, SourceFile};
use super::{Defect, Gap, LevelFile, Note, Platform, Unit};
use crate::formats::container::{self, Descriptor, Edition, Form, Header, Preamble, Tables};
use crate::formats::osbd::Kind;
use crate::formats::referrers::templates::{self, Template};
use crate::formats::{Bytes, Malformed, Name, Span, Tag, sndd};
use stores::Stores;

/// More bad descriptors than this have one cause, such as a wrong block size.
const SEPARATE_FAULTS: usize = 3;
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

fn read_header(reader: &Reader, form: Form) -> Result<Header, Malformed> {
    let head = reader.read(Span::new(0, reader.len()).first(container::HEADER_BYTES))?;
    Header::parse(&head, reader.len(), form)
}

pub fn read_level(job: &LevelJob, files: &Files, unit: &mut Unit) {
    unit.origin.is_plugin = !job.suffix.as_ref().is_some_and(|it| it.eq_ignore_ascii_case("Final"));
    if let Err(fault) = try_read_level(job, files, unit) {
        unit.flaw(None, fault.span, Defect::Container(fault));
        unit.gap = Some(Gap::OwnLevel);
    }
}

fn try_read_level(job: &LevelJob, files: &Files, unit: &mut Unit) -> Result<(), Malformed> {
    let file = &files[unit.file];
    let reader = file.open()?;
    let header = read_header(&reader, Form::Level)?;
    let (edition, folder) = (header.edition, job.folder.clone());
    unit.level_file = Some(LevelFile { edition, folder });
    unit.holds_audio_for(Platform::of(edition));

    let parts = [header.descriptors, header.name_entries, header.name_block];
    let ranges = reader.read_ranges(parts)?;
    let [descriptors, name_entries, names] = parts.map(|part| ranges.get(part));
    let tables = Tables::new(descriptors, name_entries, names);
    let (instances, mut faults) = select(&tables, &header, unit);
    // Misread names would look unsorted too.
    if faults.is_empty() {
        match tables.check_name_order() {
            Ok(None) => {}
            Ok(Some(unsorted)) => unit.flaw(None, unsorted.later.span, Defect::Unsorted(unsorted)),
            Err(fault) => faults.push((None, fault)),
        }
    }
    if let [(_, first), rest @ ..] = faults.as_mut_slice()
        && rest.len() >= SEPARATE_FAULTS
    {
        first.problem += &format!(", and {} more descriptors are bad", rest.len());
        faults.truncate(1);
    }
    for (name, fault) in faults {
        unit.flaw(name.as_ref(), fault.span, Defect::Container(fault));
    }

    let data = reader.read_ranges(instances.iter().filter_map(|it| it.data))?;
    let container = Container { edition, instances, data };
    check_preambles(&container, job.suffix.as_deref(), unit);
    let mut stores = Stores::of_level(job, edition, files, file);
    read_instances(&container, &mut stores, file, unit)
}

type NamedFault = (Option<Name>, Malformed);

/// Checks every descriptor, and keeps those that concern sound.
fn select<'a>(
    tables: &Tables<'a>,
    header: &Header,
    unit: &mut Unit,
) -> (Vec<Instance<'a>>, Vec<NamedFault>) {
    let (mut instances, mut faults) = (Vec::new(), Vec::new());
    for descriptor in tables.descriptors().filter(|it| !it.is_placeholder()) {
        let class = Class::of(descriptor.tag());
        // An unnamed OSBD or SNDD is out of every link's reach; an unnamed door still plays.
        let class = class.filter(|class| descriptor.is_named() || class.is_referrer());
        let Some(class) = class else {
            faults.extend(
                tables.check_bounds(descriptor, header.data_block).err().map(|it| (None, it)),
            );
            continue;
        };
        match tables.tagged_name(descriptor) {
            Ok(name) => {
                let data = descriptor.data(header.data_block);
                instances.push(Instance {
                    class,
                    descriptor,
                    name: name.value,
                    name_span: name.span,
                    data: data.as_ref().ok().map(|data| data.first(class.bytes())),
                });
                faults.extend(data.err().map(|fault| (Some(name.value.into()), fault)));
            }
            Err(fault) => {
                faults.push((None, fault));
                match class.is_referrer() {
                    true => unit.has_unread_plays = true,
                    false => unit.gap = Some(Gap::OwnLevel),
                }
            }
        }
    }
    (instances, faults)
}

fn check_preambles(container: &Container<'_>, suffix: Option<&str>, unit: &mut Unit) {
    // The game may or may not take `FINAL` for `Final`, so either hash will do.
    let ids = suffix.map(|suffix| {
        let usual = if unit.origin.is_plugin { suffix } else { "Final" };
        [usual, suffix].map(|suffix| container::lev_id(unit.origin.level, suffix))
    });
    let mut wrong_level = None;
    for instance in &container.instances {
        let Some(Preamble { res_id, lev_id }) = container.bytes(instance).and_then(Preamble::parse)
        else {
            continue;
        };
        let index = instance.descriptor.index;
        let has_own_id = !instance.class.is_referrer() && !instance.descriptor.shares_data();
        if has_own_id && res_id.value != container::res_id(index) {
            let found = res_id.value;
            unit.flaw(
                Some(&instance.name.into()),
                res_id.span,
                Defect::WrongResId { found, index },
            );
        } else if let Some(ids) = ids.filter(|ids| !ids.contains(&lev_id.value)) {
            wrong_level.get_or_insert((lev_id, ids[0]));
        }
    }
    if let Some((lev_id, expected)) = wrong_level {
        let found = lev_id.value;
        unit.flaw(None, lev_id.span, Defect::WrongLevId { found, expected });
    }
}

fn read_instances(
    container: &Container<'_>,
    stores: &mut Stores,
    file: &SourceFile,
    unit: &mut Unit,
) -> Result<(), Malformed> {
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

fn try_read_single(file: &SourceFile, stem: &str, unit: &mut Unit) -> Result<(), Malformed> {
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
        Malformed::new(span.unwrap_or(Span::new(0x14, 4)), "no data", "the file holds no resource")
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
