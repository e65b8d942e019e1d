//! Writes a record as the XML that OniSplit exports, without its indentation.

use super::source_map::{MappedXml, Origin};
use crate::formats::Span;
use crate::formats::osbd::Record;
use crate::formats::write::fields::{self, Part};
use crate::formats::write::xml;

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
