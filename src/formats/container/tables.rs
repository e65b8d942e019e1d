//! The instance table and the name entries.

use std::ffi::CStr;

use super::{DESCRIPTOR_BYTES, HEADER_BYTES, NAME_ENTRY_BYTES, PREAMBLE_BYTES};
use crate::formats::{Bytes, Fault, Field, Name, Span, Tag};
use crate::limits;

/// One row of the instance table. Fields are decoded on demand: most rows are of no interest.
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
        !self.has_flag(1)
    }

    /// A placeholder has a name and no data: it defines nothing.
    pub fn is_placeholder(self) -> bool {
        self.has_flag(2) || self.size() == 0 || self.data_offset() == 0
    }

    /// Such an instance carries the preamble of the one whose data it shares.
    pub fn shares_data(self) -> bool {
        self.has_flag(4)
    }

    pub fn size_field(self) -> Span {
        self.span().part(12, 4)
    }

    /// The instance's bytes in the file, preamble included.
    pub fn data(self, block: Span) -> Result<Span, Fault> {
        let start = self.data_offset().checked_sub(PREAMBLE_BYTES);
        let (field, label) = match start.filter(|&start| start < block.len) {
            Some(start) if Span::new(start, self.size()).fits(block.len) => {
                return Ok(block.part(start, self.size()));
            }
            Some(_) => (self.size_field(), format!("size: {}", self.size())),
            None => (self.span().part(4, 4), format!("data offset: {}", self.data_offset())),
        };
        let what = format!("lies outside the data block ({} bytes)", block.len);
        Err(self.malformed(field, label, &what))
    }

    #[cold]
    pub fn malformed(self, field: Span, label: impl Into<String>, what: &str) -> Fault {
        let problem = format!("instance {} ({}) {what}", self.index, self.tag());
        Fault::new(field, label, problem)
    }
}

/// Two neighbouring name entries in the wrong order.
#[derive(Debug)]
pub struct Unsorted {
    pub earlier: Field<Name>,
    pub later: Field<Name>,
}

/// The tables of one file, in memory.
pub struct Tables<'a> {
    rows: &'a [[[u8; 4]; 5]],
    name_entries: Bytes<'a>,
    names: Bytes<'a>,
}

impl<'a> Tables<'a> {
    pub fn new(descriptors: Bytes<'a>, name_entries: Bytes<'a>, names: Bytes<'a>) -> Self {
        let rows = descriptors.data().as_chunks().0.as_chunks().0;
        Self { rows, name_entries, names }
    }

    pub fn descriptors(&self) -> impl Iterator<Item = Descriptor<'a>> + use<'a> {
        let rows = (0..).zip(self.rows);
        rows.map(|(index, row)| Descriptor { index, row })
    }

    /// All that is asked of an instance that has nothing to do with sound.
    pub fn check_bounds(&self, descriptor: Descriptor<'_>, data_block: Span) -> Result<(), Fault> {
        if descriptor.data_offset() > data_block.len {
            descriptor.data(data_block)?;
        }
        if descriptor.is_named() && descriptor.name_offset() >= self.names.span().len {
            self.name(descriptor)?;
        }
        Ok(())
    }

    /// The instance's name, which must start with its tag.
    pub fn tagged_name(&self, descriptor: Descriptor<'a>) -> Result<Field<&'a [u8]>, Fault> {
        let tag = descriptor.tag();
        if !descriptor.is_named() {
            let (value, span) = (b"an unnamed instance".as_slice(), descriptor.span());
            return Ok(Field { value, span });
        }
        let name = self.name(descriptor)?;
        if name.value.starts_with(&tag.0) {
            return Ok(name);
        }
        let label = format!("name offset: {}", descriptor.name_offset());
        let what = format!(
            "has the name `{}`, which does not start with its tag",
            name.value.escape_ascii()
        );
        Err(descriptor.malformed(descriptor.span().part(8, 4), label, &what))
    }

    fn name(&self, descriptor: Descriptor<'_>) -> Result<Field<&'a [u8]>, Fault> {
        let offset = descriptor.name_offset();
        let rest = self.names.data().get(offset as usize..).unwrap_or_default();
        let bounded = rest.get(..=limits::INSTANCE_NAME_BYTES).unwrap_or(rest);
        if let Ok(name) = CStr::from_bytes_until_nul(bounded) {
            let value = name.to_bytes();
            let span = self.names.span().part(offset, value.len() as u32);
            return Ok(Field { value, span });
        }
        let what = if rest.len() > limits::INSTANCE_NAME_BYTES {
            let limit = limits::INSTANCE_NAME_BYTES;
            format!("has a name over the limit of {limit} bytes")
        } else {
            let size = self.names.span().len;
            format!("has a name that does not end inside the name block ({size} bytes)")
        };
        let label = format!("name offset: {offset}");
        Err(descriptor.malformed(descriptor.span().part(8, 4), label, &what))
    }

    /// Finds the first place where the name entries are out of order.
    pub fn check_name_order(&self) -> Result<Option<Unsorted>, Fault> {
        let entries = self.name_entries.data().as_chunks().0.as_chunks().0;
        let mut previous = Field::<&[u8]>::default();
        let mut unsorted = None;
        for (position, &[index, _]) in (0..).zip(entries) {
            let offset = NAME_ENTRY_BYTES.saturating_mul(position);
            let span = self.name_entries.span().part(offset, 4);
            let index = u32::from_le_bytes(index);
            let Some(row) = self.rows.get(index as usize) else {
                let count = self.rows.len();
                let problem = format!("a name entry points at instance {index} of {count}");
                return Err(Fault::new(span, "instance index", problem));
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
