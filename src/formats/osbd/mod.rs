//! Holds the three OSBD records. A record is the same type whether it came from bytes, XML or an
//! index.

pub mod chunk;
mod entries;
pub mod layout;

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::{Field, LINK_BYTES, Name, Span, Tag};
pub use entries::{Entry, Measure, Value};

/// This is the version that OniSplit writes, and the highest that the game knows.
pub const LATEST_VERSION: u32 = 6;
/// Lists OniSplit's names for the priorities, from 0.
pub const PRIORITIES: [&str; 4] = ["Low", "Normal", "High", "Highest"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Ambient,
    Group,
    Impulse,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Ambient, Self::Group, Self::Impulse];

    pub fn tag(self) -> Tag {
        Tag(match self {
            Self::Ambient => *b"OSAm",
            Self::Group => *b"OSGr",
            Self::Impulse => *b"OSIm",
        })
    }

    pub fn suffix(self) -> &'static str {
        match self {
            Self::Ambient => ".amb",
            Self::Group => ".grp",
            Self::Impulse => ".imp",
        }
    }

    /// Returns the element that holds such a record in XML.
    pub fn element(self) -> &'static str {
        match self {
            Self::Ambient => "AmbientSound",
            Self::Group => "SoundGroup",
            Self::Impulse => "ImpulseSound",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Ambient => "ambient",
            Self::Group => "group",
            Self::Impulse => "impulse",
        }
    }

    pub fn with_article(self) -> &'static str {
        match self {
            Self::Ambient => "an ambient",
            Self::Group => "a group",
            Self::Impulse => "an impulse",
        }
    }

    pub fn of_tag(tag: Tag) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.tag() == tag)
    }

    pub fn of_suffix(name: &[u8]) -> Option<Self> {
        let suffix = name.last_chunk::<4>()?;
        let matches = |kind: &Self| suffix.eq_ignore_ascii_case(kind.suffix().as_bytes());
        Self::ALL.into_iter().find(matches)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.noun())
    }
}

/// Returns what the game knows an OSBD by: its name after the tag, cut to 31 bytes and at the first
/// dot, with `_` for each space.
pub fn key_of(instance_name: &Name) -> Cow<'_, [u8]> {
    let stem = stem_of(instance_name);
    let key = stem.get(..LINK_BYTES).unwrap_or(stem);
    if key.contains(&b' ') {
        key.iter().map(|&byte| if byte == b' ' { b'_' } else { byte }).collect()
    } else {
        key.into()
    }
}

/// Returns whether some OSBD could have this key. None has a dot or a space in it.
pub fn could_be_key(name: &[u8]) -> bool {
    !name.contains(&b'.') && !name.contains(&b' ')
}

/// Returns an OSBD's name between its tag and its first dot.
pub fn stem_of(instance_name: &Name) -> &[u8] {
    let name = instance_name.untagged();
    name.split(|&byte| byte == b'.').next().unwrap_or(name)
}

/// Represents a minimum and a maximum. It serialises as `[min, max]`.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub min: Field<f32>,
    pub max: Field<f32>,
}

impl Range {
    pub fn span(self) -> Span {
        self.min.span.through(self.max.span)
    }

    /// Returns the lower end, even of an inverted range.
    pub fn lowest(self) -> f32 {
        self.min.value.min(self.max.value)
    }

    pub fn highest(self) -> f32 {
        self.min.value.max(self.max.value)
    }
}

impl Serialize for Range {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.min, self.max].serialize(serializer)
    }
}

// The field names below are the keys of `dump --format json`.

#[derive(Debug, Serialize)]
pub struct Ambient {
    pub priority: Field<u32>,
    pub flags: Field<u32>,
    pub detail_radius: Field<f32>,
    pub detail_time: Range,
    pub distance: Range,
    pub detail_track: Field<Name>,
    pub base_track1: Field<Name>,
    pub base_track2: Field<Name>,
    pub in_sound: Field<Name>,
    pub out_sound: Field<Name>,
    pub threshold: Field<u32>,
    pub min_occlusion: Field<f32>,
}

impl Ambient {
    pub const INTERRUPT_TRACKS_ON_STOP: u32 = 1;
    pub const PLAY_ONCE: u32 = 2;
    pub const CAN_PAN: u32 = 4;
    /// Lists OniSplit's name for each flag.
    pub const FLAGS: [(&str, u32); 4] = [
        ("InterruptTracksOnStop", Self::INTERRUPT_TRACKS_ON_STOP),
        ("PlayOnce", Self::PLAY_ONCE),
        ("CanPan", Self::CAN_PAN),
        ("None", 0),
    ];

    pub fn interrupts_on_stop(&self) -> bool {
        self.flags.value & Self::INTERRUPT_TRACKS_ON_STOP != 0
    }

    pub fn plays_once(&self) -> bool {
        self.flags.value & Self::PLAY_ONCE != 0
    }

