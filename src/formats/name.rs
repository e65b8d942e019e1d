//! Defines names. The game compares bytes, so they stay bytes until they are shown.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use serde::{Serialize, Serializer};

/// The game keeps this many bytes of a sound's name.
pub const LINK_BYTES: usize = 31;
/// A field that names a sound has this many bytes, with the NUL.
pub const NAME_BYTES: u32 = 32;
/// OniSplit escapes these in a file's name.
const ESCAPED: &AsciiSet = &CONTROLS
    .add(b'%')
    .add(b'"')
    .add(b'*')
    .add(b'/')
    .add(b':')
    .add(b'<')
    .add(b'>')
    .add(b'?')
    .add(b'\\')
    .add(b'|');

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Box<[u8]>);

impl Name {
    /// Returns the stem of the file to which OniSplit gives this name.
    pub fn file_stem(&self) -> String {
        percent_encode(self, ESCAPED).to_string()
    }

    /// Returns the name as the game uses it in a link.
    pub fn cut(&self) -> &[u8] {
        self.get(..LINK_BYTES).unwrap_or(self)
    }

    /// Returns an instance name without the tag that starts it.
    pub fn untagged(&self) -> &[u8] {
        self.get(4..).unwrap_or(&[])
    }

    /// Returns the instance name that OniSplit gives to a file with this stem.
    pub fn of_file(prefix: &str, stem: &str) -> Self {
        let stem: Vec<u8> = percent_encoding::percent_decode_str(stem).collect();
        if stem.starts_with(prefix.as_bytes()) {
            Self(stem.into())
        } else {
            Self([prefix.as_bytes(), &stem].concat().into())
        }
    }
}

impl From<&[u8]> for Name {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl Deref for Name {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Borrow<[u8]> for Name {
    fn borrow(&self) -> &[u8] {
        self
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.escape_ascii())
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_by_its_decoded_stem_with_one_tag() {
        assert_eq!(Name::of_file("OSBD", "hum.amb"), "OSBDhum.amb".into());
        assert_eq!(Name::of_file("OSBD", "OSBDhum.amb"), "OSBDhum.amb".into());
        assert_eq!(Name::of_file("SNDD", "a%2Fb.aif"), "SNDDa/b.aif".into());
    }
}
