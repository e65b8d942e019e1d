//! Says which ambients the Catwalk editor makes when it builds a project into a map.

use serde::Deserialize;

use super::SourceFile;
use crate::limits;

/// Catwalk makes an ambient of each recording that a map plays, under its name with this in front.
const RECORDING_PREFIX: &[u8] = b"rec_";

#[derive(Debug, Default, Deserialize)]
pub struct Project {
    #[serde(default)]
    ambients: Vec<Ambient>,
}

#[derive(Debug, Deserialize)]
struct Ambient {
    name: String,
}

impl Project {
    /// Reads the `ambients.json` beside a `project.json`. Catwalk too takes a bad one for empty.
    pub(super) fn read(project_file: &SourceFile) -> Self {
        let mut file = project_file.clone();
        file.path.set_file_name("ambients.json");
        let bytes = file.read_whole(limits::XML_BYTES).unwrap_or_default();
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).unwrap_or_default()
    }

    /// Tells whether the built map has an ambient of this name.
    pub fn makes(&self, name: &[u8]) -> bool {
        let prefix = name.get(..RECORDING_PREFIX.len());
        prefix.is_some_and(|prefix| prefix.eq_ignore_ascii_case(RECORDING_PREFIX))
            || self
                .ambients
                .iter()
                .any(|ambient| ambient.name.as_bytes().eq_ignore_ascii_case(name))
    }
}