    /// Returns the flags that are set, by OniSplit's names for them.
    pub fn flag_names(bits: u32) -> Vec<&'static str> {
        let set = Self::FLAGS.into_iter().filter(|(_, bit)| bits & bit != 0);
        set.map(|(name, _)| name).collect()
    }
}

#[derive(Debug, Serialize)]
pub struct Impulse {
    pub group: Field<Name>,
    pub priority: Field<u32>,
    pub distance: Range,
    pub angle: Range,
    pub min_attenuation: Field<f32>,
    pub alternate_threshold: Field<u32>,
    pub alternate: Field<Name>,
    pub impact_velocity: Field<f32>,
    pub min_occlusion: Field<f32>,
}

impl Impulse {
    /// Returns the alternate, if the game can ever turn to it.
    pub fn live_alternate(&self) -> Option<&Field<Name>> {
        let live = self.alternate_threshold.value > 0 && !self.alternate.value.is_empty();
        live.then_some(&self.alternate)
    }
}

#[derive(Debug, Serialize)]
pub struct Group {
    pub volume: Field<f32>,
    pub pitch: Field<f32>,
    pub prevent_repeats: Field<bool>,
    pub channels: Field<u32>,
    pub permutations: Field<Vec<Permutation>>,
}

impl Group {
    /// Returns 1 or 2, or `None` if the field holds anything else.
    pub fn channel_count(&self) -> Option<u32> {
        Some(self.channels.value).filter(|&count| Measure::Channels.allows_integer(count))
    }

    pub fn total_weight(&self) -> u64 {
        let permutations = self.permutations.value.iter();
        permutations.map(|permutation| u64::from(permutation.weight.value)).sum()
    }
}

#[derive(Debug, Serialize)]
pub struct Permutation {
    pub weight: Field<u32>,
    pub volume: Range,
    pub pitch: Range,
    pub sound: Field<Name>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Record {
    Ambient(Ambient),
    Group(Group),
    Impulse(Impulse),
}

/// Represents a field of an ambient or impulse that names a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Track {
    /// An impulse has only this one.
    Group,
    InSound,
    BaseTrack1,
    BaseTrack2,
    DetailTrack,
    OutSound,
}

impl Track {
    /// Lists the tracks in the order in which they are heard.
    pub const ALL: [Self; 6] = [
        Self::Group,
        Self::InSound,
        Self::BaseTrack1,
        Self::BaseTrack2,
        Self::DetailTrack,
        Self::OutSound,
    ];
    /// These play on one channel. The first that exists sets its count.
    pub const SHARING_A_CHANNEL: [Self; 3] = [Self::BaseTrack1, Self::InSound, Self::OutSound];

    /// Returns the field's key in `dump --format json`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Group => "group",
            Self::InSound => "in_sound",
            Self::BaseTrack1 => "base_track1",
            Self::BaseTrack2 => "base_track2",
            Self::DetailTrack => "detail_track",
            Self::OutSound => "out_sound",
        }
    }

    pub fn is_base(self) -> bool {
        matches!(self, Self::BaseTrack1 | Self::BaseTrack2)
    }
}

impl Record {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Ambient(_) => Kind::Ambient,
            Self::Group(_) => Kind::Group,
            Self::Impulse(_) => Kind::Impulse,
        }
    }

    /// Returns the tracks that are not empty, in stored order, with the groups that they name.
    pub fn tracks(&self) -> impl Iterator<Item = (Track, &Field<Name>)> {
        let tracks = match self {
            Self::Ambient(ambient) => [
                Some((Track::DetailTrack, &ambient.detail_track)),
                Some((Track::BaseTrack1, &ambient.base_track1)),
                Some((Track::BaseTrack2, &ambient.base_track2)),
                Some((Track::InSound, &ambient.in_sound)),
                Some((Track::OutSound, &ambient.out_sound)),
            ],
            Self::Impulse(impulse) => {
                [Some((Track::Group, &impulse.group)), None, None, None, None]
            }
            Self::Group(_) => [None; 5],
        };
        tracks.into_iter().flatten().filter(|(_, group)| !group.value.is_empty())
    }

    pub fn as_group(&self) -> Option<&Group> {
        match self {
            Self::Group(group) => Some(group),
            _ => None,
        }
    }

    pub fn live_alternate(&self) -> Option<&Field<Name>> {
        match self {
            Self::Impulse(impulse) => impulse.live_alternate(),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_cut_at_the_first_dot_and_at_31_bytes() {
        let key = |name: &str| String::from_utf8(key_of(&name.into()).into()).unwrap();
        assert_eq!(key("OSBDdoor slam.v2.imp"), "door_slam");
        assert_eq!(key(&format!("OSBD{}.amb", "a".repeat(40))), "a".repeat(31));
    }

    #[test]
    fn a_range_serialises_as_a_pair() {
        let inverted = Range { min: Field::implied(2.0), max: Field::implied(0.5) };
        assert_eq!(serde_json::to_string(&inverted).unwrap(), "[2.0,0.5]");
        assert_eq!((inverted.lowest(), inverted.highest()), (0.5, 2.0));
    }
}
