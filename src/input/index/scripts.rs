//! Stores a script as a row of an index: names and codes, and none of its text.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::calls::Calls;
use super::cells::Text;
use super::old_labels::code_of_version_1_label;
use super::plays::PlayRow;
use crate::formats::play::Play;
use crate::formats::script::{self, BareWord};
use crate::formats::{Fault, FaultKind, Name};
use crate::input::{Detail, Origin, ResourceId, Script};

#[derive(Debug, Serialize, Deserialize)]
pub struct ScriptRow {
    name: Text,
    plays: Vec<PlayRow>,
    bare_words: Vec<PlayRow>,
    plays_computed_name: bool,
    globals: Vec<Text>,
    functions: Vec<Text>,
    /// Holds the strings that could reach a variable, as far as they name a sound of the game.
    values: Vec<Text>,
    bad_calls: Vec<FaultCell>,
    #[serde(alias = "failure")]
    load_fault: Option<FaultCell>,
    /// An index of version 1 has no calls.
    calls: Option<Calls>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_unread: bool,
}

/// Holds enough to know a fault again in a mod's copy of the script.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum FaultCell {
    Code(String),
    /// Version 1 stored a label and a message.
    Worded(String, String),
}

/// Represents a fault of a base's script, which is never shown.
#[derive(Debug, thiserror::Error)]
#[error("the index records the fault `{code}`")]
struct RecordedFault {
    code: String,
}

impl FaultKind for RecordedFault {
    fn label(&self) -> String {
        String::new()
    }

    fn field(&self) -> Option<&str> {
        Some(&self.code)
    }
}

impl From<&Fault> for FaultCell {
    fn from(fault: &Fault) -> Self {
        Self::Code(fault.kind.field().unwrap_or("other").into())
    }
}

impl From<&FaultCell> for Fault {
    fn from(cell: &FaultCell) -> Self {
        let code = match cell {
            FaultCell::Code(code) => code,
            FaultCell::Worded(label, _) => code_of_version_1_label(label),
        };
        Self::of_whole_file(RecordedFault { code: code.into() })
    }
}

impl ScriptRow {
    pub fn of(script: &Script, names_a_sound: impl Fn(&Name) -> bool) -> Self {
        let content = &script.content;
        let bare_words = content.bare_words.iter().filter_map(|bare| bare.play.as_ref());
        Self {
            name: (&script.name).into(),
            plays: content.plays.iter().map(PlayRow::from).collect(),
            bare_words: bare_words.map(PlayRow::from).collect(),
            plays_computed_name: content.plays_computed_name,
            globals: content.globals.iter().map(Text::from).collect(),
            functions: content.functions.iter().map(Text::from).collect(),
            values: content
                .values
                .iter()
                .filter(|name| names_a_sound(name))
                .map(Text::from)
                .collect(),
            bad_calls: content.bad_calls.iter().map(FaultCell::from).collect(),
            load_fault: content.load_fault.as_ref().map(FaultCell::from),
            calls: (script.detail != Detail::Outline).then(|| Calls::of(content, &names_a_sound)),
            is_unread: script.detail == Detail::Nothing,
        }
    }

    pub fn to_script(&self, id: ResourceId, origin: Origin) -> Script {
        let names = |texts: &[Text]| texts.iter().map(Name::from).collect::<BTreeSet<_>>();
        let bare_word = |play: Play| BareWord { word: play.name.clone(), play: Some(play) };
        let (calls, detail) = match &self.calls {
            _ if self.is_unread => (script::Script::default(), Detail::Nothing),
            Some(calls) => (calls.to_script(), Detail::Full),
            None => {
                (script::Script { lacks_timed_lines: true, ..Default::default() }, Detail::Outline)
            }
        };
        let content = script::Script {
            plays: self.plays.iter().map(Play::from).collect(),
            bare_words: self.bare_words.iter().map(Play::from).map(bare_word).collect(),
            plays_computed_name: self.plays_computed_name,
            globals: names(&self.globals),
            functions: names(&self.functions),
            values: names(&self.values),
            bad_calls: self.bad_calls.iter().map(Fault::from).collect(),
            load_fault: self.load_fault.as_ref().map(Fault::from),
            ..calls
        };
        let name = Name::from(&self.name).to_ascii_lowercase();
        Script { id, name: name.as_slice().into(), origin, content, detail }
    }
}
