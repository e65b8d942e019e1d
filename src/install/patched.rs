//! Follows one OSBD on its way through the patches, and what comes of it.

use std::collections::BTreeMap;

use crate::formats::osbd::LATEST_VERSION;
use crate::formats::patch::Document;
use crate::formats::{Span, xml};
use crate::input::{Osbd, Patch, ResourceId, Trace};

/// Holds the OSBD that patches make of `original`.
#[derive(Debug)]
pub struct Patched {
    pub original: Osbd,
    pub osbd: Osbd,
}

/// Represents an OSBD between its export and its import.
#[derive(Clone)]
pub struct PatchedDocument<'a> {
    pub original: &'a Osbd,
    pub document: Document,
    /// Holds the patches that changed it, by their numbers in the list.
    pub patches: BTreeMap<usize, &'a Patch>,
    /// Says whether custom code or the like has made of it what we do not know.
    pub is_unknown: bool,
    /// Says whether an error left it half done.
    pub is_cut_short: bool,
}

impl<'a> PatchedDocument<'a> {
    pub fn new(original: &'a Osbd) -> Option<Self> {
        let document = Document::export(original.record.as_deref()?);
        Some(Self {
            original,
            document,
            patches: BTreeMap::new(),
            is_unknown: false,
            is_cut_short: false,
        })
    }

    /// Returns the patched OSBD, or `None` if no patch changed it or OniSplit does not read it as
    /// meant.
    pub fn import(self, number: u32) -> Option<Patched> {
        // The result is the mod's if the mod has any part in it.
        let (&last, author) = self.patches.iter().max_by_key(|(_, patch)| !patch.origin.is_base)?;
        let is_mods_file = author.origin.is_base && !self.original.origin.is_base;
        let origin = if is_mods_file { self.original.origin } else { author.origin };
        let edit = self.document.last_edit().filter(|edit| edit.patch == last);
        let id = ResourceId { file: author.file, number };
        let name = self.original.name.clone();
        let mut osbd =
            Osbd::named(id, name, origin, edit.map_or(Span::NONE, |edit| edit.directive));
        osbd.stated_kind = self.original.stated_kind;
        if !self.is_unknown {
            let xml::Content::Osbd(kind, Some(record)) = self.document.import()?.content else {
                return None;
            };
            osbd.stated_kind = kind;
            osbd.version = Some(LATEST_VERSION);
            osbd.record = Some(record.into());
        }
        osbd.data_file = self.original.data_file;
        let patches = self.patches.iter().map(|(&number, patch)| (number, patch.file)).collect();
        osbd.trace = Some(Trace { map: self.document.into_map(), patches }.into());
        Some(Patched { original: self.original.clone(), osbd })
    }
}
