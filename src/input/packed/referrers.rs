//! The resources of one container that name sounds.

use std::rc::Rc;

use super::stores::{Store, Stores};
use super::{Class, Container, Instance};
use crate::formats::container::Extent;
use crate::formats::referrers::templates::{self, Animation};
use crate::formats::referrers::{self as format, ReferrerFault, bina};
use crate::formats::{Fault, Name};
use crate::input::source::FileId;
use crate::input::{Defect, Referrer, Unit};

/// An instance whose names lie outside the data block: a TRAM, or else a BINA.
struct Pointer<'a> {
    instance: &'a Instance<'a>,
    extent: Extent,
    animation: Option<Animation>,
}

pub fn read(container: &Container<'_>, stores: &mut Stores, unit: &mut Unit) -> Result<(), Fault> {
    let (mut animations, mut binaries) = (Vec::new(), Vec::new());
    for instance in container.instances.iter().filter(|it| it.class.is_referrer()) {
        let Some(bytes) = container.bytes(instance) else {
            unit.has_unread_plays = true;
            continue;
        };
        let pointer = |extent, animation| Pointer { instance, extent, animation };
        let read = match instance.class {
            Class::Template(it)
                if it.tag == templates::ONGS && instance.name != templates::GAME_SETTINGS =>
            {
                continue;
            }
            Class::Template(it) => {
                it.parse(bytes).ok().map(|content| add(instance, unit.file, content, unit))
            }
            Class::Animation => Animation::parse(bytes).ok().map(|it| match it.sounds {
                Some(extent) => animations.push(pointer(extent, Some(it))),
                None => add(instance, unit.file, format::Referrer::default(), unit),
            }),
            _ => Extent::parse(bytes, 8).map(|extent| binaries.push(pointer(extent, None))),
        };
        if read.is_none() {
            let fault = Fault::at(instance.descriptor.size_field(), format::TooSmall);
            report(instance, unit.file, fault.into(), unit);
        }
    }
    follow(&animations, |extent| stores.raw(extent), unit)?;
    follow(&binaries, |extent| stores.records(extent), unit)
}

fn follow(
    pointers: &[Pointer<'_>],
    store: impl FnOnce(Extent) -> Option<Rc<Store>>,
    unit: &mut Unit,
) -> Result<(), Fault> {
    let Some(store) = pointers.first().and_then(|first| store(first.extent)) else {
        unit.has_unread_plays |= !pointers.is_empty();
        return Ok(());
    };
    let mut budget = store.budget();
    let mut wanted = Vec::new();
    for pointer in pointers {
        let Pointer { instance, extent, animation } = *pointer;
        match extent.within(store.block) {
            Some(span) if budget.spend(span.len, extent.size.span, unit) => {
                wanted.push((pointer, span))
            }
            Some(_) => unit.has_unread_plays = true,
            None if animation.is_some() || bina::is_named_as_referrer(instance.name) => {
                let problem = format!(
                    "its data passes the end of {} ({} bytes)",
                    store.name, store.block.len
                );
                let fault = Fault::new(store.field_at_fault(extent), "too large", problem);
                report(instance, unit.file, fault.into(), unit);
            }
            None => {}
        }
    }
    let ranges = store.reader.read_ranges(wanted.iter().map(|it| it.1))?;
    for (&Pointer { instance, extent, animation }, span) in wanted {
        if let Some(animation) = animation {
            add(instance, store.file, animation.read_sounds(ranges.get(span)), unit);
            continue;
        }
        let Some(format::Parsed { referrer: content, fault }) =
            bina::parse(instance.name, ranges.get(span))
        else {
            continue;
        };
        match fault {
            None => {}
            Some(ReferrerFault::Damaged(fault)) if span.len == 0 => {
                let span = extent.size.span;
                report(
                    instance,
                    unit.file,
                    Fault::new(span, "size: 0", fault.to_string()).into(),
                    unit,
                );
            }
            Some(fault) => report(instance, store.file, fault, unit),
        }
        add(instance, store.file, content, unit);
    }
    Ok(())
}

fn add(instance: &Instance<'_>, data_file: FileId, content: format::Referrer, unit: &mut Unit) {
    let name = instance.name.into();
    unit.referrers.push(Referrer { name, data_file, content });
}

fn report(instance: &Instance<'_>, file: FileId, fault: ReferrerFault, unit: &mut Unit) {
    unit.flaw_at(Some(&Name::from(instance.name)), file.at(fault.span()), Defect::Referrer(fault));
    unit.has_unread_plays = true;
}
