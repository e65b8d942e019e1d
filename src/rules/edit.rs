//! Holds the edits that rules offer. Whether one can be made, and with which bytes, is for `fix` to
//! say.

use crate::formats::Name;
use crate::input::Place;

/// Unless it names another place, an edit is to the field at fault.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Spells the same number or word as its format wants.
    Value(String),
    /// Corrects a name that leads nowhere, or that finds its sound only by luck.
    Name {
        wrong: Name,
        right: Name,
        safety: Safety,
    },
    /// Gives a group the channel count of its SNDDs. The places are the counts that may be wrong.
    ChannelCount(Vec<Place>),
    DropByteOrderMark,
    /// Renames the sources of a SNDD. The names have no tag.
    RenameSound {
        old: Name,
        new: Name,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    /// There is one right answer.
    Safe,
    /// It is a guess, such as the nearest spelling.
    Unsafe,
}

impl Edit {
    pub fn safety(&self) -> Safety {
        match self {
            Self::Name { safety, .. } => *safety,
            _ => Safety::Safe,
        }
    }
}
