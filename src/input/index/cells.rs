//! Stores names and numbers in an index, where JSON's own would lose something.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};
use serde::{Deserialize, Serialize};

use crate::formats::osbd::layout::{self, FieldReader, Integer};
use crate::formats::osbd::{Kind, LATEST_VERSION, Permutation, Record, Value};
use crate::formats::{Field, Name};

/// Represents a name's bytes, with `%XX` for those that are not printable ASCII.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Text(String);

impl From<&Name> for Text {
    fn from(name: &Name) -> Self {
        const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');
        Self(percent_encode(name, ESCAPED).to_string())
    }
}

impl From<&Text> for Name {
    fn from(text: &Text) -> Self {
        percent_decode_str(&text.0).collect::<Vec<u8>>().as_slice().into()
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cell {
    Integer(u32),
    Float(f32),
    /// Stands for a name, or a float that is not finite.
    Text(Text),
}

pub fn of_record(record: &Record) -> Vec<Cell> {
    let float = |value: f32| match value {
        // Whole numbers are shorter without their point.
        _ if (value as u16 as f32).to_bits() == value.to_bits() => Cell::Integer(value as u32),
        _ if value.is_finite() => Cell::Float(value),
        _ => Cell::Text(Text(value.to_string())),
    };
    let mut cells = Vec::new();
    record.for_each_entry(|entry| match entry.value {
        Value::Integer(value, _) => cells.push(Cell::Integer(value)),
        Value::Float(value, _) => cells.push(float(value)),
        Value::Range(range, _) => cells.extend([float(range.min.value), float(range.max.value)]),
        Value::Name(name) => cells.push(Cell::Text(name.into())),
    });
    cells
}

/// Returns the record, if the cells are exactly one record of this kind.
pub fn to_record(cells: &[Cell], kind: Kind) -> Option<Record> {
    let mut reader = Reader { cells, is_valid: true };
    let record = layout::read(&mut reader, kind, LATEST_VERSION);
    (reader.is_valid && reader.cells.is_empty()).then_some(record)
}

struct Reader<'a> {
    cells: &'a [Cell],
    is_valid: bool,
}

impl Reader<'_> {
    fn next<T: Default>(&mut self, convert: impl FnOnce(&Cell) -> Option<T>) -> Field<T> {
        let value = self.cells.split_off_first().and_then(convert);
        self.is_valid &= value.is_some();
        Field::implied(value.unwrap_or_default())
    }
}

impl FieldReader for Reader<'_> {
    fn integer(&mut self, _: &'static str, _: Integer) -> Field<u32> {
        self.next(|cell| match cell {
            Cell::Integer(value) => Some(*value),
            _ => None,
        })
    }

    fn float(&mut self, _: &'static str) -> Field<f32> {
        self.next(|cell| match cell {
            Cell::Integer(value) => Some(*value as f32),
            Cell::Float(value) => Some(*value),
            Cell::Text(text) => text.0.parse().ok(),
        })
    }

    fn name(&mut self, _: &'static str) -> Field<Name> {
        self.next(|cell| match cell {
            Cell::Text(text) => Some(text.into()),
            _ => None,
        })
    }

    fn permutations(&mut self, read: impl Fn(&mut Self) -> Permutation) -> Field<Vec<Permutation>> {
        let count = self.integer("", Integer::Unsigned);
        count.map(|count| (0..count).map_while(|_| self.is_valid.then(|| read(self))).collect())
    }
}
