//! Reads the resources of one container that name sounds.

use super::stores::{self, Store, Stores};
use super::{Class, ClassReading, Container, Instance};
use crate::formats::container::Extent;
use crate::formats::referrers::templates::{self, Animation};
use crate::formats::referrers::{self as format, ReferrerFault, TooSmall, bina};
use crate::formats::{Fault, FaultKind, Span};
use crate::input::{
    FileFault, FileFaultKind, FileId, Hides, MissingCompanion, ReadError, Referrer,
};

/// Represents an instance whose names lie outside the data block: a TRAM, or else a BINA.
#[derive(Clone, Copy)]
struct Pointer<'a> {
    instance: &'a Instance<'a>,
    extent: Extent,
    animation: Option<Animation>,
}

#[derive(Debug, thiserror::Error)]
#[error("its data passes the end of {store} ({store_len} bytes)")]
struct PastEnd {
    store: String,
    store_len: u32,
}

impl FaultKind for PastEnd {
    fn label(&self) -> String {
        "too large".into()
    }
}

/// Says what the instance itself holds.
enum Found {
    Names(format::Referrer),
    Pointer(Extent, Option<Animation>),
}

pub fn read<'a>(
    container: &'a Container<'_>,
    stores: &Stores,
) -> Result<ClassReading<'a, Referrer>, ReadError> {
    let mut decoded = ClassReading::default();
    let mut pointers = Vec::new();
    let own_file = container.at_hand.file;
    for instance in &container.instances {
        let Some(bytes) = container.bytes(instance) else { continue };
        let found = match instance.class {
            Class::Osbd | Class::Sound => continue,
            Class::Template(template)
                if template.tag == templates::ONGS && instance.name != templates::GAME_SETTINGS =>
            {
                continue;
            }
            Class::Template(template) => template.parse(bytes).map(Found::Names),
            Class::Animation => Animation::parse(bytes).map(|animation| match animation.sounds {
                Some(extent) => Found::Pointer(extent, Some(animation)),
                None => Found::Names(format::Referrer::default()),
            }),
            Class::Binary => {
                Extent::parse(bytes, 8).map(|extent| Found::Pointer(extent, None)).ok_or(TooSmall)
            }
        };
        match found {
            Ok(Found::Names(content)) => {
                decoded.resources.push(referrer(container, instance, own_file, content));
            }
            Ok(Found::Pointer(extent, animation)) => {
                pointers.push(Pointer { instance, extent, animation });
            }
            Err(too_small) => {
                let fault = Fault::at(instance.descriptor.size_field(), too_small);
                decoded.faults.push(damage(container, instance, fault));
            }
        }
    }
    let (animations, binaries): (Vec<_>, Vec<_>) =
        pointers.into_iter().partition(|pointer| pointer.animation.is_some());
    for part in [
        follow(container, &animations, stores.raw())?,
        follow(container, &binaries, stores.records())?,
    ] {
        decoded.resources.extend(part.resources);
        decoded.faults.extend(part.faults);
    }
    Ok(decoded)
}

/// Reads the data that `pointers` have in one store.
fn follow<'a>(
    container: &Container<'_>,
    pointers: &[Pointer<'_>],
    store: Result<&Store, &MissingCompanion>,
) -> Result<ClassReading<'a, Referrer>, ReadError> {
    let mut decoded = ClassReading::default();
    let store = match store {
        Ok(store) => store,
        Err(companion) => {
            let needed_by = pointers.first().map(|first| first.extent);
            let missing =
                needed_by.map(|extent| stores::missing(container.at_hand, companion, extent));
            decoded.faults.extend(missing);
            return Ok(decoded);
        }
    };
    let mut inside: Vec<(Pointer<'_>, Span)> = Vec::new();
    for &pointer in pointers {
        if let Some(span) = pointer.extent.within(store.block) {
            inside.push((pointer, span));
        } else if pointer.animation.is_some() || bina::is_named_as_referrer(pointer.instance.name) {
            let past_end = PastEnd { store: store.name.clone(), store_len: store.block.len };
            let fault = Fault::at(store.field_at_fault(pointer.extent), past_end);
            decoded.faults.push(damage(container, pointer.instance, fault));
        }
    }
    let affordable = store.affordable(inside.iter().map(|(_, span)| span.len));
    if let Some((unread, _)) = inside.get(affordable) {
        decoded.faults.push(stores::over_budget(container.at_hand, unread.extent, Hides::Plays));
    }
    inside.truncate(affordable);

    let ranges = store.reader.read_ranges(inside.iter().map(|&(_, span)| span))?;
    for (Pointer { instance, extent, animation }, span) in inside {
        let parsed = match animation {
            Some(animation) => {
                format::Parsed { referrer: animation.read_sounds(ranges.get(span)), fault: None }
            }
            None => match bina::parse(instance.name, ranges.get(span)) {
                Some(parsed) => parsed,
                None => continue,
            },
        };
        decoded.faults.extend(parsed.fault.map(|fault| match fault {
            // There are no bytes to point at, so the size is to blame.
            ReferrerFault::Damaged(_) if span.len == 0 => {
                damage(container, instance, Fault::at(extent.size.span, TooSmall))
            }
            fault => {
                let place = store.file.at(fault.span());
                FileFault { place, ..container.fault_of(instance, place.span, fault.into()) }
            }
        }));
        decoded.resources.push(referrer(container, instance, store.file, parsed.referrer));
    }
    Ok(decoded)
}

fn referrer(
    container: &Container<'_>,
    instance: &Instance<'_>,
    data_file: FileId,
    content: format::Referrer,
) -> Referrer {
    let id = container.id_of(instance);
    let origin = container.at_hand.origin;
    Referrer { id, name: instance.name.into(), origin, data_file, content, trace: None }
}

/// Returns a fault in the instance's own bytes or descriptor.
fn damage(container: &Container<'_>, instance: &Instance<'_>, fault: Fault) -> FileFault {
    container.fault_of(instance, fault.span, FileFaultKind::DamagedReferrer(fault))
}
