//! Reads the instance table and the name entries.

use super::fault::{Blamed, DescriptorFault, TableFault};
use super::{DESCRIPTOR_BYTES, HEADER_BYTES, NAME_ENTRY_BYTES, PREAMBLE_BYTES};
use crate::formats::{Bytes, Fault, Field, Name, Span, Tag};
use crate::limits;

// A descriptor's flags.
const UNNAMED: u8 = 1;
const PLACEHOLDER: u8 = 2;
const SHARES_DATA: u8 = 4;

/// Represents one row of the instance table. Fields are decoded on demand: most rows are of no
/// interest.
#[derive(Clone, Copy, Debug)]
pub struct Descriptor<'a> {
    pub index: u32,
    row: &'a [[u8; 4]; 5],
}

impl Descriptor<'_> {
    pub fn span(self) -> Span {
        let offset = self.index.saturating_mul(DESCRIPTOR_BYTES);
        Span::new(HEADER_BYTES.saturating_add(offset), DESCRIPTOR_BYTES)
    }

    pub fn tag(self) -> Tag {
        Tag(self.row[0]).reversed()
    }

    fn data_offset(self) -> u32 {
        u32::from_le_bytes(self.row[1])
    }

    fn name_offset(self) -> u32 {
        u32::from_le_bytes(self.row[2])
    }

    fn size(self) -> u32 {
        u32::from_le_bytes(self.row[3])
    }

    fn has_flag(self, flag: u8) -> bool {
        self.row[4][0] & flag != 0
    }

    pub fn is_named(self) -> bool {
        !self.has_flag(UNNAMED)
    }

    /// Returns whether it has a name and no data: it defines nothing.
    pub fn is_placeholder(self) -> bool {
        self.has_flag(PLACEHOLDER) || self.size() == 0 || self.data_offset() == 0
    }

    /// Returns whether it shares another's data, and so carries that one's preamble.
    pub fn shares_data(self) -> bool {
        self.has_flag(SHARES_DATA)
    }

    /// Returns whether its template differs between Windows and Mac. A file with no such instance
    /// loads on both.
    pub fn differs_by_platform(self) -> bool {
        matches!(&self.tag().0, b"BINA" | b"OSBD" | b"SNDD" | b"TXMP")
    }

    fn data_offset_field(self) -> Span {
        self.span().part(4, 4)
    }

    fn name_offset_field(self) -> Span {
        self.span().part(8, 4)
    }

    pub fn size_field(self) -> Span {
        self.span().part(12, 4)
    }

    /// Returns the instance's bytes in the file, preamble included.
    pub fn data(self, block: Span) -> Result<Span, Fault> {
        let start = self.data_offset().checked_sub(PREAMBLE_BYTES);
        let (field, blamed) = match start.filter(|&start| start < block.len) {
            Some(start) if Span::new(start, self.size()).fits(block.len) => {
                return Ok(block.part(start, self.size()));
            }
            Some(_) => (self.size_field(), Blamed::Size(self.size())),
            None => (self.data_offset_field(), Blamed::Offset(self.data_offset())),
        };
        Err(self.fault(field, DescriptorFault::OutsideData { block_len: block.len, blamed }))
    }

    /// Returns the fault of an instance that ends before its last field.
    pub fn too_small(self) -> Fault {
        self.fault(self.size_field(), DescriptorFault::TooSmall)
    }

    #[cold]
    fn fault(self, field: Span, fault: DescriptorFault) -> Fault {
        Fault::at(field, TableFault::Descriptor { index: self.index, tag: self.tag(), fault })
    }
}

/// Holds two neighbouring name entries in the wrong order.
#[derive(Clone, Debug)]
pub struct Unsorted {
    pub earlier: Field<Name>,
    pub later: Field<Name>,
}

/// Returns a table as rows of `N` four-byte words, which can be indexed without bounds checks.
fn rows_of_words<const N: usize>(table: Bytes<'_>) -> &[[[u8; 4]; N]] {
    let (words, _) = table.data().as_chunks();
    let (rows, _) = words.as_chunks();
    rows
}

