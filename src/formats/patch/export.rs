//! Writes a resource as the XML that OniSplit exports, without its indentation.

use super::source_map::{MappedXml, Origin};
use crate::formats::osbd::Record;
use crate::formats::referrers::templates::Template;
use crate::formats::referrers::{Referrer, ReferrerKind};
use crate::formats::write::fields::{self, Part, Scalar};
use crate::formats::write::xml;
use crate::formats::xml::element::STAND_IN;
use crate::formats::xml::records;
use crate::formats::xml::schema::Shape;
use crate::formats::{Field, Name, Span};

pub fn export(record: &Record) -> MappedXml {
    let mut traced = MappedXml::default();
    for part in fields::parts(record) {
        let span = match part {
            Part::Start(_, count) => count.map_or(Span::NONE, |count| count.span),
            Part::Value(_, field) => field.span,
            Part::End(_, span) => span,
        };
        traced.push(&[&xml::markup(part)], Origin::Original(span));
    }
    traced
}

/// Writes a referrer whose sounds have fixed fields. Each other field gets an empty stand-in, so
/// that all of them keep their positions.
pub fn export_sounds(kind: ReferrerKind, referrer: &Referrer) -> MappedXml {
    let fields = Template::of_kind(kind).into_iter().flat_map(Template::fields);
    let mut names = fields.map(|(_, field)| {
        let play = referrer.plays.iter().find(|play| play.field == field);
        play.map(|play| play.name.clone()).unwrap_or_default()
    });
    let mut out = MappedXml::default();
    out.push(&["<Oni><", kind.element(), " id=\"0\">"], WHOLE);
    write_fields(records::of(kind), &mut names, &mut out);
    out.push(&["</", kind.element(), "></Oni>"], WHOLE);
    out
}

const WHOLE: Origin = Origin::Original(Span::NONE);

fn write_fields(
    section: &'static Shape,
    names: &mut impl Iterator<Item = Field<Name>>,
    out: &mut MappedXml,
) {
    for slot in section.slots() {
        if let Shape::Sound(_) = slot.shape {
            let Field { value, span } = names.next().unwrap_or_default();
            let part = Part::Value(slot.name, Field { value: Scalar::Name(&value), span });
            out.push(&[&xml::markup(part)], Origin::Original(span));
        } else if slot.shape.holds_sound() {
            out.push(&["<", slot.name, ">"], WHOLE);
            write_fields(slot.shape, names, out);
            out.push(&["</", slot.name, ">"], WHOLE);
        } else {
            out.push(&["<", slot.name, " ", STAND_IN, "=\"\"/>"], WHOLE);
        }
    }
}
