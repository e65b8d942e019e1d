//! Reads a `.dat` or `.oni`, and what all of its instances have in common.

mod fault;
mod header;
mod tables;

use super::{Bytes, Field, Span};
pub(super) use header::{BLOCK_ALIGNMENT, MAC_CHECKSUM, RECORD_SIZES, WINDOWS_CHECKSUM};
pub use header::{Edition, Form, Header};
pub use tables::{Descriptor, Tables, Unsorted};

pub const HEADER_BYTES: u32 = 64;
/// `res_id` and `lev_id` take this much in front of every instance.
pub const PREAMBLE_BYTES: u32 = 8;
pub const DESCRIPTOR_BYTES: u32 = 20;
const NAME_ENTRY_BYTES: u32 = 8;

pub const CHECKSUM_FIELD: Span = Span::new(0, 8);

/// Holds the first two words of an instance.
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

/// Returns the `lev_id` of the instances in `level<level>_<suffix>.dat`.
pub fn lev_id(level: u8, suffix: &str) -> u32 {
    let hashed = if suffix == "Final" { "" } else { suffix };
    let terms = (1..).zip(hashed.bytes()).map(|(position, byte)| {
        let letter = u32::from(byte.to_ascii_uppercase()).wrapping_sub(0x40);
        letter.wrapping_mul(position)
    });
    let hash = terms.fold(0, u32::wrapping_add) & 0xFF_FFFF;
    u32::from(level) << 25 | hash << 1 | 1
}

/// Says where an instance keeps data outside the data block.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub size: Field<u32>,
    pub offset: Field<u32>,
}

impl Extent {
    /// Reads a size at `at`, then an offset.
    pub fn parse(instance: Bytes<'_>, at: u32) -> Option<Self> {
        Some(Self { size: instance.u32(at)?, offset: instance.u32(at.checked_add(4)?)? })
    }

    /// Returns the data's place in the file, if it lies inside `block`.
    pub fn within(self, block: Span) -> Option<Span> {
        let fits = Span::new(self.offset.value, self.size.value).fits(block.len);
        fits.then(|| block.part(self.offset.value, self.size.value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lev_id_holds_the_level_and_the_hash_of_the_suffix() {
        assert_eq!(lev_id(3, "Final"), 0x0600_0001);
        // B is 2, and D is 4 in the second place.
        assert_eq!(lev_id(0, "BD"), 10 << 1 | 1);
        assert_eq!(lev_id(0, "dc"), lev_id(0, "BD"));
    }
}