/// Holds the tables of one file, in memory.
pub struct Tables<'a> {
    rows: &'a [[[u8; 4]; 5]],
    name_entries: Bytes<'a>,
    names: Bytes<'a>,
}

impl<'a> Tables<'a> {
    pub fn new(descriptors: Bytes<'a>, name_entries: Bytes<'a>, names: Bytes<'a>) -> Self {
        let rows = rows_of_words(descriptors);
        Self { rows, name_entries, names }
    }

    pub fn descriptors(&self) -> impl Iterator<Item = Descriptor<'a>> + use<'a> {
        let rows = (0..).zip(self.rows);
        rows.map(|(index, row)| Descriptor { index, row })
    }

    /// Checks that an instance's data and name start inside their blocks. Nothing more is asked of
    /// an instance that has nothing to do with sound.
    pub fn check_bounds(&self, descriptor: Descriptor<'_>, data_block: Span) -> Result<(), Fault> {
        if descriptor.data_offset() > data_block.len {
            descriptor.data(data_block)?;
        }
        if descriptor.is_named() && descriptor.name_offset() >= self.names.span().len {
            self.name(descriptor)?;
        }
        Ok(())
    }

    /// Returns the instance's name, which must start with its tag.
    pub fn tagged_name(&self, descriptor: Descriptor<'a>) -> Result<Field<&'a [u8]>, Fault> {
        let tag = descriptor.tag();
        if !descriptor.is_named() {
            return Ok(Field { value: b"an unnamed instance", span: descriptor.span() });
        }
        let name = self.name(descriptor)?;
        if name.value.starts_with(&tag.0) {
            return Ok(name);
        }
        let offset = descriptor.name_offset();
        let fault = DescriptorFault::UntaggedName { offset, name: name.value.into() };
        Err(descriptor.fault(descriptor.name_offset_field(), fault))
    }

    /// Returns the bytes from the start of its name, as many as the longest name and its NUL take.
    fn name_and_beyond(&self, descriptor: Descriptor<'_>) -> &'a [u8] {
        let rest = self.names.data().get(descriptor.name_offset() as usize..).unwrap_or(&[]);
        rest.get(..=limits::INSTANCE_NAME_BYTES).unwrap_or(rest)
    }

    #[inline]
    fn name(&self, descriptor: Descriptor<'_>) -> Result<Field<&'a [u8]>, Fault> {
        let offset = descriptor.name_offset();
        let bytes = self.name_and_beyond(descriptor);
        if let Some(len) = memchr::memchr(0, bytes) {
            let (value, _) = bytes.split_at(len);
            return Ok(Field { value, span: self.names.span().part(offset, len as u32) });
        }
        let fault = if bytes.len() > limits::INSTANCE_NAME_BYTES {
            DescriptorFault::NameOverLimit { offset }
        } else {
            DescriptorFault::UnendedName { offset, block_len: self.names.span().len }
        };
        Err(descriptor.fault(descriptor.name_offset_field(), fault))
    }

    /// Runs a quick test that nearly every file passes. It does not look for the ends of the names:
    /// as NUL is the lowest byte, what follows it only counts between two equal names.
    fn is_plainly_sorted(&self) -> bool {
        let mut previous: &[u8] = &[];
        rows_of_words(self.name_entries).iter().all(|&[index, _]| {
            let index = u32::from_le_bytes(index);
            let Some(row) = self.rows.get(index as usize) else { return false };
            let current = self.name_and_beyond(Descriptor { index, row });
            std::mem::replace(&mut previous, current) <= current
        })
    }

    /// Finds the first place where the name entries are out of order.
    pub fn check_name_order(&self) -> Result<Option<Unsorted>, Fault> {
        if self.is_plainly_sorted() {
            return Ok(None);
        }
        let entries = rows_of_words(self.name_entries);
        let mut previous = Field::<&[u8]>::default();
        let mut unsorted = None;
        for (position, &[index, _]) in (0..).zip(entries) {
            let offset = NAME_ENTRY_BYTES.saturating_mul(position);
            let span = self.name_entries.span().part(offset, 4);
            let index = u32::from_le_bytes(index);
            let Some(row) = self.rows.get(index as usize) else {
                let count = self.rows.len();
                return Err(Fault::at(span, TableFault::NameEntry { index, count }));
            };
            // A bad name is its descriptor's fault, and is reported there.
            let Ok(name) = self.name(Descriptor { index, row }) else {
                continue;
            };
            let current = Field { span, ..name };
            if current.value < previous.value && unsorted.is_none() {
                unsorted = Some(Unsorted {
                    earlier: previous.map(Into::into),
                    later: current.map(Into::into),
                });
            }
            previous = current;
        }
        Ok(unsorted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::testing::{Buffer, placed};

    const DATA_BLOCK: Span = Span::new(1000, 64);

    /// Returns the descriptor of an OSBD of 32 bytes, at the start of the data and of the names.
    fn row() -> Buffer {
        Buffer::zeros(20).put(0, "DBSO").u32(4, 8).u32(12, 32)
    }

    /// Returns the name and the data of the one instance, or its fault.
    fn read(row: Buffer, names: &[u8]) -> Result<(Name, Span), String> {
        let tables = Tables::new(row.bytes(), Bytes::default(), Bytes::new(names, 0));
        let descriptor = tables.descriptors().next().unwrap();
        let name = tables.tagged_name(descriptor).map_err(|fault| placed(&fault))?;
        let data = descriptor.data(DATA_BLOCK).map_err(|fault| placed(&fault))?;
        Ok((name.value.into(), data))
    }

    #[test]
    fn the_data_starts_at_the_preamble() {
        assert_eq!(read(row(), b"OSBDa\0"), Ok(("OSBDa".into(), Span::new(1000, 32))));
    }

    #[test]
    fn a_fault_points_at_its_field() {
        assert_eq!(
            read(row().u32(12, 65), b"OSBDa\0").unwrap_err(),
            "0x4C: instance 0 (OSBD) lies outside the data block (64 bytes)"
        );
        assert_eq!(
            read(row(), b"SNDDa\0").unwrap_err(),
            "0x48: instance 0 (OSBD) has the name `SNDDa`, which does not start with its tag"
        );
        assert_eq!(
            read(row(), b"OSBDa").unwrap_err(),
            "0x48: instance 0 (OSBD) has a name that does not end inside the name block (5 bytes)"
        );
    }

    #[test]
    fn name_entries_are_in_byte_order() {
        let rows = Buffer::zeros(40).u32(28, 2);
        let unsorted = |first, second| {
            let entries = Buffer::zeros(16).u32(0, first).u32(8, second);
            let tables = Tables::new(rows.bytes(), entries.bytes(), Bytes::new(b"B\0a\0", 0));
            tables.check_name_order().map(|unsorted| unsorted.map(|pair| pair.later.value))
        };
        assert_eq!(unsorted(0, 1).unwrap(), None);
        assert_eq!(unsorted(1, 0).unwrap(), Some("B".into()));
        assert_eq!(
            placed(&unsorted(0, 2).unwrap_err()),
            "0x8: a name entry points at instance 2 of 2"
        );
    }

    #[test]
    fn what_follows_a_name_has_no_part_in_its_order() {
        let is_sorted = |names: &[u8], second_at| {
            let rows = Buffer::zeros(40).u32(28, second_at);
            let entries = Buffer::zeros(16).u32(8, 1);
            let tables = Tables::new(rows.bytes(), entries.bytes(), Bytes::new(names, 0));
            tables.check_name_order().unwrap().is_none()
        };
        assert!(is_sorted(b"a\0z\0a\0b\0", 4));
        assert!(is_sorted(b"a\0z\0ab\0", 4));
        assert!(!is_sorted(b"ab\0a\0z\0", 3));
    }

    #[test]
    fn four_templates_differ_by_platform() {
        let differs = |stored_tag: &str| {
            let row = row().put(0, stored_tag);
            let tables = Tables::new(row.bytes(), Bytes::default(), Bytes::default());
            tables.descriptors().any(Descriptor::differs_by_platform)
        };
        assert!(["ANIB", "DBSO", "DDNS", "PMXT"].into_iter().all(differs));
        assert!(!differs("ROOD"));
    }
}
