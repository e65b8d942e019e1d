//! Defines a finding, and what makes two findings the same.

use std::borrow::Cow;
use std::sync::Arc;

use crate::formats::Name;
use crate::input::{FileId, FileKind, Files, Origin, Place, Platform};
use crate::rules::{Draft, Facts, Related, Rule, Severity, Subject, Wording};

/// Says what a finding is about. It holds no wording, offset or position in a list, so it is the
/// same after a repack, on both platforms, and in a mod's copy of a stock resource.
///
/// The base, the baseline, ignores, the two platforms and SARIF all compare findings by this.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FindingKey {
    pub rule: &'static str,
    pub subject: Subject,
    /// The subject lies in this level. A script's folder is in its name, so a script has 0.
    pub level: u8,
    pub field: Option<Cow<'static, str>>,
    pub target: Option<Name>,
}

impl FindingKey {
    /// Returns the instance at fault, if the subject is one.
    pub fn resource(&self) -> Option<&Name> {
        match &self.subject {
            Subject::Resource(name) => Some(name),
            Subject::Script(_) | Subject::File(_) => None,
        }
    }
}

#[derive(Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub key: FindingKey,
    pub severity: Severity,
    /// It is set if the fault is on only one of two platforms.
    pub platform: Option<Platform>,
    pub place: Place,
    /// Says where the fault is, if that is in the base. `place` is then where the mod causes it.
    pub base_place: Option<Place>,
    pub origin: Origin,
    /// The fault lies in how the file is made, and not in a value.
    pub is_damage: bool,
    /// The `.oni` at fault was made from this XML file.
    pub source: Option<FileId>,
    /// In an installed game, the fault comes from the package whose folder has this name.
    pub package: Option<Arc<str>>,
    pub facts: Box<dyn Facts>,
}

/// Represents a finding in words.
#[derive(Debug)]
pub struct Words {
    pub message: String,
    /// Holds the message, with the platform if the fault is on one only.
    pub headline: String,
    pub label: String,
    pub effect: Cow<'static, str>,
    pub help: Cow<'static, str>,
    /// Holds help that is true of every finding with the same cause, if `help` names particulars.
    pub general_help: Option<String>,
    /// Holds the particulars of `help`, in a few words.
    pub suggestion: Option<String>,
    pub related: Vec<Related>,
    /// Findings of one rule have one cause if this is the same for them.
    pub common_help: String,
}

impl Words {
    /// Returns the effect and the help as one text, for formats that have room for one.
    pub fn advice(&self) -> String {
        format!("{} {}", self.effect, self.help)
    }
}

impl Finding {
    pub(super) fn new(
        rule: &'static Rule,
        severity: Severity,
        draft: Draft,
        files: &Files,
    ) -> Self {
        let Draft { place, subject, origin, field, target, at_most_warning, is_damage, facts } =
            draft;
        let subject = subject.unwrap_or_else(|| {
            Subject::File(files[place.file].name().to_ascii_lowercase().as_str().into())
        });
        let level = if matches!(subject, Subject::Script(_)) { 0 } else { origin.level };
        Self {
            rule,
            key: FindingKey { rule: rule.name, subject, level, field, target },
            severity: if at_most_warning { Severity::Warning } else { severity },
            platform: None,
            place,
            base_place: None,
            origin,
            is_damage,
            source: None,
            package: None,
            facts,
        }
    }

    /// Returns the related places outside the base. An index has no bytes to show.
    pub fn related(&self, files: &Files) -> Vec<Related> {
        let mut related = self.facts.related();
        related.retain(|related| !files.is_in_base(related.place));
        related
    }

    /// Tells whether the bytes at a place help to show the fault. Nobody edits those of a `.oni`.
    pub fn shows_bytes_at(&self, place: Place, files: &Files) -> bool {
        self.is_damage || files[place.file].kind() != Some(FileKind::Single)
    }

    /// Returns the resource at fault, if it is a `.oni` that is mended by editing its XML.
    pub(super) fn packed_from_xml(&self, files: &Files) -> Option<&Name> {
        let is_in_field = self.key.field.is_some() && self.place.span.len > 0;
        let is_value =
            is_in_field && self.base_place.is_none() && !self.shows_bytes_at(self.place, files);
        self.key.resource().filter(|name| is_value && !name.starts_with(b"SNDD"))
    }

    fn way_to_source(&self, files: &Files) -> Option<String> {
        self.packed_from_xml(files)?;
        let (path, if_lost) = match self.source {
            Some(source) => (files[source].shown_path(), ""),
            None => (
                format!("{}.xml", files[self.place.file].stem()),
                " If you have no source, OniSplit's `-extract:xml` makes one from the `.oni`.",
            ),
        };
        Some(format!(
            " To change this `.oni`, edit its source, `{path}`, and convert that again with \
             OniSplit's `-create`.{if_lost}"
        ))
    }

    pub fn words(&self, files: &Files) -> Words {
        let Wording {
            mut label,
            predicate,
            lead,
            file_lead,
            effect,
            help,
            general_help,
            suggestion,
        } = self.facts.word();
        let mut message = match self.key.resource() {
            Some(resource) => format!("`{resource}` {lead}{predicate}"),
            None => format!("{file_lead}{predicate}"),
        };
        let mut related = self.related(files);
        if self.base_place.is_some() {
            let cause = related.iter().position(|related| related.place == self.place);
            label =
                cause.map_or("this changes the base".into(), |cause| related.remove(cause).label);
            message += &match &self.key.subject {
                Subject::Script(name) => {
                    format!(" (in the base's `{name}`, once the mod is installed)")
                }
                _ => " (in the base, once the mod is installed)".into(),
            };
        }
        message.extend(self.package.as_ref().map(|name| format!(" (from the package `{name}`)")));
        let mut help = help.map_or(self.rule.help.into(), Cow::Owned);
        let common_help = general_help.clone().unwrap_or_else(|| help.to_string());
        help.to_mut().extend(self.way_to_source(files));
        Words {
            common_help,
            headline: match self.platform {
                Some(platform) => format!("{message} ({platform} only)"),
                None => message.clone(),
            },
            message,
            label,
            effect: effect.map_or(self.rule.why.into(), Cow::Owned),
            help,
            general_help,
            suggestion,
            related,
        }
    }
}
