//! Reads XML as OniSplit does: by position, whatever the elements are called.

mod claim;
mod document;
pub(super) mod element;
mod fault;
mod markup;
mod osbd;
mod reading;
pub(super) mod records;
mod referrers;
pub(super) mod schema;
pub(super) mod values;

use super::osbd::{Kind, Record};
use super::referrers::{Referrer, ReferrerFault};
use super::{Fault, Field, Name, Span};
use claim::{Claim, OSBD, Resource};
use document::{Decoded, Unparsed};
use element::Element;
use fault::ShapeFault;
use reading::Reading;

/// Represents an element that is not the one that OniSplit reads in its place.
#[derive(Clone, Debug)]
pub struct Misplaced {
    pub span: Span,
    pub found: String,
    pub expected: &'static str,
    /// The element is only misnamed: no value ends up in another's field.
    pub harmless: bool,
}

#[derive(Debug)]
pub enum SourceFault {
    /// OniSplit fails on the file.
    Rejected(Fault),
    Misplaced(Misplaced),
    Referrer(ReferrerFault),
}

impl SourceFault {
    pub fn span(&self) -> Span {
        match self {
            Self::Rejected(fault) => fault.span,
            Self::Misplaced(misplaced) => misplaced.span,
            Self::Referrer(fault) => fault.span(),
        }
    }
}

impl From<Fault> for SourceFault {
    fn from(fault: Fault) -> Self {
        Self::Rejected(fault)
    }
}

#[derive(Debug)]
pub enum Content {
    /// Holds the kind, if the first element gives it, and the record, if it could be read.
    Osbd(Option<Field<Kind>>, Option<Box<Record>>),
    Referrer(Referrer),
}

/// Holds what one file defines. A fault may leave the content empty.
#[derive(Debug)]
pub struct Source {
    pub name: Name,
    pub span: Span,
    pub content: Content,
    /// Holds a fault for each bad value, up to [`crate::limits::XML_BAD_VALUES`]. Any other fault
    /// stands alone.
    pub faults: Vec<SourceFault>,
}

/// Returns how the instance name starts, for a file that claims to be a resource that concerns
/// sound. `text` may be only the start of the file, or empty.
pub fn claimed_prefix(stem: &str, text: &str) -> Option<&'static str> {
    match Claim::of(stem, text)? {
        Claim::Sound { prefix } => Some(prefix),
        Claim::Silent => None,
    }
}

/// Tells whether a file claims to be any of Oni's resources. `text` may be only its start.
pub fn is_oni_document(text: &str) -> bool {
    Claim::of("", text).is_some()
}

/// Returns the source for a file that claims to be of `prefix`, but cannot be read.
pub fn rejected(prefix: &str, stem: &str, fault: Fault) -> Source {
    Source {
        name: Name::of_file(prefix, stem),
        span: fault.span,
        content: match prefix {
            OSBD => Content::Osbd(None, None),
            _ => Content::Referrer(Referrer::default()),
        },
        faults: vec![fault.into()],
    }
}

/// Reads the file called `stem`. Returns `None` if it is not Oni's, or if it is well-formed and
/// has nothing to do with sound.
pub fn parse(stem: &str, bytes: &[u8]) -> Option<Source> {
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
    let claim = Claim::of(stem, &text)?;
    let document = document::parse(&Decoded { text: &text, encoding, has_errors });
    match (claim, document) {
        (Claim::Sound { prefix }, Ok(document)) => {
            let source = read(stem, prefix, Element::root(&document));
            Some(source.unwrap_or_else(|fault| rejected(prefix, stem, fault)))
        }
        (Claim::Sound { prefix }, Err(Unparsed::Broken(fault) | Unparsed::OverLimit(fault))) => {
            Some(rejected(prefix, stem, fault))
        }
        (Claim::Silent, Err(Unparsed::Broken(fault))) => Some(rejected("", stem, fault)),
        (Claim::Silent, Ok(_) | Err(Unparsed::OverLimit(_))) => None,
    }
}

fn read(stem: &str, claimed_prefix: &str, root: Element<'_>) -> Result<Source, Fault> {
    let element =
        root.children().next().ok_or_else(|| ShapeFault::EmptyRoot.at(root.tag_span()))?;
    if root.name() != "Oni" {
        return Err(ShapeFault::WrongRoot.at(root.tag_span()));
    }
    let span = element.tag_span();
    let Some(resource) = Resource::of(element.name(), element.attribute("type")) else {
        let name = element.name().into();
        return Err(match claimed_prefix {
            OSBD => ShapeFault::UnknownSound(name).at(span),
            _ => ShapeFault::UnknownResource(name).at(span),
        });
    };
    let name = match resource {
        Resource::Level => level_name(element, stem),
        _ => Name::of_file(resource.prefix(), stem),
    };
    let reading = match resource {
        Resource::Osbd(kind) => {
            let Reading { value: record, faults } = osbd::read(element, kind);
            let content = Content::Osbd(Some(Field { value: kind, span }), record.map(Box::new));
            return Ok(Source { name, span, content, faults });
        }
        Resource::Level => Reading::of(Referrer::of_level(name.untagged().into()), None),
        Resource::Referrer(kind) => referrers::read(element, kind, stem),
    };
    let Reading { value: referrer, faults } = reading;
    Ok(Source { name, span, content: Content::Referrer(referrer), faults })
}

/// Returns the name of the ONLV that OniSplit makes from a level's master file.
fn level_name(level: Element<'_>, stem: &str) -> Name {
    let name = level.attribute("Name").filter(|name| !name.is_empty()).unwrap_or(stem);
    format!("ONLV{name}").as_str().into()
}

#[cfg(test)]
mod tests;
