//! OniSplit's XML, read as OniSplit reads it: by position, whatever the elements are called.

mod document;
mod osbd;
mod referrers;
mod values;

use super::osbd::{Kind, Record};
use super::referrers::{self as binary, Referrer, templates::Template};
use super::{Fault, Field, Name, Span, Tag};
use document::Element;

/// An element that is not the one that OniSplit reads in its place.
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
    Referrer(binary::ReferrerFault),
}

impl From<Fault> for SourceFault {
    fn from(malformed: Fault) -> Self {
        Self::Rejected(malformed)
    }
}

#[derive(Debug)]
pub enum Content {
    Osbd(Option<Field<Kind>>, Option<Box<Record>>),
    Referrer(Referrer),
}

/// What one file defines. A fault may leave the content empty or partial.
#[derive(Debug)]
pub struct Source {
    pub name: Name,
    pub span: Span,
    pub content: Content,
    pub fault: Option<SourceFault>,
}

/// The elements under `<Oni>` that concern sound, and how their instance names start.
const ROOTS: [(&str, &str); 15] = [
    ("AmbientSound", "OSBD"),
    ("SoundGroup", "OSBD"),
    ("ImpulseSound", "OSBD"),
    ("Animation", "TRAM"),
    ("Objects", "BINACJBO"),
    ("ImpactEffects", "BINAEINO"),
    ("SoundAnimation", "BINADBAS"),
    ("Particle", "BINA3RAP"),
    ("DOOR", "DOOR"),
    ("TRIG", "TRIG"),
    ("TURR", "TURR"),
    ("ONWC", "ONWC"),
    ("ONCC", "ONCC"),
    ("ONGS", "ONGS"),
    ("ONLV", "ONLV"),
];

fn prefix_of_root(root: &str) -> Option<&'static str> {
    ROOTS.iter().find(|it| it.0 == root).map(|it| it.1)
}

/// The kind of resource that a file claims to be, by its name or else by its first elements.
/// Only such a file is parsed, so unrelated XML may be as large or as broken as it likes.
pub fn claimed_prefix(stem: &str, text: &str) -> Option<&'static str> {
    let by_content = document::sniff_resource(text).and_then(prefix_of_root);
    // `DOORS.xml` or `TRIGGERS.xml` may be anything; a name like an OSBD's is no accident.
    let is_credible = |prefix: &&str| *prefix == "OSBD" || text.contains("<Oni") || text.is_empty();
    let by_prefix = ROOTS.iter().map(|it| it.1).find(|it| stem.starts_with(it));
    let by_suffix = Kind::of_suffix(stem.as_bytes()).map(|_| "OSBD");
    by_content.or_else(|| by_prefix.filter(is_credible)).or(by_suffix)
}

/// A file that claims to be of `prefix`, but cannot be read.
pub fn rejected(prefix: &str, stem: &str, fault: Fault) -> Source {
    Source {
        name: Name::of_file(prefix, stem),
        span: fault.span,
        content: match prefix {
            "OSBD" => Content::Osbd(None, None),
            _ => Content::Referrer(Referrer::default()),
        },
        fault: Some(fault.into()),
    }
}

/// Reads the file called `stem`. `None` if it has nothing to do with sound.
pub fn parse(stem: &str, bytes: &[u8]) -> Option<Source> {
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
    let claimed = claimed_prefix(stem, &text)?;
    let parsed = document::check_encoding(&text, encoding, has_errors)
        .and_then(|()| document::parse(&text))
        .and_then(|document| read(stem, claimed, document::resource(&document)?));
    parsed.unwrap_or_else(|fault| Some(rejected(claimed, stem, fault)))
}

fn read(stem: &str, claimed: &str, root: Element<'_>) -> Result<Option<Source>, Fault> {
    // `<Instance type="DOOR">` stands for `<DOOR>`, and so for every template.
    let template = root.attribute("type").filter(|&it| prefix_of_root(it) == Some(it));
    let root_name = template.filter(|_| root.name() == "Instance").unwrap_or(root.name());
    let Some(prefix) = prefix_of_root(root_name) else {
        if claimed != "OSBD" {
            return Ok(None);
        }
        let problem = format!("`<{root_name}>` is not a kind of sound");
        return Err(Fault::new(root.tag_span(), "this element", problem)
            .fix("Use `<AmbientSound>`, `<SoundGroup>` or `<ImpulseSound>`."));
    };
    let (name, span) = (Name::of_file(prefix, stem), root.tag_span());
    let kind = match root_name {
        "AmbientSound" => Some(Kind::Ambient),
        "SoundGroup" => Some(Kind::Group),
        "ImpulseSound" => Some(Kind::Impulse),
        _ => None,
    };
    let (content, fault) = if let Some(value) = kind {
        let (record, fault) = osbd::read(root, value);
        (Content::Osbd(Some(Field { value, span }), record.map(Box::new)), fault)
    } else {
        let template = prefix.as_bytes().try_into().ok().map(Tag).and_then(Template::of);
        let mut referrer = Referrer::default();
        let result = match template {
            Some(template) => referrers::template(root, template, &name, &mut referrer),
            None => referrers::by_name(root, stem, &mut referrer),
        };
        // OniSplit makes no resource of it, so it plays nothing.
        if matches!(result, Err(SourceFault::Rejected(_))) {
            referrer.plays.clear();
        }
        (Content::Referrer(referrer), result.err())
    };
    Ok(Some(Source { name, span, content, fault }))
}
