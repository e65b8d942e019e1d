//! Checks an element against the description of its record, and finds the sounds that it names.

use super::Misplaced;
use super::element::Element;
use super::fault::ShapeFault;
use super::reading::BadValues;
use super::values::Value;
use crate::formats::{Fault, Field, Name};

/// Gives one shape to each of some elements, whose names have spaces between them.
///
/// `A|B` has either name. In [`Shape::Named`], `A?` may be absent, `A*` may come any number of
/// times, `~A` may have any name, and `..` stands for whatever follows.
pub type Row = (&'static str, Shape);

/// Says what OniSplit takes as an element's content.
pub enum Shape {
    /// It is a sound's name of at most so many bytes.
    Sound(u32),
    /// It is any other text of at most so many bytes.
    Text(u32),
    Scalar(Value),
    /// It is exactly these elements, which are read by position whatever they are called.
    Placed(&'static [Row]),
    /// It is these elements, by name and in this order.
    Named(&'static [Row]),
    /// It is up to so many elements, which all have the name of the first.
    List(usize, &'static Shape),
    /// It is any number of elements.
    Each(&'static Shape),
    /// The element's own name picks the row.
    ByName(&'static [Row]),
    ByNameInAnyCase(&'static [Row]),
    WithAttribute(&'static str, &'static Shape),
    /// `<A />` means that there is none.
    OrEmptyTag(&'static Shape),
    /// Any text may stand in place of the elements.
    OrText(&'static Shape),
    /// After `<A />`, OniSplit takes whatever comes next for its content.
    WithEndTag(&'static Shape),
    Unjudged,
}

/// Represents one of a row's elements.
#[derive(Clone, Copy)]
pub struct Slot {
    pub name: &'static str,
    pub shape: &'static Shape,
    is_optional: bool,
    is_repeated: bool,
    takes_any_name: bool,
}

impl Slot {
    fn of(name: &'static str, shape: &'static Shape) -> Self {
        Self {
            name: name.trim_matches(['~', '?', '*']),
            shape,
            is_optional: name.ends_with(['?', '*']),
            is_repeated: name.ends_with('*'),
            takes_any_name: name.starts_with('~'),
        }
    }

    fn all(rows: &'static [Row]) -> impl Iterator<Item = Self> + Clone {
        rows.iter().flat_map(|(names, shape)| names.split(' ').map(|name| Self::of(name, shape)))
    }

    fn fits(self, element: Element<'_>) -> bool {
        self.name.split('|').any(|name| name == element.name())
    }
}

impl Shape {
    /// Returns the elements that may stand directly within it, as OniSplit would export them.
    pub fn slots(&'static self) -> Vec<Slot> {
        match self {
            Self::Placed(rows) | Self::Named(rows) | Self::Each(Self::ByName(rows)) => {
                Slot::all(rows).collect()
            }
            Self::ByName(rows) => rows.iter().flat_map(|(_, shape)| shape.slots()).collect(),
            Self::List(count, item @ Self::Sound(_)) => vec![Slot::of("String", item); *count],
            Self::WithAttribute(_, inner) | Self::OrEmptyTag(inner) | Self::WithEndTag(inner) => {
                inner.slots()
            }
            _ => Vec::new(),
        }
    }

    /// Returns whether a sound's name is the content, or lies anywhere within it.
    pub fn holds_sound(&'static self) -> bool {
        match self {
            Self::Sound(_) => true,
            Self::Text(_) | Self::Scalar(_) | Self::Unjudged => false,
            Self::Placed(rows)
            | Self::Named(rows)
            | Self::ByName(rows)
            | Self::ByNameInAnyCase(rows) => rows.iter().any(|(_, shape)| shape.holds_sound()),
            Self::List(_, inner)
            | Self::Each(inner)
            | Self::WithAttribute(_, inner)
            | Self::OrEmptyTag(inner)
            | Self::OrText(inner)
            | Self::WithEndTag(inner) => inner.holds_sound(),
        }
    }
}

/// Represents an element that OniSplit reads as a sound's name.
pub struct SoundElement<'a> {
    pub element: Element<'a>,
    /// Holds the name that the description gives to the element, or to its list.
    pub slot: &'static str,
    pub name: Field<Name>,
}

/// Walks a record. A fault of shape ends the walk, and a bad value does not.
#[derive(Default)]
pub struct Checker<'a> {
    pub sounds: Vec<SoundElement<'a>>,
    pub bad_values: BadValues,
    /// Holds the first misplaced element on the way to a sound. One that does harm is preferred.
    pub misplaced: Option<Misplaced>,
}

impl<'a> Checker<'a> {
    /// Checks `element`, which stands in the place of the one called `slot`.
    pub fn check(
        &mut self,
        element: Element<'a>,
        slot: &'static str,
        shape: &'static Shape,
    ) -> Result<(), Fault> {
        let own_name = || element.name().to_owned();
        let refuse = |fault: ShapeFault| Err(fault.at(element.tag_span()));
        match *shape {
            Shape::Unjudged => {}
            Shape::Sound(width) => {
                let name = self.bad_values.note(element.name_of_width(width));
                self.sounds.push(SoundElement { element, slot, name });
            }
            Shape::Text(width) => _ = self.bad_values.note(element.name_of_width(width)),
            Shape::Scalar(value) => {
                _ = self.bad_values.note(element.scalar(|text| value.check(text)))
            }
            Shape::Placed(rows) => self.check_placed(element, rows)?,
            Shape::Named(rows) => self.check_named(element, rows)?,
            Shape::List(most, item) => {
                let first = element.children().next().map(Element::name);
                if let Some(other) = element.children().find(|child| Some(child.name()) != first) {
                    return Err(ShapeFault::UnlikeItems { list: own_name() }.at(other.tag_span()));
                }
                if let Some(spare) = element.children().nth(most) {
                    return Err(
                        ShapeFault::LongList { list: own_name(), most }.at(spare.tag_span())
                    );
                }
                self.check_each(element, slot, item)?;
            }
            Shape::Each(item) => self.check_each(element, slot, item)?,
            Shape::ByName(rows) | Shape::ByNameInAnyCase(rows) => {
                let similar = || {
                    Slot::all(rows).find(|known| known.name.eq_ignore_ascii_case(element.name()))
                };
                match Slot::all(rows).find(|known| known.fits(element)).ok_or_else(similar) {
                    Ok(known) => self.check(element, known.name, known.shape)?,
                    Err(Some(known)) if matches!(shape, Shape::ByNameInAnyCase(_)) => {
                        self.check(element, known.name, known.shape)?;
                    }
                    Err(similar) => {
                        let meant = similar.map(|known| known.name);
                        return refuse(ShapeFault::UnknownElement { found: own_name(), meant });
                    }
                }
            }
            Shape::WithAttribute(attribute, _) if element.attribute(attribute).is_none() => {
                return refuse(ShapeFault::NoAttribute { element: own_name(), attribute });
            }
            Shape::OrEmptyTag(_) if element.is_empty_tag() => {}
            Shape::OrEmptyTag(_) if element.text().is_ok_and(|text| text.value.is_empty()) => {
                return refuse(ShapeFault::EmptyPair(own_name()));
            }
            Shape::OrText(_) if element.children().next().is_none() => {}
            Shape::WithEndTag(_) if element.is_empty_tag() && !element.is_last() => {
                return refuse(ShapeFault::EmptyTag(own_name()));
            }
            Shape::WithAttribute(_, inner)
            | Shape::OrEmptyTag(inner)
            | Shape::OrText(inner)
            | Shape::WithEndTag(inner) => {
                self.check(element, slot, inner)?;
            }
        }
        Ok(())
    }

    fn check_each(
        &mut self,
        list: Element<'a>,
        slot: &'static str,
        item: &'static Shape,
    ) -> Result<(), Fault> {
        list.refuse_text()?;
        list.children().try_for_each(|child| self.check(child, slot, item))
    }

    fn check_placed(&mut self, parent: Element<'a>, rows: &'static [Row]) -> Result<(), Fault> {
        parent.refuse_text()?;
        let pairs = || parent.children().zip(Slot::all(rows));
        let first_odd = || pairs().find(|&(child, slot)| !slot.fits(child));
        let (found, wanted) = (parent.children().count(), Slot::all(rows).count());
        if let Some(next) = Slot::all(rows).nth(found) {
            let (place, slot) = first_odd().unwrap_or((parent, next));
            let absent =
                Slot::all(rows).find(|slot| !parent.children().any(|child| slot.fits(child)));
            return Err(missing(absent.unwrap_or(slot), parent, rows).at(place.tag_span()));
        }
        if let Some(spare) = parent.children().nth(wanted) {
            let place = first_odd().map_or(spare, |(child, _)| child);
            return Err(extra(parent, rows).at(place.tag_span()));
        }
        for (child, slot) in pairs() {
            self.check_in_slot(child, slot, parent)?;
            if !slot.fits(child) && slot.shape.holds_sound() {
                let (span, found) = (child.tag_span(), child.name().into());
                let harmless = parent.child(slot.name).is_none();
                let misplaced = Misplaced { span, found, expected: slot.name, harmless };
                let both = self.misplaced.take().into_iter().chain([misplaced]);
                self.misplaced = both.min_by_key(|misplaced| misplaced.harmless);
            }
        }
        Ok(())
    }

    fn check_named(&mut self, parent: Element<'a>, rows: &'static [Row]) -> Result<(), Fault> {
        // A text alone is a value that has lost its own element, and is not to be removed.
        match (parent.refuse_text(), Slot::all(rows).next(), parent.children().next()) {
            (Err(text), Some(first), None) => {
                return Err(missing(first, parent, rows).at(text.span));
            }
            (verdict, ..) => verdict?,
        }
        let mut children = parent.children().peekable();
        for slot in Slot::all(rows) {
            if slot.name == ".." {
                return Ok(());
            }
            let most = if slot.is_repeated { usize::MAX } else { 1 };
            let fitting = std::iter::from_fn(|| {
                children.next_if(|&child| slot.takes_any_name || slot.fits(child))
            });
            let mut is_met = slot.is_optional;
            for child in fitting.take(most) {
                self.check_in_slot(child, slot, parent)?;
                is_met = true;
            }
            match children.peek().copied() {
                _ if is_met => {}
                Some(next) if children.clone().any(|later| slot.fits(later)) => {
                    return Err(out_of_place(next, slot));
                }
                next => {
                    return Err(missing(slot, parent, rows).at(next.unwrap_or(parent).tag_span()));
                }
            }
        }
        children.next().map_or(Ok(()), |spare| Err(extra(parent, rows).at(spare.tag_span())))
    }

    /// Checks a child, and blames its place for any fault if the one that belongs there is nearby.
    fn check_in_slot(
        &mut self,
        child: Element<'a>,
        slot: Slot,
        parent: Element<'a>,
    ) -> Result<(), Fault> {
        if child.is_stand_in() {
            return Ok(());
        }
        let bad_before = self.bad_values.count();
        let result = self.check(child, slot.name, slot.shape);
        let has_fault = result.is_err() || self.bad_values.count() > bad_before;
        let is_nearby = || {
            slot.takes_any_name && result.is_err()
                || parent.children().any(|other| slot.fits(other))
        };
        if has_fault && !slot.fits(child) && is_nearby() {
            return Err(out_of_place(child, slot));
        }
        result
    }

    /// Finds the sounds of a record as OniSplit's level importer does, by the elements' names. It
    /// takes other forms than `-create`, so only the numbers that both read are judged.
    pub fn check_by_name(
        &mut self,
        element: Element<'a>,
        slot: &'static str,
        shape: &'static Shape,
    ) -> Result<(), Fault> {
        match *shape {
            Shape::Sound(_) | Shape::Scalar(Value::Float) => self.check(element, slot, shape),
            Shape::Placed(rows) | Shape::Named(rows) => Slot::all(rows).try_for_each(|slot| {
                let mut found = element.children().filter(|&child| slot.fits(child)).peekable();
                if found.peek().is_none() && !slot.is_optional && slot.shape.holds_sound() {
                    return Err(missing(slot, element, rows).at(element.tag_span()));
                }
                found.try_for_each(|child| self.check_by_name(child, slot.name, slot.shape))
            }),
            Shape::ByName(rows) | Shape::ByNameInAnyCase(rows) => Slot::all(rows)
                .find(|known| known.fits(element))
                .map_or(Ok(()), |known| self.check_by_name(element, slot, known.shape)),
            Shape::WithEndTag(inner) => self.check_by_name(element, slot, inner),
            _ => Ok(()),
        }
    }
}

fn order(rows: &'static [Row]) -> Vec<&'static str> {
    Slot::all(rows).map(|slot| slot.name).collect()
}

fn missing(slot: Slot, parent: Element<'_>, rows: &'static [Row]) -> ShapeFault {
    ShapeFault::Missing { missing: slot.name, parent: parent.name().into(), order: order(rows) }
}

fn extra(parent: Element<'_>, rows: &'static [Row]) -> ShapeFault {
    ShapeFault::Extra { parent: parent.name().into(), order: order(rows) }
}

fn out_of_place(child: Element<'_>, slot: Slot) -> Fault {
    ShapeFault::OutOfPlace { found: child.name().into(), expected: slot.name }.at(child.tag_span())
}
