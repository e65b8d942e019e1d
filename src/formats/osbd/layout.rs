//! The order of each record's fields. Bytes, XML and the index all store them in this order.

use super::{Ambient, Group, Impulse, Kind, Permutation, Range, Record};
use crate::formats::{Field, Name};

/// How XML writes an integer. In bytes each takes 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integer {
    Unsigned,
    Signed,
    Priority,
    AmbientFlags,
    /// 16 bits, followed in bytes by 16 that mean nothing.
    GroupFlags,
}

/// A source of field values. `element` is the field's name in XML.
///
/// A reader that meets a fault remembers it and returns defaults, so the layout has no error paths.
pub trait FieldReader: Sized {
    fn integer(&mut self, element: &'static str, form: Integer) -> Field<u32>;
    fn float(&mut self, element: &'static str) -> Field<f32>;
    fn name(&mut self, element: &'static str) -> Field<Name>;
    /// Reads the permutations. The span is that of their count.
    fn permutations(&mut self, read: impl Fn(&mut Self) -> Permutation) -> Field<Vec<Permutation>>;

    /// Reads fields that XML nests in `element`.
    fn within<T>(&mut self, _element: &'static str, read: impl FnOnce(&mut Self) -> T) -> T {
        read(self)
    }
}

pub fn read(reader: &mut impl FieldReader, kind: Kind, version: u32) -> Record {
    match kind {
        Kind::Ambient => Record::Ambient(ambient(reader, version)),
        Kind::Group => Record::Group(group(reader, version)),
        Kind::Impulse => Record::Impulse(impulse(reader, version)),
    }
}

fn or_default<T>(present: bool, default: T, read: impl FnOnce() -> Field<T>) -> Field<T> {
    if present { read() } else { Field::implied(default) }
}

fn range(r: &mut impl FieldReader, element: &'static str) -> Range {
    r.within(element, |r| Range(r.float("Min"), r.float("Max")))
}

fn ambient(r: &mut impl FieldReader, version: u32) -> Ambient {
    let priority = r.integer("Priority", Integer::Priority);
    let flags = r.integer("Flags", Integer::AmbientFlags);
    let (detail_radius, detail_time) =
        r.within("DetailTrackProperties", |r| (r.float("SphereRadius"), range(r, "ElapsedTime")));
    Ambient {
        priority,
        flags,
        detail_radius,
        detail_time,
        distance: r.within("Volume", |r| range(r, "Distance")),
        detail_track: r.name("DetailTrack"),
        base_track1: r.name("BaseTrack1"),
        base_track2: r.name("BaseTrack2"),
        in_sound: r.name("InSound"),
        out_sound: r.name("OutSound"),
        threshold: or_default(version >= 5, 3, || r.integer("Treshold", Integer::Unsigned)),
        min_occlusion: or_default(version >= 6, 0.0, || r.float("MinOcclusion")),
    }
}

fn impulse(r: &mut impl FieldReader, version: u32) -> Impulse {
    let group = r.name("Group");
    let priority = r.integer("Priority", Integer::Priority);
    let (distance, (angle, min_attenuation)) = r.within("Volume", |r| {
        let distance = range(r, "Distance");
        let cone = r.within("Angle", |r| {
            let angle = Range(r.float("Min"), r.float("Max"));
            (angle, r.float("MinAttenuation"))
        });
        (distance, cone)
    });
    let (alternate_threshold, alternate) = if version >= 4 {
        r.within("AlternateImpulse", |r| {
            (r.integer("Treshold", Integer::Unsigned), r.name("Impulse"))
        })
    } else {
        Default::default()
    };
    Impulse {
        group,
        priority,
        distance,
        angle,
        min_attenuation,
        alternate_threshold,
        alternate,
        impact_velocity: or_default(version >= 5, 0.0, || r.float("ImpactVelocity")),
        min_occlusion: or_default(version >= 6, 0.0, || r.float("MinOcclusion")),
    }
}

fn group(r: &mut impl FieldReader, version: u32) -> Group {
    let volume = or_default(version >= 2, 1.0, || r.float("Volume"));
    let pitch = or_default(version >= 3, 1.0, || r.float("Pitch"));
    let flags = (version >= 6).then(|| r.integer("Flags", Integer::GroupFlags));
    let channels = r.integer("NumberOfChannels", Integer::Signed);
    let permutations = r.permutations(|r| Permutation {
        weight: r.integer("Weight", Integer::Signed),
        volume: range(r, "Volume"),
        pitch: range(r, "Pitch"),
        sound: r.name("Sound"),
    });
    let prevent_repeats = match flags {
        Some(flags) => flags.map(|flags| flags & 1 != 0),
        None => Field::implied(permutations.value.len() >= 4),
    };
    Group { volume, pitch, prevent_repeats, channels, permutations }
}
