//! Reads the SNDDs of one container.

use super::stores::{self, Claim, Stores};
use super::{Class, Container, Decoded, Instance};
use crate::formats::container::Edition;
use crate::formats::sndd::{self, Sndd, SnddFault};
use crate::input::{FileFault, FileFaultKind, Hides, Platform, Samples, Sound};

pub fn read<'a>(container: &'a Container<'_>, stores: &Stores) -> Decoded<'a, Sound> {
    let mut decoded = Decoded::default();
    let instances =
        container.instances.iter().filter(|instance| matches!(instance.class, Class::Sound));
    let count = instances.clone().count();
    decoded.resources.reserve_exact(count);
    decoded.claims.reserve_exact(count);
    for instance in instances {
        let mut sound = named_sound(container, instance);
        match describe(container, instance) {
            Ok(None) => {}
            Err(fault) => decoded.faults.push(*fault),
            Ok(Some(sndd)) => match stores.raw() {
                Err(companion) => {
                    sound.audio = Some(sndd.audio);
                    decoded.faults.push(stores::missing(container.site, companion, sndd.extent));
                }
                Ok(store) => match store.claim(container, instance, sndd.extent) {
                    Ok(claim) => {
                        sound.audio = Some(sndd.audio);
                        sound.samples = Some(samples_of(&claim, &sndd));
                        decoded.claims.push(claim);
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
        ..Sound::named(id, instance.name.into(), container.site.origin, instance.name_span)
    }
}

fn samples_of(claim: &Claim<'_>, sndd: &Sndd) -> Samples {
    Samples { place: claim.file.at(claim.span), coding: sndd.coding }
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
                container.site.fault_of(instance.name, span, kind, Hides::Nothing)
            }
        })
    })
}
