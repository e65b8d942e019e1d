//! Holds a record's XML between its export and its import.

use super::export::{export, export_sounds};
use super::source_map::{Edit, MappedXml, SourceMap};
use crate::formats::osbd::Record;
use crate::formats::referrers::templates::GAME_SETTINGS;
use crate::formats::referrers::{Referrer, ReferrerKind};
use crate::formats::{Span, xml};

/// Holds a resource's XML. XmlTools saves the file after each directive, and loads it again for the
/// next. So this holds text, not a tree: a value with a `<` in it becomes markup, here as there.
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) xml: MappedXml,
    /// This is set for a referrer, of which the XML holds only the sounds.
    pub(super) referrer_kind: Option<ReferrerKind>,
    /// Holds the last directive that changed it.
    last_edit: Option<Edit>,
    /// Holds the directive that left it with other elements than OniSplit expects.
    broken_by: Option<Edit>,
}

impl Document {
    pub fn export(record: &Record) -> Self {
        Self { xml: export(record), referrer_kind: None, last_edit: None, broken_by: None }
    }

    /// Exports what we know of a referrer whose sounds have fixed fields.
    pub fn export_sounds(kind: ReferrerKind, referrer: &Referrer) -> Self {
        Self {
            xml: export_sounds(kind, referrer),
            referrer_kind: Some(kind),
            last_edit: None,
            broken_by: None,
        }
    }

    pub fn last_edit(&self) -> Option<Edit> {
        self.last_edit
    }

    /// Returns what OniSplit makes of it. The spans are those that [`Self::into_map`] explains.
    pub fn import(&self) -> Option<xml::Source> {
        let stem = match self.referrer_kind {
            Some(ReferrerKind::Settings) => str::from_utf8(GAME_SETTINGS).ok()?,
            kind => kind.map_or("OSBD", ReferrerKind::prefix),
        };
        xml::parse(stem, self.xml.text.as_bytes())
    }

    /// Returns the edit behind a fault of the import. A missing element has no text of its own to
    /// lead back.
    pub fn blame(&self, fault: Span) -> Option<Edit> {
        self.xml.map.origin(fault).edit().or(self.broken_by).or(self.last_edit)
    }

    pub fn into_map(self) -> SourceMap {
        self.xml.map
    }

    /// Notes that `edit` has just changed it.
    pub(super) fn note_edit(&mut self, edit: Edit, moved_elements: bool) {
        self.last_edit = Some(edit);
        if moved_elements {
            let is_whole = self.import().is_some_and(|source| source.faults.is_empty());
            self.broken_by = if is_whole { None } else { self.broken_by.or(Some(edit)) };
        }
    }
}
