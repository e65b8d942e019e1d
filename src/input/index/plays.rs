//! Stores a place that plays a sound, as a row of an index.

use serde::{Deserialize, Serialize};

use super::cells::Text;
use super::field_of_version_2_label;
use crate::formats::Field;
use crate::formats::osbd::Kind;
use crate::formats::play::{Dormant, Matching, Play, PlayField};

/// Holds a play's field, name and flags.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayRow(FieldCell, Text, u16);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
enum FieldCell {
    Typed(PlayField),
    /// Versions 1 and 2 stored a label.
    Label(String),
}

const IMPULSE: u16 = 1;
const EXACT: u16 = 2;
const CUT: u16 = 4;
const FILLS_FIELD: u16 = 8;
const OPTIONAL: u16 = 16;
const LEVEL_BOUND: u16 = 32;
/// Version 1 left out the places that never play.
const DORMANT: [(u16, Dormant); 4] = [
    (64, Dormant::AfterLastFrame),
    (128, Dormant::FrameTaken),
    (256, Dormant::NoEffect),
    (512, Dormant::FlyByAlone),
];

impl From<&Play> for PlayRow {
    fn from(play: &Play) -> Self {
        let flags = [
            (IMPULSE, play.kind == Kind::Impulse),
            (EXACT, play.matching == Matching::Exact),
            (CUT, play.matching == Matching::CutThenLoose),
            (FILLS_FIELD, play.fills_field),
            (OPTIONAL, play.optional),
            (LEVEL_BOUND, play.level_bound),
        ];
        let dormant = DORMANT.map(|(flag, why)| (flag, play.dormant == Some(why)));
        let set = flags.into_iter().chain(dormant).filter(|&(_, is_set)| is_set);
        Self(
            FieldCell::Typed(play.field.clone()),
            (&play.name.value).into(),
            set.map(|(flag, _)| flag).sum(),
        )
    }
}

impl From<&PlayRow> for Play {
    fn from(PlayRow(field, name, flags): &PlayRow) -> Self {
        let has = |flag: u16| flags & flag != 0;
        let kind = if has(IMPULSE) { Kind::Impulse } else { Kind::Ambient };
        let matching = if has(EXACT) {
            Matching::Exact
        } else if has(CUT) {
            Matching::CutThenLoose
        } else {
            Matching::Loose
        };
        let field = match field {
            FieldCell::Typed(field) => field.clone(),
            FieldCell::Label(label) => field_of_version_2_label(label),
        };
        Self {
            matching,
            fills_field: has(FILLS_FIELD),
            optional: has(OPTIONAL),
            level_bound: has(LEVEL_BOUND),
            dormant: DORMANT.into_iter().find(|&(flag, _)| has(flag)).map(|(_, why)| why),
            ..Self::new(kind, Field::implied(name.into()), field)
        }
    }
}
