//! The header and tables of a `.dat` or `.oni`.

use std::ffi::CStr;
use std::fmt;

use super::{Bytes, Field, Malformed, Span, Tag};
use crate::limits;

pub const HEADER_BYTES: u32 = 64;
/// `res_id` and `lev_id`, in front of every instance.
pub const PREAMBLE_BYTES: u32 = 8;
pub const DESCRIPTOR_BYTES: u32 = 20;
const NAME_ENTRY_BYTES: u32 = 8;
const TEMPLATE_ENTRY_BYTES: u32 = 16;
const RECORD_SIZES: [u8; 8] = [64, 0, 20, 0, 16, 0, 8, 0];

pub const CHECKSUM_FIELD: Span = Span::new(0, 8);

/// The edition of the game that a file was packed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    Windows,
    /// Also the Windows demo, which has the same checksum.
    Mac,
    OniX,
    Unknown(u64),
}

impl Edition {
    fn of(checksum: u64) -> Self {
        match checksum {
            0x0003_BCDF_33DC_271F => Self::Windows,
            0x0003_BCDF_23C1_3061 => Self::Mac,
            0 => Self::OniX,
            other => Self::Unknown(other),
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Windows => f.write_str("Windows"),
            Self::Mac => f.write_str("Mac or Windows demo"),
            Self::OniX => f.write_str("OniX"),
            Self::Unknown(0x0003_BA70_A8D8_AE11) => f.write_str("PlayStation 2"),
            Self::Unknown(checksum) => write!(f, "checksum {checksum:#018x}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A level or plugin: `.dat`.
    Level,
    /// One resource: `.oni`.
    Single,
}

/// A header whose tables and blocks all lie inside the file.
#[derive(Debug)]
pub struct Header {
    pub edition: Edition,
    pub descriptors: Span,
    pub name_entries: Span,
    pub data_block: Span,
    pub name_block: Span,
    /// Empty in a level file.
    pub raw_block: Span,
}

impl Header {
    /// `head` is the start of a file of `file_len` bytes.
    pub fn parse(head: &[u8], file_len: u32, form: Form) -> Result<Self, Malformed> {
        let head = Bytes::new(head, 0);
        Malformed::refuse_git_lfs_pointer(head.data())?;
        if head.span().len < HEADER_BYTES {
            let problem = format!("the file has {file_len} bytes; the header alone needs 64");
            return Err(Malformed::new(head.span(), "the whole file", problem));
        }
        check_version(head.tag(0x08).unwrap_or_default(), form)?;
        let sizes = head.array(0x0C).unwrap_or_default();
        if form == Form::Level && sizes.value != RECORD_SIZES {
            let problem = "the header's record sizes are not 64, 20, 16 and 8";
            return Err(Malformed::new(sizes.span, "record sizes", problem));
        }

        let layout = Layout { head, file_len };
        let header = Span::new(0, HEADER_BYTES);
        let descriptors = layout.table("instance", 0x14, DESCRIPTOR_BYTES, header)?;
        let data_block = layout.block("data", 0x20);
        let checksum = head.array(0).unwrap_or_default().value;
        let (name_entries, name_block, raw_block) = match form {
            Form::Level => {
                let entries = layout.table("name", 0x18, NAME_ENTRY_BYTES, descriptors)?;
                layout.table("template", 0x1C, TEMPLATE_ENTRY_BYTES, entries)?;
                (entries, layout.block("name", 0x28)?, Span::NONE)
            }
            Form::Single => (Span::NONE, layout.block("name", 0x28)?, layout.block("raw", 0x30)?),
        };
        if name_block.len > limits::NAME_BLOCK_BYTES {
            let limit = limits::mib(limits::NAME_BLOCK_BYTES);
            let problem = format!("the name block is over the limit of {limit}");
            return Err(Malformed::new(Span::new(0x2C, 4), "its size", problem));
        }
        Ok(Self {
            edition: Edition::of(u64::from_le_bytes(checksum)),
            descriptors,
            name_entries,
            data_block: data_block?,
            name_block,
            raw_block,
        })
    }
}

fn check_version(version: Field<Tag>, form: Form) -> Result<(), Malformed> {
    let problem = match (&version.value.0, form) {
        (b"VR31" | b"VR33", Form::Level) | (b"VR32", Form::Single) => return Ok(()),
        (b"VR32", Form::Level) => "this is a `.oni` file under a level file's name",
        (b"VR31" | b"VR33", Form::Single) => "this is a level file under a `.oni` name",
        (b"13RV" | b"23RV" | b"33RV", _) => {
            let problem = "the file is byte-swapped (big-endian), which osbd-lint does not read";
            return Err(Malformed::new(version.span, "version", problem)
                .fix("Pack it for Windows or for Intel Macs."));
        }
        _ => "this is not one of Oni's files: its version is not VR31, VR32 or VR33",
    };
    Err(Malformed::new(version.span, "version", problem))
}

struct Layout<'a> {
    head: Bytes<'a>,
    file_len: u32,
}

impl Layout<'_> {
    fn table(&self, what: &str, count_at: u32, row: u32, after: Span) -> Result<Span, Malformed> {
        let count = self.head.u32(count_at).unwrap_or_default();
        let table = after.part(after.len, count.value.saturating_mul(row));
        let problem = if !table.fits(self.file_len) {
            format!("passes the end of the file ({} bytes)", self.file_len)
        } else if count.value > limits::INSTANCES {
            format!("is over the limit of {} entries", limits::INSTANCES)
        } else {
            return Ok(table);
        };
        let label = format!("{what} count: {}", count.value);
        let problem = format!("the {what} table {problem}");
        Err(Malformed::new(count.span, label, problem))
    }

    fn block(&self, what: &str, at: u32) -> Result<Span, Malformed> {
        let offset = self.head.u32(at).unwrap_or_default();
        let size = self.head.u32(at.saturating_add(4)).unwrap_or_default();
        let block = Span::new(offset.value, size.value);
        // OniSplit aligns an empty last block past the end of the file.
        if block.len == 0 {
            return Ok(Span::NONE);
        }
        if block.fits(self.file_len) {
            return Ok(block);
        }
        let (field, label) = if block.start > self.file_len {
            (offset.span, format!("its offset: {}", block.start))
        } else {
            (size.span, format!("its size: {}", block.len))
        };
        let (end, len) = (block.end(), self.file_len);
        let problem = format!("the {what} block ends at byte {end}, but the file has {len} bytes");
        Err(Malformed::new(field, label, problem))
    }
}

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
    pub fn data(self, block: Span) -> Result<Span, Malformed> {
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
    pub fn malformed(self, field: Span, label: impl Into<String>, what: &str) -> Malformed {
        let problem = format!("instance {} ({}) {what}", self.index, self.tag());
        Malformed::new(field, label, problem)
    }
}

/// Two neighbouring name entries in the wrong order.
#[derive(Debug)]
pub struct Unsorted {
    pub earlier: Field<super::Name>,
    pub later: Field<super::Name>,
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
    pub fn check_bounds(
        &self,
        descriptor: Descriptor<'_>,
        data_block: Span,
    ) -> Result<(), Malformed> {
        if descriptor.data_offset() > data_block.len {
            descriptor.data(data_block)?;
        }
        if descriptor.is_named() && descriptor.name_offset() >= self.names.span().len {
            self.name(descriptor)?;
        }
        Ok(())
    }

