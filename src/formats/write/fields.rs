//! Turns a record into the list of parts that every writer goes through.

use std::collections::VecDeque;

use crate::formats::osbd::layout::{self, FieldReader, Integer};
use crate::formats::osbd::{LATEST_VERSION, Permutation, Record, Value};
use crate::formats::{Field, Name, Span};

#[derive(Clone, Copy, Debug)]
pub enum Scalar<'a> {
    Integer(u32, Integer),
    Float(f32),
    Name(&'a Name),
}

/// Each part has the name of its element in XML.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    /// The element of the permutations starts with their count, which only bytes hold.
    Start(&'static str, Option<Field<u32>>),
    Value(&'static str, Field<Scalar<'a>>),
    /// The span is that of the count, if the element has one.
    End(&'static str, Span),
}

/// Returns the parts of a record at the latest version, from XML's root element down.
pub fn parts(record: &Record) -> Vec<Part<'_>> {
    let kind = record.kind();
    let mut lister = Lister { values: scalars(record), parts: Vec::new() };
    lister.within("Oni", |lister| {
        lister.within(kind.element(), |lister| layout::read(lister, kind, LATEST_VERSION))
    });
    lister.parts
}

/// Returns the record's values in stored order.
fn scalars(record: &Record) -> VecDeque<Field<Scalar<'_>>> {
    let mut scalars = VecDeque::new();
    record.for_each_entry(|entry| {
        let value = match entry.value {
            Value::Range(range, _) => {
                return scalars.extend([range.min, range.max].map(|end| end.map(Scalar::Float)));
            }
            Value::Integer(value, _) => Scalar::Integer(value, Integer::Unsigned),
            Value::Float(value, _) => Scalar::Float(value),
            Value::Name(name) => Scalar::Name(name),
        };
        scalars.push_back(Field { value, span: entry.span });
    });
    scalars
}

/// Poses as a reader, so that the layout alone knows the elements and their order.
struct Lister<'a> {
    values: VecDeque<Field<Scalar<'a>>>,
    parts: Vec<Part<'a>>,
}

impl Lister<'_> {
    fn list<T: Default>(&mut self, element: &'static str) -> T {
        self.parts.extend(self.values.pop_front().map(|value| Part::Value(element, value)));
        T::default()
    }
}

impl FieldReader for Lister<'_> {
    fn integer(&mut self, element: &'static str, form: Integer) -> Field<u32> {
        if let Some(Field { value: Scalar::Integer(_, own_form), .. }) = self.values.front_mut() {
            *own_form = form;
        }
        self.list(element)
    }

    fn float(&mut self, element: &'static str) -> Field<f32> {
        self.list(element)
    }

    fn name(&mut self, element: &'static str) -> Field<Name> {
        self.list(element)
    }

    fn permutations(&mut self, read: impl Fn(&mut Self) -> Permutation) -> Field<Vec<Permutation>> {
        let Some(Field { value: Scalar::Integer(value, _), span }) = self.values.pop_front() else {
            return Field::default();
        };
        self.parts.push(Part::Start("Permutations", Some(Field { value, span })));
        for _ in 0..value {
            self.within("Permutation", &read);
        }
        self.parts.push(Part::End("Permutations", span));
        Field::default()
    }

    fn within<T>(&mut self, element: &'static str, read: impl FnOnce(&mut Self) -> T) -> T {
        self.parts.push(Part::Start(element, None));
        let value = read(self);
        self.parts.push(Part::End(element, Span::NONE));
        value
    }
}
