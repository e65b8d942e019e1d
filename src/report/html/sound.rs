//! Writes the parts that the web page shows besides the report.

use std::io::{self, Write};

use askama::Template;
use foldhash::HashSet;

use super::chains::{self, Picture};
use super::panels::{self, RecordingPanel};
use super::prose::{self, Prose};
use crate::outcome::Outcome;

#[derive(Template)]
#[template(path = "sound.html", config = "src/report/html/askama.toml")]
struct SoundChains<'a> {
    pictures: Vec<Picture>,
    panels: Vec<RecordingPanel<'a>>,
}

#[derive(Template)]
#[template(
    source = r#"{% import "prose.html" as sentence %}{{ sentence::show(text) }}"#,
    ext = "html",
    config = "src/report/html/askama.toml"
)]
struct Sentence {
    text: Prose,
}

impl Outcome {
    /// Writes the chains that hold a sound, as the report would draw them.
    pub fn write_chains(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        let findings = &self.verdict.findings;
        let chains = self.session.chains_through(name, findings);
        let (pictures, _) = chains::pictures(&chains, findings, &HashSet::default());
        let files = &self.session.inventory.files;
        let panels = chains.recordings.iter().map(|own| RecordingPanel::new(own, findings, files));
        SoundChains { pictures, panels: panels.collect() }.write_into(out)
    }
}

/// Returns a message as HTML, with its names set as code and its options as links.
pub fn message_as_html(message: &str) -> String {
    Sentence { text: Prose::new(message) }.to_string()
}