    /// The instance's name, which must start with its tag.
    pub fn tagged_name(&self, descriptor: Descriptor<'a>) -> Result<Field<&'a [u8]>, Malformed> {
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

    fn name(&self, descriptor: Descriptor<'_>) -> Result<Field<&'a [u8]>, Malformed> {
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
    pub fn check_name_order(&self) -> Result<Option<Unsorted>, Malformed> {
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
                return Err(Malformed::new(span, "instance index", problem));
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

/// The first two words of an instance.
#[derive(Clone, Copy, Debug)]
pub struct Preamble {
    pub res_id: Field<u32>,
    pub lev_id: Field<u32>,
}

impl Preamble {
    pub fn parse(instance: Bytes<'_>) -> Option<Self> {
        Some(Self { res_id: instance.u32(0)?, lev_id: instance.u32(4)? })
    }
}

pub fn res_id(index: u32) -> u32 {
    index << 8 | 1
}

/// The `lev_id` of the instances in `level<level>_<suffix>.dat`.
pub fn lev_id(level: u8, suffix: &str) -> u32 {
    let hashed = if suffix == "Final" { "" } else { suffix };
    let terms = (1..).zip(hashed.bytes()).map(|(position, byte)| {
        let letter = u32::from(byte.to_ascii_uppercase()).wrapping_sub(0x40);
        letter.wrapping_mul(position)
    });
    let hash = terms.fold(0, u32::wrapping_add) & 0xFF_FFFF;
    u32::from(level) << 25 | hash << 1 | 1
}

/// Where an instance keeps data outside the data block.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub size: Field<u32>,
    pub offset: Field<u32>,
}

impl Extent {
    /// A size at `at`, then an offset.
    pub fn parse(instance: Bytes<'_>, at: u32) -> Option<Self> {
        Some(Self { size: instance.u32(at)?, offset: instance.u32(at.checked_add(4)?)? })
    }

    /// The data's place in the file, if it lies inside `block`.
    pub fn within(self, block: Span) -> Option<Span> {
        let fits = Span::new(self.offset.value, self.size.value).fits(block.len);
        fits.then(|| block.part(self.offset.value, self.size.value))
    }
}
