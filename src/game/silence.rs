//! Says why a part of a sound cannot be heard.

use crate::audio::DataFault;
use crate::formats::Name;

#[derive(Clone, Debug)]
pub struct Silence {
    /// Holds the instance name of what is silent, or of what a link asks for.
    pub name: Name,
    pub reason: SilenceReason,
}

/// Each text reads on from the name of what is silent.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SilenceReason {
    #[error("does not exist, though `{0}` names it")]
    Missing(Name),
    #[error("exists only for the other platform, though `{0}` names it")]
    OnOtherPlatform(Name),
    #[error("has a permutation that names no SNDD")]
    Unnamed,
    #[error("is not in the mod, and the game or package that may hold it was not given")]
    Outside,
    #[error("was not found, but may be in a file that could not be read")]
    Unchecked,
    #[error("is known only from an index, which holds no audio")]
    InIndex,
    #[error("cannot be decoded")]
    Undecoded,
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("cannot be decoded: {0}")]
    BadData(DataFault),
    #[error("ends early, where {0}")]
    CutShort(DataFault),
    #[error("is stored in level {0}, and the game plays only the OSBDs of level 0")]
    OutsideLevel0(u8),
    #[error("names no group")]
    NoGroup,
    #[error("has no permutation")]
    EmptyGroup,
    #[error("has a threshold of 0, so it never starts")]
    NoCopyMayPlay,
    #[error("is a detail track, which starts only while a base track plays")]
    IdleDetails,
}

impl SilenceReason {
    pub fn of(self, name: &Name) -> Silence {
        Silence { name: name.clone(), reason: self }
    }

    /// Tells whether the game is sure to be silent too. If not, it is only we who lack the audio.
    pub fn holds_in_game(&self) -> bool {
        !matches!(
            self,
            Self::Outside
                | Self::Unchecked
                | Self::InIndex
                | Self::Undecoded
                | Self::Unreadable(_)
                | Self::BadData(_)
        )
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::Outside => "Give the GameDataFolder, or that package, with `--base`.",
            Self::InIndex => "Give the GameDataFolder itself in place of the index.",
            Self::OnOtherPlatform(_) => "Choose the platform with `--platform`.",
            _ => "Lint the same paths to see how to mend it.",
        }
    }
}
