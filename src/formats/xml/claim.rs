//! Tells what a file claims to be, by its name and its first two elements.
//!
//! Only a file that claims to be Oni's is parsed, so other XML may be as large or as broken as it
//! likes.

use std::borrow::Cow;

use quick_xml::events::Event;

use super::markup;
use crate::formats::osbd::Kind;
use crate::formats::referrers::ReferrerKind;

pub const OSBD: &str = "OSBD";

/// Represents a first element in `<Oni>` that concerns sound.
#[derive(Clone, Copy)]
pub enum Resource {
    Osbd(Kind),
    Referrer(ReferrerKind),
    /// It is the master file of a new level, from which OniSplit makes the ONLV.
    Level,
}

impl Resource {
    /// For a template, the `type` attribute outranks the name: `<Instance type="DOOR">` is a
    /// `<DOOR>`.
    pub fn of(element: &str, type_attribute: Option<&str>) -> Option<Self> {
        Some(match Kind::ALL.into_iter().find(|kind| kind.element() == element) {
            Some(kind) => Self::Osbd(kind),
            None if element == "Level" => Self::Level,
            None => Self::Referrer(ReferrerKind::of_element(type_attribute.unwrap_or(element))?),
        })
    }

    /// Returns how the name of its instance starts.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Osbd(_) => OSBD,
            Self::Referrer(kind) => kind.prefix(),
            Self::Level => ReferrerKind::Level.prefix(),
        }
    }
}

/// Represents an element's name, and its `type` attribute.
struct StartTag {
    name: String,
    template: Option<String>,
}

impl StartTag {
    fn of(event: &Event<'_>) -> Option<Self> {
        let (Event::Start(tag) | Event::Empty(tag)) = event else { return None };
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let template = tag.try_get_attribute("type").ok().flatten();
        Some(Self { name: text(tag.name().0), template: template.map(|found| text(&found.value)) })
    }

    fn resource(&self) -> Option<Resource> {
        Resource::of(&self.name, self.template.as_deref())
    }
}

/// Returns whether OniSplit or its level importer knows this first element in `<Oni>` as something
/// that names no sound.
fn is_silent(tag: &StartTag) -> bool {
    const ELEMENTS: [&str; 7] = [
        "Characters",
        "Corpses",
        "Particles",
        "Physics",
        "Texture",
        "TextureMaterials",
        "Textures",
    ];
    ELEMENTS.contains(&&*tag.name)
        || looks_like_template(tag.template.as_ref().unwrap_or(&tag.name))
}

/// A template's tag has four characters, and all but two have more than one capital.
fn looks_like_template(name: &str) -> bool {
    let capitals = name.bytes().filter(u8::is_ascii_uppercase).count();
    name.len() == 4 && capitals > 1 || matches!(name, "Impt" | "Mtrl")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Stands for a resource that concerns sound, whose instance name starts with `prefix`.
    Sound { prefix: &'static str },
    /// It is another of Oni's resources, such as a texture.
    Silent,
}

impl Claim {
    /// Returns `None` for a file that is not Oni's.
    pub fn of(stem: &str, text: &str) -> Option<Self> {
        // UTF-16 without its byte order mark is a fault to report, so it must be recognised.
        let text: Cow<'_, str> =
            if text.contains('\0') { text.replace('\0', "").into() } else { text.into() };
        let mut tags = markup::events(&text).filter_map(|(event, _)| StartTag::of(&event));
        let by_name = prefix_of_stem(stem);
        let sound = |prefix| Self::Sound { prefix };

        let Some(root) = tags.next() else {
            // The text has no tags, or the root's own tag is broken.
            let has_tag = text.split('<').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
            let by_name =
                by_name.filter(|&prefix| prefix == OSBD || !has_tag || text.contains("<Oni"));
            return by_name.or(text.contains("<Oni ").then_some(OSBD)).map(sound);
        };
        if !root.name.eq_ignore_ascii_case("Oni") {
            // `DOORS.xml` or `TRIGGERS.xml` may be anything; a name like an OSBD's is no accident.
            let lacks_only_oni = root.resource().map(Resource::prefix) == by_name;
            return by_name.filter(|&prefix| prefix == OSBD || lacks_only_oni).map(sound);
        }
        let first = tags.next();
        if let Some(resource) = first.as_ref().and_then(StartTag::resource) {
            return Some(sound(resource.prefix()));
        }
        if by_name != Some(OSBD) && first.as_ref().is_some_and(is_silent) {
            return Some(Self::Silent);
        }
        // With nothing else to go by, it may be a sound that links rely on.
        Some(sound(by_name.unwrap_or(OSBD)))
    }
}

fn prefix_of_stem(stem: &str) -> Option<&'static str> {
    if stem.starts_with(OSBD) || Kind::of_suffix(stem.as_bytes()).is_some() {
        return Some(OSBD);
    }
    ReferrerKind::of_name(stem.as_bytes()).map(ReferrerKind::prefix)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sound(prefix: &'static str) -> Option<Claim> {
        Some(Claim::Sound { prefix })
    }

    #[test]
    fn the_first_element_outranks_the_name() {
        assert_eq!(Claim::of("gate", "<Oni><DOOR>"), sound("DOOR"));
        assert_eq!(Claim::of("OSBDgate", "<Oni><Instance type='DOOR'>"), sound("DOOR"));
        assert_eq!(Claim::of("TRIGGERS", "<Oni><Objects>"), sound("BINACJBO"));
        assert_eq!(Claim::of("DOORwood", "<Oni><Texture>"), Some(Claim::Silent));
        assert_eq!(Claim::of("page", "<Oni><IPge>"), Some(Claim::Silent));
    }

    #[test]
    fn the_name_decides_where_the_text_does_not() {
        assert_eq!(Claim::of("DOORgate", " \n"), sound("DOOR"));
        assert_eq!(Claim::of("DOORgate", "<Oni><DOR>"), sound("DOOR"));
        assert_eq!(Claim::of("DOORgate", "<DOOR>"), sound("DOOR"));
        assert_eq!(Claim::of("hum.amb", "<html>"), sound("OSBD"));
        assert_eq!(Claim::of("horn", "<Oni><SoundGrup>"), sound("OSBD"));
        assert_eq!(Claim::of("gate", "<?xml version=\"1.0\"\n<Oni><DOOR>"), sound("DOOR"));
        assert_eq!(Claim::of("horn", "<Oni a=\"\n<SoundGroup>"), sound("OSBD"));
    }

    #[test]
    fn other_xml_claims_nothing() {
        assert_eq!(Claim::of("DOORS", "<doors><!-- <Oni> -->"), None);
        assert_eq!(Claim::of("scene", "<Animation>"), None);
        assert_eq!(Claim::of("DOORS", "<junk"), None);
        assert_eq!(Claim::of("notes", ""), None);
    }
}
