//! Reads an OSBD's layout from XML.

use super::document::Element;
use super::{Misplaced, SourceFault, values};
use crate::formats::osbd::layout::{self, FieldReader, Integer};
use crate::formats::osbd::{Kind, LATEST_VERSION, Permutation, Record};
use crate::formats::{Fault, Field, Name};

pub fn read(root: Element<'_>, kind: Kind) -> (Option<Record>, Option<SourceFault>) {
    let mut reader = Reader::default();
    let record = reader.inside(Some(root), |it| layout::read(it, kind, LATEST_VERSION));
    let second = root.next_sibling().map(|second| {
        Fault::new(second.tag_span(), "a second resource", "a file holds one sound")
            .fix("Move it to a file of its own.")
    });
    // A field in the wrong place also makes bad values, so those come last.
    let fault = match (reader.bad_shape.or(second), reader.misplaced, reader.bad_value) {
        (Some(shape), ..) => SourceFault::Rejected(shape),
        (_, Some(misplaced), _) if !misplaced.harmless => SourceFault::Misplaced(misplaced),
        (.., Some(value)) => SourceFault::Rejected(value),
        (_, misnamed, _) => return (Some(record), misnamed.map(SourceFault::Misplaced)),
    };
    (None, Some(fault))
}

#[derive(Default)]
struct Reader<'a> {
    /// The children of the element being read, and the names asked of it so far.
    children: Vec<Element<'a>>,
    expected: Vec<&'static str>,
    bad_shape: Option<Fault>,
    misplaced: Option<Misplaced>,
    bad_value: Option<Fault>,
}

impl<'a> Reader<'a> {
    /// Prefers the element of that name, so that one out of place makes one fault.
    fn next(&mut self, name: &'static str) -> Option<Element<'a>> {
        let in_place = self.children.get(self.expected.len()).copied();
        self.expected.push(name);
        let by_name = self.children.iter().copied().find(|it| it.name() == name);
        by_name.or(in_place)
    }

    fn inside<T>(&mut self, parent: Option<Element<'a>>, read: impl FnOnce(&mut Self) -> T) -> T {
        let children = parent.into_iter().flat_map(Element::children).collect();
        let outer_children = std::mem::replace(&mut self.children, children);
        let outer_expected = std::mem::take(&mut self.expected);
        let value = read(self);
        if let Some(parent) = parent {
            self.compare_children(parent);
        }
        (self.children, self.expected) = (outer_children, outer_expected);
        value
    }

    /// A fault here replaces one in a child, which it may have caused.
    fn compare_children(&mut self, parent: Element<'a>) {
        let pairs = self.children.iter().copied().zip(self.expected.iter().copied());
        let mut differing = pairs.filter(|(found, expected)| found.name() != *expected);
        let is_present = |name: &str| self.children.iter().any(|it| it.name() == name);
        let order =
            || format!("`<{}>` holds, in order: {}.", parent.name(), self.expected.join(", "));

        if self.children.len() < self.expected.len() {
            let missing = self.expected.iter().find(|name| !is_present(name)).unwrap_or(&"");
            let place = differing.next().map_or(parent, |(found, _)| found);
            let problem = format!("`<{missing}>` is missing");
            let fault = Fault::new(place.tag_span(), format!("expected `<{missing}>`"), problem);
            self.bad_shape = Some(fault.fix(order()));
        } else if let Some(&last) = self.children.get(self.expected.len()) {
            let extra = differing.next().map_or(last, |(found, _)| found);
            let problem = format!("`<{}>` holds an element too many", parent.name());
            let fault = Fault::new(extra.tag_span(), "unexpected", problem);
            self.bad_shape = Some(fault.fix(order()));
        } else if let Err(text) = parent.refuse_text() {
            self.bad_shape = Some(text);
        } else {
            for (found, expected) in differing {
                let harmless = !is_present(expected) && !self.expected.contains(&found.name());
                if self.misplaced.as_ref().is_none_or(|it| it.harmless && !harmless) {
                    self.misplaced = Some(Misplaced {
                        span: found.tag_span(),
                        found: found.name().into(),
                        expected,
                        harmless,
                    });
                }
            }
        }
    }

    fn value<T: Default>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(Element<'a>) -> Result<Field<T>, Fault>,
    ) -> Field<T> {
        let parsed = self.next(name).map_or_else(|| Ok(Field::default()), parse);
        parsed.unwrap_or_else(|fault| {
            self.bad_value.get_or_insert(fault);
            Field::default()
        })
    }
}

pub fn scalar<T>(
    element: Element<'_>,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Field<T>, Fault> {
    let Field { value: text, span } = element.text()?;
    match parse(&text) {
        Ok(value) => Ok(Field { value, span }),
        Err(fix) => {
            let shown: String = text.chars().take(40).collect();
            let problem = format!("`{shown}` is not a value for `<{}>`", element.name());
            let fix = match text.chars().find(|it| !it.is_ascii()).map(u32::from) {
                Some(code) => format!("It holds U+{code:04X}, and a value is plain ASCII. {fix}"),
                None => fix,
            };
            Err(Fault::new(span, "this value", problem).fix(fix))
        }
    }
}

impl FieldReader for Reader<'_> {
    fn integer(&mut self, element: &'static str, form: Integer) -> Field<u32> {
        self.value(element, |it| scalar(it, |text| values::integer(text, form)))
    }

    fn float(&mut self, element: &'static str) -> Field<f32> {
        self.value(element, |it| scalar(it, values::float))
    }

    fn name(&mut self, element: &'static str) -> Field<Name> {
        self.value(element, |it| it.name_of_width(32))
    }

    fn permutations(&mut self, read: impl Fn(&mut Self) -> Permutation) -> Field<Vec<Permutation>> {
        let Some(list) = self.next("Permutations") else {
            return Field::default();
        };
        let mut value = Vec::new();
        // OniSplit takes any name for the items, as long as they all have the same.
        let item_name = list.children().next().map(Element::name);
        for item in list.children() {
            if Some(item.name()) != item_name {
                let problem = "the elements in `<Permutations>` differ in name";
                let fault = Fault::new(item.tag_span(), "unlike the first", problem);
                self.bad_shape = Some(fault.fix("Call each one `<Permutation>`."));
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
        let parent = self.next(element);
        self.inside(parent, read)
    }
}
