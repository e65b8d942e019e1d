//! Reads the SNDDs of one container.

use super::stores::{self, Region, Stores};
use super::{Class, ClassReading, Container, Instance};
use crate::formats::container::Edition;
use crate::formats::sndd::{self, Sndd, SnddFault};
use crate::input::{FileFault, FileFaultKind, Hides, Platform, Samples, Sound};

pub fn read<'a>(container: &'a Container<'_>, stores: &Stores) -> ClassReading<'a, Sound> {
    let mut decoded = ClassReading::default();
    let instances =
        container.instances.iter().filter(|instance| matches!(instance.class, Class::Sound));
    let count = instances.clone().count();
    decoded.resources.reserve_exact(count);
    decoded.regions.reserve_exact(count);
    for instance in instances {
        let mut sound = named_sound(container, instance);
        match describe(container, instance) {
            Ok(None) => {}
            Err(fault) => decoded.faults.push(*fault),
            Ok(Some(sndd)) => match stores.raw() {
                Err(companion) => {
                    sound.audio = Some(sndd.audio);
                    decoded.faults.push(stores::missing(container.at_hand, companion, sndd.extent));
                }
                Ok(store) => match store.locate(container, instance, sndd.extent) {
                    Ok(region) => {
                        sound.audio = Some(sndd.audio);
                        sound.samples = Some(samples_of(&region, &sndd));
                        decoded.regions.push(region);
                    }
                    Err(fault) => decoded.faults.push(*fault),
                },
            },
        }
        decoded.resources.push(sound);
    }
    decoded
}

fn named_sound(container: &Container<'_>, instance: &Instance<'_>) -> Sound {
    let id = container.id_of(instance);
    Sound {
        header: instance.data.map_or(instance.name_span, |data| data.first(sndd::SHORT_BYTES)),
        platform: Platform::of(container.edition),
        ..Sound::named(id, instance.name.into(), container.at_hand.origin, instance.name_span)
    }
}

fn samples_of(region: &Region<'_>, sndd: &Sndd) -> Samples {
    Samples { place: region.file.at(region.span), coding: sndd.coding }
}

/// Returns `None` if the edition's form is not documented, or the descriptor has a fault already.
fn describe(
    container: &Container<'_>,
    instance: &Instance<'_>,
) -> Result<Option<Sndd>, Box<FileFault>> {
    let parsed = match (container.edition, container.bytes(instance)) {
        (Edition::Windows, Some(bytes)) => sndd::parse_long(bytes),
        (Edition::Mac, Some(bytes)) => sndd::parse_short(bytes),
        _ => return Ok(None),
    };
    parsed.map(Some).map_err(|fault| {
        Box::new(match fault {
            SnddFault::TooShort => container.too_small(instance),
            SnddFault::Unplayable(fault) => {
                let span = fault.span;
                let kind = FileFaultKind::AudioFormat(fault);
                container.at_hand.fault_of(instance.name, span, kind, Hides::Nothing)
            }
        })
    })
}
