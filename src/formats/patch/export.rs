//! A record as the XML that OniSplit exports, without its indentation.

use std::collections::VecDeque;

use super::number;
use super::source_map::{Origin, Traced};
use crate::formats::osbd::layout::{self, FieldReader, Integer};
use crate::formats::osbd::{Kind, LATEST_VERSION, Permutation, Record, Value};
use crate::formats::xml::values;
use crate::formats::{Field, Name, Span};

pub fn export(record: &Record) -> Traced {
    let (kind, root) = match record {
        Record::Ambient(_) => (Kind::Ambient, "AmbientSound"),
        Record::Group(_) => (Kind::Group, "SoundGroup"),
        Record::Impulse(_) => (Kind::Impulse, "ImpulseSound"),
    };
    let mut writer = Writer { values: scalars(record), xml: Traced::default() };
    writer.within("Oni", |writer| {
        writer.within(root, |writer| layout::read(writer, kind, LATEST_VERSION))
    });
    writer.xml
}

enum Scalar {
    Integer(u32),
    Text(String),
}

/// The record's values in stored order.
fn scalars(record: &Record) -> VecDeque<Field<Scalar>> {
    let float = |value| Scalar::Text(number::of_float(value));
    let mut scalars = VecDeque::new();
    record.for_each_entry(|entry| {
        let value = match entry.value {
            Value::Range(range, _) => {
                return scalars.extend([range.min.map(float), range.max.map(float)]);
            }
            Value::Integer(value, _) => Scalar::Integer(value),
            Value::Float(value, _) => float(value),
            Value::Name(name) => {
                let printable =
                    name.to_string().replace(|symbol: char| symbol.is_ascii_control(), "");
                Scalar::Text(quick_xml::escape::partial_escape(printable).into())
            }
        };
        scalars.push_back(Field { value, span: entry.span });
    });
    scalars
}

/// Poses as a reader, so that the layout alone knows the elements and their order.
struct Writer {
    values: VecDeque<Field<Scalar>>,
    xml: Traced,
}

impl Writer {
    fn write<T: Default>(&mut self, element: &str, form: Integer) -> T {
        if let Some(Field { value, span }) = self.values.pop_front() {
            let text = match value {
                Scalar::Integer(value) => values::spell_integer(value, form),
                Scalar::Text(text) => text,
            };
            self.xml.push(&["<", element, ">", &text, "</", element, ">"], Origin::Original(span));
        }
        T::default()
    }
}

impl FieldReader for Writer {
    fn integer(&mut self, element: &'static str, form: Integer) -> Field<u32> {
        self.write(element, form)
    }

    fn float(&mut self, element: &'static str) -> Field<f32> {
        self.write(element, Integer::Unsigned)
    }

    fn name(&mut self, element: &'static str) -> Field<Name> {
        self.write(element, Integer::Unsigned)
    }

    fn permutations(&mut self, read: impl Fn(&mut Self) -> Permutation) -> Field<Vec<Permutation>> {
        let origin =
            Origin::Original(self.values.pop_front().map_or(Span::NONE, |count| count.span));
        self.xml.push(&["<Permutations>"], origin);
        while !self.values.is_empty() {
            self.within("Permutation", &read);
        }
        self.xml.push(&["</Permutations>"], origin);
        Field::default()
    }

    fn within<T>(&mut self, element: &'static str, read: impl FnOnce(&mut Self) -> T) -> T {
        self.xml.push(&["<", element, ">"], Origin::Original(Span::NONE));
        let value = read(self);
        self.xml.push(&["</", element, ">"], Origin::Original(Span::NONE));
        value
    }
}
