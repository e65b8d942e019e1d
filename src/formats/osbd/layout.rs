//! Defines the order of each record's fields. Bytes, XML and the index all store them in this
//! order.

use super::{Ambient, Group, Impulse, Kind, Permutation, Range, Record};
use crate::formats::{Field, Name};

/// Says how XML writes an integer. In bytes each takes 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integer {
    Unsigned,
    Signed,
    Priority,
    AmbientFlags,
    /// These take 16 bits, followed in bytes by 16 that mean nothing.
    GroupFlags,
}

/// Represents a source of field values. `element` is the field's name in XML.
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

fn range(reader: &mut impl FieldReader, element: &'static str) -> Range {
    reader.within(element, min_and_max)
}

fn min_and_max(reader: &mut impl FieldReader) -> Range {
    Range { min: reader.float("Min"), max: reader.float("Max") }
}

fn ambient(reader: &mut impl FieldReader, version: u32) -> Ambient {
    let priority = reader.integer("Priority", Integer::Priority);
    let flags = reader.integer("Flags", Integer::AmbientFlags);
    let (detail_radius, detail_time) = reader.within("DetailTrackProperties", |reader| {
        (reader.float("SphereRadius"), range(reader, "ElapsedTime"))
    });
    Ambient {
        priority,
        flags,
        detail_radius,
        detail_time,
        distance: reader.within("Volume", |reader| range(reader, "Distance")),
        detail_track: reader.name("DetailTrack"),
        base_track1: reader.name("BaseTrack1"),
        base_track2: reader.name("BaseTrack2"),
        in_sound: reader.name("InSound"),
        out_sound: reader.name("OutSound"),
        threshold: or_default(version >= 5, 3, || reader.integer("Treshold", Integer::Unsigned)),
        min_occlusion: or_default(version >= 6, 0.0, || reader.float("MinOcclusion")),
    }
}

fn impulse(reader: &mut impl FieldReader, version: u32) -> Impulse {
    let group = reader.name("Group");
    let priority = reader.integer("Priority", Integer::Priority);
    let (distance, (angle, min_attenuation)) = reader.within("Volume", |reader| {
        let distance = range(reader, "Distance");
        let cone =
            reader.within("Angle", |reader| (min_and_max(reader), reader.float("MinAttenuation")));
        (distance, cone)
    });
    let (alternate_threshold, alternate) = if version >= 4 {
        reader.within("AlternateImpulse", |reader| {
            (reader.integer("Treshold", Integer::Unsigned), reader.name("Impulse"))
        })
    } else {
        (Field::implied(0), Field::implied(Name::default()))
    };
    Impulse {
        group,
        priority,
        distance,
        angle,
        min_attenuation,
        alternate_threshold,
        alternate,
        impact_velocity: or_default(version >= 5, 0.0, || reader.float("ImpactVelocity")),
        min_occlusion: or_default(version >= 6, 0.0, || reader.float("MinOcclusion")),
    }
}

fn group(reader: &mut impl FieldReader, version: u32) -> Group {
    let volume = or_default(version >= 2, 1.0, || reader.float("Volume"));
    let pitch = or_default(version >= 3, 1.0, || reader.float("Pitch"));
    let flags =
        if version >= 6 { Some(reader.integer("Flags", Integer::GroupFlags)) } else { None };
    let channels = reader.integer("NumberOfChannels", Integer::Signed);
    let permutations = reader.permutations(|reader| Permutation {
        weight: reader.integer("Weight", Integer::Signed),
        volume: range(reader, "Volume"),
        pitch: range(reader, "Pitch"),
        sound: reader.name("Sound"),
    });
    let prevent_repeats = match flags {
        Some(flags) => flags.map(|flags| flags & 1 != 0),
        None => Field::implied(permutations.value.len() >= 4),
    };
    Group { volume, pitch, prevent_repeats, channels, permutations }
}
