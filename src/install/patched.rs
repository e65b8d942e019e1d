//! Follows one resource on its way through the patches, and says what comes of it.

use std::collections::BTreeMap;

use super::patch_targets::{Resource, Target};
use crate::formats::osbd::LATEST_VERSION;
use crate::formats::patch::Document;
use crate::formats::{Span, xml};
use crate::input::{Origin, Osbd, Patch, Referrer, ResourceId, Trace};

/// Holds the OSBD that patches make of `original`.
#[derive(Debug)]
pub struct Patched {
    pub original: Osbd,
    pub osbd: Osbd,
}

/// Holds the referrer that patches make of another, and the level that it is installed in.
#[derive(Debug)]
pub struct PatchedReferrer {
    pub referrer: Referrer,
    pub level: u8,
}

pub enum Imported {
    Osbd(Box<Patched>),
    Referrer(PatchedReferrer),
}

/// Represents a resource between its export and its import.
#[derive(Clone)]
pub struct PatchedDocument<'a> {
    pub original: Target<'a>,
    pub document: Document,
    /// Holds the patches that changed it, by their numbers in the list.
    pub patches: BTreeMap<usize, &'a Patch>,
    /// Says whether custom code or the like has made of it what we do not know.
    pub is_unknown: bool,
    /// Says whether an error left it half done.
    pub is_cut_short: bool,
}

impl<'a> PatchedDocument<'a> {
    pub fn new(original: Target<'a>) -> Option<Self> {
        let document = match original.resource {
            Resource::Osbd(osbd) => Document::export(osbd.record.as_deref()?),
            Resource::Referrer(kind, referrer) => Document::export_sounds(kind, &referrer.content),
        };
        Some(Self {
            original,
            document,
            patches: BTreeMap::new(),
            is_unknown: false,
            is_cut_short: false,
        })
    }

    /// Returns the result, or `None` if no patch changed it or OniSplit does not read it as meant.
    pub fn import(self, number: u32) -> Option<Imported> {
        // The result is the mod's if the mod has any part in it.
        let (&last, author) = self.patches.iter().max_by_key(|(_, patch)| !patch.origin.is_base)?;
        let is_mods_file = author.origin.is_base && !self.original.origin.is_base;
        let origin = if is_mods_file { self.original.origin } else { author.origin };
        let edit = self.document.last_edit().filter(|edit| edit.patch == last);
        let id = ResourceId { file: author.file, number };
        let name = self.original.name.clone();
        let content = if self.is_unknown { None } else { Some(self.document.import()?) };
        let patches = self.patches.iter().map(|(&number, patch)| (number, patch.file)).collect();
        let trace = Trace { map: self.document.into_map(), patches };
        match self.original.resource {
            Resource::Osbd(original) => {
                let mut osbd =
                    Osbd::named(id, name, origin, edit.map_or(Span::NONE, |edit| edit.directive));
                osbd.stated_kind = original.stated_kind;
                if let Some(source) = content {
                    let xml::Content::Osbd(kind, Some(record)) = source.content else {
                        return None;
                    };
                    osbd.stated_kind = kind;
                    osbd.version = Some(LATEST_VERSION);
                    osbd.record = Some(record.into());
                }
                osbd.data_file = original.data_file;
                osbd.trace = Some(trace.into());
                Some(Imported::Osbd(Box::new(Patched { original: original.clone(), osbd })))
            }
            Resource::Referrer(_, original) => {
                let is_harmless = |fault: &_| matches!(fault, xml::SourceFault::Misplaced(misplaced) if misplaced.harmless);
                let source = content.filter(|source| source.faults.iter().all(is_harmless))?;
                let xml::Content::Referrer(content) = source.content else { return None };
                // A finding's key holds this level, so the base's faults in it are known again.
                let origin = Origin { level: original.origin.level, ..origin };
                let (data_file, trace) = (original.data_file, Some(trace.into()));
                let referrer = Referrer { id, name, origin, data_file, content, trace };
                Some(Imported::Referrer(PatchedReferrer { referrer, level: self.original.level }))
            }
        }
    }
}
