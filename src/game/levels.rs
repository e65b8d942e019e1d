//! Defines a set of level numbers.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Levels(u128);

impl Levels {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    pub fn with(self, level: u8) -> Self {
        Self(self.0 | 1_u128.unbounded_shl(level.into()))
    }

    pub fn contains(self, level: u8) -> bool {
        self.0.unbounded_shr(level.into()) & 1 == 1
    }

    /// Tells whether what these levels hold is loaded in `level`. Level 0 always is.
    pub fn reaches(self, level: u8) -> bool {
        self.contains(0) || self.contains(level)
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..(u128::BITS - self.0.leading_zeros()) as u8).filter(move |&level| self.contains(level))
    }
}

impl FromIterator<u8> for Levels {
    fn from_iter<T: IntoIterator<Item = u8>>(levels: T) -> Self {
        levels.into_iter().fold(Self::NONE, Self::with)
    }
}

/// Gives words such as "level 3" or "levels 0-4, 6".
impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let levels: Vec<u8> = self.iter().collect();
        let runs = levels.chunk_by(|level, next| level + 1 == *next).map(|run| match run {
            [first, _, .., last] => format!("{first}-{last}"),
            _ => run.iter().map(u8::to_string).collect::<Vec<_>>().join(", "),
        });
        let noun = if levels.len() == 1 { "level" } else { "levels" };
        write!(f, "{noun} {}", runs.collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_levels_are_those_of_both() {
        let shared = Levels::from_iter([1, 2]).shared_with(Levels::from_iter([2, 3]));
        assert_eq!(Vec::from_iter(shared.iter()), [2]);
    }
}
