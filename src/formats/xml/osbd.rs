//! Reads an OSBD's layout from XML.

use super::element::Element;
use super::fault::ShapeFault;
use super::reading::{BadValues, Reading};
use super::{Misplaced, SourceFault, values};
use crate::formats::osbd::layout::{self, FieldReader, Integer};
use crate::formats::osbd::{Kind, LATEST_VERSION, Permutation, Record};
use crate::formats::{Fault, Field, NAME_BYTES, Name};

pub fn read(root: Element<'_>, kind: Kind) -> Reading<Option<Record>> {
    let mut reader = Reader::default();
    let record = reader.inside(Some(root), |reader| layout::read(reader, kind, LATEST_VERSION));
    let second = root.next_sibling().map(|second| ShapeFault::SecondSound.at(second.tag_span()));
    reader.bad_values.judge(match (reader.bad_shape.or(second), reader.misplaced) {
        (Some(shape), _) => Err(SourceFault::Rejected(shape)),
        (None, Some(misplaced)) if !misplaced.harmless => Err(SourceFault::Misplaced(misplaced)),
        (None, misnamed) => Ok(Reading::of(Some(record), misnamed.map(SourceFault::Misplaced))),
    })
}

/// Holds the children of one element, and the names that the layout has asked of it so far.
#[derive(Default)]
struct Siblings<'a> {
    found: Vec<Element<'a>>,
    expected: Vec<&'static str>,
}

impl<'a> Siblings<'a> {
    fn named(&self, name: &str) -> Option<Element<'a>> {
        self.found.iter().copied().find(|child| child.name() == name)
    }

    /// Returns the next child. One called `name` is preferred, so that one out of place makes one
    /// fault.
    fn next(&mut self, name: &'static str) -> Option<Element<'a>> {
        let in_place = self.found.get(self.expected.len()).copied();
        self.expected.push(name);
        self.named(name).or(in_place)
    }

    /// Returns the children that are not called what OniSplit reads in their place.
    fn misplaced(&self) -> impl Iterator<Item = Misplaced> {
        let pairs = self.found.iter().zip(self.expected.iter().copied());
        pairs.filter(|(found, expected)| found.name() != *expected).map(|(found, expected)| {
            Misplaced {
                span: found.tag_span(),
                found: found.name().into(),
                expected,
                harmless: self.named(expected).is_none() && !self.expected.contains(&found.name()),
            }
        })
    }

    /// Fails unless `parent` holds as many elements as were asked of it, and no text.
    fn check_shape(&self, parent: Element<'a>) -> Result<(), Fault> {
        let first_misplaced_or = |other: Element<'_>| {
            self.misplaced().next().map_or(other.tag_span(), |misplaced| misplaced.span)
        };
        if self.found.len() < self.expected.len()
            && let Some(missing) = self.expected.iter().find(|name| self.named(name).is_none())
        {
            let order = self.expected.clone();
            let fault = ShapeFault::Missing { missing, parent: parent.name().into(), order };
            return Err(fault.at(first_misplaced_or(parent)));
        }
        if let Some(&spare) = self.found.get(self.expected.len()) {
            let order = self.expected.clone();
            let fault = ShapeFault::Extra { parent: parent.name().into(), order };
            return Err(fault.at(first_misplaced_or(spare)));
        }
        parent.refuse_text()
    }
}

#[derive(Default)]
struct Reader<'a> {
    siblings: Siblings<'a>,
    bad_shape: Option<Fault>,
    /// Holds the first misplaced element that does harm, or else the first of any.
    misplaced: Option<Misplaced>,
    bad_values: BadValues,
}

impl<'a> Reader<'a> {
    /// Reads the children of `parent`. A parent that is missing is a fault of its own parent.
    fn inside<T>(&mut self, parent: Option<Element<'a>>, read: impl FnOnce(&mut Self) -> T) -> T {
        let found = parent.into_iter().flat_map(Element::children).collect();
        let outer = std::mem::replace(&mut self.siblings, Siblings { found, expected: Vec::new() });
        let value = read(self);
        let inner = std::mem::replace(&mut self.siblings, outer);
        if let Some(Err(fault)) = parent.map(|parent| inner.check_shape(parent)) {
            // It replaces a fault in a child, which it may have caused.
            self.bad_shape = Some(fault);
        }
        let candidates = self.misplaced.take().into_iter().chain(inner.misplaced());
        self.misplaced = candidates.min_by_key(|misplaced| misplaced.harmless);
        value
    }

    fn value<T: Default>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(Element<'a>) -> Result<Field<T>, Fault>,
    ) -> Field<T> {
        match self.siblings.next(name) {
            Some(element) => self.bad_values.note(parse(element)),
            // The check of the parent's shape reports it.
            None => Field::default(),
        }
    }
}

impl FieldReader for Reader<'_> {
    fn integer(&mut self, name: &'static str, form: Integer) -> Field<u32> {
        self.value(name, |element| element.scalar(|text| values::integer(text, form)))
    }

    fn float(&mut self, name: &'static str) -> Field<f32> {
        self.value(name, |element| element.scalar(values::float))
    }

    fn name(&mut self, name: &'static str) -> Field<Name> {
        self.value(name, |element| element.name_of_width(NAME_BYTES))
    }

    fn permutations(&mut self, read: impl Fn(&mut Self) -> Permutation) -> Field<Vec<Permutation>> {
        let Some(list) = self.siblings.next("Permutations") else {
            return Field::default();
        };
        let mut value = Vec::new();
        // OniSplit takes any name for the items, as long as they all have the same.
        let item_name = list.children().next().map(Element::name);
        for item in list.children() {
            if Some(item.name()) != item_name {
                self.bad_shape =
                    Some(ShapeFault::UnlikeItems { list: list.name().into() }.at(item.tag_span()));
            }
            if self.bad_shape.is_some() {
                break;
            }
            value.push(self.inside(Some(item), &read));
        }
        self.bad_shape = self.bad_shape.take().or(list.refuse_text().err());
        let span = list.tag_span();
        Field { value, span }
    }

    fn within<T>(&mut self, element: &'static str, read: impl FnOnce(&mut Self) -> T) -> T {
        let parent = self.siblings.next(element);
        self.inside(parent, read)
    }
}
